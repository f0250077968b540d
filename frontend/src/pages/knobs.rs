//! The controls for house rules: a switch, a row of options, or a field for a number.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Localised;

use crate::games::house_rules::{Chosen, Kind, Knob};
use crate::platform::i18n::localised;
use crate::widgets::{choice, number_field, switch, words};

/// A range of more numbers than this is typed.
const MOST_IN_A_ROW: u64 = 6;

pub(super) fn controls(
    knobs: Vec<Knob>,
    chosen: Signal<Chosen>,
    choose: Callback<Chosen>,
) -> Vec<AnyView> {
    let control = |knob| control(knob, chosen, choose);
    knobs.into_iter().map(control).collect()
}

fn control(knob: Knob, chosen: Signal<Chosen>, choose: Callback<Chosen>) -> AnyView {
    let named = |text: Localised| words(move || localised(&text).to_owned());
    let (label, kept) = (named(knob.label.clone()), StoredValue::new(knob.clone()));
    let value = move || kept.read_value().value(&chosen.read()).clone();
    let set = move |value: Json| {
        let mut all = chosen.get_untracked();
        kept.read_value().set(&mut all, value);
        choose.run(all);
    };
    let options = match knob.kind() {
        Kind::Switch => {
            let on = move || value().parse().unwrap_or_default();
            return switch(label, None, on, move |on| set(Json::of(&on)));
        }
        Kind::Number(min, max) if max.abs_diff(min) >= MOST_IN_A_ROW => {
            let number = Signal::derive(move || value().parse().unwrap_or(min));
            return number_field(label, min..=max, number, move |it| set(Json::of(&it)));
        }
        Kind::Number(min, max) => (min..=max)
            .map(|number| (Json::of(&number), number.to_string().into()))
            .collect(),
        Kind::List(options) => (options.iter().cloned())
            .map(|option| (option.value, named(option.label)))
            .collect(),
    };
    choice(label, options, value, set)
}
