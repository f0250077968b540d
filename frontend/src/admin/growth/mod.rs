//! The tabs of progression: redeem codes, grants and the economy.

pub(super) mod codes;
pub(super) mod economy;
pub(super) mod grants;
mod reward;

const SHEET: &str = "admin/economy";
