//! Games in JavaScript: what is in service, what went wrong, and uploading another.

use leptos::prelude::*;
use paizhuo_shared::protocol::{
    ApiError, ErrorCode, LogicFile, LogicOrigin, LogicUpload, ScriptNote,
};
use web_sys::File;

use super::{Listing, Tab, calls, entry, moment, place};
use crate::platform::api;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::toast::toast;
use crate::widgets::{file_button, group, read_text, several, text, words};

pub(super) const TAB: Tab = Tab {
    slug: "logic-files",
    name: t("逻辑文件", "Logic files"),
    view,
};

const FILES: &str = "admin/logic-files";

fn view() -> AnyView {
    let list = Listing::new(|| FILES.to_owned());
    list.keep_fresh();
    let refusal = RwSignal::new(None::<ApiError>);
    let chosen = move |file: File| {
        list.change(async move {
            refusal.try_set(upload(&file).await.err());
            Ok(())
        });
    };
    let advice = t(
        "一个 JavaScript 文件就是一个游戏。上传同名文件会添加新版本，正在打的牌局不受影响。",
        "One JavaScript file is one game. A file of the same name adds a revision, and rounds in play keep theirs.",
    );
    let problem = words(move || {
        refusal.get().map_or_else(String::new, |error| {
            let cause = match error.code {
                ErrorCode::BadRequest => error.message,
                _ => api::explain(&error),
            };
            tf!("没有上传：{cause}", "Not uploaded: {cause}")
        })
    });
    several(vec![
        text("p", "soft small", advice),
        group(
            "div",
            "row",
            vec![file_button(t("上传文件", "Upload a file"), ".js", chosen)],
        ),
        view! { <p class="problem" role="alert">{problem}</p> }.into_any(),
        list.view(t("还没有逻辑文件。", "There are no logic files."), row),
    ])
}

async fn upload(file: &File) -> Result<(), ApiError> {
    let source = read_text(file, 1).await;
    let upload = LogicUpload {
        file: file.name(),
        source: source.map_err(|cause| ApiError::new(ErrorCode::BadRequest, cause))?,
    };
    let LogicFile { file, .. } = calls::post(FILES, &upload).await?;
    toast(untrack(|| tf!("{file} 已上线", "{file} is in service")));
    Ok(())
}

fn row(file: LogicFile) -> AnyView {
    let origin = match file.origin {
        LogicOrigin::Shipped => t("内置", "Built in"),
        LogicOrigin::Folder => t("来自文件夹", "From the folder"),
        LogicOrigin::Stored => t("存在数据库中", "In the database"),
    };
    let state = match file.revision {
        Some(revision) => tf!("第 {revision} 版", "Revision {revision}"),
        None => tf!("未能加载", "Never loaded"),
    };
    let rule = file.revision.map(|_| {
        let path = format!("rules/{}", calls::segment(file.rule_id.as_str()));
        place::link(
            "button",
            path,
            || None,
            vec![text("span", "", t("查看规则", "Its rule"))],
        )
    });
    let notes = vec![file.rule_id.to_string(), origin.get().to_owned(), state];
    let mut parts = vec![entry(file.file, notes, rule.into_iter().collect())];
    parts.extend(file.load_error.map(|error| {
        let said = tf!("无法加载：{error}", "It does not load: {error}");
        text("p", "problem small console-under", said)
    }));
    parts.extend(lines(t("最近的错误", "Latest errors"), &file.errors));
    parts.extend(lines(t("最近的输出", "Latest output"), &file.log));
    several(parts)
}

/// Newest first.
fn lines(title: Text, notes: &[ScriptNote]) -> Option<AnyView> {
    let lines: Vec<_> = (notes.iter().rev())
        .map(|note| format!("{}  {note}", moment(note.time)))
        .collect();
    let shown = view! {
        <div class="console-under">
            {text("p", "field-name", title)}
            <pre class="console-code console-lines" tabindex="0">{lines.join("\n")}</pre>
        </div>
    };
    (!notes.is_empty()).then(|| shown.into_any())
}
