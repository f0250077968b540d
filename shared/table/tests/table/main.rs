//! The table's rules, in virtual time. Every test runs on the [`rig`], which checks the
//! [`invariants`] after each input.

mod claims;
mod clocks;
mod drill;
mod evenings;
mod invariants;
mod locked;
mod matches;
mod presence;
mod rematches;
mod rig;
mod rounds;
mod seats;
mod sheets;
mod simulation;
mod store;
mod turns;
mod windows;
