//! A rule while it is being edited. It is kept in the browser, so that a reload loses nothing.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Localised;
use paizhuo_shared::protocol::{ApiError, ErrorCode, Revision, RuleDraft};
use serde_json::Value;

use crate::admin::schema_form::Form;
use crate::platform::storage;

#[derive(Clone, Copy)]
pub(super) struct Draft {
    /// Only a copy has one to choose.
    pub(super) id: RwSignal<String>,
    /// Each in English and then in Chinese.
    pub(super) names: [RwSignal<String>; 2],
    pub(super) descriptions: [RwSignal<String>; 2],
    /// The earlier revision that it goes back to, whose source it then has.
    back_to: RwSignal<Option<u32>>,
    pub(super) form: Form,
    /// The config while it is edited as text. Otherwise the form has it.
    pub(super) text: RwSignal<Option<String>>,
}

/// What a draft of `revision` starts as. A copy has yet to be named.
pub(super) fn start(revision: &Revision, copying: bool) -> RuleDraft {
    let names = if copying {
        &Localised::default()
    } else {
        &revision.names
    };
    RuleDraft {
        id: copying.then(String::new),
        copy_of: copying.then(|| revision.id.to_string()),
        based_on: Some(revision.revision),
        name: Some(names.en.clone()),
        name_zh: Some(names.zh.clone()),
        description: Some(revision.descriptions.en.clone()),
        description_zh: Some(revision.descriptions.zh.clone()),
        config_json: Some(revision.config_json.clone()),
        ..RuleDraft::default()
    }
}

/// Where the browser keeps the draft.
pub(super) fn key(revision: &Revision, copying: bool) -> String {
    format!(
        "admin.{}.{}",
        if copying { "copy" } else { "draft" },
        revision.id
    )
}

impl Draft {
    pub(super) fn new(from: &RuleDraft) -> Self {
        let draft = Self {
            id: RwSignal::default(),
            names: Default::default(),
            descriptions: Default::default(),
            back_to: RwSignal::default(),
            form: Form::new(),
            text: RwSignal::default(),
        };
        draft.fill(from);
        draft
    }

    pub(super) fn fill(self, from: &RuleDraft) {
        for (field, value) in [
            (self.id, &from.id),
            (self.names[0], &from.name),
            (self.names[1], &from.name_zh),
            (self.descriptions[0], &from.description),
            (self.descriptions[1], &from.description_zh),
        ] {
            field.set(value.clone().unwrap_or_default());
        }
        self.back_to.set(from.back_to);
        let config = from.config_json.as_ref().and_then(|json| json.parse().ok());
        match config.unwrap_or_default() {
            Value::String(text) => self.text.set(Some(text)),
            value if self.text.read_untracked().is_some() => {
                self.text.set(Some(format!("{value:#}")))
            }
            value => self.form.replace(value),
        }
    }

    /// What would be sent. Reactive.
    pub(super) fn written(self, start: &RuleDraft) -> RuleDraft {
        RuleDraft {
            id: start.id.as_ref().map(|_| self.id.get()),
            name: Some(self.names[0].get()),
            name_zh: Some(self.names[1].get()),
            description: Some(self.descriptions[0].get()),
            description_zh: Some(self.descriptions[1].get()),
            config_json: Some(self.config()),
            back_to: self.back_to.get(),
            ..start.clone()
        }
    }

    /// Text goes as it was typed, so that a complaint can name its line. Reactive.
    pub(super) fn config(self) -> Json {
        match self.text.get() {
            Some(text) => Json::of(&text),
            None => self.form.json(),
        }
    }

    /// Whether it says anything else than `start` does. Reactive.
    pub(super) fn differs(self, start: &RuleDraft) -> bool {
        let mut written = self.written(start);
        if let Some(text) = self.text.get() {
            let config = Json::from_handwritten(&text).ok();
            written.config_json = config.as_ref().map(Json::canonical);
        }
        written != *start
    }

    pub(super) fn keep(self, key: &str, start: &RuleDraft) {
        if self.differs(start) {
            storage::set(key, &self.written(start));
        } else {
            storage::remove(key);
        }
    }

    pub(super) fn edit_as_text(self) {
        if self.text.read_untracked().is_none() {
            let value: Value = untrack(|| self.form.json()).parse().unwrap_or_default();
            self.text.set(Some(format!("{value:#}")));
        }
    }

    /// Text that cannot be read stays as it is.
    pub(super) fn edit_in_form(self) -> Result<(), ApiError> {
        if let Some(text) = self.text.get_untracked() {
            let config = Json::from_handwritten(&text).map_err(|error| {
                ApiError::new(ErrorCode::BadRequest, format!("config_json: {error}"))
            })?;
            self.form.replace(config.parse().unwrap_or_default());
            self.text.set(None);
        }
        Ok(())
    }
}
