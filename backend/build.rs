//! A release build builds the page and embeds it. Any other serves `dist/` from disk, and needs
//! none of the web tools.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    println!("cargo::rustc-check-cfg=cfg(embedded_page)");
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("PROFILE").as_deref() == Ok("release") {
        if let Err(error) = xtask::page::embed() {
            eprintln!("The page could not be built. {error}");
            return ExitCode::FAILURE;
        }
        println!("cargo::rustc-cfg=embedded_page");
    }
    ExitCode::SUCCESS
}
