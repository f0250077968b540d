//! Refuses a card that is out of range, names a missing card, or has a part that could never act.

use paizhuo_engine::{Checked, ConfigError, Localised, require, within};

use super::Numbers;
use crate::{Ability, About, Aim, Card, CardId, Count, Effect, Kind, Role, Statuses, Trigger};

const MOST_ABILITIES: usize = 8;
const MOST_EFFECTS: usize = 8;
const LONGEST_NAME: usize = 40;
const LARGEST: u8 = 99;

impl Kind {
    /// The kinds that a hand may hold.
    pub(super) const HELD: [Self; 3] = [Self::General, Self::Tactic, Self::Skill];

    fn key(self) -> &'static str {
        match self {
            Self::General => "general",
            Self::Tactic => "tactic",
            Self::Skill => "skill",
            Self::Tombstone => "tombstone",
        }
    }
}

pub(super) fn named(name: &Localised) -> Checked {
    for (key, text) in [("name.zh", &name.zh), ("name.en", &name.en)] {
        let fits = (1..=LONGEST_NAME).contains(&text.trim().chars().count());
        require(fits, key, "a name has 1 to 40 characters")?;
    }
    Ok(())
}

pub(super) fn refers(key: &str, id: CardId, cards: &[Card], kinds: &[Kind]) -> Checked {
    let cause = match cards.iter().find(|card| card.id == id) {
        Some(card) if kinds.contains(&card.kind) => return Ok(()),
        Some(card) => {
            let wanted: Vec<_> = kinds.iter().map(|kind| kind.key()).collect();
            format!(
                "{id} is a {}, not a {}",
                card.kind.key(),
                wanted.join(" or ")
            )
        }
        None => format!("there is no card {id}"),
    };
    Err(ConfigError::at(key, cause))
}

pub(super) fn card(card: &Card, cards: &[Card], numbers: &Numbers) -> Checked {
    named(&card.name)?;
    within("cost", card.cost, 0, numbers.provisions_limit)?;
    if card.kind == Kind::General {
        within("attack", card.attack, 0, LARGEST)?;
        within("troops", card.troops, 1, LARGEST)?;
        let morale = card.morale.unwrap_or(numbers.starting_morale);
        within("morale", morale, 1, numbers.morale_limit)?;
    } else {
        for (key, is_absent) in [
            ("attack", card.attack == 0),
            ("troops", card.troops == 0),
            ("morale", card.morale.is_none()),
            ("statuses", card.statuses == Statuses::default()),
            ("skill", card.skill.is_none()),
        ] {
            require(is_absent, key, "only a general has this")?;
        }
    }
    if let Some(skill) = card.skill {
        refers("skill", skill, cards, &[Kind::Skill])?;
    }
    let least = matches!(card.kind, Kind::Tactic | Kind::Skill).into();
    within("abilities", card.abilities.len(), least, MOST_ABILITIES)?;
    for (place, it) in card.abilities.iter().enumerate() {
        ability(card, it, cards).map_err(|fault| fault.inside(&format!("abilities[{place}]")))?;
    }
    Ok(())
}

fn ability(card: &Card, ability: &Ability, cards: &[Card]) -> Checked {
    ability.name.iter().try_for_each(named)?;
    trigger(card, ability)?;
    condition(card, ability).map_err(|fault| fault.inside("condition"))?;
    target(card, ability)?;
    within("effects", ability.effects.len(), 1, MOST_EFFECTS)?;
    for (place, it) in ability.effects.iter().enumerate() {
        effect(card, ability, *it, cards)
            .map_err(|fault| fault.inside(&format!("effects[{place}]")))?;
    }
    Ok(())
}

fn trigger(card: &Card, ability: &Ability) -> Checked {
    let Ability { trigger, .. } = *ability;
    let of_others = ability.condition.about != About::Itself;
    let (can_fire, cause) = match card.kind {
        Kind::Tactic | Kind::Skill => (
            trigger == Trigger::Play && !of_others,
            "a tactic or a skill acts only on its own `play`",
        ),
        Kind::General => (
            trigger != Trigger::TombstoneExpired || of_others,
            "a general never expires: set `condition.about`",
        ),
        Kind::Tombstone => (
            of_others
                || trigger.is_of_a_turn()
                || matches!(trigger, Trigger::TombstoneExpired | Trigger::Standing),
            "this never happens to a tombstone: set `condition.about`",
        ),
    };
    require(can_fire, "trigger", cause)
}

