//! What is known of a round, and how each event changes it.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Action, Cards, Config, Event, Kind, Pattern, Rank, Ranks, Settlement, bidding};

pub(super) const HAND: u8 = 17;
pub(super) const KITTY: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Bidding,
    Doubling,
    Play,
}

// What was stored at logic version 1 lacks the fields of the options.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    /// How often the cards have been dealt: more than once if everyone passed.
    pub deals: u8,
    /// The seat that is to act. Null before the deal, in the doubling and after the last card.
    pub turn: Option<Seat>,
    /// The standing bid, and then the landlord's. 0 until somebody bids, and 1 after a call.
    pub bid: u8,
    /// Passes in a row since the deal, the last bid or the last play.
    pub passes: u8,
    /// The seat that called.
    pub caller: Option<Seat>,
    /// The last seat to call or rob.
    pub claimant: Option<Seat>,
    #[serde(default)]
    pub robs: u8,
    /// Null during the bidding.
    pub landlord: Option<Seat>,
    /// The three cards that the landlord took. Empty while they lie face down.
    pub kitty: Cards,
    /// The wild rank, once it is drawn.
    pub wild: Option<Rank>,
    /// Whether the seats are sealing their factors.
    #[serde(default)]
    pub doubling: bool,
    /// The landlord's cards, if they lie open.
    pub open_hand: Option<Cards>,
    /// The play to follow. Null when the seat to act leads.
    pub to_beat: Option<ToBeat>,
    pub seats: Vec<SeatFacts>,
    /// Bombs played, without the rocket.
    pub bombs: u8,
    /// How many of those were of wilds and other cards.
    #[serde(default)]
    pub mixed_bombs: u8,
    pub rocket: bool,
    /// Each answer in this deal's bidding. A pass is 0, a call 1, the first rob 2 and any other 3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bids: Vec<(Seat, u8)>,
    /// Each turn since the landlord's first lead: a play's ranks or a `-`, and then a space.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub trail: String,
    pub settlement: Option<Box<Settlement>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ToBeat {
    pub seat: Seat,
    pub cards: Cards,
    pub pattern: Pattern,
    /// The ranks of the whole play, where some of its cards are wild.
    #[serde(rename = "as", default, skip_serializing_if = "Option::is_none")]
    pub stands_for: Option<Ranks>,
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
    /// What lies before it: its latest action, until the next lead or deal.
    pub last: Option<Action>,
    /// Whether it has chosen its factor.
    #[serde(default)]
    pub sealed: bool,
    /// Null until every seat's is shown.
    pub factor: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Private {
    /// Lowest first.
    pub hand: Cards,
    /// The factor that this seat has sealed.
    pub factor: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    pub(super) kitty: Cards,
}

impl Public {
    pub(super) fn blank(seats: u8) -> Self {
        Self {
            seats: vec![SeatFacts::default(); seats.into()],
            ..Self::default()
        }
    }

    /// How many seats play.
    pub fn size(&self) -> u8 {
        self.seats.len().clamp(2, 3) as u8
    }

    pub(super) fn after(&self, seat: Seat) -> Seat {
        seat.next(self.size())
    }

    pub fn phase(&self) -> Phase {
        match self.landlord {
            None => Phase::Bidding,
            Some(_) if self.doubling => Phase::Doubling,
            Some(_) => Phase::Play,
        }
    }

    pub fn waits_for(&self, seat: Seat) -> bool {
        match self.phase() {
            Phase::Doubling => !self.seat(seat).sealed,
            _ => self.turn == Some(seat),
        }
    }

    /// Two seats play without the threes and fours.
    pub fn deck(&self) -> Cards {
        match self.size() {
            2 => Cards::DECK.without(Cards::DECK.lowest(8)),
            _ => Cards::DECK,
        }
    }

    /// 让牌: how many cards a seat may still hold when it goes out.
    pub fn spare(&self, seat: Seat) -> u8 {
        let is_peasant = self.landlord.is_some_and(|landlord| landlord != seat);
        self.robs * u8::from(is_peasant && self.size() == 2)
    }

    pub(super) fn is_out(&self, seat: Seat) -> bool {
        self.seat(seat).held <= self.spare(seat)
    }

    pub(super) fn may_open(&self, seat: Seat) -> bool {
        self.landlord == Some(seat) && self.seat(seat).plays == 0 && self.open_hand.is_none()
    }

    /// The landlord's factor, times `seat`'s own if it is a peasant.
    pub fn doubled(&self, seat: Seat) -> i64 {
        let seats = [
            self.landlord,
            Some(seat).filter(|_| self.landlord != Some(seat)),
        ];
        let factors = seats.into_iter().filter_map(|seat| self.seat(seat?).factor);
        factors.map(i64::from).product()
    }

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
        self.deck().without(seen.fold(hand, Cards::with))
    }

    pub(super) fn evolve(&mut self, config: &Config, event: &Event) {
        match *event {
            Event::HandDealt { .. } | Event::KittyLaid { .. } | Event::FactorKept { .. } => {}
            Event::Dealt { first } => {
                *self = Self {
                    deals: self.deals.saturating_add(1),
                    turn: Some(first),
                    ..Self::blank(self.size())
                };
                self.seats.iter_mut().for_each(|seat| seat.held = HAND);
            }
            Event::Bid { seat, points } => {
                (self.bid, self.passes) = (points, 0);
                self.acted(seat, Action::Bid { points });
            }
            Event::Called { seat } => {
                (self.bid, self.passes) = (1, 0);
                (self.caller, self.claimant) = (Some(seat), Some(seat));
                self.acted(seat, Action::Call {});
            }
            Event::Robbed { seat } => {
                (self.robs, self.passes) = (self.robs.saturating_add(1), 0);
                self.claimant = Some(seat);
                self.acted(seat, Action::Rob {});
            }
            Event::Passed { seat } => {
                self.passes = self.passes.saturating_add(1);
                if self.passes >= self.size() - 1 {
                    self.to_beat = None;
                }
                self.acted(seat, Action::Pass {});
            }
            Event::LandlordChosen { seat, bid, kitty } => {
                self.doubling = config.house_rules.doubling;
                (self.landlord, self.turn) = (Some(seat), (!self.doubling).then_some(seat));
                (self.bid, self.passes, self.kitty) = (bid, 0, kitty);
                self.clear_table();
                if let Some(facts) = self.seats.get_mut(seat.index()) {
                    facts.held = facts.held.saturating_add(kitty.len());
                }
            }
            Event::WildDrawn { rank } => self.wild = Some(rank),
            Event::Sealed { seat } => {
                if let Some(facts) = self.seats.get_mut(seat.index()) {
                    facts.sealed = true;
                }
            }
            Event::Doubled { ref factors } => {
                (self.doubling, self.turn) = (false, self.landlord);
                for (facts, &factor) in self.seats.iter_mut().zip(factors) {
                    (facts.factor, facts.last) = (Some(factor), Some(Action::Double { factor }));
                }
            }
            Event::HandOpened { cards, .. } => self.open_hand = Some(cards),
            Event::Played {
                seat,
                cards,
                pattern,
                stands_for,
            } => self.played(ToBeat {
                seat,
                cards,
                pattern,
                stands_for,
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
        let (cards, stands_for, kind) = (play.cards, play.stands_for, play.pattern.kind);
        let is_bomb = kind.explodes() && kind != Kind::Rocket;
        self.passes = 0;
        self.bombs = self.bombs.saturating_add(is_bomb.into());
        self.mixed_bombs = (self.mixed_bombs).saturating_add((kind == Kind::MixedBomb).into());
        self.rocket |= kind == Kind::Rocket;
        self.open_hand = self.open_hand.map(|hand| hand.without(cards));
        self.acted(play.seat, Action::PlayCards { cards, stands_for });
        if let Some(facts) = self.seats.get_mut(play.seat.index()) {
            facts.held = facts.held.saturating_sub(cards.len());
            facts.played = facts.played.with(cards);
            facts.plays = facts.plays.saturating_add(1);
        }
        if self.is_out(play.seat) {
            self.turn = None;
        }
    }

    fn acted(&mut self, seat: Seat, action: Action) {
        match (self.landlord, action) {
            (None, Action::Pass {}) => self.bids.push((seat, 0)),
            (None, _) => (self.bids).push((seat, self.bid.saturating_add(self.robs.min(2)))),
            (_, Action::PlayCards { cards, stands_for }) => {
                let Ranks(ranks) = stands_for.unwrap_or(Ranks(cards.counts()));
                for rank in ranks.at_least(1).ranks() {
                    (0..ranks.get(rank)).for_each(|_| self.trail.push(rank.code()));
                }
                self.trail.push(' ');
            }
            _ => self.trail += "- ",
        }
        if let Some(facts) = self.seats.get_mut(seat.index()) {
            facts.last = Some(action);
        }
        self.turn = match (self.landlord, self.caller) {
            (None, Some(_)) => bidding::next_robber(self, seat),
            _ => Some(self.after(seat)),
        };
    }

    fn clear_table(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.last = None);
    }
}

impl Private {
    pub(super) fn evolve(&mut self, own: Seat, event: &Event) {
        if let Event::FactorKept { factor } = *event {
            self.factor = Some(factor);
        }
        self.hand = match *event {
            Event::HandDealt { cards } => cards,
            Event::LandlordChosen { seat, kitty, .. } if seat == own => self.hand.with(kitty),
            Event::Played { seat, cards, .. } if seat == own => self.hand.without(cards),
            _ => self.hand,
        };
    }
}
