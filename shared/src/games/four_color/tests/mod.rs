//! Tests of the rules, on arranged positions.

mod knowledge;

pub(super) use knowledge::may_know;
