//! What keeps one table going for an evening: another game, and other people in its seats.

use paizhuo_engine::{Json, Outcome, Seat};
use paizhuo_protocol::refusals::{Answer, forbidden};
use paizhuo_protocol::{RuleId, TableStatus, User, UserId};

use crate::document::{Document, Holder, Person};
use crate::host::Host;

impl Document {
    /// The sitting ends, and the bots go. The owner keeps a seat, and then those who sat first.
    pub(crate) fn change_rule(
        &mut self,
        rule: RuleId,
        house_rules: Option<Json>,
        host: &dyn Host,
    ) -> Answer<()> {
        if rule == self.rule_id {
            return Ok(());
        }
        let house_rules = house_rules.filter(|it| host.playable(&rule, Some(it)).is_ok());
        let rules = host.playable(&rule, house_rules.as_ref())?.rules;
        (self.rule_id, self.seat_range) = (rule, rules.seats());
        self.teams = rules.teams(self.seat_range.max);
        self.settings.terms.house_rules = house_rules;
        if rules.standing(&Json::null()).is_some() {
            self.settings.terms.rounds = 0;
        }
        (self.status, self.rounds_played) = (TableStatus::Waiting, 0);
        (self.carry, self.contest) = (Json::null(), None);
        (self.paused_by, self.voided) = (None, None);

        let mut people = Vec::from_iter(self.people().map(|(_, person)| person.clone()));
        let seats = usize::from(self.seat_range.max);
        if let Some(owner) = people.iter().position(|it| it.user_id == self.owner) {
            people.swap(owner, owner.min(seats.saturating_sub(1)));
        }
        let watchers = people.split_off(seats.min(people.len()));
        if self.room.is_some() {
            self.queue.splice(..0, watchers);
        }
        self.seats.clear();
        for (seat, person) in Seat::all(u8::MAX).zip(people) {
            self.put(seat, Holder::Person(person.anew()));
        }
        Ok(())
    }

    /// `seat` has a person in it, and no round is in play.
    pub(crate) fn replace(&mut self, seat: Seat, person: Person) -> Option<Person> {
        let former = self.seats.get(&seat)?.person()?.clone();
        self.queue.retain(|it| it.user_id != person.user_id);
        if self.owner == former.user_id {
            self.owner = person.user_id.clone();
        }
        self.paused_by = self.paused_by.filter(|pauser| *pauser != seat);
        let nickname = self.name_for(&person.user_id, &person.nickname);
        let person = Person { nickname, ..person };
        self.put(seat, Holder::Person(person.anew()));
        Some(former)
    }

    /// After a round, or a whole match: the person who lost most goes to the end of the queue.
    pub(crate) fn rotate(&mut self, outcome: &Outcome, is_watching: impl Fn(&UserId) -> bool) {
        let in_match = self.contest.is_some() && self.status == TableStatus::Playing;
        if !self.rotates || in_match || outcome.winners.is_empty() {
            return;
        }
        let losers = self.tallies(outcome).into_iter().filter(|it| !it.won);
        let losers = losers.filter_map(|it| {
            let seat = self.seat_of(it.user.as_ref()?)?;
            Some((it.points, self.seats.get(&seat)?.score, seat))
        });
        let next = self.queue.iter().find(|it| is_watching(&it.user_id));
        if let Some(((.., seat), next)) = losers.min().zip(next.cloned()) {
            let loser = self.replace(seat, next);
            self.queue.extend(loser);
        }
    }

    pub(crate) fn line_up(&mut self, user: &User, on: bool) -> Answer<()> {
        self.check_in_room()?;
        if !on {
            self.queue.retain(|it| it.user_id != user.id);
        } else if !self.has_joined(&user.id) && self.queue.iter().all(|it| it.user_id != user.id) {
            self.queue.push(Person::new(user, false));
        }
        Ok(())
    }

    pub(crate) fn check_in_room(&self) -> Answer<()> {
        let elsewhere = || forbidden("needs_room", "only a room's table does this");
        self.room.as_ref().map(drop).ok_or_else(elsewhere)
    }
}

impl Person {
    /// With nothing of the last game or seat.
    fn anew(mut self) -> Self {
        self.unready();
        Self {
            loadout: Json::null(),
            autoplay: false,
            ..self
        }
    }
}
