//! One seat's part of the table: its plate, its hand, and its latest bid, play or pass.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Action, Cards, Kind, Public};

use super::Sight;
use super::faces::{self, rank_names};
use super::layout::{Layout, Mat};
use super::sight::{bottom_seat, visible_hand};
use super::story::{bid_word, pass_word};
use crate::platform::i18n::{t, tf};
use crate::stage::{
    Flash, Picture, Piece, Plate, Rect, Setting, Sprite, corner, paint_back, paint_pending,
};

/// With this many cards or fewer, a seat may go out in one move, and its count says so.
const FEW: u8 = 2;

pub(super) struct Place<'a> {
    pub(super) view: &'a Sight,
    pub(super) seat: Seat,
    pub(super) mat: Mat,
    pub(super) layout: &'a Layout,
}

impl Place<'_> {
    pub(super) fn compose(&self, picture: &mut Picture, open: &[Sight], setting: &Setting<'_>) {
        let (public, seat) = (self.public(), self.seat);
        let (facts, due) = (public.seat(seat), public.turn == Some(seat));

        picture.overlay.plates.push(self.plate(due));
        let (name, held) = (setting.names.of(seat), facts.held);
        let count = tf!("{name}：{held} 张。", "{name}, cards held: {held}.");
        picture.overlay.description.push(count);
        if seat != bottom_seat(self.view) {
            match visible_hand(self.view, open, seat) {
                Some(hand) => self.lay_open(picture, hand),
                None => self.lay_backs(picture, held),
            }
        }
        // A seat that is due has its last move cleared away.
        match facts.last.filter(|_| !due) {
            Some(Action::PlayCards { cards }) => self.lay_play(picture, cards, setting),
            Some(Action::Bid { points }) => picture.sprites.push(self.say(bid_word(points))),
            Some(Action::Pass {}) => {
                let word = pass_word(public).get().to_owned();
                picture.sprites.push(self.say(word));
            }
            None => {}
        }
    }

    fn public(&self) -> &Public {
        &self.view.public
    }

    fn plate(&self, due: bool) -> Plate {
        let (public, seat) = (self.public(), self.seat);
        let ally = |own| own != seat && public.same_side(own, seat);
        let role = match public.landlord {
            None => t("叫分中", "Bidding"),
            Some(landlord) if landlord == seat => t("地主", "Landlord"),
            Some(_) if self.view.seat().is_some_and(ally) => t("农民 · 队友", "Partner"),
            Some(_) => t("农民", "Peasant"),
        };
        Plate {
            seat,
            rect: self.mat.plate,
            // Clear of the face, and of the cards that it is about.
            call: match seat == bottom_seat(self.view) {
                true => self.mat.plate.moved(0.0, -self.mat.plate.h),
                false => self.mat.hand,
            },
            mark: (public.landlord == Some(seat)).then(|| ("", t("地主", "Landlord").get())),
            detail: role.get().to_owned(),
            due,
        }
    }

    /// Sets this seat's cards apart from the others' for the stage's animation.
    fn zone(&self) -> u32 {
        1 + u32::from(self.seat.0)
    }

    fn lay_open(&self, picture: &mut Picture, hand: Cards) {
        let cards = faces::held(hand);
        for (card, rect) in cards
            .iter()
            .zip(self.layout.open_hand(self.mat, cards.len()))
        {
            let sprite = faces::sprite(*card, rect).piece(card.kind(), self.zone(), None);
            picture.sprites.push(sprite);
        }
        if !cards.is_empty() {
            let line = tf!("手牌：{}。", "They are {}.", rank_names(&cards));
            picture.overlay.description.push(line);
        }
    }

    fn lay_play(&self, picture: &mut Picture, play: Cards, setting: &Setting<'_>) {
        let (public, cards) = (self.public(), faces::played(play));
        let rects = self.layout.play(self.mat, cards.len());
        let standing = public.to_beat.filter(|standing| standing.seat == self.seat);
        let whole = rects
            .iter()
            .copied()
            .reduce(Rect::joined)
            .unwrap_or_default();
        let origin = self.mat.hand.centred(20.0, 28.0);
        for (card, rect) in cards.iter().zip(rects) {
            let face = card.face();
            let sprite = Sprite::scenery(rect, move |painter, rect| {
                face.paint_cornered(painter, rect);
                if standing.is_none() {
                    painter.fill(rect, corner(rect), "--card-veil");
                }
            });
            picture
                .sprites
                .push(sprite.piece(card.kind(), self.zone(), Some(origin)));
        }
        let Some(standing) = standing else {
            return;
        };
        if setting.pending.is_some() && self.view.seat() == Some(self.seat) {
            let veil = Sprite::scenery(whole, paint_pending);
            picture
                .sprites
                .push(veil.piece(u32::MAX, self.zone(), None));
        }
        let line = tf!("要压的牌：{}。", "To beat: {}.", rank_names(&cards));
        picture.overlay.description.push(line);
        if standing.pattern.kind.explodes() {
            let id = usize::from(public.bombs) + usize::from(public.rocket);
            picture.flashes.push(match standing.pattern.kind {
                Kind::Rocket => Flash::rocket(id, whole),
                _ => Flash::bomb(id, whole),
            });
        }
    }

    fn say(&self, word: String) -> Sprite {
        let bubble = self.mat.play.centred(88.0, self.mat.play.h.min(36.0));
        let sprite = Sprite::scenery(bubble, move |painter, bubble| {
            painter.fill(bubble.moved(0.0, 1.5), bubble.h, "--card-shadow");
            painter.fill(bubble, bubble.h, "--card-face");
            painter.text(&word, bubble.centred(bubble.w - 16.0, 19.0), "--card-ink");
        });
        sprite.piece(u32::MAX - self.zone(), self.zone(), None)
    }

    /// A back for each card, with their number on the last.
    fn lay_backs(&self, picture: &mut Picture, count: u8) {
        let (area, zone) = (self.mat.hand, self.zone());
        let height = area.h.min(58.0);
        let (width, behind) = (height / 1.4, f64::from(count.saturating_sub(1)));
        let step = ((area.w - width) / 19.0).min(6.0);
        let first = Rect {
            w: width,
            ..area.centred(width + step * behind, height)
        };
        let source = self.layout.source(self.public().landlord.is_some());
        for index in 1..=count {
            let place = first.moved(step * f64::from(index - 1), 0.0);
            let back = Sprite::scenery(place, move |painter, back| {
                paint_back(painter, back);
                if index == count {
                    let figure = back.centred((back.w * 0.72).max(20.0), (back.w * 0.72).max(20.0));
                    let paper = if count <= FEW {
                        "--highlight"
                    } else {
                        "--card-face"
                    };
                    painter.fill(figure, figure.w, paper);
                    painter.text(
                        &count.to_string(),
                        figure.inset(figure.w * 0.17),
                        "--card-ink",
                    );
                }
            });
            picture
                .sprites
                .push(back.piece(1000 + zone, zone, Some(source)));
        }
    }
}
