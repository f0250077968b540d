//! Keeps three things apart: what is confirmed, how much of that has been shown, and what is only predicted.

use std::rc::Rc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Seat};

use super::scene::{Moment, Past};
use super::{Scene, Selection};

struct Prediction {
    action: Action,
    foreseen: Vec<Moment>,
    /// How many of those are on screen: all at once, unless the game plays ahead.
    shown: usize,
}

pub(super) struct Timeline {
    start: Rc<dyn Scene>,
    moments: Vec<Moment>,
    /// How many of `moments` have been shown. The rest are the queue.
    shown: usize,
    /// How many of those have had their sound and their time, or gone without.
    told: usize,
    prediction: Option<Prediction>,
}

impl Timeline {
    pub(super) fn new(start: Rc<dyn Scene>) -> Self {
        Self {
            start,
            moments: Vec::new(),
            shown: 0,
            told: 0,
            prediction: None,
        }
    }

    fn last_of<'a>(&'a self, moments: &'a [Moment]) -> &'a Rc<dyn Scene> {
        moments.last().map_or(&self.start, |moment| &moment.scene)
    }

    pub(super) fn confirmed(&self) -> &Rc<dyn Scene> {
        self.last_of(&self.moments)
    }

    pub(super) fn on_screen(&self) -> &Rc<dyn Scene> {
        let predicted = self.predicted().last();
        predicted.map_or_else(|| self.last_of(self.past()), |moment| &moment.scene)
    }

    fn predicted(&self) -> &[Moment] {
        let prediction = self.prediction.as_ref();
        prediction
            .and_then(|it| it.foreseen.get(..it.shown))
            .unwrap_or_default()
    }

    /// What a picture may tell of.
    pub(super) fn seen(&self) -> Past<'_> {
        let ahead = if self.start.plays_ahead() {
            self.predicted()
        } else {
            &[]
        };
        Past(self.past(), ahead)
    }

    pub(super) fn past(&self) -> &[Moment] {
        self.moments.get(..self.shown).unwrap_or_default()
    }

    /// The events that wait to be shown.
    pub(super) fn queue(&self) -> &[Moment] {
        self.moments.get(self.shown..).unwrap_or_default()
    }

    /// How many events wait to be shown.
    pub(super) fn backlog(&self) -> usize {
        self.moments.len() - self.shown
    }

    pub(super) fn pending(&self) -> Option<&Action> {
        self.prediction
            .as_ref()
            .map(|prediction| &prediction.action)
    }

    /// Queues events. `confirms` says that they answer the pending action. Returns false at one
    /// that cannot be read, after which the scenes are not to be trusted.
    pub(super) fn receive(&mut self, events: Vec<Json>, confirms: bool) -> bool {
        for event in events {
            let Some(scene) = self.confirmed().after(&event) else {
                return false;
            };
            self.moments.push(Moment { event, scene });
        }
        match self.prediction.take() {
            // What was foreseen is on screen already, and must not be played a second time.
            Some(prediction) if confirms => self.shown += prediction.shown.min(self.backlog()),
            Some(prediction) => self.predict(prediction.action),
            None => {}
        }
        true
    }

    /// Shows the viewer's own action ahead of its answer.
    pub(super) fn predict(&mut self, action: Action) {
        self.skip();
        let (mut scene, mut foreseen) = (self.confirmed().clone(), Vec::new());
        for event in scene.predict(&action) {
            scene = scene.after(&event).unwrap_or(scene);
            let scene = scene.clone();
            foreseen.push(Moment { event, scene });
        }
        let shown = if scene.plays_ahead() {
            0
        } else {
            foreseen.len()
        };
        self.prediction = Some(Prediction {
            action,
            foreseen,
            shown,
        });
    }

    /// Returns the selection that the game wants back, if the action was refused.
    pub(super) fn withdraw(&mut self) -> Selection {
        self.told = self.told.min(self.shown);
        let withdrawn = self.prediction.take();
        withdrawn.map_or_else(Vec::new, |it| self.confirmed().refused(&it.action))
    }

    /// Lays hands open from the latest event on.
    pub(super) fn open(&mut self, views: &[(Seat, Json)]) {
        let latest = self.moments.last_mut();
        let scene = latest.map_or(&mut self.start, |moment| &mut moment.scene);
        *scene = scene.opened(views);
    }

    /// Shows the next event, if one waits.
    pub(super) fn advance(&mut self) -> bool {
        let (shown, all) = match &mut self.prediction {
            Some(prediction) => (&mut prediction.shown, prediction.foreseen.len()),
            None => (&mut self.shown, self.moments.len()),
        };
        let waits = *shown < all;
        *shown += usize::from(waits);
        waits
    }

    pub(super) fn skip(&mut self) {
        self.shown = self.moments.len();
        if let Some(prediction) = &mut self.prediction {
            prediction.shown = prediction.foreseen.len();
        }
        self.told = self.seen().count();
    }

    /// The event that was last shown, once.
    pub(super) fn tell(&mut self) -> Option<Moment> {
        let seen = self.seen().count();
        let fresh = std::mem::replace(&mut self.told, seen) < seen;
        let Past(confirmed, ahead) = self.seen();
        ahead.last().or(confirmed.last()).filter(|_| fresh).cloned()
    }
}

