//! All that a user has earned, and what can be read from it.

use std::collections::BTreeMap;

use paizhuo_engine::Digest;
use serde::{Deserialize, Serialize};

use super::terms::DAY_MS;
use super::{Collectible, Day, Goal, StaminaRules, Tally, Terms};

/// A user who has done nothing yet has the default one. Stored profiles outlive releases, so every
/// field has a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Profile {
    /// Rises by one with each write.
    pub version: u64,
    pub changed_at: u64,
    pub gold: u32,
    /// By [`super::gear_key`].
    pub shards: BTreeMap<String, u32>,
    /// Of the gear that has been unlocked or raised. Read it through [`Profile::level`].
    pub levels: BTreeMap<String, u8>,
    pub stamina: Stamina,
    /// As of the last write. Read it through [`Profile::daily`].
    pub today: Daily,
    /// The one that `today` replaced. It goes on if a wrong clock made that turn, and is put right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_day: Option<Daily>,
    pub lifetime: Progress,
    pub last_round: Option<Payout>,
}

/// How much there was at a time. The default has been refilling since 1970, and so is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Stamina {
    pub amount: u32,
    pub at: u64,
}

/// What starts again at midnight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Daily {
    pub day: Day,
    pub progress: Progress,
    /// Places in the day's offers.
    pub bought: Vec<u32>,
    pub sponsor_views: u32,
    pub offline_rounds: u32,
}

/// The way towards goals. Only rewarded rounds count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Progress {
    pub rounds: u32,
    pub bot_wins: u32,
    pub people_wins: u32,
    pub sign_ins: u32,
    pub upgrades: u32,
    /// The ids of goals.
    pub claimed: Vec<String>,
}

/// What a write gave or took.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Change {
    pub gold: i64,
    pub stamina: i64,
    pub shards: Vec<(String, i64)>,
    /// For a leaderboard.
    pub points: u32,
}

/// What a round paid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Payout {
    pub commitment: Digest,
    pub change: Change,
    /// Why it paid nothing.
    pub unpaid: Option<Unpaid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Unpaid {
    NoStamina,
    OfflineCap,
    Surrendered,
}

impl Stamina {
    /// A time over a day ahead is from a wrong clock. Nobody knows when it really was, and so it
    /// counts as long ago.
    fn age(self, now: u64) -> u64 {
        match self.at.saturating_sub(now) > DAY_MS {
            true => u64::MAX,
            false => now.saturating_sub(self.at),
        }
    }

    /// With what time has brought. Time towards the next point is kept, unless it is full.
    pub fn refilled(self, rules: &StaminaRules, now: u64) -> Self {
        let period = rules.refill_ms();
        let points = self.age(now) / period;
        if points >= u64::from(rules.cap.saturating_sub(self.amount)) {
            let amount = self.amount.max(rules.cap);
            return Self { amount, at: now };
        }
        Self {
            amount: self.amount + points as u32,
            at: self.at + points * period,
        }
    }
}

impl StaminaRules {
    pub fn refill_ms(&self) -> u64 {
        u64::from(self.refill_minutes.max(1)) * 60_000
    }
}

impl Progress {
    pub fn count(&self, tally: Tally) -> u32 {
        match tally {
            Tally::Rounds => self.rounds,
            Tally::BotWins => self.bot_wins,
            Tally::PeopleWins => self.people_wins,
            Tally::SignIns => self.sign_ins,
            Tally::Upgrades => self.upgrades,
        }
    }

    pub(super) fn add(&mut self, tally: Tally) {
        let count = match tally {
            Tally::Rounds => &mut self.rounds,
            Tally::BotWins => &mut self.bot_wins,
            Tally::PeopleWins => &mut self.people_wins,
            Tally::SignIns => &mut self.sign_ins,
            Tally::Upgrades => &mut self.upgrades,
        };
        *count = count.saturating_add(1);
    }

    pub fn has_claimed(&self, goal: &Goal) -> bool {
        self.claimed.contains(&goal.id())
    }

    pub fn can_claim(&self, goal: &Goal) -> bool {
        self.count(goal.tally) >= goal.count && !self.has_claimed(goal)
    }
}

impl Profile {
    /// A day never comes twice: if the host's clock or zone is set back by a day, the later one goes
    /// on. One that is further ahead is from a wrong clock, and is not waited for.
    pub fn daily(&self, day: Day) -> Daily {
        let mut known = [Some(&self.today), self.last_day.as_ref()]
            .into_iter()
            .flatten();
        let begun = known.find(|daily| matches!(daily.day.0.checked_sub(day.0), Some(0 | 1)));
        begun.cloned().unwrap_or_else(|| Daily {
            day,
            ..Daily::default()
        })
    }

    pub(super) fn turn_to(&mut self, day: Day) {
        let daily = self.daily(day);
        if daily.day != self.today.day {
            let replaced = std::mem::replace(&mut self.today, daily);
            self.last_day = Some(replaced).filter(|it| *it != Daily::default());
        }
    }

    pub fn shards_of(&self, key: &str) -> u32 {
        self.shards.get(key).copied().unwrap_or(0)
    }

    /// `None` while it is locked. What the terms do not list is never locked.
    pub fn level(&self, terms: &Terms, key: &str) -> Option<u8> {
        let given = || terms.collectible(key).is_none_or(|it| it.gear.starter);
        (self.levels.get(key).copied()).or_else(|| given().then_some(0))
    }

    /// Whether its next level, or its unlocking, can be paid for.
    pub fn can_raise(&self, terms: &Terms, it: &Collectible) -> bool {
        let next = terms.next_level(&it.gear, self.level(terms, &it.key));
        next.is_some_and(|(_, price)| {
            self.gold >= price.gold && self.shards_of(&it.key) >= price.shards
        })
    }

    /// Whether more shards of it would be of use.
    pub fn can_use_shards(&self, terms: &Terms, it: &Collectible) -> bool {
        (terms.next_level(&it.gear, self.level(terms, &it.key))).is_some()
    }
}
