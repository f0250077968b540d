//! The panel for the move log and the chat. It is not modal, so play goes on beside it.

use leptos::html::Div;
use leptos::prelude::*;

use super::Screen;
use super::chat::Chat;
use crate::i18n::{Text, t};
use crate::pages::ROOM;
use crate::part::Part;
use crate::widgets::{
    Icon, dynamic, group, icon_button, keyed, nothing, return_focus_afterwards, spotlight, text,
};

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

static PANEL: Part<fn(Screen, Chat, Drawer) -> AnyView> = Part::new(ROOM, panel);

pub(super) fn drawer(screen: Screen, chat: Chat) -> AnyView {
    let escape = window_event_listener(leptos::ev::keydown, move |event| {
        if event.key() == "Escape"
            && !event.is_composing()
            && screen.sheet.get_untracked().is_none()
        {
            screen.drawer.set(None);
        }
    });
    on_cleanup(move || escape.remove());
    keyed(
        move || screen.drawer.get().filter(|_| screen.is_inside()),
        move |drawer| {
            let Some(drawer) = drawer else {
                return nothing();
            };
            PANEL.show_over(
                move || screen.drawer.set(None),
                move |panel| panel(screen, chat, drawer),
            )
        },
    )
}

fn panel(screen: Screen, chat: Chat, drawer: Drawer) -> AnyView {
    return_focus_afterwards();
    let close = icon_button(
        "button quiet wordless",
        Icon::CLOSE,
        t("关闭", "Close"),
        move || screen.drawer.set(None),
    );
    let mut parts = vec![group(
        "div",
        "drawer-head",
        vec![text("h2", "grow", drawer.title()), close],
    )];
    match drawer {
        Drawer::Log => parts.push(lines(
            drawer,
            t("还没有记录。", "No moves yet."),
            Box::new(move || moves(screen)),
        )),
        Drawer::Chat => parts.extend(chat.panel()),
    }
    spotlight("drawer", parts)
}

fn moves(screen: Screen) -> Vec<AnyView> {
    let mine = screen.session.seat.get();
    let log = screen.status.log.read();
    let class = |seat: Option<_>| {
        if seat.is_some() && seat == mine {
            "own-move"
        } else {
            ""
        }
    };
    log.iter().map(|line| line.item(class(line.seat))).collect()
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
