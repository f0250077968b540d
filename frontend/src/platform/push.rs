//! This browser's subscription to Web Push.

use js_sys::{Array, Function, JSON, Promise, Reflect};
use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, ErrorCode, PushSubscription};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::address::own_url;
use super::api::{self, rooms};
use super::i18n::{Text, language, t};

fn member(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

async fn call(object: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    let method: Function = member(object, method).dyn_into()?;
    let answer = Reflect::apply(&method, object, &Array::from_iter(arguments))?;
    JsFuture::from(Promise::resolve(&answer)).await
}

fn workers() -> JsValue {
    member(&window().navigator(), "serviceWorker")
}

pub(crate) fn is_possible() -> bool {
    [
        workers(),
        member(&window(), "PushManager"),
        member(&window(), "Notification"),
    ]
    .iter()
    .all(JsValue::is_truthy)
}

async fn present() -> Option<JsValue> {
    let registration = call(&workers(), "getRegistration", &[]).await.ok()?;
    let subscription = call(
        &member(&registration, "pushManager"),
        "getSubscription",
        &[],
    )
    .await;
    subscription.ok().filter(JsValue::is_truthy)
}

/// Whether it is on. The server is told again, since the user or the language may have changed.
pub(crate) async fn resume() -> bool {
    match present().await {
        Some(subscription) => tell_server(&subscription).await.is_ok(),
        None => false,
    }
}

/// Call it within a tap, or the browser will not ask.
pub(crate) async fn start() -> Result<(), ApiError> {
    let answer = call(&member(&window(), "Notification"), "requestPermission", &[]).await;
    if !answer.is_ok_and(|answer| answer == "granted") {
        return Err(failure(t(
            "浏览器不允许本站发通知，请到它的设置里打开。",
            "The browser does not let this site notify you. Allow it in the browser's settings.",
        )));
    }
    let key = rooms::push_key().await?.public_key;
    let subscribe = async {
        // One that is left over may have another key.
        end().await;
        call(&workers(), "register", &[own_url("sw.js").into()]).await?;
        let ready = JsFuture::from(Promise::resolve(&member(&workers(), "ready"))).await?;
        let options = JSON::parse(&format!(
            r#"{{"userVisibleOnly":true,"applicationServerKey":"{key}"}}"#
        ))?;
        call(&member(&ready, "pushManager"), "subscribe", &[options]).await
    };
    let unreachable = t(
        "这个浏览器连不上它的推送服务。",
        "This browser cannot reach its push service.",
    );
    tell_server(&subscribe.await.map_err(|_| failure(unreachable))?).await
}

pub(crate) async fn stop() -> Result<(), ApiError> {
    end().await;
    rooms::stop_push().await
}

async fn end() {
    if let Some(subscription) = present().await {
        _ = call(&subscription, "unsubscribe", &[]).await;
    }
}

async fn tell_server(subscription: &JsValue) -> Result<(), ApiError> {
    let text = JSON::stringify(subscription)
        .map(String::from)
        .unwrap_or_default();
    let language = untrack(language).tag().to_owned();
    rooms::start_push(&PushSubscription {
        language,
        ..api::read(&text)?
    })
    .await
}

fn failure(words: Text) -> ApiError {
    api::worded(ErrorCode::Forbidden, words)
}
