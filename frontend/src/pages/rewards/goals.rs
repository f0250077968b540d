//! Daily tasks and milestones: a track for each thing that is counted, with its tiers to claim.

use leptos::prelude::*;
use paizhuo_shared::progression::{Goal, Operation, Progress, Tally, Terms};

use super::{meter, offer_button};
use crate::pages::badge::red_dot;
use crate::pages::goods;
use crate::platform::growth::Standing;
use crate::platform::i18n::{Text, t};
use crate::widgets::{group, icon, text};

pub(super) const CLAIMED: Text = t("已领取", "Claimed");

const TRACKS: [(Tally, Text); 5] = [
    (Tally::SignIns, t("签到天数", "Days signed in")),
    (Tally::Rounds, t("打完的局数", "Rounds played")),
    (Tally::BotWins, t("赢电脑", "Wins against bots")),
    (Tally::PeopleWins, t("赢真人", "Wins against people")),
    (Tally::Upgrades, t("解锁和升级", "Unlocks and upgrades")),
];

pub(super) fn tasks(standing: &Standing) -> AnyView {
    let (terms, day) = (&standing.terms, standing.day);
    let claim = |goal| Operation::ClaimTask { day, goal };
    let tracks = tracks(
        terms,
        &terms.economy.tasks,
        &standing.today().progress,
        &claim,
    );
    group("div", "stack", tracks)
}

pub(super) fn milestones(Standing { terms, profile, .. }: &Standing) -> AnyView {
    let claim = |goal| Operation::ClaimMilestone { goal };
    let tracks = tracks(terms, &terms.economy.milestones, &profile.lifetime, &claim);
    let title = text("h2", "", t("累计成就", "Lifetime milestones"));
    group(
        "section",
        "stack",
        vec![title, group("div", "tracks", tracks)],
    )
}

fn tracks(
    terms: &Terms,
    goals: &[Goal],
    progress: &Progress,
    claim: &dyn Fn(String) -> Operation,
) -> Vec<AnyView> {
    let track = |(tally, name): (Tally, Text)| {
        let tiers = || goals.iter().filter(|goal| goal.tally == tally);
        let count = progress.count(tally);
        let counts = || tiers().map(|goal| goal.count);
        let next = counts()
            .filter(|next| *next > count)
            .min()
            .or(counts().max())?;
        let tier = |goal: &Goal| {
            let (taken, ready) = (progress.has_claimed(goal), progress.can_claim(goal));
            let mut head = vec![
                text("span", "visually-hidden", name),
                text("span", "", format!("× {}", goal.count)),
            ];
            let class = if taken {
                head.extend([icon(goods::TICK), text("span", "visually-hidden", CLAIMED)]);
                "tile taken"
            } else if ready {
                head.push(text("span", "", t("领取", "Claim")));
                "tile ready"
            } else {
                "tile"
            };
            let goods = goods::display(goods::of_reward(terms, &goal.reward));
            let face = vec![group("span", "tile-head", head), goods, red_dot(ready)];
            offer_button(class, ready, face, claim(goal.id()))
        };
        let head = vec![
            text("h3", "grow", name),
            text("span", "soft", format!("{count}/{next}")),
        ];
        Some(group(
            "div",
            "panel stack track",
            vec![
                group("div", "row", head),
                meter(count, next),
                group("div", "tiers", tiers().map(tier).collect()),
            ],
        ))
    };
    let wanted =
        |(tally, _): &(Tally, Text)| *tally != Tally::Upgrades || !terms.collectibles.is_empty();
    TRACKS
        .into_iter()
        .filter(wanted)
        .filter_map(track)
        .collect()
}
