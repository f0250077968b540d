//! A Web Worker's loop. It answers each message with one of its own, in order.

use paizhuo_shared::Json;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

pub(super) fn serve(answer: fn(&str) -> Json) {
    let answer = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let ask = event.data().as_string().unwrap_or_default();
        post(&answer(&ask).as_str().into());
    });
    scope().set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    // A message sent before now would have been lost, so the page waits for this one.
    post(&JsValue::NULL);
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &JsValue) {
    // Only a value that cannot be cloned fails, and these are strings.
    let _ = scope().post_message(message);
}
