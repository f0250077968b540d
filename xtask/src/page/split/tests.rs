//! Links small programs as Rust's linker would, splits them, and runs the pieces.

use std::collections::BTreeSet;

use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, CustomSection, DataSection, ElementSection, Elements,
    Encode, EntityType, ExportKind, ExportSection, Function, FunctionSection, GlobalSection,
    GlobalType, ImportSection, MemArg, MemorySection, MemoryType, RefType, SectionId, TableSection,
    TableType, TypeSection, ValType,
};
use wasmi::{Engine, Instance, Linker, Store};

use self::Term::*;
use super::layout::padded;
use super::module::Module;
use super::{Split, cut, prepare};
use crate::page::imports::shorten;

/// Function 0 is imported and gives this. Function `n` is in slot `n` if anything points to it.
const HOST: i32 = 1_000_000;
/// Each datum has this much room: first the constants, and then the one variable.
const ROOM: usize = 64;
const CONSTANTS: usize = 8;
const I32_CONST: u8 = 0x41;

/// A function gives the sum of its terms.
#[derive(Clone, Copy)]
enum Term {
    Number(i32),
    Call(u32),
    CallByPointer(u32),
    Read(usize),
    /// Calls what a datum points to.
    Open(usize),
    /// Adds one to the variable and to the global, and gives their sum.
    Count,
    /// Unless the number is 0, reads a datum and calls the last function, which is named as a panic.
    PanicIf(i32, usize),
}

/// Bytes, and then perhaps a pointer to a function.
type Datum = (Vec<u8>, Option<u32>);

fn part(name: &str, function: u32) -> Datum {
    (format!("lazy part {name:22}").into(), Some(function))
}

fn constant(number: i32) -> Datum {
    (number.to_le_bytes().into(), None)
}

fn address(datum: usize) -> i32 {
    (1024 + datum * ROOM) as i32
}

/// Where a pointer is in a function's body, the type of its relocation, its symbol, and its addend.
type Relocation = (usize, usize, usize, Option<usize>);

fn symbol_of(function: u32) -> usize {
    CONSTANTS + function as usize
}

fn body(terms: &[Term], data: &[Datum], last: u32) -> (Function, Vec<Relocation>) {
    let word = MemArg {
        offset: 0,
        align: 2,
        memory_index: 0,
    };
    let variable = address(CONSTANTS);
    let mut function = Function::new([]);
    let mut relocations = Vec::new();
    function.instructions().i32_const(0);
    for term in terms {
        let pointer = match *term {
            CallByPointer(function) => Some((function as i32, 1, symbol_of(function), None)),
            Read(datum) | PanicIf(_, datum) => Some((address(datum), 4, datum, Some(0))),
            Open(datum) => Some((address(datum), 4, datum, Some(data[datum].0.len()))),
            Number(_) | Call(_) | Count => None,
        };
        if let PanicIf(number, _) = *term {
            function
                .instructions()
                .i32_const(number)
                .if_(BlockType::Empty);
        }
        if let Some((value, ty, symbol, addend)) = pointer {
            let value = i64::from(value) + addend.unwrap_or(0) as i64;
            relocations.push((function.raw([I32_CONST]).byte_len(), ty, symbol, addend));
            function.raw(padded(value));
        }
        let mut code = function.instructions();
        match *term {
            Number(number) => code.i32_const(number),
            Call(function) => code.call(function),
            CallByPointer(_) => code.call_indirect(0, 0),
            Read(_) => code.i32_load(word),
            Open(_) => code.i32_load(word).call_indirect(0, 0),
            PanicIf(..) => code
                .i32_load(word)
                .drop()
                .call(last)
                .drop()
                .end()
                .i32_const(0),
            Count => {
                code.i32_const(variable).i32_const(variable).i32_load(word);
                code.i32_const(1).i32_add().i32_store(word);
                code.global_get(0).i32_const(1).i32_add().global_set(0);
                code.i32_const(variable)
                    .i32_load(word)
                    .global_get(0)
                    .i32_add()
            }
        }
        .i32_add();
    }
    function.instructions().end();
    (function, relocations)
}

