//! Heroes, abilities and refusals in the language on screen.

use paizhuo_shared::engine::Localised;
use paizhuo_shared::games::tactics::{
    Ability, Affects, Approach, Area, Cell, Config, Id, Range, Refusal, SIDE, Slot, Unit,
};

use crate::platform::i18n::{Language, Text, language, t, tf};
use crate::stage::{Names, cell_name};

pub(super) fn name(name: &Localised) -> &str {
    match language() {
        Language::Zh => name.zh.trim(),
        Language::En => name.en.trim(),
    }
}

pub(super) fn hero(config: &Config, id: Id) -> String {
    (config.hero(id).map_or(id.as_str(), |hero| name(&hero.name))).to_owned()
}

/// Both squads may have the same hero.
pub(super) fn owned(config: &Config, unit: &Unit, names: &Names) -> String {
    let hero = hero(config, unit.hero);
    if names.is_own(unit.seat) {
        tf!("你的{hero}", "Your {hero}")
    } else {
        tf!("{}的{hero}", "{}’s {hero}", names.of(unit.seat))
    }
}

pub(super) fn cell(Cell { col, row }: Cell) -> String {
    cell_name(col, row)
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(t("，", ", ").get())
}

pub(super) fn condition(config: &Config, unit: &Unit) -> String {
    let full = config.hero(unit.hero).map_or(0, |hero| hero.health);
    let mut parts = vec![
        tf!("生命 {}/{full}", "health {}/{full}", unit.health),
        tf!(
            "蓄力 {}/{}",
            "charges {}/{}",
            unit.charges,
            config.numbers.ultimate_cost
        ),
    ];
    for (holds, word) in [
        (unit.rooted, t("被定身", "rooted")),
        (unit.rest > 0, t("技能休息中", "skill resting")),
        (unit.acted, t("已行动", "has acted")),
    ] {
        parts.extend(holds.then(|| word.get().to_owned()));
    }
    list(parts)
}

pub(super) fn goal(config: &Config) -> String {
    let numbers = config.numbers;
    tf!(
        "一轮结束时站在正中的神坛上得 {} 分，击倒一个敌人得 {} 分。先得 {} 分，或击倒对方全员，就赢了。",
        "Holding the shrine in the middle at a cycle’s end scores {}, and a knock-out {}. Reach {} points, or knock out the whole squad, to win.",
        numbers.shrine_points,
        numbers.knock_out_points,
        numbers.winning_points
    )
}

pub(super) fn slot(slot: Slot) -> Text {
    match slot {
        Slot::Attack => t("普攻", "Attack"),
        Slot::Skill => t("技能", "Skill"),
        Slot::Ultimate => t("绝招", "Ultimate"),
    }
}

pub(super) fn named_ability(given: &Ability) -> String {
    tf!("{}：{}", "{}: {}", name(&given.name), ability(given))
}

