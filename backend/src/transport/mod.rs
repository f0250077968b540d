//! The ways in: routes, sockets and the page's files. They parse, call a service and answer.

pub(crate) mod http;
pub(crate) mod site;
pub(crate) mod socket;
