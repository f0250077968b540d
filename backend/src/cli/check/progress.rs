//! How far the check has got, on standard error: a bar in a terminal, and lines anywhere else.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const BETWEEN_LINES: Duration = Duration::from_secs(2);

pub(super) struct Progress {
    bar: ProgressBar,
    rounds: u32,
    last_line: Option<Instant>,
}

impl Progress {
    pub(super) fn new(rounds: u32) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {msg:<32}")?;
        Ok(Self {
            bar: ProgressBar::new(rounds.into()).with_style(style),
            rounds,
            last_line: None,
        })
    }

    pub(super) fn at_action(&mut self, action: usize) {
        let (round, rounds) = (self.bar.position() + 1, self.rounds);
        let place = format!("round {round} of {rounds}, action {action}");
        if !self.bar.is_hidden() {
            self.bar.set_message(place);
        } else if (self.last_line).is_none_or(|last| last.elapsed() >= BETWEEN_LINES) {
            self.last_line = Some(Instant::now());
            eprintln!("{place}");
        }
    }

    pub(super) fn next_round(&self) {
        self.bar.inc(1);
    }

    /// Prints to standard output, above the bar.
    pub(super) fn say(&self, line: &str) {
        self.bar.suspend(|| println!("{line}"));
    }

    pub(super) fn finish(self) {
        self.bar.finish_and_clear();
    }
}
