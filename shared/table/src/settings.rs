//! Changing a table's settings.

use paizhuo_engine::{Json, Pace};
use paizhuo_protocol::TableSettings;
use paizhuo_protocol::refusals::{Answer, bad_request};
use serde::{Deserialize, Serialize};

use crate::document::{Document, Person, Settings, Terms};
use crate::host::Host;

/// They are sent with the table, to the whole lobby.
const HOUSE_RULES_BYTES: usize = 4096;

/// Settings with the name cleaned and the password hashed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    pub asked: TableSettings,
    pub password: NewPassword,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum NewPassword {
    Kept,
    Removed,
    Hashed(String),
}

impl Change {
    pub(crate) fn is_only_absence(&self) -> bool {
        let alone = TableSettings {
            absence: self.asked.absence,
            ..TableSettings::default()
        };
        self.asked.absence.is_some() && self.asked == alone && self.password == NewPassword::Kept
    }
}

impl Document {
    /// Applies all of a change, or none of it.
    pub fn configure(&mut self, Change { asked, password }: Change, host: &dyn Host) -> Answer<()> {
        if asked.rule_id.is_some_and(|rule_id| rule_id != self.rule_id) {
            return Err(bad_request(
                "rule_id",
                "change it with POST /api/tables/{id}/rule",
            ));
        }
        if asked.room_id.is_some() && asked.room_id != self.room {
            return Err(bad_request("room_id", "a table stays where it was opened"));
        }
        if self.room.is_some() && matches!(password, NewPassword::Hashed(_)) {
            let cause = "a room's table needs none, since only members can reach it";
            return Err(bad_request("password", cause));
        }
        if asked.rotates == Some(true) {
            self.check_in_room()?;
        }
        let old = self.settings.clone();
        let mut terms = Terms {
            rounds: asked.rounds.unwrap_or(old.terms.rounds),
            turn_seconds: asked.turn_seconds.or(old.terms.turn_seconds),
            pace: asked.pace.unwrap_or(old.terms.pace),
            house_rules: asked.house_rules.or(old.terms.house_rules),
        };
        if terms.pace == Pace::Strict && terms.turn_seconds == Some(0) {
            return Err(
                bad_request("pace", "`strict` needs clocks, and `turn_seconds` is 0")
                    .because("strict_needs_clocks"),
            );
        }
        let rules = host
            .playable(&self.rule_id, terms.house_rules.as_ref())?
            .rules;
        let seat_range = rules.seats();
        if self.seats.keys().any(|seat| seat.0 >= seat_range.max) {
            return Err(
                bad_request("house_rules", "they leave too few seats for the players")
                    .because("house_rules_invalid"),
            );
        }
        terms.house_rules = terms
            .house_rules
            .as_ref()
            .map(Json::canonical)
            .filter(|chosen| *chosen != Json::empty_object());
        if (terms.house_rules.as_ref())
            .is_some_and(|chosen| chosen.as_str().len() > HOUSE_RULES_BYTES)
        {
            let cause = format!(
                "may have at most {HOUSE_RULES_BYTES} bytes; an admin can make them a rule"
            );
            return Err(bad_request("house_rules", cause).because("house_rules_invalid"));
        }
        if terms != self.settings.terms {
            let owner = self.owner.clone();
            self.everyone_mut()
                .filter(|person| person.user_id != owner)
                .for_each(Person::unready);
        }
        (self.seat_range, self.teams) = (seat_range, rules.teams(seat_range.max));
        self.rotates = asked.rotates.unwrap_or(self.rotates);
        self.settings = Settings {
            name: asked.name.unwrap_or(old.name),
            is_private: self.room.is_some() || asked.is_private.unwrap_or(old.is_private),
            password_hash: match password {
                NewPassword::Kept => old.password_hash,
                NewPassword::Removed => None,
                NewPassword::Hashed(hash) => Some(hash),
            },
            absence: asked.absence.unwrap_or(old.absence),
            terms,
        };
        self.check_finished();
        Ok(())
    }
}
