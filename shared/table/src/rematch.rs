//! Playing again. It must never put anybody in a game that they did not ask for.

use std::time::Duration;

use paizhuo_engine::Json;
use paizhuo_protocol::refusals::{Answer, forbidden};
use paizhuo_protocol::{ApiError, ErrorCode, TableStatus, UserId};

use crate::document::Document;
use crate::host::Moment;
use crate::scene::Scene;

/// How long a request for a rated rematch stands. Whoever made it may have put their phone down.
const OFFER: Duration = Duration::from_secs(60);

impl Document {
    /// Several players may ask at once, so at a waiting table it changes nothing. A bot that took
    /// a leaver's place goes, and their seat is empty.
    pub(crate) fn rematch(&mut self) -> Answer<()> {
        match self.status {
            TableStatus::Playing => {
                let message = "the table has rounds left to play";
                Err(ApiError::new(ErrorCode::RoundInPlay, message).because("match_in_play"))
            }
            TableStatus::Waiting => Ok(()),
            _ if self.has_fixed_seats() && self.seats.values().any(|it| it.covers) => Err(
                forbidden("opponent_left", "a player has left; queue for another game"),
            ),
            TableStatus::Finished => {
                (self.status, self.rounds_played) = (TableStatus::Waiting, 0);
                (self.carry, self.contest) = (Json::null(), None);
                self.seats.retain(|_, it| !it.covers);
                self.show_totals();
                Ok(())
            }
        }
    }
}

/// Whether a rematch has been called, and not dealt.
pub(crate) fn is_called(scene: &Scene) -> bool {
    scene.document.status == TableStatus::Waiting && scene.live.is_some()
}

/// The requests for a rematch at a table that quick match or a site made.
#[derive(Default)]
pub(crate) struct Offers {
    lapse_at: Option<Moment>,
}

impl Offers {
    /// Those whose requests stand no longer: they are offline, or have waited too long.
    pub(crate) fn withdrawn(&mut self, scene: &Scene) -> Vec<UserId> {
        let open = scene.document.has_fixed_seats() && is_called(scene);
        let asking = || scene.document.everyone().filter(|it| open && it.ready);
        let lapsed = self.lapse_at.is_some_and(|at| at <= scene.now.at);
        let gone = asking().filter(|it| lapsed || scene.presence.away_since(&it.user_id).is_some());
        let gone: Vec<_> = gone.map(|it| it.user_id.clone()).collect();
        let lapse_at = self.lapse_at.unwrap_or(scene.now.after(OFFER).at);
        self.lapse_at = (asking().count() > gone.len()).then_some(lapse_at);
        gone
    }

    pub(crate) fn lapse_at(&self) -> Option<Moment> {
        self.lapse_at
    }
}
