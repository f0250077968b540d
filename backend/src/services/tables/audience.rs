//! The sockets that follow a table, and what each is told. Messages are composed as things happen
//! and held back until those have been committed.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Entry, Seat, Step};
use paizhuo_shared::protocol::{
    Channel, ChatLine, FromServer, FullState, Kicked, State, StateContext, Table, TableId, Update,
    User, UserId, Window,
};
use tokio::time::Instant;

use super::clock::{Clock, Deadline, Winding};
use super::command::{Follower, Following};
use super::document::Document;
use super::inbox::Inbox;
use super::live_round::LiveRound;
use super::task::Task;
use crate::base::errors::{Answer, password_required, table_closed, too_many};
use crate::base::outbox::{Frame, Outbox, SocketId};
use crate::base::wall_clock;

const CHAT_LINES: usize = 50;

#[derive(Default)]
pub(super) struct Audience {
    /// Oldest first.
    viewers: Vec<Viewer>,
    held: Vec<(Outbox, Frame)>,
    /// As of the last message that was composed.
    step: Step,
    timing: Timing,
}

/// What every viewer is told of the open step's time.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Timing {
    deadline: Option<Deadline>,
    window: Option<Window>,
}

struct Viewer {
    user: UserId,
    outbox: Outbox,
    terms: Following,
    seat: Option<Seat>,
    needs_state: bool,
}

impl Audience {
    pub(super) fn is_empty(&self) -> bool {
        self.viewers.is_empty()
    }

    pub(super) fn has(&self, user: &UserId) -> bool {
        self.viewers.iter().any(|viewer| viewer.user == *user)
    }

    pub(super) fn deliver(&mut self) {
        for (outbox, frame) in self.held.drain(..) {
            outbox.send(frame);
        }
    }

    /// For what is never stored, and so waits for no commit.
    pub(super) fn tell_now(&self, message: &FromServer) {
        let frame = Frame::of(message);
        for viewer in &self.viewers {
            viewer.outbox.send(frame.clone());
        }
    }

    /// Has every viewer subscribe at the table's new node.
    pub(super) fn follow_elsewhere(self, table: &TableId, inbox: &mut Inbox) {
        for Viewer {
            user,
            outbox,
            terms,
            ..
        } in self.viewers.into_iter().rev()
        {
            inbox.resync(
                table,
                Follower {
                    user,
                    outbox,
                    terms,
                },
            );
        }
    }

    pub(super) fn timing(&self) -> Timing {
        self.timing.clone()
    }

    pub(super) fn retract(&mut self) {
        self.held.clear();
    }

    /// Goes back to what the viewers were last sent. If the store has `moved` on from that, each gets a state.
    pub(super) fn resume(&mut self, document: &Document, timing: Timing, moved: bool) {
        self.timing = timing;
        for viewer in &mut self.viewers {
            let seat = document.seat_of(&viewer.user);
            viewer.needs_state |= moved || viewer.seat != seat;
        }
    }
}

impl Task {
    pub(super) fn check_let_in(&self, user: &UserId) -> Answer<()> {
        let let_in =
            self.document.settings.password_hash.is_none() || self.members.contains_key(user);
        let_in.then_some(()).ok_or_else(password_required)
    }

    pub(super) fn subscribe(
        &mut self,
        Follower {
            user,
            outbox,
            terms,
        }: Follower,
    ) -> Answer<()> {
        self.check_let_in(&user)?;
        let viewers = &mut self.audience.viewers;
        viewers.retain(|viewer| viewer.outbox.id() != outbox.id());
        let most = self.tables.limits.spectators_per_table;
        if !self.document.has_joined(&user)
            && viewers
                .iter()
                .filter(|viewer| viewer.seat.is_none())
                .count()
                >= most
        {
            return Err(too_many(
                "too_many_spectators",
                format!("a table may have {most} spectators"),
            ));
        }
        // A socket that is only brought back must not replace one that came after it.
        let later = |viewer: &Viewer| terms.resync && viewer.terms.since > terms.since;
        let place = viewers.iter().position(later).unwrap_or(viewers.len());
        viewers.insert(
            place,
            Viewer {
                user: user.clone(),
                outbox,
                terms,
                seat: None,
                needs_state: true,
            },
        );
        self.changed = true;
        // Presence is not stored, so this need not wait for a commit.
        self.announce(None);
        self.publish();
        self.dismiss_viewers();
        self.attend(&user);
        Ok(())
    }

