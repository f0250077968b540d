//! What the user brings to a round, which goes with each `ready`.

use leptos::prelude::untrack;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, Rule};

use crate::platform::growth;
use crate::platform::part::Part;

/// One that the rule and the profile allow, or `None` if the rule leaves no choice. With the flag
/// set it is for rated play, where nothing is locked.
pub(crate) type CurrentLoadout = fn(&Rule, bool) -> Option<Json>;

/// Takes a game's id, and gives `None` for a game that has no loadouts.
pub(crate) type FindLoadout = fn(&str) -> Option<&'static Part<CurrentLoadout>>;

/// `None` asks for the game's default.
pub(super) async fn mine(
    find: FindLoadout,
    rule: &Rule,
    rated: bool,
) -> Result<Option<Json>, ApiError> {
    let Some(part) = find(&rule.game) else {
        return Ok(None);
    };
    let current = part.load().await?;
    growth::ready().await?;
    Ok(untrack(|| current(rule, rated)))
}
