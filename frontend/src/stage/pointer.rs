//! A finger or a mouse that slides over twins selects each one that it passes.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, PointerEvent};

use super::Intent;
use super::director::Director;

#[derive(Clone, Copy)]
pub(super) struct Slide {
    director: Director,
    /// The twin that the pointer was last over.
    over: StoredValue<Option<usize>>,
    /// Whether it has left the one that it went down on.
    moved: StoredValue<bool>,
}

impl Slide {
    pub(super) fn new(director: Director) -> Self {
        Self {
            director,
            over: StoredValue::new(None),
            moved: StoredValue::new(false),
        }
    }

    pub(super) fn begin(self, event: &PointerEvent) {
        self.over.set_value(self.twin_under(event));
        self.moved.set_value(false);
    }

    pub(super) fn go_on(self, event: &PointerEvent) {
        if event.buttons() != 1 {
            return self.over.set_value(None);
        }
        let Some((last, now)) = self.over.get_value().zip(self.twin_under(event)) else {
            return;
        };
        if last == now {
            return;
        }
        // The first twin counts too. The next event finds the second, once its intent builds on that.
        let twin = if self.moved.get_value() { now } else { last };
        self.over.set_value(Some(twin));
        self.moved.set_value(true);
        let overlay = self.director.overlay;
        let intent = overlay.with_untracked(|overlay| overlay.twins.get(twin)?.intent.clone());
        if let Some(select @ Intent::Select(_)) = intent {
            untrack(|| self.director.press(select));
        }
    }

    /// Whether a click is only the end of a slide, which must never play a move.
    pub(super) fn caused(self, click: &MouseEvent) -> bool {
        click.detail() > 0 && self.moved.get_value()
    }

    fn twin_under(self, event: &PointerEvent) -> Option<usize> {
        let twin: Element = event.target()?.dyn_into().ok()?;
        let stage = twin.closest(".stage").ok()??.get_bounding_client_rect();
        let scale = self.director.space.get_untracked()?.scale;
        let x = (f64::from(event.client_x()) - stage.left()) / scale;
        let y = (f64::from(event.client_y()) - stage.top()) / scale;
        let overlay = self.director.overlay.read_untracked();
        overlay
            .twins
            .iter()
            .rposition(|twin| twin.rect.contains(x, y))
    }
}
