//! Writes the core and the parts.
//!
//! A part imports the core's memory, table and globals from `core`, and each of the core's functions
//! that it calls from `slots`, by the number of a slot that holds it. Instantiating the part fills in
//! its own slots and constants. `frontend/boot/boot.js` does that.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    CodeSection, ConstExpr, CustomSection, DataSection, ElementSection, Elements, EntityType,
    ExportKind, ExportSection, FunctionSection, ImportSection, MemArg, RawSection, SectionId,
    StartSection, TableSection,
};

use super::module::{Function, Module, Slot};
use super::shares::{Share, Shares};
use super::{Split, likeness};
use crate::Result;

/// A gap of up to so many bytes costs less than the head of another data segment.
const BRIDGED: usize = 8;

/// What goes in one file.
struct Piece {
    slots: BTreeMap<Slot, Function>,
    /// The core's functions that a part calls. For the core, the module's own imports.
    imported: Vec<Function>,
    defined: Vec<Function>,
}

pub(super) fn cut(whole: &Module<'_>, shares: &Shares) -> Result<Split> {
    let calls = whole.calls()?;
    let in_a_part = |slot: &Slot| shares.values().any(|it| it.slots.contains(slot));
    let mut slots = whole.slots.clone();
    slots.retain(|slot, _| !in_a_part(slot));
    let roots = whole.entries().chain(slots.values().copied());
    let mut in_core = reach(&calls, roots.collect(), &BTreeSet::new());
    in_core.extend(0..whole.imported);
    let own = in_core.range(whole.imported..).copied().collect();
    let mut core = Piece::new(whole, slots, (0..whole.imported).collect(), own);

    let mut lent: HashMap<Function, Slot> = core.slots.iter().map(|(s, f)| (*f, *s)).collect();
    let mut table_size = u32::try_from(whole.tables[0].initial)?;
    let mut parts = BTreeMap::new();
    for (name, share) in shares {
        let part = Piece::of_part(whole, share, &calls, &in_core);
        for function in &part.imported {
            lent.entry(*function).or_insert_with(|| {
                core.slots.insert(table_size, *function);
                table_size += 1;
                table_size - 1
            });
        }
        let mut module = part.head_of_part(whole, &lent)?;
        part.finish(
            &mut module,
            whole,
            &data(whole, share.bytes.iter().copied()),
        )?;
        parts.insert(name.clone(), module.finish());
    }

    let mut kept = whole.memory.clone();
    for address in shares.values().flat_map(|share| &share.bytes) {
        kept.get_mut(*address).map(std::mem::take);
    }
    let kept = (0..kept.len()).filter(|address| kept[*address] != 0);
    let mut module = core.head_of_core(whole, table_size)?;
    core.finish(&mut module, whole, &data(whole, kept))?;
    let core = module.finish();
    Ok(Split { core, parts })
}

/// All that `open` calls, itself included, without going through what is `known`.
fn reach(
    calls: &[Vec<Function>],
    mut open: Vec<Function>,
    known: &BTreeSet<Function>,
) -> BTreeSet<Function> {
    let mut reached = BTreeSet::new();
    while let Some(function) = open.pop() {
        if reached.insert(function) && !known.contains(&function) {
            open.extend(&calls[function as usize]);
        }
    }
    reached
}

impl Piece {
    fn new(
        whole: &Module<'_>,
        slots: BTreeMap<Slot, Function>,
        imported: Vec<Function>,
        defined: Vec<Function>,
    ) -> Self {
        let defined = likeness::chained(whole, defined);
        Self {
            slots,
            imported,
            defined,
        }
    }

    fn of_part(
        whole: &Module<'_>,
        share: &Share,
        calls: &[Vec<Function>],
        in_core: &BTreeSet<Function>,
    ) -> Self {
        let mut slots = whole.slots.clone();
        slots.retain(|slot, _| share.slots.contains(slot));
        let needed = reach(calls, slots.values().copied().collect(), in_core);
        let (imported, defined) = needed.into_iter().partition(|it| in_core.contains(it));
        Self::new(whole, slots, imported, defined)
    }

    fn numbering(&self) -> Numbering {
        let functions = self.imported.iter().chain(&self.defined).copied();
        Numbering(functions.zip(0..).collect())
    }

    fn function_section(&self, whole: &Module<'_>) -> FunctionSection {
        let mut section = FunctionSection::new();
        for function in &self.defined {
            section.function(whole.types[*function as usize]);
        }
        section
    }

