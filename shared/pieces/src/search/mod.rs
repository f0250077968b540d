//! How hard bots and reviews choose where cards are hidden: they deal those out in many ways that
//! fit the view, and play each choice on in every one. `docs/bot-play.md` has the whole picture.
//!
//! A budget counts work and not time, and no result depends on the platform, so a seed repeats a choice.

mod exact;
mod fit;
mod net;
mod race;
#[cfg(test)]
mod tests;
mod weigh;

use paizhuo_engine::Rng;

pub use exact::{Solver, Turn};
pub use fit::{Activity, Fit};
pub use net::{Features, NAT, Net, chance, odds};
pub use race::best_choice;
pub use weigh::{Case, weigh};

/// The chance of what is sure.
pub const CERTAIN: i64 = 1000;

/// One seat's decision, as a game plays it on.
pub trait Search {
    type Action: Clone;
    /// An action, made ready to be played many times. Those that come to the same are equal.
    type Choice: PartialEq;
    /// The hidden cards, as they could be.
    type Deal;

    /// The work that a deal takes.
    const DEALING: u32;

    fn choice(&mut self, action: &Self::Action) -> Option<Self::Choice>;

    fn deal(&mut self, rng: &mut Rng) -> Self::Deal;

    fn play(&mut self, deal: &Self::Deal, choice: &Self::Choice) -> Playout;
}

/// How one choice went in one deal.
#[derive(Clone, Copy)]
pub struct Playout {
    /// For a review, in hundredths of a point.
    pub score: i64,
    /// That the seat comes out ahead, up to [`CERTAIN`].
    pub chance: i64,
    pub work: u32,
}

impl Playout {
    /// One that reached the end of the round, with so many whole points.
    #[inline]
    pub fn ended(points: i64, work: u32) -> Self {
        Self {
            score: points.saturating_mul(100),
            chance: CERTAIN * i64::from(points > 0),
            work,
        }
    }
}

/// An action that is worth trying.
#[derive(Clone)]
pub struct Candidate<A> {
    pub action: A,
    /// What is thought of it beforehand. It is added to the sum of its scores, so it counts for
    /// less with each deal.
    pub head_start: i64,
}

/// A search ends at whichever of these it reaches first.
#[derive(Clone, Copy)]
pub struct Effort {
    pub work: u32,
    pub deals: u32,
}

/// Deals until one is kept, and at most `tries` times. A deal is kept with the chance, in percent,
/// that the other seats would have acted in it as they did.
pub fn fitting<Deal>(
    tries: u32,
    rng: &mut Rng,
    mut deal: impl FnMut(&mut Rng) -> (Deal, u32),
) -> Deal {
    for _ in 1..tries {
        let (dealt, percent) = deal(rng);
        if percent >= 100 || rng.below(100) < percent {
            return dealt;
        }
    }
    deal(rng).0
}

/// The differences between two choices' scores in the same deals. Floats are only added,
/// multiplied and divided here, which every platform rounds alike.
#[derive(Clone, Copy, Default)]
struct Gap {
    deals: f64,
    sum: f64,
    squares: f64,
}

impl Gap {
    #[inline]
    fn add(&mut self, ahead: i64, behind: i64) {
        let gap = ahead as f64 - behind as f64;
        self.deals += 1.0;
        self.sum += gap;
        self.squares += gap * gap;
    }

    /// Whether the sum, with `extra`, is so many standard errors above zero.
    fn is_beyond(self, extra: f64, errors: f64) -> bool {
        let spread = self.squares - self.sum * self.sum / self.deals.max(1.0);
        let lead = self.sum + extra;
        lead > 0.0 && lead * lead > errors * errors * spread
    }
}
