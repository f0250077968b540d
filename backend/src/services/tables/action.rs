//! Judging a player's action, and logging each entry of a round.

use std::collections::HashSet;
use std::hash::BuildHasher;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{ActError, Action, Actor, Ending, Entry, Outcome, Seat, StepKind};
use paizhuo_shared::protocol::{ActionRequest, ApiError, ErrorCode, RoundId, UserId};
use serde::Deserialize;

use super::document::{Person, fresh_secret};
use super::live_round::{Move, consult};
use super::task::Task;
use crate::base::errors::{Answer, bad_request, not_seated};
use crate::store::{NewAction, RoundEnd, Side};

/// Short hashes of every `action_id` used at a table. A new id, as nearly all are, is known to be
/// new without a query or an index. For any other, the log has the last word.
#[derive(Default)]
pub(super) struct UsedIds(HashSet<u32>);

impl UsedIds {
    pub(super) fn of(stored: &[(String, String)]) -> Self {
        let mut used = Self::default();
        for (user, action_id) in stored {
            used.insert(user, action_id);
        }
        used
    }

    fn insert(&mut self, user: &str, action_id: &str) {
        self.0.insert(self.short(user, action_id));
    }

    fn may_contain(&self, user: &str, action_id: &str) -> bool {
        self.0.contains(&self.short(user, action_id))
    }

    fn short(&self, user: &str, action_id: &str) -> u32 {
        self.0.hasher().hash_one((user, action_id)) as u32
    }
}

#[derive(Deserialize)]
struct Surrender {
    round_id: RoundId,
}

impl Task {
    pub(super) async fn act(&mut self, user: &UserId, request: &ActionRequest) -> Answer<()> {
        // Even an action that comes too late shows that its sender is there now.
        self.end_cover(user);
        let action = request.action();
        match self.judge(user, request, &action).await {
            // A malformed action is refused as that before all else, but reading it twice would slow every good one.
            Err(error) if error.code != ErrorCode::Unavailable => {
                Err(self.normalise(&action).err().unwrap_or(error))
            }
            judged => judged,
        }
    }

    async fn judge(
        &mut self,
        user: &UserId,
        request: &ActionRequest,
        action: &Action,
    ) -> Answer<()> {
        let surrendered = surrendered_round(action)?;
        let seat = self.document.seat_of(user).ok_or_else(not_seated)?;
        if let Some(id) = request
            .action_id
            .as_deref()
            .filter(|id| self.used_ids.may_contain(user.as_str(), id))
            && let Some((round, done)) =
                Box::pin(self.tables.store.action_by_id(&self.document.id, user, id)).await?
        {
            let same =
                self.normalise(action)? == done && surrendered.is_none_or(|named| named == round);
            return same
                .then_some(())
                .ok_or_else(|| bad_request("action_id", "it has been used for another action"));
        }
        let stale = match &surrendered {
            Some(round) => self
                .live
                .as_ref()
                .is_none_or(|live| live.stored.id != *round),
            None => request.step.is_some_and(|step| step != self.step()),
        };
        if stale {
            return Err(ApiError::new(
                ErrorCode::StaleStep,
                format!("the table is at step {}", self.step()),
            ));
        }
        if self.document.paused_by.is_some() && surrendered.is_none() {
            return Err(ApiError::new(ErrorCode::Paused, "the table is paused"));
        }
        let step = self.step();
        let in_window = self
            .clock
            .is_some_and(|clock| clock.timer.kind == StepKind::Window);
        let entry = self.apply(Move::Act {
            seat,
            action,
            by: Actor::Player,
            action_id: request.action_id.clone(),
        })?;
        let unseen = self.step() == step && entry.events_for(None).next().is_none();
        // Others can see presence and the lobby, so a sealed answer must change neither.
        if !(in_window || unseen) {
            self.attend(user);
            self.changed |= self.presence.heard_from(user);
        }
        self.release(seat);
        self.log(entry, Some(user));
        Ok(())
    }

    /// The action as the log would hold it.
    fn normalise(&self, action: &Action) -> Answer<Action> {
        if surrendered_round(action)?.is_some() {
            return Ok(Action::bare(Action::SURRENDER));
        }
        let rules = match self.live.as_ref().and_then(|live| live.rules.clone()) {
            Some(rules) => rules,
            None => self.playable()?.rules,
        };
        consult(|| rules.normalise(action).map_err(ActError::Malformed)).map_err(ApiError::from)
    }

    /// The entry must go to [`Self::log`].
    pub(super) fn apply(&mut self, step: Move<'_>) -> Answer<Entry> {
        let applied = self
            .live
            .as_mut()
            .map_or(Err(ActError::NotYourTurn), |live| live.apply(step));
        applied.map_err(|error| match error {
            ActError::Fault(_) | ActError::Unavailable(_) => self.fault(error),
            _ => error.into(),
        })
    }

    /// Queues an entry for the store and for the viewers, with all that follows if it ends the round.
    pub(super) fn log(&mut self, entry: Entry, user: Option<&UserId>) {
        let Some(live) = &self.live else { return };
        let round = live.stored.id.clone();
        if let Some(outcome) = &entry.outcome {
            let carry = consult(|| Ok(live.round().carry())).unwrap_or_default();
            let payday = self.payday(&live.stored, outcome, entry.sequence_number);
            let mut rated = Vec::new();
            if self.document.pairing.is_some() && live.stored.is_between_people() {
                let people = Seat::all(u8::MAX).zip(live.stored.players.iter().flatten());
                rated.extend(people.zip(&outcome.scores).map(|((seat, it), score)| Side {
                    players: vec![(seat, it.user_id.clone())],
                    score: *score,
                }));
            }
            self.unsaved.batch.ended.push(RoundEnd {
                round: live.stored.clone(),
                outcome: outcome.clone(),
                rated,
                payday,
            });
            self.conclude(outcome, carry);
        }
        self.announce(Some(&entry));
        let named = user.zip(entry.action_id.as_deref());
        if let Some((user, action_id)) = named {
            self.used_ids.insert(user.as_str(), action_id);
        }
        let user = named.map(|(user, _)| user.clone());
        self.unsaved
            .batch
            .actions
            .push(NewAction { round, user, entry });
    }

    fn conclude(&mut self, outcome: &Outcome, carry: Json) {
        let document = self.edit();
        for (seat, occupant) in &mut document.seats {
            occupant.score = occupant
                .score
                .saturating_add(outcome.scores.get(seat.index()).copied().unwrap_or(0));
        }
        if outcome.ending != Ending::Void {
            document.rounds_played = document.rounds_played.saturating_add(1);
        }
        document.carry = carry;
        document.secret = fresh_secret();
        document.seat_newcomers();
        document.everyone_mut().for_each(Person::unready);
        document.check_finished();
        self.clock = None;
        self.presence.late.clear();
    }
}

fn surrendered_round(action: &Action) -> Answer<Option<RoundId>> {
    if action.action_type != Action::SURRENDER {
        return Ok(None);
    }
    let surrender: Surrender = action
        .action_data
        .parse()
        .map_err(|_| bad_request("action_data.round_id", "a surrender names its round"))?;
    Ok(Some(surrender.round_id))
}
