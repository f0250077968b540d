//! A view as a logic file writes it. It may come from a record that nobody has checked, so whatever
//! does not fit is left out, and every list has a limit.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::engine::script::{FACTS, LAST_LEGAL, Seen};
use serde_json::Value;

use super::dials::Knob;
use super::index::Index;
use super::moves::Move;
use super::words::{Words, hash};
use super::zone::{Budget, Lie, Piece, Zone, items};

const MOST_ZONES: usize = 100;
const MOST_MOVES: usize = 4000;
const MOST_LINES: usize = 100;
pub(super) const MOST_SEATS: u8 = 12;

#[derive(Default)]
pub(super) struct Sight {
    pub(super) status: Words,
    pub(super) zones: Vec<Zone>,
    pub(super) log: Vec<Told>,
    pub(super) turn: Vec<Seat>,
    notes: Vec<Words>,
    pub(super) moves: Vec<Move>,
    pub(super) habits: Habits,
    pub(super) reversed: bool,
    pub(super) hints: bool,
    pub(super) claims: bool,
    /// The claim window that is open, with the seat that leads it.
    pub(super) window: Option<Option<Seat>>,
    ids: Index<String, Known>,
}

/// What the seat's choices are like, or were on its last turn, so that the table can keep its shape.
#[derive(Default)]
pub(super) struct Habits {
    pub(super) knobs: Vec<Knob>,
    /// The game judges any selection.
    pub(super) examples: bool,
}

/// A piece that has an id.
struct Known {
    zone: usize,
    index: usize,
    /// Stands for it in a selection.
    number: u16,
}

/// A line of the log.
#[derive(Clone, PartialEq)]
pub(super) struct Told {
    pub(super) text: Words,
    pub(super) seat: Option<Seat>,
    pub(super) call: Words,
    pub(super) shout: Words,
}

pub(super) fn seat_of(value: &Value) -> Option<Seat> {
    value.as_u64()?.try_into().ok().map(Seat)
}

impl Told {
    fn read(line: &Value) -> Self {
        Self {
            text: Words::read(line.get("text").unwrap_or(line)),
            seat: seat_of(&line["seat"]),
            call: Words::read(&line["call"]),
            shout: Words::read(&line["shout"]),
        }
    }
}

impl Sight {
    pub(super) fn read(seen: &Seen) -> Self {
        let field = |key: &str| seen.fields().get(key).unwrap_or(&Value::Null);
        let (facts, mut budget) = (field(FACTS), Budget::default());
        let zones = items(field("zones")).iter().take(MOST_ZONES);
        let (log, window) = (items(field("log")), &facts["window"]);
        let seated = |key| items(field(key)).iter().take(MOST_SEATS.into());
        let mut sight = Self {
            status: Words::read(field("status")),
            zones: zones.map(|zone| Zone::read(zone, &mut budget)).collect(),
            log: (log.iter().skip(log.len().saturating_sub(MOST_LINES)))
                .map(Told::read)
                .collect(),
            turn: seated("turn").filter_map(seat_of).collect(),
            notes: seated("notes").map(Words::read).collect(),
            reversed: *field("reversed") == true,
            hints: facts["hints"] == true,
            claims: facts["claims"] == true,
            window: window.is_object().then(|| seat_of(&window["lead"])),
            ..Self::default()
        };
        sight.number_pieces();
        let read = |listed: &[Value]| -> Vec<Move> {
            let listed = listed.iter().take(MOST_MOVES);
            listed.filter_map(|it| Move::read(it, &sight)).collect()
        };
        let (moves, last) = (read(seen.listed()), read(items(field(LAST_LEGAL))));
        let usual = if moves.is_empty() { &last } else { &moves };
        sight.habits = Habits {
            knobs: Knob::of_first_picker(usual),
            examples: usual.iter().any(|it| it.is("example")),
        };
        sight.moves = moves;
        sight
    }

