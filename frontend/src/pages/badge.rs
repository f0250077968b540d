//! The badge on the page of a game with gear, which leads to the rewards, and the signs that their screens share with it.

use std::sync::Arc;

use leptos::prelude::*;

use super::goods;
use crate::platform::growth::{self, Standing, saved};
use crate::platform::i18n::{Text, t};
use crate::platform::route::{Route, Section};
use crate::widgets::{dynamic, group, keyed, link, nothing, text, when};

pub(super) const TITLE: Text = t("奖励", "Rewards");

/// The saved value that puts the badge and the line under results away.
pub(super) const QUIET: &str = "quiet_rewards";

pub(super) fn is_quiet() -> bool {
    !growth::is_in_sight() || saved::get(QUIET) == Some(true)
}

pub(super) fn gold(class: &'static str) -> AnyView {
    // A new element for each amount, so that it pops.
    let amount = || growth::standing().map_or(0, |it| it.profile.gold);
    keyed(amount, move |amount| text("b", class, amount.to_string()))
}

pub(super) fn badge() -> AnyView {
    let face = || {
        let dot = live(|it| red_dot(Section::ALL.into_iter().any(|section| it.has_dot(section))));
        let name = text("span", "", TITLE);
        let href = Route::Rewards(Section::Today).href();
        link(
            "button quiet purse-badge",
            href,
            vec![goods::coin(), name, gold("pop"), dot],
        )
    };
    when(|| growth::standing().is_some() && !is_quiet(), face)
}

/// A view that follows the profile, and is empty while progression is off.
pub(super) fn live(build: impl Fn(&Standing) -> AnyView + Send + 'static) -> AnyView {
    fn erased(build: Box<dyn Fn(&Standing) -> AnyView + Send>) -> AnyView {
        dynamic(move || growth::standing().map_or_else(nothing, |it: Arc<Standing>| build(&it)))
    }
    erased(Box::new(build))
}

pub(super) fn red_dot(shown: bool) -> AnyView {
    if !shown {
        return nothing();
    }
    let meaning = text(
        "span",
        "visually-hidden",
        t("（有可领取或升级的）", " (something is ready)"),
    );
    group("span", "red-dot", vec![meaning])
}
