//! The rules in pictures, with the numbers of the rule that is being read.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::doudizhu::{Bidding, Cards, Config, DouDizhu, Pattern};

use super::faces::{cards, kind_name, read, written};
use super::wilds::{self, Shown};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::faces_view;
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
    let mut chapters = vec![aim(&config), bidding(&config)];
    chapters.extend(raising(&config));
    chapters.extend([playing(&config), types()]);
    chapters.extend(config.house_rules.wild.then(wild_cards));
    chapters.extend([scoring(&config), controls(&config)]);
    Some(chapters)
}

fn is_for_two(config: &Config) -> bool {
    config.house_rules.seats == 2
}

fn aim(config: &Config) -> Chapter {
    let mut ranks = read("R B 2S AH KC QD JS TH 9C 8D 7S 6H 5C 4D 3S");
    let (aim, deck) = if is_for_two(config) {
        ranks.truncate(13);
        (
            t(
                "一人当地主，一人当农民。谁先出完手里的牌，谁就赢。",
                "One player is the landlord, and the other the peasant. Whoever empties a hand first wins.",
            ),
            t(
                "去掉 3 和 4，共 46 张，花色不分大小。从大到小是：",
                "There are 46 cards, with no threes or fours, and suits never matter. From high to low:",
            ),
        )
    } else {
        (
            t(
                "一人当地主，对抗两个农民。谁先出完手里的牌，他那一方就赢。",
                "One player is the landlord, against two peasants. Whoever empties a hand first wins for their side.",
            ),
            t(
                "一副 54 张，花色不分大小。从大到小是：",
                "There are 54 cards, and suits never matter. From high to low:",
            ),
        )
    };
    Chapter::new(t("目标和牌", "The aim and the cards"))
        .say(aim.get())
        .say(deck.get())
        .show(group("div", "card-rows", vec![cards(ranks)]))
}

fn bidding(config: &Config) -> Chapter {
    let mut steps = vec![t(
        "每人发 17 张，留 3 张底牌。",
        "Each player gets 17 cards. Three more, the kitty, lie face down.",
    )];
    let unseen = t("剩下 9 张不用，谁也看不到。", "Nobody sees the other nine.");
    steps.extend(is_for_two(config).then_some(unseen));
    let call = t(
        "轮流决定叫不叫地主，直到有人叫。不叫的人之后不能抢。",
        "In turn, pass until somebody calls. Whoever has passed may not rob.",
    );
    match config.landlord_by() {
        Bidding::None => steps.push(t(
            "随机一人当地主，算 1 分。",
            "One player is drawn to be the landlord, at a bid of 1.",
        )),
        Bidding::Points => steps.push(t(
            "每人一次机会，轮流叫 1、2 或 3 分，要比前面高，也可以不叫。叫到 3 分，或者都说过了，叫分最高的当地主。",
            "Once each, pass or bid 1, 2 or 3, above the last bid. After a 3, or the last answer, the top bidder is the landlord.",
        )),
        Bidding::Rob if is_for_two(config) => steps.extend([
            call,
            t(
                "两人轮流抢地主，一共最多四次。最后叫或抢的人当地主。",
                "The two may then rob in turn, four times in all. The last to call or rob is the landlord.",
            ),
            t(
                "每抢一次，倍数加 1，并让农民一张牌：抢了两次，农民出到只剩两张就赢。",
                "Each rob adds 1 to the stake and spares the peasant a card: after two robs, the peasant wins with two cards left.",
            ),
        ]),
        Bidding::Rob => steps.extend([
            call,
            t(
                "后面的人各有一次机会抢地主。有人抢过，叫地主的人最后还能再抢一次。",
                "Each later player may rob once. If any does, the caller may rob last.",
            ),
            t(
                "最后叫或抢的人当地主。每抢一次，输赢翻倍。",
                "The last to call or rob is the landlord. Each rob doubles the stake.",
            ),
        ]),
    }
    let mut steps = Vec::from_iter(steps.iter().map(|step| step.get().to_owned()));
    match (config.landlord_by(), config.redeals) {
        (Bidding::None, _) => {}
        (_, 0) => steps.push(tf!("第一个人必须叫。", "The first player may not pass.")),
        (_, most) => steps.push(tf!(
            "都不叫就重新发牌。重发 {most} 次后，第一个人必须叫。",
            "If all pass, the cards are dealt again, up to a limit of {most}. Then the first player may not pass."
        )),
    }
    steps.push(tf!(
        "地主亮出底牌，收进手里，然后先出。",
        "The landlord shows the kitty, takes it and leads."
    ));
    Chapter::new(t("定地主", "Choosing the landlord")).steps(steps)
}

fn raising(config: &Config) -> Option<Chapter> {
    let doubling = tf!(
        "地主拿到底牌后，每人暗选不加倍、加倍（×2）或超级加倍（×4），一起亮出。每个农民的输赢乘上自己的倍数，再乘上地主的倍数。",
        "Once the landlord has the kitty, each player secretly chooses ×1, ×2 or ×4, and all show together. A peasant settles the stake times their own factor times the landlord's."
    );
    let open_hand = tf!(
        "地主出第一手牌前可以明牌：整局把手牌亮给大家看，输赢翻倍。",
        "Before the first lead, the landlord may lay the hand open for the whole round, which doubles the stake."
    );
    let rules = config.house_rules;
    let ways = [(rules.doubling, doubling), (rules.open_hand, open_hand)];
    let ways = Vec::from_iter(ways.into_iter().filter_map(|(on, way)| on.then_some(way)));
    (!ways.is_empty()).then(|| Chapter::new(t("出牌前加注", "Raising the stake")).list(ways))
}

