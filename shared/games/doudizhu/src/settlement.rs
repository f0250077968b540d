//! Who pays whom at the end of a round, item by item.

use paizhuo_engine::{Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::{Cards, Config, Public, SEATS};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settlement {
    pub landlord: Seat,
    /// The seat that emptied its hand, and so won for its side.
    pub first_out: Seat,
    /// The stake is their product.
    pub factors: Vec<Factor>,
    /// What the landlord wins from, or pays to, each peasant.
    pub stake: i64,
    pub scores: [i64; 3],
    /// The cards that each seat was left with.
    pub hands: [Cards; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Factor {
    pub cause: Cause,
    pub times: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Always the first factor.
    Bid,
    /// The rule's `base_points`, where that is not 1.
    Base,
    /// One factor for each.
    Bomb,
    Rocket,
    /// 春天: neither peasant played.
    Spring,
    /// 反春: the landlord played only the opening lead.
    CounterSpring,
}

impl Settlement {
    pub(super) fn new(
        config: &Config,
        public: &Public,
        landlord: Seat,
        first_out: Seat,
        hands: [Cards; 3],
    ) -> Self {
        let landlord_won = first_out == landlord;
        let silent = |seat| seat == landlord || public.seat(seat).plays == 0;
        let spring = Seat::all(SEATS).all(silent);
        let counter_spring = !landlord_won && public.seat(landlord).plays == 1;
        let (base, bomb) = (config.base_points, config.bomb_multiplier);
        let for_spring = config.spring_multiplier;
        let mut factors = Vec::new();
        let mut add = |cause, times, count: u8| {
            factors.extend(std::iter::repeat_n(Factor { cause, times }, count.into()))
        };
        add(Cause::Bid, public.bid.into(), 1);
        add(Cause::Base, base, (base > 1).into());
        add(Cause::Bomb, bomb, public.bombs);
        add(Cause::Rocket, bomb, public.rocket.into());
        add(Cause::Spring, for_spring, spring.into());
        add(Cause::CounterSpring, for_spring, counter_spring.into());
        let stake: i64 = factors.iter().map(|it| i64::from(it.times)).product();
        let from_each = if landlord_won { stake } else { -stake };
        let score = |seat| from_each * if Seat(seat) == landlord { 2 } else { -1 };
        Self {
            landlord,
            first_out,
            factors,
            stake,
            scores: [0, 1, 2].map(score),
            hands,
        }
    }

    pub fn landlord_won(&self) -> bool {
        self.first_out == self.landlord
    }

    pub(super) fn outcome(&self) -> Outcome {
        let won = |seat: &Seat| (*seat == self.landlord) == self.landlord_won();
        Outcome::played(self.scores.into(), Seat::all(SEATS).filter(won).collect())
    }
}
