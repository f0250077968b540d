//! What each cause does to a profile.

use paizhuo_engine::{Digest, Rng};

use super::guard::Write;
use super::{
    Cause, Change, Company, Day, Denial, Finish, Goal, Moment, Operation, Payout, Played, Price,
    Profile, Progress, Reward, Tally, Terms, Unpaid,
};

/// A write that has passed the check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub profile: Profile,
    pub change: Change,
}

impl Profile {
    /// The next version. Without `terms` progression is off, and only saving is allowed.
    pub fn after(
        &self,
        cause: Cause<'_>,
        terms: Option<&Terms>,
        moment: Moment,
    ) -> Result<Step, Denial> {
        let mut step = Step {
            profile: self.clone(),
            change: Change::default(),
        };
        let mut stamina_given = 0;
        if !matches!(cause, Cause::Operation(Operation::Save { .. })) {
            let terms = terms.ok_or(Denial::ProgressionOff)?;
            let mut draft = Draft::begin(&mut step, terms, moment);
            draft.apply(cause)?;
            stamina_given = draft.stamina_given;
        }
        step.profile.version = self.version.saturating_add(1);
        step.profile.changed_at = moment.now;
        let write = Write {
            terms,
            moment,
            stamina_given,
            audited: matches!(cause, Cause::Grant(_)),
        };
        write.check(self, &step.profile).map_err(Denial::Breach)?;
        Ok(step)
    }
}

/// A profile in mid-change. Its balances move only through the methods that note the change.
struct Draft<'a> {
    profile: &'a mut Profile,
    change: &'a mut Change,
    terms: &'a Terms,
    day: Day,
    stamina_given: u32,
}

impl<'a> Draft<'a> {
    fn begin(Step { profile, change }: &'a mut Step, terms: &'a Terms, moment: Moment) -> Self {
        profile.turn_to(moment.day);
        profile.stamina = profile.stamina.refilled(&terms.economy.stamina, moment.now);
        Self {
            profile,
            change,
            terms,
            day: moment.day,
            stamina_given: 0,
        }
    }

    fn apply(&mut self, cause: Cause<'_>) -> Result<(), Denial> {
        match cause {
            Cause::Operation(operation) => self.obey(operation)?,
            Cause::Round(played) => {
                let unpaid = self.pay(played).err();
                self.profile.last_round = Some(Payout {
                    commitment: played.commitment,
                    change: self.change.clone(),
                    unpaid,
                });
            }
            Cause::Code(reward) | Cause::Grant(reward) => {
                self.give(reward, &self.profile.version.to_be_bytes());
            }
        }
        Ok(())
    }

    fn obey(&mut self, operation: &Operation) -> Result<(), Denial> {
        let economy = &self.terms.economy;
        match operation {
            Operation::SignIn { day }
            | Operation::ClaimTask { day, .. }
            | Operation::Buy { day, .. }
            | Operation::ViewSponsor { day, .. }
                if *day != self.day =>
            {
                return Err(Denial::DayOver);
            }
            Operation::SignIn { .. } => self.sign_in()?,
            Operation::ClaimTask { goal, .. } => {
                let reward = claim(&mut self.profile.today.progress, &economy.tasks, goal)?;
                self.give(reward, goal.as_bytes());
            }
            Operation::ClaimMilestone { goal } => {
                let reward = claim(&mut self.profile.lifetime, &economy.milestones, goal)?;
                self.give(reward, goal.as_bytes());
            }
            Operation::Buy { offer, price, .. } => self.buy(*offer, *price)?,
            Operation::ViewSponsor { view, .. } => self.view_sponsor(*view)?,
            Operation::Raise { gear, level } => self.raise(gear, *level)?,
            Operation::OfflineRound { .. } => return Err(Denial::Unverified),
            Operation::Save { .. } => {}
        }
        Ok(())
    }

    fn sign_in(&mut self) -> Result<(), Denial> {
        if self.profile.today.progress.sign_ins > 0 {
            return Err(Denial::AlreadyDone);
        }
        let mut cycle = self.terms.economy.sign_in.iter().cycle();
        let reward = cycle.nth(self.profile.lifetime.sign_ins as usize);
        self.give(reward.ok_or(Denial::NotOffered)?, b"sign_in");
        self.count(Tally::SignIns);
        Ok(())
    }

    fn buy(&mut self, place: u32, seen_price: u32) -> Result<(), Denial> {
        let offers = self.terms.offers(self.day);
        let offer = (offers.get(place as usize)).filter(|offer| offer.price == seen_price);
        let offer = offer.ok_or(Denial::NotOffered)?;
        if self.profile.today.bought.contains(&place) {
            return Err(Denial::AlreadyDone);
        }
        self.spend_gold(offer.price)?;
        self.give(&offer.goods, b"shop");
        self.profile.today.bought.push(place);
        Ok(())
    }

    fn view_sponsor(&mut self, view: u32) -> Result<(), Denial> {
        let sponsor = &self.terms.economy.sponsor;
        if !sponsor.on || view > sponsor.views_a_day {
            return Err(Denial::NotOffered);
        }
        is_next(view, self.profile.today.sponsor_views.saturating_add(1))?;
        self.profile.today.sponsor_views = view;
        self.give(&sponsor.reward, &view.to_be_bytes());
        Ok(())
    }

