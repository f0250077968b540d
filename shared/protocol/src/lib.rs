//! Every type that crosses the network, defined once for the server and the page.
//!
//! Times are milliseconds since 1970 on the server's clock. Readers ignore fields that they do not know.

mod admin;
mod calls;
mod claim;
pub mod compact;
mod error;
mod from_client;
mod from_server;
mod ids;
mod invite;
pub mod link;
mod list;
mod locked;
mod logic_file;
mod matchmaking;
mod play;
mod progression;
mod push;
pub mod refusals;
mod replica;
mod results;
mod room;
mod rule;
mod scores;
mod settle;
mod sheet;
mod site;
mod table;
mod user;
pub mod workbench;

pub use admin::*;
pub use calls::*;
pub use claim::*;
pub use error::*;
pub use from_client::*;
pub use from_server::*;
pub use ids::*;
pub use invite::*;
pub use list::*;
pub use locked::*;
pub use logic_file::{LogicFile, LogicOrigin, LogicSource, LogicUpload, RulesPage, ScriptNote};
pub use matchmaking::*;
pub use play::*;
pub use progression::*;
pub use push::*;
pub use replica::Replica;
pub use results::*;
pub use room::*;
pub use rule::*;
pub use scores::*;
pub use settle::fewest_payments;
pub use sheet::*;
pub use site::*;
pub use table::*;
pub use user::*;

/// The `protocol` of a socket's `hello`.
pub const PROTOCOL: u32 = 1;
