//! A table's task. For each thing that happens it changes the table in memory, commits, and only
//! then lets anybody know. If the commit fails, it goes back to what is stored.

use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use paizhuo_shared::engine::ActError;
use paizhuo_shared::protocol::{ApiError, ChatLine, ErrorCode, RoundId, Table, TableId, UserId};
use tokio::time::{Instant, sleep_until};

use super::Tables;
use super::action::UsedIds;
use super::audience::{Audience, Timing};
use super::clock::Clock;
use super::command::{ActionReply, Command, answer};
use super::document::Document;
use super::duties::{Thinking, Thought};
use super::inbox::Inbox;
use super::lanes::Lane;
use super::live_round::{LiveRound, Position};
use super::presence::Presence;
use super::whereabouts::Parting;
use super::window::Holds;
use crate::base::errors::{Answer, busy, table_closed};
use crate::store::{Batch, Claim, Lease};

/// How long a table waits before it tries a failing database again by itself.
pub(super) const RETRY: Duration = Duration::from_secs(1);

pub(super) struct Task {
    pub(super) tables: Arc<Tables>,
    pub(super) document: Document,
    /// Who has joined or been let in, and whether each still has a seat.
    pub(super) members: HashMap<UserId, bool>,
    pub(super) live: Option<LiveRound>,
    pub(super) used_ids: UsedIds,
    pub(super) clock: Option<Clock>,
    pub(super) holds: Holds,
    pub(super) thinking: Option<Thinking>,
    /// Set if the table plays a logic file.
    pub(super) lane: Option<Lane>,
    pub(super) presence: Presence,
    pub(super) audience: Audience,
    pub(super) chat: VecDeque<ChatLine>,
    /// The table as of the last message that was composed.
    pub(super) table: Arc<Table>,
    /// Whether `table` may be out of date.
    pub(super) changed: bool,
    pub(super) unsaved: Unsaved,
    /// When a player last showed an interest.
    pub(super) attended: Instant,
    /// When anybody last asked for anything.
    pub(super) asked: Instant,
    /// When there is next something to do unasked.
    pub(super) alarm: Instant,
    /// A round in which the game failed, until it has been voided.
    pub(super) doomed: Option<RoundId>,
    /// Memory may be ahead of the store, and must be loaded again before it is used.
    stale: bool,
    /// Somebody has come in since the members were last found to exist.
    unvouched: bool,
    /// Set on PostgreSQL.
    lease: Option<Lease>,
    /// Another node has the lease now.
    deposed: bool,
    told: Told,
}

#[derive(Default)]
pub(super) struct Unsaved {
    pub(super) batch: Batch,
    pub(super) document: bool,
    pub(super) members: Vec<(UserId, Option<bool>)>,
}

/// What the world knows: the table as of the last commit.
struct Told {
    table: Arc<Table>,
    listed: bool,
    clock: Option<Clock>,
    timing: Timing,
    position: Option<Position>,
}

enum Happening {
    Command(Box<Command>),
    Thought(Thought),
    Alarm,
}

pub(super) async fn run(
    tables: &Arc<Tables>,
    id: &TableId,
    lease: Option<Lease>,
    inbox: &mut Inbox,
) -> Parting {
    let loading = Box::pin(Task::load(tables.clone(), id, lease.clone()));
    let loaded = AssertUnwindSafe(loading).catch_unwind().await;
    let mut task = match loaded.unwrap_or_else(|_| Err(busy())) {
        Ok(task) => task,
        Err(error) => {
            Box::pin(give_up(tables, lease)).await;
            return Parting::over(error);
        }
    };
    let mut alarm = pin!(sleep_until(task.alarm));
    let mut happening = Happening::Alarm;
    loop {
        if AssertUnwindSafe(task.handle(happening, inbox))
            .catch_unwind()
            .await
            .is_err()
        {
            task.fault(ActError::Fault("it panicked".to_owned()));
        }
        if task.deposed {
            tables.lobby.unloaded(id);
            task.audience.follow_elsewhere(id, inbox);
            return Parting::Moved;
        }
        if task.may_unload() && tables.release(id, inbox) {
            Box::pin(give_up(tables, task.lease)).await;
            return Parting::Idle;
        }
        // An alarm that rings early does no harm, and most actions only put it off.
        if alarm.is_elapsed() || task.alarm < alarm.deadline() {
            alarm.as_mut().reset(task.alarm);
        }
        happening = tokio::select! {
            Some(command) = inbox.next() => Happening::Command(command),
            thought = Thinking::end(&mut task.thinking) => Happening::Thought(thought),
            () = &mut alarm => Happening::Alarm,
        };
    }
}

/// If this fails the lease stays here, and other nodes' commands come here to load the table again.
async fn give_up(tables: &Tables, lease: Option<Lease>) {
    if let Some(lease) = lease {
        let _ = tables.store.release(&lease).await;
    }
}

