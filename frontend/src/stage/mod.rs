//! The playing surface that every game is shown on.
//!
//! A game turns a view into a [`Picture`]. The stage does the rest: the order and pace of events, the
//! prediction of one's own move, the animation, and a DOM that keyboards and screen readers can use.

mod backs;
mod bubbles;
mod card;
mod chores;
pub(crate) mod claims;
mod controls;
mod courts;
mod director;
mod drag;
mod fallback;
mod felt;
#[cfg(test)]
pub(crate) mod fit;
mod flash;
mod focus;
mod geometry;
mod grid;
mod hand;
mod hint;
mod moments;
mod motion;
mod names;
mod note;
mod painter;
mod patience;
mod pen;
mod picture;
mod plates;
mod playing_card;
mod pointer;
mod recall;
mod scene;
pub(crate) mod shedding;
mod show;
mod status;
mod surface;
mod tally;
mod telling;
mod timeline;
mod wait;
mod wire;

use leptos::ev;
use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver, ResizeObserverEntry};

pub(crate) use backs::{motif, paint_back};
pub(crate) use bubbles::Bubble;
pub(crate) use card::{Drawn, Face, corner, faces_view, paint_pending, paint_ring};
use director::Director;
pub(crate) use felt::Turning;
pub(crate) use flash::Flash;
pub(crate) use geometry::{Rect, Rows, Space};
pub(crate) use grid::{Grid, cell_name, column_name};
pub(crate) use hand::{Abreast, Badge, Fan, Hand, Holder, Pick, Piece, Spread, Treatment, exposed};
pub(crate) use names::{Names, bot_name, level_name, player_name, signed};
pub(crate) use painter::{Chore, Painter, Token};
pub(crate) use pen::{INK_CELL, Ink, Pen, Pose, drawing};
pub(crate) use picture::{
    Aside, Control, Fallback, Figure, Intent, Note, Offer, Overlay, Picture, Places, Plate,
    Selection, Sprite, Tally, Tone,
};
pub(crate) use playing_card::{rank_name, rank_sign};
pub(crate) use recall::earlier_moves;
#[cfg(test)]
pub(crate) use scene::Past;
pub(crate) use scene::{Beat, Drag, FindScenes, OpenScene, Scene, Setting};
pub(crate) use show::{HandsLeft, Show, open_scene};
pub(crate) use status::{LogLine, StageStatus};
use surface::Surface;
pub(crate) use wait::{Claiming, wait};
pub(crate) use wire::encoded;

use crate::platform::effect::effect;
use crate::platform::i18n::t;
use crate::platform::{prefs, signals};
use crate::session::Session;
use crate::widgets::{element, group, keyed, nothing, text, when, words};

/// Fills its parent, which must be positioned.
pub(crate) fn stage(session: Session, status: StageStatus, scenes: FindScenes) -> AnyView {
    let game = move || Some(session.round.read().as_ref()?.rule.game.clone());
    keyed(game, move |game| {
        let open = move || open(session, status, scenes);
        match scenes(&game.unwrap_or_default()) {
            Some(part) => part.show(move |_| open()),
            None => open(),
        }
    })
}

