//! How things stand at a table. Its parts read this, and only the table changes it.

use std::sync::Arc;

use paizhuo_engine::{Round, Seat, Step};
use paizhuo_protocol::Table;

use crate::clock::Clock;
use crate::document::Document;
use crate::host::{Limits, Now};
use crate::live_round::LiveRound;
use crate::presence::Presence;

pub(crate) struct Scene {
    pub(crate) now: Now,
    pub(crate) limits: Limits,
    pub(crate) document: Document,
    /// The newest round, which may be over.
    pub(crate) live: Option<LiveRound>,
    /// `None` between rounds and in a pause.
    pub(crate) clock: Option<Clock>,
    pub(crate) presence: Presence,
    /// The table as of the last message that was composed.
    pub(crate) shown: Arc<Table>,
}

impl Scene {
    /// The round in play.
    pub(crate) fn round(&self) -> Option<&Round> {
        let live = self.live.as_ref().filter(|live| !live.is_over());
        live.map(LiveRound::round)
    }

    pub(crate) fn in_play(&self) -> bool {
        self.round().is_some()
    }

    pub(crate) fn step(&self) -> Step {
        self.live.as_ref().map(LiveRound::step).unwrap_or_default()
    }

    pub(crate) fn plays_in_person(&self, seat: Seat) -> bool {
        self.shown.players.iter().any(|player| {
            player.seat == seat && player.user_id.is_some() && !player.autoplay && !player.stand_in
        })
    }

    /// Whether the open step waits for a person at this seat.
    pub(crate) fn is_deciding(&self, seat: Seat) -> bool {
        self.round().is_some_and(|round| round.owes(seat)) && self.plays_in_person(seat)
    }
}
