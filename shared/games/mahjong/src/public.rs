//! What everyone knows, and how events change it.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use crate::tiles::{Counts, HAND, Holding, Meld, MeldKind, Suit, Tile};
use crate::{Config, Event, How, Line, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Discard,
    /// It was just drawn, and is being added to a peng.
    DrawnKong,
    /// The same for a tile that was held since an earlier turn.
    HeldKong,
}

/// A tile that may be claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    pub card: Tile,
    pub source: Seat,
    pub kind: OfferKind,
    /// Its source has just drawn for a kong.
    pub after_kong: bool,
}

/// How a turn began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Draw,
    Kong,
    Peng,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Before the deal, and between two events of one action.
    #[default]
    Idle,
    /// Each seat seals three tiles.
    Exchange,
    /// Each seat seals its void suit.
    Void,
    Turn {
        seat: Seat,
        after: Start,
    },
    /// Sealed claims, from the seats that have one.
    Window {
        offer: Offer,
    },
    Over,
}

impl Phase {
    pub fn offer(self) -> Option<Offer> {
        match self {
            Self::Window { offer } => Some(offer),
            _ => None,
        }
    }

    pub fn turn(self) -> Option<Seat> {
        match self {
            Self::Turn { seat, .. } => Some(seat),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Win {
    pub seat: Seat,
    /// It is set aside face up. The rest of the hand stays hidden until the end.
    pub card: Tile,
    /// Null for a self-draw.
    pub source: Option<Seat>,
    pub how: How,
    /// After the cap.
    pub fan: u8,
    /// The win before this one was on the very same tile.
    pub shared: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Showdown {
    /// By seat: the concealed tiles, without any that were won on.
    pub hands: Vec<Vec<Tile>>,
    /// For each of `wins`.
    pub scores: Vec<Score>,
    /// Otherwise only one seat was left.
    pub wall_ran_out: bool,
}

/// What everyone knows of one seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Player {
    /// How many tiles its hand has.
    pub concealed: u8,
    pub void: Option<Suit>,
    /// Oldest first.
    pub melds: Vec<Meld>,
    /// Those that nobody has taken, oldest first. One that is on offer is among them.
    pub discards: Vec<Tile>,
    /// It has ended a turn.
    pub has_played: bool,
    /// It has won and left play.
    pub out: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    pub dealer: Seat,
    /// How many tiles the wall has.
    pub stock: u8,
    /// By seat.
    pub players: Vec<Player>,
    pub phase: Phase,
    /// The seat that made the latest discard, unless that was taken.
    pub discarder: Option<Seat>,
    /// Oldest first.
    pub wins: Vec<Win>,
    /// Oldest first.
    pub ledger: Vec<Line>,
    pub showdown: Option<Showdown>,
}

impl Public {
    pub fn seat_count(&self) -> u8 {
        self.players.len() as u8
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.seat_count())
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.get(seat.index())
    }

    pub fn is_in(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| !player.out)
    }

    pub fn still_in(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|seat| self.is_in(*seat))
    }

    pub fn has_won(&self, seat: Seat) -> bool {
        self.wins.iter().any(|win| win.seat == seat)
    }

    /// In the order of their first wins.
    pub fn winners(&self) -> Vec<Seat> {
        let mut winners = Vec::new();
        for win in &self.wins {
            if !winners.contains(&win.seat) {
                winners.push(win.seat);
            }
        }
        winners
    }

    /// What a seat has gained so far in this round.
    pub fn points(&self, seat: Seat) -> i64 {
        self.ledger.iter().map(|line| line.net(seat)).sum()
    }

