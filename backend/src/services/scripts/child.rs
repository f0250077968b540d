//! The child process: answers its parent's requests, a line of JSON each, until the pipe closes or a script fails.

use std::io::{BufRead, Write};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use paizhuo_script::{HEAP_BYTES, Progress, Realms, Remark, STACK_BYTES, TIME_LIMIT};
use paizhuo_shared::Json;
use serde::Serialize;

use super::confinement::confine;

/// How long QuickJS has to stop a script by itself, which tells the line. It cannot inside a built-in.
const GRACE: Duration = Duration::from_millis(250);
const WATCH_PERIOD: Duration = Duration::from_millis(100);

/// Whether the machine would refuse a script a whole heap.
fn lacks_memory() -> bool {
    let mut room = Vec::<u8>::new();
    let refused = room.try_reserve_exact(HEAP_BYTES).is_err();
    std::hint::black_box(room);
    refused
}

fn processor_time() -> Duration {
    ProcessTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

fn say(message: &impl Serialize) -> std::io::Result<()> {
    std::io::stdout().write_all(format!("{}\n", Json::of(message).as_str()).as_bytes())
}

/// Scripts run on a thread of their own, and this one watches it. So even a child whose parent has
/// been killed does not run on.
pub(crate) fn serve_parent() -> anyhow::Result<()> {
    let (progress, confined) = (Progress::default(), Arc::new(Barrier::new(2)));
    let (own, ready) = (progress.clone(), confined.clone());
    thread::Builder::new()
        .stack_size(4 * STACK_BYTES)
        .spawn(move || {
            ready.wait();
            let served = std::panic::catch_unwind(|| answer_requests(own));
            std::process::exit(i32::from(!matches!(served, Ok(Ok(())))));
        })?;
    confine();
    confined.wait();
    loop {
        thread::sleep(WATCH_PERIOD);
        progress.end_if_over(processor_time(), TIME_LIMIT + GRACE, |reply| {
            std::process::exit(i32::from(say(reply).is_err()));
        });
    }
}

fn answer_requests(progress: Progress) -> anyhow::Result<()> {
    // The first line says that the child has started, and so that a later crash is a script's doing.
    say(&confine())?;
    let mut realms = Realms::new(processor_time, progress);
    for line in std::io::stdin().lock().lines() {
        let reply = realms.run(&serde_json::from_str(&line?)?);
        // A script is blamed only if it could have had all the memory that it is allowed.
        if reply.failure.as_ref().is_some_and(Remark::is_about_memory) && lacks_memory() {
            anyhow::bail!("out of memory");
        }
        say(&reply)?;
        if reply.failure.is_some() {
            break;
        }
    }
    Ok(())
}
