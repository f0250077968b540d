//! Splits the page's wasm into a core and the parts that `frontend/src/platform/part.rs` marks.
//!
//! Code finds other code in two ways. A direct call can be read from any module. A slot of the
//! function table or an address is just a number, which only the linker's relocations tell from
//! other numbers. wasm-bindgen and wasm-opt drop those, but move no slot and no address. So
//! [`prepare`] asks the linker's output which slots and constants each part needs, and [`cut`] cuts
//! the finished module accordingly. What several parts need, and the core does not, is in each of them.

mod layout;
mod likeness;
mod links;
mod module;
mod shares;
#[cfg(test)]
mod tests;
mod traps;
mod write;

use std::collections::BTreeMap;

use self::links::Links;
use self::module::Module;
use self::shares::Shares;
use crate::Result;

pub(super) struct Split {
    pub(super) core: Vec<u8>,
    /// By name.
    pub(super) parts: BTreeMap<String, Vec<u8>>,
}

/// Takes a module that was linked with `--emit-relocs`, and gives the one for the other tools. The
/// exports that `is_unused` names count as gone, with all that only they need.
pub(super) fn prepare(linked: &[u8], is_unused: fn(&str) -> bool) -> Result<(Vec<u8>, Shares)> {
    let trapping = traps::in_place_of_panics(&Module::read(linked)?)?;
    let mut linked = Module::read(&trapping)?;
    linked.drop_exports(is_unused);
    let links = Links::of(&linked)?;
    layout::arrange(&linked, &links, &shares::needs(&linked, &links)?)
}

/// `finished` is what the other tools made of the prepared module.
pub(super) fn cut(finished: &[u8], shares: &Shares, is_unused: fn(&str) -> bool) -> Result<Split> {
    let mut finished = Module::read(finished)?;
    finished.drop_exports(is_unused);
    let mut split = write::cut(&finished, shares)?;
    split.parts.remove(shares::UNUSED);
    Ok(split)
}
