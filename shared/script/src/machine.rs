//! A running round of a logic file. Only deciding runs the script: its events add up to the state
//! and every view, so a round is loaded, shown and replayed without it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use paizhuo_engine::script::{BETWEEN_LANGUAGES, Choice, REFUSED, Seen};
use paizhuo_engine::{
    ActError, Action, Addressed, Digest, Json, Localised, Machine, Outcome, Refusal, Seat, Setup,
    Step, StepKind, Teams, Timer, Viewer,
};
use serde_json::Value;

use crate::folded::{Events, Folded};
use crate::rules::{Logic, normalise};
use crate::script::{Failure, Position};
use crate::shapes;
use crate::viewer::{ScriptViewer, actions_in};
use crate::wire::{Argument, Call};

/// The `reason` for refusing an action on which the script threw.
const FAILED: &str = "script_failed";
const MOST_ACTIONS: u32 = 10_000;
/// For the events of one round, all of which a record holds.
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub(crate) struct ScriptMachine {
    logic: Arc<Logic>,
    seed: Digest,
    step: Step,
    folded: Folded,
    outcome: Option<Outcome>,
    /// Listed actions that did not work in this state. Trying one again runs nothing.
    refused: Vec<(Seat, Action, Refusal)>,
    last_failure: Option<String>,
}

/// Why an action leads nowhere.
enum Stop {
    Refused(Refusal),
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

fn refusal(reason: &str, message: &str) -> Refusal {
    Refusal {
        reason: reason.to_owned(),
        message: message.to_owned(),
    }
}

/// A verdict that refuses, in the script's own words if it has any.
fn objection(verdict: &Value) -> Stop {
    let standard = || Localised::new("现在不能这样走。", "That move is not allowed now.");
    let Localised { zh, en } = shapes::localised(verdict).unwrap_or_else(standard);
    let words = match zh == en {
        true => en,
        false => [zh, en].join(BETWEEN_LANGUAGES),
    };
    Stop::Refused(refusal(REFUSED, &words))
}

/// Whether an action is `{ cards }`, of a type that has examples, with different pieces that the seat can see.
fn is_selection(seen: &Seen, action_type: &str, data: &Value) -> bool {
    let mut choices = seen.listed().iter().map(Choice);
    let is_judged = choices.any(|it| it.is("example") && it.action_type() == action_type);
    let is_alone = data.as_object().is_some_and(|fields| fields.len() == 1);
    let Some(cards) = data["cards"].as_array().filter(|_| is_judged && is_alone) else {
        return false;
    };
    let zones = seen.fields().get("zones").and_then(Value::as_array);
    let pieces = zones.into_iter().flatten().flat_map(shapes::pieces_in);
    let mut ids: HashSet<_> = pieces.filter_map(|it| it.get("id")).collect();
    !cards.is_empty() && cards.iter().all(|card| ids.remove(card))
}

impl ScriptMachine {
    pub(crate) fn new(logic: Arc<Logic>, seats: u8, seed: Digest) -> Self {
        Self {
            logic,
            seed,
            step: Step::default(),
            folded: Folded::new(seats),
            outcome: None,
            refused: Vec::new(),
            last_failure: None,
        }
    }

    /// The cause of the last refusal that was the script's failure. It is not for players.
    pub(crate) fn last_failure(&self) -> Option<String> {
        self.last_failure.clone()
    }

    fn owing(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.folded.seats()).filter(|seat| self.owes(*seat))
    }

    fn earlier_refusal(&self, seat: Seat, action: &Action) -> Option<&Refusal> {
        let mut refused = self.refused.iter();
        let found = refused.find(|(by, tried, _)| *by == seat && tried == action);
        found.map(|(_, _, refusal)| refusal)
    }

