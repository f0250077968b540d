//! A table on the server: moves go over the socket, and everything else over HTTP.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::future::try_join;
use futures_util::lock::Mutex;
use gloo_timers::callback::Timeout;
use leptos::prelude::GetUntracked;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Action;
use paizhuo_shared::protocol::{
    AddBots, ApiError, Channel, FromClient, FromServer, Progress, Subscription, Table, TableId,
};

use super::socket::{News, Socket};
use super::{Answer, Feed, FindLoadout, Link, Source, TableRequest, change, loadout, witness};
use crate::platform::api::{self, Readied, is_passing};
use crate::platform::upgrade;

/// An action that has waited this long is sent again, and the socket is tested.
const RESEND_MS: u32 = 3_000;
/// The wait after the server has asked for an action to be sent again.
const RETRY_MS: u32 = 1_000;
/// An answer or a time-out that is this late means that the server cannot play the table.
const OVERDUE_MS: f64 = 5_000.0;
/// Long enough to see how a round ended before a newer page is loaded.
const UPGRADE_PAUSE_MS: u32 = 3_000;

thread_local! {
    /// Held while one-tap play brings about its deal, so that its screen never sees the waiting room.
    static DEALING: Rc<Mutex<()>> = Rc::default();
}

pub(super) struct Server {
    id: TableId,
    loadouts: FindLoadout,
    feed: Feed,
    socket: Rc<Socket>,
    resend: RefCell<Option<Timeout>>,
    /// Since when this socket has had an action that is not answered.
    owed_since: Cell<Option<f64>>,
    /// The server's build, while it is not this page's.
    other_build: RefCell<Option<String>>,
    upgrade: Cell<Option<Timeout>>,
}

impl Server {
    pub(super) fn connect(id: TableId, loadouts: FindLoadout) -> Rc<Self> {
        let server = Rc::new(Self {
            id,
            loadouts,
            feed: Feed::new(),
            socket: Socket::for_table(),
            resend: RefCell::default(),
            owed_since: Cell::default(),
            other_build: RefCell::default(),
            upgrade: Cell::default(),
        });
        let weak = Rc::downgrade(&server);
        spawn_local(async move {
            drop(DEALING.with(Rc::clone).lock().await);
            let Some(this) = weak.upgrade() else { return };
            this.socket.begin(Box::new(move |news| {
                if let Some(this) = weak.upgrade() {
                    this.hear(news);
                    this.look_for_a_stall();
                }
            }));
        });
        server
    }

    fn hear(self: &Rc<Self>, news: News) {
        match news {
            News::Open { build } => {
                // A page from another build may hold other rules, so it must not fold events.
                let views = !upgrade::is_own(&build);
                self.other_build.replace(views.then_some(build));
                let channel = Channel::Table(self.id.clone());
                let subscription = Subscription { channel, views };
                self.socket.send(&FromClient::Subscribe(subscription));
            }
            News::ClockOffset(offset) => self.feed.take_clock_offset(offset),
            News::Down(Link::Refused(error)) => self.feed.set_link(Link::denied(error)),
            News::Down(link) => self.feed.set_link(link),
            News::Message(FromServer::Kicked(_)) => self.socket.end(Link::Replaced),
            News::Message(FromServer::Error(error)) if is_passing(error.code) => {
                self.resend_after(RETRY_MS);
            }
            News::Message(message) => {
                if let FromServer::Ack(ack) = &message {
                    api::forget_surrender(ack.action_id.as_deref());
                }
                let resynced = matches!(message, FromServer::State(_));
                self.feed.receive(message);
                self.upgrade_between_rounds();
                if resynced {
                    self.report();
                    self.clone().flush();
                }
            }
        }
    }

    /// It needs no timer, as a socket that works brings a pong every few seconds.
    fn look_for_a_stall(&self) {
        let is_live = self.feed.link() == Some(Link::Live);
        if !is_live || self.feed.unanswered().is_empty() {
            self.owed_since.take();
        }
        let signals = self.feed.signals;
        let clock = signals.clock.try_get_untracked().flatten();
        let due = [self.owed_since.get(), clock.map(|clock| clock.ends)];
        let is_overdue = |due: &f64| crate::platform::clock::now() > due + OVERDUE_MS;
        change(
            signals.stalled,
            is_live && due.iter().flatten().any(is_overdue),
        );
    }

    fn resend_after(self: &Rc<Self>, milliseconds: u32) {
        let weak = Rc::downgrade(self);
        let timer = Timeout::new(milliseconds, move || {
            if let Some(this) = weak.upgrade()
                && !this.feed.unanswered().is_empty()
            {
                this.socket.ping();
                this.flush();
            }
        });
        self.resend.replace(Some(timer));
    }

    fn upgrade_between_rounds(&self) {
        let build = self.other_build.borrow().clone();
        let waiting = self.upgrade.take();
        if let Some(build) = build.filter(|_| !self.feed.in_play()) {
            let start = || Timeout::new(UPGRADE_PAUSE_MS, move || upgrade::reload_once_for(&build));
            self.upgrade.set(Some(waiting.unwrap_or_else(start)));
        }
    }

