//! A wasm module as Rust's linker makes one: one memory, one table, and no imports but functions.

use std::collections::BTreeMap;
use std::ops::Range;

use wasmparser::{
    ConstExpr, CustomSectionReader, DataKind, ElementItems, ElementKind, Export, FunctionBody,
    GlobalType, MemoryType, Operator, Parser, Payload, SectionLimited, TableType, TypeRef,
};

use crate::Result;

/// An index into a module's functions, of which the imported ones come first.
pub(super) type Function = u32;
/// An index into the function table, which is what a function pointer holds.
pub(super) type Slot = u32;

#[derive(Default)]
pub(super) struct Module<'a> {
    pub(super) bytes: &'a [u8],
    /// Where the content of each section is, by its id.
    sections: BTreeMap<u8, Range<usize>>,
    pub(super) custom: Vec<CustomSectionReader<'a>>,
    /// The type of each function.
    pub(super) types: Vec<u32>,
    pub(super) imported: u32,
    pub(super) bodies: Vec<FunctionBody<'a>>,
    pub(super) tables: Vec<TableType>,
    pub(super) memories: Vec<MemoryType>,
    pub(super) globals: Vec<GlobalType>,
    pub(super) exports: Vec<Export<'a>>,
    pub(super) start: Option<Function>,
    pub(super) slots: BTreeMap<Slot, Function>,
    pub(super) segments: Vec<Segment>,
    /// As it is before anything runs, up to the last byte that a segment sets.
    pub(super) memory: Vec<u8>,
}

pub(super) struct Segment {
    pub(super) in_file: Range<usize>,
    pub(super) address: usize,
}

impl<'a> Module<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut module = Self {
            bytes,
            ..Self::default()
        };
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            module.sections.extend(payload.as_section());
            module.take(payload)?;
        }
        if module.tables.len() != 1 || module.memories.len() != 1 {
            return Err("The wasm must have one table and one memory.".into());
        }
        Ok(module)
    }

    fn take(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let TypeRef::Func(ty) = import?.ty else {
                        return Err("The wasm imports more than functions.".into());
                    };
                    self.types.push(ty);
                    self.imported += 1;
                }
            }
            Payload::FunctionSection(types) => self.types.extend(all(types)?),
            Payload::TableSection(tables) => {
                self.tables.extend(all(tables)?.iter().map(|it| it.ty))
            }
            Payload::MemorySection(memories) => self.memories = all(memories)?,
            Payload::GlobalSection(globals) => {
                self.globals.extend(all(globals)?.iter().map(|it| it.ty));
            }
            Payload::ExportSection(exports) => self.exports = all(exports)?,
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::ElementSection(elements) => {
                for element in all(elements)? {
                    let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(items)) =
                        (element.kind, element.items)
                    else {
                        return Err("The wasm's table is not filled from plain lists.".into());
                    };
                    self.slots
                        .extend((offset(&offset_expr)?..).zip(all(items)?));
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(segments) => {
                for segment in all(segments)? {
                    let DataKind::Active { offset_expr, .. } = segment.kind else {
                        return Err("The wasm has passive data.".into());
                    };
                    let (address, size) = (offset(&offset_expr)? as usize, segment.data.len());
                    self.memory.resize(self.memory.len().max(address + size), 0);
                    self.memory[address..address + size].copy_from_slice(segment.data);
                    let in_file = segment.range.end - size..segment.range.end;
                    self.segments.push(Segment { in_file, address });
                }
            }
            Payload::CustomSection(section) => self.custom.push(section),
            _ => {}
        }
        Ok(())
    }

    /// Where a section's content is in the file. It is empty if there is no such section.
    pub(super) fn place(&self, id: wasm_encoder::SectionId) -> Range<usize> {
        self.sections.get(&id.into()).cloned().unwrap_or_default()
    }

    pub(super) fn section(&self, id: wasm_encoder::SectionId) -> &'a [u8] {
        &self.bytes[self.place(id)]
    }

    pub(super) fn body(&self, function: Function) -> &FunctionBody<'a> {
        &self.bodies[(function - self.imported) as usize]
    }

    /// The exported functions, and the one that starts the module.
    pub(super) fn entries(&self) -> impl Iterator<Item = Function> {
        let exports = self.exports.iter();
        let functions = exports.filter(|export| export.kind == wasmparser::ExternalKind::Func);
        functions.map(|export| export.index).chain(self.start)
    }

    pub(super) fn drop_exports(&mut self, is_unused: fn(&str) -> bool) {
        (self.exports)
            .retain(|it| it.kind != wasmparser::ExternalKind::Func || !is_unused(it.name));
    }

    /// For each function, those that it calls directly, once for each call.
    pub(super) fn calls(&self) -> Result<Vec<Vec<Function>>> {
        let mut calls = vec![Vec::new(); self.imported as usize];
        for body in &self.bodies {
            let mut called = Vec::new();
            for operator in body.get_operators_reader()? {
                if let Operator::Call { function_index } = operator? {
                    called.push(function_index);
                }
            }
            calls.push(called);
        }
        Ok(calls)
    }
}

fn all<'a, T: wasmparser::FromReader<'a>>(items: SectionLimited<'a, T>) -> Result<Vec<T>> {
    Ok(items.into_iter().collect::<wasmparser::Result<_>>()?)
}

fn offset(expression: &ConstExpr<'_>) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value.cast_unsigned()),
        _ => Err("A segment of the wasm has no fixed place.".into()),
    }
}
