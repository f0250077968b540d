//! Dragging a twin. The game draws what is held, and says in `Overlay::drop` what letting go would do.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

use super::director::Director;

/// A pointer that moves fewer CSS pixels than this has only tapped.
const SLACK: f64 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drag {
    /// The twin that the pointer went down on.
    pub(crate) key: String,
    /// How far it has gone since, in design units.
    pub(crate) by: (f64, f64),
}

#[derive(Clone)]
struct Press {
    pointer: i32,
    key: String,
    at: (i32, i32),
}

/// Follows the pointer over the twins: what it drags, and what it only points at.
#[derive(Clone, Copy)]
pub(super) struct Hand {
    director: Director,
    press: StoredValue<Option<Press>>,
    /// Whether the last press became a drag.
    dragged: StoredValue<bool>,
}

fn twin_of(event: &web_sys::Event) -> Option<(Element, String)> {
    let twin: Element = event.target()?.dyn_into().ok()?;
    let key = twin.get_attribute("data-key")?;
    Some((twin, key))
}

impl Hand {
    pub(super) fn new(director: Director) -> Self {
        Self {
            director,
            press: StoredValue::new(None),
            dragged: StoredValue::new(false),
        }
    }

    pub(super) fn begin(self, event: &PointerEvent) {
        if !event.is_primary() {
            return;
        }
        self.cancel();
        self.dragged.set_value(false);
        let overlay = self.director.overlay.read_untracked();
        let draggable = |key: &String| {
            overlay
                .twins
                .iter()
                .any(|twin| twin.draggable && twin.key == *key)
        };
        if let Some((twin, key)) =
            twin_of(event).filter(|(_, key)| event.button() == 0 && draggable(key))
        {
            let (pointer, at) = (event.pointer_id(), (event.client_x(), event.client_y()));
            let _ = twin.set_pointer_capture(pointer);
            self.press.set_value(Some(Press { pointer, key, at }));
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
            self.director.drag.set(Some(Drag { key, by }));
        }
        self.dragged.get_value()
    }

    pub(super) fn end(self, event: &PointerEvent) {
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
        self.press.set_value(None);
        if self.director.drag.read_untracked().is_some() {
            self.director.drag.set(None);
        }
    }

    /// Notes the twin of a board that a mouse or the keyboard has reached. A finger points at nothing.
    pub(super) fn point(self, event: Option<&web_sys::Event>) {
        let hovers = |event: &web_sys::Event, twin: &Element| match event.dyn_ref::<PointerEvent>()
        {
            Some(pointer) => pointer.pointer_type() != "touch",
            None => twin.matches(":focus-visible") == Ok(true),
        };
        let key = event.and_then(|event| twin_of(event).filter(|(twin, _)| hovers(event, twin)));
        if self
            .director
            .overlay
            .try_with_untracked(|overlay| overlay.is_board)
            == Some(true)
        {
            self.director.pointed.set(key.map(|(_, key)| key));
        }
    }
}
