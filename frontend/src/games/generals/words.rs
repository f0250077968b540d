//! Cards, units and refusals in the language on screen.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::generals::{
    Card, CardId, Config, Effect, Faction, Fate, Kind, Preview, Refusal, Status, Target, Unit,
    card_text,
};

use super::Sight;
use crate::platform::i18n::{Text, localised, t, tf};
use crate::stage::{Names, signed};

pub(super) fn title(card: &Card) -> &str {
    localised(&card.name).trim()
}

/// A card that the rule lacks goes by its id.
pub(super) fn card(config: &Config, id: CardId) -> String {
    config.card(id).map_or(id.as_str(), title).to_owned()
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(t("，", ", ").get())
}

pub(super) fn faction(faction: Faction) -> Text {
    match faction {
        Faction::Han => t("汉", "Han"),
        Faction::Wei => t("魏", "Wei"),
        Faction::Shu => t("蜀", "Shu"),
        Faction::Wu => t("吴", "Wu"),
        Faction::Neutral => t("群", "Other"),
    }
}

/// What is printed on a card.
pub(super) fn figures(card: &Card) -> String {
    let Card {
        cost,
        attack,
        troops,
        ..
    } = card;
    match card.kind {
        Kind::General => tf!(
            "粮草 {cost}，攻击 {attack}，兵力 {troops}",
            "cost {cost}, attack {attack}, troops {troops}"
        ),
        Kind::Tactic => tf!("计策，粮草 {cost}", "tactic, cost {cost}"),
        Kind::Skill => tf!("专属技，粮草 {cost}", "exclusive skill, cost {cost}"),
        Kind::Tombstone => tf!("墓碑", "tombstone"),
    }
}

/// A unit's numbers as they are now.
pub(super) fn condition(config: &Config, unit: &Unit) -> String {
    let (attack, troops, morale) = (unit.attack(config), unit.troops().max(0), unit.morale);
    match unit.turns_left {
        Some(turns) => tf!("墓碑，还剩 {turns} 回合", "tombstone, turns left: {turns}"),
        None => tf!(
            "攻击 {attack}，兵力 {troops}，士气 {morale}",
            "attack {attack}, troops {troops}, morale {morale}"
        ),
    }
}

pub(super) fn text(config: &Config, card: &Card) -> Vec<String> {
    let paragraphs = card_text(config, card);
    paragraphs
        .iter()
        .map(|it| localised(it).to_owned())
        .collect()
}

/// A card's whole text as one paragraph.
pub(super) fn prose(config: &Config, card: &Card) -> String {
    text(config, card).join(" ")
}

pub(super) fn summary(config: &Config, card: &Card) -> String {
    tf!(
        "{}，{}。{}",
        "{}, {}. {}",
        title(card),
        figures(card),
        prose(config, card)
    )
}

/// What the statuses and the other cards that a card speaks of do.
pub(super) fn glosses(config: &Config, card: &Card, unit: Option<&Unit>) -> Vec<String> {
    let (mut statuses, mut others) = (
        unit.map_or(card.statuses, |it| it.statuses),
        Vec::from_iter(card.skill),
    );
    for effect in card.abilities.iter().flat_map(|ability| &ability.effects) {
        match *effect {
            Effect::Status(status) => statuses = statuses.with(status, true),
            Effect::Summon(id) | Effect::AddCard(id) | Effect::Tombstone { card: id, .. }
                if id != card.id && !others.contains(&id) =>
            {
                others.push(id);
            }
            _ => {}
        }
    }
    let meaning = |it: Status| {
        tf!(
            "{}：{}",
            "{}: {}",
            localised(&it.name()),
            localised(&it.meaning())
        )
    };
    let others = others.into_iter().filter_map(|id| config.card(id));
    let mut glosses = Vec::from_iter(
        statuses
            .iter()
            .map(meaning)
            .chain(others.map(|it| summary(config, it))),
    );
    if unit.is_some_and(|unit| unit.is_general() && unit.morale == 0) {
        glosses.push(tf!(
            "士气为 0，己方下回合开始时溃退。",
            "With no morale, it routs when its owner's turn starts."
        ));
    }
    glosses
}

pub(super) fn target(view: &Sight, names: &Names, target: Target) -> String {
    match target {
        Target::Lord(seat) if names.is_own(seat) => tf!("你的主公", "Your lord"),
        Target::Lord(seat) => tf!("{}的主公", "{}'s lord", names.of(seat)),
        Target::Unit(id) => {
            (view.public.unit(id)).map_or_else(String::new, |it| card(&view.config, it.card))
        }
    }
}

