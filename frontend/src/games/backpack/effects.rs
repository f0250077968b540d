//! The dice, and the flash that goes with the event last shown.

use paizhuo_shared::games::backpack::{Cell, Event, Phase};

use super::gear::bounds;
use super::{Duel, art, pack};
use crate::platform::i18n::t;
use crate::stage::{Flash, Ink, Pen, Picture, Pose, Rect, Sprite};

const DIE: &[Ink] = &[Ink::solid(
    "--gear-white",
    "M24 6H76Q94 6 94 24V76Q94 94 76 94H24Q6 94 6 76V24Q6 6 24 6z",
)];

const PIPS: [Ink; 6] = [
    Ink::line("--gear-red", 30, "M50 50h.1"),
    Ink::line("--art-contour", 17, "M31 31h.1M69 69h.1"),
    Ink::line("--art-contour", 17, "M28 28h.1M50 50h.1M72 72h.1"),
    Ink::line("--gear-red", 17, "M31 31h.1M69 31h.1M31 69h.1M69 69h.1"),
    Ink::line(
        "--art-contour",
        17,
        "M28 28h.1M72 28h.1M50 50h.1M28 72h.1M72 72h.1",
    ),
    Ink::line(
        "--art-contour",
        16,
        "M32 27h.1M68 27h.1M32 50h.1M68 50h.1M32 73h.1M68 73h.1",
    ),
];

pub(super) fn paint_die(pen: &dyn Pen, face: u8, rect: Rect, turns: f64) {
    let pose = Pose::turned_icon(rect, turns);
    pen.draw(DIE, pose);
    pen.draw(
        &[PIPS[usize::from(face.saturating_sub(1)) % PIPS.len()]],
        pose,
    );
}

/// Both dice on a tray, each over its owner's name. They come to rest as `part` reaches 1.
fn paint_tray(pen: &dyn Pen, tray: Rect, rolls: &[(u8, String); 2], part: f64) {
    pen.fill(tray, 16.0, "--table-deep");
    pen.outline(tray, 16.0, 2.0, "--highlight");
    let best = rolls[0].0.max(rolls[1].0);
    let unrest = (1.0 - part).powi(2);
    let mut room = tray.inset(10.0);
    let width = room.w / 2.0;
    for ((face, name), spin) in rolls.iter().zip([1.0, -1.0]) {
        let mut half = room.cut_left(width, 0.0);
        let wins = part >= 1.0 && *face == best && rolls[0].0 != rolls[1].0;
        pen.text(
            name,
            half.cut_bottom(15.0, 4.0),
            if wins { "--highlight" } else { "--on-table" },
        );
        let side = half.w.min(half.h) * 0.72;
        let die = half
            .centred(side, side)
            .moved(0.0, -(part * 11.0).sin().abs() * unrest * side * 0.2);
        if wins {
            pen.fill(die.inset(-3.0), side * 0.26, "--highlight");
        }
        paint_die(
            pen,
            (face + (unrest * 14.0) as u8 * 5 + 5) % 6 + 1,
            die,
            spin * unrest * 9.0,
        );
    }
}

pub(super) fn compose(picture: &mut Picture, duel: &Duel<'_>) {
    let (view, past) = (duel.view, duel.setting.past);
    let id = past.count();
    if let Some(dice) = view
        .public
        .dice
        .filter(|_| view.public.phase == Phase::Dice)
    {
        let rolls = [duel.near, duel.far]
            .map(|seat| (dice[seat.index() % 2].min(6), duel.setting.names.of(seat)));
        let (tray, resting) = (
            duel.corner(duel.far).pack.centred(230.0, 136.0),
            rolls.clone(),
        );
        picture
            .sprites
            .push(Sprite::scenery(tray, move |painter, tray| {
                paint_tray(painter, tray, &resting, 1.0)
            }));
        if matches!(past.newest_first().next(), Some(Event::Rolled { .. })) {
            picture
                .flashes
                .push(Flash::new(id, 900.0, move |painter, part| {
                    paint_tray(painter, tray, &rolls, part)
                }));
        }
        return;
    }
    let at = |owner, Cell { col, row }| duel.grid(owner).cell(col, row);
    let within = duel.setting.space.bounds();
    picture
        .flashes
        .extend(past.newest_first().next().and_then(|event| {
            Some(match event {
                Event::Missed { owner, cell } => {
                    Flash::ripple(id, at(owner, cell), 1.9, "--gear-white")
                }
                Event::Hit { owner, cell } => Flash::burst(id, at(owner, cell)).captioned(
                    t("命中", "Hit").get(),
                    at(owner, cell),
                    within,
                ),
                Event::Blocked { owner, cell } => {
                    let rect = at(owner, cell);
                    let shield = Flash::new(id, 600.0, move |painter, part| {
                        let grown = rect.inset(-rect.w * part.sqrt());
                        painter.faded(2.0 * (1.0 - part), &|| {
                            painter.draw(art::GUARD, Pose::icon(grown))
                        });
                    });
                    shield.captioned(t("挡住了", "Blocked").get(), rect, within)
                }
                Event::Sunk { owner, placement } => {
                    Flash::burst(id, bounds(&view.config, duel.grid(owner), &placement))
                }
                Event::Counted { owner, area, .. } => {
                    let grid = duel.grid(owner);
                    Flash::new(id, 800.0, move |painter, part| {
                        painter.faded(1.0 - part, &|| {
                            pack::highlight(painter, grid, area, 0.8, "--flash-core")
                        });
                    })
                }
                Event::Measured {
                    owner,
                    from,
                    distance,
                } => Flash::ripple(
                    id,
                    at(owner, from),
                    2.0 * f64::from(distance) + 1.0,
                    "--flash-core",
                ),
                _ => return None,
            })
        }));
}
