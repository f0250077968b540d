//! The illustrated rules. Every card, group and number comes from the rule's config.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Game, Seat};
use paizhuo_shared::games::four_color::{
    Card, Claim, Colour, Config, DealerAfterDraw, DealerAfterWin, FlipperHu, FourColor, Group,
    GroupKind, Position, Rank, ScoredGroup, Settlement,
};

use super::breakdown::{breakdown, names_from_winner};
use super::faces::{cards, group_name, rank_name};
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{group, several, text};

pub(super) fn chapters(config: &Json) -> Option<Vec<Chapter>> {
    let config = &FourColor::config(config).ok()?;
    Some(vec![
        aim(config),
        deck(config),
        groups(config),
        play(config),
        claims(config),
        scoring(config),
        next_dealer(config),
    ])
}

pub(super) fn aim(config: &Config) -> Chapter {
    let chapter = Chapter::new(t("怎样算赢", "The aim")).say(tf!(
        "四个人玩。谁先把自己的牌全部凑成一组一组，谁就赢，叫做“胡”。",
        "Four play. The first to have every card in a group wins. That is called hu."
    ));
    let Some(win) = worked_example(config).and_then(|settlement| settlement.win) else {
        return chapter;
    };
    let groups = win.score.groups.iter();
    let hand = groups.map(|scored| cards(&scored.group.cards));
    chapter
        .say(tf!("比如这手牌就胡了：", "This hand wins, for example:"))
        .show(group("div", "card-rows", hand.collect()))
}

fn deck(config: &Config) -> Chapter {
    let mut kinds = config.deck().to_vec();
    kinds.dedup();
    let (gold, plain): (Vec<Card>, Vec<Card>) = kinds.iter().partition(|card| card.is_gold());
    let suits = plain.chunk_by(|one, next| one.colour() == next.colour());
    let ranks = suits.clone().next().unwrap_or_default().iter();
    let legend = ranks.filter_map(|card| {
        let name = rank_name(card.rank()?);
        Some(group("li", "", vec![cards(&[*card]), text("b", "", name)]))
    });
    let copies = plain.first().map_or(0, |card| config.copies(card.face()));
    let mut chapter = Chapter::new(t("认牌", "The cards"))
        .say(tf!(
            "一副 {} 张。下面每种各有 {copies} 张。",
            "The deck has {} cards, with {copies} of each of these.",
            config.deck().len()
        ))
        .show(group("div", "card-rows", suits.map(cards).collect()))
        .show(group("ul", "stage-items card-legend", legend.collect()));
    if !gold.is_empty() {
        chapter = chapter
            .say(tf!(
                "另有 {} 张金条，都算同一种牌，不能当别的牌用。",
                "Gold bars, {} in all, count as alike. They are not wild.",
                gold.len()
            ))
            .show(group("div", "card-rows", vec![cards(&gold)]));
    }
    chapter
}

fn groups(config: &Config) -> Chapter {
    let example = |ScoredGroup { group, points }| Example {
        picture: cards(&group.cards),
        name: match points {
            1 => tf!("{} · 1 分", "{} · 1 point", group_name(group.kind).get()),
            _ => tf!(
                "{} · {points} 分",
                "{} · {points} points",
                group_name(group.kind).get()
            ),
        },
        note: made_of(&group).get().to_owned(),
    };
    Chapter::new(t("牌组", "Groups")).examples(config.examples().into_iter().map(example))
}

fn made_of(group: &Group) -> Text {
    match group.kind {
        GroupKind::Single if group.cards.iter().any(|card| card.is_gold()) => {
            t("一张金条", "A gold bar alone")
        }
        GroupKind::Single => t("一张将", "A general alone"),
        GroupKind::Run => t("颜色要相同", "All of one colour"),
        GroupKind::Soldiers => t("颜色各不相同", "No two of one colour"),
        GroupKind::Pair => t("两张一样", "Two alike"),
        GroupKind::Peng => t("一对加拿来的一张", "A pair, and a third taken"),
        GroupKind::Kan => t("起手三张一样，不能拆", "Three alike, dealt. Never split"),
        GroupKind::Kai => t("一坎加拿来的一张", "A kan, and a fourth taken"),
        GroupKind::Yu => t("起手四张一样，先亮出", "Four alike, dealt. Shown at once"),
    }
}

