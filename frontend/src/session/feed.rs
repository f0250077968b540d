//! Turns a table's messages into signals and cues, and keeps each action until it is answered.

use std::cell::{Cell, RefCell};

use leptos::prelude::{Update as _, *};
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Outcome, Seat, Step};
use paizhuo_shared::protocol::{
    ActionRequest, ApiError, ChatLine, FromServer, FullState, RoundHeader, RoundId, Table, TableId,
    TimeBank, Update,
};
use serde::Serialize;

use super::cue::{Cue, Cues};
use super::{Claims, Clock, Link, change, not_connected, pending, witness};
use crate::platform::api;
use crate::platform::i18n::t;
use crate::platform::random;
use crate::platform::toast::toast;

const CHAT_LINES: usize = 200;
/// A chat line's id is its time. One this far before the last shows that the server's clock was set back.
const CHAT_SETBACK_MS: u64 = 3_600_000;
/// A deadline this far outside its step was set by another clock than the one that the offset is of.
const WAY_OFF_MS: f64 = 60_000.0;
/// A smaller change of the offset is the network's jitter.
const JITTER_MS: f64 = 1_000.0;

/// Those of [`super::Session`].
#[derive(Clone, Copy)]
pub(super) struct Signals {
    pub(super) table: RwSignal<Option<Table>>,
    pub(super) seat: RwSignal<Option<Seat>>,
    pub(super) round: RwSignal<Option<RoundHeader>>,
    pub(super) outcome: RwSignal<Option<Outcome>>,
    pub(super) clock: RwSignal<Option<Clock>>,
    pub(super) bank: RwSignal<Option<TimeBank>>,
    pub(super) link: RwSignal<Link>,
    pub(super) stalled: RwSignal<bool>,
    pub(super) chat: RwSignal<Vec<ChatLine>>,
    pub(super) progress: RwSignal<Vec<(Seat, u8)>>,
    pub(super) claims: Claims,
}

pub(super) struct Feed {
    pub(super) signals: Signals,
    pub(super) cues: Cues,
    /// How many milliseconds the table's clock is ahead of this device's.
    pub(super) clock_offset: Cell<f64>,
    /// The open step's deadline on the table's clock, and its time limit.
    deadline: Cell<Option<(u64, u32)>>,
    pub(super) step: Cell<Step>,
    /// Sent or waiting to be, and not yet answered.
    outbox: RefCell<Vec<ActionRequest>>,
    /// The one of them that the stage draws as pending.
    drawn: RefCell<Option<ActionRequest>>,
}

impl Feed {
    pub(super) fn new() -> Self {
        Self {
            signals: Signals {
                table: RwSignal::new(None),
                seat: RwSignal::new(None),
                round: RwSignal::new(None),
                outcome: RwSignal::new(None),
                clock: RwSignal::new(None),
                bank: RwSignal::new(None),
                link: RwSignal::new(Link::Connecting),
                stalled: RwSignal::new(false),
                chat: RwSignal::new(Vec::new()),
                progress: RwSignal::new(Vec::new()),
                claims: Claims::default(),
            },
            cues: Cues::default(),
            clock_offset: Cell::new(0.0),
            deadline: Cell::default(),
            step: Cell::default(),
            outbox: RefCell::default(),
            drawn: RefCell::default(),
        }
    }

    pub(super) fn link(&self) -> Option<Link> {
        self.signals.link.try_get_untracked()
    }

    pub(super) fn table(&self) -> Option<Table> {
        self.signals.table.try_get_untracked().flatten()
    }

    pub(super) fn round(&self) -> Option<RoundHeader> {
        self.signals.round.try_get_untracked().flatten()
    }

    pub(super) fn next_round_number(&self) -> u32 {
        self.round()
            .map_or(1, |round| round.number.saturating_add(1))
    }

    pub(super) fn in_play(&self) -> bool {
        self.round().is_some() && self.signals.outcome.with_untracked(Option::is_none)
    }

    pub(super) fn set_link(&self, link: Link) {
        if link.has_ended() {
            change(self.signals.claims.window, None);
            self.outbox.take();
            self.take_deadline(None);
            if self.drawn.take().is_some() {
                self.cues.send(Cue::Withdrawn(None));
            }
        }
        change(self.signals.link, link);
    }

    pub(super) fn unanswered(&self) -> Vec<ActionRequest> {
        self.outbox.borrow().clone()
    }

