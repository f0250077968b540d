//! What the rule book lets a viewer know, for the conformance suite.

use paizhuo_engine::{Seat, State};
use serde_json::{Value, json};

use crate::{Card, FourColor, Phase};

pub(crate) fn may_know(state: &State<FourColor>, viewer: Option<Seat>) -> Value {
    let (public, private) = (&state.public, &state.private);
    let own = viewer.map(|seat| &private[seat.index()]);
    let seats = public.players.iter().zip(private).map(|(player, private)| {
        json!({
            "cards": private.hand.len(),
            "kans": in_kans(&private.hand).len() / 3,
            "melds": player.melds,
            "discards": player.discards,
        })
    });
    let shown_at_the_end = public.settlement().map(|settlement| {
        let kans = Vec::from_iter(private.iter().map(|private| in_kans(&private.hand)));
        let win = settlement.win.as_ref();
        let win = win.map(|win| (win.seat, win.offer, &private[win.seat.index()].hand));
        json!({ "kans": kans, "win": win })
    });
    json!({
        "hand": own.map(|own| &own.hand),
        "answer": own.map(|own| &own.answer),
        "seats": seats.collect::<Vec<_>>(),
        "dealer": public.dealer,
        "dealer_card": public.dealer_card,
        "stock": state.secret.stock.len(),
        "turn": public.phase.turn(),
        "offer": public.phase.offer(),
        "window": matches!(public.phase, Phase::Window { .. }),
        "end": shown_at_the_end,
    })
}

fn in_kans(hand: &[Card]) -> Vec<&Card> {
    let alike = |card: &Card| hand.iter().filter(|it| it.face() == card.face()).count();
    hand.iter().filter(|card| alike(card) == 3).collect()
}
