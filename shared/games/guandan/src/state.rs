//! What is known of a round, and how each event changes it.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Card, Cards, Config, Event, Ladder, Rank, Reading, Settlement};

pub const SEATS: u8 = 4;
pub(super) const HAND: u8 = 27;

/// 0 for the even seats, and 1 for the odd ones.
pub fn team(seat: Seat) -> usize {
    seat.index() % 2
}

pub fn partner(seat: Seat) -> Seat {
    seat.after(2, SEATS)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    pub phase: Phase,
    /// This round's.
    pub level: Rank,
    /// Those of the even and the odd seats at the deal. Null where no match is played.
    pub levels: Option<[Rank; 2]>,
    /// The team whose own round this is: 0 for the even seats.
    pub owner: Option<u8>,
    /// How often each team has failed at the goal.
    pub failures: [u8; 2],
    /// The places of the round before.
    pub last_places: Vec<Seat>,
    /// In a first round, the card whose holder leads.
    pub shown: Option<(Seat, Card)>,
    /// If the tribute was resisted, who held each big joker.
    pub resisted: Vec<Seat>,
    /// The seats that have yet to pay, or to give back.
    pub choosing: Vec<Seat>,
    pub tributes: Vec<Gift>,
    pub returns: Vec<Gift>,
    /// The seat that is to play or pass.
    pub turn: Option<Seat>,
    /// How many cards each seat holds.
    pub counts: [u8; 4],
    /// The seats that are out, in order.
    pub places: Vec<Seat>,
    /// Null when the seat on turn leads.
    pub to_beat: Option<Play>,
    /// What lies before each seat, until the next lead.
    pub last: [Option<Move>; 4],
    /// Every card that has been played.
    pub played: Cards,
    pub settlement: Option<Box<Settlement>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Deal,
    Tribute,
    GiveBack,
    Play,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Play {
    pub seat: Seat,
    pub cards: Cards,
    #[serde(rename = "as")]
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Played(Play),
    Passed,
}

/// A tribute, or the card in return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gift {
    pub from: Seat,
    pub to: Seat,
    pub card: Card,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Private {
    pub hand: Cards,
    /// The hand as it was dealt.
    pub dealt: Cards,
    /// The card that it has chosen to pay or to give back, until that is shown.
    pub sealed: Option<Card>,
}

/// Who acts after `seat`, while the play of `maker` stands, and whether that seat leads.
pub(super) fn next_to_act(counts: [u8; 4], seat: Seat, maker: Seat) -> (Seat, bool) {
    let holds = |seat: Seat| counts[seat.index() % 4] > 0;
    let mut later = (1..=SEATS).map(|places| seat.after(places, SEATS));
    match later.find(|next| *next == maker || holds(*next)) {
        Some(next) if next != maker => (next, false),
        _ if holds(maker) => (maker, true),
        _ => (partner(maker), true),
    }
}

/// Whether the round ends with these seats out.
pub(super) fn is_over(places: &[Seat]) -> bool {
    match *places {
        [first, second] => team(first) == team(second),
        _ => places.len() > 2,
    }
}

impl Public {
    pub(super) fn blank() -> Self {
        Self {
            phase: Phase::Deal,
            level: Rank::TWO,
            levels: None,
            owner: None,
            failures: [0; 2],
            last_places: Vec::new(),
            shown: None,
            resisted: Vec::new(),
            choosing: Vec::new(),
            tributes: Vec::new(),
            returns: Vec::new(),
            turn: None,
            counts: [0; 4],
            places: Vec::new(),
            to_beat: None,
            last: [None; 4],
            played: Cards::default(),
            settlement: None,
        }
    }

    pub fn waits_for(&self, seat: Seat) -> bool {
        self.turn == Some(seat) || self.choosing.contains(&seat)
    }

    pub fn count(&self, seat: Seat) -> u8 {
        self.counts.get(seat.index()).copied().unwrap_or(0)
    }

    /// A seat's count, if the table shows it.
    pub fn announced(&self, config: &Config, seat: Seat) -> Option<u8> {
        let (count, most) = (self.count(seat), config.house_rules.announce);
        (most == HAND || (count <= most && self.phase == Phase::Play)).then_some(count)
    }

    /// What the seat on turn must beat, if it does not lead.
    pub fn standing(&self) -> Option<Reading> {
        self.to_beat.map(|play| play.reading)
    }

    pub(super) fn ladder(&self) -> Option<Ladder> {
        self.levels.map(|levels| Ladder {
            levels,
            owner: self.owner,
            failures: self.failures,
            winner: None,
        })
    }

    pub(super) fn evolve(&mut self, event: &Event) {
        match event {
            Event::HandDealt { .. } | Event::Sealed { .. } | Event::LeadInherited { .. } => {}
            Event::Dealt {
                level,
                ladder,
                last_places,
            } => {
                (self.level, self.counts) = (*level, [HAND; 4]);
                self.last_places.clone_from(last_places);
                if let Some(ladder) = ladder {
                    self.levels = Some(ladder.levels);
                    (self.owner, self.failures) = (ladder.owner, ladder.failures);
                }
            }
            Event::CardShown { seat, card } => self.shown = Some((*seat, *card)),
            Event::TributeDue { payers } => {
                (self.phase, self.choosing) = (Phase::Tribute, payers.clone());
            }
            Event::Resisted { holders } => self.resisted.clone_from(holders),
            Event::Answered { seat } => self.choosing.retain(|other| other != seat),
            Event::Paid { gifts } => {
                (self.phase, self.tributes) = (Phase::GiveBack, gifts.clone());
                self.choosing = gifts.iter().map(|gift| gift.to).collect();
                self.hand_over(gifts);
            }
            Event::GivenBack { gifts } => {
                (self.choosing, self.returns) = (Vec::new(), gifts.clone());
                self.hand_over(gifts);
            }
            Event::Opened { seat } => (self.phase, self.turn) = (Phase::Play, Some(*seat)),
            Event::Played(play) => self.play(*play),
            Event::Passed { seat } => self.act(*seat, Move::Passed),
            Event::Settled { settlement } => {
                (self.phase, self.turn) = (Phase::Over, None);
                self.settlement = Some(settlement.clone());
            }
        }
    }

    fn hand_over(&mut self, gifts: &[Gift]) {
        for gift in gifts {
            for (seat, change) in [(gift.from, -1), (gift.to, 1)] {
                let count = &mut self.counts[seat.index() % 4];
                *count = count.saturating_add_signed(change);
            }
        }
    }

    fn play(&mut self, play: Play) {
        if self.to_beat.replace(play).is_none() {
            self.last = [None; 4];
        }
        self.played = self.played.with(play.cards);
        let count = &mut self.counts[play.seat.index() % 4];
        *count = count.saturating_sub(play.cards.len());
        if *count == 0 {
            self.places.push(play.seat);
        }
        self.act(play.seat, Move::Played(play));
    }

    fn act(&mut self, seat: Seat, made: Move) {
        self.last[seat.index() % 4] = Some(made);
        let maker = self.to_beat.map_or(seat, |play| play.seat);
        let (next, leads) = next_to_act(self.counts, seat, maker);
        self.turn = (!is_over(&self.places)).then_some(next);
        if leads {
            self.to_beat = None;
        }
    }
}

impl Private {
    pub(super) fn evolve(&mut self, own: Seat, event: &Event) {
        match event {
            Event::HandDealt { cards } => (self.hand, self.dealt) = (*cards, *cards),
            Event::Sealed { card } => self.sealed = Some(*card),
            Event::Paid { gifts } | Event::GivenBack { gifts } => {
                let given = gifts.iter().filter(|gift| gift.from == own);
                let got = gifts.iter().filter(|gift| gift.to == own);
                self.hand = self.hand.without(given.map(|gift| gift.card).collect());
                self.hand = self.hand.with(got.map(|gift| gift.card).collect());
                self.sealed = None;
            }
            Event::Played(play) if play.seat == own => self.hand = self.hand.without(play.cards),
            _ => {}
        }
    }
}
