//! Games that are JavaScript logic files. `docs/logic-files.md` is their authors' manual.
//!
//! `files` publishes them as rules. `rules` and `machine` adapt one to the engine, and ask `script`,
//! which has `pool` pass each call to a `child` process, where a `realm` runs it.

mod child;
mod files;
mod folder;
mod machine;
mod notes;
mod pool;
mod realm;
mod rules;
mod script;
mod shapes;
mod wire;

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::script::GAME;
use paizhuo_shared::engine::{ConfigError, Digest, RuleRevision, Rules};
use paizhuo_shared::protocol::ScriptNote;
use paizhuo_shared::typed::decode_text;

pub(crate) use self::child::serve_parent;
pub(crate) use self::files::LogicFiles;
use self::notes::Notes;
use self::pool::Pool;
use self::rules::ScriptRules;
use self::script::Script;
use self::shapes::Description;
use crate::base::locked::Locked;
use crate::services::rules::{Loader, built_in_games};

pub(crate) const MOST_SOURCE_BYTES: usize = 256 * 1024;

/// Raised by any change here that gives other events for the same source and actions.
const LOGIC_VERSION: u32 = 1;
const RULE_PREFIX: &str = "script-";
const SERVER_CHILDREN: usize = 4;
const DESCRIPTIONS_KEPT: usize = 256;

/// Runs logic files, and keeps what they print and throw.
pub(crate) struct Scripts {
    pool: Pool,
    pub(crate) notes: Notes,
    /// By the digest of the source, so that another config needs no child.
    descriptions: Locked<HashMap<Digest, Arc<Description>>>,
    /// Whether every call is made again, to see if the script remembers the first time.
    doubting: bool,
}

impl Scripts {
    /// One script may have half of the children, so that a bad one leaves room for the others.
    pub(crate) fn for_server() -> Arc<Self> {
        Self::new(Pool::new(SERVER_CHILDREN, SERVER_CHILDREN / 2), false)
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
            doubting,
        })
    }

    /// Loads logic files and built-in games alike.
    pub(crate) fn loader(self: &Arc<Self>) -> Loader {
        let (scripts, built_in) = (self.clone(), built_in_games());
        Box::new(move |rule, logic_version| match rule.game.as_str() {
            GAME => {
                let (file, source) = (file_of(&rule.id), rule.source.as_deref());
                scripts.load_source(&file, source, &rule.config_json)
            }
            _ => built_in(rule, logic_version),
        })
    }

    /// A file's rule with its default config, for a command. Its revision is 0.
    pub(crate) fn load_file(
        self: &Arc<Self>,
        file: &str,
        bytes: &[u8],
    ) -> anyhow::Result<(RuleRevision, Arc<dyn Rules>)> {
        let source = read_source(file, bytes)?;
        let script = Script::load(self, file, &source)?;
        let meta = &script.description.meta;
        let revision = RuleRevision {
            id: format!("{RULE_PREFIX}{}", file.trim_end_matches(".js")),
            revision: 0,
            name: meta.names.en.clone(),
            game: GAME.to_owned(),
            config_json: meta.config.clone(),
            source: Some(source),
        };
        let rules = ScriptRules::of(script, &revision.config_json)
            .map_err(|error| notes::note(file, None, error))?;
        Ok((revision, rules))
    }

    /// Readies a revision of the game `script`, with a config that a rule file or a record gives.
    pub(crate) fn load_source(
        self: &Arc<Self>,
        file: &str,
        source: Option<&str>,
        config: &Json,
    ) -> Result<Arc<dyn Rules>, ConfigError> {
        let source = source.ok_or_else(|| refused("source", "it is missing"))?;
        let script = Script::load(self, file, source).map_err(|failure| match failure.lasting {
            true => refused("source", failure),
            false => ConfigError::unavailable(failure.to_string()),
        })?;
        ScriptRules::of(script, config)
    }
}

fn refused(path: &str, cause: impl ToString) -> ConfigError {
    ConfigError {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

/// The name under which a rule's errors are kept.
fn file_of(rule_id: &str) -> String {
    let name = rule_id.strip_prefix(RULE_PREFIX).unwrap_or(rule_id);
    format!("{name}.js")
}

/// A file's text, the same whichever editor saved it.
fn read_source(file: &str, bytes: &[u8]) -> Result<String, ScriptNote> {
    if bytes.len() > MOST_SOURCE_BYTES {
        let cause = format!("a logic file may have at most {MOST_SOURCE_BYTES} bytes");
        return Err(notes::note(file, None, cause));
    }
    let text = decode_text(bytes)
        .map_err(|error| notes::note(file, u32::try_from(error.line).ok(), error.cause))?;
    if let Some((before, _)) = text.split_once('\0') {
        let line = u32::try_from(before.split('\n').count()).ok();
        return Err(notes::note(
            file,
            line,
            r"a NUL character must be written as \0",
        ));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
