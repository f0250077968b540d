//! What the drawer can hold, and the list in which it shows it.

use leptos::html::Div;
use leptos::prelude::*;

use crate::platform::i18n::{Text, t};
use crate::widgets::{dynamic, group, text};

/// How near its end a list must be to keep following new lines.
const NEAR_END_PX: i32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drawer {
    Log,
    Chat,
}

impl Drawer {
    pub(super) fn title(self) -> Text {
        match self {
            Self::Log => t("牌局记录", "Moves"),
            Self::Chat => t("聊天", "Chat"),
        }
    }
}

/// A list that keeps its newest line in sight, unless the reader has scrolled back.
pub(super) fn lines(
    drawer: Drawer,
    if_none: Text,
    items: Box<dyn Fn() -> Vec<AnyView> + Send>,
) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let list = dynamic(move || {
        let follows = frame.get_untracked().is_none_or(|frame| {
            frame.scroll_height() - frame.scroll_top() - frame.client_height() < NEAR_END_PX
        });
        if follows {
            request_animation_frame(move || {
                if let Some(frame) = frame.try_get_untracked().flatten() {
                    frame.set_scroll_top(frame.scroll_height());
                }
            });
        }
        let items = items();
        if items.is_empty() {
            text("p", "soft", if_none)
        } else {
            group("ol", "", items)
        }
    });
    view! { <div class="drawer-lines" tabindex="0" role="group" aria-label=drawer.title().live() node_ref=frame>{list}</div> }.into_any()
}
