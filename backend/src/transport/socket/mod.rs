//! The WebSocket: how one is let in, and what it may say.

mod connection;
mod gate;
mod session;
mod stream;

use std::sync::Arc;

use tokio::sync::watch;

pub(crate) use self::connection::serve;
pub(crate) use self::gate::Gate;
use crate::base::limits::Limits;
use crate::base::rates::Rates;
use crate::services::accounts::Accounts;
use crate::services::lobby::Lobby;
use crate::services::matchmaking::Matchmaker;
use crate::services::progression::Growth;
use crate::services::rooms::Rooms;
use crate::services::roster::Roster;
use crate::services::tables::Tables;
use crate::transport::site::Site;

/// What every socket shares: the services that its messages go to.
pub(crate) struct Sockets {
    pub(crate) gate: Gate,
    /// Set when the server is stopping. Each connection holds a receiver until it has ended.
    pub(crate) stop: watch::Sender<bool>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) rates: Arc<Rates>,
    pub(crate) site: Arc<Site>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) roster: Arc<Roster>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) matchmaker: Arc<Matchmaker>,
    pub(crate) growth: Arc<Growth>,
}
