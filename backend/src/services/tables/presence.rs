//! Who is at the table. It follows from sockets and time alone, and never from whose answer is
//! awaited, so it says nothing of who is asked in a window.

use std::time::Duration;

use paizhuo_shared::protocol::{Absence, TableStatus, UserId};
use tokio::time::Instant;

use super::document::{Document, Person};
use crate::base::wall_clock;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attendance {
    Present,
    /// Connected, but a bot plays until their client has loaded.
    Late,
    Offline,
    StoodIn,
}

pub(super) struct Presence {
    /// When the table was loaded, or woke from a freeze.
    pub(super) watched_since: Instant,
    away: Vec<Away>,
    /// Those who missed this round's loading barrier, and have not been heard from since.
    pub(super) late: Vec<UserId>,
    /// When the next grace period ends.
    pub(super) changes_at: Option<Instant>,
}

#[derive(Clone)]
struct Away {
    user: UserId,
    since: Instant,
    /// The same moment on the wall clock.
    since_time: u64,
    /// Their socket had been silent for the whole heartbeat limit by then.
    silent: bool,
    stood_in: bool,
}

impl Away {
    fn from_now(user: UserId) -> Self {
        Self {
            user,
            since: Instant::now(),
            since_time: wall_clock::now(),
            silent: false,
            stood_in: false,
        }
    }
}

impl Default for Presence {
    fn default() -> Self {
        Self {
            watched_since: Instant::now(),
            away: Vec::new(),
            late: Vec::new(),
            changes_at: None,
        }
    }
}

impl Presence {
    pub(super) fn update(
        &mut self,
        document: &Document,
        connected: impl Fn(&UserId) -> bool,
        grace: Duration,
    ) {
        let now = Instant::now();
        let missing = document
            .people()
            .filter(|(_, person)| person.uses_socket && !connected(&person.user_id));
        let away = |user: &UserId| {
            self.find(user)
                .cloned()
                .unwrap_or_else(|| Away::from_now(user.clone()))
        };
        self.away = missing.map(|(_, person)| away(&person.user_id)).collect();
        // A stand-in is for the sake of the others. With nobody there, the table waits.
        let someone_waits = self.away.len() < document.people().count();
        let stands_in = someone_waits
            && document.status == TableStatus::Playing
            && document.settings.absence == Absence::StandIn
            && !document.is_rated_duel();
        let ends = self.away.iter().map(|away| away.since + grace);
        self.changes_at = ends.filter(|end| *end > now).min();
        for away in &mut self.away {
            away.stood_in = stands_in && away.since + grace <= now;
        }
    }

    /// Notes that a socket was dropped for its silence.
    pub(super) fn fell_silent(&mut self, user: UserId) {
        self.away.push(Away {
            silent: true,
            ..Away::from_now(user)
        });
    }

    pub(super) fn misses_anyone(&self) -> bool {
        !self.away.is_empty()
    }

    /// When someone who is away has gone unheard for the heartbeat limit.
    pub(super) fn silent_from(&self, user: &UserId, limit: Duration) -> Option<Instant> {
        let away = self.find(user)?;
        Some(if away.silent {
            away.since
        } else {
            away.since + limit
        })
    }

    /// When the grace period of someone who is away ends, and that moment on the wall clock.
    pub(super) fn grace_ends(&self, user: &UserId, grace: Duration) -> Option<(Instant, u64)> {
        let away = self.find(user)?;
        Some((
            away.since + grace,
            away.since_time + grace.as_millis() as u64,
        ))
    }

    /// Starts the grace period again for someone who has no socket, but has shown that they are there.
    pub(super) fn heard_from(&mut self, user: &UserId) -> bool {
        let away = self.away.iter_mut().find(|away| away.user == *user);
        away.map(|away| *away = Away::from_now(user.clone()))
            .is_some()
    }

    /// The same for all who have no stand-in yet. False if there are none.
    pub(super) fn excuse_all(&mut self) -> bool {
        let mut any = false;
        for away in self.away.iter_mut().filter(|away| !away.stood_in) {
            (*away, any) = (Away::from_now(away.user.clone()), true);
        }
        any
    }

    pub(super) fn of(&self, person: &Person) -> Attendance {
        let late = self.late.contains(&person.user_id);
        match self.find(&person.user_id) {
            None if late => Attendance::Late,
            None => Attendance::Present,
            Some(away) if away.stood_in || late => Attendance::StoodIn,
            Some(_) => Attendance::Offline,
        }
    }

    fn find(&self, user: &UserId) -> Option<&Away> {
        self.away.iter().find(|away| away.user == *user)
    }
}
