//! A socket to the server that mends itself: the handshake, heartbeats, and connecting again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use js_sys::{Date, Math, Uint8Array};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::compact::{self, Unpacker};
use paizhuo_shared::protocol::{
    ApiError, FromClient, FromServer, GateKey, Hello, PROTOCOL, UserId,
};
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::Link;
use crate::platform::effect::effect;
use crate::platform::{api, growth};

const HEARTBEAT_MS: u32 = 5_000;
/// How long a pong may take before the socket is given up, however open it looks.
const PONG_LIMIT_MS: u32 = 5_000;
const HANDSHAKE_LIMIT_MS: u32 = 10_000;
const FIRST_RETRY_MS: f64 = 250.0;
const LONGEST_RETRY_MS: f64 = 8_000.0;
/// A pong that took longer says too little about the server's clock.
const TIMELY_PONG_MS: f64 = 1_000.0;
/// How long a socket that was dialled ahead waits for its table.
const SPARE_MS: u32 = 10_000;

pub(super) enum News {
    /// Subscribe now. The server serves the page of this `build`.
    Open {
        build: String,
    },
    /// How many milliseconds the server's clock is ahead of this device's.
    ClockOffset(f64),
    Message(FromServer),
    Down(Link),
}

/// Holds a socket open while the calling component lasts, so that changes to the profile show at once.
pub(crate) fn stay_connected() {
    Socket::new(Box::new(drop)).connect_for_any_user();
}

/// Opens a socket for the next table's screen, whose handshake then costs no time of its own.
pub(crate) fn dial_ahead() {
    let socket = Socket::unattended(
        parse_at_table,
        Box::new(|news| {
            if matches!(news, News::Down(_)) {
                SPARE.take();
            }
        }),
    );
    socket.connect();
    let expiry = Timeout::new(SPARE_MS, || drop(SPARE.take()));
    SPARE.set(Some((socket, expiry)));
}

thread_local! {
    static SPARE: Cell<Option<(Rc<Socket>, Timeout)>> = const { Cell::new(None) };
}

type Reaction = fn(&Rc<Socket>);
type Report = Box<dyn Fn(News)>;
type Parse = fn(&str) -> Result<Option<FromServer>, serde_json::Error>;

/// It closes when it is dropped.
pub(super) struct Socket {
    report: RefCell<Report>,
    parse: Parse,
    wire: RefCell<Option<Wire>>,
    /// Rises whenever a connection is given up, so that a gate key that comes late is ignored.
    attempt: Cell<u32>,
    failures: Cell<u8>,
    /// Whether it should be connected.
    wanted: Cell<bool>,
    /// Set from the welcome on.
    user: RefCell<Option<UserId>>,
    /// What the welcome said: the server's build, and how far its clock is ahead.
    server: RefCell<(String, f64)>,
    heard: Cell<f64>,
    /// When the unanswered ping was sent.
    pinged: Cell<Option<f64>>,
    /// The next retry, ping or deadline. There is only ever one.
    timer: RefCell<Option<Timeout>>,
}

impl Socket {
    /// Not yet connected. It follows the network, the tab and the user while the calling component lasts.
    pub(super) fn new(report: Report) -> Rc<Self> {
        Self::unattended(FromServer::parse, report).attended()
    }

    /// The same, or else the one that was dialled ahead. It reports from [`begin`](Self::begin) on.
    pub(super) fn for_table() -> Rc<Self> {
        match SPARE.take() {
            Some((spare, _)) => spare.attended(),
            None => Self::unattended(parse_at_table, Box::new(drop)).attended(),
        }
    }

    /// Connects, unless that was done ahead.
    pub(super) fn begin(self: &Rc<Self>, report: Report) {
        *self.report.borrow_mut() = report;
        if !self.wanted.get() {
            self.connect();
        } else if self.user.borrow().is_some() {
            self.report_open();
        }
    }

    fn unattended(parse: Parse, report: Report) -> Rc<Self> {
        Rc::new(Self {
            report: RefCell::new(report),
            parse,
            wire: RefCell::default(),
            attempt: Cell::new(0),
            failures: Cell::new(0),
            wanted: Cell::new(false),
            user: RefCell::default(),
            server: RefCell::default(),
            heard: Cell::new(0.0),
            pinged: Cell::new(None),
            timer: RefCell::default(),
        })
    }

    fn attended(self: Rc<Self>) -> Rc<Self> {
        let reactions: [(&str, Reaction); 3] = [
            ("online", Self::hurry),
            ("offline", Self::lose),
            ("visibilitychange", Self::wake),
        ];
        for (event, reaction) in reactions {
            let react = self.later(reaction);
            let handle = window_event_listener(ev::Custom::new(event), move |_: ev::Event| react());
            on_cleanup(move || handle.remove());
        }
        effect(self.later(Self::follow_user));
        self
    }

