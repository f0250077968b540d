//! Each seat's plate: who sits there, their face and total, whether they are present, their clock and their calls.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::Player;

use super::director::Director;
use super::names::{cast, character};
use super::{Plate, fallback, level_name, placed, signed};
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::widgets::{dynamic, element, group, nothing, portrait, several, text, words};

/// A clock shows as urgent from this many seconds.
const URGENT: u32 = 5;
/// The room that a total takes beside a name.
const TOTAL_WIDTH: u32 = 34;

pub(super) fn plates(director: Director) -> AnyView {
    let plates = Memo::new(move |_| director.overlay.read().plates.clone());
    let seconds = countdown(director);
    // New totals would give the result away before it has been shown.
    let players = Memo::new(move |shown: Option<&Vec<Player>>| {
        let latest = cast(director.session);
        let early = director.session.outcome.read().is_some() && !director.status.settled.get();
        shown.filter(|_| early).cloned().unwrap_or(latest)
    });
    let all = dynamic(move || {
        let players = players.read();
        let plate = |plate: &Plate| {
            plate_view(
                director,
                plate,
                players.iter().find(|player| player.seat == plate.seat),
                seconds,
            )
        };
        several(plates.read().iter().map(plate).collect())
    });
    let call = dynamic(move || {
        let Some((seat, word)) = director.call.get() else {
            return nothing();
        };
        // With its frame.
        let length = 12 + tenths_of_an_em(word);
        let place = move || {
            let plates = plates.read();
            let plate = plates.iter().find(|plate| plate.seat == seat);
            let room = plate.map(|plate| plate.call).unwrap_or_default();
            let fits = (room.w as u32).max(120) * 10 / length;
            format!("--fits:{fits};{}", placed(room))
        };
        element("div", "stage-call")
            .attr("aria-hidden", "true")
            .live_style(place)
            .holding(vec![text("b", "", word.to_owned())])
    });
    several(vec![all, call])
}

/// About how wide it is in bold.
fn tenths_of_an_em(words: &str) -> u32 {
    let letters = words.chars().map(|it| if it.is_ascii() { 6 } else { 10 });
    letters.sum()
}

/// The seconds left. A timer runs only while a clock does, and it never asks for a frame.
fn countdown(director: Director) -> Memo<Option<u32>> {
    let tick = RwSignal::new(());
    let left = move || {
        tick.track();
        fallback::clock(director)
            .map(|clock| (clock.ends - crate::platform::clock::now()).max(0.0) as u32)
    };
    effect(move |earlier: Option<Option<TimeoutHandle>>| {
        if let Some(timer) = earlier.flatten() {
            timer.clear();
        }
        let wait = Duration::from_millis(u64::from(left().filter(|left| *left > 0)? % 1000) + 5);
        set_timeout_with_handle(move || _ = tick.try_set(()), wait).ok()
    });
    Memo::new(move |_| left().map(|left| left.div_ceil(1000)))
}

/// When the beat ends, if this is the viewer's seat and has no longer than that: it is asked
/// beside the seat on turn, and is not waited for.
fn beat_for(director: Director, seat: Seat) -> Option<f64> {
    let session = director.session;
    let window = session.claims.window.get()?;
    let hurried = session.seat.get() == Some(seat)
        && director.overlay.read().out_of_turn
        && window.held_by.is_empty()
        && !session.claims.always_wait.get();
    hurried.then(|| session.device_time(window.beat_ends))
}

/// The seconds that a seat has in the bank. While it draws on them, its clock counts them.
fn bank(director: Director, seat: Seat) -> Option<String> {
    let bank = director.session.bank.read();
    let bank = bank.as_ref()?;
    if bank.drawing == Some(seat) {
        return Some(tf!("加时", "Extra"));
    }
    let seconds = bank.left.get(seat.index())?.div_ceil(1000);
    (seconds > 0).then(|| format!("+{seconds}"))
}

