//! The WebSocket: how one is let in, what it may say, and how others reach it.

mod connection;
mod gate;
mod outbox;
mod roster;
mod session;

pub(crate) use connection::serve;
pub(crate) use gate::Gate;
pub(crate) use outbox::{Frame, Outbox, Receipt, SocketId};
pub(crate) use roster::Roster;