/// All that is stored of a table.
async fn read(
    tables: &Tables,
    id: &TableId,
) -> Answer<(Document, HashMap<UserId, bool>, Option<LiveRound>, UsedIds)> {
    let document = tables.document(id).await?;
    if document.closed {
        return Err(table_closed());
    }
    (tables.rulebook.look_for(&tables.store, &document.rule_id)).await?;
    let members = tables.store.members(id).await?.into_iter().collect();
    let live = LiveRound::load(tables, &document).await?;
    let used = if live.is_some() {
        tables.store.action_ids(id).await?
    } else {
        Vec::new()
    };
    Ok((document, members, live, UsedIds::of(&used)))
}

impl Task {
    async fn load(tables: Arc<Tables>, id: &TableId, lease: Option<Lease>) -> Answer<Self> {
        let (document, members, live, used_ids) = read(&tables, id).await?;
        let (table, now) = (Arc::new(document.unattended()), Instant::now());
        tables.lobby.show(&table, document.is_listed(), false);
        let told = Told {
            table: table.clone(),
            listed: document.is_listed(),
            clock: None,
            timing: Timing::default(),
            position: live.as_ref().map(LiveRound::position),
        };
        let rule = tables.rulebook.rule(&document.rule_id).ok();
        let script = rule.filter(|rule| rule.logic_file.is_some());
        Ok(Self {
            lane: script.map(|rule| tables.lanes.of(&rule.id)),
            tables,
            document,
            members,
            live,
            used_ids,
            clock: None,
            holds: Holds::default(),
            thinking: None,
            presence: Presence::default(),
            audience: Audience::default(),
            chat: VecDeque::new(),
            table,
            changed: true,
            unsaved: Unsaved::default(),
            attended: now,
            asked: now,
            alarm: now,
            doomed: None,
            stale: false,
            unvouched: true,
            lease,
            deposed: false,
            told,
        })
    }

    async fn handle(&mut self, happening: Happening, inbox: &mut Inbox) {
        let _turn = Lane::turn(self.lane.clone()).await;
        if let Happening::Command(command) = &happening {
            self.asked = Instant::now();
            if let Command::Unsubscribe(socket) = **command {
                self.unsubscribe(socket);
            }
        }
        // Not even a read may come from memory that another node could have overtaken.
        if (self.lease.as_ref()).is_some_and(|lease| !self.tables.store.is_sure_of(lease)) {
            self.abandon(Duration::ZERO);
        }
        let fit = match self.stale {
            true => Box::pin(self.recover()).await,
            false if self.document.closed => Err(table_closed()),
            false => Ok(()),
        };
        if fit.is_ok() {
            self.make_up_for_a_freeze();
        }
        match (happening, fit) {
            (Happening::Command(command), Ok(())) => self.obey(*command).await,
            (Happening::Command(command), Err(_)) if self.deposed => inbox.put_back(command),
            (Happening::Command(command), Err(error)) => command.refuse(error),
            (Happening::Thought(thought), Ok(())) => {
                let taken = self.take_thought(thought);
                let _ = self.settle(taken).await;
            }
            (Happening::Alarm, Ok(())) => {
                self.excuse_the_cut_off();
                let _ = self.settle(Ok(())).await;
            }
            (_, Err(_)) => {}
        }
        if self.unvouched && !self.stale {
            let done = Box::pin(self.dismiss_the_deleted()).await;
            self.unvouched = self.settle(done).await.is_err();
        }
    }

    async fn obey(&mut self, command: Command) {
        // Reads are answered before anything is written, so that they work while writes fail.
        match command {
            Command::Look(reply) => answer(reply, Ok(Table::clone(&self.table))),
            Command::State { user, reply } => {
                answer(
                    reply,
                    self.check_let_in(&user)
                        .map(|()| self.state(self.document.seat_of(&user))),
                );
                self.attend(&user);
            }
            Command::Say { user, text, reply } => answer(reply, self.say(user, text)),
            Command::Progress { user, percent } => self.take_progress(&user, percent),
            Command::Subscribe(follower, reply) => answer(reply, self.subscribe(follower)),
            Command::Unsubscribe(_) => {}
            Command::Request {
                user,
                mut request,
                reply,
            } => {
                let vetted = Box::pin(self.vet_loadout(&user.id, &mut request)).await;
                let done = vetted.and_then(|()| self.grant(&user, request));
                return answer(
                    reply,
                    self.settle(done).await.map(|()| Table::clone(&self.table)),
                );
            }
            Command::Act {
                user,
                request,
                reply,
            } => {
                let done = self.act(&user, &request).await;
                let done = self.settle(done).await;
                return match reply {
                    ActionReply::Http(reply) => answer(
                        reply,
                        done.map(|()| self.state(self.document.seat_of(&user))),
                    ),
                    ActionReply::Socket(receipt) => receipt.send(done),
                    ActionReply::Node(reply) => answer(reply, done),
                };
            }
            Command::Close(reply) => {
                let done = self.close();
                return answer(reply, self.settle(done).await);
            }
            Command::Expire(reply) => {
                let done = if self.document.awake {
                    Ok(())
                } else {
                    self.close()
                };
                return answer(reply, self.settle(done).await);
            }
        }
        let _ = self.settle(Ok(())).await;
    }

