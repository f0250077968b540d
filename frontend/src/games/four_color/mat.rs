//! One seat's part of the table: its plate, its melds, the backs of its hand and its discards.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{Card, Group, Player, arrange};

use super::Sight;
use super::faces::{card_names, face, kind};
use super::layout::{Layout, Mat};
use super::sight::{Zone, bottom_seat, is_dealt, visible_hand, win_of};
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
        // One face is lit at a time, and the player's own comes first.
        let asked = self.view.seat().filter(|_| setting.interactive);
        let due = asked.or(public.phase.turn()) == Some(seat);
        picture.overlay.plates.push(self.plate(due));
        self.lay_melds(&mut picture.sprites, open);

        let discards: Vec<_> = self
            .player
            .discards
            .iter()
            .map(|offer| offer.card)
            .collect();
        let zone = Zone::Discards(seat).number();
        let places = self.layout.discards(self.mat, discards.len());
        let whole = places.iter().copied().reduce(Rect::joined);
        picture.sprites.extend(whole.map(tray));
        for (card, rect) in discards.iter().zip(places) {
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
        let held = self.player.concealed;
        description.push(tf!("{name}：{held} 张。", "{name}, cards held: {held}."));
        if !discards.is_empty() {
            description.push(tf!(
                "{name}的弃牌：{}。",
                "{name} discarded {}.",
                card_names(&discards)
            ));
        }
    }

    fn plate(&self, due: bool) -> Plate {
        let (public, kans) = (&self.view.public, self.player.kans);
        let melds = self.player.melds.iter();
        let points: i64 = melds.map(|it| self.view.config.points(&it.group)).sum();
        let deals = self.seat == public.dealer && is_dealt(self.view);
        Plate {
            seat: self.seat,
            rect: self.mat.plate,
            call: self.mat.melds.joined(self.mat.discards),
            mark: deals.then(|| (t("庄", "D").get(), t("庄家", "Dealer").get())),
            detail: match kans {
                0 => tf!("亮牌{points}分", "{points} pt shown"),
                _ => tf!("亮{points}分·{kans}坎", "{points} pt·{kans} kan"),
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
            .filter(|_| seat == view.public.dealer && is_dealt(view));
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
            let backs = fan(Rect { w, ..first }, hidden);
            let stock = Some(self.layout.holder().source);
            sprites.extend(backs.map(|back| back.piece(u32::MAX - zone, zone, stock)));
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

/// Overlapping backs, one for each card, with their number on the last.
fn fan(rect: Rect, count: u8) -> impl Iterator<Item = Sprite> {
    let w = (rect.h * 0.4).min(rect.w);
    let step = ((rect.w - w - 3.0) / f64::from(count.max(4) - 1)).max(0.0);
    (1..=count).map(move |index| {
        let place = Rect { w, ..rect }.moved(step * f64::from(index - 1), 0.0);
        Sprite::scenery(place, move |painter, back| {
            paint_back(painter, back);
            if index == count {
                let figure = back.centred(19.0, 19.0);
                painter.fill(figure, figure.w, "--card-face");
                painter.text(&count.to_string(), figure.centred(16.0, 12.0), "--card-ink");
            }
        })
    })
}

/// A hollow in the cloth under some discards, with a word that says what they are.
fn tray(cards: Rect) -> Sprite {
    let (word, label) = (t("弃", "Out").get(), Layout::tray_label(cards));
    Sprite::scenery(label.joined(cards).inset(-2.0), move |painter, tray| {
        painter.fill(tray, 5.0, "--mat");
        painter.text(word, label, "--on-table-soft");
    })
}
