//! What is particular to the tables that a site's server opens.

use std::net::IpAddr;
use std::sync::Arc;

use paizhuo_shared::engine::Level;
use paizhuo_shared::protocol::{List, Locked, NewSiteTable, Table, TableId, TableSettings, UserId};
use paizhuo_shared::table::Document;

use super::Tables;
use super::command::Command;
use super::in_rooms::nameless;
use crate::base::errors::{Answer, forbidden, no_such_table, too_many};
use crate::store::Page;

impl Tables {
    /// A table with nobody at it yet, and the best level of its bots. Nothing is stored.
    pub(crate) async fn draft_for_site(
        &self,
        site: &str,
        address: IpAddr,
        asked: &NewSiteTable,
    ) -> Answer<(Document, Option<Level>)> {
        let rule = self.offered(&asked.rule_id).await?;
        let (most, first) = (self.limits.tables_per_site, Page { number: 1, size: 1 });
        if self.store.tables_of_site(site, first).await?.total_items >= most {
            return Err(too_many(
                "too_many_tables",
                format!("a site may have {most} unfinished tables; end one"),
            ));
        }
        let owner = UserId::from(format!("site:{site}"));
        self.check_storage(&owner, address)?;
        let settings = TableSettings {
            name: asked.name.clone(),
            rounds: asked.rounds,
            turn_seconds: asked.turn_seconds,
            pace: asked.pace,
            house_rules: asked.house_rules.clone(),
            ..TableSettings::default()
        };
        let mut document = self.new_document(&rule, &nameless(&owner))?;
        document.configure(self.change(settings).await?, self)?;
        Ok((document, rule.levels.last().copied()))
    }

    pub(crate) async fn begin(self: &Arc<Self>, document: &Document) -> Answer<Table> {
        self.found(document).await?;
        self.look(&document.id).await
    }

    pub(crate) async fn of_site(&self, site: &str, page: Page) -> Answer<List<Table>> {
        Ok(self
            .shown(self.store.tables_of_site(site, page).await?)
            .await)
    }

    pub(crate) async fn look_for_site(self: &Arc<Self>, site: &str, id: &TableId) -> Answer<Table> {
        self.check_opened_by(site, id).await?;
        self.look(id).await
    }

    pub(crate) async fn close_for_site(self: &Arc<Self>, site: &str, id: &TableId) -> Answer<()> {
        self.check_opened_by(site, id).await?;
        self.call(id, Command::Close).await
    }

    async fn check_opened_by(&self, site: &str, id: &TableId) -> Answer<()> {
        let locked = self.document(id).await?.locked;
        locked
            .filter(|it| it.site == site)
            .map(drop)
            .ok_or_else(no_such_table)
    }

    /// Passes at any table that is not for a site's members only.
    pub(super) async fn check_membership(
        &self,
        locked: Option<&Locked>,
        user: Option<&UserId>,
    ) -> Answer<()> {
        let Some(locked) = locked.filter(|it| it.members_only) else {
            return Ok(());
        };
        if let Some(user) = user
            && (self.store.site_of(user).await?).is_some_and(|(site, _)| site == locked.site)
        {
            return Ok(());
        }
        Err(forbidden(
            "members_only",
            "this table is for the users of the site that opened it",
        ))
    }
}