    /// The sections before the elements.
    fn head_of_core(&self, whole: &Module<'_>, table_size: u32) -> Result<wasm_encoder::Module> {
        let mut numbering = self.numbering();
        let mut tables = TableSection::new();
        tables.table(wasm_encoder::TableType {
            minimum: table_size.into(),
            maximum: None,
            ..numbering.table_type(whole.tables[0])?
        });
        let mut exports = ExportSection::new();
        for export in &whole.exports {
            numbering.parse_export(&mut exports, *export)?;
        }
        exports.export("table", ExportKind::Table, 0);
        for index in (0..).take(whole.globals.len()) {
            exports.export(&global_name(index), ExportKind::Global, index);
        }

        let mut module = wasm_encoder::Module::new();
        module
            .section(&copy(whole, SectionId::Type))
            .section(&copy(whole, SectionId::Import))
            .section(&self.function_section(whole))
            .section(&tables)
            .section(&copy(whole, SectionId::Memory))
            .section(&copy(whole, SectionId::Global))
            .section(&exports);
        if let Some(start) = whole.start {
            let function_index = numbering.0[&start];
            module.section(&StartSection { function_index });
        }
        Ok(module)
    }

    /// The sections before the elements.
    fn head_of_part(
        &self,
        whole: &Module<'_>,
        lent: &HashMap<Function, Slot>,
    ) -> Result<wasm_encoder::Module> {
        let mut numbering = self.numbering();
        let table = wasm_encoder::TableType {
            maximum: None,
            ..numbering.table_type(whole.tables[0])?
        };
        let mut imports = ImportSection::new();
        imports.import("core", "table", table);
        imports.import("core", "memory", numbering.memory_type(whole.memories[0])?);
        for (index, global) in (0..).zip(&whole.globals) {
            imports.import("core", &global_name(index), numbering.global_type(*global)?);
        }
        for function in &self.imported {
            let ty = EntityType::Function(whole.types[*function as usize]);
            imports.import("slots", &lent[function].to_string(), ty);
        }

        let mut module = wasm_encoder::Module::new();
        module
            .section(&copy(whole, SectionId::Type))
            .section(&imports)
            .section(&self.function_section(whole));
        Ok(module)
    }

    fn finish(
        &self,
        module: &mut wasm_encoder::Module,
        whole: &Module<'_>,
        data: &DataSection,
    ) -> Result<()> {
        let mut numbering = self.numbering();
        let mut elements = ElementSection::new();
        let slots: Vec<_> = self.slots.iter().collect();
        for run in slots.chunk_by(|(slot, _), (next, _)| **slot + 1 == **next) {
            let functions = run.iter().map(|(_, function)| numbering.0[function]);
            let first = ConstExpr::i32_const(run[0].0.cast_signed());
            elements.active(None, &first, Elements::Functions(functions.collect()));
        }
        let mut code = CodeSection::new();
        for function in &self.defined {
            numbering.parse_function_body(&mut code, whole.body(*function).clone())?;
        }
        module.section(&elements).section(&code).section(data);
        for section in (whole.custom.iter()).filter(|it| it.name() == "target_features") {
            module.section(&CustomSection {
                name: Cow::Borrowed(section.name()),
                data: Cow::Borrowed(section.data()),
            });
        }
        Ok(())
    }
}

/// Sets these `addresses`, which rise, and short gaps between them. A gap in a part's addresses
/// holds only constants, so it does no harm to set it again.
fn data(whole: &Module<'_>, addresses: impl Iterator<Item = usize>) -> DataSection {
    // Memory starts as zeros.
    let set = |address: &usize| whole.memory.get(*address).is_some_and(|byte| *byte != 0);
    let addresses: Vec<_> = addresses.filter(set).collect();
    let mut section = DataSection::new();
    for run in addresses.chunk_by(|at, next| next - at <= BRIDGED) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let bytes = whole.memory[first..=last].iter().copied();
        section.active(0, &ConstExpr::i32_const(first as i32), bytes);
    }
    section
}

fn copy<'a>(whole: &Module<'a>, id: SectionId) -> RawSection<'a> {
    RawSection {
        id: id.into(),
        data: whole.section(id),
    }
}

fn global_name(index: u32) -> String {
    format!("global{index}")
}

/// The index in one piece of each function that it has.
struct Numbering(HashMap<Function, u32>);

impl Reencode for Numbering {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> std::result::Result<u32, reencode::Error> {
        Ok(self.0[&function])
    }

    /// Browsers make no use of the hint of alignment, and one that never varies compresses better.
    fn mem_arg(&mut self, it: wasmparser::MemArg) -> std::result::Result<MemArg, reencode::Error> {
        Ok(MemArg {
            offset: it.offset,
            align: 0,
            memory_index: it.memory,
        })
    }
}
