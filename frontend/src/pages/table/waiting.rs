//! The waiting room: who sits where, who is ready, and the owner's means of filling the seats.

use leptos::ev;
use leptos::prelude::*;
use paizhuo_shared::engine::{Level, Seat};
use paizhuo_shared::protocol::{AddBots, Join, Liberty, Player, Table, TableStatus};

use super::seat_map::seat_map;
use super::{Screen, Sheet, door, menu, next_loadout, ready};
use crate::pages::{catalogue, wording};
use crate::platform::i18n::{Text, t, tf};
use crate::session::TableRequest;
use crate::widgets::{
    Icon, button, choice, dynamic, element, group, icon_button, keyed, nothing, portrait, text,
    when, words,
};

pub(super) fn waiting_room(screen: Screen) -> AnyView {
    let levels = Memo::new(move |_| {
        let rule = screen.of_table(|table| catalogue::rule(&table.rule_id));
        rule.map(|rule| rule.levels).unwrap_or_default()
    });
    let picked = RwSignal::new(Level::default());
    let level = Signal::derive(move || {
        let levels = levels.read();
        Some(picked.get())
            .filter(|level| levels.contains(level))
            .or(levels.last().copied())
    });
    let seats = dynamic(move || {
        let rows = screen.of_table(|table| {
            Seat::all(table.seats.max)
                .map(|seat| seat_row(screen, table, seat, level))
                .collect()
        });
        group("ul", "list seats", rows)
    });
    let has_empty_seat = move || {
        screen.of_table(|table| {
            table.status == TableStatus::Waiting && table.players.len() < table.seats.max.into()
        })
    };
    let bots = when(
        move || screen.session.is_owner() && has_empty_seat() && level.get().is_some(),
        move || {
            let options = levels
                .get()
                .into_iter()
                .map(|level| (level, wording::level(level).into()))
                .collect();
            group(
                "div",
                "stack",
                vec![
                    choice(
                        t("电脑水平", "Bot level"),
                        options,
                        move || level.get().unwrap_or_default(),
                        move |level| picked.set(level),
                    ),
                    icon_button(
                        "button",
                        Icon::BOT,
                        t("空位都加电脑", "Fill with bots"),
                        move || add_bots(screen, level, None),
                    ),
                ],
            )
        },
    );
    let tools = vec![
        when(
            move || screen.session.can.invite && screen.session.allows(Liberty::Invite),
            move || {
                icon_button("button grow", Icon::INVITE, menu::INVITE, move || {
                    screen.open(Sheet::Invite)
                })
            },
        ),
        when(
            move || screen.session.is_owner() && screen.of_table(|table| table.room_id.is_some()),
            move || {
                icon_button(
                    "button grow",
                    Icon::CARDS,
                    super::evening::CHANGE_GAME,
                    move || screen.open(Sheet::ChangeGame),
                )
            },
        ),
        when(
            move || screen.may(Liberty::Settings),
            move || {
                icon_button(
                    "button grow",
                    Icon::SLIDERS,
                    t("设置", "Settings"),
                    move || screen.open(Sheet::Settings),
                )
            },
        ),
    ];
    let state = text("p", "soft centred", words(move || screen.of_table(missing)));
    let foot = group("div", "stack waiting-foot", vec![state, readiness(screen)]);
    let sit = move |seat| {
        screen.ask(TableRequest::Join(Join {
            seat: Some(seat),
            ..Join::default()
        }));
    };
    let parts = vec![
        group(
            "div",
            "stack",
            vec![
                door::heading(screen),
                when(
                    move || screen.session.allows(Liberty::Settings),
                    move || seat_map(screen, sit),
                ),
                group("div", "row waiting-tools", tools),
            ],
        ),
        group(
            "div",
            "stack",
            vec![seats, next_loadout(screen), bots, foot],
        ),
    ];
    group("div", "table-card waiting stack", parts)
}

fn add_bots(screen: Screen, level: Signal<Option<Level>>, seat: Option<Seat>) {
    screen.ask(TableRequest::AddBots(AddBots {
        level: level.get_untracked(),
        seat,
    }));
}