    fn check_length(&self) -> Result<(), Failure> {
        let Folded { taken, closed, .. } = &self.folded;
        let cause = if taken.iter().sum::<u32>().max(*closed) >= MOST_ACTIONS {
            format!("the round has not ended after {MOST_ACTIONS} actions")
        } else if self.folded.bytes > MOST_BYTES {
            format!("the round has not ended, and its states and views fill {MOST_BYTES} bytes")
        } else {
            return Ok(());
        };
        Err(self.logic.script.blame("outcome", None, cause))
    }

    /// Where an action leads: to `None` in a window, where it is only an answer.
    fn attempt(&self, seat: Seat, action: &Action, listed: bool) -> Result<Option<Position>, Stop> {
        let (script, state) = (&self.logic.script, &self.folded.state);
        if !listed {
            let verdict = script.verdict("judgeSelection", state, seat, action)?;
            if verdict != true {
                return Err(objection(&verdict));
            }
        }
        if let Some(function) = self.logic.validator(&action.action_type) {
            let verdict = script.verdict(function, state, seat, action)?;
            let refuses = verdict == false || shapes::localised(&verdict).is_some();
            if verdict.is_string() || refuses && self.logic.version > 1 {
                return Err(objection(&verdict));
            }
        }
        if self.folded.window.is_some() {
            return Ok(None);
        }
        // Each action of a seat has its own chance, whatever the order in which sealed answers arrive.
        let taken = self.folded.taken.get(seat.index()).copied().unwrap_or(0);
        let key = Digest::of(&[&self.seed.0, b"action", &[seat.0], &taken.to_be_bytes()]).0;
        let arguments = [
            Argument::Data(state.clone()),
            Argument::of(&seat),
            Argument::of(action),
            Argument::Random(key),
        ];
        let call = Call::function("apply", arguments);
        Ok(Some(script.advance(call, self.folded.seats())?))
    }