/// Written from its data, so that it stays true under any rule.
pub(super) fn ability(ability: &Ability) -> String {
    let &Ability {
        damage,
        flank_bonus,
        heal,
        push,
        range: Range { min, max },
        ..
    } = ability;
    let word = |text: Text| Some(text.get().to_owned());
    let who = match ability.affects {
        Affects::Enemies => t("敌人", "enemy"),
        Affects::Allies => t("队友", "ally"),
        Affects::Everyone => t("人", "unit"),
    };
    let who = who.get();
    let parts = [
        match ability.approach {
            Approach::Stay => None,
            Approach::Dash => word(t("直线冲到目标面前", "run in a line to the target")),
            Approach::Leap => word(t("跳到目标身边", "jump beside the target")),
            Approach::Swap => word(t("和目标交换位置", "change places with a unit")),
        },
        (damage > 0).then(|| tf!("{damage} 点伤害", "{damage} damage")),
        (flank_bonus > 0).then(|| {
            tf!(
                "队友紧挨目标时 +{flank_bonus}",
                "+{flank_bonus} if an ally adjoins the target"
            )
        }),
        (heal > 0).then(|| tf!("治疗 {heal} 点", "heal {heal}")),
        (push > 0).then(|| tf!("推开 {push} 格", "push {push}")),
        ability.root.then(|| tf!("定身", "root")),
        match ability.area {
            Area::Single => None,
            Area::Cross if max == 0 => Some(tf!("身边所有{who}", "each adjacent {who}")),
            Area::Cross => Some(tf!("十字范围内所有{who}", "each {who} in a cross")),
            Area::Square => Some(tf!("九宫格内所有{who}", "each {who} in a 3×3")),
            Area::Line => Some(tf!("直线上所有{who}", "each {who} in a line")),
            Area::Board => Some(tf!("全场所有{who}", "every {who}")),
        },
        (ability.affects == Affects::Everyone && damage > 0).then(|| tf!("不分敌我", "allies too")),
        match (min, max) {
            (_, 0) => None,
            (1, 1) => word(t("相邻", "adjacent")),
            (..=1, _) if max >= 2 * (SIDE - 1) => word(t("距离不限", "any range")),
            (..=1, _) => Some(tf!("{max} 格以内", "range {max}")),
            _ => Some(tf!("距离 {min}–{max} 格", "range {min}–{max}")),
        },
        (ability.straight && ability.approach != Approach::Dash && ability.area != Area::Line)
            .then(|| tf!("同行或同列", "in a row or column")),
        ability.over_walls.then(|| tf!("可以隔墙", "over walls")),
        ability
            .move_again
            .then(|| tf!("之后可再移动", "then move again")),
    ];
    list(parts.into_iter().flatten())
}

pub(super) fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::SquadSize => t("要选三位英雄", "A squad has three heroes"),
        Refusal::UnknownHero => t("这个玩法里没有这位英雄", "This rule has no such hero"),
        Refusal::HeroRepeated => t("英雄不能重复", "The heroes must all be different"),
        Refusal::LoadingDue => t("还在加载", "The battle is still loading"),
        Refusal::BattleBegun => t("战斗已经开始了", "The battle has begun"),
        Refusal::NotYourHero => t("这不是你的英雄", "That hero is not yours"),
        Refusal::KnockedOut => t("这位英雄已经倒下", "That hero is knocked out"),
        Refusal::AlreadyActed => t(
            "这位英雄本轮已经行动过",
            "That hero has acted in this cycle",
        ),
        Refusal::AnotherIsActive => t(
            "先让移动过的英雄行动完",
            "Finish with the hero that has moved",
        ),
        Refusal::AlreadyMoved => t("已经移动过了", "That hero has moved already"),
        Refusal::AlreadyStruck => t("现在只能移动或待命", "That hero may now only move or wait"),
        Refusal::Rooted => t(
            "被定身了，不能移动或冲锋",
            "A rooted hero cannot move or dash",
        ),
        Refusal::Unreachable => t("走不到那里", "That cell is out of reach"),
        Refusal::SkillResting => t("技能还在休息", "That skill is resting"),
        Refusal::NotCharged => t("蓄力还不够", "There are too few charges"),
        Refusal::OutOfRange => t("不在出招的距离内", "That is out of range"),
        Refusal::NotInLine => t(
            "目标要在同一行或同一列",
            "The target must be in the same row or column",
        ),
        Refusal::NoLineOfSight => t("被墙挡住了", "A wall is in the way"),
        Refusal::WrongTarget => t("这一招不能瞄准那里", "This ability cannot be aimed there"),
        Refusal::NoWayThere => t("到不了目标身边", "There is no clear way to the target"),
        Refusal::NoEffect => t("这样对谁都没有效果", "That would affect nobody"),
    }
}

/// Names a cell's twin.
pub(super) fn cell_key(at: Cell) -> String {
    format!("cell-{}", cell(at))
}