pub(super) fn holdings(view: &Sight, seat: Seat) -> String {
    let side = view.public.side(seat);
    let (troops, provisions) = (side.troops.max(0), side.provisions);
    let (hand, deck) = (side.hand_size, side.deck_size);
    tf!(
        "兵力 {troops}，粮草 {provisions}，手牌 {hand}，牌库 {deck}。",
        "Troops {troops}, provisions {provisions}, hand {hand}, deck {deck}."
    )
}

pub(super) fn camp(view: &Sight, names: &Names, seat: Seat) -> String {
    tf!(
        "{}：{}",
        "{}: {}",
        target(view, names, Target::Lord(seat)),
        holdings(view, seat)
    )
}

/// All that the table shows of a lord or a unit, for a screen reader.
pub(super) fn piece(view: &Sight, names: &Names, piece: Target) -> String {
    let config = &view.config;
    let unit = match piece {
        Target::Lord(seat) => return camp(view, names, seat),
        Target::Unit(id) => view.public.unit(id),
    };
    let Some((unit, card)) = unit.and_then(|unit| Some((unit, config.card(unit.card)?))) else {
        return String::new();
    };
    let statuses = unit
        .statuses
        .iter()
        .map(|it| localised(&it.name()).to_owned());
    let facts = list([condition(config, unit)].into_iter().chain(statuses));
    let (name, owner, text) = (title(card), names.of(unit.seat), prose(config, card));
    tf!(
        "{name}（{owner}），{facts}。{text}",
        "{name} ({owner}), {facts}. {text}"
    )
}

/// What a move would do to those on the table, unless that is nothing.
pub(super) fn forecast(view: &Sight, names: &Names, forecast: &Preview) -> Option<String> {
    let changes = forecast.changes.iter().map(|change| {
        let (who, by) = (
            target(view, names, change.target),
            signed(change.troops.into()),
        );
        match change.fate {
            Fate::Stays => format!("{who} {by}"),
            Fate::Dies => tf!("{who}阵亡", "{who} falls"),
            Fate::Routs => tf!("{who}溃退", "{who} routs"),
        }
    });
    let foiled = forecast
        .cancelled
        .then(|| tf!("攻击无效", "the attack is foiled"));
    let chance = (!forecast.certain).then(|| tf!("另有随机效果", "some of it is left to chance"));
    let all = list(foiled.into_iter().chain(changes).chain(chance));
    (!all.is_empty()).then(|| tf!("预计：{all}。", "Expected: {all}."))
}

pub(super) fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::CardNotHeld => t("手里没有这张牌", "That card is not in your hand"),
        Refusal::TooFewProvisions => t("粮草不够", "Too few provisions"),
        Refusal::FieldFull => t("战场已满", "Your field is full"),
        Refusal::SlotNotFree => t("这一格有人了", "That slot is taken"),
        Refusal::TakesNoSlot => t("只有武将占格子", "Only a general takes a slot"),
        Refusal::NeedsTarget => t("需要一个目标", "This needs a target"),
        Refusal::WrongTarget => t("不能选这个目标", "That cannot be the target"),
        Refusal::NotYourGeneral => t("只能用自己的武将攻击", "Only your own generals attack"),
        Refusal::JustEntered => t(
            "刚登场，下回合才能攻击",
            "It can attack from your next turn",
        ),
        Refusal::AlreadyAttacked => t("这回合已经攻击过了", "It has attacked in this turn"),
        Refusal::Stunned => t("混乱中，不能攻击", "It is stunned, and cannot attack"),
        Refusal::NoAttack => t("攻击为 0，不能攻击", "It has no attack"),
        Refusal::GuardFirst => t("必须先攻击护卫", "A guard must be attacked first"),
        Refusal::TombstoneAttacked => t("墓碑不能被攻击", "A tombstone cannot be attacked"),
        Refusal::TooManyMoves => t("这回合的操作次数用完了", "This turn has no moves left"),
        Refusal::DeckUnknownCard => t(
            "牌组里有这个规则没有的牌",
            "The deck has a card that this rule lacks",
        ),
        Refusal::DeckNotCollectible => t(
            "牌组里有不能带的牌",
            "The deck has a card that no deck may hold",
        ),
        Refusal::DeckTooManyCopies => {
            t("同一张牌带得太多", "The deck has too many copies of a card")
        }
        Refusal::DeckWrongSize => t("牌组的张数不对", "The deck has the wrong number of cards"),
    }
}
