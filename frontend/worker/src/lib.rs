//! What a browser does without a server: tables against bots, hints, reviews, and reading records.
//!
//! The page posts an [`Ask`] to its Web Worker, which calls [`answer`]. The worker keeps nothing: a
//! table travels with each question as the text that the page stores, so every move is also a reload.
//! Logic files have a second worker, which calls [`answer_with`] its own [`Games`].

mod coaching;
mod device;
mod records;
mod saved;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use paizhuo_shared::engine::{Advice, Choice, Judged, Reviewed};
pub use records::{Depth, Views};
pub use table::{Command, NewTable, Report};

use paizhuo_shared::engine::{
    Action, BuiltInRule, ConfigError, RuleRevision, Rules, Seat, Witness,
};
use paizhuo_shared::protocol::{ApiError, ErrorCode, Rule};
use paizhuo_shared::{Json, games};

use self::coaching::Coaches;
use self::saved::Saved;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    /// Answered by the built-in [`Rule`]s.
    Rules,
    /// Answered by the text of [`games::fingerprints`], to compare this build with a native one.
    Fingerprints,
    /// Answered by the best bot's [`Advice`], or `null` if the seat owes no answer.
    Hint {
        rule: RuleRevision,
        seat: Seat,
        view: Json,
    },
    /// Answered by what speaks for an action, as a `Localised`, or `null`.
    Why {
        rule: RuleRevision,
        seat: Seat,
        view: Json,
        action: Action,
    },
    /// Answered by the seat's next few decisions from the index `from`, as [`Reviewed`].
    Review { record: Json, seat: Seat, from: u32 },
    /// Answered by the [`Report`] of a table of one round, which stands after the record's first
    /// `actions`. Of `table`, the rule, house rules, rounds and deal are not used.
    TryFrom {
        table: Box<NewTable>,
        record: Json,
        seat: Seat,
        actions: u32,
    },
    /// Answered by a `Result` of the [`Depth`] of the check or a `RecordFault`.
    Verify { record: Json, witness: Witness },
    /// Answered by the [`Views`] after a record's first `actions`.
    Views { record: Json, actions: u32 },
    /// Answered by each `SeenMove` of a saved table's newest round.
    Moves { saved: Json },
    /// Answered by a [`Report`].
    NewTable(Box<NewTable>),
    /// Answered by a [`Report`], or `null` if `saved`, which is from the report before, is damaged.
    /// `now` is in milliseconds.
    Table {
        saved: Json,
        command: Command,
        now: u64,
    },
}

type Loaded = Result<Arc<dyn Rules>, ConfigError>;

/// What a worker can play. It holds the code of no other game.
#[derive(Clone, Copy)]
pub struct Games {
    /// Readies a revision: at the logic version that a round pinned, or else at the newest.
    pub loader: fn(&RuleRevision, Option<u32>) -> Loaded,
    pub built_in: fn() -> Vec<BuiltInRule>,
    pub fingerprints: fn() -> String,
}

const BUILT_IN: Games = Games {
    loader: |rule, logic_version| games::load(&rule.game, logic_version, &rule.config_json),
    built_in: games::built_in_rules,
    fingerprints: games::fingerprints,
};

/// Takes an [`Ask`] as JSON, and gives a `Result` of its answer or an [`ApiError`] as JSON.
pub fn answer(ask: &str) -> Json {
    read_and_respond(BUILT_IN, Coaches(games::COACHES), ask)
}

/// None of these games has a review.
pub fn answer_with(games: Games, ask: &str) -> Json {
    read_and_respond(games, Coaches(&[]), ask)
}

fn read_and_respond(games: Games, coaches: Coaches, ask: &str) -> Json {
    let ask = serde_json::from_str(ask).map_err(bad_request);
    Json::of(&ask.and_then(|ask| respond(games, coaches, ask)))
}

fn respond(games: Games, coaches: Coaches, ask: Ask) -> Result<Json, ApiError> {
    Ok(match ask {
        Ask::Rules => Json::of(&rules(games)),
        Ask::Fingerprints => Json::of(&(games.fingerprints)()),
        Ask::Hint { rule, seat, view } => Json::of(&coaches.hint(games, &rule, seat, &view)?),
        Ask::Why {
            rule,
            seat,
            view,
            action,
        } => Json::of(&coaches.why(&rule, seat, &view, &action)?),
        Ask::Review { record, seat, from } => Json::of(&coaches.review(&record, seat, from)?),
        Ask::TryFrom {
            table,
            record,
            seat,
            actions,
        } => Json::of(&table::take_up(games, *table, &record, seat, actions)?),
        Ask::Verify { record, witness } => Json::of(&records::verify(games, &record, &witness)),
        Ask::Views { record, actions } => Json::of(&records::views(games, &record, actions)?),
        Ask::Moves { saved } => {
            Json::of(&Saved::read(&saved).map(|it| it.moves()).unwrap_or_default())
        }
        Ask::NewTable(new) => Json::of(&table::create(games, *new)?),
        Ask::Table {
            saved,
            command,
            now,
        } => match Saved::read(&saved) {
            Some(saved) => Json::of(&table::run(games, saved, command, now)?),
            None => Json::null(),
        },
    })
}

fn rules(games: Games) -> Vec<Rule> {
    let listed = (games.built_in)().into_iter().filter_map(|rule| {
        let rules = games.load(&rule.unnumbered(), None).ok()?;
        Some(Rule {
            id: rule.id.into(),
            name: rule.name.en.clone(),
            description: rule.description.en.clone(),
            names: rule.name,
            descriptions: rule.description,
            game: rule.game.to_owned(),
            logic_file: None,
            revision: 0,
            config_json: rule.config_json,
            seats: rules.seats(),
            levels: rules.levels().to_vec(),
            in_pairs: false,
            emblem: None,
            house_rules: None,
            retired: false,
        })
    });
    listed.collect()
}

impl Games {
    fn load(
        self,
        rule: &RuleRevision,
        logic_version: Option<u32>,
    ) -> Result<Arc<dyn Rules>, ApiError> {
        let loaded = (self.loader)(rule, logic_version);
        loaded.map_err(|cause| bad_request(cause).because("unknown_game"))
    }
}

fn bad_request(cause: impl ToString) -> ApiError {
    ApiError::new(ErrorCode::BadRequest, cause.to_string())
}
