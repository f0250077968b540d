//! What plays over the table as each event is shown.

use paizhuo_shared::games::generals::{Fact, Status, Target, Unit};

use super::art::{self, ATTACK, GAIN, HARM};
use super::face::CardFace;
use super::{Board, aim};
use crate::platform::i18n::{localised, t, tf};
use crate::stage::{Flash, Pen, Picture, Pose, Rect, signed};

/// Events that take no time reach the screen together, and each has its flash.
const TOGETHER: usize = 16;

pub(super) fn compose(picture: &mut Picture, board: &Board<'_>) {
    let shown = board
        .recent
        .iter()
        .skip(board.setting.pending.iter().count());
    let ids = (0..board.setting.past.count()).rev();
    for (event, id) in shown.zip(ids).take(TOGETHER) {
        picture.flashes.extend(flash(board, id, &event.fact));
    }
    let root = board.recent.iter().find(|event| event.depth == 0);
    if let (
        Some(&Fact::Played {
            target: Some(target),
            ..
        }),
        Some(playing),
    ) = (root.map(|event| &event.fact), board.playing())
    {
        let from = match playing {
            Fact::Played { .. } if board.setting.pending.is_none() => Some(board.layout.card),
            Fact::Triggered { source, .. }
                if source.unit.map(|it| it.0.saturating_add(1))
                    == Some(board.view.public.next_unit.0) =>
            {
                source
                    .unit
                    .and_then(|unit| board.place_of(Target::Unit(unit)))
            }
            _ => None,
        };
        let ends = from.zip(board.place_of(target));
        picture
            .sprites
            .extend(ends.map(|(from, to)| aim::arrow(from, to)));
    }
}

fn flash(board: &Board<'_>, id: usize, fact: &Fact) -> Option<Flash> {
    let on = |unit| board.place_of(Target::Unit(unit));
    let rising = |at, figure, colour| Flash::rising(id, at, figure, colour);
    let tone = |by: i16| if by > 0 { GAIN } else { ATTACK };
    // Words are longer than numbers, and go in a smaller label at the foot of the card.
    let remark = |at: Rect, words: String, colour| {
        rising(at.centred(at.w, 17.0).moved(0.0, at.h * 0.3), words, colour)
    };
    let figure =
        |at: Rect, by: i16, colour| rising(at.centred(at.w, 30.0), signed(by.into()), colour);
    Some(match *fact {
        Fact::Damaged { target, amount } => {
            figure(board.place_of(target)?, amount.saturating_neg(), HARM)
        }
        Fact::Healed { target, amount } => figure(board.place_of(target)?, amount, GAIN),
        Fact::ProvisionsChanged { seat, by } => {
            figure(board.camp(seat).provisions, by.into(), tone(by.into()))
        }
        Fact::Modified { unit, by } => {
            let change = format!(
                "{} / {}",
                signed(by.attack.into()),
                signed(by.troops.into())
            );
            let at = on(unit)?;
            rising(
                at.centred(at.w, 21.0),
                change,
                tone(by.attack.saturating_add(by.troops)),
            )
        }
        Fact::MoraleChanged { unit, by } => remark(
            on(unit)?,
            tf!("士气{}", "Morale {}", signed(by.into())),
            tone(by.into()),
        ),
        Fact::StatusChanged {
            unit,
            status,
            on: true,
        } => remark(on(unit)?, localised(&status.name()).to_owned(), ATTACK),
        Fact::StatusChanged {
            unit,
            status: Status::Shield,
            ..
        } => remark(on(unit)?, t("挡住了", "Blocked").get().to_owned(), ATTACK),
        Fact::Cancelled { attacker } => {
            remark(on(attacker)?, t("无效", "Foiled").get().to_owned(), ATTACK)
        }
        Fact::Failed { source, .. } => {
            let at = source.unit.and_then(on).unwrap_or(board.layout.card);
            remark(at, t("失败", "Failed").get().to_owned(), ATTACK)
        }
        Fact::Triggered { source, .. } => {
            let at = on(source.unit?).unwrap_or(board.layout.card);
            Flash::ripple(id, at, 2.0, "--highlight")
        }
        Fact::Died { unit } | Fact::Expired { unit } => fall(board, id, &unit)?,
        Fact::Ended { winner } => {
            let loser = board
                .seats()
                .into_iter()
                .find(|seat| winner.is_some_and(|it| it != *seat))?;
            Flash::burst(id, board.camp(loser).lord)
        }
        _ => return None,
    })
}

/// A unit sinks and fades where it stood.
fn fall(board: &Board<'_>, id: usize, unit: &Unit) -> Option<Flash> {
    let config = &board.view.config;
    let face = CardFace::on_field(config, config.card(unit.card)?, unit);
    let (at, is_general) = (board.slot(unit.seat, unit.slot), unit.is_general());
    Some(Flash::new(id, 600.0, move |painter, part| {
        let rect = at.inset(at.w * 0.12 * part).moved(0.0, 8.0 * part);
        painter.faded(1.0 - part, &|| {
            face.paint(painter, rect);
            painter.fill(rect, rect.w * 0.11, "--card-veil");
            if is_general {
                painter.draw(art::SKULL, Pose::icon(rect.inset(rect.w * 0.22)));
            }
        });
    }))
}
