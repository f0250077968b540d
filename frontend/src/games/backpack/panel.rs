//! What is shown of a player beside their backpack: master, plate, energy, and a card for each piece.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::backpack::{FULL_CHARGE, Id, Phase, Piece};

use super::gear::{State, paint_master, paint_sample};
use super::words::{self, name};
use super::{Duel, art, layout};
use crate::platform::i18n::tf;
use crate::stage::{Control, Offer, Pen, Picture, Plate, Pose, Rect, Sprite};

/// More energy than this is shown as a number.
const MOST_BOLTS: u8 = 8;

pub(super) fn compose(picture: &mut Picture, duel: &Duel<'_>, seat: Seat) {
    let (config, side, corner) = (&duel.view.config, duel.side(seat), duel.corner(seat));
    let due = !duel.setting.ended
        && match duel.view.public.phase {
            Phase::Placement => !side.placed,
            Phase::Battle(turn) => turn.seat == seat,
            _ => false,
        };
    let mut plate = corner.head;
    // A narrow plate has room for the player's own face alone.
    let face = (plate.w > 228.0).then(|| plate.cut_right(plate.h * 0.8, 4.0));
    let master = side.loadout.master.clone();
    let detail = match (side.master(config), &master) {
        (Some(master), Some(pick)) => words::levelled(name(&master.name), pick.level),
        _ => tf!("还剩 {} 件", "{} left", side.afloat().count()),
    };
    picture.sprites.extend(face.map(|face| {
        Sprite::scenery(face.centred(face.w, face.w), move |painter, face| {
            paint_master(painter, master.as_ref().map(|pick| &pick.id), face);
        })
    }));
    let call = Rect {
        h: corner.pack.h * 0.3,
        ..corner.pack
    };
    picture.overlay.plates.push(Plate {
        seat,
        rect: plate,
        call,
        mark: None,
        detail,
        due,
    });
    let (energy, most, charge) = (side.energy, config.energy.max, side.charge);
    picture
        .sprites
        .push(Sprite::scenery(corner.energy, move |painter, rect| {
            paint_energy(painter, rect, energy, most, charge);
        }));
    for ((piece, level), rect) in cards(duel, seat) {
        let lit = if side.is_sunk(&piece.id) {
            Lit::Sunk
        } else {
            Lit::Idle
        };
        picture.sprites.push(card(piece, level, rect, lit));
    }
    picture
        .overlay
        .description
        .push(words::describe(duel, seat));
}

fn paint_energy(pen: &dyn Pen, mut rect: Rect, energy: u8, most: u8, charge: u8) {
    if most > MOST_BOLTS {
        pen.draw(art::BOLT, Pose::icon(rect.cut_left(rect.h, 0.0)));
        return pen.text(
            &format!("{energy} / {most}"),
            rect.cut_left(60.0, 0.0).inset(1.0),
            "--on-table",
        );
    }
    let pitch = rect.h.min(rect.w / f64::from(most.max(1)));
    for index in 0..most {
        let place = rect.cut_left(pitch, 0.0);
        pen.draw(
            if index < energy {
                art::BOLT
            } else {
                art::SPENT_BOLT
            },
            Pose::icon(place),
        );
        if index == energy && charge > 0 {
            let share = f64::from(charge) / f64::from(FULL_CHARGE);
            pen.fill(
                Rect::new(place.x, place.bottom() - 2.0, pitch * share, 2.0),
                1.0,
                "--highlight",
            );
        }
    }
}

fn cards<'a>(duel: &'a Duel<'_>, seat: Seat) -> impl Iterator<Item = ((&'a Piece, u8), Rect)> {
    let (config, picks) = (&duel.view.config, &duel.side(seat).loadout.pieces);
    let places = layout::cards(duel.corner(seat).cards, picks.len());
    picks
        .iter()
        .filter_map(move |pick| Some((config.piece(&pick.id)?, pick.level)))
        .zip(places)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lit {
    Sunk,
    Idle,
    Usable,
    Chosen,
}

fn card(piece: &Piece, level: u8, place: Rect, lit: Lit) -> Sprite {
    let (piece, title) = (piece.clone(), name(&piece.name).to_owned());
    Sprite::scenery(place.inset(1.5), move |painter, card| {
        let (paper, ink) = match lit {
            Lit::Sunk | Lit::Idle => ("--mat", "--on-table"),
            Lit::Usable => ("--card-face", "--card-ink"),
            Lit::Chosen => ("--highlight", "--card-ink"),
        };
        painter.fill(card, 7.0, paper);
        let mut room = card.inset(3.0);
        let cost = piece
            .skill
            .as_ref()
            .map(|skill| skill.cost)
            .filter(|_| lit != Lit::Sunk);
        if card.h > 38.0 {
            let size = (card.h * 0.2).clamp(10.0, 13.0).min(card.w / 4.6);
            painter.text(&title, room.cut_bottom(size, 2.0), ink);
        }
        if cost.is_some() && card.h > 60.0 {
            room.cut_top(12.0, 0.0);
        } else if cost.is_some() {
            room.cut_left(7.0, 0.0);
        }
        paint_sample(
            painter,
            &piece,
            room,
            if lit == Lit::Sunk {
                State::Sunk
            } else {
                State::Whole
            },
        );
        if lit == Lit::Sunk {
            painter.draw(art::HIT, Pose::icon(room.centred(22.0, 22.0)));
        }
        if let Some(cost) = cost {
            let side = if card.h > 60.0 { 16.0 } else { 13.0 };
            let mut badge = Rect::new(card.x, card.y, side * 1.45, side);
            painter.fill(badge, 5.0, "--art-contour");
            painter.draw(art::BOLT, Pose::icon(badge.cut_left(side * 0.8, -2.0)));
            painter.text(
                &cost.to_string(),
                badge.centred(badge.w, side * 0.82),
                "--flash-core",
            );
        }
        // A gold stud for each level, down the right edge.
        let pitch = (card.h / 5.5).min(8.5);
        for stud in 0..level {
            let top = card.y + 1.5 + pitch * f64::from(stud);
            let stud = Rect::new(card.right() - pitch - 1.0, top, pitch, pitch);
            painter.fill(stud, pitch, "--art-contour");
            painter.fill(stud.inset(pitch * 0.15), pitch, "--card-yellow");
        }
        if lit == Lit::Chosen {
            painter.outline(card, 7.0, 2.0, "--art-contour");
        }
    })
}

/// Lets the player press their own cards, and lights those that would do something.
pub(super) fn offer_cards(
    picture: &mut Picture,
    duel: &Duel<'_>,
    chosen: Option<&Id>,
    press: &dyn Fn(&Id) -> Offer,
) {
    for ((piece, level), rect) in cards(duel, duel.near) {
        let (intent, selected) = (press(&piece.id), chosen == Some(&piece.id));
        if intent.is_ok() {
            picture.sprites.push(card(
                piece,
                level,
                rect,
                if selected { Lit::Chosen } else { Lit::Usable },
            ));
        }
        let key = format!("piece-{}", piece.id.as_str());
        picture.overlay.twins.push(Control {
            rect,
            selected,
            ..Control::offering(key, words::card(piece, level), intent)
        });
    }
}
