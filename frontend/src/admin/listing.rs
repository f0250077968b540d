//! What is fetched to be shown: one value, or a list in pages.

use std::marker::PhantomData;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, List};
use serde::de::DeserializeOwned;

use super::calls;
use crate::platform::api;
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{Icon, button, dynamic, group, icon_button, several, text};

const REFRESH: Duration = Duration::from_secs(5);

/// The last answer of a route. It is fetched again whenever its path changes.
#[derive(Clone, Copy)]
pub(super) struct Fetched {
    /// As text, so that an answer that brings no news redraws nothing.
    answer: RwSignal<Option<Result<Json, ApiError>>>,
    again: Trigger,
}

impl Fetched {
    pub(super) fn new(path: impl Fn() -> String + 'static) -> Self {
        let (answer, again) = (RwSignal::new(None), Trigger::new());
        let latest = StoredValue::new(0_u32);
        effect(move || {
            again.track();
            let (path, ticket) = (path(), latest.get_value().wrapping_add(1));
            latest.set_value(ticket);
            spawn_local(async move {
                let news = Some(calls::get::<Json>(&path).await);
                if latest.try_get_value() == Some(ticket) && *answer.read_untracked() != news {
                    answer.set(news);
                }
            });
        });
        Self { answer, again }
    }

    pub(super) fn reload(self) {
        // An answer may come after its tab has been left.
        if !self.answer.is_disposed() {
            self.again.notify();
        }
    }

    /// Fetches again every few seconds, while the console is in sight.
    pub(super) fn keep_fresh(self) {
        let tick = move || {
            if !document().hidden() {
                self.reload();
            }
        };
        if let Ok(timer) = set_interval_with_handle(tick, REFRESH) {
            on_cleanup(move || timer.clear());
        }
    }

    /// `None` until the first answer. Reactive.
    pub(super) fn get<T: DeserializeOwned>(self) -> Option<Result<T, ApiError>> {
        let answer = self.answer.get()?;
        Some(answer.and_then(|json| api::read(json.as_str())))
    }

    pub(super) fn view<T: DeserializeOwned>(
        self,
        show: impl Fn(T) -> AnyView + Send + 'static,
    ) -> AnyView {
        dynamic(move || match self.get() {
            Some(Ok(value)) => show(value),
            Some(Err(error)) => self.failure(&error),
            None => loading(),
        })
    }

    pub(super) fn failure(self, error: &ApiError) -> AnyView {
        let again = button("button", t("再试一次", "Try again"), move || {
            self.reload()
        });
        let parts = vec![text("p", "", api::explain(error)), again];
        group("div", "empty stack", parts)
    }
}

pub(super) fn loading() -> AnyView {
    text("p", "empty", t("正在加载……", "Loading…"))
}

/// A route that answers with a list of `T`.
pub(super) struct Listing<T> {
    fetched: Fetched,
    /// With the path that it was turned to for, since another path starts at page 1.
    page: RwSignal<(String, u32)>,
    path: Signal<String>,
    items: PhantomData<fn() -> T>,
}

impl<T> Clone for Listing<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Listing<T> {}

impl<T: DeserializeOwned + 'static> Listing<T> {
    pub(super) fn new(path: impl Fn() -> String + Send + Sync + 'static) -> Self {
        let (path, page) = (Signal::derive(path), RwSignal::new((String::new(), 1)));
        let fetched = Fetched::new(move || {
            let (path, (paged, number)) = (path.get(), page.get());
            let number = if paged == path { number } else { 1 };
            let joint = if path.contains('?') { '&' } else { '?' };
            format!("{path}{joint}page={number}")
        });
        Self {
            fetched,
            page,
            path,
            items: PhantomData,
        }
    }

    pub(super) fn reload(self) {
        self.fetched.reload();
    }

    pub(super) fn keep_fresh(self) {
        self.fetched.keep_fresh();
    }

    /// Makes a change, says why if it fails, and shows the list as it then is.
    pub(super) fn change(self, work: impl Future<Output = Result<(), ApiError>> + 'static) {
        crate::widgets::attempt(async move {
            let done = work.await;
            self.reload();
            done
        });
    }

    pub(super) fn view(self, empty: Text, row: impl Fn(T) -> AnyView + Send + 'static) -> AnyView {
        self.fetched.view(move |list: List<T>| {
            let pages = list.total_items.div_ceil(list.per_page.max(1)).max(1);
            let item = |each| group("li", "", vec![row(each)]);
            let mut parts = vec![match list.items.is_empty() {
                true => text("p", "empty", empty),
                false => group("ul", "list", list.items.into_iter().map(item).collect()),
            }];
            if pages > 1 || list.page > 1 {
                parts.push(self.pager(list.page, pages, list.total_items));
            }
            several(parts)
        })
    }

    fn pager(self, page: u32, pages: u32, total: u32) -> AnyView {
        let turn = |picture, label: Text, to: u32| {
            icon_button("button wordless", picture, label, move || {
                self.page
                    .set((self.path.get_untracked(), to.clamp(1, pages)));
            })
        };
        let place = tf!(
            "第 {page}/{pages} 页，共 {total} 条",
            "Page {page} of {pages}, {total} in all"
        );
        let parts = vec![
            turn(
                Icon::BACK,
                t("上一页", "Previous page"),
                page.saturating_sub(1),
            ),
            text("span", "grow centred soft", place),
            turn(Icon::NEXT, t("下一页", "Next page"), page.saturating_add(1)),
        ];
        group("div", "row", parts)
    }
}

/// A row of a list: what it is, a line of short notes, and what can be done with it.
pub(super) fn entry(title: String, mut notes: Vec<String>, actions: Vec<AnyView>) -> AnyView {
    notes.retain(|note| !note.is_empty());
    let words = vec![text("b", "", title), text("small", "", notes.join(" · "))];
    let parts = vec![group("div", "grow", words), group("div", "row", actions)];
    group("div", "entry console-entry", parts)
}

/// A search box. `query` gets its text, ready for a URL, once the typing has paused.
pub(super) fn search_box(label: Text, query: RwSignal<String>) -> AnyView {
    let mut settle = debounce(Duration::from_millis(250), move |typed: String| {
        query.try_set(calls::segment(&typed));
    });
    view! {
        <input class="input console-search" type="search" autocapitalize="none" placeholder=label.live() aria-label=label.live()
            on:input=move |event| settle(event_target_value(&event)) />
    }
    .into_any()
}
