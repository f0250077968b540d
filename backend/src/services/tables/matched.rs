//! Tables that quick match made. Strangers owe each other no patience, so nobody is in charge of
//! one, and it deals with absence by itself.

use std::sync::Arc;

use paizhuo_shared::engine::{Action, Actor, Level, Seat, Step, StepKind};
use paizhuo_shared::protocol::{Forfeit, Matched, TableId, TableStatus, UserId};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::command::Request;
use super::document::{Document, Person};
use super::live_round::Move;
use super::task::Task;
use super::{Party, Tables};
use crate::base::errors::{Answer, busy, forbidden};
use crate::base::random;

/// The step that is open once a round has been dealt.
const FIRST_STEP: Step = Step(1);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Pairing {
    /// When the first of its people joined the queue.
    queued_since: u64,
    grace_seconds: u32,
    /// The seats for whose absence the table was dissolved.
    missing: Vec<Seat>,
}

impl Tables {
    pub(crate) async fn open_for(self: &Arc<Self>, party: &Party) -> Answer<TableId> {
        let owner = party.people.first().ok_or_else(busy)?;
        let mut document = Document::new(&party.rule, &owner.id);
        document.settings.is_private = true;
        document.pairing = Some(Pairing {
            queued_since: party.since,
            grace_seconds: self.limits.grace.as_secs_f32().ceil() as u32,
            missing: Vec::new(),
        });
        // The party is in order of rating, which must not decide who sits where.
        let mut people: Vec<_> = party.people.iter().collect();
        people.sort_by_cached_key(|_| random::bytes::<8>());
        for user in people {
            let person = Person {
                uses_socket: true,
                ..Person::new(user, false)
            };
            document.join(person, None, false)?;
        }
        let best = party.rule.levels.last().copied().unwrap_or_default();
        for seat in Seat::all(party.rule.seats.min).skip(party.people.len()) {
            document.add_bots(best.min(Level::default()), Some(seat))?;
        }
        self.found(&document).await?;
        // Or else the node that has the queues would run every such table.
        if let Some(cluster) = &self.cluster {
            let (node, _) = cluster.lightest(1);
            self.store.reserve(document.id.as_str(), &node).await?;
        }
        Ok(self.look(&document.id).await?.id)
    }
}

impl Document {
    pub(super) fn is_rated(&self) -> bool {
        self.pairing.is_some() && self.seats.len() > 1 && self.people().count() == self.seats.len()
    }

    /// There an absent player forfeits, and no bot stands in.
    pub(super) fn is_rated_duel(&self) -> bool {
        self.is_rated() && self.seats.len() == 2
    }

    pub(super) fn matched(&self) -> Option<Matched> {
        self.pairing.as_ref().map(|pairing| Matched {
            rated: self.is_rated(),
            grace_seconds: pairing.grace_seconds,
            forfeit: None,
            missing: pairing.missing.clone(),
        })
    }
}

impl Task {
    /// Refuses what would let one player hold up the others or change the terms.
    pub(super) fn uphold_match(&self, user: &UserId, request: &Request) -> Answer<()> {
        let Some(pairing) = &self.document.pairing else {
            return Ok(());
        };
        let fixed = match request {
            Request::Join { .. } => !self.document.has_joined(user),
            Request::Pause(on) => *on,
            Request::Remove(_) | Request::Configure(_) => true,
            Request::Rematch => !pairing.missing.is_empty(),
            _ => false,
        };
        if fixed {
            let message = "quick match made this table, and its seats and terms are fixed";
            return Err(forbidden("matched_table", message));
        }
        Ok(())
    }

    /// Makes leaving cost what absence does.
    pub(super) fn walk_out(&mut self, user: &UserId) -> Answer<()> {
        match self.document.seat_of(user) {
            Some(seat) if self.is_preparing() => self.dissolve(vec![seat]),
            Some(seat) if self.in_play() && self.document.is_rated_duel() => {
                self.give_up(seat, Actor::Player)
            }
            _ => Ok(()),
        }
    }