/// Who is really making this seat's moves, if that needs saying, and whether it is a warning.
/// A bot's level is left out where it would crowd out the game's own words.
fn presence(player: &Player, is_crowded: bool) -> Option<(String, bool)> {
    Some(match player {
        Player { stand_in: true, .. } => (tf!("离线代打", "Stand-in"), true),
        Player { autoplay: true, .. } => (tf!("托管", "Autoplay"), true),
        Player {
            level: Some(level), ..
        } if !is_crowded => (tf!("电脑·{}", "Bot·{}", level_name(*level).get()), false),
        Player { bot: true, .. } | Player { user_id: None, .. } => (tf!("电脑", "Bot"), false),
        Player { online: false, .. } => (tf!("离线", "Offline"), true),
        _ => return None,
    })
}

/// The ring round a face, which runs down with the seconds beside it.
fn clock(director: Director, seat: Seat, seconds: Memo<Option<u32>>) -> AnyView {
    dynamic(move || {
        let Some((left, clock)) = seconds.get().zip(fallback::clock(director)) else {
            return nothing();
        };
        let sooner = beat_for(director, seat).map_or(0.0, |beat| clock.ends - beat);
        let left = left.saturating_sub((sooner / 1000.0).round() as u32);
        let urgent = left <= URGENT;
        let share = format!("--left:{}%", (f64::from(left) * 1e5 / clock.length) as u32);
        let figure = text("b", "", left.to_string());
        element("span", "plate-clock")
            .class_if("urgent", urgent)
            .style(share)
            .holding(vec![figure])
    })
}

fn plate_view(
    director: Director,
    plate: &Plate,
    player: Option<&Player>,
    seconds: Memo<Option<u32>>,
) -> AnyView {
    let (seat, Some(space)) = (plate.seat, director.space.get()) else {
        return nothing();
    };
    let mut face = vec![player.map_or_else(nothing, portrait)];
    let mut facts = Vec::new();
    // A small face has no room for it.
    let marked = if plate.is_tall() {
        &mut face
    } else {
        &mut facts
    };
    marked.extend(plate.mark.map(|(mark, name)| {
        let class = if mark.is_empty() {
            "crown"
        } else {
            "plate-mark"
        };
        element("b", class)
            .attr("role", "img")
            .attr("aria-label", name)
            .attr("title", name)
            .saying(mark.to_owned())
    }));
    face.extend(plate.due.then(|| clock(director, seat, seconds)));
    // The chat has the same for a keyboard.
    let greet = move |_| director.status.greeted.set(Some(seat));
    let name = match player {
        Some(Player { user_id: None, .. }) => character(seat).to_owned(),
        _ => director.names.read().nickname(seat),
    };
    let side = plate.face(space).w as u32;
    let beside = side + if plate.is_tall() { 4 } else { TOTAL_WIDTH };
    let fits = (plate.rect.w as u32).saturating_sub(beside) * 10 / tenths_of_an_em(&name).max(1);
    let mut parts = vec![
        element("span", "plate-face")
            .on(ev::click, greet)
            .holding(face),
        text("bdi", "plate-name", name),
    ];
    if let Some(player) = player {
        parts.push(text("span", "visually-hidden", t("总分", "Total")));
        parts.push(text("span", "plate-total", signed(player.score)));
    }
    let needed = side + 58 + tenths_of_an_em(&plate.detail);
    let is_crowded = !plate.is_tall() && !plate.detail.is_empty() && needed > plate.rect.w as u32;
    let presence = player.and_then(|player| presence(player, is_crowded));
    facts.extend(presence.map(|(label, warns)| {
        let class = if warns {
            "plate-tag warns"
        } else {
            "plate-tag"
        };
        text("span", class, label)
    }));
    facts.push(text("span", "plate-detail", plate.detail.clone()));
    if plate.due {
        let bank = words(move || bank(director, seat).unwrap_or_default());
        facts.push(text("span", "plate-bank", bank));
    }
    parts.push(group("p", "", facts));
    let style = format!("{}--side:{side};--fits:{fits}", placed(plate.rect));
    element("div", "plate")
        .class_if("due", plate.due)
        .class_while("speaks", move || director.status.speaks(seat))
        .class_if("tall", plate.is_tall())
        .class_if("mirrored", plate.is_mirrored(space))
        .attr("data-seat", &seat.to_string())
        .style(style)
        .holding(parts)
}
