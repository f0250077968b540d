//! What the calculator makes of the cards entered: the scores, or why there are none.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{
    Card, Config, Face, Position, PositionError, SEATS, Settlement,
};

use super::super::breakdown::{breakdown, names_from_winner};
use super::super::faces::{card_name, card_names, cards};
use super::{Calculator, winner_s_cards};
use crate::platform::i18n::{t, tf};
use crate::stage::signed;
use crate::widgets::{dynamic, group, several, text};

pub(super) fn verdict(this: Calculator) -> AnyView {
    let content = dynamic(move || several(judge(&this.config.get_value(), &this.position())));
    let content = view! { <div class="stack" role="status">{content}</div> };
    group(
        "section",
        "panel stack calculator-result",
        vec![text("h2", "", t("结果", "Result")), content.into_any()],
    )
}

fn judge(config: &Config, position: &Position) -> Vec<AnyView> {
    let count = winner_s_cards(position).count();
    if position.seat.is_some() && count == 0 {
        let advice = t(
            "点“添加”，输入赢家的牌。点错的牌，再点一下就拿掉。",
            "Tap Add to enter the winner’s cards. Tap a wrong card to remove it.",
        );
        return vec![text("p", "soft", advice)];
    }
    let mut parts = Vec::new();
    let dealt_complete = position.card.is_none() && count == usize::from(config.dealer_cards);
    let expected = usize::from(config.other_cards) + 1;
    let is_miscounted = position.seat.is_some() && count != expected && !dealt_complete;
    if is_miscounted {
        parts.push(problem(tf!(
            "胡牌应有 {expected} 张，现在是 {count} 张。",
            "A winning hand has {expected} cards, and this has {count}."
        )));
    }
    match position.settle(config) {
        Ok(Some(_)) if is_miscounted => {}
        Ok(Some(settlement)) => parts.extend(scores(&settlement)),
        Ok(None) => parts.extend(shortfall(config, position)),
        Err(error) => parts.push(problem(explain(&error))),
    }
    parts
}

fn problem(words: String) -> AnyView {
    text("p", "problem", words)
}

fn explain(error: &PositionError) -> String {
    match error {
        PositionError::TooMany { face, copies } => tf!(
            "{}太多了，一副牌里只有 {copies} 张。",
            "Too many of the {}: the deck has {copies}.",
            card_name(face.card())
        ),
        PositionError::NotAGroup(group) => {
            tf!("{}不成一组。", "Not a group: {}.", card_names(&group.cards))
        }
        PositionError::NoSuchSeat(_) | PositionError::WinnerAmongOthers(_) => {
            tf!(
                "请清空后重新输入。",
                "Clear the cards and enter them again."
            )
        }
    }
}

fn scores(settlement: &Settlement) -> [AnyView; 2] {
    let names = names_from_winner(settlement.win.is_some());
    let row = |(seat, net): (Seat, i64)| {
        let score = text("td", if net > 0 { "gain" } else { "" }, signed(net));
        group("tr", "", vec![text("th", "", names.of(seat)), score])
    };
    let rows = Seat::all(SEATS).zip(settlement.nets).map(row);
    [
        group("table", "scores", vec![group("tbody", "", rows.collect())]),
        breakdown(Some(settlement), &names),
    ]
}

/// The cards that fit nowhere, and the winning cards with which none would be left.
fn shortfall(config: &Config, position: &Position) -> Vec<AnyView> {
    let apart = |shown: &[Card]| group("div", "card-rows", shown.chunks(1).map(cards).collect());
    let mut parts = vec![
        problem(tf!(
            "还不能胡。这些牌凑不成组：",
            "Not a win. These cards are in no group:"
        )),
        apart(&position.strays(config)),
    ];
    let wins = |card: &Card| {
        let card = Some(*card);
        let changed = Position {
            card,
            ..position.clone()
        };
        matches!(changed.settle(config), Ok(Some(_)))
    };
    let winning: Vec<Card> = Face::all().map(Face::card).filter(wins).collect();
    if !winning.is_empty() {
        let lead = t(
            "胡的那张如果是下面的牌，就成了：",
            "It would win on any of these:",
        );
        parts.extend([text("p", "", lead), apart(&winning)]);
    }
    let alike = |card: &Card| position.hand.iter().filter(|held| *held == card).count();
    if position.hand.iter().any(|card| alike(card) == 3) {
        let note = t(
            "手里三张一样的是坎，不能拆开用。",
            "Three alike in the hand are a kan, which cannot be split.",
        );
        parts.push(text("p", "soft", note));
    }
    parts
}
