//! One logic file's functions, as the adapter calls them. Whatever goes wrong is noted for the host.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Digest, Outcome, Seat};
use paizhuo_shared::protocol::ScriptNote;

use super::notes::{note, printed};
use super::shapes::{self, Description};
use super::wire::{Call, Key, Remark, Reply, Request};
use super::{DESCRIPTIONS_KEPT, Scripts};

pub(super) struct Script {
    module: Module,
    pub(super) description: Arc<Description>,
}

/// A source that may not load.
struct Module {
    scripts: Arc<Scripts>,
    file: String,
    source: Arc<str>,
    digest: Digest,
}

#[derive(Debug, thiserror::Error)]
#[error("{note}")]
pub(super) struct Failure {
    pub(super) note: ScriptNote,
    /// It is the script's doing, so the same call would fail again.
    pub(super) lasting: bool,
}

impl From<ScriptNote> for Failure {
    fn from(note: ScriptNote) -> Self {
        let lasting = true;
        Self { note, lasting }
    }
}

/// A state, and all that the script makes of it.
pub(super) struct Position {
    pub(super) state: Json,
    pub(super) outcome: Option<Outcome>,
    pub(super) spectator: Json,
    /// Each seat's view.
    pub(super) seats: Vec<Json>,
}

impl Module {
    fn ask(&self, calls: Vec<Call>, shared_realm: bool) -> Result<Reply, Failure> {
        let source = self.source.clone();
        let request = Request {
            source,
            calls,
            shared_realm,
        };
        let asked = self.scripts.pool.ask(self.digest, &request);
        let mut reply = asked.map_err(|error| Failure {
            note: note(
                &self.file,
                None,
                format!("the server could not run it: {error}"),
            ),
            lasting: false,
        })?;
        for Remark { line, message } in reply.printed.drain(..).filter(|_| !shared_realm) {
            self.scripts
                .notes
                .printed
                .add(self.digest, printed(&self.file, line, message));
        }
        Ok(reply)
    }

    fn describe(&self) -> Result<Arc<Description>, Failure> {
        if let Some(known) = self.scripts.descriptions.lock().get(&self.digest) {
            return Ok(known.clone());
        }
        let reply = self.ask(vec![Call::Describe], false)?;
        if let Some(Remark { line, message }) = reply.failure {
            return Err(note(&self.file, line, message).into());
        }
        let described = reply.results.into_iter().next().unwrap_or_default();
        let description =
            shapes::description(&described).map_err(|cause| note(&self.file, None, cause))?;
        let (description, mut known) = (Arc::new(description), self.scripts.descriptions.lock());
        if known.len() >= DESCRIPTIONS_KEPT {
            known.clear();
        }
        known.insert(self.digest, description.clone());
        Ok(description)
    }
}

impl Script {
    pub(super) fn load(scripts: &Arc<Scripts>, file: &str, source: &str) -> Result<Self, Failure> {
        let module = Module {
            scripts: scripts.clone(),
            file: file.to_owned(),
            source: source.into(),
            digest: Digest::of(&[source.as_bytes()]),
        };
        let description = module.describe()?;
        Ok(Self {
            module,
            description,
        })
    }

    pub(super) fn exports(&self, function: &str) -> bool {
        self.description.functions.contains_key(function)
    }

    pub(super) fn setup(&self, config: &Json, seats: u8, key: Key) -> Result<Position, Failure> {
        let config = config.clone();
        let state = self.call(Call::Setup { config, seats, key })?;
        self.observe("setup", state, seats)
    }

    pub(super) fn apply(
        &self,
        state: &Json,
        seat: Seat,
        action: &Action,
        seats: u8,
        key: Key,
    ) -> Result<Position, Failure> {
        let arguments = [state, &Json::of(&seat), &Json::of(action)];
        let next = self.call(Call::function("apply", &arguments, Some(key)))?;
        self.observe("apply", next, seats)
    }

