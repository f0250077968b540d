//! Everyone who is waiting for a table. Tickets are kept by user, so nobody waits twice.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use paizhuo_shared::protocol::{
    ApiError, FromServer, PAIR_FULL, Queued, Rule, RuleId, Seated, TableId, User, UserId,
};
use tokio::sync::Notify;
use tokio::time::Instant;

use super::pairing::{self, Candidate};
use crate::base::errors::{Answer, forbidden};
use crate::base::limits::Limits;
use crate::base::locked::Locked;
use crate::base::outbox::{Outbox, SocketId};
use crate::base::skill::Skill;
use crate::base::wall_clock;
use crate::services::tables::Party;

#[derive(Default)]
pub(super) struct Queues {
    tickets: Locked<HashMap<UserId, Ticket>>,
    pub(super) changed: Notify,
}

struct Ticket {
    rule: RuleId,
    since: Since,
    state: State,
}

/// When a wait began. No change of the wall clock lengthens or shortens it.
#[derive(Clone, Copy)]
struct Since {
    time: u64,
    at: Instant,
}

impl Since {
    fn of(time: u64) -> Self {
        let (now, waited) = (Instant::now(), wall_clock::now().saturating_sub(time));
        let at = now.checked_sub(Duration::from_millis(waited));
        let at = at.unwrap_or(now);
        Self { time, at }
    }
}

enum State {
    Waiting(Waiter),
    /// Without a socket nobody is matched, but their place is kept for a moment.
    Away(Instant),
    /// Their table is being opened.
    Seating(Outbox),
    Seated(TableId),
}

pub(super) struct Waiter {
    pub(super) user: User,
    pub(super) skill: Skill,
    pub(super) outbox: Outbox,
    pub(super) with_bots: Option<Instant>,
    /// The code that they share with their partner.
    pub(super) pair: Option<String>,
    pub(super) told: Option<Queued>,
}

impl Queues {
    /// `left` is a table that the user was given earlier, and that no longer expects them.
    pub(super) fn enter(&self, rule: RuleId, mut waiter: Waiter, left: Option<&TableId>) {
        let mut tickets = self.tickets.lock();
        let mut since = Since::of(wall_clock::now());
        if let Some(ticket) = tickets.get_mut(&waiter.user.id) {
            let same_rule = ticket.rule == rule;
            match &mut ticket.state {
                State::Seating(outbox) => return *outbox = waiter.outbox,
                State::Seated(table) if same_rule && left != Some(table) => {
                    return waiter.outbox.tell(&seated(table));
                }
                State::Seated(_) => {}
                state => {
                    if let State::Waiting(earlier) = state {
                        if earlier.outbox.id() != waiter.outbox.id() {
                            earlier.outbox.tell(&FromServer::Unqueued);
                        }
                        waiter.with_bots =
                            earlier.with_bots.filter(|_| same_rule).or(waiter.with_bots);
                    }
                    since = if same_rule { ticket.since } else { since };
                }
            }
        }
        let (user, state) = (waiter.user.id.clone(), State::Waiting(waiter));
        tickets.insert(user, Ticket { rule, since, state });
        self.changed.notify_one();
    }

    /// Too late once a table has been found.
    pub(super) fn cancel(&self, user: &UserId, asker: &Outbox) {
        let mut tickets = self.tickets.lock();
        match tickets.get(user).map(|ticket| &ticket.state) {
            Some(State::Seating(_) | State::Seated(_)) | None => {}
            Some(state) => {
                if let State::Waiting(waiter) = state
                    && waiter.outbox.id() != asker.id()
                {
                    waiter.outbox.tell(&FromServer::Unqueued);
                }
                tickets.remove(user);
                self.changed.notify_one();
            }
        }
        asker.tell(&FromServer::Unqueued);
    }

    pub(super) fn socket_closed(&self, user: &UserId, socket: SocketId) {
        if let Some(ticket) = self.tickets.lock().get_mut(user)
            && matches!(&ticket.state, State::Waiting(waiter) if waiter.outbox.id() == socket)
        {
            ticket.state = State::Away(Instant::now());
            self.changed.notify_one();
        }
    }

