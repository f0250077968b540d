//! Runs requests, and keeps the modules that were used last loaded.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use paizhuo_engine::{Digest, Json, Seat};

use crate::natives::Outside;
use crate::realm::{Clock, Realm};
use crate::script::{Host, Source};
use crate::shapes;
use crate::wire::{Argument, Call, Remark, Reply, Request};

/// For the modules besides the one in use.
const KEPT_BYTES: usize = 8 << 20;

pub struct Realms {
    clock: Clock,
    progress: Progress,
    /// The last to be used is the last.
    loaded: Vec<(Digest, Realm)>,
}

/// The reply so far, which another thread can send if a script cannot be stopped.
#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<Underway>>);

#[derive(Default)]
struct Underway {
    reply: Reply,
    /// When the time limit began to run, or `None` between requests.
    since: Option<Duration>,
}

impl Progress {
    fn lock(&self) -> MutexGuard<'_, Underway> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Reply) -> T) -> T {
        work(&mut self.lock().reply)
    }

    pub(crate) fn enter(&self, function: &str) {
        self.lock().reply.function = Some(function.to_owned());
    }

    pub(crate) fn elapsed(&self, now: Duration) -> Duration {
        now.saturating_sub(self.lock().since.unwrap_or(now))
    }

    /// Calls `end` with the reply of a request that has run for longer than `limit`. Until that
    /// returns, the request gets no other reply.
    pub fn end_if_over(&self, now: Duration, limit: Duration, end: impl FnOnce(&Reply)) {
        let mut underway = self.lock();
        if underway.since.is_some_and(|since| now > since + limit) {
            (underway.reply.failure, underway.reply.clock) = (Some(Remark::overrun(None)), now);
            end(&underway.reply);
        }
    }
}

impl Realms {
    pub fn new(clock: Clock, progress: Progress) -> Self {
        Self {
            clock,
            progress,
            loaded: Vec::new(),
        }
    }

    pub fn run(&mut self, request: &Request) -> Reply {
        let failure = self.realm_for(request).and_then(|realm| {
            let Some(realm) = realm else {
                self.progress.with(|reply| reply.needs_source = true);
                return Ok(());
            };
            let ran = self.run_in(&realm, request);
            self.keep(request.script, realm);
            ran
        });
        Reply {
            failure: failure.err(),
            clock: (self.clock)(),
            ..std::mem::take(&mut *self.progress.lock()).reply
        }
    }

    fn start_clock(&self) {
        self.progress.lock().since = Some((self.clock)());
    }

    fn realm_for(&mut self, request: &Request) -> Result<Option<Realm>, Remark> {
        if let Some(place) = self.loaded.iter().position(|it| it.0 == request.script) {
            return Ok(Some(self.loaded.remove(place).1));
        }
        self.start_clock();
        let load = |source| Realm::load(source, Outside::new(self.clock, self.progress.clone()));
        request.source.as_deref().map(load).transpose()
    }

    fn keep(&mut self, script: Digest, realm: Realm) {
        while self.loaded.iter().map(|it| it.1.bytes()).sum::<usize>() > KEPT_BYTES {
            self.loaded.remove(0);
        }
        self.loaded.push((script, realm));
    }

    fn run_in(&self, realm: &Realm, request: &Request) -> Result<(), Remark> {
        let make = |call: Call| {
            self.progress.enter(call.name());
            let result = realm.call(&call)?;
            let named = (call.name().to_owned(), result.clone());
            self.progress.with(|reply| reply.results.push(named));
            Ok::<_, Remark>((call, result))
        };
        let doubt = |made: &[(Call, Json)]| {
            self.start_clock();
            // A bot may be slow enough that twice its time is too long, and it decides nothing.
            match request.doubting && !request.is_thought() {
                true => realm.doubt(made),
                false => Ok(()),
            }
        };
        self.start_clock();
        let first = [make(request.call.clone())?];
        doubt(&first)?;
        let Some(seats) = request.observe else {
            return Ok(());
        };
        // As it will be read from storage, with its keys sorted.
        let state = Json::canonical(&shapes::value(&first[0].1).map_err(Remark::new)?);
        if state.is_null() {
            return Err(Remark::new("it must return the state"));
        }
        self.start_clock();
        let state = Argument::Data(state);
        let of =
            |name, seat: Option<Seat>| Call::function(name, [state.clone(), Argument::of(&seat)]);
        let whole = ["outcome", "claimWindow"].map(|name| Call::function(name, [state.clone()]));
        let seated =
            Seat::all(seats).flat_map(|seat| [of("legal", Some(seat)), of("view", Some(seat))]);
        let calls = whole.into_iter().chain([of("view", None)]).chain(seated);
        doubt(&calls.map(make).collect::<Result<Vec<_>, _>>()?)
    }
}

/// Runs scripts on the thread that asks, where nothing but QuickJS can stop them. Each thread keeps
/// the clock that it first ran one by.
pub struct InThread(pub Clock);

impl Host for InThread {
    fn ask(&self, _source: &Source, request: Request) -> Result<Reply, String> {
        thread_local! {
            static REALMS: RefCell<Option<Realms>> = const { RefCell::new(None) };
        }
        let new = || Realms::new(self.0, Progress::default());
        Ok(REALMS.with_borrow_mut(|realms| realms.get_or_insert_with(new).run(&request)))
    }
}
