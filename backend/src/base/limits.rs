//! Every bound and period of the server. Each is a flag, a variable and a key of the settings file.

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

#[derive(Clone, Debug, clap::Parser)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Whether the limits that count by the minute, by the day or by address apply
    #[arg(
        long,
        value_name = "on|off",
        default_value = "on",
        hide_possible_values = true
    )]
    #[arg(action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
    pub(crate) rate_limits: bool,

    /// The largest request body
    #[arg(long, value_name = "N", default_value = "65536")]
    pub(crate) body_bytes: usize,
    /// The largest socket message from a client
    #[arg(long, value_name = "N", default_value = "65536")]
    pub(crate) frame_bytes: usize,
    /// How deep the lists and objects of a body or a socket message may be nested
    #[arg(long, value_name = "N", default_value = "64", value_parser = clap::value_parser!(u8).range(4..=100))]
    pub(crate) json_depth: u8,
    /// The longest nickname
    #[arg(long, value_name = "N", default_value = "24")]
    pub(crate) nickname_chars: usize,
    /// The longest name of a table or a room
    #[arg(long, value_name = "N", default_value = "40")]
    pub(crate) table_name_chars: usize,
    /// The longest chat line
    #[arg(long, value_name = "N", default_value = "200")]
    pub(crate) chat_chars: usize,

    /// Unfinished tables in use at which one user may sit
    #[arg(long, value_name = "N", default_value = "100")]
    pub(crate) tables_per_user: u32,
    /// Rooms of which one user may be a member
    #[arg(long, value_name = "N", default_value = "20")]
    pub(crate) rooms_per_user: u32,
    /// Members that one room may have
    #[arg(long, value_name = "N", default_value = "200")]
    pub(crate) members_per_room: u32,
    /// Tables that one room may have in use
    #[arg(long, value_name = "N", default_value = "50")]
    pub(crate) tables_per_room: u32,
    /// Sockets that one user may have open
    #[arg(long, value_name = "N", default_value = "32")]
    pub(crate) sockets_per_user: usize,
    /// Sockets that one address may have open
    #[arg(long, value_name = "N", default_value = "512")]
    pub(crate) sockets_per_address: usize,
    /// HTTP connections that one address may have open, unless it is a trusted proxy
    #[arg(long, value_name = "N", default_value = "1024")]
    pub(crate) connections_per_address: usize,
    /// Unfinished tables that one site's server may have opened
    #[arg(long, value_name = "N", default_value = "1000")]
    pub(crate) tables_per_site: u32,
    /// Tables and rooms that one socket may follow
    #[arg(long, value_name = "N", default_value = "16")]
    pub(crate) subscriptions_per_socket: usize,
    /// Sockets that may watch one table
    #[arg(long, value_name = "N", default_value = "500")]
    pub(crate) spectators_per_table: usize,
    /// Requests that may wait for one table
    #[arg(long, value_name = "N", default_value = "256")]
    pub(crate) table_queue: NonZeroUsize,
    /// Messages that may wait for one socket before it is dropped as too slow
    #[arg(long, value_name = "N", default_value = "256")]
    pub(crate) socket_queue: NonZeroUsize,
    /// Bots that may think at once [default: one less than the cores]
    #[arg(long, value_name = "N")]
    pub(crate) bot_threads: Option<NonZeroUsize>,
    /// Passwords that may be hashed at once, with 19 MiB each
    #[arg(long, value_name = "N", default_value = "2")]
    pub(crate) password_threads: NonZeroUsize,

    /// API requests from one address
    #[arg(long, value_name = "N", default_value = "12000")]
    pub(crate) requests_per_minute: NonZeroU32,
    /// New users from one address
    #[arg(long, value_name = "N", default_value = "60")]
    pub(crate) sign_ups_per_minute: NonZeroU32,
    /// Attempts at a password or a transfer code from one address
    #[arg(long, value_name = "N", default_value = "30")]
    pub(crate) passwords_per_minute: NonZeroU32,
    /// Attempts at a password by one user, or at one username's
    #[arg(long, value_name = "N", default_value = "60")]
    pub(crate) user_passwords_per_minute: NonZeroU32,
    /// New tables from one address
    #[arg(long, value_name = "N", default_value = "300")]
    pub(crate) address_tables_per_minute: NonZeroU32,
    /// Actions and subscriptions from one address
    #[arg(long, value_name = "N", default_value = "30000")]
    pub(crate) address_actions_per_minute: NonZeroU32,
    /// New tables of one user
    #[arg(long, value_name = "N", default_value = "30")]
    pub(crate) tables_per_minute: NonZeroU32,
    /// Actions and subscriptions of one user
    #[arg(long, value_name = "N", default_value = "3000")]
    pub(crate) actions_per_minute: NonZeroU32,
    /// Chat lines of one user
    #[arg(long, value_name = "N", default_value = "15")]
    pub(crate) chat_lines_per_minute: NonZeroU32,
    /// Exports of one user's data
    #[arg(long, value_name = "N", default_value = "6")]
    pub(crate) exports_per_minute: NonZeroU32,
    /// Megabytes that one user's tables and rounds may store, with their bots' moves
    #[arg(long, value_name = "N", default_value = "100")]
    pub(crate) stored_mb_per_day: NonZeroU32,
    /// The same for all the users at one address
    #[arg(long, value_name = "N", default_value = "500")]
    pub(crate) address_stored_mb_per_day: NonZeroU32,

    /// How long a client may take to send a request's headers, and again its body
    #[arg(long = "request-seconds", value_name = "S", default_value = "30", value_parser = seconds)]
    pub(crate) request_time: Duration,
    /// How long a new socket may take to say hello
    #[arg(long = "hello-seconds", value_name = "S", default_value = "5", value_parser = seconds)]
    pub(crate) hello_time: Duration,
    /// How long a socket may be silent
    #[arg(long = "silence-seconds", value_name = "S", default_value = "15", value_parser = seconds)]
    pub(crate) silence: Duration,
    /// How long a gate key is good for
    #[arg(long = "gate-key-seconds", value_name = "S", default_value = "30", value_parser = seconds)]
    pub(crate) gate_key_life: Duration,
    /// How long a player may be offline before a bot stands in
    #[arg(long = "grace-seconds", value_name = "S", default_value = "30", value_parser = seconds)]
    pub(crate) grace: Duration,
    /// How long someone waits for a quick match before bots are offered
    #[arg(long = "bots-offer-seconds", value_name = "S", default_value = "15", value_parser = seconds)]
    pub(crate) bots_offer: Duration,
    /// How long a table that no player attends stays in the lobby and in memory
    #[arg(long = "table-idle-seconds", value_name = "S", default_value = "300", value_parser = seconds)]
    pub(crate) table_idle: Duration,
    /// How long a transfer code is good for
    #[arg(long = "transfer-seconds", value_name = "S", default_value = "600", value_parser = seconds)]
    pub(crate) transfer_life: Duration,
    /// How soon everyone in a room can be called again. A nudge takes a fifth of it, and "your turn" half
    #[arg(long = "call-seconds", value_name = "S", default_value = "600", value_parser = seconds)]
    pub(crate) call_pause: Duration,
    /// The pause before a result is posted to its site again. It doubles up to 720 times that
    #[arg(long = "hook-retry-seconds", value_name = "S", default_value = "5", value_parser = seconds)]
    pub(crate) hook_retry: Duration,
    /// How long a table waits before it tells an absent player that it is their turn
    #[arg(long = "remind-seconds", value_name = "S", default_value = "60", value_parser = seconds)]
    pub(crate) remind_after: Duration,
    /// How long an idle table is kept before it closes
    #[arg(long = "table-keep-days", value_name = "D", default_value = "30", value_parser = days)]
    pub(crate) table_keep: Duration,
    /// How long a token lasts without being used
    #[arg(long = "token-days", value_name = "D", default_value = "180", value_parser = days)]
    pub(crate) token_life: Duration,
}

/// Keeps every sum of a time and a period far from overflow.
const LONGEST_SECONDS: f64 = 100.0 * 365.0 * 86_400.0;

fn seconds(text: &str) -> Result<Duration, &'static str> {
    period(text, 1.0)
}

pub(crate) fn hours(text: &str) -> Result<Duration, &'static str> {
    period(text, 3600.0)
}

pub(crate) fn days(text: &str) -> Result<Duration, &'static str> {
    period(text, 86_400.0)
}

fn period(text: &str, unit: f64) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().map(|number: f64| number * unit);
    match seconds {
        Ok(seconds) if (0.001..=LONGEST_SECONDS).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err("expected a number above zero, for at most 100 years"),
    }
}
