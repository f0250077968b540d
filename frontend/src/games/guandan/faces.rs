//! What the cards, the plays and the places look like, and what they are called.

use leptos::prelude::*;
use paizhuo_shared::games::guandan::{Card, Cards, Kind, Rank, Reading, Suit, ranking};

use crate::platform::i18n::{Text, t, tf};
use crate::stage::{Face, Piece, faces_view, rank_name, shedding};
use crate::widgets::dynamic;

pub(super) fn is_wild(card: Card, level: Rank) -> bool {
    card.rank() == level && card.suit() == Some(Suit::Hearts)
}

/// A wild is white on red, so that it shows however little of it does.
pub(super) fn face(card: Card, level: Rank) -> Face {
    let mut face = card.face();
    if is_wild(card, level) {
        (face.paper, face.ink) = ("--card-red", "--card-ink-light");
        face.name += t("（逢人配）", ", wild").get();
    }
    face
}

/// Cards side by side in the DOM. They follow the language.
pub(super) fn row(cards: Vec<Card>, level: Rank) -> AnyView {
    dynamic(move || faces_view(&Vec::from_iter(cards.iter().map(|card| face(*card, level)))))
}

pub(super) fn card_names(cards: &[Card], level: Rank) -> String {
    Vec::from_iter(cards.iter().map(|card| face(*card, level).name)).join(t("、", ", ").get())
}

/// In two or three signs.
pub(super) fn card_sign(card: Card) -> String {
    let face = card.face();
    match card.suit() {
        Some(_) => [face.pip, &face.glyph].concat(),
        None if card.rank() == Rank::BIG_JOKER => tf!("大王", "big JK"),
        None => tf!("小王", "small JK"),
    }
}

/// Highest first.
pub(super) fn in_order(cards: Cards, level: Rank) -> Vec<Card> {
    shedding::hand(cards, ranking(level).order)
        .pieces()
        .map(|(card, _)| card)
        .collect()
}

/// Its name, and a word that fits under a column of the hand.
fn kind_words(kind: Kind) -> (Text, Text) {
    match kind {
        Kind::Single => (t("单张", "single"), t("单张", "One")),
        Kind::Pair => (t("对子", "pair"), t("对子", "Pair")),
        Kind::Triple => (t("三张", "triple"), t("三张", "Triple")),
        Kind::FullHouse => (t("三带二", "full house"), t("三带二", "House")),
        Kind::Straight => (t("顺子", "straight"), t("顺子", "Run")),
        Kind::ThreePairs => (t("三连对", "run of pairs"), t("三连对", "Pairs")),
        Kind::TwoTriples => (t("钢板", "run of triples"), t("钢板", "Triples")),
        Kind::StraightFlush => (t("同花顺", "straight flush"), t("同花顺", "Flush")),
        Kind::FourJokers => (t("四大天王", "bomb of jokers"), t("天王", "Jokers")),
        _ => (t("炸弹", "bomb"), t("炸弹", "Bomb")),
    }
}

pub(super) fn kind_name(kind: Kind) -> Text {
    kind_words(kind).0
}

pub(super) fn kind_tag(kind: Kind) -> Text {
    kind_words(kind).1
}

/// "straight to 9"
pub(super) fn reading_name(reading: Reading) -> String {
    let (kind, top) = (reading.kind(), rank_name(reading.top()));
    let (name, size) = (kind_name(kind).get(), kind.size());
    match kind {
        Kind::FourJokers => name.to_owned(),
        Kind::Single => tf!("{name}{top}", "{name} {top}"),
        _ if kind.length() > 1 => tf!("到 {top} 的{name}", "{name} to {top}"),
        _ if kind.explodes() => tf!("{size} 张 {top} 的{name}", "{name} of {size} × {top}"),
        Kind::FullHouse => tf!("三张 {top} 带一对", "full house of {top}s"),
        _ => tf!("{name}{top}", "{name} of {top}s"),
    }
}

/// Counted from 0.
pub(super) fn place_name(place: usize) -> Text {
    [
        t("头游", "1st"),
        t("二游", "2nd"),
        t("三游", "3rd"),
        t("末游", "Last"),
    ][place.min(3)]
}
