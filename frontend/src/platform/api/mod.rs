//! The server's HTTP routes, one typed function each.

mod account;
mod bringing;
mod calls;
mod credentials;
mod explain;
mod files;
mod growth;
mod http;
mod identity;
pub(crate) mod invite;
pub(crate) mod rooms;
mod rules;
mod site;
mod sources;
mod surrender;
mod tables;
pub(crate) mod workbench;

pub(crate) use account::*;
pub(crate) use bringing::is_bringing_unfinished;
pub(crate) use calls::{clip, clips};
pub(crate) use credentials::{note_user, refusal, set_signed_out, signed_out, user};
pub(crate) use explain::{NO_SITE_TOKEN, OUTDATED, explain, worded};
pub(crate) use files::file_url;
pub(crate) use growth::*;
pub(crate) use http::{Call, is_down, is_offline, is_passing, read};
pub(crate) use identity::{is_new_guest, recognise};
pub(crate) use rules::*;
pub(crate) use site::{host_notice, site_url};
pub(crate) use sources::{keep_source, with_source};
pub(crate) use surrender::{forget_surrender, is_surrender_overdue, keep_surrender};
pub(crate) use tables::*;

/// Brings what the page remembers of its user and its site up to date. Call it once, mounted or not.
pub(crate) fn start() {
    credentials::follow_other_windows();
    invite::start();
    surrender::resume();
    wasm_bindgen_futures::spawn_local(identity::resume());
    wasm_bindgen_futures::spawn_local(site::refresh_site());
}
