//! A logic file and its config as the engine's [`Rules`].

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use paizhuo_engine::script::{Facts, REFUSED};
use paizhuo_engine::{
    ActError, Action, ConfigError, Digest, Json, Level, Machine, Playout, Rng, Rules, Seat,
    SeatRange, Setup, Teams, Viewer, read_config,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::machine::ScriptMachine;
use crate::script::Script;
use crate::shapes::{self, Meta};
use crate::viewer::ScriptViewer;
use crate::wire::{Argument, Call};
use crate::{LOGIC_VERSION, house_rules};

const FUNCTION_SUFFIX: &str = "_function";
const TURN_SECONDS: u32 = 30;

/// A script with its config.
pub(crate) struct Logic {
    pub(crate) script: Script,
    /// With the file's defaults in it.
    pub(crate) config: Json,
    pub(crate) version: u32,
    known: Known,
    chapters: OnceLock<Json>,
}

/// The keys of `config_json` that mean something to the server.
#[derive(Deserialize)]
struct Known {
    turn_seconds: Option<u32>,
    #[serde(default)]
    validation: BTreeMap<String, Value>,
}

/// What a file's bots think with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mind {
    None,
    Bot,
    LevelledBot,
    Search,
}

impl Logic {
    pub(crate) fn meta(&self) -> &Meta {
        &self.script.description.meta
    }

    pub(crate) fn turn_seconds(&self) -> u32 {
        self.known.turn_seconds.unwrap_or(TURN_SECONDS)
    }

    pub(crate) fn validator(&self, action_type: &str) -> Option<&str> {
        let key = format!("{action_type}{FUNCTION_SUFFIX}");
        self.known.validation.get(&key)?.as_str()
    }

    pub(crate) fn mind(&self) -> Mind {
        match self.script.description.functions.get("bot") {
            Some((_, 4..)) => Mind::LevelledBot,
            Some(_) => Mind::Bot,
            None if self.meta().open || self.script.exports("guessState") => Mind::Search,
            None => Mind::None,
        }
    }

    pub(crate) fn facts(&self, seats: u8) -> Facts {
        Facts {
            seats,
            hints: self.mind() != Mind::None,
            claims: self.script.exports("claimWindow"),
            ..Facts::default()
        }
    }
}

struct ScriptRules(Arc<Logic>);

impl Script {
    /// Its rules with this config: at the logic version that a round pinned, or else at the newest.
    pub fn rules(
        self,
        config: &Json,
        logic_version: Option<u32>,
    ) -> Result<Arc<dyn Rules>, ConfigError> {
        let version = logic_version.map_or(LOGIC_VERSION, |it| it.clamp(1, LOGIC_VERSION));
        let mut fields: Map<String, Value> = read_config(config)?;
        if version > 1 {
            let defaults: Map<_, _> = read_config(&self.description.meta.config)?;
            for (key, value) in defaults {
                fields.entry(key).or_insert(value);
            }
            let declared = &self.description.meta.house_rules;
            house_rules::settle(declared, &self.source.text, &mut fields)?;
        }
        let fields = Value::Object(fields);
        check_functions(&self, &fields, "")?;
        let config = Json::canonical(&fields);
        Ok(Arc::new(ScriptRules(Arc::new(Logic {
            script: self,
            known: read_config(&config)?,
            config,
            version,
            chapters: OnceLock::new(),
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
pub(crate) fn normalise(action: &Action) -> Result<Action, String> {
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

impl Rules for ScriptRules {
    fn logic_version(&self) -> u32 {
        self.0.version
    }

    fn seats(&self) -> SeatRange {
        self.0.meta().seats
    }

    fn usual_seats(&self) -> u8 {
        self.0.meta().usual_seats
    }

    fn teams(&self, seats: u8) -> Teams {
        self.0.meta().teams(seats)
    }

    fn levels(&self) -> &'static [Level] {
        match self.0.mind() {
            Mind::None => &[Level::Random],
            Mind::Bot => &[Level::Random, Level::Normal],
            _ => &[Level::Random, Level::Easy, Level::Normal, Level::Hard],
        }
    }

    fn is_listed(&self) -> bool {
        self.0.meta().listed
    }

    fn emblem(&self) -> Option<String> {
        self.0.meta().emblem.clone()
    }

    fn house_rules(&self) -> Option<Json> {
        let declared = &self.0.meta().house_rules;
        (!declared.is_empty()).then(|| Json::of(declared))
    }

    fn chapters(&self) -> Result<Json, ActError> {
        let Logic { script, config, .. } = &*self.0;
        if let Some(chapters) = self.0.chapters.get() {
            return Ok(chapters.clone());
        }
        let written = script.call(Call::function("rulesPage", [Argument::of(config)]))?;
        let chapters = shapes::chapters(&written);
        let chapters = chapters.map_err(|cause| script.blame("rulesPage", None, cause))?;
        Ok(self.0.chapters.get_or_init(|| chapters).clone())
    }

    fn loadout(&self, _chosen: Option<&Json>) -> Result<Json, ActError> {
        Ok(Json::empty_object())
    }

    fn normalise(&self, action: &Action) -> Result<Action, String> {
        normalise(action)
    }

    fn viewer(&self, seat: Option<Seat>, view: &Json) -> Result<Box<dyn Viewer>, String> {
        Ok(Box::new(ScriptViewer {
            logic: self.0.clone(),
            seat,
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

    fn machine(&self, seats: u8, seed: Digest) -> Box<dyn Machine> {
        Box::new(ScriptMachine::new(self.0.clone(), seats, seed))
    }
}
