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
    pub(super) house_rules: &'static [HouseRule],
    pub(super) guide: Option<Guide>,
    pub(super) loadout: Option<Loadouts>,
}

/// A switch that a table's owner may set: a key of `config_json.house_rules`, true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseRule {
    pub(crate) key: &'static str,
    pub(crate) label: Text,
    /// Its value where the rule's config leaves it out.
    pub(crate) default: bool,
}
