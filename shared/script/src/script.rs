//! One logic file's functions, as the adapter calls them. Its host is told of whatever goes wrong.

use std::fmt;
use std::sync::Arc;

use paizhuo_engine::script::Window;
use paizhuo_engine::{ActError, Action, Digest, Json, Outcome, Seat, brief};
use serde_json::Value;

use crate::shapes::{self, Description};
use crate::wire::{Argument, Call, Remark, Reply, Request};

/// Runs scripts somewhere.
pub trait Host: Send + Sync {
    /// An error is the machine's failure, and not the script's.
    fn ask(&self, source: &Source, request: Request) -> Result<Reply, String>;

    /// What to call the file in a failure.
    fn name(&self, source: &Source) -> String {
        source.file.clone()
    }

    /// A failure of a file that has loaded.
    fn report(&self, _source: &Source, _failure: &Failure) {}
}

/// A logic file's text, which may not load.
#[derive(Clone)]
pub struct Source {
    pub file: String,
    pub text: Arc<str>,
    pub digest: Digest,
}

#[derive(Clone)]
pub struct Script {
    host: Arc<dyn Host>,
    pub source: Source,
    pub description: Arc<Description>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub struct Failure {
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
    /// It is the script's doing, so the same call would fail again.
    pub lasting: bool,
}

/// A state, and all that the script makes of it.
pub(crate) struct Position {
    pub(crate) state: Value,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) carry: Option<Json>,
    pub(crate) window: Option<Window>,
    pub(crate) spectator: Value,
    /// Each seat's choices and its view.
    pub(crate) seats: Vec<(Vec<Value>, Value)>,
}

impl Failure {
    /// What is wrong with a file, and stays so until it is changed.
    pub fn in_file(file: &str, line: Option<u32>, message: impl ToString) -> Self {
        Self {
            file: brief(file),
            line,
            message: brief(&message.to_string()),
            lasting: true,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl From<Failure> for ActError {
    fn from(failure: Failure) -> Self {
        match failure.lasting {
            true => Self::Fault(failure.to_string()),
            false => Self::Unavailable(failure.to_string()),
        }
    }
}

impl Source {
    pub fn new(file: &str, text: &str) -> Self {
        Self {
            file: file.to_owned(),
            text: text.into(),
            digest: Digest::of(&[text.as_bytes()]),
        }
    }

    /// Loads it, and checks what it exports.
    pub fn describe(&self, host: &dyn Host) -> Result<Description, Failure> {
        let reply = self.ask(host, Call::Describe, None)?;
        if let Some(remark) = reply.failure {
            return Err(self.failure(host, remark));
        }
        let (_, described) = reply.results.into_iter().next().unwrap_or_default();
        shapes::description(&described).map_err(|cause| self.failure(host, Remark::new(cause)))
    }

    fn ask(&self, host: &dyn Host, call: Call, observe: Option<u8>) -> Result<Reply, Failure> {
        let request = Request {
            script: self.digest,
            source: Some(self.text.clone()),
            doubting: false,
            call,
            observe,
        };
        host.ask(self, request).map_err(|cause| Failure {
            lasting: false,
            ..self.failure(host, Remark::new(cause))
        })
    }

    fn failure(&self, host: &dyn Host, Remark { line, message }: Remark) -> Failure {
        Failure::in_file(&host.name(self), line, message)
    }
}

impl Script {
    pub fn load(host: Arc<dyn Host>, source: Source) -> Result<Self, Failure> {
        let description = Arc::new(source.describe(&*host)?);
        Ok(Self::described(host, source, description))
    }

    /// For a host that has kept the source's description.
    pub fn described(host: Arc<dyn Host>, source: Source, description: Arc<Description>) -> Self {
        Self {
            host,
            source,
            description,
        }
    }

    pub(crate) fn exports(&self, function: &str) -> bool {
        self.description.functions.contains_key(function)
    }

    pub(crate) fn call(&self, call: Call) -> Result<Value, Failure> {
        let (function, result) = self.run(call, None)?.pop().unwrap_or_default();
        shapes::value(&result).map_err(|cause| self.blame(&function, None, cause))
    }

    /// What a function makes of an action.
    pub(crate) fn verdict(
        &self,
        function: &str,
        state: &Json,
        seat: Seat,
        action: &Action,
    ) -> Result<Value, Failure> {
        let state = Argument::Data(state.clone());
        let arguments = [state, Argument::of(&seat), Argument::of(action)];
        self.call(Call::function(function, arguments))
    }

    /// Where a call that returns a state leads.
    pub(crate) fn advance(&self, call: Call, seats: u8) -> Result<Position, Failure> {
        let mut results = self.run(call, Some(seats))?.into_iter();
        let state = self.next(&mut results, Ok)?;
        let (outcome, carry) = self.next(&mut results, |it| shapes::outcome(&it, seats))?;
        let window = self.next(&mut results, |it| shapes::window(&it, seats))?;
        let window = window.filter(|_| outcome.is_none());
        let spectator = self.next(&mut results, |it| shapes::view(it, seats))?;
        let mut seated = Vec::new();
        let judged = self.exports("judgeSelection");
        for _ in Seat::all(seats) {
            let legal = |it| shapes::legal(it, window.is_some(), judged);
            let mut legal = self.next(&mut results, legal)?;
            legal.retain(|_| outcome.is_none());
            seated.push((
                legal,
                self.next(&mut results, |it| shapes::view(it, seats))?,
            ));
        }
        Ok(Position {
            state,
            outcome,
            carry,
            window,
            spectator,
            seats: seated,
        })
    }

    /// Tells the host of a fault in a function. With no `line`, it points at the function's start.
    pub(crate) fn blame(
        &self,
        function: &str,
        line: Option<u32>,
        cause: impl AsRef<str>,
    ) -> Failure {
        let line = line.or_else(|| self.description.functions.get(function)?.0);
        let message = format!("in {function}: {}", cause.as_ref());
        self.report(self.source.failure(&*self.host, Remark { line, message }))
    }

    fn report(&self, failure: Failure) -> Failure {
        self.host.report(&self.source, &failure);
        failure
    }

    fn next<T>(
        &self,
        results: &mut impl Iterator<Item = (String, Json)>,
        check: impl FnOnce(Value) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let (function, result) = results.next().unwrap_or_default();
        let checked = shapes::value(&result).and_then(check);
        checked.map_err(|cause| self.blame(&function, None, cause))
    }

    fn run(&self, call: Call, observe: Option<u8>) -> Result<Vec<(String, Json)>, Failure> {
        let first = call.name().to_owned();
        let asked = self.source.ask(&*self.host, call, observe);
        let reply = asked.map_err(|failure| self.report(failure))?;
        match reply.failure {
            Some(Remark { line, message }) => {
                Err(self.blame(&reply.function.unwrap_or(first), line, message))
            }
            None => Ok(reply.results),
        }
    }
}
