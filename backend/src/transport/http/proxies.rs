//! Finds a client's address behind the proxies that the host has named.

use std::net::{IpAddr, SocketAddr};
use std::sync::Once;

use axum::http::HeaderMap;
use ipnet::IpNet;

const FORWARDED_FOR: &str = "x-forwarded-for";

#[derive(Clone, clap::Args)]
pub(crate) struct Proxies {
    /// The proxies whose X-Forwarded-For is believed, as addresses or ranges such as 10.0.0.0/8
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = range)]
    trusted_proxies: Vec<IpNet>,
}

impl Proxies {
    pub(super) fn trusts(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        self.trusted_proxies
            .iter()
            .any(|range| range.contains(&address))
    }

    /// Each proxy adds its own client at the end, so all before the last stranger may be made up.
    pub(super) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        if !self.trusts(peer) {
            if self.trusted_proxies.is_empty() && headers.contains_key(FORWARDED_FOR) {
                static WARNING: Once = Once::new();
                WARNING.call_once(|| {
                    tracing::warn!(%peer, "if this is your proxy, name it in --trusted-proxies, or all its clients share one address's limits");
                });
            }
            return peer;
        }
        let lines = headers.get_all(FORWARDED_FOR).iter();
        let hops = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b','));
        let mut client = peer;
        for hop in hops.rev().map_while(address) {
            client = hop;
            if !self.trusts(hop) {
                break;
            }
        }
        client
    }
}

/// Some proxies add the port.
fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = |_| hop.parse().map(|socket: SocketAddr| socket.ip());
    hop.parse().or_else(with_port).ok()
}

fn range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse().map(IpAddr::into))
        .map_err(|_| "expected an address such as 127.0.0.1, or a range such as 10.0.0.0/8")
}
