//! The groups that cards form.

use serde::{Deserialize, Serialize};

use super::{Card, Face};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GroupKind {
    /// A general or a gold bar alone.
    Single,
    /// 将士象 or 车马炮 in one colour.
    Run,
    /// Soldiers of three or four colours.
    Soldiers,
    Pair,
    /// 碰: two from the hand and a claimed third.
    Peng,
    /// 坎: three alike, dealt.
    Kan,
    /// 开: a kan and a claimed fourth.
    Kai,
    /// 鱼: four alike, dealt.
    Yu,
}

impl GroupKind {
    /// Kan, kai and yu are sets: they earn side payments from seats that did not win.
    pub fn is_set(self) -> bool {
        matches!(self, Self::Kan | Self::Kai | Self::Yu)
    }

    /// Whether a win with such a group is a big one (大胡).
    pub(crate) fn is_big(self) -> bool {
        matches!(self, Self::Kai | Self::Yu)
    }

    /// How many cards a peng, kan, kai or yu has.
    pub(super) fn alike(self) -> Option<usize> {
        match self {
            Self::Peng | Self::Kan => Some(3),
            Self::Kai | Self::Yu => Some(4),
            Self::Single | Self::Run | Self::Soldiers | Self::Pair => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Group {
    pub kind: GroupKind,
    /// Sorted.
    pub cards: Vec<Card>,
}

impl Group {
    pub fn new(kind: GroupKind, cards: impl IntoIterator<Item = Card>) -> Self {
        let mut cards: Vec<Card> = cards.into_iter().collect();
        cards.sort_unstable();
        Self { kind, cards }
    }

    /// Takes the first card with each of these faces out of `pool`.
    pub(super) fn take(kind: GroupKind, faces: &[Face], pool: &mut Vec<Card>) -> Self {
        let cards = faces.iter().filter_map(|face| {
            let place = pool.iter().position(|card| card.face() == *face)?;
            Some(pool.remove(place))
        });
        Self::new(kind, cards)
    }

    /// Takes a peng, kan, kai or yu of this face out of `pool`.
    pub(super) fn take_alike(kind: GroupKind, face: Face, pool: &mut Vec<Card>) -> Self {
        Self::take(kind, &vec![face; kind.alike().unwrap_or(0)], pool)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScoredGroup {
    pub group: Group,
    pub points: i64,
}
