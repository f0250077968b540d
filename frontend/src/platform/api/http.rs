//! One HTTP call: its token, its time limit, and its errors in the API's one shape.

use gloo_timers::callback::Timeout;
use leptos::prelude::window;
use paizhuo_shared::protocol::{ApiError, ErrorBody, ErrorCode};
use paizhuo_shared::{Json, read_json};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestInit, Response};

use super::credentials;
use crate::platform::address::own_url;

const TIME_LIMIT_MS: u32 = 15_000;
const OFFLINE: &str = "offline";

#[wasm_bindgen]
extern "C" {
    type AbortController;
    #[wasm_bindgen(constructor)]
    fn new() -> AbortController;
    #[wasm_bindgen(method, getter)]
    fn signal(this: &AbortController) -> AbortSignal;
    #[wasm_bindgen(method)]
    fn abort(this: &AbortController);
}

/// Whether the server could not be reached at all.
pub(crate) fn is_offline(error: &ApiError) -> bool {
    error.reason.as_deref() == Some(OFFLINE)
}

/// Whether the server is out of reach or out of order.
pub(crate) fn is_down(error: &ApiError) -> bool {
    error.code == ErrorCode::Unavailable
}

/// Whether the same request may succeed a little later.
pub(crate) fn is_passing(code: ErrorCode) -> bool {
    matches!(code, ErrorCode::Unavailable | ErrorCode::RateLimited)
}

/// Whether asking again later would change nothing.
pub(super) fn is_settled<T>(answer: &Result<T, ApiError>) -> bool {
    !answer.as_ref().is_err_and(|error| is_passing(error.code))
}

pub(crate) struct Call {
    method: &'static str,
    /// Below `api/`.
    path: String,
    body: Option<Json>,
}

impl Call {
    pub(super) fn get(path: &str) -> Self {
        Self::new("GET", path, None)
    }

    pub(super) fn post(path: &str) -> Self {
        Self::new("POST", path, Some(Json::empty_object()))
    }

    pub(super) fn patch(path: &str) -> Self {
        Self::new("PATCH", path, None)
    }

    pub(crate) fn new(method: &'static str, path: &str, body: Option<Json>) -> Self {
        let path = path.to_owned();
        Self { method, path, body }
    }

    pub(super) fn with(self, body: &impl Serialize) -> Self {
        let body = Some(Json::of(body));
        Self { body, ..self }
    }

    /// The answer, as soon as its headers have come.
    pub(super) async fn fetch(
        &self,
        token: Option<&str>,
        abort: Option<&AbortSignal>,
    ) -> Result<Response, JsValue> {
        let (request, headers) = (RequestInit::new(), Headers::new()?);
        if let Some(token) = token {
            // `Authorization` is left to the browser, for a proxy that asks for a password.
            headers.set("X-Token", token)?;
        }
        if let Some(code) = &credentials::shown_invite() {
            headers.set("X-Invite", code)?;
        }
        if let Some(body) = &self.body {
            headers.set("Content-Type", "application/json")?;
            request.set_body(&body.as_str().into());
        }
        request.set_method(self.method);
        request.set_headers(&headers);
        request.set_signal(abort);
        let url = own_url(&format!("api/{}", self.path));
        let answer = JsFuture::from(window().fetch_with_str_and_init(&url, &request));
        Ok(answer.await?.unchecked_into())
    }

    pub(super) async fn send(&self, token: Option<&str>) -> Result<String, ApiError> {
        let offline =
            |_| ApiError::new(ErrorCode::Unavailable, "the request failed").because(OFFLINE);
        let (controller, invite) = (AbortController::new(), credentials::shown_invite());
        let abort = controller.signal();
        let _limit = Timeout::new(TIME_LIMIT_MS, move || controller.abort());
        let response = self.fetch(token, Some(&abort)).await.map_err(offline)?;
        let text = JsFuture::from(response.text().map_err(offline)?).await;
        let text = text.map_err(offline)?.as_string().unwrap_or_default();
        if response.ok() {
            return Ok(text);
        }
        // Any other body comes from a proxy on the way, whose server is probably down.
        let status = response.status();
        let error = read_json::<ErrorBody>(&text).map_or_else(
            |_| ApiError::new(ErrorCode::Unavailable, format!("HTTP {status}")),
            |body| body.error,
        );
        // A late answer says nothing of a user or an invite that has come since.
        if credentials::token().as_deref() == token && credentials::shown_invite() == invite {
            credentials::note_refusal(&error);
        }
        Err(error)
    }
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, ApiError> {
    read_json(text).map_err(|_| unreadable())
}

fn unreadable() -> ApiError {
    ApiError::new(ErrorCode::Unavailable, "the answer could not be read")
        .because("unreadable_answer")
}
