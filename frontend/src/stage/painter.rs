//! Vector drawing in design units, with colours and fonts named by their CSS tokens.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, Path2d};

use super::Rect;

/// The name of a CSS custom property, such as `--stage-ink`.
pub(crate) type Token = &'static str;

/// Text is set at one size and scaled, since some browsers enforce a least font size on a canvas too.
const FONT_SIZE: f64 = 32.0;

/// Draws something unseen, so that its paths, its glyphs and its code are ready when it is wanted.
pub(crate) type Chore = Box<dyn Fn(&Painter)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// The `d` of an SVG path.
    Path(&'static str),
    /// Its centre and its radius.
    Disc(i16, i16, i16),
}

impl Form {
    pub(super) fn path(self) -> Cow<'static, str> {
        match self {
            Form::Path(path) => path.into(),
            Form::Disc(x, y, r) => {
                let (left, across) = (x - r, 2 * r);
                format!("M{left} {y}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0 -{across} 0z").into()
            }
        }
    }
}

pub(crate) struct Painter {
    pub(super) context: CanvasRenderingContext2d,
    /// No text is lower than this many units, whatever room it is given.
    pub(super) least_text: Cell<f64>,
    style: CssStyleDeclaration,
    /// As JavaScript's strings, since a frame would otherwise decode a thousand of them.
    tokens: RefCell<Vec<(Token, JsValue)>>,
    round: JsValue,
    /// The font that was last set, as the context words it.
    font: RefCell<String>,
    paths: RefCell<Vec<(Form, Option<Path2d>)>>,
}

#[wasm_bindgen]
extern "C" {
    /// The setters of a 2D context, for strings that JavaScript already has.
    type Styles;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Styles, colour: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Styles, colour: &JsValue);
    #[wasm_bindgen(method, setter = lineCap)]
    fn set_cap(this: &Styles, cap: &JsValue);
    #[wasm_bindgen(method, setter = lineJoin)]
    fn set_join(this: &Styles, join: &JsValue);
}

impl Painter {
    /// `style` is the canvas's computed style.
    pub(super) fn new(context: CanvasRenderingContext2d, style: CssStyleDeclaration) -> Self {
        Self {
            context,
            least_text: Cell::default(),
            style,
            tokens: RefCell::default(),
            round: "round".into(),
            font: RefCell::default(),
            paths: RefCell::default(),
        }
    }

    /// Makes the next frame read the tokens again, which forces the browser to work out its styles.
    pub(super) fn forget_tokens(&self) {
        self.tokens.borrow_mut().clear();
        self.font.take();
    }

    fn value(&self, token: Token) -> Ref<'_, JsValue> {
        let known = self.tokens.borrow().iter().position(|it| it.0 == token);
        let place = known.unwrap_or_else(|| {
            let value = self.style.get_property_value(token).unwrap_or_default();
            let mut tokens = self.tokens.borrow_mut();
            tokens.push((token, value.into()));
            tokens.len() - 1
        });
        Ref::map(self.tokens.borrow(), |tokens| &tokens[place].1)
    }

    fn styles(&self) -> &Styles {
        self.context.unchecked_ref()
    }

    pub(super) fn fill_with(&self, colour: Token) {
        self.styles().set_fill(&self.value(colour));
    }

    pub(super) fn stroke_with(&self, colour: Token, width: f64) {
        self.styles().set_stroke(&self.value(colour));
        self.context.set_line_width(width);
    }

    pub(super) fn round_lines(&self) {
        self.styles().set_cap(&self.round);
        self.styles().set_join(&self.round);
    }

    /// Each is parsed once.
    pub(super) fn path(&self, form: Form) -> Option<Path2d> {
        let mut paths = self.paths.borrow_mut();
        let place = paths.binary_search_by(|(known, _)| known.cmp(&form));
        let place = place.unwrap_or_else(|place| {
            paths.insert(
                place,
                (form, Path2d::new_with_path_string(&form.path()).ok()),
            );
            place
        });
        paths[place].1.clone()
    }

    fn trace(&self, rect: Rect, radius: f64) {
        let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0).max(0.0);
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
        let context = &self.context;
        context.begin_path();
        context.move_to(left + radius, top);
        let _ = context.arc_to(right, top, right, bottom, radius);
        let _ = context.arc_to(right, bottom, left, bottom, radius);
        let _ = context.arc_to(left, bottom, left, top, radius);
        let _ = context.arc_to(left, top, right, top, radius);
        context.close_path();
    }

    pub(crate) fn fill(&self, rect: Rect, radius: f64, colour: Token) {
        self.trace(rect, radius);
        self.fill_with(colour);
        self.context.fill();
    }

    /// A line just inside the rectangle.
    pub(crate) fn outline(&self, rect: Rect, radius: f64, width: f64, colour: Token) {
        self.trace(rect.inset(width / 2.0), radius - width / 2.0);
        self.stroke_with(colour, width);
        self.context.stroke();
    }

    /// Whatever `draw` paints is barely there.
    pub(crate) fn faint(&self, draw: &dyn Fn()) {
        let opacity = self.context.global_alpha();
        self.context.set_global_alpha(opacity * 0.3);
        draw();
        self.context.set_global_alpha(opacity);
    }

    /// Whatever `draw` outlines is dashed.
    pub(crate) fn dashed(&self, draw: &dyn Fn()) {
        let pattern = js_sys::Array::of2(&5.into(), &4.into());
        let _ = self.context.set_line_dash(&pattern);
        draw();
        let _ = self.context.set_line_dash(&js_sys::Array::new());
    }

    /// One line in the middle of `rect`, as tall as it, and narrowed if it would be wider.
    pub(crate) fn text(&self, text: &str, rect: Rect, colour: Token) {
        let context = &self.context;
        let (scale, (x, y)) = (rect.h.max(self.least_text.get()) / FONT_SIZE, rect.centre());
        self.fill_with(colour);
        context.save();
        let _ = context.transform(scale, 0.0, 0.0, scale, x, y);
        // From the alphabetic baseline, because browsers disagree on where a font's middle is.
        let _ = context.fill_text_with_max_width(text, 0.0, FONT_SIZE * 0.38, rect.w / scale);
        context.restore();
    }

    /// Clears the canvas for a frame with `scale` device pixels to a unit.
    pub(super) fn begin(&self, bounds: Rect, scale: f64) {
        let context = &self.context;
        let _ = context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0);
        context.clear_rect(0.0, 0.0, bounds.w + 1.0, bounds.h + 1.0);
        // Setting it makes the browser work out its styles, so that is done only once it is lost.
        if *self.font.borrow() != context.font() {
            let family = self.value("font-family").as_string().unwrap_or_default();
            context.set_font(&format!("700 {}px {family}", FONT_SIZE as u32));
            self.font.replace(context.font());
        }
        context.set_text_align("center");
    }
}
