//! Code that is downloaded when it is first needed.
//!
//! A release build moves all that can be reached only through a [`Part`] into a file of that part's
//! name (`backend/build/split`). In any other build every part is there from the start. Code that
//! is also used in another way just stays in the core, so a slip costs bytes and breaks nothing.

use std::hint::black_box;

use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, ErrorCode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::i18n::t;
use crate::widgets::{button, dialog, group, keyed, nothing, text, words};
use crate::{api, session};

/// The splitter knows a part by these two.
const LABEL_SIZE: usize = 32;
const MARK: &str = "lazy part ";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = paizhuo, js_name = hasPart)]
    fn has_part(name: &str) -> bool;
    /// It is rejected with the HTTP status, if there was one.
    #[wasm_bindgen(js_namespace = paizhuo, js_name = loadPart)]
    fn load_part(name: &str) -> Promise;
}

/// `T` is a function pointer or a reference. Parts of one name share a file.
#[repr(C)]
pub(crate) struct Part<T> {
    label: Label,
    content: T,
}

/// [`MARK`] and a name, filled up with spaces.
#[repr(transparent)]
struct Label([u8; LABEL_SIZE]);

impl<T: Copy + Sync> Part<T> {
    pub(crate) const fn new(name: &str, content: T) -> Self {
        let mut label = [b' '; LABEL_SIZE];
        let (mark, rest) = label.split_at_mut(MARK.len());
        mark.copy_from_slice(MARK.as_bytes());
        let (room, _) = rest.split_at_mut(name.len());
        room.copy_from_slice(name.as_bytes());
        let label = Label(label);
        Self { label, content }
    }

    /// `None` unless it has been loaded.
    pub(crate) fn get(&'static self) -> Option<T> {
        has_part(self.label().name()).then(|| self.content())
    }

    pub(crate) async fn load(&'static self) -> Result<T, ApiError> {
        self.label().load().await.map(|()| self.content())
    }

    /// Starts the download. Whoever needs the part tries again, and reports a failure.
    pub(crate) fn prefetch(&'static self) {
        self.label().prefetch();
    }

    /// `build(content)` as soon as it can be had. Until then it says that it is loading, or why not.
    pub(crate) fn show(&'static self, build: impl Fn(T) -> AnyView + Send + 'static) -> AnyView {
        self.show_with(Box::new(in_place), build)
    }

    /// The same, for what lies over the page. A failure is told in a dialog, which `close` closes.
    pub(crate) fn show_over(
        &'static self,
        close: impl Fn() + Clone + Send + 'static,
        build: impl Fn(T) -> AnyView + Send + 'static,
    ) -> AnyView {
        let title = t("没能打开", "It did not open");
        let stand_in = move |failure: Option<AnyView>| {
            failure.map_or_else(nothing, |failure| {
                dialog(title, close.clone(), vec![failure])
            })
        };
        self.show_with(Box::new(stand_in), build)
    }

    /// The same, for what a screen can do without: `stand_in` shows until then, whatever happens.
    pub(crate) fn show_or(
        &'static self,
        stand_in: impl Fn() -> AnyView + Send + 'static,
        build: impl Fn(T) -> AnyView + Send + 'static,
    ) -> AnyView {
        self.show_with(Box::new(move |_| stand_in()), build)
    }

    fn show_with(
        &'static self,
        stand_in: StandIn,
        build: impl Fn(T) -> AnyView + Send + 'static,
    ) -> AnyView {
        (self.label()).show(stand_in, Box::new(move || build(self.content())))
    }

    /// If the optimiser saw through this, it would call the content directly and so keep it in the core.
    fn content(&'static self) -> T {
        black_box(self).content
    }

    fn label(&'static self) -> &'static Label {
        &black_box(self).label
    }
}

/// What shows in a part's place, given the notice of a failure, or `None` while it is loading.
type StandIn = Box<dyn Fn(Option<AnyView>) -> AnyView + Send>;

impl Label {
    fn name(&self) -> &str {
        str::from_utf8(self.0[MARK.len()..].trim_ascii_end()).unwrap_or_default()
    }

    async fn load(&self) -> Result<(), ApiError> {
        let loading = JsFuture::from(load_part(self.name()));
        loading.await.map(drop).map_err(|status| {
            // A server has only the files of its own build.
            let gone = status.as_f64() == Some(404.0);
            ApiError::new(ErrorCode::Unavailable, "a part of the page did not load")
                .because(if gone { "outdated" } else { "no_part" })
        })
    }

    fn prefetch(&'static self) {
        spawn_local(async { _ = self.load().await });
    }

    fn show(&'static self, stand_in: StandIn, build: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        if has_part(self.name()) {
            return build();
        }
        let outcome = RwSignal::new(None);
        let load = move || {
            outcome.set(None);
            spawn_local(async move { _ = outcome.try_set(Some(self.load().await)) });
        };
        load();
        let online = window_event_listener(leptos::ev::online, move |_| {
            if matches!(outcome.get_untracked(), Some(Err(_))) {
                load();
            }
        });
        on_cleanup(move || online.remove());
        keyed(
            move || outcome.get(),
            move |outcome| match outcome {
                None => stand_in(None),
                Some(Err(error)) => stand_in(Some(failure(error, load))),
                Some(Ok(())) => build(),
            },
        )
    }
}

fn in_place(failure: Option<AnyView>) -> AnyView {
    failure.unwrap_or_else(|| text("p", "notice soft patient", t("正在加载……", "Loading…")))
}

fn failure(error: ApiError, again: impl Fn() + 'static) -> AnyView {
    let remedy = if error.reason.as_deref() == Some("outdated") {
        button("button primary", t("刷新", "Reload"), session::reload)
    } else {
        button("button primary", t("再试一次", "Try again"), again)
    };
    let cause = words(move || api::explain(&error));
    let parts = vec![
        view! { <p role="alert">{cause}</p> }.into_any(),
        group("div", "row", vec![remedy]),
    ];
    group("div", "notice stack missing-part", parts)
}
