//! Progression's tables. A profile is written only through [`purse::Purse`], or by an inheritance.

mod boards;
mod codes;
mod economy;
mod inheritance;
mod operations;
mod payouts;
mod purse;
mod tariff;

pub(crate) use boards::Board;
pub(crate) use economy::EconomyPart;
pub(super) use inheritance::inherit;
pub(crate) use operations::Work;
pub(super) use payouts::pay;
pub(crate) use tariff::Tariff;
