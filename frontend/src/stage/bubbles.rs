//! What a seat has just said or done, in a bubble beside its face.

use std::time::Duration;

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;

use super::director::Director;
use super::{Rect, StageStatus, placed};
use crate::platform::i18n::tf;
use crate::widgets::{element, emote, group, nothing, text};

const CALL_TIME: Duration = Duration::from_millis(1300);
const TALK_TIME: Duration = Duration::from_millis(4500);
/// The least and the most that a bubble may take across, and its height, in units.
const WIDTHS: (f64, f64) = (84.0, 190.0);
const HEIGHT: f64 = 90.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bubble {
    pub(crate) seat: Seat,
    /// With an emote, only a screen reader gets them.
    pub(crate) words: String,
    /// A person's own words. They stay longer, and no call takes their place.
    pub(crate) is_talk: bool,
    pub(crate) emote: Option<usize>,
    /// The seat to which the emote flies.
    pub(crate) to: Option<Seat>,
}

impl Bubble {
    /// The seat at which it shows.
    fn host(&self) -> Seat {
        self.emote.and(self.to).unwrap_or(self.seat)
    }
}

impl StageStatus {
    /// Whether a bubble lies over this seat's name. It is reactive.
    pub(super) fn speaks(self, seat: Seat) -> bool {
        self.bubbles.read().iter().any(|it| it.1.host() == seat)
    }

    pub(crate) fn show_bubble(self, bubble: Bubble) {
        let (mut shown, seat) = (self.bubbles.write(), bubble.host());
        if !bubble.is_talk && shown.iter().any(|it| it.1.host() == seat && it.1.is_talk) {
            return;
        }
        let time = if bubble.is_talk { TALK_TIME } else { CALL_TIME };
        let id = self.bubbles_made.get_value().wrapping_add(1);
        self.bubbles_made.set_value(id);
        // Only the latest call is of interest, and neighbours' would overlap.
        shown.retain(|it| it.1.host() != seat && (it.1.is_talk || bubble.is_talk));
        shown.push((id, bubble));
        let burst = move || _ = self.bubbles.try_update(|all| all.retain(|it| it.0 != id));
        set_timeout(burst, time);
    }
}

pub(super) fn bubbles(director: Director) -> AnyView {
    let all = director.status.bubbles;
    element("div", "").attr("aria-live", "polite").listing(
        move || all.get(),
        |it| it.0.to_string(),
        move |(_, it)| bubble(director, it),
    )
}

/// It lies over the seat's name, and not over its cards.
fn bubble(director: Director, bubble: Bubble) -> AnyView {
    let (Bubble { seat, is_talk, .. }, to) = (&bubble, bubble.host());
    let (seat, is_talk, flies) = (*seat, *is_talk, to != *seat);
    let place = Memo::new(move |_| {
        let (overlay, space) = (director.overlay.read(), director.space.get()?);
        let plate = |seat| overlay.plates.iter().find(|plate| plate.seat == seat);
        let sender = plate(seat)?;
        let host = plate(to).unwrap_or(sender);
        let (face, mirrored) = (host.face(space), host.is_mirrored(space));
        // Talk may run on past the plate, as far as the middle of the table.
        let middle = (space.width / 2.0 - face.centre().0).abs() - face.w / 2.0;
        let w = (host.rect.w - face.w).max(if is_talk { middle } else { 0.0 });
        let (w, h) = (w.clamp(WIDTHS.0, WIDTHS.1), HEIGHT);
        let room = match mirrored {
            true => Rect::new(face.x - w, face.y, w, h),
            false => Rect::new(face.right(), face.y, w.min(space.width - face.right()), h),
        };
        let from = sender.face(space);
        let [x, y] = [from.x - face.x, from.y - face.y].map(|units| units as i32);
        Some((format!("{}--x:{x};--y:{y}", placed(room)), mirrored))
    });
    let name = director.names.read_untracked().of(seat);
    let speaker = match flies {
        true => text("bdi", "gift-from", tf!("{name}送的", "From {name}")),
        false => text("bdi", "visually-hidden", name),
    };
    let class = bubble.emote.map_or("", |_| "visually-hidden");
    let parts = vec![
        bubble.emote.map_or_else(nothing, emote),
        speaker,
        text("bdi", class, bubble.words),
    ];
    element("div", "bubble")
        .class_if("flies", flies)
        .class_if("talk", is_talk)
        .class_while("mirrored", move || place.get().is_some_and(|it| it.1))
        .attr("data-seat", &seat.to_string())
        .flag("hidden", move || place.read().is_none())
        .maybe("aria-hidden", (!is_talk).then_some("true"))
        .live_style(move || place.get().unwrap_or_default().0)
        .holding(vec![group("p", "", parts)])
}