fn open(session: Session, status: StageStatus, scenes: FindScenes) -> AnyView {
    let director = Director::start(session, status, scenes);
    let (root, canvas) = (NodeRef::<Div>::new(), NodeRef::<Canvas>::new());
    effect(move || {
        if let (Some(root), Some(canvas)) = (root.get(), canvas.get()) {
            director.surface.set_value(Surface::new(canvas));
            follow_size(&root, director.space);
        }
    });
    // Nothing but the preferences changes a token.
    effect(move |before: Option<()>| {
        prefs::get();
        before
            .and(director.surface.get_value())
            .inspect(Surface::restyle);
    });
    // A phone that is short of memory takes the picture away, and hands back a blank canvas.
    let restored = move |_: web_sys::Event| {
        director.run(|| {
            director
                .surface
                .get_value()
                .iter()
                .for_each(Surface::restyle)
        });
    };
    alert_on_turn(director);
    fallback::keep_ready(director);
    signals::keep_awake();
    let keeper = focus::Keeper::start(root, director);
    let unit = move || {
        director
            .space
            .get()
            .map(|space| format!("--unit:{}e-4px", (space.scale * 1e4) as u32))
    };
    let unreadable = t(
        "这个版本的页面无法显示这一局，请刷新。",
        "This version of the page cannot show this round. Please reload.",
    );
    let claims = move || director.confirmed()?.claims();
    let claiming = Claiming {
        session,
        overlay: director.overlay,
        names: director.names,
        my_turn: status.my_turn,
        may_wait: status.may_wait,
    };
    let voided = move || session.table.read().iter().any(|it| it.voided.is_some());

    let canvas = element("canvas", "")
        .known_as(canvas)
        .attr("aria-hidden", "true")
        .on(ev::Custom::new("contextrestored"), restored);
    let waiting = move || untrack(claims).map_or_else(nothing, |show| show(claiming));
    let parts = vec![
        canvas.empty(),
        plates::plates(director),
        tally::tallies(director),
        controls::controls(director),
        when(move || claims().is_some(), waiting),
        note::note(director),
        bubbles::bubbles(director),
        narration(director),
        when(
            move || director.unreadable.get() && !voided(),
            move || text("p", "stage-fault", unreadable),
        ),
    ];
    element("div", "stage")
        .known_as(root)
        .attr("role", "group")
        .label(t("牌桌", "Table"))
        .attr("tabindex", "-1")
        .live_style(move || unit().unwrap_or_default())
        .live("data-game", move || {
            Some(session.round.read().as_ref()?.rule.game.clone())
        })
        .flag("data-pending", move || director.is_pending())
        .flag("data-over", move || session.outcome.read().is_some())
        .flag("data-settled", move || status.settled.get())
        .on(ev::click, |_| signals::unlock())
        .on(ev::pointerdown, move |event| {
            drag::touch_anew(director, &event)
        })
        .on(ev::focusin, move |_| keeper.entered())
        .on(ev::focusout, move |event| keeper.left(&event))
        .on(ev::keydown, move |event| keeper.key(&event))
        .holding(parts)
}

/// The size is read here and nowhere else, so nothing forces a layout or follows a soft keyboard.
fn follow_size(root: &Element, space: RwSignal<Option<Space>>) {
    let resized = Closure::<dyn Fn(Vec<ResizeObserverEntry>)>::new(
        move |entries: Vec<ResizeObserverEntry>| {
            let size = entries.last().map(ResizeObserverEntry::content_rect);
            if let Some(size) = size.filter(|size| size.width() > 0.0 && size.height() > 0.0) {
                space.set(Some(Space::of(size.width(), size.height())));
            }
        },
    );
    if let Ok(observer) = ResizeObserver::new(resized.as_ref().unchecked_ref()) {
        observer.observe(root);
        let kept = StoredValue::new_local((observer, resized));
        on_cleanup(move || {
            kept.try_with_value(|(observer, _)| observer.disconnect());
        });
    }
}

fn alert_on_turn(director: Director) {
    effect(move |was: Option<bool>| {
        let my_turn = director.status.my_turn.get();
        signals::mark_title(my_turn);
        if my_turn && was != Some(true) {
            signals::nudge();
        }
        if was != Some(my_turn) {
            // It would cover what has just happened.
            director.aside_open.set(false);
        }
        my_turn
    });
    on_cleanup(|| signals::mark_title(false));
}

/// For screen readers: the canvas in words, each move as it is shown, and what to do on one's turn.
fn narration(director: Director) -> AnyView {
    const LINES_ANNOUNCED: usize = 5;
    let status = director.status;
    let latest = move || {
        let log = status.log.read();
        let older = log.len().saturating_sub(LINES_ANNOUNCED);
        log.iter().skip(older).cloned().collect::<Vec<_>>()
    };
    let task = Memo::new(move |_| {
        let prompt = || director.overlay.read().prompt.clone();
        status.my_turn.get().then(prompt).unwrap_or_default()
    });
    let description = words(move || director.overlay.read().description.join(" "));
    let key = |line: &LogLine| format!("{} {}", line.id, line.text);
    let polite = |tag| element(tag, "").attr("aria-live", "polite");
    let parts = vec![
        text("p", "", description),
        polite("div")
            .attr("role", "log")
            .listing(latest, key, |line| text("p", "", line.text)),
        polite("p").saying(words(move || task.get())),
    ];
    group("div", "visually-hidden", parts)
}

/// The inline style that puts an element on `rect`.
fn placed(rect: Rect) -> String {
    let sides = [
        ("left", rect.x),
        ("top", rect.y),
        ("width", rect.w),
        ("height", rect.h),
    ];
    // Whole hundredths, which keeps the code that formats a float with a precision out of the page.
    let side = |(name, units): (&str, f64)| {
        format!("{name}:calc(var(--unit)*{}/100);", (units * 100.0) as i32)
    };
    sides.map(side).concat()
}
