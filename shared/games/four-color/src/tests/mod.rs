//! Tests of the rules, mostly on arranged positions.

mod bots;
mod calculating;
mod claims;
mod configs;
mod dealing;
mod insight;
mod knowledge;
mod scoring;
mod table;
mod turns;

pub(super) use knowledge::may_know;

#[test]
fn every_built_in_rule_conforms() {
    paizhuo_engine::conformance::assert_conforms::<crate::FourColor>(&crate::rules());
}
