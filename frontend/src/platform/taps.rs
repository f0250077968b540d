//! A double tap counts once. Its second half would press the same button again, or whatever the
//! first has put in its place.

use std::cell::{Cell, RefCell};

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{Element, PointerEvent};

/// From one tap to the next touch.
const WITHIN_MS: f64 = 500.0;
const WITHIN_PX: i32 = 40;
/// In one of these, quick taps are each meant: cards of a hand, keys of a pad, steps of a replay.
const REPEATS: &str = ".repeats, .stage-button[data-move=select]";

struct Tap {
    time: f64,
    at: (i32, i32),
    repeats: Option<Element>,
}

thread_local! {
    static LAST: RefCell<Option<Tap>> = const { RefCell::new(None) };
    /// A click of the present press with at least this count is the second half of a double tap.
    static ECHO_FROM: Cell<i32> = const { Cell::new(i32::MAX) };
}

pub(crate) fn start() {
    let listener = Closure::<dyn Fn(PointerEvent)>::new(hear).into_js_value();
    for event in ["pointerdown", "click"] {
        _ = window().add_event_listener_with_callback_and_bool(
            event,
            listener.unchecked_ref(),
            true,
        );
    }
}

fn hear(event: PointerEvent) {
    let target = event.target().and_then(|it| it.dyn_into::<Element>().ok());
    let tap = Tap {
        time: event.time_stamp(),
        at: (event.client_x(), event.client_y()),
        repeats: target.and_then(|it| it.closest(REPEATS).ok()?),
    };
    if event.type_() == "pointerdown" {
        let echoes = LAST.with_borrow(|last| last.as_ref().is_some_and(|last| tap.echoes(last)));
        // A mouse's clicks are counted by the system, at the speed that its user has set.
        ECHO_FROM.set(match (echoes, event.pointer_type() == "mouse") {
            (false, _) => i32::MAX,
            (true, true) => 2,
            (true, false) => 1,
        });
    } else if event.detail() >= ECHO_FROM.get() {
        event.prevent_default();
        event.stop_propagation();
    } else if event.detail() > 0 {
        LAST.set(Some(tap));
    }
}

impl Tap {
    fn echoes(&self, last: &Self) -> bool {
        let apart = (self.at.0 - last.at.0)
            .abs()
            .max((self.at.1 - last.at.1).abs());
        // From a card, a finger goes straight on to the button that plays it.
        let meant = last.repeats.as_ref().is_some_and(|it| {
            self.repeats.as_ref() == Some(it) || it.class_list().contains("stage-twins")
        });
        self.time - last.time < WITHIN_MS && apart < WITHIN_PX && !meant
    }
}
