//! Tells a player whose page is closed that the others have been waiting for them.

use std::time::Duration;

use paizhuo_shared::engine::Localised;
use paizhuo_shared::table::{Moment, Table};

use super::Tables;

/// It holds when the step was opened for which it last did.
#[derive(Default)]
pub(super) struct Reminder(Option<Moment>);

impl Reminder {
    pub(super) fn due_at(&self, table: &Table, after: Duration) -> Option<Moment> {
        let opened = table
            .step_opened()
            .filter(|opened| Some(*opened) != self.0)?;
        (!table.is_stale()).then(|| opened + after)
    }

    /// Nobody is kept waiting at a table of one person.
    pub(super) fn send_if_due(&mut self, tables: &Tables, table: &Table) {
        if (self.due_at(table, tables.limits.remind_after))
            .is_none_or(|at| at > tables.pulse.moment())
        {
            return;
        }
        self.0 = table.step_opened();
        let document = table.document();
        if document.people().count() > 1 {
            let rule = tables.rulebook.rule(&document.rule_id);
            let title = rule.map_or_else(|_| Localised::new("牌桌", "Paizhuo"), |rule| rule.names);
            let (push, users, id) = (tables.push.clone(), table.awaited(), document.id.clone());
            tokio::spawn(async move { push.remind(users, id, title).await });
        }
    }
}
