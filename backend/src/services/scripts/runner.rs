//! One child process, as its parent sees it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Once;
use std::time::Duration;

use paizhuo_script::{Reply, Request};
use paizhuo_shared::Json;
use serde::de::DeserializeOwned;

use super::confinement::Denied;
use crate::base::metrics::METRICS;

/// The command that a child is started with.
const CHILD_COMMAND: &str = "run-scripts";
/// More than any reply of twelve seats. A child that had been taken over could send one with no end.
const LONGEST_REPLY: u64 = 8 << 20;

type Pipes = (Box<dyn Write + Send>, Box<dyn Read + Send>);

/// Dropping it kills the child.
pub(super) struct Runner {
    process: Child,
    requests: Box<dyn Write + Send>,
    replies: BufReader<Box<dyn Read + Send>>,
    /// Its processor time at its last reply.
    clock: Duration,
}

impl Runner {
    pub(super) fn start() -> io::Result<Self> {
        let mut command = Command::new(own_binary()?);
        command.arg(CHILD_COMMAND).stderr(Stdio::null());
        let (process, (requests, replies)) = spawn(command)?;
        let mut runner = Self {
            process,
            requests,
            replies: BufReader::new(replies),
            clock: Duration::ZERO,
        };
        // A child that has started says so before it is asked.
        let Some(Denied { files, sockets }) = runner.read() else {
            return Err(no_answer(runner.end()?));
        };
        if cfg!(target_os = "linux") && !(files && sockets) {
            static WARNED: Once = Once::new();
            let warning = "this system does not let logic files' processes be confined: \
                           allow Landlock and seccomp, or install only files that you trust";
            WARNED.call_once(|| tracing::warn!(files, sockets, "{warning}"));
        }
        Ok(runner)
    }

    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        self.process.kill()?;
        self.process.wait()
    }

    /// The source is sent only to a child that does not have it.
    pub(super) fn ask(&mut self, request: &Request) -> Option<Reply> {
        let mut brief = request.clone();
        brief.source = None;
        match self.exchange(&brief)? {
            reply if reply.needs_source => self.exchange(request),
            reply => Some(reply),
        }
    }

    fn exchange(&mut self, request: &Request) -> Option<Reply> {
        let line = format!("{}\n", Json::of(request).as_str());
        self.requests.write_all(line.as_bytes()).ok()?;
        let reply: Reply = self.read()?;
        let before = std::mem::replace(&mut self.clock, reply.clock);
        (METRICS.script_seconds).inc_by(reply.clock.saturating_sub(before).as_secs_f64());
        Some(reply)
    }

    fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut line = String::new();
        (&mut self.replies)
            .take(LONGEST_REPLY)
            .read_line(&mut line)
            .ok()?;
        serde_json::from_str(&line).ok()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

pub(super) fn no_answer(status: ExitStatus) -> io::Error {
    io::Error::other(format!("its process gave no answer ({status})"))
}

/// A socket, unlike a pipe, can time out. A child reports its own overruns, so that is for one
/// that has stopped altogether.
#[cfg(unix)]
fn spawn(mut command: Command) -> io::Result<(Child, Pipes)> {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::CommandExt;

    const PATIENCE: Option<Duration> = Some(Duration::from_secs(30));
    let (own, other) = UnixStream::pair()?;
    own.set_read_timeout(PATIENCE)?;
    own.set_write_timeout(PATIENCE)?;
    let pipes: Pipes = (Box::new(own.try_clone()?), Box::new(own));
    let other = OwnedFd::from(other);
    command.arg0("paizhuo").env_clear();
    Ok((
        command.stdin(other.try_clone()?).stdout(other).spawn()?,
        pipes,
    ))
}

#[cfg(not(unix))]
fn spawn(mut command: Command) -> io::Result<(Child, Pipes)> {
    let ((input, requests), (replies, output)) = (io::pipe()?, io::pipe()?);
    let process = command.stdin(input).stdout(output).spawn()?;
    Ok((process, (Box::new(requests), Box::new(replies))))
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
