//! The panel for the move log and the chat. It is not modal, so play goes on beside it.

use leptos::prelude::*;
use paizhuo_shared::protocol::ApiError;

use super::Screen;
use super::chat::Chat;
use super::lines::{Drawer, lines};
use crate::games;
use crate::pages::EXTRAS;
use crate::platform::i18n::t;
use crate::platform::part::Part;
use crate::platform::{api, back};
use crate::stage::{LogLine, earlier_moves};
use crate::widgets::{
    Icon, group, icon_button, keyed, nothing, return_focus_afterwards, spotlight, text,
};

static PANEL: Part<fn(Screen, Chat, Drawer) -> AnyView> = Part::new(EXTRAS, panel);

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
    back::closes(std::rc::Rc::new(move || _ = screen.drawer.try_set(None)));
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
        Drawer::Log => {
            let earlier = earlier_moves(screen.session, screen.status, games::scenes);
            let items = Box::new(move || moves(screen, &earlier.read()));
            parts.push(lines(drawer, t("还没有记录。", "No moves yet."), items));
        }
        Drawer::Chat => parts.extend(chat.panel()),
    }
    spotlight("drawer", parts)
}

fn moves(screen: Screen, earlier: &Result<Vec<LogLine>, ApiError>) -> Vec<AnyView> {
    let mine = screen.session.seat.get();
    let log = screen.status.log.read();
    let class = |seat: Option<_>| {
        if seat.is_some() && seat == mine {
            "own-move"
        } else {
            ""
        }
    };
    let failure = earlier
        .as_ref()
        .err()
        .map(|error| text("li", "soft", api::explain(error)));
    let lines = earlier.iter().flatten().chain(log.iter());
    failure
        .into_iter()
        .chain(lines.map(|line| line.item(class(line.seat))))
        .collect()
}
