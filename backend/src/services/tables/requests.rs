//! What people ask of a table outside the play of a round. A refused request changes nothing.

use std::net::IpAddr;

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, ErrorCode, Ready, TableStatus, User, UserId};
use tokio::time::Instant;

use super::command::{Pass, Request};
use super::document::{Document, Person};
use super::live_round::{Move, consult};
use super::opening::Change;
use super::task::Task;
use crate::base::errors::{
    Answer, bad_request, forbidden, not_seated, round_in_play, wrong_password,
};

const LONGEST_ENTROPY: usize = 64;

impl Task {
    pub(super) fn grant(&mut self, user: &User, request: Request) -> Answer<()> {
        self.uphold_match(&user.id, &request)?;
        let (id, in_play) = (&user.id, self.in_play());
        let renaming = matches!(request, Request::Rename);
        match request {
            Request::Join { .. } if self.document.has_joined(id) => {}
            Request::Join {
                pass,
                seat,
                program,
            } => {
                self.check_pass(id, pass)?;
                self.document
                    .join(Person::new(user, program), seat, in_play)?;
            }
            Request::Watch(pass) => return self.let_watch(id, pass),
            Request::Leave => self.leave(id)?,
            Request::HandOver(to) => return self.hand_over(id, &to),
            Request::Ready(ready, address) => self.ready(id, ready, address)?,
            Request::Wait(wait) => return self.wait(id, wait),
            Request::AlwaysWait(on) => self.seated(id)?.always_wait = on,
            Request::AddBots(bots) => {
                self.check_in_charge(id)?;
                let best = self.playable()?.rules.levels().last().copied();
                let level = bots.level.unwrap_or_default();
                self.document
                    .add_bots(best.map_or(level, |best| best.min(level)), bots.seat)?;
            }
            Request::Remove(seat) => {
                self.check_in_charge(id)?;
                self.document.remove(seat)?;
            }
            Request::Configure(change) => self.configure(id, change)?,
            Request::Pause(on) => self.pause(id, on)?,
            Request::Autoplay(on) => {
                self.seated(id)?.autoplay = on;
                self.end_cover(id);
            }
            Request::Rematch => self.rematch(id)?,
            Request::Rename => {}
        }
        if let Some(person) = self.edit().person_mut(id) {
            person.nickname.clone_from(&user.nickname);
        }
        if !renaming {
            self.attend(id);
        }
        Ok(())
    }

    /// The document, which will now be stored and shown again.
    pub(super) fn edit(&mut self) -> &mut Document {
        self.changed = true;
        self.unsaved.document = true;
        &mut self.document
    }

    /// A player's interest keeps the table awake, or wakes it. A spectator's does not.
    pub(super) fn attend(&mut self, user: &UserId) {
        if self.document.has_joined(user) {
            self.attended = Instant::now();
            if !self.document.awake {
                self.edit().awake = true;
            }
        }
    }

    /// For good. A round in play is void; the table's rounds can still be replayed.
    pub(super) fn close(&mut self) -> Answer<()> {
        if self.in_play() {
            let entry = self.apply(Move::Void)?;
            self.log(entry, None);
        }
        let document = self.edit();
        document.seats.clear();
        document.newcomers.clear();
        (document.status, document.awake, document.closed) = (TableStatus::Finished, false, true);
        Ok(())
    }

    /// Brings the members in line with the seats, and returns all the changes that are to be stored.
    pub(super) fn changed_members(&mut self) -> Vec<(UserId, Option<bool>)> {
        let mut changes = std::mem::take(&mut self.unsaved.members);
        for person in self.document.everyone() {
            self.members.entry(person.user_id.clone()).or_default();
        }
        for (user, seated) in &mut self.members {
            if *seated != self.document.has_joined(user) {
                *seated = !*seated;
                changes.push((user.clone(), Some(*seated)));
            }
        }
        changes
    }

    fn check_pass(&self, user: &UserId, Pass(hash): Pass) -> Answer<()> {
        let valid = self.check_let_in(user).is_ok() || hash == self.document.settings.password_hash;
        valid.then_some(()).ok_or_else(wrong_password)
    }

    fn let_watch(&mut self, user: &UserId, pass: Pass) -> Answer<()> {
        self.check_pass(user, pass)?;
        self.let_in(user);
        Ok(())
    }

