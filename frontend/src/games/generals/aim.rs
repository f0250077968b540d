//! Aiming a card or an attack: what may be picked, what the pointer is on, and what would come of it.

use std::f64::consts::FRAC_PI_2;

use paizhuo_shared::games::generals::{Action, Change, Fate, Preview, Target, preview};

use super::art::{self, DARK, GAIN, HARM, WHITE};
use super::choice::{Choice, Spot, Step};
use super::{Board, Turn};
use crate::platform::i18n::t;
use crate::stage::{Ink, Painter, Pen, Picture, Pose, Rect, Sprite, Token, signed};

/// The selection and the pointer, read together.
#[derive(Default)]
pub(super) struct Aiming {
    /// While something is dragged, that is its source.
    pub(super) choice: Choice,
    /// What the pointer is on, or else what a hint aims at.
    pub(super) over: Option<Spot>,
    /// Where a dragged card is.
    pub(super) carried: Option<Rect>,
    /// Where a drag that is drawn as an arrow has reached.
    tip: Option<Rect>,
    /// What letting go would do.
    pub(super) drop: Option<Step>,
    /// The outcome of the one move that all this comes to.
    pub(super) forecast: Option<Preview>,
}

impl Aiming {
    pub(super) fn new(board: &Board<'_>, spots: &[(Spot, Rect)]) -> Self {
        let setting = board.setting;
        let named = |key: &str| spots.iter().map(|it| it.0).find(|spot| spot.key() == key);
        let mut aiming = Self {
            choice: Choice::read(setting.selection),
            over: setting.pointed.and_then(named),
            ..Self::default()
        };
        let Some(turn) = board.turn() else {
            return aiming;
        };
        if let Some((source, (x, y))) = setting
            .drag
            .and_then(|drag| Some((named(&drag.key)?, drag.at)))
        {
            aiming.drag(board, turn, spots, source, Rect::new(x, y, 0.0, 0.0));
        }
        let choice = aiming.choice;
        aiming.over = aiming.over.or(choice.target.map(Spot::Piece));
        let action = match aiming.over.and_then(|spot| choice.with(turn, spot)) {
            Some(Ok(Step::Act(action))) => Some(action),
            _ => choice.action(turn).ok(),
        };
        aiming.forecast = action.and_then(|action| preview(turn, &action));
        aiming
    }

    fn drag(
        &mut self,
        board: &Board<'_>,
        turn: Turn<'_>,
        spots: &[(Spot, Rect)],
        source: Spot,
        at: Rect,
    ) {
        let slot = self
            .choice
            .slot
            .filter(|_| self.choice.source == Some(source));
        let choice = Choice {
            slot,
            ..Choice::of(source)
        };
        let is_at = |rect: Rect| rect.inset(-4.0).contains(at.x, at.y);
        let in_play = is_at(board.layout.far.field.joined(board.layout.near.field));
        let step = |&(spot, _): &(Spot, Rect)| Some((spot, choice.with(turn, spot)?.ok()?));
        let under = spots.iter().filter(|(_, rect)| is_at(*rect)).find_map(step);
        // A general that is let go anywhere on the fields takes the nearest slot.
        let slots = spots
            .iter()
            .filter(|(spot, _)| in_play && matches!(spot, Spot::Slot(_)));
        let nearest = slots.min_by_key(|(_, rect)| rect.distance(at) as u32);
        let reached = under.or_else(|| step(nearest?));
        let whole = choice.action(turn).ok();
        let played = whole.filter(|_| in_play).map(Step::Act);
        // A drag that leads nowhere may have been meant as a tap.
        self.drop = (reached.map(|it| it.1).or(played)).or(Some(Step::Choose(choice)));
        (self.choice, self.over) = (choice, reached.map(|it| it.0));
        if whole.is_some() || choice.enters(turn) {
            self.carried = Some(at);
        } else {
            self.tip = Some(at);
        }
    }
}

pub(super) fn compose(
    picture: &mut Picture,
    board: &Board<'_>,
    spots: &[(Spot, Rect)],
    aiming: &Aiming,
) {
    let Some(turn) = board.turn() else {
        return;
    };
    let choice = aiming.choice;
    let mut tags = Vec::new();
    let mut aimed = None;
    for &(spot, rect) in spots {
        let Some(Ok(step)) = choice.with(turn, spot) else {
            continue;
        };
        let is_over = aiming.over == Some(spot);
        let is_slot = matches!(spot, Spot::Slot(_));
        let is_marked = is_over || choice.slot.map(Spot::Slot) == Some(spot);
        picture
            .sprites
            .push(Sprite::scenery(rect, move |painter, rect| {
                paint_offer(painter, rect, is_slot, is_marked);
            }));
        if let (Spot::Piece(target), Step::Act(action)) = (spot, step) {
            aimed = aimed.or(is_over.then_some(rect));
            if aiming.forecast.is_none() || is_over {
                tags.extend(own_tags(turn, &action, target, rect, !is_over));
            }
        }
    }
    let slot = choice.slot.map(Spot::Slot);
    let from = spots
        .iter()
        .find(|(spot, _)| Some(*spot) == slot.or(choice.source));
    if let Some(((_, from), to)) =
        from.zip(aiming.tip.or(aimed).filter(|_| aiming.carried.is_none()))
    {
        picture.sprites.push(arrow(*from, to));
    }
    if let Some(forecast) = &aiming.forecast {
        let others = forecast.changes.iter().filter_map(|change| {
            let rect = board
                .place_of(change.target)
                .filter(|rect| Some(*rect) != aimed)?;
            Some(Tag::of(change, forecast).over(rect))
        });
        tags.extend(others);
    }
    picture.sprites.extend(tags);
}

