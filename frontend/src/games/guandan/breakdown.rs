//! The itemised result: the places, what they do to the levels, and the cards that were left.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::guandan::{SEATS, team};

use super::Sight;
use super::faces::{in_order, place_name, row};
use super::story::{pair, verdict};
use crate::platform::i18n::tf;
use crate::stage::{Names, rank_sign};
use crate::widgets::{group, nothing, text};

pub(super) fn breakdown(view: &Sight, names: &Names) -> AnyView {
    let public = &view.public;
    let Some((end, verdict)) = public.settlement.as_deref().zip(verdict(view, names)) else {
        return nothing();
    };
    let line = |name: String, value: String| {
        group("div", "", vec![text("dt", "", name), text("dd", "", value)])
    };
    let placed =
        |(place, seat): (usize, &Seat)| line(names.of(*seat), place_name(place).get().to_owned());
    let mut lines = Vec::from_iter(end.places.iter().enumerate().map(placed));
    lines.push(line(tf!("每人输赢", "Points each"), end.gain.to_string()));
    let mut summary = vec![text("h3", "", verdict), group("dl", "breakdown-sum", lines)];
    if let Some((before, ladder)) = public
        .levels
        .zip(end.ladder)
        .filter(|it| it.1.winner.is_none())
    {
        let goal = rank_sign(view.config.house_rules.goal);
        for seat in [end.first(), end.first().next(SEATS)] {
            let (who, side) = (pair(seat, names), team(seat));
            let (from, to) = (rank_sign(before[side]), rank_sign(ladder.levels[side]));
            let failed = end.failed && public.owner == Some(side as u8);
            summary.push(text(
                "p",
                "",
                match (failed, from == to) {
                    (true, true) => tf!("{who}没过 {goal}", "{who} did not get past {goal}"),
                    (true, false) => tf!(
                        "{who}没过 {goal}，退回 {to}",
                        "{who} did not get past {goal}, and dropped to {to}"
                    ),
                    (false, true) => tf!("{who}还是 {to}", "{who} stayed at {to}"),
                    (false, false) => tf!(
                        "{who}从 {from} 升到 {to}",
                        "{who} went up from {from} to {to}"
                    ),
                },
            ));
        }
    }
    let left = Seat::all(SEATS)
        .zip(end.hands)
        .filter(|(_, hand)| !hand.is_empty());
    let left = left.map(|(seat, hand)| {
        let caption = text(
            "p",
            "soft",
            tf!("{}剩下的牌", "{} still held", names.of(seat)),
        );
        group(
            "div",
            "",
            vec![caption, row(in_order(hand, public.level), public.level)],
        )
    });
    group(
        "div",
        "breakdown",
        vec![
            group("section", "", summary),
            group("section", "", left.collect()),
        ],
    )
}
