//! The viewer's cards, stacked in columns, and the three tools that arrange them.

use paizhuo_shared::games::guandan::{Action, Card, Phase, Rank, Refusal};

use super::arrangement::{Column, Columns, Hold};
use super::faces::{face, is_wild, kind_tag};
use super::layout::{Layout, Slot};
use super::{Sight, story};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::{
    Control, Intent, Offer, Picture, Piece, Rect, Setting, Sprite, corner, paint_back,
};

pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    columns: Option<&Columns>,
    setting: &Setting<'_>,
    layout: &Layout,
) {
    let source = Some(layout.ring.centred(30.0, 42.0));
    let Some(columns) = columns else {
        // A spectator must not read a count from the backs that the table has not announced.
        let seat = view.seat().unwrap_or_default();
        let count = view.public.announced(&view.config, seat).unwrap_or(12);
        let lengths = Vec::from_iter(
            (0..count)
                .step_by(2)
                .map(|at| usize::from(count - at).min(2)),
        );
        let backs = layout.slots(&lengths).concat().into_iter();
        return picture
            .sprites
            .extend(backs.map(|slot| Sprite::scenery(slot.card, paint_back)));
    };
    picture.overlay.twins_label = t("手牌", "Hand").get();
    if setting.picking && !columns.all.is_empty() {
        tools(picture, columns, setting.selection, layout.tools);
    }
    let lengths = Vec::from_iter(columns.all.iter().map(|column| column.pieces.len()));
    let (level, offer) = (view.public.level, offers(view, setting));
    for (column, slots) in columns.all.iter().zip(layout.slots(&lengths)) {
        for (&(card, number), slot) in column.pieces.iter().zip(&slots) {
            let (offer, mut face) = (offer(card, number), face(card, level));
            let (selected, dimmed) = (
                setting.selection.contains(&number),
                matches!(offer, Err(Some(_))),
            );
            let locked = if column.hold == Hold::Locked {
                t("，已锁定", ", locked").get()
            } else {
                ""
            };
            let key = format!("{card}-{}", number / 256);
            let control = Control::offering(key, face.name.clone() + locked, offer);
            picture.overlay.twins.push(Control {
                rect: slot.target,
                selected,
                ..control
            });
            if selected {
                (face.paper, face.ink) = ("--highlight", card.face().ink);
            }
            let strip = slot.strip;
            let sprite = Sprite::scenery(slot.card, move |painter, rect| {
                face.paint_stacked(painter, rect, strip);
                let card = rect.centred(rect.w - 1.0, rect.h);
                if selected {
                    painter.outline(card, corner(card), 2.2, "--card-ink");
                }
                if dimmed {
                    painter.fill(card, corner(card), "--card-veil");
                }
            });
            picture.sprites.push(sprite.piece(card.kind(), 0, source));
        }
        picture.sprites.extend(caption(column, &slots, level));
    }
}

/// What a tap on each card does. For a tribute or its return, one card is picked alone.
fn offers(view: &Sight, setting: &Setting<'_>) -> impl Fn(Card, u32) -> Offer + use<> {
    let giving = match view.public.phase {
        _ if !setting.interactive => None,
        Phase::Tribute => Some(story::refusal(Refusal::NotHighest)),
        Phase::GiveBack => Some(story::refusal(Refusal::NotLow)),
        _ => None,
    };
    let (picking, legal) = (
        setting.picking,
        giving.map(|_| view.legal()).unwrap_or_default(),
    );
    move |card, number| {
        let gives = [Action::Tribute { card }, Action::GiveBack { card }];
        match giving {
            Some(_) if gives.iter().any(|it| legal.contains(it)) => {
                Ok(Intent::Select(vec![number]))
            }
            None if picking => Ok(Intent::Toggle(number)),
            excuse => Err(excuse),
        }
    }
}

/// A word at the foot of a group, or of a wild. A locked group also has a frame.
fn caption(column: &Column, slots: &[Slot], level: Rank) -> Option<Sprite> {
    let (first, last, locked) = (slots.first()?, slots.last()?, column.hold == Hold::Locked);
    let word = match column.kind {
        Some(kind) => kind_tag(kind),
        None if locked => t("锁定", "Locked"),
        None if is_wild(column.pieces.last()?.0, level) => t("逢人配", "Wild"),
        None => return None,
    };
    let (word, height) = (word.get(), last.card.h - last.strip - 1.5);
    let sprite = Sprite::scenery(first.card.joined(last.card), move |painter, whole| {
        let paper = if locked {
            "--card-gold"
        } else {
            "--gear-patch"
        };
        let tag = whole.inset(1.5).cut_bottom(height, 0.0);
        painter.fill(tag, 3.0, paper);
        let line = tag.centred(tag.w - 4.0, (tag.w * 0.3).min(height * 0.8));
        painter.text(word, line, "--card-ink");
        if locked {
            painter.outline(whole, corner(whole), 2.5, paper);
        }
    });
    Some(sprite)
}

fn tools(picture: &mut Picture, columns: &Columns, selection: &[u32], places: [Rect; 3]) {
    let word =
        |is_undoing, undo: Text, make: Text| if is_undoing { undo } else { make }.get().to_owned();
    let (flushes, picked) = (columns.flushes(), columns.picked(selection));
    let next = flushes
        .iter()
        .skip_while(|it| **it != picked)
        .nth(1)
        .or(flushes.first());
    let tools = [
        (
            "arrange",
            word(
                columns.is_arranged(),
                t("按大小", "By rank"),
                t("理牌", "Arrange"),
            ),
            columns
                .rearrange()
                .ok_or(t("没有可以组合的牌", "There is nothing to combine")),
        ),
        (
            "lock",
            word(
                columns.is_locked(selection),
                t("解锁", "Unlock"),
                t("锁定", "Lock"),
            ),
            columns.lock(selection).ok_or(t(
                "先选 2 到 10 张牌，再锁成一列",
                "First pick 2 to 10 cards to keep together",
            )),
        ),
        (
            "flush",
            match flushes.len() {
                0 => tf!("同花顺", "Flush"),
                count => tf!("同花顺×{count}", "Flush ×{count}"),
            },
            next.map(|cards| Intent::Select(columns.selection(*cards)))
                .ok_or(t("没有同花顺", "There is no straight flush")),
        ),
    ];
    for ((key, label, offer), rect) in tools.into_iter().zip(places) {
        let (paper, ink) = match offer {
            Ok(_) if key == "flush" => ("--highlight", "--card-ink"),
            Ok(_) => ("--table-deep", "--on-table"),
            Err(_) => ("--mat", "--on-table-soft"),
        };
        let (is_offered, control) = (
            offer.is_ok(),
            Control::offering(key, &label, offer.map_err(Some)),
        );
        picture.overlay.twins.push(Control { rect, ..control });
        picture
            .sprites
            .push(Sprite::scenery(rect, move |painter, rect| {
                painter.fill(rect, 10.0, paper);
                if is_offered {
                    painter.outline(rect, 10.0, 1.5, "--on-table-soft");
                }
                painter.text(&label, rect.centred(rect.w - 10.0, 15.0), ink);
            }));
    }
}
