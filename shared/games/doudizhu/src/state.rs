//! What is known of a round, and how each event changes it.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Action, Cards, Config, Event, Kind, Pattern, Settlement};

pub const SEATS: u8 = 3;
pub(super) const HAND: u8 = 17;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    /// How often the cards have been dealt: more than once if everyone passed.
    pub deals: u8,
    /// The seat that is to act. Null before the deal and after the last card.
    pub turn: Option<Seat>,
    /// The standing bid, and then the landlord's. 0 until somebody bids.
    pub bid: u8,
    /// Passes in a row since the deal, the last bid or the last play.
    pub passes: u8,
    /// Null during the bidding.
    pub landlord: Option<Seat>,
    /// The three cards that the landlord took. Empty while they lie face down.
    pub kitty: Cards,
    /// The play to follow. Null when the seat to act leads.
    pub to_beat: Option<ToBeat>,
    pub seats: [SeatFacts; 3],
    /// Bombs played, without the rocket.
    pub bombs: u8,
    pub rocket: bool,
    pub settlement: Option<Box<Settlement>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ToBeat {
    pub seat: Seat,
    pub cards: Cards,
    pub pattern: Pattern,
}

/// What everyone knows of one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SeatFacts {
    /// How many cards it holds.
    pub held: u8,
    /// Every card that it has played.
    pub played: Cards,
    /// How many plays it has made.
    pub plays: u8,
    /// What lies before it: its latest bid, play or pass, until the next lead or deal.
    pub last: Option<Action>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Private {
    /// Lowest first.
    pub hand: Cards,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    pub(super) kitty: Cards,
}

impl Public {
    pub fn seat(&self, seat: Seat) -> SeatFacts {
        self.seats.get(seat.index()).copied().unwrap_or_default()
    }

    /// What the seat to act must beat, if it does not lead.
    pub fn standing(&self) -> Option<Pattern> {
        self.to_beat.map(|play| play.pattern)
    }

    /// Whether two seats win or lose together.
    pub fn same_side(&self, one: Seat, other: Seat) -> bool {
        (self.landlord == Some(one)) == (self.landlord == Some(other))
    }

    /// The cards that are neither played nor in `hand`. The card counter is their count by rank.
    pub fn unseen(&self, hand: Cards) -> Cards {
        let seen = self.seats.iter().map(|seat| seat.played);
        Cards::DECK.without(seen.fold(hand, Cards::with))
    }

    /// What each peasant stands to win or lose so far, before any spring.
    pub fn stake(&self, config: &Config) -> i64 {
        let explosions = u32::from(self.bombs) + u32::from(self.rocket);
        i64::from(config.bomb_multiplier)
            .saturating_pow(explosions)
            .saturating_mul(i64::from(self.bid) * i64::from(config.base_points))
    }

    pub(super) fn evolve(&mut self, event: &Event) {
        match *event {
            Event::HandDealt { .. } | Event::KittyLaid { .. } => {}
            Event::Dealt { first } => {
                *self = Self {
                    deals: self.deals.saturating_add(1),
                    turn: Some(first),
                    ..Self::default()
                };
                self.seats.iter_mut().for_each(|seat| seat.held = HAND);
            }
            Event::Bid { seat, points } => {
                (self.bid, self.passes) = (points, 0);
                self.acted(seat, Action::Bid { points });
            }
            Event::Passed { seat } => {
                self.passes = self.passes.saturating_add(1);
                if self.passes >= SEATS - 1 {
                    self.to_beat = None;
                }
                self.acted(seat, Action::Pass {});
            }
            Event::LandlordChosen { seat, bid, kitty } => {
                (self.landlord, self.turn) = (Some(seat), Some(seat));
                (self.bid, self.passes, self.kitty) = (bid, 0, kitty);
                self.clear_table();
                if let Some(facts) = self.seats.get_mut(seat.index()) {
                    facts.held = facts.held.saturating_add(kitty.len());
                }
            }
            Event::Played {
                seat,
                cards,
                pattern,
            } => self.played(ToBeat {
                seat,
                cards,
                pattern,
            }),
            Event::Settled { ref settlement } => {
                (self.turn, self.settlement) = (None, Some(settlement.clone()));
            }
        }
    }

    fn played(&mut self, play: ToBeat) {
        if self.to_beat.replace(play).is_none() {
            self.clear_table();
        }
        self.passes = 0;
        self.bombs = self
            .bombs
            .saturating_add((play.pattern.kind == Kind::Bomb).into());
        self.rocket |= play.pattern.kind == Kind::Rocket;
        self.acted(play.seat, Action::PlayCards { cards: play.cards });
        if let Some(facts) = self.seats.get_mut(play.seat.index()) {
            facts.held = facts.held.saturating_sub(play.cards.len());
            facts.played = facts.played.with(play.cards);
            facts.plays = facts.plays.saturating_add(1);
            if facts.held == 0 {
                self.turn = None;
            }
        }
    }

    fn acted(&mut self, seat: Seat, action: Action) {
        self.turn = Some(seat.next(SEATS));
        if let Some(facts) = self.seats.get_mut(seat.index()) {
            facts.last = Some(action);
        }
    }

    fn clear_table(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.last = None);
    }
}

impl Private {
    pub(super) fn evolve(&mut self, own: Seat, event: &Event) {
        self.hand = match *event {
            Event::HandDealt { cards } => cards,
            Event::LandlordChosen { seat, kitty, .. } if seat == own => self.hand.with(kitty),
            Event::Played { seat, cards, .. } if seat == own => self.hand.without(cards),
            _ => self.hand,
        };
    }
}
