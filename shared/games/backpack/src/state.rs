//! What everyone knows of a duel and what one seat knows, and how events change both.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Cell, Cells, Config, Event, Id, Loadout, Master, Placement, opponent};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Public {
    pub phase: Phase,
    /// By seat.
    pub sides: [Side; 2],
    /// The last roll, by seat.
    pub dice: Option<[u8; 2]>,
    /// How many turns have begun.
    pub turns: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Placement,
    /// Seen only between the events of one action, as is `between_turns`.
    Dice,
    Battle(Turn),
    BetweenTurns,
    /// `pieces` is the winner's layout.
    Over {
        winner: Seat,
        pieces: Vec<Placement>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turn {
    pub seat: Seat,
    /// Those left to fire.
    pub shots: u8,
    /// How many more shots hits can earn.
    pub earnable: u8,
    pub has_fired: bool,
    pub has_cast: bool,
}

/// One player, and what has happened to their backpack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Side {
    pub loadout: Loadout,
    pub placed: bool,
    pub energy: u8,
    /// Hundredths of the next energy, from levels.
    pub charge: u8,
    /// Shots that the next turn has beyond the usual.
    pub extra_shots: u8,
    /// Fired at, with the result still to come.
    pub incoming: Cells,
    pub misses: Cells,
    /// Those of sunk pieces too.
    pub hits: Cells,
    /// Where the last shot was blocked.
    pub blocked: Cells,
    pub sunk: Vec<Placement>,
    /// What the opponent has found out, oldest first.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reading {
    pub finding: Finding,
    /// The cells counted, or those at the distance, that had not been shot by then.
    pub cells: Cells,
    /// A piece may have moved since.
    pub outdated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    /// This many of the cells held a piece.
    Count { count: u8 },
    /// At least one of the cells held a piece, and no nearer one did.
    Distance { from: Cell, distance: u8 },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Private {
    /// Where the seat's pieces lie. Until it has placed them, a random suggestion.
    pub layout: Vec<Placement>,
    pub guards: Cells,
}

impl Side {
    /// The cells that are used up. A blocked shot uses none.
    pub fn shot(&self) -> Cells {
        self.hits | self.misses
    }

    /// The cells that can still be shot.
    pub fn open(&self, config: &Config) -> Cells {
        config.board.cells() - self.shot()
    }

    pub fn is_sunk(&self, piece: &Id) -> bool {
        self.sunk.iter().any(|placed| placed.piece == *piece)
    }

    /// The pieces that are not sunk.
    pub fn afloat(&self) -> impl Iterator<Item = &Id> {
        let pieces = self.loadout.pieces.iter().map(|pick| &pick.id);
        pieces.filter(|id| !self.is_sunk(id))
    }

    pub fn master<'a>(&self, config: &'a Config) -> Option<&'a Master> {
        config.master(&self.loadout.master.as_ref()?.id)
    }

    fn land(&mut self, cell: Cell, marks: fn(&mut Self) -> &mut Cells) {
        self.incoming = self.incoming - cell.into();
        self.blocked = self.blocked - cell.into();
        let marks = marks(self);
        *marks = *marks | cell.into();
    }

    fn note(&mut self, finding: Finding, area: Cells) {
        let cells = area - self.shot();
        self.readings.push(Reading {
            finding,
            cells,
            outdated: false,
        });
    }
}

