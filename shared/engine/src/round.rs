//! A running round of any game. Every change to it is an [`Entry`] for the log.

use serde::{Deserialize, Serialize};

use super::absent::Absent;
use super::rules::Machine;
use super::{
    ActError, Action, Actor, Addressed, Digest, Ending, Entry, Opening, Outcome, Refusal, Rules,
    Seat, Step, Timer, Viewer,
};
use crate::Json;

/// Whoever runs a round repeats this until it has an outcome: while some seat [owes](Self::owes)
/// an answer, [`act`](Self::act) for it; when none does, [`close`](Self::close) the step.
#[derive(Clone)]
pub struct Round {
    machine: Box<dyn Machine>,
    seats: u8,
    /// What came from the round before, to be handed on if this one is not played out.
    carried: Json,
    head: Head,
}

/// Where the log stands.
#[derive(Clone, Serialize, Deserialize)]
struct Head {
    sequence_number: u32,
    hash: Digest,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    head: Head,
    step: Step,
    state: Json,
}

/// An action and who took it.
struct Taken {
    seat: Option<Seat>,
    by: Actor,
    action: Action,
    action_id: Option<String>,
}

impl Taken {
    fn by_table(action_type: &str) -> Self {
        Self {
            seat: None,
            by: Actor::Table,
            action: Action::bare(action_type),
            action_id: None,
        }
    }
}

impl Clone for Box<dyn Machine> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl Round {
    /// Deals a new round.
    pub fn start(rules: &dyn Rules, opening: &Opening) -> Result<(Self, Entry), ActError> {
        let mut round = Self::before_deal(rules, opening);
        let events = round.machine.start(&opening.setup)?;
        let entry = round.append_played(Taken::by_table(Action::START), events);
        Ok((round, entry))
    }

    /// Deals a table's next round. A carry from an older logic that these rules cannot read is
    /// taken out of `opening`, or else no later round could be dealt either.
    pub fn start_next(rules: &dyn Rules, opening: &mut Opening) -> Result<(Self, Entry), ActError> {
        match Self::start(rules, opening) {
            Err(ActError::Malformed(_)) if !opening.setup.carry.is_null() => {
                opening.setup.carry = Json::null();
                Self::start(rules, opening)
            }
            started => started,
        }
    }

    /// A round with an empty log, into which stored entries can be [folded](Self::fold).
    pub fn before_deal(rules: &dyn Rules, opening: &Opening) -> Self {
        Self::run_by(rules.machine(opening.setup.seats, opening.seed()), opening)
    }

    /// The same with no game in it. Any log folds into it, its views are `null`, and all that can
    /// be done with it is to [void](Self::void) it.
    pub fn without_game(opening: &Opening) -> Self {
        Self::run_by(Box::new(Absent(Step::default())), opening)
    }

    /// A round as it stands after `log`, which goes on from where this one's ends.
    pub fn after(mut self, log: &[Entry]) -> Result<Self, String> {
        log.iter().try_for_each(|entry| self.fold(entry))?;
        Ok(self)
    }

    fn run_by(machine: Box<dyn Machine>, opening: &Opening) -> Self {
        Self {
            machine,
            seats: opening.setup.seats,
            carried: opening.setup.carry.clone(),
            head: Head {
                sequence_number: 0,
                hash: opening.hash(),
                outcome: None,
            },
        }
    }

    /// A round as it was at a [snapshot](Self::snapshot). Fold the entries after it to catch up.
    pub fn restore(rules: &dyn Rules, opening: &Opening, snapshot: &Json) -> Result<Self, String> {
        // Its state might still parse, and mean something else.
        if rules.logic_version() != opening.logic_version {
            return Err("the snapshot may be from another logic version".to_owned());
        }
        let Snapshot { head, step, state } = snapshot.parse().map_err(|error| error.to_string())?;
        let mut round = Self::before_deal(rules, opening);
        round.machine.restore(&state)?;
        round.machine.set_step(step);
        round.head = head;
        Ok(round)
    }

    /// The whole state, secrets included. It is for storage and never for a client.
    pub fn snapshot(&self) -> Json {
        Json::of(&Snapshot {
            head: self.head.clone(),
            step: self.step(),
            state: self.machine.save(),
        })
    }

    /// Takes in the next stored entry by its events, without deciding anything again.
    pub fn fold(&mut self, entry: &Entry) -> Result<(), String> {
        let expected = self.head.sequence_number.saturating_add(1);
        if entry.sequence_number != expected {
            return Err(format!(
                "found action {} where {expected} should be",
                entry.sequence_number
            ));
        }
        for event in &entry.events {
            self.machine.fold(event)?;
        }
        self.machine.set_step(entry.next_step);
        self.head = Head {
            sequence_number: expected,
            hash: entry.hash,
            outcome: entry.outcome.clone(),
        };
        Ok(())
    }

