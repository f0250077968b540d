//! How each game looks. A new game is a folder here and a line in [`GAMES`].

mod backpack;
mod doudizhu;
pub(crate) mod four_color;
mod generals;
pub(crate) mod guide;
mod loadout;
mod script;
mod tactics;

use std::rc::Rc;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::RoundHeader;

use self::guide::Guide;
pub(crate) use self::loadout::{Kit, Loadouts, loadouts, my_loadout};
use crate::i18n::Text;
use crate::part::Part;
use crate::stage::Scene;
use crate::widgets::{dynamic, nothing};

const GAMES: &[Presentation] = &[
    four_color::PRESENTATION,
    doudizhu::PRESENTATION,
    backpack::PRESENTATION,
    generals::PRESENTATION,
    tactics::PRESENTATION,
    script::PRESENTATION,
];

type OpenScene = fn(&RoundHeader, Option<Seat>, Option<&Json>) -> Option<Rc<dyn Scene>>;

struct Presentation {
    game: &'static str,
    scene: Part<OpenScene>,
    emblem: fn() -> AnyView,
    house_rules: &'static [HouseRule],
    guide: Option<Guide>,
    loadout: Option<Loadouts>,
}

/// A switch that a table's owner may set: a key of `config_json.house_rules`, true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseRule {
    pub(crate) key: &'static str,
    pub(crate) label: Text,
    /// Its value where the rule's config leaves it out.
    pub(crate) default: bool,
}

fn find(game: &str) -> Option<&'static Presentation> {
    GAMES.iter().find(|presentation| presentation.game == game)
}

/// A viewer's scene of a round, blank without a `view`. It is `None` if this build cannot show it,
/// and outside [`with_scenes`].
pub(crate) fn scene(
    round: &RoundHeader,
    seat: Option<Seat>,
    view: Option<&Json>,
) -> Option<Rc<dyn Scene>> {
    find(&round.rule.game)?.scene.get()?(round, seat, view)
}

/// `build()`, once a game's scenes can be opened.
pub(crate) fn with_scenes(game: &str, build: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    match find(game) {
        Some(presentation) => presentation.scene.show(move |_| build()),
        None => build(),
    }
}

/// Starts to download a game's table.
pub(crate) fn prefetch(game: &str) {
    if let Some(presentation) = find(game) {
        presentation.scene.prefetch();
    }
}

/// Whether this build has a table for a built-in game.
pub(crate) fn is_drawn(game: &str) -> bool {
    find(game).is_some()
}

/// A small picture of a game, 3 em high.
pub(crate) fn emblem(game: &str) -> AnyView {
    find(game).map_or_else(nothing, |presentation| dynamic(presentation.emblem))
}

pub(crate) fn guide(game: &str) -> Option<&'static Guide> {
    find(game)?.guide.as_ref()
}

pub(crate) fn house_rules(game: &str) -> &'static [HouseRule] {
    find(game).map_or(&[], |presentation| presentation.house_rules)
}
