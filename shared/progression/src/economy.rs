//! Every amount in progression, as the host edits it. The doc comments of the fields are the help
//! texts of the admin's form.

use std::collections::BTreeMap;

use paizhuo_engine::GearKind;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub struct Economy {
    pub rounds: RoundPay,
    pub stamina: StaminaRules,
    /// What unlocking and raising cost.
    ///
    /// 中文：解锁和升级的价格。
    pub prices: PriceLists,
    /// The rewards of the seven days. A missed day does not start them again.
    ///
    /// 中文：七天的签到奖励。漏签一天不会从头再来。
    pub sign_in: Vec<Reward>,
    /// Goals that start again each day.
    ///
    /// 中文：每天重新开始的任务。
    pub tasks: Vec<Goal>,
    /// Goals for a lifetime.
    ///
    /// 中文：终身累计的里程碑。
    pub milestones: Vec<Goal>,
    pub shop: Shop,
    pub sponsor: Sponsor,
    /// The most that one write may add to a profile. Only an admin's grant may add more.
    ///
    /// 中文：一次写入最多能增加多少。只有管理员的发放可以超过。
    pub caps: Caps,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Reward {
    #[serde(default, skip_serializing_if = "is_zero")]
    pub gold: u32,
    /// It may fill stamina beyond its cap.
    ///
    /// 中文：可以超过体力上限。
    #[serde(default, skip_serializing_if = "is_zero")]
    pub stamina: u32,
    /// Shards of one master, drawn from those that can still use them.
    ///
    /// 中文：从还没满级的主人里抽一位，给这么多碎片。
    #[serde(default, skip_serializing_if = "is_zero")]
    pub master_shards: u32,
    /// Shards of one piece, drawn likewise.
    ///
    /// 中文：从还没满级的装备里抽一件，给这么多碎片。
    #[serde(default, skip_serializing_if = "is_zero")]
    pub piece_shards: u32,
    /// Shards of named gear, by `GAME.ID`.
    ///
    /// 中文：指定的碎片，写作“游戏.编号”。
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub shards: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct RoundPay {
    /// With at least one other person at the table.
    ///
    /// 中文：桌上至少还有一位真人。
    pub people: Pay,
    /// On the server, with bots alone.
    ///
    /// 中文：联网，只和电脑打。
    pub bots: Pay,
    /// On the player's own device. Its points are at most 30.
    ///
    /// 中文：在玩家自己的设备上打。积分最多 30。
    pub offline: Pay,
    /// How many offline rounds pay in a day.
    ///
    /// 中文：每天有多少局单机可以领奖。
    pub offline_a_day: u32,
    /// A round that is surrendered before this many actions pays nobody.
    ///
    /// 中文：不到这么多步就认输的对局，双方都没有奖励。
    pub least_actions: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Pay {
    pub win: Reward,
    /// For a loss or a draw.
    ///
    /// 中文：输了或打平。
    pub loss: Reward,
    /// For the rule's leaderboard.
    ///
    /// 中文：计入这种玩法的排行榜。
    pub win_points: u32,
    pub loss_points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct StaminaRules {
    /// Time fills it up to here.
    ///
    /// 中文：随时间恢复到这里为止。
    pub cap: u32,
    /// How long one point takes to come back.
    ///
    /// 中文：恢复一点要几分钟。
    pub refill_minutes: u32,
    /// What a rewarded round against bots costs.
    ///
    /// 中文：和电脑打一局并领奖，要花多少体力。
    pub round_cost: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PriceLists {
    pub master: Prices,
    pub piece: Prices,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub unlock: Price,
    /// From level 1 up. Gear rises no higher than this list goes.
    ///
    /// 中文：从 1 级起。列到几级，最高就是几级。
    pub levels: Vec<Price>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub gold: u32,
    pub shards: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub tally: Tally,
    /// How many it takes.
    ///
    /// 中文：要达到的次数。
    pub count: u32,
    pub reward: Reward,
}

/// What a goal counts.
///
/// 中文：目标统计的是什么。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Tally {
    Rounds,
    BotWins,
    PeopleWins,
    SignIns,
    Upgrades,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Shop {
    /// How many wares are on offer each day.
    ///
    /// 中文：每天上架几件。
    pub offers: u32,
    /// What they are drawn from.
    ///
    /// 中文：从这些货品里抽。
    pub wares: Vec<Ware>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Ware {
    /// In gold.
    ///
    /// 中文：金币。
    pub price: u32,
    pub goods: Reward,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Sponsor {
    pub on: bool,
    /// Shown with the picture, and read out in its place.
    ///
    /// 中文：和图片一起显示，也供读屏软件朗读。
    pub name: String,
    /// Where the picture leads: an http or https address.
    ///
    /// 中文：图片链到哪里：http 或 https 网址。
    pub link: String,
    /// How long the page shows it before it pays.
    ///
    /// 中文：看几秒才给奖励。
    pub seconds: u32,
    pub views_a_day: u32,
    pub reward: Reward,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Caps {
    pub gold: u32,
    /// Of all masters together.
    ///
    /// 中文：所有主人合计。
    pub master_shards: u32,
    /// Of all pieces together.
    ///
    /// 中文：所有装备合计。
    pub piece_shards: u32,
}

fn is_zero(amount: &u32) -> bool {
    *amount == 0
}

impl PriceLists {
    pub fn of(&self, kind: GearKind) -> &Prices {
        match kind {
            GearKind::Master => &self.master,
            GearKind::Piece => &self.piece,
        }
    }
}

impl Reward {
    /// How many shards it gives of gear that is yet to be drawn.
    pub fn drawn_shards(&self) -> [(GearKind, u32); 2] {
        [
            (GearKind::Master, self.master_shards),
            (GearKind::Piece, self.piece_shards),
        ]
    }
}

impl Caps {
    pub(super) fn shards(&self, kind: GearKind) -> u32 {
        match kind {
            GearKind::Master => self.master_shards,
            GearKind::Piece => self.piece_shards,
        }
    }
}

impl Goal {
    /// Names it by what it asks, so that a claim outlasts a change to its reward or its place.
    pub fn id(&self) -> String {
        let tally = match self.tally {
            Tally::Rounds => "rounds",
            Tally::BotWins => "bot_wins",
            Tally::PeopleWins => "people_wins",
            Tally::SignIns => "sign_ins",
            Tally::Upgrades => "upgrades",
        };
        format!("{tally}:{}", self.count)
    }
}
