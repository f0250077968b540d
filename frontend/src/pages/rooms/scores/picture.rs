//! A score sheet as one picture for the family's chat.

use leptos::prelude::*;
use paizhuo_shared::protocol::ScoreSheet;
use wasm_bindgen::JsValue;
use web_sys::{HtmlImageElement, Path2d};

use super::chart::{self, Plot};
use super::{COLUMNS, Desk, who_pays};
use crate::pages::easel::{self, Easel, HEAD, MARGIN, WIDTH};
use crate::pages::wording;
use crate::platform::i18n::{t, tf};
use crate::stage::Rect;
use crate::widgets::nothing;

const ROW: f64 = 84.0;
const PAYMENT: f64 = 52.0;
/// A phone makes no taller canvas than these take.
const MOST_ROWS: usize = 24;

pub(super) fn picture(desk: Desk) -> AnyView {
    let Some(Ok(sheet)) = desk.sheet.get() else {
        return nothing();
    };
    let (name, span) = (desk.live.of(|room| room.name.clone()), desk.span.words());
    easel::picture(
        "paizhuo-scores.png",
        format!("{name} · {span}"),
        move |faces| draw(&sheet, &name, &span, faces),
    )
}

fn draw(
    sheet: &ScoreSheet,
    name: &str,
    span: &str,
    faces: Option<&HtmlImageElement>,
) -> Result<Easel, JsValue> {
    let (right, plot) = (WIDTH - MARGIN, chart::plot(sheet));
    let lines = &sheet.lines[..sheet.lines.len().min(MOST_ROWS)];
    let left_out = sheet.lines.len() - lines.len();
    let payments = sheet
        .payments
        .as_deref()
        .filter(|_| left_out == 0)
        .unwrap_or_default();
    let scale = (WIDTH - 2.0 * MARGIN) / chart::SIZE.0;
    let list = HEAD + 50.0;
    let chart = list + ROW * lines.len() as f64 + if left_out > 0 { PAYMENT } else { 0.0 } + 20.0;
    let debts = chart + plot.as_ref().map_or(0.0, |_| chart::SIZE.1 * scale + 20.0);
    let height =
        debts + PAYMENT * (payments.len() + usize::from(!payments.is_empty())) as f64 + MARGIN;
    let easel = Easel::new(height, span, name)?;
    let columns = [right - 330.0, right - 200.0, right];
    for (label, x) in COLUMNS[1..].iter().zip(columns) {
        easel.write(label.get(), (x, list - 16.0), -120.0, 26, "--ink-soft");
    }
    for (line, row) in lines.iter().zip(0..) {
        let top = list + ROW * f64::from(row);
        if let Some((faces, number)) = faces.zip(line.face) {
            easel.face(
                faces,
                number,
                Rect::new(MARGIN, top, ROW - 14.0, ROW - 14.0),
            )?;
        }
        let (y, colour) = (top + 48.0, if line.points > 0 { "--good" } else { "--ink" });
        easel.write(&line.nickname, (MARGIN + ROW, y), 280.0, 36, "--ink");
        easel.write(
            &line.rounds.to_string(),
            (columns[0], y),
            -100.0,
            34,
            "--ink-soft",
        );
        easel.write(
            &line.wins.to_string(),
            (columns[1], y),
            -100.0,
            34,
            "--ink-soft",
        );
        easel.write(&wording::score(line.points), (right, y), -180.0, 42, colour);
    }
    if left_out > 0 {
        easel.write(
            &tf!("还有 {left_out} 人", "And {left_out} more"),
            (MARGIN, chart - 36.0),
            400.0,
            30,
            "--ink-soft",
        );
    }
    if !payments.is_empty() {
        easel.write(
            t("结账", "To settle up").get(),
            (MARGIN, debts + 36.0),
            400.0,
            28,
            "--ink-soft",
        );
    }
    for (payment, row) in payments.iter().zip(1..) {
        let y = debts + PAYMENT * f64::from(row) + 36.0;
        easel.write(&who_pays(sheet, payment), (MARGIN, y), 600.0, 32, "--ink");
        easel.write(&payment.points.to_string(), (right, y), -180.0, 32, "--ink");
    }
    if let Some(plot) = plot {
        easel.context.translate(MARGIN, chart)?;
        easel.context.scale(scale, scale)?;
        draw_chart(&easel, plot)?;
    }
    Ok(easel)
}

fn draw_chart(easel: &Easel, Plot { curves, scale }: Plot) -> Result<(), JsValue> {
    let stroke = |path: &str, width, colour: &str| {
        easel.context.set_line_width(width);
        easel.context.set_stroke_style_str(&easel.token(colour));
        Path2d::new_with_path_string(path).map(|path| easel.context.stroke_with_path(&path))
    };
    easel.context.set_line_join("round");
    for (total, y) in scale {
        stroke(
            &format!("M38 {}H{}", y as i32, chart::RIGHT as i32),
            0.6,
            "--line",
        )?;
        easel.write(
            &wording::score(total),
            (34.0, y + 4.0),
            -34.0,
            10,
            "--ink-soft",
        );
    }
    for curve in curves {
        let ink = curve.ink;
        stroke(&curve.path, 1.8, &ink)?;
        easel.write(
            &curve.name,
            (chart::RIGHT + 6.0, curve.name_at + 4.0),
            68.0,
            12,
            &ink,
        );
    }
    Ok(())
}
