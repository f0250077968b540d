//! Logic files on the server. `shared/script` adapts one to the engine.
//!
//! `files` publishes them as rules, and `followers` keeps up the records that name them. Each call
//! goes through `pool` to a `runner`, whose `child` process runs it in `confinement`.

mod child;
mod confinement;
mod files;
mod folder;
mod followers;
mod notes;
mod pool;
mod runner;
mod shipped;

use std::collections::{BTreeMap, HashMap};
use std::num::NonZero;
use std::sync::Arc;

use paizhuo_script::{Description, Failure, Host, Remark, Reply, Request, Script, Source};
use paizhuo_shared::Json;
use paizhuo_shared::engine::script::GAME;
use paizhuo_shared::engine::{ConfigError, Digest, Localised, RuleRevision, Rules};
use paizhuo_shared::typed::decode_text;

pub(crate) use self::child::serve_parent;
pub(crate) use self::files::LogicFiles;
use self::notes::Notes;
use self::pool::Pool;
pub(crate) use self::shipped::shipped_source;
use crate::base::input;
use crate::base::locked::Locked;
use crate::services::logic_names::{RULE_PREFIX, file_of};
use crate::services::rules::{Loader, built_in_games};

pub(crate) const MOST_SOURCE_BYTES: usize = 256 * 1024;

const SERVER_CHILDREN: usize = 6;
/// For one script's moves, and as many again for its bots, so that a bad one leaves room for the others.
const SERVER_SHARE: usize = 2;
const DESCRIPTIONS_KEPT: usize = 256;
const NAME_CHARS: usize = 40;
const DESCRIPTION_CHARS: usize = 300;

/// Runs logic files, and keeps what they print and throw.
pub(crate) struct Scripts {
    pool: Pool,
    pub(crate) notes: Notes,
    /// By the digest of the source, so that another config needs no child.
    descriptions: Locked<HashMap<Digest, Arc<Description>>>,
    /// The file that each source in service is of. A round knows only its rule.
    files: Locked<HashMap<Digest, String>>,
    /// Whether every call is made again, to see if the script remembers the first time.
    doubting: bool,
    largest: Locked<BTreeMap<String, usize>>,
}

impl Host for Scripts {
    fn ask(&self, source: &Source, mut request: Request) -> Result<Reply, String> {
        request.doubting = self.doubting;
        let asked = self.pool.ask(&request);
        let mut reply = asked.map_err(|error| format!("the server could not run it: {error}"))?;
        for Remark { line, message } in reply.printed.drain(..) {
            let printed = notes::printed(&self.name(source), line, message);
            self.notes.printed.add(source.digest, printed);
        }
        for (function, result) in reply.results.iter().filter(|_| self.doubting) {
            let mut largest = self.largest.lock();
            let bytes = largest.entry(function.clone()).or_default();
            *bytes = result.as_str().len().max(*bytes);
        }
        Ok(reply)
    }

    fn name(&self, source: &Source) -> String {
        let files = self.files.lock();
        files.get(&source.digest).unwrap_or(&source.file).clone()
    }

    fn report(&self, source: &Source, failure: &Failure) {
        match failure.lasting {
            true => tracing::warn!("{failure}"),
            false => tracing::error!("{failure}"),
        }
        self.notes.errors.add(source.digest, notes::of(failure));
    }
}

impl Scripts {
    pub(crate) fn for_server() -> Arc<Self> {
        Self::new(Pool::new(SERVER_CHILDREN, SERVER_SHARE), false)
    }

