//! What a card's picture is composed from. Every part has a default, so every card can be drawn.

use serde::Deserialize;

use super::{Card, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Art {
    pub faction: Faction,
    pub emblem: Emblem,
    pub glyph: char,
    pub headgear: Headgear,
    pub beard: Beard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Art"))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Chosen {
    /// It colours the card, and has no part in the rules.
    ///
    /// 中文：势力。只决定卡牌的颜色，与规则无关。
    faction: Faction,
    /// By default, one that suits the card's kind.
    ///
    /// 中文：图案。不填则按卡牌的种类选。
    emblem: Option<Emblem>,
    /// One character. By default, the first of the Chinese name.
    ///
    /// 中文：一个字。不填则用中文名的第一个字。
    glyph: Option<char>,
    /// For a general's portrait.
    ///
    /// 中文：武将画像的头饰。
    headgear: Headgear,
    /// For a general's portrait.
    ///
    /// 中文：武将画像的胡须。
    beard: Beard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Faction {
    Han,
    Wei,
    Shu,
    Wu,
    #[default]
    Neutral,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Emblem {
    Sword,
    Spear,
    Halberd,
    Bow,
    Shield,
    Fan,
    Scroll,
    Banner,
    Flame,
    Grain,
    Stele,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Headgear {
    #[default]
    Helmet,
    Cap,
    Crown,
    Band,
    Hairpin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Beard {
    #[default]
    None,
    Short,
    Long,
    Bushy,
    White,
}

impl Card {
    pub fn art(&self) -> Art {
        let of_its_kind = match self.kind {
            Kind::General => Emblem::Sword,
            Kind::Tactic => Emblem::Scroll,
            Kind::Skill => Emblem::Banner,
            Kind::Tombstone => Emblem::Stele,
        };
        let initial = self.name.zh.trim().chars().next();
        Art {
            faction: self.art.faction,
            emblem: self.art.emblem.unwrap_or(of_its_kind),
            glyph: self.art.glyph.or(initial).unwrap_or('将'),
            headgear: self.art.headgear,
            beard: self.art.beard,
        }
    }
}
