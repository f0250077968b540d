//! The page as it runs under `/embed/`, inside another site's page: what it was asked to show, and
//! what it tells that page. `boot/frame.js` carries the messages.

mod target;

use leptos::prelude::window;
use paizhuo_shared::protocol::link;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub(crate) use self::target::Target;
use crate::platform::address;

#[wasm_bindgen]
extern "C" {
    type Frame;
    #[wasm_bindgen(thread_local_v2, js_namespace = paizhuo, js_name = frame)]
    static FRAME: Option<Frame>;
    #[wasm_bindgen(method, getter)]
    fn storage(this: &Frame) -> web_sys::Storage;
    #[wasm_bindgen(method, getter)]
    fn place(this: &Frame) -> String;
    #[wasm_bindgen(method, getter, js_name = signsIn)]
    fn signs_in(this: &Frame) -> bool;
    #[wasm_bindgen(method, getter, js_name = signInFailed)]
    fn sign_in_failed(this: &Frame) -> bool;
    #[wasm_bindgen(method, js_name = siteToken)]
    fn site_token(this: &Frame) -> js_sys::Promise;
    #[wasm_bindgen(method)]
    fn raise(this: &Frame, event: &str, detail: &str);
}

fn of_frame<T>(read: impl FnOnce(&Frame) -> T) -> Option<T> {
    FRAME.with(|frame| frame.as_ref().map(read))
}

/// Whether this is an embedded table, which has no account, progression or admin screens.
pub(crate) fn is_framed() -> bool {
    FRAME.with(Option::is_some)
}

/// `None` outside a frame, and in one whose address names nothing.
pub(crate) fn target() -> Option<Target> {
    let path = window().location().pathname().ok()?;
    let path = path.strip_prefix(&address::base_path())?;
    Target::parse(&js_sys::decode_uri(path).map_or_else(|_| path.to_owned(), String::from))
}

/// Whether the frame offers no seat.
pub(crate) fn only_watches() -> bool {
    matches!(target(), Some(Target::Table(_))) && option("mode").as_deref() == Some("watch")
}

pub(super) fn option(name: &str) -> Option<String> {
    let query = web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?;
    Some(link::word(query.get(name)?.trim()).to_ascii_lowercase()).filter(|value| !value.is_empty())
}

/// What stands in for the browser's storage, so that a frame never sees the site's own token.
pub(crate) fn storage() -> Option<web_sys::Storage> {
    of_frame(Frame::storage)
}

/// A storage key that the other tables of the same page do not share.
pub(crate) fn own_key(key: &str) -> String {
    of_frame(|frame| format!("{key} {}", frame.place())).unwrap_or_else(|| key.to_owned())
}

/// Whether the site around the frame says who the player is.
pub(crate) fn signs_in() -> bool {
    of_frame(Frame::signs_in) == Some(true)
}

/// Whether that site was asked as the frame loaded, and gave an error or no answer.
pub(crate) fn sign_in_failed() -> bool {
    of_frame(Frame::sign_in_failed) == Some(true)
}

/// A fresh JWT from that site, unless it fails to give one.
pub(crate) async fn site_token() -> Option<String> {
    let asked = of_frame(Frame::site_token)?;
    JsFuture::from(asked).await.ok()?.as_string()
}

/// Raises `paizhuo-EVENT` on the element, if there is one.
pub(crate) fn raise(event: &str, detail: &impl Serialize) {
    let detail = paizhuo_shared::Json::of(detail);
    of_frame(|frame| frame.raise(event, detail.as_str()));
}
