//! What a player brings to a round: pieces, a deck or heroes. Sessions send it with each `ready`.

use leptos::prelude::{AnyView, untrack};
use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, Rule};

use crate::i18n::Text;
use crate::part::Part;

type Current = fn(&Rule, bool) -> Option<Json>;

/// A game's part in choosing a loadout.
pub(crate) struct Loadouts {
    /// What the game calls one.
    pub(crate) title: Text,
    /// Whether a rule leaves anything to choose. It is in the core, so it reads as little as it can.
    pub(crate) offered: fn(&Rule) -> bool,
    /// One that the rule and the profile allow, or `None` if the rule leaves no choice. With the
    /// flag set it is for rated play, where nothing is locked. It belongs in the part of the table.
    pub(crate) current: Part<Current>,
    pub(crate) kit: Part<&'static Kit>,
    /// The body of a dialog. It keeps each change itself, through [`crate::saved`].
    pub(crate) editor: Part<fn(&Rule) -> AnyView>,
}

/// Pictures for the pages around a table. They are reactive.
pub(crate) struct Kit {
    /// The present loadout in one small line. The flag is that of [`Loadouts::current`].
    pub(crate) summary: fn(&Rule, bool) -> Option<AnyView>,
    /// A picture of one item, which fills a square box.
    pub(crate) portrait: fn(&Rule, &str) -> Option<AnyView>,
}

pub(crate) fn loadouts(game: &str) -> Option<&'static Loadouts> {
    super::find(game)?.loadout.as_ref()
}

/// What the user brings to a round of this rule. `None` asks for the game's default.
pub(crate) async fn my_loadout(rule: &Rule, rated: bool) -> Result<Option<Json>, ApiError> {
    let Some(loadouts) = loadouts(&rule.game) else {
        return Ok(None);
    };
    let current = loadouts.current.load().await?;
    Ok(untrack(|| current(rule, rated)))
}