    /// Does all that follows at once from what was `done`, commits it, and tells the viewers.
    async fn settle(&mut self, done: Answer<()>) -> Answer<()> {
        if self.stale {
            return done;
        }
        let advanced = self.advance();
        let committed = match advanced {
            Ok(()) => self.commit().await,
            failed => failed,
        };
        if committed.is_ok() {
            self.plan();
        }
        done.and(committed)
    }

    async fn commit(&mut self) -> Answer<()> {
        let mut batch = std::mem::take(&mut self.unsaved.batch);
        let edited = std::mem::take(&mut self.unsaved.document);
        if edited {
            let members = self.changed_members();
            self.unvouched |= members.iter().any(|(_, seated)| seated.is_some());
            batch.table = Some(self.document.row(members));
        }
        // Those who were dealt in pay for a round, whoever makes its moves.
        let players = self
            .live
            .as_ref()
            .map_or(&[][..], |live| &live.stored.players);
        let payers: Vec<_> = players.iter().flatten().map(|it| &it.user_id).collect();
        batch.lease.clone_from(&self.lease);
        let earners = batch.ended.iter().flat_map(|end| &end.payday.earners);
        let paid: Vec<UserId> = earners.map(|(user, _)| user.clone()).collect();
        if !batch.is_empty()
            && let Err(error) = self.tables.commit(batch, &payers).await
        {
            self.abandon(RETRY);
            return Err(error.into());
        }
        self.doomed = None;
        self.publish();
        self.tables.growth.announce(&paid, None);
        if edited {
            self.dismiss_viewers();
        }
        Ok(())
    }

    /// Lets out what has been composed. All that it tells of must be stored.
    pub(super) fn publish(&mut self) {
        self.audience.deliver();
        let listed = self.document.is_listed();
        if listed != self.told.listed || !Arc::ptr_eq(&self.table, &self.told.table) {
            self.tables
                .lobby
                .show(&self.table, listed, self.told.listed);
        }
        self.told = Told {
            table: self.table.clone(),
            listed,
            clock: self.clock,
            timing: self.audience.timing(),
            position: self.live.as_ref().map(LiveRound::position),
        };
    }

    /// The game has failed. The table goes back to what is stored, and then voids the round.
    /// If it is the machine that has failed, the round goes on, as after a failed commit.
    pub(super) fn fault(&mut self, error: ActError) -> ApiError {
        if matches!(error, ActError::Unavailable(_)) {
            tracing::error!(table = %self.document.id, %error, "the table waits");
            self.abandon(RETRY);
            return error.into();
        }
        let round = self.live.as_ref().map(|live| live.stored.id.clone());
        tracing::error!(table = %self.document.id, ?round, %error, "the round is void");
        let again = self.stale || self.doomed.is_some();
        self.doomed = round;
        self.abandon(if again { RETRY } else { Duration::ZERO });
        ApiError::new(
            ErrorCode::Unavailable,
            "the game failed, and the round is void",
        )
        .because("game_failed")
    }

    /// Drops all that has not been committed. The table is loaded again on demand, or after `pause`.
    pub(super) fn abandon(&mut self, pause: Duration) {
        self.stale = true;
        self.thinking = None;
        self.unsaved = Unsaved::default();
        self.audience.retract();
        self.alarm = Instant::now() + pause;
    }

    async fn recover(&mut self) -> Answer<()> {
        self.alarm = Instant::now() + RETRY;
        // Under a new epoch, a commit that seemed to fail cannot land after the read below.
        match self.tables.store.claim(self.document.id.as_str()).await? {
            Claim::Granted(lease) => self.lease = lease,
            Claim::HeldBy(node) => {
                tracing::warn!(table = %self.document.id, node = node.as_str(), "another node has taken the table");
                self.deposed = true;
                return Err(busy());
            }
        }
        match read(&self.tables, &self.document.id).await {
            Ok(stored) => (self.document, self.members, self.live, self.used_ids) = stored,
            // The commit that closed it got through after all.
            Err(error) if error == table_closed() => {
                (self.document.closed, self.document.awake, self.stale) = (true, false, false);
                self.publish();
                self.dismiss_viewers();
                return Err(error);
            }
            Err(error) => return Err(error),
        }
        self.stale = false;
        self.changed = true;
        self.table = self.told.table.clone();
        // The lost time is given back, except in a window, where a new deadline would show that
        // somebody had tried to answer.
        let now = Instant::now();
        self.clock = self.told.clock.filter(|clock| clock.is_open_window(now));
        let moved = self.live.as_ref().map(LiveRound::position) != self.told.position;
        self.audience
            .resume(&self.document, self.told.timing.clone(), moved);
        if self.must_void() {
            return self.settle(Ok(())).await;
        }
        self.announce(None);
        self.publish();
        self.dismiss_viewers();
        Ok(())
    }

    fn may_unload(&self) -> bool {
        let unasked = self.asked + self.linger() <= Instant::now();
        let idle = !self.document.awake && self.audience.is_empty() && self.thinking.is_none();
        !self.stale && (self.document.closed || idle && unasked)
    }

    /// How long a dormant table stays loaded after a request.
    pub(super) fn linger(&self) -> Duration {
        self.tables.limits.table_idle / 10
    }
}
