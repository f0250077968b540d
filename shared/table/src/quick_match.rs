//! Tables that quick match made. Strangers owe each other no patience, so nobody is in charge of
//! one, and it deals with absence by itself.

use std::time::Duration;

use paizhuo_engine::{Level, Seat, Step, StepKind};
use paizhuo_protocol::refusals::{Answer, forbidden};
use paizhuo_protocol::{Forfeit, TableStatus, User, UserId};

use crate::document::{Document, Pairing, Person};
use crate::host::{Moment, Now};
use crate::input::Request;
use crate::scene::Scene;

/// The step that is open once a round has been dealt.
const FIRST_STEP: Step = Step(1);

/// What an absence leads to.
pub(crate) enum Ruling {
    /// The table ends with no penalty, for want of these seats.
    Dissolve(Vec<Seat>),
    /// This seat's side gives up.
    Forfeit(Seat),
}

impl Document {
    /// Seats a party at a new table, with bots in the seats that the rule still needs.
    pub fn seat_party(
        &mut self,
        people: &[(Seat, &User)],
        bots: Level,
        queued_since: u64,
        grace: Duration,
    ) -> Answer<()> {
        self.settings.is_private = true;
        self.pairing = Some(Pairing {
            queued_since,
            grace_seconds: grace.as_secs_f32().ceil() as u32,
            missing: Vec::new(),
        });
        for (seat, user) in people {
            let person = Person {
                uses_socket: true,
                ..Person::new(user, false)
            };
            self.join(person, Some(*seat), false)?;
        }
        let is_empty = |seat: &Seat| people.iter().all(|(taken, _)| taken != seat);
        let mut empty = Seat::all(self.seat_range.min).filter(is_empty);
        empty.try_for_each(|seat| self.add_bots(bots, Some(seat), 0))
    }

    /// Returns those who were there, who get back their places in the queue.
    pub(crate) fn dissolve(&mut self, missing: Vec<Seat>) -> Vec<(UserId, u64)> {
        let since = self.pairing.as_ref().map_or(0, |it| it.queued_since);
        let stayed = self.people().filter(|(seat, _)| !missing.contains(seat));
        let requeued = stayed.map(|(_, it)| (it.user_id.clone(), since)).collect();
        if let Some(pairing) = &mut self.pairing {
            pairing.missing = missing;
        }
        (self.status, self.contest) = (TableStatus::Finished, None);
        self.everyone_mut().for_each(Person::unready);
        requeued
    }
}

impl Pairing {
    /// Refuses what would let one player hold up the others or change the terms.
    pub(crate) fn uphold(&self, scene: &Scene, user: &UserId, request: &Request) -> Answer<()> {
        let fixed = match request {
            Request::Join { .. } => !scene.document.has_joined(user),
            Request::Pause(on) => *on,
            Request::Autoplay(on) => *on && scene.document.is_rated(),
            Request::Remove(_) | Request::Swap(_) | Request::Configure(_) => true,
            Request::ChangeRule(..) | Request::Claim(_) => true,
            Request::Rematch => !self.missing.is_empty(),
            _ => false,
        };
        if fixed {
            let message = "quick match made this table, and its seats and terms are fixed";
            return Err(forbidden("matched_table", message));
        }
        Ok(())
    }
}

/// Makes leaving cost what absence does.
pub(crate) fn on_leaving(scene: &Scene, user: &UserId) -> Option<Ruling> {
    let seat = scene.document.seat_of(user)?;
    if is_preparing(scene) {
        return Some(Ruling::Dissolve(vec![seat]));
    }
    let forfeits = scene.in_play() && scene.document.is_rated_duel() && !has_partner(scene, seat);
    forfeits.then_some(Ruling::Forfeit(seat))
}

/// Whether another person plays on this seat's side.
pub(crate) fn has_partner(scene: &Scene, seat: Seat) -> bool {
    let (document, side) = (&scene.document, scene.document.teams.side_of(seat));
    (document.people()).any(|(other, _)| other != seat && side.contains(&other))
}

/// What is due, if someone has been gone for long enough.
pub(crate) fn on_absence(scene: &Scene) -> Option<Ruling> {
    let lost = lost_at(scene).filter(|(_, at)| *at <= scene.now.at);
    let missing: Vec<Seat> = lost.map(|(seat, _)| seat).collect();
    if !missing.is_empty() {
        return Some(Ruling::Dissolve(missing));
    }
    let (seat, _) = absent_side(scene).filter(|(_, end)| end.at <= scene.now.at)?;
    Some(Ruling::Forfeit(seat))
}

/// When [`on_absence`] next has something to say.
pub(crate) fn absence_counts_at(scene: &Scene) -> Option<Moment> {
    let forfeits_at = absent_side(scene).map(|(_, end)| end.at);
    lost_at(scene).map(|(_, at)| at).chain(forfeits_at).min()
}

pub(crate) fn forfeit(scene: &Scene) -> Option<Forfeit> {
    absent_side(scene).map(|(seat, end)| Forfeit { seat, at: end.time })
}

/// In a rated duel, the side whose people are all away while the other waits: the last of them to
/// go, and when their time is up. While a partner stays, a bot stands in instead.
fn absent_side(scene: &Scene) -> Option<(Seat, Now)> {
    let document = &scene.document;
    if !document.is_rated_duel() || !scene.in_play() || is_preparing(scene) {
        return None;
    }
    let mut absent = document.sides().into_iter().filter_map(|side| {
        let people = document.people().filter(|(seat, _)| side.contains(seat));
        let away = people.map(|(seat, it)| Some((seat, scene.presence.away_since(&it.user_id)?)));
        let away: Vec<_> = away.collect::<Option<_>>()?;
        away.into_iter().max_by_key(|(_, since)| since.at)
    });
    let (seat, since) = absent.next().filter(|_| absent.next().is_none())?;
    Some((seat, since.after(scene.limits.grace)))
}

/// Whether people are matched and play has not begun: before the first deal, or while all seats
/// answer a first round's first step together, as in placing pieces or loading.
pub(crate) fn is_preparing(scene: &Scene) -> bool {
    let document = &scene.document;
    if document.pairing.is_none() || document.people().count() < 2 {
        return false;
    }
    match scene.live.as_ref().map(|live| live.round()) {
        None => document.status == TableStatus::Waiting,
        Some(round) => {
            let together = round
                .timer()
                .is_some_and(|timer| matches!(timer.kind, StepKind::Open | StepKind::Barrier));
            together && round.step() == FIRST_STEP && document.rounds_played == 0
        }
    }
}

/// When each player who is not there for the preparations will be given up.
fn lost_at(scene: &Scene) -> impl Iterator<Item = (Seat, Moment)> {
    let (presence, silence) = (&scene.presence, scene.limits.silence);
    let preparing = is_preparing(scene).then(|| scene.document.people());
    (preparing.into_iter().flatten()).filter_map(move |(seat, person)| {
        let at = match scene.live.is_none() && !person.ready {
            true => presence.watched_since.saturating_add(silence),
            false => presence.silent_from(&person.user_id, silence)?,
        };
        Some((seat, at))
    })
}
