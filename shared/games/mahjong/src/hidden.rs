//! What one seat knows and what nobody knows, and how events change each.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use crate::{Action, Config, Event, Meld, MeldKind, Offer, OfferKind, Public, Tile, score};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Private {
    /// The concealed tiles, sorted.
    pub hand: Vec<Tile>,
    /// The one of them that was drawn in this turn.
    pub drawn: Option<Tile>,
    /// Those that the exchange brought, until the seat's first discard.
    pub received: Vec<Tile>,
    /// This seat's sealed answer in the open step.
    pub answer: Option<Action>,
    /// It has let a win of so many fan go, and needs more to win on another seat's tile.
    pub passed_fan: Option<u8>,
    /// The kinds that `passed_peng` keeps it from taking.
    pub passed_pengs: Vec<Tile>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    /// The last tile is drawn first.
    pub(crate) wall: Vec<Tile>,
}

impl Private {
    /// `public` is as it was before the event.
    pub(crate) fn fold(&mut self, config: &Config, public: &Public, own: Seat, event: &Event) {
        // Whatever follows an answer has closed its step.
        self.answer = None;
        match *event {
            Event::HandDealt { ref cards, drawn } => {
                self.hand.clone_from(cards);
                self.drawn = drawn;
            }
            Event::Answered { ref action } => {
                self.answer = Some(action.clone());
                if let Some(offer) = public.phase.offer().filter(|_| *action != Action::Hu {}) {
                    self.let_go(config, public, own, offer);
                    self.note_passed_peng(config, offer, action);
                }
            }
            Event::Swapped { ref gave, ref got } => {
                gave.iter().for_each(|tile| self.remove(*tile, 1));
                got.iter().for_each(|tile| self.add(*tile));
                self.received.clone_from(got);
                if self.drawn.is_some_and(|tile| !self.hand.contains(&tile)) {
                    self.drawn = got.last().copied();
                }
            }
            Event::TileDrawn { card } => {
                self.add(card);
                (self.drawn, self.passed_fan) = (Some(card), None);
            }
            Event::Offered { offer } if offer.source == own => {
                self.play(offer.card, 1);
                if offer.kind == OfferKind::Discard {
                    self.passed_pengs.clear();
                    self.let_go(config, public, own, offer);
                }
            }
            Event::Melded { seat, meld, .. } if seat == own => self.meld(config, public, own, meld),
            Event::Won { win } if win.seat == own => {
                self.play(win.card, win.source.is_none().into());
            }
            _ => {}
        }
    }

    fn meld(&mut self, config: &Config, public: &Public, own: Seat, meld: Meld) {
        let mut hand = public.holding(config, own, &self.hand);
        let melds = [hand.melds, &[meld]].concat();
        self.play(meld.card, meld.tiles_from_hand());
        (hand.concealed, hand.melds) = (crate::Counts::of(&self.hand), &melds);
        if meld.kind == MeldKind::Peng && !hand.is_complete() {
            self.passed_fan = None;
        }
    }

    fn let_go(&mut self, config: &Config, public: &Public, own: Seat, offer: Offer) {
        let hand = public.holding(config, own, &self.hand).with(offer.card);
        let house = &config.house_rules;
        let fan = score(house, hand, public.how(offer)).map(|score| score.capped(house));
        self.passed_fan = self.passed_fan.max(fan);
    }

    fn note_passed_peng(&mut self, config: &Config, offer: Offer, answer: &Action) {
        let has_pair = self.hand.iter().filter(|it| **it == offer.card).count() >= 2;
        if config.house_rules.passed_peng && has_pair && *answer == (Action::Pass {}) {
            self.passed_pengs.push(offer.card);
        }
    }

    fn play(&mut self, tile: Tile, copies: u8) {
        self.remove(tile, copies);
        self.drawn = None;
        self.received.clear();
    }

    fn add(&mut self, tile: Tile) {
        let place = self.hand.partition_point(|held| *held <= tile);
        self.hand.insert(place, tile);
    }

    fn remove(&mut self, tile: Tile, copies: u8) {
        for _ in 0..copies {
            if let Some(place) = self.hand.iter().position(|held| *held == tile) {
                self.hand.remove(place);
            }
        }
    }
}

impl Secret {
    pub(crate) fn fold(&mut self, event: &Event) {
        match event {
            Event::WallLaid { cards } => self.wall.clone_from(cards),
            Event::Drew { .. } => _ = self.wall.pop(),
            _ => {}
        }
    }
}
