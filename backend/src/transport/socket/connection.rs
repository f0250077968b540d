//! One socket from its `hello` to its close: reading, writing and the time limits on both.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::ready;
use std::time::Duration;

use futures_util::StreamExt;
use hyper::upgrade::OnUpgrade;
use paizhuo_shared::protocol::{
    ApiError, Envelope, ErrorCode, FromServer, Hello, PROTOCOL, VersionMismatch, compact,
};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, Utf8Bytes};

use super::Sockets;
use super::session::Session;
use super::stream::Stream;
use crate::base::crowd::Place;
use crate::base::errors::{Answer, bad_request, too_large};
use crate::base::input;
use crate::base::limits::Limits;
use crate::services::accounts::Caller;

/// How long a client has to read why it is being closed.
const LINGER: Duration = Duration::from_secs(1);
/// Enough for an action. It grows for a longer message.
const READ_BUFFER: usize = 256;

type WebSocket = WebSocketStream<Stream>;

enum Incoming {
    Text(Utf8Bytes),
    Binary,
    /// A ping or a pong of the WebSocket protocol, which the library answers.
    Control,
    TooLarge,
    Closed,
}

/// Why a socket is closing: a last message for the client, or none.
type Farewell = Option<Box<FromServer>>;

pub(crate) async fn serve(shared: Arc<Sockets>, upgrade: OnUpgrade, place: Place) {
    // Held to the end, so that a server that is stopping waits for this socket.
    let mut stop = shared.stop.subscribe();
    // The parts that run once are boxed, or each idle socket would keep room for them.
    let Some(mut socket) = Box::pin(accept(&shared.limits, upgrade)).await else {
        return;
    };
    let outbox = socket.get_ref().outbox.clone();
    let mut opened = Box::pin(async {
        let (caller, compact) = greet(&shared, &mut socket).await?;
        let session = Session::open(
            shared.clone(),
            caller,
            compact,
            place.address,
            outbox.clone(),
        );
        session.map(Box::new).map_err(refusal)
    })
    .await;
    let farewell = match &mut opened {
        Ok(session) => tokio::select! {
            biased;
            farewell = converse(&shared.limits, &mut socket, session) => farewell,
            () = outbox.ended() => None,
            _ = stop.wait_for(|stop| *stop) => Some(FromServer::Restarting.into()),
        },
        Err(farewell) => farewell.take(),
    };
    outbox.send_last(farewell.as_deref());
    if let Ok(session) = opened {
        let closing = Box::pin(session.close());
        closing.await;
    }
    let lingers = farewell.is_some_and(|message| *message != FromServer::Restarting);
    let parting = Box::pin(timeout(LINGER * 2, part(&mut socket, lingers)));
    let _ = parting.await;
}

async fn accept(limits: &Limits, upgrade: OnUpgrade) -> Option<Box<WebSocket>> {
    let (stream, early) = Stream::of(upgrade.await.ok()?, limits.socket_queue)?;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(Some(limits.frame_bytes))
        .max_message_size(Some(limits.frame_bytes));
    let socket = WebSocket::from_partially_read(stream, early, Role::Server, Some(config));
    Some(Box::new(socket.await))
}

fn refusal(error: ApiError) -> Farewell {
    Some(FromServer::Error(error.into()).into())
}

/// With whether the client reads this release's compact frames.
async fn greet(shared: &Sockets, socket: &mut WebSocket) -> Result<(Caller, bool), Farewell> {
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
        let mismatch = VersionMismatch { protocol: PROTOCOL };
        return Err(Some(FromServer::VersionMismatch(mismatch).into()));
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
    let caller = caller.map_err(|error| refusal(error.into()))?;
    Ok((caller, hello.compact == Some(compact::VERSION)))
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

/// A client that does not read is given up as soon as one that does not speak.
async fn converse(limits: &Limits, socket: &mut WebSocket, session: &mut Session) -> Farewell {
    let silence = limits.silence;
    let mut silent = pin!(sleep(silence));
    loop {
        let incoming = tokio::select! {
            biased;
            incoming = receive(socket) => incoming,
            () = &mut silent => break,
        };
        silent.as_mut().reset(Instant::now() + silence);
        match incoming {
            Incoming::Text(text) => Box::pin(session.hear(&text)).await,
            Incoming::Binary => session.complain(not_text()),
            Incoming::Control => {}
            Incoming::TooLarge => return refusal(too_large("a message", limits.frame_bytes)),
            Incoming::Closed => return None,
        }
    }
    session.fall_silent();
    None
}

/// It also writes whatever comes into the outbox meanwhile.
async fn receive(socket: &mut WebSocket) -> Incoming {
    let next = poll_fn(|context| {
        ready!(socket.get_ref().outbox.poll_write(context));
        socket.poll_next_unpin(context)
    });
    match next.await {
        Some(Ok(Message::Text(text))) => Incoming::Text(text),
        Some(Ok(Message::Binary(_))) => Incoming::Binary,
        Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => Incoming::Control,
        Some(Err(tungstenite::Error::Capacity(_))) => Incoming::TooLarge,
        Some(Ok(Message::Close(_)) | Err(_)) | None => Incoming::Closed,
    }
}

async fn part(socket: &mut WebSocket, lingers: bool) {
    let outbox = socket.get_ref().outbox.clone();
    poll_fn(|context| outbox.poll_write(context)).await;
    if lingers {
        sleep(LINGER).await;
    }
    // If the client has closed first, this fails, and the next read answers it.
    let _ = WebSocket::close(socket, None).await;
    // Closing with unread input would reset the connection, and could lose what was just sent.
    while !matches!(receive(socket).await, Incoming::Closed | Incoming::TooLarge) {}
}
