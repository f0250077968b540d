//! A table's task: a loop around the state machine of `shared/table`. [`Task::turn`] gives it an
//! input, commits its rows, and only then lets anybody know.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;

use futures_util::FutureExt;
use paizhuo_shared::protocol::{self, ActionRequest, State, TableId, UserId};
use paizhuo_shared::table::{
    Effects, Incident, Input, Moment, Now, RETRY, Request, SocketId, Table,
};
use tokio::time::sleep_until;

use super::Tables;
use super::command::{ActionReply, Command, answer};
use super::followers::Followers;
use super::inbox::Inbox;
use super::lanes::Lane;
use super::reminder::Reminder;
use super::thinking::Thinking;
use super::used_ids::UsedIds;
use super::whereabouts::Parting;
use crate::base::errors::{Answer, busy, table_closed};
use crate::base::metrics::METRICS;
use crate::store::{Claim, Lease};

struct Task {
    tables: Arc<Tables>,
    table: Table,
    /// Set on PostgreSQL.
    lease: Option<Lease>,
    followers: Followers,
    used_ids: UsedIds,
    thinking: Thinking,
    reminder: Reminder,
    /// What the lobby has, and whether it lists that.
    in_lobby: (Arc<protocol::Table>, bool),
    /// When the table wants a tick.
    wake: Moment,
    /// When anybody last asked for anything.
    asked: Moment,
    /// The end of the last freeze that the table knows of.
    thawed: Moment,
    /// Somebody has come in, or a room's round has begun, since all here were last found to belong.
    unvouched: bool,
}

enum Happening {
    Command(Box<Command>),
    Input(Box<Input>),
    Alarm,
}

/// Another node has the table's lease now.
struct Deposed;

