//! Who has joined a table or been let in to watch, and so needs no password.

use std::collections::BTreeMap;

use paizhuo_protocol::UserId;
use paizhuo_protocol::refusals::{Answer, password_required, wrong_password};

use crate::document::Document;

pub(crate) struct Members {
    /// Each with whether they have a seat.
    known: BTreeMap<UserId, bool>,
    unsaved: Vec<(UserId, Option<bool>)>,
}

impl Members {
    pub(crate) fn new(stored: Vec<(UserId, bool)>) -> Self {
        Self {
            known: stored.into_iter().collect(),
            unsaved: Vec::new(),
        }
    }

    pub(crate) fn has(&self, user: &UserId) -> bool {
        self.known.contains_key(user)
    }

    pub(crate) fn check(&self, document: &Document, user: &UserId) -> Answer<()> {
        let let_in = document.settings.password_hash.is_none() || self.has(user);
        let_in.then_some(()).ok_or_else(password_required)
    }

    /// The same for someone whose password has matched `hash`.
    pub(crate) fn check_with(
        &self,
        document: &Document,
        user: &UserId,
        hash: Option<String>,
    ) -> Answer<()> {
        let valid = self.check(document, user).is_ok() || hash == document.settings.password_hash;
        valid.then_some(()).ok_or_else(wrong_password)
    }

    /// True unless they needed nothing to watch.
    pub(crate) fn let_in(&mut self, document: &Document, user: &UserId) -> bool {
        let shut_out = self.check(document, user).is_err();
        if shut_out {
            self.known.insert(user.clone(), false);
            self.unsaved.push((user.clone(), Some(false)));
        }
        shut_out
    }

    pub(crate) fn forget(&mut self, user: UserId) {
        self.known.remove(&user);
        self.unsaved.push((user, None));
    }

    pub(crate) fn forget_onlookers(&mut self) {
        let onlookers = self.known.extract_if(.., |_, seated| !*seated);
        self.unsaved.extend(onlookers.map(|(user, _)| (user, None)));
    }

    /// Comes in line with the seats, and returns all the changes that are to be stored.
    pub(crate) fn changes(&mut self, document: &Document) -> Vec<(UserId, Option<bool>)> {
        let mut changes = std::mem::take(&mut self.unsaved);
        for person in document.everyone() {
            self.known.entry(person.user_id.clone()).or_default();
        }
        for (user, seated) in &mut self.known {
            if *seated != document.has_joined(user) {
                *seated = !*seated;
                changes.push((user.clone(), Some(*seated)));
            }
        }
        changes
    }
}
