//! How each event is told: its sound, its voice, its bubble and the time that it gets.

use std::time::Duration;

use leptos::prelude::*;
use paizhuo_shared::engine::Pace;

use super::director::Director;
use super::scene::Moment;
use super::timeline::{Timeline, haste};
use super::{Beat, Bubble};
use crate::platform::signals;
use crate::platform::toast::toast;

/// The share of their usual time that events get at a table that asks for no pauses.
const INSTANT_PACE: f64 = 0.1;
/// Events further back in the queue are all taken to need time.
const LOOK_AHEAD: usize = 48;
const CALL_TIME: Duration = Duration::from_millis(950);

impl Director {
    /// Gives the event that was last shown its sound, its call and its time.
    pub(super) fn tell_last(self) {
        let Some(moment) = self.change(Timeline::tell).flatten() else {
            return;
        };
        let (beat, backlog) = (self.beat(&moment), self.beats_waiting());
        let instant = self.session.can.act
            && (self.session.table.read().as_ref())
                .is_some_and(|table| table.pace == Pace::Instant);
        let tempo = haste(backlog) * if instant { INSTANT_PACE } else { 1.0 };
        self.tempo.set_value(tempo);
        if let Some(sound) = beat.sound.filter(|_| haste(backlog) > 0.3) {
            signals::play(sound);
        }
        if let Some((seat, words)) = beat.seat.zip(beat.voice).filter(|_| haste(backlog) > 0.3) {
            signals::speak(seat, words);
        }
        if let Some((seat, words)) = beat.seat.zip(beat.bubble) {
            self.status.show_bubble(Bubble {
                seat,
                words,
                ..Bubble::default()
            });
        }
        let plays_in_person = || {
            let (table, seat) = (
                self.session.table.read_untracked(),
                self.session.seat.get_untracked(),
            );
            let mut players = table.iter().flat_map(|table| &table.players);
            self.session.can.act && !players.any(|it| Some(it.seat) == seat && it.autoplay)
        };
        if let Some(remark) = beat.remark.filter(|_| plays_in_person()) {
            toast(remark);
        }
        if let Some(call) = beat.seat.zip(beat.call) {
            self.call.set(Some(call));
            let timer = self.later(CALL_TIME, |director| director.call.set(None));
            if let Some(earlier) = std::mem::replace(&mut *self.call_timer.write_value(), timer) {
                earlier.clear();
            }
        }
        let hold = Duration::from_millis((beat.hold * tempo) as u64);
        if hold > Duration::from_millis(16) {
            self.release();
            self.hold.set(self.later(hold, |director| {
                director.release();
                director.proceed();
            }));
        }
    }

    /// How many of the waiting events need time. A game may have many that do not.
    fn beats_waiting(self) -> usize {
        let timeline = self.timeline.read();
        let queue = timeline.as_ref().map_or(&[][..], Timeline::queue);
        let (near, far) = queue.split_at(queue.len().min(LOOK_AHEAD));
        let timed = near.iter().filter(|moment| self.beat(moment).hold > 0.0);
        timed.count() + far.len()
    }

    fn later(self, wait: Duration, work: fn(Self)) -> Option<TimeoutHandle> {
        set_timeout_with_handle(move || self.run(|| work(self)), wait).ok()
    }

    pub(super) fn beat(self, moment: &Moment) -> Beat {
        moment.scene.beat(&moment.event, &self.names.read())
    }
}
