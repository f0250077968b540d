//! The rules in pictures, with the numbers of the rule that is being read.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::doudizhu::{Bidding, Cards, Config, DouDizhu, Pattern};

use super::faces::{cards, kind_name, read, written};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::group;

/// One of each type of play. The rules themselves say which type it is.
const PLAYS: [(&str, Text); 14] = [
    ("7S", t("任意一张", "Any card")),
    ("7S 7H", t("两张同点数", "Two of a rank")),
    ("7S 7H 7C", t("三张同点数", "Three of a rank")),
    (
        "7S 7H 7C 4D",
        t("带的牌不比大小", "The extra card does not count"),
    ),
    (
        "7S 7H 7C 4D 4S",
        t("带的牌不比大小", "The pair does not count"),
    ),
    (
        "9H 8C 7S 6D 5S",
        t("五张起，3 到 A", "Five or more, within 3 to A"),
    ),
    (
        "7S 7H 6C 6D 5S 5H",
        t("三对起，3 到 A", "Three or more, within 3 to A"),
    ),
    (
        "8S 8H 8C 7S 7H 7D",
        t("两组起，3 到 A", "Two or more trios, within 3 to A"),
    ),
    (
        "8S 8H 8C 7S 7H 7D JC 4D",
        t("每组带一张", "A card for each trio"),
    ),
    (
        "8S 8H 8C 7S 7H 7D JC JH 4D 4S",
        t("每组带一对", "A pair for each trio"),
    ),
    ("7S 7H 7C 7D JC 4D", t("不算炸弹", "Not a bomb")),
    ("7S 7H 7C 7D JC JH 4D 4S", t("不算炸弹", "Not a bomb")),
    ("7S 7H 7C 7D", t("能压其他牌型", "Beats any other type")),
    ("R B", t("最大，能压炸弹", "Beats everything, bombs too")),
];

pub(super) fn chapters(config: &Json) -> Option<Vec<Chapter>> {
    let config = DouDizhu::config(config).ok()?;
    Some(vec![
        aim(),
        bidding(&config),
        playing(),
        types(),
        scoring(&config),
        controls(&config),
    ])
}

fn aim() -> Chapter {
    let ranks = written("R B 2S AH KC QD JS TH 9C 8D 7S 6H 5C 4D 3S");
    Chapter::new(t("目标和牌", "The aim and the cards"))
        .say(tf!(
            "一人当地主，对抗两个农民。谁先出完手里的牌，他那一方就赢。",
            "One player is the landlord, against two peasants. Whoever empties a hand first wins for their side."
        ))
        .say(tf!("一副 54 张，花色不分大小。从大到小是：", "There are 54 cards, and suits never matter. From high to low:"))
        .show(group("div", "card-rows", vec![ranks]))
}

fn bidding(config: &Config) -> Chapter {
    let mut steps = vec![tf!(
        "每人发 17 张，留 3 张底牌。",
        "Each player gets 17 cards. Three more, the kitty, lie face down."
    )];
    match config.bidding {
        Bidding::None => steps.push(tf!(
            "随机一人当地主，算 1 分。",
            "One player is drawn to be the landlord, at a bid of 1."
        )),
        Bidding::Points => {
            steps.push(tf!(
                "轮流叫 1、2 或 3 分，要比前面高，也可以不叫。叫到 3 分，或者连续两人不叫，叫分最高的当地主。",
                "In turn, pass or bid 1, 2 or 3, above the last bid. After a 3, or two passes, the top bidder is the landlord."
            ));
            steps.push(match config.redeals {
                0 => tf!("第一个人必须叫分。", "The first player must bid."),
                most => tf!(
                    "都不叫就重新发牌。重发 {most} 次后，第一个人必须叫分。",
                    "If all pass, the cards are dealt again, up to a limit of {most}. Then the first player must bid."
                ),
            });
        }
    }
    steps.push(tf!(
        "地主亮出底牌，收进手里，然后先出。",
        "The landlord shows the kitty, takes it and leads."
    ));
    Chapter::new(t("定地主", "Choosing the landlord")).steps(steps)
}

