//! How each game looks.

use leptos::prelude::*;

use crate::i18n::Text;

/// A switch that a table's owner may set: a key of `config_json.house_rules`, true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseRule {
    pub(crate) key: &'static str,
    pub(crate) label: Text,
}

/// A small picture of a game, 3 em high.
pub(crate) fn emblem(_game: &str) -> AnyView {
    ().into_any()
}

pub(crate) fn house_rules(_game: &str) -> &'static [HouseRule] {
    &[]
}
