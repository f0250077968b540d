//! The hand at the bottom: what a tap or a flick on each tile does, and the badges of ready discards.

use paizhuo_shared::engine::Game;
use paizhuo_shared::games::mahjong::{Action, Mahjong, Phase, Tile, Wait, waits};

use super::Sight;
use super::art::{self, corner};
use super::choices::pending_discard;
use super::layout::{LIFT, Layout};
use super::sight::{Standing, Zone, near_seat};
use super::words::{listed, refusal, suit_sign, tile_name};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Intent, Offer, Painter, Pen, Picture, Rect, Setting, Sprite, encoded};

/// A tile that is dragged this far up is discarded when it is let go.
const FLICK: f64 = 36.0;

pub(super) struct Hand<'a> {
    pub(super) view: &'a Sight,
    pub(super) setting: &'a Setting<'a>,
    pub(super) layout: &'a Layout,
    pub(super) standing: &'a Standing,
}

/// How one tile is drawn.
#[derive(Default)]
struct Look {
    is_void: bool,
    /// It is selected, or a claim would use it.
    is_raised: bool,
    /// The exchange brought it.
    is_new: bool,
    is_won: bool,
    /// The waits that its discard would leave, and what they are worth.
    badge: Option<[String; 2]>,
}

impl Hand<'_> {
    pub(super) fn compose(&self, picture: &mut Picture) {
        let places = self.layout.hand_places(self.standing.held.len());
        let tiles = self.standing.held.iter().chain(&self.standing.apart);
        for (_, &place) in tiles.zip(&places).filter(|(tile, _)| tile.is_none()) {
            let back = Sprite::scenery(place, |painter, place| art::paint_back(painter, place));
            let wall = Some(self.layout.wall.centred(16.0, 22.0));
            picture
                .sprites
                .push(back.piece(u32::MAX, Zone::Hand.number(), wall));
        }
        picture.overlay.twins_label = t("手牌", "Hand").get();
        let numbered = Vec::from_iter(self.standing.numbered().into_iter().zip(places.clone()));
        for &((tile, number), place) in &numbered {
            self.lay(picture, tile, number, place);
        }
        if let Some(drag) = self.setting.drag.filter(|_| picture.overlay.drop.is_none()) {
            // A finger that slides along the hand picks the tile where it stops.
            let under = numbered
                .iter()
                .find(|(_, place)| place.contains(drag.at.0, drag.at.1));
            picture.overlay.drop = under.map(|((_, number), _)| Intent::Select(vec![*number]));
        }
        let near = near_seat(self.view);
        let won = self.view.public.wins.iter().rfind(|win| win.seat == near);
        if let Some((win, place)) = won
            .zip(places.last())
            .filter(|_| self.standing.apart.is_none())
        {
            let look = Look {
                is_won: true,
                ..Look::default()
            };
            picture.sprites.push(self.sprite(win.card, *place, look));
        }
        if let Some(tile) = pending_discard(self.setting) {
            let label = tf!("{}，发送中", "{}, being sent", tile_name(tile));
            picture.overlay.twins.push(Control {
                rect: self.layout.offer,
                pending: true,
                ..Control::new("pending", label, None)
            });
        }
    }

    /// `None` unless it is time for the player to discard.
    fn discard(&self, tile: Tile) -> Option<Offer> {
        let has_turn = self.setting.interactive && self.view.public.phase.turn().is_some();
        let (view, action) = (self.view.due().filter(|_| has_turn)?, Action::discard(tile));
        Some(match Mahjong::check(view, &action) {
            Ok(()) => Ok(Intent::Act(encoded(&action))),
            Err(why) => Err(Some(refusal(why))),
        })
    }

    fn lay(&self, picture: &mut Picture, tile: Tile, number: u32, place: Rect) {
        let (view, setting) = (self.view, self.setting);
        let is_exchanging = view.public.phase == Phase::Exchange;
        let discard = self.discard(tile);
        let is_barred = matches!(discard, Some(Err(_)));
        let selected = setting.selection.contains(&number) && !is_barred;
        let tap = match discard.clone() {
            Some(offer) if selected || is_barred => offer,
            _ if is_exchanging && setting.interactive => Ok(Intent::Toggle(number)),
            _ if is_exchanging || !setting.picking || view.public.phase == Phase::Void => Err(None),
            _ if selected => Ok(Intent::Select(Vec::new())),
            _ => Ok(Intent::Select(vec![number])),
        };
        let discard = discard.and_then(Result::ok);
        let ready = view.seated().filter(|_| discard.is_some());
        let ready = ready
            .map(|view| waits(view, Some(tile)))
            .unwrap_or_default();
        let private = view.own.as_ref().map(|(_, private)| private);
        let copy = number as usize / Tile::KINDS;
        let is_among = |tiles: &[Tile]| tiles.iter().filter(|it| **it == tile).count() > copy;
        let answer = private.and_then(|private| private.answer.as_ref());
        let is_given = matches!(answer, Some(Action::Exchange { cards }) if is_among(cards));
        let look = Look {
            is_void: self.standing.void == Some(tile.suit()),
            is_raised: selected || is_given || self.is_claimable(tile),
            is_new: private.is_some_and(|private| is_among(&private.received)),
            is_won: false,
            badge: badge(&ready),
        };
        let key = format!("{tile}-{copy}");
        let mut rect = place.moved(0.0, if look.is_raised { -LIFT + 3.0 } else { 0.0 });
        if let Some(drag) = setting
            .drag
            .filter(|drag| drag.key == key && drag.by.1 < -LIFT)
        {
            rect = place.moved(drag.by.0, drag.by.1);
            // From the lower of two rows, it must clear the upper one too.
            if drag.by.1 < -FLICK && drag.at.1 < self.layout.hand.y {
                picture.overlay.drop.clone_from(&discard);
            }
        }
        picture.overlay.twins.push(Control {
            rect: Rect::new(place.x, place.y - LIFT, place.w, place.h + LIFT),
            selected,
            draggable: discard.is_some(),
            ..Control::offering(key, label(tile, &look, &ready), tap)
        });
        picture.sprites.push(self.sprite(tile, rect, look));
    }

    fn is_claimable(&self, tile: Tile) -> bool {
        let is_offered = self
            .view
            .public
            .phase
            .offer()
            .is_some_and(|it| it.card == tile);
        self.setting.interactive && is_offered && self.view.legal().contains(&Action::Peng {})
    }

    fn sprite(&self, tile: Tile, place: Rect, look: Look) -> Sprite {
        let sprite = Sprite::scenery(place, move |painter, place| {
            look.paint(painter, place, tile)
        });
        let wall = self.layout.wall.centred(16.0, 22.0);
        sprite.piece(tile.index() as u32, Zone::Hand.number(), Some(wall))
    }
}

