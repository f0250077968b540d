//! What every layer uses. Nothing here knows of the database or of a service.

pub(crate) mod address;
pub(crate) mod crowd;
pub(crate) mod errors;
pub(crate) mod evenings;
pub(crate) mod input;
pub(crate) mod limits;
pub(crate) mod locked;
pub(crate) mod metrics;
pub(crate) mod outbound;
pub(crate) mod outbox;
pub(crate) mod passwords;
pub(crate) mod random;
pub(crate) mod rates;
pub(crate) mod skill;
pub(crate) mod supervisor;
pub(crate) mod tls;
pub(crate) mod wall_clock;
pub(crate) mod workers;
