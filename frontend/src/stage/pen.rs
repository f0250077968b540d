//! Vector art, drawn by one routine on the canvas or into an `<svg>` for the pages around it.

use std::cell::RefCell;

use leptos::prelude::*;

use super::painter::Form;
use super::{Painter, Rect, Token};

/// The side of an icon, and of one cell of a board, in the units of [`Ink`].
pub(crate) const INK_CELL: f64 = 100.0;

/// One shape of a drawing.
#[derive(Clone, Copy)]
pub(crate) struct Ink {
    form: Form,
    fill: Option<Token>,
    line: Option<(Token, u8)>,
}

impl Ink {
    const CONTOUR: Option<(Token, u8)> = Some(("--art-contour", 4));

    /// Filled, with a dark contour.
    pub(crate) const fn solid(colour: Token, path: &'static str) -> Self {
        Self {
            form: Form::Path(path),
            fill: Some(colour),
            line: Self::CONTOUR,
        }
    }

    pub(crate) const fn disc(colour: Token, x: i16, y: i16, radius: i16) -> Self {
        Self {
            form: Form::Disc(x, y, radius),
            fill: Some(colour),
            line: Self::CONTOUR,
        }
    }

    pub(crate) const fn line(colour: Token, width: u8, path: &'static str) -> Self {
        Self {
            form: Form::Path(path),
            fill: None,
            line: Some((colour, width)),
        }
    }

    /// Without its contour.
    pub(crate) const fn flat(self) -> Self {
        Self { line: None, ..self }
    }
}

/// The browser's own, since Rust's would add 3 KB to the first download.
pub(super) fn sin_cos(angle: f64) -> (f64, f64) {
    if cfg!(target_arch = "wasm32") {
        (js_sys::Math::sin(angle), js_sys::Math::cos(angle))
    } else {
        angle.sin_cos()
    }
}

/// Where a drawing goes, as a 2D matrix.
#[derive(Clone, Copy)]
pub(crate) struct Pose([f64; 6]);

impl Pose {
    /// For a drawing of this `size`, after so many quarter `turns` clockwise about its middle.
    pub(crate) fn new(size: (f64, f64), centre: (f64, f64), scale: f64, turns: f64) -> Self {
        let (sin, cos) = sin_cos(turns * std::f64::consts::FRAC_PI_2);
        let (a, b) = (cos * scale, sin * scale);
        let (x, y) = (size.0 / 2.0, size.1 / 2.0);
        Self([
            a,
            b,
            -b,
            a,
            centre.0 - a * x + b * y,
            centre.1 - b * x - a * y,
        ])
    }

    /// For a square drawing that fills `rect`, after a whole number of quarter `turns`.
    pub(crate) fn stretched(rect: Rect, turns: f64) -> Self {
        let Self([a, b, c, d, e, f]) = Self::turned_icon(Rect::new(0.0, 0.0, 1.0, 1.0), turns);
        let Rect { x, y, w, h } = rect;
        Self([a * w, b * h, c * w, d * h, x + e * w, y + f * h])
    }

    /// For a square drawing whose left and right sides are at two points, and that is `width` high.
    pub(crate) fn between(from: (f64, f64), to: (f64, f64), width: f64) -> Self {
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        let thin = width / x.hypot(y).max(1e-6);
        let [a, b, c, d] = [x, y, -y * thin, x * thin].map(|side| side / INK_CELL);
        let half = INK_CELL / 2.0;
        Self([a, b, c, d, from.0 - c * half, from.1 - d * half])
    }

    /// For a square icon, as large as fits in `rect`.
    pub(crate) fn icon(rect: Rect) -> Self {
        Self::turned_icon(rect, 0.0)
    }

    pub(crate) fn turned_icon(rect: Rect, turns: f64) -> Self {
        let scale = rect.w.min(rect.h) / INK_CELL;
        Self::new((INK_CELL, INK_CELL), rect.centre(), scale, turns)
    }
}

/// What both the canvas and an `<svg>` can draw.
pub(crate) trait Pen {
    fn fill(&self, rect: Rect, radius: f64, colour: Token);
    /// A line just inside the rectangle.
    fn outline(&self, rect: Rect, radius: f64, width: f64, colour: Token);
    /// One line in the middle of `rect`, as tall as it.
    fn text(&self, text: &str, rect: Rect, colour: Token);
    fn draw(&self, inks: &[Ink], pose: Pose);
    /// Whatever `draw` paints has this opacity.
    fn faded(&self, opacity: f64, draw: &dyn Fn());
}