/// The waits, such as "2·5万", and then their best fan and how many of them are unseen.
fn badge(waits: &[Wait]) -> Option<[String; 2]> {
    let fan = waits.iter().map(|wait| wait.fan).max()?;
    let unseen: u8 = waits.iter().map(|wait| wait.unseen).sum();
    let of_suit = |waits: &[Wait]| {
        let ranks = Vec::from_iter(waits.iter().map(|wait| wait.tile.rank().to_string()));
        let suit = waits.first().map(|wait| suit_sign(wait.tile.suit()).get());
        ranks.join(if ranks.len() > 2 { "" } else { "·" }) + suit.unwrap_or_default()
    };
    let suits = waits.chunk_by(|one, next| one.tile.suit() == next.tile.suit());
    let worth = tf!("{fan}番{unseen}张", "{fan}f ×{unseen}");
    Some([suits.map(of_suit).collect(), worth])
}

fn label(tile: Tile, look: &Look, waits: &[Wait]) -> String {
    let name = tile_name(tile);
    let each = waits.iter().map(|wait| {
        let (tile, Wait { fan, unseen, .. }) = (tile_name(wait.tile), wait);
        tf!(
            "{tile}（{fan} 番，未见 {unseen} 张）",
            "{tile} ({fan} fan, {unseen} unseen)"
        )
    });
    match waits {
        [] if look.is_void => tf!("{name}，缺门", "{name}, void suit"),
        [] => name,
        _ => tf!(
            "{name}，打出就听{}",
            "{name}, leaves a wait on {}",
            listed(each)
        ),
    }
}

impl Look {
    fn paint(&self, painter: &Painter, place: Rect, tile: Tile) {
        art::paint(painter, place, tile);
        let radius = corner(place);
        if self.is_void {
            painter.fill(
                place.centred(place.w * 0.97, place.h),
                radius,
                "--card-veil",
            );
        }
        if self.is_new {
            painter.faded(0.3, &|| painter.fill(place, radius, "--highlight"));
        }
        if self.is_raised || self.is_won {
            let colour = if self.is_won {
                "--accent"
            } else {
                "--highlight"
            };
            painter.outline(place.inset(-1.0), radius + 1.0, 3.0, colour);
        }
        // Over the edges, so that the face can still be read.
        let heights = [place.y - 10.0, place.bottom() - 13.0];
        for (words, y) in self.badge.iter().flatten().zip(heights) {
            let pill = Rect::new(place.x + 1.0, y, place.w - 2.0, 15.0);
            painter.fill(pill, 8.0, "--highlight");
            painter.outline(pill, 8.0, 1.0, "--card-ink");
            painter.text(words, pill.centred(pill.w - 6.0, 11.5), "--card-ink");
        }
    }
}
