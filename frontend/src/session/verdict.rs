//! Has the worker check a record against what this browser saw before the deal.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Record, RecordFault, Witness};
use paizhuo_shared::protocol::{ApiError, RoundId};
use paizhuo_worker::{Ask, Depth};

use super::witness;
use crate::platform::worker;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub(crate) finding: Result<Depth, RecordFault>,
    /// What the record was held to.
    pub(crate) witness: Witness,
}

/// `round` is the one that was asked for, unless the record comes from a file.
pub(crate) async fn verdict(round: Option<&RoundId>, record: Json) -> Result<Verdict, ApiError> {
    let read = record.parse::<Record>();
    let witness = read.map_or_else(|_| Witness::default(), |read| witness::of(round, &read));
    let ask = Ask::Verify {
        record,
        witness: witness.clone(),
    };
    let finding = worker::ask(&ask).await?;
    Ok(Verdict { finding, witness })
}
