//! The built-in games and their rules. A new game is a crate in `shared/games` and a line in [`GAMES`].

mod fingerprints;
#[cfg(all(test, feature = "schema"))]
mod schema_tests;

use std::sync::Arc;

pub use fingerprints::fingerprints;
pub use paizhuo_backpack as backpack;
pub use paizhuo_doudizhu as doudizhu;
pub use paizhuo_engine::BuiltInRule;
pub use paizhuo_four_color as four_color;
pub use paizhuo_generals as generals;
pub use paizhuo_guandan as guandan;
pub use paizhuo_mahjong as mahjong;
pub use paizhuo_tactics as tactics;

use crate::Json;
use crate::engine::review::Coaching;
use crate::engine::{self, ConfigError, Game, Rules};

/// A game's newest logic version comes first. An older one may stay behind it, to verify its records.
const GAMES: &[Registered] = &[
    register::<four_color::FourColor>(four_color::rules),
    register::<backpack::Backpack>(backpack::rules),
    register::<doudizhu::DouDizhu>(doudizhu::rules),
    register::<doudizhu::Logic<1>>(Vec::new),
    register::<generals::Generals>(generals::rules),
    register::<tactics::Tactics>(tactics::rules),
    register::<guandan::Guandan>(guandan::rules),
    register::<mahjong::Mahjong>(mahjong::rules),
];

/// The games that have a review. Only the page's worker uses these. Each serves all its logic versions.
pub const COACHES: &[Coaching] = &[
    Coaching::of::<four_color::FourColor>(),
    Coaching::of::<doudizhu::DouDizhu>(),
    Coaching::of::<guandan::Guandan>(),
    Coaching::of::<mahjong::Mahjong>(),
];

struct Registered {
    id: &'static str,
    logic_version: u32,
    load: fn(&Json) -> Result<Arc<dyn Rules>, ConfigError>,
    rules: fn() -> Vec<BuiltInRule>,
}

const fn register<G: Game>(rules: fn() -> Vec<BuiltInRule>) -> Registered {
    Registered {
        id: G::ID,
        logic_version: G::LOGIC_VERSION,
        load: engine::load::<G>,
        rules,
    }
}

pub fn built_in_rules() -> Vec<BuiltInRule> {
    GAMES.iter().flat_map(|game| (game.rules)()).collect()
}

/// A config as a person wrote it, with the values mended that `game` refuses for how they were typed.
pub fn respelt(game: &str, config: Json) -> Json {
    engine::typed::respelt(config, |config| load(game, None, config))
}

/// Readies a built-in game with a config: at the logic version that a round pinned if this build
/// has it, or else at the newest.
pub fn load(
    game: &str,
    logic_version: Option<u32>,
    config_json: &Json,
) -> Result<Arc<dyn Rules>, ConfigError> {
    let versions = || GAMES.iter().filter(|registered| registered.id == game);
    let pinned = versions().find(|registered| Some(registered.logic_version) == logic_version);
    let Some(registered) = pinned.or_else(|| versions().next()) else {
        let mut known: Vec<_> = GAMES.iter().map(|registered| registered.id).collect();
        known.dedup();
        return Err(ConfigError {
            path: "game".to_owned(),
            cause: format!(
                "there is no game {game:?}; the games are {}",
                known.join(", ")
            ),
        });
    };
    (registered.load)(config_json)
}
