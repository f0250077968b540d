//! What the reducer needs besides a profile: the host's terms, and the time.

use paizhuo_engine::{Gear, GearKind, Rng};
use serde::{Deserialize, Serialize};

use super::{Economy, Price};

pub(super) const DAY_MS: u64 = 86_400_000;

/// A date in the host's time zone, as days since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Day(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Milliseconds since 1970.
    pub now: u64,
    pub day: Day,
}

/// The server's clock and date. The page has no time zones, and counts on from here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Calendar {
    pub now: u64,
    pub day: Day,
    /// The next midnight.
    pub day_ends: u64,
}

impl Calendar {
    /// The calendar at a later time, if all days after this one have 24 hours.
    pub fn at(self, now: u64) -> Self {
        let days = (now.checked_sub(self.day_ends)).map_or(0, |late| late / DAY_MS + 1);
        Self {
            now,
            day: Day(self.day.0.saturating_add(days as u32)),
            day_ends: self.day_ends.saturating_add(days * DAY_MS),
        }
    }

    pub fn moment(self) -> Moment {
        Moment {
            now: self.now,
            day: self.day,
        }
    }
}

/// What profiles, rewards and the ledger call a game's gear.
pub fn gear_key(game: &str, id: &str) -> String {
    format!("{game}.{id}")
}

/// Gear that one of the server's rules offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Collectible {
    /// See [`gear_key`].
    pub key: String,
    pub game: String,
    pub gear: Gear,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Terms {
    pub economy: Economy,
    pub collectibles: Vec<Collectible>,
}

impl Terms {
    /// `offered` is each rule's game and gear. Where rules disagree, the first names the gear and
    /// the most generous sets its limits.
    pub fn new(economy: Economy, offered: impl IntoIterator<Item = (String, Gear)>) -> Self {
        let mut collectibles: Vec<Collectible> = Vec::new();
        for (game, gear) in offered {
            let key = gear_key(&game, &gear.id);
            match collectibles.iter_mut().find(|known| known.key == key) {
                Some(Collectible { gear: known, .. }) => {
                    known.starter |= gear.starter;
                    known.max_level = known.max_level.max(gear.max_level);
                }
                None => collectibles.push(Collectible { key, game, gear }),
            }
        }
        Self {
            economy,
            collectibles,
        }
    }

    pub fn collectible(&self, key: &str) -> Option<&Collectible> {
        self.collectibles.iter().find(|known| known.key == key)
    }

    pub fn top_level(&self, gear: &Gear) -> u8 {
        let priced = self.economy.prices.of(gear.kind).levels.len();
        priced.min(gear.max_level.into()) as u8
    }

    /// The level that follows `level`, and its price. Unlocking leads from `None` to level 0.
    pub fn next_level(&self, gear: &Gear, level: Option<u8>) -> Option<(u8, Price)> {
        let prices = self.economy.prices.of(gear.kind);
        match level {
            None => Some((0, prices.unlock)),
            Some(level) if level >= self.top_level(gear) => None,
            Some(level) => Some((level + 1, *prices.levels.get(usize::from(level))?)),
        }
    }

    /// Any gear of a kind, and one that is `wanted` if there is such.
    pub(super) fn draw(
        &self,
        kind: GearKind,
        rng: &mut Rng,
        wanted: &dyn Fn(&Collectible) -> bool,
    ) -> Option<&Collectible> {
        let of_kind = || self.collectibles.iter().filter(|it| it.gear.kind == kind);
        let mut choice: Vec<_> = of_kind().filter(|it| wanted(it)).collect();
        if choice.is_empty() {
            choice.extend(of_kind());
        }
        rng.pick(&choice).copied()
    }
}
