//! Labelled form controls, and a form that shows why it was refused.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::pin::Pin;
use std::rc::Rc;

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::ApiError;

use super::{dynamic, element, group, several, text, words};
use crate::platform::api;
use crate::platform::i18n::Text;

/// A line of text to fill in.
pub(crate) struct Field {
    pub(crate) label: Text,
    pub(crate) value: RwSignal<String>,
    /// The `autocomplete` token. One that ends in `password` also hides what is typed.
    pub(crate) purpose: &'static str,
    pub(crate) required: bool,
}

impl Field {
    pub(crate) fn optional(label: Text, purpose: &'static str, value: RwSignal<String>) -> AnyView {
        Self {
            label,
            value,
            purpose,
            required: false,
        }
        .view()
    }

    pub(crate) fn required(label: Text, purpose: &'static str, value: RwSignal<String>) -> AnyView {
        Self {
            label,
            value,
            purpose,
            required: true,
        }
        .view()
    }

    fn view(self) -> AnyView {
        let Self {
            label,
            value,
            purpose,
            required,
        } = self;
        let kind = if purpose.ends_with("password") {
            "password"
        } else {
            "text"
        };
        let input = element("input", "input")
            .attr("type", kind)
            .attr("autocomplete", purpose)
            .attr("autocapitalize", "none")
            .maybe("required", required.then_some(""))
            .property("value", move || value.get())
            .on(ev::input, move |event| {
                value.set(event_target_value(&event))
            });
        group(
            "label",
            "field",
            vec![text("span", "field-name", label), input.empty()],
        )
    }
}

/// A whole number. One that is out of range becomes the nearest that is not.
pub(crate) fn number_field(
    label: Signal<String>,
    range: RangeInclusive<i64>,
    value: Signal<i64>,
    set: impl Fn(i64) + 'static,
) -> AnyView {
    let (min, max) = range.into_inner();
    let settle = move |event: web_sys::Event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        let number = match input.value_as_number() {
            typed if typed.is_nan() => value.get_untracked(),
            typed => (typed.round() as i64).min(max).max(min),
        };
        input.set_value(&number.to_string());
        set(number);
    };
    let input = view! {
        <input
            class="input"
            type="number"
            min=min.to_string()
            max=max.to_string()
            prop:value=words(move || value.get().to_string())
            on:change=settle
        />
    };
    let parts = vec![text("span", "field-name", label), input.into_any()];
    group("label", "field", parts)
}

/// Something that is on or off, with an optional line that explains it.
pub(crate) fn switch(
    label: impl Into<Signal<String>>,
    note: Option<Text>,
    on: impl Fn() -> bool + Send + Sync + 'static,
    set: impl Fn(bool) + 'static,
) -> AnyView {
    fn erased(
        label: Signal<String>,
        note: Option<Text>,
        on: Box<dyn Fn() -> bool + Send + Sync>,
        set: Box<dyn Fn(bool)>,
    ) -> AnyView {
        let mut caption = vec![label.into_any()];
        caption.extend(note.map(|note| text("small", "soft small", note)));
        let input = view! {
            <input type="checkbox" role="switch" prop:checked=on on:change=move |event| set(event_target_checked(&event)) />
        };
        let track = group("span", "switch-track", Vec::new());
        group(
            "label",
            "switch",
            vec![group("span", "grow", caption), input.into_any(), track],
        )
    }
    erased(label.into(), note, Box::new(on), Box::new(set))
}

/// One of a few options, all in sight.
pub(crate) fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
    label: impl Into<Signal<String>>,
    options: Vec<(T, Signal<String>)>,
    chosen: impl Fn() -> T + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let (values, names): (Vec<T>, Vec<_>) = options.into_iter().unzip();
    let known = values.clone();
    let chosen = move || {
        let chosen = chosen();
        known.iter().position(|value| *value == chosen)
    };
    let choose = move |index: usize| values.get(index).cloned().into_iter().for_each(&choose);
    let captions = names.into_iter().map(IntoAny::into_any).collect();
    radios(label.into(), captions, Box::new(chosen), Rc::new(choose))
}

