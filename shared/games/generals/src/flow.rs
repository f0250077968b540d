//! Joins the battle to the engine: takes the state in, and sends each event to its audience.

use paizhuo_engine::{Decision, Seat};
use serde::{Deserialize, Serialize};

use super::battle::{Battle, World};
use super::{Event, Generals, Loadout, SEATS};

/// The first turn passes from one seat to the other between rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    pub first: Seat,
}

pub(super) fn deal(
    decision: &mut Decision<'_, Generals>,
    loadouts: &[Loadout],
    carry: Option<&Carry>,
) {
    let (config, rng) = (decision.config(), decision.rng());
    let tossed = Seat(rng.below(SEATS.into()) as u8);
    let first = carry.map(|it| it.first).filter(|seat| seat.0 < SEATS);
    let decks = loadouts.iter().map(|loadout| {
        let starter = rng.pick(&config.decks).map(|deck| &deck.cards);
        let chosen = loadout.cards.as_ref().or(starter);
        let mut cards = chosen.cloned().unwrap_or_default();
        // The order in which a deck was written down has no bearing on the deal.
        cards.sort_unstable();
        rng.shuffle(&mut cards);
        cards
    });
    let decks = decks.collect();
    resolve(decision, |battle| {
        battle.deal(first.unwrap_or(tossed), decks)
    });
}

pub(super) fn resolve(
    decision: &mut Decision<'_, Generals>,
    run: impl FnOnce(Battle<'_>) -> Vec<Event>,
) {
    let private = |seat| decision.view(Seat(seat)).map(|view| view.private.clone());
    let world = World {
        public: decision.public().clone(),
        private: [0, 1].map(|seat| private(seat).unwrap_or_default()),
        secret: decision.secret().clone(),
    };
    let (config, rng) = (decision.config(), decision.rng());
    let events = run(Battle::new(config, world, &mut |bound| {
        Some(rng.below(bound))
    }));
    for event in events {
        decision.emit(event.fact.audience(), event);
    }
}
