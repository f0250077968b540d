//! Puts the zones on the canvas: their grounds and captions, their pieces, and the signs over those.

use super::art::{Look, veil};
use super::ground::Ground;
use super::landing::{self, Landing};
use super::layout::LIFT;
use super::offer::Offer;
use super::picks::Role;
use super::seating::{Laid, Place};
use super::sight::Sight;
use super::signs::{
    draw_arrow, draw_count, draw_glow, draw_last, draw_ring, draw_sights, draw_vacancy,
};
use super::spread::Spread;
use super::targets::Target;
use super::words::hash;
use super::zone::{Kind, Piece, Zone};
use crate::stage::{
    Painter, Pen, Picture, Rect, Setting, Sprite, corner, paint_pending, paint_ring,
};

/// Where more empty spots than this may be picked first, none is marked: they are the whole board.
const MOST_VACANCIES: usize = 30;
/// A longer way is slid along.
const MOST_HOPS: usize = 7;

pub(super) struct Canvas<'a> {
    pub(super) setting: &'a Setting<'a>,
    pub(super) offer: &'a Offer<'a>,
    pub(super) before: &'a Sight,
    /// What the viewer's own move had already put in its place before the last change.
    pub(super) landed: &'a [Landing],
    pub(super) changes: usize,
    pub(super) zones: &'a [Laid],
    pub(super) targets: &'a [Target],
    /// The target that is being dragged.
    pub(super) held: Option<&'a Target>,
    /// Where a piece that nobody has seen before comes from.
    pub(super) source: Rect,
}

