//! One seat's part of the table: its plate, its signs, its rack and its discards.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::mahjong::{MeldKind, OfferKind, Phase, Player, Suit, Tile};

use super::Sight;
use super::art::{self, corner, suit_colour};
use super::layout::{Mat, pack, pack_discards};
use super::sight::{Standing, Zone, near_seat};
use super::words::{meld_name, suit_name, tile_name, tile_names};
use crate::platform::i18n::{Language, language, t, tf};
use crate::stage::{Ink, Painter, Pen, Picture, Plate, Pose, Rect, Setting, Sprite, Token, signed};

/// How many concealed tiles stand in the room of one that lies face up.
const BACKS_TO_A_TILE: usize = 5;
/// Over the latest discard. An arrow would be taken for the one that shows whose turn it is.
const GEM: &[Ink] = &[
    Ink::line("--card-face", 22, "M50 8L88 50L50 92L12 50z"),
    Ink::solid("--card-red", "M50 8L88 50L50 92L12 50z").flat(),
];

pub(super) struct Place<'a> {
    pub(super) view: &'a Sight,
    pub(super) seat: Seat,
    pub(super) player: &'a Player,
    pub(super) mat: Mat,
    /// The kind that the viewer is touching, whose copies light up.
    pub(super) touched: Option<Tile>,
}

/// One place in a rack.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Up(Tile),
    Down,
    Won(Tile),
    /// Part of the room for the concealed tiles.
    Hidden,
}

