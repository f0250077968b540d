//! How this browser's player likes things shown, kept in storage and mirrored on `<html>` for the styles.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::platform::i18n::{self, Language};
use crate::platform::{embed, storage};

const KEY: &str = "prefs";
const DARK: &str = "(prefers-color-scheme: dark)";
const STILL: &str = "(prefers-reduced-motion: reduce)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Theme {
    /// As the device has it.
    Auto,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cloth {
    Green,
    Blue,
    Wine,
}

/// The pattern on the back of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Back {
    Lattice,
    Waves,
    Coin,
}

impl Cloth {
    /// As the styles know it.
    pub(crate) fn name(self) -> &'static str {
        ["green", "blue", "wine"][self as usize]
    }
}

impl Back {
    pub(crate) fn name(self) -> &'static str {
        ["lattice", "waves", "coin"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Prefs {
    pub(crate) language: Language,
    pub(crate) theme: Theme,
    pub(crate) cloth: Cloth,
    pub(crate) back: Back,
    pub(crate) large_print: bool,
    pub(crate) colour_names: bool,
    pub(crate) reduced_motion: bool,
    pub(crate) sound: bool,
    /// Plays are called aloud. `None` until the player has used this switch or that for sound.
    pub(crate) calls: Option<bool>,
    pub(crate) vibration: bool,
    /// The tab's title says when it is one's turn.
    pub(crate) title_alert: bool,
    /// Claim windows wait for this player. `None` until they have been asked.
    pub(crate) always_wait: Option<bool>,
}

impl Prefs {
    /// Somebody who has switched sound off is not surprised by speech.
    pub(crate) fn calls(self) -> bool {
        self.calls.unwrap_or(self.sound)
    }
}

impl Default for Prefs {
    fn default() -> Self {
        let browser = window().navigator().language().unwrap_or_default();
        Self {
            language: Language::nearest(&browser),
            theme: Theme::Auto,
            cloth: Cloth::Green,
            back: Back::Lattice,
            calls: None,
            large_print: false,
            colour_names: false,
            reduced_motion: false,
            sound: true,
            vibration: true,
            title_alert: true,
            always_wait: None,
        }
    }
}

thread_local! {
    static PREFS: ArcRwSignal<Prefs> = ArcRwSignal::new(storage::get(KEY).unwrap_or_default());
}

/// Reactive. By the time a reader runs again, the CSS tokens already have their new values.
pub(crate) fn get() -> Prefs {
    PREFS.with(Get::get)
}

pub(crate) fn update(change: impl FnOnce(&mut Prefs)) {
    let mut prefs = untrack(get);
    change(&mut prefs);
    storage::set(KEY, &prefs);
    apply(prefs);
}

/// Whether things may move: neither the player nor the device has asked for stillness. Reactive.
pub(crate) fn motion() -> bool {
    !get().reduced_motion && !device_has(STILL)
}

/// Applies what is stored, or what a frame was given, and follows the device's own settings from then on.
pub(crate) fn start() {
    let mut prefs = untrack(get);
    if embed::is_framed() {
        prefs.language =
            embed::option("lang").map_or(prefs.language, |tag| Language::nearest(&tag));
        prefs.theme = match embed::option("theme").as_deref() {
            Some("auto") => Theme::Auto,
            Some("light") => Theme::Light,
            Some("dark") => Theme::Dark,
            _ => prefs.theme,
        };
    }
    apply(prefs);
    let listener = Closure::<dyn Fn()>::new(|| apply(untrack(get))).into_js_value();
    for query in [DARK, STILL] {
        if let Ok(Some(list)) = window().match_media(query) {
            list.set_onchange(Some(listener.unchecked_ref()));
        }
    }
}

fn device_has(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

fn apply(prefs: Prefs) {
    let dark = prefs.theme == Theme::Dark || (prefs.theme == Theme::Auto && device_has(DARK));
    let still = prefs.reduced_motion || device_has(STILL);
    if let Some(root) = document().document_element() {
        for (name, value) in [
            ("lang", prefs.language.tag()),
            ("data-theme", if dark { "dark" } else { "light" }),
            (
                "data-print",
                if prefs.large_print { "large" } else { "normal" },
            ),
            ("data-cloth", prefs.cloth.name()),
            ("data-back", prefs.back.name()),
            ("data-motion", if still { "reduced" } else { "full" }),
        ] {
            _ = root.set_attribute(name, value);
        }
    }
    tint_browser();
    if untrack(i18n::language) != prefs.language {
        i18n::set_language(prefs.language);
    }
    PREFS.with(|current| current.set(prefs));
}

/// Gives the browser's own bars the paper's colour.
fn tint_browser() -> Option<()> {
    let style = window()
        .get_computed_style(&document().document_element()?)
        .ok()??;
    let paper = style.get_property_value("--paper").ok()?;
    let meta = document().query_selector("meta[name=theme-color]").ok()??;
    meta.set_attribute("content", paper.trim()).ok()
}
