//! The child process: answers its parent's requests until the pipe closes or a script fails.

use std::io::{BufRead, Write};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use paizhuo_shared::Json;

use super::realm::{self, HEAP_BYTES, STACK_BYTES};
use super::wire::{Remark, Reply, Request, TIME_LIMIT};
use crate::base::locked::Locked;

/// How long QuickJS has to stop a script by itself, which tells the line. It cannot inside a built-in.
const GRACE: Duration = Duration::from_millis(250);
const WATCH_PERIOD: Duration = Duration::from_millis(50);

/// Whether the machine would refuse a script a whole heap.
fn lacks_memory() -> bool {
    let mut room = Vec::<u8>::new();
    let refused = room.try_reserve_exact(HEAP_BYTES).is_err();
    std::hint::black_box(room);
    refused
}

/// Scripts run on a thread of their own, and this one watches it. So even a child whose parent has
/// been killed does not run on.
pub(crate) fn serve_parent() -> anyhow::Result<()> {
    let reply = Arc::<Locked<Reply>>::default();
    let (jobs, queue) = mpsc::channel::<(Request, ProcessTime)>();
    let (finish, finished) = mpsc::channel();
    let progress = reply.clone();
    thread::Builder::new()
        .stack_size(4 * STACK_BYTES)
        .spawn(move || {
            for (request, started) in queue {
                let _ = finish.send(realm::run(&request, started, &progress).err());
            }
        })?;
    // An empty reply says that the child has started, and so that a later crash is a script's doing.
    writeln!(
        std::io::stdout(),
        "{}",
        Json::of(&Reply::default()).as_str()
    )?;
    for line in std::io::stdin().lock().lines() {
        let started = ProcessTime::try_now()?;
        let _ = jobs.send((serde_json::from_str(&line?)?, started));
        let failure = loop {
            match finished.recv_timeout(WATCH_PERIOD) {
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => break Some(Remark::crash()),
                Ok(ended) => break ended,
            }
            if started.try_elapsed()? > TIME_LIMIT + GRACE {
                break Some(Remark::overrun(None));
            }
        };
        // A script is blamed only if it could have had all the memory that it is allowed.
        if failure.as_ref().is_some_and(Remark::is_about_memory) && lacks_memory() {
            anyhow::bail!("out of memory");
        }
        let reply = Reply {
            failure,
            ..std::mem::take(&mut *reply.lock())
        };
        writeln!(std::io::stdout(), "{}", Json::of(&reply).as_str())?;
        if reply.failure.is_some() {
            break;
        }
    }
    Ok(())
}