/// On a target: what it would lose, and with `counter`, under that what its attacker would.
fn own_tags(
    turn: Turn<'_>,
    action: &Action,
    target: Target,
    rect: Rect,
    counter: bool,
) -> Vec<Sprite> {
    let Some(forecast) = preview(turn, action) else {
        return Vec::new();
    };
    let tag = |of| {
        let change = forecast.changes.iter().find(|change| change.target == of);
        change.map(|change| Tag::of(change, &forecast))
    };
    let Action::Attack { attacker, .. } = *action else {
        return Vec::from_iter(tag(target).map(|tag| tag.over(rect)));
    };
    let unharmed = Tag {
        figure: if forecast.cancelled {
            t("无效", "Foiled").get()
        } else {
            "0"
        }
        .to_owned(),
        colour: DARK,
        before: None,
        after: None,
    };
    let back = tag(Target::Unit(attacker)).filter(|_| counter).map(|tag| {
        let tag = Tag {
            colour: DARK,
            before: Some(art::RETURN),
            ..tag
        };
        tag.at(rect.centred(rect.w, 16.0).moved(0.0, 21.0 - rect.h * 0.14))
    });
    back.into_iter()
        .chain([tag(target).unwrap_or(unharmed).over(rect)])
        .collect()
}

fn paint_offer(painter: &Painter, rect: Rect, is_slot: bool, is_marked: bool) {
    let (frame, radius) = (rect.inset(if is_slot { 0.0 } else { -3.5 }), rect.w * 0.14);
    if is_marked {
        painter.outline(frame, radius, 3.5, "--highlight");
    } else {
        painter.dashed(&|| painter.outline(frame, radius, 2.5, "--highlight"));
    }
    if is_slot {
        painter.text("+", rect.centred(rect.w, 26.0), "--highlight");
    }
}

/// A dotted arrow between two middles.
pub(super) fn arrow(from: Rect, to: Rect) -> Sprite {
    let (from, to) = (from.centred(0.0, 0.0), to.centred(0.0, 0.0));
    let turns = (to.y - from.y).atan2(to.x - from.x) / FRAC_PI_2;
    Sprite::scenery(from.joined(to), move |painter, _| {
        let dots = (from.distance(to) / 14.0) as u32;
        for dot in 1..dots {
            let dot = from
                .towards(to, f64::from(dot) / f64::from(dots))
                .centred(8.0, 8.0);
            painter.fill(dot.inset(-1.0), 5.0, DARK);
            painter.fill(dot, 4.0, "--highlight");
        }
        painter.draw(
            art::ARROWHEAD,
            Pose::turned_icon(to.centred(28.0, 28.0), turns),
        );
    })
}

/// A figure of a preview, between two marks that it may have.
pub(super) struct Tag {
    figure: String,
    colour: Token,
    before: Option<&'static [Ink]>,
    after: Option<&'static [Ink]>,
}

impl Tag {
    pub(super) fn of(change: &Change, forecast: &Preview) -> Self {
        let number = (change.troops != 0).then(|| signed(change.troops.into()));
        Self {
            figure: number.unwrap_or_default() + if forecast.certain { "" } else { "?" },
            colour: if change.troops > 0 { GAIN } else { HARM },
            before: None,
            after: match change.fate {
                Fate::Stays => None,
                Fate::Dies => Some(art::SKULL),
                Fate::Routs => Some(art::RETURN),
            },
        }
    }

    /// In the middle of `line`, and as tall as it.
    pub(super) fn paint(&self, pen: &dyn Pen, line: Rect) {
        let (mark, letters) = (
            line.h * 0.74,
            super::face::length(&self.figure) * line.h * 0.8,
        );
        let marks = self.before.iter().chain(&self.after).count() as f64;
        let mut row = line.centred(letters + mark * marks, line.h);
        let pill = row.centred(row.w + line.h * 0.45, line.h);
        pen.fill(pill.inset(-1.2), line.h, WHITE);
        pen.fill(pill, line.h, self.colour);
        if let Some(inks) = self.before {
            pen.draw(inks, Pose::icon(row.cut_left(mark, 0.0)));
        }
        if let Some(inks) = self.after {
            pen.draw(inks, Pose::icon(row.cut_right(mark, 0.0)));
        }
        pen.text(&self.figure, row.centred(row.w, line.h * 0.8), WHITE);
    }

    fn at(self, line: Rect) -> Sprite {
        Sprite::scenery(line, move |painter, line| self.paint(painter, line))
    }

    fn over(self, card: Rect) -> Sprite {
        self.at(card.centred(card.w, 22.0).moved(0.0, -card.h * 0.14))
    }
}
