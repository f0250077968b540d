//! What a round's places are worth, and the climb from 2 to the goal.

use paizhuo_engine::{Outcome, Seat, Standing};
use serde::{Deserialize, Serialize};

use super::state::is_over;
use super::{Cards, Finish, HouseRules, Rank, SEATS, partner, team};

/// In a match's scores a level is 2 to 14, and the team that has won at the goal has this.
pub const PASSED: i64 = 15;

fn number(level: Rank) -> u8 {
    level.steps_from(Rank::TWO) + 2
}

/// The level with this number, from 2 to 14.
pub fn level_of(number: u8) -> Rank {
    Rank::at((number % 13 + 10) % 13)
}

/// How a match stands between rounds. Each pair of values is for the even and the odd seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Ladder {
    pub levels: [Rank; 2],
    /// The team whose own the coming round is.
    pub owner: Option<u8>,
    pub failures: [u8; 2],
    /// The team that has won the match.
    pub winner: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Carry {
    pub places: Vec<Seat>,
    pub ladder: Option<Ladder>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settlement {
    /// All four seats, or after a one-two only its winners.
    pub places: Vec<Seat>,
    /// What each winner scores, and the levels that they go up as far as the goal.
    pub gain: u8,
    /// The round's owner was at the goal, and did not win the match.
    pub failed: bool,
    /// After this round.
    pub ladder: Option<Ladder>,
    /// The cards that each seat was left with.
    pub hands: [Cards; 4],
}

impl Ladder {
    pub(super) const FOOT: Self = Self {
        levels: [Rank::TWO; 2],
        owner: None,
        failures: [0; 2],
        winner: None,
    };

    /// That of the coming round.
    pub fn level(self) -> Rank {
        (self.owner).map_or(Rank::TWO, |team| self.levels[usize::from(team % 2)])
    }

    pub(super) fn standing(self) -> Standing {
        let score = |team: u8| match self.winner == Some(team) {
            true => PASSED,
            false => number(self.levels[usize::from(team)]).into(),
        };
        Standing {
            scores: vec![score(0), score(1)],
            decided: self.winner.is_some(),
        }
    }

    /// Takes in a round that `winner` has won, and says whether its owner has failed at the goal.
    fn climb(&mut self, rules: HouseRules, winner: usize, gain: u8) -> bool {
        let goal = number(rules.goal);
        let owner = self.owner.map(|team| usize::from(team % 2));
        let trying = owner.filter(|team| number(self.levels[*team]) >= goal);
        self.levels[winner] = level_of((number(self.levels[winner]) + gain).min(goal));
        self.owner = Some(winner as u8);
        let Some(trying) = trying else {
            return false;
        };
        let enough = match rules.finish {
            Finish::NotLast => 2,
            Finish::OneTwo => 3,
        };
        if trying == winner && gain >= enough {
            self.winner = self.owner;
            return false;
        }
        self.failures[trying] = self.failures[trying].saturating_add(1);
        if (1..=self.failures[trying]).contains(&rules.tries) {
            (self.levels[trying], self.failures[trying]) = (Rank::TWO, 0);
        }
        true
    }
}

impl Carry {
    /// Whether a round can follow from it. A won match is followed by a new one, and a record's
    /// file may hold anything.
    pub(super) fn goes_on(&self) -> bool {
        let placed = Seat::all(SEATS).filter(|seat| self.places.contains(seat));
        let is_sound = |ladder: Ladder| ladder.winner.is_none() && ladder.level() <= Rank::TWO;
        is_over(&self.places)
            && placed.count() == self.places.len()
            && self.ladder.is_none_or(is_sound)
    }
}

impl Settlement {
    /// `out` has the seats that are out at the end of a round.
    pub(super) fn new(
        rules: HouseRules,
        mut ladder: Option<Ladder>,
        out: &[Seat],
        hands: [Cards; 4],
    ) -> Self {
        let (mut places, first) = (out.to_vec(), out.first().copied().unwrap_or_default());
        let gain = match out.iter().position(|seat| *seat == partner(first)) {
            Some(1) => rules.one_two_levels,
            Some(2) => 2,
            _ => 1,
        };
        if out.len() == 3 {
            places.extend(Seat::all(SEATS).filter(|seat| !out.contains(seat)));
        }
        let failed = (ladder.as_mut()).is_some_and(|it| it.climb(rules, team(first), gain));
        Self {
            places,
            gain,
            failed,
            ladder,
            hands,
        }
    }

    pub fn first(&self) -> Seat {
        self.places.first().copied().unwrap_or_default()
    }

    pub(super) fn outcome(&self) -> Outcome {
        let won = |seat: &Seat| team(*seat) == team(self.first());
        let score = |seat| i64::from(self.gain) * if won(&seat) { 1 } else { -1 };
        let seats = Seat::all(SEATS);
        Outcome::played(
            seats.clone().map(score).collect(),
            seats.filter(won).collect(),
        )
    }

    pub(super) fn carry(&self) -> Carry {
        let (places, ladder) = (self.places.clone(), self.ladder);
        Carry { places, ladder }
    }
}
