//! The table: the levels, and for each seat its plate, its count or place, and what lies before it.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::guandan::{Card, Gift, Kind, Move, Play, SEATS, partner, team};

use super::Sight;
use super::arrangement::visible_hand;
use super::faces::{card_names, card_sign, face, in_order, place_name, reading_name};
use super::layout::{Layout, Mat};
use crate::platform::i18n::{Text, t, tf};
use crate::stage::{
    Fan, Figure, Flash, Picture, Piece, Plate, Rect, Setting, Spread, Sprite, Tally, Tone, Turning,
    corner, paint_back, paint_pending, rank_sign,
};

pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) {
    picture
        .sprites
        .push(Turning::Anticlockwise.ring(layout.ring));
    picture.overlay.tallies.push(levels(view, layout.levels));
    for (places, mat) in (0..).zip(layout.mats) {
        let seat = view.seat().unwrap_or_default().after(places, SEATS);
        let (is_bottom, print) = (places == 0, layout.print);
        Place {
            view,
            seat,
            mat,
            is_bottom,
            print,
        }
        .compose(picture, open, setting);
    }
    let ladder = view.public.settlement.as_ref().and_then(|end| end.ladder);
    if ladder.is_some_and(|ladder| ladder.winner.is_some()) {
        picture
            .flashes
            .push(Flash::shower(usize::MAX, setting.space.bounds()));
    }
}

/// Each team's level, and then the round's, whose hearts are wild.
fn levels(view: &Sight, rect: Rect) -> Tally {
    let (public, own) = (&view.public, team(view.seat().unwrap_or_default()));
    let figure = |label: Text, value, tone| {
        let label = label.get().to_owned();
        Figure {
            name: label.clone(),
            label,
            value,
            tone,
        }
    };
    let sides = match view.seat() {
        Some(_) => [t("我方", "Us"), t("对方", "Them")],
        None => [t("南北", "N–S"), t("东西", "E–W")],
    };
    let mut figures = Vec::new();
    for (label, side) in sides.into_iter().zip([own, 1 - own]) {
        let Some(levels) = public.levels else { break };
        let is_owner = public.owner == Some(side as u8);
        let mut value = [if is_owner { "▸" } else { "" }, &rank_sign(levels[side])].concat();
        if let (failed @ 1.., tries @ 1..) = (public.failures[side], view.config.house_rules.tries)
        {
            value += &format!(" ✗{failed}/{tries}");
        }
        figures.push(figure(
            label,
            value,
            if is_owner { Tone::Strong } else { Tone::Plain },
        ));
    }
    let level = rank_sign(public.level);
    figures.push(figure(t("本局打", "Level"), level.clone(), Tone::Strong));
    figures.push(figure(
        t("逢人配", "Wild"),
        format!("♥\u{fe0e}{level}"),
        Tone::Plain,
    ));
    Tally {
        key: "levels",
        label: t("级数", "Levels").get(),
        rect,
        figures,
    }
}

struct Place<'a> {
    view: &'a Sight,
    seat: Seat,
    mat: Mat,
    is_bottom: bool,
    print: f64,
}

