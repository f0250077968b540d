//! Bots playing a logged round by themselves, along the path that players take.

use super::erased::LONGEST_PLAYOUT;
use super::{
    ActError, Actor, Entry, Level, Opening, Record, Rng, Round, RuleRevision, Rules, Seat, Secret,
    Setup,
};

impl Opening {
    /// An opening whose secret and entropy are drawn from `rng`, for tests and samples.
    pub fn drawn(rule: RuleRevision, rules: &dyn Rules, setup: Setup, rng: &mut Rng) -> Self {
        Self {
            rule,
            logic_version: rules.logic_version(),
            secret: Secret::from_bytes(rng.next_key()),
            entropy: Seat::all(setup.seats)
                .map(|_| format!("牌 {}", rng.next_u32()))
                .collect(),
            setup,
        }
    }
}

impl Round {
    /// Has a bot answer for a seat that owes an answer, or closes the step if none does.
    pub(crate) fn advance(&mut self, level: Level, rng: &mut Rng) -> Result<Entry, ActError> {
        let owing: Vec<_> = self.owing().collect();
        let Some(&seat) = rng.pick(&owing) else {
            return self.close();
        };
        let action = (self.viewer(Some(seat)).bot(level, rng))
            .ok_or_else(|| ActError::Fault(format!("seat {seat} has no move")))?;
        self.act(seat, &action, Actor::Bot, None)
    }
}

impl Record {
    /// Plays a whole round with bots of one level. `rng` serves the bots.
    pub fn self_played(
        rules: &dyn Rules,
        opening: Opening,
        level: Level,
        rng: &mut Rng,
    ) -> Result<Self, ActError> {
        let (mut round, deal) = Round::start(rules, &opening)?;
        let mut actions = vec![deal];
        while round.outcome().is_none() && round.sequence_number() < LONGEST_PLAYOUT {
            actions.push(round.advance(level, rng)?);
        }
        Self::new(opening, actions, Vec::new())
            .ok_or_else(|| ActError::Fault("the round did not end".to_owned()))
    }
}
