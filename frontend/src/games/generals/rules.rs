//! The illustrated rules. Every number and every card comes from the rule's config.

use leptos::prelude::AnyView;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::generals::{
    Card, Change, Config, Fate, Generals, Kind, Numbers, Preview, Status, Target, UnitId,
};

use super::aim::Tag;
use super::face::{self, Badge, CardFace};
use super::{art, decks, words};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{localised, t, tf};
use crate::stage::{Pen, Pose, Rect, drawing};

pub(super) fn chapters(config: &Json) -> Option<Vec<Chapter>> {
    let config = &Generals::config(config).ok()?;
    let collectible = decks::collectible(config);
    let in_decks = collectible.iter().filter_map(|id| config.card(*id));
    let others = config.cards().iter().filter(|card| !card.is_collectible());
    let shown = |card| card_example(config, card);
    Some(vec![
        goal(config),
        course(config),
        combat(config),
        abilities(),
        starter_decks(config),
        Chapter::new(t("卡牌", "Cards")).examples(in_decks.chain(others).map(shown)),
    ])
}

fn example(picture: AnyView, name: String, note: String) -> Example {
    Example {
        picture,
        name,
        note,
    }
}

fn mark(draw: &dyn Fn(&dyn Pen, Rect)) -> AnyView {
    drawing("generals-mark", (70, 70), &|pen, rect| {
        draw(pen, rect.inset(9.0))
    })
}

fn badge(badge: Badge) -> AnyView {
    mark(&|pen, rect| badge.paint(pen, rect))
}

fn card_example(config: &Config, card: &Card) -> Example {
    let note = tf!(
        "{}。{}",
        "({}) {}",
        words::figures(card),
        words::prose(config, card)
    );
    example(
        CardFace::of(card).view(),
        words::title(card).to_owned(),
        note,
    )
}

fn goal(config: &Config) -> Chapter {
    let Numbers {
        lord_troops,
        slots,
        turn_limit,
        ..
    } = config.numbers;
    let lord = mark(&|pen, rect| {
        face::paint_lord(pen, rect, false, Badge::troops(lord_troops.into(), false))
    });
    let mut examples = vec![example(
        lord,
        tf!("主公", "Lord"),
        tf!(
            "有 {lord_troops} 兵力，打光就输。",
            "Has {lord_troops} troops, and loses with none."
        ),
    )];
    for (kind, name, note) in [
        (
            Kind::General,
            t("武将", "General"),
            tf!(
                "站上你的 {slots} 个格子之一，替你作战。",
                "Takes one of your {slots} slots, and fights for you."
            ),
        ),
        (
            Kind::Tactic,
            t("计策", "Tactic"),
            tf!("打出时生效一次。", "Acts once, when it is played."),
        ),
        (
            Kind::Skill,
            t("专属技", "Exclusive skill"),
            tf!(
                "带星的武将每回合给你一张。",
                "A general with a star gives you one each turn."
            ),
        ),
        (
            Kind::Tombstone,
            t("墓碑", "Tombstone"),
            tf!(
                "占一个格子几回合，不能被攻击。",
                "Holds a slot for some turns, and cannot be attacked."
            ),
        ),
    ] {
        let card = config.cards().iter().find(|card| card.kind == kind);
        examples.extend(
            card.map(|card| example(CardFace::of(card).view(), name.get().to_owned(), note)),
        );
    }
    Chapter::new(t("目标", "The goal"))
        .say(tf!(
            "两人各带一套牌，先打光对方主公兵力的人获胜。双方同时倒下，或合计打满 {turn_limit} 个回合，算平局。",
            "Each of two players brings a deck. Take all the troops of the other lord to win. It is a draw if both fall at once, or after {turn_limit} turns in all."
        ))
        .examples(examples)
}