    fn raise(&mut self, key: &str, level: u8) -> Result<(), Denial> {
        let gear = &self.terms.collectible(key).ok_or(Denial::NotOffered)?.gear;
        let next = (self.terms).next_level(gear, self.profile.level(self.terms, key));
        let (next, Price { gold, shards }) = next.ok_or(Denial::AlreadyDone)?;
        is_next(level.into(), next.into())?;
        if self.profile.shards_of(key) < shards {
            return Err(Denial::NotEnoughShards);
        }
        self.spend_gold(gold)?;
        self.move_shards(key, -i64::from(shards));
        self.profile.levels.insert(key.to_owned(), level);
        self.count(Tally::Upgrades);
        Ok(())
    }

    fn pay(&mut self, played: &Played) -> Result<(), Unpaid> {
        let economy = &self.terms.economy;
        let (rounds, cost) = (&economy.rounds, economy.stamina.round_cost);
        let won = match played.finish {
            Finish::Won => true,
            Finish::Lost => false,
            Finish::WonBySurrender if played.actions >= rounds.least_actions => true,
            Finish::WonBySurrender | Finish::Surrendered => return Err(Unpaid::Surrendered),
        };
        let (pay, wins, cost) = match played.company {
            Company::People => (&rounds.people, Tally::PeopleWins, 0),
            Company::Bots => (&rounds.bots, Tally::BotWins, cost),
            Company::Offline if self.profile.today.offline_rounds >= rounds.offline_a_day => {
                return Err(Unpaid::OfflineCap);
            }
            Company::Offline => (&rounds.offline, Tally::BotWins, cost),
        };
        if self.profile.stamina.amount < cost {
            return Err(Unpaid::NoStamina);
        }
        self.change.stamina += shift(&mut self.profile.stamina.amount, -i64::from(cost));
        self.profile.today.offline_rounds += u32::from(played.company == Company::Offline);
        self.count(Tally::Rounds);
        let (reward, points) = if won {
            self.count(wins);
            (&pay.win, pay.win_points)
        } else {
            (&pay.loss, pay.loss_points)
        };
        self.give(reward, &played.commitment.0);
        self.change.points = points;
        Ok(())
    }

    fn count(&mut self, tally: Tally) {
        self.profile.today.progress.add(tally);
        self.profile.lifetime.add(tally);
    }

    /// The day and the `occasion` decide whose shards are drawn, so the page can foresee them.
    fn give(&mut self, reward: &Reward, occasion: &[u8]) {
        let terms = self.terms;
        self.change.gold += shift(&mut self.profile.gold, reward.gold.into());
        self.change.stamina += shift(&mut self.profile.stamina.amount, reward.stamina.into());
        self.stamina_given = self.stamina_given.saturating_add(reward.stamina);
        for (key, count) in &reward.shards {
            if terms.collectible(key).is_some() {
                self.move_shards(key, (*count).into());
            }
        }
        let mut rng = Rng::from_key(Digest::of(&[&self.day.0.to_be_bytes(), occasion]).0);
        for (kind, count) in reward.drawn_shards() {
            let profile = &*self.profile;
            if let Some(drawn) = terms.draw(kind, &mut rng, &|it| profile.can_use_shards(terms, it))
            {
                self.move_shards(&drawn.key, count.into());
            }
        }
    }

    fn spend_gold(&mut self, price: u32) -> Result<(), Denial> {
        if self.profile.gold < price {
            return Err(Denial::NotEnoughGold);
        }
        self.change.gold += shift(&mut self.profile.gold, -i64::from(price));
        Ok(())
    }

    fn move_shards(&mut self, key: &str, by: i64) {
        if by == 0 {
            return;
        }
        let moved = shift(self.profile.shards.entry(key.to_owned()).or_default(), by);
        match self.change.shards.iter_mut().find(|(it, _)| it == key) {
            Some((_, noted)) => *noted += moved,
            None => self.change.shards.push((key.to_owned(), moved)),
        }
    }
}

/// Moves a balance as far as it can go, and returns how far that was.
fn shift(balance: &mut u32, by: i64) -> i64 {
    let before = i64::from(*balance);
    *balance = (before + by).clamp(0, u32::MAX.into()) as u32;
    i64::from(*balance) - before
}

fn is_next(asked: u32, next: u32) -> Result<(), Denial> {
    match asked.cmp(&next) {
        std::cmp::Ordering::Less => Err(Denial::AlreadyDone),
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Greater => Err(Denial::NotReached),
    }
}

fn claim<'a>(progress: &mut Progress, goals: &'a [Goal], id: &str) -> Result<&'a Reward, Denial> {
    let goal = goals.iter().find(|goal| goal.id() == id);
    match goal.ok_or(Denial::NotOffered)? {
        goal if progress.has_claimed(goal) => Err(Denial::AlreadyDone),
        goal if !progress.can_claim(goal) => Err(Denial::NotReached),
        goal => {
            progress.claimed.push(goal.id());
            Ok(&goal.reward)
        }
    }
}
