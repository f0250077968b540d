//! What is said aloud for each move, as at a real table.

use paizhuo_shared::engine::Localised;
use paizhuo_shared::games::doudizhu::{Kind, Pattern, Public, Rank};

use super::faces::kind_name;
use crate::platform::i18n::{Text, t};

/// Each rank, and the same where there are several.
#[rustfmt::skip]
const RANKS: [(Text, Text); 15] = [
    (t("三", "three"), t("三", "threes")), (t("四", "four"), t("四", "fours")),
    (t("五", "five"), t("五", "fives")), (t("六", "six"), t("六", "sixes")),
    (t("七", "seven"), t("七", "sevens")), (t("八", "eight"), t("八", "eights")),
    (t("九", "nine"), t("九", "nines")), (t("十", "ten"), t("十", "tens")),
    (t("勾", "jack"), t("勾", "jacks")), (t("圈", "queen"), t("圈", "queens")),
    (t("凯", "king"), t("凯", "kings")), (t("尖", "ace"), t("尖", "aces")),
    (t("二", "two"), t("二", "twos")),
    (t("小王", "small joker"), t("小王", "small jokers")), (t("大王", "big joker"), t("大王", "big jokers")),
];

pub(super) fn of_play(Pattern { kind, rank, .. }: Pattern) -> Localised {
    let held = Rank::all().zip(RANKS).find(|(known, _)| *known == rank);
    match (kind, held) {
        (Kind::Single, Some((_, (one, _)))) => one.both(),
        (Kind::Pair, Some((_, (_, many)))) => t("对", "pair of").and(many),
        (Kind::Trio, Some((_, (_, many)))) => t("三个", "three").and(many),
        _ => kind_name(kind).both(),
    }
}

pub(super) fn of_bid(points: u8) -> Text {
    match points {
        1 => t("一分", "I bid one"),
        2 => t("两分", "I bid two"),
        _ => t("三分", "I bid three"),
    }
}

/// It is the same whether or not the hand had an answer.
pub(super) fn of_pass(public: &Public) -> Text {
    match (public.landlord, public.caller) {
        (None, None) => t("不叫", "No bid"),
        (None, Some(_)) => t("不抢", "No rob"),
        (Some(_), _) => t("要不起", "Pass"),
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::games::doudizhu::Cards;

    use super::super::faces::read;
    use super::*;

    #[test]
    fn a_play_is_called_by_its_rank_or_else_by_its_kind() {
        for (codes, zh, en) in [
            ("3S 3H", "对三", "pair of threes"),
            ("AS", "尖", "ace"),
            ("R", "大王", "big joker"),
            ("2S 2H 2D", "三个二", "three twos"),
            ("3S 4S 5S 6S 7S", "顺子", "straight"),
        ] {
            let cards = Cards::from_iter(read(codes));
            let pattern = Pattern::of(cards).unwrap();
            assert_eq!(of_play(pattern), Localised::new(zh, en));
        }
    }
}
