//! Refuses a config that is well typed and still makes no sense.

use paizhuo_engine::{ConfigError, Localised, between};

use super::Config;
use crate::{Ability, Affects, Approach, Area, Id, SIDE, SQUAD, Target};

type Checked = Result<(), ConfigError>;

const LONGEST_LIST: usize = 16;
const MOST_HEALTH: u8 = 20;

pub(super) fn config(config: &Config) -> Checked {
    numbers(config)?;
    between("heroes", config.heroes.len(), SQUAD, LONGEST_LIST)?;
    between("maps", config.maps.len(), 1, LONGEST_LIST)?;
    identities("heroes", config.heroes.iter().map(|it| (it.id, &it.name)))?;
    identities("maps", config.maps.iter().map(|it| (it.id, &it.name)))?;
    for (place, hero) in config.heroes.iter().enumerate() {
        let key = |field: &str| format!("heroes[{place}].{field}");
        between(&key("health"), hero.health, 1, MOST_HEALTH)?;
        between(&key("move"), hero.steps, 1, 8)?;
        ability(&key("attack"), &hero.attack)?;
        ability(&key("skill"), &hero.skill)?;
        ability(&key("ultimate"), &hero.ultimate)?;
    }
    (config.default_loadout.check(config))
        .map_err(|refusal| ConfigError::at("default_loadout", refusal.to_string()))
}

fn numbers(
    Config {
        numbers, clocks, ..
    }: &Config,
) -> Checked {
    for (key, given, min, max) in [
        ("winning_points", numbers.winning_points, 1, 50),
        ("shrine_points", numbers.shrine_points, 1, 10),
        ("knock_out_points", numbers.knock_out_points, 1, 10),
        ("cycles", numbers.cycles, 1, 50),
        ("skill_rest", numbers.skill_rest, 0, 5),
        ("ultimate_cost", numbers.ultimate_cost, 1, 8),
        ("collision_damage", numbers.collision_damage, 0, MOST_HEALTH),
        ("pit_damage", numbers.pit_damage, 0, MOST_HEALTH),
    ] {
        between(&format!("numbers.{key}"), given, min, max)?;
    }
    between("clocks.loading_seconds", clocks.loading_seconds, 1, 600)?;
    between("clocks.turn_seconds", clocks.turn_seconds, 1, 3600)
}

fn identities<'a>(list: &str, items: impl Iterator<Item = (Id, &'a Localised)>) -> Checked {
    let mut taken = Vec::new();
    for (place, (id, given)) in items.enumerate() {
        let key = format!("{list}[{place}]");
        if taken.contains(&id) {
            let cause = format!("another of the {list} is \"{}\"", id.as_str());
            return Err(ConfigError::at(&format!("{key}.id"), cause));
        }
        taken.push(id);
        name(&key, given)?;
    }
    Ok(())
}

fn name(key: &str, name: &Localised) -> Checked {
    for (language, text) in [("zh", &name.zh), ("en", &name.en)] {
        if !(1..=24).contains(&text.trim().chars().count()) {
            let key = format!("{key}.name.{language}");
            return Err(ConfigError::at(&key, "needs 1 to 24 characters"));
        }
    }
    Ok(())
}

fn ability(key: &str, ability: &Ability) -> Checked {
    name(key, &ability.name)?;
    let &Ability {
        target,
        range,
        approach,
        area,
        affects,
        damage,
        heal,
        push,
        ..
    } = ability;
    for (field, given, max) in [
        ("range.max", range.max, 2 * (SIDE - 1)),
        ("range.min", range.min, range.max),
        ("damage", damage, MOST_HEALTH),
        ("flank_bonus", ability.flank_bonus, MOST_HEALTH),
        ("heal", heal, MOST_HEALTH),
        ("push", push, SIDE - 1),
    ] {
        between(&format!("{key}.{field}"), given, 0, max)?;
    }
    let (approaches, in_line) = (
        approach != Approach::Stay,
        approach == Approach::Dash || area == Area::Line,
    );
    let acts = damage > 0 || heal > 0 || push > 0 || ability.root;
    let misses = matches!(
        (target, affects),
        (Target::Enemy, Affects::Allies) | (Target::Ally, Affects::Enemies)
    );
    let faults = [
        (
            !acts && !approaches,
            "damage",
            "the ability does nothing: give it damage, heal, push, root or an approach",
        ),
        (
            damage > 0 && heal > 0,
            "heal",
            "an ability hurts or heals, not both",
        ),
        (
            damage == 0 && ability.flank_bonus > 0,
            "flank_bonus",
            "it needs damage to add to",
        ),
        (
            target == Target::Enemy && range.max == 0,
            "range.max",
            "no enemy is ever on the hero's own cell",
        ),
        (
            in_line && !ability.straight,
            "straight",
            "a dash or a line must be straight",
        ),
        (
            approaches && target == Target::Cell,
            "target",
            "a dash, a leap or a swap needs a unit to aim at",
        ),
        (
            (approaches || in_line) && range.min == 0,
            "range.min",
            "an approach or a line cannot be aimed at the hero itself",
        ),
        (
            acts && misses && area == Area::Single,
            "affects",
            "it leaves out the only unit that can be aimed at",
        ),
    ];
    match faults.into_iter().find(|(found, ..)| *found) {
        Some((_, field, cause)) => Err(ConfigError::at(&format!("{key}.{field}"), cause)),
        None => Ok(()),
    }
}
