//! Tables. Each runs in one task, which alone changes it; everything else sends that task commands.

mod budget;
mod command;
mod followers;
mod for_sites;
mod host;
mod in_rooms;
mod inbox;
mod lanes;
mod loading;
mod loadout;
mod opening;
mod people;
mod pulse;
mod queries;
mod relay;
mod reminder;
mod remote;
mod task;
mod thinking;
mod used_ids;
mod vocabulary;
mod whereabouts;

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use paizhuo_shared::protocol::{
    ActionRequest, ChatLine, RuleId, Say, State, Table, TableId, User, UserId,
};
use paizhuo_shared::table::Request;
use tokio::sync::{Semaphore, oneshot};

use self::budget::Budget;
use self::command::{ActionReply, Command, Follower, Following, Reply};
use self::inbox::{Door, Inbox};
use self::lanes::Lanes;
pub(crate) use self::opening::Party;
use self::pulse::Pulse;
use self::vocabulary::Vocabularies;
use crate::base::errors::{Answer, bad_request, busy};
use crate::base::limits::Limits;
use crate::base::locked::Locked;
use crate::base::outbox::{Outbox, Receipt, SocketId};
use crate::base::passwords::Passwords;
use crate::base::workers::{Workers, spare_cores};
use crate::base::{input, wall_clock};
use crate::services::cluster::Cluster;
use crate::services::lobby::Lobby;
use crate::services::progression::Growth;
use crate::services::push::Push;
use crate::services::room_feed::RoomFeed;
use crate::services::rules::Rulebook;
use crate::store::{Actor, Store};

const LONGEST_ACTION_ID: usize = 64;
/// How many tables are loaded at once unasked. People's requests must not be crowded out.
const STARTS_AT_ONCE: usize = 2;

/// Gives someone whose matched table was dissolved the place that they had in a rule's queue, by
/// the time at which they had joined it.
pub(crate) type Requeue = Box<dyn Fn(&UserId, &RuleId, u64) + Send + Sync>;

pub(crate) struct Tables {
    requeue: Requeue,
    cluster: Option<Arc<Cluster>>,
    store: Arc<Store>,
    rulebook: Arc<Rulebook>,
    growth: Arc<Growth>,
    lobby: Arc<Lobby>,
    room_feed: Arc<RoomFeed>,
    push: Arc<Push>,
    passwords: Arc<Passwords>,
    limits: Arc<Limits>,
    bots: Workers,
    lanes: Lanes,
    budget: Budget,
    pulse: Pulse,
    vocabularies: Vocabularies,
    running: Locked<HashMap<TableId, Door>>,
}

impl Tables {
    #[expect(clippy::too_many_arguments, reason = "each is a part that tables use")]
    pub(crate) fn new(
        store: Arc<Store>,
        rulebook: Arc<Rulebook>,
        growth: Arc<Growth>,
        lobby: Arc<Lobby>,
        room_feed: Arc<RoomFeed>,
        push: Arc<Push>,
        passwords: Arc<Passwords>,
        limits: Arc<Limits>,
        cluster: Option<Arc<Cluster>>,
        requeue: Requeue,
    ) -> Arc<Self> {
        let bots = Workers::new(limits.bot_threads.unwrap_or_else(spare_cores));
        let tables = Arc::new(Self {
            budget: Budget::new(&limits),
            pulse: Pulse::new(),
            vocabularies: Vocabularies::default(),
            requeue,
            cluster,
            store,
            rulebook,
            growth,
            lobby,
            room_feed,
            push,
            passwords,
            limits,
            bots,
            lanes: Lanes::default(),
            running: Locked::default(),
        });
        let weak = Arc::downgrade(&tables);
        let pulse = move || Pulse::keep(weak.clone());
        tokio::spawn(crate::base::supervisor::restarted("pulse", pulse));
        tables
    }

    /// For a caller, who may be nobody.
    pub(crate) async fn look_as(
        self: &Arc<Self>,
        id: &TableId,
        user: Option<&UserId>,
    ) -> Answer<Table> {
        self.check_in(self.room_of(id).await?.as_ref(), user)
            .await?;
        self.look(id).await
    }

    async fn look(self: &Arc<Self>, id: &TableId) -> Answer<Table> {
        self.call(id, Command::Look).await
    }

    pub(crate) async fn request(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        request: Request,
    ) -> Answer<Table> {
        self.call(id, |reply| Command::Request(user, request, reply))
            .await
    }

    pub(crate) async fn state(self: &Arc<Self>, id: &TableId, user: UserId) -> Answer<State> {
        self.call(id, |reply| Command::State(user, reply)).await
    }

    pub(crate) async fn act(
        self: &Arc<Self>,
        user: UserId,
        request: ActionRequest,
    ) -> Answer<State> {
        check_action(&request)?;
        let id = request.table_id.clone();
        let act = |reply| Command::Act(user, request, ActionReply::Http(reply));
        self.call(&id, act).await
    }

    pub(crate) fn act_for_socket(
        self: &Arc<Self>,
        user: UserId,
        request: ActionRequest,
        receipt: Receipt,
    ) {
        if let Err(error) = check_action(&request) {
            return receipt.send(Err(error));
        }
        let id = request.table_id.clone();
        let reply = ActionReply::Socket(receipt);
        self.send(&id, Command::Act(user, request, reply));
    }

