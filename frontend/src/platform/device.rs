//! What kind of browser this is, and its share sheet.

use js_sys::{Array, Function, Object, Promise, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

fn of_navigator(name: &str) -> JsValue {
    Reflect::get(&window().navigator(), &name.into()).unwrap_or_default()
}

fn agent_has(word: &str) -> bool {
    (of_navigator("userAgent").as_string()).is_some_and(|agent| agent.contains(word))
}

fn matches(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

pub(crate) fn is_wechat() -> bool {
    agent_has("MicroMessenger")
}

/// An iPad calls itself a Mac.
pub(crate) fn is_ios() -> bool {
    let touches = of_navigator("maxTouchPoints").as_f64() > Some(1.0);
    agent_has("iPhone") || agent_has("iPad") || agent_has("Macintosh") && touches
}

pub(crate) fn is_handheld() -> bool {
    matches("(pointer: coarse)")
}

/// Whether the page was opened from an icon on the home screen.
pub(crate) fn is_installed() -> bool {
    of_navigator("standalone").is_truthy() || matches("(display-mode: standalone)")
}

/// Something to hand to the system's share sheet.
#[derive(Clone)]
pub(crate) struct Parcel(Object);

impl Parcel {
    pub(crate) fn link(words: &str, url: &str) -> Option<Self> {
        Self::of(&[("text", words.into()), ("url", url.into())])
    }

    pub(crate) fn file(file: &JsValue) -> Option<Self> {
        let asks = of_navigator("canShare").is_function();
        Self::of(&[("files", Array::of1(file).into())]).filter(|_| asks)
    }

    /// `None` where there is no sheet, or it would not take this.
    fn of(fields: &[(&str, JsValue)]) -> Option<Self> {
        let parcel = Object::new();
        for (name, value) in fields {
            Reflect::set(&parcel, &(*name).into(), value).ok()?;
        }
        let parcel = Self(parcel);
        let taken = parcel.give_to("canShare").is_none_or(|it| it.is_truthy());
        (taken && of_navigator("share").is_function()).then_some(parcel)
    }

    fn give_to(&self, method: &str) -> Option<JsValue> {
        let method: Function = of_navigator(method).dyn_into().ok()?;
        method.call1(&window().navigator(), &self.0).ok()
    }

    /// False if the sheet did not open. Closing it unused is no failure.
    pub(crate) async fn share(self) -> bool {
        let Some(sharing) = self.give_to("share") else {
            return false;
        };
        let name = |error| Reflect::get(&error, &"name".into()).ok()?.as_string();
        match JsFuture::from(Promise::resolve(&sharing)).await {
            Ok(_) => true,
            Err(error) => name(error).as_deref() == Some("AbortError"),
        }
    }
}
