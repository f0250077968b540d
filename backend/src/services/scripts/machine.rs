//! A running round of a logic file. Only deciding runs the script: its events hold the state and
//! every view, so a round is loaded, shown and replayed without it.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::script::{Event, REFUSED};
use paizhuo_shared::engine::{
    ActError, Action, Addressed, Audience, Digest, Machine, Outcome, Refusal, Seat, Setup, Step,
    StepKind, Timer, Viewer,
};
use serde::{Deserialize, Serialize};

use super::rules::{Logic, ScriptViewer, legal_in, normalise};
use super::script::{Failure, Position};
use super::wire::Key;

/// The `reason` for refusing an action on which the script threw.
const FAILED: &str = "script_failed";
const MOST_ACTIONS: u32 = 10_000;
/// For the events of one round, all of which a record holds.
const MOST_BYTES: u64 = 64 << 20;

type Events = Vec<Addressed<Json>>;

#[derive(Clone)]
pub(super) struct ScriptMachine {
    logic: Arc<Logic>,
    seed: Digest,
    step: Step,
    folded: Folded,
    outcome: Option<Outcome>,
    /// Listed actions that did not work in this state. Trying one again runs nothing.
    refused: Vec<(Seat, Action, Refusal)>,
    last_failure: Option<String>,
}

/// All that the events so far add up to.
#[derive(Clone, Serialize, Deserialize)]
struct Folded {
    state: Json,
    /// How many actions each seat has taken.
    taken: Vec<u32>,
    spectator: Json,
    /// By seat: its view, and the actions that this lists.
    seats: Vec<(Json, Vec<Action>)>,
    bytes: u64,
}

fn refusal(reason: &str, message: &str) -> Refusal {
    Refusal {
        reason: reason.to_owned(),
        message: message.to_owned(),
    }
}

impl From<Failure> for ActError {
    fn from(failure: Failure) -> Self {
        match failure.lasting {
            true => Self::Fault(failure.note.to_string()),
            false => Self::Unavailable(failure.note.to_string()),
        }
    }
}

impl ScriptMachine {
    pub(super) fn new(logic: Arc<Logic>, seats: u8, seed: Digest) -> Self {
        let folded = Folded {
            state: Json::null(),
            taken: vec![0; seats.into()],
            spectator: Json::empty_object(),
            seats: vec![(Json::empty_object(), Vec::new()); seats.into()],
            bytes: 0,
        };
        Self {
            logic,
            seed,
            step: Step::default(),
            folded,
            outcome: None,
            refused: Vec::new(),
            last_failure: None,
        }
    }

    /// The cause of the last refusal that was the script's failure. It is not for players.
    pub(super) fn last_failure(&self) -> Option<String> {
        self.last_failure.clone()
    }

    fn seats(&self) -> u8 {
        self.folded.seats.len() as u8
    }

    fn listed(&self, seat: Seat) -> &[Action] {
        self.folded
            .seats
            .get(seat.index())
            .map_or(&[], |(_, legal)| legal)
    }

    fn earlier_refusal(&self, seat: Seat, action: &Action) -> Option<&Refusal> {
        let mut refused = self.refused.iter();
        let found = refused.find(|(by, tried, _)| *by == seat && tried == action);
        found.map(|(_, _, refusal)| refusal)
    }

    /// Each action of a seat has its own, whatever the order in which sealed answers arrive.
    fn key(&self, seat: Seat) -> Key {
        let taken = self.folded.taken.get(seat.index()).copied().unwrap_or(0);
        Digest::of(&[&self.seed.0, b"action", &[seat.0], &taken.to_be_bytes()]).0
    }

    fn check_length(&self) -> Result<(), Failure> {
        let cause = if self.folded.taken.iter().sum::<u32>() >= MOST_ACTIONS {
            format!("the round has not ended after {MOST_ACTIONS} actions")
        } else if self.folded.bytes > MOST_BYTES {
            format!("the round has not ended, and its states and views fill {MOST_BYTES} bytes")
        } else {
            return Ok(());
        };
        Err(self.logic.script.blame("outcome", None, cause))
    }

    /// Where a listed action leads, or the script's own words for why it is refused.
    fn attempt(&self, seat: Seat, action: &Action) -> Result<Result<Position, String>, Failure> {
        let (script, state) = (&self.logic.script, &self.folded.state);
        if let Some(function) = self.logic.validator(&action.action_type)
            && let Some(objection) = script.validate(function, state, seat, action)?
        {
            return Ok(Err(objection));
        }
        script
            .apply(state, seat, action, self.seats(), self.key(seat))
            .map(Ok)
    }

    /// Remembers a refusal. Once every listed action has had one, the round cannot go on.
    fn refuse(&mut self, seat: Seat, action: Action, refusal: Refusal) -> ActError {
        self.refused.push((seat, action, refusal.clone()));
        let hopeless = |seat| {
            let mut listed = self.listed(seat).iter();
            listed.all(|action| self.earlier_refusal(seat, action).is_some())
        };
        if Seat::all(self.seats()).all(hopeless) {
            // The host has been told of a failure, under the function that threw.
            let failed = self.refused.iter().any(|(.., it)| it.reason == FAILED);
            if let Some(failure) = self.last_failure.clone().filter(|_| failed) {
                return ActError::Fault(failure);
            }
            let cause = "every action that it lists has been refused";
            return self.logic.script.blame("legal", None, cause).into();
        }
        refusal.into()
    }

