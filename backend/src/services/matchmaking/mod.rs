//! Quick match. A place in a queue is held by a live socket, so whoever falls silent drops out.

mod desk;
mod pairing;
mod queues;
mod skill;

use std::time::Duration;

use futures_util::future::join_all;
use paizhuo_shared::protocol::{QueueRequest, RuleId, Table, TableStatus, User, UserId};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, timeout};

pub(crate) use self::desk::{Desk, keep_desk, serve_node};
pub(crate) use self::queues::Party;
use self::queues::{Queues, Waiter};
pub(crate) use self::skill::Skill;
use crate::app::App;
use crate::base::errors::{Answer, bad_request};
use crate::base::input;
use crate::base::outbox::Outbox;

/// How often the queues are looked at while people wait and their windows widen.
const BEAT: Duration = Duration::from_millis(250);
const IDLE_BEAT: Duration = Duration::from_secs(5);
const TABLES_AT_A_GLANCE: usize = 200;

/// Someone who may wait for a rule.
#[derive(Clone, Serialize, Deserialize)]
struct Entrant {
    user: User,
    rule: RuleId,
    skill: Skill,
    with_bots: bool,
}

pub(crate) async fn enter(
    app: &App,
    user: User,
    request: QueueRequest,
    outbox: Outbox,
) -> Answer<()> {
    app.rates.actions.spend(&user.id)?;
    let rule_id = input::folded(request.rule_id.as_str()).into();
    app.rulebook.look_for(&app.store, &rule_id).await?;
    let rule = app.rulebook.offered(&rule_id)?;
    if request.bots && rule.levels.is_empty() {
        return Err(bad_request("bots", "this game has none"));
    }
    app.tables.check_room(&user.id).await?;
    let entrant = Entrant {
        skill: app.store.skill(&rule.id, &user.id).await?,
        user,
        rule: rule.id,
        with_bots: request.bots,
    };
    app.tables.desk.enter(app, entrant, outbox).await;
    Ok(())
}

/// Puts someone in this node's queues.
async fn admit(app: &App, entrant: Entrant, outbox: Outbox) {
    let (queues, id) = (&app.tables.desk.queues, entrant.user.id.clone());
    // If this fails, they are told that there is no such rule.
    let _ = app.rulebook.look_for(&app.store, &entrant.rule).await;
    let mut left = None;
    if let Some(table) = queues.table_of(&id) {
        let running = app.tables.glance(&[&table]).await;
        let expected = running.get(&table).is_some_and(|table| expects(table, &id));
        left = (!expected).then_some(table);
    }
    let waiter = Waiter {
        user: entrant.user,
        skill: entrant.skill,
        outbox,
        with_bots: entrant.with_bots.then(Instant::now),
        told: None,
    };
    queues.enter(entrant.rule, waiter, left.as_ref());
}

/// Seats parties for as long as the server runs.
pub(crate) async fn run(app: &App) {
    let queues = &app.tables.desk.queues;
    let mut forgot = Instant::now();
    loop {
        if forgot.elapsed() >= IDLE_BEAT {
            forget_finished(app).await;
            forgot = Instant::now();
        }
        let anyone_waits = queues.tidy(app.limits.silence);
        let parties = queues.gather(&app.limits, |rule| app.rulebook.rule(rule));
        join_all(parties.iter().map(|party| async move {
            queues.settle(party, &app.tables.open_for(party).await);
        }))
        .await;
        sleep(BEAT).await;
        if !anyone_waits {
            let _ = timeout(IDLE_BEAT, queues.changed.notified()).await;
        }
    }
}

/// Drops the tickets of those whose tables no longer expect them.
async fn forget_finished(app: &App) {
    let queues = &app.tables.desk.queues;
    for some in queues.seated().chunks(TABLES_AT_A_GLANCE) {
        let ids: Vec<_> = some.iter().map(|(_, table)| table).collect();
        let running = app.tables.glance(&ids).await;
        for (user, id) in some {
            if !running.get(id).is_some_and(|table| expects(table, user)) {
                queues.forget_seat(user, id);
            }
        }
    }
}

/// Whether the user has a seat at this table, and it has not finished its first round.
fn expects(table: &Table, user: &UserId) -> bool {
    let mut people = table.players.iter().flat_map(|player| &player.user_id);
    table.status != TableStatus::Finished && people.any(|seated| seated == user)
}