pub(super) async fn run(
    tables: &Arc<Tables>,
    id: &TableId,
    lease: Option<Lease>,
    inbox: &mut Inbox,
) -> Parting {
    let loading = Box::pin(Task::load(tables.clone(), id, lease.clone()));
    let loaded = AssertUnwindSafe(loading).catch_unwind().await;
    let mut task = match loaded.unwrap_or_else(|_| Err(busy().into())) {
        Ok(task) => task,
        Err(parting) => {
            Box::pin(give_up(tables, lease)).await;
            return parting;
        }
    };
    let mut alarm = pin!(sleep_until(tables.pulse.instant(task.wake)));
    let mut happening = Happening::Alarm;
    loop {
        // Boxed, or each table would keep room for it while it waits.
        let handled = AssertUnwindSafe(Box::pin(task.handle(happening, inbox)));
        match handled.catch_unwind().await {
            Ok(Ok(())) => {}
            Ok(Err(Deposed)) => {
                tables.lobby.unloaded(id);
                task.followers.follow_elsewhere(id, inbox);
                return Parting::Moved;
            }
            Err(_) => task.lose(),
        }
        let unloads = task.unloads_at();
        if unloads.is_some_and(|at| at <= tables.pulse.moment()) && tables.release(id, inbox) {
            Box::pin(give_up(tables, task.lease)).await;
            return Parting::Idle;
        }
        // An alarm that rings early does no harm, and most actions only put it off.
        let reminds = task
            .reminder
            .due_at(&task.table, tables.limits.remind_after);
        let rings = [unloads, reminds]
            .into_iter()
            .flatten()
            .fold(task.wake, Moment::min);
        let rings = tables.pulse.instant(rings);
        if alarm.is_elapsed() || rings < alarm.deadline() {
            alarm.as_mut().reset(rings);
        }
        happening = tokio::select! {
            Some(command) = inbox.next() => Happening::Command(command),
            input = task.thinking.end() => Happening::Input(input),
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

/// Only a logic file's tables have one.
fn lane(tables: &Tables, table: &protocol::Table) -> Option<Lane> {
    let rule = tables.rulebook.rule(&table.rule_id).ok()?;
    rule.logic_file
        .map(|_| tables.lanes.of(&rule.id, &table.owner))
}

impl Task {
    async fn load(
        tables: Arc<Tables>,
        id: &TableId,
        lease: Option<Lease>,
    ) -> Result<Box<Self>, Parting> {
        let (stored, used_ids) = tables.load(id).await?;
        if stored.document.closed {
            return Err(table_closed().into());
        }
        let (now, thawed) = tables.pulse.feel();
        let table = Table::new(tables.clone(), now, stored);
        let listed = table.document().is_listed();
        tables.lobby.show(table.shown(), listed, false);
        Ok(Box::new(Self {
            in_lobby: (table.shown().clone(), listed),
            thinking: Thinking::new(lane(&tables, table.shown())),
            reminder: Reminder::default(),
            followers: Followers::default(),
            wake: now.at,
            asked: now.at,
            unvouched: true,
            tables,
            table,
            lease,
            used_ids,
            thawed,
        }))
    }

    /// Handle, commit, tell. If the commit fails, nobody is told, and the table is loaded again.
    async fn turn(&mut self, now: Now, input: Input) -> Answer<()> {
        let mut effects = self.table.handle(now, input);
        self.report(&effects.incidents);
        if !effects.rows.is_empty() {
            let rows = std::mem::take(&mut effects.rows);
            self.used_ids.extend(&rows.actions);
            self.unvouched |= rows.members.iter().any(|(_, seated)| seated.is_some());
            self.unvouched |= !rows.started.is_empty() && self.table.document().room.is_some();
            let committed = (self.tables).commit(&self.table, self.lease.clone(), rows);
            if let Err(error) = committed.await {
                self.lose();
                return Err(error.into());
            }
        }
        self.tell(effects)
    }

    fn tell(&mut self, effects: Effects) -> Answer<()> {
        self.wake = effects.wake;
        let vocabulary = || self.tables.vocabularies.of(self.table.round());
        (self.followers).deliver(effects.messages, &effects.dismissed, vocabulary);
        if let Some(question) = effects.question {
            self.thinking.begin(&self.tables, question);
        }
        let (document, shown) = (self.table.document(), self.table.shown());
        for (user, since) in effects.requeued {
            (self.tables.requeue)(&user, &document.rule_id, since);
        }
        let (listed, (old, was_listed)) = (document.is_listed(), &self.in_lobby);
        if !self.table.is_stale() && (listed != *was_listed || !Arc::ptr_eq(shown, old)) {
            self.tables.lobby.show(shown, listed, *was_listed);
            document
                .room
                .iter()
                .for_each(|room| self.tables.room_feed.touch(room));
            if shown.rule_id != old.rule_id || shown.owner != old.owner {
                self.thinking.lane = lane(&self.tables, shown);
            }
            self.in_lobby = (shown.clone(), listed);
        }
        effects.answer
    }

    async fn step(&mut self, input: Input) -> Answer<()> {
        let now = self.now().await;
        self.turn(now, input).await
    }

    /// The time, once the table knows of any freeze before it.
    async fn now(&mut self) -> Now {
        loop {
            let (now, thawed) = self.tables.pulse.feel();
            if thawed == self.thawed || self.table.is_stale() {
                return now;
            }
            self.thawed = thawed;
            let _ = Box::pin(self.turn(now, Input::Thawed)).await;
        }
    }

    fn lose(&mut self) {
        self.followers.acting = None;
        let (now, _) = self.tables.pulse.feel();
        self.wake = self.table.handle(now, Input::Lost).wake;
    }

    async fn handle(&mut self, happening: Happening, inbox: &mut Inbox) -> Result<(), Deposed> {
        let _turn = Lane::turn(self.thinking.lane.clone()).await;
        // Not even a read may come from memory that another node could have overtaken.
        if (self.lease.as_ref()).is_some_and(|lease| !self.tables.store.is_sure_of(lease)) {
            let (now, _) = self.tables.pulse.feel();
            self.wake = self.table.handle(now, Input::Overtaken).wake;
        }
        if let Happening::Command(command) = &happening {
            self.asked = self.tables.pulse.moment();
            if let Command::Unsubscribe(socket) = **command {
                Box::pin(self.unsubscribe(socket)).await;
            }
        }
        let fit = match self.table.is_stale() {
            true => Box::pin(self.reload()).await,
            false => Ok(Ok(())),
        };
        let open = |()| (!self.table.document().closed).then_some(());
        let fit = fit.map(|fit| fit.and_then(|()| open(()).ok_or_else(table_closed)));
        let is_split = || (self.tables.cluster.as_ref()).is_some_and(|it| it.is_split());
        match (happening, fit) {
            (Happening::Command(command), Ok(Ok(()))) => match self.check_sender(&command).await {
                Ok(()) => self.obey(*command).await,
                Err(error) => command.refuse(error),
            },
            (Happening::Command(command), Ok(Err(error))) => command.refuse(error),
            (Happening::Command(command), Err(Deposed)) => {
                inbox.put_back(command);
                return Err(Deposed);
            }
            (Happening::Input(input), Ok(Ok(()))) => _ = self.step(*input).await,
            (Happening::Alarm, Ok(Ok(()))) if is_split() => _ = self.step(Input::CutOff).await,
            (Happening::Alarm, Ok(Ok(()))) => _ = self.step(Input::Tick).await,
            (_, unfit) => return unfit.map(drop),
        }
        if self.unvouched && !self.table.is_stale() {
            self.unvouched = Box::pin(self.dismiss_strangers()).await.is_err();
        }
        self.reminder.send_if_due(&self.tables, &self.table);
        Ok(())
    }

    /// It is asked here, in turn with the request that expels a member, so that none slips past that.
    /// A seated player's moves cost no query: their seat goes with their membership.
    async fn check_sender(&mut self, command: &Command) -> Answer<()> {
        let document = self.table.document();
        if let (Some(locked), Some(user)) = (&document.locked, command.sender())
            && !document.has_joined(user)
        {
            return Box::pin(self.tables.check_membership(Some(locked), Some(user))).await;
        }
        let (Some(room), Some(user)) = (&document.room, command.sender()) else {
            return Ok(());
        };
        let is_seated = document.has_joined(user);
        if is_seated
            && matches!(
                command,
                Command::Act(..) | Command::Request(_, Request::Leave, _)
            )
        {
            return Ok(());
        }
        let checked = Box::pin(self.tables.check_in(Some(room), Some(user))).await;
        self.unvouched |= is_seated && checked.is_err();
        checked
    }

    /// Reads are answered before anything is written, so that they work while writes fail.
    async fn obey(&mut self, command: Command) {
        match command {
            Command::Act(user, request, reply) => {
                if let ActionReply::Socket(receipt) = &reply {
                    self.followers.acting = Some(receipt.socket());
                }
                let done = self.act(user.clone(), request).await;
                self.followers.acting = None;
                match reply {
                    ActionReply::Http(reply) => {
                        answer(reply, done.and_then(|()| self.state(&user)))
                    }
                    ActionReply::Socket(receipt) => receipt.send(done),
                    ActionReply::Node(reply) => answer(reply, done),
                }
            }
            Command::Request(user, mut request, reply) => {
                let document = self.table.document();
                let vetted = (self.tables).vet_loadout(document, &user.id, &mut request);
                let done = match Box::pin(vetted).await {
                    Ok(()) => self.step(Input::Request(user, Box::new(request))).await,
                    refused => refused,
                };
                answer(reply, done.and_then(|()| self.shown()));
            }
            Command::Look(reply) => {
                self.now().await;
                answer(reply, self.shown());
            }
            Command::State(user, reply) => {
                self.now().await;
                answer(reply, self.state(&user));
                let _ = self.step(Input::Attend(user)).await;
            }
            Command::Say(user, say, reply) => {
                let said = self.step(Input::Say(user, say)).await;
                let line = self.table.last_said().cloned();
                answer(reply, said.and(line.ok_or_else(busy)));
            }
            Command::Subscribe(follower, reply) => {
                let (user, socket) = (follower.user.clone(), follower.outbox.id());
                let subscription = self.followers.add(follower);
                let done = self.step(Input::Subscribe(subscription)).await;
                answer(reply, done.clone());
                match done {
                    Ok(()) => _ = self.step(Input::Attend(user)).await,
                    Err(_) => Box::pin(self.unsubscribe(socket)).await,
                }
            }
            Command::Unsubscribe(_) => {}
            Command::Progress(user, percent) => {
                let _ = self.step(Input::Progress(user, percent)).await;
            }
            Command::Close(reply) => answer(reply, self.step(Input::Close).await),
            Command::Expire(reply) => answer(reply, self.step(Input::Expire).await),
        }
    }

    async fn act(&mut self, user: UserId, request: ActionRequest) -> Answer<()> {
        let (store, mut earlier) = (&self.tables.store, None);
        if let Some(id) = &request.action_id {
            let rounds = self.used_ids.rounds_with(&user, id);
            if !rounds.is_empty() {
                earlier =
                    Box::pin(store.action_by_id(&request.table_id, &rounds, &user, id)).await?;
            }
        }
        let input = Input::Act {
            user,
            request,
            earlier,
        };
        self.step(input).await
    }

    fn shown(&self) -> Answer<protocol::Table> {
        let sound = !self.table.is_stale();
        (sound.then(|| protocol::Table::clone(self.table.shown()))).ok_or_else(busy)
    }

    fn state(&mut self, user: &UserId) -> Answer<State> {
        let state = self.table.state(user);
        if self.table.is_stale() {
            self.wake = self.tables.pulse.moment();
        }
        state
    }

    async fn unsubscribe(&mut self, socket: SocketId) {
        let now = self.now().await;
        // A socket that is dropped for its silence just after a freeze may only have gone unheard.
        let excused = !self.thawed.is_zero() && now.at < self.thawed + self.tables.limits.silence;
        let gone = self.followers.remove(socket);
        let silent = !excused && gone.is_some_and(|it| it.outbox.has_fallen_silent());
        let _ = self.turn(now, Input::Unsubscribe { socket, silent }).await;
    }

    /// Frees the seats of users who no longer exist, or have left the room. It is asked after the
    /// commit that let somebody in, so either it sees their going, or that sees their seat.
    async fn dismiss_strangers(&mut self) -> Answer<()> {
        let id = &self.table.document().id;
        let deleted = self.tables.store.deleted_members(id).await?;
        if !deleted.is_empty() {
            self.step(Input::Deleted(deleted)).await?;
        }
        let strangers = self
            .tables
            .strangers(self.table.document(), self.followers.users());
        for user in strangers.await? {
            if !self.table.document().closed {
                self.step(Input::Request(user, Box::new(Request::Expel)))
                    .await?;
            }
        }
        Ok(())
    }

    /// Goes back to what is stored.
    async fn reload(&mut self) -> Result<Answer<()>, Deposed> {
        self.thinking.stop();
        self.wake = self.tables.pulse.moment() + RETRY;
        let id = &self.table.document().id;
        // Under a new epoch, a commit that seemed to fail cannot land after the read below.
        match self.tables.store.claim(id.as_str()).await {
            Ok(Claim::Granted(lease)) => self.lease = lease,
            Ok(Claim::HeldBy(node)) => {
                tracing::warn!(table = %id, node = node.as_str(), "another node has taken the table");
                return Err(Deposed);
            }
            Err(error) => return Ok(Err(error.into())),
        }
        let (stored, used_ids) = match self.tables.load(id).await {
            Ok(loaded) => loaded,
            Err(parting) => return Ok(Err(parting.refusal())),
        };
        self.used_ids = used_ids;
        self.unvouched |= stored.document.room.is_some();
        Ok(self.step(Input::Reloaded(Box::new(stored))).await)
    }

    /// A dormant table stays loaded for a while after a request.
    fn unloads_at(&self) -> Option<Moment> {
        match self.table.document().closed {
            _ if self.table.is_stale() => None,
            true => Some(Moment::ZERO),
            false => {
                (self.table.is_dormant()).then(|| self.asked + self.tables.limits.table_idle / 10)
            }
        }
    }

    fn report(&self, incidents: &[Incident]) {
        let table = &self.table.document().id;
        for incident in incidents {
            match incident {
                Incident::Void(round, error) => {
                    tracing::error!(%table, ?round, %error, "the round is void");
                }
                Incident::Unavailable(error) => tracing::error!(%table, %error, "the table waits"),
                Incident::Limit(reason) => METRICS.note_limit(reason),
            }
        }
    }
}
