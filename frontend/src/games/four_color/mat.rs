//! One seat's mat: its plate, its melds, the backs of its hand and its discards.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{Card, Group, Player, arrange};

use super::Sight;
use super::faces::{card_names, face, kind};
use super::layout::{Layout, Mat};
use super::sight::{Zone, bottom_seat, visible_hand, win_of};
use crate::platform::i18n::{t, tf};
use crate::stage::{Picture, Plate, Rect, Setting, Sprite, paint_back};

/// How many concealed cards are fanned out in the room of one tile.
const BACKS_TO_A_TILE: u8 = 7;

pub(super) struct Place<'a> {
    pub(super) view: &'a Sight,
    pub(super) seat: Seat,
    pub(super) player: &'a Player,
    pub(super) mat: Mat,
    pub(super) layout: &'a Layout,
}

impl Place<'_> {
    pub(super) fn compose(&self, picture: &mut Picture, open: &[Sight], setting: &Setting<'_>) {
        let (public, seat) = (&self.view.public, self.seat);
        // One mat is lit at a time, and the player's own comes first.
        let asked = self.view.seat().filter(|_| setting.interactive);
        let due = asked.or(public.phase.turn()) == Some(seat);
        picture
            .sprites
            .push(self.cloth(due || win_of(self.view, seat).is_some()));
        picture.overlay.plates.push(self.plate(due));
        self.lay_melds(&mut picture.sprites, open);

        let discards: Vec<_> = self
            .player
            .discards
            .iter()
            .map(|offer| offer.card)
            .collect();
        let zone = Zone::Discards(seat).number();
        for (card, rect) in discards
            .iter()
            .zip(self.layout.discards(self.mat, discards.len()))
        {
            picture
                .sprites
                .push(tile(*card, rect, false).piece(kind(*card), zone, None));
        }

        let (name, description) = (setting.names.of(seat), &mut picture.overlay.description);
        for meld in &self.player.melds {
            description.push(tf!(
                "{name}亮出{}。",
                "{name} laid {}.",
                card_names(&meld.group.cards)
            ));
        }
        if !discards.is_empty() {
            description.push(tf!(
                "{name}的弃牌：{}。",
                "{name} discarded {}.",
                card_names(&discards)
            ));
        }
    }

    fn cloth(&self, lit: bool) -> Sprite {
        let (tray, label) = (self.mat.discards, self.mat.tray_label());
        let (caption, rect) = match self.player.discards.len() {
            0 => (t("弃牌", "Discards").get(), tray.centred(tray.w, 11.0)),
            _ => (t("弃", "×").get(), label),
        };
        Sprite::scenery(self.mat.whole, move |painter, whole| {
            painter.fill(whole, 9.0, "--mat");
            painter.fill(tray, 5.0, "--mat-tray");
            painter.text(caption, rect, "--mat-caption");
            if lit {
                painter.outline(whole.inset(-1.0), 10.0, 2.0, "--highlight");
            }
        })
    }

    fn plate(&self, due: bool) -> Plate {
        let (public, count, kans) = (&self.view.public, self.player.concealed, self.player.kans);
        let deals = self.seat == public.dealer && public.stock > 0;
        Plate {
            seat: self.seat,
            rect: self.mat.plate,
            call: Rect {
                h: 54.0,
                ..self.mat.plate
            },
            mark: deals.then(|| (t("庄", "D").get(), t("庄家", "Dealer").get())),
            detail: match kans {
                0 => tf!("{count}张", "{count} cards"),
                _ => tf!("{count}张 · {kans}坎", "{count} · {kans} kan"),
            },
            due,
        }
    }

    /// The groups that lie face up, those that are held but can be seen, and how many cards cannot.
    fn groups(&self, open: &[Sight]) -> (Vec<Vec<Card>>, Vec<Vec<Card>>, u8) {
        let (view, seat) = (self.view, self.seat);
        let cards = |group: &Group| group.cards.clone();
        if let Some(win) = win_of(view, seat) {
            let all = win.score.groups.iter().map(|scored| cards(&scored.group));
            return (all.collect(), Vec::new(), 0);
        }
        let melds = self
            .player
            .melds
            .iter()
            .map(|meld| cards(&meld.group))
            .collect();

        let at_bottom = seat == bottom_seat(view);
        if let Some(hand) = visible_hand(view, open, seat) {
            let columns = arrange(&view.config, if at_bottom { &[] } else { hand }).into_iter();
            return (melds, columns.map(|column| column.cards).collect(), 0);
        }
        let known = view
            .public
            .dealer_card
            .filter(|_| seat == view.public.dealer);
        let hidden = self.player.concealed.saturating_sub(known.is_some().into());
        let hidden = if at_bottom { 0 } else { hidden };
        (
            melds,
            known.iter().map(|card| vec![*card]).collect(),
            hidden,
        )
    }

    fn lay_melds(&self, sprites: &mut Vec<Sprite>, open: &[Sight]) {
        let (melds, held, hidden) = self.groups(open);
        let mut lengths: Vec<_> = melds.iter().chain(&held).map(Vec::len).collect();
        lengths.push(hidden.div_ceil(BACKS_TO_A_TILE).min(3).into());
        let mut places = self.layout.melds(self.mat, &lengths).into_iter();
        let zone = Zone::Melds(self.seat).number();
        for (groups, held) in [(melds, false), (held, true)] {
            for (card, rect) in groups.into_iter().flatten().zip(&mut places) {
                let origin = self.mat.plate.centred(rect.w, rect.h);
                sprites.push(tile(card, rect, held).piece(kind(card), zone, Some(origin)));
            }
        }
        if let Some(first) = places.next() {
            let w = places.next_back().unwrap_or(first).right() - first.x;
            sprites.push(fan(Rect { w, ..first }, hidden).piece(u32::MAX - zone, zone, None));
        }
    }
}

/// A card that is still `held` shows the edge of a card's back, which sets it apart from the melds.
fn tile(card: Card, rect: Rect, held: bool) -> Sprite {
    let face = face(card);
    Sprite::scenery(rect, move |painter, mut rect| {
        if held {
            paint_back(painter, rect);
            rect.h *= 0.84;
        }
        face.paint(painter, rect);
    })
}

/// Overlapping backs, one for each card.
fn fan(rect: Rect, count: u8) -> Sprite {
    Sprite::scenery(rect, move |painter, rect| {
        let w = (rect.h * 0.42).min(rect.w);
        let step = (rect.w - w) / f64::from(count.max(4) - 1);
        for index in 0..count {
            paint_back(
                painter,
                Rect { w, ..rect }.moved(step * f64::from(index), 0.0),
            );
        }
    })
}
