//! The playing surface that every game is shown on.

mod status;

use leptos::prelude::*;

pub(crate) use status::{LogLine, StageStatus};

#[component]
pub(crate) fn Stage<S: 'static>(session: S, status: StageStatus) -> impl IntoView {
    let _ = (session, status);
    view! { <div class="stage"></div> }
}
