//! Short messages that show over any page and go away by themselves.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use futures_util::future::LocalBoxFuture;
use paizhuo_shared::protocol::ApiError;

use super::{dynamic, text};
use crate::api;

/// Long enough for a slow reader.
const SHOWN_MS: u32 = 5000;

thread_local! {
    static MESSAGE: ArcRwSignal<Option<String>> = ArcRwSignal::new(None);
    static EXPIRY: std::cell::Cell<Option<Timeout>> = const { std::cell::Cell::new(None) };
}

/// Shows `message` in place of the one before.
pub(crate) fn toast(message: String) {
    let show = |message| MESSAGE.with(|current| current.set(message));
    show(Some(message));
    EXPIRY.set(Some(Timeout::new(SHOWN_MS, move || show(None))));
}

/// Runs `work`, and says why if it fails.
pub(crate) fn attempt(work: impl Future<Output = Result<(), ApiError>> + 'static) {
    fn erased(work: LocalBoxFuture<'static, Result<(), ApiError>>) {
        leptos::task::spawn_local(async move {
            if let Err(error) = work.await {
                toast(api::explain(&error));
            }
        });
    }
    erased(Box::pin(work));
}

/// Where toasts appear. A document has one.
pub(crate) fn toasts() -> AnyView {
    let shown = dynamic(|| {
        let message = MESSAGE.with(Get::get);
        message
            .map(|message| text("p", "toast", message))
            .into_any()
    });
    view! { <div class="toasts" role="status">{shown}</div> }.into_any()
}
