//! The console's one dialog, which any tab can open.

use std::cell::Cell;

use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::platform::i18n::{Text, t};
use crate::platform::toast::toast;
use crate::widgets::{button, confirm, copy_from, dialog, group, keyed, nothing, text};

type Build = Box<dyn FnOnce() -> AnyView>;

thread_local! {
    static NEXT: Cell<Option<Build>> = const { Cell::new(None) };
    static CHANGES: ArcRwSignal<u32> = ArcRwSignal::new(0);
}

pub(super) fn host() -> AnyView {
    keyed(
        || CHANGES.with(Get::get),
        |_| NEXT.take().map_or_else(nothing, |build| build()),
    )
}

fn show(build: Option<Build>) {
    NEXT.set(build);
    CHANGES.with(|count| count.update(|count| *count = count.wrapping_add(1)));
}

fn close() {
    show(None);
}

/// Asks before something that is hard to undo.
pub(super) fn ask(title: Text, consequence: Text, proceed: impl Fn() + 'static) {
    show(Some(Box::new(move || {
        confirm(title, consequence, close, proceed)
    })));
}

/// Shows a secret or a link, to be passed on.
pub(super) fn show_copyable(title: Text, note: Text, secret: String) {
    show(Some(Box::new(move || {
        let field = NodeRef::<Input>::new();
        let input = view! {
            <input class="input grow console-mono" readonly value=secret aria-label=title.live() node_ref=field />
        };
        let copy = button("button primary", t("复制", "Copy"), move || {
            let Some(field) = field.get_untracked() else {
                return;
            };
            spawn_local(async move {
                let said = match copy_from(&field).await {
                    true => t("已复制", "Copied"),
                    false => t("请手动复制", "Copy it by hand"),
                };
                toast(untrack(|| said.get()).to_owned());
            });
        });
        let row = group("div", "row", vec![input.into_any(), copy]);
        dialog(title, close, vec![text("p", "", note), row])
    })));
}