    pub(crate) fn progress(self: &Arc<Self>, id: &TableId, user: UserId, percent: u8) {
        self.send(id, Command::Progress(user, percent));
    }

    pub(crate) async fn say(
        self: &Arc<Self>,
        id: &TableId,
        user: User,
        Say { text, to }: Say,
    ) -> Answer<ChatLine> {
        let text = input::chat_line(&text, self.limits.chat_chars)?;
        self.call(id, |reply| Command::Say(user, Say { text, to }, reply))
            .await
    }

    pub(crate) async fn subscribe(
        self: &Arc<Self>,
        id: &TableId,
        user: UserId,
        outbox: Outbox,
        views: bool,
        compact: bool,
    ) -> Answer<()> {
        let terms = Following {
            views,
            compact,
            since: wall_clock::now(),
            resync: false,
        };
        let follower = Follower {
            user,
            outbox,
            terms,
        };
        self.call(id, |reply| Command::Subscribe(follower, reply))
            .await
    }

    /// Waits for room in the queue, since a table that missed this would show the user online for ever.
    pub(crate) async fn unsubscribe(&self, id: &TableId, socket: SocketId) {
        let door = self.running.lock().get(id).cloned();
        if let Some(door) = door {
            let _ = door.send(Box::new(Command::Unsubscribe(socket))).await;
        }
    }

    /// For an admin. The entry is written first, so that no table closes without one.
    pub(crate) async fn close(self: &Arc<Self>, id: &TableId, actor: &Actor) -> Answer<()> {
        let table = self.look(id).await?;
        let detail = serde_json::json!({"rule_id": table.rule_id, "name": table.name});
        let deed = actor.deed("table.close", id).with(&detail);
        self.store.audit(&deed).await?;
        self.call(id, Command::Close).await
    }

    pub(crate) fn loaded(&self) -> usize {
        self.running.lock().len()
    }

    /// Has each table here check that its lease still holds, and that its clock is still fair.
    pub(crate) fn rouse(&self) {
        for door in self.running.lock().values() {
            // A full queue rouses it as well.
            let _ = door.try_send(Box::new(Command::Look(oneshot::channel().0)));
        }
    }

    /// Starts the tables that were in use when their server stopped.
    pub(crate) async fn start_unattended(self: &Arc<Self>) -> Answer<()> {
        let ids = match &self.cluster {
            Some(cluster) => {
                // No other node could reach them here.
                cluster.check()?;
                self.store.orphaned_tables().await?
            }
            None => self.store.awake_tables().await?,
        };
        let start = |id: TableId| async move {
            if !self.running.lock().contains_key(&id) {
                // A failure is logged there.
                let _ = self.look(&id).await;
            }
        };
        stream::iter(ids)
            .for_each_concurrent(STARTS_AT_ONCE, start)
            .await;
        Ok(())
    }

    /// Does that, and closes the tables that were left idle too long.
    pub(crate) async fn sweep(self: &Arc<Self>) -> Answer<()> {
        self.budget.sweep();
        self.start_unattended().await?;
        let cutoff = wall_clock::before(self.limits.table_keep);
        for id in self.store.tables_idle_since(cutoff).await? {
            let _ = self.call(&id, Command::Expire).await;
        }
        Ok(())
    }

    async fn call<T>(
        self: &Arc<Self>,
        id: &TableId,
        command: impl FnOnce(Reply<T>) -> Command,
    ) -> Answer<T> {
        let (reply, answer) = oneshot::channel();
        self.send(id, command(reply));
        answer.await.unwrap_or_else(|_| Err(busy()))
    }

    /// Loads the table if need be. A command that finds its queue full is dropped, which answers it.
    fn send(self: &Arc<Self>, id: &TableId, command: Command) {
        let mut running = self.running.lock();
        let _refused = match running.get(id).filter(|door| !door.is_closed()) {
            Some(door) => door.try_send(Box::new(command)),
            None => {
                let (door, inbox) =
                    Inbox::new(self.limits.table_queue.get().min(Semaphore::MAX_PERMITS));
                let sent = door.try_send(Box::new(command));
                running.insert(id.clone(), door);
                tokio::spawn(whereabouts::attend(self.clone(), id.clone(), inbox));
                sent
            }
        };
    }

    /// Lets a task end, unless a command has just come for it. The next one starts a new task.
    fn release(&self, id: &TableId, inbox: &Inbox) -> bool {
        let mut running = self.running.lock();
        if inbox.is_empty() {
            running.remove(id);
            self.lobby.unloaded(id);
        }
        !running.contains_key(id)
    }
}

fn check_action(request: &ActionRequest) -> Answer<()> {
    if request.action_type.contains('\0') {
        return Err(bad_request("action_type", "must be text"));
    }
    let is_unfit = |id: &str| id.is_empty() || id.len() > LONGEST_ACTION_ID || id.contains('\0');
    if request.action_id.as_deref().is_some_and(is_unfit) {
        let cause = format!("must be 1 to {LONGEST_ACTION_ID} bytes of text");
        return Err(bad_request("action_id", cause));
    }
    Ok(())
}
