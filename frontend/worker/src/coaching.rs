//! Hints with their reasons, and the review of a finished round.

use paizhuo_shared::Json;
use paizhuo_shared::engine::review::Coaching;
use paizhuo_shared::engine::{
    Action, Advice, Localised, Record, Reviewed, Rng, RuleRevision, Seat,
};
use paizhuo_shared::protocol::refusals::Answer;

use crate::{Games, bad_request};

/// Those of the games that a worker has.
#[derive(Clone, Copy)]
pub(crate) struct Coaches(pub(crate) &'static [Coaching]);

impl Coaches {
    fn of(self, rule: &RuleRevision) -> Option<&'static Coaching> {
        self.0.iter().find(|coach| coach.game == rule.game)
    }

    pub(crate) fn hint(
        self,
        games: Games,
        rule: &RuleRevision,
        seat: Seat,
        view: &Json,
    ) -> Answer<Option<Advice>> {
        let rules = games.load(rule, None)?;
        let best = rules.levels().last().copied().unwrap_or_default();
        let viewer = rules.viewer(Some(seat), view).map_err(bad_request)?;
        // The seed is fixed, so that asking twice gives the same advice.
        let Some(action) = viewer.bot(best, &mut Rng::from_number(0)) else {
            return Ok(None);
        };
        let reason = self.why(rule, seat, view, &action)?;
        Ok(Some(Advice { action, reason }))
    }

    pub(crate) fn why(
        self,
        rule: &RuleRevision,
        seat: Seat,
        view: &Json,
        action: &Action,
    ) -> Answer<Option<Localised>> {
        let why = |coach: &Coaching| (coach.why)(&rule.config_json, seat, view, action);
        self.of(rule).map_or(Ok(None), why).map_err(bad_request)
    }

    pub(crate) fn review(self, record: &Json, seat: Seat, from: u32) -> Answer<Reviewed> {
        let record: Record = record.parse().map_err(bad_request)?;
        let lacking = || bad_request("this game has no review").because("no_review");
        let coach = self.of(&record.rule).ok_or_else(lacking)?;
        (coach.review)(&record, seat, from).map_err(bad_request)
    }
}
