//! What is said aloud for each move, as at a real table.

use paizhuo_shared::engine::Localised;
use paizhuo_shared::games::doudizhu::{Kind, Pattern, Public};

use super::faces::kind_name;
use crate::platform::i18n::{Text, t};
use crate::stage::shedding::call;

pub(super) fn of_play(Pattern { kind, rank, .. }: Pattern) -> Localised {
    match kind {
        Kind::Single => call(rank, 1),
        Kind::Pair => call(rank, 2),
        Kind::Trio => call(rank, 3),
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
