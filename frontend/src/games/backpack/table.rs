//! Both backpacks with all that the viewer may see in them, the shots in the air, and what is going on.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::backpack::{Cell, Cells, Effect, Event, Phase, opponent};

use super::pack::Pack;
use super::{Duel, Zone, art, packing, story};
use crate::platform::i18n::tf;
use crate::stage::{Pen, Picture, Pose, Sprite};

/// The cells of `owner`'s backpack that were fired at in the last turn that had a shot at it.
fn last_shots(duel: &Duel<'_>, owner: Seat) -> Cells {
    let mut cells = Cells::NONE;
    for event in duel.setting.past.newest_first() {
        match event {
            Event::Fired {
                seat, cells: fired, ..
            } if seat != owner => cells = cells | fired,
            Event::TurnBegan { .. } if !cells.is_empty() => break,
            _ => {}
        }
    }
    cells
}

pub(super) fn lay_pack(picture: &mut Picture, duel: &Duel<'_>, seat: Seat) {
    let (view, side, near) = (duel.view, duel.side(seat), seat == duel.near);
    let private = duel.private(seat);
    let packing = view.public.phase == Phase::Placement;
    let mut pieces = match (&view.public.phase, private) {
        (Phase::Over { winner, pieces }, _) if *winner == seat => pieces.clone(),
        (_, Some(private)) if near && !side.placed => packing::layout(duel, &private.layout).0,
        (_, private) => private
            .map(|private| private.layout.clone())
            .unwrap_or_default(),
    };
    // Those that can be moved are sprites of their own.
    if near && duel.setting.interactive && (packing || duel.effect() == Some(Effect::Move)) {
        pieces.retain(|placed| placed.cells(&view.config).meets(side.shot()));
    }
    let notice = (packing && private.is_none()).then(|| {
        if side.placed {
            tf!("摆好了", "Packed")
        } else {
            tf!("正在摆……", "Packing…")
        }
    });
    let pack = Pack {
        side: side.clone(),
        pieces,
        guards: private.map_or(Cells::NONE, |private| private.guards),
        fresh: if near {
            last_shots(duel, seat) - side.incoming
        } else {
            Cells::NONE
        },
        ..Pack::empty(&view.config, near)
    };
    let rect = duel.corner(seat).pack;
    let sprite = Sprite::scenery(rect, move |painter, rect| {
        pack.paint(painter, rect);
        if let Some(notice) = &notice {
            let label = rect.centred(96.0, 28.0);
            painter.fill(label, 14.0, "--art-contour");
            painter.text(notice, label.inset(7.0), "--gear-white");
        }
    });
    picture
        .sprites
        .push(sprite.piece(Zone::Pack.kind(seat.index()), 0, Some(rect)));
}

/// Each shot flies from its shooter, and waits on its cell until the table says what it hit.
pub(super) fn lay_shots(picture: &mut Picture, duel: &Duel<'_>, owner: Seat) {
    let mut head = duel.corner(opponent(owner)).head;
    let origin = head.cut_left(head.h, 0.0);
    for Cell { col, row } in duel.side(owner).incoming.iter() {
        let rect = duel.grid(owner).cell(col, row);
        let shot = Sprite::scenery(rect, |painter, rect| {
            painter.draw(art::CROSSHAIR, Pose::icon(rect))
        });
        picture
            .sprites
            .push(shot.piece(Zone::Shot.kind(owner.index()), 0, Some(origin)));
    }
}

/// What is going on, while the viewer has nothing to decide.
pub(super) fn prompt(duel: &Duel<'_>) -> String {
    let (view, names) = (duel.view, duel.setting.names);
    let latest = duel
        .setting
        .past
        .newest_first()
        .next()
        .filter(|_| duel.setting.pending.is_none());
    let news = latest.and_then(|event| story::headline(view, &event));
    let flying = view
        .public
        .sides
        .iter()
        .any(|side| !side.incoming.is_empty());
    match view.public.phase {
        Phase::Over { winner, .. } => tf!("{}赢了", "{} won", names.of(winner)),
        _ if duel.setting.ended => tf!("对局结束", "The duel is over"),
        Phase::Placement if names.is_own(duel.near) && duel.side(duel.near).placed => {
            tf!("等对方摆好……", "Waiting for your opponent…")
        }
        Phase::Placement => tf!("正在藏装备", "The gear is being hidden"),
        Phase::Dice => match view.public.first() {
            Some(first) if names.is_own(first) => tf!("你先手", "You go first"),
            Some(first) => tf!("{}先手", "{} goes first", names.of(first)),
            None => tf!("点数相同，再掷一次", "A tie: roll again"),
        },
        _ if news.is_some() => news.unwrap_or_default(),
        _ if flying => tf!("已开火……", "Fired…"),
        Phase::Battle(turn) if names.is_own(turn.seat) => tf!("轮到你了", "Your turn"),
        Phase::Battle(turn) => tf!("{}正在瞄准……", "{} is aiming…", names.of(turn.seat)),
        Phase::BetweenTurns => String::new(),
    }
}
