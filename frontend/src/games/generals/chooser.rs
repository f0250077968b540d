//! Choosing the deck to bring: a starter deck, or one of the player's own.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::generals::{Config, Generals};
use paizhuo_shared::protocol::Rule;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::builder::{Desk, builder};
use super::decks::{self, Deck, MOST_DECKS, Pick, Shelf};
use super::face::CardFace;
use crate::games::loadout::{Kit, Loadouts};
use crate::platform::i18n::{Text, localised, t, tf};
use crate::platform::part::Part;
use crate::platform::toast::toast;
use crate::widgets::{Icon, button, dynamic, group, icon_button, keyed, nothing, text};

pub(super) const LOADOUTS: Loadouts = Loadouts {
    title: t("牌组", "Deck"),
    offered: |_| true,
    current: Part::new("generals", current),
    kit: Part::new("generals-kit", &KIT),
    editor: Part::new("generals-editor", editor),
};

const KIT: Kit = Kit {
    summary,
    portrait: |_, _| None,
    about: |_, _, _| None,
};

const RANDOM: Text = t("随机一套预设牌组", "A random starter deck");

fn config_of(rule: &Rule) -> Option<Config> {
    Generals::config(&rule.config_json).ok()
}

fn current(rule: &Rule, _rated: bool) -> Option<Json> {
    Some(Json::of(&Shelf::of(&rule.id).loadout(&config_of(rule)?)))
}

fn summary(rule: &Rule, _rated: bool) -> Option<AnyView> {
    let shelf = Shelf::of(&rule.id);
    let known = config_of(rule).and_then(|config| Some((shelf.deck(&config, shelf.pick)?, config)));
    let line = match known {
        None => RANDOM.get().to_owned(),
        Some((deck, config)) if deck.fault(&config).is_some() => {
            tf!(
                "“{}”没组完，先用预设牌组",
                "{} is unfinished, so a starter deck stands in",
                deck.title()
            )
        }
        Some((deck, _)) => deck.title(),
    };
    Some(text("span", "deck-summary small", line))
}

fn editor(rule: &Rule) -> AnyView {
    let Some(config) = config_of(rule) else {
        return nothing();
    };
    let rule = StoredValue::new(rule.id.clone());
    let desk = Desk {
        rule,
        config: StoredValue::new(config),
        shelf: Memo::new(move |_| Shelf::of(&rule.read_value())),
        open: RwSignal::new(None),
    };
    // Another device may take a deck away, and so close it.
    let screen = move || {
        let count = desk.shelf.read().decks.len();
        (desk.open.get().filter(|index| *index < count), count)
    };
    keyed(screen, move |(open, count)| {
        let parts = open.map_or_else(|| desk.list(count), |index| builder(desk, index));
        request_animation_frame(start_again);
        group("div", "stack", parts)
    })
}

/// The button that led to this screen has gone, so the dialog takes the focus, at its top.
fn start_again() {
    let find = |selector| document().query_selector(selector).ok().flatten();
    if let Some((dialog, body)) = find(".dialog").zip(find(".dialog-body")) {
        body.set_scroll_top(0);
        _ = dialog.unchecked_ref::<HtmlElement>().focus();
    }
}

impl Desk {
    fn list(self, own: usize) -> Vec<AnyView> {
        let starters = (0..self.config.read_value().decks.len()).map(Pick::Starter);
        let picks = (0..own)
            .map(Pick::Own)
            .chain(starters)
            .chain([Pick::Random]);
        let new = icon_button(
            "button",
            Icon::PLUS,
            t("新建牌组", "New deck"),
            move || self.begin(Deck::default()),
        );
        vec![
            group(
                "ul",
                "deck-list",
                picks.map(|pick| self.row(pick)).collect(),
            ),
            new,
        ]
    }

    fn begin(self, deck: Deck) {
        let count = self.shelf.read_untracked().decks.len();
        if count >= MOST_DECKS {
            return toast(untrack(|| {
                tf!(
                    "最多保存 {MOST_DECKS} 套牌组，请先删掉一套。",
                    "You can keep {MOST_DECKS} decks. Delete one first."
                )
            }));
        }
        self.change(&|shelf, _| shelf.decks.push(deck.clone()));
        self.open.set(Some(count));
        self.change(&|shelf, config| {
            if deck.fault(config).is_none() {
                shelf.pick = Pick::Own(count);
            }
        });
    }

    fn row(self, pick: Pick) -> AnyView {
        let deck = move || self.shelf.read().deck(&self.config.read_value(), pick);
        let about = dynamic(move || about(&self.config.read_value(), pick, deck()));
        let option = view! {
            <button
                type="button"
                class="deck-option"
                aria-pressed=move || (self.shelf.read().pick == pick).to_string()
                on:click=move |_| self.change(&|shelf, _| shelf.pick = pick)
            >
                {about}
            </button>
        };
        let tool = match pick {
            Pick::Random => nothing(),
            Pick::Own(index) => button("button", t("编辑", "Edit"), move || {
                self.open.set(Some(index))
            }),
            Pick::Starter(_) => button("button", t("复制", "Copy"), move || {
                let mut deck = untrack(deck).unwrap_or_default();
                deck.rename(&untrack(|| tf!("我的{}", "My {}", deck.name)));
                self.begin(deck);
            }),
        };
        group("li", "", vec![option.into_any(), tool])
    }
}

/// A deck's dearest card, its name, and its plan or what it lacks.
fn about(config: &Config, pick: Pick, deck: Option<Deck>) -> AnyView {
    let Some(deck) = deck else {
        return text("b", "", RANDOM);
    };
    let dearest = decks::counted(config, &deck.cards)
        .pop()
        .and_then(|(id, _)| config.card(id));
    let starter = match pick {
        Pick::Starter(index) => config.decks.get(index),
        _ => None,
    };
    let note = match (deck.fault(config), starter) {
        (Some(fault), _) => text("small", "problem", fault),
        (_, Some(starter)) => text("small", "soft", localised(&starter.description).to_owned()),
        _ => text("small", "soft", tf!("{} 张", "{} cards", deck.cards.len())),
    };
    let words = group("span", "grow", vec![text("b", "", deck.title()), note]);
    (dearest.map(|card| CardFace::of(card).view()), words).into_any()
}
