//! `config_json` as it is written. The doc comments are the help texts of the admin's form.

use serde::{Deserialize, Serialize};

use super::HouseRules;
use crate::games::four_color::{Colour, Gold, Rank};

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
pub(in crate::games::four_color) struct ConfigFile {
    pub(super) meta: Meta,
    /// The deal.
    pub(super) setup: Setup,
    pub(super) turn: Turn,
    /// The names of the built-in checks. They may be left out, and cannot be changed.
    #[serde(default)]
    pub(super) validation: Validation,
    /// The name of the built-in scoring. It may be left out, and cannot be changed.
    #[serde(default)]
    pub(super) scoring: Scoring,
    /// The cards, the groups and their points.
    pub(super) custom_data: CustomData,
    /// Time limits. A table may set its own.
    #[serde(default)]
    pub(super) clocks: Clocks,
    /// Points on which regions and families differ. A table may set its own.
    #[serde(default)]
    pub(super) house_rules: HouseRules,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Meta {
    /// The game is for four.
    pub(super) player_count: PlayerCount,
    /// Always `four_color_custom`.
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
    pub(super) initial_cards: InitialCards,
    /// Always `determineDealer`.
    pub(super) determine_dealer_function: Option<String>,
    /// Always `revealBonusCard`.
    pub(super) reveal_bonus_card_function: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct InitialCards {
    /// The dealer's cards, the public one included. Usually one more than the others get.
    pub(super) dealer: Within<1, 255>,
    /// The cards of each other seat.
    pub(super) others: Within<1, 255>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Turn {
    /// Always `clockwise`.
    pub(super) order: Option<String>,
    /// Always `play`, `respond` and `draw`.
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
    pub(super) deck_definition: Deck,
    /// The points of groups of cards that are alike.
    pub(super) meld_definitions: Melds,
    /// The groups that a chi may lay. They count in a hand too.
    pub(super) chi_patterns: Vec<ChiPattern>,
    pub(super) scoring_rules: ScoringRules,
    /// Which claim takes a card that several seats want, strongest first. Name all four.
    pub(super) action_priorities: Vec<Claim>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Deck {
    /// The colours in the deck.
    pub(super) suits: Vec<Colour>,
    /// The ranks in each colour.
    pub(super) ranks: Vec<Rank>,
    /// How many there are of each colour and rank. 4 unless given.
    pub(super) copies: Option<Within<2, 8>>,
    /// The gold bars (金条).
    pub(super) special_rank: GoldBars,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct GoldBars {
    /// Always `jin_tiao`.
    pub(super) name: Option<String>,
    /// The gold bars in the deck, one of each. Leave it empty to play without them.
    pub(super) cards: Vec<Gold>,
    /// Always `red`.
    pub(super) color: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Melds {
    /// 坎: three alike, dealt.
    pub(super) kan: Meld,
    /// 鱼: four alike, dealt.
    pub(super) yu: Meld,
    /// 开: a kan and a claimed fourth.
    pub(super) kai: Meld,
    /// 碰: two from the hand and a claimed third.
    pub(super) peng: Meld,
    /// 吃: any of `chi_patterns` that has no points of its own.
    pub(super) chi: Meld,
    /// Two alike. Worth 0 unless given.
    pub(super) pair: Option<Meld>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Meld {
    /// A label for people who read the rule. Play does not use it.
    #[serde(rename = "name")]
    _name: Option<String>,
    /// How many cards the group has. It may be left out, and cannot be changed.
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
    #[serde(default)]
    pub(super) ranks: Vec<Rank>,
    /// Those of `meld_definitions.chi` unless given.
    pub(super) points: Option<Points>,
}

/// `sequence`: one of each rank, in one colour. `soldier_diff_3` and `soldier_diff_4`: soldiers of
/// three or four colours. `single_jiang` and `single_jin_tiao`: a general or a gold bar alone.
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
    pub(super) base_points: Option<Points>,
    /// Multiplies a kan or a kai of gold bars.
    pub(super) jin_tiao_kan_multiplier: Factor,
    /// Multiplies a yu of gold bars.
    pub(super) jin_tiao_yu_multiplier: Factor,
    /// Multiplies a win that has a kai or a yu (大胡).
    pub(super) da_hu_multiplier: Factor,
    /// The round is a draw (流局) when a flip is due and the stock has this many cards.
    pub(super) liuju_deck_limit: Within<0, 255>,
}

/// A way to take the card on offer.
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
    pub(super) turn_seconds: Seconds,
    /// Seconds to claim or decline a card.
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