fn play(config: &Config) -> Chapter {
    Chapter::new(t("怎么打", "How to play"))
        .steps([
            tf!(
                "庄家拿 {} 张，其他人各 {} 张。庄家先打出一张。",
                "The dealer gets {} cards and the others {}. The dealer discards one.",
                config.dealer_cards,
                config.other_cards
            ),
            tf!(
                "谁能用这张牌凑成一组，就可以要：把这组亮在桌上，再打出一张。",
                "A player who can make a group with it may take it, lay the group face up, and discard."
            ),
            tf!(
                "没人要，下家就从牌堆翻一张，大家再看要不要。",
                "If nobody takes it, the next player flips a card from the stock, and that is on offer."
            ),
            tf!(
                "翻的牌也没人要，下家可以吃，不吃就再翻一张。",
                "If nobody takes that either, the player after may chi it, or else flips another."
            ),
            tf!(
                "有人胡，这局就结束。该翻牌时只剩 {} 张，就是流局。",
                "The round ends with a hu. It is drawn if a flip is due with only {} cards left.",
                config.draw_limit
            ),
        ])
        .say(tf!(
            "将和金条不能打出。翻到了，别人不要就得自己收下。",
            "Generals and gold bars are never discarded. Flip one, and it is yours unless another player claims it."
        ))
}

fn claim_name(claim: Claim) -> &'static str {
    match claim {
        Claim::Hu => t("胡", "Hu"),
        Claim::Kai => t("开", "Kai"),
        Claim::Peng => t("碰", "Peng"),
        Claim::Chi => t("吃", "Chi"),
    }
    .get()
}

fn claims(config: &Config) -> Chapter {
    let known = config.examples();
    let example = |claim, kinds: &[GroupKind], note: Text| {
        let shown = known.iter().rfind(|scored| {
            kinds.contains(&scored.group.kind) && !scored.group.cards.iter().any(|c| c.is_gold())
        })?;
        let (taken, held) = shown.group.cards.split_last()?;
        let plus = text("span", "guide-plus", "+".to_owned());
        Some(Example {
            picture: several(vec![cards(held), plus, cards(&[*taken])]),
            name: claim_name(claim).to_owned(),
            note: note.get().to_owned(),
        })
    };
    let for_chi = t(
        "只能吃上家的牌，或自己翻的牌",
        "Only from the player before you, or your own flip",
    );
    let from_anyone = t("谁的牌都可以", "From anyone");
    let examples = [
        example(Claim::Chi, &[GroupKind::Run], for_chi)
            .or_else(|| example(Claim::Chi, &[GroupKind::Soldiers], for_chi)),
        example(Claim::Peng, &[GroupKind::Peng], from_anyone),
        example(Claim::Kai, &[GroupKind::Kai], from_anyone),
    ];
    let order: Vec<_> = config.priorities.iter().copied().map(claim_name).collect();
    let house = config.house;
    let either = |holds, yes: Text, no: Text| if holds { yes } else { no }.get().to_owned();
    let mut points = vec![
        tf!(
            "谁的牌能让你全部成组，都可以胡。",
            "You may hu on anyone’s card that completes your hand."
        ),
        tf!(
            "几个人都要时，不比手快，按这个顺序：{}。",
            "When several want a card, speed does not count. The order is: {}.",
            order.join(t("、", ", ").get())
        ),
        either(
            house.flipper_hu == FlipperHu::First,
            t(
                "几个人都胡，按出牌顺序，翻牌的人排最先。",
                "Of two hu, the next in turn wins. Whoever flipped the card comes first.",
            ),
            t(
                "几个人都胡，按出牌顺序，翻牌的人排最后。",
                "Of two hu, the next in turn wins. Whoever flipped the card comes last.",
            ),
        ),
        either(
            house.chi_pairs,
            t("可以吃成对子。", "A chi may make a pair."),
            t("不能吃成对子。", "A chi may not make a pair."),
        ),
        either(
            house.peng_generals,
            t(
                "将可以碰，金条不能。",
                "You may peng generals, but not gold bars.",
            ),
            t(
                "将和金条都不能碰。",
                "You may not peng generals or gold bars.",
            ),
        ),
    ];
    if house.others_claim_first {
        points.push(tf!(
            "别家开、碰，先于翻牌的人胡。",
            "Another player’s kai or peng beats the hu of whoever flipped the card."
        ));
    }
    Chapter::new(t("吃碰开胡", "Taking a card"))
        .examples(examples.into_iter().flatten())
        .list(points)
}

