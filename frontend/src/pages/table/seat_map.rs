//! The table from above, on which a player picks a seat and the owner swaps two.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{Swap, Table, TableStatus};

use super::Screen;
use crate::games;
use crate::pages::{catalogue, wording};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::part::Part;
use crate::session::TableRequest;
use crate::stage::Turning;
use crate::widgets::{Icon, dynamic, group, icon, portrait, text, words};

pub(super) const TITLE: Text = t("换座位", "Change seats");

/// What somebody who has no seat yet does on picking one.
type Sit = StoredValue<Box<dyn Fn(Seat) + Send + Sync>>;

static MAP: Part<fn(Screen, Sit) -> AnyView> = Part::new("seats", map);

/// The bare table keeps its room until the chairs have come.
pub(super) fn seat_map(screen: Screen, sit: impl Fn(Seat) + Send + Sync + 'static) -> AnyView {
    let sit = Sit::new(Box::new(sit));
    MAP.show_or(
        || group("div", "seat-map", Vec::new()),
        move |map| map(screen, sit),
    )
}

fn map(screen: Screen, sit: Sit) -> AnyView {
    let (session, picked) = (screen.session, RwSignal::new(None));
    let tap = move |seat: Seat| {
        let swap = |with| screen.ask(TableRequest::Swap(Swap { seat, with }));
        let is_taken = screen.of_table(|table| table.players.iter().any(|it| it.seat == seat));
        match (picked.write().take(), session.seat.get()) {
            (Some(first), _) if first == seat => return None,
            (Some(first), _) => swap(first),
            _ if session.is_owner() && is_taken => return Some(seat),
            (_, Some(own)) => swap(own),
            (_, None) => sit.with_value(|sit| sit(seat)),
        }
        None
    };
    let tap = move |seat| picked.set(untrack(|| tap(seat)));
    let advice = words(move || match (session.is_owner(), picked.get()) {
        (_, Some(_)) => tf!("和哪个座位对调？", "With which seat?"),
        (true, _) => tf!("点两个座位对调", "Tap two seats to swap"),
        _ if screen.of_table(wording::has_room) => {
            tf!("点空位或电脑，坐到那里", "Tap a free seat, or a bot's")
        }
        _ => String::new(),
    });
    let seats = dynamic(move || {
        let chairs = |table: &Table| {
            let count = match table.status {
                TableStatus::Playing => table.players.len() as u8,
                _ => table.seats.max,
            };
            let chair = |seat| chair(screen, table, (seat, count), picked, tap);
            Seat::all(count).map(chair).collect()
        };
        group("div", "", screen.of_table(chairs))
    });
    group("div", "seat-map", vec![text("p", "", advice), seats])
}

fn chair(
    screen: Screen,
    table: &Table,
    (seat, count): (Seat, u8),
    picked: RwSignal<Option<Seat>>,
    tap: impl Fn(Seat) + 'static,
) -> AnyView {
    let player = table.players.iter().find(|it| it.seat == seat);
    let is_free = player.is_none_or(|it| it.user_id.is_none())
        && table.newcomers.iter().all(|it| it.seat != seat);
    let who = player.map_or_else(|| tf!("空位", "free"), wording::player_name);
    let label = tf!("{}号位：{who}", "Seat {}: {who}", seat.index() + 1);
    let turning = catalogue::rule(&table.rule_id).map(|rule| games::turning(&rule.game));
    let way = if turning == Some(Turning::Anticlockwise) {
        50.0
    } else {
        -50.0
    };
    let angle = std::f64::consts::TAU * f64::from(seat.0) / f64::from(count);
    let [left, top] = [
        way * js_sys::Math::sin(angle),
        50.0 * js_sys::Math::cos(angle),
    ]
    .map(|share| (50.5 + share) as i32);
    view! {
        <button
            type="button"
            class="chair"
            class:mine=screen.session.seat.get() == Some(seat)
            disabled=!is_free && !screen.session.is_owner()
            aria-label=label.clone()
            title=label
            aria-pressed=move || (picked.get() == Some(seat)).then_some("true")
            prop:style=format!("left:{left}%;top:{top}%")
            on:click=move |_| tap(seat)
        >
            {player.map_or_else(|| icon(Icon::PLUS), portrait)}
        </button>
    }
    .into_any()
}
