//! What people are called at a table. No two have the same name there.

use paizhuo_protocol::{User, UserId};

use crate::document::{Document, Person};

/// What is left of a deleted user's name. An empty one would mean a bot.
pub const GONE: &str = "—";

impl Document {
    /// Their nickname, with a number after it if somebody else here has it.
    pub(crate) fn name_for(&self, user: &UserId, nickname: &str) -> String {
        let is_taken = |name: &str| {
            let seated = self.everyone().map(|it| (&it.user_id, &it.nickname));
            let lines = self.sheet.lines.iter();
            let listed = lines.filter_map(|it| Some((it.user_id.as_ref()?, &it.nickname)));
            (seated.chain(listed))
                .any(|(id, theirs)| id != user && theirs.eq_ignore_ascii_case(name))
        };
        let mut name = nickname.to_owned();
        for number in 2.. {
            if !is_taken(&name) {
                break;
            }
            name = format!("{nickname} ({number})");
        }
        name
    }

    pub(crate) fn portray(&mut self, user: &User) {
        if let Some(person) = self.person_mut(&user.id) {
            person.face = Some(user.face);
        }
        for person in self.queue.iter_mut().filter(|it| it.user_id == user.id) {
            *person = Person::new(user, false);
        }
    }

    /// True if they were called anything else.
    pub(crate) fn call(&mut self, user: &UserId, name: &str) -> bool {
        let mut changed = false;
        let mut set =
            |known: &mut String| changed |= std::mem::replace(known, name.to_owned()) != name;
        if let Some(person) = self.person_mut(user) {
            set(&mut person.nickname);
        }
        let lines = self.sheet.lines.iter_mut();
        (lines.filter(|it| it.user_id.as_ref() == Some(user))).for_each(|it| set(&mut it.nickname));
        changed
    }
}
