//! Lists the card files of Generals, so that adding a file is all it takes to add a card.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const CARDS: &str = "src/cards";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={CARDS}");
    let mut names = Vec::new();
    for entry in fs::read_dir(CARDS)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // Editors and file managers leave hidden files about.
        if name.ends_with(".json") && !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort();
    let mut list = String::from("&[\n");
    for name in names {
        let path = format!("/{CARDS}/{name}");
        writeln!(
            list,
            "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),"
        )?;
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("generals_cards.rs"), list + "]")?;
    Ok(())
}
