mod bots;
mod cards;
mod generated;
mod knowledge;
mod named_generals;
mod position;
mod triggers;
mod turns;

pub(super) use knowledge::{may_know, sample_loadouts};

#[test]
fn every_built_in_rule_conforms() {
    paizhuo_engine::conformance::assert_conforms::<crate::Generals>(&crate::rules());
}
