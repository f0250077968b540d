//! A finished round's record: whether it holds, and what each viewer knew along the way.

use serde::{Deserialize, Serialize};

use crate::{Games, bad_request};
use paizhuo_shared::Json;
use paizhuo_shared::engine::script;
use paizhuo_shared::engine::{Record, RecordFault, Round, Seat, Witness};
use paizhuo_shared::protocol::ApiError;

/// How much of a sound record could be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    /// The deal and every action were made again by the rules.
    Replayed,
    /// This build lacks the round's logic, so only the commitment and the chain were checked.
    ChainOnly,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Views {
    pub spectator: Json,
    pub seats: Vec<(Seat, Json)>,
}

pub(crate) fn verify(games: Games, record: &Json, witness: &Witness) -> Result<Depth, RecordFault> {
    let record = Record::read(record.as_str())?;
    record.check_chain(witness)?;
    match (games.loader)(&record.rule, Some(record.logic_version)) {
        Ok(rules) => match record.verify(&*rules, witness) {
            // It is of another logic version, or more than this device can run.
            Err(RecordFault::Rule { .. }) => Ok(Depth::ChainOnly),
            verdict => verdict.map(|()| Depth::Replayed),
        },
        Err(error) if error.path == "game" || error.is_unavailable() => Ok(Depth::ChainOnly),
        Err(error) => Err(RecordFault::Rule {
            cause: error.to_string(),
        }),
    }
}

/// Stored events are folded and nothing is decided again, so the newest logic serves for any round.
pub(crate) fn views(games: Games, record: &Json, actions: u32) -> Result<Views, ApiError> {
    let record: Record = record.parse().map_err(bad_request)?;
    if record.rule.game == script::GAME {
        let entries = record.actions.get(..actions as usize);
        let entries = entries.unwrap_or(&record.actions);
        let view = |viewer| script::view_after(entries, viewer).map_err(bad_request);
        let seats = Seat::all(record.setup.seats).map(|seat| Ok((seat, view(Some(seat))?)));
        return Ok(Views {
            seats: seats.collect::<Result<_, ApiError>>()?,
            spectator: view(None)?,
        });
    }
    let rules = games.load(&record.rule, None)?;
    if !rules.seats().contains(record.setup.seats) {
        return Err(bad_request("setup.seats: the rule is not for that many"));
    }
    let mut round = Round::before_deal(&*rules, &record.opening());
    for entry in record.actions.iter().take(actions as usize) {
        round.fold(entry).map_err(bad_request)?;
    }
    let seats = Seat::all(round.seats()).map(|seat| (seat, round.view(Some(seat))));
    Ok(Views {
        seats: seats.collect(),
        spectator: round.view(None),
    })
}