/// The same, by number, among pictures. Each has a name for those who cannot see it.
pub(crate) fn choice_of_pictures(
    label: Text,
    options: Vec<(AnyView, Text)>,
    chosen: impl Fn() -> Option<usize> + Send + Sync + 'static,
    choose: impl Fn(usize) + 'static,
) -> AnyView {
    let caption = |(picture, name): (AnyView, Text)| (picture, text("small", "", name)).into_any();
    let captions = options.into_iter().map(caption).collect();
    radios(label.into(), captions, Box::new(chosen), Rc::new(choose))
}

fn radios(
    label: Signal<String>,
    names: Vec<AnyView>,
    chosen: Box<dyn Fn() -> Option<usize> + Send + Sync>,
    choose: Rc<dyn Fn(usize)>,
) -> AnyView {
    thread_local! {
        static GROUPS: Cell<u32> = const { Cell::new(0) };
    }
    let name = format!("choice-{}", GROUPS.replace(GROUPS.get().wrapping_add(1)));
    let chosen = Signal::derive(chosen);
    let options = names.into_iter().enumerate().map(|(index, caption)| {
        let choose = choose.clone();
        let input = element("input", "")
            .attr("type", "radio")
            .attr("name", &name)
            .property("checked", move || chosen.get() == Some(index))
            .on(ev::change, move |_| choose(index));
        group(
            "label",
            "",
            vec![input.empty(), group("span", "", vec![caption])],
        )
    });
    let options = group("div", "choice-options", options.collect());
    group(
        "fieldset",
        "choice",
        vec![text("legend", "field-name", label), options],
    )
}

/// One of many options, each a value and its name.
pub(crate) fn dropdown(
    class: &'static str,
    label: Text,
    options: impl Fn() -> Vec<(String, String)> + Send + 'static,
    chosen: RwSignal<String>,
) -> AnyView {
    fn option((value, name): (String, String), chosen: RwSignal<String>) -> AnyView {
        let selected = value == chosen.get();
        view! { <option value=value prop:selected=selected>{name}</option> }.into_any()
    }
    fn select(options: AnyView, chosen: RwSignal<String>) -> AnyView {
        view! { <select class="input" on:change=move |event| chosen.set(event_target_value(&event))>{options}</select> }.into_any()
    }
    let options = dynamic(move || {
        several(
            options()
                .into_iter()
                .map(|each| option(each, chosen))
                .collect(),
        )
    });
    group(
        "label",
        class,
        vec![text("span", "field-name", label), select(options, chosen)],
    )
}

type Sending = Pin<Box<dyn Future<Output = Result<(), ApiError>>>>;

/// `fields` above one main button. It is sent once at a time, and keeps what was typed if that fails.
pub(crate) fn form<F: Future<Output = Result<(), ApiError>> + 'static>(
    fields: Vec<AnyView>,
    submit: impl Into<Signal<String>>,
    send: impl Fn() -> F + 'static,
) -> AnyView {
    fn erased(
        fields: Vec<AnyView>,
        submit: Signal<String>,
        send: Box<dyn Fn() -> Sending>,
    ) -> AnyView {
        let busy = RwSignal::new(false);
        let refusal = RwSignal::new(None::<ApiError>);
        let on_submit = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            if busy.get_untracked() {
                return;
            }
            busy.set(true);
            refusal.set(None);
            let sending = send();
            spawn_local(async move {
                // Success often takes the form away.
                refusal.try_set(sending.await.err());
                busy.try_set(false);
            });
        };
        let problem = words(move || {
            refusal
                .read()
                .as_ref()
                .map(api::explain)
                .unwrap_or_default()
        });
        let foot = vec![
            element("p", "problem")
                .attr("role", "alert")
                .saying(problem),
            element("button", "button primary big")
                .state("aria-busy", move || busy.get())
                .saying(submit),
        ];
        let parts = vec![several(fields), group("div", "stack form-foot", foot)];
        element("form", "stack")
            .on(ev::submit, on_submit)
            .holding(parts)
    }
    erased(fields, submit.into(), Box::new(move || Box::pin(send())))
}