    pub(super) fn unsubscribe(&mut self, socket: SocketId) {
        let excused = self.was_frozen_lately();
        for gone in self
            .audience
            .viewers
            .extract_if(.., |viewer| viewer.outbox.id() == socket)
        {
            if self.document.has_joined(&gone.user) {
                if gone.outbox.has_fallen_silent() && !excused {
                    self.presence.fell_silent(gone.user);
                }
                self.attended = Instant::now();
                self.changed = true;
            }
        }
    }

    /// Drops the viewers who may no longer watch, and the older of two at one seat.
    pub(super) fn dismiss_viewers(&mut self) {
        let id = &self.document.id;
        let mut taken = Vec::new();
        for viewer in std::mem::take(&mut self.audience.viewers).into_iter().rev() {
            let allowed = if self.document.closed {
                Err(table_closed())
            } else {
                self.check_let_in(&viewer.user)
            };
            match (allowed, viewer.seat) {
                (Err(error), _) => viewer.outbox.refuse(Channel::Table(id.clone()), error),
                (_, Some(seat)) if taken.contains(&seat) => {
                    viewer.outbox.tell(&FromServer::Kicked(Kicked {
                        table_id: id.clone(),
                    }))
                }
                (_, seat) => {
                    taken.extend(seat);
                    self.audience.viewers.push(viewer);
                }
            }
        }
        self.audience.viewers.reverse();
    }

    /// Chat is kept in memory only.
    pub(super) fn say(&mut self, user: User, text: String) -> Answer<ChatLine> {
        self.check_let_in(&user.id)?;
        // Taken from the time, so that it also rises across a restart.
        let id = wall_clock::now().max(self.chat.back().map_or(0, |line| line.id + 1));
        let seat = self.document.seat_of(&user.id);
        let line = ChatLine {
            table_id: self.document.id.clone(),
            id,
            user_id: user.id,
            nickname: user.nickname,
            seat,
            text,
        };
        self.audience.tell_now(&FromServer::Chat(line.clone()));
        if self.chat.len() >= CHAT_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back(line.clone());
        Ok(line)
    }

    pub(super) fn state(&self, seat: Option<Seat>) -> State {
        let (live, deadline) = (self.live.as_ref(), self.deadline());
        State {
            table_id: self.document.id.clone(),
            status: self.document.status,
            round_id: live.map(|live| live.stored.id.clone()),
            round_number: live.map_or(0, |live| live.stored.number),
            step: self.step(),
            seat,
            view: live.map(|live| live.view(seat)),
            legal: live
                .map(|live| live.round().legal(seat))
                .unwrap_or_default(),
            deadline: deadline.map(|deadline| deadline.time),
            time_limit: deadline.map(Deadline::length_in_millis),
            window: self.window(),
            always_wait: (self.document.people())
                .any(|(at, person)| Some(at) == seat && person.always_wait),
            outcome: live.and_then(|live| live.round().outcome().cloned()),
        }
    }

