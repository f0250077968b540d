//! For the conformance suite: what the rule book lets a viewer know, and decks to play with.

use paizhuo_engine::{Rng, Seat, State};
use serde_json::{Value, json};

use crate::{Config, Generals, Loadout};

pub(crate) fn may_know(state: &State<Generals>, viewer: Option<Seat>) -> Value {
    let (public, private) = (&state.public, &state.private);
    let sides = public.sides.iter().enumerate().map(|(seat, side)| {
        json!({
            "troops": side.troops,
            "provisions": side.provisions,
            "cards_in_hand": private[seat].hand.len(),
            "cards_in_deck": state.secret.decks[seat].len(),
            "shown": side.spent,
        })
    });
    json!({
        "hand": viewer.map(|seat| &private[seat.index()].hand),
        "turn": (public.turn, public.active, public.moves),
        "sides": Vec::from_iter(sides),
        "fields": public.units,
    })
}

/// Decks that between them hold every card that a deck may.
pub(crate) fn sample_loadouts(config: &Config) -> Vec<Loadout> {
    let collectible = config.cards().iter().filter(|card| card.is_collectible());
    let mut cards = Vec::from_iter(collectible.map(|card| card.id));
    Rng::from_number(1).shuffle(&mut cards);
    let size = config.numbers.deck_size.into();
    let deck = |start| {
        let dealt = cards.iter().cycle().skip(start).take(size);
        Loadout {
            cards: Some(dealt.copied().collect()),
        }
    };
    (0..cards.len()).step_by(size).map(deck).collect()
}
