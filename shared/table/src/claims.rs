//! "That's me" at a private table that is in no room.

use paizhuo_protocol::refusals::{
    Answer, cannot_confirm, forbidden, no_such_claim, seated_together, still_online,
};
use paizhuo_protocol::{Claim, ClaimAnswer, Table, User, UserId};
use serde::{Deserialize, Serialize};

use crate::document::Document;

/// Beyond this the oldest that is still unanswered is dropped.
const MOST_UNANSWERED: usize = 8;

/// A claim, with what the seat will show of its claimant.
#[derive(Clone, Serialize, Deserialize)]
pub struct Plea {
    claim: Claim,
    nickname: String,
    face: u8,
}

impl Document {
    /// Those that are about a seat which is still held.
    pub(crate) fn claims(&self) -> impl Iterator<Item = Claim> {
        let stands = |claim: &&Claim| match claim.confirmed {
            true => self.has_joined(&claim.claimant),
            false => self.has_joined(&claim.user_id),
        };
        self.pleas
            .iter()
            .map(|it| &it.claim)
            .filter(stands)
            .cloned()
    }

    pub(crate) fn claim(&mut self, shown: &Table, claimant: &User, whose: UserId) -> Answer<()> {
        if !self.settings.is_private && self.settings.password_hash.is_none() {
            let message = "only a seat at a private table can be claimed";
            return Err(forbidden("not_private", message));
        }
        if self.removed.contains(&claimant.id) {
            return Err(forbidden("removed", "the table's owner has removed you"));
        }
        let claim = Claim {
            claimant: claimant.id.clone(),
            user_id: whose,
            confirmed: false,
        };
        check(shown, &claim)?;
        self.pleas.retain(|it| it.claim.claimant != claimant.id);
        let mut unanswered = (0..self.pleas.len()).filter(|at| !self.pleas[*at].claim.confirmed);
        if let Some(oldest) = unanswered.nth_back(MOST_UNANSWERED - 1) {
            self.pleas.remove(oldest);
        }
        let (nickname, face) = (claimant.nickname.clone(), claimant.face);
        self.pleas.push(Plea {
            claim,
            nickname,
            face,
        });
        Ok(())
    }

    /// Takes the claim off the list. If it is confirmed, it is for [`Self::note_confirmed`].
    pub(crate) fn answer_claim(
        &mut self,
        shown: &Table,
        user: &UserId,
        ClaimAnswer { claimant, confirm }: &ClaimAnswer,
    ) -> Answer<Option<Plea>> {
        let is_it = |it: &Plea| it.claim.claimant == *claimant && !it.claim.confirmed;
        let place = self.pleas.iter().position(is_it);
        let place = place.ok_or_else(no_such_claim)?;
        let claim = &self.pleas[place].claim;
        let is_party = [claimant, &claim.user_id].contains(&user);
        if !(shown.may_confirm(user, claim) || is_party && !confirm) {
            return Err(cannot_confirm());
        }
        if !confirm {
            self.pleas.remove(place);
            return Ok(None);
        }
        check(shown, claim)?;
        let plea = self.pleas.remove(place);
        (self.pleas).retain(|it| it.claim.user_id != plea.claim.user_id);
        Ok(Some(plea))
    }

    /// Once the seat has been handed over.
    pub(crate) fn note_confirmed(&mut self, mut plea: Plea) {
        plea.claim.confirmed = true;
        plea.nickname.clear();
        self.pleas.push(plea);
    }

    /// Who has the seat that was claimed from this user.
    pub(crate) fn successor(&self, user: &UserId) -> Answer<UserId> {
        let claim = self.claims().find(|it| it.confirmed && it.user_id == *user);
        let claim = claim.ok_or_else(no_such_claim)?;
        match self.seat_of(user) {
            Some(_) => Err(seated_together()),
            None => Ok(claim.claimant),
        }
    }

    pub(crate) fn hand_over_claims(&mut self, from: &UserId, to: &UserId) {
        for Plea { claim, .. } in &mut self.pleas {
            let parties = [&mut claim.claimant, &mut claim.user_id].into_iter();
            (parties.filter(|it| *it == from)).for_each(|it| it.clone_from(to));
        }
        (self.pleas).retain(|it| it.claim.claimant != it.claim.user_id);
    }

    /// Takes them out of the queue and the claims. True if they were in either.
    pub(crate) fn strike_off(&mut self, user: &UserId) -> bool {
        let before = self.queue.len() + self.pleas.len();
        self.queue.retain(|it| it.user_id != *user);
        (self.pleas).retain(|it| it.claim.claimant != *user && it.claim.user_id != *user);
        self.queue.len() + self.pleas.len() < before
    }
}

impl Plea {
    /// Whose seat it is, and who is to have it.
    pub(crate) fn parties(&self) -> (UserId, User) {
        let heir = User {
            face: self.face,
            ..User::guest(self.claim.claimant.clone(), self.nickname.clone())
        };
        (self.claim.user_id.clone(), heir)
    }
}

fn check(shown: &Table, claim: &Claim) -> Answer<()> {
    if !shown.is_seated(&claim.user_id) {
        return Err(forbidden("seat_empty", "that user has no seat here"));
    }
    if shown.is_seated(&claim.claimant) {
        return Err(seated_together());
    }
    (shown.misses(&claim.user_id).then_some(())).ok_or_else(still_online)
}
