//! Shows a [`Part`], and what stands in for it until it has come.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{button, dialog, element, group, keyed, nothing, text, words};
use crate::platform::i18n::t;
use crate::platform::part::{Label, Missing, Part};
use crate::platform::{api, upgrade};

/// What shows in a part's place, given the notice of a failure, or `None` while it is loading.
type StandIn = Box<dyn Fn(Option<AnyView>) -> AnyView + Send>;

impl<T: Copy + Sync> Part<T> {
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
        let build = move || self.get().map_or_else(nothing, &build);
        show(self.label(), stand_in, Box::new(build))
    }
}

fn show(
    label: &'static Label,
    stand_in: StandIn,
    build: Box<dyn Fn() -> AnyView + Send>,
) -> AnyView {
    if label.is_here() {
        return build();
    }
    let outcome = RwSignal::new(None);
    let load = move || {
        outcome.set(None);
        spawn_local(async move { _ = outcome.try_set(Some(label.load().await)) });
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
            Some(Err(missing)) => stand_in(Some(failure(missing, load))),
            Some(Ok(())) => build(),
        },
    )
}

fn in_place(failure: Option<AnyView>) -> AnyView {
    failure.unwrap_or_else(|| text("p", "notice soft patient", t("正在加载……", "Loading…")))
}

fn failure(missing: Missing, again: impl Fn() + 'static) -> AnyView {
    let remedy = if missing == Missing::Outdated {
        button("button primary", t("刷新", "Reload"), upgrade::reload)
    } else {
        button("button primary", t("再试一次", "Try again"), again)
    };
    let cause = words(move || api::explain(&missing.into()));
    let parts = vec![
        element("p", "").attr("role", "alert").saying(cause),
        group("div", "row", vec![remedy]),
    ];
    group("div", "notice stack missing-part", parts)
}