    /// Applies a seat's action, which may be a surrender.
    pub fn act(
        &mut self,
        seat: Seat,
        action: &Action,
        by: Actor,
        action_id: Option<String>,
    ) -> Result<Entry, ActError> {
        if self.head.outcome.is_some() || seat.0 >= self.seats {
            return Err(ActError::NotYourTurn);
        }
        let taken = |action| Taken {
            seat: Some(seat),
            by,
            action,
            action_id,
        };
        if action.action_type == Action::SURRENDER {
            let outcome = self.surrender(seat)?;
            return Ok(self.cut_short(taken(Action::bare(Action::SURRENDER)), outcome));
        }
        let (action, events) = self.machine.act(seat, action)?;
        Ok(self.append_played(taken(action), events))
    }

    /// Ends a step that nobody owes an answer.
    pub fn close(&mut self) -> Result<Entry, ActError> {
        if self.head.outcome.is_some() {
            return Err(ActError::NotYourTurn);
        }
        let events = self.machine.close()?;
        Ok(self.append_played(Taken::by_table(Action::CLOSE), events))
    }

    /// Ends the round with no result, without running any of the game's code.
    pub fn void(&mut self) -> Result<Entry, ActError> {
        if self.head.outcome.is_some() {
            return Err(ActError::NotYourTurn);
        }
        Ok(self.cut_short(Taken::by_table(Action::VOID), Outcome::void(self.seats)))
    }

    pub fn seats(&self) -> u8 {
        self.seats
    }

    pub fn step(&self) -> Step {
        self.machine.step()
    }

    /// That of the last entry.
    pub fn sequence_number(&self) -> u32 {
        self.head.sequence_number
    }

    /// That of the last entry.
    pub fn hash(&self) -> Digest {
        self.head.hash
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.head.outcome.as_ref()
    }

    /// Whether the open step waits for this seat. In a window, that is a secret of the seat's.
    pub fn owes(&self, seat: Seat) -> bool {
        self.head.outcome.is_none() && self.machine.owes(seat)
    }

    /// The seats that owe an answer.
    pub fn owing(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.seats).filter(|seat| self.owes(*seat))
    }

    /// Empty exactly when the viewer owes no answer.
    pub fn legal(&self, viewer: Option<Seat>) -> Vec<Action> {
        let seat = viewer.filter(|_| self.head.outcome.is_none());
        (seat.map(|seat| self.machine.legal(seat))).unwrap_or_default()
    }

    /// What the viewer may do without owing it.
    pub fn asides(&self, viewer: Option<Seat>) -> Vec<Action> {
        let seat = viewer.filter(|_| self.head.outcome.is_none());
        (seat.map(|seat| self.machine.asides(seat))).unwrap_or_default()
    }

    pub fn view(&self, viewer: Option<Seat>) -> Json {
        self.machine.view(viewer)
    }

    /// A copy of what a viewer knows, for a bot or a time-out to choose from.
    pub fn viewer(&self, viewer: Option<Seat>) -> Box<dyn Viewer> {
        self.machine.viewer(viewer)
    }

    /// The open step's timer, or `None` once the round is over.
    pub fn timer(&self) -> Option<Timer> {
        self.head.outcome.is_none().then(|| self.machine.timer())
    }

    /// The `carry` of the next round's setup.
    pub fn carry(&self) -> Json {
        match self.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Played) => self.machine.carry(),
            _ => self.carried.clone(),
        }
    }

    #[cfg(any(test, feature = "testing"))]
    pub(super) fn machine(&self) -> &dyn Machine {
        &*self.machine
    }

    fn surrender(&self, seat: Seat) -> Result<Outcome, Refusal> {
        let teams = self.machine.teams();
        if teams.sides(self.seats).len() != 2 {
            return Err(Refusal {
                reason: "no_surrender".to_owned(),
                message: "only a round of two seats or two teams can be surrendered".to_owned(),
            });
        }
        Ok(Outcome::surrender(&teams.side_of(seat), self.seats))
    }

    fn cut_short(&mut self, taken: Taken, outcome: Outcome) -> Entry {
        self.machine.set_step(self.step().next());
        self.head.outcome = Some(outcome);
        self.append(taken, Vec::new())
    }

    fn append_played(&mut self, taken: Taken, events: Vec<Addressed<Json>>) -> Entry {
        self.head.outcome = self.machine.outcome();
        self.append(taken, events)
    }

    fn append(&mut self, taken: Taken, events: Vec<Addressed<Json>>) -> Entry {
        self.head.sequence_number += 1;
        let mut entry = Entry {
            sequence_number: self.head.sequence_number,
            seat: taken.seat,
            by: taken.by,
            action_type: taken.action.action_type,
            action_data: taken.action.action_data,
            action_id: taken.action_id,
            events,
            next_step: self.step(),
            outcome: self.head.outcome.clone(),
            hash: self.head.hash,
        };
        entry.hash = entry.link(self.head.hash);
        self.head.hash = entry.hash;
        entry
    }
}
