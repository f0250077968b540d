//! The parts that one control edits.

use leptos::prelude::*;
use paizhuo_shared::Json;
use serde_json::Value;

use super::schema::Shape;
use super::{Part, Schema};
use crate::platform::i18n::tf;
use crate::widgets::{group, text, words};

pub(super) fn help(schema: &Schema) -> AnyView {
    let schema = schema.clone();
    text(
        "small",
        "soft small schema-help",
        words(move || schema.help()),
    )
}

/// A string without its quotes, and anything else as JSON.
fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// The label, the control with any `tools` beside it, and the help.
pub(super) fn field(part: &Part, control: AnyView, tools: Vec<AnyView>) -> AnyView {
    let label = view! { <label class="field-name" for=part.id()>{part.label.clone()}</label> };
    let mut line = vec![control];
    line.extend(tools);
    let parts = vec![
        label.into_any(),
        group("div", "schema-line", line),
        help(&part.schema),
    ];
    group("div", "schema-field", parts)
}

pub(super) fn control(part: &Part) -> AnyView {
    let value = part.value();
    let is_nested = value
        .as_ref()
        .is_some_and(|value| value.is_array() || value.is_object());
    match part.schema.shape() {
        Shape::OneOf(variants) => select(part, variants),
        Shape::Switch if value.as_ref().is_none_or(Value::is_boolean) => switch(part),
        Shape::Text if !is_nested => line(part, "text", |typed| typed.into()),
        // Phones offer no minus sign among their digits.
        Shape::Number if !is_nested => {
            let least = part.schema.get("minimum").and_then(Value::as_f64);
            line(
                part,
                if least >= Some(0.0) {
                    "decimal"
                } else {
                    "text"
                },
                as_json,
            )
        }
        _ => raw(part),
    }
}

/// What cannot be read stays a string, for the server to name.
fn as_json(typed: &str) -> Value {
    let read = Json::from_handwritten(typed)
        .ok()
        .and_then(|json| json.parse().ok());
    read.unwrap_or_else(|| typed.into())
}

fn line(part: &Part, keyboard: &'static str, read: fn(&str) -> Value) -> AnyView {
    let edited = part.clone();
    let edit = move |event| {
        let typed = event_target_value(&event);
        edited.set((!typed.is_empty() || !edited.optional).then(|| read(&typed)));
    };
    view! {
        <input class="input" type="text" id=part.id() inputmode=keyboard autocapitalize="none" autocomplete="off"
            aria-invalid=part.at_fault() placeholder=part.schema.get("default").map(plain)
            prop:value=part.value().as_ref().map(plain).unwrap_or_default() on:input=edit />
    }
    .into_any()
}

fn switch(part: &Part) -> AnyView {
    let value = part.value().or_else(|| part.schema.get("default").cloned());
    let edited = part.clone();
    view! {
        <span class="switch">
            <input type="checkbox" role="switch" id=part.id() aria-invalid=part.at_fault()
                prop:checked=value == Some(Value::Bool(true))
                on:change=move |event| edited.set(Some(event_target_checked(&event).into())) />
            <span class="switch-track"></span>
        </span>
    }
    .into_any()
}

/// Chooses a variant. The first option stands for a value that is left out, or that is none of them.
fn select(part: &Part, variants: Vec<(String, Schema)>) -> AnyView {
    let value = part.value();
    let is_chosen = |(_, variant): &(String, Schema)| {
        value
            .as_ref()
            .is_some_and(|value| variant.is_variant_of(value))
    };
    let chosen = variants.iter().position(is_chosen);
    let option = |index: Option<usize>, name: Signal<String>| {
        let key = index.map(|index| index.to_string()).unwrap_or_default();
        view! { <option value=key prop:selected=index == chosen>{name}</option> }.into_any()
    };
    let stray = value.as_ref().filter(|_| chosen.is_none()).map(plain);
    let default = (part.schema.get("default")).map(|default| part.schema.label(&plain(default)));
    let unset = words(move || match (&stray, &default) {
        (Some(stray), _) => stray.clone(),
        (_, Some(default)) => tf!("默认：{default}", "Default ({default})"),
        _ => tf!("不设置", "Not set"),
    });
    let first = (part.optional || chosen.is_none()).then(|| option(None, unset));
    let rest = variants
        .iter()
        .enumerate()
        .map(|(index, (name, _))| option(Some(index), part.schema.label(name).into()));
    let options: Vec<_> = first.into_iter().chain(rest).collect();
    let edited = part.clone();
    let choose = move |event| {
        let index = event_target_value(&event).parse::<usize>().ok();
        let variant = index.and_then(|index| variants.get(index));
        edited.set(variant.map(|(_, variant)| carried_over(variant, edited.value())));
        if !edited.schema.is_simple() {
            edited.reshaped(&edited.path);
        }
    };
    view! { <select class="input" id=part.id() aria-invalid=part.at_fault() on:change=choose>{options}</select> }.into_any()
}

/// A new value of `variant`, which keeps the members that it shares with the `old` one.
fn carried_over(variant: &Schema, old: Option<Value>) -> Value {
    let mut new = variant.blank();
    if let (Shape::Record(members), Some(old), true) = (variant.shape(), old, new.is_object()) {
        for member in members {
            if let Some(kept) = old
                .get(&member.key)
                .filter(|kept| member.schema.holds(kept))
            {
                new[member.key] = kept.clone();
            }
        }
    }
    new
}

/// JSON as text, for a value that the schema leaves open or that does not fit it.
pub(super) fn raw(part: &Part) -> AnyView {
    let edited = part.clone();
    let edit = move |event| {
        let typed = event_target_value(&event);
        edited.set((!typed.trim().is_empty()).then(|| as_json(&typed)));
    };
    view! {
        <textarea class="input console-mono" rows="2" spellcheck="false" id=part.id() aria-invalid=part.at_fault()
            prop:value=part.value().map(|value| value.to_string()).unwrap_or_default() on:input=edit />
    }
    .into_any()
}
