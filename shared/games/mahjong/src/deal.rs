//! The opening of a round: the dealer, the deal, the exchange and the void.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use crate::flow::{Table, fault};
use crate::tiles::{Counts, HAND};
use crate::{Action, Decided, Event, Public};

/// What a round hands to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Carry {
    pub dealer: Seat,
}

/// The first winner deals next. If several won on that tile, its source does.
pub(crate) fn carry(public: &Public) -> Carry {
    let dealer = match public.wins[..] {
        [first, second, ..] if second.shared => first.source.unwrap_or(first.seat),
        [first, ..] => first.seat,
        [] => public.dealer,
    };
    Carry { dealer }
}

pub(crate) fn deal(table: Table<'_, '_>, carry: Option<&Carry>) -> Decided {
    let seats = table.seats();
    if seats != table.config().house_rules.seats {
        return Err(fault("the table has other seats than its rule"));
    }
    let mut wall = table.config().tiles();
    table.rng().shuffle(&mut wall);
    // The table may have had more seats in its last round.
    let carried = carry.map(|carry| carry.dealer).filter(|it| it.0 < seats);
    let dealer = carried.unwrap_or_else(|| Seat(table.rng().below(seats.into()) as u8));
    for seat in Seat::all(seats) {
        let size = HAND + usize::from(seat == dealer);
        let tiles = wall.split_off(wall.len() - size);
        let (cards, drawn) = (Counts::of(&tiles).tiles(), tiles.get(HAND).copied());
        table.tell(seat, Event::HandDealt { cards, drawn });
    }
    let stock = wall.len() as u8;
    table.tell_nobody(Event::WallLaid { cards: wall });
    table.tell_everyone(Event::Dealt { dealer, stock });
    Ok(())
}

pub(crate) fn exchange(table: Table<'_, '_>) -> Decided {
    let given = sealed(table, |answer| match answer {
        Action::Exchange { cards } => Some(Counts::of(cards).tiles()),
        _ => None,
    });
    let given = given.ok_or_else(|| fault("a seat has sealed no tiles"))?;
    let seats = table.seats();
    let places = 1 + table.rng().below(u32::from(seats) - 1) as u8;
    for (seat, gave) in Seat::all(seats).zip(given.clone()) {
        let got = given[seat.after(seats - places, seats).index()].clone();
        table.tell(seat, Event::Swapped { gave, got });
    }
    table.tell_everyone(Event::Exchanged { places });
    Ok(())
}

pub(crate) fn show_voids(table: Table<'_, '_>) -> Decided {
    let suits = sealed(table, |answer| match answer {
        Action::Void { suit } => Some(*suit),
        _ => None,
    });
    let suits = suits.ok_or_else(|| fault("a seat has named no void"))?;
    table.tell_everyone(Event::VoidsShown { suits });
    Ok(())
}

/// What each seat has answered.
fn sealed<T>(table: Table<'_, '_>, read: fn(&Action) -> Option<T>) -> Option<Vec<T>> {
    let answers = table.views().map(|view| view.private.answer.as_ref());
    answers.map(|answer| read(answer?)).collect()
}
