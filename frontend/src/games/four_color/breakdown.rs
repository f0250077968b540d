//! The itemised result: the winning hand, each seat's sets, and who pays whom for what.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{Debt, SEATS, ScoredGroup, Settlement, Win};

use super::Sight;
use super::faces::{card_name, cards, group_name};
use crate::platform::i18n::{t, tf};
use crate::stage::Names;
use crate::widgets::{group, text};

pub(super) fn breakdown(settlement: Option<&Settlement>, names: &Names) -> AnyView {
    let mut parts = Vec::new();
    if let Some(settlement) = settlement {
        let drawn = t(
            "牌翻完了，没有人胡。坎、开、鱼照样算分。",
            "The stock ran out before anybody won. Kan, kai and yu are still paid.",
        );
        parts.push(match &settlement.win {
            Some(win) => winning_hand(win, settlement, names),
            None => text("p", "", drawn),
        });
        parts.extend(
            Seat::all(SEATS)
                .zip(&settlement.sets)
                .filter_map(|(seat, sets)| {
                    let paid = payers(settlement, seat, Debt::Sets, names)?;
                    let title = tf!("{}的坎、开、鱼", "{}: kan, kai and yu", names.of(seat));
                    Some(group(
                        "section",
                        "",
                        vec![text("h3", "", title), paid, groups(sets)],
                    ))
                }),
        );
    }
    group("div", "breakdown", parts)
}

/// The concealed cards of all but the winner.
pub(super) fn hands_left(views: &[Sight], names: &Names) -> AnyView {
    let hand = |view: &Sight| {
        let own = view.seated()?;
        let win = view.public.settlement().and_then(|it| it.win.as_ref());
        win.is_none_or(|win| win.seat != own.seat).then(|| {
            let name = names.of(own.seat);
            let caption = text("p", "soft", tf!("{name}剩下的牌", "{name} still held"));
            group("div", "", vec![caption, cards(&own.private.hand)])
        })
    };
    group("section", "", views.iter().filter_map(hand).collect())
}

/// For a round away from any table. Seat 0 is the winner, or in a draw the reader.
pub(super) fn names_from_winner(won: bool) -> Names {
    let first = if won {
        t("赢家", "Winner")
    } else {
        t("自己", "You")
    };
    Names::given(&[
        first,
        t("下家", "Next player"),
        t("对家", "Opposite player"),
        t("上家", "Previous player"),
    ])
}

fn winning_hand(win: &Win, settlement: &Settlement, names: &Names) -> AnyView {
    let score = &win.score;
    let size = if score.big {
        t("大胡", "big win")
    } else {
        t("小胡", "small win")
    };
    let mut title = tf!("{}{}", "{}: a {}", names.of(win.seat), size.get());
    if let Some(offer) = win.offer {
        title += &tf!("，胡{}", " on the {}", card_name(offer.card));
    }
    let total: i64 = score.groups.iter().map(|scored| scored.points).sum();
    let mut sum = tf!(
        "底分 {} + 牌组 {total}",
        "{} to win + {total} for groups",
        score.base
    );
    if score.multiplier != 1 {
        sum = format!("({sum}) × {}", score.multiplier);
    }
    let mut parts = vec![text("h3", "", title)];
    parts.extend(payers(settlement, win.seat, Debt::Win, names));
    parts.push(groups(&score.groups));
    parts.push(text("p", "soft", format!("{sum} = {}", score.points)));
    group("section", "", parts)
}

fn groups(groups: &[ScoredGroup]) -> AnyView {
    let item = |scored: &ScoredGroup| {
        let caption = format!("{} {}", group_name(scored.group.kind).get(), scored.points);
        group(
            "li",
            "",
            vec![cards(&scored.group.cards), caption.into_any()],
        )
    };
    group("ul", "stage-items", groups.iter().map(item).collect())
}

/// Who pays a seat for one reason, if anybody does. They all pay the same.
fn payers(settlement: &Settlement, to: Seat, reason: Debt, names: &Names) -> Option<AnyView> {
    let payments = settlement.payments.iter();
    let payments = payments.filter(|payment| payment.to == to && payment.reason == reason);
    let points = payments.clone().next()?.points;
    let from: Vec<_> = payments.map(|payment| names.of(payment.from)).collect();
    let (from, to) = (from.join(t("、", ", ").get()), names.of(to));
    Some(text(
        "p",
        "",
        tf!(
            "{from}各付 {points} 分给{to}",
            "{from} → {to}: {points} each"
        ),
    ))
}
