//! Gives the constants new addresses and the functions new slots, so that each piece's lie together.
//! The linker mixes them, which costs a piece the head of a segment for each, and longer pointers.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use wasm_encoder::{ConstExpr, ElementSection, Elements, RawSection};
use wasmparser::{Parser, Payload};

use super::links::{Links, Node, Pointer};
use super::module::{Function, Module, Slot};
use super::shares::{Needs, Share, Shares, UNUSED};
use crate::Result;

/// The most that anything is aligned to.
const ALIGNMENT: usize = 16;

/// The module without its relocations, and what belongs to each part in it.
pub(super) fn arrange(
    linked: &Module<'_>,
    links: &Links,
    needs: &Needs,
) -> Result<(Vec<u8>, Shares)> {
    let pointers = || {
        links
            .in_code
            .iter()
            .chain(links.in_data.iter().map(|it| &it.1))
    };
    let mut needs_of = Vec::from_iter([&needs.core].into_iter().chain(needs.parts.values()));
    let needed = HashSet::<Node>::from_iter(needs_of.iter().copied().flatten().copied());
    // wasm-bindgen follows some pointers in code that nothing calls.
    let unused = Vec::from_iter(
        pointers()
            .map(|it| it.target)
            .filter(|it| !needed.contains(it)),
    );
    needs_of.push(&unused);

    let (mut places, mut table) = (HashMap::new(), Vec::new());
    let mut end = links.constants.start;
    for node in in_order(linked, links, &needs_of) {
        match node {
            Node::PointerTo(function) => {
                table.push(function);
                // Slot 0 is the null pointer.
                places.insert(node, table.len()..table.len() + 1);
            }
            Node::Data { address, size } if links.constants.contains(&address) => {
                // Its alignment is not recorded, but divides both of these.
                let alignment = 1 << (address | size | ALIGNMENT).trailing_zeros();
                let start = end.next_multiple_of(alignment);
                end = start + size;
                places.insert(node, start..end);
            }
            _ => {}
        }
    }
    if end > links.constants.end {
        return Err("The wasm's constants do not fit in their segment.".into());
    }

    let share = |nodes: &[Node]| {
        let mut share = Share::default();
        for (node, place) in nodes
            .iter()
            .filter_map(|it| Some((it, places.get(it)?.clone())))
        {
            match node {
                Node::PointerTo(_) => _ = share.slots.insert(place.start as Slot),
                _ => share.bytes.extend(place),
            }
        }
        share
    };
    let mut shares = Shares::from([(UNUSED.to_owned(), share(&unused))]);
    shares.extend(
        needs
            .parts
            .iter()
            .map(|(name, it)| (name.clone(), share(it))),
    );
    Ok((with_table(&moved(linked, links, &places), table)?, shares))
}

/// Each once. Those that the same pieces need are together, and among them those of one kind.
fn in_order(linked: &Module<'_>, links: &Links, needs_of: &[&Vec<Node>]) -> Vec<Node> {
    let (mut nodes, mut owners) = (Vec::new(), HashMap::<Node, Vec<usize>>::new());
    for (piece, needs) in needs_of.iter().enumerate() {
        for node in *needs {
            let owners = owners.entry(*node).or_default();
            nodes.extend(owners.is_empty().then_some(*node));
            owners.push(piece);
        }
    }
    let is_text = |node: &Node| match *node {
        Node::Data { address, size } => str::from_utf8(&linked.memory[address..address + size])
            .is_ok_and(|text| !text.contains('\0')),
        _ => false,
    };
    let pointers = BTreeSet::from_iter(links.in_data.iter().map(|it| it.0));
    let has_pointers = |node: &Node| match *node {
        Node::Data { address, size } => pointers.range(address..address + size).next().is_some(),
        _ => false,
    };
    nodes.sort_by_cached_key(|node| (owners[node].clone(), has_pointers(node), !is_text(node)));
    nodes
}

/// The module's bytes, with the constants and every pointer as `places` has them.
fn moved(linked: &Module<'_>, links: &Links, places: &HashMap<Node, Range<usize>>) -> Vec<u8> {
    let value =
        |pointer: &Pointer| Some(places.get(&pointer.target)?.start as i64 + pointer.offset);
    let mut bytes = linked.bytes.to_vec();
    for pointer in &links.in_code {
        if let Some(value) = value(pointer) {
            bytes[pointer.at..][..5].copy_from_slice(&padded(value));
        }
    }
    for (_, pointer) in &links.in_data {
        if let Some(value) = value(pointer) {
            bytes[pointer.at..][..4].copy_from_slice(&(value as u32).to_le_bytes());
        }
    }
    let first = links.constants.start;
    if let Some(segment) = linked.segments.iter().find(|it| it.address == first) {
        let constants = &mut bytes[segment.in_file.clone()];
        let before = constants.to_vec();
        constants.fill(0);
        for (node, place) in places {
            if let Node::Data { address, size } = *node {
                constants[place.start - first..][..size]
                    .copy_from_slice(&before[address - first..][..size]);
            }
        }
    }
    bytes
}

/// A LEB128 of five bytes.
pub(super) fn padded(value: i64) -> [u8; 5] {
    std::array::from_fn(|at| (value >> (7 * at)) as u8 & 0x7f | if at < 4 { 0x80 } else { 0 })
}

/// With these functions in its table, and without the linker's own sections.
fn with_table(wasm: &[u8], table: Vec<Function>) -> Result<Vec<u8>> {
    let mut elements = ElementSection::new();
    elements.active(
        None,
        &ConstExpr::i32_const(1),
        Elements::Functions(table.into()),
    );
    let mut module = wasm_encoder::Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ElementSection(_) => _ = module.section(&elements),
            Payload::CustomSection(it)
                if it.name() == "linking" || it.name().starts_with("reloc.") => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    let data = &wasm[range];
                    module.section(&RawSection { id, data });
                }
            }
        }
    }
    Ok(module.finish())
}
