//! Ratings by the Weng-Lin method, which takes any number of teams, on a scale like Elo's.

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

    /// The skills after a result, team by team. Each team comes with its score, of which only the
    /// order counts; equal ones tie.
    ///
    /// A team is as strong as its members' mean, since a game that sets one against two makes up
    /// for their number.
    pub(crate) fn after(teams: &[(Vec<Self>, i64)]) -> Vec<Vec<Self>> {
        let means: Vec<_> = teams.iter().map(|(team, _)| [mean(team)]).collect();
        let rank = |score: &i64| teams.iter().filter(|(_, other)| other > score).count();
        let ranked: Vec<_> = (means.iter().zip(teams))
            .map(|(mean, (_, score))| (&mean[..], MultiTeamOutcome::new(rank(score))))
            .collect();
        let config = WengLinConfig {
            beta: LUCK,
            ..WengLinConfig::default()
        };
        let rated = weng_lin_multi_team(&ranked, &config).into_iter().flatten();
        (teams.iter().zip(means.iter().flatten()).zip(rated))
            .map(|(((team, _), before), after)| {
                let moved = |member: &Self| member.following(team.len(), before, &after);
                team.iter().map(moved).collect()
            })
            .collect()
    }

    /// What was learnt of a team's mean is put down to its members, most to the least known.
    fn following(self, size: usize, before: &WengLinRating, after: &WengLinRating) -> Self {
        let (own, teams) = (self.deviation.powi(2), before.uncertainty.powi(2));
        let share = own / size as f64 / teams;
        let learnt = share.powi(2) * (teams - after.uncertainty.powi(2));
        Self {
            rating: self.rating + share * (after.rating - before.rating),
            deviation: (own - learnt).sqrt().max(LEAST_DEVIATION),
        }
    }
}

fn mean(team: &[Skill]) -> WengLinRating {
    let size = team.len() as f64;
    let variance: f64 = team.iter().map(|skill| skill.deviation.powi(2)).sum();
    WengLinRating {
        rating: team.iter().map(|skill| skill.rating).sum::<f64>() / size,
        uncertainty: variance.sqrt() / size,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(rating: f64, deviation: f64) -> Skill {
        Skill { rating, deviation }
    }

    /// For newcomers with these ratings, in the order given.
    fn gains(teams: &[(&[f64], i64)]) -> Vec<i32> {
        let skills = |team: &[f64]| team.iter().map(|it| at(*it, FIRST_DEVIATION)).collect();
        let rated: Vec<_> = teams.iter().map(|it| (skills(it.0), it.1)).collect();
        let before = teams.iter().flat_map(|(team, _)| *team);
        let moved = Skill::after(&rated).into_iter().flatten().zip(before);
        moved
            .map(|(after, before)| (after.rating - before).round() as i32)
            .collect()
    }

    const ONE: &[f64] = &[1500.0];
    const TWO: &[f64] = &[1500.0; 2];

    #[test]
    fn ratings_follow_the_order_of_scores_at_two_three_and_four_seats() {
        let duel = gains(&[(ONE, 1), (ONE, -1)]);
        assert!(duel[0] > 0 && duel[1] == -duel[0], "{duel:?}");
        let tied = gains(&[(ONE, 3), (ONE, -6), (ONE, 3)]);
        assert!(tied[0] > 0 && tied[1] < 0 && tied[2] == tied[0]);
        let four = gains(&[(ONE, -9), (ONE, 30), (ONE, 4), (ONE, -25)]);
        assert!(four[1] > four[2] && four[2] > four[0] && four[0] > four[3]);
        assert_eq!(gains(&[(ONE, 0); 4]), [0; 4]);
    }

    #[test]
    fn an_upset_moves_ratings_more_than_an_expected_win() {
        let upset = gains(&[(&[1300.0], 1), (&[1700.0], -1)])[0];
        let expected = gains(&[(&[1700.0], 1), (&[1300.0], -1)])[0];
        assert!(upset > expected && expected > 0, "{upset} {expected}");
    }

    #[test]
    fn partners_move_together_by_their_mean() {
        let even = gains(&[(TWO, 1), (TWO, 0)]);
        assert!(even[0] > 0 && even == [even[0], even[0], -even[0], -even[0]]);
        assert_eq!(gains(&[(&[1100.0, 1900.0], 1), (TWO, 0)]), even);
        assert!(gains(&[(&[1500.0, 1900.0], 1), (TWO, 0)])[0] < even[0]);
        let three = gains(&[(TWO, 0), (TWO, 7), (TWO, 2)]);
        assert!(three[2] > 0 && three[4] == 0 && three[0] < 0, "{three:?}");
    }

    #[test]
    fn one_against_two_is_an_even_game() {
        assert_eq!(gains(&[(ONE, 0), (TWO, 0)]), [0; 3]);
        let (won, lost) = (gains(&[(ONE, 1), (TWO, 0)]), gains(&[(ONE, 0), (TWO, 1)]));
        assert!(won[0] > 0 && won[0] == -lost[0], "{won:?} {lost:?}");
        assert!(won.iter().sum::<i32>().abs() <= 1, "{won:?}");
    }

    #[test]
    fn a_newcomer_moves_more_than_a_veteran_partner() {
        let mixed = vec![Skill::default(), at(1500.0, 80.0)];
        let after = Skill::after(&[(mixed.clone(), 1), (mixed, 0)]).remove(0);
        assert!(after[0].rating > after[1].rating && after[1].rating > 1500.0);
        assert!(after[0].deviation < FIRST_DEVIATION && after[1].deviation < 80.0);
    }

    #[test]
    fn a_rating_settles_and_can_still_move() {
        let mut pair = vec![vec![Skill::default()]; 2];
        let play = |pair: &[Vec<Skill>], won| {
            Skill::after(&[(pair[0].clone(), won), (pair[1].clone(), 1 - won)])
        };
        for round in 0..2000 {
            pair = play(&pair, round % 2);
        }
        assert!(Skill::default().shown().provisional && !pair[0][0].shown().provisional);
        assert!(play(&pair, 1)[0][0].rating > pair[0][0].rating + 3.0);
    }
}
