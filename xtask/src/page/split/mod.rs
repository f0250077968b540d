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
/// The exports that `is_unused` names are left out, with all that only they need.
pub(super) fn split(linked: &[u8], finished: &[u8], is_unused: fn(&str) -> bool) -> Result<Split> {
    let (mut linked, mut finished) = (Module::read(linked)?, Module::read(finished)?);
    finished.drop_exports(is_unused);
    let unused = linked.drop_exports(is_unused);
    let mut split = write::cut(&finished, &shares::find(&linked, unused)?)?;
    split.parts.remove(shares::UNUSED);
    Ok(split)
}
