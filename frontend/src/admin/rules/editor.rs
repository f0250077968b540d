//! One rule's editor: its names, its config as a form or as text, a trial, and its revisions.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, List, ManagedRule, Revision, Rule, RuleDraft, RuleId};
use serde_json::Value;

use super::draft::{self, Draft};
use super::editing::Editor;
use super::{ALL, RECORDS, history, record, trial};
use crate::admin::explain::gloss;
use crate::admin::listing::{Fetched, loading};
use crate::admin::schema_form::Schema;
use crate::admin::{ask, calls, place};
use crate::platform::effect::effect;
use crate::platform::i18n::{localised, t, tf};
use crate::platform::toast::toast;
use crate::platform::{api, storage};
use crate::widgets::{
    Field, Icon, button, choice, dynamic, group, icon, keyed, nothing, several, text, when, words,
};

pub(super) fn view(id: RuleId, copying: bool) -> AnyView {
    let rules = Fetched::new(|| ALL.to_owned());
    // Not a view that follows the language, which would start the editor afresh.
    keyed(
        move || rules.get::<List<ManagedRule>>(),
        move |answer| match answer {
            None => loading(),
            Some(Err(error)) => rules.failure(&error),
            Some(Ok(list)) => match list.items.iter().find(|rule| rule.newest.id == id) {
                Some(rule) => open(&rule.newest, copying, &list.items),
                None => text("p", "empty", t("没有这个规则。", "There is no such rule.")),
            },
        },
    )
}

fn open(base: &Revision, copying: bool, all: &[ManagedRule]) -> AnyView {
    let (start, key) = (draft::start(base, copying), draft::key(base, copying));
    let kept = storage::get::<RuleDraft>(&key);
    let overtaken = kept
        .as_ref()
        .is_some_and(|kept| kept.based_on != start.based_on);
    let editor = Editor {
        draft: Draft::new(kept.as_ref().unwrap_or(&start)),
        base: StoredValue::new(base.clone()),
        start: StoredValue::new(start),
        copying,
        problem: RwSignal::new(None),
        busy: RwSignal::new(false),
    };
    effect(move || editor.draft.keep(&key, &editor.start.read_value()));

    // A rule that cannot be played has no schemas, but its game's other rules have the same.
    let playable = |rule: &&ManagedRule| rule.error.is_none() && rule.newest.game == base.game;
    let sibling = all
        .iter()
        .find(playable)
        .map_or(&base.id, |rule| &rule.newest.id);
    let path = format!("{}/schemas", record(sibling));
    let warning = t(
        "你留下这份草稿之后，规则又被改过。发布草稿会取代那些修改。",
        "The rule has been changed since you left this draft. Publishing it replaces those changes.",
    );
    several(vec![
        editor.head(),
        when(
            move || overtaken && editor.has_changes(),
            move || text("p", "console-warning", warning),
        ),
        editor.names(),
        editor.config(Fetched::new(move || path.clone())),
        trial::view(editor),
        if copying {
            nothing()
        } else {
            history::view(editor)
        },
        editor.foot(),
    ])
}

impl Editor {
    fn has_changes(self) -> bool {
        self.draft.differs(&self.start.read_value())
    }

    fn head(self) -> AnyView {
        let title = words(move || {
            let base = self.base.read_value();
            let (name, revision) = (localised(&base.names), base.revision);
            match self.copying {
                true => tf!("复制“{name}”", "A copy of {name}"),
                false => tf!("{name}，第 {revision} 版", "{name}, revision {revision}"),
            }
        });
        let back = vec![
            icon(Icon::BACK),
            text("span", "label", t("所有规则", "All rules")),
        ];
        let back = place::link("button quiet wordless", "rules".to_owned(), || None, back);
        group("div", "entry", vec![back, text("h2", "grow", title)])
    }

    fn names(self) -> AnyView {
        let Draft {
            id,
            names,
            descriptions,
            ..
        } = self.draft;
        let mut fields = vec![
            Field::optional(t("中文名称", "Name in Chinese"), "off", names[1]),
            Field::optional(t("英文名称", "Name in English"), "off", names[0]),
            Field::optional(
                t("中文简介", "Description in Chinese"),
                "off",
                descriptions[1],
            ),
            Field::optional(
                t("英文简介", "Description in English"),
                "off",
                descriptions[0],
            ),
        ];
        if self.copying {
            let label = t(
                "标识（不填则按名称生成）",
                "Id (made from the name if empty)",
            );
            fields.push(Field::optional(label, "off", id));
        }
        group("div", "panel console-pair", fields)
    }

