//! A rule's `config_json`: its numbers, its cards and its starter decks. The doc comments here
//! and in `card` are the help texts of the admin's form.

mod built_in;
mod card_check;
mod check;
pub(crate) mod deck;

pub use built_in::rules;

use paizhuo_engine::{ConfigError, Json, Localised, read_config};
use serde::Deserialize;

use super::{Ability, Card, CardId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub numbers: Numbers,
    /// Put in the second player's hand before the first turn, to make up for going second.
    pub second_player_cards: Vec<CardId>,
    pub decks: Vec<StarterDeck>,
    /// In the order of their ids.
    cards: Vec<Card>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("x-labels-zh" = paizhuo_engine::labels(include_str!("labels.json")))))]
pub(super) struct ConfigFile {
    /// Sizes, limits and the clock.
    ///
    /// 中文：各种数量、上限和时限。
    numbers: Numbers,
    /// Put in the second player's hand before the first turn.
    ///
    /// 中文：第一回合之前加入后手玩家手牌的卡牌。
    #[serde(default)]
    second_player_cards: Vec<CardId>,
    /// The starter decks, 1 to 20. Bots play these, so put a new card in one for them to use it.
    ///
    /// 中文：预设牌组，1 到 20 套。电脑只用这些牌组，想让电脑用新卡，就把它放进其中一套。
    decks: Vec<StarterDeck>,
    /// Every card, up to 500.
    ///
    /// 中文：全部卡牌，最多 500 张。
    // Each is read apart from the rest, so that an error can give its name.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Card>"))]
    cards: Vec<Json>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    /// What each lord starts with, and the most that healing restores.
    ///
    /// 中文：主公的初始兵力，也是恢复的上限。
    pub lord_troops: u8,
    /// The cards in a deck, from 10 to 60.
    ///
    /// 中文：一套牌组的张数，10 到 60。
    pub deck_size: u8,
    /// The most copies of one card in a deck.
    ///
    /// 中文：同一张牌在牌组里最多几张。
    pub copies: u8,
    /// The cards that the first player draws before the first turn.
    ///
    /// 中文：先手的起手张数。
    pub first_hand: u8,
    /// The same for the second player.
    ///
    /// 中文：后手的起手张数。
    pub second_hand: u8,
    /// The most cards in a hand, up to 10.
    ///
    /// 中文：手牌上限，最多 10。
    pub hand_limit: u8,
    /// The slots of each field, up to 7.
    ///
    /// 中文：每方战场的格数，最多 7。
    pub slots: u8,
    /// The most provisions that a player can have, up to 20.
    ///
    /// 中文：粮草上限，最多 20。
    pub provisions_limit: u8,
    /// What a general enters with, unless its card says otherwise.
    ///
    /// 中文：武将登场时的士气，卡牌可以另设。
    pub starting_morale: u8,
    /// The most morale that a general can have, up to 9.
    ///
    /// 中文：士气上限，最多 9。
    pub morale_limit: u8,
    /// From this morale on, a general has 1 more attack.
    ///
    /// 中文：士气达到这个数，攻击 +1。
    pub high_morale: u8,
    /// For all the actions of one turn.
    ///
    /// 中文：一个回合所有操作共用的秒数。
    pub turn_seconds: u16,
    /// The round is a draw once the two players have had this many turns between them.
    ///
    /// 中文：双方合计打满这么多回合就算平局。
    pub turn_limit: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StarterDeck {
    /// In Chinese and in English, each of up to 40 characters.
    ///
    /// 中文：中文名和英文名，各最多 40 个字。
    pub name: Localised,
    /// How it is meant to be played.
    ///
    /// 中文：这套牌的打法。
    #[serde(default)]
    pub description: Localised,
    /// The id of a card for each copy.
    ///
    /// 中文：每张牌写一次它的标识。
    pub cards: Vec<CardId>,
}

impl Config {
    pub(super) fn read(json: &Json) -> Result<Self, ConfigError> {
        let file: ConfigFile = read_config(json)?;
        check::numbers(&file.numbers).map_err(|fault| fault.inside("numbers"))?;
        let mut config = Self {
            numbers: file.numbers,
            second_player_cards: file.second_player_cards,
            decks: file.decks,
            cards: check::cards(&file.cards, &file.numbers)?,
        };
        config.cards.sort_unstable_by_key(|card| card.id);
        check::hands_and_decks(&config)?;
        Ok(config)
    }

    /// In the order of their ids.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn card(&self, id: CardId) -> Option<&Card> {
        let place = self.cards.binary_search_by(|card| card.id.cmp(&id));
        self.cards.get(place.ok()?)
    }

    pub fn abilities(&self, id: CardId) -> &[Ability] {
        self.card(id).map_or(&[], |card| &card.abilities)
    }
}
