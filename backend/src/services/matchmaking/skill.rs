//! Ratings by the Weng-Lin method, which takes any number of seats, on a scale like Elo's.

use paizhuo_shared::protocol::Rating;
use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

const FIRST_RATING: f64 = 1500.0;
const FIRST_DEVIATION: f64 = 350.0;
/// Keeps a veteran's rating able to move.
const LEAST_DEVIATION: f64 = 60.0;
const PROVISIONAL_DEVIATION: f64 = 200.0;
/// How much one round's result owes to luck, in rating points.
const LUCK: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Skill {
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
}

impl Default for Skill {
    fn default() -> Self {
        Self {
            rating: FIRST_RATING,
            deviation: FIRST_DEVIATION,
        }
    }
}

impl Skill {
    pub(crate) fn shown(self) -> Rating {
        Rating {
            value: self.rating.round() as i32,
            provisional: self.deviation > PROVISIONAL_DEVIATION,
        }
    }

    /// The skills after a round, by seat. Only the order of the scores counts, and equal ones tie.
    pub(crate) fn after(seats: &[(Self, i64)]) -> Vec<Self> {
        let teams: Vec<_> = seats
            .iter()
            .map(|(skill, score)| {
                let ahead = seats.iter().filter(|(_, other)| other > score).count();
                let player = WengLinRating::from((skill.rating, skill.deviation));
                ([player], MultiTeamOutcome::new(ahead))
            })
            .collect();
        let teams: Vec<_> = teams
            .iter()
            .map(|(team, rank)| (team.as_slice(), *rank))
            .collect();
        let config = WengLinConfig {
            beta: LUCK,
            ..WengLinConfig::default()
        };
        let rated = weng_lin_multi_team(&teams, &config).into_iter().flatten();
        rated
            .map(|player| Self {
                rating: player.rating,
                deviation: player.uncertainty.max(LEAST_DEVIATION),
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gains(seats: &[(f64, i64)]) -> Vec<i32> {
        let skill = |rating| Skill {
            rating,
            ..Skill::default()
        };
        let seats: Vec<_> = seats
            .iter()
            .map(|(at, score)| (skill(*at), *score))
            .collect();
        let moved = Skill::after(&seats).into_iter().zip(&seats);
        moved
            .map(|(after, (before, _))| after.shown().value - before.shown().value)
            .collect()
    }

    #[test]
    fn ratings_follow_the_order_of_scores_at_two_three_and_four_seats() {
        let duel = gains(&[(1500.0, 1), (1500.0, -1)]);
        assert!(duel[0] > 0 && duel[1] == -duel[0], "{duel:?}");
        let partners = gains(&[(1500.0, 3), (1500.0, -6), (1500.0, 3)]);
        assert!(partners[0] > 0 && partners[1] < 0 && partners[2] == partners[0]);
        let four = gains(&[(1500.0, -9), (1500.0, 30), (1500.0, 4), (1500.0, -25)]);
        assert!(four[1] > four[2] && four[2] > four[0] && four[0] > four[3]);
        assert_eq!(gains(&[(1500.0, 0); 4]), [0; 4]);
    }

    #[test]
    fn an_upset_moves_ratings_more_than_an_expected_win() {
        let upset = gains(&[(1300.0, 1), (1700.0, -1)])[0];
        let expected = gains(&[(1700.0, 1), (1300.0, -1)])[0];
        assert!(upset > expected && expected > 0, "{upset} {expected}");
    }

    #[test]
    fn a_rating_settles_and_can_still_move() {
        let mut pair = [Skill::default(); 2];
        for round in 0..2000 {
            let after = Skill::after(&[(pair[0], round % 2), (pair[1], 1 - round % 2)]);
            pair = [after[0], after[1]];
        }
        assert!(Skill::default().shown().provisional && !pair[0].shown().provisional);
        assert!(Skill::after(&[(pair[0], 1), (pair[1], 0)])[0].rating > pair[0].rating + 3.0);
    }
}
