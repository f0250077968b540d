//! A round's record as a file: opening one, and saving one.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::engine::RecordFault;
use wasm_bindgen::JsValue;
use web_sys::File;

use super::{Opened, fairness};
use crate::platform::address;
use crate::platform::i18n::{t, tf};
use crate::session;
use crate::widgets::{
    dynamic, file_button, group, read_text, save_from_server, save_json, text, words,
};

/// Far above any real record, and small enough for a phone to parse.
const LARGEST_MEGABYTES: u32 = 16;

/// Asks for a record file, which may also be dropped on the page.
pub(super) fn chooser(show: impl Fn(Opened) + Copy + 'static) -> AnyView {
    let problem = RwSignal::new(None);
    let open = move |file: Option<File>| {
        let Some(file) = file else { return };
        if file.size() > f64::from(LARGEST_MEGABYTES << 20) {
            return problem.set(Some(words(|| {
                tf!(
                    "这个文件超过 {LARGEST_MEGABYTES} MB，不是一份对局记录。",
                    "This file has over {LARGEST_MEGABYTES} MB, and is not a round's record."
                )
            })));
        }
        spawn_local(async move {
            match read(&file).await {
                Ok(opened) => show(opened),
                Err(fault) => {
                    _ = problem.try_set(Some(words(move || fairness::fault_in_words(&fault))))
                }
            }
        });
    };
    let listeners = [
        window_event_listener(ev::dragover, |event| event.prevent_default()),
        window_event_listener(ev::drop, move |event| {
            event.prevent_default();
            open(event.data_transfer().and_then(|data| data.files()?.get(0)));
        }),
    ];
    on_cleanup(|| listeners.into_iter().for_each(WindowListenerHandle::remove));
    let advice = t(
        "选一个从回放里下载的对局记录。它只在这台设备上验证和播放，不会上传。",
        "Choose a record that was downloaded from a replay. It is checked and played on this device, and is not uploaded.",
    );
    let complaint = dynamic(move || {
        let said = problem.get();
        said.map(|said| text("p", "problem", said)).into_any()
    });
    let parts = vec![
        text("h1", "", t("打开对局记录", "Open a record")),
        text("p", "soft", advice),
        file_button(
            t("选择文件", "Choose a file"),
            ".json,application/json",
            move |file| open(Some(file)),
        ),
        view! { <div role="alert">{complaint}</div> }.into_any(),
    ];
    group("div", "notice stack", parts)
}

async fn read(file: &File) -> Result<Opened, RecordFault> {
    let text = read_text(file, LARGEST_MEGABYTES).await;
    let text = text.map_err(|cause| RecordFault::Unreadable { cause })?;
    Opened::read(None, &text)
}

pub(super) fn download(opened: &Opened) -> Result<(), JsValue> {
    let (rule, commitment) = (&opened.record.rule.id, opened.record.commitment.to_string());
    let name = format!("paizhuo-{rule}-{commitment:.8}.json");
    match &opened.round {
        Some(round) if !session::is_local_round(round) => {
            save_from_server(
                &format!("rounds/{}/record", address::segment(round.as_str())),
                name,
            );
            Ok(())
        }
        _ => save_json(&name, opened.text.as_str()),
    }
}
