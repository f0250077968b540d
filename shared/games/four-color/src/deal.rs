//! Who deals, and the deal.

use paizhuo_engine::{Audience, Decision, Rejection, Seat};
use serde::{Deserialize, Serialize};

use super::hand::{Hand, take_yus};
use super::{
    Card, Config, DealerAfterDraw, DealerAfterWin, Decided, Event, FourColor, Public, SEATS,
};

/// How the next round finds its dealer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Carry {
    Dealer(Seat),
    /// This seat flips a card, whose colour counts off the dealer from there.
    Flipper(Seat),
}

pub(super) fn carry(config: &Config, public: &Public) -> Option<Carry> {
    let house = config.house;
    let opposite = |seat: Seat| seat.after(SEATS / 2, SEATS);
    let Some(win) = &public.settlement()?.win else {
        return Some(match house.dealer_after_draw {
            DealerAfterDraw::Unchanged => Carry::Dealer(public.dealer),
            DealerAfterDraw::OppositeFlips => Carry::Flipper(opposite(public.dealer)),
        });
    };
    let rule = if win.score.big {
        house.dealer_after_big_win
    } else {
        house.dealer_after_small_win
    };
    Some(match rule {
        DealerAfterWin::Unchanged => Carry::Dealer(public.dealer),
        DealerAfterWin::Winner => Carry::Dealer(win.seat),
        DealerAfterWin::OppositeWinner => Carry::Dealer(opposite(win.seat)),
        DealerAfterWin::OppositeFlips => Carry::Flipper(opposite(win.seat)),
    })
}

pub(super) fn deal(decision: &mut Decision<'_, FourColor>, carry: Option<Carry>) -> Decided {
    let config = decision.config();
    let mut stock = config.deck().to_vec();
    decision.rng().shuffle(&mut stock);
    let carry =
        carry.unwrap_or_else(|| Carry::Flipper(Seat(decision.rng().below(SEATS.into()) as u8)));
    let (Carry::Dealer(Seat(0..SEATS)) | Carry::Flipper(Seat(0..SEATS)), Some(&card)) =
        (carry, stock.last())
    else {
        return Err(Rejection::Fault(
            "the last round named a seat that the table lacks".to_owned(),
        ));
    };
    let (dealer, flipper) = match carry {
        Carry::Dealer(seat) => (seat, None),
        Carry::Flipper(seat) => (seat.after(card.colour() as u8, SEATS), Some(seat)),
    };
    decision.tell_everyone(Event::DealerChosen {
        dealer,
        card,
        flipper,
    });

    // The dealer takes first, and so gets the card that was shown.
    let mut hands: [Vec<Card>; 4] = Default::default();
    for places in 0..SEATS {
        let size = if places == 0 {
            config.dealer_cards
        } else {
            config.other_cards
        };
        hands[dealer.after(places, SEATS).index()] =
            stock.split_off(stock.len().saturating_sub(size.into()));
    }
    for (to, event) in hand_out(hands, stock) {
        decision.emit(to, event);
    }
    Ok(())
}

/// The events that give each seat its cards, and lay its yu face up.
pub(super) fn hand_out(mut hands: [Vec<Card>; 4], stock: Vec<Card>) -> Vec<(Audience, Event)> {
    let (mut events, mut yus) = (Vec::new(), Vec::new());
    let sizes = hands.each_ref().map(|hand| hand.len() as u8);
    for (seat, hand) in Seat::all(SEATS).zip(&mut hands) {
        hand.sort_unstable();
        let cards = hand.clone();
        events.push((Audience::of([seat]), Event::HandDealt { cards }));
        for group in take_yus(hand) {
            yus.push((Audience::Everyone, Event::YuShown { seat, group }));
        }
    }
    let kans = hands.map(|hand| Hand::of(&hand).kans.total() as u8);
    let dealt = Event::Dealt {
        hands: sizes,
        kans,
        stock: stock.len() as u8,
    };
    events.push((Audience::NOBODY, Event::StockLaid { cards: stock }));
    events.push((Audience::Everyone, dealt));
    events.append(&mut yus);
    events
}
