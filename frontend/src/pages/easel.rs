//! A picture that the page draws for the player to share or keep.

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    CanvasRenderingContext2d, CssStyleDeclaration, File, FilePropertyBag, HtmlCanvasElement,
    HtmlImageElement,
};

use super::frame::site_name;
use crate::platform::device::Parcel;
use crate::platform::i18n::{Text, t};
use crate::stage::Rect;
use crate::widgets::{SHEET_SIDE, dynamic, group, nothing, share_button, text};

pub(super) const SHARE: Text = t("分享战绩图", "Share as a picture");
pub(super) const WIDTH: f64 = 900.0;
pub(super) const MARGIN: f64 = 48.0;
/// Where the headline ends.
pub(super) const HEAD: f64 = 190.0;

/// Shows what `draw` makes, with the ways to keep it. `draw` is given the sheet of faces.
pub(super) fn picture(
    name: &'static str,
    description: String,
    draw: impl FnOnce(Option<&HtmlImageElement>) -> Result<Easel, JsValue> + 'static,
) -> AnyView {
    let made = RwSignal::new(None);
    spawn_local(async move {
        let faces = sheet_of_faces().await;
        let url = untrack(|| draw(faces.as_ref())).and_then(|it| it.canvas.to_data_url());
        made.try_set(Some(url.ok()));
    });
    dynamic(move || match made.get() {
        None => nothing(),
        Some(None) => text(
            "p",
            "problem",
            t("没能生成图片。", "The picture could not be made."),
        ),
        Some(Some(url)) => {
            let parcel = file(&url, name).ok().and_then(|file| Parcel::file(&file));
            let advice = t(
                "也可以长按图片保存或转发。",
                "Or press and hold the picture to save it.",
            );
            let parts = vec![
                view! { <img class="keepsake" src=url.clone() alt=description.clone() /> }.into_any(),
                parcel.map_or_else(nothing, share_button),
                view! { <a class="button" href=url download=name>{t("保存图片", "Save the picture").live()}</a> }.into_any(),
                text("p", "soft small centred", advice),
            ];
            group("div", "stack", parts)
        }
    })
}

fn style_of(selector: &str) -> Option<CssStyleDeclaration> {
    let element = document().query_selector(selector).ok()??;
    window().get_computed_style(&element).ok()?
}

/// Only the styles know its address.
async fn sheet_of_faces() -> Option<HtmlImageElement> {
    let style = style_of(".face:not(.initial)")?;
    let value = style.get_property_value("background-image").ok()?;
    let image = HtmlImageElement::new().ok()?;
    image.set_cross_origin(Some("anonymous"));
    image.set_src(value.strip_prefix("url(")?.trim_matches(['"', ')']));
    JsFuture::from(Promise::resolve(&image.decode()))
        .await
        .ok()?;
    Some(image)
}

fn file(url: &str, name: &str) -> Result<JsValue, JsValue> {
    let bytes = window().atob(url.split_once(',').unwrap_or_default().1)?;
    let bytes = Vec::from_iter(bytes.chars().map(|byte| byte as u8));
    let options = FilePropertyBag::new();
    options.set_type("image/png");
    let parts = Array::of1(&Uint8Array::from(&bytes[..]));
    Ok(File::new_with_u8_array_sequence_and_options(&parts, name, &options)?.into())
}

pub(super) struct Easel {
    canvas: HtmlCanvasElement,
    pub(super) context: CanvasRenderingContext2d,
    tokens: CssStyleDeclaration,
}

impl Easel {
    /// Paper with the site's name and `caption` at its head, over a `headline`.
    pub(super) fn new(height: f64, caption: &str, headline: &str) -> Result<Self, JsValue> {
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(WIDTH as u32);
        canvas.set_height(height as u32);
        let easel = Self {
            context: (canvas.get_context("2d")?.ok_or(JsValue::NULL)?).unchecked_into(),
            tokens: style_of("html").ok_or(JsValue::NULL)?,
            canvas,
        };
        let (caption, room) = (format!("{} · {caption}", site_name()), WIDTH - 2.0 * MARGIN);
        easel.fill("--paper", 0.0, height);
        easel.fill("--accent", 0.0, 12.0);
        easel.write(&caption, (MARGIN, 72.0), room, 28, "--ink-soft");
        easel.write(headline, (MARGIN, 148.0), room, 56, "--ink");
        Ok(easel)
    }

    pub(super) fn token(&self, name: &str) -> String {
        self.tokens.get_property_value(name).unwrap_or_default()
    }

    pub(super) fn fill(&self, colour: &str, top: f64, height: f64) {
        self.context.set_fill_style_str(&self.token(colour));
        self.context.fill_rect(0.0, top, WIDTH, height);
    }

    /// It starts at `x`, or with a negative `room` ends there.
    pub(super) fn write(
        &self,
        words: &str,
        (x, y): (f64, f64),
        room: f64,
        size: u32,
        colour: &str,
    ) {
        let context = &self.context;
        context.set_font(&format!("700 {size}px {}", self.token("--font")));
        context.set_fill_style_str(&self.token(colour));
        context.set_text_align(if room < 0.0 { "right" } else { "left" });
        _ = context.fill_text_with_max_width(words, x, y, room.abs());
    }

    pub(super) fn face(
        &self,
        sheet: &HtmlImageElement,
        number: u8,
        at: Rect,
    ) -> Result<(), JsValue> {
        let [column, row] = [number % SHEET_SIDE, number / SHEET_SIDE].map(f64::from);
        let (context, whole, (x, y)) = (&self.context, at.w * f64::from(SHEET_SIDE), at.centre());
        context.save();
        context.begin_path();
        context.arc(x, y, at.w / 2.0, 0.0, 7.0)?;
        context.clip();
        let (x, y) = (at.x - column * at.w, at.y - row * at.w);
        context.draw_image_with_html_image_element_and_dw_and_dh(sheet, x, y, whole, whole)?;
        context.restore();
        Ok(())
    }
}