    /// For a command, which has every core to itself.
    pub(crate) fn standalone() -> Arc<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self::new(Pool::new(cores, cores), false)
    }

    /// For checking a file: a call whose result depends on an earlier one fails.
    pub(crate) fn doubting() -> Arc<Self> {
        Self::new(Pool::new(1, 1), true)
    }

    fn new(pool: Pool, doubting: bool) -> Arc<Self> {
        Arc::new(Self {
            pool,
            notes: Notes::default(),
            descriptions: Locked::default(),
            files: Locked::default(),
            doubting,
            largest: Locked::default(),
        })
    }

    /// While doubting: the bytes of each function's largest result so far.
    pub(crate) fn largest(&self) -> BTreeMap<String, usize> {
        self.largest.lock().clone()
    }

    /// Loads logic files and built-in games alike.
    pub(crate) fn loader(self: &Arc<Self>) -> Loader {
        let (scripts, built_in) = (self.clone(), built_in_games());
        Box::new(move |rule, logic_version| match rule.game.as_str() {
            GAME => {
                let (file, source) = (file_of(&rule.id), rule.source.as_deref());
                scripts.load_source(&file, source, &rule.config_json, logic_version)
            }
            _ => built_in(rule, logic_version),
        })
    }

    /// A file's rule with its default config, for a command. Its revision is 0.
    pub(crate) fn load_file(
        self: &Arc<Self>,
        file: &str,
        bytes: &[u8],
    ) -> Result<(RuleRevision, Arc<dyn Rules>), Failure> {
        let source = read_source(file, bytes)?;
        let script = self.script(file, &source)?;
        let revision = RuleRevision {
            id: format!("{RULE_PREFIX}{}", file.trim_end_matches(".js")),
            revision: 0,
            name: titles(&script)?.0.en,
            game: GAME.to_owned(),
            config_json: script.description.meta.config.clone(),
            source: Some(source),
        };
        let rules = script.rules(&revision.config_json, None);
        Ok((
            revision,
            rules.map_err(|error| Failure::in_file(file, None, error))?,
        ))
    }

    /// Readies a revision of the game `script`, with a config that a rule file or a record gives.
    pub(crate) fn load_source(
        self: &Arc<Self>,
        file: &str,
        source: Option<&str>,
        config: &Json,
        logic_version: Option<u32>,
    ) -> Result<Arc<dyn Rules>, ConfigError> {
        let advice = r#"it is missing; name the game's file, as in "logic_file": "NAME.js""#;
        let source = source.ok_or_else(|| refused("logic_file", advice))?;
        let script = self
            .script(file, source)
            .map_err(|failure| match failure.lasting {
                true => refused("source", failure),
                false => ConfigError::unavailable(failure.to_string()),
            })?;
        script.rules(config, logic_version)
    }

    pub(crate) fn script(self: &Arc<Self>, file: &str, text: &str) -> Result<Script, Failure> {
        let source = Source::new(file, text);
        if let Some(known) = self.descriptions.lock().get(&source.digest) {
            return Ok(Script::described(self.clone(), source, known.clone()));
        }
        let script = Script::load(self.clone(), source)?;
        let mut known = self.descriptions.lock();
        if known.len() >= DESCRIPTIONS_KEPT {
            known.clear();
        }
        known.insert(script.source.digest, script.description.clone());
        Ok(script)
    }
}

/// A file's name and description, fit to show.
fn titles(script: &Script) -> Result<(Localised, Localised), Failure> {
    let (file, meta) = (&script.source.file, &script.description.meta);
    let line = |path, text: &Localised, most| {
        let clean = |text| {
            input::line(path, text, most).map_err(|it| Failure::in_file(file, None, it.message))
        };
        Ok::<_, Failure>(Localised {
            zh: clean(&text.zh)?,
            en: clean(&text.en)?,
        })
    };
    let names = line("meta.name", &meta.names, NAME_CHARS)?;
    if names.zh.is_empty() || names.en.is_empty() {
        return Err(Failure::in_file(
            file,
            None,
            "meta.name must be a string or { zh, en }",
        ));
    }
    let descriptions = line("meta.description", &meta.descriptions, DESCRIPTION_CHARS)?;
    Ok((names, descriptions))
}

fn refused(path: &str, cause: impl ToString) -> ConfigError {
    ConfigError {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

/// A file's text, the same whichever editor saved it.
pub(crate) fn read_source(file: &str, bytes: &[u8]) -> Result<String, Failure> {
    if bytes.len() > MOST_SOURCE_BYTES {
        let cause = format!("a logic file may have at most {MOST_SOURCE_BYTES} bytes");
        return Err(Failure::in_file(file, None, cause));
    }
    let text = decode_text(bytes)
        .map_err(|error| Failure::in_file(file, u32::try_from(error.line).ok(), error.cause))?;
    if let Some((before, _)) = text.split_once('\0') {
        let line = u32::try_from(before.split('\n').count()).ok();
        return Err(Failure::in_file(
            file,
            line,
            r"a NUL character must be written as \0",
        ));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
