//! The cards that a seat cannot see, dealt out to fit the kans, melds and discards.

use paizhuo_engine::{Rng, Seat};

use super::sketch::Sketch;
use crate::hand::Hand;
use crate::tally::Tally;
use crate::{Config, Face, Player, SEATS, Sight};

/// The other hands and the stock, as they could be.
pub(super) fn deal<'a>(
    view: Sight<'_>,
    open: &Sketch<'a>,
    mut unseen: Tally,
    rng: &mut Rng,
) -> (Sketch<'a>, Vec<Face>) {
    let (mut sketch, public) = (*open, view.public);
    let others = || {
        let seats = Seat::all(SEATS).zip(&public.players);
        seats.filter(|(seat, _)| *seat != view.seat)
    };
    for (seat, player) in others() {
        let hand = &mut sketch.hands[seat.index()];
        for _ in 0..player.kans {
            let face = pick_kan(unseen, rng);
            if let Some((face, left)) =
                face.and_then(|face| Some((face, unseen.without(&[face; 3])?)))
            {
                (hand.kans, unseen) = (hand.kans.with(face), left);
            }
        }
        if let Some(card) = public.dealer_card.filter(|_| seat == public.dealer) {
            hand.loose = hand.loose.with(card.face());
        }
    }
    let mut pool: Vec<Face> = unseen.each().collect();
    for (seat, player) in others() {
        rng.shuffle(&mut pool);
        let hand = &mut sketch.hands[seat.index()];
        fill(view.config, hand, player, &mut pool);
    }
    rng.shuffle(&mut pool);
    (sketch, pool)
}

/// A face is as likely as the ways in which three of its unseen copies can be chosen.
fn pick_kan(unseen: Tally, rng: &mut Rng) -> Option<Face> {
    let ways = |face| {
        let copies = u32::from(unseen[face]);
        copies * copies.saturating_sub(1) * copies.saturating_sub(2) / 6
    };
    let mut left = rng.below(unseen.faces().map(ways).sum());
    unseen.faces().find(|face| {
        left.checked_sub(ways(*face))
            .map(|rest| left = rest)
            .is_none()
    })
}

/// A hand is tidier than chance, as its owner has discarded the worst of it. So it is dealt that
/// many more cards, and gives the worst back.
fn fill(config: &Config, hand: &mut Hand, player: &Player, pool: &mut Vec<Face>) {
    let has = hand.loose.total() + 3 * hand.kans.total();
    let discarded = player.melds.len().min(8);
    let mut wanted = usize::from(player.concealed).saturating_sub(has) + discarded;
    pool.retain(|face| {
        // Three alike would be a kan, and those have been counted.
        let fits = wanted > 0 && hand.loose[*face] < 2 && hand.kans[*face] == 0;
        if fits {
            (hand.loose, wanted) = (hand.loose.with(*face), wanted - 1);
        }
        !fits
    });
    for _ in wanted..discarded {
        if let Some((face, left)) = Sketch::worst_card(config, *hand) {
            *hand = left;
            pool.push(face);
        }
    }
}
