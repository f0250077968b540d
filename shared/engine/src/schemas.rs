//! JSON Schemas of a game's values, for forms that edit a config and for bots written elsewhere.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

use super::Game;
use crate::Json;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Schemas {
    /// A rule's `config_json`.
    pub config: Json,
    /// A seat's view. A spectator's lacks the fields that are not required.
    pub view: Json,
    /// `{action_type, action_data}`, without `surrender`.
    pub action: Json,
    pub event: Json,
}

impl Schemas {
    /// `ConfigFile` is `config_json` as it is written, before the game has checked it.
    pub fn of<G: Game, ConfigFile: JsonSchema>() -> Self
    where
        G::Public: JsonSchema,
        G::Private: JsonSchema,
        G::Action: JsonSchema,
        G::Event: JsonSchema,
    {
        #[derive(JsonSchema)]
        #[expect(dead_code, reason = "only its shape is used")]
        struct View<Public, Private> {
            #[schemars(flatten)]
            public: Public,
            #[schemars(flatten)]
            private: Option<Private>,
        }
        let read = SchemaSettings::draft2020_12;
        let written = || read().for_serialize();
        let mut action = describe::<G::Action>(read());
        let variants = action.get_mut("oneOf").and_then(Value::as_array_mut);
        variants.into_iter().flatten().for_each(name_the_type);
        Self {
            config: Json::of(&describe::<ConfigFile>(read())),
            view: Json::of(&describe::<View<G::Public, G::Private>>(written())),
            action: Json::of(&action),
            event: Json::of(&describe::<G::Event>(written())),
        }
    }

    /// Schemas that allow anything, for a game whose values have no fixed shape.
    pub fn open() -> Self {
        Self {
            config: Json::empty_object(),
            view: Json::empty_object(),
            action: Json::empty_object(),
            event: Json::empty_object(),
        }
    }
}

/// What a form calls a config's keys and choices in Chinese, from the text of its `labels.json`.
pub fn labels(json: &str) -> BTreeMap<String, String> {
    serde_json::from_str(json).unwrap_or_default()
}

fn describe<T: JsonSchema>(settings: SchemaSettings) -> Value {
    let generator = settings.into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// Turns the schema of serde's `{"bid": {…}}` into that of `{action_type: "bid", action_data: {…}}`.
fn name_the_type(variant: &mut Value) {
    let fields = variant.get("properties").and_then(Value::as_object);
    if let Some((name, data)) = fields.and_then(|fields| fields.iter().next()) {
        variant["properties"] = json!({"action_type": {"const": name}, "action_data": data});
        variant["required"] = json!(["action_type", "action_data"]);
    }
}
