//! Opens a player's socket.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering};

use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tungstenite::protocol::WebSocketConfig;

/// One address has too few ports for a large run. On Linux all of 127.0.0.0/8 is this machine.
const SOCKETS_AN_ADDRESS: u32 = if cfg!(target_os = "linux") {
    5000
} else {
    u32::MAX
};

pub(super) async fn dial(url: &str) -> anyhow::Result<WebSocketStream<TcpStream>> {
    static DIALLED: AtomicU32 = AtomicU32::new(0);
    let server: SocketAddr = url.split('/').nth(2).unwrap_or_default().parse()?;
    let own = Ipv4Addr::LOCALHOST.to_bits()
        + DIALLED.fetch_add(1, Ordering::Relaxed) / SOCKETS_AN_ADDRESS;
    let socket = TcpSocket::new_v4()?;
    socket.bind((Ipv4Addr::from_bits(own), 0).into())?;
    let stream = socket.connect(server).await?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(2048);
    Ok(client_async_with_config(url, stream, Some(config)).await?.0)
}
