//! The WebSocket: how one is let in, and what it may say.

mod connection;
mod gate;
mod session;

pub(crate) use connection::serve;
pub(crate) use gate::Gate;