impl Pen for Painter {
    fn fill(&self, rect: Rect, radius: f64, colour: Token) {
        Painter::fill(self, rect, radius, colour);
    }

    fn outline(&self, rect: Rect, radius: f64, width: f64, colour: Token) {
        Painter::outline(self, rect, radius, width, colour);
    }

    fn text(&self, text: &str, rect: Rect, colour: Token) {
        Painter::text(self, text, rect, colour);
    }

    fn draw(&self, inks: &[Ink], Pose([a, b, c, d, e, f]): Pose) {
        let context = &self.context;
        context.save();
        let _ = context.transform(a, b, c, d, e, f);
        self.round_lines();
        for ink in inks {
            let Some(path) = self.path(ink.form) else {
                continue;
            };
            if let Some(colour) = ink.fill {
                self.fill_with(colour);
                context.fill_with_path_2d(&path);
            }
            if let Some((colour, width)) = ink.line {
                self.stroke_with(colour, width.into());
                context.stroke_with_path(&path);
            }
        }
        context.restore();
    }

    fn faded(&self, opacity: f64, draw: &dyn Fn()) {
        let before = self.context.global_alpha();
        self.context
            .set_global_alpha(before * opacity.clamp(0.0, 1.0));
        draw();
        self.context.set_global_alpha(before);
    }
}

/// The markup inside an `<svg>`.
#[derive(Default)]
struct Markup(RefCell<String>);

/// In whole thousandths, which keeps the code that formats a float out of the page.
fn number(value: f64) -> String {
    format!("{}e-3", (value * 1e3).round() as i32)
}

impl Markup {
    fn add(&self, markup: &str) {
        self.0.borrow_mut().push_str(markup);
    }

    fn rect(&self, rect: Rect, radius: f64, paint: &str) {
        let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0).max(0.0);
        let [x, y, w, h, radius] = [rect.x, rect.y, rect.w, rect.h, radius].map(number);
        self.add(&format!(
            "<rect x='{x}' y='{y}' width='{w}' height='{h}' rx='{radius}' {paint}/>"
        ));
    }
}

impl Pen for Markup {
    fn fill(&self, rect: Rect, radius: f64, colour: Token) {
        self.rect(rect, radius, &format!("fill='var({colour})'"));
    }

    fn outline(&self, rect: Rect, radius: f64, width: f64, colour: Token) {
        let paint = format!("stroke='var({colour})' stroke-width='{}'", number(width));
        self.rect(rect.inset(width / 2.0), radius - width / 2.0, &paint);
    }

    fn text(&self, text: &str, rect: Rect, colour: Token) {
        let (x, y) = rect.centre();
        let [x, y, size] = [x, y + rect.h * 0.38, rect.h].map(number);
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        self.add(&format!(
            "<text x='{x}' y='{y}' font-size='{size}' fill='var({colour})'>{text}</text>"
        ));
    }

    fn draw(&self, inks: &[Ink], Pose(matrix): Pose) {
        self.add(&format!(
            "<g transform='matrix({})'>",
            matrix.map(number).join(" ")
        ));
        for ink in inks {
            self.add(&format!("<path d='{}'", ink.form.path()));
            if let Some(colour) = ink.fill {
                self.add(&format!(" fill='var({colour})'"));
            }
            if let Some((colour, width)) = ink.line {
                self.add(&format!(" stroke='var({colour})' stroke-width='{width}'"));
            }
            self.add("/>");
        }
        self.add("</g>");
    }

    fn faded(&self, opacity: f64, draw: &dyn Fn()) {
        self.add(&format!("<g opacity='{}'>", number(opacity)));
        draw();
        self.add("</g>");
    }
}

/// An `<svg>` with these proportions, which `class` sizes. Screen readers skip it.
pub(crate) fn drawing(
    class: &'static str,
    (width, height): (u16, u16),
    draw: &dyn Fn(&dyn Pen, Rect),
) -> AnyView {
    let markup = Markup::default();
    draw(&markup, Rect::new(0.0, 0.0, width.into(), height.into()));
    let (class, bounds) = (format!("drawing {class}"), format!("0 0 {width} {height}"));
    let markup = markup.0.into_inner();
    view! { <svg class=class viewBox=bounds aria-hidden="true" inner_html=markup></svg> }.into_any()
}