    /// Connects at once, in place of any connection that there is.
    pub(super) fn connect(self: &Rc<Self>) {
        self.wanted.set(true);
        self.hang_up();
        self.after(HANDSHAKE_LIMIT_MS, Self::lose);
        let (weak, attempt) = (Rc::downgrade(self), self.attempt.get());
        spawn_local(async move {
            let gate = api::gate_key().await;
            let Some(this) = weak.upgrade().filter(|this| this.attempt.get() == attempt) else {
                return;
            };
            match gate {
                Ok(gate) => this.dial(gate),
                Err(error) => this.refused(error),
            }
        });
    }

    /// Keeps it connected whenever there is a user, for a screen that must not make one.
    pub(super) fn connect_for_any_user(self: Rc<Self>) {
        let has_user = Memo::new(|_| api::user().is_some());
        effect(move |had_user: Option<bool>| {
            if has_user.get() {
                self.connect();
            } else if had_user == Some(true) {
                self.end(Link::Connecting);
            }
            has_user.get()
        });
    }

    /// Stays closed until the next [`connect`](Self::connect).
    pub(super) fn end(&self, link: Link) {
        self.wanted.set(false);
        self.hang_up();
        self.report(News::Down(link));
    }

    /// Does nothing before the welcome: the sender learns of that, and sends again.
    pub(super) fn send(&self, message: &FromClient) {
        if let Some(wire) = &*self.wire.borrow()
            && self.user.borrow().is_some()
        {
            send_on(&wire.socket, message);
        }
    }

    /// Finds out now whether the socket still works.
    pub(super) fn ping(self: &Rc<Self>) {
        if self.user.borrow().is_some() && self.pinged.get().is_none() {
            self.pinged.set(Some(crate::platform::clock::now()));
            self.send(&FromClient::Ping);
            self.after(PONG_LIMIT_MS, Self::lose);
        }
    }

    fn dial(self: &Rc<Self>, gate: GateKey) {
        let Ok(socket) = WebSocket::new(&gate.url) else {
            return self.lose();
        };
        let hello = FromClient::Hello(Hello {
            protocol: PROTOCOL,
            key: gate.key,
            compact: Some(compact::VERSION),
        });
        let (weak, sender) = (Rc::downgrade(self), socket.clone());
        socket.set_binary_type(BinaryType::Arraybuffer);
        let unpacker = RefCell::new(Unpacker::default());
        // A frame that cannot be unpacked is a message that cannot be read.
        let text_of = move |data: JsValue| {
            let unpacked = || {
                unpacker
                    .borrow_mut()
                    .unpack(&Uint8Array::new(&data).to_vec())
            };
            data.as_string().or_else(unpacked).unwrap_or_default()
        };
        let handler = Closure::<dyn Fn(ev::Event)>::new(move |event: ev::Event| {
            let Some(this) = weak.upgrade() else { return };
            match event.dyn_ref::<MessageEvent>() {
                Some(message) => this.hear(&text_of(message.data())),
                None if event.type_() == "open" => send_on(&sender, &hello),
                None => this.lose(),
            }
        });
        let wire = Wire { socket, handler };
        wire.attach(Some(wire.handler.as_ref().unchecked_ref()));
        self.wire.replace(Some(wire));
        self.after(HANDSHAKE_LIMIT_MS, Self::lose);
    }

    fn hear(self: &Rc<Self>, text: &str) {
        let now = crate::platform::clock::now();
        // By the clock that goes on while the device sleeps.
        self.heard.set(Date::now());
        let welcomed = self.user.borrow().is_some();
        match (self.parse)(text) {
            Ok(Some(FromServer::Welcome(welcome))) => {
                self.user.replace(Some(welcome.user.id.clone()));
                api::note_user(&welcome.user);
                self.after(HEARTBEAT_MS, Self::ping);
                *self.server.borrow_mut() = (welcome.build, welcome.now as f64 - now);
                self.report_open();
            }
            Ok(Some(FromServer::Pong(pong))) => {
                let trip = self.pinged.take().map_or(0.0, |sent| now - sent);
                self.failures.set(0);
                // A timer set from a message escapes the harsh throttling of a hidden tab's timer chains.
                self.after(HEARTBEAT_MS.saturating_sub(trip as u32), Self::ping);
                if trip < TIMELY_PONG_MS {
                    self.report(News::ClockOffset(pong.now as f64 + trip / 2.0 - now));
                }
            }
            // Skipping a message that cannot be read would leave the view wrong without a sign.
            Ok(Some(FromServer::VersionMismatch(_))) | Err(_) => self.end(Link::Outdated),
            Ok(Some(FromServer::Restarting)) => {
                self.failures.set(0);
                self.lose();
            }
            Ok(Some(FromServer::Error(_))) if !welcomed => self.lose(),
            Ok(Some(FromServer::Error(error))) if error.channel.is_some() => {
                self.refused(error.into());
            }
            Ok(Some(message)) => {
                if let Some(message) = growth::hear(message) {
                    self.report(News::Message(message));
                }
            }
            Ok(None) => {}
        }
    }

