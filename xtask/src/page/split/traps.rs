//! Makes each panic trap at once. The page has no hook that would show a panic's words or its place,
//! so they, and the code that formats them, would be downloaded for nothing.

use std::collections::HashSet;
use std::ops::Range;

use wasmparser::{FunctionBody, Operator, SymbolInfo};

use super::links;
use super::module::{Function, Module};
use crate::Result;

/// In the names of the standard library's functions that do nothing but panic. Those that lead
/// straight to one of these are found from them.
const PANICS: [&str; 6] = [
    "rust_begin_unwind",
    "5alloc18handle_alloc_error",
    "7raw_vec12handle_error",
    "9panicking19assert_failed_inner",
    "3str16slice_error_fail",
    "5index16slice_index_fail",
];
const UNREACHABLE: u8 = 0;

/// The module's bytes, with nothing moved.
pub(super) fn in_place_of_panics(linked: &Module<'_>) -> Result<Vec<u8>> {
    let mut panics = HashSet::new();
    for symbol in links::symbols(linked)?.0 {
        if let SymbolInfo::Func {
            index,
            name: Some(name),
            ..
        } = symbol
            && PANICS.iter().any(|it| name.contains(it))
        {
            panics.insert(index);
        }
    }
    let mut bytes = linked.bytes.to_vec();
    loop {
        let known = panics.len();
        for (function, body) in (linked.imported..).zip(&linked.bodies) {
            let start = body.get_operators_reader()?.original_position();
            for run in doomed(body, &panics)? {
                panics.extend((run.start == start).then_some(function));
                bytes[run].fill(UNREACHABLE);
            }
        }
        if panics.len() == known {
            return Ok(bytes);
        }
    }
}

/// The runs of instructions that end in a trap or a panic, and have no branch or other call before it.
fn doomed(body: &FunctionBody<'_>, panics: &HashSet<Function>) -> Result<Vec<Range<usize>>> {
    use Operator::*;
    let (mut reader, mut runs) = (body.get_operators_reader()?, Vec::new());
    let mut start = reader.original_position();
    while !reader.eof() {
        let (operator, end) = (reader.read()?, reader.original_position());
        match operator {
            Unreachable => runs.push(start..end),
            Call { function_index } if panics.contains(&function_index) => runs.push(start..end),
            Block { .. } | Loop { .. } | If { .. } | Else | End | Return => start = end,
            Br { .. } | BrIf { .. } | BrTable { .. } => start = end,
            Call { .. } | CallIndirect { .. } => start = end,
            _ => {}
        }
    }
    Ok(runs)
}
