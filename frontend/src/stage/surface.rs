//! The canvas: its size, and frames only while there is something new to draw.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::{request_animation_frame, window};
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

use super::flash::Flashes;
use super::motion::Motion;
use super::{Chore, Flash, Painter, Pen, Space, Sprite};

pub(super) struct Surface {
    canvas: HtmlCanvasElement,
    painter: Painter,
    motion: RefCell<Motion>,
    flashes: RefCell<Flashes>,
    space: Cell<Option<Space>>,
    frame_requested: Cell<bool>,
}

fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

impl Surface {
    pub(super) fn new(canvas: HtmlCanvasElement) -> Option<Rc<Self>> {
        let context = canvas.get_context("2d").ok()??.dyn_into().ok()?;
        let style = window().get_computed_style(&canvas).ok()??;
        Some(Rc::new(Self {
            canvas,
            painter: Painter::new(context, style),
            motion: RefCell::default(),
            flashes: RefCell::default(),
            space: Cell::new(None),
            frame_requested: Cell::new(false),
        }))
    }

    /// Takes the flashes of the picture that is about to be shown.
    pub(super) fn flash(&self, flashes: Vec<Flash>, tempo: f64) {
        self.flashes.borrow_mut().take(flashes, now(), tempo);
    }

    pub(super) fn set_least_text(&self, units: f64) {
        self.painter.least_text.set(units);
    }

    pub(super) fn cut_flashes(&self) {
        self.flashes.borrow_mut().cut();
    }

    pub(super) fn rehearse(&self, chore: &Chore) {
        self.painter.faded(0.0, &|| chore(&self.painter));
    }

    /// Moves to a new picture over `glide` milliseconds.
    pub(super) fn show(self: &Rc<Self>, sprites: Vec<Sprite>, space: Space, glide: f64) {
        let before = self.space.replace(Some(space));
        let resized = before != Some(space);
        // The very first picture may be a deal.
        let glide = if resized && before.is_some() {
            0.0
        } else {
            glide
        };
        self.motion.borrow_mut().aim(sprites, now(), glide);
        if resized {
            // Left to the next frame, the old picture would show stretched in this one.
            self.draw();
        } else {
            self.request_frame();
        }
    }

    /// Draws again from nothing, with what the CSS tokens are now.
    pub(super) fn restyle(self: &Rc<Self>) {
        self.painter.forget_tokens();
        self.request_frame();
    }

    fn request_frame(self: &Rc<Self>) {
        if self.frame_requested.replace(true) {
            return;
        }
        let surface = Rc::downgrade(self);
        request_animation_frame(move || {
            if let Some(surface) = surface.upgrade() {
                surface.frame_requested.set(false);
                surface.draw();
            }
        });
    }

    fn draw(self: &Rc<Self>) {
        let Some(space) = self.space.get() else {
            return;
        };
        let scale = space.scale * window().device_pixel_ratio();
        let [width, height] =
            [space.width, space.height].map(|units| (units * scale).round() as u32);
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        self.painter.begin(space.bounds(), scale);
        let (motion, now) = (self.motion.borrow(), now());
        for (sprite, rect, opacity) in motion.frame(now) {
            self.painter.context.set_global_alpha(opacity);
            (sprite.look)(&self.painter, rect);
        }
        let flashing = self.flashes.borrow_mut().paint(&self.painter, now);
        if flashing || motion.is_moving(now) {
            self.request_frame();
        }
    }
}