/// The first `exported` of `functions` are exported under their numbers, which start at 1.
fn finished(exported: u32, functions: &[&[Term]], data: &[Datum]) -> wasm_encoder::Module {
    let mut types = TypeSection::new();
    types.ty().function([], [ValType::I32]);
    let (mut signatures, mut code) = (FunctionSection::new(), CodeSection::new());
    for terms in functions {
        signatures.function(0);
        code.function(&body(terms, data, functions.len() as u32).0);
    }
    let mut pointed = BTreeSet::from_iter(data.iter().filter_map(|(_, pointer)| *pointer));
    for term in functions.concat() {
        if let CallByPointer(function) = term {
            pointed.insert(function);
        }
    }
    let at = ConstExpr::i32_const;
    let mut slots = ElementSection::new();
    for function in pointed {
        slots.active(
            None,
            &at(function as i32),
            Elements::Functions(vec![function].into()),
        );
    }
    let size = functions.len() as u64 + 1;
    let table = TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: size,
        maximum: Some(size),
        shared: false,
    };
    let memory = MemoryType {
        minimum: 1,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    };
    let global = GlobalType {
        val_type: ValType::I32,
        mutable: true,
        shared: false,
    };
    let mut exports = ExportSection::new();
    exports.export("memory", ExportKind::Memory, 0);
    for function in 1..=exported {
        exports.export(&function.to_string(), ExportKind::Func, function);
    }
    let mut constants = Vec::new();
    for (bytes, pointer) in data {
        constants.extend(bytes);
        constants.extend(pointer.unwrap_or(0).to_le_bytes());
        constants.resize(constants.len().next_multiple_of(ROOM), 0);
    }
    let mut segments = DataSection::new();
    segments.active(0, &at(address(0)), constants);
    segments.active(0, &at(address(CONSTANTS)), [100, 0, 0, 0]);

    let mut module = wasm_encoder::Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import("page", "host_1f2e", EntityType::Function(0)))
        .section(&signatures)
        .section(TableSection::new().table(table))
        .section(MemorySection::new().memory(memory))
        .section(GlobalSection::new().global(global, &at(0)))
        .section(&exports)
        .section(&slots)
        .section(&code)
        .section(&segments);
    module
}

/// In LEB128, of which the linker's sections mostly consist. A 0 is also an empty name.
fn numbers(numbers: &[usize]) -> Vec<u8> {
    let mut bytes = Vec::new();
    numbers.iter().for_each(|number| number.encode(&mut bytes));
    bytes
}

fn list(entries: Vec<Vec<u8>>) -> Vec<u8> {
    [numbers(&[entries.len()]), entries.concat()].concat()
}

/// With what `--emit-relocs` adds. The symbols are the data, the variable and the functions.
fn linked(mut module: wasm_encoder::Module, functions: &[&[Term]], data: &[Datum]) -> Vec<u8> {
    let bytes = module.clone().finish();
    let read = Module::read(&bytes).unwrap();
    let mut symbols =
        Vec::from_iter((0..CONSTANTS).map(|n| numbers(&[1, 0, 0, 0, n * ROOM, ROOM])));
    symbols.push(numbers(&[1, 0, 0, 1, 0, 4]));
    symbols.extend((1..=functions.len()).map(|function| numbers(&[0, 0, function, 0])));
    if functions
        .concat()
        .iter()
        .any(|it| matches!(it, PanicIf(..)))
    {
        let mut panic = numbers(&[0, 0, functions.len()]);
        "rust_begin_unwind".encode(&mut panic);
        symbols.push(panic);
    }
    let segments = [&b"\x07.rodata\0\0"[..], b"\x05.data\0\0"].map(Vec::from);
    let mut linking = vec![2, 8];
    list(symbols).encode(&mut linking);
    linking.push(5);
    list(segments.into()).encode(&mut linking);

    let (mut in_code, mut in_data) = (Vec::new(), Vec::new());
    for (terms, code) in functions.iter().zip(&read.bodies) {
        let start = code.range().start - read.place(SectionId::Code).start;
        for (at, ty, symbol, addend) in body(terms, data, 0).1 {
            in_code.push(
                [
                    numbers(&[ty, start + at, symbol]),
                    numbers(addend.as_slice()),
                ]
                .concat(),
            );
        }
    }
    let first = read.segments[0].in_file.start - read.place(SectionId::Data).start;
    for (datum, (bytes, pointer)) in data.iter().enumerate() {
        let at = first + datum * ROOM + bytes.len();
        in_data.extend(pointer.map(|function| numbers(&[2, at, symbol_of(function)])));
    }
    for (name, data) in [
        ("linking", linking),
        ("reloc.CODE", [vec![0], list(in_code)].concat()),
        ("reloc.DATA", [vec![0], list(in_data)].concat()),
    ] {
        module.section(&CustomSection {
            name: name.into(),
            data: data.into(),
        });
    }
    module.finish()
}

