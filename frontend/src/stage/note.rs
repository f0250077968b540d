//! Text that is too long for the canvas.

use leptos::prelude::*;

use super::director::Director;
use super::{Note, placed};
use crate::widgets::{dynamic, group, nothing, text};

pub(super) fn note(director: Director) -> AnyView {
    let note = Memo::new(move |_| director.overlay.read().note.clone());
    dynamic(move || note.get().map_or_else(nothing, slip))
}

fn slip(note: Note) -> AnyView {
    let heading = vec![text("b", "", note.title), text("span", "", note.detail)];
    let mut parts = vec![group("p", "stage-note-head", heading)];
    parts.extend(note.lines.into_iter().map(|line| text("p", "", line)));
    parts.extend(note.glosses.into_iter().map(|line| text("p", "soft", line)));
    view! { <div class="stage-note" class:hangs=note.hangs role="note" prop:style=placed(note.rect)>{group("div", "", parts)}</div> }
        .into_any()
}
