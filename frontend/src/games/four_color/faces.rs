//! What the cards and their groups look like, and what they are called.

use leptos::prelude::*;
use paizhuo_shared::engine::Localised;
use paizhuo_shared::games::four_color::{Card, Colour, GroupKind, Rank};

use crate::platform::i18n::{Text, localised, t};
use crate::platform::prefs;
use crate::stage::{Face, Token, faces_view};

/// A colour's name, its name on a card, its shape, its paper and its ink.
fn suit(colour: Colour) -> (Text, Text, &'static str, Token, Token) {
    match colour {
        Colour::Yellow => (
            t("黄", "yellow"),
            t("黄", "yel"),
            "●",
            "--card-yellow",
            "--card-ink",
        ),
        Colour::Red => (
            t("红", "red"),
            t("红", "red"),
            "◆",
            "--card-red",
            "--card-ink-light",
        ),
        Colour::Green => (
            t("绿", "green"),
            t("绿", "grn"),
            "▲",
            "--card-green",
            "--card-ink-light",
        ),
        Colour::White => (
            t("白", "white"),
            t("白", "wht"),
            "■",
            "--card-white",
            "--card-ink",
        ),
    }
}

/// A rank's name, and the letter that English writers on xiangqi give it.
fn rank_words(rank: Rank) -> (Text, &'static str) {
    match rank {
        Rank::General => (t("将", "general"), "K"),
        Rank::Advisor => (t("士", "advisor"), "A"),
        Rank::Elephant => (t("象", "elephant"), "E"),
        Rank::Chariot => (t("车", "chariot"), "R"),
        Rank::Horse => (t("马", "horse"), "H"),
        Rank::Cannon => (t("炮", "cannon"), "C"),
        Rank::Soldier => (t("卒", "soldier"), "P"),
    }
}

pub(super) fn rank_name(rank: Rank) -> Text {
    rank_words(rank).0
}

/// Red and yellow are printed as one side of a xiangqi set is, and green and white as the other.
fn is_warm(colour: Colour) -> bool {
    matches!(colour, Colour::Red | Colour::Yellow)
}

fn glyph(card: Card) -> char {
    match card {
        Card::Plain(colour, rank) if is_warm(colour) => {
            ['帥', '仕', '相', '俥', '傌', '炮', '兵'][rank as usize]
        }
        Card::Plain(_, rank) => ['將', '士', '象', '車', '馬', '包', '卒'][rank as usize],
        Card::Gold(gold) => gold.glyph(),
    }
}

/// "红车", "red chariot"
pub(super) fn card_call(card: Card) -> Localised {
    let Card::Plain(colour, rank) = card else {
        let glyph = card.glyph();
        return Localised::new(&format!("金条{glyph}"), &format!("gold bar {glyph}"));
    };
    suit(colour).0.and(match (rank, is_warm(colour)) {
        (Rank::General, true) => t("帅", "general"),
        (Rank::Advisor, true) => t("仕", "advisor"),
        (Rank::Elephant, true) => t("相", "elephant"),
        (Rank::Soldier, true) => t("兵", "soldier"),
        (Rank::Cannon, false) => t("包", "cannon"),
        _ => rank_name(rank),
    })
}

pub(crate) fn card_name(card: Card) -> String {
    localised(&card_call(card)).to_owned()
}

pub(super) fn card_names(cards: &[Card]) -> String {
    let names: Vec<_> = cards.iter().copied().map(card_name).collect();
    names.join(t("、", ", ").get())
}

pub(crate) fn group_name(kind: GroupKind) -> Text {
    match kind {
        GroupKind::Single => t("单张", "Single"),
        GroupKind::Run => t("顺", "Run"),
        GroupKind::Soldiers => t("卒组", "Soldiers"),
        GroupKind::Pair => t("对", "Pair"),
        GroupKind::Peng => t("碰", "Peng"),
        GroupKind::Kan => t("坎", "Kan"),
        GroupKind::Kai => t("开", "Kai"),
        GroupKind::Yu => t("鱼", "Yu"),
    }
}

pub(super) fn face(card: Card) -> Face {
    let (_, word, shape, paper, ink) = match card {
        Card::Plain(colour, _) => suit(colour),
        Card::Gold(_) => (
            t("金", "gold"),
            t("金", "gold"),
            "★",
            "--card-bar",
            "--card-bar-ink",
        ),
    };
    let letter = card.rank().map_or("", |rank| rank_words(rank).1);
    Face {
        glyph: glyph(card).to_string(),
        pip: if prefs::get().colour_names {
            word.get()
        } else {
            shape
        },
        aid: t("", letter).get(),
        name: card_name(card),
        picture: None,
        paper,
        ink,
    }
}

pub(super) fn faces(cards: &[Card]) -> Vec<Face> {
    cards.iter().copied().map(face).collect()
}

/// Cards side by side in the DOM, sized by the font around them. They follow the language.
pub(crate) fn cards(cards: &[Card]) -> AnyView {
    let cards = cards.to_vec();
    crate::widgets::dynamic(move || faces_view(&faces(&cards)))
}

/// A number for each card that differs to the eye.
pub(super) fn kind(card: Card) -> u32 {
    match card {
        Card::Plain(colour, rank) => colour as u32 * 7 + rank as u32,
        Card::Gold(gold) => 28 + gold as u32,
    }
}