fn playing() -> Chapter {
    let example = |codes, name: Text| Example {
        picture: written(codes),
        name: name.get().to_owned(),
        note: String::new(),
    };
    Chapter::new(t("出牌", "Play"))
        .steps([
            tf!("先出的人可以出任何牌型。", "The leader makes any play."),
            tf!(
                "其他人轮流出牌型和张数相同的更大的牌，或者出炸弹，或者不出。",
                "The others in turn make a higher play of the same type and length, or bomb, or pass."
            ),
            tf!("连续两人不出，最后出牌的人重新先出。", "After two passes, whoever played last leads again."),
        ])
        .examples([
            example("8S 8H", t("先出这一对", "After this lead")),
            example("QC QD", t("这一对能压", "this beats it")),
            example("KS KH KC", t("牌型不同，不能压", "and this does not")),
        ])
}

fn types() -> Chapter {
    let example = |(codes, note): (&str, Text)| {
        let play = read(codes);
        let pattern = Pattern::of(Cards::from_iter(play.clone()))?;
        let class = if play.len() > 5 { "card-slim" } else { "" };
        Some(Example {
            picture: group("div", class, vec![cards(play)]),
            name: kind_name(pattern.kind).get().to_owned(),
            note: note.get().to_owned(),
        })
    };
    Chapter::new(t("牌型", "Types of play"))
        .examples(PLAYS.into_iter().filter_map(example))
        .say(tf!(
            "带的牌不能和主体同点数，两个王不能一起带，带的对子不能相同。飞机带三张相同的牌时，它们不能和飞机相连，222 除外。",
            "Extra cards never have a rank of the main part, and are never both jokers or two pairs of one rank. Three alike may not adjoin their plane, unless they are twos."
        ))
}

fn scoring(config: &Config) -> Chapter {
    let (base, bomb, spring) = (
        config.base_points,
        config.bomb_multiplier,
        config.spring_multiplier,
    );
    let stake = 2 * base * bomb;
    Chapter::new(t("计分", "Scoring"))
        .say(tf!("地主从每个农民赢一份，或者输给每个农民一份。", "The landlord wins the stake from each peasant, or pays it to each."))
        .facts([
            (tf!("每叫 1 分", "Each point of the bid"), base.to_string()),
            (tf!("每个炸弹或王炸", "Each bomb or rocket"), format!("×{bomb}")),
            (tf!("春天：农民一张没出", "Spring: no peasant played"), format!("×{spring}")),
            (tf!("反春：地主只出了一手", "Spring: the landlord played once"), format!("×{spring}")),
        ])
        .say(tf!(
            "例如叫 2 分、出过一个炸弹，地主赢了得 {} 分，每个农民输 {stake} 分。",
            "With a bid of 2 and one bomb, a winning landlord gains {} and each peasant loses {stake}.",
            2 * stake
        ))
}

fn controls(config: &Config) -> Chapter {
    let counter = tf!(
        "上方的记牌器显示每种点数还有几张你没见过。",
        "The counter at the top shows how many cards of each rank you have not seen."
    );
    let always = [
        tf!(
            "点一张牌选中，或者滑过几张一起选，再点“出牌”。",
            "Tap cards, or swipe across several, and then press Play."
        ),
        tf!(
            "每点一次“提示”，换一种出法。",
            "Each press of Hint picks another answer."
        ),
        tf!(
            "戴王冠的是地主，戴草帽的是农民。",
            "A crown marks the landlord, and a straw hat each peasant."
        ),
    ];
    let counter = config.house_rules.card_counter.then_some(counter);
    Chapter::new(t("怎么操作", "At the table")).list(always.into_iter().chain(counter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_are_one_of_each_type() {
        let kinds = PLAYS.map(|(codes, _)| {
            assert_eq!(read(codes).len(), codes.split(' ').count(), "{codes}");
            Pattern::of(Cards::from_iter(read(codes))).unwrap().kind
        });
        assert!(kinds.is_sorted_by(|one, next| one < next), "{kinds:?}");
    }
}
