//! Progression as a pure reducer: the server decides with it, and the page predicts with it.
//! `docs/progression.md` has the rules.
//!
//! A [`Profile`] changes only through [`Profile::after`], which applies one [`Cause`] under the
//! host's [`Terms`] and then passes the result through the check that every write must pass.

mod economy;
mod guard;
mod operation;
mod profile;
mod reducer;
mod shop;
mod standard;
mod terms;
#[cfg(test)]
mod tests;
mod validation;

pub use economy::*;
pub use guard::Breach;
pub use operation::{Cause, Company, Denial, Finish, Operation, Played};
pub use profile::{Change, Daily, Payout, Profile, Progress, Stamina, Unpaid};
pub use reducer::Step;
pub use shop::Offer;
pub use terms::{Calendar, Collectible, Day, Moment, Terms, gear_key};
pub use validation::MOST_OFFLINE_POINTS;
