//! The answer to a socket's action.

use paizhuo_shared::protocol::{Ack, FromServer, SocketError};

use super::{Frame, Outbox, SocketId};
use crate::base::errors::{Answer, busy};

/// The answer that a socket's action is owed. If it is dropped unused, it says to try again.
pub(crate) struct Receipt {
    outbox: Outbox,
    action_id: Option<String>,
    result: Option<Answer<()>>,
}

impl Receipt {
    /// An id that is only a little too long still tells its sender which action was refused.
    const LONGEST_ECHO: usize = 128;

    pub(crate) fn new(outbox: Outbox, action_id: Option<String>) -> Self {
        Self {
            outbox,
            action_id: action_id.filter(|id| id.len() <= Self::LONGEST_ECHO),
            result: None,
        }
    }

    pub(crate) fn socket(&self) -> SocketId {
        self.outbox.id()
    }

    /// It takes along whatever the socket's outbox holds.
    pub(crate) fn send(mut self, result: Answer<()>) {
        self.result = Some(result);
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        let action_id = self.action_id.take();
        let answer = match self.result.take().unwrap_or_else(|| Err(busy())) {
            Ok(()) => FromServer::Ack(Ack { action_id }),
            Err(error) => FromServer::Error(SocketError {
                action_id,
                ..error.into()
            }),
        };
        self.outbox.hold(Frame::of(&answer));
        self.outbox.flush();
    }
}
