//! Posts results to their sites, as Standard Webhooks. It shares nothing with a table but the database.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use sha2::Sha256;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::sleep;
use ureq::http::Request;

use crate::base::errors::Answer;
use crate::base::{outbound, wall_clock};
use crate::store::{Hook, Parcel, Store};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// For each site, so that one that stalls holds up no other.
const AT_ONCE: usize = 4;
/// A try that has not been noted by then was cut off.
const LEASE: Duration = outbound::PATIENCE.saturating_add(Duration::from_secs(5));
/// In first pauses: an hour by default.
const LONGEST_PAUSE: u32 = 720;
/// Their pauses add up to a day by default. It is a count, so that downtime uses none up.
const MOST_TRIES: u32 = 34;

fn pause_after(tries: u32, first: Duration) -> Option<Duration> {
    let times = 2u32
        .saturating_pow(tries.saturating_sub(1))
        .min(LONGEST_PAUSE);
    (tries < MOST_TRIES).then(|| first.saturating_mul(times))
}

pub(crate) async fn deliver_results(store: &Arc<Store>, first_pause: Duration) {
    let mut courier = Courier {
        store,
        first_pause,
        tries: JoinSet::new(),
        sites: HashMap::new(),
    };
    loop {
        // A failure has been logged, and the next look tries again.
        let _ = courier.set_out().await;
        tokio::select! {
            Some(ended) = courier.tries.join_next_with_id() => {
                courier.sites.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
            }
            () = sleep(LOOK_EVERY) => {}
        }
    }
}

struct Courier<'a> {
    store: &'a Arc<Store>,
    first_pause: Duration,
    tries: JoinSet<()>,
    /// Whose each of those is.
    sites: HashMap<tokio::task::Id, String>,
}

impl Courier<'_> {
    async fn set_out(&mut self) -> Answer<()> {
        let longest = self
            .first_pause
            .saturating_mul(2 * LONGEST_PAUSE)
            .max(2 * LEASE);
        for hook in self.store.hooks().await? {
            let busy = self.sites.values().filter(|it| **it == hook.site).count();
            let (until, horizon) = (wall_clock::after(LEASE), wall_clock::after(longest));
            for parcel in self
                .store
                .take_parcels(&hook.site, AT_ONCE - busy, until, horizon)
                .await?
            {
                let attempt = attempt(self.store.clone(), hook.clone(), parcel, self.first_pause);
                self.sites
                    .insert(self.tries.spawn(attempt).id(), hook.site.clone());
            }
        }
        Ok(())
    }
}

async fn attempt(store: Arc<Store>, hook: Hook, parcel: Parcel, first_pause: Duration) {
    let (site, id, tries) = (hook.site.clone(), parcel.id.clone(), parcel.tries);
    let Ok(posted) = spawn_blocking(move || post(&hook, &parcel)).await else {
        return;
    };
    let failure = posted.err().map(|problem| {
        let next = pause_after(tries, first_pause).map(wall_clock::after);
        if tries == 1 || next.is_none() {
            tracing::warn!(site, id, tries, %problem, "a result was not delivered");
        }
        (problem.to_string(), next)
    });
    if let Err(error) = store.note_try(&id, tries, failure).await {
        tracing::error!(site, id, %error, "a delivery could not be noted, and will be repeated");
    }
}

fn post(hook: &Hook, parcel: &Parcel) -> anyhow::Result<()> {
    let Parcel { id, result, .. } = parcel;
    let ended = Timestamp::from_millisecond(parcel.ended.try_into()?)?;
    let body = format!(r#"{{"type":"round.finished","timestamp":"{ended}","data":{result}}}"#);
    let now = wall_clock::host() / 1000;
    let mac = Hmac::<Sha256>::new_from_slice(&BASE64_STANDARD.decode(&hook.secret)?)?;
    let signature = mac.chain_update(format!("{id}.{now}.{body}")).finalize();
    let request = Request::post(&hook.url)
        .header("content-type", "application/json")
        .header("webhook-id", id)
        .header("webhook-timestamp", now)
        .header(
            "webhook-signature",
            format!("v1,{}", BASE64_STANDARD.encode(signature.into_bytes())),
        );
    let status = outbound::send(request.body(body.into_bytes())?)?;
    anyhow::ensure!(status.is_success(), "HTTP {status}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pauses_double_to_an_hour_and_add_up_to_a_day() {
        let pauses = (1..).map_while(|tries| pause_after(tries, Duration::from_secs(5)));
        let seconds = Vec::from_iter(pauses.map(|it| it.as_secs()));
        assert_eq!(
            (&seconds[..3], seconds.last()),
            (&[5, 10, 20][..], Some(&3600))
        );
        assert_eq!(seconds.iter().sum::<u64>() / 3600, 24);
    }
}
