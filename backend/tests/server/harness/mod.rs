//! A server process, and the clients that tests drive it with.

mod caught;
mod client;
mod database;
mod game;
mod link;
mod logs;
mod offline;
mod operator;
#[path = "../../support/scratch.rs"]
mod scratch;
mod server;
mod service;
mod socket;

use std::time::{Duration, Instant};

use serde_json::Value;

pub(crate) use caught::Caught;
pub(crate) use client::{ACTION, Answer, Client, TABLES};
pub(crate) use game::{Game, RULE, answer};
pub(crate) use link::Link;
pub(crate) use offline::{ask_worker, play_offline};
pub(crate) use scratch::Scratch;
pub(crate) use server::Server;
pub(crate) use service::{PASSWORD, Service};
pub(crate) use socket::Socket;

/// How long anything may take on a busy machine before a test gives up.
const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `found` gives something.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub(crate) fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

#[track_caller]
pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[track_caller]
pub(crate) fn string(text: &Value) -> String {
    text.as_str().unwrap().to_owned()
}

/// The value of one field in each item of a JSON list.
pub(crate) fn each(list: &Value, field: &str) -> Value {
    items(list).iter().map(|item| item[field].clone()).collect()
}

/// Asserts that each of `fields` is in `found`, with an equal value.
#[track_caller]
pub(crate) fn assert_has(found: &Value, fields: Value) {
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(&found[name], value, "{name} of {found}");
    }
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text}");
}

/// An object, with the fields of `changes` in place of its own.
pub(crate) fn with(object: &Value, changes: Value) -> Value {
    let mut changed = object.clone();
    for (name, value) in changes.as_object().unwrap() {
        changed[name] = value.clone();
    }
    changed
}

/// Does `work` on so many threads that start together, each with its number.
pub(crate) fn at_once<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = std::sync::Barrier::new(threads);
    let run = |number| {
        start.wait();
        work(number)
    };
    std::thread::scope(|scope| {
        let jobs = Vec::from_iter((0..threads).map(|number| scope.spawn(move || run(number))));
        jobs.into_iter().map(|job| job.join().unwrap()).collect()
    })
}

/// Sends a signal, such as `TERM`, to a process that a test has started.
pub(crate) fn signal(process: u32, name: &str) {
    let mut kill = std::process::Command::new("sh");
    kill.args(["-c", "kill -$0 $1", name, &process.to_string()]);
    assert!(kill.status().unwrap().success());
}
