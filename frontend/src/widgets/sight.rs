//! Puts off what is costly until it is scrolled to.

use gloo_timers::callback::Timeout;
use leptos::html::Span;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::when;

/// A screen reader or a search finds what is not in sight, so nothing waits longer than this.
const LONGEST_WAIT_MS: u32 = 3_000;

#[wasm_bindgen]
extern "C" {
    type IntersectionObserver;
    #[wasm_bindgen(constructor)]
    fn new(callback: &JsValue) -> IntersectionObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &IntersectionObserver, element: &web_sys::Element);
    #[wasm_bindgen(method)]
    fn disconnect(this: &IntersectionObserver);

    type Entry;
    #[wasm_bindgen(method, getter, js_name = isIntersecting)]
    fn is_intersecting(this: &Entry) -> bool;
}

/// A `<span>` that is empty until it has been on screen or a while has passed, and then holds `build()`.
pub(crate) fn once_in_sight(
    class: &'static str,
    build: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    let (frame, seen) = (NodeRef::<Span>::new(), RwSignal::new(false));
    let callback = Closure::<dyn Fn(Vec<Entry>)>::new(move |entries: Vec<Entry>| {
        if entries.iter().any(Entry::is_intersecting) {
            seen.try_set(true);
        }
    });
    let kept = StoredValue::new_local((IntersectionObserver::new(callback.as_ref()), callback));
    Effect::new(move || {
        if let Some(frame) = frame.get() {
            kept.with_value(|(observer, _)| observer.observe(&frame));
        }
    });
    on_cleanup(move || _ = kept.try_with_value(|(observer, _)| observer.disconnect()));
    Timeout::new(LONGEST_WAIT_MS, move || _ = seen.try_set(true)).forget();
    let content = when(move || seen.get(), build);
    view! { <span class=class node_ref=frame>{content}</span> }.into_any()
}
