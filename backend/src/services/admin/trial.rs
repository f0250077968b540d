//! Rounds among bots, to see how a rule plays before it is published. Live tables share the
//! machine, so there is one trial at a time, on one thread, for a few seconds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use paizhuo_shared::engine::{Level, Rules, Simulation};
use paizhuo_shared::games;
use paizhuo_shared::protocol::{ApiError, RuleId, Trial, TrialRequest};
use tokio::sync::Semaphore;

use super::{RuleDesk, draft};
use crate::base::errors::{Answer, bad_request, too_many};

const USUAL_ROUNDS: u32 = 200;
const MOST_ROUNDS: u32 = 10_000;
/// No deal begins after this.
const TIME: Duration = Duration::from_secs(5);

pub(crate) struct Trials(Arc<Semaphore>);

impl Trials {
    pub(crate) fn new() -> Self {
        Self(Arc::new(Semaphore::new(1)))
    }

    pub(crate) async fn run(
        &self,
        desk: RuleDesk,
        id: &RuleId,
        asked: TrialRequest,
    ) -> Answer<Trial> {
        let rounds = asked.rounds.unwrap_or(USUAL_ROUNDS);
        if !(1..=MOST_ROUNDS).contains(&rounds) {
            let cause = format!("must be from 1 to {MOST_ROUNDS}");
            return Err(bad_request("rounds", cause));
        }
        let mut rule = desk.rulebook.stored(id)?;
        if let Some(config) = asked.config_json {
            rule.config_json = games::respelt(&rule.game, draft::config(config)?);
        }
        let rules = desk.rulebook.playable(&rule)?;
        let turn = (self.0.clone().try_acquire_owned())
            .map_err(|_| too_many("trial_running", "another trial is running; wait for it"))?;
        desk.store.audit(&desk.actor.deed("rule.try", id)).await?;
        // The turn goes with the job, which runs on even if its caller stops waiting.
        let job = move || {
            let _turn = turn;
            let usual = || vec![Level::default(); rules.seats().min.into()];
            let bots = asked.bots.unwrap_or_else(usual);
            play(&*rules, bots, rounds, asked.seed.unwrap_or(1))
        };
        (tokio::task::spawn_blocking(job).await)
            .unwrap_or_else(|_| Err(failed("the game panicked")))
    }
}

fn play(rules: &dyn Rules, bots: Vec<Level>, rounds: u32, seed: u64) -> Answer<Trial> {
    let simulation =
        Simulation::new(rules, &bots, rounds, seed).map_err(|error| bad_request("bots", error))?;
    let (mut tally, started) = (simulation.tally(), Instant::now());
    for deal in (0..simulation.deals()).take_while(|deal| *deal == 0 || started.elapsed() < TIME) {
        tally.merge(&simulation.play_deal(deal).map_err(failed)?);
    }
    Ok(Trial {
        cut_short: tally.rounds() < rounds,
        summary: tally.summary(),
        bots,
    })
}

fn failed(cause: impl std::fmt::Display) -> ApiError {
    bad_request("trial", cause).because("trial_failed")
}