fn scoring(config: &Config) -> Chapter {
    let chapter = Chapter::new(t("算分", "Scoring")).list([
        tf!(
            "每个输家付给赢家：底分 {}，加上赢家各牌组的分。",
            "Each loser pays the winner {} plus the points of the winner’s groups.",
            config.base_points
        ),
        tf!(
            "赢家有开或鱼，就是大胡，总分乘 {}。",
            "With a kai or a yu it is a big win, and the sum is multiplied by {}.",
            config.big_multiplier
        ),
        tf!(
            "输家自己的坎、开、鱼，向另外两个输家收分。流局时四家互相收。",
            "A loser collects for their own kan, kai and yu from each other loser. In a draw, all four do."
        ),
    ]);
    match worked_example(config) {
        Some(settlement) => {
            let sum = breakdown(Some(&settlement), &names_from_winner(true));
            chapter.say(tf!("举个例子：", "For example:")).show(group(
                "div",
                "guide-worked",
                vec![sum],
            ))
        }
        None => chapter,
    }
}

/// A win with most kinds of group in it, scored by the rule. `None` if the rule's deck or deal cannot give it.
fn worked_example(config: &Config) -> Option<Settlement> {
    const HAND: &str = "rR rH rC gK gA gE yP gP wP wH wH wH gC gC yE yE rK G1 yA yA";
    let kan = Group::new(GroupKind::Kan, [Card::Plain(Colour::Red, Rank::Advisor); 3]);
    let position = Position {
        hand: HAND.split(' ').flat_map(str::parse).collect(),
        card: Some(Card::Plain(Colour::Yellow, Rank::Advisor)),
        seat: Some(Seat(0)),
        others: [vec![], vec![], vec![kan], vec![]],
        ..Position::default()
    };
    let is_dealt = position.hand.len() == usize::from(config.other_cards);
    position.settle(config).ok()?.filter(|_| is_dealt)
}

fn next_dealer(config: &Config) -> Chapter {
    let unchanged = t("不换庄", "The same dealer");
    let after_win = |choice| match choice {
        DealerAfterWin::Unchanged => unchanged,
        DealerAfterWin::Winner => t("赢家坐庄", "The winner"),
        DealerAfterWin::OppositeWinner => t("赢家的对家坐庄", "The player opposite the winner"),
        DealerAfterWin::OppositeFlips => t(
            "赢家的对家翻牌定庄",
            "The player opposite the winner flips for it",
        ),
    };
    let house = config.house;
    let after_draw = match house.dealer_after_draw {
        DealerAfterDraw::Unchanged => unchanged,
        DealerAfterDraw::OppositeFlips => t(
            "庄家的对家翻牌定庄",
            "The player opposite the dealer flips for it",
        ),
    };
    let facts = [
        (
            t("第一局", "First round"),
            t("任一人翻牌定庄", "Anyone flips for it"),
        ),
        (
            t("小胡之后", "After a small win"),
            after_win(house.dealer_after_small_win),
        ),
        (
            t("大胡之后", "After a big win"),
            after_win(house.dealer_after_big_win),
        ),
        (t("流局之后", "After a draw"), after_draw),
    ];
    Chapter::new(t("谁坐庄", "Who deals"))
        .facts(facts.map(|(when, who)| (when.get().to_owned(), who.get().to_owned())))
        .say(tf!(
            "翻牌定庄看颜色：黄是自己，红或金条是下家，绿是对家，白是上家。",
            "The flipped card’s colour decides: yellow is oneself, red or gold the next player, green the one opposite, and white the one before."
        ))
}
