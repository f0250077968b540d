//! A logic file and its config as the engine's [`Rules`], and the bots that choose from its views.

use std::collections::BTreeMap;
use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::script::{Event, REFUSED};
use paizhuo_shared::engine::{
    ActError, Action, ConfigError, Digest, Level, Machine, Playout, Rng, Rules, Schemas, Seat,
    SeatRange, Setup, Viewer, read_config,
};
use serde::Deserialize;
use serde_json::Value;

use super::LOGIC_VERSION;
use super::machine::ScriptMachine;
use super::script::Script;

const FUNCTION_SUFFIX: &str = "_function";
const TURN_SECONDS: u32 = 30;

/// A script with its config.
pub(super) struct Logic {
    pub(super) script: Script,
    pub(super) config: Json,
    known: Known,
}

/// The keys of `config_json` that mean something to the server.
#[derive(Deserialize)]
struct Known {
    turn_seconds: Option<u32>,
    #[serde(default)]
    validation: BTreeMap<String, Value>,
}

impl Logic {
    pub(super) fn turn_seconds(&self) -> u32 {
        self.known.turn_seconds.unwrap_or(TURN_SECONDS)
    }

    pub(super) fn validator(&self, action_type: &str) -> Option<&str> {
        let key = format!("{action_type}{FUNCTION_SUFFIX}");
        self.known.validation.get(&key)?.as_str()
    }
}

pub(super) struct ScriptRules(Arc<Logic>);

impl ScriptRules {
    pub(super) fn of(script: Script, config: &Json) -> Result<Arc<dyn Rules>, ConfigError> {
        let fields = Value::Object(read_config(config)?);
        check_functions(&script, &fields, "")?;
        Ok(Arc::new(Self(Arc::new(Logic {
            script,
            config: Json::canonical(&fields),
            known: read_config(config)?,
        }))))
    }
}

/// Every `*_function`, at any depth, must name an export.
fn check_functions(script: &Script, value: &Value, path: &str) -> Result<(), ConfigError> {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        check_functions(script, item, &format!("{path}[{index}]"))?;
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        let path = if path.is_empty() {
            key.clone()
        } else {
            format!("{path}.{key}")
        };
        let exported = field.as_str().is_some_and(|name| script.exports(name));
        if key.ends_with(FUNCTION_SUFFIX) && !field.is_null() && !exported {
            return Err(ConfigError::at(
                &path,
                format!("the file exports no function {field}"),
            ));
        }
        check_functions(script, field, &path)?;
    }
    Ok(())
}

/// The form in which actions are compared and logged.
pub(super) fn normalise(action: &Action) -> Result<Action, String> {
    let action_data = match &action.action_data {
        data if data.is_null() => Json::empty_object(),
        data => {
            Json::canonical_text(data.as_str()).map_err(|error| format!("action_data: {error}"))?
        }
    };
    let action_type = action.action_type.clone();
    Ok(Action {
        action_type,
        action_data,
    })
}

/// The choices that a view lists, with their labels or without.
pub(super) fn legal_in<T: serde::de::DeserializeOwned>(view: &Json) -> Vec<T> {
    #[derive(Deserialize)]
    struct Listed<T> {
        legal: Vec<T>,
    }
    view.parse()
        .map_or_else(|_| Vec::new(), |listed: Listed<T>| listed.legal)
}

impl Rules for ScriptRules {
    fn logic_version(&self) -> u32 {
        LOGIC_VERSION
    }

    fn seats(&self) -> SeatRange {
        self.0.script.description.meta.seats
    }

