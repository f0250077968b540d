//! Reads a JSON Schema, as far as a form needs it.

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::platform::i18n::{Language, language};

/// How deep references and required members are followed. A schema may refer to itself.
const DEEPEST: usize = 12;
/// Begins the paragraph of a description that is for Chinese readers.
const CHINESE: &str = "中文：";

/// One part of a schema, with its references followed.
#[derive(Clone)]
pub(in crate::admin) struct Schema {
    root: Arc<Value>,
    keys: Arc<Map<String, Value>>,
}

pub(super) enum Shape {
    Switch,
    Number,
    Text,
    /// It has only one value, as the tag of an enum's variant has.
    Fixed(Value),
    Record(Vec<Member>),
    List(Schema),
    Tuple(Vec<Schema>),
    /// An object whose keys are the writer's own.
    Map(Schema),
    OneOf(Vec<(String, Schema)>),
    Any,
}

pub(super) struct Member {
    pub(super) key: String,
    pub(super) schema: Schema,
    pub(super) required: bool,
}

impl Schema {
    /// `None` unless it names the members of an object, without which there is no form to make.
    pub(in crate::admin) fn of_form(document: &Value) -> Option<Self> {
        let root = Arc::new(document.clone());
        let keys = Arc::default();
        let schema = Self { root, keys }.part(document);
        matches!(schema.shape(), Shape::Record(_)).then_some(schema)
    }

    /// What is said beside a reference holds over what it refers to. `null` as an alternative is
    /// dropped, since the form leaves such a member out instead.
    pub(super) fn part(&self, written: &Value) -> Self {
        let mut keys = written.as_object().cloned().unwrap_or_default();
        for _ in 0..DEEPEST {
            let Some(inner) = self.take_inner(&mut keys) else {
                break;
            };
            for (key, value) in inner.as_object().into_iter().flatten() {
                keys.entry(key).or_insert_with(|| value.clone());
            }
        }
        Self {
            root: self.root.clone(),
            keys: keys.into(),
        }
    }

