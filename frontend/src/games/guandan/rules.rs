//! The rules in pictures, as the rule that is being read has them.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::guandan::{
    Card, Finish, GiveBack, Guandan, HouseRules, Levels, Rank, Tribute, level_of, readings,
};

use super::faces::{kind_name, row};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::rank_sign;
use crate::widgets::group;

/// Examples are at level 7. The rules themselves say which type each is.
const PLAIN: [(&str, Text); 7] = [
    ("9S", t("任意一张", "Any card")),
    ("9S 9H", t("两张同点数", "Two of a rank")),
    ("9S 9H 9C", t("三张同点数", "Three of a rank")),
    (
        "9S 9H 9C 4D 4S",
        t("只比三张的大小", "Only the triple counts"),
    ),
    (
        "AH 2C 3S 4D 5S",
        t(
            "正好五张，A 可以最小或最大",
            "Just five, with the ace low or high",
        ),
    ),
    ("4S 4H 5C 5D 6S 6H", t("正好三对", "Just three pairs")),
    ("8S 8H 8C 9S 9H 9D", t("正好两组", "Just two triples")),
];
const BOMBS: [(&str, Text); 5] = [
    ("9S 9H 9C 9D", t("四张", "Of four")),
    ("3S 3S 3H 3C 3D", t("五张", "Of five")),
    (
        "8S 9S TS JS QS",
        t("同一花色的顺子", "A straight in one suit"),
    ),
    (
        "4S 4S 4H 4C 4D 4D",
        t("六张到十张，越多越大", "Of six to ten: more beats fewer"),
    ),
    ("B B R R", t("最大", "Beats everything")),
];
const WILD: [(&str, Text); 2] = [
    ("KS KH KC 7H", t("当 K", "As a king")),
    ("9D TD 7H QD KD", t("当方块 J", "As the jack of diamonds")),
];

fn level() -> Rank {
    level_of(7)
}

fn read(codes: &str) -> Vec<Card> {
    codes
        .split(' ')
        .filter_map(|code| code.parse().ok())
        .collect()
}

fn example(&(codes, note): &(&str, Text)) -> Option<Example> {
    let cards = read(codes);
    let reading = *readings(cards.iter().copied().collect(), level(), None).first()?;
    let class = if cards.len() > 5 { "card-slim" } else { "" };
    Some(Example {
        picture: group("div", class, vec![row(cards, level())]),
        name: kind_name(reading.kind()).get().to_owned(),
        note: note.get().to_owned(),
    })
}

pub(super) fn chapters(config: &Json) -> Option<Vec<Chapter>> {
    let rules = Guandan::config(config).ok()?.house_rules;
    let mut chapters = vec![aim(), cards(), types(), playing(rules), levels(rules)];
    chapters.extend((rules.tribute != Tribute::None).then(|| tribute(rules)));
    chapters.push(controls());
    Some(chapters)
}

pub(super) fn aim() -> Chapter {
    Chapter::new(t("目标", "The aim"))
        .say(tf!(
            "四人两副牌，每人 27 张，对面是你的队友。谁先出完，他那一队就赢；队友也早出完，赢得更多。",
            "Four players get 27 cards each from two decks, and your partner sits opposite. The first to empty a hand wins for their team, and wins more if the partner follows soon."
        ))
        .say(tf!(
            "轮流出牌型相同、点数更大的牌，或者出炸弹，或者不出。",
            "In turn, make a higher play of the same type, or bomb, or pass."
        ))
        .examples([PLAIN[1], PLAIN[3], BOMBS[0]].iter().filter_map(example))
}

fn cards() -> Chapter {
    let ranks = row(read("R B 7S AH KC QD JS TH 9C 8D 6H 5C 4D 3S 2H"), level());
    Chapter::new(t("级牌和逢人配", "The level and the wilds"))
        .say(tf!(
            "每局打一个点数，叫级牌，它比 A 还大。比如打 7，从大到小是：",
            "Each round has a level, and that rank moves above the ace. At level 7, from high to low:"
        ))
        .show(group("div", "card-rows", vec![ranks]))
        .say(tf!(
            "两张红桃级牌是逢人配，能当王以外的任何牌。单出或成对出时，它们就是级牌。",
            "The two hearts of the level are wild, and stand for any card but a joker. Alone or as a pair, they are just level cards."
        ))
        .examples(WILD.iter().filter_map(example))
}

fn types() -> Chapter {
    Chapter::new(t("牌型", "Types of play"))
        .examples(PLAIN.iter().filter_map(example))
        .say(tf!(
            "连着的牌里没有王，级牌按原来的位置算。下面这些能压上面所有的牌型，越往后越大：",
            "Ranks in a row hold no joker, and there the level keeps its usual place. The types below beat all those above, and each beats the one before it:"
        ))
        .examples(BOMBS.iter().filter_map(example))
}

