//! A sitting's totals. A sitting is a table's rounds from a first deal until a rematch.

use paizhuo_engine::{Lapse, Seat};
use serde::{Deserialize, Serialize};

use super::{UserId, fewest_payments};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Sheet {
    /// How many rounds are on it. A void one is not.
    pub rounds: u32,
    /// One for each person and each bot that has played, whether or not they still have a seat.
    pub lines: Vec<SheetLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SheetLine {
    /// `null` for the bot of that seat.
    pub user_id: Option<UserId>,
    pub nickname: String,
    /// Where they last played.
    pub seat: Seat,
    pub total: i64,
    /// Their points in the table's last round, if they had a part in it.
    pub last: Option<i64>,
    /// Set if they did not play all of that round.
    pub lapse: Option<Lapse>,
}

impl SheetLine {
    /// Whether it is this user's, or with `None` that of the bot in this seat.
    pub fn is_of(&self, user: Option<&UserId>, seat: Seat) -> bool {
        self.user_id.as_ref() == user && (user.is_some() || self.seat == seat)
    }
}

impl Sheet {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Who was dealt this seat in the last round.
    pub fn dealt(&self, seat: Seat) -> Option<&SheetLine> {
        let lines = self.lines.iter();
        let there = lines.filter(|line| line.seat == seat && line.last.is_some());
        there.max_by_key(|line| line.user_id.is_some())
    }

    /// Who has this seat's points of the last round. What a leaver's seat won is the bot's.
    pub fn credited(&self, seat: Seat) -> Option<&SheetLine> {
        let mut lines = self.lines.iter();
        (lines.find(|line| line.seat == seat && line.last > Some(0))).or(self.dealt(seat))
    }

    /// The fewest payments that bring every total to 0. There are none unless the totals add up to 0.
    pub fn settle_up(&self) -> Vec<(&SheetLine, &SheetLine, u64)> {
        let totals = Vec::from_iter(self.lines.iter().map(|line| line.total));
        let payments = fewest_payments(&totals).into_iter().flatten();
        let of_lines = |(from, to, points)| (&self.lines[from], &self.lines[to], points);
        payments.map(of_lines).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn payments(totals: &[i64]) -> Vec<(u8, u8, u64)> {
        let line = |(seat, &total)| SheetLine {
            user_id: None,
            nickname: String::new(),
            seat: Seat(seat),
            total,
            last: None,
            lapse: None,
        };
        let lines = (0..).zip(totals).map(line).collect();
        let sheet = Sheet { rounds: 1, lines };
        let payments = sheet.settle_up().into_iter();
        Vec::from_iter(payments.map(|(from, to, points)| (from.seat.0, to.seat.0, points)))
    }

    #[test]
    fn a_settle_up_clears_every_total_in_fewer_payments_than_there_are_lines() {
        assert_eq!(
            payments(&[-6, 20, 0, -17, 3]),
            [(3, 1, 17), (0, 1, 3), (0, 4, 3)]
        );
        for unsettled in [&[][..], &[0, 0], &[3, 1], &[i64::MIN, i64::MAX]] {
            assert_eq!(payments(unsettled), []);
        }
    }
}
