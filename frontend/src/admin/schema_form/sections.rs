//! The parts that hold other parts: objects, lists, maps and variants. A closed section builds
//! nothing of what is in it, so a config may be large.

use leptos::prelude::*;
use paizhuo_shared::engine::Localised;
use serde_json::Value;

use super::controls::{control, field, help, raw};
use super::schema::{Member, Shape};
use super::{Part, Schema};
use crate::platform::i18n::{Text, localised, t};
use crate::widgets::{Field, Icon, group, icon, icon_button, text, when, words};

const UP: Icon = Icon("M12 19V5M6 11l6-6 6 6");
const DUPLICATE: Icon = Icon("M9 9h11v11H9zM5 15V4h11");
const REMOVE: Text = t("删除", "Remove");
const ADD: Text = t("添加", "Add");
/// An object with no more members than this, all of them simple, is open from the start.
const FEW: usize = 3;

/// Any part. `tools` are the buttons that act on it as a whole.
fn view(part: Part, mut tools: Vec<AnyView>) -> AnyView {
    if part.schema.is_simple() {
        return field(&part, control(&part), tools);
    }
    match (part.value(), part.schema.shape()) {
        (value, Shape::OneOf(variants)) => {
            let is_chosen = |variant: &Schema| {
                value
                    .as_ref()
                    .is_some_and(|value| variant.is_variant_of(value))
            };
            let chosen = variants.into_iter().find(|(_, variant)| is_chosen(variant));
            let mut parts = vec![field(&part, control(&part), tools)];
            parts.extend(chosen.map(|(name, schema)| payload(part.clone(), name, schema)));
            group("div", "stack", parts)
        }
        (Some(value), _) if !part.schema.holds(&value) => field(&part, raw(&part), tools),
        // It comes into being when one of its members is set.
        (None, Shape::Record(members)) if members.iter().all(|member| !member.required) => {
            section(part, tools)
        }
        (None, _) => field(&part, add_missing(part.clone()), tools),
        (Some(_), _) => {
            if part.optional && tools.is_empty() {
                tools.push(remove_key(part.clone()));
            }
            section(part, tools)
        }
    }
}

/// What the chosen variant of an enum holds.
fn payload(part: Part, name: String, schema: Schema) -> AnyView {
    let part = Part {
        label: schema.label(&name),
        schema,
        ..part
    };
    let mut parts = vec![help(&part.schema)];
    match part.schema.shape() {
        Shape::Fixed(_) => {}
        _ if part.schema.is_simple() => parts = vec![field(&part, control(&part), Vec::new())],
        _ => parts.extend(contents(&part)),
    }
    group("div", "stack schema-body", parts)
}

fn section(part: Part, tools: Vec<AnyView>) -> AnyView {
    let (form, path) = (part.form, part.path.to_string());
    let is_small = || match part.schema.shape() {
        Shape::Record(members) => {
            members.len() <= FEW && members.iter().all(|member| member.schema.is_simple())
        }
        _ => false,
    };
    let chosen = form.opened.read_value().get(&path).copied();
    let open = RwSignal::new(chosen.unwrap_or_else(|| part.path.is_inner_member() && is_small()));
    let toggle = move |_| {
        open.update(|open| *open = !*open);
        form.opened
            .write_value()
            .insert(path.clone(), open.get_untracked());
    };
    let (at, schema) = (part.path.clone(), part.schema.clone());
    let gist = words(move || {
        let found = at
            .find(&form.value.read())
            .map(|value| gist(value, &schema));
        found.unwrap_or_default()
    });
    let head = view! {
        <button type="button" class="schema-toggle" id=part.id() data-invalid=part.at_fault()
            aria-expanded=move || open.get().to_string() on:click=toggle>
            {icon(Icon::NEXT)} {text("b", "", part.label.clone())} " " {text("span", "soft", gist)}
        </button>
    };
    let mut line = vec![head.into_any()];
    line.extend(tools);
    let name = part.label.clone();
    let body = when(
        move || open.get(),
        move || {
            let mut parts = vec![help(&part.schema)];
            parts.extend(contents(&part));
            group("div", "stack schema-body", parts)
        },
    );
    view! { <div class="schema-section" role="group" aria-label=name>{group("div", "schema-line", line)} {body}</div> }.into_any()
}

/// A few words by which to know a closed section. Reactive.
fn gist(value: &Value, schema: &Schema) -> String {
    if let Some(items) = value.as_array() {
        return format!("({})", items.len());
    }
    let name = value.get("name").unwrap_or(value);
    let both = serde_json::from_value::<Localised>(name.clone()).ok();
    let names = [name, &value["id"]].into_iter().filter_map(Value::as_str);
    let mut names = both.as_ref().map(localised).into_iter().chain(names);
    let kind = value["type"].as_str().or(value["trigger"].as_str());
    match names.find(|name| !name.is_empty()) {
        Some(name) => name.to_owned(),
        None => schema.label(kind.unwrap_or_default()),
    }
}

