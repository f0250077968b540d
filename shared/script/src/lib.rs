//! Games that are JavaScript logic files. `docs/logic-files.md` is their authors' manual.
//!
//! `rules`, `machine` and `viewer` adapt one to the engine, and ask its [`Script`]. That passes each
//! [`Request`] to a [`Host`], which has [`Realms`] run it: in a child process on the server, and in
//! a worker in the browser.

mod diff;
mod folded;
mod heap;
mod house_rules;
mod machine;
mod natives;
mod realm;
mod realms;
mod rules;
mod script;
mod shapes;
mod viewer;
mod wire;

pub use self::folded::state_of;
pub use self::realm::{Clock, HEAP_BYTES, RESULT_BYTES, STACK_BYTES};
pub use self::realms::{InThread, Progress, Realms};
pub use self::script::{Failure, Host, Script, Source};
pub use self::shapes::{Description, Meta};
pub use self::wire::{Remark, Reply, Request, TIME_LIMIT};

/// Raised by any change here that gives other events for the same source and actions.
pub const LOGIC_VERSION: u32 = 2;
