//! A game's chapters under a list of their titles, for the rules page and for a table's menu.

use leptos::html::H2;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{RuleRevision, script};

use super::catalogue;
use crate::games::guide::Chapters;
use crate::games::{self, house_rules};
use crate::platform::i18n::{localised, t};
use crate::platform::{api, prefs};
use crate::widgets::{button, group, keyed, nothing, text, words};

/// Nothing, for a game that has no guide.
pub(super) fn chapters(rule: RuleRevision) -> AnyView {
    match rule.game.as_str() {
        script::GAME => fetched(rule),
        game => written(game, rule.config_json),
    }
}

/// `source` is what the game's guide writes its chapters from.
pub(super) fn written(game: &str, source: Json) -> AnyView {
    let Some(guide) = games::guide(game) else {
        return nothing();
    };
    guide
        .chapters
        .show(move |write| listed(write, source.clone()))
}

/// The server runs a logic file's `rulesPage`.
fn fetched(rule: RuleRevision) -> AnyView {
    let listed = untrack(|| catalogue::rule(&rule.id.as_str().into()));
    let knobs = listed.as_ref().map(house_rules::of).unwrap_or_default();
    let chosen = house_rules::unusual(&knobs, &house_rules::configured(&rule.config_json));
    let asked = StoredValue::new((rule.id, (!chosen.is_empty()).then(|| Json::of(&chosen))));
    let page = RwSignal::new(None);
    let fetch = move || {
        let (id, chosen) = asked.get_value();
        page.set(None);
        spawn_local(async move {
            page.try_set(Some(api::rules_page(&id, chosen.as_ref()).await));
        });
    };
    fetch();
    keyed(
        move || page.get(),
        move |page| match page {
            None => text("p", "notice soft patient", t("正在加载……", "Loading…")),
            Some(Ok(page)) => written(script::GAME, page),
            Some(Err(error)) => {
                let cause = text("p", "problem grow", words(move || api::explain(&error)));
                let again = button("button", t("再试一次", "Try again"), fetch);
                group("div", "row", vec![cause, again])
            }
        },
    )
}

fn listed(write: Chapters, source: Json) -> AnyView {
    keyed(prefs::get, move |_| {
        let (mut contents, mut sections) = (Vec::new(), Vec::new());
        for chapter in write(&source).unwrap_or_default() {
            let (title, heading) = (localised(&chapter.title).to_owned(), NodeRef::<H2>::new());
            contents.push(button("button", title.clone(), move || {
                if let Some(heading) = heading.get_untracked() {
                    _ = heading.focus();
                    heading.scroll_into_view();
                }
            }));
            let mut parts =
                vec![view! { <h2 tabindex="-1" node_ref=heading>{title}</h2> }.into_any()];
            parts.extend(chapter.body);
            sections.push(group("section", "stack", parts));
        }
        if sections.is_empty() {
            return nothing();
        }
        if sections.len() > 1 {
            let label = t("目录", "Contents").get();
            let contents = view! { <nav class="row" aria-label=label>{contents}</nav> };
            sections.insert(0, contents.into_any());
        }
        group("div", "guide", sections)
    })
}
