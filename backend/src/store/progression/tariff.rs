//! The terms and the day by which a profile changes.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::date;
use jiff::tz::TimeZone;
use paizhuo_shared::progression::{Calendar, Day, Terms};

use crate::base::wall_clock;

/// What a transaction needs to change a profile. It reads the clock only once it is the writer.
#[derive(Clone)]
pub(crate) struct Tariff {
    /// `None` while progression is off.
    pub(crate) terms: Option<Arc<Terms>>,
    pub(crate) zone: TimeZone,
}

impl Tariff {
    pub(crate) fn calendar(&self) -> Calendar {
        let now = wall_clock::now();
        calendar(&self.zone, now).unwrap_or_else(|| Calendar::default().at(now))
    }
}

/// `None` for a clock that is thousands of years off.
fn calendar(zone: &TimeZone, now: u64) -> Option<Calendar> {
    let time = Timestamp::from_millisecond(now.try_into().ok()?).ok()?;
    let today = zone.to_datetime(time).date();
    let midnight = zone.to_timestamp(today.tomorrow().ok()?.into()).ok()?;
    let days = today.duration_since(date(1970, 1, 1)).as_hours() / 24;
    Some(Calendar {
        now,
        day: Day(days.try_into().ok()?),
        day_ends: midnight.as_millisecond().try_into().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(time: &str) -> u64 {
        time.parse::<Timestamp>().unwrap().as_millisecond() as u64
    }

    #[test]
    fn a_day_ends_at_the_zones_midnight_also_where_the_clocks_change() {
        for (name, now, day, ends) in [
            ("UTC", "1970-01-02T00:00Z", 1, "1970-01-03T00:00Z"),
            (
                "Asia/Shanghai",
                "2024-01-01T15:59Z",
                19_723,
                "2024-01-01T16:00Z",
            ),
            (
                "Asia/Shanghai",
                "2024-01-01T16:00Z",
                19_724,
                "2024-01-02T16:00Z",
            ),
            // This day has 23 hours.
            (
                "Europe/London",
                "2024-03-31T00:00Z",
                19_813,
                "2024-03-31T23:00Z",
            ),
        ] {
            let calendar = calendar(&TimeZone::get(name).unwrap(), millis(now)).unwrap();
            assert_eq!((calendar.day, calendar.day_ends), (Day(day), millis(ends)));
        }
    }
}
