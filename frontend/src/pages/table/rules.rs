//! The rules as this table plays them, to read without leaving it.

use leptos::prelude::*;

use super::Screen;
use crate::pages::catalogue;
use crate::pages::chapters::chapters;
use crate::platform::i18n::localised;
use crate::widgets::{keyed, nothing, text, words};

pub(super) fn rules(screen: Screen) -> Vec<AnyView> {
    let listed = move || catalogue::rule(&screen.session.table.read().as_ref()?.rule_id);
    // A round keeps the revision that it was dealt under, and the next one takes the newest.
    let played = move || {
        let dealt = screen.session.round.get().map(|round| round.rule);
        let next = || {
            let house_rules = screen.of_table(|table| table.house_rules.clone());
            listed()?
                .pinned()
                .with_house_rules(house_rules.as_ref())
                .ok()
        };
        if screen.session.in_play() {
            dealt
        } else {
            next().or(dealt)
        }
    };
    let about = words(move || {
        let description = listed().map(|rule| localised(&rule.descriptions).to_owned());
        description.unwrap_or_default()
    });
    let body = keyed(played, |rule| rule.map_or_else(nothing, chapters));
    vec![text("p", "soft", about), body]
}
