//! The server's log, on standard error.

use std::io::IsTerminal;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
pub(super) struct Logging {
    /// The least that is logged: off, error, warn, info, or debug for each request too
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// Lines for people, or a JSON object a line
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Logging {
    pub(super) fn start(&self) {
        // At their finer levels, libraries log whole messages, with the keys and cards in them.
        let filter = Targets::new()
            .with_default(self.log_level.min(LevelFilter::WARN))
            .with_target(env!("CARGO_CRATE_NAME"), self.log_level);
        let lines = tracing_subscriber::fmt::layer()
            .with_target(false)
            .with_writer(std::io::stderr)
            .with_ansi(std::io::stderr().is_terminal())
            // To report that the log's disk is full, it would print there again, and panic.
            .log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text => lines.boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry()
            .with(lines)
            .with(filter)
            .init();
        std::panic::set_hook(Box::new(|panic| {
            // Only a literal is sure to name no hidden card.
            let cause = panic.payload().downcast_ref::<&str>().copied();
            let at = panic.location().map(ToString::to_string);
            tracing::error!(at, cause, "panic");
        }));
    }
}
