//! A tile for each game. Its picture starts a round against bots, and its name leads to its own page.

use leptos::prelude::*;
use paizhuo_shared::protocol::Rule;

use super::start::Starter;
use crate::pages::catalogue;
use crate::pages::variants;
use crate::platform::api;
use crate::platform::i18n::{localised, t};
use crate::platform::route::Route;
use crate::widgets::{Icon, button, dynamic, emblem, group, icon, initial, link, text};

/// More tiles than this stand in narrower columns.
const FEW: usize = 8;

pub(super) fn shelf(starter: Starter) -> AnyView {
    dynamic(move || {
        if let Some(error) = catalogue::failure() {
            let again = button("button", t("再试一次", "Try again"), catalogue::refresh);
            return group(
                "div",
                "panel row",
                vec![text("p", "grow", api::explain(&error)), again],
            );
        }
        let rules = variants::one_of_each_game().into_iter();
        let tiles: Vec<_> = rules.map(|rule| tile(rule, starter)).collect();
        let class = if tiles.len() > FEW {
            "shelf many"
        } else {
            "shelf"
        };
        group("ul", class, tiles)
    })
}

fn tile(rule: Rule, starter: Starter) -> AnyView {
    let name = localised(&rule.names).to_owned();
    let mut picture = vec![emblem(&rule)];
    // Logic files that ask for none all have the same one.
    picture.extend((rule.logic_file.is_some() && rule.emblem.is_none()).then(|| initial(&name)));
    let more = vec![
        text("span", "", name),
        text(
            "span",
            "visually-hidden",
            t("：更多玩法", ": more ways to play"),
        ),
        icon(Icon::NEXT),
    ];
    let more = link("tile-name", Route::Game(rule.id.clone()).href(), more);
    let play = starter.button("tile-play", rule, picture);
    group("li", "game-tile", vec![play, more])
}