    /// A seat's tiles, given those that it conceals. With two suits, the third is everybody's void.
    pub fn holding(&self, config: &Config, seat: Seat, hand: &[Tile]) -> Holding<'_> {
        let player = self.player(seat);
        let absent = (!config.has_void()).then_some(Suit::Characters);
        Holding {
            concealed: Counts::of(hand),
            melds: player.map_or(&[], |player| &player.melds),
            void: player.and_then(|player| player.void).or(absent),
        }
    }

    /// Every tile that lies face up.
    pub fn face_up(&self) -> Counts {
        let players = self.players.iter();
        let discards = players.clone().flat_map(|it| &it.discards).copied();
        let melded = players.flat_map(|it| &it.melds).flat_map(|it| it.tiles());
        let won = self.wins.iter().filter(|win| !win.shared);
        let added = (self.phase.offer()).filter(|offer| offer.kind != OfferKind::Discard);
        let apart = won.map(|win| win.card).chain(added.map(|offer| offer.card));
        discards.chain(melded).chain(apart).collect()
    }

    /// How a win on this offer would have come.
    pub(crate) fn how(&self, offer: Offer) -> How {
        How {
            after_kong: offer.after_kong,
            robbing: offer.kind != OfferKind::Discard,
            last_tile: self.stock == 0,
            ..How::default()
        }
    }

    pub(crate) fn fold(&mut self, config: &Config, event: &Event) {
        match *event {
            Event::Dealt { dealer, stock } => {
                (self.dealer, self.stock) = (dealer, stock);
                for (seat, player) in self.seats().zip(&mut self.players) {
                    player.concealed = HAND as u8 + u8::from(seat == dealer);
                }
                self.phase = match config.house_rules.exchange {
                    true => Phase::Exchange,
                    false => self.after_exchange(config),
                };
            }
            Event::Exchanged { .. } => self.phase = self.after_exchange(config),
            Event::VoidsShown { ref suits } => {
                for (player, suit) in self.players.iter_mut().zip(suits) {
                    player.void = Some(*suit);
                }
                self.phase = self.first_turn();
            }
            Event::Drew { seat, for_kong } => {
                self.stock = self.stock.saturating_sub(1);
                self.change(seat, |it| it.concealed = it.concealed.saturating_add(1));
                let after = if for_kong { Start::Kong } else { Start::Draw };
                self.phase = Phase::Turn { seat, after };
            }
            Event::Offered { offer } => self.open_window(offer),
            Event::Melded { seat, meld, source } => self.lay(seat, meld, source),
            Event::Won { win } => self.add_win(config, win),
            Event::Paid { ref line } => self.ledger.push(line.clone()),
            Event::Shown { ref showdown } => {
                self.showdown = Some(showdown.clone());
                self.phase = Phase::Idle;
            }
            Event::Ended {} => self.phase = Phase::Over,
            Event::WallLaid { .. }
            | Event::HandDealt { .. }
            | Event::Answered { .. }
            | Event::Swapped { .. }
            | Event::TileDrawn { .. } => {}
        }
    }

    fn after_exchange(&self, config: &Config) -> Phase {
        match config.has_void() {
            true => Phase::Void,
            false => self.first_turn(),
        }
    }

    fn first_turn(&self) -> Phase {
        let (seat, after) = (self.dealer, Start::Draw);
        Phase::Turn { seat, after }
    }

    fn open_window(&mut self, offer: Offer) {
        self.change(offer.source, |player| {
            player.concealed = player.concealed.saturating_sub(1);
            player.has_played = true;
        });
        if offer.kind == OfferKind::Discard {
            self.change(offer.source, |player| player.discards.push(offer.card));
            self.discarder = Some(offer.source);
        }
        self.phase = Phase::Window { offer };
    }

    fn lay(&mut self, seat: Seat, meld: Meld, source: Option<Seat>) {
        if source.is_some() {
            self.take_discard();
        }
        self.change(seat, |player| {
            player.concealed = player.concealed.saturating_sub(meld.tiles_from_hand());
            match player.melds.iter_mut().find(|it| it.card == meld.card) {
                Some(peng) => *peng = meld,
                None => player.melds.push(meld),
            }
        });
        let after = Start::Peng;
        self.phase = match meld.kind {
            MeldKind::Peng => Phase::Turn { seat, after },
            _ => Phase::Idle,
        };
    }

    fn add_win(&mut self, config: &Config, win: Win) {
        if win.source.is_some() && !win.how.robbing {
            self.take_discard();
        }
        self.change(win.seat, |player| {
            player.concealed = player.concealed.saturating_sub(win.source.is_none().into());
            player.has_played = true;
            player.out = !config.house_rules.river;
        });
        self.wins.push(win);
        self.phase = Phase::Idle;
    }

    fn take_discard(&mut self) {
        if let Some(source) = self.discarder.take() {
            self.change(source, |player| _ = player.discards.pop());
        }
    }

    fn change(&mut self, seat: Seat, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(seat.index()) {
            change(player);
        }
    }
}
