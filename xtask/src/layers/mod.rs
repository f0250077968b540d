//! Checks that no import points upward, or round in a circle.
//!
//! - [`CRATES`] and [`FOLDERS`] give the layers. What they leave out is above all that they name.
//! - At any depth, no circle among the things in one folder may pass through a folder. Files side
//!   by side may use each other, since they are often one type and its parts. At the top of a
//!   crate that has layers, a file counts as a folder.
//! - A folder's own `mod.rs` is part of each thing in it, so the two may use each other. A name
//!   that it only passes on counts where it is defined.
//! - Code under `#[cfg(test)]` may use anything.

mod source;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use self::source::{Crate, Import};
use crate::Result;

/// Lowest first. The crates in one of these folders, as the games are, may not use each other.
const CRATES: [&str; 8] = [
    "shared/engine",
    "shared/pieces",
    "shared/games",
    "shared/progression",
    "shared/protocol",
    "shared/script",
    "shared/table",
    "shared",
];

/// A crate, and the folders at its top, lowest first.
const FOLDERS: [(&str, &[&str]); 2] = [
    ("backend", &["base", "store", "services", "transport"]),
    (
        "frontend",
        &["platform", "widgets", "session", "stage", "games", "pages"],
    ),
];

/// From which of a folder's things to which, and where that is written.
type Edges<'a> = BTreeMap<(&'a str, &'a str), Vec<&'a Import>>;

/// The error lists every fault in the crates under `root`.
pub fn check(root: &Path) -> Result<()> {
    let mut crates = Vec::new();
    find_crates(root, "", &mut crates)?;
    if crates.is_empty() {
        return Err(format!("There is no crate in {}.", root.display()).into());
    }
    let mut faults = String::new();
    for one in &crates {
        check_crates(one, &crates, &mut faults)?;
        check_folders(one, &mut faults)?;
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.into())
    }
}

fn find_crates(root: &Path, folder: &str, found: &mut Vec<Crate>) -> Result<()> {
    found.extend(Crate::read(root, folder)?);
    let mut entries = fs::read_dir(root.join(folder))?.collect::<std::io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        let skipped = name.starts_with('.') || ["node_modules", "target"].contains(&name.as_str());
        if entry.file_type()?.is_dir() && !skipped {
            find_crates(
                root,
                format!("{folder}/{name}").trim_start_matches('/'),
                found,
            )?;
        }
    }
    Ok(())
}

fn check_crates(one: &Crate, crates: &[Crate], faults: &mut String) -> Result<()> {
    let layer = |it: &Crate| {
        let folder = Path::new(&it.folder);
        let holds = |layer: &&str| {
            folder == Path::new(layer) || *layer != "shared" && folder.starts_with(layer)
        };
        CRATES.iter().position(holds).unwrap_or(CRATES.len())
    };
    for other in crates.iter().filter(|other| other.name != one.name) {
        let imports: Vec<_> = one.imports_of(&other.name).collect();
        if !imports.is_empty() && layer(one) <= layer(other) && layer(one) < CRATES.len() {
            writeln!(faults, "{} may not use {}:", one.folder, other.folder)?;
            list(&imports, faults)?;
        }
    }
    Ok(())
}

fn check_folders(one: &Crate, faults: &mut String) -> Result<()> {
    let order = FOLDERS.iter().find(|(folder, _)| *folder == one.folder);
    let order = order.map_or(&[][..], |(_, order)| order);
    let layer = |module: &[String]| {
        let is_top = |name: &&str| module.first().is_some_and(|top| top == name);
        order.iter().position(is_top).unwrap_or(order.len())
    };

    let mut upward = Edges::new();
    let mut by_parent: BTreeMap<&[String], Edges<'_>> = BTreeMap::new();
    for (from, to, import) in one.own_imports() {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let (edges, ends) = match (from.get(shared), to.get(shared)) {
            (Some(user), used) if layer(from) < layer(to) => {
                let used = used.map_or("the crate's root", String::as_str);
                (&mut upward, (user.as_str(), used))
            }
            (Some(user), Some(used)) => (
                by_parent.entry(&from[..shared]).or_default(),
                (user.as_str(), used.as_str()),
            ),
            _ => continue,
        };
        edges.entry(ends).or_default().push(import);
    }

    for ((user, used), imports) in upward {
        writeln!(faults, "In {}, {user} may not use {used}:", one.folder)?;
        list(&imports, faults)?;
    }
    for (parent, edges) in by_parent {
        let place = [&[one.folder.clone(), "src".to_owned()], parent].concat();
        let is_folder = |name: &str| {
            parent.is_empty() && !order.is_empty()
                || one.has_modules_in(&[parent, &[name.to_owned()]].concat())
        };
        report_circles(&place.join("/"), edges, is_folder, faults)?;
    }
    Ok(())
}

/// Each circle starts with its step of fewest imports, which is given in full as the one to remove.
fn report_circles(
    place: &str,
    mut edges: Edges<'_>,
    is_folder: impl Fn(&str) -> bool,
    faults: &mut String,
) -> Result<()> {
    let mut steps: Vec<_> = edges.keys().copied().collect();
    steps.retain(|(from, to)| is_folder(from) || is_folder(to));
    steps.sort_by_key(|step| edges[step].len());
    for (from, to) in steps {
        let Some(back) = shortest_way(&edges, to, from) else {
            continue;
        };
        writeln!(
            faults,
            "A circle in {place}, {from} → {}:",
            back.join(" → ")
        )?;
        list(&edges.remove(&(from, to)).unwrap_or_default(), faults)?;
        for step in back.windows(2) {
            let imports = &edges[&(step[0], step[1])];
            writeln!(faults, "  then {} (1 of {})", imports[0], imports.len())?;
        }
    }
    Ok(())
}

fn shortest_way<'a>(edges: &Edges<'a>, from: &'a str, to: &str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![from]]), vec![from]);
    while let Some(way) = ways.pop_front() {
        let end = *way.last()?;
        if end == to {
            return Some(way);
        }
        for (_, next) in edges.keys().filter(|(start, _)| *start == end) {
            if !seen.contains(next) {
                seen.push(next);
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

fn list(imports: &[&Import], faults: &mut String) -> std::fmt::Result {
    (imports.iter()).try_for_each(|import| writeln!(faults, "  {import}"))
}
