//! The marks that a general may bear.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Must be attacked first.
    ///
    /// 中文：必须先攻击它。
    Guard,
    /// May attack on the turn in which it enters.
    ///
    /// 中文：登场的回合就能攻击。
    Charge,
    /// The next damage removes this and does nothing else.
    ///
    /// 中文：抵消下一次伤害，随后消失。
    Shield,
    /// Cannot attack. It ends when its owner's turn does.
    ///
    /// 中文：不能攻击，到己方回合结束为止。
    Stunned,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Guard, Self::Charge, Self::Shield, Self::Stunned];
}

/// A set of statuses. In JSON it is a list.
///
/// 中文：若干状态，写成列表。
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(into = "Vec<Status>", from = "Vec<Status>")]
pub struct Statuses(u8);

impl Statuses {
    pub fn has(self, status: Status) -> bool {
        self.0 & 1 << status as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Status> {
        (Status::ALL.into_iter()).filter(move |status| self.has(*status))
    }

    #[must_use]
    pub fn with(self, status: Status, on: bool) -> Self {
        Self(self.0 & !(1 << status as u8) | u8::from(on) << status as u8)
    }
}

impl From<Vec<Status>> for Statuses {
    fn from(list: Vec<Status>) -> Self {
        (list.into_iter()).fold(Self::default(), |set, status| set.with(status, true))
    }
}

impl From<Statuses> for Vec<Status> {
    fn from(set: Statuses) -> Self {
        set.iter().collect()
    }
}
