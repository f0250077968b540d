//! The course of play: what follows from each action, and from the close of a window.

use paizhuo_engine::{Decision, Rejection, Seat};
use paizhuo_pieces::claims::{self, Window};

use crate::choices::{holding, kong, win};
use crate::sichuan::payments;
use crate::{
    Action, Decided, Event, Mahjong, Meld, MeldKind, Offer, OfferKind, Phase, Showdown, Sight,
    Start, Win, deal, score,
};

pub(crate) type Table<'a, 'b> = &'a mut Decision<'b, Mahjong>;

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Hu,
    /// A peng or a kong. Two seats never have the tiles for one.
    Meld,
}

/// The first event of an allowed action. It follows from the seat's view, so the page can predict it.
pub(crate) fn first_event(view: Sight<'_>, action: &Action) -> Option<Event> {
    let Phase::Turn { seat, after } = view.public.phase else {
        let action = action.clone();
        return Some(Event::Answered { action });
    };
    let offered = |card, kind| {
        let (source, after_kong) = (seat, after == Start::Kong);
        let offer = Offer {
            card,
            source,
            kind,
            after_kong,
        };
        Event::Offered { offer }
    };
    Some(match *action {
        Action::PlayCards { ref cards } => offered(*cards.first()?, OfferKind::Discard),
        Action::Kong { card } => match kong(view, holding(view), card).ok()? {
            meld if meld.kind != MeldKind::AddedKong => Event::Melded {
                seat,
                meld,
                source: None,
            },
            _ if view.private.drawn == Some(card) => offered(card, OfferKind::DrawnKong),
            _ => offered(card, OfferKind::HeldKong),
        },
        Action::Hu {} => Event::Won {
            win: win(view).ok()?,
        },
        _ => return None,
    })
}

pub(crate) fn decide(table: Table<'_, '_>, seat: Seat, action: &Action) -> Decided {
    let event = table.view(seat).and_then(|view| first_event(view, action));
    match event.ok_or_else(|| fault("an allowed action has no effect"))? {
        answer @ Event::Answered { .. } => claims::seal(table, seat, answer),
        Event::Melded { meld, .. } => lay(table, seat, meld, None),
        Event::Won { win } => {
            declare(table, win);
            return go_on(table, seat);
        }
        event => table.tell_everyone(event),
    }
    Ok(())
}

pub(crate) fn close(table: Table<'_, '_>) -> Decided {
    match table.public().phase {
        Phase::Exchange => deal::exchange(table),
        Phase::Void => deal::show_voids(table),
        Phase::Window { offer } => close_window(table, offer),
        _ => Err(fault("no sealed step is open")),
    }
}

fn close_window(table: Table<'_, '_>, offer: Offer) -> Decided {
    let answer = |seat| table.view(seat)?.private.answer.clone();
    let window = Window {
        source: offer.source,
        seats: table.seats(),
        priorities: &[Claim::Hu, Claim::Meld],
        source_first: &[],
        shared: &[Claim::Hu],
    };
    let takers = window.takers(|seat| match answer(seat)? {
        Action::Hu {} => Some(Claim::Hu),
        Action::Peng {} | Action::Kong { .. } => Some(Claim::Meld),
        _ => None,
    });
    let (seat, kind) = match takers.first().map(|seat| (*seat, answer(*seat))) {
        Some((_, Some(Action::Hu {}))) => return win_on(table, offer, &takers),
        Some((seat, Some(Action::Peng {}))) => (seat, MeldKind::Peng),
        Some((seat, _)) => (seat, MeldKind::ClaimedKong),
        None if offer.kind == OfferKind::Discard => return go_on(table, offer.source),
        None => (offer.source, MeldKind::AddedKong),
    };
    let card = offer.card;
    lay(table, seat, Meld { kind, card }, Some(offer));
    Ok(())
}

/// A kong is paid at once, and draws again.
fn lay(table: Table<'_, '_>, seat: Seat, meld: Meld, offer: Option<Offer>) {
    let source = offer.map(|offer| offer.source).filter(|it| *it != seat);
    table.tell_everyone(Event::Melded { seat, meld, source });
    if meld.is_kong() {
        let line = payments::kong(table.public(), seat, meld, offer);
        table.tell_everyone(Event::Paid { line });
        draw(table, seat, true);
    }
}

/// `winners` are in turn order from the tile's source.
fn win_on(table: Table<'_, '_>, offer: Offer, winners: &[Seat]) -> Decided {
    let wins = winners.iter().map(|seat| win(table.view(*seat)?).ok());
    let wins: Option<Vec<Win>> = wins.collect();
    let wins = wins.ok_or_else(|| fault("a winning hand is not complete"))?;
    for (place, win) in wins.into_iter().enumerate() {
        let shared = place > 0;
        declare(table, Win { shared, ..win });
    }
    let house = &table.config().house_rules;
    if offer.after_kong
        && let Some(line) = payments::forfeit(house, table.public(), offer.source, winners)
    {
        table.tell_everyone(Event::Paid { line });
    }
    go_on(table, winners.last().copied().unwrap_or(offer.source))
}

fn declare(table: Table<'_, '_>, win: Win) {
    table.tell_everyone(Event::Won { win });
    let line = payments::win(&table.config().house_rules, table.public(), &win);
    table.tell_everyone(Event::Paid { line });
}

/// The next seat after `last` that is still in draws, unless the round is over.
fn go_on(table: Table<'_, '_>, last: Seat) -> Decided {
    let (public, seats) = (table.public(), table.seats());
    let round = (1..=seats).map(|places| last.after(places, seats));
    let mut still_in = round.filter(|seat| public.is_in(*seat));
    match (still_in.next(), still_in.next()) {
        (Some(next), Some(_)) if public.stock > 0 => {
            draw(table, next, false);
            Ok(())
        }
        (_, rival) => end(table, rival.is_some()),
    }
}

fn draw(table: Table<'_, '_>, seat: Seat, for_kong: bool) {
    if let Some(&card) = table.secret().wall.last() {
        table.tell(seat, Event::TileDrawn { card });
        table.tell_everyone(Event::Drew { seat, for_kong });
    }
}

fn end(table: Table<'_, '_>, wall_ran_out: bool) -> Decided {
    let (config, public) = (table.config(), table.public());
    let holdings = Vec::from_iter(table.views().map(holding));
    // A winner's hand never changes again, so it still reads as it did.
    let scores = public.wins.iter().map(|win| {
        let hand = holdings.get(win.seat.index())?.with(win.card);
        score(&config.house_rules, hand, win.how)
    });
    let scores: Option<_> = scores.collect();
    let showdown = Showdown {
        hands: holdings.iter().map(|it| it.concealed.tiles()).collect(),
        scores: scores.ok_or_else(|| fault("a winning hand has changed"))?,
        wall_ran_out,
    };
    let lines = wall_ran_out.then(|| payments::empty_wall(config, public, &holdings));
    table.tell_everyone(Event::Shown { showdown });
    for line in lines.unwrap_or_default() {
        table.tell_everyone(Event::Paid { line });
    }
    table.tell_everyone(Event::Ended {});
    Ok(())
}

pub(crate) fn fault<R>(cause: &str) -> Rejection<R> {
    Rejection::Fault(cause.to_owned())
}
