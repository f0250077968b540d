//! One viewer's knowledge of a logic file's round, and the bots that choose from it.

use std::sync::Arc;

use paizhuo_engine::script::{Choice, FACTS, Seen};
use paizhuo_engine::{Action, Json, Level, Rng, Seat, Viewer};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::rules::{Logic, Mind, normalise};
use crate::wire::{Argument, Call, SEARCH};

pub(crate) struct ScriptViewer {
    pub(crate) logic: Arc<Logic>,
    pub(crate) seat: Option<Seat>,
    pub(crate) view: Json,
    /// Listed actions that have been tried in vain, and that a bot is not offered again.
    pub(crate) refused: Vec<Action>,
}

/// Each action, with the choice that stands for it.
type Open<'a> = Vec<(Action, Choice<'a>)>;

fn listed_in(view: &Json) -> Vec<Value> {
    #[derive(Deserialize)]
    struct Listed {
        legal: Vec<Value>,
    }
    view.parse()
        .map_or_else(|_| Vec::new(), |it: Listed| it.legal)
}

/// The actions that a view's choices stand for.
pub(crate) fn actions_in(view: &Json) -> Vec<Action> {
    let listed = listed_in(view);
    listed
        .iter()
        .map(Choice)
        .flat_map(Choice::actions)
        .collect()
}

impl ScriptViewer {
    fn open<'a>(&self, listed: &'a [Value]) -> Open<'a> {
        let choices = listed.iter().map(Choice);
        let all = choices.flat_map(|choice| choice.actions().map(move |action| (action, choice)));
        all.filter(|(action, _)| !self.refused.contains(action))
            .collect()
    }

    /// What the script's `bot` chooses, unless it fails.
    fn advice(&self, open: &Open<'_>, level: Option<Level>, rng: &mut Rng) -> Option<Action> {
        let script = &self.logic.script;
        let offered = open.iter().map(|(action, choice)| {
            let mut offered = choice.0.clone();
            if let Some(fields) = offered.as_object_mut()
                && fields.remove("choose").is_some()
            {
                fields.insert("action_data".to_owned(), json!(action.action_data));
            }
            offered
        });
        let mut arguments = vec![
            Argument::Data(self.view.clone()),
            Argument::of(&Vec::from_iter(offered)),
            Argument::Random(rng.next_key()),
        ];
        arguments.extend(level.as_ref().map(Argument::of));
        let chosen = script.call(Call::function("bot", arguments)).ok()?;
        let is_open = |action: &Action| {
            let allows =
                |choice: Choice<'_>| choice.allows(&action.action_type, &json!(action.action_data));
            !self.refused.contains(action)
                && open.iter().any(|(it, choice)| {
                    it == action || choice.dials().next().is_some() && allows(*choice)
                })
        };
        let action = Json::of(&chosen).parse().ok();
        let action = action
            .and_then(|action| normalise(&action).ok())
            .filter(is_open);
        if action.is_none() {
            script.blame("bot", None, "it must return one of the legal actions");
        }
        action
    }

    /// What the tree search chooses, unless it fails.
    fn search(&self, open: &Open<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
        let (script, view) = (&self.logic.script, self.view.parse::<Value>().ok()?);
        let seats = u8::try_from(view[FACTS]["seats"].as_u64()?).ok()?;
        let question = Json::of(&json!({
            "view": view,
            "seat": self.seat,
            "seats": seats,
            "teams": self.logic.meta().teams(seats),
            "actions": Vec::from_iter(open.iter().map(|(action, _)| action)),
            "level": level,
            "state": view[FACTS]["state"],
        }));
        let key = rng.next_key();
        let index = script.call(Call::Search { question, key }).ok()?.as_u64();
        let chosen = index.and_then(|index| open.get(usize::try_from(index).ok()?));
        if chosen.is_none() {
            script.blame(SEARCH, None, "it chose none of the legal actions");
        }
        chosen.map(|(action, _)| action.clone())
    }
}

impl Viewer for ScriptViewer {
    fn fold(&mut self, event: &Json) -> Result<(), String> {
        let mut seen = Seen::of(&self.view)?;
        seen.fold(&event.parse().map_err(|error| error.to_string())?)?;
        self.view = seen.view();
        Ok(())
    }

    fn view(&self) -> Json {
        self.view.clone()
    }

    fn legal(&self) -> Vec<Action> {
        actions_in(&self.view)
    }

    fn bot(&self, level: Level, rng: &mut Rng) -> Option<Action> {
        let listed = listed_in(&self.view);
        let mut open = self.open(&listed);
        if open.iter().any(|(_, choice)| !choice.is("human")) {
            open.retain(|(_, choice)| !choice.is("human"));
        }
        let thought = match self.logic.mind() {
            _ if level == Level::Random || open.len() < 2 => None,
            Mind::None => None,
            Mind::Bot => self.advice(&open, None, rng),
            Mind::LevelledBot => self.advice(&open, Some(level), rng),
            Mind::Search => self.search(&open, level, rng),
        };
        thought.or_else(|| rng.pick(&open).map(|(action, _)| action.clone()))
    }

    fn timeout(&self, rng: &mut Rng) -> Option<Action> {
        let listed = listed_in(&self.view);
        let fallback = self
            .open(&listed)
            .into_iter()
            .find(|(_, it)| it.is("fallback"));
        (fallback.map(|(action, _)| action)).or_else(|| self.bot(Level::Normal, rng))
    }
}
