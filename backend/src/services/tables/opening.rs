//! Opening a table, changing its settings and getting in: the slow checks, made outside its task.

use std::net::IpAddr;
use std::sync::Arc;

use paizhuo_shared::engine::{Level, Seat, Teams};
use paizhuo_shared::protocol::{Join, Rule, RuleId, Table, TableId, TableSettings, User, UserId};
use paizhuo_shared::table::{Change, Document, Host, NewPassword, Pass, Person, Request, Rows};

use super::Tables;
use super::budget::ROW_BYTES;
use super::in_rooms::nameless;
use crate::base::errors::{Answer, bad_request, busy, table_closed, too_many, wrong_password};
use crate::base::{input, random};
use crate::store::{Batch, TableRow};

const MOST_ROUNDS: u32 = 10_000;
const LONGEST_TURN_SECONDS: u32 = 7 * 86_400;

/// People who are to sit down together.
pub(crate) struct Party {
    pub(crate) rule: Rule,
    /// Those who queued in pairs come first, each beside their partner.
    pub(crate) people: Vec<User>,
    pub(crate) pairs: usize,
    /// When the first of them joined the queue.
    pub(crate) since: u64,
}

impl Party {
    /// Draws the seats, since the party is in order of rating. A pair gets those of one team.
    fn seated(&self, teams: &Teams) -> Vec<(Seat, &User)> {
        let mut people: Vec<_> = self.people.iter().collect();
        people[2 * self.pairs..].sort_by_cached_key(|_| random::bytes::<8>());
        if self.pairs == 0 {
            return (0..=u8::MAX).map(Seat).zip(people).collect();
        }
        let mut sides = teams.sides(self.rule.seats.min);
        sides.sort_by_cached_key(|_| random::bytes::<8>());
        for side in &mut sides {
            side.sort_by_cached_key(|_| random::bytes::<8>());
        }
        sides.into_iter().flatten().zip(people).collect()
    }
}

impl Tables {
    pub(crate) async fn open(
        self: &Arc<Self>,
        owner: &User,
        address: IpAddr,
        mut asked: TableSettings,
    ) -> Answer<Table> {
        let missing = || bad_request("rule_id", "it is missing");
        let rule_id = asked.rule_id.take().ok_or_else(missing)?;
        let rule = self.offered(&rule_id).await?;
        asked.room_id = asked
            .room_id
            .map(|room| input::folded(room.as_str()).into());
        if let Some(room) = &asked.room_id {
            self.check_may_open_in(room, &owner.id).await?;
        }
        self.check_seats_left(&owner.id).await?;
        self.check_storage(&owner.id, address)?;
        let mut document = self.new_document(&rule, owner)?;
        document.room.clone_from(&asked.room_id);
        let has_own_customs = asked.house_rules.is_some();
        if !has_own_customs {
            asked.house_rules = self.customs(document.room.as_ref(), &rule.id).await?;
        }
        document.configure(self.change(asked).await?, &**self)?;
        document.join(Person::new(owner, false), None, false)?;
        if has_own_customs {
            self.remember_customs(&document.unattended()).await?;
        }
        self.found(&document).await?;
        document
            .room
            .iter()
            .for_each(|room| self.room_feed.touch(room));
        self.look(&document.id).await
    }

    /// The rule on offer under an id as it was typed.
    pub(crate) async fn offered(&self, typed: &RuleId) -> Answer<Rule> {
        let id = input::folded(typed.as_str()).into();
        self.rulebook.look_for(&self.store, &id).await?;
        self.rulebook.offered(&id)
    }

    /// For quick match.
    pub(crate) async fn open_for(self: &Arc<Self>, party: &Party) -> Answer<TableId> {
        let mut document =
            self.new_document(&party.rule, party.people.first().ok_or_else(busy)?)?;
        let rules = self.playable(&party.rule.id, None)?.rules;
        let people = party.seated(&rules.teams(party.rule.seats.min));
        let best = party.rule.levels.last().copied().unwrap_or_default();
        let bots = best.min(Level::default());
        document.seat_party(&people, bots, party.since, self.limits.grace)?;
        self.found(&document).await?;
        // Or else the node that has the queues would run every such table.
        if let Some(cluster) = &self.cluster {
            let (node, _) = cluster.lightest(1);
            self.store.reserve(document.id.as_str(), &node).await?;
        }
        Ok(self.look(&document.id).await?.id)
    }

    pub(super) fn new_document(&self, rule: &Rule, owner: &User) -> Answer<Document> {
        let (id, rules) = (random::id().into(), self.playable(&rule.id, None)?.rules);
        let (rule, owner) = (rule.id.clone(), owner.id.clone());
        Ok(Document::new(id, rule, &*rules, owner, self.secret(1)))
    }

    /// Stores a new table. It starts with its first command.
    pub(super) async fn found(&self, document: &Document) -> Answer<()> {
        let member = |person: &Person| (person.user_id.clone(), Some(true));
        let row = TableRow::of(document);
        let bytes = row.document.as_str().len() + ROW_BYTES;
        self.budget.charge(&[&document.owner], bytes);
        let batch = Batch {
            table: Some(row),
            rows: Rows {
                document: true,
                members: document.everyone().map(member).collect(),
                ..Rows::default()
            },
            ..Batch::default()
        };
        Ok(self.store.commit(batch.into()).await.map(drop)?)
    }

    pub(crate) async fn configure(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        asked: TableSettings,
    ) -> Answer<Table> {
        let has_own_customs = asked.house_rules.is_some();
        let change = self.change(asked).await?;
        let table = self.request(id, user, Request::Configure(change)).await?;
        if has_own_customs {
            self.remember_customs(&table).await?;
        }
        Ok(table)
    }

    pub(crate) async fn change_rule(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        rule: &RuleId,
    ) -> Answer<Table> {
        let rule = self.offered(rule).await?.id;
        let customs = self
            .customs(self.room_of(id).await?.as_ref(), &rule)
            .await?;
        self.request(id, user, Request::ChangeRule(rule, customs))
            .await
    }

    pub(crate) async fn give_seat(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        to: &UserId,
    ) -> Answer<Table> {
        // The table refuses anybody who is not watching it, and so one who does not exist.
        let to = self.store.user(to).await?.unwrap_or_else(|| nameless(to));
        self.request(id, user, Request::GiveSeat(to)).await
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
        self.check_in(document.room.as_ref(), Some(&user.id))
            .await?;
        if !document.has_joined(&user.id) {
            self.check_seats_left(&user.id).await?;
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
        let document = self.document(id).await?;
        let pass = self.pass(document, &user.id, password, attempt).await?;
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

    pub(crate) async fn check_seats_left(&self, user: &UserId) -> Answer<()> {
        let most = self.limits.tables_per_user;
        if self.store.tables_in_use(user).await? >= most {
            return Err(too_many(
                "too_many_tables",
                format!("a user may sit at {most} tables at once; leave one"),
            ));
        }
        Ok(())
    }

    pub(super) async fn change(&self, mut asked: TableSettings) -> Answer<Change> {
        if let Some(name) = &mut asked.name {
            *name = input::line("name", name, self.limits.table_name_chars)?;
        }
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