    /// A number follows from the id, so that a selection outlasts a change of the view.
    fn number_pieces(&mut self) {
        let mut taken = Index::default();
        for (zone, pieces) in self.zones.iter().map(|zone| &zone.pieces).enumerate() {
            for (index, piece) in pieces.iter().enumerate() {
                if let Some(id) = piece
                    .id
                    .as_ref()
                    .filter(|id| self.ids.get(id.as_str()).is_none())
                {
                    let mut number = (hash(id) ^ hash(id) >> 16) as u16;
                    while !taken.add(number) {
                        number = number.wrapping_add(1);
                    }
                    let known = Known {
                        zone,
                        index,
                        number,
                    };
                    self.ids.entry(id.clone(), known);
                }
            }
        }
    }

    pub(super) fn number(&self, id: &str) -> Option<u16> {
        self.ids.get(id).map(|known| known.number)
    }

    /// The index of the zone that has a piece, and the piece.
    pub(super) fn piece(&self, id: &str) -> Option<(usize, &Piece)> {
        let Known { zone, index, .. } = *self.ids.get(id)?;
        Some((zone, self.zones.get(zone)?.pieces.get(index)?))
    }

    /// Whether a finger can get at a piece, which it cannot inside a stack.
    pub(super) fn exposes(&self, id: &str) -> bool {
        let zone = self.ids.get(id).and_then(|known| {
            let zone = self.zones.get(known.zone)?;
            Some((zone, known.index + 1 == zone.pieces.len()))
        });
        zone.is_some_and(|(zone, on_top)| on_top || zone.lie != Some(Lie::Stack))
    }

    /// The index of the board that takes most of the screen.
    pub(super) fn main_board(&self) -> Option<usize> {
        (self.zones.iter()).position(|zone| zone.seat.is_none() && zone.board.is_some())
    }

    /// The indexes of a board and of its spot. Of boards with the same names, the main one has it.
    pub(super) fn spot(&self, name: &str) -> Option<(usize, usize)> {
        let on = |zone: usize| Some((zone, self.zones[zone].board.as_ref()?.find(name)?));
        let mut zones = self.main_board().into_iter().chain(0..self.zones.len());
        zones.find_map(on)
    }

    /// A seat's zones, or with `None` those in the middle, each with its index.
    pub(super) fn zones_of(&self, seat: Option<Seat>) -> impl Iterator<Item = (usize, &Zone)> {
        let zones = self.zones.iter().enumerate();
        zones.filter(move |(_, zone)| zone.seat == seat)
    }

    pub(super) fn note(&self, seat: Seat) -> Option<&Words> {
        self.notes.get(seat.index())?.given()
    }

    /// The end of the log: as much as the table has room for.
    pub(super) fn latest(&self) -> &[Told] {
        self.log.rchunks(2).next().unwrap_or_default()
    }

    /// The log without the lines that the earlier one ended with.
    pub(super) fn news_since(&self, earlier: &Self) -> &[Told] {
        let mut splits = (0..=self.log.len()).rev().map(|old| self.log.split_at(old));
        let split = splits.find(|(old, _)| earlier.log.ends_with(old));
        split.map_or(&[], |(_, news)| news)
    }

    /// Whether a die, which a later view has at this index of this zone, has been thrown since.
    pub(super) fn sees_thrown(&self, die: &Piece, zone: usize, index: usize) -> bool {
        let by_id = die.id.as_ref().and_then(|id| Some(self.piece(id)?.1));
        let earlier = by_id.or_else(|| self.zones.get(zone)?.pieces.get(index));
        let is_uncovered = |earlier: &Piece| earlier.hidden && earlier.roll.is_none();
        die.roll.is_some() && !earlier.is_some_and(|it| it.roll == die.roll || is_uncovered(it))
    }

    /// Whether a piece of a later view has come to its spot since, from elsewhere on the table.
    pub(super) fn sees_moved(&self, piece: &Piece) -> bool {
        let earlier = piece.id.as_ref().and_then(|id| self.piece(id));
        earlier.is_some_and(|(_, earlier)| earlier.at != piece.at)
    }
}