/// What the start is waiting for.
fn missing(table: &Table) -> String {
    if let Some(end) = table
        .locked
        .as_ref()
        .and_then(|it| it.forfeit_at)
        .map(wording::moment)
    {
        return tf!(
            "{end} 还没到场准备好的人判负。",
            "Whoever is not here and ready at {end} forfeits."
        );
    }
    match usize::from(table.seats.min).saturating_sub(table.players.len()) {
        0 => t(
            "大家都准备好就开始。",
            "The game starts when everyone is ready.",
        )
        .get()
        .to_owned(),
        1 => t("还差 1 个人。", "1 more player is needed.")
            .get()
            .to_owned(),
        short => tf!("还差 {short} 个人。", "{short} more players are needed."),
    }
}

fn readiness(screen: Screen) -> AnyView {
    let state = move || {
        (
            screen.me().is_some(),
            screen.is_visitor() && screen.of_table(wording::has_room),
        )
    };
    let is_ready = move || screen.me().is_some_and(|me| me.ready);
    let label = move || match is_ready() {
        true => tf!("先等一下", "Not ready yet"),
        false => tf!("我准备好了", "I am ready"),
    };
    keyed(state, move |state| match state {
        // One button for both, which keeps the focus.
        (true, _) => element("button", "button big")
            .attr("type", "button")
            .class_while("primary", move || !is_ready())
            .on(ev::click, move |_| screen.ask(ready(!is_ready())))
            .saying(words(label)),
        (false, true) => button(
            "button primary big",
            t("入座", "Take a seat"),
            move || screen.ask(TableRequest::Join(Join::default())),
        ),
        (false, false) => nothing(),
    })
}

fn seat_row(screen: Screen, table: &Table, seat: Seat, level: Signal<Option<Level>>) -> AnyView {
    let owner = screen.session.is_owner();
    let Some(player) = table.players.iter().find(|player| player.seat == seat) else {
        let mut parts = vec![
            group("span", "avatar", Vec::new()),
            text("span", "grow soft", t("空位", "Empty seat")),
        ];
        if owner && level.get().is_some() {
            parts.push(icon_button(
                "button quiet",
                Icon::PLUS,
                t("加电脑", "Add a bot"),
                move || add_bots(screen, level, Some(seat)),
            ));
        }
        return group("li", "entry vacant", parts);
    };
    let mine = screen.session.seat.get() == Some(seat);
    let name = wording::player_name(player);
    let roles = [
        mine.then_some(t("我", "You")),
        (player.user_id.as_ref() == Some(&table.owner)).then_some(t("桌主", "Host")),
        (player.bot && player.level.is_none()).then_some(t("电脑", "Bot")),
        player.level.map(wording::level),
    ];
    let roles: Vec<_> = roles.into_iter().flatten().map(Text::get).collect();
    let unready = (!player.ready).then(|| text("span", "tag", t("未准备", "Not ready")));
    let standing = vec![
        text("span", "", roles.join(" · ")),
        presence(player).or(unready).unwrap_or_else(nothing),
    ];
    let mut parts = vec![
        portrait(player),
        group(
            "span",
            "grow",
            vec![text("b", "", name), group("small", "", standing)],
        ),
    ];
    if screen.may(Liberty::Remove) && !mine {
        parts.push(remove_button(screen, player));
    }
    group("li", "entry", parts)
}

pub(super) fn remove_button(screen: Screen, player: &Player) -> AnyView {
    let (seat, name) = (player.seat, wording::player_name(player));
    let label = words(move || tf!("请 {name} 离座", "Remove {name}"));
    icon_button(
        "button quiet wordless",
        Icon::CLOSE,
        label,
        move || match untrack(|| screen.of_table(|table| Some(table.status))) {
            Some(TableStatus::Waiting) => screen.ask(TableRequest::Remove(seat)),
            _ => screen.open(Sheet::Remove(seat)),
        },
    )
}

/// A tag for a person who is ready for the next deal, or is away.
pub(super) fn presence(player: &Player) -> Option<AnyView> {
    let (class, label) = match player {
        Player { user_id: None, .. } => return None,
        Player { stand_in: true, .. } => ("tag", t("电脑代打", "Bot standing in")),
        Player { ready: true, .. } => ("tag good", t("已准备", "Ready")),
        Player { online: false, .. } => ("tag", t("不在线", "Offline")),
        _ => return None,
    };
    Some(text("span", class, label))
}