    /// Gives an action its id and puts it in the outbox. Says whether there is something new to send.
    pub(super) fn propose(&self, action: Action) -> bool {
        let (Some(table), Some(round)) = (self.table(), self.round()) else {
            return false;
        };
        if self.link().is_none_or(|link| link.has_ended()) {
            self.cues.send(Cue::Withdrawn(Some(not_connected())));
            return false;
        }
        let mut request = ActionRequest {
            table_id: table.id,
            action_type: action.action_type,
            action_data: action.action_data,
            action_id: Some(random::hex::<8>()),
            step: Some(self.step.get()),
        };
        if request.action_type == Action::SURRENDER {
            #[derive(Serialize)]
            struct Surrender {
                round_id: RoundId,
            }
            request.action_data = Json::of(&Surrender { round_id: round.id });
            request.step = None;
            let mut outbox = self.outbox.borrow_mut();
            outbox.retain(|earlier| earlier.step.is_some());
            outbox.push(request);
        } else if self.drawn.borrow().is_none() {
            pending::keep(self.signals.seat.get_untracked(), &request);
            self.outbox.borrow_mut().push(request.clone());
            self.draw(request);
        } else {
            return false;
        }
        true
    }

    pub(super) fn receive(&self, message: FromServer) {
        if self.link().is_none() {
            return;
        }
        match message {
            FromServer::State(state) => self.take_state(*state),
            FromServer::Update(update) => self.take_update(*update),
            FromServer::Chat(line) => self.take_line(line),
            // The echo of the viewer's own is behind the times.
            FromServer::Progress(news) if news.seat != self.signals.seat.get_untracked() => {
                self.take_progress(news.seat, news.percent);
            }
            FromServer::Ack(ack) => self.settle(ack.action_id.as_deref(), None),
            FromServer::Error(error) => {
                let id = error.action_id.clone();
                self.settle(id.as_deref(), Some(error.into()));
            }
            _ => {}
        }
    }

    fn take_state(&self, FullState { state, context }: FullState) {
        let signals = self.signals;
        signals.claims.take_state(&state);
        change(signals.table, Some(context.table));
        change(signals.seat, state.seat);
        self.take_round(context.round.clone());
        change(signals.outcome, state.outcome);
        // A restarted server has forgotten the lines that the page still has.
        context
            .chat
            .into_iter()
            .for_each(|line| self.take_line(line));
        self.take_step(state.step, state.deadline, state.time_limit);
        change(signals.bank, state.bank);
        self.resume(&state.table_id, state.seat);
        if let Some(round) = context.round {
            witness::dealt(&state.table_id, &round, state.seat);
            self.reset(round, state.view, !state.legal.is_empty(), &state.asides);
        }
        self.set_link(Link::Live);
    }

    /// Takes up the moves that an earlier page left unanswered, for the source to send again.
    fn resume(&self, table: &TableId, seat: Option<Seat>) {
        for request in pending::at(table, seat) {
            if !self.outbox.borrow().contains(&request) {
                self.outbox.borrow_mut().push(request.clone());
                self.drawn.replace(Some(request));
            }
        }
    }

    fn take_update(&self, update: Update) {
        let signals = self.signals;
        (signals.claims).take_update(&update, signals.seat.get_untracked());
        if let Some(table) = update.table {
            change(signals.table, Some(table));
        }
        self.take_step(update.step, update.deadline, update.time_limit);
        change(signals.bank, update.bank);
        if let Some(round) = &update.round {
            witness::dealt(&update.table_id, round, signals.seat.get_untracked());
            self.take_round(Some(round.clone()));
            change(signals.outcome, None);
        }
        let confirms = self.answered(update.action_id.as_deref()).is_some();
        if let (Some(view), Some(round)) = (update.view, self.round()) {
            let owes = update.legal.is_some_and(|legal| !legal.is_empty());
            self.reset(round, Some(view), owes, &[]);
        } else {
            if let Some(round) = update.round {
                self.reset(round, None, false, &[]);
            }
            let events = update.events;
            if confirms || !events.is_empty() {
                self.cues.send(Cue::Events { events, confirms });
            }
        }
        if update.outcome.is_some() {
            change(signals.outcome, update.outcome);
        }
    }

