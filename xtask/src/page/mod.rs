//! Builds the page with Trunk, all but its own wasm, and writes the code that embeds it in the server.

mod glue;
mod imports;
mod split;
mod wasm;

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Result, bundle};

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// Keeps the wasm to what Chrome 86 and Safari 15 can run. Rust's standard library is marked as
/// using reference types, which would make wasm-bindgen use them, so the linker is given the list.
/// wasm-opt then refuses any instruction from outside it.
const OLD_BROWSER_FLAGS: &str = "-C target-feature=-reference-types -C link-arg=--no-check-features \
    -C link-arg=--features=bulk-memory,bulk-memory-opt,multivalue,mutable-globals,nontrapping-fptoint,sign-ext";
/// What Trunk's output depends on.
const SOURCES: [&str; 7] = [
    ".cargo",
    "Cargo.lock",
    "Cargo.toml",
    "Trunk.toml",
    "frontend",
    "index.html",
    "shared",
];

/// For the server's build script. It writes `page.rs` in `OUT_DIR`.
pub fn embed() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?)
        .join("..")
        .canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (dist, stamp, style) = (out.join("dist"), out.join("stamp"), root.join("style"));
    println!("cargo::rerun-if-changed={}", style.display());
    // This program is a source too.
    let mut changes = format!("{:?}\n", bundle::last_change(&env::current_exe()?)?);
    for source in SOURCES.map(|it| root.join(it)) {
        println!("cargo::rerun-if-changed={}", source.display());
        writeln!(changes, "{:?}", bundle::last_change(&source)?)?;
    }
    // Trunk would optimise the wasm again, even if only a style has changed.
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&changes) {
        // Beside `release`, whose lock the running cargo holds.
        let target = out.ancestors().nth(4).unwrap_or(&out).join("page");
        fs::remove_dir_all(&out)?;
        fs::create_dir(&out)?;
        build(&root, &target, &dist)?;
        fs::write(stamp, changes)?;
    }
    write_embedding(&bundle::read(&dist, &style)?, &out)
}

/// Builds the page as a release does, and prints the size of each file as it is served.
pub fn print_sizes(root: &Path) -> Result<()> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| "target".into(), PathBuf::from);
    let target = root.join(target).join("page");
    let dist = target.join("dist");
    build(root, &target, &dist)?;
    for (url, plain) in bundle::read(&dist, &root.join("style"))?.files {
        println!("{:>7.1} KB  {url}", brotli(&plain)?.len() as f64 / 1000.0);
    }
    Ok(())
}

fn build(root: &Path, target: &Path, dist: &Path) -> Result<()> {
    check_tools(root)?;
    run_trunk(root, target, dist)?;
    wasm::build(root, target, dist)
}

/// Trunk would try to download what is missing, and hang where it cannot.
fn check_tools(root: &Path) -> Result<()> {
    let lock = fs::read_to_string(root.join("Cargo.lock"))?;
    let mut after_name = lock
        .lines()
        .skip_while(|line| *line != r#"name = "wasm-bindgen""#);
    let bindgen = after_name
        .nth(1)
        .and_then(|line| line.split('"').nth(1))
        .ok_or("Cargo.lock has no wasm-bindgen")?;
    let wasm_std = output(
        &rustc(),
        &["--print", "target-libdir", "--target", WASM_TARGET],
    );

    let mut missing = String::new();
    if !wasm_std.is_some_and(|folder| Path::new(&folder).exists()) {
        writeln!(
            missing,
            "  Rust's wasm target: rustup target add {WASM_TARGET}"
        )?;
    }
    if output("trunk", &["--version"]).is_none() {
        writeln!(
            missing,
            "  trunk: cargo install --locked trunk --version 0.21.14"
        )?;
    }
    if !output("wasm-bindgen", &["--version"])
        .is_some_and(|version| version.split(' ').any(|word| word == bindgen))
    {
        writeln!(
            missing,
            "  wasm-bindgen {bindgen}: cargo install --locked wasm-bindgen-cli --version {bindgen}"
        )?;
    }
    if output("wasm-opt", &["--version"]).is_none() {
        writeln!(
            missing,
            "  wasm-opt: cargo install --locked wasm-opt --version 0.116.1"
        )?;
    }
    let compiler = env::var("CC_wasm32_unknown_unknown").unwrap_or_else(|_| "clang".to_owned());
    if !output(&compiler, &["--print-targets"]).is_some_and(|targets| targets.contains("wasm32")) {
        writeln!(
            missing,
            "  Clang with its wasm32 target, for QuickJS: apt-get install clang llvm, or brew install llvm"
        )?;
    }
    if missing.is_empty() {
        Ok(())
    } else {
        Err(format!("Install these first:\n{missing}").into())
    }
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program)
        .args(arguments)
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn rustc() -> String {
    env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned())
}

