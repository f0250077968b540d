//! A table's question, while it is with the bots' threads.

use std::time::Duration;

use cpu_time::ThreadTime;
use futures_util::future::{BoxFuture, Either};
use paizhuo_shared::engine::Level;
use paizhuo_shared::table::{Host, Input, Question};
use tokio::time::{Instant, sleep_until};

use super::Tables;
use super::lanes::Lane;
use crate::base::metrics::METRICS;

/// A hard bot that has waited this long for a thread does not search, so a queue of them soon clears.
const LONG_QUEUE: Duration = Duration::from_millis(200);

pub(super) struct Thinking {
    /// Set if the table plays a logic file.
    pub(super) lane: Option<Lane>,
    thought: Option<BoxFuture<'static, Box<Input>>>,
}

impl Thinking {
    pub(super) fn new(lane: Option<Lane>) -> Self {
        let thought = None;
        Self { lane, thought }
    }

    pub(super) fn begin(&mut self, tables: &Tables, mut question: Question) {
        let (asked, due) = (Instant::now(), tables.pulse.instant(question.due));
        let mut rng = tables.rng();
        let think = move || {
            if asked.elapsed() > LONG_QUEUE {
                question.level = question.level.map(|level| level.min(Level::Normal));
            }
            let began = ThreadTime::try_now();
            let thought = question.think(&mut rng);
            if let Ok(time) = began.and_then(|began| began.try_elapsed()) {
                METRICS.bot_time.note(time);
            }
            thought
        };
        let thought = match self.lane.clone() {
            Some(lane) => Either::Left(lane.think(think)),
            None => Either::Right(tables.bots.clone().run(think)),
        };
        self.thought = Some(Box::pin(async move {
            // Without its thought, the table asks again once it has been loaded again.
            let input = thought.await.map_or(Input::Overtaken, Input::Thought);
            if Instant::now() < due {
                sleep_until(due).await;
            }
            Box::new(input)
        }));
    }

    /// Gives up its place in the threads' queue.
    pub(super) fn stop(&mut self) {
        self.thought = None;
    }

    /// Waits for the thought, or for ever if there is none.
    pub(super) async fn end(&mut self) -> Box<Input> {
        let Some(thought) = &mut self.thought else {
            return std::future::pending().await;
        };
        let input = thought.await;
        self.stop();
        input
    }
}
