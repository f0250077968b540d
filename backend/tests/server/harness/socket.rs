//! A WebSocket client.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::{Client, PATIENCE};

pub(crate) struct Socket(pub(crate) WebSocket<TcpStream>);

impl Socket {
    /// A socket that has said nothing yet, and its key.
    pub(crate) fn open(client: &Client) -> (Self, Value) {
        let gate = client.post("/api/gate/key", json!({})).ok();
        let socket = Self::dial(&client.socket_url(&gate)).unwrap();
        (socket, gate["key"].clone())
    }

    /// A socket that has asked to follow a table with views, if the server let it. Its reads wait for `lull`.
    pub(crate) fn try_at(client: &Client, table: &str, lull: Duration) -> Option<Self> {
        let gate = client.try_send("POST", "/api/gate/key", &[], b"{}")?;
        let gate = (gate.status == 200).then(|| gate.ok())?;
        let mut socket = Self::dial(&client.socket_url(&gate))?;
        for message in [
            json!({"type": "hello", "protocol": 1, "key": gate["key"]}),
            json!({"type": "subscribe", "channel": format!("tables:{table}:actions"), "views": true}),
        ] {
            socket.0.send(Message::text(message.to_string())).ok()?;
        }
        socket.next().filter(|answer| answer["type"] == "welcome")?;
        socket.0.get_ref().set_read_timeout(Some(lull)).ok()?;
        Some(socket)
    }

    fn dial(url: &str) -> Option<Self> {
        let stream = TcpStream::connect(url.split('/').nth(2)?).ok()?;
        stream.set_read_timeout(Some(PATIENCE)).ok()?;
        stream.set_nodelay(true).ok()?;
        Some(Self(tungstenite::client(url, stream).ok()?.0))
    }

    /// A socket that has said hello, and the answer.
    pub(crate) fn greet(client: &Client) -> (Self, Value) {
        let (mut socket, key) = Self::open(client);
        socket.hello(&key);
        let answer = socket.next().unwrap();
        (socket, answer)
    }

    pub(crate) fn welcomed(client: &Client) -> Self {
        let (socket, answer) = Self::greet(client);
        assert_eq!(answer["type"], "welcome");
        assert_eq!(answer["user"]["id"], client.id);
        socket
    }

    /// A socket that follows a table, and its first `state`.
    pub(crate) fn at(client: &Client, table: &str) -> (Self, Value) {
        let mut socket = Self::welcomed(client);
        let state = socket.subscribe(table, false);
        assert_eq!(state["type"], "state", "{state}");
        (socket, state)
    }

    /// A socket that has asked for a quick match.
    pub(crate) fn queued(client: &Client, rule: &str) -> Self {
        let mut socket = Self::welcomed(client);
        socket.queue(rule);
        socket
    }

    pub(crate) fn in_lobby(client: &Client) -> (Self, Value) {
        let mut socket = Self::welcomed(client);
        socket.send(json!({"type": "subscribe", "channel": "lobby"}));
        let news = socket.until("lobby");
        (socket, news)
    }

    /// Gives the `state`, or the `error`.
    pub(crate) fn subscribe(&mut self, table: &str, views: bool) -> Value {
        self.send(json!({"type": "subscribe", "channel": format!("tables:{table}:actions"), "views": views}));
        self.find(|message| message["type"] == "state" || message["type"] == "error")
    }

    pub(crate) fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    pub(crate) fn hello(&mut self, key: &Value) {
        self.send(json!({"type": "hello", "protocol": 1, "key": key}));
    }

    pub(crate) fn queue(&mut self, rule: &str) {
        self.send(json!({"type": "queue", "rule_id": rule}));
    }

    /// Sends an action, and gives all that comes up to its `ack` or `error`.
    pub(crate) fn act(&mut self, action: &Value) -> Vec<Value> {
        self.send(super::with(action, json!({"type": "action"})));
        self.read_to(|message| message["type"] == "ack" || message["type"] == "error")
    }

    /// `None` once the server has closed the socket.
    #[track_caller]
    pub(crate) fn next(&mut self) -> Option<Value> {
        match self.0.read() {
            Ok(Message::Text(text)) => Some(serde_json::from_str(&text).unwrap()),
            Err(tungstenite::Error::Io(error))
                if error.kind() == std::io::ErrorKind::WouldBlock =>
            {
                panic!("the socket fell silent")
            }
            _ => None,
        }
    }

    #[track_caller]
    pub(crate) fn find(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.read_to(wanted).pop().unwrap()
    }

    #[track_caller]
    pub(crate) fn until(&mut self, kind: &str) -> Value {
        self.find(|message| message["type"] == kind)
    }

    /// All that the server has sent so far.
    pub(crate) fn drain(&mut self) -> Vec<Value> {
        self.send(json!({"type": "ping"}));
        let mut messages = self.read_to(|message| message["type"] == "pong");
        messages.pop();
        messages
    }

    /// Whether one of all that the server has sent so far is of this type.
    pub(crate) fn has_heard(&mut self, kind: &str) -> bool {
        self.drain().iter().any(|message| message["type"] == kind)
    }

    #[track_caller]
    fn read_to(&mut self, last: impl Fn(&Value) -> bool) -> Vec<Value> {
        let mut messages = Vec::new();
        while !messages.last().is_some_and(&last) {
            messages.push(
                self.next()
                    .unwrap_or_else(|| panic!("the socket closed after {messages:?}")),
            );
        }
        messages
    }
}
