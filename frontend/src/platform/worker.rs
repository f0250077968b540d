//! The page's way to its Web Workers, each of which is loaded when it is first asked something.

use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use futures_util::lock::Mutex;
use js_sys::Promise;
use paizhuo_shared::engine::script;
use paizhuo_shared::protocol::{ApiError, ErrorCode, Rule};
use paizhuo_shared::{Json, read_json};
use paizhuo_worker::Ask;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

use super::part::Part;

/// The part through which the core reaches a worker.
pub(crate) const PART: &str = "errands";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = paizhuo, js_name = startWorker)]
    fn start_worker(name: &str) -> Result<Worker, JsValue>;
}

thread_local! {
    /// The built-in games' worker, and the logic files'. Each is locked from a question to its
    /// answer, and out of here while it is busy. One that fails, or whose asker goes away, never
    /// comes back, so an answer cannot reach the wrong question.
    static IDLE: [Rc<Mutex<Option<Running>>>; 2] = Default::default();
}

struct Running(Worker);

impl Running {
    async fn start(name: &str) -> Result<Self, JsValue> {
        let running = Self(start_worker(name)?);
        running.next_message().await?;
        Ok(running)
    }

    async fn next_message(&self) -> Result<JsValue, JsValue> {
        let message = Promise::new(&mut |resolve, reject| {
            self.0.set_onmessage(Some(&resolve));
            self.0.set_onerror(Some(&reject));
        });
        let event: MessageEvent = JsFuture::from(message).await?.unchecked_into();
        Ok(event.data())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

/// `T` is what the [`Ask`] says that it is answered by.
pub(crate) async fn ask<T: DeserializeOwned>(ask: &Ask) -> Result<T, ApiError> {
    ask_for("", ask).await
}

/// The same, of the worker that can run this game.
pub(crate) async fn ask_for<T: DeserializeOwned>(game: &str, ask: &Ask) -> Result<T, ApiError> {
    let answer = answer(game == script::GAME, ask).await?;
    answer.parse().map_err(|_| failure())
}

async fn answer(scripted: bool, ask: &Ask) -> Result<Json, ApiError> {
    let text = exchange(scripted, Json::of(ask)).await.ok();
    let text = text.and_then(|text| text.as_string()).ok_or_else(failure)?;
    read_json(&text).map_err(|_| failure())?
}

async fn exchange(scripted: bool, ask: Json) -> Result<JsValue, JsValue> {
    let place = IDLE.with(|idle| idle[usize::from(scripted)].clone());
    let mut idle = place.lock().await;
    let running = match idle.take() {
        Some(running) => running,
        None => Running::start(if scripted { "scripts" } else { "" }).await?,
    };
    running.0.post_message(&ask.as_str().into())?;
    let answer = running.next_message().await?;
    *idle = Some(running);
    Ok(answer)
}

fn failure() -> ApiError {
    ApiError::new(ErrorCode::Unavailable, "the worker failed").because("no_worker")
}

/// The rules that need no server.
pub(crate) async fn built_in_rules() -> Result<Vec<Rule>, ApiError> {
    type Listing = LocalBoxFuture<'static, Result<Vec<Rule>, ApiError>>;
    static LIST: Part<fn() -> Listing> =
        Part::new(PART, || Box::pin(async { ask(&Ask::Rules).await }));
    LIST.load().await?().await
}