/// Does what `boot.js` does.
struct Page {
    store: Store<()>,
    core: Instance,
    split: Split,
}

impl Page {
    fn of(exported: u32, functions: &[&[Term]], data: &[Datum]) -> Self {
        Self::without(|_| false, exported, functions, data)
    }

    fn without(
        is_unused: fn(&str) -> bool,
        exported: u32,
        functions: &[&[Term]],
        data: &[Datum],
    ) -> Self {
        let module = finished(exported, functions, data);
        let (prepared, shares) = prepare(&linked(module, functions, data), is_unused).unwrap();
        let split = cut(&prepared, &shares, is_unused).unwrap();
        let (core, script) = shorten(&split.core, "{ host_1f2e: f }".to_owned()).unwrap();
        assert_eq!(script, "{ _0: f }");
        let mut store = Store::new(&Engine::default(), ());
        let mut linker = Linker::new(store.engine());
        linker.func_wrap("page", "_0", || HOST).unwrap();
        let core = wasmi::Module::new(store.engine(), core).unwrap();
        let core = linker.instantiate_and_start(&mut store, &core).unwrap();
        Self { store, core, split }
    }

    fn load(&mut self, name: &str) {
        let part = wasmi::Module::new(self.store.engine(), &self.split.parts[name]).unwrap();
        let table = self.core.get_table(&self.store, "table").unwrap();
        let imports = Vec::from_iter(part.imports().map(|import| match import.module() {
            "core" => self.core.get_export(&self.store, import.name()).unwrap(),
            _ => {
                let slot = table
                    .get(&self.store, import.name().parse().unwrap())
                    .unwrap();
                (**slot.funcref().unwrap().val().unwrap()).into()
            }
        }));
        Instance::new(&mut self.store, &part, &imports).unwrap();
    }

    /// `None` if it traps.
    fn call(&mut self, function: u32) -> Option<i32> {
        let function = self.core.get_typed_func(&self.store, &function.to_string());
        function.unwrap().call(&mut self.store, ()).ok()
    }

    /// The pieces that have these bytes.
    fn holders(&self, bytes: &[u8]) -> Vec<&str> {
        let parts = self
            .split
            .parts
            .iter()
            .map(|(name, it)| (name.as_str(), it));
        let pieces = [("core", &self.split.core)].into_iter().chain(parts);
        let holders = pieces.filter(|(_, it)| it.windows(bytes.len()).any(|it| it == bytes));
        holders.map(|(name, _)| name).collect()
    }

    fn holders_of_code(&self, number: i32) -> Vec<&str> {
        let mut instruction = Vec::new();
        wasm_encoder::Instruction::I32Const(number).encode(&mut instruction);
        self.holders(&instruction)
    }
}

#[test]
fn a_part_takes_its_code_and_constants_and_works_once_it_is_loaded() {
    let number = 0x0102_0304;
    let mut page = Page::of(
        1,
        &[
            &[Open(0)],
            &[Call(3), Open(2), Read(1)],
            &[Number(5_000)],
            &[Number(70_000)],
        ],
        &[part("game", 2), constant(number), (Vec::new(), Some(4))],
    );
    assert_eq!(page.holders_of_code(5_000), ["game"]);
    assert_eq!(page.holders_of_code(70_000), ["game"]);
    assert_eq!(page.holders(&number.to_le_bytes()), ["game"]);
    assert_eq!(page.call(1), None);
    page.load("game");
    assert_eq!(page.call(1), Some(75_000 + number));
}

#[test]
fn what_the_core_reaches_too_stays_there_and_is_lent() {
    let number = 0x0102_0304;
    let shared = [Call(0), Call(4), CallByPointer(5), Read(1)];
    let mut page = Page::of(
        2,
        &[
            &shared,
            &[Open(0)],
            &shared,
            &[Number(5_000)],
            &[Number(70_000)],
        ],
        &[part("game", 3), constant(number)],
    );
    assert_eq!(page.holders_of_code(5_000), ["core"]);
    assert_eq!(page.holders_of_code(70_000), ["core"]);
    assert_eq!(page.holders(&number.to_le_bytes()), ["core"]);
    assert_eq!(page.call(1), Some(HOST + 75_000 + number));
    page.load("game");
    assert_eq!(page.call(2), Some(HOST + 75_000 + number));
}

