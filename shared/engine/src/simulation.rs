//! Many rounds among bots, and what they say of a rule and of each bot's strength.

use serde::{Deserialize, Serialize};

use super::{ActError, Digest, Level, Rng, Rules, Setup};

/// A number of rounds, in deals. Each deal is played once for each rotation of the bots through
/// the seats, so that the luck of the cards falls on all of them alike.
pub struct Simulation<'a> {
    rules: &'a dyn Rules,
    bots: &'a [Level],
    rounds: u32,
    seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SimulationError {
    #[error("this rule needs {} bots, one for each seat, and {given} were named", wanted(*.min, *.max))]
    Seats { min: u8, max: u8, given: usize },
    #[error("round {round} failed: {cause}")]
    Round { round: u32, cause: ActError },
}

fn wanted(min: u8, max: u8) -> String {
    if min == max {
        min.to_string()
    } else {
        format!("{min} to {max}")
    }
}

/// Sums over some of a simulation's deals. They are whole numbers, so the order in which deals are
/// played and merged changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    deals: u32,
    rounds: u32,
    /// Each deal's number of rounds, squared. The last deal may be short.
    rounds_squared: u64,
    actions: u64,
    draws: u32,
    /// The highest score of each round, summed.
    top_scores: i128,
    highest_score: i64,
    bots: Vec<BotTally>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct BotTally {
    wins: u32,
    score: i128,
    /// The bot's total in each deal, squared.
    score_squared: i128,
    /// The bot's total in each deal, times that deal's number of rounds.
    score_by_rounds: i128,
}

/// What a simulation found. The lists are in the order of its bots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Summary {
    pub rounds: u32,
    /// The seats' actions in all rounds.
    pub actions: u64,
    pub draws: u32,
    /// The mean of each round's highest score, and the highest of all.
    pub mean_top_score: f64,
    pub highest_score: i64,
    pub wins: Vec<u32>,
    pub mean_score: Vec<f64>,
    /// The standard error of each mean. It is `null` with fewer than two deals.
    pub score_stderr: Vec<Option<f64>>,
}

impl<'a> Simulation<'a> {
    pub fn new(
        rules: &'a dyn Rules,
        bots: &'a [Level],
        rounds: u32,
        seed: u64,
    ) -> Result<Self, SimulationError> {
        let (seats, given) = (rules.seats(), bots.len());
        if !u8::try_from(given).is_ok_and(|given| given > 0 && seats.contains(given)) {
            let (min, max) = (seats.min, seats.max);
            return Err(SimulationError::Seats { min, max, given });
        }
        Ok(Self {
            rules,
            bots,
            rounds,
            seed,
        })
    }

    pub fn deals(&self) -> u32 {
        self.rounds.div_ceil(self.bots.len() as u32)
    }

    /// The tally of no deals.
    pub fn tally(&self) -> Tally {
        Tally::empty(self.bots.len())
    }

    /// Plays every round of one deal, counted from 0. Deals may be played on several threads.
    pub fn play_deal(&self, deal: u32) -> Result<Tally, SimulationError> {
        let seats = self.bots.len();
        let before = deal.saturating_mul(seats as u32);
        let rounds = self.rounds.saturating_sub(before).min(seats as u32);
        let key =
            |purpose: &[u8]| Digest::of(&[purpose, &self.seed.to_be_bytes(), &deal.to_be_bytes()]);
        let (seed, mut rng) = (key(b"deal"), Rng::from_key(key(b"bots").0));
        let setup = Setup::first(seats as u8);
        let mut seated = self.bots.to_vec();
        let mut tally = self.tally();
        for turn in 0..rounds {
            let round = before + turn + 1;
            let playout = (self.rules.play_out(&setup, seed, &seated, &mut rng))
                .map_err(|cause| SimulationError::Round { round, cause })?;
            let outcome = playout.outcome;
            tally.actions += u64::from(playout.actions);
            tally.draws += u32::from(outcome.winners.is_empty());
            let top = outcome.scores.iter().copied().max().unwrap_or(0);
            tally.top_scores += i128::from(top);
            tally.highest_score = tally.highest_score.max(top);
            for (place, bot) in tally.bots.iter_mut().enumerate() {
                let seat = (place + turn as usize) % seats;
                bot.score += i128::from(outcome.scores.get(seat).copied().unwrap_or(0));
                bot.wins += u32::from(outcome.winners.iter().any(|won| won.index() == seat));
            }
            seated.rotate_right(1);
        }
        Ok(tally.into_deal(rounds))
    }

    /// Plays every deal on this thread.
    pub fn run(&self) -> Result<Summary, SimulationError> {
        let mut tally = self.tally();
        for deal in 0..self.deals() {
            tally.merge(&self.play_deal(deal)?);
        }
        Ok(tally.summary())
    }
}

