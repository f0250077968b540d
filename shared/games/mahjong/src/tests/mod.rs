//! The rule book on arranged positions, and properties of seeded hands and rounds.

mod bots;
mod configs;
mod house_rules;
mod properties;
mod rounds;
mod scoring;
mod table;
mod turns;

use paizhuo_engine::{Seat, State};
use serde_json::{Value, json};

use crate::{Mahjong, Phase};

/// What the rule book lets a viewer know, for the conformance suite.
pub(crate) fn may_know(state: &State<Mahjong>, viewer: Option<Seat>) -> Value {
    let (public, private) = (&state.public, &state.private);
    let own = viewer.map(|seat| &private[seat.index()]);
    let seats = public.players.iter().zip(private).map(|(player, private)| {
        json!({
            "tiles": private.hand.len(),
            "void": player.void,
            "melds": player.melds,
            "discards": player.discards,
            "hand_at_the_end": (public.phase == Phase::Over).then_some(&private.hand),
        })
    });
    let wins = (public.wins.iter()).map(|win| (win.seat, win.card, win.source, win.fan));
    json!({
        "own": own.map(|own| (&own.hand, own.drawn, &own.received, &own.answer)),
        "seats": Vec::from_iter(seats),
        "dealer": public.dealer,
        "wall": state.secret.wall.len(),
        "phase": public.phase,
        "wins": Vec::from_iter(wins),
        "paid": Vec::from_iter(public.ledger.iter().map(|line| &line.payments)),
    })
}
