//! What a table says of its claim windows, where they keep a beat.

use leptos::prelude::*;
use paizhuo_shared::engine::{Pacing, Seat};
use paizhuo_shared::protocol::{State, Update, Window};

use super::{Session, change};
use crate::platform::prefs;

#[derive(Clone, Copy, Default)]
pub(crate) struct Claims {
    /// The one that is open.
    pub(crate) window: RwSignal<Option<Window>>,
    /// Whether the table waits whenever the viewer has a claim.
    pub(crate) always_wait: RwSignal<bool>,
    /// The beat has passed a claim of the viewer's. Whoever tells them sets it back.
    pub(crate) missed: RwSignal<bool>,
}

impl Claims {
    /// Keeps the player's answer to "always wait for me". The stage tells the table.
    pub(crate) fn choose(self, always_wait: bool) {
        self.missed.set(false);
        prefs::update(|prefs| prefs.always_wait = Some(always_wait));
    }

    pub(super) fn take_state(self, state: &State) {
        change(self.window, state.window.clone());
        change(self.always_wait, state.always_wait);
    }

    pub(super) fn take_update(self, update: &Update, seat: Option<Seat>) {
        // The beat takes a win, so that was no loss.
        let won = (update.outcome.iter().zip(seat)).any(|(it, seat)| it.winners.contains(&seat));
        change(self.window, update.window.clone());
        if update.missed || won {
            change(self.missed, !won);
        }
    }
}

impl Session {
    /// Whether the viewer plays where others could learn something from a pause. It is reactive.
    pub(crate) fn keeps_a_beat(self) -> bool {
        let table = self.table.read();
        let pacing = table.as_ref().map(|table| Pacing {
            pace: table.pace,
            turn_seconds: table.turn_seconds,
            people: table.players.iter().flat_map(|it| &it.user_id).count(),
        });
        self.can.act && self.seat.read().is_some() && pacing.is_some_and(Pacing::keeps_a_beat)
    }
}
