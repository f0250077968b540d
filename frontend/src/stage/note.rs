//! Text that is too long for the canvas.

use leptos::prelude::*;

use super::director::Director;
use super::{Note, placed};
use crate::widgets::{dynamic, element, group, nothing, text};

pub(super) fn note(director: Director) -> AnyView {
    let note = Memo::new(move |_| director.overlay.read().note.clone());
    dynamic(move || note.get().map_or_else(nothing, slip))
}

/// About the size of type, in units, at which the note just fills its rectangle.
fn fitting_size(note: &Note) -> f64 {
    let lines = note.lines.iter().chain(&note.glosses).chain([&note.title]);
    // A Chinese character is three bytes and one em, and a Latin one is one byte and half an em.
    let ems = |line: &String| (line.len() + line.chars().count()) as f64 / 4.0;
    let lengths: Vec<_> = lines.map(ems).collect();
    let height = |size: f64| {
        let rows = lengths
            .iter()
            .map(|ems| (ems * size * 1.1 / (note.rect.w - 16.0)).ceil());
        rows.sum::<f64>() * size * 1.35 + 12.0
    };
    let sizes = [15.0, 14.0, 13.0, 12.0, 11.0];
    sizes
        .into_iter()
        .find(|size| height(*size) <= note.rect.h)
        .unwrap_or(0.0)
}

/// One that does not fit in the smallest type scrolls.
fn slip(note: Note) -> AnyView {
    let size = fitting_size(&note);
    let style = format!("{}--fit:{}", placed(note.rect), size as u32);
    let stop = (size == 0.0).then_some("0");
    let heading = vec![text("b", "", note.title), text("span", "", note.detail)];
    let mut parts = vec![group("p", "stage-note-head", heading)];
    parts.extend(note.lines.into_iter().map(|line| text("p", "", line)));
    parts.extend(note.glosses.into_iter().map(|line| text("p", "soft", line)));
    let scroller = element("div", "").maybe("tabindex", stop).holding(parts);
    element("div", "stage-note")
        .class_if("hangs", note.hangs)
        .attr("role", "note")
        .style(style)
        .holding(vec![scroller])
}
