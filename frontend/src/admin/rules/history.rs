//! A rule's revisions. Going back to one makes it the draft, since no revision is ever changed.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Revision, RuleDraft};

use super::editing::Editor;
use super::{draft, record};
use crate::admin::{Listing, entry, moment};
use crate::platform::i18n::{t, tf};
use crate::platform::toast::toast;
use crate::widgets::{button, group, text};

pub(super) fn view(editor: Editor) -> AnyView {
    let path = format!(
        "{}/revisions?perPage=5",
        record(&editor.base.read_value().id)
    );
    let list = Listing::new(move || path.clone());
    let rows = list.view(
        t("还没有版本。", "There are no revisions."),
        move |revision| row(revision, editor),
    );
    let title = text("h3", "", t("历史版本", "Revisions"));
    group("section", "stack", vec![title, rows])
}

fn row(revision: Revision, editor: Editor) -> AnyView {
    let number = revision.revision;
    let mut notes = vec![moment(revision.created)];
    notes.extend(
        revision
            .built_in
            .then(|| t("随程序提供", "Came with Paizhuo").get().to_owned()),
    );
    let mut actions = Vec::new();
    if number != editor.base.read_value().revision {
        actions.push(button(
            "button",
            t("载入草稿", "Use as draft"),
            move || {
                editor.draft.fill(&RuleDraft {
                    back_to: Some(number),
                    ..draft::start(&revision, false)
                });
                toast(tf!(
                    "草稿已换成第 {number} 版，发布后生效。",
                    "The draft is now revision {number}. Publish it to go back."
                ));
            },
        ));
    }
    entry(tf!("第 {number} 版", "Revision {number}"), notes, actions)
}
