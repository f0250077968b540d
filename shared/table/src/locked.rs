//! Tables that a site opened. Its members can neither change the terms nor escape a result.

use std::time::Duration;

use paizhuo_engine::{Level, Seat};
use paizhuo_protocol::refusals::{Answer, forbidden};
use paizhuo_protocol::{Absence, Forfeit, Liberty, Locked, TableStatus, User, UserId};

use crate::document::{Document, Holder, Person};
use crate::host::Now;
use crate::input::Request;
use crate::scene::Scene;

/// What the table's owner does, and so what gives it one among its players.
const OWNERS: [Liberty; 3] = [Liberty::Remove, Liberty::Settings, Liberty::Invite];

impl Document {
    /// Seats these members and bots at a new table, in this order. Nobody is stood in for there.
    pub fn lock(&mut self, locked: Locked, seats: &[Result<User, Level>]) {
        (self.settings.is_private, self.settings.absence) = (true, Absence::Wait);
        for (seat, holder) in Seat::all(u8::MAX).zip(seats) {
            let holder = match holder {
                Ok(user) => Holder::Person(Person {
                    nickname: self.name_for(&user.id, &user.nickname),
                    kept: true,
                    ..Person::new(user, false)
                }),
                Err(level) => Holder::Bot(*level),
            };
            self.put(seat, holder);
        }
        let has_owner = locked.allow.iter().any(|it| OWNERS.contains(it));
        if let Some(first) = seats.iter().flatten().next().filter(|_| has_owner) {
            self.owner = first.id.clone();
        }
        self.locked = Some(locked);
    }

    /// Whether a site rates it.
    pub fn is_on_ladder(&self) -> bool {
        self.locked.as_ref().is_some_and(|it| it.rated)
    }
}

pub(crate) fn uphold(document: &Document, user: &UserId, request: &Request) -> Answer<()> {
    let Some(locked) = &document.locked else {
        return Ok(());
    };
    let any_of: &[Liberty] = match request {
        Request::Join { .. } if !document.has_joined(user) => &[Liberty::Invite],
        Request::AddBots(_) => &[Liberty::Invite, Liberty::Remove],
        Request::Remove(_) => &[Liberty::Remove],
        Request::Pause(true) => &[Liberty::Pause],
        Request::Configure(_) | Request::Swap(_) => &[Liberty::Settings],
        Request::Autoplay(true) => &[Liberty::Autoplay],
        Request::Rematch => &[Liberty::Rematch],
        Request::ChangeRule(..) | Request::Claim(_) => &[],
        _ => return Ok(()),
    };
    let refusal = || {
        forbidden(
            "locked_table",
            "the site that opened this table does not allow that",
        )
    };
    let is_allowed = locked.allow.iter().any(|it| any_of.contains(it));
    is_allowed.then_some(()).ok_or_else(refusal)
}

/// Who is holding the table up, and when they forfeit for it.
pub(crate) fn defaulters(scene: &Scene) -> Option<(Vec<Seat>, Now)> {
    let (document, presence) = (&scene.document, &scene.presence);
    let locked = (document.locked.as_ref()).filter(|_| document.paused_by.is_none())?;
    let patience = Duration::from_secs(locked.forfeit_seconds.into());
    let away = |person: &Person| presence.away_since(&person.user_id);
    if scene.in_play() {
        let gone = document.people().filter(|(_, it)| !it.autoplay);
        let gone = gone.filter_map(|(seat, it)| Some((seat, away(it)?)));
        let (seat, mut since) = gone.min_by_key(|(_, since)| since.at)?;
        // After an outage that they shared, the first one back must not win by it.
        if document.people().count() > 1 {
            since = std::cmp::max_by_key(since, presence.awaited_since?, |it| it.at);
        }
        return Some((vec![seat], since.after(patience)));
    }
    let limit = match document.status {
        TableStatus::Playing => presence.ready_since?.after(patience),
        TableStatus::Waiting if scene.live.is_none() => {
            let left = Duration::from_millis(locked.forfeit_at?.saturating_sub(scene.now.time));
            // It may have passed while nobody could come.
            let resumed = (presence.watched_since).saturating_add(scene.limits.grace.min(patience));
            scene
                .now
                .after(left.max(resumed.saturating_sub(scene.now.at)))
        }
        _ => return None,
    };
    // Somebody who was ready and has only just dropped out gets as long as in a round.
    let dropped = document
        .people()
        .filter_map(|(_, it)| away(it).filter(|_| it.ready));
    let ends = dropped.map(|since| since.after(patience)).chain([limit]);
    let missing = document
        .people()
        .filter(|(_, it)| !it.ready || away(it).is_some());
    Some((
        missing.map(|(seat, _)| seat).collect(),
        ends.max_by_key(|it| it.at)?,
    ))
}

/// Before the first deal, `forfeit_at` says it.
pub(crate) fn forfeit(scene: &Scene) -> Option<Forfeit> {
    let (seats, end) = defaulters(scene).filter(|_| scene.live.is_some())?;
    seats.first().map(|&seat| Forfeit { seat, at: end.time })
}

/// Their seat, if leaving now would spare them a result.
pub(crate) fn stake(scene: &Scene, user: &UserId) -> Option<Seat> {
    let document = &scene.document;
    let (seat, person) = document.people().find(|(_, it)| it.user_id == *user)?;
    let is_bound = match document.status {
        TableStatus::Waiting => person.kept && scene.live.is_none(),
        status => status == TableStatus::Playing,
    };
    (is_bound && document.locked.is_some()).then_some(seat)
}
