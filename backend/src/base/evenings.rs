//! The calendar of a score sheet. An evening has the date on which it began, and ends at 5:00.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::base::errors::{Answer, bad_request};
use crate::base::input;

const DAWN_HOUR: i8 = 5;
const FIRST: Date = Date::constant(1970, 1, 1);

/// An evening as 20260131, a month as 202601, or a year as 2026.
pub(crate) type Period = i64;

/// How long a period is. Its value divides an evening's number into that period's.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Grain {
    Evening = 1,
    Month = 100,
    Year = 10_000,
}

/// The evenings from one to another, both included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    from: Date,
    to: Date,
}

/// The evening that it is at `time`. A zone that this build does not know counts as UTC.
pub(crate) fn evening_at(time: u64, zone: &str) -> Period {
    let time = Timestamp::from_millisecond(time.try_into().unwrap_or(0)).unwrap_or_default();
    let local = (TimeZone::get(zone).unwrap_or(TimeZone::UTC)).to_datetime(time);
    let before_dawn = local
        .date()
        .yesterday()
        .ok()
        .filter(|_| local.hour() < DAWN_HOUR);
    number(before_dawn.unwrap_or(local.date()))
}

/// As `2026-01-31`, `2026-01` or `2026`.
pub(crate) fn written(period: Period) -> String {
    match period {
        ..10_000 => period.to_string(),
        _ => format!("{}-{:02}", written(period / 100), period % 100),
    }
}

pub(crate) fn read(field: &str, text: &str) -> Answer<Period> {
    date(field, text).map(number)
}

/// The year comes first, with any sign between the three numbers.
fn date(field: &str, text: &str) -> Answer<Date> {
    let text = input::typed(text);
    let parts = text
        .split(['-', '/', '.', '年', '月', '日'])
        .filter(|it| !it.is_empty());
    let date = || match Vec::from_iter(parts.map(str::trim))[..] {
        [year, month, day] => {
            Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
        }
        _ => None,
    };
    let unfit = || bad_request(field, "expected a date such as 2026-01-31").because("date_invalid");
    date().filter(|date| *date >= FIRST).ok_or_else(unfit)
}

fn number(date: Date) -> Period {
    (i64::from(date.year()) * 100 + i64::from(date.month())) * 100 + i64::from(date.day())
}

impl Grain {
    pub(crate) const ALL: [Self; 3] = [Self::Evening, Self::Month, Self::Year];

    /// The period of this length that holds a period which is no longer.
    pub(crate) fn of(self, mut period: Period) -> Period {
        while period >= 100_000_000 / self as i64 {
            period /= 100;
        }
        period
    }

    /// The finest at which a chart of these evenings has few enough steps to read.
    pub(crate) fn for_chart(first: Period, last: Period) -> Self {
        let months = |evening: Period| evening / 10_000 * 12 + evening / 100 % 100;
        match months(last) - months(first) {
            ..=1 => Self::Evening,
            2..36 => Self::Month,
            _ => Self::Year,
        }
    }
}

impl Span {
    /// An end that is not given is open.
    pub(crate) fn read(from: Option<&str>, to: Option<&str>) -> Answer<Self> {
        let from = from.map_or(Ok(FIRST), |text| date("from", text))?;
        let to = to.map_or(Ok(Date::MAX), |text| date("to", text))?;
        if to < from {
            return Err(bad_request("to", "it is before `from`").because("span_reversed"));
        }
        Ok(Self { from, to })
    }

    pub(crate) fn evenings(self) -> RangeInclusive<Period> {
        number(self.from)..=number(self.to)
    }

    /// Covers the span once, with as few periods as it can that are no longer than `longest`.
    pub(crate) fn periods(self, longest: Grain) -> Vec<RangeInclusive<Period>> {
        let (from, to) = self.evenings().into_inner();
        // The first and the last whole month. A month 0 or 13 sorts where it should.
        let first = from / 100 + i64::from(self.from.day() > 1);
        let last = to / 100 - i64::from(self.to < self.to.last_of_month());
        if longest == Grain::Evening || first > last {
            return vec![from..=to];
        }
        let mut periods = vec![from..=first * 100, last * 100 + 99..=to];
        let first_year = first / 100 + i64::from(first % 100 > 1);
        let last_year = last / 100 - i64::from(last % 100 < 12);
        if longest == Grain::Month || first_year > last_year {
            periods.push(first..=last);
        } else {
            let (before, after) = (first..=first_year * 100, last_year * 100 + 99..=last);
            periods.extend([before, after, first_year..=last_year]);
        }
        periods
    }
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;

    use super::*;

    #[test]
    fn an_evening_lasts_until_five_in_its_own_zone() {
        let at = |time: &str, zone| {
            let time: Timestamp = time.parse().unwrap();
            written(evening_at(time.as_millisecond() as u64, zone))
        };
        assert_eq!(at("2026-12-31T20:59:59Z", "Asia/Shanghai"), "2026-12-31");
        assert_eq!(at("2026-12-31T21:00:00Z", "Asia/Shanghai"), "2027-01-01");
        // The clocks went forward that night.
        assert_eq!(at("2026-03-08T08:59:00Z", "America/New_York"), "2026-03-07");
        assert_eq!(at("2026-03-08T09:00:00Z", "America/New_York"), "2026-03-08");
    }

    #[test]
    fn a_date_is_read_as_it_is_typed() {
        for typed in [
            "2026-01-05",
            " 2026/1/5 ",
            "２０２６－１－５",
            "2026年1月5日",
            "2026.01.05",
        ] {
            assert_eq!(read("date", typed).unwrap(), 20_260_105, "{typed}");
        }
        for typed in ["5/1/2026", "2026-02-30", "2026-01", "26-1-5", "tonight"] {
            assert!(read("date", typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn the_periods_of_a_span_hold_each_of_its_evenings_once() {
        let days = Vec::from_iter(Date::constant(2023, 11, 29).series(1.day()).take(830));
        let is_edge =
            |it: &&Date| [1, 2, 12].contains(&it.month()) && [1, 15, 29, 31].contains(&it.day());
        let ends = Vec::from_iter(days.iter().filter(is_edge).copied());
        for (place, &from) in ends.iter().enumerate() {
            for (&to, longest) in ends[place..].iter().zip(Grain::ALL.into_iter().cycle()) {
                let periods = Span { from, to }.periods(longest);
                for &day in &days {
                    let own = Grain::ALL.map(|grain| grain.of(number(day)));
                    let held = own
                        .iter()
                        .flat_map(|it| periods.iter().filter(|range| range.contains(it)));
                    assert_eq!(
                        held.count(),
                        usize::from((from..=to).contains(&day)),
                        "{from} {to} {day}"
                    );
                }
            }
        }
    }
}
