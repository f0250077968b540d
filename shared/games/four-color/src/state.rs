//! What everyone knows, what one seat knows and what nobody knows, and how events change each.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Action, Card, Event, Group, GroupKind, SEATS, Settlement};

/// A card that may be claimed, or that was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    pub card: Card,
    /// The seat that discarded or flipped it.
    pub source: Seat,
    /// It came from the stock, not from a hand.
    pub flipped: bool,
}

impl Offer {
    fn new(card: Card, source: Seat, flipped: bool) -> Self {
        Self {
            card,
            source,
            flipped,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Before the deal, and between two events of one action.
    #[default]
    Idle,
    /// `seat` discards, or declares hu.
    Discard {
        seat: Seat,
    },
    /// Sealed claims on a discard or a flipped card.
    Window {
        offer: Offer,
    },
    /// Nobody claimed a flipped card. The seat after its source may chi it, or else draws.
    PassedOn {
        offer: Offer,
    },
    /// Between the events `won` and `settled`.
    Won {
        seat: Seat,
        offer: Option<Offer>,
    },
    Over {
        settlement: Box<Settlement>,
    },
}

impl Phase {
    /// The card that can be claimed now.
    pub fn offer(&self) -> Option<Offer> {
        match self {
            Self::Window { offer } | Self::PassedOn { offer } => Some(*offer),
            _ => None,
        }
    }

    /// The seat that is always asked now, and the only one that may chi. In a window, others may be
    /// asked in secret.
    pub fn turn(&self) -> Option<Seat> {
        match self {
            Self::Discard { seat } => Some(*seat),
            Self::Window { offer } if offer.flipped => Some(offer.source),
            Self::Window { offer } | Self::PassedOn { offer } => Some(offer.source.next(SEATS)),
            _ => None,
        }
    }
}

/// A group that lies face up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Meld {
    pub group: Group,
    /// Which of its cards was claimed, and from whom. Null for a yu.
    pub claimed: Option<Offer>,
}

/// What everyone knows of one seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Player {
    /// How many cards its hand has, kans included.
    pub concealed: u8,
    /// How many kans its hand has.
    pub kans: u8,
    /// Oldest first.
    pub melds: Vec<Meld>,
    /// What it discarded or flipped and nobody took, oldest first.
    pub discards: Vec<Offer>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    pub dealer: Seat,
    /// The card that everyone saw the dealer get, until one like it leaves the dealer's hand.
    pub dealer_card: Option<Card>,
    /// How many cards the stock has.
    pub stock: u8,
    /// By seat.
    pub players: [Player; 4],
    pub phase: Phase,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Private {
    /// The concealed cards, kans included, sorted.
    pub hand: Vec<Card>,
    /// This seat's sealed answer in the open window.
    pub answer: Option<Action>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    /// The last card is flipped first.
    pub(super) stock: Vec<Card>,
}

impl Public {
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.get(seat.index())
    }

    pub fn settlement(&self) -> Option<&Settlement> {
        match &self.phase {
            Phase::Over { settlement } => Some(settlement),
            _ => None,
        }
    }

    /// The groups that a seat has face up.
    pub(super) fn groups(&self, seat: Seat) -> impl Iterator<Item = &Group> + Clone {
        self.player(seat)
            .into_iter()
            .flat_map(|player| &player.melds)
            .map(|meld| &meld.group)
    }

    pub(super) fn fold(&mut self, event: &Event) {
        if let Some((seat, cards)) = event.cards_from_hand() {
            if seat == self.dealer {
                self.dealer_card.take_if(|card| cards.contains(card));
            }
            self.change(seat, |player| {
                player.concealed = player.concealed.saturating_sub(cards.len() as u8)
            });
        }
        match *event {
            Event::DealerChosen { dealer, card, .. } => {
                self.dealer = dealer;
                self.dealer_card = Some(card);
            }
            Event::Dealt { hands, kans, stock } => {
                for ((player, concealed), kans) in self.players.iter_mut().zip(hands).zip(kans) {
                    player.concealed = concealed;
                    player.kans = kans;
                }
                self.stock = stock;
                self.phase = Phase::Discard { seat: self.dealer };
            }
            Event::YuShown { seat, ref group } => self.lay(seat, group, None),
            Event::Discarded { seat, card } => self.open_window(seat, card, false),
            Event::Flipped { seat, card } => {
                self.stock = self.stock.saturating_sub(1);
                self.open_window(seat, card, true);
            }
            Event::PassedOn { seat, card } => {
                let offer = Offer::new(card, seat, true);
                self.phase = Phase::PassedOn { offer };
            }
            Event::Unclaimed { offer } => {
                self.change(offer.source, |player| player.discards.push(offer));
                self.phase = Phase::Idle;
            }
            Event::Claimed {
                seat,
                ref group,
                offer,
            } => {
                self.lay(seat, group, Some(offer));
                self.phase = Phase::Discard { seat };
            }
            Event::Won { seat, offer } => self.phase = Phase::Won { seat, offer },
            Event::Settled { ref settlement } => {
                self.phase = Phase::Over {
                    settlement: settlement.clone(),
                }
            }
            Event::HandDealt { .. } | Event::StockLaid { .. } | Event::Answered { .. } => {}
        }
    }

    fn open_window(&mut self, source: Seat, card: Card, flipped: bool) {
        let offer = Offer::new(card, source, flipped);
        self.phase = Phase::Window { offer };
    }

    fn lay(&mut self, seat: Seat, group: &Group, claimed: Option<Offer>) {
        self.change(seat, |player| {
            if group.kind == GroupKind::Kai {
                player.kans = player.kans.saturating_sub(1);
            }
            player.melds.push(Meld {
                group: group.clone(),
                claimed,
            });
        });
    }

    fn change(&mut self, seat: Seat, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(seat.index()) {
            change(player);
        }
    }
}

impl Private {
    pub(super) fn fold(&mut self, own: Seat, event: &Event) {
        // Whatever follows an answer has closed its window.
        self.answer = None;
        match event {
            Event::HandDealt { cards } => self.hand.clone_from(cards),
            Event::Answered { action } => self.answer = Some(action.clone()),
            _ => {}
        }
        if let Some((_, cards)) = event.cards_from_hand().filter(|(seat, _)| *seat == own) {
            for card in cards {
                remove_one(&mut self.hand, card);
            }
        }
    }
}

impl Secret {
    pub(super) fn fold(&mut self, event: &Event) {
        match event {
            Event::StockLaid { cards } => self.stock.clone_from(cards),
            Event::Flipped { .. } => drop(self.stock.pop()),
            _ => {}
        }
    }
}

impl Event {
    /// The cards that this event takes out of a hand, and whose hand it is.
    pub(crate) fn cards_from_hand(&self) -> Option<(Seat, Vec<Card>)> {
        match self {
            Self::Discarded { seat, card } => Some((*seat, vec![*card])),
            Self::YuShown { seat, group } => Some((*seat, group.cards.clone())),
            Self::Claimed { seat, group, offer } => {
                let mut cards = group.cards.clone();
                remove_one(&mut cards, offer.card);
                Some((*seat, cards))
            }
            _ => None,
        }
    }
}

/// Whether there was such a card to remove.
pub(super) fn remove_one(cards: &mut Vec<Card>, card: Card) -> bool {
    let place = cards.iter().position(|held| *held == card);
    place.map(|place| cards.remove(place)).is_some()
}
