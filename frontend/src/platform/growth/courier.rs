//! Takes the outbox to the server, one request at a time: over a socket if one is open, else over
//! HTTP, else later.

use std::cell::{Cell, RefCell};

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::progression::Operation;
use paizhuo_shared::protocol::{FromClient, FromServer, SyncRequest, Synced};
use wasm_bindgen_futures::spawn_local;

use super::device;
use crate::platform::api;
use crate::platform::i18n::t;
use crate::platform::toast::toast;

const RETRIES: u32 = 2;
const RETRY_MS: u32 = 1_000;
/// How long a socket may take to answer.
const SOCKET_LIMIT_MS: u32 = 3_000;
/// The wait once the retries have failed too.
const REST_MS: u32 = 30_000;
/// A larger request goes over HTTP, where it holds up no move and breaks no limit on frames.
const SOCKET_BYTES: usize = 4_096;

/// Sends a message, unless its socket has closed.
pub(super) type Line = Box<dyn Fn(&FromClient) -> bool>;

#[derive(Default)]
struct Courier {
    /// While a request is under way, how often it has failed.
    failures: Cell<Option<u32>>,
    /// Counts the attempts, so that the failure of one that has been overtaken is ignored.
    attempt: Cell<u32>,
    /// Whether there was more to send or to fetch meanwhile.
    again: Cell<bool>,
    timer: Cell<Option<Timeout>>,
}

thread_local! {
    static COURIER: Courier = Courier::default();
    pub(super) static LINE: RefCell<Option<Line>> = const { RefCell::new(None) };
    static STUCK: ArcRwSignal<bool> = ArcRwSignal::new(false);
}

/// Whether the outbox holds something that could not be sent.
pub(crate) fn is_stuck() -> bool {
    STUCK.with(Get::get) && device::is_unsaved()
}

pub(super) fn hear(message: FromServer) -> Option<FromServer> {
    match message {
        FromServer::Synced(answer) => answered(*answer),
        FromServer::SyncFailed(_) => failed(COURIER.with(|courier| courier.attempt.get())),
        FromServer::ProfileChanged => send(),
        other => return Some(other),
    }
    None
}

/// Sends what is in the outbox, if anything, and fetches what is new.
pub(crate) fn send() {
    let idle = COURIER.with(|courier| {
        let failures = courier.failures.get();
        courier.again.set(failures.is_some());
        courier.failures.set(failures.or(Some(0)));
        failures.is_none()
    });
    if idle {
        attempt();
    }
}

fn attempt() {
    if !window().navigator().on_line() {
        return give_up();
    }
    let request = SyncRequest {
        user_id: device::user_id(),
        ..device::load().request()
    };
    let large = request.user_id.is_some() && Json::of(&request).as_str().len() > SOCKET_BYTES;
    let (number, sent) = COURIER.with(|courier| {
        courier.timer.take();
        courier.attempt.update(|number| number.wrapping_add(1));
        let may_use_line = LINE.with_borrow(Option::is_some) && courier.failures.get() == Some(0);
        // A socket hears of changes only once it has synced, so it gets a turn after a large request.
        if may_use_line && large {
            courier.again.set(true);
        }
        let send_on = |line: &Line| line(&FromClient::Sync(request.clone()));
        let sent = may_use_line
            && request.user_id.is_some()
            && !large
            && LINE.with_borrow(|line| line.as_ref().is_some_and(send_on));
        (courier.attempt.get(), sent)
    });
    if sent {
        return after(SOCKET_LIMIT_MS, move || failed(number));
    }
    spawn_local(async move {
        let done = match request.user_id {
            Some(_) => api::sync(&request).await.map(answered),
            None if has_earned() => api::ensure_user().await.map(|_| finish(true)),
            // Looking around and choosing a theme make nobody a user.
            None => {
                fetch_edition().await;
                finish(false);
                Ok(())
            }
        };
        if done.is_err() {
            failed(number);
        }
    });
}

fn has_earned() -> bool {
    (device::load().unsaved()).any(|operation| !matches!(operation, Operation::Save { .. }))
}

async fn fetch_edition() {
    if let Ok(edition) = api::edition().await {
        device::learn(edition.calendar, Some(edition));
        device::publish();
    }
}

fn answered(answer: Synced) {
    let (refusals, outdated) = device::accept(answer);
    if let Some(refusal) = refusals.first() {
        toast(untrack(|| api::explain(refusal)));
    }
    if outdated {
        spawn_local(fetch_edition());
    }
    STUCK.with(|stuck| device::change(stuck, false));
    finish(untrack(device::is_unsaved));
}

fn finish(more: bool) {
    let again = COURIER.with(|courier| {
        courier.timer.take();
        courier.failures.take();
        courier.again.take()
    });
    if more || again {
        send();
    }
}

fn failed(number: u32) {
    let failures = COURIER.with(|courier| {
        let failures = courier
            .failures
            .get()
            .filter(|_| courier.attempt.get() == number)?
            + 1;
        courier.failures.set(Some(failures));
        Some(failures)
    });
    match failures {
        None => {}
        Some(_) if !untrack(device::is_unsaved) => finish(false),
        Some(failures @ ..=RETRIES) => after(failures * RETRY_MS, attempt),
        Some(_) => {
            if !untrack(is_stuck) {
                let notice = t(
                    "还没有保存到服务器。已存在这台设备上，连上后会自动补上。",
                    "Not saved to the server yet. It is kept on this device, and will be sent.",
                );
                toast(untrack(|| notice.get()).to_owned());
            }
            give_up();
        }
    }
}

fn give_up() {
    COURIER.with(|courier| courier.failures.take());
    let unsaved = untrack(device::is_unsaved);
    STUCK.with(|stuck| device::change(stuck, unsaved));
    if unsaved {
        after(REST_MS, send);
    }
}

fn after(milliseconds: u32, then: impl FnOnce() + 'static) {
    let timer = Timeout::new(milliseconds, then);
    COURIER.with(|courier| courier.timer.set(Some(timer)));
}