    fn take_inner(&self, keys: &mut Map<String, Value>) -> Option<Value> {
        if let Some(reference) = keys.remove("$ref") {
            let pointer = reference.as_str()?.strip_prefix('#')?;
            return self.root.pointer(pointer).cloned();
        }
        ["anyOf", "allOf"].into_iter().find_map(|key| {
            let parts = keys.get_mut(key)?.as_array_mut()?;
            parts.retain(|part| part["type"] != "null");
            let only = (parts.len() == 1).then(|| parts.remove(0))?;
            keys.remove(key);
            Some(only)
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.keys.get(key).filter(|value| !value.is_null())
    }

    fn list(&self, key: &str) -> &[Value] {
        self.get(key)
            .and_then(Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    fn kind(&self) -> Option<&str> {
        let kinds = self.list("type").iter().chain(self.get("type"));
        kinds.filter_map(Value::as_str).find(|kind| *kind != "null")
    }

    pub(super) fn shape(&self) -> Shape {
        if let Some(value) = self.get("const") {
            return Shape::Fixed(value.clone());
        }
        let variants = self.variants(DEEPEST);
        if !variants.is_empty() {
            return Shape::OneOf(variants);
        }
        let entries = (self.get("patternProperties"))
            .and_then(|patterns| patterns.as_object()?.values().next())
            .or(self
                .get("additionalProperties")
                .filter(|schema| schema.is_object()));
        match (self.kind(), entries) {
            (Some("boolean"), _) => Shape::Switch,
            (Some("integer" | "number"), _) => Shape::Number,
            (Some("string"), _) => Shape::Text,
            (Some("array"), _) => match self.list("prefixItems") {
                [] => Shape::List(self.part(self.get("items").unwrap_or(&Value::Null))),
                parts => Shape::Tuple(parts.iter().map(|part| self.part(part)).collect()),
            },
            _ if self.get("properties").is_some() => Shape::Record(self.members()),
            (_, Some(entries)) => Shape::Map(self.part(entries)),
            _ => Shape::Any,
        }
    }

    /// The required ones come first, in the order in which the game declares them.
    fn members(&self) -> Vec<Member> {
        let place = |key: &str| self.list("required").iter().position(|name| name == key);
        let properties = self.get("properties").and_then(Value::as_object);
        let member = |(key, schema): (&String, &Value)| Member {
            key: key.clone(),
            schema: self.part(schema),
            required: place(key).is_some(),
        };
        let mut members: Vec<_> = properties.into_iter().flatten().map(member).collect();
        members.sort_by_key(|member| place(&member.key).unwrap_or(usize::MAX));
        members
    }

    /// Each with its name. An enum within an enum adds its own.
    fn variants(&self, depth: usize) -> Vec<(String, Self)> {
        let values = self.list("enum").iter().filter(|value| !value.is_null());
        let fixed = values.map(|value| self.part(&serde_json::json!({ "const": value })));
        let written = self.list("oneOf").iter().chain(self.list("anyOf"));
        let mut variants = Vec::new();
        for variant in fixed.chain(written.map(|variant| self.part(variant))) {
            match depth.checked_sub(1).map(|depth| variant.variants(depth)) {
                Some(inner) if !inner.is_empty() => variants.extend(inner),
                _ => variants.push((variant.name(), variant.beside(self))),
            }
        }
        variants
    }

    /// A variant, with the members that all the variants of `parent` have.
    fn beside(mut self, parent: &Self) -> Self {
        let Some(Value::Object(shared)) = parent.get("properties") else {
            return self;
        };
        let required = [parent.list("required"), self.list("required")].concat();
        let keys = Arc::make_mut(&mut self.keys);
        keys.insert("required".to_owned(), required.into());
        if let Value::Object(own) = keys.entry("properties").or_insert(Map::new().into()) {
            own.extend(shared.clone());
        }
        self
    }

    /// A variant's: its value, its tag, or its first key.
    fn name(&self) -> String {
        let members = self.members();
        let tag = members.iter().find_map(|member| member.schema.get("const"));
        match self.get("const").or(tag).or(self.get("title")) {
            Some(Value::String(name)) => name.clone(),
            Some(other) => other.to_string(),
            None => (members.first().map(|member| member.key.as_str()))
                .or(self.kind())
                .unwrap_or("JSON")
                .to_owned(),
        }
    }

    /// Whether `value` is of this shape, however wrong its parts may be.
    pub(super) fn holds(&self, value: &Value) -> bool {
        match self.shape() {
            Shape::Switch => value.is_boolean(),
            Shape::Number => value.is_number(),
            Shape::Text => value.is_string(),
            Shape::Fixed(fixed) => fixed == *value,
            Shape::Record(_) | Shape::Map(_) => value.is_object(),
            Shape::List(_) | Shape::Tuple(_) => value.is_array(),
            Shape::OneOf(variants) => variants
                .iter()
                .any(|(_, variant)| variant.is_variant_of(value)),
            Shape::Any => true,
        }
    }

    /// A tag decides if there is one, and otherwise the required keys do.
    pub(super) fn is_variant_of(&self, value: &Value) -> bool {
        let members = self.members();
        let tag = members
            .iter()
            .find_map(|member| Some((&member.key, member.schema.get("const")?)));
        let has = |member: &Member| !member.required || value.get(&member.key).is_some();
        self.holds(value)
            && tag.map_or_else(|| members.iter().all(has), |(key, tag)| value[key] == *tag)
    }

    /// What a new value starts as.
    pub(super) fn blank(&self) -> Value {
        self.blank_within(DEEPEST)
    }

    fn blank_within(&self, depth: usize) -> Value {
        let Some(depth) = depth.checked_sub(1) else {
            return Value::Null;
        };
        if let Some(default) = self.get("default") {
            return default.clone();
        }
        match self.shape() {
            Shape::Switch => false.into(),
            Shape::Number => {
                let least = self
                    .get("minimum")
                    .filter(|least| least.as_f64() > Some(0.0));
                least.cloned().unwrap_or(0.into())
            }
            Shape::Text => "".into(),
            Shape::Fixed(value) => value,
            Shape::Record(members) => (members.into_iter())
                .filter(|member| member.required)
                .map(|member| (member.key, member.schema.blank_within(depth)))
                .collect(),
            Shape::List(item) => {
                let least = self.get("minItems").and_then(Value::as_u64).unwrap_or(0);
                (0..least).map(|_| item.blank_within(depth)).collect()
            }
            Shape::Tuple(parts) => parts.iter().map(|part| part.blank_within(depth)).collect(),
            Shape::Map(_) => Map::new().into(),
            Shape::OneOf(variants) => (variants.first())
                .map(|(_, first)| first.blank_within(depth))
                .unwrap_or_default(),
            Shape::Any => Value::Null,
        }
    }

    /// What a key or a variant is called. Chinese keeps the name too, as the text and the errors use it.
    pub(super) fn label(&self, name: &str) -> String {
        let spaced = name.replace('_', " ");
        match (self.root["x-labels-zh"][name].as_str(), language()) {
            (Some(chinese), Language::Zh) => format!("{chinese}（{spaced}）"),
            _ => spaced,
        }
    }

    /// The description, in the language on screen if it has that. Reactive.
    pub(super) fn help(&self) -> String {
        let whole = self
            .get("description")
            .and_then(Value::as_str)
            .unwrap_or_default();
        let help = match (whole.split_once(CHINESE), language()) {
            (Some((_, chinese)), Language::Zh) => chinese.replace('\n', ""),
            (Some((english, _)), Language::En) => english.to_owned(),
            (None, _) => whole.to_owned(),
        };
        help.trim().replace('`', "")
    }

    /// Whether one control is enough for it.
    pub(super) fn is_simple(&self) -> bool {
        match self.shape() {
            Shape::Switch | Shape::Number | Shape::Text | Shape::Fixed(_) | Shape::Any => true,
            Shape::OneOf(variants) => variants.iter().all(|(_, each)| each.get("const").is_some()),
            _ => false,
        }
    }
}