    async fn ask(self: Rc<Self>, request: TableRequest) -> Result<(), ApiError> {
        let id = &self.id;
        let admits = matches!(request, TableRequest::Join(_) | TableRequest::Watch(_));
        let table = match request {
            TableRequest::Join(join) => api::join(id, &join).await,
            TableRequest::Watch(join) => api::watch(id, &join).await,
            TableRequest::Leave => api::leave(id).await,
            TableRequest::Ready(ready) => {
                let table = match self.feed.table() {
                    Some(table) => table,
                    None => api::table(id).await?,
                };
                send_ready(&table, self.feed.next_round_number(), ready, self.loadouts).await
            }
            TableRequest::AddBots(bots) => api::add_bots(id, &bots).await,
            TableRequest::Remove(seat) => api::remove(id, seat).await,
            TableRequest::Readmit => api::readmit(id).await,
            TableRequest::Settings(settings) => api::update_table(id, &settings).await,
            TableRequest::Pause(on) => api::pause(id, on).await,
            TableRequest::Autoplay(on) => api::autoplay(id, on).await,
            TableRequest::Wait(on) => api::wait(id, on, self.feed.step.get()).await,
            TableRequest::AlwaysWait(on) => (api::always_wait(id, on).await)
                .inspect(|_| change(self.feed.signals.claims.always_wait, on)),
            TableRequest::Rematch => api::rematch(id).await,
            TableRequest::Swap(swap) => api::swap(id, &swap).await,
            TableRequest::Say(say) => {
                self.feed.take_line(api::say(id, &say).await?);
                return Ok(());
            }
        }?;
        match self.feed.link() {
            // The socket tells of the change in its proper order, and may be further on already.
            Some(Link::Live) | None => {}
            Some(Link::Refused(_) | Link::Outside | Link::Gone(_)) if admits => self.take_back(),
            Some(_) => change(self.feed.signals.table, Some(table)),
        }
        Ok(())
    }
}

impl Source for Server {
    fn feed(&self) -> &Feed {
        &self.feed
    }

    fn flush(self: Rc<Self>) {
        let unanswered = self.feed.unanswered();
        let surrender = unanswered
            .iter()
            .find(|it| it.action_type == Action::SURRENDER);
        surrender.inspect(|request| api::keep_surrender(request));
        if self.feed.link() == Some(Link::Live) {
            for request in unanswered {
                self.socket.send(&FromClient::Action(request));
                self.owed_since
                    .update(|since| since.or(Some(crate::platform::clock::now())));
            }
            self.resend_after(RESEND_MS);
        }
    }

    fn request(self: Rc<Self>, request: TableRequest) -> Answer {
        Box::pin(self.ask(request))
    }

    fn report(&self) {
        let is_live = self.feed.link() == Some(Link::Live);
        if let Some(percent) = self.feed.own_progress().filter(|_| is_live) {
            let (table_id, seat) = (self.id.clone(), None);
            self.socket.send(&FromClient::Progress(Progress {
                table_id,
                seat,
                percent,
            }));
        }
    }

    fn take_back(self: Rc<Self>) {
        self.feed.set_link(Link::Connecting);
        self.socket.connect();
    }
}

/// Fills a new table with bots and readies the user. Its screen may open meanwhile.
pub(crate) async fn deal_with_bots(table: Table, loadouts: FindLoadout) -> Result<(), ApiError> {
    let dealing = DEALING.with(Rc::clone);
    let _held = dealing.lock().await;
    let bots = AddBots::default();
    let (fill, ready) = (
        api::add_bots(&table.id, &bots),
        send_ready(&table, 1, true, loadouts),
    );
    if table.seats.min > 1 {
        // Whichever comes second brings the deal.
        try_join(fill, ready).await.map(drop)
    } else {
        fill.await?;
        ready.await.map(drop)
    }
}

async fn loadout_at(table: &Table, loadouts: FindLoadout) -> Result<Option<Json>, ApiError> {
    let rule = match api::kept_rule(&table.rule_id) {
        Some(rule) => Some(rule),
        None => api::rule(&table.rule_id).await.ok(),
    };
    match rule {
        Some(rule) => loadout::mine(loadouts, &rule, table.is_rated()).await,
        None => Ok(None),
    }
}

async fn send_ready(
    table: &Table,
    round_number: u32,
    ready: bool,
    loadouts: FindLoadout,
) -> Result<Table, ApiError> {
    let loadout = if ready {
        loadout_at(table, loadouts).await?
    } else {
        None
    };
    let (mut table, mut is_fresh) = (table.clone(), false);
    loop {
        let offer = witness::offer(&table, round_number, ready, loadout.clone());
        match api::ready(&table.id, &offer).await? {
            Readied::Taken(answer) => {
                witness::accepted(table.commitment, ready);
                return Ok(*answer);
            }
            Readied::Stale(error) if is_fresh => return Err(error),
            Readied::Stale(_) => (table, is_fresh) = (api::table(&table.id).await?, true),
        }
    }
}