#[test]
fn what_two_parts_need_is_in_each_so_that_either_works_alone() {
    let number = 0x0102_0304;
    for (name, works, traps) in [("a", 1, 2), ("b", 2, 1)] {
        let mut page = Page::of(
            2,
            &[
                &[Open(0)],
                &[Open(1)],
                &[Call(5)],
                &[CallByPointer(5)],
                &[Number(5_000), Read(2)],
            ],
            &[part("a", 3), part("b", 4), constant(number)],
        );
        assert_eq!(page.holders_of_code(5_000), ["a", "b"]);
        page.load(name);
        assert_eq!(page.call(works), Some(5_000 + number));
        assert_eq!(page.call(traps), None);
    }
}

#[test]
fn a_part_that_another_opens_has_a_file_of_its_own() {
    let mut page = Page::of(
        1,
        &[&[Open(0)], &[Open(1)], &[Number(5_000)]],
        &[part("game", 2), part("guide", 3)],
    );
    assert_eq!(page.holders_of_code(5_000), ["guide"]);
    page.load("guide");
    page.load("game");
    assert_eq!(page.call(1), Some(5_000));
}

#[test]
fn loading_a_part_resets_no_variable() {
    let mut page = Page::of(
        2,
        &[&[Open(0)], &[Open(1)], &[Count], &[Count]],
        &[part("a", 3), part("b", 4)],
    );
    page.load("a");
    assert_eq!(page.call(1), Some(101 + 1));
    page.load("b");
    assert_eq!(page.call(2), Some(102 + 2));
}

#[test]
fn a_module_without_relocations_and_a_script_without_an_import_are_refused() {
    let module = finished(1, &[&[]], &[]).finish();
    let fault = prepare(&module, |_| false).err().unwrap().to_string();
    assert!(fault.contains("--emit-relocs"), "{fault}");
    let fault = shorten(&module, String::new()).unwrap_err().to_string();
    assert!(fault.contains("host_1f2e"), "{fault}");
}

#[test]
fn an_unused_export_goes_with_what_only_it_needs() {
    let number = 0x0102_0304;
    let functions: [&[Term]; 4] = [
        &[CallByPointer(4)],
        &[CallByPointer(3), CallByPointer(4), Read(0)],
        &[Number(5_000)],
        &[Number(70_000)],
    ];
    let mut page = Page::without(|name| name == "2", 2, &functions, &[constant(number)]);
    assert_eq!(page.call(1), Some(70_000));
    assert!(page.core.get_export(&page.store, "2").is_none());
    assert!(page.holders_of_code(5_000).is_empty());
    assert!(page.holders(&number.to_le_bytes()).is_empty());
}

#[test]
fn a_panic_traps_without_its_words_or_the_code_that_would_show_them() {
    let words = 0x0102_0304;
    let functions: [&[Term]; 3] = [
        &[PanicIf(0, 0), Number(7)],
        &[PanicIf(1, 0)],
        &[Number(5_000)],
    ];
    let mut page = Page::of(2, &functions, &[constant(words)]);
    assert_eq!(page.call(1), Some(7));
    assert_eq!(page.call(2), None);
    assert!(page.holders_of_code(5_000).is_empty());
    assert!(page.holders(&words.to_le_bytes()).is_empty());
}

#[test]
fn the_constants_of_the_core_come_before_those_of_a_part() {
    let (of_part, of_core) = (0x0102_0304, 0x0506_0708);
    let data = [constant(of_part), part("game", 3), constant(of_core)];
    let mut page = Page::of(2, &[&[Read(2)], &[Open(1)], &[Read(0)]], &data);
    page.load("game");
    assert_eq!((page.call(1), page.call(2)), (Some(of_core), Some(of_part)));
    let memory = page.core.get_memory(&page.store, "memory").unwrap();
    let find = |number: i32| {
        (memory.data(&page.store).windows(4)).position(|it| it == number.to_le_bytes())
    };
    assert!(find(of_core).unwrap() < find(of_part).unwrap());
}
