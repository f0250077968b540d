//! What the cards and the plays look like, and what they are called.

use leptos::prelude::*;
use paizhuo_shared::games::doudizhu::{Card, Cards, Kind};

use crate::platform::i18n::{Text, t};
use crate::stage::{Piece, faces_view, rank_name};
use crate::widgets::dynamic;

/// Suits decide nothing, so cards are read out without them.
pub(super) fn rank_names(cards: &[Card]) -> String {
    let names: Vec<_> = cards.iter().map(|card| rank_name(card.rank())).collect();
    names.join(" ")
}

pub(super) fn kind_name(kind: Kind) -> Text {
    match kind {
        Kind::Single => t("单张", "single"),
        Kind::Pair => t("对子", "pair"),
        Kind::Trio => t("三张", "trio"),
        Kind::TrioWithSingle => t("三带一", "trio with a single"),
        Kind::TrioWithPair => t("三带二", "trio with a pair"),
        Kind::Straight => t("顺子", "straight"),
        Kind::PairStraight => t("连对", "pair straight"),
        Kind::Plane => t("飞机", "plane"),
        Kind::PlaneWithSingles => t("飞机带单", "plane with singles"),
        Kind::PlaneWithPairs => t("飞机带对", "plane with pairs"),
        Kind::FourWithSingles => t("四带二", "four with two singles"),
        Kind::FourWithPairs => t("四带两对", "four with two pairs"),
        Kind::MixedBomb => t("软炸", "mixed bomb"),
        Kind::WildBomb => t("癞子炸", "bomb of wilds"),
        Kind::Bomb => t("炸弹", "bomb"),
        Kind::Rocket => t("王炸", "rocket"),
    }
}

/// The order of a hand: highest first.
pub(super) fn held(cards: Cards) -> Vec<Card> {
    let mut held = Vec::from(cards);
    held.reverse();
    held
}

/// Cards side by side in the DOM, sized by the font around them. They follow the language.
pub(super) fn cards(cards: Vec<Card>) -> AnyView {
    dynamic(move || faces_view(&Vec::from_iter(cards.iter().copied().map(Card::face))))
}

/// The same from their codes: `"7S 7H"`.
pub(super) fn written(codes: &str) -> AnyView {
    cards(read(codes))
}

pub(super) fn read(codes: &str) -> Vec<Card> {
    codes
        .split(' ')
        .filter_map(|code| code.parse().ok())
        .collect()
}
