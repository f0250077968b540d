//! The tiles that would win: in a strip on the table, and in words behind the stage's aside.

use paizhuo_shared::games::mahjong::{Phase, Tile, Wait, waits};

use super::Sight;
use super::art::{self, ASPECT};
use super::words::tile_name;
use crate::platform::i18n::{t, tf};
use crate::stage::{Aside, Picture, Rect, Sprite};

/// `picked` is the tile that is selected in the hand.
pub(super) fn compose(picture: &mut Picture, view: &Sight, picked: Option<Tile>, strip: Rect) {
    let is_on = |seat| view.public.is_in(seat) && view.public.showdown.is_none();
    let has_begun = !matches!(view.public.phase, Phase::Exchange | Phase::Void);
    let Some(seated) = view.seated().filter(|it| is_on(it.seat) && has_begun) else {
        return;
    };
    let must_discard = seated.private.hand.len() % 3 == 2;
    let discard = picked.filter(|_| must_discard);
    let waits = waits(seated, discard);
    let title = match (discard.map(tile_name), waits.is_empty()) {
        (None, _) if must_discard => tf!(
            "选一张牌，看打出后听什么。",
            "Choose a tile to see what would complete your hand without it."
        ),
        (Some(tile), true) => tf!(
            "打出{tile}后还没听牌。",
            "Without the {tile}, no one tile completes your hand."
        ),
        (Some(tile), false) => tf!(
            "打出{tile}后，这些牌能胡：",
            "Without the {tile}, these complete your hand:"
        ),
        (None, true) => tf!("还没听牌。", "No one tile completes your hand yet."),
        (None, false) => tf!("这些牌能胡：", "These complete your hand:"),
    };
    let item = |&Wait { tile, fan, unseen }: &Wait| {
        (
            art::face(tile),
            tf!("{fan}番·剩{unseen}", "{fan} fan, {unseen} unseen"),
        )
    };
    picture.overlay.aside = Some(Aside {
        label: t("听牌", "Waits").get(),
        title,
        items: waits.iter().map(item).collect(),
    });
    if !waits.is_empty() {
        picture.sprites.push(lay(&waits, strip));
    }
}

/// Each wait is a tile, and beside it its fan over how many are unseen.
fn lay(waits: &[Wait], room: Rect) -> Sprite {
    const ITEM: f64 = 2.3;
    let heading = t("听", "✓").get();
    let captions = waits.iter().map(|&Wait { tile, fan, unseen }| {
        (
            tile,
            tf!("{fan}番", "{fan} fan"),
            tf!("剩{unseen}", "{unseen} left"),
            unseen > 0,
        )
    });
    let captions = Vec::from_iter(captions);
    let length = 1.0 + ITEM * waits.len() as f64;
    let w = ((room.h - 6.0) / ASPECT).min(room.w / length);
    let strip = room.centred(w * length, w * ASPECT + 6.0);
    Sprite::scenery(strip, move |painter, mut strip| {
        painter.fill(strip, 8.0, "--table-deep");
        painter.text(
            heading,
            strip.cut_left(w, 0.0).centred(w, w * 0.65),
            "--highlight",
        );
        for (tile, fan, unseen, is_alive) in &captions {
            let mut item = strip.cut_left(w * ITEM, 0.0).centred(w * ITEM, w * ASPECT);
            art::paint(painter, item.cut_left(w, 0.0), *tile);
            let line = |row: f64| {
                item.centred(item.w * 0.9, w * 0.52)
                    .moved(0.0, row * w * 0.33)
            };
            painter.text(fan, line(-1.0), "--on-table");
            let colour = if *is_alive {
                "--highlight"
            } else {
                "--on-table-soft"
            };
            painter.text(unseen, line(1.0), colour);
        }
    })
}
