//! A game's chapters under a list of their titles, for the rules page and for a table's menu.

use leptos::html::H2;
use leptos::prelude::*;
use paizhuo_shared::Json;

use crate::games;
use crate::games::guide::Chapters;
use crate::platform::i18n::t;
use crate::platform::prefs;
use crate::widgets::{button, group, keyed, nothing};

/// Nothing, for a game that has no guide.
pub(super) fn chapters(game: &str, config: Json) -> AnyView {
    let Some(guide) = games::guide(game) else {
        return nothing();
    };
    guide
        .chapters
        .show(move |write| listed(write, config.clone()))
}

fn listed(write: Chapters, config: Json) -> AnyView {
    keyed(prefs::get, move |_| {
        let (mut contents, mut sections) = (Vec::new(), Vec::new());
        for chapter in write(&config).unwrap_or_default() {
            let (title, heading) = (chapter.title, NodeRef::<H2>::new());
            contents.push(button("button", title, move || {
                if let Some(heading) = heading.get_untracked() {
                    _ = heading.focus();
                    heading.scroll_into_view();
                }
            }));
            let mut parts =
                vec![view! { <h2 tabindex="-1" node_ref=heading>{title.get()}</h2> }.into_any()];
            parts.extend(chapter.body);
            sections.push(group("section", "stack", parts));
        }
        let contents =
            view! { <nav class="row" aria-label=t("目录", "Contents").get()>{contents}</nav> };
        sections.insert(0, contents.into_any());
        group("div", "guide", sections)
    })
}
