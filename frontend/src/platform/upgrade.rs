//! Moving to the page that the server has now.

use leptos::prelude::{document, window};
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::ServiceWorkerRegistration;

use crate::platform::{address, storage};

const KEY: &str = "reloaded_for";

/// Whether `build` names this page.
pub(crate) fn is_own(build: &str) -> bool {
    let root = document().document_element();
    root.and_then(|root| root.get_attribute("data-build"))
        .is_some_and(|own| own == build)
}

/// Loads the page from the server, however slow it is to answer.
pub(crate) fn reload() {
    spawn_local(async {
        // The service worker would fall back on its old copy. The new page installs its own.
        let _ = remove_service_worker().await;
        let _ = window().location().reload();
    });
}

/// Never twice for one build, in case a cache on the way keeps serving the old page. Never without
/// storage either, where a reload would lose the token and with it the seat.
pub(crate) fn reload_once_for(build: &str) {
    if storage::get::<String>(KEY).as_deref() != Some(build) && storage::set(KEY, build) {
        reload();
    }
}

async fn remove_service_worker() -> Result<(), JsValue> {
    // It is undefined on plain HTTP, and reading it throws in a sandboxed frame.
    let container = js_sys::Reflect::get(&window().navigator(), &"serviceWorker".into())?
        .dyn_into::<web_sys::ServiceWorkerContainer>()?;
    let registration = JsFuture::from(container.get_registration())
        .await?
        .dyn_into::<ServiceWorkerRegistration>()?;
    if registration.scope() == address::own_url("") {
        JsFuture::from(registration.unregister()?).await?;
    }
    Ok(())
}
