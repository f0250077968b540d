//! What the easy and the normal bot answer before the play: a bid, a call, a rob or a factor.

use paizhuo_engine::Level;
use paizhuo_pieces::cards::Counts;

use crate::bidding::{self, TOP_BID};
use crate::pattern::{RANKING, Splits};
use crate::plan::{Planner, burden};
use crate::{Action, Bidding, Public, Rank, View};

/// How much lighter the usual hand is from a deck without threes and fours.
const SHORT_DECK: i32 = 13;
/// How much lighter the usual hand is once a rank is wild.
const WILDS: i32 = 11;

pub(super) fn bid(view: View<'_>, level: Level) -> Action {
    let worth = match level {
        Level::Easy => high_cards(view).saturating_sub(2),
        _ => worth(own_weight(view)),
    };
    bid_up_to(view, worth)
}

/// The most that the normal bot bids on a hand of this weight.
pub(crate) fn worth(weight: i32) -> u8 {
    match weight {
        ..=10 => 3,
        11..=17 => 2,
        18..=24 => 1,
        _ => 0,
    }
}

/// A call counts as a bid of 1, a first rob as 2, and any other as 3.
pub(super) fn bid_up_to(view: View<'_>, worth: u8) -> Action {
    let public = view.public;
    let points = worth.clamp(bidding::must_bid(view.config, public).into(), TOP_BID);
    let (action, to_top) = match (view.config.landlord_by(), public.caller) {
        (Bidding::Rob, None) => (Action::Call {}, 0),
        (Bidding::Rob, Some(_)) => (Action::Rob {}, 1 + public.robs.min(1)),
        _ => (Action::Bid { points }, public.bid),
    };
    match points > to_top {
        true => action,
        false => Action::Pass {},
    }
}

pub(super) fn double(view: View<'_>, level: Level) -> Action {
    let factor = match level {
        Level::Easy => 1 + u8::from(high_cards(view) >= 5),
        _ => factor(own_weight(view), view.public.landlord == Some(view.seat)),
    };
    Action::Double { factor }
}

/// A peasant needs the better hand, as the landlord has shown strength and has the lead.
pub(super) fn factor(weight: i32, is_landlord: bool) -> u8 {
    match weight + if is_landlord { 0 } else { 5 } {
        ..=-8 => 4,
        -7..=8 => 2,
        _ => 1,
    }
}

/// Twos, jokers and bombs.
pub(crate) fn high_cards(view: View<'_>) -> u8 {
    let hand: Counts = view.private.hand.counts();
    let high = Rank::all().filter(|rank| *rank >= Rank::TWO);
    high.map(|rank| hand.get(rank)).sum::<u8>() + hand.exactly(4).len()
}

pub(crate) fn own_weight(view: View<'_>) -> i32 {
    let (public, splits) = (view.public, &Splits::new(RANKING));
    let wild = public.wild;
    let hand = Planner { wild, splits }.resolve(view.private.hand.counts());
    weight(public, hand)
}

/// The burden of a hand whose wilds are resolved, on the scale of the plain game for three.
pub(super) fn weight(public: &Public, hand: Counts) -> i32 {
    burden(&RANKING.split(hand).plays)
        + SHORT_DECK * i32::from(public.size() == 2)
        + WILDS * i32::from(public.wild.is_some())
}
