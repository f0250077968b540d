//! A form for any JSON value that has a schema. It refuses nothing: what is typed goes into the
//! value as it is, and the server, which alone knows the game, says what is wrong.

mod controls;
mod path;
mod schema;
mod sections;

use std::collections::HashMap;

use leptos::prelude::*;
use paizhuo_shared::Json;
use serde_json::Value;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use self::path::Path;
pub(super) use self::schema::Schema;
use crate::platform::i18n::language;
use crate::widgets::{group, keyed};

#[derive(Clone, Copy)]
pub(super) struct Form {
    value: RwSignal<Value>,
    /// Rises when parts come or go, and the form is then built again. Typing leaves it alone.
    layout: RwSignal<u32>,
    /// The sections that have been opened or closed, by their paths.
    opened: StoredValue<HashMap<String, bool>>,
    /// The path that the server last complained of.
    fault: RwSignal<Option<String>>,
}

/// One part of the value, and what the schema says of it.
#[derive(Clone)]
struct Part {
    form: Form,
    path: Path,
    schema: Schema,
    label: String,
    /// Whether its key may be left out.
    optional: bool,
}

impl Form {
    pub(super) fn new() -> Self {
        Self {
            value: RwSignal::default(),
            layout: RwSignal::default(),
            opened: StoredValue::default(),
            fault: RwSignal::default(),
        }
    }

    /// Reactive.
    pub(super) fn json(self) -> Json {
        Json::canonical(&*self.value.read())
    }

    /// False once its tab has been left, which an answer may come after.
    pub(super) fn is_shown(self) -> bool {
        !self.value.is_disposed()
    }

    pub(super) fn replace(self, value: Value) {
        self.value.set(value);
        self.lay_out_again();
    }

    /// Marks the part at `path`, such as `cards[3].cost`, and opens the way to it.
    pub(super) fn point_at(self, path: Option<String>) {
        if let Some(path) = &path {
            let ways = path::ways_to(path).map(|way| (way.to_owned(), true));
            self.opened.write_value().extend(ways);
            self.lay_out_again();
            focus_soon(path.clone());
        }
        self.fault.set(path);
    }

    pub(super) fn view(self, schema: Schema) -> AnyView {
        let whole = Part {
            form: self,
            path: Path::default(),
            schema,
            label: String::new(),
            optional: false,
        };
        keyed(
            move || (self.layout.get(), language()),
            move |_| group("div", "stack schema-form", sections::contents(&whole)),
        )
    }

    fn lay_out_again(self) {
        self.layout.update(|count| *count = count.wrapping_add(1));
    }
}

impl Part {
    fn child(&self, path: Path, schema: Schema, label: String, optional: bool) -> Self {
        Self {
            form: self.form,
            path,
            schema,
            label,
            optional,
        }
    }

    /// `null` counts as left out.
    fn value(&self) -> Option<Value> {
        let whole = self.form.value.read_untracked();
        self.path
            .find(&whole)
            .filter(|value| !value.is_null())
            .cloned()
    }

    /// `None` leaves it out, or makes it `null` where it has to be there.
    fn set(&self, value: Option<Value>) {
        self.form.value.update(|whole| match value {
            None if self.optional => self.path.remove(whole),
            value => *self.path.make(whole) = value.unwrap_or_default(),
        });
    }

    /// Follows a change to which parts there are. The focus goes to `next`, which is opened.
    fn reshaped(&self, next: &Path) {
        let next = next.to_string();
        self.form.opened.write_value().insert(next.clone(), true);
        self.form.lay_out_again();
        focus_soon(next);
    }

    fn id(&self) -> String {
        element_id(&self.path.to_string())
    }

    /// For `aria-invalid`.
    fn at_fault(&self) -> impl Fn() -> Option<&'static str> + Send + use<> {
        let (fault, path) = (self.form.fault, self.path.to_string());
        move || (fault.read().as_ref() == Some(&path)).then_some("true")
    }
}

fn element_id(path: &str) -> String {
    format!("config.{path}")
}

/// Once the form has been built again, focuses the part at `path`, or the nearest that is around it.
fn focus_soon(path: String) {
    request_animation_frame(move || {
        let shown =
            path::ways_to(&path).filter_map(|way| document().get_element_by_id(&element_id(way)));
        if let Some(element) = shown.last() {
            _ = element.unchecked_ref::<HtmlElement>().focus();
        }
    });
}
