//! What people ask of a table outside the play of a round. A refused request changes nothing.

use std::net::IpAddr;

use paizhuo_protocol::refusals::{Answer, bad_request, forbidden, not_seated, round_in_play};
use paizhuo_protocol::{ApiError, ErrorCode, Ready, Swap, Table, TableStatus, User, UserId};

use crate::document::{Document, Person};
use crate::host::Host;
use crate::input::{Pass, Request};
use crate::live_round::{Participant, consult};
use crate::members::Members;
use crate::settings::Change;

const LONGEST_ENTROPY: usize = 64;

/// One user's hand on the table's document.
pub(crate) struct Desk<'a> {
    pub(crate) host: &'a dyn Host,
    pub(crate) document: &'a mut Document,
    pub(crate) members: &'a mut Members,
    /// It knows who is connected.
    pub(crate) shown: &'a Table,
    pub(crate) in_play: bool,
    pub(crate) user: &'a User,
}

impl Desk<'_> {
    /// The table has done whatever the request means for the round.
    pub(crate) fn grant(mut self, request: Request) -> Answer<()> {
        let id = &self.user.id;
        match request {
            Request::Join { .. } if self.document.has_joined(id) => {}
            Request::Join {
                pass: Pass(hash),
                seat,
                program,
            } => {
                self.members.check_with(self.document, id, hash)?;
                let person = Person::new(self.user, program);
                self.document.join(person, seat, self.in_play)?;
            }
            Request::Ready(ready, address) => self.ready(ready, address)?,
            Request::AlwaysWait(on) => self.seated()?.always_wait = on,
            Request::Autoplay(on) => self.seated()?.autoplay = on,
            Request::AddBots(bots) => {
                self.check_in_charge()?;
                let (playable, _) = self.document.playable(self.host)?;
                let level = bots.level.unwrap_or_default();
                let level = (playable.rules.levels().last()).map_or(level, |best| level.min(*best));
                self.document
                    .add_bots(level, bots.seat, playable.rules.usual_seats())?;
            }
            Request::Remove(seat) => {
                self.check_in_charge()?;
                self.document.remove(seat, id)?;
            }
            Request::Swap(swap) => self.swap(swap)?,
            Request::Readmit => {
                self.check_owner()?;
                self.document.removed.clear();
            }
            Request::Configure(change) => self.configure(change)?,
            Request::Pause(on) => self.pause(on)?,
            Request::Rematch => {
                self.seated()?;
                self.document.rematch()?;
            }
            Request::ChangeRule(rule, house_rules) => {
                self.check_in_charge()?;
                self.document.change_rule(rule, house_rules, self.host)?;
            }
            Request::GiveSeat(to) => self.give_seat(&to)?,
            Request::Queue(on) => self.document.line_up(self.user, on)?,
            Request::Claim(whose) => {
                self.members.check(self.document, id)?;
                self.document.claim(self.shown, self.user, whose)?;
            }
            _ => {}
        }
        let name = self.document.name_for(id, &self.user.nickname);
        self.document.call(id, &name);
        self.document.portray(self.user);
        Ok(())
    }

    fn check_owner(&self) -> Answer<()> {
        let other = || forbidden("not_owner", "only the table's owner may do this");
        (self.document.owner == self.user.id || self.shown.lacks_its_owner())
            .then_some(())
            .ok_or_else(other)
    }

    /// The owner is in charge, except while a round is played.
    fn check_in_charge(&self) -> Answer<()> {
        self.check_owner()?;
        (!self.in_play).then_some(()).ok_or_else(round_in_play)
    }

    fn seated(&mut self) -> Answer<&mut Person> {
        let seat = self.document.seat_of(&self.user.id);
        let person = seat.and_then(|_| self.document.person_mut(&self.user.id));
        person.ok_or_else(not_seated)
    }

    fn give_seat(&mut self, to: &User) -> Answer<()> {
        self.document.check_in_room()?;
        let seat = self.document.seat_of(&self.user.id);
        let seat = seat.ok_or_else(not_seated)?;
        if self.in_play {
            return Err(round_in_play());
        }
        if !self.shown.watchers.contains(&to.id) {
            return Err(forbidden(
                "not_watching",
                "that user is not watching this table",
            ));
        }
        self.document.replace(seat, Person::new(to, false));
        Ok(())
    }

    /// Anybody may move to a seat that no other person has. Only the owner moves other people.
    fn swap(&mut self, Swap { seat, with }: Swap) -> Answer<()> {
        let own = self.document.seat_of(&self.user.id);
        let others = |at| own != Some(at) && self.document.people().any(|it| it.0 == at);
        if own != Some(seat) && own != Some(with) || others(seat) || others(with) {
            self.check_owner()?;
        }
        if self.in_play {
            return Err(round_in_play());
        }
        self.document.swap(seat, with)
    }

    fn ready(&mut self, asked: Ready, address: Option<IpAddr>) -> Answer<()> {
        if (asked.entropy.as_ref()).is_some_and(|entropy| entropy.len() > LONGEST_ENTROPY) {
            let cause = format!("may have at most {LONGEST_ENTROPY} bytes");
            return Err(bad_request("entropy", cause));
        }
        let ready = asked.ready.unwrap_or(!self.seated()?.ready);
        if self.in_play {
            return Err(round_in_play());
        }
        if self.document.status == TableStatus::Finished {
            let message = "the table has played its rounds; ask for a rematch";
            return Err(forbidden("table_finished", message));
        }
        if (asked.commitment).is_some_and(|seen| seen != self.document.secret.commitment()) {
            let message = "commitment: it is not the table's";
            return Err(ApiError::new(ErrorCode::StaleCommitment, message));
        }
        if ready {
            self.host.admit(&self.user.id, address)?;
        }
        let rules = self.document.playable(self.host)?.0.rules;
        let loadout = (asked.loadout).map(|chosen| consult(|| rules.loadout(Some(&chosen))));
        let (loadout, person) = (loadout.transpose()?, self.seated()?);
        if let Some(loadout) = loadout {
            person.loadout = loadout;
        }
        if let Some(entropy) = asked.entropy {
            person.entropy = entropy;
        }
        person.ready = ready;
        if !ready {
            person.unready();
        }
        Ok(())
    }

    fn configure(&mut self, change: Change) -> Answer<()> {
        // The owner may be the one who is absent, and that matters most in mid-round.
        if !(change.is_only_absence() && self.document.seat_of(&self.user.id).is_some()) {
            self.check_in_charge()?;
        }
        let password_hash = self.document.settings.password_hash.clone();
        self.document.configure(change, self.host)?;
        // A new password shuts out all but the players.
        if self.document.settings.password_hash != password_hash {
            self.members.forget_onlookers();
        }
        Ok(())
    }

    fn pause(&mut self, on: bool) -> Answer<()> {
        let document = &mut *self.document;
        let seat = document.seat_of(&self.user.id).ok_or_else(not_seated)?;
        if on && document.status != TableStatus::Playing {
            let message = "only a table that is playing can be paused";
            return Err(forbidden("not_playing", message));
        }
        document.paused_by = on.then(|| document.paused_by.unwrap_or(seat));
        Ok(())
    }
}

