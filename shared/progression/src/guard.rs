//! The one check of old against new that every write passes, whatever caused it. It shares no
//! arithmetic with the reducer, so that it can catch the reducer's faults.

use paizhuo_engine::GearKind;

use super::terms::DAY_MS;
use super::{Moment, Profile, Terms};

/// The rule that a write would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("it adds more gold than the cap")]
    GoldCap,
    #[error("it adds more shards than their kind's cap")]
    ShardCap,
    #[error("a level falls")]
    LevelFalls,
    #[error("a level rises by more than one")]
    LevelLeaps,
    #[error("something is locked again")]
    UnlockLost,
    #[error("stamina rises faster than time allows")]
    StaminaTooFast,
    #[error("a time in it is in the future")]
    FutureTime,
    #[error("the sign-in total falls")]
    SignInsFall,
    #[error("the version does not rise")]
    StaleVersion,
}

/// What is known of a write besides the two profiles.
pub(super) struct Write<'a> {
    /// With progression off there are none, and a write may gain nothing.
    pub(super) terms: Option<&'a Terms>,
    pub(super) moment: Moment,
    /// Stamina that a reward gave, and not time.
    pub(super) stamina_given: u32,
    /// Whether it is an admin's grant.
    pub(super) audited: bool,
}

impl Write<'_> {
    pub(super) fn check(&self, old: &Profile, new: &Profile) -> Result<(), Breach> {
        let gold_cap = self.terms.map_or(0, |terms| terms.economy.caps.gold);
        let level_falls = |(key, level): (&String, &u8)| old.levels.get(key) > Some(level);
        let gold_gained = new.gold.saturating_sub(old.gold);
        let forbid = |breach, broken| if broken { Err(breach) } else { Ok(()) };
        if !self.audited {
            forbid(Breach::GoldCap, gold_gained > gold_cap)?;
            forbid(Breach::ShardCap, self.exceeds_shard_caps(old, new))?;
        }
        forbid(Breach::LevelFalls, new.levels.iter().any(level_falls))?;
        forbid(Breach::LevelLeaps, self.leaps(old, new))?;
        let is_lost = |key| !new.levels.contains_key(key);
        forbid(Breach::UnlockLost, old.levels.keys().any(is_lost))?;
        forbid(Breach::StaminaTooFast, self.outruns_time(old, new))?;
        forbid(Breach::FutureTime, self.is_ahead(old, new))?;
        let has_fewer = new.lifetime.sign_ins < old.lifetime.sign_ins;
        forbid(Breach::SignInsFall, has_fewer)?;
        forbid(Breach::StaleVersion, new.version <= old.version)
    }

    fn exceeds_shard_caps(&self, old: &Profile, new: &Profile) -> bool {
        let kind_of = |key: &str| Some(self.terms?.collectible(key)?.gear.kind);
        let kinds = [None, Some(GearKind::Master), Some(GearKind::Piece)];
        kinds.into_iter().any(|kind| {
            let of_kind = new.shards.iter().filter(|(key, _)| kind_of(key) == kind);
            let gained = of_kind.map(|(key, count)| count.saturating_sub(old.shards_of(key)));
            let cap = (self.terms.zip(kind)).map_or(0, |(it, kind)| it.economy.caps.shards(kind));
            gained.map(u64::from).sum::<u64>() > cap.into()
        })
    }

    /// Locked gear can only come to level 0.
    fn leaps(&self, old: &Profile, new: &Profile) -> bool {
        new.levels.iter().any(|(key, level)| {
            let before = match self.terms {
                Some(terms) => old.level(terms, key),
                None => old.levels.get(key).copied(),
            };
            *level > before.map_or(0, |before| before.saturating_add(1))
        })
    }

    /// Each point from time must be paid for by moving `at` on, or the same time would serve twice.
    fn outruns_time(&self, old: &Profile, new: &Profile) -> bool {
        let (old, new) = (old.stamina, new.stamina);
        let Some(rules) = self.terms.map(|terms| &terms.economy.stamina) else {
            return new != old;
        };
        let misdated = old.at > self.moment.now.saturating_add(DAY_MS);
        let spent_time = new.at.saturating_sub(if misdated { 0 } else { old.at });
        let room = rules.cap.saturating_sub(old.amount);
        let allowed = (spent_time / rules.refill_ms()).min(room.into());
        let from_time = (new.amount.saturating_sub(old.amount)).saturating_sub(self.stamina_given);
        u64::from(from_time) > allowed || new.at < old.at.min(self.moment.now)
    }

    /// A time that was stored before the host's clock was set back may stay.
    fn is_ahead(&self, old: &Profile, new: &Profile) -> bool {
        let Moment { now, day } = self.moment;
        let last_day = old.last_day.as_ref().map_or(day, |daily| daily.day);
        new.changed_at > now.max(old.changed_at)
            || new.stamina.at > now.max(old.stamina.at)
            || new.today.day > day.max(old.today.day).max(last_day)
    }
}
