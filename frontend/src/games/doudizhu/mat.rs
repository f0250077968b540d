//! One seat's mat: the sign of its side, its plate, its hand, and its latest bid, play or pass.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Action, Cards, Public};

use super::Sight;
use super::faces::{self, rank_names};
use super::layout::{Layout, Mat};
use super::sight::{bottom_seat, visible_hand};
use super::story::{bid_word, pass_word};
use crate::platform::i18n::{t, tf};
use crate::stage::{
    Flair, Flourish, Picture, Piece, Plate, Rect, Setting, Sprite, corner, paint_back,
    paint_pending,
};

const CROWN: &str = "M2 6l5.5 5L12 3l4.5 8L22 6l-2 11H4zM4 18.5h16V21H4z";
const STRAW_HAT: &str = "M12 2l12 10q-12 4-24 0zM6.5 15q5.5 1 11 0a5.5 6 0 0 1-11 0z";
const BUST: &str = "M12 3a4.5 4.5 0 1 0 .01 0zM4 21q0-7.5 8-7.5t8 7.5z";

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
        let won =
            (public.settlement.as_ref()).is_some_and(|end| public.same_side(end.first_out, seat));
        picture.sprites.push(self.cloth(due || won));
        picture.overlay.plates.push(self.plate(due));
        let (name, held) = (setting.names.of(seat), facts.held);
        let count = tf!("{name}：{held} 张。", "{name}, cards held: {held}.");
        picture.overlay.description.push(count);
        if seat != bottom_seat(self.view) {
            match visible_hand(self.view, open, seat) {
                Some(hand) => self.lay_open(picture, hand),
                None => picture.sprites.push(concealed(self.mat.hand, held)),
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

    fn cloth(&self, lit: bool) -> Sprite {
        let (sign, paper, ink) = match self.public().landlord {
            Some(landlord) if landlord == self.seat => (CROWN, "--card-bar", "--card-bar-ink"),
            Some(_) => (STRAW_HAT, "--card-face", "--card-green"),
            None => (BUST, "--mat-tray", "--mat-caption"),
        };
        let badge = self.mat.badge;
        Sprite::scenery(self.mat.cloth, move |painter, cloth| {
            painter.fill(cloth, 9.0, "--mat");
            if lit {
                painter.outline(cloth.inset(-1.0), 10.0, 2.0, "--highlight");
            }
            painter.fill(badge, badge.w, paper);
            painter.outline(badge, badge.w, 1.5, ink);
            painter.shape(sign, badge.inset(badge.w * 0.17), ink);
        })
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
            // Over the plate, since the cards that it is about must stay in sight.
            call: Rect {
                h: 54.0,
                ..self.mat.badge.joined(self.mat.plate)
            },
            mark: None,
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
            picture.overlay.flourish = Some(Flourish {
                flair: Flair::Blast,
                rect: whole,
                count: u32::from(public.bombs) + u32::from(public.rocket),
            });
        }
    }

    fn say(&self, word: String) -> Sprite {
        let bubble = self.mat.play.centred(88.0, self.mat.play.h.min(36.0));
        let sprite = Sprite::scenery(bubble, move |painter, bubble| {
            painter.fill(bubble, bubble.h, "--mat-tray");
            painter.text(&word, bubble.centred(bubble.w - 16.0, 19.0), "--on-table");
        });
        sprite.piece(u32::MAX - self.zone(), self.zone(), None)
    }
}

/// A back for each card, with their number on the last.
fn concealed(area: Rect, count: u8) -> Sprite {
    let height = area.h.min(56.0);
    let (width, behind) = (height / 1.4, f64::from(count.saturating_sub(1)));
    let step = ((area.w - width) / 19.0).min(5.0);
    let stack = area.centred(width + step * behind, height);
    Sprite::scenery(stack, move |painter, stack| {
        let back = |index: f64| Rect { w: width, ..stack }.moved(step * index, 0.0);
        (0..count).for_each(|index| paint_back(painter, back(index.into())));
        let figure = back(behind).centred(width * 0.8, width * 0.8);
        let ink = match count {
            0 => return,
            1..=FEW => {
                painter.fill(figure, figure.w, "--highlight");
                "--card-ink"
            }
            _ => "--card-ink-light",
        };
        painter.text(&count.to_string(), figure.inset(width * 0.1), ink);
    })
}
