//! Runs the show: takes the session's cues, paces them, and keeps the picture and the status current.

use std::rc::Rc;

use leptos::ev::Custom;
use leptos::prelude::*;
use paizhuo_shared::engine::{Action, Seat};
use paizhuo_shared::protocol::{ApiError, RoundId};
use wasm_bindgen_futures::spawn_local;

use super::chores::Chores;
use super::hand::is_piece;
use super::surface::Surface;
use super::timeline::Timeline;
use super::{
    Drag, FindScenes, Intent, LogLine, Names, Overlay, Scene, Selection, Setting, Space,
    StageStatus,
};
use crate::platform::effect::effect;
use crate::platform::i18n::{Language, language};
use crate::platform::signals::{self, Sound};
use crate::platform::toast::{self, toast};
use crate::platform::{api, prefs};
use crate::session::{Cue, Session};

/// How many milliseconds a piece takes to cross the table.
const GLIDE: f64 = 320.0;
/// In CSS pixels.
const LEAST_LARGE_TEXT: f64 = 11.2;
const LONGEST_DEAL: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Director {
    scenes: FindScenes,
    pub(super) session: Session,
    pub(super) status: StageStatus,
    pub(super) surface: StoredValue<Option<Rc<Surface>>, LocalStorage>,
    pub(super) space: RwSignal<Option<Space>>,
    pub(super) overlay: RwSignal<Overlay>,
    pub(super) names: Memo<Names>,
    pub(super) selection: RwSignal<Selection>,
    draft: RwSignal<Selection>,
    /// The round that the draft is for.
    drafting: StoredValue<Option<RoundId>>,
    pub(super) drag: RwSignal<Option<Drag>>,
    pub(super) pointed: RwSignal<Option<String>>,
    pub(super) hinted: RwSignal<Option<Action>>,
    pub(super) aside_open: RwSignal<bool>,
    pub(super) call: RwSignal<Option<(Seat, &'static str)>>,
    /// The round's game, config or events are beyond this build.
    pub(super) unreadable: RwSignal<bool>,
    pub(super) timeline: RwSignal<Option<Timeline>, LocalStorage>,
    /// How many of its events the log has, and in which words.
    logged: StoredValue<Option<(usize, (Language, Names))>>,
    chores: Chores,
    /// Runs while the last event shown is being given its time.
    pub(super) hold: RwSignal<Option<TimeoutHandle>>,
    pub(super) call_timer: StoredValue<Option<TimeoutHandle>>,
    /// The share of their usual time that things are taking.
    pub(super) tempo: StoredValue<f64>,
    /// Since the last event, the page has given a forced answer. If that came back, the player gives it.
    forced: StoredValue<bool>,
    /// The last toast about a move to make.
    told: StoredValue<Option<String>>,
}

impl Director {
    pub(super) fn start(session: Session, status: StageStatus, scenes: FindScenes) -> Self {
        let timeline = RwSignal::new_local(None::<Timeline>);
        let chores = move || {
            timeline
                .read()
                .as_ref()
                .map_or(0, |it| it.confirmed().chores().len())
        };
        let director = Self {
            scenes,
            session,
            status,
            surface: StoredValue::new_local(None),
            space: RwSignal::new(None),
            overlay: RwSignal::default(),
            names: Memo::new(move |_| Names::at(session)),
            selection: RwSignal::default(),
            draft: RwSignal::default(),
            drafting: StoredValue::new(None),
            drag: RwSignal::new(None),
            pointed: RwSignal::new(None),
            hinted: RwSignal::new(None),
            aside_open: RwSignal::new(false),
            call: RwSignal::new(None),
            unreadable: RwSignal::new(false),
            timeline,
            chores: Chores::new(chores),
            logged: StoredValue::new(None),
            hold: RwSignal::new(None),
            call_timer: StoredValue::new(None),
            tempo: StoredValue::new(1.0),
            forced: StoredValue::new(false),
            told: StoredValue::new(None),
        };
        session.listen(move |cue| director.run(|| director.take(cue)));
        // A stage that opens late shows a deal, but not the whole round so far.
        director.change(|timeline| (timeline.backlog() > LONGEST_DEAL).then(|| timeline.skip()));
        effect(move || director.present());
        effect(move || director.keep_log());
        effect(move || director.report());
        let list = move || director.confirmed().map(|scene| scene.chores());
        (director.chores).work(session, director.surface, move || {
            list().unwrap_or_default()
        });
        if status.coached.get_untracked() {
            director.coach();
        }
        let hiding = Custom::<web_sys::Event>::new("visibilitychange");
        let listener = window_event_listener(hiding, move |_| director.run(|| director.proceed()));
        on_cleanup(move || listener.remove());
        director
    }

    /// For a callback, which may come after the stage has gone.
    pub(super) fn run(self, work: impl FnOnce()) {
        if !self.timeline.is_disposed() {
            untrack(work);
        }
    }

    pub(super) fn change<T>(self, change: impl FnOnce(&mut Timeline) -> T) -> Option<T> {
        self.timeline.write().as_mut().map(change)
    }

    pub(super) fn confirmed(self) -> Option<Rc<dyn Scene>> {
        self.timeline
            .read()
            .as_ref()
            .map(|timeline| timeline.confirmed().clone())
    }

    pub(super) fn is_pending(self) -> bool {
        self.timeline
            .read()
            .as_ref()
            .is_some_and(|timeline| timeline.pending().is_some())
    }

    fn take(self, cue: Cue) {
        match cue {
            Cue::Reset { round, seat, view } => {
                let open = (self.scenes)(&round.rule.game).and_then(|part| part.get());
                let scene = open.and_then(|open| open(&round, seat, view.as_ref()));
                if self.drafting.write_value().replace(round.id.clone()) != Some(round.id) {
                    self.draft.set(Vec::new());
                    self.chores.done.set(0);
                }
                self.unreadable.set(scene.is_none());
                self.status.resumed.set(view);
                self.logged.set_value(None);
                self.timeline.set(scene.map(Timeline::new));
                self.release();
                self.call.set(None);
                self.tempo.set_value(0.0);
                self.forced.set_value(false);
                self.deselect();
            }
            Cue::Events { events, confirms } => {
                if self.change(|timeline| timeline.receive(events, confirms)) == Some(false) {
                    self.unreadable.set(true);
                }
                self.forced.set_value(false);
                if !self.confirmed().is_some_and(|scene| scene.is_due()) {
                    self.draft.set(Vec::new());
                    self.keep_picks();
                }
                if confirms {
                    self.tell_last();
                }
            }
            Cue::Pending(action) => {
                if self.told.write_value().take() == toast::shown() {
                    toast::dismiss();
                }
                let scene = self.confirmed().inspect(|scene| scene.sent(&action));
                // A pass uses none of the cards that have been picked.
                match scene.is_some_and(|scene| scene.select(&action).is_empty()) {
                    true => self.keep_picks(),
                    false => self.deselect(),
                }
                self.change(|timeline| timeline.predict(action));
                self.release();
                self.tempo.set_value(1.0);
            }
            Cue::Withdrawn(error) => {
                let again = self.change(Timeline::withdraw).unwrap_or_default();
                if let Some(error) = error {
                    if !again.is_empty() {
                        self.selection.set(again);
                    }
                    self.tell(self.explain(&error));
                    signals::play(Sound::Refused);
                }
            }
            Cue::Open(views) => drop(self.change(|timeline| timeline.open(&views))),
        }
        self.proceed();
    }

    /// A toast that the player's next move takes off the screen.
    pub(super) fn tell(self, message: String) {
        self.told.set_value(Some(message.clone()));
        toast(message);
    }

    fn explain(self, error: &ApiError) -> String {
        let refusal = error
            .reason
            .as_ref()
            .and_then(|reason| self.confirmed()?.refusal(reason));
        refusal.map_or_else(|| api::explain(error), |text| text.get().to_owned())
    }

    pub(super) fn deselect(self) {
        self.selection.set(Vec::new());
        self.hinted.set(None);
        self.drag.set(None);
    }

    /// The same, but for the cards that may be picked ahead of a turn.
    fn keep_picks(self) {
        let (mut picks, ahead) = (self.selection.get(), self.picks_ahead());
        picks.retain(|number| ahead && is_piece(*number));
        self.deselect();
        self.selection.set(picks);
    }

    fn picks_ahead(self) -> bool {
        self.session.can.act
            && self.session.seat.read().is_some()
            && self.session.outcome.read().is_none()
            && self.confirmed().is_some_and(|scene| scene.picks_ahead())
    }

    pub(super) fn release(self) {
        if let Some(timer) = self.hold.write().take() {
            timer.clear();
        }
    }

    /// Goes straight to the end of all that waits to be shown.
    pub(super) fn skip(self) {
        self.release();
        self.change(Timeline::skip);
        self.tempo.set_value(0.0);
        self.surface
            .get_value()
            .inspect(|surface| surface.cut_flashes());
    }

    /// Whether something is being shown that the player could skip. It is reactive.
    pub(super) fn may_skip(self) -> bool {
        self.overlay.read().skippable && !self.status.settled.get() && !self.status.my_turn.get()
    }

    /// Shows what waits, up to the first event that needs time.
    pub(super) fn proceed(self) {
        if document().hidden() {
            self.skip();
        }
        while self.hold.read().is_none() && self.change(Timeline::advance) == Some(true) {
            self.tell_last();
        }
    }

    /// Whether the player may act on what is on screen, if the game has a move for them.
    fn is_unhindered(self, timeline: &Timeline) -> bool {
        let seat = self.session.seat.get();
        let held_up = self.session.table.read().as_ref().is_some_and(|table| {
            let mut players = table.players.iter();
            table.paused_by.is_some()
                || players.any(|player| Some(player.seat) == seat && player.autoplay)
        });
        self.session.can.act
            && !held_up
            && self.chores.are_done()
            && !self.unreadable.get()
            && self.session.outcome.read().is_none()
            && timeline.backlog() == 0
            && timeline.pending().is_none()
    }

    fn present(self) {
        let (prefs, motion, space) = (prefs::get(), prefs::motion(), self.space.get());
        let timeline = self.timeline.read();
        let Some(timeline) = timeline.as_ref() else {
            return;
        };
        let unhindered = self.is_unhindered(timeline);
        let mut interactive = unhindered && timeline.confirmed().is_due();
        let (scene, beat) = (timeline.confirmed(), self.session.keeps_a_beat());
        let would_tell = beat && scene.claims().is_some();
        if let Some(action) =
            (scene.forced()).filter(|_| interactive && !would_tell && !self.forced.get_value())
        {
            self.forced.set_value(true);
            interactive = false;
            // Later, since acting changes the timeline that is being read.
            spawn_local(async move { self.run(|| self.session.act(action)) });
        }
        set_if_changed(self.status.my_turn, interactive);
        let (Some(space), Some(surface)) = (space, self.surface.get_value()) else {
            return;
        };
        let pointed_out = self.status.pointed_out.get().map(|it| scene.select(&it));
        let picking = interactive || self.picks_ahead() || pointed_out.is_some();
        let selection = pointed_out.unwrap_or_else(|| self.selection.get());
        let drag = interactive.then(|| self.drag.get()).flatten();
        let pointed = self.pointed.get();
        let picture = timeline.on_screen().compose(&Setting {
            space,
            names: &self.names.read(),
            interactive,
            unhindered,
            picking,
            selection: if picking { &selection } else { &[] },
            draft: &self.draft.read(),
            drag: drag.as_ref(),
            pointed: pointed.as_deref(),
            past: timeline.seen(),
            progress: &self.session.progress.read(),
            ended: timeline.backlog() == 0 && self.session.outcome.read().is_some(),
            pending: timeline.pending(),
            beat,
            large_print: prefs.large_print,
        });
        let glide = if motion {
            GLIDE * self.tempo.get_value()
        } else {
            0.0
        };
        surface.set_least_text(if prefs.large_print {
            LEAST_LARGE_TEXT / space.scale
        } else {
            0.0
        });
        surface.flash(picture.flashes, glide / GLIDE);
        surface.show(picture.sprites, space, glide);
        set_if_changed(self.overlay, picture.overlay);
    }

    /// Adds what has been shown since. After a reset, or in other words, it is written afresh.
    fn keep_log(self) {
        let timeline = self.timeline.read();
        let past = timeline.as_ref().map_or(&[][..], Timeline::past);
        let wording = (language(), self.names.get());
        let before = (self.logged.write_value()).replace((past.len(), wording.clone()));
        let kept = before.filter(|it| it.1 == wording).map_or(0, |it| it.0);
        let line = |(moment, id)| LogLine::of(id, self.beat(moment));
        let lines: Vec<_> = past.iter().zip(0..).skip(kept).filter_map(line).collect();
        if kept == 0 {
            set_if_changed(self.status.log, lines);
        } else if !lines.is_empty() {
            self.status.log.write().extend(lines);
        }
    }

    fn report(self) {
        let backlog = self.timeline.read().as_ref().map_or(0, Timeline::backlog);
        set_if_changed(
            self.status.settled,
            backlog == 0 && self.hold.read().is_none(),
        );
        let ending = self
            .session
            .outcome
            .read()
            .as_ref()
            .and_then(|_| self.confirmed());
        self.status
            .ending
            .set(ending.map(|scene| (scene, self.names.get())));
    }

    /// Gives every hint unasked, and tells the page what it is about.
    fn coach(self) {
        let my_turn = self.status.my_turn;
        effect(move || {
            if my_turn.get() {
                untrack(|| self.hint());
            }
        });
        effect(move || {
            let advice = self.hinted.get().filter(|_| my_turn.get());
            let timeline = self.timeline.read();
            let view = timeline
                .as_ref()
                .map(|timeline| timeline.on_screen().view());
            set_if_changed(self.status.shown, view.map(|view| (view, advice)));
        });
    }

    pub(super) fn press(self, intent: Intent) {
        self.tempo.set_value(1.0);
        match intent {
            Intent::Select(selection) => {
                self.selection.set(selection);
                signals::play(Sound::Select);
            }
            Intent::Draft { draft, selection } => {
                self.draft.set(draft);
                self.press(Intent::Select(selection));
            }
            Intent::Keep(key, value) => {
                crate::platform::storage::set(key, &value);
                // A coach goes on speaking of the cards that it had picked.
                let advice = self.hinted.get().filter(|_| self.status.coached.get());
                let picked = advice.and_then(|it| Some(self.confirmed()?.select(&it)));
                self.press(Intent::Select(picked.unwrap_or_default()));
            }
            Intent::Toggle(number) => {
                let mut selection = self.selection.get();
                let is_first = selection.is_empty();
                match selection.iter().position(|selected| *selected == number) {
                    Some(index) => _ = selection.remove(index),
                    None => selection.push(number),
                }
                self.press(Intent::Select(selection));
                if is_first {
                    self.tidy();
                }
            }
            // The control may be a moment out of date, after a double tap.
            Intent::Act(_) if self.is_pending() => {}
            Intent::Act(action) => {
                signals::play(Sound::Select);
                self.session.act(action);
            }
        }
    }
}

fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}
