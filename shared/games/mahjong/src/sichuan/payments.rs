//! The lines that kongs, wins and the empty wall add to the ledger.

use paizhuo_engine::Seat;

use super::best_wait;
use crate::tiles::{Holding, Meld, MeldKind, Tile};
use crate::{Cause, Config, HouseRules, Line, Offer, OfferKind, Payment, Public, SelfDraw, Win};

impl HouseRules {
    /// What one payer owes for a hand of so many fan.
    pub fn pay(&self, fan: u8, self_draw: bool) -> u32 {
        let extra = self_draw && self.self_draw == SelfDraw::Base;
        2u32.saturating_pow(fan.min(self.cap).into()) + u32::from(extra)
    }
}

/// `payer` alone, or else every other seat that is still in.
fn collect(public: &Public, to: Seat, payer: Option<Seat>, points: u32) -> Vec<Payment> {
    let pays = |seat: &Seat| *seat != to && payer.is_none_or(|payer| payer == *seat);
    let payers = public.still_in().filter(pays);
    payers.map(|from| Payment { from, to, points }).collect()
}

/// `offer` is the discard or the added tile that made it.
pub(crate) fn kong(public: &Public, seat: Seat, meld: Meld, offer: Option<Offer>) -> Line {
    let payments = match (meld.kind, offer.map(|offer| offer.kind)) {
        (MeldKind::AddedKong, Some(OfferKind::HeldKong)) => Vec::new(),
        (MeldKind::AddedKong, _) => collect(public, seat, None, 1),
        _ => collect(public, seat, offer.map(|offer| offer.source), 2),
    };
    let cause = Cause::Kong { seat, meld };
    Line { cause, payments }
}

/// For the latest win.
pub(crate) fn win(house: &HouseRules, public: &Public, win: &Win) -> Line {
    let points = house.pay(win.fan, win.how.self_draw);
    let number = public.wins.len().saturating_sub(1) as u8;
    Line {
        cause: Cause::Win { number },
        payments: collect(public, win.seat, win.source, points),
    }
}

/// The tile after `seat`'s kong has let `winners` win, so the kong's earnings are lost.
pub(crate) fn forfeit(
    house: &HouseRules,
    public: &Public,
    seat: Seat,
    winners: &[Seat],
) -> Option<Line> {
    let (card, earned) = kongs_kept(public, seat).pop()?;
    match *winners {
        [to] if house.call_transfer && !earned.is_empty() => {
            let (from, points) = (seat, earned.iter().map(|it| it.points).sum());
            Some(Line {
                cause: Cause::KongPassedOn { seat, card },
                payments: vec![Payment { from, to, points }],
            })
        }
        _ => returned(Cause::KongShot { seat, card }, earned),
    }
}

/// `hands` are by seat. Only seats that have not won take part.
pub(crate) fn empty_wall(config: &Config, public: &Public, hands: &[Holding<'_>]) -> Vec<Line> {
    let house = &config.house_rules;
    let (mut ready, mut unready, mut pigs) = (Vec::new(), Vec::new(), Vec::new());
    let settling = public.seats().zip(hands);
    let settling = Vec::from_iter(settling.filter(|(seat, _)| !public.has_won(*seat)));
    for &(seat, hand) in &settling {
        match best_wait(house, *hand) {
            Some(wait) => ready.push((seat, wait)),
            None if house.pig_pays && hand.has_void_tiles() => pigs.push(seat),
            None => unready.push(seat),
        }
    }
    let mut lines = Vec::new();
    for (to, (card, score)) in ready {
        let points = house.pay(score.fan, false);
        let payments = unready.iter().map(|&from| Payment { from, to, points });
        lines.push(Line {
            cause: Cause::Ready {
                seat: to,
                card,
                score,
            },
            payments: payments.collect(),
        });
    }
    for &from in &pigs {
        let points = house.pay(house.cap, false);
        let paid = settling.iter().filter(|(seat, _)| !pigs.contains(seat));
        lines.push(Line {
            cause: Cause::Pig { seat: from },
            payments: paid.map(|&(to, _)| Payment { from, to, points }).collect(),
        });
    }
    for &seat in unready.iter().chain(&pigs) {
        for (card, earned) in kongs_kept(public, seat) {
            lines.extend(returned(Cause::KongReturned { seat, card }, earned));
        }
    }
    lines.retain(|line| !line.payments.is_empty());
    lines
}

fn returned(cause: Cause, earned: &[Payment]) -> Option<Line> {
    let back = |paid: &Payment| Payment {
        from: paid.to,
        to: paid.from,
        ..*paid
    };
    let payments = earned.iter().map(back).collect();
    (!earned.is_empty()).then_some(Line { cause, payments })
}

/// A seat's kongs whose earnings it still has, oldest first.
fn kongs_kept(public: &Public, owner: Seat) -> Vec<(Tile, &[Payment])> {
    let mut kept = Vec::new();
    for line in &public.ledger {
        match line.cause {
            Cause::Kong { seat, meld } if seat == owner => {
                kept.push((meld.card, &line.payments[..]));
            }
            Cause::KongShot { card, .. } | Cause::KongPassedOn { card, .. } => {
                kept.retain(|(kong, _)| *kong != card);
            }
            _ => {}
        }
    }
    kept
}
