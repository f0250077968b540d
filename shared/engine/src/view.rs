//! What one seat, or a spectator, knows.

use std::sync::Arc;

use serde::Serialize;

use super::{Game, Seat};
use crate::Json;

/// A seat's knowledge, borrowed. Legal actions, refusals, predictions and bots see nothing else.
pub struct SeatView<'a, G: Game> {
    pub config: &'a G::Config,
    pub public: &'a G::Public,
    pub seat: Seat,
    pub private: &'a G::Private,
}

impl<G: Game> Clone for SeatView<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for SeatView<'_, G> {}

impl<G: Game> SeatView<'_, G> {
    /// What the seat may do out of turn, while the round goes on.
    pub fn asides(self) -> Vec<G::Action> {
        let mut asides = G::asides(self);
        if !asides.is_empty() && G::outcome(self.config, self.public).is_some() {
            asides.clear();
        }
        asides
    }

    /// Whether the round goes on and waits for this seat.
    pub(super) fn is_due(self) -> bool {
        G::owes(self) && G::outcome(self.config, self.public).is_none()
    }
}

/// A viewer's knowledge, kept up to date by folding the events that the viewer is sent.
pub struct View<G: Game> {
    pub config: Arc<G::Config>,
    pub public: G::Public,
    /// `None` for a spectator.
    pub own: Option<(Seat, G::Private)>,
}

impl<G: Game> Clone for View<G> {
    fn clone(&self) -> Self {
        Self {
            config: self.config.clone(),
            public: self.public.clone(),
            own: self.own.clone(),
        }
    }
}

impl<G: Game> View<G> {
    /// The view before a round's first event.
    pub fn blank(config: Arc<G::Config>, seats: u8, viewer: Option<Seat>) -> Self {
        let public = G::blank(&config, seats);
        Self {
            config,
            public,
            own: viewer.map(|seat| (seat, G::Private::default())),
        }
    }

    pub fn from_json(
        config: Arc<G::Config>,
        viewer: Option<Seat>,
        json: &Json,
    ) -> Result<Self, serde_json::Error> {
        let own = viewer
            .map(|seat| json.parse().map(|private| (seat, private)))
            .transpose()?;
        Ok(Self {
            config,
            public: json.parse()?,
            own,
        })
    }

    pub fn to_json(&self) -> Json {
        write::<G>(&self.public, self.own.as_ref().map(|(_, private)| private))
    }

    pub fn seat(&self) -> Option<Seat> {
        self.own.as_ref().map(|(seat, _)| *seat)
    }

    pub fn seated(&self) -> Option<SeatView<'_, G>> {
        let (seat, private) = self.own.as_ref()?;
        Some(SeatView {
            config: &self.config,
            public: &self.public,
            seat: *seat,
            private,
        })
    }

    /// The seat's view while it owes an answer.
    pub fn due(&self) -> Option<SeatView<'_, G>> {
        self.seated().filter(|view| view.is_due())
    }

    pub fn legal(&self) -> Vec<G::Action> {
        self.due().map(G::legal).unwrap_or_default()
    }

    /// Takes in an event that this viewer was sent.
    ///
    /// Events travel without their audience, so one that is not for everyone must leave the public
    /// part as it is. The conformance suite checks that.
    pub fn fold(&mut self, event: &G::Event) {
        if let Some((seat, private)) = &mut self.own {
            G::evolve_private(&self.config, &self.public, *seat, private, event);
        }
        G::evolve_public(&self.config, &mut self.public, event);
    }
}

/// A view in JSON is one object with the fields of both parts.
pub(super) fn write<G: Game>(public: &G::Public, private: Option<&G::Private>) -> Json {
    #[derive(Serialize)]
    struct Joined<'a, Public, Private> {
        #[serde(flatten)]
        public: &'a Public,
        #[serde(flatten)]
        private: Option<&'a Private>,
    }
    Json::of(&Joined { public, private })
}
