//! The two ways to time a server: over all that it does, or over its rounds alone.

use std::time::Duration;

use tokio::sync::Barrier;
use tokio::time::{Instant, sleep};

use super::meter::{Meter, Phase, Tally};
use super::server::{Reading, Server};

/// For the server to finish what it does at its start, and then for play to reach its stride.
pub(super) const SETTLING: Duration = Duration::from_secs(2);

pub(super) struct Measured {
    pub(super) tally: Tally,
    pub(super) seconds: f64,
    pub(super) cpu_seconds: f64,
    pub(super) last: Reading,
}

impl Measured {
    fn end(meter: &Meter, cpu_seconds: f64, last: Reading) -> Self {
        let tally = meter.take();
        meter.phase.send_replace(Phase::Checking);
        Self {
            seconds: tally.since.elapsed().as_secs_f64(),
            tally,
            cpu_seconds,
            last,
        }
    }
}

pub(super) async fn throughout(
    servers: &[Server],
    meter: &Meter,
    time: Duration,
) -> anyhow::Result<Measured> {
    sleep(SETTLING).await;
    meter.phase.send_replace(Phase::Measuring);
    let first = Reading::of(servers).await?;
    meter.take();
    sleep(time).await;
    let last = Reading::of(servers).await?;
    Ok(Measured::end(
        meter,
        last.cpu_seconds - first.cpu_seconds,
        last,
    ))
}

/// Each reading is taken between two meetings at `barrier`.
pub(super) async fn rounds_alone(
    servers: &[Server],
    meter: &Meter,
    time: Duration,
    barrier: &Barrier,
) -> anyhow::Result<Measured> {
    let (warm, mut until, mut cpu_seconds) = (Instant::now() + SETTLING, None, 0.0);
    loop {
        barrier.wait().await;
        if until.is_none() && Instant::now() >= warm {
            meter.phase.send_replace(Phase::Measuring);
            meter.take();
            (until, cpu_seconds) = (Some(Instant::now() + time), 0.0);
        }
        let dealt = Reading::of(servers).await?;
        barrier.wait().await;

        barrier.wait().await;
        let over = Reading::of(servers).await?;
        cpu_seconds += over.cpu_seconds - dealt.cpu_seconds;
        let is_last = until.is_some_and(|until| Instant::now() >= until);
        let measured = is_last.then(|| Measured::end(meter, cpu_seconds, over));
        barrier.wait().await;
        if let Some(measured) = measured {
            return Ok(measured);
        }
    }
}
