//! Splits the page's wasm into a core and the parts that `frontend/src/platform/part.rs` marks.
//!
//! Code finds other code in two ways. A direct call can be read from any module. A slot of the
//! function table or an address is just a number, which only the linker's relocations tell from
//! other numbers. wasm-bindgen and wasm-opt drop those, but move no slot and no address. So
//! `shares` asks the linker's output which slots and constants each part needs, and `write` cuts the
//! finished module accordingly. What several parts need, and the core does not, is in each of them.

mod module;
mod shares;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;

use self::module::Module;
use crate::Result;

pub(super) struct Split {
    pub(super) core: Vec<u8>,
    /// By name.
    pub(super) parts: BTreeMap<String, Vec<u8>>,
}

/// `linked` was linked with `--emit-relocs`, and `finished` is what the other tools made of it.
pub(super) fn split(linked: &[u8], finished: &[u8]) -> Result<Split> {
    let shares = shares::find(&Module::read(linked)?)?;
    write::cut(&Module::read(finished)?, &shares)
}