/// Trunk gets a copy of the HTML that does not name the page's own wasm.
fn run_trunk(root: &Path, target: &Path, dist: &Path) -> Result<()> {
    fs::create_dir_all(target)?;
    // It takes no absolute path.
    let up = "../".repeat(target.canonicalize()?.components().count());
    let frontend = format!(r#"href="{up}{}/frontend"#, root.display());
    let html = fs::read_to_string(root.join("index.html"))?;
    let lines = html.split_inclusive('\n');
    let html: String = lines
        .filter(|it| !it.contains(r#"data-bin="page""#))
        .collect();
    let copy = target.join("index.html");
    fs::write(&copy, html.replace(r#"href="frontend"#, &frontend))?;

    let mut trunk = for_the_browser("trunk", root, target);
    trunk.args(["build", "--release", "--offline", "--dist"]);
    run(trunk.args([dist, &copy]))
}

/// A program that compiles to wasm.
fn for_the_browser(program: &str, root: &Path, target: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(root)
        .env("CARGO_TARGET_DIR", target)
        .env(
            "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS",
            OLD_BROWSER_FLAGS,
        );
    // These describe the server's build, not the page's.
    for variable in [
        "CARGO_BUILD_TARGET",
        "CARGO_ENCODED_RUSTFLAGS",
        "RUSTC_WORKSPACE_WRAPPER",
        "RUSTFLAGS",
    ] {
        command.env_remove(variable);
    }
    command
}

fn run(command: &mut Command) -> Result<()> {
    if command.stdout(std::io::stderr()).status()?.success() {
        Ok(())
    } else {
        let program = command.get_program().display();
        Err(format!("{program} failed, as it says above.").into())
    }
}

fn write_embedding(bundle: &bundle::Bundle, out: &Path) -> Result<()> {
    let mut files = String::new();
    for (url, plain) in &bundle.files {
        // Named by its content, so that it is compressed once.
        let path = out.join(bundle::short_hash([&plain[..]]));
        let (br, gz) = (path.with_extension("br"), path.with_extension("gz"));
        if !path.exists() {
            fs::write(&br, brotli(plain)?)?;
            fs::write(&gz, gzip(plain)?)?;
            fs::write(&path, plain)?;
        }
        let bytes = [path, br, gz].map(|path| format!("include_bytes!({path:?})"));
        writeln!(files, "({url:?}, [{}]),", bytes.join(","))?;
    }
    let (build, html) = (&bundle.build, &bundle.html);
    let code = format!("Embedded {{ build: {build:?}, html: {html:?}, files: &[{files}] }}");
    Ok(fs::write(out.join("page.rs"), code)?)
}

fn brotli(bytes: &[u8]) -> Result<Vec<u8>> {
    let (buffer, quality, window_bits) = (1 << 16, 11, 22);
    let mut writer = brotli::CompressorWriter::new(Vec::new(), buffer, quality, window_bits);
    writer.write_all(bytes)?;
    Ok(writer.into_inner())
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut writer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
