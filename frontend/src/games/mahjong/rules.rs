//! The illustrated rules. What they say, and every number in them, follows the rule's config.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::mahjong::{Config, Fan, HouseRules, Mahjong, Pattern, SelfDraw, Tile};

use super::art::{tile_groups, tiles};
use super::words::{fan_name, listed, suit_name};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{Text, t, tf};

pub(super) fn chapters(config: &Json) -> Option<Vec<Chapter>> {
    let config = &Mahjong::config(config).ok()?;
    let house = &config.house_rules;
    Some(vec![
        aim(config),
        deck(config),
        play(config),
        claims(house),
        scoring(house),
        ending(config),
    ])
}

/// Groups in the short form, with spaces between them. Every rule has dots and bamboo.
fn groups(written: &str) -> Vec<Vec<Tile>> {
    written
        .split(' ')
        .filter_map(|it| Tile::list(it).ok())
        .collect()
}

fn example(written: &str, name: Text, note: String) -> Example {
    let (picture, name) = (tile_groups(&groups(written)), name.get().to_owned());
    Example {
        picture,
        name,
        note,
    }
}

pub(super) fn aim(config: &Config) -> Chapter {
    let seats = config.house_rules.seats;
    let afterwards = match (config.house_rules.river, seats) {
        (true, _) => t(
            "胡了不下桌，还能再胡，一直打到牌摸完。",
            "A winner stays in and may win again, until the wall is empty.",
        ),
        (false, 2) => t("有人胡了，这局就结束。", "A win ends the round."),
        (false, _) => t(
            "一家胡了，其余的人接着打，直到只剩一家。",
            "After a win the others play on, until only one is left.",
        ),
    };
    Chapter::new(t("怎样算赢", "The aim"))
        .say(tf!(
            "{seats} 个人玩，轮流摸一张、打一张。凑成四副牌加一对就“胡”了。一副是同一门的三张连号，或三张一样的。",
            "The {seats} players take turns to draw a tile and discard one. Four sets and a pair win, which is called hu. A set is a run of three in one suit, or three alike."
        ))
        .show(tile_groups(&groups("123p 567p 234s 888s 99p")))
        .say(afterwards.get())
}

fn deck(config: &Config) -> Chapter {
    let count = config.tiles().len();
    let suits = listed(
        config
            .suits()
            .iter()
            .map(|it| suit_name(*it).get().to_owned()),
    );
    let chapter = Chapter::new(t("牌", "The tiles")).say(tf!(
        "共 {count} 张：{suits}，每门从一到九，每种四张。一条画的是一只鸟。",
        "There are {count}: four each of 1 to 9 in these suits: {suits}. The 1 of bamboo is a bird."
    ));
    let rows = config
        .suits()
        .iter()
        .map(|suit| tiles(&Vec::from_iter(suit.tiles())));
    rows.fold(chapter, Chapter::show)
}

fn play(config: &Config) -> Chapter {
    let steps = [
        (
            true,
            t(
                "每人 13 张，庄家 14 张。",
                "Each gets 13 tiles, and the dealer 14.",
            ),
        ),
        (
            config.house_rules.exchange,
            t(
                "换三张：各选同一门的三张，一起传给随机定下的同一个方向。",
                "Each chooses three tiles of one suit. All are passed on by the same random number of seats.",
            ),
        ),
        (
            config.has_void(),
            t(
                "定缺：各选一门不要的牌，一起亮出。手里有这门牌就必须先打，也不能用它碰、杠、胡。",
                "Each names a void suit, and all are shown together. You must discard that suit first, and can never peng, kong or win with it.",
            ),
        ),
        (
            true,
            t(
                "庄家先出牌，然后按逆时针轮流：摸一张，再胡、杠或打一张。",
                "The dealer discards first, and play goes anticlockwise: draw a tile, and then win, kong or discard.",
            ),
        ),
        (
            true,
            t(
                "出牌时点两下那张牌，或把它向上一划。黄标表示打出它就听牌，写着最大的番数和还有几张没见。",
                "To discard, tap a tile twice or flick it up. A yellow tag marks a discard that leaves you one tile from a win, with the best fan and how many winning tiles are unseen.",
            ),
        ),
    ];
    Chapter::new(t("怎么打", "Play")).steps(applying(&steps))
}

fn applying(lines: &[(bool, Text)]) -> impl Iterator<Item = String> {
    lines
        .iter()
        .filter(|it| it.0)
        .map(|it| it.1.get().to_owned())
}

