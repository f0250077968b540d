//! How each game looks. A new game is a folder here and a line in [`GAMES`].

mod backpack;
mod doudizhu;
mod four_color;
mod generals;
mod guandan;
pub(crate) mod guide;
pub(crate) mod house_rules;
pub(crate) mod loadout;
mod mahjong;
mod presentation;
mod script;
mod tactics;

use self::guide::Guide;
use self::loadout::Loadouts;
use self::presentation::Presentation;
use crate::platform::part::Part;
use crate::session::CurrentLoadout;
use crate::stage::{OpenScene, Turning};

const GAMES: &[Presentation] = &[
    four_color::PRESENTATION,
    doudizhu::PRESENTATION,
    guandan::PRESENTATION,
    mahjong::PRESENTATION,
    backpack::PRESENTATION,
    generals::PRESENTATION,
    tactics::PRESENTATION,
    script::PRESENTATION,
];

/// Apart from [`GAMES`], which is in the first download.
const HOUSE_RULES: &[(&str, &[presentation::HouseRule])] = &[
    (four_color::PRESENTATION.game, four_color::HOUSE_RULES),
    (doudizhu::PRESENTATION.game, doudizhu::HOUSE_RULES),
    (guandan::PRESENTATION.game, guandan::HOUSE_RULES),
    (mahjong::PRESENTATION.game, mahjong::HOUSE_RULES),
];

fn find(game: &str) -> Option<&'static Presentation> {
    GAMES.iter().find(|presentation| presentation.game == game)
}

/// Starts to download a game's table.
pub(crate) fn prefetch(game: &str) {
    if let Some(presentation) = find(game) {
        presentation.scene.prefetch();
    }
}

/// Starts to download the pictures of every game's gear.
pub(crate) fn prefetch_kits() {
    let loadouts = GAMES.iter().flat_map(|presentation| &presentation.loadout);
    loadouts.for_each(|loadouts| loadouts.kit.prefetch());
}

/// Whether this build has a table for a built-in game.
pub(crate) fn is_drawn(game: &str) -> bool {
    find(game).is_some()
}

/// Where its tile comes on the front page.
pub(crate) fn place(game: &str) -> Option<usize> {
    GAMES
        .iter()
        .position(|presentation| presentation.game == game)
}

pub(crate) fn turning(game: &str) -> Turning {
    find(game).map_or(Turning::Clockwise, |presentation| presentation.turning)
}

/// A side's score in a match, in the game's own words.
pub(crate) fn match_score(game: &str, score: i64) -> String {
    match game == guandan::PRESENTATION.game {
        true => guandan::match_score(score),
        false => score.to_string(),
    }
}

/// Whether the worker can judge the moves of its rounds.
pub(crate) fn has_review(game: &str) -> bool {
    let reviewed = [
        four_color::PRESENTATION.game,
        doudizhu::PRESENTATION.game,
        guandan::PRESENTATION.game,
        mahjong::PRESENTATION.game,
    ];
    reviewed.contains(&game)
}

pub(crate) fn guide(game: &str) -> Option<&'static Guide> {
    find(game)?.guide.as_ref()
}

/// For the stage.
pub(crate) fn scenes(game: &str) -> Option<&'static Part<OpenScene>> {
    Some(&find(game)?.scene)
}

pub(crate) fn loadouts(game: &str) -> Option<&'static Loadouts> {
    find(game)?.loadout.as_ref()
}

/// For a session.
pub(crate) fn current_loadout(game: &str) -> Option<&'static Part<CurrentLoadout>> {
    Some(&loadouts(game)?.current)
}