impl Document {
    /// Gives all that a guest has at the table to an account. Where both have a seat, the guest keeps theirs.
    pub(crate) fn hand_over(&mut self, from: &UserId, to: &Participant) {
        if self.owner == *from {
            self.owner = to.user_id.clone();
        }
        let is_seated = self.has_joined(&to.user_id);
        if let Some(person) = self.person_mut(from).filter(|_| !is_seated) {
            (person.user_id, person.nickname) = (to.user_id.clone(), to.nickname.clone());
        }
        // A removal follows the person, and so does a seat.
        match self.has_joined(&to.user_id) {
            true => self.removed.retain(|it| *it != to.user_id),
            false if self.removed.contains(from) => self.removed.push(to.user_id.clone()),
            false => {}
        }
        self.queue
            .retain(|it| ![from, &to.user_id].contains(&&it.user_id));
        self.hand_over_claims(from, &to.user_id);
        self.hand_over_line(from, to);
        self.show_totals();
        let (from, to) = (Some(from.clone()), Some(to.user_id.clone()));
        if let Some(contest) = self.contest.as_mut().filter(|it| !it.players.contains(&to)) {
            let players = contest.players.iter_mut();
            (players.filter(|it| **it == from)).for_each(|it| it.clone_from(&to));
        }
    }
}
