//! The sockets that follow a table, and what each is told.

use std::collections::VecDeque;

use paizhuo_engine::{Entry, Json, Seat, Step};
use paizhuo_protocol::refusals::{Answer, bad_request, table_closed};
use paizhuo_protocol::{
    ApiError, Channel, ChatLine, FromServer, FullState, Kicked, Say, SocketError, State,
    StateContext, Table, TimeBank, Update, User, UserId, Window,
};
use serde::{Deserialize, Serialize};

use crate::clock::Deadline;
use crate::document::Document;
use crate::live_round::LiveRound;
use crate::members::Members;
use crate::scene::Scene;

const CHAT_LINES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SocketId(pub u64);

#[derive(Clone, Debug)]
pub struct Subscription {
    pub socket: SocketId,
    pub user: UserId,
    /// Whether each update is to have the whole view.
    pub views: bool,
    /// When its client subscribed.
    pub since: u64,
    /// The driver brings it back, for a client that subscribed before.
    pub resync: bool,
}

/// What several sockets get alike is one message, so that it is written once.
pub struct Message {
    pub to: Vec<SocketId>,
    pub body: FromServer,
}

/// What every viewer is told of the open step's time.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Timing {
    pub(crate) deadline: Option<Deadline>,
    pub(crate) window: Option<Window>,
    pub(crate) bank: Option<TimeBank>,
}

/// What there is to tell.
pub(crate) struct News<'a> {
    pub(crate) entry: Option<&'a Entry>,
    /// The entry answers for a person who was given only a window's beat.
    pub(crate) missed: bool,
    pub(crate) table_changed: bool,
    pub(crate) timing: Timing,
}

#[derive(Default)]
pub(crate) struct Audience {
    /// Oldest first.
    viewers: Vec<Viewer>,
    /// Those whom the last effects dismissed, with their places, in case those are lost.
    dismissed: Vec<(usize, Viewer)>,
    /// Those to whom they gave a whole state.
    restated: Vec<SocketId>,
    pub(crate) messages: Vec<Message>,
    /// In memory only.
    pub(crate) chat: VecDeque<ChatLine>,
    /// As of the last message that was composed.
    step: Step,
    pub(crate) timing: Timing,
}

struct Viewer {
    terms: Subscription,
    seat: Option<Seat>,
    needs_state: bool,
}

impl Audience {
    pub(crate) fn is_empty(&self) -> bool {
        self.viewers.is_empty()
    }

    pub(crate) fn has(&self, user: &UserId) -> bool {
        self.viewers.iter().any(|viewer| viewer.terms.user == *user)
    }

    /// Those who follow and have no seat, each once, the earliest first.
    pub(crate) fn watchers(&self, document: &Document) -> Vec<UserId> {
        let mut watchers = Vec::new();
        for Viewer { terms, .. } in &self.viewers {
            if !document.has_joined(&terms.user) && !watchers.contains(&terms.user) {
                watchers.push(terms.user.clone());
            }
        }
        watchers
    }

    /// Drops a user's sockets, which are told nothing more than `error`.
    pub(crate) fn expel(&mut self, scene: &Scene, user: &UserId, error: &ApiError) {
        while let Some(place) = self.viewers.iter().rposition(|it| it.terms.user == *user) {
            self.send_away(place, refusal(scene, error.clone()));
        }
    }

    pub(crate) fn has_dismissed(&self) -> bool {
        !self.dismissed.is_empty()
    }

    fn send_away(&mut self, place: usize, body: FromServer) {
        let viewer = self.viewers.remove(place);
        let to = vec![viewer.terms.socket];
        self.messages.push(Message { to, body });
        self.dismissed.push((place, viewer));
    }

    /// False if there is no room for another spectator.
    pub(crate) fn add(&mut self, scene: &Scene, terms: Subscription) -> bool {
        self.remove(terms.socket);
        let spectators = self.viewers.iter().filter(|viewer| viewer.seat.is_none());
        if !scene.document.has_joined(&terms.user) && spectators.count() >= scene.limits.spectators
        {
            return false;
        }
        // A socket that is only brought back must not replace one that came after it.
        let later = |viewer: &Viewer| terms.resync && viewer.terms.since > terms.since;
        let place = self.viewers.iter().position(later);
        let viewer = Viewer {
            terms,
            seat: None,
            needs_state: true,
        };
        (self.viewers).insert(place.unwrap_or(self.viewers.len()), viewer);
        true
    }

