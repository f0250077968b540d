//! Reads the frontend's source, and fails if a string on screen lacks Chinese or English.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Attributes whose value a person reads or hears.
const SPOKEN: [&str; 4] = ["label", "placeholder", "title", "alt"];

#[derive(Default)]
struct Scan {
    pairs: usize,
    faults: Vec<String>,
}

impl Scan {
    fn of(source: &str) -> Self {
        let mut scan = Self::default();
        scan.code(source.parse().unwrap());
        scan
    }

    fn code(&mut self, stream: TokenStream) {
        let tokens: Vec<_> = stream.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else {
                continue;
            };
            let inside: Vec<_> = group.stream().into_iter().collect();
            match callee(&tokens[..at]).as_str() {
                "t" | "tf!" => self.pair(&inside),
                "view!" => self.markup(&inside),
                "text" => self.argument(&inside, 2),
                "button" => self.argument(&inside, 1),
                "toast" | "switch" => self.argument(&inside, 0),
                _ => {}
            }
            self.code(group.stream());
        }
    }

    fn pair(&mut self, arguments: &[TokenTree]) {
        let side = |at: usize| arguments.get(at).and_then(string);
        let (Some(zh), Some(en)) = (side(0), side(2)) else {
            return;
        };
        self.pairs += 1;
        let ((zh_words, zh_holes), (en_words, en_holes)) = (split(&zh), split(&en));
        // A side may do without words if placeholders carry it, as in "{name}: {line}", or if both
        // sides are one mark, such as a comma.
        let is_mark = [&zh, &en]
            .iter()
            .all(|side| side.trim().chars().count() == 1);
        let lacks = |words: &str, letter: fn(char) -> bool| {
            !words.chars().any(letter) && (has_words(words) || (zh_holes.is_empty() && !is_mark))
        };
        let fault = if zh.trim().is_empty() || en.trim().is_empty() {
            "a side is empty"
        } else if zh_holes != en_holes {
            "the placeholders differ"
        } else if zh.contains("} {") {
            // "电脑 4" before "14 分" reads as one number.
            "two placeholders run together in Chinese"
        } else if lacks(&zh_words, is_chinese) {
            "the Chinese side has no Chinese"
        } else if lacks(&en_words, |c| c.is_ascii_alphabetic()) {
            "the English side has no English"
        } else {
            return;
        };
        self.faults.push(format!("{fault}: {zh:?}, {en:?}"));
    }

    /// The body of a `view!`: text between tags, and the attributes that are spoken.
    fn markup(&mut self, tokens: &[TokenTree]) {
        let mut in_tag = false;
        for (at, token) in tokens.iter().enumerate() {
            let before = |back| at.checked_sub(back).map(|at| tokens[at].to_string());
            match token {
                TokenTree::Punct(mark) if mark.as_char() == '<' => in_tag = true,
                TokenTree::Punct(mark) if mark.as_char() == '>' => in_tag = false,
                TokenTree::Group(block) if !in_tag && block.delimiter() == Delimiter::Brace => {
                    self.argument(&block.stream().into_iter().collect::<Vec<_>>(), 0);
                }
                _ if !in_tag => self.bare(token),
                _ if before(1).as_deref() == Some("=")
                    && before(2).is_some_and(|name| SPOKEN.contains(&&*name)) =>
                {
                    self.bare(token);
                }
                _ => {}
            }
        }
    }

    /// Checks an argument that goes on screen, if it starts with a literal.
    fn argument(&mut self, arguments: &[TokenTree], index: usize) {
        let argument = arguments.split(|token| token.to_string() == ",").nth(index);
        if let Some(first) = argument.and_then(<[_]>::first) {
            self.bare(first);
        }
    }

    fn bare(&mut self, token: &TokenTree) {
        if let Some(text) = string(token).filter(|text| has_words(text)) {
            self.faults.push(format!("one language only: {text:?}"));
        }
    }
}

/// The free function or the macro whose arguments follow `before`.
fn callee(before: &[TokenTree]) -> String {
    match before {
        [.., TokenTree::Punct(dot), TokenTree::Ident(_)] if dot.as_char() == '.' => String::new(),
        // Its first argument is a key.
        [.., TokenTree::Ident(owner), _, _, TokenTree::Ident(_)] if owner == "HouseRule" => {
            String::new()
        }
        [.., TokenTree::Ident(name)] => name.to_string(),
        [.., TokenTree::Ident(name), TokenTree::Punct(mark)] => format!("{name}{mark}"),
        _ => String::new(),
    }
}

