//! What is at stake, and who pays whom at the end of a round, item by item.

use paizhuo_engine::{Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::{Cards, Config, Public};

/// No real round comes near it. It keeps every score exact in JavaScript.
const HIGHEST_STAKE: i64 = 10_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settlement {
    pub landlord: Seat,
    /// The seat that went out, and so won for its side.
    pub first_out: Seat,
    /// The stake is their product.
    pub factors: Vec<Factor>,
    /// What the landlord wins from, or pays to, each peasant, before `doubles` and `cap`.
    pub stake: i64,
    /// The factor that each seat sealed. Absent without doubling.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubles: Vec<u8>,
    /// The table's cap. Absent unless it cut a payment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cap: Option<u32>,
    pub scores: Vec<i64>,
    /// The cards that each seat was left with.
    pub hands: Vec<Cards>,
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
    /// Always the first factor. A call is a bid of 1.
    Bid,
    /// The rule's `base_points`, where that is not 1.
    Base,
    /// One factor for each. Between two seats, one for all of them: their number, plus 1.
    Rob,
    OpenHand,
    /// One factor for each bomb of wilds and other cards.
    MixedBomb,
    /// One factor for each of the others.
    Bomb,
    Rocket,
    /// 春天: no peasant played.
    Spring,
    /// 反春: the landlord played only the opening lead.
    CounterSpring,
}

impl Public {
    /// What is at stake between the landlord and each peasant so far, before any spring, sealed
    /// factor or cap.
    pub fn stake(&self, config: &Config) -> i64 {
        product(&self.factors(config))
    }

    fn factors(&self, config: &Config) -> Vec<Factor> {
        let mut factors = Vec::new();
        let mut add = |cause, times, count: u8| {
            factors.extend(std::iter::repeat_n(Factor { cause, times }, count.into()))
        };
        let (base, bomb) = (config.base_points, config.natural_bomb_multiplier());
        add(Cause::Bid, self.bid.into(), 1);
        add(Cause::Base, base, (base > 1).into());
        match self.size() {
            2 => add(Cause::Rob, u32::from(self.robs) + 1, self.robs.min(1)),
            _ => add(Cause::Rob, 2, self.robs),
        }
        add(Cause::OpenHand, 2, self.open_hand.is_some().into());
        add(Cause::MixedBomb, config.bomb_multiplier, self.mixed_bombs);
        add(
            Cause::Bomb,
            bomb,
            self.bombs.saturating_sub(self.mixed_bombs),
        );
        add(Cause::Rocket, bomb, self.rocket.into());
        factors
    }
}

fn product(factors: &[Factor]) -> i64 {
    let times = factors.iter().map(|factor| i64::from(factor.times));
    times.fold(1, i64::saturating_mul).min(HIGHEST_STAKE)
}

impl Settlement {
    pub(super) fn new(
        config: &Config,
        public: &Public,
        landlord: Seat,
        first_out: Seat,
        hands: Vec<Cards>,
    ) -> Self {
        let landlord_won = first_out == landlord;
        let peasants = || Seat::all(public.size()).filter(move |seat| *seat != landlord);
        let spring = match landlord_won {
            true => (peasants().all(|seat| public.seat(seat).plays == 0)).then_some(Cause::Spring),
            false => (public.seat(landlord).plays == 1).then_some(Cause::CounterSpring),
        };
        let (mut factors, times) = (public.factors(config), config.spring_multiplier);
        factors.extend(spring.map(|cause| Factor { cause, times }));
        let stake = product(&factors);
        let (mut scores, mut cap) = (vec![0; public.size().into()], None);
        for peasant in peasants() {
            let owed = stake * public.doubled(peasant);
            let paid = config.house_rules.capped(owed);
            cap = cap.or((paid < owed).then_some(config.house_rules.cap));
            let to_landlord = if landlord_won { paid } else { -paid };
            scores[peasant.index()] -= to_landlord;
            scores[landlord.index()] += to_landlord;
        }
        Self {
            landlord,
            first_out,
            factors,
            stake,
            doubles: public.seats.iter().filter_map(|seat| seat.factor).collect(),
            cap,
            scores,
            hands,
        }
    }

    pub fn landlord_won(&self) -> bool {
        self.first_out == self.landlord
    }

    pub(super) fn outcome(&self) -> Outcome {
        let won = |seat: &Seat| (*seat == self.landlord) == self.landlord_won();
        let seats = Seat::all(self.scores.len() as u8);
        Outcome::played(self.scores.clone(), seats.filter(won).collect())
    }
}
