//! The slim bar beside the table: above it when the screen is upright, and at its side when not.

use leptos::ev;
use leptos::prelude::*;

use super::chat::Chat;
use super::menu::MENU;
use super::{Drawer, Phase, Screen, Setting, Sheet};
use crate::pages::wording;
use crate::platform::i18n::t;
use crate::platform::route::Route;
use crate::widgets::{
    Icon, element, group, icon, icon_button, keyed, language_button, link, nothing, text, when,
    words,
};

const BUTTON: &str = "button quiet wordless";

pub(super) fn bar(screen: Screen, chat: Chat) -> AnyView {
    let label = t("回首页", "Front page");
    let home = keyed(
        move || (screen.in_rated_round(), screen.way_out()),
        move |(at_stake, route)| match screen.setting {
            Setting::Site if at_stake => icon_button(BUTTON, Icon::BACK, label, move || {
                screen.open(Sheet::StepOut)
            }),
            Setting::Site => link(
                BUTTON,
                route.href(),
                vec![
                    icon(Icon::BACK),
                    text(
                        "span",
                        "label",
                        if route == Route::Front {
                            label
                        } else {
                            t("回房间", "Back to the room")
                        },
                    ),
                ],
            ),
            Setting::Frame => nothing(),
        },
    );
    let playing = move || screen.phase() == Phase::Playing;
    let title = when(playing, move || {
        let name = words(move || screen.of_table(wording::table_name));
        group(
            "h1",
            "",
            vec![
                text("span", "", name),
                text("small", "", words(move || standing(screen))),
            ],
        )
    });
    let parts = vec![
        home,
        group("div", "table-title grow", vec![title]),
        language_button(),
        when(playing, move || {
            drawer_button(screen, Drawer::Log, Icon::LIST, None)
        }),
        when(
            move || screen.session.can.chat && screen.is_inside(),
            move || drawer_button(screen, Drawer::Chat, Icon::CHAT, Some(chat.unread)),
        ),
        when(
            move || screen.is_inside(),
            move || icon_button(BUTTON, Icon::MENU, MENU, move || screen.open(Sheet::Menu)),
        ),
    ];
    group("header", "table-bar", parts)
}

/// Which round this is, and whether the viewer is only looking on.
fn standing(screen: Screen) -> String {
    let in_play = screen.session.in_play();
    let round = screen.of_table(|table| {
        wording::round_of(
            (table.rounds_played + u32::from(in_play)).max(1),
            table.rounds,
        )
    });
    if screen.session.seat.read().is_some() {
        round
    } else {
        format!("{} · {round}", t("观战", "Watching").get())
    }
}

fn drawer_button(
    screen: Screen,
    drawer: Drawer,
    picture: Icon,
    unread: Option<RwSignal<bool>>,
) -> AnyView {
    let open = move || screen.drawer.get() == Some(drawer);
    let unread = move || unread.is_some_and(|unread| unread.get());
    let label = words(move || {
        if unread() {
            t("聊天，有新消息", "Chat, new message")
        } else {
            drawer.title()
        }
        .get()
        .to_owned()
    });
    let toggle = move |_| screen.drawer.set((!open()).then_some(drawer));
    element("button", BUTTON)
        .attr("type", "button")
        .class_while("unread", unread)
        .state("aria-expanded", open)
        .on(ev::click, toggle)
        .holding(vec![icon(picture), text("span", "label", label)])
}