    pub(super) fn give_place_back(&self, user: &UserId, rule: &RuleId, since: u64) {
        let mut tickets = self.tickets.lock();
        let state = tickets.get(user).map(|ticket| &ticket.state);
        if matches!(state, None | Some(State::Seated(_))) {
            let (rule, state) = (rule.clone(), State::Away(Instant::now()));
            let since = Since::of(since);
            tickets.insert(user.clone(), Ticket { rule, since, state });
            self.changed.notify_one();
        }
    }

    /// Takes out the parties that can sit down, and tells everyone else how their wait stands.
    pub(super) fn gather(
        &self,
        limits: &Limits,
        find: impl Fn(&RuleId) -> Answer<Rule>,
    ) -> Vec<Party> {
        let mut tickets = self.tickets.lock();
        let mut queues: BTreeMap<RuleId, Vec<&mut Ticket>> = BTreeMap::new();
        for ticket in tickets.values_mut() {
            if let State::Waiting(_) = ticket.state {
                queues.entry(ticket.rule.clone()).or_default().push(ticket);
            }
        }
        let mut parties = Vec::new();
        for (id, mut queue) in queues {
            match find(&id) {
                Ok(rule) => {
                    queue.sort_by_key(|ticket| ticket.since.at);
                    let (mut units, mut halves) = pair_up(queue);
                    parties.extend(take_parties(&mut units, &rule));
                    report(&mut units, &rule, Some(limits.bots_offer));
                    for half in halves.chunks_mut(1) {
                        report(half, &rule, None);
                    }
                }
                Err(error) => queue.iter_mut().for_each(|ticket| ticket.refuse(&error)),
            }
        }
        parties
    }

    /// Tells a party where to go, or why not.
    pub(super) fn settle(&self, party: &Party, table: &Answer<TableId>) {
        let mut tickets = self.tickets.lock();
        for person in &party.people {
            let Some(ticket) = tickets.get_mut(&person.id) else {
                continue;
            };
            match (&ticket.state, table) {
                (State::Seating(outbox), Ok(table)) => {
                    outbox.tell(&seated(table));
                    ticket.state = State::Seated(table.clone());
                }
                (_, Err(error)) => ticket.refuse(error),
                (_, Ok(_)) => {}
            }
        }
    }

    /// The table that a user was last given.
    pub(super) fn table_of(&self, user: &UserId) -> Option<TableId> {
        self.tickets.lock().get(user)?.table().cloned()
    }

    pub(super) fn seated(&self) -> Vec<(UserId, TableId)> {
        let tickets = self.tickets.lock();
        let seat =
            |(user, ticket): (&UserId, &Ticket)| Some((user.clone(), ticket.table()?.clone()));
        tickets.iter().filter_map(seat).collect()
    }

    pub(super) fn forget_seat(&self, user: &UserId, table: &TableId) {
        let mut tickets = self.tickets.lock();
        if tickets.get(user).and_then(Ticket::table) == Some(table) {
            tickets.remove(user);
        }
    }

    /// Drops the tickets that have lapsed, and says whether anyone is waiting.
    pub(super) fn tidy(&self, kept: Duration) -> bool {
        let mut tickets = self.tickets.lock();
        tickets.retain(|_, ticket| match &ticket.state {
            State::Away(since) => since.elapsed() < kept,
            _ => true,
        });
        tickets.values().any(|ticket| ticket.waiter().is_some())
    }
}

impl Ticket {
    fn table(&self) -> Option<&TableId> {
        match &self.state {
            State::Seated(table) => Some(table),
            _ => None,
        }
    }

    fn waiter(&self) -> Option<&Waiter> {
        match &self.state {
            State::Waiting(waiter) => Some(waiter),
            _ => None,
        }
    }

    fn waited(&self) -> Duration {
        self.since.at.elapsed()
    }

    fn refuse(&mut self, error: &ApiError) {
        let state = std::mem::replace(&mut self.state, State::Away(Instant::now()));
        if let State::Waiting(Waiter { outbox, .. }) | State::Seating(outbox) = state {
            outbox.tell(&FromServer::Error(error.clone().into()));
        }
    }
}

/// The tickets of one person, or of a pair.
struct Unit<'a>(Vec<&'a mut Ticket>);

