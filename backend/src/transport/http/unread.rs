//! Reads to its end a body that no handler wanted.
//!
//! Otherwise, if the body comes after the answer has gone, hyper closes the connection without saying
//! so, and the client's next request on it fails.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use hyper::body::{Frame, SizeHint};

/// For a longer or a slower one, the connection is closed after all.
const MOST_BYTES: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct ReadToEnd(pub(super) Body);

impl HttpBody for ReadToEnd {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.0).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.0.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl Drop for ReadToEnd {
    fn drop(&mut self) {
        if !self.0.is_end_stream()
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let rest = to_bytes(std::mem::take(&mut self.0), MOST_BYTES);
            runtime.spawn(async { tokio::time::timeout(PATIENCE, rest).await });
        }
    }
}
