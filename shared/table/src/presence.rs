//! Who is at the table. It follows from sockets and time alone, and never from whose answer is
//! awaited, so it says nothing of who is asked in a window.

use std::time::Duration;

use paizhuo_protocol::{Absence, TableStatus, UserId};

use crate::document::{Attendance, Document};
use crate::host::{Moment, Now};

pub(crate) struct Presence {
    /// When the table was loaded, or woke from a freeze.
    pub(crate) watched_since: Moment,
    /// When a player last showed an interest.
    pub(crate) attended: Moment,
    away: Vec<Away>,
    /// Since when somebody has been there.
    pub(crate) awaited_since: Option<Now>,
    /// Since when somebody has been there and ready for the next round.
    pub(crate) ready_since: Option<Now>,
    /// When the next grace period ends.
    pub(crate) changes_at: Option<Moment>,
}

#[derive(Clone)]
struct Away {
    user: UserId,
    since: Now,
    /// Their socket had been silent for the whole heartbeat limit by then.
    silent: bool,
    stood_in: bool,
}

impl Away {
    fn new(user: UserId, since: Now) -> Self {
        Self {
            user,
            since,
            silent: false,
            stood_in: false,
        }
    }
}

impl Presence {
    pub(crate) fn new(now: Now) -> Self {
        Self {
            watched_since: now.at,
            attended: now.at,
            away: Vec::new(),
            awaited_since: None,
            ready_since: None,
            changes_at: None,
        }
    }

    pub(crate) fn update(
        &mut self,
        now: Now,
        document: &Document,
        connected: impl Fn(&UserId) -> bool,
        grace: Duration,
    ) {
        let missing = document
            .people()
            .filter(|(_, person)| person.uses_socket && !connected(&person.user_id));
        let away = |user: &UserId| {
            (self.find(user).cloned()).unwrap_or_else(|| Away::new(user.clone(), now))
        };
        self.away = missing.map(|(_, person)| away(&person.user_id)).collect();
        let is_asking = document.paused_by.is_none()
            && (document.people()).any(|(_, it)| it.ready && self.find(&it.user_id).is_none());
        self.ready_since = is_asking.then(|| self.ready_since.unwrap_or(now));
        // A stand-in is for the sake of the others. With nobody there, the table waits.
        let someone_waits = self.away.len() < document.people().count();
        self.awaited_since = someone_waits.then(|| self.awaited_since.unwrap_or(now));
        // Whoever is alone on their side forfeits instead. A match must get to its next deal for that.
        let forfeits =
            document.is_rated_duel() && document.teams.is_empty() && document.contest.is_none();
        let stands_in = someone_waits
            && document.status == TableStatus::Playing
            && document.settings.absence == Absence::StandIn
            && !forfeits;
        let ends = self.away.iter().map(|away| away.since.after(grace).at);
        self.changes_at = ends.filter(|end| *end > now.at).min();
        for away in &mut self.away {
            away.stood_in = stands_in && away.since.after(grace).at <= now.at;
        }
    }

    /// Notes that a socket was dropped for its silence.
    pub(crate) fn fell_silent(&mut self, user: UserId, now: Now) {
        self.away.push(Away {
            silent: true,
            ..Away::new(user, now)
        });
    }

    pub(crate) fn misses_anyone(&self) -> bool {
        !self.away.is_empty()
    }

    /// When someone who is away has gone unheard for the heartbeat limit.
    pub(crate) fn silent_from(&self, user: &UserId, limit: Duration) -> Option<Moment> {
        let away = self.find(user)?;
        let rest = if away.silent { Duration::ZERO } else { limit };
        Some(away.since.after(rest).at)
    }

    pub(crate) fn away_since(&self, user: &UserId) -> Option<Now> {
        self.find(user).map(|away| away.since)
    }

    /// Starts the grace period again for someone who has no socket, but has shown that they are there.
    pub(crate) fn heard_from(&mut self, user: &UserId, now: Now) -> bool {
        let away = self.away.iter_mut().find(|away| away.user == *user);
        away.map(|away| *away = Away::new(user.clone(), now))
            .is_some()
    }

    /// The same for all who have no stand-in yet. False if there are none.
    pub(crate) fn excuse_all(&mut self, now: Now) -> bool {
        let mut any = false;
        self.ready_since = self.ready_since.map(|_| now);
        for away in self.away.iter_mut().filter(|away| !away.stood_in) {
            (*away, any) = (Away::new(away.user.clone(), now), true);
        }
        any
    }

    /// A bot covers for one who is `late`, wherever they are.
    pub(crate) fn of(&self, user: &UserId, late: bool) -> Attendance {
        match self.find(user) {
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
