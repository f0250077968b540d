//! A result as one picture for the family's chat: the headline, the table as it lies, and the scores.

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{Player, SheetLine, Table};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    CanvasRenderingContext2d, CssStyleDeclaration, File, FilePropertyBag, HtmlCanvasElement,
    HtmlImageElement,
};

use super::Screen;
use super::scores::holder;
use super::verdict::for_others;
use crate::pages::{totals, wording};
use crate::platform::device::Parcel;
use crate::platform::i18n::{Text, t, tf};
use crate::stage::Rect;
use crate::widgets::{SHEET_SIDE, dynamic, face_of, group, nothing, share_button, text};

pub(super) const TITLE: Text = t("分享战绩图", "Share as a picture");

const FILE: &str = "paizhuo.png";
const WIDTH: f64 = 900.0;
const MARGIN: f64 = 48.0;
const HEAD: f64 = 190.0;
const ROW: f64 = 96.0;
const TALLEST_TABLE: f64 = 1300.0;

pub(super) fn keepsake(screen: Screen) -> Vec<AnyView> {
    let made = RwSignal::new(None);
    let (table, headline) = (screen.session.table.get(), for_others(screen));
    let description = headline.clone();
    spawn_local(async move {
        let faces = sheet_of_faces().await;
        let url = table.map(|table| untrack(|| draw(&table, &headline, faces.as_ref())));
        made.try_set(Some(url.and_then(Result::ok)));
    });
    vec![dynamic(move || match made.get() {
        None => nothing(),
        Some(None) => text(
            "p",
            "problem",
            t("没能生成图片。", "The picture could not be made."),
        ),
        Some(Some(url)) => {
            let parcel = file(&url).ok().and_then(|file| Parcel::file(&file));
            let advice = t(
                "也可以长按图片保存或转发。",
                "Or press and hold the picture to save it.",
            );
            let parts = vec![
                view! { <img class="keepsake" src=url.clone() alt=description.clone() /> }.into_any(),
                parcel.map_or_else(nothing, share_button),
                view! { <a class="button" href=url download=FILE>{t("保存图片", "Save the picture").live()}</a> }.into_any(),
                text("p", "soft small centred", advice),
            ];
            group("div", "stack", parts)
        }
    })]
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

fn file(url: &str) -> Result<JsValue, JsValue> {
    let bytes = window().atob(url.split_once(',').unwrap_or_default().1)?;
    let bytes = Vec::from_iter(bytes.chars().map(|byte| byte as u8));
    let options = FilePropertyBag::new();
    options.set_type("image/png");
    let parts = Array::of1(&Uint8Array::from(&bytes[..]));
    Ok(File::new_with_u8_array_sequence_and_options(&parts, FILE, &options)?.into())
}

struct Easel {
    context: CanvasRenderingContext2d,
    tokens: CssStyleDeclaration,
}

impl Easel {
    fn token(&self, name: &str) -> String {
        self.tokens.get_property_value(name).unwrap_or_default()
    }

    fn fill(&self, colour: &str, top: f64, height: f64) {
        self.context.set_fill_style_str(&self.token(colour));
        self.context.fill_rect(0.0, top, WIDTH, height);
    }

    /// It starts at `x`, or with a negative `room` ends there.
    fn write(&self, words: &str, (x, y): (f64, f64), room: f64, size: u32, colour: &str) {
        let context = &self.context;
        context.set_font(&format!("700 {size}px {}", self.token("--font")));
        context.set_fill_style_str(&self.token(colour));
        context.set_text_align(if room < 0.0 { "right" } else { "left" });
        _ = context.fill_text_with_max_width(words, x, y, room.abs());
    }

    fn face(&self, sheet: &HtmlImageElement, number: u8, at: Rect) -> Result<(), JsValue> {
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

    /// The plates are not on the stage's canvas, which has been drawn into `table`.
    fn plate(&self, player: &Player, table: Rect, faces: Option<&HtmlImageElement>) -> Option<()> {
        let find = |selector: &str| document().query_selector(selector).ok()?;
        let stage = find(".stage")?.get_bounding_client_rect();
        let scale = table.w / stage.width();
        let part = |class: &str| {
            let element = find(&format!(".plate[data-seat='{}'] .{class}", player.seat))?;
            let it = element.get_bounding_client_rect();
            let [x, y, w, h] = [
                it.x() - stage.x(),
                it.y() - stage.y(),
                it.width(),
                it.height(),
            ]
            .map(|pixels| pixels * scale);
            Some(Rect::new(table.x + x, table.y + y, w, h))
        };
        let (face, name) = (part("face")?, part("plate-name")?);
        let (x, room) = match name.x < face.x {
            true => (name.right(), -name.w),
            false => (name.x, name.w),
        };
        let (words, size) = (wording::player_name(player), (name.h * 0.85) as u32);
        self.write(&words, (x, name.bottom()), room, size, "--on-table");
        self.face(faces?, face_of(player)?, face).ok()
    }

    fn score(&self, line: &SheetLine, y: f64) {
        let last = line.last.map_or_else(|| "–".to_owned(), wording::score);
        let colour = if line.last > Some(0) {
            "--good"
        } else {
            "--ink"
        };
        self.write(&totals::name(line), (MARGIN + ROW, y), 400.0, 38, "--ink");
        self.write(&last, (WIDTH - MARGIN - 160.0, y), -140.0, 42, colour);
        self.write(
            &wording::score(line.total),
            (WIDTH - MARGIN, y),
            -140.0,
            42,
            "--ink",
        );
    }
}

/// How far down the stage anything is, as a share of its height. A winner's hand is empty.
fn share_in_use(stage: &HtmlCanvasElement) -> Option<f64> {
    let (wide, high) = (f64::from(stage.width()), f64::from(stage.height()));
    let context: CanvasRenderingContext2d = stage.get_context("2d").ok()??.unchecked_into();
    let pixels = context.get_image_data(0.0, 0.0, wide, high).ok()?.data();
    let drawn = pixels.iter().rposition(|byte| *byte != 0)? as f64 / 4.0 / wide / high;
    let (whole, plates) = (
        stage.get_bounding_client_rect(),
        document().query_selector_all(".plate").ok()?,
    );
    let reach = |nth| {
        let plate = plates.get(nth)?.unchecked_into::<web_sys::Element>();
        Some((plate.get_bounding_client_rect().bottom() - whole.y()) / whole.height())
    };
    Some((0..plates.length()).filter_map(reach).fold(drawn, f64::max))
}

/// Gives a `data:` URL.
fn draw(
    table: &Table,
    headline: &str,
    faces: Option<&HtmlImageElement>,
) -> Result<String, JsValue> {
    let stage = document().query_selector(".stage canvas")?;
    let stage: HtmlCanvasElement = stage.ok_or(JsValue::NULL)?.unchecked_into();
    let (wide, high) = (f64::from(stage.width()), f64::from(stage.height()));
    let in_use = share_in_use(&stage).unwrap_or(1.0);
    let scale = ((WIDTH - MARGIN) / wide).min(TALLEST_TABLE / high / in_use);
    let (wide, high, lines) = (wide * scale, high * scale, &table.sheet.lines);
    let list = HEAD + high * in_use + MARGIN + 70.0;
    let height = list + ROW * lines.len() as f64 + MARGIN / 2.0;

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(WIDTH as u32);
    canvas.set_height(height as u32);
    let easel = Easel {
        context: canvas
            .get_context("2d")?
            .ok_or(JsValue::NULL)?
            .unchecked_into(),
        tokens: style_of("html").ok_or(JsValue::NULL)?,
    };
    let (name, room) = (wording::table_name(table), WIDTH - 2.0 * MARGIN);
    let when = wording::moment(js_sys::Date::now() as u64);
    easel.fill("--paper", 0.0, height);
    easel.fill("--accent", 0.0, 12.0);
    easel.write(
        &tf!("牌桌 · {name} · {when}", "Paizhuo · {name} · {when}"),
        (MARGIN, 72.0),
        room,
        28,
        "--ink-soft",
    );
    easel.write(headline, (MARGIN, 148.0), room, 56, "--ink");
    easel.fill("--table", HEAD, high * in_use + MARGIN);
    let (x, y) = ((WIDTH - wide) / 2.0, HEAD + MARGIN / 2.0);
    (easel.context).draw_image_with_html_canvas_element_and_dw_and_dh(&stage, x, y, wide, high)?;
    for player in &table.players {
        easel.plate(player, Rect::new(x, y, wide, high), faces);
    }
    for (label, x) in [(t("本局", "Round"), 160.0), (t("累计", "Total"), 0.0)] {
        easel.write(
            label.get(),
            (WIDTH - MARGIN - x, list - 16.0),
            -140.0,
            26,
            "--ink-soft",
        );
    }
    for (line, row) in lines.iter().zip(0..) {
        let top = list + ROW * f64::from(row);
        if let Some((sheet, number)) = faces.zip(holder(table, line).and_then(face_of)) {
            easel.face(
                sheet,
                number,
                Rect::new(MARGIN, top, ROW - 16.0, ROW - 16.0),
            )?;
        }
        easel.score(line, top + 54.0);
    }
    canvas.to_data_url()
}