pub(super) fn contents(part: &Part) -> Vec<AnyView> {
    match part.schema.shape() {
        Shape::Record(members) => record(part, members),
        Shape::List(item) => list(part, &item),
        Shape::Tuple(schemas) => (schemas.into_iter().enumerate())
            .map(|(index, schema)| view(item_of(part, index, schema), Vec::new()))
            .collect(),
        Shape::Map(entry) => {
            let mut parts = other_keys(part, &entry, &[]);
            parts.push(add_key(part.clone(), entry));
            parts
        }
        _ => Vec::new(),
    }
}

fn record(part: &Part, members: Vec<Member>) -> Vec<AnyView> {
    // A key that the schema lacks is shown too, or it could not be taken out.
    let strays = other_keys(part, &part.schema.part(&Value::Null), &members);
    let member = |Member {
                      key,
                      schema,
                      required,
                  }| {
        let child = part.child(
            part.path.key(&key),
            schema,
            part.schema.label(&key),
            !required,
        );
        view(child, Vec::new())
    };
    let editable = members
        .into_iter()
        .filter(|member| member.schema.get("const").is_none());
    editable.map(member).chain(strays).collect()
}

fn other_keys(part: &Part, schema: &Schema, known: &[Member]) -> Vec<AnyView> {
    let value = part.value().unwrap_or_default();
    let keys = value
        .as_object()
        .into_iter()
        .flat_map(|members| members.keys());
    let entry = |key: &String| {
        let child = part.child(part.path.key(key), schema.clone(), key.clone(), false);
        let remove = remove_key(child.clone());
        view(child, vec![remove])
    };
    keys.filter(|key| known.iter().all(|member| member.key != **key))
        .map(entry)
        .collect()
}

fn item_of(list: &Part, index: usize, schema: Schema) -> Part {
    list.child(
        list.path.index(index),
        schema,
        (index + 1).to_string(),
        false,
    )
}

fn list(part: &Part, item: &Schema) -> Vec<AnyView> {
    let length = part
        .value()
        .and_then(|list| Some(list.as_array()?.len()))
        .unwrap_or(0);
    let row = |index: usize| {
        let tool = |picture, label: Text, edit: fn(&mut Vec<Value>, usize) -> Option<usize>| {
            let list = part.clone();
            icon_button("button quiet wordless", picture, label, move || {
                edit_list(&list, |items| edit(items, index));
            })
        };
        let mut tools = Vec::new();
        if index > 0 {
            tools.push(tool(UP, t("上移", "Move up"), |items, index| {
                items.swap(index - 1, index);
                Some(index - 1)
            }));
        }
        if !item.is_simple() {
            tools.push(tool(
                DUPLICATE,
                t("复制一份", "Duplicate"),
                |items, index| {
                    items.insert(index + 1, items[index].clone());
                    Some(index + 1)
                },
            ));
        }
        tools.push(tool(Icon::CLOSE, REMOVE, |items, index| {
            items.remove(index);
            None
        }));
        group(
            "div",
            "schema-item",
            vec![view(item_of(part, index, item.clone()), tools)],
        )
    };
    let (list, blank) = (part.clone(), item.blank());
    let add = icon_button("button schema-add", Icon::PLUS, ADD, move || {
        edit_list(&list, |items| {
            items.push(blank.clone());
            Some(items.len() - 1)
        });
    });
    (0..length).map(row).chain([add]).collect()
}

/// `edit` gives the item that is to have the focus.
fn edit_list(list: &Part, edit: impl FnOnce(&mut Vec<Value>) -> Option<usize>) {
    let mut items = match list.value() {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    };
    let next = edit(&mut items).map_or_else(|| list.path.clone(), |index| list.path.index(index));
    list.set(Some(items.into()));
    // The items have new numbers, so what was known of each would now be said of another.
    let inside = format!("{}[", list.path);
    list.form
        .opened
        .write_value()
        .retain(|path, _| !path.starts_with(&inside));
    list.form.fault.set(None);
    list.reshaped(&next);
}

fn add_missing(part: Part) -> AnyView {
    let id = part.id();
    let add = move |_| {
        part.set(Some(part.schema.blank()));
        part.reshaped(&part.path);
    };
    view! { <button type="button" class="button" id=id on:click=add>{icon(Icon::PLUS)} {ADD.live()}</button> }.into_any()
}

fn remove_key(part: Part) -> AnyView {
    let part = Part {
        optional: true,
        ..part
    };
    icon_button("button quiet wordless", Icon::CLOSE, REMOVE, move || {
        part.set(None);
        part.reshaped(&part.path);
    })
}

fn add_key(map: Part, entry: Schema) -> AnyView {
    let key = RwSignal::new(String::new());
    let add = icon_button("button", Icon::PLUS, ADD, move || {
        let key = key.get_untracked().trim().to_owned();
        if key.is_empty() {
            return;
        }
        let child = map.child(map.path.key(&key), entry.clone(), key, false);
        child.set(child.value().or_else(|| Some(entry.blank())));
        map.reshaped(&child.path);
    });
    let name = Field::optional(t("新条目的名称", "Key of a new entry"), "off", key);
    group("div", "schema-line schema-new-key", vec![name, add])
}
