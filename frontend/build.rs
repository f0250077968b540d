//! Keeps the relocations in the page's wasm when the server's build script is going to split it.

const SWITCH: &str = "PAIZHUO_SPLIT_PAGE";

fn main() {
    println!("cargo::rerun-if-env-changed={SWITCH}");
    if std::env::var_os(SWITCH).is_some() {
        println!("cargo::rustc-link-arg-bin=page=--emit-relocs");
    }
}