fn playing(rules: HouseRules) -> Chapter {
    Chapter::new(t("出牌", "Play")).steps([
        tf!("第一局随机亮一张牌，拿到的人先出，什么牌型都行。", "In the first round one card is shown, and its holder leads with any play."),
        tf!("逆时针轮流压牌或者不出。不出的人下一圈还能出。", "Going anticlockwise, each player beats it or passes. One who has passed may play next time."),
        tf!("别人都不出，最后出牌的人再先出；他已经出完，就由队友接风。", "Once all the others pass, whoever played last leads. If they are out, their partner does."),
        match rules.announce {
            0 => tf!("不报牌：别人剩几张要自己记。", "Nobody’s count of cards is shown."),
            most => tf!("剩 {most} 张以内时，显示张数。", "A player’s count of cards is shown from {most} down."),
        },
        tf!("三人出完，或者一队包揽前两名（双下），这一局结束。", "The round ends when three are out, or when one team is first and second: a one-two."),
    ])
}

fn levels(rules: HouseRules) -> Chapter {
    let goal = rank_sign(rules.goal);
    let chapter = Chapter::new(t("计分和升级", "Points and levels"))
        .say(tf!(
            "头游的一队得分，另一队输同样多。看头游的队友第几个出完：",
            "The first player’s team gains what the other loses, by where the partner came:"
        ))
        .facts([
            (
                tf!("第二（双下）", "Second: a one-two"),
                rules.one_two_levels.to_string(),
            ),
            (tf!("第三", "Third"), "2".to_owned()),
            (tf!("最后", "Last"), "1".to_owned()),
        ]);
    let climb = tf!(
        "两队都从 2 打起。赢几分就升几级，最高到 {goal}，下一局打赢家的级。",
        "Both teams start at 2. The winners go up a level for each point, as far as {goal}, and the next round is their own, at their level."
    );
    let finish = match rules.finish {
        Finish::NotLast => tf!(
            "打自己的 {goal} 时拿到头游，而且队友不是末游，就赢得比赛。",
            "A team wins the match by winning its own round at {goal} with the partner not last."
        ),
        Finish::OneTwo => tf!(
            "打自己的 {goal} 时双下对手，就赢得比赛。",
            "A team wins the match with a one-two in its own round at {goal}."
        ),
    };
    let tries = rules.tries;
    let drop = (tries > 0).then(|| {
        tf!(
            "{tries} 次没过，退回打 2。",
            "After failure number {tries} there, it drops to 2."
        )
    });
    let limit = tf!(
        "牌桌限了局数的，打完时级高的一队赢。",
        "If the table’s rounds run out first, the higher level wins."
    );
    match rules.level {
        Levels::Climb => chapter.list([climb, finish].into_iter().chain(drop).chain([limit])),
        Levels::Two => chapter.say(tf!("每局都打 2，不升级。", "Every round is at level 2.")),
        Levels::Random => chapter.say(tf!(
            "每局随机打一级，不升级。",
            "Each round is at a random level."
        )),
    }
}

fn tribute(rules: HouseRules) -> Chapter {
    Chapter::new(t("进贡", "Tribute")).steps([
        match rules.tribute {
            Tribute::Opponents => tf!("从第二局起，上局的末游向头游进贡，但不贡给队友；被双下则两人都贡。", "From the second round, whoever came last pays the first player, unless they are partners. After a one-two, both losers pay."),
            _ => tf!("从第二局起，上局的末游向头游进贡；被双下则两人都贡。", "From the second round, whoever came last pays the first player. After a one-two, both losers pay."),
        },
        tf!("贡的是手里最大的牌，逢人配除外。两张里大的给头游；一样大就各给自己的上家。", "A tribute is the hand’s highest card, wilds aside. Of two, the first player gets the higher; if they tie, each goes to the player before its payer."),
        match rules.give_back {
            GiveBack::Low => tf!("收贡的人还一张 10 及以下的牌，级牌除外。", "The receiver gives back a 2 to 10 that is no level card."),
            GiveBack::Any => tf!("收贡的人任意还一张；还给队友的要是 10 及以下的牌，级牌除外。", "The receiver gives back any card, but to a partner only a 2 to 10 that is no level card."),
        },
        tf!("贡给头游的人先出。", "Whoever paid the first player leads."),
        tf!("该进贡的一方有两张大王就抗贡：不换牌，头游先出。", "Payers who have both big jokers resist: no card moves, and the first player leads."),
    ])
}

fn controls() -> Chapter {
    Chapter::new(t("怎么操作", "At the table")).list([
        tf!(
            "点牌选中，或者顺着一列滑下来一起选，再点“出牌”。",
            "Tap cards, or swipe along a column, and then press Play."
        ),
        tf!(
            "“理牌”把手里的牌排成最好的组合，再点一次按大小排。",
            "Arrange sorts your hand into its best combinations, and then back by rank."
        ),
        tf!(
            "选几张牌点“锁定”，它们就单独成一列。",
            "Pick some cards and press Lock to keep them in a column of their own."
        ),
        tf!(
            "有同花顺时“同花顺”会亮，每点一次选中一种。",
            "Flush lights up when you have a straight flush, and each press picks another."
        ),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_are_plays_of_rising_types() {
        let kind = |(codes, _): &(&str, Text)| {
            readings(read(codes).into_iter().collect(), level(), None)[0].kind()
        };
        let kinds = Vec::from_iter(PLAIN.iter().chain(&BOMBS).map(kind));
        assert!(kinds.is_sorted_by(|one, next| one < next), "{kinds:?}");
        assert!(WILD.iter().all(|play| kind(play).explodes()));
    }
}
