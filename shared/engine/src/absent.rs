//! Stands in for a game that cannot be loaded, or cannot read a round's log. The round can still end.

use super::rules::Machine;
use super::{
    ActError, Action, Addressed, Level, Outcome, Rng, Seat, Setup, Step, StepKind, Timer, Viewer,
};
use crate::Json;

#[derive(Clone, Copy)]
pub(super) struct Absent(pub(super) Step);

fn absent<T>() -> Result<T, ActError> {
    Err(ActError::Fault("it cannot read this round".to_owned()))
}

impl Machine for Absent {
    fn start(&mut self, _: &Setup) -> Result<Vec<Addressed<Json>>, ActError> {
        absent()
    }

    fn act(&mut self, _: Seat, _: &Action) -> Result<(Action, Vec<Addressed<Json>>), ActError> {
        Err(ActError::NotYourTurn)
    }

    fn close(&mut self) -> Result<Vec<Addressed<Json>>, ActError> {
        absent()
    }

    fn fold(&mut self, _: &Addressed<Json>) -> Result<(), String> {
        Ok(())
    }

    fn step(&self) -> Step {
        self.0
    }

    fn set_step(&mut self, step: Step) {
        self.0 = step;
    }

    fn owes(&self, _: Seat) -> bool {
        false
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        Vec::new()
    }

    fn view(&self, _: Option<Seat>) -> Json {
        Json::null()
    }

    fn viewer(&self, _: Option<Seat>) -> Box<dyn Viewer> {
        Box::new(*self)
    }

    fn timer(&self) -> Timer {
        Timer::new(StepKind::Turn, 0)
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn carry(&self) -> Json {
        Json::null()
    }

    fn save(&self) -> Json {
        Json::null()
    }

    fn restore(&mut self, _: &Json) -> Result<(), String> {
        Ok(())
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(*self)
    }
}

impl Viewer for Absent {
    fn fold(&mut self, _: &Json) -> Result<(), String> {
        Ok(())
    }

    fn view(&self) -> Json {
        Json::null()
    }

    fn legal(&self) -> Vec<Action> {
        Vec::new()
    }

    fn bot(&self, _: Level, _: &mut Rng) -> Option<Action> {
        None
    }

    fn timeout(&self, _: &mut Rng) -> Option<Action> {
        None
    }
}
