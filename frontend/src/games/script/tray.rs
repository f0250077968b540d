//! A picker's dials on the table: a key for each option, or a number between keys that step it.

use super::art::Look;
use super::dials::{Knob, Picker, Values};
use super::picked::Picked;
use super::words::length;
use crate::platform::i18n::tf;
use crate::stage::{Control, Names, Painter, Pen, Picture, Rect, Sprite, paint_ring};

const LABEL_SIZE: f64 = 14.0;
const WIDEST_KEY: f64 = 58.0;
/// Between two dials in a row.
const APART: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Label,
    Option(u64),
    Less(u64),
    Shown,
    More(u64),
}

#[derive(Debug)]
struct Cell {
    knob: usize,
    part: Part,
    /// In rows from the top, and in units across.
    row: usize,
    x: f64,
    w: f64,
}

/// The keys of a dial that has rows of `across`.
fn parts(knob: &Knob, across: usize) -> Vec<Part> {
    let count = knob.count();
    let rows = if across > 9 { 1 } else { 2 };
    if matches!(knob.values, Values::Options(_)) && count <= (across * rows) as u64 {
        return (0..count).map(Part::Option).collect();
    }
    let large = 10_u64.pow((count / 5).max(1).ilog10());
    let steps = match (large, across) {
        (100.., 7..) => vec![1, 10_u64.pow(large.ilog10() / 2), large],
        (10.., 5..) => vec![1, 10_u64.pow(large.ilog10().div_ceil(2))],
        _ => vec![1],
    };
    let less = steps.iter().rev().map(|step| Part::Less(*step));
    let more = steps.iter().map(|step| Part::More(*step));
    less.chain([Part::Shown]).chain(more).collect()
}

/// Dials side by side while they fit, in centred rows.
fn flow(knobs: &[Knob], width: f64, touch: f64) -> Vec<Cell> {
    let (mut cells, mut row, mut x) = (Vec::<Cell>::new(), 0, 0.0);
    for (index, knob) in knobs.iter().enumerate() {
        let wanted = length(knob.label.written()) * LABEL_SIZE;
        let mut label = (wanted * 1.12 + 10.0).min(88.0).min(width - 3.0 * touch);
        if wanted == 0.0 || label < 30.0 {
            label = 0.0;
        }
        let across = (((width - label) / touch) as usize).max(3);
        let parts = parts(knob, across);
        let across = parts.len().div_ceil(parts.len().div_ceil(across).max(1));
        let across = across.max(1);
        if x > 0.0 && x + label + touch * across as f64 > width {
            (row, x) = (row + 1, 0.0);
        }
        let widest = if width > 500.0 { touch } else { WIDEST_KEY };
        let key = ((width - x - label) / across as f64).min(widest.max(touch));
        let mut add = |part, row, x, w| {
            let knob = index;
            cells.push(Cell {
                knob,
                part,
                row,
                x,
                w,
            });
        };
        if label > 0.0 {
            add(Part::Label, row, x, label);
        }
        for (nth, part) in parts.iter().enumerate() {
            let left = x + label + key * (nth % across) as f64;
            add(*part, row + nth / across, left, key);
        }
        row += parts.len().saturating_sub(1) / across;
        x += label + key * across as f64 + APART;
    }
    let right = |row| {
        let ends = cells
            .iter()
            .filter(|it| it.row == row)
            .map(|it| it.x + it.w);
        ends.fold(0.0, f64::max)
    };
    let shifts: Vec<_> = (0..=row).map(|row| (width - right(row)) / 2.0).collect();
    (cells.iter_mut()).for_each(|cell| cell.x += shifts[cell.row]);
    cells
}

/// How many rows the dials take at this width.
pub(super) fn rows(knobs: &[Knob], width: f64, touch: f64) -> usize {
    let cells = flow(knobs, width, touch);
    cells.last().map_or(0, |cell| cell.row + 1)
}

pub(super) struct Tray<'a> {
    pub(super) picker: &'a Picker<'a>,
    /// All else that is picked, which a turn of a dial leaves as it is.
    pub(super) picked: Picked,
    pub(super) names: &'a Names,
}

