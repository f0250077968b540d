//! Prepares a round before it is played, a piece at a time, and tells the table how far it has got.

use std::time::Duration;

use leptos::prelude::*;
use paizhuo_shared::protocol::Progress;

use super::Painter;
use super::director::Director;

/// Draws something unseen, so that its paths, its glyphs and its code are ready when it is wanted.
pub(crate) type Chore = Box<dyn Fn(&Painter)>;

#[derive(Clone, Copy)]
pub(super) struct Chores {
    /// In this round.
    pub(super) done: RwSignal<usize>,
    all: Memo<usize>,
}

impl Chores {
    pub(super) fn new(count: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        Self {
            done: RwSignal::new(0),
            all: Memo::new(move |_| count()),
        }
    }

    /// It is reactive.
    pub(super) fn are_done(self) -> bool {
        self.done.get() >= self.all.get()
    }

    pub(super) fn work(self, director: Director) {
        Effect::new(move |waiting: Option<Option<TimeoutHandle>>| {
            waiting.flatten().inspect(|timer| timer.clear());
            let (done, all) = (self.done.get(), self.all.get());
            let percent = (done.min(all) * usize::from(Progress::DONE)).checked_div(all)?;
            untrack(|| director.session.report(percent as u8));
            let next = move || director.run(|| self.do_next(director));
            (done < all).then(|| set_timeout_with_handle(next, Duration::ZERO).ok())?
        });
    }

    fn do_next(self, director: Director) {
        let chores = director
            .confirmed()
            .map(|scene| scene.chores())
            .unwrap_or_default();
        // A hidden tab has no bar to move, and may get only one timer a second.
        let at_once = if document().hidden() { chores.len() } else { 1 };
        if let Some(surface) = director.surface.get_value() {
            for chore in chores.iter().skip(self.done.get()).take(at_once) {
                surface.rehearse(chore);
            }
        }
        self.done.update(|done| *done += at_once);
    }
}
