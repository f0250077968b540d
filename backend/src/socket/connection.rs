//! One socket from its `hello` to its close: reading, writing and the time limits on both.

use std::error::Error as _;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use futures_util::SinkExt;
use paizhuo_shared::protocol::{
    ApiError, Envelope, ErrorCode, FromServer, Hello, PROTOCOL, VersionMismatch,
};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::session::Session;
use super::{Frame, Outbox};
use crate::accounts::Caller;
use crate::app::App;
use crate::crowd::Place;
use crate::errors::{Answer, bad_request, too_large};
use crate::input;

/// How long a client has to read why it is being closed.
const LINGER: Duration = Duration::from_secs(1);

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

pub(crate) async fn serve(app: Arc<App>, mut socket: WebSocket, place: Place) {
    // Held to the end, so that a server that is stopping waits for this socket.
    let mut stop = app.stop.subscribe();
    let (outbox, mut queue) = Outbox::new(app.limits.socket_queue);
    // The parts that run once are boxed, or each idle socket would keep room for them.
    let greeted = Box::pin(greet(&app, &mut socket)).await;
    let farewell = match greeted.and_then(|caller| {
        Session::open(app.clone(), caller, place.address, outbox.clone()).map_err(refusal)
    }) {
        Ok(mut session) => {
            let farewell = tokio::select! {
                biased;
                farewell = converse(&app, &mut socket, &mut session, &mut queue) => farewell,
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

async fn greet(app: &App, socket: &mut WebSocket) -> Result<Caller, Farewell> {
    let deadline = Instant::now() + app.limits.hello_time;
    let hello = loop {
        match timeout_at(deadline, receive(socket)).await {
            Ok(Incoming::Text(text)) => break read_hello(&text),
            Ok(Incoming::Control) => {}
            Ok(Incoming::Closed) => return Err(None),
            Ok(Incoming::TooLarge) => break Err(too_large("a message", app.limits.frame_bytes)),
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
    let token = app.gate.redeem(&hello.key).await.map_err(refusal)?;
    let token = token.ok_or_else(|| refusal(unknown()))?;
    app.accounts.authenticate(token).await.map_err(refusal)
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
    app: &App,
    socket: &mut WebSocket,
    session: &mut Session,
    queue: &mut mpsc::Receiver<Frame>,
) -> Farewell {
    let silence = app.limits.silence;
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
                    Incoming::TooLarge => return refusal(too_large("a message", app.limits.frame_bytes)),
                    Incoming::Closed => return None,
                }
            }
            () = &mut silent => break,
        }
    }
    session.fall_silent();
    None
}

/// Sends all that is waiting in one write. `None` if the socket must close.
async fn write(
    socket: &mut WebSocket,
    first: Frame,
    queue: &mut mpsc::Receiver<Frame>,
) -> Option<()> {
    let mut next = Some(first);
    while let Some(frame) = next {
        socket.feed(frame.into()).await.ok()?;
        next = queue.try_recv().ok();
    }
    socket.flush().await.ok()
}

async fn receive(socket: &mut WebSocket) -> Incoming {
    match socket.recv().await {
        Some(Ok(Message::Text(text))) => Incoming::Text(text),
        Some(Ok(Message::Binary(_))) => Incoming::Binary,
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Incoming::Control,
        Some(Err(error)) => match error.source().and_then(|cause| cause.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => Incoming::TooLarge,
            _ => Incoming::Closed,
        },
        Some(Ok(Message::Close(_))) | None => Incoming::Closed,
    }
}

async fn part(socket: &mut WebSocket, farewell: Farewell) -> Result<(), axum::Error> {
    if let Some(message) = farewell {
        socket.send(Frame::of(&message).into()).await?;
        if message != FromServer::Restarting {
            sleep(LINGER).await;
        }
    }
    socket.close().await?;
    // Closing with unread input would reset the connection, and could lose what was just sent.
    while let Some(Ok(_)) = socket.recv().await {}
    Ok(())
}
