//! Refuses a config that is well typed and still makes no sense.

use paizhuo_engine::{Checked, ConfigError, Localised, between, require};

use super::Config;
use crate::{Ability, Affects, Approach, Area, Hero, Id, Numbers, SIDE, SQUAD, Target};

const LONGEST_LIST: usize = 16;
const MOST_HEALTH: u8 = 20;

pub(super) fn config(config: &Config) -> Checked {
    numbers(&config.numbers).map_err(|fault| fault.inside("numbers"))?;
    let clocks = config.clocks;
    between("clocks.loading_seconds", clocks.loading_seconds, 1, 600)?;
    between("clocks.turn_seconds", clocks.turn_seconds, 1, 3600)?;
    between("heroes", config.heroes.len(), SQUAD, LONGEST_LIST)?;
    between("maps", config.maps.len(), 1, LONGEST_LIST)?;
    identities("heroes", config.heroes.iter().map(|it| (it.id, &it.name)))?;
    identities("maps", config.maps.iter().map(|it| (it.id, &it.name)))?;
    for (place, it) in config.heroes.iter().enumerate() {
        hero(it).map_err(|fault| fault.inside(&format!("heroes[{place}]")))?;
    }
    (config.default_loadout.check(config))
        .map_err(|refusal| ConfigError::at("default_loadout", refusal.to_string()))
}

fn numbers(numbers: &Numbers) -> Checked {
    between("winning_points", numbers.winning_points, 1, 50)?;
    between("shrine_points", numbers.shrine_points, 1, 10)?;
    between("knock_out_points", numbers.knock_out_points, 1, 10)?;
    between("cycles", numbers.cycles, 1, 50)?;
    between("skill_rest", numbers.skill_rest, 0, 5)?;
    between("ultimate_cost", numbers.ultimate_cost, 1, 8)?;
    between("collision_damage", numbers.collision_damage, 0, MOST_HEALTH)?;
    between("pit_damage", numbers.pit_damage, 0, MOST_HEALTH)
}

fn identities<'a>(list: &str, items: impl Iterator<Item = (Id, &'a Localised)>) -> Checked {
    let mut taken = Vec::new();
    for (place, (id, given)) in items.enumerate() {
        let inside = |fault: ConfigError| fault.inside(&format!("{list}[{place}]"));
        let cause = format!("another of the {list} is \"{}\"", id.as_str());
        require(!taken.contains(&id), "id", &cause).map_err(inside)?;
        taken.push(id);
        name(given).map_err(inside)?;
    }
    Ok(())
}

fn name(name: &Localised) -> Checked {
    let fits = |text: &str| (1..=24).contains(&text.trim().chars().count());
    require(fits(&name.zh), "name.zh", "needs 1 to 24 characters")?;
    require(fits(&name.en), "name.en", "needs 1 to 24 characters")
}

fn hero(hero: &Hero) -> Checked {
    between("health", hero.health, 1, MOST_HEALTH)?;
    between("move", hero.steps, 1, 8)?;
    ability(&hero.attack).map_err(|fault| fault.inside("attack"))?;
    ability(&hero.skill).map_err(|fault| fault.inside("skill"))?;
    ability(&hero.ultimate).map_err(|fault| fault.inside("ultimate"))
}

fn ability(ability: &Ability) -> Checked {
    let (target, range) = (ability.target, ability.range);
    let (damage, heal) = (ability.damage, ability.heal);
    name(&ability.name)?;
    between("range.max", range.max, 0, 2 * (SIDE - 1))?;
    between("range.min", range.min, 0, range.max)?;
    between("damage", damage, 0, MOST_HEALTH)?;
    between("flank_bonus", ability.flank_bonus, 0, MOST_HEALTH)?;
    between("heal", heal, 0, MOST_HEALTH)?;
    between("push", ability.push, 0, SIDE - 1)?;

    let acts = damage > 0 || heal > 0 || ability.push > 0 || ability.root;
    let stays = ability.approach == Approach::Stay;
    let in_line = ability.approach == Approach::Dash || ability.area == Area::Line;
    let misses = matches!(
        (target, ability.affects),
        (Target::Enemy, Affects::Allies) | (Target::Ally, Affects::Enemies)
    );
    let cause = "the ability does nothing: give it damage, heal, push, root or an approach";
    require(acts || !stays, "damage", cause)?;
    let cause = "an ability hurts or heals, not both";
    require(damage == 0 || heal == 0, "heal", cause)?;
    let cause = "it needs damage to add to";
    require(damage > 0 || ability.flank_bonus == 0, "flank_bonus", cause)?;
    let cause = "no enemy is ever on the hero's own cell";
    require(target != Target::Enemy || range.max > 0, "range.max", cause)?;
    let cause = "a dash or a line must be straight";
    require(!in_line || ability.straight, "straight", cause)?;
    let cause = "a dash, a leap or a swap needs a unit to aim at";
    require(stays || target != Target::Cell, "target", cause)?;
    let cause = "an approach or a line cannot be aimed at the hero itself";
    require(stays && !in_line || range.min > 0, "range.min", cause)?;
    let cause = "it leaves out the only unit that can be aimed at";
    let is_wasted = acts && misses && ability.area == Area::Single;
    require(!is_wasted, "affects", cause)
}
