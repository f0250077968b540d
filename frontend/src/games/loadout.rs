//! What a player brings to a round: pieces, a deck or heroes. Sessions send it with each `ready`.

use leptos::prelude::AnyView;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::Rule;

use crate::i18n::Text;

/// A game's part in choosing a loadout.
#[derive(Clone, Copy)]
pub(crate) struct Loadouts {
    /// What the game calls one.
    pub(crate) title: Text,
    /// One that the rule and the profile allow, or `None` if the rule leaves no choice. With the
    /// flag set it is for rated play, where nothing is locked. It is reactive.
    pub(crate) current: fn(&Rule, bool) -> Option<Json>,
    /// A loadout in one small line.
    pub(crate) summary: fn(&Rule, &Json) -> AnyView,
    /// The body of a dialog. It keeps each change itself, through [`crate::saved`].
    pub(crate) editor: fn(&Rule) -> AnyView,
    /// A picture of one item, which fills a square box.
    pub(crate) portrait: fn(&Rule, &str) -> Option<AnyView>,
}

pub(crate) fn loadouts(rule: &Rule) -> Option<Loadouts> {
    super::find(&rule.game)?.loadout
}

/// What the user brings to a round of this rule. `None` asks for the game's default.
pub(crate) fn my_loadout(rule: &Rule, rated: bool) -> Option<Json> {
    (loadouts(rule)?.current)(rule, rated)
}
