//! How a handler gets a service: by naming it among its arguments, as `tables: Use<Tables>`.

use std::convert::Infallible;
use std::ops::Deref;
use std::sync::Arc;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;

use super::origins::Origins;
use crate::base::address::Address;
use crate::base::limits::Limits;
use crate::base::rates::Rates;
use crate::services::accounts::Accounts;
use crate::services::admin::{Moderation, Trials};
use crate::services::appearance::Wardrobe;
use crate::services::calls::Calls;
use crate::services::cluster::Cluster;
use crate::services::invites::Invites;
use crate::services::progression::Growth;
use crate::services::push::Push;
use crate::services::rooms::Rooms;
use crate::services::roster::Roster;
use crate::services::rules::Rulebook;
use crate::services::scripts::LogicFiles;
use crate::services::tables::Tables;
use crate::store::Store;
use crate::transport::site::Site;
use crate::transport::socket::Sockets;

/// The router's state. Only the listener and the extractors look into it.
pub(super) type Wired = Arc<Wiring>;

pub(super) struct Use<T>(pub(super) Arc<T>);

impl<T> Deref for Use<T> {
    type Target = Arc<T>;

    fn deref(&self) -> &Arc<T> {
        &self.0
    }
}

/// When the server did.
pub(crate) struct Started(pub(crate) u64);

macro_rules! wiring {
    ($($name:ident: $service:ty,)*) => {
        /// What a handler can ask for.
        pub(crate) struct Wiring {
            $(pub(crate) $name: Arc<$service>,)*
            /// Set if this server is one node of several.
            pub(crate) cluster: Option<Arc<Cluster>>,
        }

        $(impl FromRequestParts<Wired> for Use<$service> {
            type Rejection = Infallible;

            async fn from_request_parts(_: &mut Parts, wiring: &Wired) -> Result<Self, Infallible> {
                Ok(Self(wiring.$name.clone()))
            }
        })*
    };
}

wiring! {
    accounts: Accounts,
    address: Address,
    calls: Calls,
    growth: Growth,
    invites: Invites,
    limits: Limits,
    logic_files: LogicFiles,
    moderation: Moderation,
    origins: Origins,
    push: Push,
    rates: Rates,
    rooms: Rooms,
    roster: Roster,
    rulebook: Rulebook,
    site: Site,
    sockets: Sockets,
    started: Started,
    store: Store,
    tables: Tables,
    trials: Trials,
    wardrobe: Wardrobe,
}

impl OptionalFromRequestParts<Wired> for Use<Cluster> {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, wiring: &Wired) -> Result<Option<Self>, Infallible> {
        Ok(wiring.cluster.clone().map(Self))
    }
}
