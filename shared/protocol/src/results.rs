//! What a site learns of its users' rounds, and the ladder that it keeps here.

use paizhuo_engine::{Lapse, Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::{Rating, RoundId, RuleId, TableId};

/// The `data` of a `round.finished` webhook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SiteResult {
    /// Counted from 1 for each site, in the order in which the rounds ended.
    pub cursor: u64,
    pub round_id: RoundId,
    pub table_id: TableId,
    pub rule_id: RuleId,
    pub round_number: u32,
    pub ended: u64,
    /// Whether this site opened the table. At any other, the players chose the terms.
    pub locked: bool,
    /// Whether the table had more rounds to play.
    pub goes_on: bool,
    pub outcome: Outcome,
    pub players: Vec<SitePlayer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SitePlayer {
    pub seat: Seat,
    /// `null` for anybody who is not this site's user.
    pub sub: Option<String>,
    /// Whether the seat was dealt to one of the table's own bots.
    pub bot: bool,
    /// Set if the person did not play all of the round.
    pub absent: Option<Lapse>,
    /// How many of the seat's moves were made because its time ran out.
    pub timeouts: u32,
    /// Set if the round moved the site's ladder.
    pub rating: Option<RatingMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RatingMove {
    pub before: i32,
    pub after: i32,
}

/// The answer to `GET /api/site/results`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SiteResults {
    /// Oldest first.
    pub items: Vec<SiteResult>,
    /// The `after` of the next request.
    pub cursor: u64,
    /// Whether that would find more already.
    pub more: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct LadderLine {
    /// A member is told only their own.
    pub sub: Option<String>,
    pub nickname: String,
    pub rating: Rating,
    pub rounds: u64,
}

/// How the posting of one result stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Delivery {
    /// Its `webhook-id`.
    pub id: String,
    pub site: String,
    pub round_id: RoundId,
    pub rule_id: RuleId,
    pub ended: u64,
    /// Since it was stored, or last resent.
    pub tries: u32,
    /// When it is tried next, if it is.
    pub due: Option<u64>,
    pub delivered: Option<u64>,
    /// What went wrong at the last try.
    pub problem: Option<String>,
}