    /// Composes the messages for `entry`, and for any other change since the last ones.
    pub(super) fn announce(&mut self, entry: Option<&Entry>) {
        // Whether an absent player stands to forfeit depends on the step.
        self.changed |= self.table.matched.is_some() && self.presence.misses_anyone();
        let table_changed = std::mem::take(&mut self.changed) && self.refresh_table();
        self.wind_clock(entry.map_or(Winding::Resumption, |_| Winding::Play));
        let step = self.step();
        let timing = Timing {
            deadline: self.deadline(),
            window: self.window(),
        };
        let stepped = std::mem::replace(&mut self.audience.step, step) != step && entry.is_some();
        let retimed = std::mem::replace(&mut self.audience.timing, timing) != self.audience.timing;
        let for_all = table_changed || stepped || retimed;
        // The public update, without views and with.
        let mut shared: [Option<Frame>; 2] = [None, None];
        for index in 0..self.audience.viewers.len() {
            let viewer = &self.audience.viewers[index];
            let seat = if table_changed || viewer.needs_state {
                self.document.seat_of(&viewer.user)
            } else {
                viewer.seat
            };
            let events = |seat| entry.map_or(0, |entry| entry.events_for(seat).count());
            let differs = |entry: &Entry| {
                let mut told = entry.events.iter();
                entry.seat == seat
                    || told.any(|told| told.to.includes(seat) != told.to.includes(None))
            };
            let own = seat.is_some() && entry.is_some_and(differs);
            let update = || self.update(entry, seat, viewer.terms.views, table_changed);
            let frame = if viewer.needs_state || seat != viewer.seat {
                self.full_state(seat)
            } else if !(for_all || own || events(seat) > 0) {
                continue;
            } else if own || viewer.terms.views && seat.is_some() {
                update()
            } else {
                shared[usize::from(viewer.terms.views)]
                    .get_or_insert_with(update)
                    .clone()
            };
            let viewer = &mut self.audience.viewers[index];
            (viewer.seat, viewer.needs_state) = (seat, false);
            self.audience.held.push((viewer.outbox.clone(), frame));
        }
    }

    pub(super) fn step(&self) -> Step {
        self.live.as_ref().map(LiveRound::step).unwrap_or_default()
    }

    fn deadline(&self) -> Option<Deadline> {
        self.clock?.deadline
    }

    /// No clock runs in a pause, and the step has its whole time again afterwards.
    fn wind_clock(&mut self, winding: Winding) {
        let running = self
            .live
            .as_ref()
            .filter(|_| self.document.paused_by.is_none());
        let timer = running.and_then(|live| live.round().timer());
        let (step, pacing) = (self.step(), self.document.pacing());
        self.clock = timer.map(|timer| Clock::following(self.clock, step, timer, pacing, winding));
    }

    /// Whether the table looks different now.
    fn refresh_table(&mut self) -> bool {
        for person in self.document.everyone_mut() {
            if !person.uses_socket && self.audience.has(&person.user_id) {
                person.uses_socket = true;
                self.unsaved.document = true;
            }
        }
        self.presence.update(
            &self.document,
            |user| self.audience.has(user),
            self.tables.limits.grace,
        );
        let mut table = self.document.public(|person| self.presence.of(person));
        if let Some(matched) = &mut table.matched {
            matched.forfeit = self.forfeit().map(|(forfeit, _)| forfeit);
        }
        let differs = table != *self.table;
        if differs {
            self.table = Arc::new(table);
        }
        differs
    }

    fn full_state(&self, seat: Option<Seat>) -> Frame {
        let context = StateContext {
            table: Table::clone(&self.table),
            round: self.live.as_ref().map(LiveRound::header),
            chat: self.chat.iter().cloned().collect(),
        };
        Frame::of(&FromServer::State(Box::new(FullState {
            state: self.state(seat),
            context,
        })))
    }

    fn update(
        &self,
        entry: Option<&Entry>,
        seat: Option<Seat>,
        views: bool,
        with_table: bool,
    ) -> Frame {
        let (live, deadline) = (self.live.as_ref(), self.deadline());
        let dealt = entry.is_some_and(|entry| entry.sequence_number == 1);
        Frame::of(&FromServer::Update(Box::new(Update {
            table_id: self.document.id.clone(),
            step: self.step(),
            events: entry
                .map(|entry| entry.events_for(seat).cloned().collect())
                .unwrap_or_default(),
            deadline: deadline.map(|deadline| deadline.time),
            time_limit: deadline.map(Deadline::length_in_millis),
            window: self.audience.timing.window.clone(),
            missed: entry.is_some_and(|entry| entry.seat == seat && self.was_missed(entry)),
            round: live.filter(|_| dealt).map(LiveRound::header),
            outcome: entry.and_then(|entry| entry.outcome.clone()),
            table: with_table.then(|| Table::clone(&self.table)),
            action_id: entry
                .filter(|entry| entry.seat == seat)
                .and_then(|entry| entry.action_id.clone()),
            view: views.then(|| live.map_or_else(Json::null, |live| live.view(seat))),
            legal: views.then(|| {
                live.map(|live| live.round().legal(seat))
                    .unwrap_or_default()
            }),
        })))
    }
}
