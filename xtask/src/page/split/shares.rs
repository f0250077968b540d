//! Follows the linker's relocations to find the table slots and the constants that only parts need.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use wasm_encoder::SectionId;
use wasmparser::{KnownCustom, Linking, RelocationEntry, RelocationType, SymbolInfo};

use super::module::{Function, Module, Slot};
use crate::Result;

/// A `Part` is a label of this size, which is the mark and a name, and then a pointer to its content.
const LABEL_SIZE: usize = 32;
const MARK: &[u8] = b"lazy part ";
/// The share of the functions that nothing calls.
pub(super) const UNUSED: &str = "";

/// What a part needs and the core does not.
#[derive(Default)]
pub(super) struct Share {
    pub(super) slots: BTreeSet<Slot>,
    /// Addresses of constants. What can change stays in the core, so that no part resets it.
    pub(super) bytes: BTreeSet<usize>,
}

/// By the name of the part.
pub(super) type Shares = BTreeMap<String, Share>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Code(Function),
    PointerTo(Function),
    Data { address: usize, size: usize },
}

/// What leads to what, except from a label to its part's content.
#[derive(Default)]
struct Graph {
    from_code: Vec<Vec<Node>>,
    from_address: BTreeMap<usize, Node>,
    /// The content of each part.
    parts: BTreeMap<String, Vec<Node>>,
}

pub(super) fn find(linked: &Module<'_>, unused: Vec<Function>) -> Result<Shares> {
    let (symbols, constants) = symbols(linked)?;
    let mut graph = Graph::of(linked, &symbols)?;
    let unused = unused.into_iter().map(Node::Code).collect();
    graph.parts.insert(UNUSED.to_owned(), unused);
    let slot_of: HashMap<_, _> = (linked.slots.iter())
        .map(|(slot, function)| (*function, *slot))
        .collect();
    let share = |nodes: &HashSet<Node>| {
        let mut share = Share::default();
        for node in nodes {
            match *node {
                Node::Code(_) => {}
                Node::PointerTo(function) => share.slots.extend(slot_of.get(&function)),
                Node::Data { address, size } if constants.contains(&address) => {
                    share.bytes.extend(address..address + size);
                }
                Node::Data { .. } => {}
            }
        }
        share
    };

    let in_core = graph.reach(linked.entries().map(Node::Code).collect(), &HashSet::new());
    let core = share(&in_core);
    let parts = graph.parts.iter().map(|(name, content)| {
        let mut own = share(&graph.reach(content.clone(), &in_core));
        // The linker lets one string be the end of another.
        own.bytes.retain(|address| !core.bytes.contains(address));
        (name.clone(), own)
    });
    Ok(parts.collect())
}

/// What each symbol stands for, if it is a function or data, and where the constants are.
fn symbols(linked: &Module<'_>) -> Result<(Vec<Option<Node>>, Range<usize>)> {
    let linking = (linked.custom.iter())
        .find_map(|section| match section.as_known() {
            KnownCustom::Linking(linking) => Some(linking),
            _ => None,
        })
        .ok_or("The wasm was not linked with --emit-relocs.")?;
    let (mut nodes, mut constants) = (Vec::new(), 0..0);
    for subsection in linking {
        match subsection? {
            Linking::SymbolTable(symbols) => {
                for symbol in symbols {
                    nodes.push(node_of(linked, symbol?));
                }
            }
            Linking::SegmentInfo(infos) => {
                for (info, segment) in infos.into_iter().zip(&linked.segments) {
                    if info?.name == ".rodata" {
                        constants = segment.address..segment.address + segment.in_file.len();
                    }
                }
            }
            _ => {}
        }
    }
    Ok((nodes, constants))
}

fn node_of(linked: &Module<'_>, symbol: SymbolInfo<'_>) -> Option<Node> {
    match symbol {
        SymbolInfo::Func { index, .. } => Some(Node::Code(index)),
        SymbolInfo::Data { symbol, .. } => {
            let data = symbol?;
            // Data that starts as zeros has no segment, and leads nowhere.
            let address = linked.segments.get(data.index as usize)?.address + data.offset as usize;
            let size = data.size as usize;
            Some(Node::Data { address, size })
        }
        _ => None,
    }
}

impl Graph {
    fn of(linked: &Module<'_>, symbols: &[Option<Node>]) -> Result<Self> {
        let mut graph = Self::default();
        // The functions that the linker writes itself have calls, but no relocations.
        for called in linked.calls()? {
            (graph.from_code).push(called.into_iter().map(Node::Code).collect());
        }
        for (at, target) in pointers(linked, "reloc.CODE", SectionId::Code, symbols)? {
            let body = (linked.bodies).partition_point(|body| body.range().end <= at);
            graph.from_code[linked.imported as usize + body].push(target);
        }
        for (at, target) in pointers(linked, "reloc.DATA", SectionId::Data, symbols)? {
            let segment = (linked.segments.iter())
                .find(|segment| segment.in_file.contains(&at))
                .ok_or("A relocation is outside the data.")?;
            let address = segment.address + at - segment.in_file.start;
            match label(&linked.memory[..address]) {
                Some(name) => graph.parts.entry(name).or_default().push(target),
                None => _ = graph.from_address.insert(address, target),
            }
        }
        Ok(graph)
    }

    /// All that `open` leads to, without going through what is `known`.
    fn reach(&self, mut open: Vec<Node>, known: &HashSet<Node>) -> HashSet<Node> {
        let mut reached = HashSet::new();
        while let Some(node) = open.pop() {
            if known.contains(&node) || !reached.insert(node) {
                continue;
            }
            match node {
                Node::Code(function) => open.extend(&self.from_code[function as usize]),
                Node::PointerTo(function) => open.push(Node::Code(function)),
                Node::Data { address, size } => {
                    let pointers = self.from_address.range(address..address + size);
                    open.extend(pointers.map(|(_, target)| target));
                }
            }
        }
        reached
    }
}

/// Each pointer in a section: where it is in the file, and what it points to.
fn pointers(
    linked: &Module<'_>,
    name: &str,
    section: SectionId,
    symbols: &[Option<Node>],
) -> Result<Vec<(usize, Node)>> {
    use RelocationType::*;
    let found = linked.custom.iter().find(|custom| custom.name() == name);
    let Some(KnownCustom::Reloc(relocations)) = found.map(|custom| custom.as_known()) else {
        return Err(format!("The wasm has no {name} section.").into());
    };
    let start = linked.place(section).start;
    let mut pointers = Vec::new();
    for entry in relocations.entries() {
        let RelocationEntry {
            ty, offset, index, ..
        } = entry?;
        let target = match (ty, symbols.get(index as usize).copied().flatten()) {
            (TableIndexSleb | TableIndexI32, Some(Node::Code(function))) => {
                Some(Node::PointerTo(function))
            }
            (MemoryAddrLeb | MemoryAddrSleb | MemoryAddrI32, data) => data,
            (FunctionIndexLeb | TypeIndexLeb | GlobalIndexLeb | TableNumberLeb, _) => None,
            _ => return Err(format!("The wasm has an unknown relocation, {ty:?}.").into()),
        };
        pointers.extend(target.map(|target| (start + offset as usize, target)));
    }
    Ok(pointers)
}

/// The name of the part whose label `memory` ends with.
fn label(memory: &[u8]) -> Option<String> {
    let name = memory.last_chunk::<LABEL_SIZE>()?.strip_prefix(MARK)?;
    Some(str::from_utf8(name).ok()?.trim_end().to_owned())
}
