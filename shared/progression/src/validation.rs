//! Refuses an economy or a reward that is well typed and still could not be paid.

use paizhuo_engine::{Checked, ConfigError, GearKind};

use super::{Goal, Reward, Terms};

/// The player's device knew the deal of such a round.
pub const MOST_OFFLINE_POINTS: u32 = 30;
const MOST_STAMINA: u32 = 9_999;
const LARGEST_AMOUNT: u32 = 1_000_000;
const LONGEST_LIST: u32 = 100;

impl Terms {
    /// An error's path is inside the economy.
    pub fn check(&self) -> Checked {
        self.check_numbers()?;
        self.check_sponsor()?;
        let economy = &self.economy;
        let rounds = &economy.rounds;
        for (name, pay, most_points) in [
            ("people", &rounds.people, LARGEST_AMOUNT),
            ("bots", &rounds.bots, LARGEST_AMOUNT),
            ("offline", &rounds.offline, MOST_OFFLINE_POINTS),
        ] {
            for (side, reward, points) in [
                ("win", &pay.win, pay.win_points),
                ("loss", &pay.loss, pay.loss_points),
            ] {
                let path = format!("rounds.{name}.{side}");
                self.check_reward(&path, reward)?;
                between(&format!("{path}_points"), points, 0, most_points)?;
            }
        }
        for (place, reward) in economy.sign_in.iter().enumerate() {
            self.check_reward(&format!("sign_in[{place}]"), reward)?;
        }
        for (place, ware) in economy.shop.wares.iter().enumerate() {
            self.check_reward(&format!("shop.wares[{place}].goods"), &ware.goods)?;
        }
        self.check_goals("tasks", &economy.tasks)?;
        self.check_goals("milestones", &economy.milestones)
    }

    /// Whether one write could pay it.
    pub fn check_reward(&self, path: &str, reward: &Reward) -> Checked {
        self.check_grant(path, reward)?;
        let caps = &self.economy.caps;
        let over = |field: &str, cap| {
            let cause = format!("one write may add at most {cap}, by caps.{field}");
            fail(&format!("{path}.{field}"), cause)
        };
        if reward.gold > caps.gold {
            return over("gold", caps.gold);
        }
        for (kind, drawn) in reward.drawn_shards() {
            let of_kind = |key: &str| self.collectible(key).is_some_and(|it| it.gear.kind == kind);
            let named = reward.shards.iter().filter(|(key, _)| of_kind(key));
            if named.fold(drawn, |sum, (_, count)| sum.saturating_add(*count)) > caps.shards(kind) {
                let field = match kind {
                    GearKind::Master => "master_shards",
                    GearKind::Piece => "piece_shards",
                };
                return over(field, caps.shards(kind));
            }
        }
        Ok(())
    }

    /// The same without the caps.
    pub fn check_grant(&self, path: &str, reward: &Reward) -> Checked {
        for (field, amount, most) in [
            ("gold", reward.gold, LARGEST_AMOUNT),
            ("stamina", reward.stamina, MOST_STAMINA),
            ("master_shards", reward.master_shards, LARGEST_AMOUNT),
            ("piece_shards", reward.piece_shards, LARGEST_AMOUNT),
        ] {
            between(&format!("{path}.{field}"), amount, 0, most)?;
        }
        for (key, count) in &reward.shards {
            let path = format!("{path}.shards");
            if self.collectible(key).is_none() {
                let known: Vec<_> = self.collectibles.iter().map(|it| &*it.key).collect();
                let known = known.join(", ");
                let cause = format!("there is no gear {key:?}; there are: {known}");
                return fail(&path, cause);
            }
            between(&path, *count, 0, LARGEST_AMOUNT)?;
        }
        Ok(())
    }

    fn check_numbers(&self) -> Checked {
        let economy = &self.economy;
        let (stamina, shop, sponsor) = (&economy.stamina, &economy.shop, &economy.sponsor);
        let levels = |kind| economy.prices.of(kind).levels.len() as u32;
        for (path, given, min, max) in [
            ("rounds.offline_a_day", economy.rounds.offline_a_day, 0, 20),
            ("stamina.cap", stamina.cap, 1, MOST_STAMINA),
            ("stamina.refill_minutes", stamina.refill_minutes, 1, 1440),
            ("stamina.round_cost", stamina.round_cost, 0, stamina.cap),
            ("prices.master.levels", levels(GearKind::Master), 0, 20),
            ("prices.piece.levels", levels(GearKind::Piece), 0, 20),
            ("shop.offers", shop.offers, 0, 24),
            ("shop.wares", shop.wares.len() as u32, 0, LONGEST_LIST),
            ("sponsor.seconds", sponsor.seconds, 0, 60),
            ("sponsor.views_a_day", sponsor.views_a_day, 1, 20),
        ] {
            between(path, given, min, max)?;
        }
        match economy.sign_in.len() {
            7 => Ok(()),
            days => fail("sign_in", format!("needs 7 days, and has {days}")),
        }
    }

    fn check_sponsor(&self) -> Checked {
        let sponsor = &self.economy.sponsor;
        let name = sponsor.name.chars().count() as u32;
        if name > 80 || (sponsor.on && name == 0) {
            return fail("sponsor.name", "needs 1 to 80 characters");
        }
        let link = sponsor.link.to_ascii_lowercase();
        let rest = (link.strip_prefix("https://")).or_else(|| link.strip_prefix("http://"));
        let is_address = rest.is_some_and(|rest| (1..=2000).contains(&rest.len()))
            && !link.contains(|c: char| c.is_whitespace() || c.is_control());
        if !is_address && (sponsor.on || !link.is_empty()) {
            return fail("sponsor.link", "expected an http or https address");
        }
        self.check_reward("sponsor.reward", &sponsor.reward)
    }

    fn check_goals(&self, list: &str, goals: &[Goal]) -> Checked {
        between(list, goals.len() as u32, 0, LONGEST_LIST)?;
        for (place, goal) in goals.iter().enumerate() {
            let path = format!("{list}[{place}]");
            between(&format!("{path}.count"), goal.count, 1, LARGEST_AMOUNT)?;
            if goals.iter().take(place).any(|it| it.id() == goal.id()) {
                return fail(&path, "an earlier goal has the same tally and count");
            }
            self.check_reward(&format!("{path}.reward"), &goal.reward)?;
        }
        Ok(())
    }
}

fn fail(path: &str, cause: impl Into<String>) -> Checked {
    Err(ConfigError {
        path: path.to_owned(),
        cause: cause.into(),
    })
}

fn between(path: &str, given: u32, min: u32, max: u32) -> Checked {
    if (min..=max).contains(&given) {
        return Ok(());
    }
    fail(path, format!("must be from {min} to {max}, and is {given}"))
}
