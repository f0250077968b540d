//! Dragging a twin. The game draws what is held, and says in `Overlay::drop` what letting go would do.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

use super::Drag;
use super::director::Director;

/// A pointer that moves fewer CSS pixels than this has only tapped.
const SLACK: f64 = 6.0;
const LONG_PRESS: Duration = Duration::from_millis(450);

#[derive(Clone)]
struct Press {
    pointer: i32,
    key: String,
    at: (i32, i32),
    /// The same point in design units.
    origin: (f64, f64),
}

/// Follows the pointer over the twins: what it drags, and what it only points at.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    director: Director,
    press: StoredValue<Option<Press>>,
    /// Whether the last press became a drag.
    dragged: StoredValue<bool>,
    /// Runs while a finger rests on a readable twin.
    resting: StoredValue<Option<TimeoutHandle>>,
}

/// What a finger has pointed at stays so until the next touch.
pub(super) fn touch_anew(director: Director, event: &PointerEvent) {
    if event.pointer_type() == "touch" && director.pointed.read_untracked().is_some() {
        director.pointed.set(None);
    }
}

fn twin_of(event: &web_sys::Event) -> Option<(Element, String)> {
    let twin: Element = event.target()?.dyn_into().ok()?;
    let key = twin.get_attribute("data-key")?;
    Some((twin, key))
}

impl Grip {
    pub(super) fn new(director: Director) -> Self {
        Self {
            director,
            press: StoredValue::new(None),
            dragged: StoredValue::new(false),
            resting: StoredValue::new(None),
        }
    }

    /// `held` is called if the press turns out to be a long one.
    pub(super) fn begin(self, event: &PointerEvent, held: impl FnOnce() + 'static) {
        if !event.is_primary() {
            return;
        }
        self.cancel();
        self.dragged.set_value(false);
        let director = self.director;
        let Some(((twin, key), space)) = twin_of(event).zip(director.space.get_untracked()) else {
            return;
        };
        let overlay = director.overlay.read_untracked();
        let Some(control) = overlay.twins.iter().find(|twin| twin.key == key) else {
            return;
        };
        if control.readable && event.pointer_type() == "touch" {
            let key = key.clone();
            let point = move || {
                director.run(|| {
                    director.pointed.set(Some(key));
                    held();
                });
            };
            (self.resting).set_value(set_timeout_with_handle(point, LONG_PRESS).ok());
        }
        if control.draggable && event.button() == 0 {
            let (pointer, at) = (event.pointer_id(), (event.client_x(), event.client_y()));
            let origin = (
                control.rect.x + f64::from(event.offset_x()) / space.scale,
                control.rect.y + f64::from(event.offset_y()) / space.scale,
            );
            let _ = twin.set_pointer_capture(pointer);
            self.press.set_value(Some(Press {
                pointer,
                key,
                at,
                origin,
            }));
        }
    }

    fn stop_resting(self) {
        if let Some(timer) = self.resting.write_value().take() {
            timer.clear();
        }
    }

    /// Returns whether something is being dragged.
    pub(super) fn go_on(self, event: &PointerEvent) -> bool {
        let Some((press, space)) = self
            .press
            .get_value()
            .zip(self.director.space.get_untracked())
        else {
            return false;
        };
        let [x, y] = [event.client_x() - press.at.0, event.client_y() - press.at.1].map(f64::from);
        if press.pointer == event.pointer_id() && (self.dragged.get_value() || x.hypot(y) > SLACK) {
            self.dragged.set_value(true);
            let (key, by) = (press.key, (x / space.scale, y / space.scale));
            let at = (press.origin.0 + by.0, press.origin.1 + by.1);
            self.stop_resting();
            self.director.drag.set(Some(Drag { key, by, at }));
        }
        self.dragged.get_value()
    }

    pub(super) fn end(self, event: &PointerEvent) {
        self.stop_resting();
        if self
            .press
            .get_value()
            .is_some_and(|press| press.pointer == event.pointer_id())
        {
            let drop = self.director.overlay.read_untracked().drop.clone();
            self.cancel();
            if let Some(intent) = drop {
                untrack(|| self.director.press(intent));
            }
        }
    }

    pub(super) fn cancel(self) {
        self.stop_resting();
        self.press.set_value(None);
        if self.director.drag.read_untracked().is_some() {
            self.director.drag.set(None);
        }
    }

    /// Notes the twin of a board that a mouse or the keyboard has `reached`, or else has left.
    pub(super) fn point(self, event: &web_sys::Event, reached: bool) {
        let overlay = self.director.overlay;
        let is_board = overlay.try_with_untracked(|overlay| overlay.is_board) == Some(true);
        let Some((twin, key)) = twin_of(event).filter(|_| is_board) else {
            return;
        };
        let counts = match event.dyn_ref::<PointerEvent>() {
            Some(pointer) => pointer.pointer_type() != "touch",
            None if reached => twin.matches(":focus-visible") == Ok(true),
            // A click elsewhere takes the focus from one twin while the pointer is on another.
            None => self.director.pointed.read_untracked().as_ref() == Some(&key),
        };
        if counts {
            self.director.pointed.set(reached.then_some(key));
        }
    }
}
