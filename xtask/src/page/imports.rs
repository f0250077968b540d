//! Numbers the functions that the page's wasm imports. wasm-bindgen ends each name in a hash, which
//! does not compress, and which a first visit would download twice: in the wasm and in its script.

use wasm_encoder::{EntityType, ImportSection, Module, RawSection};
use wasmparser::{Parser, Payload, TypeRef};

use crate::Result;

/// The module, and the script that gives it its imports.
pub(super) fn shorten(wasm: &[u8], mut script: String) -> Result<(Vec<u8>, String)> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(named) => {
                let mut numbered = ImportSection::new();
                for (number, import) in named.into_imports().enumerate() {
                    let import = import?;
                    let key = format!(" {}: ", import.name);
                    let (TypeRef::Func(ty), 1) = (import.ty, script.matches(&key).count()) else {
                        return Err(format!("The script has no one function{key}").into());
                    };
                    script = script.replace(&key, &format!(" _{number}: "));
                    let name = format!("_{number}");
                    numbered.import(import.module, &name, EntityType::Function(ty));
                }
                module.section(&numbered);
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    let data = &wasm[range];
                    module.section(&RawSection { id, data });
                }
            }
        }
    }
    Ok((module.finish(), script))
}
