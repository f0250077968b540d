//! The flags that make a server one node of several, and connecting to NATS by them.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::base::address::Address;
use crate::base::input::{PASSWORD_SIGNS, server_url};
use crate::store::Tenancy;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Several nodes")]
pub(crate) struct Settings {
    /// Be one node of several, which meet at this NATS server: nats://[USER:PASSWORD@]HOST, or a list
    #[arg(long, value_name = "URL", value_delimiter = ',')]
    nats: Vec<String>,
    /// Where clients reach this very node [default: --public-url, or else --listen]
    #[arg(long, value_name = "URL")]
    node_url: Option<String>,
    /// How long a node that has died or frozen keeps its tables
    #[arg(long, value_name = "S", default_value = "8", value_parser = clap::value_parser!(u16).range(2..=600))]
    lease_seconds: u16,
}

impl Settings {
    pub(crate) fn tenancy(&self) -> Tenancy {
        match self.nats_urls().next() {
            Some(_) => Tenancy::Shared,
            None => Tenancy::Alone,
        }
    }

    pub(super) fn lease(&self) -> Duration {
        Duration::from_secs(self.lease_seconds.into())
    }

    /// This node's root, with no slash at its end.
    pub(super) fn url(&self, site: &Address, listening: SocketAddr) -> anyhow::Result<String> {
        if let Some(given) = self
            .node_url
            .as_deref()
            .filter(|url| !url.trim().is_empty())
        {
            // A proxy may tell the nodes apart by a path of its own.
            let own = Address::new("", Some(given)).ok();
            let url = own.as_ref().and_then(|own| match own.base_path() {
                "" => Some(own.public_url()? + site.base_path()),
                _ => own.public_url(),
            });
            return url.ok_or_else(|| {
                anyhow!("--node-url: expected a URL such as https://a.cards.example.org")
            });
        }
        site.public_url().map(Ok).unwrap_or_else(|| {
            ensure!(
                !listening.ip().is_unspecified(),
                "--node-url or --public-url must say where clients reach this node"
            );
            Ok(format!("http://{listening}{}", site.base_path()))
        })
    }

    /// It connects again by itself, for as long as it takes.
    pub(super) async fn connect(&self) -> anyhow::Result<Client> {
        let mut options = ConnectOptions::new()
            .name("paizhuo")
            .ping_interval(Duration::from_secs(3))
            .reconnect_delay_callback(|tries| Duration::from_millis(50) * tries.min(10) as u32)
            .event_callback(|event| async move {
                match event {
                    Event::Connected => tracing::info!("connected to NATS"),
                    Event::Disconnected => tracing::warn!("NATS is out of reach"),
                    Event::ServerError(error) => tracing::error!(%error, "NATS refused"),
                    _ => {}
                }
            });
        let (mut servers, mut names) = (Vec::new(), Vec::new());
        for text in self.nats_urls() {
            let malformed = || {
                anyhow!("--nats: expected a URL such as nats://127.0.0.1:4222; {PASSWORD_SIGNS}")
            };
            let mut url = server_url(text)
                .filter(Url::has_host)
                .ok_or_else(malformed)?;
            let plain = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
            options = match (url.username(), url.password()) {
                (user, Some(password)) => options.user_and_password(plain(user), plain(password)),
                ("", None) => options,
                (token, None) => options.token(plain(token)),
            };
            let _ = (url.set_username(""), url.set_password(None));
            names.push(url.to_string());
            servers.push(ServerAddr::from_url(url).map_err(|_| malformed())?);
        }
        let connected = options.connect(servers).await;
        connected.map_err(|error| {
            let cause = crate::base::tls::explained(&anyhow::Error::new(error).root_cause());
            anyhow!("cannot use NATS at {}: {cause}", names.join(", "))
        })
    }

    fn nats_urls(&self) -> impl Iterator<Item = &str> {
        let urls = self.nats.iter().map(|url| url.trim());
        urls.filter(|url| !url.is_empty())
    }
}
