//! Where short messages show, and work that tells of its failure in one.

use futures_util::future::LocalBoxFuture;
use leptos::prelude::*;
use paizhuo_shared::protocol::ApiError;

use super::{dynamic, element, nothing, text};
use crate::platform::api;
use crate::platform::toast::{shown, toast};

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
    let line = dynamic(|| shown().map_or_else(nothing, |message| text("p", "toast", message)));
    element("div", "toasts")
        .attr("role", "status")
        .holding(vec![line])
}
