//! Reads a crate's modules and the paths that they name. It works on tokens, and so sees into macros.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::Result;

/// The words before the name of an item.
const ITEMS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];
/// Re-exports that go on for longer than this go round in a circle.
const MOST_HOPS: u8 = 8;

/// A module's path from the crate's root, or a path as it is written.
type Names = Vec<String>;

pub(super) struct Crate {
    /// From the project's root.
    pub(super) folder: String,
    /// As code writes it.
    pub(super) name: String,
    modules: BTreeMap<Names, Module>,
}

#[derive(Default)]
struct Module {
    file: PathBuf,
    items: BTreeSet<String>,
    /// What each name that a `use` brings stands for.
    aliases: BTreeMap<String, Names>,
    globs: Vec<Names>,
    imports: Vec<Import>,
}

#[derive(PartialEq)]
enum Found {
    Module,
    Item,
    /// The name is another crate's, or a macro defines it.
    Nothing,
}

pub(super) struct Import {
    file: PathBuf,
    line: usize,
    path: Names,
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, path) = (self.file.display(), self.path.join("::"));
        write!(f, "{file}:{}: {path}", self.line)
    }
}

impl Crate {
    /// `None` if the folder has no crate.
    pub(super) fn read(root: &Path, folder: &str) -> Result<Option<Self>> {
        let source = Path::new(folder).join("src");
        let mut starts = ["lib.rs", "main.rs"].map(|it| source.join(it)).into_iter();
        let (Ok(manifest), Some(start)) = (
            fs::read_to_string(root.join(folder).join("Cargo.toml")),
            starts.find(|file| root.join(file).exists()),
        ) else {
            return Ok(None);
        };
        let name = (manifest.lines())
            .find_map(|line| line.strip_prefix("name = "))
            .ok_or_else(|| format!("{folder}/Cargo.toml has no name."))?;
        let mut read = Self {
            folder: folder.to_owned(),
            name: name.trim_matches('"').replace('-', "_"),
            modules: BTreeMap::new(),
        };
        read.read_file(root, &[], start)?;
        Ok(Some(read))
    }

    /// Where it names another crate.
    pub(super) fn imports_of(&self, other: &str) -> impl Iterator<Item = &Import> {
        let imports = self.modules.values().flat_map(|module| &module.imports);
        imports.filter(move |import| import.path[0] == other)
    }

    /// Each with the module that has it, and the one that defines what it names.
    pub(super) fn own_imports(&self) -> impl Iterator<Item = (&[String], &[String], &Import)> {
        self.modules.iter().flat_map(move |(from, module)| {
            module.imports.iter().filter_map(move |import| {
                let (to, found) = self.resolve(from, &import.path, MOST_HOPS)?;
                // A word by itself counts if it is an item that a glob has brought.
                let counts = match &import.path[..] {
                    [word] => found == Found::Item && !module.aliases.contains_key(word),
                    _ => true,
                };
                counts.then_some((&from[..], to, import))
            })
        })
    }

    /// Whether it has modules in files of their own.
    pub(super) fn has_modules_in(&self, parent: &[String]) -> bool {
        let file = &self.modules[parent].file;
        (self.modules.iter()).any(|(path, it)| path.starts_with(parent) && it.file != *file)
    }

    /// The last module of the crate that `path` leads through, and what it finds there.
    fn resolve(&self, from: &[String], path: &[String], hops: u8) -> Option<(&[String], Found)> {
        let (here, module) = self.modules.get_key_value(from)?;
        let Some((name, rest)) = path.split_first() else {
            return Some((here, Found::Module));
        };
        let child = [from, &path[..1]].concat();
        let through = |path: Names| self.resolve(from, &path, hops.checked_sub(1)?);
        match name.as_str() {
            "crate" => self.resolve(&[], rest, hops),
            "super" => self.resolve(from.split_last()?.1, rest, hops),
            "self" => self.resolve(from, rest, hops),
            _ if self.modules.contains_key(&child) => self.resolve(&child, rest, hops),
            _ if module.items.contains(name) => Some((here, Found::Item)),
            _ if let Some(alias) = module.aliases.get(name) => through([alias, rest].concat()),
            _ => (module.globs.iter())
                .filter(|glob| self.is_own(from, &glob[0]))
                .find_map(|glob| {
                    through([glob, path].concat()).filter(|(_, found)| *found != Found::Nothing)
                })
                .or(Some((here, Found::Nothing))),
        }
    }

    /// Whether a path that starts with `name` can stay in the crate.
    fn is_own(&self, from: &[String], name: &str) -> bool {
        ["crate", "self", "super"].contains(&name)
            || (self.modules).contains_key(&[from, &[name.to_owned()]].concat())
    }

