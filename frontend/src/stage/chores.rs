//! Prepares a round before it is played, a piece at a time, and tells the table how far it has got.

use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use paizhuo_shared::protocol::Progress;

use super::Chore;
use super::surface::Surface;
use crate::platform::effect::effect;
use crate::session::Session;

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

    pub(super) fn work(
        self,
        session: Session,
        surface: StoredValue<Option<Rc<Surface>>, LocalStorage>,
        list: impl Fn() -> Vec<Chore> + Copy + 'static,
    ) {
        effect(move |waiting: Option<Option<TimeoutHandle>>| {
            waiting.flatten().inspect(|timer| timer.clear());
            let (done, all) = (self.done.get(), self.all.get());
            let percent = (done.min(all) * usize::from(Progress::DONE)).checked_div(all)?;
            untrack(|| session.report(percent as u8));
            let next = move || {
                // The stage may have gone by then.
                if let Some(surface) = surface.try_get_value() {
                    untrack(|| self.do_next(surface, &list()));
                }
            };
            (done < all).then(|| set_timeout_with_handle(next, Duration::ZERO).ok())?
        });
    }

    fn do_next(self, surface: Option<Rc<Surface>>, chores: &[Chore]) {
        // A hidden tab has no bar to move, and may get only one timer a second.
        let at_once = if document().hidden() { chores.len() } else { 1 };
        if let Some(surface) = surface {
            for chore in chores.iter().skip(self.done.get()).take(at_once) {
                surface.rehearse(chore);
            }
        }
        self.done.update(|done| *done += at_once);
    }
}