impl Place<'_> {
    pub(super) fn compose(&self, picture: &mut Picture, open: &[Sight], setting: &Setting<'_>) {
        picture.overlay.plates.push(self.plate(setting));
        self.lay_signs(&mut picture.sprites);
        self.lay_discards(&mut picture.sprites);
        self.lay_rack(&mut picture.sprites, open);
        self.describe(
            &mut picture.overlay.description,
            &setting.names.of(self.seat),
        );
    }

    fn plate(&self, setting: &Setting<'_>) -> Plate {
        let (public, seat) = (&self.view.public, self.seat);
        // One face is lit at a time, and the player's own comes first.
        let asked = self.view.seat().filter(|_| setting.interactive);
        let deals = seat == public.dealer && self.player.concealed > 0;
        Plate {
            seat,
            rect: self.mat.plate,
            call: self.mat.discards,
            mark: deals.then(|| (t("庄", "D").get(), t("庄家", "Dealer").get())),
            detail: tf!("本局 {}", "{} pt", signed(public.points(seat))),
            due: asked.or(public.phase.turn()) == Some(seat),
        }
    }

    fn place_among_winners(&self) -> Option<usize> {
        let winners = self.view.public.winners();
        Some(1 + winners.iter().position(|seat| *seat == self.seat)?)
    }

    fn lay_signs(&self, sprites: &mut Vec<Sprite>) {
        let mut column = self.mat.signs;
        let side = column.w.min(column.h / 2.0);
        let (upper, lower) = (column.cut_top(side, 0.0), column.cut_bottom(side, 0.0));
        if let Some(suit) = self.player.void {
            let is_named = language() == Language::Zh;
            let has_room = is_named && self.place_among_winners().is_none();
            let sign = if has_room { upper.joined(lower) } else { upper };
            let sign = sign.centred(side - 1.0, sign.h.min(side * 1.8) - 1.0);
            sprites.push(Sprite::scenery(sign, move |painter, sign| {
                paint_void(painter, sign, suit, is_named);
            }));
        }
        if let Some(place) = self.place_among_winners() {
            let label = tf!("{place}胡", "#{place}");
            sprites.push(Sprite::scenery(lower, move |painter, sign| {
                let sign = sign.centred(sign.w + 1.0, sign.h - 3.0);
                painter.fill(sign, 5.0, "--highlight");
                painter.text(&label, sign.centred(sign.w - 3.0, 14.0), "--card-ink");
            }));
        }
    }

    fn lay_discards(&self, sprites: &mut Vec<Sprite>) {
        let (public, discards) = (&self.view.public, &self.player.discards);
        let is_latest = public.discarder == Some(self.seat);
        // While it is on offer, it lies in the middle.
        let is_offered =
            matches!(public.phase, Phase::Window { offer } if offer.kind == OfferKind::Discard);
        let count = discards
            .len()
            .saturating_sub(usize::from(is_latest && is_offered));
        let pool = self.mat.discards.inset(-2.0);
        sprites.push(Sprite::scenery(pool, |painter, pool| {
            painter.fill(pool, 6.0, "--mat")
        }));
        let places = pack_discards(self.mat.discards, count);
        let zone = Zone::Discards(self.seat);
        for (tile, place) in discards.iter().zip(&places) {
            sprites.push(self.face_up(*tile, *place, zone, None));
        }
        if let Some(&latest) = places.last().filter(|_| is_latest && !is_offered) {
            sprites.push(Sprite::scenery(latest, |painter, tile| {
                painter.outline(tile.inset(-1.0), corner(tile), 2.0, "--highlight");
                let above = tile.centred(13.0, 13.0).moved(0.0, -tile.h / 2.0 - 2.0);
                painter.draw(GEM, Pose::icon(above));
            }));
        }
    }

    /// The near seat's concealed tiles are its hand, and are not here.
    fn rack(&self, standing: &Standing) -> Vec<Vec<Slot>> {
        let mut groups = Vec::new();
        for meld in &self.player.melds {
            let mut group = Vec::from_iter(meld.tiles().map(Slot::Up));
            if meld.kind == MeldKind::ConcealedKong {
                (group[0], group[3]) = (Slot::Down, Slot::Down);
            }
            groups.push(group);
        }
        if self.seat == near_seat(self.view) {
            return groups;
        }
        let concealed = standing.held.iter().chain(&standing.apart);
        groups.push(match concealed.copied().collect::<Option<Vec<_>>>() {
            Some(tiles) => tiles.into_iter().map(Slot::Up).collect(),
            None => vec![Slot::Hidden; standing.held.len().div_ceil(BACKS_TO_A_TILE)],
        });
        let wins = self
            .view
            .public
            .wins
            .iter()
            .filter(|win| win.seat == self.seat);
        groups.push(wins.map(|win| Slot::Won(win.card)).collect());
        groups
    }

    fn lay_rack(&self, sprites: &mut Vec<Sprite>, open: &[Sight]) {
        let standing = Standing::of(self.view, open, self.seat);
        let groups = self.rack(&standing);
        let places = pack(self.mat.rack, &Vec::from_iter(groups.iter().map(Vec::len)));
        let (zone, mut hidden) = (Zone::Rack(self.seat), None);
        for (slot, place) in groups.into_iter().flatten().zip(places) {
            match slot {
                Slot::Up(tile) => sprites.push(self.face_up(tile, place, zone, None)),
                Slot::Won(tile) => sprites.push(self.face_up(tile, place, zone, Some("--accent"))),
                Slot::Down => {
                    sprites.push(Sprite::scenery(place, |pen, it| art::paint_back(pen, it)))
                }
                Slot::Hidden => hidden = Some(hidden.map_or(place, |it: Rect| it.joined(place))),
            }
        }
        let count = standing.held.len() + usize::from(standing.apart.is_some());
        let slots = standing.held.len() + 1;
        sprites.extend(hidden.map(|room| {
            Sprite::scenery(room, move |painter, room| {
                let w = room.h * 0.5;
                let step = ((room.w - w) / (slots - 1).max(1) as f64).min(w);
                for index in 0..count {
                    let back = Rect::new(
                        room.x + step * index as f64,
                        room.y + room.h * 0.15,
                        w,
                        room.h * 0.72,
                    );
                    art::paint_back(painter, back);
                }
            })
        }));
    }

    fn face_up(&self, tile: Tile, place: Rect, zone: Zone, rim: Option<Token>) -> Sprite {
        let is_lit = self.touched == Some(tile);
        let sprite = Sprite::scenery(place, move |painter, place| {
            art::paint(painter, place, tile);
            if is_lit {
                painter.faded(0.28, &|| painter.fill(place, corner(place), "--highlight"));
            }
            if let Some(colour) = rim.or(is_lit.then_some("--flash-fire")) {
                painter.outline(place.inset(-1.0), corner(place), 2.5, colour);
            }
        });
        let origin = self.mat.plate.centred(place.w, place.h);
        sprite.piece(tile.index() as u32, zone.number(), Some(origin))
    }

    fn describe(&self, lines: &mut Vec<String>, name: &str) {
        let player = self.player;
        let void = player.void.map(|suit| suit_name(suit).get());
        lines.extend(void.map(|suit| tf!("{name}缺{suit}。", "{name}, void suit: {suit}.")));
        let place = self.place_among_winners();
        lines.extend(
            place.map(|place| tf!("{name}第 {place} 个胡。", "{name}: winner number {place}.")),
        );
        for meld in &player.melds {
            let (kind, tile) = (meld_name(meld.kind).get(), tile_name(meld.card));
            lines.push(tf!("{name}{kind}{tile}。", "{name}: {kind}, {tile}."));
        }
        if !player.discards.is_empty() {
            let discards = tile_names(&player.discards);
            lines.push(tf!(
                "{name}打过：{discards}。",
                "{name} discarded {discards}."
            ));
        }
    }
}

/// The suit's name, under "缺" if the sign is tall, or else its picture struck through.
fn paint_void(painter: &Painter, disc: Rect, suit: Suit, is_named: bool) {
    painter.fill(disc, disc.w, "--card-face");
    if is_named {
        let word = suit_name(suit).get();
        painter.fill(disc.inset(1.2), disc.w, suit_colour(suit));
        let mut room = disc.inset(disc.w * 0.19);
        if room.h > room.w * 2.0 {
            painter.text("缺", room.cut_top(room.w, 0.0), "--card-ink-light");
        }
        return painter.text(word, room.cut_bottom(room.w, 0.0), "--card-ink-light");
    }
    if let Some(tile) = Tile::new(suit, [3, 1, 4][suit as usize]) {
        art::paint_face(painter, disc.inset(disc.w * 0.1), tile);
    }
    let stroke = Ink::line("--card-ink", 7, "M18 82L82 18");
    painter.draw(&[stroke], Pose::icon(disc));
}
