//! The rule's `config_json`. Every key has a default, so `{}` is the standard game.

use paizhuo_engine::{ConfigError, Json, read_config, require, within};
use serde::{Deserialize, Serialize};

use crate::tiles::{COPIES, Suit, Tile};

/// Sichuan mahjong, in which play goes on after a win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub struct Config {
    /// The time for a turn, for the exchange and for the void. 0 is no limit.
    ///
    /// 中文：出牌、换三张和定缺的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub turn_seconds: u32,
    /// The time for a claim. 0 is no limit.
    ///
    /// 中文：碰、杠、胡的时限，单位是秒。0 为不限时。
    #[cfg_attr(feature = "schema", schemars(range(max = 3600)))]
    pub claim_seconds: u32,
    /// What a table's owner may set.
    ///
    /// 中文：桌主可以改的规矩。
    pub house_rules: HouseRules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// The most fan that a hand is paid for.
    ///
    /// 中文：一手牌最多算几番。
    #[cfg_attr(feature = "schema", schemars(range(min = 2, max = 6)))]
    pub cap: u8,
    /// What a self-draw adds.
    ///
    /// 中文：自摸加什么。
    pub self_draw: SelfDraw,
    /// Before the void, each seat passes on three tiles of one suit.
    ///
    /// 中文：定缺之前，每人换出同一门的三张牌。
    pub exchange: bool,
    /// A seat that declines a peng cannot peng that kind until it next discards.
    ///
    /// 中文：能碰不碰，自己再出牌之前不能碰同一种牌。
    pub passed_peng: bool,
    /// If one seat wins on the discard after a kong, it gets what the kong earned.
    ///
    /// 中文：杠上炮只有一家胡时，杠的分转给胡牌的人。
    pub call_transfer: bool,
    /// At the empty wall, a seat with void tiles pays the cap to each seat still in that has none.
    ///
    /// 中文：牌摸完时还有缺门牌的人，按封顶赔给每个没胡又不是花猪的人。
    pub pig_pays: bool,
    /// A winner stays in and may win again, until the wall is empty.
    ///
    /// 中文：胡了不下桌，可以再胡，直到牌摸完。
    pub river: bool,
    /// How many play.
    ///
    /// 中文：几个人玩。
    #[cfg_attr(feature = "schema", schemars(range(min = 2, max = 4)))]
    pub seats: u8,
    /// With 2 there are no characters and no void. Left out, it is 3 for four seats and otherwise 2.
    ///
    /// 中文：用两门牌时没有万，也不定缺。不填则四人用三门，两三人用两门。
    #[cfg_attr(feature = "schema", schemars(range(min = 2, max = 3)))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suits: Option<u8>,
    /// Further hands that earn fan.
    ///
    /// 中文：另外算番的牌型。
    pub patterns: Vec<Pattern>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum SelfDraw {
    /// One point from each payer.
    ///
    /// 中文：每家多付 1 分。
    Base,
    /// One fan, before the cap.
    ///
    /// 中文：加 1 番，仍受封顶限制。
    Fan,
    /// Nothing.
    ///
    /// 中文：不加。
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    /// A 1 or a 9 in each set and in the pair: 2 fan.
    ///
    /// 中文：每副牌和对子都带 1 或 9，2 番。
    Terminals,
    /// All triplets, of only 2, 5 and 8: 2 fan more.
    ///
    /// 中文：全是 2、5、8 的大对子，另加 2 番。
    Jiang,
    /// No claimed tile in a meld: 1 fan.
    ///
    /// 中文：没有碰过或明杠过，1 番。
    Concealed,
    /// No 1 or 9: 1 fan.
    ///
    /// 中文：没有 1 和 9，1 番。
    Simples,
    /// A self-draw on one's first turn, before any meld: the cap.
    ///
    /// 中文：还没有人碰、杠时第一手就自摸，按封顶算。
    Heavenly,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            cap: 3,
            self_draw: SelfDraw::Base,
            exchange: false,
            passed_peng: false,
            call_transfer: false,
            pig_pays: false,
            river: false,
            seats: 4,
            suits: None,
            patterns: Vec::new(),
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            turn_seconds: 30,
            claim_seconds: 10,
            house_rules: HouseRules::default(),
        }
    }
}

impl Config {
    pub(crate) fn read(json: &Json) -> Result<Self, ConfigError> {
        // Serde would also fill the fields from a list.
        let is_object = json.as_str().starts_with('{');
        require(is_object, "", "must be an object, such as {}")?;
        let config: Self = read_config(json)?;
        let house = &config.house_rules;
        within("turn_seconds", config.turn_seconds, 0, 3600)?;
        within("claim_seconds", config.claim_seconds, 0, 3600)?;
        within("house_rules.cap", house.cap, 2, 6)?;
        within("house_rules.seats", house.seats, 2, 4)?;
        within("house_rules.suits", house.suits.unwrap_or(3), 2, 3)?;
        let mut patterns = house.patterns.iter().enumerate();
        let is_a_set = patterns.all(|(place, it)| !house.patterns[..place].contains(it));
        require(is_a_set, "house_rules.patterns", "names a pattern twice")?;
        Ok(config)
    }

    /// Whether all three suits are in play, so that each seat names one to go without.
    pub fn has_void(&self) -> bool {
        let house = &self.house_rules;
        house.suits.map_or(house.seats == 4, |suits| suits == 3)
    }

    pub fn suits(&self) -> &'static [Suit] {
        &Suit::ALL[usize::from(!self.has_void())..]
    }

    /// Every tile in play, in order.
    pub fn tiles(&self) -> Vec<Tile> {
        let kinds = self.suits().iter().flat_map(|suit| suit.tiles());
        kinds.flat_map(|tile| [tile; COPIES as usize]).collect()
    }
}
