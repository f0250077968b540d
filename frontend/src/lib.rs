//! Paizhuo in the browser: the page, the worker behind it, and the admin console.

mod games;
mod i18n;
mod stage;