    /// Returns whose socket it was.
    pub(crate) fn remove(&mut self, socket: SocketId) -> Option<UserId> {
        let place = self.viewers.iter().position(|it| it.terms.socket == socket);
        Some(self.viewers.remove(place?).terms.user)
    }

    /// Drops the viewers who may no longer watch, and the older of two at one seat.
    pub(crate) fn dismiss(&mut self, scene: &Scene, members: &Members) -> Vec<SocketId> {
        let (document, mut taken) = (&scene.document, Vec::new());
        for place in (0..self.viewers.len()).rev() {
            let Viewer { terms, seat, .. } = &self.viewers[place];
            let allowed = match document.closed {
                true => Err(table_closed()),
                false => members.check(document, &terms.user),
            };
            let body = match (allowed, *seat) {
                (Err(error), _) => refusal(scene, error),
                (_, Some(seat)) if taken.contains(&seat) => FromServer::Kicked(Kicked {
                    table_id: document.id.clone(),
                }),
                (_, seat) => {
                    taken.extend(seat);
                    continue;
                }
            };
            self.send_away(place, body);
        }
        let dismissed = self.dismissed.iter();
        dismissed.map(|(_, viewer)| viewer.terms.socket).collect()
    }

    /// The last messages have gone out.
    pub(crate) fn confirm(&mut self) {
        self.dismissed.clear();
        self.restated.clear();
    }

    /// They never will.
    pub(crate) fn retract(&mut self, told: Timing) {
        self.messages.clear();
        self.timing = told;
        while let Some((place, viewer)) = self.dismissed.pop() {
            self.viewers.insert(place, viewer);
        }
        for viewer in &mut self.viewers {
            viewer.needs_state |= self.restated.contains(&viewer.terms.socket);
        }
    }

    /// If the store has `moved` on from what the viewers were last sent, each gets a state.
    pub(crate) fn resume(&mut self, scene: &Scene, moved: bool) {
        for viewer in &mut self.viewers {
            let seat = scene.document.seat_of(&viewer.terms.user);
            viewer.needs_state |= moved || viewer.seat != seat;
        }
    }

    pub(crate) fn tell_all(&mut self, body: FromServer) {
        let to = self.viewers.iter().map(|it| it.terms.socket).collect();
        self.messages.push(Message { to, body });
    }

    pub(crate) fn say(&mut self, scene: &Scene, user: User, Say { text, to }: Say) -> Answer<()> {
        if to.is_some_and(|seat| !scene.document.seats.contains_key(&seat)) {
            return Err(bad_request("to", "nobody has that seat").because("seat_empty"));
        }
        let line = ChatLine {
            table_id: scene.document.id.clone(),
            // Taken from the time, so that it also rises across a restart.
            id: (scene.now.time).max(self.chat.back().map_or(0, |line| line.id + 1)),
            seat: scene.document.seat_of(&user.id),
            nickname: scene.document.name_for(&user.id, &user.nickname),
            user_id: user.id,
            text,
            to,
        };
        self.tell_all(FromServer::Chat(line.clone()));
        if self.chat.len() >= CHAT_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back(line);
        Ok(())
    }

    /// Changes who a user's lines are by. If there are any, each viewer gets a state.
    pub(crate) fn sign_over(&mut self, from: &UserId, to: &UserId, name: &str) {
        let theirs =
            |line: &&mut ChatLine| line.user_id == *from && (from != to || line.nickname != name);
        for line in self.chat.iter_mut().filter(theirs) {
            (line.user_id, line.nickname) = (to.clone(), name.to_owned());
            self.viewers.iter_mut().for_each(|it| it.needs_state = true);
        }
    }

