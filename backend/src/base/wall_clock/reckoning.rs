//! The server's own count of time. It runs while a server does, and follows a leap of the host's
//! clock only once that has lasted. Time for which the server was off looks the same as a leap.

/// A difference of up to this many milliseconds is drift, or a restart.
const DRIFT: u64 = 5 * 60_000;
/// For how many milliseconds of uptime a larger one must hold.
const PATIENCE: u64 = 7 * 86_400_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reckoning {
    /// How long servers have run on this database.
    pub(crate) uptime: u64,
    /// The time, less `uptime`.
    pub(crate) origin: i64,
    /// The least by which the host's clock has been ahead, or if negative behind, ever since the
    /// uptime `lead_since`. It is 0 while the two agree.
    pub(crate) lead: i64,
    pub(crate) lead_since: u64,
}

impl From<u64> for Reckoning {
    fn from(time: u64) -> Self {
        Self {
            uptime: 0,
            origin: time.cast_signed(),
            lead: 0,
            lead_since: 0,
        }
    }
}

impl Reckoning {
    pub(super) fn time(self) -> u64 {
        self.uptime.saturating_add_signed(self.origin)
    }

    pub(super) fn compare(&mut self, host: u64) {
        let lead = host.cast_signed() - self.time().cast_signed();
        if lead.unsigned_abs() <= DRIFT {
            (self.origin, self.lead) = (self.origin + lead, 0);
        } else if lead.signum() != self.lead.signum() {
            (self.lead, self.lead_since) = (lead, self.uptime);
        } else {
            // A second leap does not ride on the patience that the first has used up.
            self.lead = std::cmp::min_by_key(self.lead, lead, |lead| lead.abs());
            if self.uptime.saturating_sub(self.lead_since) >= PATIENCE {
                (self.origin, self.lead) = (self.origin + self.lead, 0);
                self.compare(host);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: i64 = 3_600_000;
    const DAY: i64 = 24 * HOUR;
    const YEAR: i64 = 365 * DAY;
    const START: i64 = 55 * YEAR;

    /// Runs for each number of days with the host's clock so far from the start's, and gives how far
    /// the reckoning has then moved from it.
    fn moved(spells: &[(i64, i64)]) -> i64 {
        let mut reckoning = Reckoning::from(START.cast_unsigned());
        for (days, lead) in spells {
            for _ in 0..days * 24 {
                reckoning.uptime += HOUR.cast_unsigned();
                reckoning.compare(reckoning.uptime.saturating_add_signed(START + lead));
            }
        }
        reckoning.origin - START
    }

    #[test]
    fn a_leap_either_way_counts_only_once_it_has_held_for_a_week() {
        for leap in [YEAR, -YEAR, 8 * HOUR] {
            assert_eq!(moved(&[(30, 0), (6, leap)]), 0);
            assert_eq!(moved(&[(6, leap), (1, 0), (6, leap)]), 0);
            assert_eq!(moved(&[(6, leap), (6, -leap)]), 0);
            assert_eq!(moved(&[(8, leap)]), leap);
        }
        assert_eq!(moved(&[(1, 60_000)]), 60_000);
    }

    #[test]
    fn a_wrong_clock_beside_a_real_outage_is_not_taken_in_with_it() {
        let outage = 90 * DAY;
        assert_eq!(moved(&[(6, outage), (2, outage + YEAR)]), outage);
        assert_eq!(moved(&[(6, outage + YEAR), (2, outage)]), outage);
    }
}
