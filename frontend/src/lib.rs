//! Paizhuo in the browser: the page, the worker behind it, and the admin console.

mod api;
mod app;
mod embed;
mod games;
mod i18n;
mod pages;
mod prefs;
mod session;
mod signals;
mod stage;
mod storage;
mod widgets;

pub use app::start_page;