    /// Composes each viewer's message, if the news holds anything for them.
    pub(crate) fn announce(&mut self, scene: &Scene, news: &News<'_>) {
        let (entry, step) = (news.entry, scene.step());
        let stepped = std::mem::replace(&mut self.step, step) != step && entry.is_some();
        let for_all = news.table_changed || stepped || news.timing != self.timing;
        self.timing.clone_from(&news.timing);
        // Where the public update is among the messages, without views and with.
        let mut shared: [Option<usize>; 2] = [None, None];
        for place in 0..self.viewers.len() {
            let viewer = &self.viewers[place];
            let (socket, views) = (viewer.terms.socket, viewer.terms.views);
            let seat = match news.table_changed || viewer.needs_state {
                true => scene.document.seat_of(&viewer.terms.user),
                false => viewer.seat,
            };
            let differs = |entry: &Entry| {
                let mut told = entry.events.iter();
                entry.seat == seat
                    || told.any(|told| told.to.includes(seat) != told.to.includes(None))
            };
            let own = seat.is_some() && entry.is_some_and(differs);
            let has_events = || entry.is_some_and(|it| it.events_for(seat).next().is_some());
            let body = if viewer.needs_state || seat != viewer.seat {
                self.restated.push(socket);
                self.full_state(scene, seat)
            } else if !(for_all || own || has_events()) {
                continue;
            } else if own || views && seat.is_some() {
                update(scene, news, seat, views)
            } else if let Some(message) = shared[usize::from(views)] {
                self.messages[message].to.push(socket);
                continue;
            } else {
                shared[usize::from(views)] = Some(self.messages.len());
                update(scene, news, seat, views)
            };
            let viewer = &mut self.viewers[place];
            (viewer.seat, viewer.needs_state) = (seat, false);
            let mut to = Vec::with_capacity(4);
            to.push(socket);
            self.messages.push(Message { to, body });
        }
    }

    pub(crate) fn state(&self, scene: &Scene, seat: Option<Seat>) -> State {
        let (live, deadline) = (scene.live.as_ref(), self.timing.deadline);
        let round = scene.round();
        State {
            table_id: scene.document.id.clone(),
            status: scene.document.status,
            round_id: live.map(|live| live.stored.id.clone()),
            round_number: live.map_or(0, |live| live.stored.number),
            step: scene.step(),
            seat,
            view: live.map(|live| live.view(seat)),
            legal: round.map(|round| round.legal(seat)).unwrap_or_default(),
            asides: round.map(|round| round.asides(seat)).unwrap_or_default(),
            deadline: deadline.map(|deadline| deadline.time),
            time_limit: deadline.map(Deadline::length_in_millis),
            window: self.timing.window.clone(),
            bank: self.timing.bank.clone(),
            always_wait: (scene.document.people())
                .any(|(at, person)| Some(at) == seat && person.always_wait),
            outcome: live.and_then(|live| live.round().outcome().cloned()),
        }
    }

    fn full_state(&self, scene: &Scene, seat: Option<Seat>) -> FromServer {
        let context = StateContext {
            table: Table::clone(&scene.shown),
            round: scene.live.as_ref().map(LiveRound::header),
            chat: self.chat.iter().cloned().collect(),
        };
        let state = self.state(scene, seat);
        FromServer::State(Box::new(FullState { state, context }))
    }
}

fn refusal(scene: &Scene, error: ApiError) -> FromServer {
    FromServer::Error(SocketError {
        channel: Some(Channel::Table(scene.document.id.clone())),
        ..error.into()
    })
}

fn update(scene: &Scene, news: &News<'_>, seat: Option<Seat>, views: bool) -> FromServer {
    let (entry, live, deadline) = (news.entry, scene.live.as_ref(), news.timing.deadline);
    let dealt = entry.is_some_and(|entry| entry.sequence_number == 1);
    let own = entry.filter(|entry| entry.seat == seat);
    FromServer::Update(Box::new(Update {
        table_id: scene.document.id.clone(),
        step: scene.step(),
        events: entry
            .map(|entry| entry.events_for(seat).cloned().collect())
            .unwrap_or_default(),
        deadline: deadline.map(|deadline| deadline.time),
        time_limit: deadline.map(Deadline::length_in_millis),
        window: news.timing.window.clone(),
        bank: news.timing.bank.clone(),
        missed: news.missed && own.is_some(),
        round: live.filter(|_| dealt).map(LiveRound::header),
        outcome: entry.and_then(|entry| entry.outcome.clone()),
        table: news.table_changed.then(|| Table::clone(&scene.shown)),
        action_id: own.and_then(|entry| entry.action_id.clone()),
        asides: (scene.round().filter(|_| views)).map_or_else(Vec::new, |it| it.asides(seat)),
        view: views.then(|| live.map_or_else(Json::null, |live| live.view(seat))),
        legal: views.then(|| (scene.round().map(|round| round.legal(seat))).unwrap_or_default()),
    }))
}