    fn report(&self, news: News) {
        if let News::ClockOffset(offset) = news {
            crate::platform::clock::SERVER_AHEAD.set(offset);
        }
        self.report.borrow()(news);
    }

    fn report_open(self: &Rc<Self>) {
        let (build, offset) = self.server.borrow().clone();
        self.report(News::ClockOffset(offset));
        self.report(News::Open { build });
        self.lend_to_profile();
    }

    fn lend_to_profile(self: &Rc<Self>) {
        let weak = Rc::downgrade(self);
        growth::use_socket(Box::new(move |message| {
            let open = weak.upgrade().filter(|this| this.user.borrow().is_some());
            open.inspect(|this| this.send(message)).is_some()
        }));
    }

    fn refused(self: &Rc<Self>, error: ApiError) {
        if api::is_passing(error.code) {
            self.lose();
        } else {
            self.end(Link::Refused(error));
        }
    }

    /// Gives the connection up, and tries again after a wait that grows with each failure.
    fn lose(self: &Rc<Self>) {
        if !self.wanted.get() {
            return;
        }
        self.hang_up();
        let failures = self.failures.replace(self.failures.get().saturating_add(1));
        let wait = (FIRST_RETRY_MS * f64::from(1 << failures.min(8))).min(LONGEST_RETRY_MS);
        // The jitter keeps a restarted server from meeting all of its clients at once.
        self.after((wait * (0.5 + Math::random() / 2.0)) as u32, Self::connect);
        self.report_down();
    }

    /// Connects without waiting: a socket from before a change of network is dead, and may not know it.
    fn hurry(self: &Rc<Self>) {
        if self.wanted.get() {
            self.failures.set(0);
            self.connect();
            self.report_down();
        }
    }

    fn wake(self: &Rc<Self>) {
        if document().hidden() {
            return;
        }
        let missed_a_beat = Date::now() - self.heard.get() > f64::from(HEARTBEAT_MS + 2_000);
        if missed_a_beat || self.user.borrow().is_none() {
            self.hurry();
        } else {
            self.ping();
        }
    }

    fn follow_user(self: &Rc<Self>) {
        let present = api::user().map(|user| user.id);
        if self.user.borrow().is_some() && *self.user.borrow() != present {
            self.hurry();
        }
    }

    fn report_down(&self) {
        let online = window().navigator().on_line();
        self.report(News::Down(if online {
            Link::Reconnecting
        } else {
            Link::Offline
        }));
    }

    fn hang_up(&self) {
        self.attempt.set(self.attempt.get().wrapping_add(1));
        self.wire.take();
        self.user.take();
        self.pinged.take();
        self.timer.take();
    }

    fn after(self: &Rc<Self>, milliseconds: u32, then: Reaction) {
        let timer = Timeout::new(milliseconds, self.later(then));
        self.timer.replace(Some(timer));
    }

    /// A callback that does not keep the socket alive.
    fn later(self: &Rc<Self>, then: Reaction) -> impl Fn() + use<> {
        let weak = Rc::downgrade(self);
        move || {
            if let Some(this) = weak.upgrade() {
                then(&this);
            }
        }
    }
}

fn parse_at_table(text: &str) -> Result<Option<FromServer>, serde_json::Error> {
    FromServer::parse_at_table(text)?.map_or_else(|| growth::parse(text), |it| Ok(Some(it)))
}

fn send_on(socket: &WebSocket, message: &FromClient) {
    if socket.ready_state() == WebSocket::OPEN {
        // A failure closes the socket, which is noticed there.
        let _ = socket.send_with_str(Json::of(message).as_str());
    }
}

/// One connection. Once it is dropped, nothing more is heard from it.
struct Wire {
    socket: WebSocket,
    handler: Closure<dyn Fn(ev::Event)>,
}

impl Wire {
    fn attach(&self, handler: Option<&js_sys::Function>) {
        self.socket.set_onopen(handler);
        self.socket.set_onmessage(handler);
        self.socket.set_onclose(handler);
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.attach(None);
        let _ = self.socket.close();
    }
}