impl Public {
    pub fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index() % 2]
    }

    fn side_mut(&mut self, seat: Seat) -> &mut Side {
        &mut self.sides[seat.index() % 2]
    }

    pub fn turn(&self) -> Option<Turn> {
        match self.phase {
            Phase::Battle(turn) => Some(turn),
            _ => None,
        }
    }

    /// Who won the dice.
    pub fn first(&self) -> Option<Seat> {
        let [left, right] = self.dice?;
        (left != right).then_some(Seat(u8::from(right > left)))
    }

    fn in_turn(&mut self, change: fn(&mut Turn)) {
        if let Phase::Battle(turn) = &mut self.phase {
            change(turn);
        }
    }

    pub(super) fn fold(&mut self, config: &Config, event: &Event) {
        match *event {
            Event::Equipped { seat, ref loadout } => self.side_mut(seat).loadout = loadout.clone(),
            Event::Placed { seat } => self.side_mut(seat).placed = true,
            Event::Rolled { dice } => (self.phase, self.dice) = (Phase::Dice, Some(dice)),
            Event::EnergyGained { seat, amount, .. } => {
                let side = self.side_mut(seat);
                side.energy = side.energy.saturating_add(amount);
            }
            Event::Charged { seat, charge } => self.side_mut(seat).charge = charge,
            Event::TurnBegan { seat, shots } => {
                self.turns = self.turns.saturating_add(1);
                self.side_mut(seat).extra_shots = 0;
                self.phase = Phase::Battle(Turn {
                    seat,
                    shots,
                    earnable: config.shots.max.saturating_sub(config.shots.per_turn),
                    has_fired: false,
                    has_cast: false,
                });
            }
            Event::Cast { seat, cost, .. } => {
                let side = self.side_mut(seat);
                side.energy = side.energy.saturating_sub(cost);
                self.in_turn(|turn| turn.has_cast = true);
            }
            Event::Fired {
                seat,
                cells,
                ref piece,
            } => {
                self.side_mut(opponent(seat)).incoming = cells;
                if piece.is_none() {
                    self.in_turn(|turn| {
                        turn.shots = turn.shots.saturating_sub(1);
                        turn.has_fired = true;
                    });
                }
            }
            Event::Missed { owner, cell } => self.side_mut(owner).land(cell, |it| &mut it.misses),
            Event::Hit { owner, cell } => self.side_mut(owner).land(cell, |it| &mut it.hits),
            Event::Blocked { owner, cell } => self.side_mut(owner).land(cell, |it| &mut it.blocked),
            Event::Sunk {
                owner,
                ref placement,
            } => self.side_mut(owner).sunk.push(placement.clone()),
            Event::ShotEarned { .. } => self.in_turn(|turn| {
                turn.shots = turn.shots.saturating_add(1);
                turn.earnable = turn.earnable.saturating_sub(1);
            }),
            Event::Rallied { seat, shots } => {
                let side = self.side_mut(seat);
                side.extra_shots = side.extra_shots.saturating_add(shots);
            }
            Event::Counted { owner, area, count } => {
                self.side_mut(owner).note(Finding::Count { count }, area);
            }
            Event::Measured {
                owner,
                from,
                distance,
            } => {
                let ring = (config.board.cells()).those(|cell| cell.distance(from) == distance);
                (self.side_mut(owner)).note(Finding::Distance { from, distance }, ring);
            }
            Event::Rearranged { owner } => {
                for reading in &mut self.side_mut(owner).readings {
                    reading.outdated = true;
                }
            }
            Event::TurnEnded { .. } => self.phase = Phase::BetweenTurns,
            Event::Won { seat, ref pieces } => {
                self.phase = Phase::Over {
                    winner: seat,
                    pieces: pieces.clone(),
                };
            }
            Event::Suggested { .. }
            | Event::Hidden { .. }
            | Event::Guarded { .. }
            | Event::Moved { .. } => {}
        }
    }
}

impl Private {
    pub(super) fn fold(&mut self, seat: Seat, event: &Event) {
        match event {
            Event::Suggested { pieces } | Event::Hidden { pieces } => self.layout = pieces.clone(),
            Event::Guarded { cell } => self.guards = self.guards | (*cell).into(),
            Event::Blocked { owner, cell } if *owner == seat => {
                self.guards = self.guards - (*cell).into();
            }
            Event::Moved { placement } => {
                if let Some(old) = (self.layout.iter_mut()).find(|it| it.piece == placement.piece) {
                    *old = placement.clone();
                }
            }
            _ => {}
        }
    }
}
