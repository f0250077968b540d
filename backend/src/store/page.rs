//! Which part of a list is wanted.

use paizhuo_shared::protocol::List;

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
        self.holding(
            all.into_iter()
                .skip(skipped)
                .take(self.size as usize)
                .collect(),
            total,
        )
    }
}

/// A pattern for `LIKE … ESCAPE '\'` that finds `text` anywhere.
pub(super) fn containing(text: &str) -> String {
    let escaped = text.replace('\\', r"\\");
    format!("%{}%", escaped.replace('%', r"\%").replace('_', r"\_"))
}
