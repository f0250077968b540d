//! The course of play: what follows from each action, and from the close of a window.

use paizhuo_engine::{Decision, Rejection, Seat};
use paizhuo_pieces::claims::{self, Window};

use super::hand::Hand;
use super::score::{score_hand, settle};
use super::{
    Action, Claim, Decided, Event, FlipperHu, FourColor, Group, Offer, Phase, SEATS, Sight, Win,
    claim_group,
};

type Table<'a, 'b> = &'a mut Decision<'b, FourColor>;

/// The first event of an allowed action. It follows from the seat's view, so the page can predict it.
pub(super) fn first_event(view: Sight<'_>, action: &Action) -> Option<Event> {
    let seat = view.seat;
    match (&view.public.phase, action) {
        (Phase::Window { .. }, _) => Some(Event::Answered {
            action: action.clone(),
        }),
        (Phase::PassedOn { offer }, Action::Draw {}) => Some(Event::Unclaimed { offer: *offer }),
        (_, Action::PlayCards { cards }) => Some(Event::Discarded {
            seat,
            card: *cards.first()?,
        }),
        _ => claim_event(view, action),
    }
}

fn claim_event(view: Sight<'_>, action: &Action) -> Option<Event> {
    let (seat, offer) = (view.seat, view.public.phase.offer());
    Some(match action {
        Action::Hu {} => Event::Won { seat, offer },
        _ => Event::Claimed {
            seat,
            group: claim_group(view, action)?,
            offer: offer?,
        },
    })
}

pub(super) fn decide(table: Table<'_, '_>, seat: Seat, action: &Action) -> Decided {
    let event = table.view(seat).and_then(|view| first_event(view, action));
    let event = event.ok_or_else(|| fault("an allowed action has no effect"))?;
    if let Event::Answered { .. } = event {
        claims::seal(table, seat, event);
        return Ok(());
    }
    announce(table, event)
}

pub(super) fn close(table: Table<'_, '_>) -> Decided {
    let Phase::Window { offer } = table.public().phase else {
        return Err(fault("no window is open"));
    };
    let event = match strongest_claim(table, offer) {
        Some((view, action)) => {
            claim_event(view, action).ok_or_else(|| fault("a claim forms no group"))?
        }
        None if offer.flipped => Event::PassedOn {
            seat: offer.source,
            card: offer.card,
        },
        None => Event::Unclaimed { offer },
    };
    announce(table, event)
}

/// Tells everyone of an event, and then of what follows from it with nobody being asked.
fn announce(table: Table<'_, '_>, event: Event) -> Decided {
    table.tell_everyone(event.clone());
    match event {
        Event::Unclaimed { offer } => flip(table, offer.source.next(SEATS)),
        Event::Won { seat, offer } => {
            let score = table.view(seat).and_then(|view| {
                let melds: Vec<Group> = view.public.groups(seat).cloned().collect();
                let card = offer.map(|offer| offer.card);
                score_hand(view.config, &melds, &view.private.hand, card)
            });
            let score = score.ok_or_else(|| fault("the winning hand is not complete"))?;
            end(table, Some(Win { seat, offer, score }))
        }
        _ => Ok(()),
    }
}

fn flip(table: Table<'_, '_>, seat: Seat) -> Decided {
    match table.secret().stock.last() {
        Some(&card) if table.public().stock > table.config().draw_limit => {
            announce(table, Event::Flipped { seat, card })
        }
        _ => end(table, None),
    }
}

fn end(table: Table<'_, '_>, win: Option<Win>) -> Decided {
    let mut groups: [Vec<Group>; 4] = Default::default();
    for (groups, view) in groups.iter_mut().zip(table.views()) {
        groups.extend(view.public.groups(view.seat).cloned());
        groups.extend(Hand::of(&view.private.hand).take_kans(&mut view.private.hand.clone()));
    }
    let settlement = Box::new(settle(table.config(), win, &groups));
    announce(table, Event::Settled { settlement })
}

fn strongest_claim<'a>(
    table: &'a Decision<'_, FourColor>,
    offer: Offer,
) -> Option<(Sight<'a>, &'a Action)> {
    let config = table.config();
    let answer = |seat| table.view(seat)?.private.answer.as_ref();
    let claim = |seat| answer(seat)?.claim();
    let flipper_yields = config.house.others_claim_first
        && Seat::all(SEATS).any(|seat| matches!(claim(seat), Some(Claim::Kai | Claim::Peng)));
    let yields = |seat, claim| flipper_yields && seat == offer.source && claim == Claim::Hu;
    let flipper_is_first = config.house.flipper_hu == FlipperHu::First;
    let window = Window {
        source: offer.source,
        seats: SEATS,
        priorities: &config.priorities,
        source_first: if flipper_is_first { &[Claim::Hu] } else { &[] },
        shared: &[],
    };
    let takers = window.takers(|seat| claim(seat).filter(|claim| !yields(seat, *claim)));
    let taker = *takers.first()?;
    table.view(taker).zip(answer(taker))
}

fn fault<R>(cause: &str) -> Rejection<R> {
    Rejection::Fault(cause.to_owned())
}
