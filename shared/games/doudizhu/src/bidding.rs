//! Who becomes the landlord: by points, or by calling and robbing.

use paizhuo_engine::Seat;

use super::{Action, Bidding, Config, Public, Refusal, View};

pub(super) const TOP_BID: u8 = 3;
/// Between two seats.
const MOST_ROBS: u8 = 4;

/// How the bidding stands after an answer.
pub(super) enum Standing {
    Open,
    PassedOut,
    Won(Seat),
}

pub(super) fn legal(view: View<'_>) -> Vec<Action> {
    let bids = (1..=TOP_BID).map(|points| Action::Bid { points });
    let all = bids.chain([Action::Call {}, Action::Rob {}, Action::Pass {}]);
    all.filter(|action| check(view, *action).is_ok()).collect()
}

pub(super) fn check(view: View<'_>, action: Action) -> Result<(), Refusal> {
    let public = view.public;
    let by_robbing = view.config.landlord_by() == Bidding::Rob;
    match action {
        Action::Pass {} if must_bid(view.config, public) => Err(Refusal::MustBid),
        Action::Bid { .. } if by_robbing => Err(Refusal::NotAtThisTable),
        Action::Call {} | Action::Rob {} if !by_robbing => Err(Refusal::NotAtThisTable),
        Action::Bid { points } if points <= public.bid || points > TOP_BID => Err(Refusal::BadBid),
        Action::Call {} if public.caller.is_some() => Err(Refusal::AlreadyCalled),
        Action::Rob {} if public.caller.is_none() => Err(Refusal::NobodyCalled),
        Action::Pass {} | Action::Bid { .. } | Action::Call {} | Action::Rob {} => Ok(()),
        Action::Double { .. } | Action::OpenHand {} | Action::PlayCards { .. } => {
            Err(Refusal::StillBidding)
        }
    }
}

pub(super) fn must_bid(config: &Config, public: &Public) -> bool {
    public.bid == 0 && u32::from(public.deals) > config.redeals
}

impl Public {
    /// The least and the most that `seat` thinks its hand worth, by its [`Self::bids`], if it has any.
    pub(super) fn worth_shown(&self, seat: Seat) -> Option<(u8, u8)> {
        let (mut shown, mut top) = (None, 0);
        for &(by, bid) in &self.bids {
            if by == seat {
                let (least, most) = shown.unwrap_or((0, TOP_BID));
                shown = Some(match bid {
                    0 => (least, most.min(top).min(TOP_BID - 1)),
                    _ => (bid.min(TOP_BID), most),
                });
            }
            top = top.max(bid);
        }
        shown
    }
}

/// Who may rob after `seat`'s call, rob or pass, if anybody.
pub(super) fn next_robber(public: &Public, seat: Seat) -> Option<Seat> {
    let (caller, next) = (public.caller?, public.after(seat));
    let has_passed = |seat| public.seat(seat).last == Some(Action::Pass {});
    if public.size() == 2 {
        let goes_on = !has_passed(seat) && !has_passed(next) && public.robs < MOST_ROBS;
        return goes_on.then_some(next);
    }
    if public.seat(next).last.is_none() {
        return Some(next);
    }
    (seat != caller && public.robs > 0).then_some(caller)
}

/// At logic version 1, a seat that had passed or been outbid was asked again.
pub(super) fn standing(public: &Public, logic_version: u32) -> Standing {
    if public.bid == 0 && public.passes >= public.size() {
        return Standing::PassedOut;
    }
    let is_over = match (public.caller, logic_version) {
        (Some(_), _) => public.turn.is_none(),
        _ if public.bid == TOP_BID => true,
        (None, 1) => public.passes >= public.size() - 1,
        (None, _) => public.seats.iter().all(|seat| seat.last.is_some()),
    };
    let top = Some(Action::Bid { points: public.bid });
    let bidder = || Seat::all(public.size()).find(|seat| public.seat(*seat).last == top);
    match public.claimant.or_else(bidder) {
        Some(seat) if is_over => Standing::Won(seat),
        _ => Standing::Open,
    }
}
