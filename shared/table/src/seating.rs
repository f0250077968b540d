//! Who sits where. `in_play` says whether a round is being played, during which no seat may empty.

use paizhuo_engine::{Json, Level, Seat};
use paizhuo_protocol::refusals::{Answer, bad_request, forbidden, not_seated};
use paizhuo_protocol::{ApiError, ErrorCode, TableStatus, UserId};

use crate::document::{Document, Holder, Occupant, Person};

impl Document {
    /// Takes an empty seat, or else a bot's. In mid-round the person waits for it as a newcomer.
    pub fn join(&mut self, mut person: Person, wanted: Option<Seat>, in_play: bool) -> Answer<()> {
        if self.removed.contains(&person.user_id) {
            return Err(forbidden("removed", "the table's owner has removed you"));
        }
        person.nickname = self.name_for(&person.user_id, &person.nickname);
        let free = |seat: &Seat| {
            !self.newcomers.contains_key(seat)
                && self.seats.get(seat).and_then(Occupant::person).is_none()
        };
        let seat = self
            .choice(wanted)?
            .filter(free)
            .min_by_key(|seat| self.seats.contains_key(seat));
        let seat = seat.ok_or_else(|| full(wanted))?;
        self.queue.retain(|it| it.user_id != person.user_id);
        if in_play {
            self.newcomers.insert(seat, person);
        } else {
            self.put(seat, Holder::Person(person));
        }
        Ok(())
    }

    /// With no seat `wanted`, a table of fewer than `usual` is filled to that many, and any other to the full.
    pub fn add_bots(&mut self, level: Level, wanted: Option<Seat>, usual: u8) -> Answer<()> {
        let lacking = usize::from(usual).saturating_sub(self.seats.len());
        let empty: Vec<Seat> = self
            .choice(wanted)?
            .filter(|seat| !self.seats.contains_key(seat))
            .take(if lacking > 0 { lacking } else { usize::MAX })
            .collect();
        if empty.is_empty() && wanted.is_some() {
            return Err(full(wanted));
        }
        for seat in empty {
            self.put(seat, Holder::Bot(level));
        }
        Ok(())
    }

    /// Once play has begun, a bot takes the seat. The table goes to another person if it was theirs.
    pub(crate) fn leave(&mut self, user: &UserId) -> Answer<()> {
        if !self.has_joined(user) {
            return Err(not_seated());
        }
        self.newcomers.retain(|_, person| person.user_id != *user);
        if let Some(seat) = self.seat_of(user) {
            self.paused_by = self.paused_by.filter(|pauser| *pauser != seat);
            if self.status == TableStatus::Waiting {
                self.seats.remove(&seat);
            } else {
                self.put(seat, Holder::Bot(Level::default()));
                self.seats.entry(seat).and_modify(|it| it.covers = true);
            }
        }
        let heir = self
            .everyone()
            .min_by_key(|person| person.program)
            .map(|person| person.user_id.clone());
        if let Some(heir) = heir.filter(|_| self.owner == *user) {
            self.owner = heir;
        }
        Ok(())
    }

    /// In a room they may sit down again, since a keeper has the say over who belongs.
    pub(crate) fn remove(&mut self, seat: Seat, by: &UserId) -> Answer<()> {
        self.choice(Some(seat)).map(drop)?;
        match self
            .seats
            .get(&seat)
            .and_then(Occupant::person)
            .map(|person| person.user_id.clone())
        {
            Some(user) if user == *by => Err(bad_request("seat", "it is your own; leave instead")),
            Some(user) if self.room.is_some() => self.leave(&user),
            Some(user) => self.leave(&user).map(|()| self.removed.push(user)),
            None if self.status == TableStatus::Playing => Err(bad_request(
                "seat",
                "a bot keeps its seat until the last round ends",
            )
            .because("match_in_play")),
            None => {
                self.seats.remove(&seat);
                Ok(())
            }
        }
    }

    /// Totals go with the people. What a round hands on is by seat, so the next starts afresh.
    pub(crate) fn swap(&mut self, one: Seat, other: Seat) -> Answer<()> {
        for seat in [one, other] {
            self.choice(Some(seat)).map(drop)?;
        }
        if self.status == TableStatus::Playing {
            if self.contest.is_some() {
                let message = "seats are kept until the match ends";
                return Err(ApiError::new(ErrorCode::RoundInPlay, message).because("match_in_play"));
            }
            if !self.seats.contains_key(&one) || !self.seats.contains_key(&other) {
                return Err(bad_request("seat", "it is not in play").because("seat_empty"));
            }
        }
        if one == other {
            return Ok(());
        }
        let moved = [(one, other), (other, one)].map(|(from, to)| (self.seats.remove(&from), to));
        for (occupant, to) in moved {
            self.seats.extend(occupant.map(|it| (to, it)));
        }
        self.paused_by = self.paused_by.map(|seat| match seat {
            _ if seat == one => other,
            _ if seat == other => one,
            _ => seat,
        });
        // Who sits beside whom is part of what they were ready for.
        self.everyone_mut().for_each(Person::unready);
        self.carry = Json::null();
        self.show_totals();
        Ok(())
    }

    pub(crate) fn seat_newcomers(&mut self) {
        for (seat, person) in std::mem::take(&mut self.newcomers) {
            self.put(seat, Holder::Person(person));
        }
    }

    /// A round's seats count from 0 without gaps, also where the rule lets some stay empty.
    pub(crate) fn close_gaps(&mut self) {
        let occupants = std::mem::take(&mut self.seats).into_values();
        self.seats = Seat::all(u8::MAX).zip(occupants).collect();
    }

    pub(crate) fn put(&mut self, seat: Seat, holder: Holder) {
        let occupant = Occupant {
            holder,
            score: 0,
            covers: false,
        };
        self.seats.insert(seat, occupant);
        self.show_totals();
    }

    /// The seat that was named, or else all of them.
    fn choice(&self, wanted: Option<Seat>) -> Answer<impl Iterator<Item = Seat> + use<>> {
        let seats = self.seat_range.max;
        if wanted.is_some_and(|seat| seat.0 >= seats) {
            return Err(bad_request("seat", format!("must be below {seats}")));
        }
        Ok(Seat::all(seats).filter(move |seat| wanted.is_none_or(|wanted| wanted == *seat)))
    }
}

fn full(wanted: Option<Seat>) -> ApiError {
    match wanted {
        Some(seat) => ApiError::new(ErrorCode::TableFull, format!("seat {seat} is taken"))
            .because("seat_taken"),
        None => ApiError::new(ErrorCode::TableFull, "every seat is taken"),
    }
}
