//! The table's rules, in virtual time. Every test runs on the [`rig`], which checks the
//! [`invariants`] after each input.

mod drill;
mod invariants;
mod matches;
mod rig;
mod simulation;
mod store;
mod turns;
