//! What the browser and the server give the page. Nothing here builds a view.

pub(crate) mod address;
pub(crate) mod api;
pub(crate) mod appearance;
pub(crate) mod back;
pub(crate) mod clock;
pub(crate) mod device;
pub(crate) mod effect;
pub(crate) mod embed;
pub(crate) mod growth;
pub(crate) mod i18n;
pub(crate) mod navigation;
pub(crate) mod part;
pub(crate) mod prefs;
pub(crate) mod push;
pub(crate) mod random;
pub(crate) mod rated;
pub(crate) mod route;
pub(crate) mod signals;
pub(crate) mod storage;
pub(crate) mod taps;
pub(crate) mod toast;
pub(crate) mod upgrade;
pub(crate) mod worker;
