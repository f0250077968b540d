//! Which part of a list is wanted.

use paizhuo_shared::protocol::List;

use super::sql::Query;
use super::{Row, Store, Stored};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    /// Counted from 1.
    pub(crate) number: u32,
    pub(crate) size: u32,
}

impl Page {
    pub(crate) const ALL: Self = Self {
        number: 1,
        size: u32::MAX,
    };

    pub(super) fn limit(self) -> i64 {
        self.size.into()
    }

    pub(super) fn offset(self) -> i64 {
        i64::from(self.number.saturating_sub(1)).saturating_mul(self.limit())
    }

    pub(super) fn holding<T>(self, items: Vec<T>, total: i64) -> List<T> {
        List {
            page: self.number,
            per_page: self.size,
            total_items: total.try_into().unwrap_or(u32::MAX),
            items,
        }
    }

    /// This page of a list that is in memory.
    pub(crate) fn of<T>(self, all: Vec<T>) -> List<T> {
        let total = all.len() as i64;
        let skipped = self.offset().try_into().unwrap_or(usize::MAX);
        let items = all.into_iter().skip(skipped).take(self.size as usize);
        self.holding(items.collect(), total)
    }
}

impl Store {
    /// One page of the rows that `query` finds, which has no `ORDER BY`.
    pub(super) async fn list<T>(
        &self,
        query: Query<'_, Row>,
        order: &'static str,
        page: Page,
        read: fn(&Row) -> Stored<T>,
    ) -> Stored<List<T>> {
        let total = query.count().fetch_one(&self.readers).await?;
        let query = query.push(" ORDER BY ").push(order);
        let query = query.push(" LIMIT ").push_bind(page.limit());
        let query = query.push(" OFFSET ").push_bind(page.offset());
        let rows = query.fetch_all(&self.readers).await?;
        Ok(page.holding(rows.iter().map(read).collect::<Stored<_>>()?, total))
    }
}

/// A pattern for `LIKE … ESCAPE '\'` that finds `text` anywhere.
pub(super) fn containing(text: &str) -> String {
    let escaped = text.replace('\\', r"\\");
    format!("%{}%", escaped.replace('%', r"\%").replace('_', r"\_"))
}
