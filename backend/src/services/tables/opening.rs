//! Opening a table, changing its settings and getting in: the slow checks, made outside its task.

use std::net::IpAddr;
use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::Pace;
use paizhuo_shared::protocol::{Join, Rule, Table, TableId, TableSettings, User, UserId};
use serde::{Deserialize, Serialize};

use super::budget::ROW_BYTES;
use super::command::Pass;
use super::document::{Document, Person, Settings, Terms};
use super::{Request, Tables};
use crate::base::errors::{Answer, bad_request, table_closed, too_many, wrong_password};
use crate::base::input;
use crate::services::rules::Rulebook;
use crate::store::Batch;

const MOST_ROUNDS: u32 = 10_000;
/// They are sent with the table, to the whole lobby.
const HOUSE_RULES_BYTES: usize = 4096;
const LONGEST_TURN_SECONDS: u32 = 7 * 86_400;

/// People who are to sit down together.
pub(crate) struct Party {
    pub(crate) rule: Rule,
    pub(crate) people: Vec<User>,
    /// When the first of them joined the queue.
    pub(crate) since: u64,
}

/// Settings with the name cleaned and the password hashed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Change {
    asked: TableSettings,
    password: NewPassword,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum NewPassword {
    Kept,
    Removed,
    Hashed(String),
}

impl Change {
    pub(super) fn is_only_absence(&self) -> bool {
        let alone = TableSettings {
            absence: self.asked.absence,
            ..TableSettings::default()
        };
        self.asked.absence.is_some() && self.asked == alone && self.password == NewPassword::Kept
    }
}

impl Tables {
    pub(crate) async fn open(
        self: &Arc<Self>,
        owner: &User,
        address: IpAddr,
        asked: TableSettings,
    ) -> Answer<Table> {
        let rule_id = asked
            .rule_id
            .as_ref()
            .ok_or_else(|| bad_request("rule_id", "it is missing"))?;
        let rule_id = input::folded(rule_id.as_str()).into();
        self.rulebook.look_for(&self.store, &rule_id).await?;
        let rule = self.rulebook.offered(&rule_id)?;
        self.check_room(&owner.id).await?;
        self.check_storage(&owner.id, address)?;
        let mut document = Document::new(&rule, &owner.id);
        document.configure(
            self.change(TableSettings {
                rule_id: None,
                ..asked
            })
            .await?,
            &self.rulebook,
        )?;
        document.join(Person::new(owner, false), None, false)?;
        self.found(&document).await?;
        self.look(&document.id).await
    }

    /// Stores a new table. It starts with its first command.
    pub(super) async fn found(&self, document: &Document) -> Answer<()> {
        let member = |person: &Person| (person.user_id.clone(), Some(true));
        let row = document.row(document.everyone().map(member).collect());
        let bytes = row.document.as_str().len() + ROW_BYTES;
        self.budget.charge(&[&document.owner], bytes);
        self.store
            .commit(Batch {
                table: Some(row),
                ..Batch::default()
            })
            .await?;
        Ok(())
    }

    pub(crate) async fn configure(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        asked: TableSettings,
    ) -> Answer<Table> {
        let change = self.change(asked).await?;
        self.request(id, user, Request::Configure(change)).await
    }

    /// `attempt` is called before a password is tried, and may forbid it.
    pub(crate) async fn join(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        join: Join,
        attempt: impl FnOnce() -> Answer<()>,
    ) -> Answer<Table> {
        let document = self.document(id).await?;
        if !document.has_joined(&user.id) {
            self.check_room(&user.id).await?;
        }
        let pass = self
            .pass(document, &user.id, join.password, attempt)
            .await?;
        let request = Request::Join {
            pass,
            seat: join.seat,
            program: join.bot.unwrap_or(false),
        };
        self.request(id, user, request).await
    }

    pub(crate) async fn watch(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        password: Option<String>,
        attempt: impl FnOnce() -> Answer<()>,
    ) -> Answer<Table> {
        let pass = self
            .pass(self.document(id).await?, &user.id, password, attempt)
            .await?;
        self.request(id, user, Request::Watch(pass)).await
    }

    async fn pass(
        &self,
        document: Document,
        user: &UserId,
        password: Option<String>,
        attempt: impl FnOnce() -> Answer<()>,
    ) -> Answer<Pass> {
        if document.closed {
            return Err(table_closed());
        }
        let Some(hash) = document.settings.password_hash else {
            return Ok(Pass(None));
        };
        if self.store.is_member(&document.id, user).await? {
            return Ok(Pass(None));
        }
        let password = password.ok_or_else(wrong_password)?;
        attempt()?;
        let matches = self.passwords.matches(&password, hash.clone()).await?;
        matches
            .then_some(Pass(Some(hash)))
            .ok_or_else(wrong_password)
    }

    pub(crate) async fn check_room(&self, user: &UserId) -> Answer<()> {
        let most = self.limits.tables_per_user;
        if self.store.tables_in_use(user).await? >= most {
            return Err(too_many(
                "too_many_tables",
                format!("a user may sit at {most} tables at once; leave one"),
            ));
        }
        Ok(())
    }

    async fn change(&self, mut asked: TableSettings) -> Answer<Change> {
        asked.name = asked
            .name
            .map(|name| input::line("name", &name, self.limits.table_name_chars))
            .transpose()?;
        for (field, value, most) in [
            ("rounds", asked.rounds, MOST_ROUNDS),
            ("turn_seconds", asked.turn_seconds, LONGEST_TURN_SECONDS),
        ] {
            if value.is_some_and(|value| value > most) {
                return Err(bad_request(field, format!("may be at most {most}"))
                    .because(format!("{field}_too_high")));
            }
        }
        let password = match asked.password.take() {
            None => NewPassword::Kept,
            Some(password) if input::typed(&password).is_empty() => NewPassword::Removed,
            Some(password) => NewPassword::Hashed(self.passwords.hash(&password, 1).await?),
        };
        Ok(Change { asked, password })
    }
}

impl Document {
    /// Applies all of a change, or none of it.
    pub(super) fn configure(
        &mut self,
        Change { asked, password }: Change,
        rulebook: &Rulebook,
    ) -> Answer<()> {
        if asked.rule_id.is_some_and(|rule_id| rule_id != self.rule_id) {
            return Err(bad_request(
                "rule_id",
                "a table keeps its rule; open another table",
            ));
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
        let seat_range = rulebook
            .for_table(&self.rule_id, terms.house_rules.as_ref())?
            .rules
            .seats();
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
        self.seat_range = seat_range;
        self.settings = Settings {
            name: asked.name.unwrap_or(old.name),
            is_private: asked.is_private.unwrap_or(old.is_private),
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