fn condition(card: &Card, ability: &Ability) -> Checked {
    let (trigger, condition) = (ability.trigger, ability.condition);
    let defends = condition.role == Role::Defender;
    let cause = "only an attack has a defender";
    require(!defends || trigger.is_of_an_attack(), "role", cause)?;
    let (fits, cause) = match condition.about {
        About::Itself => (true, ""),
        _ if trigger == Trigger::Standing => (false, "a standing aura is about nobody else"),
        About::Ally => (!trigger.is_of_a_turn(), "a turn is `self` or `enemy`"),
        About::Enemy => (true, ""),
        About::Lord => (defends, "`lord` needs the role `defender`"),
    };
    require(fits, "about", cause)?;
    let is_bounded = condition.at_least.or(condition.at_most).is_some();
    let cause = "`count` goes with `at_least` or `at_most`";
    require(condition.count.is_some() == is_bounded, "count", cause)?;
    let is_personal = matches!(condition.count, Some(Count::Morale | Count::Wounds));
    let cause = "only a general has morale and wounds";
    require(!is_personal || card.kind == Kind::General, "count", cause)?;
    let is_possible = condition.at_least.unwrap_or(0) <= condition.at_most.unwrap_or(u8::MAX);
    require(is_possible, "at_most", "this is less than `at_least`")
}

fn target(card: &Card, ability: &Ability) -> Checked {
    let (trigger, target) = (ability.trigger, ability.target);
    let is_own = ability.condition.about == About::Itself;
    let is_gone = is_own && trigger == Trigger::Deathrattle;
    let is_aimed = ability.effects.iter().any(|effect| effect.is_aimed());
    let (fits, cause) = match target {
        _ if trigger == Trigger::Standing && !target.is_a_group() && target != Aim::Itself => (
            false,
            "a standing aura is for `self`, `allies`, `enemies`, `everyone` or `neighbours`",
        ),
        Aim::Itself => (
            !is_aimed || card.kind == Kind::General && !is_gone,
            "name a target, since `self` is a general on the field",
        ),
        Aim::EnemyLord | Aim::OwnLord => (true, ""),
        _ if !is_aimed => (false, "none of these effects falls on a target"),
        Aim::Subject => (
            !is_own
                && matches!(
                    trigger,
                    Trigger::Play | Trigger::MoraleZero | Trigger::BeforeDeath
                ),
            "`subject` is the other general of a `play`, `morale_zero` or `before_death`",
        ),
        Aim::Attacker | Aim::Defender => (trigger.is_of_an_attack(), "only an attack has this"),
        Aim::Neighbours => (
            matches!(card.kind, Kind::General | Kind::Tombstone),
            "only a card on the field has neighbours",
        ),
        _ if target.is_chosen() => (
            trigger == Trigger::Play && is_own && card.choice() == Some(target),
            "a card has one choice of target, made on its own `play`",
        ),
        _ => (true, ""),
    };
    require(fits, "target", cause)
}

fn effect(card: &Card, ability: &Ability, effect: Effect, cards: &[Card]) -> Checked {
    let Ability { trigger, .. } = *ability;
    let stands = matches!(effect, Effect::Modify { morale: 0, .. });
    let cause = "a standing aura can only modify attack and troops";
    require(trigger != Trigger::Standing || stands, "", cause)?;
    let at_a_lord = matches!(ability.target, Aim::OwnLord | Aim::EnemyLord);
    let for_generals = |key| require(!at_a_lord, key, "this cannot fall on a lord");
    match effect {
        Effect::Damage(amount) => within("damage", amount, 1, LARGEST),
        Effect::Heal(amount) => within("heal", amount, 1, LARGEST),
        Effect::Modify {
            attack: 0,
            troops: 0,
            morale: 0,
        } => Err(ConfigError::at(
            "modify",
            "give `attack`, `troops` or `morale`",
        )),
        Effect::Modify { .. } => for_generals("modify"),
        Effect::Provisions(by) => require(by != 0, "provisions", "0 changes nothing"),
        Effect::Draw(cards) => within("draw", cards, 1, 10),
        Effect::Discard(cards) => within("discard", cards, 1, 10),
        Effect::Summon(id) => refers("summon", id, cards, &[Kind::General]),
        Effect::AddCard(id) => refers("add_card", id, cards, &Kind::HELD),
        Effect::Status(_) => for_generals("status"),
        Effect::Rout => for_generals(""),
        Effect::Tombstone { card, turns } => {
            refers("tombstone.card", card, cards, &[Kind::Tombstone])?;
            within("tombstone.turns", turns, 1, 9)
        }
        Effect::Strike => {
            let is_gone =
                trigger == Trigger::Deathrattle && ability.condition.about == About::Itself;
            let cause = "only a general on the field can strike";
            require(card.kind == Kind::General && !is_gone, "", cause)?;
            let cause = "a general cannot strike itself: name a target";
            require(ability.target != Aim::Itself, "", cause)
        }
        Effect::AdjustDamage { by, to, .. } => {
            let cause = "this needs the trigger `calculate_damage`";
            require(trigger == Trigger::CalculateDamage, "adjust_damage", cause)?;
            let cause = "give either `by` or `to`";
            require(by.is_some() != to.is_some(), "adjust_damage", cause)
        }
        Effect::Cancel => {
            let cause = "`cancel` needs the trigger `before_attack`";
            require(trigger == Trigger::BeforeAttack, "", cause)
        }
    }
}
