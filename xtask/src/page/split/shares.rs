//! Follows the linker's relocations to find the table slots and the constants that only parts need.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::links::{Links, Node};
use super::module::{Module, Slot};
use crate::Result;

/// A `Part` is a label of this size, which is the mark and a name, and then a pointer to its content.
const LABEL_SIZE: usize = 32;
const MARK: &[u8] = b"lazy part ";
/// The share of what nothing needs.
pub(super) const UNUSED: &str = "";

/// What a part needs and the core does not.
#[derive(Default)]
pub(in crate::page) struct Share {
    pub(super) slots: BTreeSet<Slot>,
    /// Addresses of constants. What can change stays in the core, so that no part resets it.
    pub(super) bytes: BTreeSet<usize>,
}

/// By the name of the part.
pub(in crate::page) type Shares = BTreeMap<String, Share>;

/// What each piece leads to, in the order in which it is met.
pub(super) struct Needs {
    pub(super) core: Vec<Node>,
    /// By name, and without the core's.
    pub(super) parts: BTreeMap<String, Vec<Node>>,
}

/// What leads to what, except from a label to its part's content.
#[derive(Default)]
struct Graph {
    from_code: Vec<Vec<Node>>,
    from_address: BTreeMap<usize, Node>,
    /// The content of each part.
    parts: BTreeMap<String, Vec<Node>>,
}

pub(super) fn needs(linked: &Module<'_>, links: &Links) -> Result<Needs> {
    let graph = Graph::of(linked, links)?;
    let core = graph.reach(linked.entries().map(Node::Code).collect(), HashSet::new());
    let in_core = HashSet::from_iter(core.iter().copied());
    let parts = (graph.parts.iter())
        .map(|(name, content)| (name.clone(), graph.reach(content.clone(), in_core.clone())));
    Ok(Needs {
        core,
        parts: parts.collect(),
    })
}

impl Graph {
    fn of(linked: &Module<'_>, links: &Links) -> Result<Self> {
        let mut graph = Self::default();
        // The functions that the linker writes itself have calls, but no relocations.
        for called in linked.calls()? {
            (graph.from_code).push(called.into_iter().map(Node::Code).collect());
        }
        for pointer in &links.in_code {
            let body = (linked.bodies).partition_point(|body| body.range().end <= pointer.at);
            graph.from_code[linked.imported as usize + body].push(pointer.target);
        }
        for (address, pointer) in &links.in_data {
            match label(&linked.memory[..*address]) {
                Some(name) => graph.parts.entry(name).or_default().push(pointer.target),
                None => _ = graph.from_address.insert(*address, pointer.target),
            }
        }
        Ok(graph)
    }

    /// All that `open` leads to, without going through what is `known`.
    fn reach(&self, mut open: Vec<Node>, mut known: HashSet<Node>) -> Vec<Node> {
        let mut reached = Vec::new();
        while let Some(node) = open.pop() {
            if !known.insert(node) {
                continue;
            }
            reached.push(node);
            match node {
                Node::Code(function) => open.extend(self.from_code[function as usize].iter().rev()),
                Node::PointerTo(function) => open.push(Node::Code(function)),
                Node::Data { address, size } => {
                    let pointers = self.from_address.range(address..address + size);
                    open.extend(pointers.rev().map(|(_, target)| target));
                }
            }
        }
        reached
    }
}

/// The name of the part whose label `memory` ends with.
fn label(memory: &[u8]) -> Option<String> {
    let name = memory.last_chunk::<LABEL_SIZE>()?.strip_prefix(MARK)?;
    Some(str::from_utf8(name).ok()?.trim_end().to_owned())
}
