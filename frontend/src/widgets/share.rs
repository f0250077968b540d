//! A link or some code to pass on: as a QR code, as text, and to the clipboard, on plain HTTP too.

use std::fmt::Write;

use js_sys::{Function, Reflect};
use leptos::html::{Input, Textarea};
use leptos::prelude::*;
use leptos::task::spawn_local;
use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;

use super::{Icon, button, group, icon_button, nothing, text};
use crate::platform::device::Parcel;
use crate::platform::i18n::{Text, t};
use crate::platform::toast::toast;

/// The blank modules that a scanner needs round a code.
const QUIET_ZONE: i32 = 4;

pub(crate) fn share_link(url: String) -> AnyView {
    let field = NodeRef::<Input>::new();
    let code = qr_code(&url);
    let address = view! {
        <input class="input grow" readonly value=url aria-label=t("链接", "Link").live() node_ref=field />
    };
    let copy = button(
        "button primary",
        t("复制链接", "Copy link"),
        move || {
            if let Some(field) = field.get_untracked() {
                spawn_local(copy(field, t("链接已复制", "Link copied")));
            }
        },
    );
    group(
        "div",
        "stack share",
        vec![code, group("div", "row", vec![address.into_any(), copy])],
    )
}

/// Opens the system's share sheet.
pub(crate) fn share_button(parcel: Parcel) -> AnyView {
    let failure = t("没能打开分享。", "The share sheet did not open.");
    let label = t("分享……", "Share…");
    icon_button("button primary big", Icon::SHARE, label, move || {
        let sharing = parcel.clone().share();
        spawn_local(async move {
            if !sharing.await {
                toast(untrack(|| failure.get()).to_owned());
            }
        });
    })
}

/// Text of a few lines, under its name and a button that copies it.
pub(crate) fn copyable(name: Text, action: Text, value: String) -> AnyView {
    let field = NodeRef::<Textarea>::new();
    let rows = (2 * value.lines().count()).to_string();
    let shown = view! {
        <textarea class="input" readonly rows=rows prop:value=value aria-label=name.live() node_ref=field></textarea>
    };
    let copy = button("button", action, move || {
        if let Some(field) = field.get_untracked() {
            // A text area has all that is asked of an input here.
            spawn_local(copy(field.unchecked_into(), t("已复制", "Copied")));
        }
    });
    let parts = vec![text("span", "field-name", name), copy, shown.into_any()];
    group("div", "copyable", parts)
}

/// Puts a field's text on the clipboard. It is left selected, in case that fails.
pub(crate) async fn copy_from(field: &HtmlInputElement) -> bool {
    let text = field.value();
    _ = field.focus();
    _ = field.set_selection_range(0, text.len() as u32);
    // The old way goes first: it is the only one on plain HTTP, and it must run within the tap.
    copy_selection()
        || (window().is_secure_context()
            && JsFuture::from(window().navigator().clipboard().write_text(&text))
                .await
                .is_ok())
}

async fn copy(field: HtmlInputElement, done: Text) {
    let message = if copy_from(&field).await {
        done
    } else {
        t(
            "请长按选中的文字，再选“复制”",
            "Press and hold the selected text, then choose Copy",
        )
    };
    toast(message.get().to_owned());
}

fn copy_selection() -> bool {
    Reflect::get(&document(), &"execCommand".into())
        .and_then(JsCast::dyn_into::<Function>)
        .and_then(|command| command.call1(&document(), &"copy".into()))
        .is_ok_and(|done| done.is_truthy())
}

/// The dark modules of a link's QR code as an SVG path, and how many modules it is wide.
pub(crate) fn qr_path(url: &str) -> Option<(String, i32)> {
    let code = QrCode::encode_binary(url.as_bytes(), QrCodeEcc::Medium).ok()?;
    let mut path = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
            _ = write!(path, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
        }
    }
    Some((path, code.size() + 2 * QUIET_ZONE))
}

fn qr_code(url: &str) -> AnyView {
    let Some((path, side)) = qr_path(url) else {
        return nothing();
    };
    view! {
        <svg class="share-code" viewBox=format!("0 0 {side} {side}") shape-rendering="crispEdges" role="img" aria-label=t("链接的二维码", "QR code of the link").live()>
            <path d=path />
        </svg>
    }
    .into_any()
}
