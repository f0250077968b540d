//! Refuses a config that is well typed and still cannot be played, or need not end.

use paizhuo_engine::{ConfigError, between};

use super::Config;
use crate::shape::MAX_SPAN;
use crate::{Edges, Effect, FULL_CHARGE, Id, MAX_LEVEL, MAX_SIDE, Name, Passive, Skill};

type Checked = Result<(), ConfigError>;

const LONGEST_LIST: usize = 32;

/// Everything but the default loadout.
pub(super) fn parts(config: &Config) -> Checked {
    numbers(config)?;
    between("pieces", config.pieces.len(), 1, LONGEST_LIST)?;
    between("masters", config.masters.len(), 0, LONGEST_LIST)?;
    let mut ids = Vec::new();
    for (place, piece) in config.pieces.iter().enumerate() {
        let key = format!("pieces[{place}]");
        identity(&key, &piece.id, &piece.name, &mut ids)?;
        if !piece.shape.is_connected() {
            return fail(&key, "shape", "its cells must join side to side");
        }
        if let Some(given) = &piece.skill {
            skill(config, &format!("{key}.skill"), given)?;
        }
    }
    for (place, master) in config.masters.iter().enumerate() {
        let key = format!("masters[{place}]");
        identity(&key, &master.id, &master.name, &mut ids)?;
        edges(&key, master.levels)?;
        let (name, amount, most) = match master.passive {
            Passive::StartingEnergy(amount) => ("starting_energy", amount, config.energy.max),
            Passive::EnergyOnSinking(amount) => ("energy_on_sinking", amount, config.energy.max),
            Passive::ShotsOnLoss { shots, .. } => ("shots_on_loss.shots", shots, 5),
            Passive::StartingCount(_) => continue,
        };
        between(&format!("{key}.passive.{name}"), amount, 0, most)?;
    }
    Ok(())
}

pub(super) fn default_loadout(config: &Config) -> Checked {
    let loadout = &config.default_loadout;
    let cause = match loadout.check(config) {
        Err(refusal) => refusal.to_string(),
        Ok(()) if *loadout != loadout.levelled_down() => "every level in it must be 0".to_owned(),
        Ok(()) => return Ok(()),
    };
    Err(ConfigError::at("default_loadout", cause))
}

fn fail(parent: &str, key: &str, cause: impl Into<String>) -> Checked {
    Err(ConfigError::at(&format!("{parent}.{key}"), cause))
}

fn numbers(config: &Config) -> Checked {
    let Config {
        board,
        loadout,
        shots,
        energy,
        clocks,
        ..
    } = config;
    let half = board.cells().count() / 2;
    for (key, given, min, max) in [
        ("board.cols", board.cols, MAX_SPAN, MAX_SIDE),
        ("board.rows", board.rows, MAX_SPAN, MAX_SIDE),
        ("loadout.pieces", loadout.pieces, 1, 10),
        ("loadout.max_cells", loadout.max_cells, 1, half),
        ("loadout.min_cells", loadout.min_cells, 1, loadout.max_cells),
        ("shots.per_turn", shots.per_turn, 1, 10),
        ("shots.max", shots.max, shots.per_turn, 20),
        ("energy.max", energy.max, 0, 50),
        ("energy.per_turn", energy.per_turn, 0, energy.max),
        ("energy.second_player", energy.second_player, 0, energy.max),
    ] {
        between(key, given, min, max)?;
    }
    let placement = clocks.placement_seconds;
    between("clocks.turn_seconds", clocks.turn_seconds, 1, 3600)?;
    between("clocks.placement_seconds", placement, 2, 3600)?;
    between(
        "clocks.confirm_seconds",
        clocks.confirm_seconds,
        1,
        placement - 1,
    )
}

fn identity<'a>(key: &str, id: &'a Id, name: &Name, taken: &mut Vec<&'a Id>) -> Checked {
    let text = id.as_str();
    let plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    if !(1..=32).contains(&text.len()) || !text.bytes().all(plain) {
        return fail(key, "id", "needs 1 to 32 of a-z, 0-9, _ and -");
    }
    if taken.contains(&id) {
        return fail(key, "id", format!("another piece or master is {text:?}"));
    }
    taken.push(id);
    for (language, name) in [("name.zh", &name.zh), ("name.en", &name.en)] {
        if !(1..=40).contains(&name.trim().chars().count()) {
            return fail(key, language, "needs 1 to 40 characters");
        }
    }
    Ok(())
}

fn edges(key: &str, edges: Edges) -> Checked {
    if edges.0.is_sorted() && edges.at(MAX_LEVEL) <= FULL_CHARGE {
        return Ok(());
    }
    let cause = format!("each is at most {FULL_CHARGE}, and none is below the one before");
    fail(key, "levels", cause)
}

fn skill(config: &Config, key: &str, skill: &Skill) -> Checked {
    between(&format!("{key}.cost"), skill.cost, 1, config.energy.max)?;
    edges(key, skill.levels)?;
    // Every turn fires a shot, which uses up a cell or a guard. So a battle ends, unless a player
    // can pay for a guard in every turn.
    let worth = |energy: u8| u32::from(energy) * u32::from(FULL_CHARGE);
    let level = if config.use_levels { MAX_LEVEL } else { 0 };
    let masters = config.masters.iter().map(|master| master.levels.at(level));
    let charge = u32::from(masters.max().unwrap_or(0)) + u32::from(skill.levels.at(level));
    if skill.effect == Effect::Guard && worth(skill.cost) <= worth(config.energy.per_turn) + charge
    {
        let cause = "a guard must cost more than a turn and the levels give, or no battle need end";
        return fail(key, "cost", cause);
    }
    Ok(())
}