    fn levels(&self) -> &'static [Level] {
        match self.0.script.exports("bot") {
            true => &[Level::Random, Level::Normal],
            false => &[Level::Random],
        }
    }

    fn loadout(&self, _chosen: Option<&Json>) -> Result<Json, ActError> {
        Ok(Json::empty_object())
    }

    fn normalise(&self, action: &Action) -> Result<Action, String> {
        normalise(action)
    }

    fn viewer(&self, _seat: Option<Seat>, view: &Json) -> Result<Box<dyn Viewer>, String> {
        Ok(Box::new(ScriptViewer {
            logic: self.0.clone(),
            view: view.clone(),
            refused: Vec::new(),
        }))
    }

    fn judge(&self, _position: &Json) -> Result<Json, String> {
        Err("a logic file has no judge".to_owned())
    }

    fn play_out(
        &self,
        setup: &Setup,
        seed: Digest,
        bots: &[Level],
        rng: &mut Rng,
    ) -> Result<Playout, ActError> {
        let mut machine = ScriptMachine::new(self.0.clone(), setup.seats, seed);
        machine.start(setup)?;
        let mut actions = 0;
        loop {
            if let Some(outcome) = machine.outcome() {
                let carry = machine.carry();
                return Ok(Playout {
                    outcome,
                    actions,
                    carry,
                });
            }
            let Some(seat) = Seat::all(setup.seats).find(|seat| machine.owes(*seat)) else {
                machine.close()?;
                continue;
            };
            let level = bots.get(seat.index()).copied().unwrap_or_default();
            let action = (machine.viewer(Some(seat)).bot(level, rng))
                .ok_or_else(|| ActError::Fault(format!("seat {seat} has no move")))?;
            match machine.act(seat, &action) {
                Ok(_) => actions += 1,
                Err(ActError::Illegal(refusal)) if refusal.reason == REFUSED => {}
                Err(error) => return Err(machine.last_failure().map_or(error, ActError::Fault)),
            }
        }
    }

    fn schemas(&self) -> Schemas {
        Schemas::open()
    }

    fn machine(&self, seats: u8, seed: Digest) -> Box<dyn Machine> {
        Box::new(ScriptMachine::new(self.0.clone(), seats, seed))
    }
}

pub(super) struct ScriptViewer {
    pub(super) logic: Arc<Logic>,
    pub(super) view: Json,
    /// Listed actions that have been tried in vain, and that a bot is not offered again.
    pub(super) refused: Vec<Action>,
}

impl ScriptViewer {
    /// What the script's `bot` chooses, unless it fails.
    fn advice(&self, open: &[(Action, Json)], rng: &mut Rng) -> Option<Action> {
        let script = &self.logic.script;
        let offered: Vec<_> = open.iter().map(|(_, labelled)| labelled).collect();
        let chosen = script
            .bot(&self.view, &Json::of(&offered), rng.next_key())
            .ok()?;
        let chosen = chosen
            .parse()
            .ok()
            .and_then(|action| normalise(&action).ok());
        let chosen = chosen.filter(|chosen| open.iter().any(|(action, _)| action == chosen));
        if chosen.is_none() {
            script.blame("bot", None, "it must return one of the legal actions");
        }
        chosen
    }
}

impl Viewer for ScriptViewer {
    fn fold(&mut self, event: &Json) -> Result<(), String> {
        if let Event::View(view) = event.parse().map_err(|error| error.to_string())? {
            self.view = view;
        }
        Ok(())
    }

    fn view(&self) -> Json {
        self.view.clone()
    }

    fn legal(&self) -> Vec<Action> {
        legal_in(&self.view)
    }

    fn bot(&self, level: Level, rng: &mut Rng) -> Option<Action> {
        let listed = self.legal().into_iter().zip(legal_in(&self.view));
        let open: Vec<_> = listed
            .filter(|(action, _)| !self.refused.contains(action))
            .collect();
        let thinks = level != Level::Random && open.len() > 1 && self.logic.script.exports("bot");
        let advice = thinks.then(|| self.advice(&open, rng)).flatten();
        advice.or_else(|| rng.pick(&open).map(|(action, _)| action.clone()))
    }

    fn timeout(&self, rng: &mut Rng) -> Option<Action> {
        self.bot(Level::Normal, rng)
    }
}