fn claims(house: &HouseRules) -> Chapter {
    let melds = [
        example(
            "555p",
            t("碰", "Peng"),
            tf!(
                "手里一对，加别人打的一张。然后打一张。",
                "Your pair and anyone’s discard. Then discard."
            ),
        ),
        example(
            "2222s",
            t("直杠", "Claimed kong"),
            tf!(
                "手里三张，加别人打的一张。打牌的人付 2 分。",
                "Your three and a discard. The discarder pays 2."
            ),
        ),
        example(
            "9999p",
            t("暗杠", "Concealed kong"),
            tf!(
                "手里四张。在打的每家付 2 分。",
                "Four in your hand. Each player still in pays 2."
            ),
        ),
        example(
            "777s 7s",
            t("补杠", "Added kong"),
            tf!(
                "碰过的再加一张。刚摸到就杠，在打的每家付 1 分。",
                "The fourth, added to your peng. If it was just drawn, each player still in pays 1."
            ),
        ),
    ];
    let notes = [
        (
            true,
            t(
                "不能吃牌。杠的分当场就付，杠完再摸一张。",
                "There is no chow. A kong is paid at once, and you draw again.",
            ),
        ),
        (
            true,
            t(
                "胡比碰、杠优先。几家可以胡同一张牌。",
                "A win comes before a peng or a kong. Several may win on one tile.",
            ),
        ),
        (
            true,
            t(
                "补杠的那张牌别人可以胡，叫抢杠，这个杠就不算了。",
                "Others may win on the tile of an added kong. That robs it, and it stays a peng.",
            ),
        ),
        (
            true,
            t(
                "能胡不胡，在自己摸牌之前，要番数更大才能胡别人的牌。",
                "If you let a win go, then until you draw you need more fan to win on another’s tile.",
            ),
        ),
        (
            house.passed_peng,
            t(
                "能碰不碰，在自己出牌之前不能再碰同一种牌。",
                "If you let a peng go, you cannot peng that tile until you have discarded.",
            ),
        ),
        (
            !house.call_transfer,
            t(
                "杠完打出的牌被人胡了，这个杠的分要退还。",
                "If somebody wins on your discard after a kong, you return that kong’s points.",
            ),
        ),
        (
            house.call_transfer,
            t(
                "杠完打出的牌被一家胡了，这个杠的分转给他；几家同胡则退还。",
                "If one player wins on your discard after a kong, they get that kong’s points. If several do, you return them.",
            ),
        ),
        (
            house.river,
            t(
                "胡过之后不能碰、杠，摸到的牌不胡就得打出。",
                "After a win you make no peng or kong, and discard whatever you draw unless it wins.",
            ),
        ),
    ];
    Chapter::new(t("碰和杠", "Peng and kong"))
        .examples(melds)
        .list(applying(&notes))
}

