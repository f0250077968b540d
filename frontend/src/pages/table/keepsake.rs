//! A result as one picture for the family's chat: the headline, the table as it lies, and the scores.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Player, SheetLine, Table};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use super::Screen;
use super::scores::holder;
use super::verdict::for_others;
use crate::pages::easel::{Easel, HEAD, MARGIN, WIDTH, picture};
use crate::pages::{totals, wording};
use crate::platform::i18n::t;
use crate::stage::Rect;
use crate::widgets::face_of;

const ROW: f64 = 96.0;
const TALLEST_TABLE: f64 = 1300.0;

pub(super) fn keepsake(screen: Screen) -> Vec<AnyView> {
    let (table, headline) = (screen.session.table.get(), for_others(screen));
    vec![picture("paizhuo.png", headline.clone(), move |faces| {
        draw(&table.ok_or(JsValue::NULL)?, &headline, faces)
    })]
}

impl Easel {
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

fn draw(table: &Table, headline: &str, faces: Option<&HtmlImageElement>) -> Result<Easel, JsValue> {
    let stage = document().query_selector(".stage canvas")?;
    let stage: HtmlCanvasElement = stage.ok_or(JsValue::NULL)?.unchecked_into();
    let (wide, high) = (f64::from(stage.width()), f64::from(stage.height()));
    let in_use = share_in_use(&stage).unwrap_or(1.0);
    let scale = ((WIDTH - MARGIN) / wide).min(TALLEST_TABLE / high / in_use);
    let (wide, high, lines) = (wide * scale, high * scale, &table.sheet.lines);
    let list = HEAD + high * in_use + MARGIN + 70.0;
    let height = list + ROW * lines.len() as f64 + MARGIN / 2.0;

    let when = wording::moment(js_sys::Date::now() as u64);
    let caption = format!("{} · {when}", wording::table_name(table));
    let easel = Easel::new(height, &caption, headline)?;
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
    Ok(easel)
}
