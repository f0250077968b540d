//! One socket from its `hello` to its close: reading, writing and the time limits on both.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use paizhuo_shared::protocol::{
    ApiError, Envelope, ErrorCode, FromServer, Hello, PROTOCOL, VersionMismatch,
};
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, Utf8Bytes};

use super::Sockets;
use super::session::Session;
use crate::base::crowd::Place;
use crate::base::errors::{Answer, bad_request, too_large};
use crate::base::input;
use crate::base::limits::Limits;
use crate::base::outbox::{Frame, Outbox};
use crate::services::accounts::Caller;

/// How long a client has to read why it is being closed.
const LINGER: Duration = Duration::from_secs(1);
/// The library's default of 128 KiB would be most of what a player costs.
const READ_BUFFER: usize = 1024;
/// More messages join a write until it has this many bytes.
const WRITE_BYTES: usize = 32 << 10;

type WebSocket = WebSocketStream<TokioIo<Upgraded>>;

enum Incoming {
    Text(Utf8Bytes),
    Binary,
    /// A ping or a pong of the WebSocket protocol, which the library answers.
    Control,
    TooLarge,
    Closed,
}

/// Why a socket is closing: a last message for the client, or none.
type Farewell = Option<FromServer>;

pub(crate) async fn serve(shared: Arc<Sockets>, upgrade: OnUpgrade, place: Place) {
    // Held to the end, so that a server that is stopping waits for this socket.
    let mut stop = shared.stop.subscribe();
    let Ok(stream) = upgrade.await else { return };
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(Some(shared.limits.frame_bytes))
        .max_message_size(Some(shared.limits.frame_bytes));
    let mut socket =
        WebSocket::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config)).await;
    let (outbox, mut queue) = Outbox::new(shared.limits.socket_queue);
    // The parts that run once are boxed, or each idle socket would keep room for them.
    let greeted = Box::pin(greet(&shared, &mut socket)).await;
    let farewell = match greeted.and_then(|caller| {
        Session::open(shared.clone(), caller, place.address, outbox.clone()).map_err(refusal)
    }) {
        Ok(mut session) => {
            let farewell = tokio::select! {
                biased;
                farewell = converse(&shared.limits, &mut socket, &mut session, &mut queue) => farewell,
                () = outbox.ended() => None,
                _ = stop.wait_for(|stop| *stop) => Some(FromServer::Restarting),
            };
            Box::pin(session.close()).await;
            farewell
        }
        Err(farewell) => farewell,
    };
    let _ = timeout(LINGER * 2, Box::pin(part(&mut socket, farewell))).await;
}

fn refusal(error: ApiError) -> Farewell {
    Some(FromServer::Error(error.into()))
}

async fn greet(shared: &Sockets, socket: &mut WebSocket) -> Result<Caller, Farewell> {
    let deadline = Instant::now() + shared.limits.hello_time;
    let hello = loop {
        match timeout_at(deadline, receive(socket)).await {
            Ok(Incoming::Text(text)) => break read_hello(&text),
            Ok(Incoming::Control) => {}
            Ok(Incoming::Closed) => return Err(None),
            Ok(Incoming::TooLarge) => break Err(too_large("a message", shared.limits.frame_bytes)),
            Ok(Incoming::Binary) => break Err(not_text()),
            Err(_) => break Err(bad_request("hello", "it did not come in time")),
        }
    };
    let hello = hello.map_err(refusal)?;
    if hello.protocol != PROTOCOL {
        return Err(Some(FromServer::VersionMismatch(VersionMismatch {
            protocol: PROTOCOL,
        })));
    }
    let unknown = || {
        ApiError::new(
            ErrorCode::Unauthenticated,
            "key: it is wrong, used or too old",
        )
        .because("key_invalid")
    };
    let token = shared.gate.redeem(&hello.key).await.map_err(refusal)?;
    let token = token.ok_or_else(|| refusal(unknown()))?;
    let caller = shared.accounts.authenticate(token).await;
    caller.map_err(|error| refusal(error.into()))
}

fn read_hello(text: &str) -> Answer<Hello> {
    if input::object::<Envelope>("message", text)?.kind != "hello" {
        return Err(bad_request("type", "the first message must be `hello`"));
    }
    input::object("message", text)
}

fn not_text() -> ApiError {
    bad_request("message", "expected a text frame")
}

async fn converse(
    limits: &Limits,
    socket: &mut WebSocket,
    session: &mut Session,
    queue: &mut mpsc::Receiver<Frame>,
) -> Farewell {
    let silence = limits.silence;
    let mut silent = pin!(sleep(silence));
    loop {
        tokio::select! {
            biased;
            Some(frame) = queue.recv() => {
                // A client that does not read is given up as soon as one that does not speak.
                tokio::select! {
                    biased;
                    written = write(socket, frame, queue) => written?,
                    () = &mut silent => break,
                }
            }
            incoming = receive(socket) => {
                silent.as_mut().reset(Instant::now() + silence);
                match incoming {
                    Incoming::Text(text) => session.hear(&text).await,
                    Incoming::Binary => session.complain(not_text()),
                    Incoming::Control => {}
                    Incoming::TooLarge => return refusal(too_large("a message", limits.frame_bytes)),
                    Incoming::Closed => return None,
                }
            }
            () = &mut silent => break,
        }
    }
    session.fall_silent();
    None
}

/// Sends what is waiting in one write. `None` if the socket must close.
///
/// It goes past the library's buffer, which would stay as large as the largest message ever sent.
async fn write(
    socket: &mut WebSocket,
    first: Frame,
    queue: &mut mpsc::Receiver<Frame>,
) -> Option<()> {
    let (mut bytes, mut next) = (Vec::new(), Some(first));
    while let Some(frame) = next {
        frame.append_to(&mut bytes)?;
        next = (bytes.len() < WRITE_BYTES)
            .then(|| queue.try_recv().ok())
            .flatten();
    }
    // The library may be halfway through a pong.
    socket.flush().await.ok()?;
    socket.get_mut().write_all(&bytes).await.ok()
}

async fn receive(socket: &mut WebSocket) -> Incoming {
    match socket.next().await {
        Some(Ok(Message::Text(text))) => Incoming::Text(text),
        Some(Ok(Message::Binary(_))) => Incoming::Binary,
        Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => Incoming::Control,
        Some(Err(tungstenite::Error::Capacity(_))) => Incoming::TooLarge,
        Some(Ok(Message::Close(_)) | Err(_)) | None => Incoming::Closed,
    }
}

async fn part(socket: &mut WebSocket, farewell: Farewell) -> tungstenite::Result<()> {
    if let Some(message) = farewell {
        socket.send(Frame::of(&message).into()).await?;
        if message != FromServer::Restarting {
            sleep(LINGER).await;
        }
    }
    socket.close(None).await?;
    // Closing with unread input would reset the connection, and could lose what was just sent.
    while let Some(Ok(_)) = socket.next().await {}
    Ok(())
}