/// A string literal's text, without its escapes, whose letters are no words.
fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else {
        return None;
    };
    let written = literal.to_string();
    let quoted = written.trim_start_matches('r').trim_matches('#');
    let mut pieces = quoted.strip_prefix('"')?.strip_suffix('"')?.split('\\');
    let first = pieces.next()?.to_owned();
    Some(pieces.fold(first, |text, piece| {
        let rest = match piece.strip_prefix("u{") {
            Some(code) => code.split_once('}').map_or("", |(_, rest)| rest),
            None => piece.trim_start_matches(['n', 't']),
        };
        text + " " + rest
    }))
}

/// A format string's own words, and the names of its placeholders. `{}` is named by its place.
fn split(format: &str) -> (String, BTreeSet<String>) {
    let format = format.replace("{{", "").replace("}}", "");
    let mut pieces = format.split('{');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    let mut holes = BTreeSet::new();
    let mut unnamed = 0..;
    for piece in pieces {
        let (hole, rest) = piece.split_once('}').unwrap_or((piece, ""));
        holes.insert(match hole.split(':').next().unwrap() {
            "" => unnamed.next().unwrap().to_string(),
            name => name.to_owned(),
        });
        words.push_str(rest);
    }
    (words, holes)
}

fn has_words(text: &str) -> bool {
    text.chars().any(char::is_alphabetic)
}

fn is_chinese(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

#[test]
fn every_string_has_both_languages() {
    let mut pairs = 0;
    let mut faults = Vec::new();
    for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let scan = Scan::of(&fs::read_to_string(&path).unwrap());
        pairs += scan.pairs;
        faults.extend(
            scan.faults
                .iter()
                .map(|fault| format!("{}: {fault}", path.display())),
        );
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    assert!(pairs > 100, "only {pairs} strings were found");
}

#[test]
fn the_scan_finds_each_kind_of_fault() {
    for (source, fault) in [
        (r#"t("", "Pass")"#, "a side is empty"),
        (r#"t("过", " ")"#, "a side is empty"),
        (r#"t("Pass", "Pass")"#, "the Chinese side has no Chinese"),
        (
            r#"tf!("{n} left", "{n} left")"#,
            "the Chinese side has no Chinese",
        ),
        (r#"f(|| t("过", "过"))"#, "the English side has no English"),
        (
            r#"tf!("付给{to} {n} 分", "{n} to {to}")"#,
            "two placeholders run together",
        ),
        (r#"t("不要", "?")"#, "the English side has no English"),
        (
            r#"tf!("剩 {n} 张", "剩 {n} 张")"#,
            "the English side has no English",
        ),
        (
            r#"tf!("剩 {n} 张", "{count} left")"#,
            "the placeholders differ",
        ),
        (
            r#"tf!("{} 比 {}", "{} all", a, b)"#,
            "the placeholders differ",
        ),
        (r#"view! { <p class="a">"Pass"</p> }"#, "one language only"),
        (r#"view! { <p>{"过"}</p> }"#, "one language only"),
        (
            r#"view! { <p>{move || view! { <b>"Pass"</b> }}</p> }"#,
            "one language only",
        ),
        (r#"view! { <a aria-label="Pass" /> }"#, "one language only"),
        (r#"text("p", "soft", "Pass")"#, "one language only"),
        (r#"toast("Pass".to_owned())"#, "one language only"),
    ] {
        let faults = Scan::of(source).faults;
        assert!(
            matches!(&faults[..], [found] if found.starts_with(fault)),
            "{source}: {faults:?}"
        );
    }
}

#[test]
fn the_scan_passes_what_is_sound() {
    let source = r#"
        // t("only", "a comment")
        tf!("{b} 给 {a}：{n:+} 分", "{a} gets {n} from {b}");
        tf!("{name}：{line}", "{name}: {line}");
        tf!("{n} 分", "{n}");
        t("、", ", ");
        view! { <p class="note" title=t("注", "Note").live()>{count} " · "</p> }
    "#;
    let scan = Scan::of(source);
    assert_eq!((scan.pairs, scan.faults), (5, Vec::new()));
}
