//! The rules on offer, for every screen that lists or names one.

use std::cell::Cell;

use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::engine::Localised;
use paizhuo_shared::protocol::{ApiError, Rule, RuleId};

use crate::games;
use crate::platform::i18n::localised;
use crate::platform::{api, appearance};

const FRESH_MS: f64 = 10_000.0;

thread_local! {
    static RULES: ArcRwSignal<Result<Vec<Rule>, ApiError>> = ArcRwSignal::new(Ok(api::kept_rules().unwrap_or_default()));
    /// The rules that are not on the list and have been asked for, each with its name once that has come.
    static RETIRED: ArcRwSignal<Vec<(RuleId, Localised)>> = ArcRwSignal::default();
    static FETCHED_AT: Cell<f64> = const { Cell::new(0.0) };
}

/// Whether the list came only a moment ago.
pub(super) fn is_fresh() -> bool {
    (0.0..FRESH_MS).contains(&(Date::now() - FETCHED_AT.get()))
}

/// The last list shows until the new one comes.
pub(super) fn refresh() {
    spawn_local(async {
        let fetched = api::rules().await;
        if fetched.is_ok() {
            FETCHED_AT.set(Date::now());
        }
        RULES.with(|known| {
            let news = fetched.is_ok() || untrack(rules).is_empty();
            if news && *known.read_untracked() != fetched {
                known.set(fetched);
            }
        });
    });
}

/// Reactive, as is all that follows.
pub(super) fn rules() -> Vec<Rule> {
    let mut rules = RULES.with(Get::get).unwrap_or_default();
    rules.retain(|rule| rule.logic_file.is_some() || games::is_drawn(&rule.game));
    rules
}

/// Those of the games that the host shows, in the host's order.
pub(super) fn offered() -> Vec<Rule> {
    let place = |rule: &Rule| appearance::place_in("order", rule.family()).unwrap_or(usize::MAX);
    let mut offered: Vec<Rule> = Vec::new();
    for rule in rules() {
        if appearance::place_in("hidden", rule.family()).is_none() {
            let own = (place(&rule), games::place(&rule.game));
            let comes_first = |it: &Rule| (place(it), games::place(&it.game)) <= own;
            offered.insert(offered.partition_point(comes_first), rule);
        }
    }
    offered
}

/// Why there is no list.
pub(super) fn failure() -> Option<ApiError> {
    RULES.with(|rules| rules.read().as_ref().err().cloned())
}

pub(super) fn rule(id: &RuleId) -> Option<Rule> {
    RULES.with(|rules| {
        rules
            .read()
            .iter()
            .flatten()
            .find(|rule| rule.id == *id)
            .cloned()
    })
}

pub(super) fn rule_name(id: &RuleId) -> String {
    let names = rule(id).map_or_else(|| retired_names(id), |rule| rule.names);
    localised(&names).to_owned()
}

/// Empty until the server has answered.
fn retired_names(id: &RuleId) -> Localised {
    let retired = RETIRED.with(Clone::clone);
    if let Some((_, names)) = retired.read().iter().find(|it| it.0 == *id) {
        return names.clone();
    }
    // Until the list has come, any rule may be on it.
    if RULES.with(|rules| rules.read().as_ref().is_ok_and(Vec::is_empty)) {
        return Localised::default();
    }
    let (id, place) = (id.clone(), retired.read_untracked().len());
    retired
        .write_untracked()
        .push((id.clone(), Localised::default()));
    spawn_local(async move {
        let unknown = |_| Localised::new("已停用的玩法", "A retired game");
        let names = api::rule(&id).await.map_or_else(unknown, |rule| rule.names);
        if let Some(known) = retired.write().get_mut(place) {
            known.1 = names;
        }
    });
    Localised::default()
}

/// Each rule's id and name, for a dropdown.
pub(super) fn options() -> Vec<(String, String)> {
    let option = |rule: Rule| (rule.id.to_string(), localised(&rule.names).to_owned());
    offered().into_iter().map(option).collect()
}
