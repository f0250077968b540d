//! Turns Trunk's output and the styles into the files that are served, with hashed names for those
//! that may be cached for good. A release build does so once, and a debug server whenever they change.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

use sha2::{Digest, Sha256};

/// Where the files with hashed names are served from.
pub const HASHED_FOLDER: &str = "assets/";

/// How the names of the pictures for chat apps begin.
pub const PREVIEW_PREFIX: &str = "preview-";

/// How the names of the games' tiles begin. They go into the styles, as each is about as long as
/// the headers of an answer.
const TILE_PREFIX: &str = "game-";

/// How the URLs begin of the files that are of no use without a server.
const ONLINE_ONLY: [&str; 3] = ["assets/admin", "assets/part-workbench", PREVIEW_PREFIX];

pub const MANIFEST: &str = "manifest.webmanifest";
/// The same without `start_url`, which is then the address of the page that names it.
pub const MANIFEST_WITHOUT_START: &str = "manifest-here.webmanifest";

/// In Trunk's output, once the page's wasm is split.
pub(crate) const PARTS_FOLDER: &str = "parts";

/// How the names end of the styles that no first deal needs. They come after all others.
const LATER_STYLES: &str = ".later.css";

/// Served with a hashed name, in this order: a file may name those before it.
const HASHED: [&str; 12] = [
    "page_bg.wasm",
    "page.js",
    "worker_bg.wasm",
    "worker.js",
    "scripts_bg.wasm",
    "scripts.js",
    "admin_bg.wasm",
    "admin.js",
    "boot/start-worker.js",
    "boot/frame.js",
    "boot/translation.js",
    "boot/boot.js",
];

pub struct Bundle {
    /// Changes whenever any file does.
    pub build: String,
    pub html: String,
    /// Each with its URL, relative to the site's root.
    pub files: Vec<(String, Vec<u8>)>,
}

