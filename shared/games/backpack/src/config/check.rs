//! Refuses a config that is well typed and still cannot be played, or need not end.

use paizhuo_engine::{Checked, ConfigError, between, require};

use super::Config;
use crate::shape::MAX_SPAN;
use crate::{
    Edges, Effect, FULL_CHARGE, Id, MAX_LEVEL, MAX_SIDE, Master, Name, Passive, Piece, Skill,
};

const LONGEST_LIST: usize = 32;

/// Everything but the default loadout.
pub(super) fn parts(config: &Config) -> Checked {
    numbers(config)?;
    between("pieces", config.pieces.len(), 1, LONGEST_LIST)?;
    between("masters", config.masters.len(), 0, LONGEST_LIST)?;
    let mut ids = Vec::new();
    for (place, it) in config.pieces.iter().enumerate() {
        piece(config, it, &mut ids).map_err(|fault| fault.inside(&format!("pieces[{place}]")))?;
    }
    for (place, it) in config.masters.iter().enumerate() {
        master(config, it, &mut ids).map_err(|fault| fault.inside(&format!("masters[{place}]")))?;
    }
    Ok(())
}

fn piece<'a>(config: &Config, piece: &'a Piece, ids: &mut Vec<&'a Id>) -> Checked {
    identity(&piece.id, &piece.name, ids)?;
    let cause = "its cells must join side to side";
    require(piece.shape.is_connected(), "shape", cause)?;
    piece.skill.iter().try_for_each(|it| skill(config, it))
}

fn master<'a>(config: &Config, master: &'a Master, ids: &mut Vec<&'a Id>) -> Checked {
    identity(&master.id, &master.name, ids)?;
    edges("levels", master.levels, FULL_CHARGE)?;
    let most = config.energy.max;
    match master.passive {
        Passive::StartingEnergy(amount) => between("passive.starting_energy", amount, 0, most),
        Passive::EnergyOnSinking(amount) => between("passive.energy_on_sinking", amount, 0, most),
        Passive::ShotsOnLoss { shots, .. } => between("passive.shots_on_loss.shots", shots, 0, 5),
        Passive::StartingCount(_) => Ok(()),
    }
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

fn numbers(config: &Config) -> Checked {
    let (board, loadout, clocks) = (config.board, config.loadout, config.clocks);
    let (shots, energy) = (config.shots, config.energy);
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
        (
            "energy.first_charge",
            energy.first_charge,
            0,
            FULL_CHARGE - 1,
        ),
    ] {
        between(key, given, min, max)?;
    }
    let (placement, confirm) = (clocks.placement_seconds, clocks.confirm_seconds);
    between("clocks.turn_seconds", clocks.turn_seconds, 1, 3600)?;
    between("clocks.placement_seconds", placement, 2, 3600)?;
    between("clocks.confirm_seconds", confirm, 1, placement - 1)
}

fn identity<'a>(id: &'a Id, name: &Name, taken: &mut Vec<&'a Id>) -> Checked {
    let text = id.as_str();
    let plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    let is_plain = (1..=32).contains(&text.len()) && text.bytes().all(plain);
    require(is_plain, "id", "needs 1 to 32 of a-z, 0-9, _ and -")?;
    let cause = format!("another piece or master is {text:?}");
    require(!taken.contains(&id), "id", &cause)?;
    taken.push(id);
    for (key, name) in [("name.zh", &name.zh), ("name.en", &name.en)] {
        let fits = (1..=40).contains(&name.trim().chars().count());
        require(fits, key, "needs 1 to 40 characters")?;
    }
    Ok(())
}

fn edges(key: &str, edges: Edges, most: u8) -> Checked {
    let rises = edges.0.is_sorted() && edges.at(MAX_LEVEL) <= most;
    let cause = format!("each is at most {most}, and none is below the one before");
    require(rises, key, &cause)
}

fn skill(config: &Config, skill: &Skill) -> Checked {
    between("skill.cost", skill.cost, 1, config.energy.max)?;
    edges(
        "skill.levels",
        skill.levels,
        skill.cost.saturating_mul(FULL_CHARGE),
    )?;
    // Every turn fires a shot, which uses up a cell or a guard. So a battle ends, unless a player
    // can pay for a guard in every turn.
    let worth = |energy: u8| u32::from(energy) * u32::from(FULL_CHARGE);
    let level = if config.use_levels { MAX_LEVEL } else { 0 };
    let masters = config.masters.iter().map(|master| master.levels.at(level));
    let charge = u32::from(masters.max().unwrap_or(0)) + u32::from(skill.levels.at(level));
    let is_dear = worth(skill.cost) > worth(config.energy.per_turn) + charge;
    let cause = "a guard must cost more than a turn and the levels give, or no battle need end";
    require(
        is_dear || skill.effect != Effect::Guard,
        "skill.cost",
        cause,
    )
}
