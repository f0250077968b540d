//! A finger or a mouse that slides over twins: it selects each one that it passes, or sweeps many at once.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, PointerEvent};

use super::director::Director;
use super::{Control, Intent, Rect, Selection};

/// How many units a press may wander and still be a tap.
const SLACK: f64 = 10.0;

/// A press that began on a twin.
#[derive(Clone)]
struct Stroke {
    start: Rect,
    /// The twin that it went down on, and the one that it last selected.
    first: usize,
    last: usize,
    before: Selection,
}

#[derive(Clone, Copy)]
pub(super) struct Slide {
    director: Director,
    stroke: StoredValue<Option<Stroke>>,
    /// Whether the pointer has left the twin that it went down on.
    moved: StoredValue<bool>,
}

impl Slide {
    pub(super) fn new(director: Director) -> Self {
        Self {
            director,
            stroke: StoredValue::new(None),
            moved: StoredValue::new(false),
        }
    }

    pub(super) fn begin(self, event: &PointerEvent) {
        self.moved.set_value(false);
        let stroke = self.point(event).and_then(|start| {
            let first = twin_at(&self.director.overlay.read_untracked().twins, start)?;
            Some(Stroke {
                start,
                first,
                last: first,
                before: self.director.selection.get_untracked(),
            })
        });
        self.stroke.set_value(stroke);
    }

    pub(super) fn go_on(self, event: &PointerEvent) {
        if event.buttons() != 1 {
            return self.end();
        }
        let Some((stroke, point)) = self.stroke.get_value().zip(self.point(event)) else {
            return;
        };
        untrack(|| {
            let twins = self.director.overlay.read().twins.clone();
            let intent = match twins.get(stroke.first).and_then(toggled) {
                Some(_) => self.sweep(&twins, &stroke, point),
                None => self.pass_over(&twins, stroke, point),
            };
            if let Some(select @ Intent::Select(_)) = intent {
                self.director.press(select);
            }
        });
    }

    /// A sweep that began with nothing selected is the game's to tidy.
    pub(super) fn end(self) {
        let stroke = self.stroke.write_value().take();
        if self.moved.get_value() && stroke.is_some_and(|stroke| stroke.before.is_empty()) {
            untrack(|| self.director.tidy());
        }
    }

    /// The press has become a drag or a long one, so it is neither a slide nor a tap.
    pub(super) fn give_way(self) {
        self.stroke.set_value(None);
        self.moved.set_value(true);
    }

    fn pass_over(self, twins: &[Control], stroke: Stroke, point: Rect) -> Option<Intent> {
        let now = twin_at(twins, point).filter(|now| *now != stroke.last)?;
        // The first twin counts too. The next event finds the second, once its intent builds on that.
        let last = if self.moved.get_value() {
            now
        } else {
            stroke.last
        };
        self.stroke.set_value(Some(Stroke { last, ..stroke }));
        self.moved.set_value(true);
        twins.get(last)?.intent.clone()
    }

    fn sweep(self, twins: &[Control], stroke: &Stroke, point: Rect) -> Option<Intent> {
        let (selection, count) = swept(twins, stroke.first, point, &stroke.before);
        if !self.moved.get_value() && (count < 2 || stroke.start.distance(point) < SLACK) {
            return None;
        }
        self.moved.set_value(true);
        (selection != *self.director.selection.read()).then_some(Intent::Select(selection))
    }

    pub(super) fn has_moved(self) -> bool {
        self.moved.get_value()
    }

    /// Whether a click is only the end of a slide, which must never play a move.
    pub(super) fn caused(self, click: &MouseEvent) -> bool {
        click.detail() > 0 && self.moved.get_value()
    }

    /// Where the pointer is in the design space, as a rectangle of no size.
    fn point(self, event: &PointerEvent) -> Option<Rect> {
        let twin: Element = event.target()?.dyn_into().ok()?;
        let stage = twin.closest(".stage").ok()??.get_bounding_client_rect();
        let scale = self.director.space.get_untracked()?.scale;
        let x = (f64::from(event.client_x()) - stage.left()) / scale;
        let y = (f64::from(event.client_y()) - stage.top()) / scale;
        Some(Rect::new(x, y, 0.0, 0.0))
    }
}

/// The selection once every twin from the `first` to the one nearest `point` has gone the way that
/// the first does, and how many those are. They count in the hand's order, from row to row. So a
/// quick finger misses none, and one that turns back lets go of them again.
pub(super) fn swept(
    twins: &[Control],
    first: usize,
    point: Rect,
    before: &[u32],
) -> (Selection, usize) {
    let gap = |rect: Rect| {
        let across = (rect.x - point.x).max(point.x - rect.right()).max(0.0);
        let down = (rect.y - point.y).max(point.y - rect.bottom()).max(0.0);
        ((across + 100.0 * down) * 16.0) as u64
    };
    let nearest = twins
        .iter()
        .enumerate()
        .filter(|(_, twin)| toggled(twin).is_some())
        .min_by_key(|(_, twin)| gap(twin.rect));
    let last = nearest.map_or(first, |(index, _)| index);
    let swept = twins
        .get(first.min(last)..=first.max(last))
        .unwrap_or_default();
    let swept: Vec<_> = swept.iter().filter_map(toggled).collect();
    let (mut selection, count) = (before.to_vec(), swept.len());
    selection.retain(|number| !swept.contains(number));
    if (twins.get(first).and_then(toggled)).is_some_and(|first| !before.contains(&first)) {
        selection.extend(swept);
    }
    (selection, count)
}

fn twin_at(twins: &[Control], point: Rect) -> Option<usize> {
    twins
        .iter()
        .rposition(|twin| twin.rect.contains(point.x, point.y))
}

fn toggled(twin: &Control) -> Option<u32> {
    match twin.intent {
        Some(Intent::Toggle(number)) => Some(number),
        _ => None,
    }
}
