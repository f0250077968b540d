//! Requests that reach beyond the document: those by which people come, go or become another.

use paizhuo_engine::{Actor, Lapse};
use paizhuo_protocol::refusals::no_such_table;
use paizhuo_protocol::{ClaimAnswer, TableStatus, User, UserId};

use super::Table;
use crate::document::Person;
use crate::effects::Done;
use crate::input::{Pass, Request};
use crate::live_round::Participant;
use crate::names::GONE;
use crate::requests::Desk;
use crate::{locked, quick_match, rematch};

impl Table {
    pub(super) fn grant(&mut self, user: &User, request: Request) -> Done {
        let id = &user.id;
        if let Some(pairing) = &self.scene.document.pairing {
            pairing.uphold(&self.scene, id, &request)?;
        }
        locked::uphold(&self.scene.document, id, &request)?;
        let attends = !matches!(request, Request::Rename);
        match request {
            Request::Watch(Pass(hash)) => {
                self.members.check_with(&self.scene.document, id, hash)?;
                self.let_in(id);
                return Ok(());
            }
            Request::HandOver(to) => return self.hand_over(id, &to),
            Request::Erase => self.erase(id),
            Request::Expel => return self.expel(id),
            Request::AnswerClaim(answer) => self.answer_claim(id, &answer)?,
            Request::TakeBack => {
                let successor = self.scene.document.successor(id)?;
                self.hand_over(&successor, user)?;
            }
            Request::Leave => self.leave(id)?,
            Request::Wait(wait) => self.holds.wait(&self.scene, id, wait)?,
            request => {
                let is_back = matches!(request, Request::Autoplay(_));
                let desk = Desk {
                    host: &*self.host,
                    in_play: self.scene.in_play(),
                    shown: &self.scene.shown,
                    document: &mut self.scene.document,
                    members: &mut self.members,
                    user,
                };
                desk.grant(request)?;
                if is_back {
                    self.end_cover(id);
                }
                // One who runs a room's table without a seat can take out the last person.
                self.close_if_deserted()?;
            }
        }
        if attends {
            self.attend(id);
        }
        Ok(())
    }

    fn expel(&mut self, user: &UserId) -> Done {
        self.audience.expel(&self.scene, user, &no_such_table());
        self.draft.changed = true;
        if self.scene.document.strike_off(user) {
            self.edit();
        }
        match self.scene.document.has_joined(user) {
            true => self.leave(user),
            false => Ok(()),
        }
    }

    fn answer_claim(&mut self, user: &UserId, answer: &ClaimAnswer) -> Done {
        let scene = &mut self.scene;
        if let Some(plea) = scene.document.answer_claim(&scene.shown, user, answer)? {
            let (from, to) = plea.parties();
            self.hand_over(&from, &to)?;
            self.edit().note_confirmed(plea);
        }
        self.edit();
        Ok(())
    }

    fn let_in(&mut self, user: &UserId) {
        if self.members.let_in(&self.scene.document, user) {
            self.edit();
        }
    }

    pub(super) fn leave(&mut self, user: &UserId) -> Done {
        if let Some(ruling) = quick_match::on_leaving(&self.scene, user) {
            self.carry_out(ruling, Actor::Player)?;
        }
        if let Some(seat) = locked::stake(&self.scene, user) {
            self.forfeit(&[seat], Lapse::Left)?;
        }
        let is_needed =
            self.scene.document.has_fixed_seats() && self.scene.document.has_joined(user);
        if is_needed && rematch::is_called(&self.scene) {
            // Nobody else can take their seat.
            self.edit().status = TableStatus::Finished;
            self.edit().everyone_mut().for_each(Person::unready);
        }
        let seat = self.scene.document.seat_of(user);
        if let Some(seat) = seat.filter(|_| self.scene.in_play()) {
            self.edit().keep_line(seat);
        }
        self.scene.document.leave(user)?;
        self.close_if_deserted()
    }

    /// A site's round is played out by bots, or leaving would undo it.
    fn close_if_deserted(&mut self) -> Done {
        let owes_result = self.scene.document.locked.is_some() && self.scene.in_play();
        if self.edit().everyone().next().is_none() && !owes_result {
            self.close()?;
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self, from: &UserId, to: &User) -> Done {
        if !self.scene.document.has_joined(from) && self.members.has(from) {
            self.let_in(&to.id);
        }
        if self.scene.document.seat_of(from).is_some() {
            (self.edit().newcomers).retain(|_, it| it.user_id != to.id);
        }
        self.edit().call(from, GONE);
        let heir = Participant {
            nickname: self.scene.document.name_for(&to.id, &to.nickname),
            user_id: to.id.clone(),
        };
        if self.scene.document.has_joined(from) && self.scene.document.has_joined(&to.id) {
            if self.scene.document.owner == *from {
                self.edit().owner = to.id.clone();
            }
            self.leave(from)?;
        }
        self.edit().hand_over(from, &heir);
        self.edit().portray(to);
        self.audience.sign_over(from, &heir.user_id, &heir.nickname);
        if let Some(live) = &mut self.scene.live {
            live.hand_over(from, &heir);
            self.draft.rows.recast = (!live.is_over()).then(|| live.stored.clone());
        }
        Ok(())
    }

    pub(super) fn erase(&mut self, user: &UserId) {
        self.audience.sign_over(user, user, GONE);
        if let Some(live) = &mut self.scene.live {
            live.call(user, GONE);
        }
        if self.scene.document.call(user, GONE) | self.scene.document.strike_off(user) {
            self.edit();
        }
    }
}
