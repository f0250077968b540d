//! Paizhuo in the browser: the page, the worker behind it, and the admin console.
//!
//! Each layer uses only those before it: `platform`, `widgets`, `session`, `stage`, `games`, `pages`,
//! and last the two entry points, `app` and `admin`.

mod admin;
mod app;
mod games;
mod pages;
mod platform;
mod session;
mod stage;
mod widgets;

pub use admin::start_console;
pub use app::start_page;
