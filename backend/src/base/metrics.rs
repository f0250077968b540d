//! What the server counts for Prometheus. Like the log, it is one for the whole process.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

pub(crate) static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::default);

#[derive(Default)]
pub(crate) struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    request_time: Timing,
    limited: Family<[(&'static str, String); 1], Counter>,
    pub(crate) sockets: Gauge,
    pub(crate) actions: Counter,
    pub(crate) rounds: Counter,
    pub(crate) commit_time: Timing,
    pub(crate) bot_time: Timing,
    pub(crate) script_seconds: Counter<f64, AtomicU64>,
    pub(crate) storage_errors: Counter,
    pub(crate) last_backup: Gauge,
}

/// From a quarter of a millisecond to eight seconds.
pub(crate) struct Timing(Histogram);

impl Default for Timing {
    fn default() -> Self {
        Self(Histogram::new(exponential_buckets(0.00025, 2.0, 16)))
    }
}

impl Timing {
    pub(crate) fn note(&self, time: Duration) {
        self.0.observe(time.as_secs_f64());
    }
}

/// A gauge that is read when it is asked for: its name, its help and its value.
pub(crate) type Reading = (&'static str, &'static str, u64);

impl Metrics {
    /// `route` is a pattern and never a path, so that clients cannot make new series.
    pub(crate) fn note_request(&self, route: &str, status: u16, time: Duration) {
        let labels = [("route", route.to_owned()), ("status", status.to_string())];
        self.requests.get_or_create(&labels).inc();
        self.request_time.note(time);
    }

    pub(crate) fn note_limit(&self, reason: &str) {
        let labels = [("reason", reason.to_owned())];
        self.limited.get_or_create(&labels).inc();
    }

    /// In the OpenMetrics text format.
    pub(crate) fn report(&self, readings: impl IntoIterator<Item = Reading>) -> String {
        let mut registry = Registry::with_prefix("paizhuo");
        let release = Info::new([("version", env!("CARGO_PKG_VERSION"))]);
        registry.register("build", "The release", release);
        registry.register("requests", "API requests", self.requests.clone());
        registry.register("limited", "Refusals at a limit", self.limited.clone());
        for (name, help, timing) in [
            ("request_seconds", "API requests", &self.request_time),
            ("commit_seconds", "Commits of play", &self.commit_time),
            ("bot_cpu_seconds", "Decisions of bots", &self.bot_time),
        ] {
            registry.register(name, help, timing.0.clone());
        }
        for (name, help, counter) in [
            ("actions", "Actions stored", &self.actions),
            ("rounds", "Rounds ended", &self.rounds),
            (
                "storage_errors",
                "Failed uses of the database",
                &self.storage_errors,
            ),
        ] {
            registry.register(name, help, counter.clone());
        }
        if let Ok(time) = cpu_time::ProcessTime::try_now() {
            let seconds = time.as_duration().as_secs_f64() + self.script_seconds.get();
            let help = "The user and system time of the server and its logic files";
            registry.register("cpu_seconds", help, ConstCounter::new(seconds));
        }
        registry.register("sockets", "Open sockets", self.sockets.clone());
        registry.register(
            "last_backup_timestamp_seconds",
            "When the newest scheduled backup was made",
            self.last_backup.clone(),
        );
        for (name, help, value) in readings {
            let gauge: Gauge = Gauge::default();
            gauge.set(value.try_into().unwrap_or(i64::MAX));
            registry.register(name, help, gauge);
        }
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = encode(&mut text, &registry);
        text
    }
}

/// The server's memory, in bytes. Only Linux tells this way.
pub(crate) fn resident_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    let kibibytes: u64 = line.trim_end_matches("kB").trim().parse().ok()?;
    kibibytes.checked_mul(1024)
}
