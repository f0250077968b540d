//! Who is at the table. It follows from sockets and time alone, and never from whose answer is
//! awaited, so it says nothing of who is asked in a window.

use std::time::Duration;

use paizhuo_shared::protocol::{Absence, TableStatus, UserId};
use tokio::time::Instant;

use super::document::{Document, Person};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attendance {
    Present,
    Offline,
    StoodIn,
}

#[derive(Default)]
pub(super) struct Presence {
    away: Vec<Away>,
    /// When the next grace period ends.
    pub(super) changes_at: Option<Instant>,
}

struct Away {
    user: UserId,
    since: Instant,
    stood_in: bool,
}

impl Presence {
    pub(super) fn update(
        &mut self,
        document: &Document,
        connected: impl Fn(&UserId) -> bool,
        grace: Duration,
    ) {
        let now = Instant::now();
        let since = |user: &UserId| self.find(user).map_or(now, |away| away.since);
        let missing = document
            .people()
            .filter(|(_, person)| person.uses_socket && !connected(&person.user_id));
        let missing: Vec<_> = missing
            .map(|(_, person)| (person.user_id.clone(), since(&person.user_id)))
            .collect();
        // A stand-in is for the sake of the others. With nobody there, the table waits.
        let someone_waits = missing.len() < document.people().count();
        let stands_in = someone_waits
            && document.status == TableStatus::Playing
            && document.settings.absence == Absence::StandIn;
        self.changes_at = missing
            .iter()
            .map(|(_, since)| *since + grace)
            .filter(|end| *end > now)
            .min();
        let away = |(user, since)| Away {
            user,
            since,
            stood_in: stands_in && since + grace <= now,
        };
        self.away = missing.into_iter().map(away).collect();
    }

    /// Starts the grace period again for someone who has no socket, but has shown that they are there.
    pub(super) fn heard_from(&mut self, user: &UserId) -> bool {
        let away = self.away.iter_mut().find(|away| away.user == *user);
        away.map(|away| away.since = Instant::now()).is_some()
    }

    pub(super) fn of(&self, person: &Person) -> Attendance {
        match self.find(&person.user_id) {
            None => Attendance::Present,
            Some(away) if away.stood_in => Attendance::StoodIn,
            Some(_) => Attendance::Offline,
        }
    }

    fn find(&self, user: &UserId) -> Option<&Away> {
        self.away.iter().find(|away| away.user == *user)
    }
}