    fn take_round(&self, round: Option<RoundHeader>) {
        if self.round() != round {
            change(self.signals.progress, Vec::new());
        }
        change(self.signals.round, round);
    }

    pub(super) fn take_progress(&self, seat: Option<Seat>, percent: u8) {
        self.signals.progress.try_update(|all| {
            all.retain(|(at, _)| Some(*at) != seat);
            all.extend(seat.map(|seat| (seat, percent)));
        });
    }

    pub(super) fn own_progress(&self) -> Option<u8> {
        let seat = self.signals.seat.try_get_untracked()??;
        let all = self.signals.progress.try_get_untracked()?;
        all.into_iter().find(|it| it.0 == seat).map(|it| it.1)
    }

    pub(super) fn take_line(&self, line: ChatLine) {
        self.signals.chat.try_update(|chat| {
            for known in chat.iter_mut().filter(|it| it.user_id == line.user_id) {
                known.nickname.clone_from(&line.nickname);
            }
            match chat.binary_search_by_key(&line.id, |known| known.id) {
                Ok(place) => chat[place] = line,
                Err(place) => {
                    let set_back =
                        (chat.last()).is_some_and(|last| last.id > line.id + CHAT_SETBACK_MS);
                    if set_back {
                        chat.truncate(place);
                    }
                    chat.insert(place, line);
                    chat.drain(..chat.len().saturating_sub(CHAT_LINES));
                }
            }
        });
    }

    fn take_step(&self, step: Step, deadline: Option<u64>, time_limit: Option<u32>) {
        self.step.set(step);
        self.take_deadline(deadline.zip(time_limit));
    }

    pub(super) fn take_clock_offset(&self, offset: f64) {
        if (self.clock_offset.replace(offset) - offset).abs() > JITTER_MS {
            self.take_deadline(self.deadline.get());
        }
    }

    fn take_deadline(&self, deadline: Option<(u64, u32)>) {
        let same = self.deadline.replace(deadline) == deadline;
        let running = self.signals.clock.try_get_untracked().flatten();
        let clock = deadline.map(|(time, length)| {
            let (now, length) = (crate::platform::clock::now(), f64::from(length));
            let ends = time as f64 - self.clock_offset.get();
            let ends = match (-WAY_OFF_MS..length + WAY_OFF_MS).contains(&(ends - now)) {
                true => ends,
                false => running.filter(|_| same).map_or(now + length, |it| it.ends),
            };
            Clock { ends, length }
        });
        change(self.signals.clock, clock);
    }

    /// A pending move is drawn again only if the new view still has room for it. Otherwise the view
    /// holds it already or it came too late, and the answer to sending it again will say which.
    fn reset(&self, round: RoundHeader, view: Option<Json>, owes: bool, asides: &[Action]) {
        let pending = self.drawn.take();
        let seat = self.signals.seat.get_untracked();
        self.cues.send(Cue::Reset { round, seat, view });
        let stands = |sent: &ActionRequest| {
            owes && sent.step == Some(self.step.get()) || asides.contains(&sent.action())
        };
        if let Some(request) = pending.filter(stands) {
            self.draw(request);
        }
    }

    fn draw(&self, request: ActionRequest) {
        let action = request.action();
        self.drawn.replace(Some(request));
        self.cues.send(Cue::Pending(action));
    }

    /// Takes an action out of the outbox, and returns it if it was the one being drawn.
    fn answered(&self, id: Option<&str>) -> Option<ActionRequest> {
        let is_it = |request: &ActionRequest| request.action_id.as_deref() == id;
        if self.outbox.borrow().iter().any(is_it) {
            pending::forget(id);
        }
        self.outbox.borrow_mut().retain(|request| !is_it(request));
        self.drawn.borrow_mut().take_if(|request| is_it(request))
    }

    pub(super) fn settle(&self, id: Option<&str>, error: Option<ApiError>) {
        let waiting = self.outbox.borrow().len();
        let was_drawn = self.answered(id).is_some();
        if was_drawn {
            self.cues.send(Cue::Withdrawn(error));
        } else if let Some(error) = error.filter(|_| self.outbox.borrow().len() < waiting) {
            // Not by a cue: it must not roll a newer move back, and there may be no stage to hear it.
            let loss = t("刚才那一步没有走成。", "Your last move was not made. ");
            toast(untrack(|| [loss.get(), &api::explain(&error)].concat()));
        }
    }
}
