//! The Web Worker for logic files, which is loaded only when one is to be run. They run in the
//! server's own QuickJS, inside this wasm, and so see nothing of the browser.

#[path = "workers/serve.rs"]
mod serve;

use std::sync::Arc;
use std::time::Duration;

use paizhuo_script::{Host, InThread, Reply, Request, Script, Source};
use paizhuo_shared::engine::{ConfigError, RuleRevision, Rules};
use paizhuo_worker::Games;

/// A script's time passes this many times more slowly than the clock's, since a phone is slower than a server.
const SLOWNESS: f64 = 4.0;

struct Browser;

impl Host for Browser {
    /// What runs out of time or room here may well work on a server, so it is not the script's fault.
    fn ask(&self, source: &Source, request: Request) -> Result<Reply, String> {
        let clock = || Duration::from_micros((js_sys::Date::now() * 1000.0 / SLOWNESS) as u64);
        let reply = InThread(clock).ask(source, request)?;
        match &reply.failure {
            Some(failure) if failure.is_about_limits() => Err(failure.message.clone()),
            _ => Ok(reply),
        }
    }
}

fn load(rule: &RuleRevision, logic_version: Option<u32>) -> Result<Arc<dyn Rules>, ConfigError> {
    let source = Source::new(&rule.id, rule.source.as_deref().unwrap_or_default());
    match Script::load(Arc::new(Browser), source) {
        Ok(script) => script.rules(&rule.config_json, logic_version),
        Err(failure) if failure.lasting => Err(ConfigError {
            path: "source".to_owned(),
            cause: failure.to_string(),
        }),
        Err(failure) => Err(ConfigError::unavailable(failure.to_string())),
    }
}

fn main() {
    const GAMES: Games = Games {
        loader: load,
        built_in: Vec::new,
        fingerprints: String::new,
    };
    serve::serve(|ask| paizhuo_worker::answer_with(GAMES, ask));
}