    /// Tells each viewer whose view has changed, and nobody the state.
    fn move_to(&mut self, position: Position, taken: Vec<u32>) -> Result<Events, ActError> {
        let Position {
            state,
            outcome,
            spectator,
            seats,
        } = position;
        let seated = Seat::all(self.seats()).map(Some).zip(seats);
        let changed = [(None, spectator)].into_iter().chain(seated);
        let changed = changed.filter(|(viewer, view)| self.view(*viewer) != *view);
        let views = changed.map(|(viewer, view)| {
            let to = viewer.map_or(Audience::Spectators, |seat| Audience::of([seat]));
            (to, Event::View(view))
        });
        let events: Events = views
            .chain([(Audience::NOBODY, Event::State { state, taken })])
            .map(|(to, event)| Addressed {
                event: Json::canonical(&event),
                to,
            })
            .collect();
        for event in &events {
            self.fold(event).map_err(ActError::Fault)?;
        }
        self.outcome = outcome;
        Ok(events)
    }
}

impl Machine for ScriptMachine {
    fn start(&mut self, setup: &Setup) -> Result<Events, ActError> {
        let (script, seats) = (&self.logic.script, setup.seats);
        if !script.description.meta.seats.contains(seats) {
            return Err(ActError::Malformed(format!(
                "setup.seats: this rule is not for {seats}"
            )));
        }
        let key = Digest::of(&[&self.seed.0, b"setup"]).0;
        let position = script.setup(&self.logic.config, seats, key)?;
        self.step = self.step.next();
        self.move_to(position, self.folded.taken.clone())
    }

    fn act(&mut self, seat: Seat, action: &Action) -> Result<(Action, Events), ActError> {
        let action = normalise(action).map_err(ActError::Malformed)?;
        if !self.owes(seat) {
            return Err(ActError::NotYourTurn);
        }
        if !self.listed(seat).contains(&action) {
            return Err(refusal("not_listed", "this is not one of the legal actions").into());
        }
        if let Some(refusal) = self.earlier_refusal(seat, &action) {
            return Err(refusal.clone().into());
        }
        self.check_length()?;
        let position = match self.attempt(seat, &action) {
            Ok(Ok(position)) => position,
            Ok(Err(objection)) => {
                return Err(self.refuse(seat, action, refusal(REFUSED, &objection)));
            }
            Err(failure) if !failure.lasting => return Err(failure.into()),
            Err(Failure { note, .. }) => {
                self.last_failure = Some(note.to_string());
                // What was thrown may name a hidden card.
                let refusal = refusal(FAILED, "the game's script failed on this action");
                return Err(self.refuse(seat, action, refusal));
            }
        };
        let others = Seat::all(self.seats()).filter(|other| *other != seat && self.owes(*other));
        let others: Vec<_> = others.collect();
        let counts = Seat::all(self.seats()).zip(&self.folded.taken);
        let taken = counts
            .map(|(by, count)| count + u32::from(by == seat))
            .collect();
        let events = self.move_to(position, taken)?;
        if self.owes(seat) || !others.into_iter().any(|other| self.owes(other)) {
            self.step = self.step.next();
        }
        Ok((action, events))
    }

    fn close(&mut self) -> Result<Events, ActError> {
        if Seat::all(self.seats()).any(|seat| self.owes(seat)) {
            return Err(ActError::NotYourTurn);
        }
        let cause = "no seat has an action, and `outcome` says that the round goes on";
        Err(self.logic.script.blame("legal", None, cause).into())
    }

    fn fold(&mut self, Addressed { event, to }: &Addressed<Json>) -> Result<(), String> {
        let seats = Seat::all(self.seats());
        let folded = &mut self.folded;
        folded.bytes += event.as_str().len() as u64;
        match event.parse().map_err(|error| error.to_string())? {
            Event::State { state, taken } => {
                (folded.state, folded.taken) = (state, taken);
                self.refused.clear();
            }
            Event::View(view) if to.includes(None) => folded.spectator = view,
            Event::View(view) => {
                let told = seats
                    .zip(&mut folded.seats)
                    .filter(|(seat, _)| to.includes(Some(*seat)));
                told.for_each(|(_, known)| *known = (view.clone(), legal_in(&view)));
            }
        }
        Ok(())
    }

    fn step(&self) -> Step {
        self.step
    }

    fn set_step(&mut self, step: Step) {
        self.step = step;
    }

    fn owes(&self, seat: Seat) -> bool {
        !self.listed(seat).is_empty()
    }

    fn legal(&self, seat: Seat) -> Vec<Action> {
        self.listed(seat).to_vec()
    }

    fn view(&self, viewer: Option<Seat>) -> Json {
        let own = viewer.and_then(|seat| self.folded.seats.get(seat.index()));
        own.map_or(&self.folded.spectator, |(view, _)| view).clone()
    }

    fn viewer(&self, viewer: Option<Seat>) -> Box<dyn Viewer> {
        let own = self.refused.iter().filter(|(by, ..)| Some(*by) == viewer);
        Box::new(ScriptViewer {
            logic: self.logic.clone(),
            view: self.view(viewer),
            refused: own.map(|(_, action, _)| action.clone()).collect(),
        })
    }

    /// Every step has the same one, since how many seats are asked may be a secret.
    fn timer(&self) -> Timer {
        Timer::new(StepKind::Turn, self.logic.turn_seconds())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome.clone()
    }

    fn carry(&self) -> Json {
        Json::null()
    }

    fn save(&self) -> Json {
        Json::of(&self.folded)
    }

    fn restore(&mut self, saved: &Json) -> Result<(), String> {
        self.folded = saved.parse().map_err(|error| error.to_string())?;
        Ok(())
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
