//! What a link to a table or a replay shows in a chat app or a blog: a title and a line.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use paizhuo_shared::protocol::{RuleId, TableStatus};
use paizhuo_shared::table::Participant;

use super::Wired;
use crate::base::errors::{Answer, not_found};
use crate::services::rules::Rulebook;
use crate::services::tables::Tables;

pub(super) struct Cards {
    tables: Arc<Tables>,
    rulebook: Arc<Rulebook>,
}

impl FromRequestParts<Wired> for Cards {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, wiring: &Wired) -> Result<Self, Infallible> {
        let (tables, rulebook) = (wiring.tables.clone(), wiring.rulebook.clone());
        Ok(Self { tables, rulebook })
    }
}

impl Cards {
    /// A card is fetched by the chat app and not by its reader, so it is in both languages.
    fn rule_name(&self, id: &RuleId) -> String {
        match self.rulebook.rule(id) {
            Ok(rule) if rule.names.zh == rule.names.en => rule.name,
            Ok(rule) => format!("{} {}", rule.names.zh, rule.names.en),
            Err(_) => id.to_string(),
        }
    }

    pub(super) async fn table(&self, id: &str) -> Option<(String, String)> {
        let table = self.tables.preview(&id.into()).await?;
        let people: Vec<_> = table
            .players
            .iter()
            .filter(|player| player.user_id.is_some())
            .map(|player| player.nickname.as_str())
            .collect();
        let has_room = people.len() + table.newcomers.len() < table.seats.max.into()
            && table.status != TableStatus::Finished;
        let call = if has_room {
            "来一起玩 Come and play"
        } else {
            "来观战 Come and watch"
        };
        let title = format!("{} · {}", table.name, self.rule_name(&table.rule_id));
        let description = format!(
            "{call} · {} ({}/{})",
            people.join(", "),
            people.len(),
            table.seats.max
        );
        Some((title.trim_start_matches(" · ").to_owned(), description))
    }

    pub(super) async fn replay(&self, id: &str) -> Option<(String, String)> {
        let round = self.tables.finished_round(&id.into(), None).await.ok()?;
        let mut people = Participant::nicknames(&round.players);
        people.retain(|nickname| !nickname.is_empty());
        Some((
            format!(
                "回放 Replay · {}",
                self.rule_name(&round.opening.rule.id.into())
            ),
            people.join(", "),
        ))
    }

    /// Of what `/embed/` shows under this kind and id.
    pub(super) async fn title(&self, kind: &str, id: &str) -> Answer<String> {
        match kind {
            "rule" => Ok(self.rule_name(&self.rulebook.rule(&id.into())?.id)),
            "table" => match self.table(id).await {
                Some((title, _)) => Ok(title),
                // One with a password has no card, but its frame asks for the password.
                None => Ok(self.rule_name(&self.tables.look(&id.into()).await?.rule_id)),
            },
            _ => {
                let card = self.replay(id).await;
                Ok(card.ok_or_else(|| not_found("round"))?.0)
            }
        }
    }
}
