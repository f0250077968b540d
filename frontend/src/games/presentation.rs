//! What a game's folder gives the page.

use super::guide::Guide;
use super::loadout::Loadouts;
use crate::platform::i18n::Text;
use crate::platform::part::Part;
use crate::stage::{OpenScene, Turning};

pub(super) struct Presentation {
    pub(super) game: &'static str,
    pub(super) scene: Part<OpenScene>,
    /// Which way its table draws the seats, for the waiting room to match.
    pub(super) turning: Turning,
    pub(super) guide: Option<Guide>,
    pub(super) loadout: Option<Loadouts>,
}

/// What a table's owner may set: a key of `config_json.house_rules`. Values are written as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HouseRule {
    pub(super) key: &'static str,
    pub(super) label: Text,
    /// Its value where the rule's config leaves it out.
    pub(super) default: &'static str,
    /// Each value and its name. A switch has none.
    pub(super) options: &'static [(&'static str, Text)],
}

impl HouseRule {
    pub(super) const fn switch(key: &'static str, label: Text, default: bool) -> Self {
        Self {
            key,
            label,
            default: if default { "true" } else { "false" },
            options: &[],
        }
    }
}