    /// The refusal that a validation function returns, if it returns one.
    pub(super) fn validate(
        &self,
        function: &str,
        state: &Json,
        seat: Seat,
        action: &Action,
    ) -> Result<Option<String>, Failure> {
        let arguments = [state, &Json::of(&seat), &Json::of(action)];
        Ok(self
            .call(Call::function(function, &arguments, None))?
            .parse()
            .ok())
    }

    pub(super) fn bot(&self, view: &Json, legal: &Json, key: Key) -> Result<Json, Failure> {
        self.call(Call::function("bot", &[view, legal], Some(key)))
    }

    /// Tells the host of a fault in a function. With no `line`, it points at the function's start.
    pub(super) fn blame(
        &self,
        function: &str,
        line: Option<u32>,
        cause: impl AsRef<str>,
    ) -> Failure {
        let line = line.or_else(|| *self.description.functions.get(function)?);
        let note = note(
            &self.module.file,
            line,
            format!("in {function}: {}", cause.as_ref()),
        );
        self.report(note.into())
    }

    fn report(&self, failure: Failure) -> Failure {
        match failure.lasting {
            true => tracing::warn!("{}", failure.note),
            false => tracing::error!("{}", failure.note),
        }
        self.module
            .scripts
            .notes
            .errors
            .add(self.module.digest, failure.note.clone());
        failure
    }

    /// `maker` is the function that returned the state.
    fn observe(&self, maker: &str, state: Json, seats: u8) -> Result<Position, Failure> {
        if state.is_null() {
            return Err(self.blame(maker, None, "it must return the state"));
        }
        let of = |function, seat: Option<Seat>| {
            Call::function(function, &[&state, &Json::of(&seat)], None)
        };
        let mut calls = vec![Call::function("outcome", &[&state], None), of("view", None)];
        calls.extend(
            Seat::all(seats).flat_map(|seat| [of("legal", Some(seat)), of("view", Some(seat))]),
        );
        let mut results = self.run(calls)?.into_iter();
        let mut next = || results.next().unwrap_or_default();
        let wrong = |function| move |cause: String| self.blame(function, None, cause);

        let outcome = shapes::outcome(&next(), seats).map_err(wrong("outcome"))?;
        let spectator = shapes::view(&next(), None, seats).map_err(wrong("view"))?;
        let mut views = Vec::new();
        for _ in Seat::all(seats) {
            let mut legal = shapes::legal(&next()).map_err(wrong("legal"))?;
            legal.retain(|_| outcome.is_none());
            views.push(shapes::view(&next(), Some(legal), seats).map_err(wrong("view"))?);
        }
        Ok(Position {
            state,
            outcome,
            spectator,
            seats: views,
        })
    }

    fn call(&self, call: Call) -> Result<Json, Failure> {
        Ok(self.run(vec![call])?.pop().unwrap_or_default())
    }

    fn run(&self, calls: Vec<Call>) -> Result<Vec<Json>, Failure> {
        let name = |index: usize| {
            calls
                .get(index % calls.len())
                .and_then(Call::name)
                .unwrap_or_default()
        };
        let ask = |calls, shared_realm| {
            let reply = self
                .module
                .ask(calls, shared_realm)
                .map_err(|failure| self.report(failure))?;
            match reply.failure {
                Some(Remark { line, message }) => {
                    Err(self.blame(name(reply.results.len()), line, message))
                }
                None => Ok(reply.results),
            }
        };
        let results = ask(calls.clone(), false)?;
        if self.module.scripts.doubting {
            // Only `bot` may be slow enough that twice its time is too long, and it decides nothing.
            let twice = [&calls[..], &calls].concat();
            let again = if name(0) == "bot" {
                Vec::new()
            } else {
                ask(twice, true)?
            };
            if let Some(index) = again
                .iter()
                .zip(results.iter().cycle())
                .position(|(a, b)| a != b)
            {
                let cause = "it is not deterministic: the same call gave another result the second \
                             time. Variables outside the state are forgotten between calls";
                return Err(self.blame(name(index), None, cause));
            }
        }
        Ok(results)
    }
}