    fn config(self, schemas: Fetched) -> AnyView {
        let draft = self.draft;
        let as_text = move || draft.text.read().is_some();
        let parts = keyed(
            move || schemas.get::<Value>(),
            move |answer| {
                let Some(answer) = answer else {
                    return loading();
                };
                let schema = answer
                    .ok()
                    .and_then(|all| Schema::of_form(all.get("config")?));
                let Some(schema) = schema else {
                    draft.edit_as_text();
                    return text_area(draft);
                };
                let modes = vec![
                    (false, t("表单", "Form").into()),
                    (true, t("文本", "Text").into()),
                ];
                // Reads the problem too, so that a refused switch puts the button back.
                let shown = move || self.problem.with(|_| as_text());
                let switch = move |to_text| match to_text {
                    true => draft.edit_as_text(),
                    false => self.complain(draft.edit_in_form().err()),
                };
                let body = keyed(as_text, move |as_text| match as_text {
                    true => text_area(draft),
                    false => draft.form.view(schema.clone()),
                });
                several(vec![
                    choice(t("设置", "Config"), modes, shown, switch),
                    body,
                ])
            },
        );
        group("div", "panel stack", vec![parts])
    }

    fn foot(self) -> AnyView {
        let problem = dynamic(move || {
            let Some(error) = self.problem.get() else {
                return nothing();
            };
            if !error.message.starts_with("config_json") {
                return text("p", "problem", api::explain(&error));
            }
            let cause = error
                .message
                .split_once(": ")
                .map_or("", |(_, cause)| cause);
            let usual = || {
                t("这样设置没法玩。", "The game cannot be played so.")
                    .get()
                    .to_owned()
            };
            several(vec![
                text("p", "problem", gloss(cause).unwrap_or_else(usual)),
                text("p", "small console-mono", error.message),
            ])
        });
        let discard = when(
            move || self.has_changes(),
            move || {
                button("button", t("放弃修改", "Discard"), move || {
                    self.discard()
                })
            },
        );
        let publish = button("button primary grow", t("发布", "Publish"), move || {
            self.attempt(self.publish());
        });
        view! {
            <div class="console-foot stack" aria-busy=move || self.busy.get().to_string()>
                <div class="console-complaint" role="alert">{problem}</div>
                {group("div", "row", vec![discard, publish])}
            </div>
        }
        .into_any()
    }

    fn discard(self) {
        let consequence = t(
            "还没发布的修改都会丢失。",
            "All that you have not published is lost.",
        );
        ask(
            t("放弃修改", "Discard the changes"),
            consequence,
            move || {
                // The back button may have closed the editor under the dialog.
                if let Some(start) = self.start.try_get_value() {
                    self.draft.fill(&start);
                    self.complain(None);
                }
            },
        );
    }

    fn publish(self) -> impl Future<Output = Result<(), ApiError>> {
        let written = untrack(|| self.draft.written(&self.start.read_value()));
        let base = self.base.get_value();
        async move {
            let rule: Rule = match self.copying {
                true => calls::post(RECORDS, &written).await?,
                false => calls::patch(&record(&base.id), &written).await?,
            };
            storage::remove(&draft::key(&base, self.copying));
            let revision = rule.revision;
            toast(untrack(|| {
                match !self.copying && revision == base.revision {
                    true => tf!("没有任何改动。", "Nothing was changed."),
                    false => tf!(
                        "第 {revision} 版已发布，从下一局起生效。",
                        "Revision {revision} is published, and holds from the next round."
                    ),
                }
            }));
            place::go("rules");
            Ok(())
        }
    }
}

fn text_area(draft: Draft) -> AnyView {
    view! {
        <textarea class="input console-mono console-text" spellcheck="false" autocapitalize="none" wrap="off"
            aria-label=t("设置的 JSON 文本", "The config as JSON").live()
            prop:value=move || draft.text.get().unwrap_or_default()
            on:input=move |event| draft.text.set(Some(event_target_value(&event))) />
    }
    .into_any()
}