pub fn read(dist: &Path, style: &Path) -> io::Result<Bundle> {
    let mut names = Names::default();
    let mut files = Vec::new();
    for (name, bytes) in list(&dist.join("art"))? {
        if name.starts_with(TILE_PREFIX) {
            let plain = format!("../{HASHED_FOLDER}{name}");
            names
                .0
                .push((plain, data_url(&String::from_utf8_lossy(&bytes))));
        } else {
            files.push(names.hash(&name, bytes));
        }
    }
    let (later, first): (Vec<_>, _) =
        (list(style)?.into_iter()).partition(|(name, _)| name.ends_with(LATER_STYLES));
    let sheet = |files: Vec<(String, Vec<u8>)>| {
        let text = String::from_utf8(files.into_iter().flat_map(|(_, bytes)| bytes).collect());
        io::Result::Ok(names.apply(&compacted(&text.map_err(io::Error::other)?)))
    };
    let (mut styles, mut later) = (sheet(first)?, sheet(later)?);
    let is_split = dist.join(PARTS_FOLDER).exists();
    if !is_split {
        styles += &std::mem::take(&mut later);
    }
    files.push(names.hash("style.css", styles.into_bytes()));
    let mut parts = BTreeMap::new();
    if is_split {
        let (url, bytes) = names.hash("part-styles.css", later.into_bytes());
        parts.insert("styles".to_owned(), url.clone());
        files.push((url, bytes));
        for (name, bytes) in list(&dist.join(PARTS_FOLDER))? {
            let (url, bytes) = names.hash(&format!("part-{name}"), bytes);
            parts.insert(name.trim_end_matches(".wasm").to_owned(), url.clone());
            files.push((url, bytes));
        }
    }
    for path in HASHED {
        let mut bytes = fs::read(dist.join(path))?;
        if path.starts_with("boot/") {
            let text = names.apply(&without_comment_lines(&String::from_utf8_lossy(&bytes)));
            bytes = text
                .replace("{ __PARTS__: \"\" }", &format!("{parts:?}"))
                .into_bytes();
        }
        files.push(names.hash(path.trim_start_matches("boot/"), bytes));
    }
    files.extend(list(&dist.join("public"))?);
    let manifest = fs::read_to_string(dist.join("public").join(MANIFEST))?;
    let lines = manifest.split_inclusive('\n');
    let manifest: String = lines.filter(|line| !line.contains("start_url")).collect();
    files.push((MANIFEST_WITHOUT_START.to_owned(), manifest.into_bytes()));

    let html = names.apply(&fs::read_to_string(dist.join("index.html"))?);
    // Trunk leaves one of its own links behind.
    let is_served = |line: &&str| !line.trim().is_empty() && !line.contains("<link data-trunk");
    let html: String = html.split_inclusive('\n').filter(is_served).collect();
    let mut scripts = list(&dist.join("boot"))?;
    scripts.retain(|(name, _)| !HASHED.contains(&format!("boot/{name}").as_str()));
    let contents = files
        .iter()
        .chain(&scripts)
        .map(|(_, bytes)| bytes.as_slice());
    let build = short_hash(contents.chain([html.as_bytes()]));

    // What the service worker keeps for playing offline.
    let offline = files.iter().map(|(url, _)| url);
    let offline: Vec<_> = offline
        .filter(|url| !ONLINE_ONLY.iter().any(|start| url.starts_with(start)))
        .collect();
    let offline = format!("{offline:?}");
    files.extend(scripts.into_iter().map(|(name, bytes)| {
        let text = String::from_utf8_lossy(&bytes).replace("__BUILD__", &build);
        (
            name,
            text.replace(r#"["__FILES__"]"#, &offline).into_bytes(),
        )
    }));
    Ok(Bundle {
        html: html.replace("__BUILD__", &build),
        build,
        files,
    })
}

impl Bundle {
    /// Makes an open page follow the changes to its files.
    pub fn make_live(&mut self) {
        let head = r#"<script src="live.js" defer></script></head>"#;
        self.html = self.html.replace("</head>", head);
        let script = include_bytes!("live.js").to_vec();
        self.files.push(("live.js".to_owned(), script));
    }
}

/// When a file, or anything in a folder that is not hidden, was last written, added or removed.
pub fn last_change(path: &Path) -> io::Result<SystemTime> {
    let mut last = path.metadata()?.modified()?;
    if path.is_dir() {
        for name in names_in(path)? {
            last = last.max(last_change(&path.join(name))?);
        }
    }
    Ok(last)
}

/// The plain URL of each hashed file, and the one that it is served at.
#[derive(Default)]
struct Names(Vec<(String, String)>);

impl Names {
    fn hash(&mut self, name: &str, bytes: Vec<u8>) -> (String, Vec<u8>) {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let url = format!(
            "{HASHED_FOLDER}{stem}-{}.{extension}",
            short_hash([bytes.as_slice()])
        );
        self.0.push((format!("{HASHED_FOLDER}{name}"), url.clone()));
        (url, bytes)
    }

    fn apply(&self, text: &str) -> String {
        self.0
            .iter()
            .fold(text.to_owned(), |text, (plain, hashed)| {
                text.replace(plain, hashed)
            })
    }
}

/// Without the comments and the line breaks of a style sheet, none of whose strings has a comment's marks in it.
fn compacted(css: &str) -> String {
    let code = |piece| str::split_once(piece, "/*").map_or(piece, |(code, _)| code);
    let css: String = css.split("*/").map(code).collect();
    let lines = css.lines().map(str::trim).filter(|line| !line.is_empty());
    let joined = |line: &str| match line.ends_with([';', '{', '}', ',']) {
        true => line.to_owned(),
        false => format!("{line} "),
    };
    lines.map(joined).collect()
}

/// An SVG with no apostrophe in it, without its comments, to stand between double quotes.
fn data_url(svg: &str) -> String {
    let code = |piece| str::split_once(piece, "<!--").map_or(piece, |(code, _)| code);
    let svg: String = svg.split("-->").map(code).collect();
    let svg = Vec::from_iter(svg.split_whitespace())
        .join(" ")
        .replace('"', "'");
    let svg = svg.replace('%', "%25").replace('#', "%23");
    format!("data:image/svg+xml,{svg}")
}

/// A script without its indentation and the lines that hold only a comment. None of ours has a
/// string of several lines.
pub(crate) fn without_comment_lines(script: &str) -> String {
    let mut in_block = false;
    let mut is_code = |line: &&str| {
        if !in_block && !line.starts_with("/*") {
            return !line.is_empty() && !line.starts_with("//");
        }
        let after = line.split_once("*/").map(|(_, after)| after);
        let is_mixed = !in_block && after.is_some_and(|after| !after.is_empty());
        in_block = after.is_none();
        is_mixed
    };
    let lines = script.lines().map(str::trim).filter(&mut is_code);
    lines.flat_map(|line| [line, "\n"]).collect()
}

pub(crate) fn short_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    parts.into_iter().for_each(|part| hasher.update(part));
    hex::encode(&hasher.finalize()[..8])
}

/// The files of a folder with their names.
fn list(folder: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    let read = |name: String| fs::read(folder.join(&name)).map(|bytes| (name, bytes));
    names_in(folder)?.into_iter().map(read).collect()
}

/// In order, without the hidden ones.
fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_in_a_style_has_no_comment_line_break_quote_or_fragment() {
        let svg = "<svg>\n<!-- a -->\n<g fill=\"#fff\" x=\"5%\"/></svg>\n";
        let url = "data:image/svg+xml,<svg> <g fill='%23fff' x='5%25'/></svg>";
        assert_eq!(data_url(svg), url);
    }

    #[test]
    fn a_script_loses_its_comments_and_none_of_its_code() {
        let script =
            "// a\n/**\n * b\n */\n  f(\"//\"); // c\n\n/** d */\n/** @type {T} */ (g).h();\n";
        let code = "f(\"//\"); // c\n/** @type {T} */ (g).h();\n";
        assert_eq!(without_comment_lines(script), code);
    }
}
