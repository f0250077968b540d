//! A round in a game's own types, with no JSON and no hashes: the core of [`super::Round`], and all
//! that a simulation needs.

use std::sync::Arc;

use super::decision::State;
use super::{
    ActError, Addressed, Decision, Digest, Game, Outcome, Refusal, Rejection, Rng, Seat, SeatView,
    Step, View,
};

pub type Events<G> = Vec<Addressed<<G as Game>::Event>>;

pub struct Play<G: Game> {
    pub config: Arc<G::Config>,
    pub state: State<G>,
    pub step: Step,
    seed: Digest,
}

impl<G: Game> Clone for Play<G> {
    fn clone(&self) -> Self {
        Self {
            config: self.config.clone(),
            state: self.state.clone(),
            ..*self
        }
    }
}

impl<G: Game> Play<G> {
    /// A round before its deal.
    pub fn new(config: Arc<G::Config>, seats: u8, seed: Digest) -> Self {
        let state = State::<G>::blank(&config, seats);
        Self {
            config,
            state,
            step: Step::default(),
            seed,
        }
    }

    pub fn start(
        &mut self,
        loadouts: &[G::Loadout],
        carry: Option<&G::Carry>,
    ) -> Result<Events<G>, ActError> {
        self.decide(None, |decision| G::setup(decision, loadouts, carry))
    }

    pub fn act(&mut self, seat: Seat, action: &G::Action) -> Result<Events<G>, ActError> {
        if self.asides(seat).contains(action) {
            return self.decide(Some(seat), |decision| {
                decision.keep_step_open();
                G::decide(decision, seat, action)
            });
        }
        let view = self.due(seat).ok_or(ActError::NotYourTurn)?;
        G::check(view, action).map_err(|refusal| Refusal::of(&refusal))?;
        self.decide(Some(seat), |decision| G::decide(decision, seat, action))
    }

    pub fn close(&mut self) -> Result<Events<G>, ActError> {
        if self.outcome().is_some() || self.first_due().is_some() {
            return Err(ActError::NotYourTurn);
        }
        self.decide(None, G::close)
    }

    pub fn asides(&self, seat: Seat) -> Vec<G::Action> {
        let view = self.state.view(&self.config, seat);
        view.map(SeatView::asides).unwrap_or_default()
    }

    /// The view of a seat that owes an answer.
    pub fn due(&self, seat: Seat) -> Option<SeatView<'_, G>> {
        self.state
            .view(&self.config, seat)
            .filter(|view| view.is_due())
    }

    pub fn first_due(&self) -> Option<SeatView<'_, G>> {
        Seat::all(self.state.seats()).find_map(|seat| self.due(seat))
    }

    pub fn view(&self, viewer: Option<Seat>) -> View<G> {
        let own =
            viewer.and_then(|seat| Some((seat, self.state.private.get(seat.index())?.clone())));
        View {
            config: self.config.clone(),
            public: self.state.public.clone(),
            own,
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        G::outcome(&self.config, &self.state.public)
    }

    fn decide(
        &mut self,
        seat: Option<Seat>,
        rule: impl FnOnce(&mut Decision<'_, G>) -> Result<(), Rejection<G::Refusal>>,
    ) -> Result<Events<G>, ActError> {
        let mut decision = Decision {
            config: &*self.config,
            state: &mut self.state,
            rng: Rng::for_decision(self.seed, self.step, seat),
            events: Vec::new(),
            step_stays_open: false,
        };
        match rule(&mut decision) {
            Ok(()) => {}
            Err(Rejection::Refused(refusal)) if seat.is_some() && decision.events.is_empty() => {
                return Err(Refusal::of(&refusal).into());
            }
            Err(Rejection::Refused(refusal)) => return Err(ActError::Fault(refusal.to_string())),
            Err(Rejection::Fault(cause)) => return Err(ActError::Fault(cause)),
        }
        let events = decision.events;
        if !decision.step_stays_open || self.outcome().is_some() {
            self.step = self.step.next();
        }
        Ok(events)
    }
}
