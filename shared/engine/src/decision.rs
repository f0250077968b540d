//! The whole state of a round, and the only way in which a game changes it.

use serde::{Deserialize, Serialize};

use super::{Addressed, Audience, Game, Rng, Seat, SeatView};

/// All three parts. No wire type holds one of these.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct State<G: Game> {
    pub public: G::Public,
    /// By seat.
    pub private: Vec<G::Private>,
    pub secret: G::Secret,
}

impl<G: Game> Clone for State<G> {
    fn clone(&self) -> Self {
        Self {
            public: self.public.clone(),
            private: self.private.clone(),
            secret: self.secret.clone(),
        }
    }
}

impl<G: Game> State<G> {
    pub fn blank(config: &G::Config, seats: u8) -> Self {
        Self {
            public: G::blank(config, seats),
            private: vec![G::Private::default(); seats.into()],
            secret: G::Secret::default(),
        }
    }

    pub fn seats(&self) -> u8 {
        self.private.len() as u8
    }

    pub fn view<'a>(&'a self, config: &'a G::Config, seat: Seat) -> Option<SeatView<'a, G>> {
        let private = self.private.get(seat.index())?;
        Some(SeatView {
            config,
            public: &self.public,
            seat,
            private,
        })
    }

    pub fn fold(&mut self, config: &G::Config, to: Audience, event: &G::Event) {
        for (seat, private) in Seat::all(self.seats()).zip(&mut self.private) {
            if to.includes(Some(seat)) {
                G::evolve_private(config, &self.public, seat, private, event);
            }
        }
        if to == Audience::Everyone {
            G::evolve_public(config, &mut self.public, event);
        }
        G::evolve_secret(config, &mut self.secret, event);
    }
}

/// One decision in progress. Each event is folded in as it is emitted, so later rules see its effect.
pub struct Decision<'a, G: Game> {
    pub(super) config: &'a G::Config,
    pub(super) state: &'a mut State<G>,
    pub(super) rng: Rng,
    pub(super) events: Vec<Addressed<G::Event>>,
    pub(super) step_stays_open: bool,
}

impl<'a, G: Game> Decision<'a, G> {
    pub fn config(&self) -> &'a G::Config {
        self.config
    }

    pub fn seats(&self) -> u8 {
        self.state.seats()
    }

    pub fn public(&self) -> &G::Public {
        &self.state.public
    }

    /// Every seat's view, in playing order.
    pub fn views(&self) -> impl Iterator<Item = SeatView<'_, G>> {
        Seat::all(self.seats()).filter_map(|seat| self.view(seat))
    }

    pub fn view(&self, seat: Seat) -> Option<SeatView<'_, G>> {
        self.state.view(self.config, seat)
    }

    pub fn secret(&self) -> &G::Secret {
        &self.state.secret
    }

    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    pub fn emit(&mut self, to: Audience, event: G::Event) {
        self.state.fold(self.config, to, &event);
        self.events.push(Addressed { event, to });
    }

    pub fn tell_everyone(&mut self, event: G::Event) {
        self.emit(Audience::Everyone, event);
    }

    pub fn tell(&mut self, seat: Seat, event: G::Event) {
        self.emit(Audience::of([seat]), event);
    }

    pub fn tell_nobody(&mut self, event: G::Event) {
        self.emit(Audience::NOBODY, event);
    }

    /// For an answer to a step that several seats share.
    pub fn keep_step_open(&mut self) {
        self.step_stays_open = true;
    }

    /// For an aside that changes what is to be decided.
    pub fn close_step(&mut self) {
        self.step_stays_open = false;
    }
}
