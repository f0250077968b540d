//! What the server does, whichever way it is asked. Each service is given the few things that it uses.

pub(crate) mod accounts;
pub(crate) mod admin;
pub(crate) mod appearance;
pub(crate) mod calls;
pub(crate) mod census;
pub(crate) mod clubs;
pub(crate) mod cluster;
pub(crate) mod invites;
pub(crate) mod lobby;
pub(crate) mod logic_names;
pub(crate) mod matchmaking;
pub(crate) mod other_sites;
pub(crate) mod progression;
pub(crate) mod push;
pub(crate) mod room_feed;
pub(crate) mod rooms;
pub(crate) mod roster;
pub(crate) mod rules;
pub(crate) mod scripts;
pub(crate) mod tables;
pub(crate) mod upkeep;
