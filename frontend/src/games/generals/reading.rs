//! The place where one card is read in full: what is pointed at or chosen, or else what last acted.

use paizhuo_shared::games::generals::{Card, Fact, Source, Target, Unit, ability_text};

use super::aim::Aiming;
use super::choice::Spot;
use super::face::{self, Badge, CardFace};
use super::table::{READING_ZONE, kind};
use super::{Board, words};
use crate::platform::i18n::{localised, tf};
use crate::stage::{Note, Picture, Sprite, paint_pending};

pub(super) fn compose(picture: &mut Picture, board: &Board<'_>, aiming: &Aiming) {
    // The mouse is still on the target while the player's own move plays out.
    let is_busy = board.playing().is_some() && board.setting.names.is_own(board.view.public.active);
    let spots = [aiming.over.filter(|_| !is_busy), aiming.choice.source];
    let asked = spots
        .into_iter()
        .flatten()
        .find_map(|spot| of_spot(board, spot));
    let Some((sprite, mut note)) = asked.or_else(|| of_news(board)) else {
        return picture.sprites.push(divide(board));
    };
    let names = board.setting.names;
    if let Some(outcome) =
        (aiming.forecast.as_ref()).and_then(|it| words::forecast(board.view, names, it))
    {
        note.glosses.clear();
        note.lines.push(outcome);
    }
    note.rect = board.layout.note;
    note.hangs = board.setting.space.is_landscape();
    picture.sprites.push(sprite);
    picture.overlay.note = Some(note);
}

/// With nothing to read, the number of the turn.
fn divide(board: &Board<'_>) -> Sprite {
    let turn = tf!(
        "第 {} 回合",
        "Turn {}",
        board.view.public.turn.div_ceil(2).max(1)
    );
    Sprite::scenery(
        board.layout.card.joined(board.layout.note),
        move |painter, rect| {
            let mut line = rect.centred(rect.w, 1.5);
            let wing = (line.w - 110.0) / 2.0;
            for rule in [line.cut_left(wing, 0.0), line.cut_right(wing, 0.0)] {
                painter.fill(rule, 1.0, "--table-line");
            }
            painter.text(&turn, rect.centred(100.0, 16.0), "--on-table-soft");
        },
    )
}

fn of_spot(board: &Board<'_>, spot: Spot) -> Option<(Sprite, Note)> {
    let (view, config) = (board.view, &board.view.config);
    let (card, unit) = match spot {
        Spot::Card(seat, index) => (*board.hand(seat)?.get(index)?, None),
        Spot::Piece(Target::Unit(id)) => {
            view.public.unit(id).map(|unit| (unit.card, Some(unit)))?
        }
        Spot::Piece(lord @ Target::Lord(seat)) => {
            let (troops, is_near) = (view.public.side(seat).troops, seat == board.near);
            let side = board.layout.card.w * 0.9;
            let sprite = Sprite::scenery(
                board.layout.card.centred(side, side),
                move |painter, rect| {
                    face::paint_lord(painter, rect, is_near, Badge::troops(troops, false));
                },
            );
            let note = Note {
                title: words::target(view, board.setting.names, lord),
                lines: vec![words::holdings(view, seat)],
                ..Note::default()
            };
            return Some((sprite, note));
        }
        Spot::Slot(_) => return None,
    };
    let card = config.card(card)?;
    let note = Note {
        title: words::title(card).to_owned(),
        detail: unit.map_or_else(
            || words::figures(card),
            |unit| words::condition(config, unit),
        ),
        lines: words::text(config, card),
        glosses: words::glosses(config, card, unit),
        ..Note::default()
    };
    Some((sprite(board, card, unit, false), note))
}

/// The card or the ability that acted last. It stays for a turn, so that there is time to read it.
fn of_news(board: &Board<'_>) -> Option<(Sprite, Note)> {
    let (config, names) = (&board.view.config, board.setting.names);
    let mut turns = 0;
    let mut facts = board
        .recent
        .iter()
        .map(|event| &event.fact)
        .take_while(|fact| {
            turns += u8::from(matches!(fact, Fact::TurnStarted { .. }));
            turns < 2
        });
    let (source, ability) = facts.find_map(|fact| match *fact {
        Fact::Played { seat, card, .. } => Some((
            Source {
                seat,
                card,
                unit: None,
            },
            None,
        )),
        Fact::Triggered { source, ability } if source.unit.is_some() => {
            Some((source, Some(ability)))
        }
        _ => None,
    })?;
    let card = config.card(source.card)?;
    let ability = ability.and_then(|ability| ability_text(config, card.id, ability));
    let note = Note {
        title: words::title(card).to_owned(),
        detail: match ability {
            Some(_) => tf!("发动技能", "used an ability"),
            None if names.is_own(source.seat) => tf!("你打出的", "played by you"),
            None => tf!("{}打出的", "played by {}", names.of(source.seat)),
        },
        lines: ability.map_or_else(
            || words::text(config, card),
            |it| vec![localised(&it).to_owned()],
        ),
        ..Note::default()
    };
    let is_spent = card.troops == 0 && source.unit.is_none();
    let is_new = matches!(board.playing(), Some(Fact::Played { .. }));
    let sprite = sprite(
        board,
        card,
        None,
        is_spent && board.setting.pending.is_some() && is_new,
    );
    // A tactic has no slot, so this is where it flies from the hand.
    let hand = board.camp(source.seat).hand.centred(40.0, 56.0);
    let origin = if is_new { hand } else { board.layout.card };
    Some(match is_spent {
        true => (
            sprite.piece(kind(config, card.id), READING_ZONE, Some(origin)),
            note,
        ),
        false => (sprite, note),
    })
}

fn sprite(board: &Board<'_>, card: &Card, unit: Option<&Unit>, is_pending: bool) -> Sprite {
    let config = &board.view.config;
    let face = unit.map_or_else(
        || CardFace::of(card),
        |unit| CardFace::on_field(config, card, unit),
    );
    Sprite::scenery(board.layout.card, move |painter, rect| {
        face.paint(painter, rect);
        if is_pending {
            paint_pending(painter, rect);
        }
    })
}
