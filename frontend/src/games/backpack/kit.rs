//! What the player keeps between duels: a loadout for each rule, and the last layout of each loadout.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::backpack::{Backpack, Config, Id, Loadout, Placement, check_layout};
use paizhuo_shared::protocol::RuleId;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::platform::growth::saved;

const LAYOUTS_KEPT: usize = 20;

/// The level that the player has of a piece or a master, or `None` while it is locked.
pub(super) fn level(config: &Config, id: &Id) -> Option<u8> {
    if config.use_levels {
        crate::platform::growth::level(Backpack::ID, id.as_str())
    } else {
        Some(0)
    }
}

/// Whether players have anything to choose.
pub(super) fn has_choice(config: &Json) -> bool {
    #[derive(Deserialize)]
    struct Outline {
        loadout: Limits,
        pieces: Vec<IgnoredAny>,
        #[serde(default)]
        masters: Vec<IgnoredAny>,
    }
    #[derive(Deserialize)]
    struct Limits {
        pieces: usize,
    }
    (config.parse::<Outline>())
        .is_ok_and(|it| it.masters.len() > 1 || it.pieces.len() > it.loadout.pieces)
}

/// The latest choice, and then the latest one with nothing locked in it if that is another.
fn kept(rule: &RuleId) -> Vec<Loadout> {
    saved::get(&format!("loadout.{rule}")).unwrap_or_default()
}

pub(super) fn is_owned(config: &Config, loadout: &Loadout) -> bool {
    loadout
        .picks()
        .all(|pick| level(config, &pick.id).is_some())
}

/// What the player brings. Only a `rated` duel lets them bring what is locked.
pub(super) fn loadout(rule: &RuleId, config: &Config, rated: bool) -> Loadout {
    let allowed =
        |loadout: &Loadout| loadout.check(config).is_ok() && (rated || is_owned(config, loadout));
    let chosen = kept(rule)
        .into_iter()
        .find(allowed)
        .unwrap_or_else(|| config.default_loadout.clone());
    chosen.at_levels(|id| level(config, id).filter(|_| !rated).unwrap_or(0))
}

pub(super) fn keep_loadout(rule: &RuleId, config: &Config, chosen: &Loadout) {
    let mut loadouts = vec![chosen.levelled_down()];
    if !is_owned(config, chosen) {
        loadouts.push(loadout(rule, config, false).levelled_down());
    }
    saved::set(&format!("loadout.{rule}"), &loadouts);
}

/// Rules with backpacks of one size share their layouts.
fn layouts_key(config: &Config) -> String {
    format!(
        "layouts.{}.{}x{}",
        Backpack::ID,
        config.board.cols,
        config.board.rows
    )
}

fn layouts(config: &Config) -> Vec<Vec<Placement>> {
    saved::get(&layouts_key(config)).unwrap_or_default()
}

/// `None` also where the rule has changed so that it no longer fits.
pub(super) fn last_layout(config: &Config, loadout: &Loadout) -> Option<Vec<Placement>> {
    layouts(config)
        .into_iter()
        .find(|layout| check_layout(config, loadout, layout).is_ok())
}

pub(super) fn keep_layout(config: &Config, layout: &[Placement]) {
    let has = |placed: &Placement| layout.iter().any(|it| it.piece == placed.piece);
    let mut layouts = layouts(config);
    if layouts.first().is_none_or(|last| last != layout) {
        layouts.retain(|old| old.len() != layout.len() || !old.iter().all(has));
        layouts.insert(0, layout.to_vec());
        layouts.truncate(LAYOUTS_KEPT);
        saved::set(&layouts_key(config), &layouts);
    }
}