    /// Remembers a refusal. Once every listed action has had one, the round cannot go on.
    fn refuse(&mut self, seat: Seat, action: Action, refusal: Refusal) -> ActError {
        if !self.legal(seat).contains(&action) {
            return refusal.into();
        }
        self.refused.push((seat, action, refusal.clone()));
        let hopeless = |seat| {
            let mut listed = self.legal(seat).into_iter();
            listed.all(|action| self.earlier_refusal(seat, &action).is_some())
        };
        if self.owing().all(hopeless) {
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

    fn move_to(&mut self, mut position: Position, by: Option<Seat>) -> Result<Events, ActError> {
        let (logic, folded) = (&self.logic, &mut self.folded);
        self.outcome = position.outcome.take();
        self.refused.clear();
        let events = match logic.version {
            1 => folded.replace_with(position, by),
            _ => folded.move_to(position, by, logic.facts(folded.seats()), logic.meta().open),
        };
        events.map_err(ActError::Fault)
    }
}

impl Machine for ScriptMachine {
    fn start(&mut self, Setup { seats, carry, .. }: &Setup) -> Result<Events, ActError> {
        if !self.logic.meta().seats.contains(*seats) {
            let cause = format!("setup.seats: this rule is not for {seats}");
            return Err(ActError::Malformed(cause));
        }
        let config = self.logic.config.clone();
        let inputs = [
            ("carry", carry.clone()),
            ("config", config),
            ("seats", Json::of(seats)),
        ];
        let inputs = Json::of(&BTreeMap::from(inputs));
        let key = Digest::of(&[&self.seed.0, b"setup"]).0;
        let position = match self
            .logic
            .script
            .advance(Call::Setup { inputs, key }, *seats)
        {
            // The carry may be from another revision of the file. The table then deals without it.
            Err(failure) if failure.lasting && !carry.is_null() => {
                return Err(ActError::Malformed(format!("setup.carry: {failure}")));
            }
            position => position?,
        };
        self.step = self.step.next();
        self.move_to(position, None)
    }

    fn act(&mut self, seat: Seat, action: &Action) -> Result<(Action, Events), ActError> {
        let action = normalise(action).map_err(ActError::Malformed)?;
        if !self.owes(seat) {
            return Err(ActError::NotYourTurn);
        }
        let seen = self.folded.seen(Some(seat));
        let (action_type, data) = (&action.action_type, action.action_data.parse());
        let data = data.unwrap_or_default();
        let listed = (seen.listed().iter()).any(|it| Choice(it).allows(action_type, &data));
        if !listed && !is_selection(&seen, action_type, &data) {
            return Err(refusal("not_listed", "this is not one of the legal actions").into());
        }
        if let Some(refusal) = self.earlier_refusal(seat, &action) {
            return Err(refusal.clone().into());
        }
        self.check_length()?;
        let position = match self.attempt(seat, &action, listed) {
            Ok(Some(position)) => position,
            Ok(None) => {
                let events = self.folded.answer(seat, action.clone());
                return Ok((action, events.map_err(ActError::Fault)?));
            }
            Err(Stop::Refused(refusal)) => return Err(self.refuse(seat, action, refusal)),
            Err(Stop::Failed(failure)) if !failure.lasting => return Err(failure.into()),
            Err(Stop::Failed(failure)) => {
                self.last_failure = Some(failure.to_string());
                // What was thrown may name a hidden card.
                let refusal = refusal(FAILED, "the game's script failed on this action");
                return Err(self.refuse(seat, action, refusal));
            }
        };
        let others: Vec<_> = self.owing().filter(|other| *other != seat).collect();
        let events = self.move_to(position, Some(seat))?;
        let waits = others.into_iter().any(|other| self.owes(other));
        if self.owes(seat) || !waits || self.folded.window.is_some() {
            self.step = self.step.next();
        }
        Ok((action, events))
    }

    fn close(&mut self) -> Result<Events, ActError> {
        if self.owing().next().is_some() {
            return Err(ActError::NotYourTurn);
        }
        let (script, folded) = (&self.logic.script, &self.folded);
        if folded.window.is_none() {
            let cause = "no seat has an action, and `outcome` says that the round goes on";
            return Err(script.blame("legal", None, cause).into());
        }
        self.check_length()?;
        let key = Digest::of(&[&self.seed.0, b"window", &folded.closed.to_be_bytes()]).0;
        let arguments = [
            Argument::Data(folded.state.clone()),
            Argument::of(&folded.answers),
            Argument::Random(key),
        ];
        let position =
            script.advance(Call::function("resolveClaims", arguments), folded.seats())?;
        self.step = self.step.next();
        self.move_to(position, None)
    }

    fn fold(&mut self, event: &Addressed<Json>) -> Result<(), String> {
        self.refused.clear();
        self.folded.fold(event)
    }

    fn step(&self) -> Step {
        self.step
    }

    fn set_step(&mut self, step: Step) {
        self.step = step;
    }

    fn owes(&self, seat: Seat) -> bool {
        self.folded.owes(seat)
    }

    fn legal(&self, seat: Seat) -> Vec<Action> {
        match self.owes(seat) {
            true => actions_in(self.folded.view(Some(seat))),
            false => Vec::new(),
        }
    }

    fn teams(&self) -> Teams {
        self.logic.meta().teams(self.folded.seats())
    }

    fn view(&self, viewer: Option<Seat>) -> Json {
        self.folded.view(viewer).clone()
    }

    fn viewer(&self, viewer: Option<Seat>) -> Box<dyn Viewer> {
        let own = self.refused.iter().filter(|(by, ..)| Some(*by) == viewer);
        Box::new(ScriptViewer {
            logic: self.logic.clone(),
            seat: viewer,
            view: self.view(viewer),
            refused: own.map(|(_, action, _)| action.clone()).collect(),
        })
    }

    /// Every step but a window has the same one, since how many seats are asked may be a secret.
    fn timer(&self) -> Timer {
        match self.folded.window {
            Some(window) => Timer {
                lead: window.lead,
                ..Timer::new(StepKind::Window, window.seconds)
            },
            None => Timer::new(StepKind::Turn, self.logic.turn_seconds()),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome.clone()
    }

    fn carry(&self) -> Json {
        self.folded.carry.clone()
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
