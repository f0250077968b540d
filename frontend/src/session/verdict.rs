//! Has the worker check a record against what this browser saw before the deal.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Record, RecordFault, Witness, script};
use paizhuo_shared::protocol::{ApiError, RoundId};
use paizhuo_worker::{Ask, Depth};

use super::shelf::is_local_round;
use super::witness;
use crate::platform::{api, worker};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub(crate) finding: Result<Depth, RecordFault>,
    /// What the record was held to.
    pub(crate) witness: Witness,
}

/// `round` is the one that was asked for, unless the record comes from a file.
pub(crate) async fn verdict(round: Option<&RoundId>, record: Json) -> Result<Verdict, ApiError> {
    let read = record.parse::<Record>().ok();
    let witness = (read.as_ref()).map_or_else(Witness::default, |read| witness::of(round, read));
    let rule = read.map(|read| read.rule);
    // Checking it loads the worker, so with the source the game can be played offline from now on.
    if let Some(rule) = rule
        .as_ref()
        .filter(|_| round.is_some_and(|it| !is_local_round(it)))
    {
        api::keep_source(rule);
    }
    let ask = Ask::Verify {
        record,
        witness: witness.clone(),
    };
    let game = rule.as_ref().map_or("", |rule| &rule.game);
    let finding = match worker::ask_for(game, &ask).await {
        // The other worker can still check the chain.
        Err(_) if game == script::GAME => worker::ask(&ask).await?,
        finding => finding?,
    };
    Ok(Verdict { finding, witness })
}
