//! Web Push: a few words to a player whose page is closed. A notice never says anything of a round.

mod message;
mod services;

use std::num::NonZeroUsize;
use std::sync::Arc;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::engine::Localised;
use paizhuo_shared::protocol::{PushKey, PushSubscription, TableId, UserId};
use tokio::sync::{OnceCell, Semaphore};
use ureq::http::StatusCode;

use self::message::{Recipient, Signer};
pub(crate) use self::services::PushServices;
use crate::base::errors::{Answer, busy};
use crate::base::limits::Limits;
use crate::base::workers::Workers;
use crate::base::{outbound, wall_clock};
use crate::services::roster::Roster;
use crate::store::{Device, Store};

const KEY: &str = "push_key";
const SENDERS: NonZeroUsize = NonZeroUsize::new(8).unwrap();
/// Beyond this many that wait for a sender, a notice is dropped.
const QUEUE: usize = 4096;

pub(crate) struct Notice {
    pub(crate) title: Localised,
    pub(crate) body: Localised,
    /// The page that a tap opens, below the site's root.
    pub(crate) path: String,
}

pub(crate) struct Push {
    store: Arc<Store>,
    roster: Arc<Roster>,
    limits: Arc<Limits>,
    services: PushServices,
    signer: OnceCell<Signer>,
    senders: Workers,
    queue: Arc<Semaphore>,
}

impl Push {
    pub(crate) async fn open(
        store: Arc<Store>,
        roster: Arc<Roster>,
        limits: Arc<Limits>,
        services: PushServices,
    ) -> Self {
        let push = Self {
            store,
            roster,
            limits,
            services,
            signer: OnceCell::new(),
            senders: Workers::new(SENDERS),
            queue: Arc::new(Semaphore::new(QUEUE)),
        };
        // A full disk must not keep the server from starting. The first use tries again.
        let _ = push.signer().await;
        push
    }

    pub(crate) async fn key(&self) -> Answer<PushKey> {
        let public_key = self.signer().await?.public_key();
        Ok(PushKey { public_key })
    }

    /// `contact` is the site's address.
    pub(crate) async fn subscribe(
        &self,
        user: &UserId,
        token: Digest,
        asked: PushSubscription,
        contact: String,
    ) -> Answer<()> {
        let device = Device {
            endpoint: self.services.checked(&asked.endpoint)?.into(),
            p256dh: asked.keys.p256dh,
            auth: asked.keys.auth,
            chinese: asked.language.starts_with("zh"),
            contact,
        };
        Recipient::of(&device)?;
        Ok(self.store.add_device(user, token, &device).await?)
    }

    /// Whether it is on its way to any device.
    pub(crate) async fn notify(&self, user: &UserId, notice: &Notice) -> Answer<bool> {
        let mut sent = false;
        for device in self.store.devices(user).await? {
            sent |= self.send(device, notice).await?;
        }
        Ok(sent)
    }

    /// Tells those of `users` who are offline that a table waits for them.
    pub(crate) async fn remind(
        &self,
        users: Vec<UserId>,
        table: TableId,
        title: Localised,
    ) -> Answer<()> {
        let notice = Notice {
            title,
            body: Localised::new("轮到你了。", "It is your turn."),
            path: format!("t/{table}"),
        };
        let lately = wall_clock::before(self.limits.call_pause / 2);
        for user in users.iter().filter(|user| !self.roster.is_online(user)) {
            for device in self.store.devices(user).await? {
                if self.store.note_reminder(&device.endpoint, lately).await? {
                    self.send(device, &notice).await?;
                }
            }
        }
        Ok(())
    }

    async fn send(&self, device: Device, notice: &Notice) -> Answer<bool> {
        // The host may have struck its service off the list since.
        let (Ok(url), Ok(place)) = (
            self.services.checked(&device.endpoint),
            self.queue.clone().try_acquire_owned(),
        ) else {
            return Ok(false);
        };
        let (signer, words) = (
            self.signer().await?.clone(),
            message::words(notice, device.chinese),
        );
        let (senders, store, endpoint) = (
            self.senders.clone(),
            self.store.clone(),
            device.endpoint.clone(),
        );
        let service = url.origin().ascii_serialization();
        let audience = service.clone();
        let post = move || -> anyhow::Result<StatusCode> {
            let authorization = signer.authorization(&audience, &device.contact)?;
            Ok(outbound::send(
                Recipient::of(&device)?.request(words, &authorization)?,
            )?)
        };
        tokio::spawn(async move {
            let _place = place;
            match senders.run(post).await {
                Some(Ok(StatusCode::NOT_FOUND | StatusCode::GONE)) => {
                    _ = store.remove_device(&endpoint).await
                }
                Some(Ok(status)) if !status.is_success() => {
                    tracing::warn!(service, %status, "a push service refused a notice")
                }
                Some(Err(error)) => tracing::warn!(service, %error, "a notice could not be sent"),
                _ => {}
            }
        });
        Ok(true)
    }

    async fn signer(&self) -> Answer<&Signer> {
        let load = || async {
            let stored = match self.store.site_value(KEY).await? {
                Some(stored) => stored,
                None => {
                    self.store
                        .settle_site_value(KEY, &Signer::generate().ok_or_else(busy)?)
                        .await?
                }
            };
            Signer::read(&stored).ok_or_else(busy)
        };
        self.signer.get_or_try_init(load).await
    }
}