    pub(super) fn let_in(&mut self, user: &UserId) {
        if self.check_let_in(user).is_err() {
            self.members.insert(user.clone(), false);
            self.unsaved.members.push((user.clone(), Some(false)));
            self.edit();
        }
    }

    /// The owner is in charge, except while a round is played.
    fn check_in_charge(&self, user: &UserId) -> Answer<()> {
        if self.document.owner != *user {
            return Err(forbidden("not_owner", "only the table's owner may do this"));
        }
        if self.in_play() {
            Err(round_in_play())
        } else {
            Ok(())
        }
    }

    fn seated(&mut self, user: &UserId) -> Answer<&mut Person> {
        self.document
            .seat_of(user)
            .and_then(|_| self.document.person_mut(user))
            .ok_or_else(not_seated)
    }

    fn ready(
        &mut self,
        user: &UserId,
        Ready {
            ready,
            entropy,
            commitment,
            loadout,
        }: Ready,
        address: IpAddr,
    ) -> Answer<()> {
        if entropy
            .as_ref()
            .is_some_and(|entropy| entropy.len() > LONGEST_ENTROPY)
        {
            return Err(bad_request(
                "entropy",
                format!("may have at most {LONGEST_ENTROPY} bytes"),
            ));
        }
        let ready = ready.unwrap_or(!self.seated(user)?.ready);
        if self.in_play() {
            return Err(round_in_play());
        }
        if self.document.status == TableStatus::Finished {
            return Err(forbidden(
                "table_finished",
                "the table has played its rounds; ask for a rematch",
            ));
        }
        if commitment.is_some_and(|seen| seen != self.document.secret.commitment()) {
            return Err(ApiError::new(
                ErrorCode::StaleCommitment,
                "commitment: it is not the table's",
            ));
        }
        if ready {
            self.tables.check_storage(user, address)?;
        }
        let rules = self.playable()?.rules;
        let loadout = loadout
            .map(|chosen| consult(|| rules.loadout(Some(&chosen))))
            .transpose()?;
        let person = self.seated(user)?;
        if let Some(loadout) = loadout {
            person.loadout = loadout;
        }
        if let Some(entropy) = entropy {
            person.entropy = entropy;
        }
        person.ready = ready;
        if !ready {
            person.unready();
        }
        Ok(())
    }

    fn configure(&mut self, user: &UserId, change: Change) -> Answer<()> {
        // The owner may be the one who is absent, and that matters most in mid-round.
        if !(change.is_only_absence() && self.document.seat_of(user).is_some()) {
            self.check_in_charge(user)?;
        }
        let password_hash = self.document.settings.password_hash.clone();
        self.document.configure(change, &self.tables.rulebook)?;
        // A new password shuts out all but the players.
        if self.document.settings.password_hash != password_hash {
            let dismissed = self.members.extract_if(|_, seated| !*seated);
            self.unsaved
                .members
                .extend(dismissed.map(|(user, _)| (user, None)));
        }
        Ok(())
    }

    fn pause(&mut self, user: &UserId, on: bool) -> Answer<()> {
        let seat = self.document.seat_of(user).ok_or_else(not_seated)?;
        if on && self.document.status != TableStatus::Playing {
            return Err(forbidden(
                "not_playing",
                "only a table that is playing can be paused",
            ));
        }
        self.document.paused_by = on.then(|| self.document.paused_by.unwrap_or(seat));
        Ok(())
    }

    /// Several players may ask at once, so at a waiting table it changes nothing.
    fn rematch(&mut self, user: &UserId) -> Answer<()> {
        self.seated(user)?;
        let document = &mut self.document;
        match document.status {
            TableStatus::Playing => {
                return Err(ApiError::new(
                    ErrorCode::RoundInPlay,
                    "the table has rounds left to play",
                )
                .because("match_in_play"));
            }
            TableStatus::Waiting => {}
            TableStatus::Finished => {
                (document.status, document.rounds_played, document.carry) =
                    (TableStatus::Waiting, 0, Json::null());
                document
                    .seats
                    .values_mut()
                    .for_each(|occupant| occupant.score = 0);
            }
        }
        Ok(())
    }
}
