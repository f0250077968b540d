//! The child processes that run scripts: how many there are, who gets one, and killing them.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Condvar, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use paizhuo_shared::Json;
use paizhuo_shared::engine::Digest;
use tokio::runtime::{Handle, RuntimeFlavor};

use super::wire::{CHILD_COMMAND, Remark, Reply, Request};
use crate::base::locked::Locked;

/// A child reports its own overruns, so this is for one that has stopped altogether.
const PATIENCE: Duration = Duration::from_secs(30);
const IDLE_LIFE: Duration = Duration::from_secs(60);
/// Keeps a table from trying again and again while no process can be started.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);

pub(super) struct Pool {
    size: usize,
    /// How many children one script may occupy.
    share: usize,
    children: Locked<Children>,
    freed: Condvar,
}

#[derive(Default)]
struct Children {
    /// Each with the time since when, the longest idle first.
    idle: Vec<(Runner, Instant)>,
    /// The script that each of the others runs.
    busy: Vec<Digest>,
}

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
    pub(super) fn ask(&self, script: Digest, request: &Request) -> io::Result<Reply> {
        let wait = || self.wait_for(script, request);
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

    fn wait_for(&self, script: Digest, request: &Request) -> io::Result<Reply> {
        let line = format!("{}\n", Json::of(request).as_str());
        let asked = ask_one(self.take(script), line);
        let mut children = self.children.lock();
        if let Some(place) = children.busy.iter().position(|busy| *busy == script) {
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
    fn take(&self, script: Digest) -> Option<Runner> {
        let full = |children: &mut Children| {
            let own = children.busy.iter().filter(|busy| **busy == script);
            children.busy.len() >= self.size || own.count() >= self.share
        };
        let waited = self.freed.wait_while(self.children.lock(), full);
        let mut children = waited.unwrap_or_else(PoisonError::into_inner);
        children.busy.push(script);
        children.idle.pop().map(|(runner, _)| runner)
    }
}

/// The reply, and the child if it is fit for more.
fn ask_one(used: Option<Runner>, line: String) -> io::Result<(Option<Runner>, Reply)> {
    // A used child may have been killed from outside, which is no fault of this script's.
    let answered = used.and_then(|runner| runner.ask(line.clone()).map(|reply| (runner, reply)));
    let (runner, reply) = match answered {
        Some(answered) => answered,
        None => ask_new(line).inspect_err(|_| thread::sleep(PAUSE_AFTER_FAILURE))?,
    };
    Ok((reply.failure.is_none().then_some(runner), reply))
}

fn ask_new(line: String) -> io::Result<(Runner, Reply)> {
    let mut runner = Runner::start()?;
    let reply = match runner.ask(line) {
        Some(reply) => reply,
        None => match runner.end()? {
            status if crashed(status) => Reply {
                failure: Some(Remark::crash()),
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

fn no_answer(status: ExitStatus) -> io::Error {
    io::Error::other(format!("its process gave no answer ({status})"))
}

/// A child, and a thread that does its pipes' blocking I/O. Dropping it kills the child.
struct Runner {
    process: Child,
    requests: mpsc::Sender<String>,
    replies: mpsc::Receiver<Reply>,
}

impl Runner {
    fn start() -> io::Result<Self> {
        let mut command = Command::new(own_binary()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "paizhuo").env_clear();
        let mut process = command
            .arg(CHILD_COMMAND)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let ((requests, to_send), (received, replies)) = (mpsc::channel(), mpsc::channel());
        let mut runner = Self {
            process,
            requests,
            replies,
        };
        thread::Builder::new().spawn(move || -> Option<()> {
            let (mut input, output) = pipes?;
            let mut lines = BufReader::new(output).lines();
            loop {
                let reply = serde_json::from_str(&lines.next()?.ok()?).ok()?;
                received.send(reply).ok()?;
                let request: String = to_send.recv().ok()?;
                input.write_all(request.as_bytes()).ok()?;
            }
        })?;
        // A child that has started says so before it is asked.
        match runner.replies.recv_timeout(PATIENCE) {
            Ok(_) => Ok(runner),
            Err(_) => Err(no_answer(runner.end()?)),
        }
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        self.process.kill()?;
        self.process.wait()
    }

    fn ask(&self, line: String) -> Option<Reply> {
        self.requests.send(line).ok()?;
        self.replies.recv_timeout(PATIENCE).ok()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Where Linux offers it, the very build that is running, even after an upgrade has replaced its file.
fn own_binary() -> io::Result<PathBuf> {
    let running = PathBuf::from("/proc/self/exe");
    if running.exists() {
        Ok(running)
    } else {
        std::env::current_exe()
    }
}