fn course(config: &Config) -> Chapter {
    let Numbers {
        first_hand,
        second_hand,
        hand_limit,
        provisions_limit,
        ..
    } = config.numbers;
    let given = config
        .second_player_cards
        .iter()
        .map(|id| words::card(config, *id));
    let given = match words::list(given) {
        given if given.is_empty() => given,
        given => tf!("后手还得到：{given}。", " The second also gets: {given}."),
    };
    Chapter::new(t("一个回合", "A turn"))
        .say(tf!(
            "先手起手 {first_hand} 张，后手 {second_hand} 张。{given}手牌最多 {hand_limit} 张，再多的会失去。",
            "The first player starts with {first_hand} cards and the second with {second_hand}.{given} A hand holds {hand_limit}, and any more are lost."
        ))
        .steps([
            tf!("粮草补满：第几回合就有几点，最多 {provisions_limit} 点。", "Your provisions refill: 1 in your first turn, 2 in your second, and so on up to {provisions_limit}."),
            tf!("士气为 0 的武将溃退回手牌，墓碑倒数，回合开始的技能发动。", "Generals with no morale rout back to your hand, tombstones count down, and abilities of the turn's start act."),
            tf!("抽一张牌，再拿到专属技。牌库空了，主公就受伤，而且一次比一次重。", "You draw a card, and get your exclusive skills. An empty deck hurts your lord, more each time."),
            tf!("花粮草出牌，让武将攻击，顺序随意，然后结束回合。", "Pay provisions to play cards and attack with your generals, in any order. Then end your turn."),
        ])
        .say(tf!(
            "把牌或武将拖到目标上，或者先点它、再点目标。长按或把鼠标停在任何一张牌上，可以看它的说明。",
            "Drag a card or a general to its target, or tap one and then the other. Hold a finger or the mouse on any card to read it."
        ))
}

fn combat(config: &Config) -> Chapter {
    let Numbers {
        starting_morale,
        high_morale,
        morale_limit,
        ..
    } = config.numbers;
    let change = Change {
        target: Target::Unit(UnitId::default()),
        troops: -3,
        fate: Fate::Dies,
    };
    let forecast = Preview {
        changes: Vec::new(),
        cancelled: false,
        certain: true,
    };
    let tag = mark(&|pen, rect| Tag::of(&change, &forecast).paint(pen, rect.centred(rect.w, 26.0)));
    let statuses = Status::ALL.map(|status| {
        let picture = mark(&|pen, rect| pen.draw(art::status(status), Pose::icon(rect)));
        example(
            picture,
            localised(&status.name()).to_owned(),
            localised(&status.meaning()).to_owned(),
        )
    });
    Chapter::new(t("战斗", "Combat"))
        .say(tf!(
            "武将从登场的下一回合起，每回合可以攻击一次敌将或敌方主公。被攻击的武将同时反击。",
            "From the turn after it enters, a general may attack an enemy or the enemy lord once a turn. A defending general strikes back at the same moment."
        ))
        .examples([
            example(badge(Badge::provisions(3)), tf!("粮草", "Cost"), tf!("打出这张牌要花的。", "The provisions that it takes to play.")),
            example(badge(Badge::attack(3, 3)), tf!("攻击", "Attack"), tf!("攻击和反击造成的伤害。", "The damage that it deals, and deals back.")),
            example(badge(Badge::troops(4, false)), tf!("兵力", "Troops"), tf!("降到 0 就阵亡。受伤后变成白色。", "At 0 it falls. This turns white once some are lost.")),
            example(badge(Badge::morale(config, starting_morale)), tf!("士气", "Morale"), tf!(
                "0 到 {morale_limit}。受伤未死 −1，击杀 +1。达到 {high_morale}，攻击 +1。",
                "From 0 to {morale_limit}. Surviving damage takes 1 and a kill gives 1. From {high_morale} on, it has 1 more attack."
            )),
            example(tag, tf!("预计伤害", "Preview"), tf!("瞄准时显示会损失多少，骷髅表示阵亡。", "While you aim: what it would lose. A skull means that it would fall.")),
        ])
        .examples(statuses)
}

fn abilities() -> Chapter {
    Chapter::new(t("技能的结算", "Abilities")).list([
        tf!("同时发动的技能先按光环、增益、减益排序，再按登场的先后。", "Of abilities that act together, auras go first, then buffs, then debuffs, and among equals the first to have entered."),
        tf!("效果全部结算完，双方没有兵力的武将才一起阵亡。最后判定胜负。", "Generals with no troops fall together, once all effects have settled. Victory is checked last."),
        tf!("标着“唯一”的技能，同一方有多张也只算一次。", "Your copies of a card do not add up an ability that is marked Unique."),
        tf!("技能不会被它自己引起的连锁再次触发。不能完整生效的技能整个撤销。", "An ability never sets itself off again. One that cannot be carried out in full is undone."),
    ])
}

fn starter_decks(config: &Config) -> Chapter {
    let Numbers {
        deck_size, copies, ..
    } = config.numbers;
    let starters = config.decks.iter().map(|deck| {
        (
            localised(&deck.name).to_owned(),
            localised(&deck.description).to_owned(),
        )
    });
    Chapter::new(t("牌组", "Decks"))
        .say(tf!(
            "一套牌组 {deck_size} 张，同一张牌最多 {copies} 张，可以混用各势力。在首页点“牌组”，选一套预设的或自己组。",
            "A deck has {deck_size} cards of any factions, and at most {copies} of each. Press Deck on the front page to pick a starter deck or build your own."
        ))
        .facts(starters)
}
