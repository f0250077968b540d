//! The fields of a reward, which codes and grants share.

use leptos::prelude::*;
use paizhuo_shared::progression::{Reward, Terms};
use paizhuo_shared::protocol::{ApiError, EconomySheet, ErrorCode};

use super::SHEET;
use crate::admin::listing::Fetched;
use crate::pages::reward_words;
use crate::platform::i18n::{Text, localised, t, tf};
use crate::widgets::{Field, dropdown, group, text, when};

const GOLD: Text = t("金币", "Gold");
const STAMINA: Text = t("体力", "Stamina");
const SHARDS: Text = t("碎片", "Shards");
/// The choices beside named gear, whose keys all have a dot.
const ANY_PIECE: &str = "piece";
const ANY_MASTER: &str = "master";

#[derive(Clone, Copy)]
pub(super) struct RewardFields {
    sheet: Fetched,
    gold: RwSignal<String>,
    stamina: RwSignal<String>,
    shards: RwSignal<String>,
    gear: RwSignal<String>,
}

impl RewardFields {
    pub(super) fn new() -> Self {
        Self {
            sheet: Fetched::new(|| SHEET.to_owned()),
            gold: RwSignal::default(),
            stamina: RwSignal::default(),
            shards: RwSignal::default(),
            gear: RwSignal::new(ANY_PIECE.to_owned()),
        }
    }

    fn sheet(self) -> Option<EconomySheet> {
        self.sheet.get()?.ok()
    }

    pub(super) fn view(self) -> AnyView {
        let options = move || {
            let mut options = vec![
                (
                    ANY_PIECE.to_owned(),
                    t("随机一件装备", "Any piece").get().to_owned(),
                ),
                (
                    ANY_MASTER.to_owned(),
                    t("随机一位主人", "Any master").get().to_owned(),
                ),
            ];
            let all = self
                .sheet()
                .into_iter()
                .flat_map(|it| it.terms.collectibles);
            options.extend(all.map(|it| (it.key, localised(&it.gear.name).to_owned())));
            options
        };
        let fields = vec![
            Field::optional(GOLD, "off", self.gold),
            Field::optional(STAMINA, "off", self.stamina),
            Field::optional(SHARDS, "off", self.shards),
            dropdown("field", t("谁的碎片", "Whose shards"), options, self.gear),
        ];
        let is_off = move || self.sheet().is_some_and(|sheet| !sheet.on);
        group(
            "div",
            "stack",
            vec![
                when(is_off, switched_off),
                group("div", "console-pair", fields),
            ],
        )
    }

    pub(super) fn read(self) -> Result<Reward, ApiError> {
        let mut reward = Reward {
            gold: number(GOLD, self.gold)?,
            stamina: number(STAMINA, self.stamina)?,
            ..Reward::default()
        };
        match (
            number(SHARDS, self.shards)?,
            self.gear.get_untracked().as_str(),
        ) {
            (0, _) => {}
            (count, ANY_PIECE) => reward.piece_shards = count,
            (count, ANY_MASTER) => reward.master_shards = count,
            (count, key) => _ = reward.shards.insert(key.to_owned(), count),
        }
        Ok(reward)
    }

    pub(super) fn describe(self, reward: &Reward) -> String {
        let terms: Option<Terms> = self.sheet().map(|sheet| sheet.terms);
        terms
            .map(|terms| reward_words(&terms, reward))
            .unwrap_or_default()
    }
}

pub(super) fn switched_off() -> AnyView {
    let warning = t(
        "奖励系统已关闭（--progression off），这里的设置暂不生效。",
        "Progression is switched off (--progression off), so nothing here has any effect yet.",
    );
    text("p", "console-warning", warning)
}

/// A whole number, on any keyboard. An empty field is 0.
pub(super) fn number(label: Text, field: RwSignal<String>) -> Result<u32, ApiError> {
    let digits = paizhuo_shared::typed::plain(&field.get_untracked()).replace([',', ' '], "");
    if digits.is_empty() {
        return Ok(0);
    }
    digits.parse().map_err(|_| {
        let label = untrack(|| label.get());
        let cause = untrack(|| tf!("“{label}”要填整数。", "{label} needs a whole number."));
        ApiError::new(ErrorCode::BadRequest, cause)
    })
}