impl Tray<'_> {
    pub(super) fn lay(&self, picture: &mut Picture, area: Rect, touch: f64) {
        let cells = flow(&self.picker.knobs, area.w, touch);
        let h = area.h / cells.last().map_or(1, |cell| cell.row + 1) as f64;
        let mut said = Vec::new();
        for cell in cells {
            let rect = Rect::new(area.x + cell.x, area.y + h * cell.row as f64, cell.w, h);
            let rect = rect.centred(rect.w, rect.h.min(touch + 8.0));
            self.lay_cell(picture, &cell, rect);
            if cell.part == Part::Shown {
                said.push(self.says(cell.knob, self.picker.set[cell.knob]));
            }
        }
        picture.overlay.description.extend(said);
    }

    /// Such as "How many: 4".
    fn says(&self, knob: usize, nth: u64) -> String {
        let knob = &self.picker.knobs[knob];
        let value = knob.option(nth).label.show(self.names);
        match knob.label.given().map(|label| label.show(self.names)) {
            Some(label) => tf!("{label}：{value}", "{label}: {value}"),
            None => value,
        }
    }

    fn lay_cell(&self, picture: &mut Picture, cell: &Cell, rect: Rect) {
        let (knob, now) = (&self.picker.knobs[cell.knob], self.picker.set[cell.knob]);
        let (last, shown) = (knob.count().saturating_sub(1), self.says(cell.knob, now));
        let sign = |sign: &str, step: u64| match step {
            1 => sign.to_owned(),
            _ => format!("{sign}{step}"),
        };
        let (key, nth, words, label) = match cell.part {
            Part::Label => {
                let label = knob.label.show(self.names);
                let line = rect.centred(rect.w - 6.0, LABEL_SIZE);
                return picture.sprites.push(Sprite::scenery(line, move |it, line| {
                    it.text(&label, line, "--on-table-soft");
                }));
            }
            Part::Shown => return picture.sprites.push(self.key(knob, now, rect, None)),
            Part::Option(nth) => (nth.to_string(), nth, None, self.says(cell.knob, nth)),
            Part::Less(step) => {
                let label = tf!("{shown}，减 {step}", "{shown}, down {step}");
                let nth = now.saturating_sub(step);
                (format!("less-{step}"), nth, Some(sign("−", step)), label)
            }
            Part::More(step) => {
                let label = tf!("{shown}，加 {step}", "{shown}, up {step}");
                let nth = now.saturating_add(step).min(last);
                (format!("more-{step}"), nth, Some(sign("+", step)), label)
            }
        };
        let dials = self.picker.turned(cell.knob, nth);
        let (selected, allowed) = (words.is_none() && nth == now, self.picker.allows(&dials));
        picture.sprites.push(match words {
            Some(words) => Sprite::scenery(rect, move |painter, rect| {
                let opacity = if nth == now { 0.35 } else { 1.0 };
                painter.faded(opacity, &|| paint_key(painter, rect.inset(3.5), &words));
            }),
            None => self.key(knob, nth, rect, Some((selected, allowed))),
        });
        // A key at the end of its range can still be pressed, so that it keeps the focus.
        let picked = Picked {
            dials,
            ..self.picked.clone()
        };
        let key = format!("dial-{}-{key}", knob.key.replace(['"', '\\'], ""));
        picture.overlay.twins.push(Control {
            rect,
            selected,
            ..Control::new(key, label, Some(picked.intent()))
        });
    }

    /// An option, with whether it is selected and whether it is allowed, or else the value on show.
    fn key(&self, knob: &Knob, nth: u64, rect: Rect, state: Option<(bool, bool)>) -> Sprite {
        let option = knob.option(nth);
        let look = option.piece.map(|piece| Look::of(&piece, self.names));
        let words = option.label.show(self.names);
        Sprite::scenery(rect, move |painter, rect| {
            let (selected, allowed) = state.unwrap_or((false, true));
            let key = rect.inset(if selected { 3.0 } else { 5.0 });
            let key = look.as_ref().map_or(key, |look| look.fitted(key));
            let opacity = match (allowed, selected || state.is_none()) {
                (false, _) => 0.35,
                (true, false) => 0.92,
                (true, true) => 1.0,
            };
            painter.faded(opacity, &|| match (&look, state) {
                (Some(look), _) => look.paint(painter, key, false),
                (None, Some(_)) => paint_key(painter, key, &words),
                (None, None) => write(painter, rect, &words, 0.68, "--highlight"),
            });
            if selected {
                paint_ring(painter, key);
            }
        })
    }
}

fn paint_key(painter: &Painter, key: Rect, words: &str) {
    painter.fill(key.moved(0.0, 2.0), 9.0, "--card-shadow");
    painter.fill(key, 9.0, "--card-face");
    write(painter, key.inset(3.0), words, 0.7, "--card-ink");
}

fn write(painter: &Painter, room: Rect, words: &str, share: f64, colour: &'static str) {
    let size = (room.h * share).min(room.w * 1.15 / length(words).max(1.0));
    painter.text(words, room.centred(room.w, size.max(10.0)), colour);
}
