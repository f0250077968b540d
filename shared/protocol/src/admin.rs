//! What admins send and are told. None of it holds a view, an event or a secret of a round.

use paizhuo_engine::{Json, Level, Localised, Summary};
use serde::{Deserialize, Serialize};

use super::{RuleId, UserId};

/// A new rule, a change to one, or a rule file. What is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RuleDraft {
    /// For a new rule. It is made from the name unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// For a new rule: the one to start from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy_of: Option<String>,
    /// For a change: the revision that it was made from. It is refused if there is a newer one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub based_on: Option<u32>,
    /// For a change: an earlier revision to start from in place of the newest, with its source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub back_to: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name for Chinese readers, if it is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_zh: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description_zh: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// An object, or a string that holds one as a person would type it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub config_json: Option<Json>,
    /// The name and the text of its JavaScript file, for a game that is not built in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logic_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// One revision of a rule, whether or not it is on offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Revision {
    pub id: RuleId,
    pub revision: u32,
    pub names: Localised,
    pub descriptions: Localised,
    pub game: String,
    pub logic_file: Option<String>,
    pub config_json: Json,
    /// Whether it came with a build.
    pub built_in: bool,
    pub created: u64,
}

/// A rule's newest revision, and whether tables can be opened for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ManagedRule {
    pub newest: Revision,
    pub retired: bool,
    /// Why this build cannot play it.
    pub error: Option<String>,
}

/// Asks for rounds among bots, by a config that need not have been published.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TrialRequest {
    /// As in a draft. The rule's own unless given.
    pub config_json: Option<Json>,
    /// 200 unless given.
    pub rounds: Option<u32>,
    /// A level for each seat. `normal` in the fewest seats unless given.
    pub bots: Option<Vec<Level>>,
    /// 1 unless given.
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Trial {
    pub bots: Vec<Level>,
    /// Whether the time ran out before all the rounds were played.
    pub cut_short: bool,
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ManagedUser {
    pub id: UserId,
    pub nickname: String,
    /// `null` for a guest.
    pub username: Option<String>,
    /// The site that signs them in, if one does, and its id for them.
    pub site: Option<String>,
    pub sub: Option<String>,
    pub admin: bool,
    pub banned: bool,
    pub muted: bool,
    /// Whether they have a socket open.
    pub online: bool,
    pub created: u64,
    /// When they were last here, give or take a day.
    pub seen: u64,
}

/// What is left out stays as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Sanctions {
    pub banned: Option<bool>,
    pub muted: Option<bool>,
}

/// The answer to a password reset. The server keeps only its hash.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct NewPassword {
    pub password: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Figures {
    pub version: String,
    pub started: u64,
    /// Users who have a socket open.
    pub online: u32,
    /// The server's resident memory. `null` where the system does not tell.
    pub memory_bytes: Option<u64>,
    pub database_bytes: u64,
    pub counts: Counts,
}

/// A day is the last 24 hours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Counts {
    /// Guests included.
    pub users: u64,
    pub accounts: u64,
    pub new_users_in_day: u64,
    pub tables_in_use: u64,
    pub tables_playing: u64,
    pub rounds: u64,
    pub rounds_in_day: u64,
    /// The rounds begun in the last seven days by each rule, the most played first.
    pub rounds_in_week: Vec<RuleCount>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RuleCount {
    pub rule_id: RuleId,
    pub rounds: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct AuditEntry {
    pub id: u64,
    pub time: u64,
    /// Both are `null` for the command line.
    pub admin_id: Option<UserId>,
    pub admin_name: Option<String>,
    /// Such as `user.ban`.
    pub action: String,
    pub target: String,
    pub detail: Json,
}

/// What the host has made of the site.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Appearance {
    /// Empty for Paizhuo's own.
    pub name: String,
    /// A line on the front page.
    pub notice: String,
    /// The games that come first. Each is a rule's `logic_file`, or else its `game`.
    pub order: Vec<String>,
    /// Those that no page offers. Their links and tables still work.
    pub hidden: Vec<String>,
    /// Takes rewards, the shop and leaderboards out of sight.
    pub hide_rewards: bool,
}

/// The body of `PUT /api/admin/appearance/logo`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct NewLogo {
    /// A square PNG in base64, or `null` for Paizhuo's own.
    pub png: Option<String>,
}
