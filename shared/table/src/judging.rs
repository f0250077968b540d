//! Whether a player's action is for the game to decide at all.

use paizhuo_engine::Step;
use paizhuo_engine::{ActError, Action, Refusal, Seat};
use paizhuo_protocol::refusals::{Answer, bad_request, not_seated, paused};
use paizhuo_protocol::{ApiError, ErrorCode, RoundId, UserId};
use serde::Deserialize;

use crate::host::Host;
use crate::live_round::consult;
use crate::quick_match::has_partner;
use crate::scene::Scene;

pub(crate) struct Attempt<'a> {
    pub(crate) user: &'a UserId,
    pub(crate) action: &'a Action,
    /// The step that it answers, if its sender says.
    pub(crate) step: Option<Step>,
    /// What the log holds under the same `action_id`.
    pub(crate) earlier: Option<(RoundId, Action)>,
}

#[derive(Deserialize)]
struct Surrender {
    round_id: RoundId,
}

impl Attempt<'_> {
    /// The seat to act for, or `None` if this very action has been applied before.
    pub(crate) fn admit(&self, scene: &Scene, host: &dyn Host) -> Answer<Option<Seat>> {
        let surrendered = self.surrendered_round()?;
        let seat = scene.document.seat_of(self.user).ok_or_else(not_seated)?;
        if let Some((round, done)) = &self.earlier {
            let same = self.normalised(scene, host)? == *done
                && surrendered.is_none_or(|named| named == *round);
            let reused = || bad_request("action_id", "it has been used for another action");
            return same.then_some(None).ok_or_else(reused);
        }
        let stale = match &surrendered {
            Some(round) => (scene.live.as_ref()).is_none_or(|live| live.stored.id != *round),
            None => (self.step).is_some_and(|step| {
                step != scene.step() && !self.is_aside_in_time(scene, host, seat, step)
            }),
        };
        if stale {
            let message = format!("the table is at step {}", scene.step());
            return Err(ApiError::new(ErrorCode::StaleStep, message));
        }
        match surrendered {
            None if scene.document.paused_by.is_some() => Err(paused()),
            Some(_) if has_partner(scene, seat) => {
                let reason = "no_surrender".to_owned();
                let message = "a player cannot give up for a partner".to_owned();
                Err(ActError::from(Refusal { reason, message }).into())
            }
            _ => Ok(Some(seat)),
        }
    }

    /// The action as the log would hold it.
    pub(crate) fn normalised(&self, scene: &Scene, host: &dyn Host) -> Answer<Action> {
        if self.surrendered_round()?.is_some() {
            return Ok(Action::bare(Action::SURRENDER));
        }
        let rules = match scene.live.as_ref().and_then(|live| live.rules.clone()) {
            Some(rules) => rules,
            None => scene.document.playable(host)?.0.rules,
        };
        consult(|| rules.normalise(self.action).map_err(ActError::Malformed)).map_err(Into::into)
    }

    /// An aside answers no step, so it is in time if it was sent in this round and is still on offer.
    fn is_aside_in_time(&self, scene: &Scene, host: &dyn Host, seat: Seat, sent: Step) -> bool {
        let Some(live) = &scene.live else {
            return false;
        };
        let asides = live.round().asides(Some(seat));
        live.stored.first_step < sent
            && sent < scene.step()
            && !asides.is_empty()
            && (self.normalised(scene, host)).is_ok_and(|action| asides.contains(&action))
    }

    fn surrendered_round(&self) -> Answer<Option<RoundId>> {
        if self.action.action_type != Action::SURRENDER {
            return Ok(None);
        }
        let surrender: Surrender = (self.action.action_data.parse())
            .map_err(|_| bad_request("action_data.round_id", "a surrender names its round"))?;
        Ok(Some(surrender.round_id))
    }
}