impl Tally {
    fn empty(bots: usize) -> Self {
        Self {
            highest_score: i64::MIN,
            bots: vec![BotTally::default(); bots],
            ..Self::default()
        }
    }

    /// Completes the sums of one deal from its bots' totals.
    fn into_deal(mut self, rounds: u32) -> Self {
        self.deals = u32::from(rounds > 0);
        self.rounds = rounds;
        self.rounds_squared = u64::from(rounds).pow(2);
        for bot in &mut self.bots {
            bot.score_squared = bot.score.saturating_mul(bot.score);
            bot.score_by_rounds = bot.score * i128::from(rounds);
        }
        self
    }

    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    pub fn merge(&mut self, other: &Self) {
        self.deals += other.deals;
        self.rounds += other.rounds;
        self.rounds_squared += other.rounds_squared;
        self.actions += other.actions;
        self.draws += other.draws;
        self.top_scores += other.top_scores;
        self.highest_score = self.highest_score.max(other.highest_score);
        for (bot, more) in self.bots.iter_mut().zip(&other.bots) {
            bot.wins += more.wins;
            bot.score += more.score;
            bot.score_squared = bot.score_squared.saturating_add(more.score_squared);
            bot.score_by_rounds += more.score_by_rounds;
        }
    }

    pub fn summary(&self) -> Summary {
        Summary {
            rounds: self.rounds,
            actions: self.actions,
            draws: self.draws,
            mean_top_score: self.top_scores as f64 / f64::from(self.rounds.max(1)),
            highest_score: self.highest_score,
            wins: self.bots.iter().map(|bot| bot.wins).collect(),
            mean_score: self.bots.iter().map(|bot| self.mean(bot)).collect(),
            score_stderr: self.bots.iter().map(|bot| self.stderr(bot)).collect(),
        }
    }

    fn mean(&self, bot: &BotTally) -> f64 {
        bot.score as f64 / f64::from(self.rounds.max(1))
    }

    /// The rounds of one deal share their cards, so only deals are independent. This is the
    /// cluster-robust estimate, from how far each deal's total lies from what the mean predicts.
    fn stderr(&self, bot: &BotTally) -> Option<f64> {
        let (mean, deals) = (self.mean(bot), f64::from(self.deals));
        let spread = bot.score_squared as f64 - 2.0 * mean * bot.score_by_rounds as f64
            + mean * mean * self.rounds_squared as f64;
        (self.deals > 1)
            .then(|| (spread.max(0.0) * deals / (deals - 1.0)).sqrt() / f64::from(self.rounds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::conformance::duel;

    /// One bot's summary, from its score in each round of each deal.
    fn summarise(deals: &[&[i128]]) -> (f64, Option<f64>) {
        let mut tally = Tally::empty(1);
        for scores in deals {
            let mut deal = Tally::empty(1);
            deal.bots[0].score = scores.iter().sum();
            tally.merge(&deal.into_deal(scores.len() as u32));
        }
        let summary = tally.summary();
        (summary.mean_score[0], summary.score_stderr[0])
    }

    #[test]
    fn the_error_is_taken_over_deals_and_not_over_rounds() {
        // Luck that cancels within each deal leaves no doubt.
        assert_eq!(summarise(&[&[9, -7], &[-3, 5]]), (1.0, Some(0.0)));
        // A deal played twice to the same score is one observation: 1 and 5 give 3 ± 2.
        assert_eq!(summarise(&[&[1, 1], &[5, 5]]), (3.0, Some(2.0)));
        assert_eq!(summarise(&[&[1, 5]]), (3.0, None));
    }

    #[test]
    fn a_short_last_deal_counts_for_its_own_rounds() {
        // The totals 2 and 7 lie 4 from the predicted 6 and 3: √((16 + 16) × 2) / 3.
        assert_eq!(summarise(&[&[1, 1], &[7]]), (3.0, Some(8.0 / 3.0)));
    }

    #[test]
    fn each_score_goes_to_its_bot_whichever_seat_it_held() {
        let rules = duel::rules(None);
        let run = |bots: [Level; 2]| Simulation::new(&*rules, &bots, 401, 7)?.run();
        let summary = run([Level::Normal, Level::Random]).unwrap();
        assert_eq!(summary.rounds, 401);
        assert_eq!(summary.wins.iter().sum::<u32>() + summary.draws, 401);
        assert!(summary.mean_score[0] > 3.0 * summary.score_stderr[0].unwrap());
        assert!(run([Level::Random, Level::Normal]).unwrap().mean_score[0] < 0.0);
        assert_eq!(run([Level::Normal, Level::Random]), Ok(summary));
    }

    #[test]
    fn the_bots_must_fill_the_seats() {
        let rules = duel::rules(None);
        let error = Simulation::new(&*rules, &[Level::Easy; 3], 1, 1).err();
        assert_eq!(
            error.unwrap().to_string(),
            "this rule needs 2 bots, one for each seat, and 3 were named"
        );
    }
}
