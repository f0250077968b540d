//! The user's loadout for a rule in one line, which opens its game's editor.

use leptos::ev;
use leptos::portal::Portal;
use leptos::prelude::*;
use paizhuo_shared::protocol::Rule;

use crate::games;
use crate::games::loadout::Kit;
use crate::platform::i18n::t;
use crate::widgets::{button, dialog, dynamic, element, group, nothing, several, text, when};

/// Nothing, for a rule that leaves no choice. It is only shown, and not offered, unless `editable()`.
pub(super) fn loadout_line(
    rule: Rule,
    rated: bool,
    editable: impl Fn() -> bool + Send + Sync + 'static,
) -> AnyView {
    let Some(game) = games::loadouts(&rule.game).filter(|game| (game.offered)(&rule)) else {
        return nothing();
    };
    let (id, rule) = (rule.id.to_string(), StoredValue::new(rule));
    let open = RwSignal::new(false);
    let summary = move |kit: &'static Kit| {
        dynamic(move || (kit.summary)(&rule.read_value(), rated).unwrap_or_else(nothing))
    };
    let summary = group("span", "grow", vec![game.kit.show_or(nothing, summary)]);
    // In the body, since a dialog would be clipped and styled by what is around the line.
    let editor = move || {
        let close = move || _ = open.try_set(false);
        let body = move || {
            let done = button("button primary big", t("完成", "Done"), close);
            let editor = game.editor.show(move |editor| editor(&rule.read_value()));
            dialog(game.title, close, vec![editor, done])
        };
        view! { <Portal>{untrack(body)}</Portal> }.into_any()
    };
    let line = element("button", "loadout-line")
        .attr("type", "button")
        .attr("data-loadout", &id)
        .attr("aria-haspopup", "dialog")
        .flag("disabled", move || !editable())
        .on(ev::click, move |_| open.set(true))
        .holding(vec![summary, text("b", "", game.title)]);
    several(vec![line, when(move || open.get(), editor)])
}
