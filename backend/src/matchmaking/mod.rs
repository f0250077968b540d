//! Quick match. A place in a queue is held by a live socket, so whoever falls silent drops out.

mod pairing;
mod queues;
mod skill;

use std::time::Duration;

use futures_util::future::join_all;
use paizhuo_shared::protocol::{QueueRequest, TableId, TableStatus, User, UserId};
use tokio::time::{Instant, sleep, timeout};

use self::queues::Waiter;
pub(crate) use self::queues::{Party, Queues};
pub(crate) use self::skill::Skill;
use crate::app::App;
use crate::errors::{Answer, bad_request};
use crate::input;
use crate::socket::Outbox;

/// How often the queues are looked at while people wait and their windows widen.
const BEAT: Duration = Duration::from_millis(250);
const IDLE_BEAT: Duration = Duration::from_secs(5);

pub(crate) async fn enter(
    app: &App,
    user: User,
    request: QueueRequest,
    outbox: Outbox,
) -> Answer<()> {
    app.rates.actions.spend(&user.id)?;
    let rule = app
        .rulebook
        .offered(&input::folded(request.rule_id.as_str()).into())?;
    if request.bots && rule.levels.is_empty() {
        return Err(bad_request("bots", "this game has none"));
    }
    app.tables.check_room(&user.id).await?;
    let id = user.id.clone();
    let waiter = Waiter {
        skill: app.store.skill(&rule.id, &id).await?,
        user,
        outbox,
        with_bots: request.bots.then(Instant::now),
        told: None,
    };
    let queues = &app.tables.queues;
    queues.enter(rule.id, waiter, |table| expects(app, table, &id));
    Ok(())
}

/// Seats parties for as long as the server runs.
pub(crate) async fn run(app: &App) {
    let queues = &app.tables.queues;
    loop {
        let anyone_waits = queues.tidy(app.limits.silence, |table, user| expects(app, table, user));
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

/// Whether the user has a seat at this table, and it has not finished its first round.
fn expects(app: &App, table: &TableId, user: &UserId) -> bool {
    app.lobby.running(table).is_some_and(|table| {
        let mut people = table.players.iter().flat_map(|player| &player.user_id);
        table.status != TableStatus::Finished && people.any(|seated| seated == user)
    })
}
