//! The itemised result: how the stake came about, who pays whom, and the cards that were left.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Bidding, Cards, Cause, Factor, Settlement};

use super::Sight;
use super::faces::{cards, held};
use super::story::verdict;
use crate::platform::i18n::{Text, t, tf};
use crate::stage::Names;
use crate::widgets::{group, nothing, text};

pub(super) fn breakdown(view: &Sight, names: &Names) -> AnyView {
    let Some(settlement) = view.public.settlement.as_deref() else {
        return nothing();
    };
    let mut so_far = 1_i64;
    let counted = |one: &Factor| {
        so_far = so_far.saturating_mul(one.times.into());
        factor(one, so_far, view.config.landlord_by())
    };
    let mut rows: Vec<_> = settlement.factors.iter().map(counted).collect();
    rows.push(row(t("每份输赢", "Stake"), settlement.stake.to_string()));
    let mut stake = vec![text("h3", "", verdict(settlement))];
    let payments = payments(settlement, names).into_iter();
    stake.extend(payments.map(|line| text("p", "", line)));
    stake.push(group("dl", "breakdown-sum", rows));
    let hands = Seat::all(view.public.size()).zip(settlement.hands.iter().copied());
    let left = hands.filter_map(|(seat, hand)| left_with(names.of(seat), hand));
    let parts = vec![
        group("section", "", stake),
        group("section", "", left.collect()),
    ];
    group("div", "breakdown", parts)
}

/// One line for all, unless each peasant has a sum of their own.
fn payments(settlement: &Settlement, names: &Names) -> Vec<String> {
    let seats = Seat::all(3).zip(&settlement.scores);
    let peasants = seats.filter(|(seat, _)| *seat != settlement.landlord);
    let is_plain = settlement.cap.is_none() && settlement.doubles.iter().all(|it| *it == 1);
    if is_plain && settlement.scores.len() == 3 {
        let peasants = Vec::from_iter(peasants.map(|(seat, _)| names.of(seat)));
        return vec![shared(
            settlement,
            &peasants.join(t("、", ", ").get()),
            names,
        )];
    }
    let line = |(seat, score): (Seat, &i64)| own(settlement, seat, score.saturating_abs(), names);
    peasants.map(line).collect()
}

fn own(settlement: &Settlement, peasant: Seat, paid: i64, names: &Names) -> String {
    let (mut owed, mut sum) = (settlement.stake, Vec::new());
    for (seat, role) in [
        (settlement.landlord, t("地主加倍", "landlord's")),
        (peasant, t("农民加倍", "peasant's")),
    ] {
        if let Some(factor @ 2..) = settlement.doubles.get(seat.index()).copied() {
            owed = owed.saturating_mul(factor.into());
            sum.push(format!("{} ×{factor}", role.get()));
        }
    }
    sum.extend((paid < owed).then(|| tf!("封顶", "capped")));
    let (from, to) = match settlement.landlord_won() {
        true => (names.of(peasant), names.of(settlement.landlord)),
        false => (names.of(settlement.landlord), names.of(peasant)),
    };
    let line = tf!("{from}付 {paid} 分给{to}", "{from} → {to}: {paid}");
    match sum.join(t("，", ", ").get()) {
        sum if sum.is_empty() => line,
        sum => tf!("{line}（{sum}）", "{line} ({sum})"),
    }
}

fn shared(settlement: &Settlement, peasants: &str, names: &Names) -> String {
    let (landlord, stake) = (names.of(settlement.landlord), settlement.stake);
    if settlement.landlord_won() {
        tf!(
            "{peasants}各付 {stake} 分给{landlord}",
            "{peasants} → {landlord}: {stake} each"
        )
    } else {
        tf!(
            "{landlord}各付 {stake} 分给{peasants}",
            "{landlord} → {peasants}: {stake} each"
        )
    }
}

fn factor(factor: &Factor, so_far: i64, bidding: Bidding) -> AnyView {
    let label = match factor.cause {
        Cause::Bid if bidding == Bidding::Rob => {
            return row(t("叫地主", "Call"), factor.times.to_string());
        }
        Cause::Bid => return row(t("叫分", "Bid"), factor.times.to_string()),
        Cause::Base => t("底分", "Base points"),
        Cause::Rob => t("抢地主", "Rob"),
        Cause::OpenHand => t("明牌", "Open hand"),
        Cause::MixedBomb => t("软炸", "Mixed bomb"),
        Cause::Bomb => t("炸弹", "Bomb"),
        Cause::Rocket => t("王炸", "Rocket"),
        Cause::Spring => t("春天：农民一张没出", "Spring: no peasant played"),
        Cause::CounterSpring => t("反春：地主只出了一手", "Spring: the landlord played once"),
    };
    row(label, format!("×{} = {so_far}", factor.times))
}

fn row(label: Text, value: String) -> AnyView {
    group(
        "div",
        "",
        vec![text("dt", "", label), text("dd", "", value)],
    )
}

fn left_with(name: String, hand: Cards) -> Option<AnyView> {
    (!hand.is_empty()).then(|| {
        let caption = text("p", "soft", tf!("{name}剩下的牌", "{name} still held"));
        group("div", "", vec![caption, cards(held(hand))])
    })
}