    /// Dissolves the table or ends the duel, if someone has been gone for long enough.
    pub(super) fn act_on_absence(&mut self) -> Answer<()> {
        let now = Instant::now();
        let lost = self.lost_at().filter(|(_, at)| *at <= now);
        let missing: Vec<Seat> = lost.map(|(seat, _)| seat).collect();
        if !missing.is_empty() {
            self.dissolve(missing)?;
        } else if let Some((forfeit, _)) = self.forfeit().filter(|(_, at)| *at <= now) {
            self.give_up(forfeit.seat, Actor::Timeout)?;
        }
        Ok(())
    }

    /// When [`Self::act_on_absence`] next has something to do.
    pub(super) fn absence_counts_at(&self) -> Option<Instant> {
        let forfeits_at = self.forfeit().map(|(_, at)| at);
        self.lost_at().map(|(_, at)| at).chain(forfeits_at).min()
    }

    /// The player of a rated duel who is away while the other waits, and when their time is up.
    pub(super) fn forfeit(&self) -> Option<(Forfeit, Instant)> {
        if !self.document.is_rated_duel() || !self.in_play() || self.is_preparing() {
            return None;
        }
        let grace = self.tables.limits.grace;
        let mut away = self.document.people().filter_map(|(seat, person)| {
            let (ends, at) = self.presence.grace_ends(&person.user_id, grace)?;
            Some((Forfeit { seat, at }, ends))
        });
        away.next().filter(|_| away.next().is_none())
    }

    /// Whether people are matched and play has not begun: before the first deal, or while all seats
    /// answer a round's first step together, as in placing pieces or loading.
    fn is_preparing(&self) -> bool {
        if self.document.pairing.is_none() || self.document.people().count() < 2 {
            return false;
        }
        match self.live.as_ref().map(|live| live.round()) {
            None => self.document.status == TableStatus::Waiting,
            Some(round) => {
                let together = round
                    .timer()
                    .is_some_and(|timer| matches!(timer.kind, StepKind::Open | StepKind::Barrier));
                together && round.step() == FIRST_STEP
            }
        }
    }

    /// When each player who is not there for the preparations will be given up.
    fn lost_at(&self) -> impl Iterator<Item = (Seat, Instant)> {
        let silence = self.tables.limits.silence;
        let preparing = self.is_preparing().then(|| self.document.people());
        preparing
            .into_iter()
            .flatten()
            .filter_map(move |(seat, person)| {
                let at = match self.live.is_none() && !person.ready {
                    true => self.presence.watched_since + silence,
                    false => self.presence.silent_from(&person.user_id, silence)?,
                };
                Some((seat, at))
            })
    }

    /// Ends the table with no penalty, and gives those who were there their places in the queue.
    fn dissolve(&mut self, missing: Vec<Seat>) -> Answer<()> {
        let Some(pairing) = self.document.pairing.clone() else {
            return Ok(());
        };
        for (seat, person) in self.document.people() {
            if !missing.contains(&seat) {
                let (requeue, rule) = (&self.tables.requeue, &self.document.rule_id);
                requeue(&person.user_id, rule, pairing.queued_since);
            }
        }
        let document = self.edit();
        document.pairing = Some(Pairing { missing, ..pairing });
        document.status = TableStatus::Finished;
        document.everyone_mut().for_each(Person::unready);
        if self.in_play() {
            let entry = self.apply(Move::Void)?;
            self.log(entry, None);
        }
        self.announce(None);
        Ok(())
    }

    fn give_up(&mut self, seat: Seat, by: Actor) -> Answer<()> {
        let entry = self.apply(Move::Act {
            seat,
            action: &Action::bare(Action::SURRENDER),
            by,
            action_id: None,
        })?;
        self.log(entry, None);
        Ok(())
    }
}
