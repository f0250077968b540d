//! What a link to a table, a room or a replay shows in a chat app or a blog: a title, a line and a picture.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use paizhuo_shared::protocol::{RuleId, TableStatus};
use paizhuo_shared::table::Participant;

use super::Wired;
use crate::base::errors::{Answer, not_found};
use crate::services::rooms::Rooms;
use crate::services::rules::Rulebook;
use crate::services::tables::Tables;

pub(super) struct Card {
    pub(super) title: String,
    pub(super) description: String,
    /// Whose picture it has.
    pub(super) game: String,
}

pub(super) struct Cards {
    tables: Arc<Tables>,
    rooms: Arc<Rooms>,
    rulebook: Arc<Rulebook>,
}

impl FromRequestParts<Wired> for Cards {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, wiring: &Wired) -> Result<Self, Infallible> {
        let (tables, rulebook) = (wiring.tables.clone(), wiring.rulebook.clone());
        let rooms = wiring.rooms.clone();
        Ok(Self {
            tables,
            rooms,
            rulebook,
        })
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

    pub(super) fn rule(&self, id: &str) -> Option<Card> {
        let rule = self.rulebook.rule(&id.into()).ok()?;
        Some(Card {
            title: self.rule_name(&rule.id),
            description: rule.description,
            game: rule.game,
        })
    }

    pub(super) async fn table(&self, id: &str) -> Option<Card> {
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
            "来一起玩，在等你的有 Come and play with"
        } else {
            "来观战 Come and watch"
        };
        let title = format!("{} · {}", table.name, self.rule_name(&table.rule_id));
        let description = format!(
            "{call}: {} ({}/{})",
            people.join(", "),
            people.len(),
            table.seats.max
        );
        let game = self.rulebook.rule(&table.rule_id).map(|rule| rule.game);
        Some(Card {
            title: title.trim_start_matches(" · ").to_owned(),
            description,
            game: game.unwrap_or_default(),
        })
    }

    /// Only a link with the room's code has one.
    pub(super) async fn room(&self, link: &str) -> Option<Card> {
        let door = self.rooms.door(link, None).await.ok()?;
        Some(Card {
            title: door.name,
            description: "点开就进房间，一起玩牌。Tap to come in and play.".to_owned(),
            game: String::new(),
        })
    }

    pub(super) async fn replay(&self, id: &str) -> Option<Card> {
        let round = self.tables.finished_round(&id.into(), None).await.ok()?;
        let mut people = Participant::nicknames(&round.players);
        people.retain(|nickname| !nickname.is_empty());
        let rule = round.opening.rule;
        Some(Card {
            title: format!("回放 Replay · {}", self.rule_name(&rule.id.into())),
            description: people.join(", "),
            game: rule.game,
        })
    }

    /// Of what `/embed/` shows under this kind and id.
    pub(super) async fn title(&self, kind: &str, id: &str) -> Answer<String> {
        match kind {
            "rule" => Ok(self.rule_name(&self.rulebook.rule(&id.into())?.id)),
            "table" => match self.table(id).await {
                Some(card) => Ok(card.title),
                // One with a password has no card, but its frame asks for the password.
                None => Ok(self.rule_name(&self.tables.look_as(&id.into(), None).await?.rule_id)),
            },
            _ => {
                let card = self.replay(id).await;
                Ok(card.ok_or_else(|| not_found("round"))?.title)
            }
        }
    }
}