impl Place<'_> {
    fn compose(&self, picture: &mut Picture, open: &[Sight], setting: &Setting<'_>) {
        let (public, seat) = (&self.view.public, self.seat);
        let due = public.waits_for(seat);
        let gift = self.gift();
        let is_partner = self.view.seat().map(partner) == Some(seat);
        let side = is_partner.then(|| tf!("队友", "Partner"));
        let given = (gift.as_ref().filter(|_| public.shown.is_none()))
            .map(|(word, cards)| format!("{} {}", word.get(), card_sign(cards[0])));
        picture.overlay.plates.push(Plate {
            seat,
            rect: self.mat.plate,
            call: self.mat.play,
            mark: None,
            detail: Vec::from_iter(side.into_iter().chain(given)).join(" · "),
            due,
        });
        self.lay_badge(picture, setting);
        let hand =
            visible_hand(self.view, open, seat).filter(|it| !self.is_bottom && !it.is_empty());
        if let Some(hand) = hand {
            self.lay(picture, &in_order(hand, public.level), self.mat.open, false);
            if self.mat.open == self.mat.play {
                return;
            }
        }
        match (public.last[seat.index() % 4], gift) {
            // The viewer's buttons lie there.
            _ if self.is_bottom && due && setting.interactive => {}
            (Some(_), _) if due => {}
            (Some(Move::Played(play)), _) => self.lay_play(picture, play, setting),
            (Some(Move::Passed), _) => self.say(picture, t("不出", "Pass"), self.mat.play),
            (None, Some((word, cards))) if public.played.is_empty() => {
                let mut room = self
                    .mat
                    .play
                    .centred(self.mat.play.w.min(150.0), self.mat.play.h);
                self.say(picture, word, room.cut_left(room.w * 0.55, 0.0));
                self.lay(picture, &cards, room, false);
            }
            _ => {}
        }
    }

    /// What the seat showed or gave before the first lead.
    fn gift(&self) -> Option<(Text, Vec<Card>)> {
        let (public, seat) = (&self.view.public, self.seat);
        let given = |gifts: &[Gift]| {
            Vec::from_iter(gifts.iter().filter(|it| it.from == seat).map(|it| it.card))
        };
        let held = public.resisted.iter().filter(|holder| **holder == seat);
        let all = [
            (t("进贡", "Paid"), given(&public.tributes)),
            (t("还贡", "Gave"), given(&public.returns)),
            (
                t("抗贡", "Resists"),
                held.filter_map(|_| "R".parse().ok()).collect(),
            ),
            (
                t("先出", "Leads"),
                Vec::from_iter(public.shown.filter(|it| it.0 == seat).map(|it| it.1)),
            ),
        ];
        all.into_iter().find(|(_, cards)| !cards.is_empty())
    }

    /// A medal once the seat is placed. Until then its count on a back, if that is announced.
    fn lay_badge(&self, picture: &mut Picture, setting: &Setting<'_>) {
        let (public, seat) = (&self.view.public, self.seat);
        let places = public
            .settlement
            .as_ref()
            .map_or(&public.places, |end| &end.places);
        let (name, rect) = (setting.names.of(seat), self.mat.badge);
        if let Some(place) = places.iter().position(|it| *it == seat) {
            let word = place_name(place).get();
            picture
                .overlay
                .description
                .push(tf!("{name}：{word}。", "{name}: {word}."));
            return picture
                .sprites
                .push(Sprite::scenery(rect, move |painter, rect| {
                    let medal = rect.centred(rect.w + 2.0, rect.w + 2.0);
                    painter.fill(
                        medal,
                        medal.w,
                        if place == 0 {
                            "--highlight"
                        } else {
                            "--gear-steel"
                        },
                    );
                    painter.outline(medal, medal.w, 1.5, "--card-ink");
                    painter.text(
                        word,
                        medal.centred(medal.w * 0.8, medal.w * 0.39),
                        "--card-ink",
                    );
                }));
        }
        let Some(count) = public.announced(&self.view.config, seat) else {
            return;
        };
        picture
            .overlay
            .description
            .push(tf!("{name}：{count} 张。", "{name}, cards held: {count}."));
        let back = Sprite::scenery(rect, move |painter, rect| {
            let figure = rect.centred(rect.w * 0.84, rect.w * 0.84);
            paint_back(painter, rect);
            painter.fill(
                figure,
                figure.w,
                if count <= 10 {
                    "--highlight"
                } else {
                    "--card-face"
                },
            );
            painter.text(
                &count.to_string(),
                figure.inset(figure.w * 0.17),
                "--card-ink",
            );
        });
        picture.sprites.extend((!self.is_bottom).then_some(back));
    }

    /// Sets this seat's cards apart from the others' for the stage's animation.
    fn zone(&self) -> u32 {
        1 + u32::from(self.seat.0)
    }

    /// Returns the rectangle round the cards.
    fn lay(&self, picture: &mut Picture, cards: &[Card], area: Rect, is_beaten: bool) -> Rect {
        let fan = Fan {
            widest: 54.0 * self.print,
            enough: 28.0,
            most_rows: 3,
        };
        let rects = fan.places(area, &[cards.len()]);
        for (&card, &rect) in cards.iter().zip(&rects) {
            let face = face(card, self.view.public.level);
            let sprite = Sprite::scenery(rect, move |painter, rect| {
                face.paint_cornered(painter, rect);
                if is_beaten {
                    painter.fill(rect, corner(rect), "--card-veil");
                }
            });
            picture
                .sprites
                .push(sprite.piece(card.kind(), self.zone(), Some(self.mat.badge)));
        }
        rects.into_iter().reduce(Rect::joined).unwrap_or_default()
    }

    fn lay_play(&self, picture: &mut Picture, play: Play, setting: &Setting<'_>) {
        let public = &self.view.public;
        let (cards, stands) = (
            play.reading.laid_out(play.cards, public.level),
            public.to_beat == Some(play),
        );
        let whole = self.lay(picture, &cards, self.mat.play, !stands);
        if !stands {
            return;
        }
        if setting.pending.is_some() && self.view.seat() == Some(self.seat) {
            let veil = Sprite::scenery(whole, paint_pending);
            picture
                .sprites
                .push(veil.piece(u32::MAX, self.zone(), None));
        }
        let (name, cards) = (reading_name(play.reading), card_names(&cards, public.level));
        picture
            .overlay
            .description
            .push(tf!("要压{name}：{cards}。", "To beat, a {name}: {cards}."));
        let id = public.played.len().into();
        picture.flashes.extend(match play.reading.kind() {
            Kind::FourJokers => Some(Flash::rocket(id, whole)),
            Kind::StraightFlush => Some(Flash::glory(id, whole)),
            kind => kind.explodes().then(|| Flash::bomb(id, whole)),
        });
    }

    fn say(&self, picture: &mut Picture, word: Text, room: Rect) {
        let (word, bubble) = (word.get(), room.centred(room.w.min(76.0), room.h.min(32.0)));
        let sprite = Sprite::scenery(bubble, move |painter, bubble| {
            painter.fill(bubble.moved(0.0, 1.5), bubble.h, "--card-shadow");
            painter.fill(bubble, bubble.h, "--card-face");
            painter.text(word, bubble.centred(bubble.w - 14.0, 17.0), "--card-ink");
        });
        picture
            .sprites
            .push(sprite.piece(u32::MAX - self.zone(), self.zone(), None));
    }
}
