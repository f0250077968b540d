//! One seat's part of the table: its plate, its hand, and its latest bid, play or pass.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Action, Cards, Kind, Public, Ranks};

use super::Sight;
use super::faces::{self, rank_names};
use super::layout::{Layout, Mat};
use super::sight::{bottom_seat, visible_hand};
use super::story::{bid_word, factor_word, pass_word};
use super::wilds::{self, Shown};
use crate::platform::i18n::{t, tf};
use crate::stage::{
    Flash, Picture, Piece, Plate, Rect, Setting, Sprite, paint_back, paint_pending, rank_name,
};

/// With this many cards or fewer to go, a seat may go out in one move, and its count says so.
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
        let (facts, due) = (public.seat(seat), public.waits_for(seat));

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
            Some(Action::PlayCards { cards, stands_for }) => {
                self.lay_play(picture, cards, stands_for, setting)
            }
            Some(Action::Bid { points }) => picture.sprites.push(self.say(bid_word(points))),
            Some(Action::Call {}) => picture.sprites.push(self.say(tf!("叫地主", "Call"))),
            Some(Action::Rob {}) => picture.sprites.push(self.say(tf!("抢地主", "Rob"))),
            Some(Action::Double { factor }) => {
                let word = factor_word(factor).get().to_owned();
                picture.sprites.push(self.say(word));
            }
            Some(Action::Pass {}) => picture.sprites.push(self.say(self.passed())),
            None if public.doubling && facts.sealed => {
                picture.sprites.push(self.say(tf!("选好了", "Chosen")));
            }
            Some(Action::OpenHand {}) | None => {}
        }
    }

    /// A seat that passed before the call did not decline to rob.
    fn passed(&self) -> String {
        let public = self.public();
        let is_after = |seat: Option<Seat>, places| {
            seat.is_some_and(|seat| seat.after(places, public.size()) == self.seat)
        };
        // It came since the last call or rob, or between the two.
        let declined_to_rob = (1..=public.passes).any(|places| is_after(public.claimant, places))
            || (public.robs > 0 && is_after(public.caller, 1));
        match public.landlord.is_none() && !declined_to_rob {
            true => tf!("不叫", "Pass"),
            false => pass_word(public).get().to_owned(),
        }
    }

    fn public(&self) -> &Public {
        &self.view.public
    }

    fn plate(&self, due: bool) -> Plate {
        let (public, seat) = (self.public(), self.seat);
        let ally = |own| own != seat && public.same_side(own, seat);
        let role = match public.landlord {
            None => t("定地主", "Bidding"),
            Some(landlord) if landlord == seat => t("地主", "Landlord"),
            Some(_) if self.view.seat().is_some_and(ally) => t("农民 · 队友", "Partner"),
            Some(_) => t("农民", "Peasant"),
        };
        let mut detail = role.get().to_owned();
        if let Some(factor @ 2..) = public.seat(seat).factor {
            detail += &format!(" ×{factor}");
        }
        Plate {
            seat,
            rect: self.mat.plate,
            // Clear of the face, and of the cards that it is about.
            call: match seat == bottom_seat(self.view) {
                true => self.mat.plate.moved(0.0, -self.mat.plate.h),
                false => self.mat.hand,
            },
            mark: (public.landlord == Some(seat)).then(|| ("", t("地主", "Landlord").get())),
            detail,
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
            let sprite = Shown::of(*card, self.public().wild).sprite(rect, false);
            let sprite = sprite.piece(card.kind(), self.zone(), None);
            picture.sprites.push(sprite);
        }
        if !cards.is_empty() {
            let line = tf!("手牌：{}。", "They are {}.", rank_names(&cards));
            picture.overlay.description.push(line);
        }
    }

    fn lay_play(
        &self,
        picture: &mut Picture,
        play: Cards,
        stands_for: Option<Ranks>,
        setting: &Setting<'_>,
    ) {
        let public = self.public();
        let cards = wilds::played(play, stands_for, public.wild);
        let rects = self.layout.play(self.mat, cards.len());
        let standing = public.to_beat.filter(|standing| standing.seat == self.seat);
        let whole = rects
            .iter()
            .copied()
            .reduce(Rect::joined)
            .unwrap_or_default();
        let origin = self.mat.hand.centred(20.0, 28.0);
        for (shown, rect) in cards.iter().zip(rects) {
            let sprite = shown.sprite(rect, standing.is_none());
            let sprite = sprite.piece(shown.card.kind(), self.zone(), Some(origin));
            picture.sprites.push(sprite);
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
        let ranks = Vec::from_iter(cards.iter().map(|shown| rank_name(shown.rank))).join(" ");
        let line = tf!("要压的牌：{ranks}。", "To beat: {ranks}.");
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
        let bubble = self.mat.play.centred(
            self.mat
                .play
                .w
                .min(if word.len() > 8 { 104.0 } else { 88.0 }),
            self.mat.play.h.min(36.0),
        );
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
        let few = FEW.saturating_add(self.public().spare(self.seat));
        for index in 1..=count {
            let place = first.moved(step * f64::from(index - 1), 0.0);
            let back = Sprite::scenery(place, move |painter, back| {
                paint_back(painter, back);
                if index == count {
                    let figure = back.centred((back.w * 0.72).max(20.0), (back.w * 0.72).max(20.0));
                    let paper = if count <= few {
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
