//! A round's record as a file: opening one, and saving one.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::engine::RecordFault;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use super::{Opened, fairness};
use crate::i18n::t;
use crate::widgets::{dynamic, group, save_json, text};

/// Far above any real record, and small enough for a phone to parse.
const LARGEST_MEGABYTES: u32 = 16;

/// Asks for a record file, which may also be dropped on the page.
pub(super) fn chooser(show: impl Fn(Opened) + Copy + 'static) -> AnyView {
    let problem = RwSignal::new(None);
    let open = move |file: Option<File>| {
        let Some(file) = file else { return };
        spawn_local(async move {
            match read(&file).await {
                Ok(opened) => show(opened),
                Err(fault) => _ = problem.try_set(Some(fault)),
            }
        });
    };
    let choose = move |event: ev::Event| {
        let input: HtmlInputElement = event_target(&event);
        open(input.files().and_then(|files| files.get(0)));
        // Otherwise the same file could not be chosen again once it has been mended.
        input.set_value("");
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
    let input = view! {
        <input class="visually-hidden" type="file" accept=".json,application/json" on:change=choose />
    };
    let label = text("span", "", t("选择文件", "Choose a file"));
    let complaint = dynamic(move || {
        let said = problem.get().map(|fault| fairness::fault_in_words(&fault));
        said.map(|said| text("p", "problem", said)).into_any()
    });
    let parts = vec![
        text("h1", "", t("打开对局记录", "Open a record")),
        text("p", "soft", advice),
        group(
            "label",
            "button primary replay-file",
            vec![input.into_any(), label],
        ),
        view! { <div role="alert">{complaint}</div> }.into_any(),
    ];
    group("div", "notice stack", parts)
}

async fn read(file: &File) -> Result<Opened, RecordFault> {
    let unreadable = |cause: String| RecordFault::Unreadable { cause };
    if file.size() > f64::from(LARGEST_MEGABYTES << 20) {
        return Err(unreadable(format!("> {LARGEST_MEGABYTES} MB")));
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| unreadable(file.name()))?;
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    let text =
        paizhuo_shared::decode_text(&bytes).map_err(|cause| unreadable(cause.to_string()))?;
    Opened::read(None, &text)
}

pub(super) fn download(opened: &Opened) -> Result<(), JsValue> {
    let (rule, commitment) = (&opened.record.rule.id, opened.record.commitment.to_string());
    save_json(
        &format!("paizhuo-{rule}-{commitment:.8}.json"),
        opened.text.as_str(),
    )
}
