//! The result: a ledger in which every line names its cause, and then each seat's hand.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::mahjong::{Config, Line, Public, Showdown, Tile};

use super::art::tile_groups;
use super::words::{cause, fan_sum, tile_name, tile_names};
use crate::platform::i18n::{t, tf};
use crate::stage::{Names, signed};
use crate::widgets::{group, text};

pub(super) fn breakdown(config: &Config, public: &Public, names: &Names) -> AnyView {
    let mut parts = Vec::new();
    if let Some(showdown) = &public.showdown {
        parts.push(group("section", "", vec![ledger(public, names)]));
        let others = public.seats().filter(|seat| !public.has_won(*seat));
        let seats = public.winners().into_iter().chain(others);
        parts.extend(seats.map(|seat| hand(config, public, showdown, seat, names)));
    }
    group("div", "breakdown", parts)
}

/// Each cause has a row to itself, over its figures, so that four columns fit a phone.
fn ledger(public: &Public, names: &Names) -> AnyView {
    if public.ledger.is_empty() {
        return text(
            "p",
            "",
            t(
                "牌摸完了，没有人胡，也没有人要赔。",
                "The wall ran out with no win, and nobody owes anything.",
            ),
        );
    }
    let figures = |net: &dyn Fn(Seat) -> i64| {
        let cell = |seat| match net(seat) {
            0 => text("td", "soft", "0".to_owned()),
            net => text("td", if net > 0 { "gain" } else { "" }, signed(net)),
        };
        group("tr", "", public.seats().map(cell).collect())
    };
    let entry = |why: String, figures: AnyView| {
        let span = public.seat_count().to_string();
        view! { <tbody><tr><th colspan=span scope="rowgroup">{why}</th></tr>{figures}</tbody> }
            .into_any()
    };
    let line = |line: &Line| {
        let mut why = cause(line, public, names);
        if line.payments.is_empty() {
            why += t(
                "（不是刚摸的，不收分）",
                " (not just drawn, so it earns nothing)",
            )
            .get();
        }
        entry(why, figures(&|seat| line.net(seat)))
    };
    let head = public.seats().map(|seat| text("th", "", names.of(seat)));
    let mut rows = vec![group("thead", "", vec![group("tr", "", head.collect())])];
    rows.extend(public.ledger.iter().map(line));
    rows.push(entry(
        tf!("合计", "Total"),
        figures(&|seat| public.points(seat)),
    ));
    group("table", "mahjong-ledger", rows)
}

fn hand(
    config: &Config,
    public: &Public,
    showdown: &Showdown,
    seat: Seat,
    names: &Names,
) -> AnyView {
    let concealed = showdown
        .hands
        .get(seat.index())
        .cloned()
        .unwrap_or_default();
    let holding = public.holding(config, seat, &concealed);
    let wins = public.wins.iter().zip(&showdown.scores);
    let wins = Vec::from_iter(wins.filter(|(win, _)| win.seat == seat));
    let standing = match (
        public.winners().iter().position(|it| *it == seat),
        holding.waits(),
    ) {
        (Some(place), _) => tf!("第 {} 个胡", "winner number {}", place + 1),
        _ if holding.has_void_tiles() => tf!("花猪", "still held the void suit"),
        (_, waits) if waits.is_empty() => tf!("没听牌", "not ready"),
        (_, waits) => tf!("听{}", "waiting on {}", tile_names(&waits)),
    };
    let mut groups: Vec<Vec<Tile>> = holding
        .melds
        .iter()
        .map(|it| it.tiles().collect())
        .collect();
    groups.push(concealed);
    groups.extend(wins.iter().map(|(win, _)| vec![win.card]));
    let title = tf!("{}：{standing}", "{}: {standing}", names.of(seat));
    let mut parts = vec![text("h3", "", title), tile_groups(&groups)];
    for (win, score) in wins {
        let sum = fan_sum(&config.house_rules, score, win.source.is_none());
        let tile = tile_name(win.card);
        parts.push(text(
            "p",
            "soft",
            tf!("胡{tile}：{sum}", "On the {tile}. {sum}"),
        ));
    }
    group("section", "", parts)
}
