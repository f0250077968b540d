//! The itemised result: how the stake came about, who pays whom, and the cards that were left.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Cards, Cause, Factor, SEATS, Settlement};

use super::faces::{cards, held};
use super::story::verdict;
use crate::platform::i18n::{Text, t, tf};
use crate::stage::Names;
use crate::widgets::{group, nothing, text};

pub(super) fn breakdown(settlement: Option<&Settlement>, names: &Names) -> AnyView {
    let Some(settlement) = settlement else {
        return nothing();
    };
    let mut so_far = 1_i64;
    let counted = |one: &Factor| {
        so_far = so_far.saturating_mul(one.times.into());
        factor(one, so_far)
    };
    let mut rows: Vec<_> = settlement.factors.iter().map(counted).collect();
    rows.push(row(t("每份输赢", "Stake"), settlement.stake.to_string()));
    let stake = vec![
        text("h3", "", verdict(settlement)),
        text("p", "", payment(settlement, names)),
        group("dl", "breakdown-sum", rows),
    ];
    let hands = Seat::all(SEATS).zip(settlement.hands);
    let left = hands.filter_map(|(seat, hand)| left_with(names.of(seat), hand));
    let parts = vec![
        group("section", "", stake),
        group("section", "", left.collect()),
    ];
    group("div", "breakdown", parts)
}

fn payment(settlement: &Settlement, names: &Names) -> String {
    let peasants = Seat::all(SEATS).filter(|seat| *seat != settlement.landlord);
    let peasants = Vec::from_iter(peasants.map(|seat| names.of(seat))).join(t("、", ", ").get());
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

fn factor(factor: &Factor, so_far: i64) -> AnyView {
    let label = match factor.cause {
        Cause::Bid => return row(t("叫分", "Bid"), factor.times.to_string()),
        Cause::Base => t("底分", "Base points"),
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
