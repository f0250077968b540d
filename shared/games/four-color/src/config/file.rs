//! `config_json` as it is written. The doc comments are the help texts of the admin's form,
//! which shows Chinese readers the paragraph that begins `中文：`.

use serde::{Deserialize, Serialize};

use super::HouseRules;
use crate::{Colour, Gold, Rank};

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Within<const MIN: u16, const MAX: u16>(pub(super) u16);

/// With [`Factor`], small enough that no total of any hand comes near 2⁵³.
pub(super) type Points = Within<0, 10_000>;
type Factor = Within<1, 100>;
type Seconds = Within<1, 3600>;

impl<const MIN: u16, const MAX: u16> TryFrom<i64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        within(number, MIN, MAX).map(Self)
    }
}

fn within(number: i64, min: u16, max: u16) -> Result<u16, String> {
    match u16::try_from(number) {
        Ok(number) if (min..=max).contains(&number) => Ok(number),
        _ => Err(format!("must be from {min} to {max}, not {number}")),
    }
}

#[cfg(feature = "schema")]
impl<const MIN: u16, const MAX: u16> schemars::JsonSchema for Within<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("From{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

/// A rule of Four Colour Cards.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub(crate) struct ConfigFile {
    pub(super) meta: Meta,
    /// The deal.
    ///
    /// 中文：发牌。
    pub(super) setup: Setup,
    pub(super) turn: Turn,
    /// The names of the built-in checks. They may be left out, and cannot be changed.
    ///
    /// 中文：内置检查的名称。可以不填，不能修改。
    #[serde(default)]
    pub(super) validation: Validation,
    /// The name of the built-in scoring. It may be left out, and cannot be changed.
    ///
    /// 中文：内置计分的名称。可以不填，不能修改。
    #[serde(default)]
    pub(super) scoring: Scoring,
    /// The cards, the groups and their points.
    ///
    /// 中文：用哪些牌、有哪些牌组、各值几分。
    pub(super) custom_data: CustomData,
    /// Time limits. A table may set its own.
    ///
    /// 中文：时间限制。每桌可以另设。
    #[serde(default)]
    pub(super) clocks: Clocks,
    /// Points on which regions and families differ. A table may set its own.
    ///
    /// 中文：各地、各家不同的规矩。每桌可以另设。
    #[serde(default)]
    pub(super) house_rules: HouseRules,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Meta {
    /// The game is for four.
    ///
    /// 中文：固定四人。
    pub(super) player_count: PlayerCount,
    /// Always `four_color_custom`.
    ///
    /// 中文：固定为 `four_color_custom`。
    pub(super) deck_type: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerCount {
    pub(super) min: u32,
    pub(super) max: u32,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    /// How many cards each seat is dealt. The rest form the stock.
    ///
    /// 中文：每人发几张。剩下的是牌堆。
    pub(super) initial_cards: InitialCards,
    /// Always `determineDealer`.
    ///
    /// 中文：固定为 `determineDealer`。
    pub(super) determine_dealer_function: Option<String>,
    /// Always `revealBonusCard`.
    ///
    /// 中文：固定为 `revealBonusCard`。
    pub(super) reveal_bonus_card_function: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct InitialCards {
    /// The dealer's cards, the public one included. Usually one more than the others get.
    ///
    /// 中文：庄家的张数，含亮出的那张。通常比闲家多一张。
    pub(super) dealer: Within<1, 255>,
    /// The cards of each other seat.
    ///
    /// 中文：每个闲家的张数。
    pub(super) others: Within<1, 255>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Turn {
    /// Always `clockwise`.
    ///
    /// 中文：固定为 `clockwise`。
    pub(super) order: Option<String>,
    /// Always `play`, `respond` and `draw`.
    ///
    /// 中文：固定为 `play`、`respond` 和 `draw`。
    pub(super) actions_allowed: Vec<TurnAction>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum TurnAction {
    Play,
    Respond,
    Draw,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Validation {
    pub(super) play_function: Option<String>,
    pub(super) chi_function: Option<String>,
    pub(super) peng_function: Option<String>,
    pub(super) kai_function: Option<String>,
    pub(super) hu_function: Option<String>,
    pub(super) win_condition_function: Option<String>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Scoring {
    pub(super) score_function: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct CustomData {
    /// Which cards the deck has.
    ///
    /// 中文：一副牌里有哪些牌。
    pub(super) deck_definition: Deck,
    /// The points of groups of cards that are alike.
    ///
    /// 中文：同牌牌组的分数。
    pub(super) meld_definitions: Melds,
    /// The groups that a chi may lay. They count in a hand too.
    ///
    /// 中文：可以吃的牌组。在手里也算数。
    pub(super) chi_patterns: Vec<ChiPattern>,
    pub(super) scoring_rules: ScoringRules,
    /// Which claim takes a card that several seats want, strongest first. Name all four.
    ///
    /// 中文：几家同时要一张牌时谁优先，从高到低。四种都要列出。
    pub(super) action_priorities: Vec<Claim>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Deck {
    /// The colours in the deck.
    ///
    /// 中文：有哪些颜色。
    pub(super) suits: Vec<Colour>,
    /// The ranks in each colour.
    ///
    /// 中文：每种颜色有哪些字。
    pub(super) ranks: Vec<Rank>,
    /// How many there are of each colour and rank. 4 unless given.
    ///
    /// 中文：每种牌有几张。不填则为 4。
    pub(super) copies: Option<Within<2, 8>>,
    /// The gold bars (金条).
    ///
    /// 中文：金条。
    pub(super) special_rank: GoldBars,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct GoldBars {
    /// Always `jin_tiao`.
    ///
    /// 中文：固定为 `jin_tiao`。
    pub(super) name: Option<String>,
    /// The gold bars in the deck, one of each. Leave it empty to play without them.
    ///
    /// 中文：有哪些金条，各一张。留空则不用金条。
    pub(super) cards: Vec<Gold>,
    /// Always `red`.
    ///
    /// 中文：固定为 `red`。
    pub(super) color: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Melds {
    /// 坎: three alike, dealt.
    ///
    /// 中文：坎：起手三张相同。
    pub(super) kan: Meld,
    /// 鱼: four alike, dealt.
    ///
    /// 中文：鱼：起手四张相同。
    pub(super) yu: Meld,
    /// 开: a kan and a claimed fourth.
    ///
    /// 中文：开：坎加上要来的第四张。
    pub(super) kai: Meld,
    /// 碰: two from the hand and a claimed third.
    ///
    /// 中文：碰：手里两张加上要来的第三张。
    pub(super) peng: Meld,
    /// 吃: any of `chi_patterns` that has no points of its own.
    ///
    /// 中文：吃：chi_patterns 里没有另定分数的牌组。
    pub(super) chi: Meld,
    /// Two alike. Worth 0 unless given.
    ///
    /// 中文：对子。不填则为 0 分。
    pub(super) pair: Option<Meld>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Meld {
    /// A label for people who read the rule. Play does not use it.
    ///
    /// 中文：只是给人看的名称，不影响打牌。
    #[serde(rename = "name")]
    _name: Option<String>,
    /// How many cards the group has. It may be left out, and cannot be changed.
    ///
    /// 中文：牌组的张数。可以不填，不能修改。
    pub(super) size: Option<u32>,
    pub(super) points: Points,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ChiPattern {
    #[serde(rename = "type")]
    pub(super) kind: PatternKind,
    /// For a `sequence`: two or more ranks other than 卒, which are in no other sequence.
    ///
    /// 中文：用于 sequence：卒以外的两个或更多字，不能和别的顺子重复。
    #[serde(default)]
    pub(super) ranks: Vec<Rank>,
    /// Those of `meld_definitions.chi` unless given.
    ///
    /// 中文：不填则用 meld_definitions.chi 的分数。
    pub(super) points: Option<Points>,
}

/// `sequence`: one of each rank, in one colour. `soldier_diff_3` and `soldier_diff_4`: soldiers of
/// three or four colours. `single_jiang` and `single_jin_tiao`: a general or a gold bar alone.
///
/// 中文：sequence：同色成组，如将士象、车马炮。soldier_diff_3、soldier_diff_4：三色或四色卒。single_jiang、single_jin_tiao：单张将或金条。
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum PatternKind {
    Sequence,
    #[serde(rename = "soldier_diff_3")]
    ThreeSoldiers,
    #[serde(rename = "soldier_diff_4")]
    FourSoldiers,
    SingleJiang,
    SingleJinTiao,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ScoringRules {
    /// What any win is worth before its groups. 3 unless given.
    ///
    /// 中文：胡牌的底分。不填则为 3。
    pub(super) base_points: Option<Points>,
    /// Multiplies a kan or a kai of gold bars.
    ///
    /// 中文：金条的坎或开乘几倍。
    pub(super) jin_tiao_kan_multiplier: Factor,
    /// Multiplies a yu of gold bars.
    ///
    /// 中文：金条的鱼乘几倍。
    pub(super) jin_tiao_yu_multiplier: Factor,
    /// Multiplies a win that has a kai or a yu (大胡).
    ///
    /// 中文：大胡（有开或鱼）乘几倍。
    pub(super) da_hu_multiplier: Factor,
    /// The round is a draw (流局) when a flip is due and the stock has this many cards.
    ///
    /// 中文：该翻牌时牌堆只剩这么多张，就算流局。
    pub(super) liuju_deck_limit: Within<0, 255>,
}

/// A way to take the card on offer.
///
/// 中文：要一张牌的方式。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    Hu,
    Kai,
    Peng,
    Chi,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Clocks {
    /// Seconds for a discard.
    ///
    /// 中文：出牌的秒数。
    pub(super) turn_seconds: Seconds,
    /// Seconds to claim or decline a card.
    ///
    /// 中文：决定要不要一张牌的秒数。
    pub(super) claim_seconds: Seconds,
}

impl Default for Clocks {
    fn default() -> Self {
        Self {
            turn_seconds: Within(30),
            claim_seconds: Within(10),
        }
    }
}
