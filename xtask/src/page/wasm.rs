//! Builds the page's own wasm. Trunk has no place for a step between the linker and wasm-bindgen.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{WASM_TARGET, for_the_browser, glue, imports, output, run, rustc, split};
use crate::{Result, bundle};

/// A struct is copied with one instruction, and not word by word. The workers keep the faster way.
const SMALL_COPIES: [&str; 2] = [
    "-Cllvm-args=-max-store-memcpy=1",
    "-Cllvm-args=-max-store-memmove=1",
];
/// The first kilobyte of memory is the far end of Rust's stack.
const OPTIMISATION: [&str; 5] = [
    "-Oz",
    "-Oz",
    "--low-memory-unused",
    "--strip-debug",
    "--strip-producers",
];

/// Adds the core, its script and the parts to `dist`.
pub(super) fn build(root: &Path, target: &Path, dist: &Path) -> Result<()> {
    link(root, target)?;
    let linked = fs::read(target.join(WASM_TARGET).join("wasm/page.wasm"))?;
    // Leptos's server functions bring wasm-streams, whose classes are exported though the page makes none.
    let is_unused = |export: &str| export.contains("intounderlying");
    let (prepared, shares) = split::prepare(&linked, is_unused)?;
    let input = target.join("page.wasm");
    fs::write(&input, prepared)?;

    let (page, script) = (dist.join("page_bg.wasm"), dist.join("page.js"));
    let mut bindgen = Command::new("wasm-bindgen");
    bindgen.args(["--target", "no-modules", "--no-typescript", "--out-dir"]);
    run(bindgen.args([dist, &input]))?;
    let mut optimiser = Command::new("wasm-opt");
    run(optimiser.args(OPTIMISATION).arg(&page).arg("-o").arg(&page))?;

    let split::Split { core, parts } = split::cut(&fs::read(&page)?, &shares, is_unused)?;
    let (core, numbered) = imports::shorten(&core, fs::read_to_string(&script)?)?;
    fs::write(page, core)?;
    let trimmed = glue::trimmed(&numbered, is_unused);
    fs::write(script, bundle::without_comment_lines(&trimmed))?;
    let folder = dist.join(bundle::PARTS_FOLDER);
    fs::create_dir(&folder)?;
    for (name, bytes) in parts {
        fs::write(folder.join(format!("{name}.wasm")), bytes)?;
    }
    Ok(())
}

fn link(root: &Path, target: &Path) -> Result<()> {
    let mut cargo = for_the_browser("cargo", root, target);
    cargo
        .args(["rustc", "--offline", "--package", "paizhuo-frontend"])
        .args([
            "--bin",
            "page",
            "--profile",
            "wasm",
            "--target",
            WASM_TARGET,
        ])
        .args(["--", "-Clink-arg=--emit-relocs"]);
    // A distribution's rustc may have an older LLVM.
    let options = output(&rustc(), &["-Cllvm-args=--help-list-hidden"]);
    if options.is_some_and(|it| it.contains("max-store-memcpy")) {
        cargo.args(SMALL_COPIES);
    }
    run(&mut cargo)
}
