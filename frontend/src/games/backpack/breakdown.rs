//! The result: each backpack as it ended, and how well it was shot at.

use leptos::prelude::AnyView;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::backpack::{Phase, opponent};

use super::Sight;
use super::pack::Pack;
use crate::platform::i18n::tf;
use crate::stage::{Names, drawing};
use crate::widgets::{group, text};

pub(super) fn breakdown(view: &Sight, names: &Names) -> AnyView {
    let near = view.seat().unwrap_or_default();
    let column = |seat: Seat| {
        let (side, target) = (view.public.side(seat), view.public.side(opponent(seat)));
        let pieces = match (&view.public.phase, &view.own) {
            (Phase::Over { winner, pieces }, _) if *winner == seat => pieces.clone(),
            (_, Some((own, private))) if *own == seat && side.placed => private.layout.clone(),
            _ => Vec::new(),
        };
        let pack = Pack {
            side: side.clone(),
            pieces,
            ..Pack::empty(&view.config, seat == near)
        };
        let (hits, shots) = (target.hits.count(), target.shot().count());
        let (left, all) = (side.afloat().count(), side.loadout.pieces.len());
        let parts = vec![
            text("h3", "", names.of(seat)),
            drawing("", (140, 140), &|pen, rect| pack.paint(pen, rect)),
            text(
                "p",
                "small",
                tf!("剩 {left} / {all} 件", "{left} of {all} pieces left"),
            ),
            text(
                "p",
                "small soft",
                tf!("{shots} 发 {hits} 中", "{hits} of {shots} shots hit"),
            ),
        ];
        group("section", "", parts)
    };
    group(
        "div",
        "pack-results",
        vec![column(near), column(opponent(near))],
    )
}
