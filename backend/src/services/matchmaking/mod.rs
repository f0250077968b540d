//! Quick match. A place in a queue is held by a live socket, so whoever falls silent drops out.

mod desk;
mod pairing;
mod queues;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use paizhuo_shared::protocol::{QueueRequest, RuleId, Table, TableStatus, User, UserId};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, timeout};

pub(crate) use self::desk::Desk;
use self::queues::{Queues, Waiter};
use crate::base::errors::{Answer, bad_request};
use crate::base::limits::Limits;
use crate::base::outbox::Outbox;
use crate::base::skill::Skill;
use crate::services::rules::Rulebook;
use crate::services::tables::Tables;
use crate::store::Store;

/// How often the queues are looked at while people wait and their windows widen.
const BEAT: Duration = Duration::from_millis(250);
const IDLE_BEAT: Duration = Duration::from_secs(5);
const TABLES_AT_A_GLANCE: usize = 200;
/// In bytes. A shorter code could be guessed.
const PAIR_CODE: RangeInclusive<usize> = 8..=64;

/// Someone who may wait for a rule.
#[derive(Clone, Serialize, Deserialize)]
struct Entrant {
    user: User,
    rule: RuleId,
    skill: Skill,
    with_bots: bool,
    pair: Option<String>,
}

pub(crate) struct Matchmaker {
    pub(crate) desk: Arc<Desk>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) rulebook: Arc<Rulebook>,
    pub(crate) store: Arc<Store>,
    pub(crate) limits: Arc<Limits>,
}

impl Matchmaker {
    pub(crate) async fn enter(
        &self,
        user: User,
        request: QueueRequest,
        outbox: Outbox,
    ) -> Answer<()> {
        let rule = self.tables.offered(&request.rule_id).await?;
        if request.bots && rule.levels.is_empty() {
            return Err(bad_request("bots", "this game has none"));
        }
        match &request.pair {
            Some(_) if !rule.in_pairs => {
                return Err(bad_request("pair", "this game is not played in pairs"));
            }
            Some(code) if !PAIR_CODE.contains(&code.len()) => {
                return Err(bad_request("pair", "it must have 8 to 64 bytes"));
            }
            _ => {}
        }
        self.tables.check_seats_left(&user.id).await?;
        let entrant = Entrant {
            skill: self.store.skill(&rule.id, &user.id).await?,
            user,
            rule: rule.id,
            with_bots: request.bots,
            pair: request.pair,
        };
        self.take_in(entrant, outbox).await;
        Ok(())
    }

    /// Puts someone in this node's queues.
    async fn admit(&self, entrant: Entrant, outbox: Outbox) {
        let (queues, id) = (&self.desk.queues, entrant.user.id.clone());
        // If this fails, they are told that there is no such rule.
        let _ = self.rulebook.look_for(&self.store, &entrant.rule).await;
        let mut left = None;
        if let Some(table) = queues.table_of(&id) {
            let running = self.tables.glance(&[&table]).await;
            let expected = running.get(&table).is_some_and(|table| expects(table, &id));
            left = (!expected).then_some(table);
        }
        let waiter = Waiter {
            user: entrant.user,
            skill: entrant.skill,
            outbox,
            with_bots: entrant.with_bots.then(Instant::now),
            pair: entrant.pair,
            told: None,
        };
        queues.enter(entrant.rule, waiter, left.as_ref());
    }

    /// Seats parties for as long as the server runs.
    pub(crate) async fn run(&self) {
        let queues = &self.desk.queues;
        let mut forgot = Instant::now();
        loop {
            if forgot.elapsed() >= IDLE_BEAT {
                self.forget_finished().await;
                forgot = Instant::now();
            }
            let anyone_waits = queues.tidy(self.limits.silence);
            let parties = queues.gather(&self.limits, |rule| self.rulebook.rule(rule));
            join_all(parties.iter().map(|party| async move {
                queues.settle(party, &self.tables.open_for(party).await);
            }))
            .await;
            sleep(BEAT).await;
            if !anyone_waits {
                let _ = timeout(IDLE_BEAT, queues.changed.notified()).await;
            }
        }
    }

    /// Drops the tickets of those whose tables no longer expect them.
    async fn forget_finished(&self) {
        let queues = &self.desk.queues;
        for some in queues.seated().chunks(TABLES_AT_A_GLANCE) {
            let ids: Vec<_> = some.iter().map(|(_, table)| table).collect();
            let running = self.tables.glance(&ids).await;
            for (user, id) in some {
                if !running.get(id).is_some_and(|table| expects(table, user)) {
                    queues.forget_seat(user, id);
                }
            }
        }
    }
}

/// Whether the user has a seat at this table, which is yet to deal, is rated or has other people playing.
/// Whoever queues again has had enough of a game with bots alone.
fn expects(table: &Table, user: &UserId) -> bool {
    let people = || table.players.iter().flat_map(|player| &player.user_id);
    let is_on = match table.status {
        TableStatus::Waiting => table.sheet.is_empty(),
        TableStatus::Playing => {
            people().count() > 1 || table.matched.as_ref().is_some_and(|it| it.rated)
        }
        TableStatus::Finished => false,
    };
    is_on && people().any(|seated| seated == user)
}