fn scoring(house: &HouseRules) -> Chapter {
    let has = |pattern| house.patterns.contains(&pattern);
    let fans = [
        (
            true,
            Fan::Root,
            "3333s",
            t(
                "四张一样的，杠不杠都算，每种各算一次",
                "Each kind of which you have all four, in a kong or not",
            ),
        ),
        (
            true,
            Fan::AllTriplets,
            "222p 666p 444s 999s 11s",
            t("四副都是三张一样的或杠", "Four triplets or kongs"),
        ),
        (
            true,
            Fan::GoldenWait,
            "5p 5p",
            t(
                "四副都碰、杠在桌上，单钓一张；另加大对子",
                "Four melds on the table. It adds to all triplets",
            ),
        ),
        (
            true,
            Fan::FullFlush,
            "123s 345s 678s 999s 22s",
            t("全是同一门", "One suit only"),
        ),
        (
            true,
            Fan::SevenPairs,
            "11p 44p 77p 22s 33s 66s 88s",
            t(
                "七个对子也能胡，不能碰、杠",
                "Seven concealed pairs also win",
            ),
        ),
        (
            has(Pattern::Terminals),
            Fan::Terminals,
            "123p 789p 111s 789s 99p",
            t(
                "每副和对子都带一或九",
                "A 1 or a 9 in each set and the pair",
            ),
        ),
        (
            has(Pattern::Jiang),
            Fan::Jiang,
            "222p 555p 222s 888s 55s",
            t(
                "全是二、五、八的大对子，另加",
                "All triplets of 2, 5 and 8. It adds to all triplets",
            ),
        ),
        (
            has(Pattern::Simples),
            Fan::Simples,
            "234p 567p 345s 666s 88s",
            t("没有一和九", "No 1 or 9"),
        ),
        (
            has(Pattern::Concealed),
            Fan::Concealed,
            "",
            t("没有碰过，也没有明杠", "No claimed tile in a meld"),
        ),
        (
            has(Pattern::Heavenly),
            Fan::Heavenly,
            "",
            t(
                "还没有人碰、杠时，第一手就自摸",
                "A self-draw on your first turn, before any meld",
            ),
        ),
        (
            true,
            Fan::AfterKong,
            "",
            t(
                "胡杠后摸的牌，或别人杠后打的牌",
                "On the tile drawn for a kong, or the one that its maker plays next",
            ),
        ),
        (
            true,
            Fan::Robbing,
            "",
            t("胡别人补杠的牌", "On the tile of an added kong"),
        ),
        (
            true,
            Fan::LastTile,
            "",
            t(
                "胡最后摸的那张，或之后打出的牌",
                "On a draw or a discard with the wall empty",
            ),
        ),
    ];
    let (mut pictured, mut plain) = (Vec::new(), Vec::new());
    for (_, fan, written, note) in fans.into_iter().filter(|it| it.0) {
        let (worth, note) = (fan.worth(house), note.get());
        let note = tf!("{worth} 番。{note}。", "{worth} fan. {note}.");
        match written {
            "" => plain.push((fan_name(fan).get().to_owned(), note)),
            _ => pictured.push(example(written, fan_name(fan), note)),
        }
    }
    let values =
        (0..=house.cap).map(|fan| tf!("{fan} 番 {} 分", "{fan} fan is {}", house.pay(fan, false)));
    let extra = match house.self_draw {
        SelfDraw::Base => t("，再各加 1 分", ", plus 1").get(),
        SelfDraw::Fan => t("，并且多算 1 番", ", and the hand has 1 fan more").get(),
        SelfDraw::None => "",
    };
    let (cap, values) = (house.cap, listed(values));
    Chapter::new(t("算分", "Scoring"))
        .say(tf!(
            "没有番也能胡。番数相加，每多一番分数翻倍，{cap} 番封顶：{values}。",
            "A hand needs no fan to win. Fans add up, and each doubles the points, up to {cap}: {values}."
        ))
        .say(tf!(
            "胡别人打的牌，由打牌的人付。自摸则在打的每家都付{extra}。",
            "Whoever discards the winning tile pays. If you draw it yourself, each player still in pays{extra}."
        ))
        .examples(pictured)
        .facts(plain)
}

fn ending(config: &Config) -> Chapter {
    let house = &config.house_rules;
    let (pigs_pay, most) = (
        house.pig_pays && config.has_void(),
        house.pay(house.cap, false),
    );
    let notes = [
        (
            true,
            t(
                "只差一张就胡叫“听牌”，哪怕那张牌已经没有了。",
                "A hand is ready if one tile would complete it, even if no such tile is left.",
            ),
        ),
        (
            true,
            t(
                "查叫：还没胡的人里，没听牌的要赔给每个听牌的，按对方能胡的最大番数算。",
                "Among those who have not won, each who is not ready pays each who is, for the best hand that they wait on.",
            ),
        ),
        (
            true,
            t(
                "没听牌的人还要退还自己杠得的分。",
                "Whoever is not ready also returns all that their kongs earned.",
            ),
        ),
        (
            config.has_void() && !pigs_pay,
            t(
                "手里还有缺门的牌（花猪）算没听牌。",
                "A hand that still has its void suit is not ready.",
            ),
        ),
    ];
    let pigs = pigs_pay.then(|| tf!(
        "手里还有缺门的牌（花猪），改为赔给每个没胡又不是花猪的人 {most} 分。",
        "Whoever still has their void suit instead pays {most} to each of the others who has neither won nor kept theirs."
    ));
    Chapter::new(t("牌摸完了", "The empty wall")).list(applying(&notes).chain(pigs)).say(tf!(
        "下一局由最先胡的人坐庄。几家同胡那张牌，则由打牌的人坐庄；没人胡，庄家不变。",
        "The first winner deals next. If several won on that tile, its discarder does. If nobody won, the dealer stays."
    ))
}
