//! Keeps the death of a background task from going unseen. Like the log, it is one for the whole process.

use std::panic::AssertUnwindSafe;
use std::sync::LazyLock;
use std::time::Duration;

use futures_util::FutureExt;
use paizhuo_shared::protocol::{ApiError, ErrorCode};

use crate::base::errors::Answer;
use crate::base::locked::Locked;

/// A task that fails at once must not spin.
const PAUSE: Duration = Duration::from_secs(1);

static DOWN: LazyLock<Locked<Vec<&'static str>>> = LazyLock::new(Locked::default);

/// Fails while a task is down.
pub(crate) fn check() -> Answer<()> {
    let down = DOWN.lock();
    if down.is_empty() {
        return Ok(());
    }
    let message = format!("a part of the server has stopped: {}", down.join(", "));
    Err(ApiError::new(ErrorCode::Unavailable, message))
}

/// Runs a task that must not end, and starts it again whenever it does.
pub(crate) async fn restarted<F: Future>(task: &'static str, mut start: impl FnMut() -> F) {
    loop {
        let _down = until_down(task, start()).await;
        tracing::error!(task, "a part of the server has stopped, and starts again");
        tokio::time::sleep(PAUSE).await;
    }
}

/// Runs a task that must not end, and cannot be started again.
pub(crate) async fn watched(task: &'static str, work: impl Future) {
    let _down = until_down(task, work).await;
    tracing::error!(task, "a part of the server has stopped; restart the server");
    std::future::pending().await
}

async fn until_down(task: &'static str, work: impl Future) -> Down {
    let _ = AssertUnwindSafe(work).catch_unwind().await;
    DOWN.lock().push(task);
    Down(task)
}

/// Its task counts as down until this is dropped.
struct Down(&'static str);

impl Drop for Down {
    fn drop(&mut self) {
        DOWN.lock().retain(|task| *task != self.0);
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc;

    use super::*;

    fn is_down(task: &str) -> bool {
        check().is_err_and(|error| error.message.contains(task))
    }

    #[tokio::test]
    async fn a_task_that_panics_is_down_until_it_has_started_again() {
        let (started, mut starts) = mpsc::unbounded_channel();
        let mut runs = 0;
        tokio::spawn(restarted("brittle", move || {
            runs += 1;
            let started = started.clone();
            async move {
                started.send(runs).unwrap();
                assert!(runs > 1, "on purpose");
                std::future::pending::<()>().await;
            }
        }));
        assert_eq!(starts.recv().await, Some(1));
        assert!(is_down("brittle"));
        assert_eq!(starts.recv().await, Some(2));
        assert!(!is_down("brittle"));
    }

    #[tokio::test]
    async fn a_task_that_ends_and_cannot_start_again_stays_down() {
        let (started, start) = tokio::sync::oneshot::channel();
        tokio::spawn(watched("brief", async { started.send(()) }));
        start.await.unwrap();
        assert!(is_down("brief"));
    }
}