    fn read_file(&mut self, root: &Path, at: &[String], file: PathBuf) -> Result<()> {
        let fault = |error: &dyn fmt::Display| format!("{}: {error}", file.display());
        let text = fs::read_to_string(root.join(&file)).map_err(|error| fault(&error))?;
        let tokens: TokenStream = text.parse().map_err(|error| fault(&error))?;
        self.read_module(root, at, file, tokens)
    }

    fn read_module(
        &mut self,
        root: &Path,
        at: &[String],
        file: PathBuf,
        tokens: TokenStream,
    ) -> Result<()> {
        let mut module = Module {
            file,
            ..Module::default()
        };
        let (mut tokens, mut own) = (without_tests(tokens).into_iter(), Vec::new());
        while let Some(token) = tokens.next() {
            if !is_word(&token, "mod") {
                own.push(token);
                continue;
            }
            let child = [at, &Vec::from_iter(tokens.next().map(|it| it.to_string()))].concat();
            if let Some(TokenTree::Group(body)) = tokens.next() {
                self.read_module(root, &child, module.file.clone(), body.stream())?;
            } else {
                let folder = Path::new(&self.folder).join("src").join(child.join("/"));
                let file = Some(folder.join("mod.rs")).filter(|file| root.join(file).exists());
                self.read_file(root, &child, file.unwrap_or(folder.with_extension("rs")))?;
            }
        }
        module.read(&own);
        self.modules.insert(at.to_vec(), module);
        Ok(())
    }
}

impl Module {
    fn read(&mut self, tokens: &[TokenTree]) {
        for pair in tokens.windows(2) {
            if ITEMS.iter().any(|word| is_word(&pair[0], word)) {
                self.items.insert(pair[1].to_string());
            }
        }
        self.read_code(tokens);
    }

    fn read_code(&mut self, mut tokens: &[TokenTree]) {
        while let [first, rest @ ..] = tokens {
            tokens = match first {
                TokenTree::Group(group) => {
                    self.read_code(&without_tests(group.stream()));
                    rest
                }
                // `use<'a>` is a bound.
                _ if is_word(first, "use") && !rest.first().is_some_and(|it| is_mark(it, '<')) => {
                    let end = rest.iter().position(|it| is_mark(it, ';'));
                    let (tree, rest) = rest.split_at(end.unwrap_or(rest.len()));
                    self.read_use(Names::new(), tree);
                    rest
                }
                // `pub(in crate::a)` imports nothing.
                _ if is_word(first, "pub") && matches!(rest, [TokenTree::Group(_), ..]) => {
                    &rest[1..]
                }
                TokenTree::Ident(_) => {
                    let mut path = Names::new();
                    let rest = read_path(tokens, &mut path);
                    self.import(first, path);
                    rest
                }
                _ => rest,
            };
        }
    }

    fn read_use(&mut self, mut path: Names, tree: &[TokenTree]) {
        let Some(first) = tree.first() else { return };
        let name = match read_path(tree, &mut path) {
            [.., TokenTree::Group(group)] => {
                let trees = Vec::from_iter(group.stream());
                for tree in trees.split(|it| is_mark(it, ',')) {
                    self.read_use(path.clone(), tree);
                }
                return;
            }
            [.., last] if is_mark(last, '*') => None,
            [.., renamed] => Some(renamed.to_string()),
            [] => path.iter().rfind(|it| *it != "self").cloned(),
        };
        match name {
            _ if path.is_empty() => return,
            Some(name) => _ = self.aliases.entry(name).or_insert(path.clone()),
            None => self.globs.push(path.clone()),
        }
        self.import(first, path);
    }

    fn import(&mut self, at: &TokenTree, path: Names) {
        let (file, line) = (self.file.clone(), at.span().start().line);
        self.imports.push(Import { file, line, path });
    }
}

/// Adds the names of `a::b::c` to `path`, and gives what follows them.
fn read_path<'a>(mut tokens: &'a [TokenTree], path: &mut Names) -> &'a [TokenTree] {
    while let [TokenTree::Ident(name), rest @ ..] = tokens {
        path.push(name.to_string());
        match rest {
            [TokenTree::Punct(one), two, rest @ ..]
                if one.as_char() == ':' && one.spacing() == Spacing::Joint && is_mark(two, ':') =>
            {
                tokens = rest;
            }
            _ => return rest,
        }
    }
    tokens
}

/// Leaves out each item that is marked `#[cfg(test)]`.
fn without_tests(tokens: TokenStream) -> Vec<TokenTree> {
    let (mut tokens, mut kept) = (tokens.into_iter(), Vec::new());
    while let Some(token) = tokens.next() {
        let marked = kept.last().is_some_and(|last| is_mark(last, '#'));
        if marked && token.to_string().replace(' ', "") == "[cfg(test)]" {
            tokens.find(|token| match token {
                TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
                other => is_mark(other, ';'),
            });
        } else {
            kept.push(token);
        }
    }
    kept
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
