//! Picking three heroes. A whole squad is kept at once.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::tactics::{Config, Hero, Id, SQUAD, Slot, Squad, Tactics};
use paizhuo_shared::protocol::Rule;

use super::token::paint_figure;
use super::words;
use crate::games::loadout::{Kit, Loadouts};
use crate::platform::growth::saved;
use crate::platform::i18n::{t, tf};
use crate::platform::part::Part;
use crate::stage::drawing;
use crate::widgets::{dynamic, group, nothing, text};

pub(super) const LOADOUTS: Loadouts = Loadouts {
    title: t("选英雄", "Heroes"),
    offered: |_| true,
    current: Part::new("tactics", |rule, _| {
        Some(Json::of(&squad(rule, &config_of(rule)?)))
    }),
    kit: Part::new("tactics-kit", &KIT),
    editor: Part::new("tactics-editor", editor),
};

const KIT: Kit = Kit {
    summary,
    portrait: |rule, id| {
        Some(portrait(
            config_of(rule)?.hero(id.to_owned().try_into().ok()?)?,
            "",
        ))
    },
    about: |_, _, _| None,
};

fn config_of(rule: &Rule) -> Option<Config> {
    Tactics::config(&rule.config_json).ok()
}

fn key(rule: &Rule) -> String {
    format!("loadout.{}", rule.id)
}

/// The one that the player last picked, while the rule still allows it.
fn squad(rule: &Rule, config: &Config) -> Squad {
    let kept = saved::get::<Squad>(&key(rule)).filter(|squad| squad.check(config).is_ok());
    kept.unwrap_or_else(|| config.default_loadout.clone())
}

pub(super) fn portrait(hero: &Hero, class: &'static str) -> AnyView {
    drawing(class, (100, 100), &|pen, rect| {
        paint_figure(pen, rect, hero.figure, true)
    })
}

fn summary(rule: &Rule, _rated: bool) -> Option<AnyView> {
    let config = config_of(rule)?;
    Some(strip(&config, &squad(rule, &config)))
}

fn strip(config: &Config, squad: &Squad) -> AnyView {
    let heroes = || squad.heroes.iter().filter_map(|id| config.hero(*id));
    let mut parts: Vec<_> = heroes().map(|hero| portrait(hero, "")).collect();
    let names = words::list(heroes().map(|hero| words::name(&hero.name).to_owned()));
    parts.push(text("span", "visually-hidden", names));
    group("span", "gear-strip", parts)
}

/// A fourth hero takes the place of the one that was picked first.
fn toggle(squad: &mut Squad, hero: Id) {
    if squad.heroes.contains(&hero) {
        return squad.heroes.retain(|picked| *picked != hero);
    }
    squad.heroes.push(hero);
    squad
        .heroes
        .drain(..squad.heroes.len().saturating_sub(SQUAD));
}

fn editor(rule: &Rule) -> AnyView {
    let Some(config) = config_of(rule) else {
        return nothing();
    };
    let (draft, key) = (
        RwSignal::new(squad(rule, &config)),
        StoredValue::new(key(rule)),
    );
    let option = |hero: &Hero| {
        let (id, hero) = (hero.id, hero.clone());
        let press = move |_| {
            draft.update(|squad| toggle(squad, id));
            if draft.read_untracked().heroes.len() == SQUAD {
                saved::set(&key.read_value(), &draft.get_untracked());
            }
        };
        view! {
            <button
                type="button"
                class="gear-option hero-option"
                data-hero=String::from(id)
                aria-pressed=move || draft.read().heroes.contains(&id).to_string()
                on:click=press
            >
                {vec![portrait(&hero, ""), dynamic(move || facts(&hero))]}
            </button>
        }
        .into_any()
    };
    let options = group(
        "div",
        "hero-options",
        config.heroes.iter().map(option).collect(),
    );
    let standing = dynamic(move || {
        let draft = draft.read();
        let (class, words) = match SQUAD.saturating_sub(draft.heroes.len()) {
            0 => (
                "small gain",
                tf!(
                    "已保存。开局时按这个顺序从左到右站。",
                    "Saved. They start in this order, from the left."
                ),
            ),
            more => (
                "small problem",
                tf!(
                    "再选 {more} 位。还没保存。",
                    "Choose {more} more. Not saved yet."
                ),
            ),
        };
        group(
            "div",
            "",
            vec![strip(&config, &draft), text("p", class, words)],
        )
    });
    let standing =
        view! { <div class="gear-standing hero-standing" role="status">{standing}</div> };
    group("div", "stack", vec![standing.into_any(), options])
}

pub(super) fn build(hero: &Hero) -> String {
    tf!(
        "生命 {}，移动 {}",
        "Health {}, move {}",
        hero.health,
        hero.steps
    )
}

fn facts(hero: &Hero) -> AnyView {
    let mut parts = vec![
        text("b", "", words::name(&hero.name).to_owned()),
        text("span", "tag", build(hero)),
    ];
    parts.extend(Slot::ALL.map(|slot| text("small", "", words::named_ability(hero.ability(slot)))));
    group("span", "gear-facts", parts)
}
