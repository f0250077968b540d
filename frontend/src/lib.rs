//! Paizhuo in the browser: the page, the worker behind it, and the admin console.

mod i18n;