impl Canvas<'_> {
    pub(super) fn paint(&self, picture: &mut Picture) {
        for laid in self.zones {
            self.ground(picture, laid);
        }
        let mut over = Vec::new();
        for (index, laid) in self.zones.iter().enumerate() {
            let mut targets = vec![None; laid.zone.pieces.len()];
            for target in self.targets.iter().filter(|it| it.laid == index) {
                if let Some(place) = target.place {
                    targets[place.piece] = Some(target);
                }
            }
            let overlapped = laid.places.len() > 1 && Spread::of(&laid.zone) == Spread::Fan;
            for place in &laid.places {
                let (piece, target) = (laid.piece(place), targets[place.piece]);
                let sprite = self.piece(laid, place, target, overlapped && laid.frame.is_none());
                if piece.kind == Kind::Die
                    && self.before.sees_thrown(piece, laid.index, place.piece)
                {
                    let id = (self.changes << 16).wrapping_add(laid.index * 997 + place.piece * 7);
                    let look = Look::of(piece, self.setting.names);
                    picture.flashes.push(look.throw(id, place.rect));
                }
                match laid.frame.is_some() && (piece.pending || self.before.sees_moved(piece)) {
                    true => over.push(sprite),
                    false => picture.sprites.push(sprite),
                }
            }
        }
        picture.sprites.extend(over);
        for laid in self.zones.iter().filter(|laid| laid.wears_count) {
            let count = laid.zone.pieces.len();
            let paint = move |pen: &Painter, top| draw_count(pen, top, count);
            let top = laid.places.last();
            picture
                .sprites
                .extend(top.map(|top| Sprite::scenery(top.rect, paint)));
        }
        self.signs(picture);
        self.preview(picture);
        picture.sprites.extend(self.carried());
    }

    fn ground(&self, picture: &mut Picture, laid: &Laid) {
        let (words, line) = laid.caption.clone();
        if let Some((board, frame)) = laid.zone.board.clone().zip(laid.frame) {
            let names = self.setting.names.clone();
            picture
                .sprites
                .push(Sprite::scenery(frame.area, move |pen, _| {
                    let (board, names) = (&*board, &names);
                    Ground {
                        pen,
                        board,
                        frame,
                        names,
                    }
                    .draw();
                }));
        } else if laid.places.is_empty() && !laid.is_hand && !words.is_empty() {
            let area = Rect {
                h: line.y - 3.0 - laid.rect.y,
                ..laid.rect
            };
            // A row is empty for want of things to show. A stack has its place.
            let slots = Spread::Stack.places(&laid.zone, 1, area, 96.0).into_iter();
            let slots = slots.filter(|_| laid.zone.lie != Some(super::zone::Lie::Row));
            picture.sprites.extend(slots.map(|slot| {
                Sprite::scenery(slot, |painter, slot| {
                    painter.outline(slot, corner(slot), 1.0, "--table-line");
                })
            }));
        }
        if line.h > 0.0 {
            picture
                .sprites
                .push(Sprite::scenery(line, move |painter, line| {
                    painter.text(&words, line, "--on-table-soft");
                }));
        }
    }

    fn is_held(&self, target: Option<&Target>) -> bool {
        target
            .zip(self.held)
            .is_some_and(|(it, held)| it.twin.key == held.twin.key)
    }

    fn piece(
        &self,
        laid: &Laid,
        place: &Place,
        target: Option<&Target>,
        overlapped: bool,
    ) -> Sprite {
        let (piece, is_held) = (laid.piece(place), self.is_held(target));
        let (look, on_board) = (Look::of(piece, self.setting.names), laid.frame.is_some());
        let kind = match (&piece.id, piece.at) {
            (Some(id), _) => hash(id),
            (None, Some(at)) => look.likeness().wrapping_add(1 + at as u32),
            (None, None) => look.likeness(),
        };
        let role = target.and_then(|it| it.pick).map(|(role, _)| role);
        let selected = !on_board && target.is_some_and(|it| it.twin.selected);
        let is_barred = laid.is_hand
            && piece.kind == Kind::Card
            && (!self.offer.cards.plays.is_empty() || self.offer.picks.is_open())
            && target.is_some_and(|it| it.twin.intent.is_none() && it.twin.excuse.is_some());
        let is_lit = !on_board && role == Some(Role::Next) && !(laid.is_hand && self.is_first());
        let glows = on_board && piece.kind == Kind::Pawn && role == Some(Role::Next);
        // It has nowhere to go until the server answers.
        let waits = piece.pending && !on_board && laid.is_hand;
        let mut rect = place.rect;
        if on_board {
            rect = look.standing(rect);
        } else if !matches!(piece.kind, Kind::Card | Kind::Tile) {
            rect = look.fitted(rect);
        }
        if let Some(drag) = self.setting.drag.filter(|_| is_held) {
            rect = rect.moved(drag.by.0, drag.by.1);
        } else if selected || waits {
            rect = rect.moved(0.0, -LIFT);
        }
        let origin = match piece.at {
            Some(at) if self.has_landed(laid, at) => rect,
            Some(_) => rect
                .inset(-rect.w * 0.2)
                .moved(0.0, -rect.w.min(40.0) * 0.25),
            None if matches!(piece.kind, Kind::Card | Kind::Tile) => self.source,
            None => rect.inset(rect.w * 0.3),
        };
        let sprite = Sprite::scenery(rect, move |painter, rect| {
            // What is carried is drawn apart, with no lag. This keeps its place, to glide on from there.
            if is_held {
                return;
            }
            if glows {
                draw_glow(painter, rect);
            }
            look.paint(painter, rect, overlapped);
            match () {
                () if is_barred => veil(painter, rect, "--card-dim"),
                () if waits => paint_pending(painter, rect),
                () if selected && !look.is_round() => paint_ring(painter, rect),
                () if selected => draw_ring(painter, rect, true, Role::Picked, false),
                () if is_lit => draw_ring(painter, rect, look.is_round(), Role::Next, false),
                () => {}
            }
        });
        let mut sprite = sprite.piece(kind, laid.index as u32, Some(origin));
        if !is_held && self.before.sees_moved(piece) {
            self.send_along(&mut sprite, laid, piece);
        }
        sprite
    }

    fn is_first(&self) -> bool {
        self.offer.picked.picks.is_empty()
    }

    fn has_landed(&self, laid: &Laid, spot: usize) -> bool {
        (self.landed.iter()).any(|it| it.to == Some((laid.index, Some(spot))))
    }

    /// Makes a piece hop along its way, or along what is left of it after the viewer's own move.
    fn send_along(&self, sprite: &mut Sprite, laid: &Laid, piece: &Piece) {
        let own = self.landed.iter().find(|it| it.piece.id == piece.id);
        let earlier = piece.id.as_ref().and_then(|id| self.before.piece(id));
        let (from, way) = match own.and_then(|it| it.to?.1) {
            Some(at) => {
                let passed = piece.via.iter().rposition(|spot| *spot == at);
                (
                    Some(at),
                    passed.map_or(&[][..], |nth| &piece.via[nth + 1..]),
                )
            }
            None => (earlier.and_then(|it| it.1.at), &piece.via[..]),
        };
        let size = |spot: Rect| spot.centred(sprite.rect.w, sprite.rect.h);
        let stops: Vec<_> = way
            .iter()
            .filter_map(|it| laid.spot(*it))
            .map(size)
            .collect();
        let mut last = from.and_then(|spot| laid.spot(spot)).map(size);
        if stops.is_empty() || piece.pending {
            return;
        }
        for stop in stops.iter().chain([&sprite.rect]) {
            if let Some(last) = last.replace(*stop).filter(|_| stops.len() <= MOST_HOPS) {
                let top = last.towards(*stop, 0.5).inset(-stop.w * 0.14);
                sprite.via.push(top.moved(0.0, -stop.w * 0.35));
            }
            sprite.via.push(*stop);
        }
        sprite.via.pop();
        sprite.is_steady = true;
    }

    fn signs(&self, picture: &mut Picture) {
        let is_first = self.is_first();
        for laid in self.zones {
            let is_stale = laid.zone.pieces.iter().any(|piece| piece.pending);
            if let Some((board, frame)) = laid
                .zone
                .board
                .clone()
                .zip(laid.frame)
                .filter(|_| !is_stale)
            {
                let is_marked = |it: &&Piece| it.at.is_some_and(|at| board.last.contains(&at));
                let zone = Zone {
                    pieces: laid.zone.pieces.iter().filter(is_marked).cloned().collect(),
                    ..laid.zone.clone()
                };
                let paint = move |pen: &Painter, _| draw_last(pen, &zone, &board, frame);
                picture.sprites.push(Sprite::scenery(frame.area, paint));
            }
        }
        let is_vacant = |it: &&Target| it.place.is_none() && it.pick.is_some();
        let is_open_field = self.targets.iter().filter(is_vacant).count() > MOST_VACANCIES;
        for target in self.targets.iter().filter(|it| !self.is_held(Some(it))) {
            let laid = &self.zones[target.laid];
            let Some(spot) = target.spot.and_then(|spot| laid.spot(spot)) else {
                continue;
            };
            let selected = target.twin.selected.then_some(Role::Picked);
            let look = target
                .place
                .map(|it| Look::of(laid.piece(&it), self.setting.names));
            let is_round = look.is_none_or(|look| look.is_round());
            let is_pawn = target
                .place
                .is_some_and(|it| laid.piece(&it).kind == Kind::Pawn);
            let rect = target.place.map_or(spot, |place| place.rect);
            match target.pick.map(|(role, _)| role).or(selected) {
                None | Some(Role::Afresh) => {}
                Some(Role::Next) if is_pawn => {}
                Some(Role::Next) if target.place.is_none() && is_first && is_open_field => {}
                Some(Role::Next) if target.place.is_none() => {
                    let paint = |pen: &Painter, spot| draw_vacancy(pen, spot);
                    picture.sprites.push(Sprite::scenery(spot, paint));
                }
                Some(role) => picture
                    .sprites
                    .push(Sprite::scenery(rect, move |pen, rect| {
                        draw_ring(pen, rect, is_round, role, is_first);
                    })),
            }
        }
    }

    /// Shows faintly where the move that is aimed or pointed at would put its pieces.
    fn preview(&self, picture: &mut Picture) {
        let is_pointed = |it: &&Target| Some(it.twin.key.as_str()) == self.setting.pointed;
        let pointed = self.targets.iter().find(is_pointed);
        let aimed = self.offer.picks.aimed();
        let Some(play) = aimed.or_else(|| pointed?.settles(self.offer)) else {
            return;
        };
        for Landing {
            piece,
            from: origin,
            to,
        } in landing::of_move(self.offer.sight, play)
        {
            let spot = to.and_then(|(zone, spot)| {
                let laid = self.zones.iter().find(|laid| laid.index == zone)?;
                let is_grid = laid.zone.board.as_ref()?.grid.is_some();
                let is_taken = laid.zone.pieces.iter().any(|it| it.at == spot);
                let from = piece.at.and_then(|at| laid.spot(at));
                let from = from.filter(|_| origin.is_some_and(|it| it.0 == zone));
                let grid = laid.frame.filter(|_| is_grid);
                Some((laid.spot(spot?)?, grid, from, is_taken))
            });
            let Some((spot, grid, from, is_taken)) = spot else {
                continue;
            };
            let look = Look::of(&piece, self.setting.names);
            let (is_aimed, is_placed) = (aimed.is_some(), piece.at.is_none());
            picture
                .sprites
                .push(Sprite::scenery(spot, move |painter, spot| {
                    if let Some(frame) = grid.filter(|_| is_aimed && is_placed) {
                        draw_sights(painter, spot, frame);
                    }
                    // It would hide what it is to take.
                    if !is_taken {
                        let opacity = if from.is_none() && is_aimed {
                            0.75
                        } else {
                            0.45
                        };
                        painter.faded(opacity, &|| look.paint(painter, look.standing(spot), false));
                    }
                    if is_aimed {
                        let role = from.map_or(Role::Aimed, |_| Role::Next);
                        draw_ring(painter, spot, look.is_round(), role, false);
                        from.inspect(|from| draw_arrow(painter, *from, spot));
                    }
                }));
        }
    }

    /// The piece under the finger, a little larger.
    fn carried(&self) -> Option<Sprite> {
        let (held, drag) = self.held.zip(self.setting.drag)?;
        let place = held.place?;
        let look = Look::of(self.zones[held.laid].piece(&place), self.setting.names);
        let rect = look.fitted(place.rect.inset(-place.rect.w * 0.14));
        let paint = move |painter: &Painter, rect| look.paint(painter, rect, false);
        Some(Sprite::scenery(rect.moved(drag.by.0, drag.by.1), paint))
    }
}
