//! The host's switch and time zone.

use jiff::tz::TimeZone;

#[derive(Clone, Debug, clap::Parser)]
#[command(next_help_heading = "Progression")]
#[group(id = "growth")]
pub(crate) struct Settings {
    /// Whether players earn gold, shards and points. Loadouts and preferences are saved either way
    #[arg(
        long,
        value_name = "on|off",
        default_value = "on",
        hide_possible_values = true
    )]
    #[arg(action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
    pub(super) progression: bool,
    /// Whose midnight starts a new day, such as Asia/Shanghai [default: this machine's]
    #[arg(long, value_name = "ZONE", value_parser = zone)]
    time_zone: Option<TimeZone>,
}

impl Settings {
    pub(crate) fn zone(&self) -> TimeZone {
        let own = || TimeZone::try_system().unwrap_or(TimeZone::UTC);
        self.time_zone.clone().unwrap_or_else(own)
    }
}

fn zone(name: &str) -> Result<TimeZone, &'static str> {
    TimeZone::get(name.trim()).map_err(|_| "expected a time zone such as Asia/Shanghai or UTC")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_is_read_as_it_is_typed() {
        assert_eq!(
            zone(" asia/shanghai").unwrap().iana_name(),
            Some("Asia/Shanghai")
        );
        assert!(zone("Mars/Olympus").is_err());
    }
}
