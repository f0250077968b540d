//! A card, as its file describes it.

mod ability;
mod art;
mod id;
mod status;

pub use ability::{Ability, About, Aim, Condition, Count, Effect, Part, Priority, Role, Trigger};
pub use art::{Art, Beard, Emblem, Faction, Headgear};
pub use id::{BadCardId, CardId};
pub use status::{Status, Statuses};

use paizhuo_engine::Localised;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Card {
    /// How decks and other cards name it: up to 24 letters, digits or underscores.
    ///
    /// 中文：牌组和其他卡牌用来指它的标识：最多 24 个英文字母、数字或下划线。
    pub id: CardId,
    /// In Chinese and in English, each of up to 40 characters.
    ///
    /// 中文：中文名和英文名，各最多 40 个字。
    pub name: Localised,
    /// A `skill` is a tactic that only a general gives. Only an ability raises a `tombstone`.
    ///
    /// 中文：`general` 武将，`tactic` 计策，`skill` 专属技（只能由武将给予），`tombstone` 墓碑（只能由技能留下）。
    pub kind: Kind,
    /// In provisions.
    ///
    /// 中文：消耗的粮草。
    #[serde(default)]
    pub cost: u8,
    /// For a general.
    ///
    /// 中文：武将的攻击。
    #[serde(default)]
    pub attack: u8,
    /// For a general, at least 1.
    ///
    /// 中文：武将的兵力，至少为 1。
    #[serde(default)]
    pub troops: u8,
    /// What a general enters with, if not the rule's `starting_morale`.
    ///
    /// 中文：武将登场时的士气。不填则用规则的 `starting_morale`。
    pub morale: Option<u8>,
    /// What a general enters with.
    ///
    /// 中文：武将登场时的状态：`guard` 护卫，`charge` 突击，`shield` 坚甲，`stunned` 混乱。
    #[serde(default)]
    pub statuses: Statuses,
    /// A general's exclusive skill: the id of a card of the kind `skill`.
    ///
    /// 中文：武将的专属技：一张 `skill` 卡牌的标识。
    pub skill: Option<CardId>,
    /// Only other cards bring it into play, and no deck may hold it.
    ///
    /// 中文：衍生牌：只能由其他卡牌带来，不能放进牌组。
    #[serde(default)]
    pub token: bool,
    /// Up to 8. The card's text is written from them.
    ///
    /// 中文：技能，最多 8 个。卡牌的说明文字由此自动生成。
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// What its picture is made of. Every part has a default.
    ///
    /// 中文：卡面的组成。每一项都可以不填。
    #[serde(default)]
    art: art::Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    General,
    /// Acts once, when it is played.
    ///
    /// 中文：打出时生效一次。
    Tactic,
    /// A tactic that a general puts in the hand each turn.
    ///
    /// 中文：武将每回合放进手牌的计策。
    Skill,
    /// Holds a slot for some turns. Only an ability can raise one.
    ///
    /// 中文：占住一格若干回合，只能由技能留下。
    Tombstone,
}

impl Card {
    /// Whether a deck may hold it.
    pub fn is_collectible(&self) -> bool {
        matches!(self.kind, Kind::General | Kind::Tactic) && !self.token
    }

    /// What the player chooses among on playing it.
    pub fn choice(&self) -> Option<Aim> {
        let mut aims = self.abilities.iter().map(|ability| ability.target);
        aims.find(|aim| aim.is_chosen())
    }
}
