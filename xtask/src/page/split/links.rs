//! The linker's symbols and relocations: which numbers in a module are pointers, and to what.

use std::ops::Range;

use wasm_encoder::SectionId;
use wasmparser::{KnownCustom, Linking, RelocationType, SymbolInfo};

use super::module::{Function, Module};
use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Code(Function),
    PointerTo(Function),
    Data { address: usize, size: usize },
}

pub(super) struct Pointer {
    /// Where it is in the file.
    pub(super) at: usize,
    pub(super) target: Node,
    /// How far into its target it points.
    pub(super) offset: i64,
}

pub(super) struct Links {
    /// Each is a LEB128 of five bytes.
    pub(super) in_code: Vec<Pointer>,
    /// Each is a word, and comes with its address.
    pub(super) in_data: Vec<(usize, Pointer)>,
    /// The addresses of what never changes.
    pub(super) constants: Range<usize>,
}

impl Links {
    pub(super) fn of(linked: &Module<'_>) -> Result<Self> {
        let (symbols, constants) = symbols(linked)?;
        let nodes = Vec::from_iter(symbols.into_iter().map(|it| node_of(linked, it)));
        let mut in_code = pointers(linked, "reloc.CODE", SectionId::Code, &nodes)?;
        // A trap has taken the place of these.
        in_code.retain(|pointer| linked.bytes[pointer.at] != 0);
        let mut in_data = Vec::new();
        for pointer in pointers(linked, "reloc.DATA", SectionId::Data, &nodes)? {
            let segment = (linked.segments.iter())
                .find(|segment| segment.in_file.contains(&pointer.at))
                .ok_or("A relocation is outside the data.")?;
            in_data.push((
                segment.address + pointer.at - segment.in_file.start,
                pointer,
            ));
        }
        Ok(Self {
            in_code,
            in_data,
            constants,
        })
    }
}

/// The symbols, and where the constants are.
pub(super) fn symbols<'a>(linked: &Module<'a>) -> Result<(Vec<SymbolInfo<'a>>, Range<usize>)> {
    let linking = (linked.custom.iter())
        .find_map(|section| match section.as_known() {
            KnownCustom::Linking(linking) => Some(linking),
            _ => None,
        })
        .ok_or("The wasm was not linked with --emit-relocs.")?;
    let (mut all, mut constants) = (Vec::new(), 0..0);
    for subsection in linking {
        match subsection? {
            Linking::SymbolTable(symbols) => {
                for symbol in symbols {
                    all.push(symbol?);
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
    Ok((all, constants))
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

fn pointers(
    linked: &Module<'_>,
    name: &str,
    section: SectionId,
    symbols: &[Option<Node>],
) -> Result<Vec<Pointer>> {
    use RelocationType::*;
    let found = linked.custom.iter().find(|custom| custom.name() == name);
    let Some(KnownCustom::Reloc(relocations)) = found.map(|custom| custom.as_known()) else {
        return Err(format!("The wasm has no {name} section.").into());
    };
    let start = linked.place(section).start;
    let mut pointers = Vec::new();
    for entry in relocations.entries() {
        let entry = entry?;
        let ty = entry.ty;
        let target = match (ty, symbols.get(entry.index as usize).copied().flatten()) {
            (TableIndexSleb | TableIndexI32, Some(Node::Code(function))) => {
                Some(Node::PointerTo(function))
            }
            (MemoryAddrLeb | MemoryAddrSleb | MemoryAddrI32, data) => data,
            (FunctionIndexLeb | TypeIndexLeb | GlobalIndexLeb | TableNumberLeb, _) => None,
            _ => return Err(format!("The wasm has an unknown relocation, {ty:?}.").into()),
        };
        let (at, offset) = (start + entry.offset as usize, entry.addend);
        pointers.extend(target.map(|target| Pointer { at, target, offset }));
    }
    Ok(pointers)
}