/// Cards, the ranks that they stand for, a name and a note. Sevens are wild, and the bombs rise.
#[rustfmt::skip]
const WILD_PLAYS: [(&str, &str, Text, Text); 6] = [
    ("KS 7H", "KK", t("对子", "pair"), t("癞子当 K", "The wild is a king")),
    ("QS JH 7C 9D 8S", "89TJQ", t("顺子", "straight"), t("癞子当 10", "The wild is a ten")),
    ("7S 7H", "77", t("对子", "pair"), t("只出癞子，还是 7", "Alone, they are sevens")),
    ("AS AH AC 7D", "AAAA", t("软炸", "mixed bomb"), t("最小的一种炸弹", "The lowest kind of bomb")),
    ("5S 5H 5C 5D", "5555", t("硬炸", "natural bomb"), t("能压所有软炸", "Beats any mixed one")),
    ("7S 7H 7C 7D", "7777", t("癞子炸", "bomb of wilds"), t("只比王炸小", "Only the rocket beats it")),
];

fn wild_cards() -> Chapter {
    let example = |(codes, ranks, name, note): (&str, &str, Text, Text)| {
        let cards = Cards::from_iter(read(codes));
        let shown = wilds::played(cards, ranks.parse().ok(), "7".parse().ok());
        Example {
            picture: faces_view(&Vec::from_iter(shown.into_iter().map(Shown::face))),
            name: name.get().to_owned(),
            note: note.get().to_owned(),
        }
    };
    Chapter::new(t("癞子", "Wild cards"))
        .say(tf!(
            "定下地主后，随机一个点数当癞子。癞子可以当王以外的任何牌，但不和别的牌一起出时，只算它本来的点数。炸弹只有四张的。",
            "Once the landlord is known, a random rank is wild. A wild stands for any rank but a joker. Wilds played with no other card are their own rank. A bomb always has four cards."
        ))
        .say(tf!("例如 7 是癞子时：", "With sevens wild:"))
        .examples(WILD_PLAYS.map(example))
}

fn playing(config: &Config) -> Chapter {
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
            match is_for_two(config) {
                true => tf!("一人不出，另一人重新先出。", "After a pass, the other player leads again."),
                false => tf!("连续两人不出，最后出牌的人重新先出。", "After two passes, whoever played last leads again."),
            },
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
    let (base, bomb) = (config.base_points, config.natural_bomb_multiplier());
    let (rules, spring) = (config.house_rules, config.spring_multiplier);
    let times = |label: Text, factor: u32| (label.get().to_owned(), format!("×{factor}"));
    let by_robbing = config.landlord_by() == Bidding::Rob;
    let mut facts = match (by_robbing, is_for_two(config)) {
        (false, _) => vec![(tf!("每叫 1 分", "Each point of the bid"), base.to_string())],
        (true, two) => {
            let rob = if two {
                format!("+{base}")
            } else {
                "×2".to_owned()
            };
            vec![
                (tf!("叫地主", "The call"), base.to_string()),
                (tf!("每抢一次", "Each rob"), rob),
            ]
        }
    };
    facts.extend((rules.open_hand).then(|| times(t("明牌", "An open hand"), 2)));
    let mixed = times(t("每个软炸", "Each mixed bomb"), config.bomb_multiplier);
    match rules.wild {
        true => facts.extend([
            mixed,
            times(t("其他炸弹或王炸", "Each other bomb or rocket"), bomb),
        ]),
        false => facts.push(times(t("每个炸弹或王炸", "Each bomb or rocket"), bomb)),
    }
    facts.extend([
        times(t("春天：农民一张没出", "Spring: no peasant played"), spring),
        times(
            t("反春：地主只出了一手", "Spring: the landlord played once"),
            spring,
        ),
    ]);
    let cap = tf!(
        "封顶：每个农民最多输赢",
        "The most that a peasant wins or pays"
    );
    facts.extend((rules.cap > 0).then(|| (cap, rules.cap.to_string())));
    let stake = rules.capped((2 * base * bomb).into());
    let (gain, bid) = match (by_robbing, stake * i64::from(rules.seats - 1)) {
        (true, gain) => (gain, t("抢过一次", "one rob").get()),
        (false, gain) => (gain, t("叫 2 分", "a bid of 2").get()),
    };
    Chapter::new(t("计分", "Scoring"))
        .say(tf!("地主从每个农民赢一份，或者输给每个农民一份。", "The landlord wins the stake from each peasant, or pays it to each."))
        .facts(facts)
        .say(tf!(
            "例如{bid}、出过王炸，地主赢了得 {gain} 分，每个农民输 {stake} 分。",
            "With {bid} and the rocket, a winning landlord gains {gain} and each peasant loses {stake}."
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
            "跟牌时，点的那张牌只有一种出法，就会自动选好整手。",
            "When you follow, one tap on a card picks the whole play, if it fits only one."
        ),
        tf!(
            "每点一次“提示”，换一种出法。",
            "Each press of Hint picks another answer."
        ),
        tf!("戴王冠的是地主。", "A crown marks the landlord."),
    ];
    let counter = config.house_rules.card_counter.then_some(counter);
    let wilds = config.house_rules.wild.then(|| {
        tf!(
            "癞子排在手牌最前面，标着“癞”字。有几种出法时，会请你选一种。",
            "Wilds come first in your hand, marked W. If they can make several plays, you are asked which."
        )
    });
    let lines = always.into_iter().chain(wilds).chain(counter);
    Chapter::new(t("怎么操作", "At the table")).list(lines)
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