impl Unit<'_> {
    fn waiters(&self) -> impl Iterator<Item = &Waiter> {
        self.0.iter().filter_map(|ticket| ticket.waiter())
    }

    /// A pair has its mean rating, has waited since it was whole, and takes bots if either does.
    fn candidate(&self) -> Candidate {
        let ratings = self.waiters().map(|waiter| waiter.skill.rating);
        let with_bots = self.waiters().filter_map(|waiter| waiter.with_bots);
        Candidate {
            is_pair: self.0.len() > 1,
            rating: ratings.sum::<f64>() / self.0.len() as f64,
            waited: (self.0.iter().map(|it| it.waited()).min()).unwrap_or_default(),
            with_bots: with_bots.min().map(|since| since.elapsed()),
        }
    }
}

/// Those who can be matched, and those whose partner has not come. A third with one code is refused.
fn pair_up(queue: Vec<&mut Ticket>) -> (Vec<Unit<'_>>, Vec<Unit<'_>>) {
    let (mut units, mut pairs) = (Vec::new(), BTreeMap::<String, Vec<_>>::new());
    for ticket in queue {
        match ticket.waiter().and_then(|waiter| waiter.pair.clone()) {
            None => units.push(Unit(vec![ticket])),
            Some(code) => match pairs.entry(code).or_default() {
                pair if pair.len() < 2 => pair.push(ticket),
                _ => ticket.refuse(&forbidden(PAIR_FULL, "two others wait with this code")),
            },
        }
    }
    let (whole, halves): (Vec<_>, _) = pairs.into_values().map(Unit).partition(|it| it.0.len() > 1);
    units.extend(whole);
    (units, halves)
}

fn take_parties(queue: &mut Vec<Unit<'_>>, rule: &Rule) -> Vec<Party> {
    let candidates: Vec<_> = queue.iter().map(Unit::candidate).collect();
    let mut parties = Vec::new();
    for mut group in pairing::groups(&candidates, rule.seats) {
        group.sort_by_key(|place| !candidates[*place].is_pair);
        let mut party = Party {
            rule: rule.clone(),
            people: Vec::new(),
            pairs: group.iter().filter(|it| candidates[**it].is_pair).count(),
            since: u64::MAX,
        };
        for ticket in group
            .iter()
            .flat_map(|it| std::mem::take(&mut queue[*it].0))
        {
            if let State::Waiting(waiter) = &ticket.state {
                party.people.push(waiter.user.clone());
                party.since = party.since.min(ticket.since.time);
                ticket.state = State::Seating(waiter.outbox.clone());
            }
        }
        parties.push(party);
    }
    queue.retain(|unit| !unit.0.is_empty());
    parties
}

/// Bots are offered after `bots_offer`, or with `None` never.
fn report(queue: &mut [Unit<'_>], rule: &Rule, bots_offer: Option<Duration>) {
    let gathering = (queue.iter().flat_map(Unit::waiters)).any(|it| it.with_bots.is_some());
    let waiting: usize = queue.iter().map(|unit| unit.0.len()).sum();
    let bots_offer = bots_offer.filter(|_| !rule.levels.is_empty());
    for unit in queue {
        let candidate = unit.candidate();
        let mut names = Vec::from_iter(unit.waiters().map(|it| it.user.nickname.clone()));
        for ticket in &mut unit.0 {
            let State::Waiting(waiter) = &mut ticket.state else {
                continue;
            };
            let news = Queued {
                rule_id: rule.id.clone(),
                since: ticket.since.time,
                waiting: waiting.try_into().unwrap_or(u32::MAX),
                needed: rule.seats.min,
                rating: waiter.skill.shown(),
                bots_offered: bots_offer.is_some_and(|it| gathering || candidate.waited >= it),
                bots_accepted: bots_offer.is_some() && candidate.with_bots.is_some(),
                partner: names.pop().filter(|_| candidate.is_pair),
            };
            if waiter.told.as_ref() != Some(&news) {
                waiter.outbox.tell(&FromServer::Queued(news.clone()));
                waiter.told = Some(news);
            }
        }
    }
}

fn seated(table: &TableId) -> FromServer {
    FromServer::Seated(Seated {
        table_id: table.clone(),
    })
}
