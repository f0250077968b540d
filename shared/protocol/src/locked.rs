//! Tables that a site's server opens for its members, who cannot change the terms.

use paizhuo_engine::{Json, Level, Pace};
use serde::{Deserialize, Serialize};

use super::{Forfeit, RuleId, Table};

/// What players may do at a locked table only if its site allows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Liberty {
    Remove,
    Pause,
    Settings,
    Autoplay,
    Hints,
    Invite,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Locked {
    pub site: String,
    /// On the site's own ladder.
    pub rated: bool,
    /// Only the site's users may sit or watch.
    pub members_only: bool,
    pub allow: Vec<Liberty>,
    /// Whoever is not there and ready by then forfeits.
    pub forfeit_at: Option<u64>,
    /// From the first deal on: how long a player may be offline, or keep the others from the next round.
    pub forfeit_seconds: u32,
    /// Set while those seconds run for somebody.
    pub forfeit: Option<Forfeit>,
}

/// The body of `POST /api/site/tables`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct NewSiteTable {
    pub rule_id: RuleId,
    /// From seat 0 on.
    pub seats: Vec<KeptSeat>,
    pub name: Option<String>,
    pub rounds: Option<u32>,
    pub turn_seconds: Option<u32>,
    pub pace: Option<Pace>,
    pub house_rules: Option<Json>,
    #[serde(default)]
    pub rated: bool,
    /// True unless given.
    pub members_only: Option<bool>,
    #[serde(default)]
    pub allow: Vec<Liberty>,
    pub forfeit_at: Option<u64>,
    /// 120 unless given.
    pub forfeit_seconds: Option<u32>,
}

/// It has either `sub` or `bot`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct KeptSeat {
    /// As in the member's tokens: a string or a whole number.
    pub sub: Option<Json>,
    /// For a member who has never signed in.
    pub name: Option<String>,
    pub bot: Option<Level>,
}

impl Table {
    /// As far as its site or quick match has a say. Some of it is also for the owner alone.
    pub fn allows(&self, liberty: Liberty) -> bool {
        match (&self.locked, &self.matched, liberty) {
            (Some(locked), ..) => locked.allow.contains(&liberty),
            (_, None, _) | (.., Liberty::Invite | Liberty::Rematch) => true,
            (_, Some(matched), Liberty::Autoplay | Liberty::Hints) => !matched.rated,
            _ => false,
        }
    }

    /// By quick match, or on a site's ladder.
    pub fn is_rated(&self) -> bool {
        self.matched.iter().any(|it| it.rated) || self.locked.iter().any(|it| it.rated)
    }
}