/// The share of its usual time that an event gets while `backlog` more wait behind it. A few in a
/// row keep their full time, and a queue of any length is through in some fifteen beats.
pub(super) fn haste(backlog: usize) -> f64 {
    const UNHURRIED: f64 = 6.0;
    (UNHURRIED / backlog.max(1) as f64).powi(2).min(1.0)
}

#[cfg(test)]
mod tests {
    use leptos::prelude::{AnyView, IntoAny};

    use super::*;
    use crate::platform::i18n::Text;
    use crate::stage::{Beat, Names, Picture, Selection, Setting};

    /// Each event is a letter, a scene is the letters so far, and an action predicts its own name.
    /// One that begins with `>` plays ahead.
    struct Letters(String);

    impl Scene for Letters {
        fn after(&self, event: &Json) -> Option<Rc<dyn Scene>> {
            Some(Rc::new(Self(
                self.0.clone() + &event.parse::<String>().ok()?,
            )))
        }
        fn opened(&self, _: &[(Seat, Json)]) -> Rc<dyn Scene> {
            Rc::new(Self(self.0.to_uppercase()))
        }
        fn predict(&self, action: &Action) -> Vec<Json> {
            events(&action.action_type)
        }
        fn plays_ahead(&self) -> bool {
            self.0.starts_with('>')
        }
        fn view(&self) -> Json {
            Json::of(&self.0)
        }
        fn is_due(&self) -> bool {
            true
        }
        fn compose(&self, _: &Setting<'_>) -> Picture {
            Picture::default()
        }
        fn beat(&self, _: &Json, _: &Names) -> Beat {
            Beat::default()
        }
        fn forced(&self) -> Option<Action> {
            None
        }
        fn select(&self, _: &Action) -> Selection {
            Vec::new()
        }
        fn refusal(&self, _: &str) -> Option<Text> {
            None
        }
        fn breakdown(&self, _: &Names) -> AnyView {
            ().into_any()
        }
    }

    fn timeline() -> Timeline {
        Timeline::new(Rc::new(Letters(String::new())))
    }

    fn events(letters: &str) -> Vec<Json> {
        letters.chars().map(|letter| Json::of(&letter)).collect()
    }

    /// What is on screen, and what is confirmed.
    fn state(timeline: &Timeline) -> [String; 2] {
        [timeline.on_screen(), timeline.confirmed()].map(|scene| scene.view().parse().unwrap())
    }

    #[test]
    fn events_are_shown_one_by_one_and_hands_open_with_the_last() {
        let mut timeline = timeline();
        timeline.receive(events("ab"), false);
        timeline.open(&[]);
        assert_eq!(state(&timeline), ["", "AB"]);
        assert!(timeline.advance());
        assert_eq!(state(&timeline), ["a", "AB"]);
        assert!(timeline.advance());
        assert!(!timeline.advance());
        assert_eq!(state(&timeline), ["AB", "AB"]);
    }

    #[test]
    fn a_confirmed_prediction_stays_on_screen_and_the_rest_queues() {
        let mut timeline = timeline();
        timeline.predict(Action::bare("x"));
        assert_eq!(state(&timeline), ["x", ""]);
        timeline.receive(events("xy"), true);
        assert_eq!(state(&timeline), ["x", "xy"]);
        assert_eq!((timeline.pending(), timeline.backlog()), (None, 1));
    }

    #[test]
    fn a_prediction_rides_on_other_events_and_is_withdrawn_alone() {
        let mut timeline = timeline();
        timeline.predict(Action::bare("x"));
        timeline.receive(events("a"), false);
        assert_eq!(state(&timeline), ["ax", "a"]);
        timeline.withdraw();
        assert_eq!(state(&timeline), ["a", "a"]);
    }

    #[test]
    fn a_prediction_that_plays_ahead_is_told_once_and_the_table_s_events_take_over() {
        let mut timeline = Timeline::new(Rc::new(Letters(">".to_owned())));
        let next = |timeline: &mut Timeline| {
            timeline.advance();
            timeline.tell().map(|moment| moment.event)
        };
        timeline.predict(Action::bare("xyz"));
        assert_eq!(next(&mut timeline), Some(Json::of("x")));
        assert_eq!(state(&timeline), [">x", ">"]);
        timeline.receive(events("xyw"), true);
        assert!(timeline.tell().is_none());
        assert_eq!(state(&timeline), [">x", ">xyw"]);
        let rest: Vec<_> = std::iter::from_fn(|| next(&mut timeline)).collect();
        assert_eq!(rest, events("yw"));

        timeline.predict(Action::bare("ab"));
        timeline.skip();
        assert_eq!(state(&timeline), [">xywab", ">xyw"]);
        timeline.withdraw();
        timeline.receive(events("c"), false);
        assert_eq!(next(&mut timeline), Some(Json::of("c")));
    }

    #[test]
    fn an_unreadable_event_is_reported() {
        assert!(!timeline().receive(vec![Json::of(&1)], false));
    }

    #[test]
    fn a_short_queue_keeps_its_time_and_a_long_one_catches_up() {
        assert_eq!(haste(5), 1.0);
        assert!((0..1000).map(haste).sum::<f64>() < 15.0);
    }
}
