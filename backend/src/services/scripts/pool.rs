//! The child processes that run scripts: how many there are, who gets one, and killing them.

use std::io;
use std::process::ExitStatus;
use std::sync::{Condvar, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use paizhuo_script::{Remark, Reply, Request};
use paizhuo_shared::engine::Digest;
use tokio::runtime::{Handle, RuntimeFlavor};

use super::runner::{Runner, no_answer};
use crate::base::locked::Locked;

const IDLE_LIFE: Duration = Duration::from_secs(60);
/// Keeps a table from trying again and again while no process can be started.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);

pub(super) struct Pool {
    size: usize,
    /// How many children one kind of [`Work`] may occupy.
    share: usize,
    children: Locked<Children>,
    freed: Condvar,
}

#[derive(Default)]
struct Children {
    /// Each with the time since when, the longest idle first.
    idle: Vec<(Runner, Instant)>,
    /// What each of the others does.
    busy: Vec<Work>,
}

/// A script, and whether it is thinking. Its bots take long, and must not hold up its players' moves.
type Work = (Digest, bool);

impl Pool {
    pub(super) fn new(size: usize, share: usize) -> Self {
        Self {
            size,
            share,
            children: Locked::default(),
            freed: Condvar::new(),
        }
    }

    /// Waits for a child and its reply. An error is the machine's failure, and not the script's.
    ///
    /// The engine is synchronous, so on an async thread this first hands that thread's other tasks
    /// to a new one. `tables::lanes` bounds how many threads can be waiting here.
    pub(super) fn ask(&self, request: &Request) -> io::Result<Reply> {
        let wait = || self.wait_for(request);
        match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
            Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(wait),
            _ => wait(),
        }
    }

    /// Ends a child that has had nothing to do for a while, if there is one.
    pub(super) fn trim(&self) {
        let idle = &mut self.children.lock().idle;
        if idle
            .first()
            .is_some_and(|(_, since)| since.elapsed() > IDLE_LIFE)
        {
            idle.remove(0);
        }
    }

    fn wait_for(&self, request: &Request) -> io::Result<Reply> {
        let work = (request.script, request.is_thought());
        let asked = ask_one(self.take(work), request);
        let mut children = self.children.lock();
        if let Some(place) = children.busy.iter().position(|busy| *busy == work) {
            children.busy.swap_remove(place);
        }
        self.freed.notify_all();
        let (runner, reply) = asked?;
        children
            .idle
            .extend(runner.map(|runner| (runner, Instant::now())));
        Ok(reply)
    }

    /// Takes a place in the pool, with an idle child if there is one.
    fn take(&self, work: Work) -> Option<Runner> {
        let full = |children: &mut Children| {
            let own = children.busy.iter().filter(|busy| **busy == work);
            children.busy.len() >= self.size || own.count() >= self.share
        };
        let waited = self.freed.wait_while(self.children.lock(), full);
        let mut children = waited.unwrap_or_else(PoisonError::into_inner);
        children.busy.push(work);
        children.idle.pop().map(|(runner, _)| runner)
    }
}

/// The reply, and the child if it is fit for more.
fn ask_one(used: Option<Runner>, request: &Request) -> io::Result<(Option<Runner>, Reply)> {
    // A used child may have been killed from outside, which is no fault of this script's.
    let answered = used.and_then(|mut runner| runner.ask(request).map(|reply| (runner, reply)));
    let (runner, reply) = match answered {
        Some(answered) => answered,
        None => ask_new(request).inspect_err(|_| thread::sleep(PAUSE_AFTER_FAILURE))?,
    };
    Ok((reply.failure.is_none().then_some(runner), reply))
}

fn ask_new(request: &Request) -> io::Result<(Runner, Reply)> {
    let mut runner = Runner::start()?;
    let reply = match runner.ask(request) {
        Some(reply) => reply,
        None => match runner.end()? {
            status if crashed(status) => Reply {
                failure: Some(Remark::new("it crashed the process that ran it")),
                ..Reply::default()
            },
            status => return Err(no_answer(status)),
        },
    };
    Ok((runner, reply))
}

/// Whether it ended by SIGILL or SIGSEGV. One that is killed or gives up has run out of something.
#[cfg(unix)]
fn crashed(status: ExitStatus) -> bool {
    matches!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(4 | 11)
    )
}

#[cfg(not(unix))]
fn crashed(_: ExitStatus) -> bool {
    false
}
