//! The course of a round: the deal, each seat's move, and the end.

use paizhuo_engine::{Decision, Rejection, Seat};

use super::state::{HAND, is_over};
use super::{
    Action, Card, Cards, Carry, Decided, Event, Guandan, Ladder, Levels, Own, Phase, Play, Rank,
    Reading, Refusal, SEATS, Settlement, plays, ranking, readings, tribute,
};

pub(super) fn deal(decision: &mut Decision<'_, Guandan>, carry: Option<&Carry>) {
    let carry = carry.filter(|carry| carry.goes_on());
    let ladder = carry.and_then(|carry| carry.ladder).unwrap_or(Ladder::FOOT);
    let (level, ladder) = match decision.config().house_rules.level {
        Levels::Climb => (ladder.level(), Some(ladder)),
        Levels::Two => (Rank::TWO, None),
        Levels::Random => (Rank::at(decision.rng().below(13) as u8), None),
    };
    let mut deck = Vec::from(Cards::DECK);
    decision.rng().shuffle(&mut deck);
    for (seat, pile) in Seat::all(SEATS).zip(deck.chunks(HAND.into())) {
        let cards = pile.iter().copied().collect();
        decision.tell(seat, Event::HandDealt { cards });
    }
    let last_places = carry.map(|carry| carry.places.clone()).unwrap_or_default();
    let first = last_places.first().copied();
    decision.tell_everyone(Event::Dealt {
        level,
        ladder,
        last_places,
    });
    if let Some(first) = first {
        return tribute::demand(decision, first);
    }
    let wilds = ranking(level).wilds(Cards::DECK);
    let is_plain = |(_, card): &(u8, Card)| card.suit().is_some() && !wilds.contains(*card);
    let plain = Vec::from_iter((0..).zip(deck).filter(is_plain));
    if let Some(&(place, card)) = decision.rng().pick(&plain) {
        let seat = Seat(place / HAND);
        decision.tell_everyone(Event::CardShown { seat, card });
        decision.tell_everyone(Event::Opened { seat });
    }
}

pub(super) fn hands(decision: &Decision<'_, Guandan>) -> [Cards; 4] {
    let hand = |seat| Some(decision.view(Seat(seat))?.private.hand);
    [0, 1, 2, 3].map(|seat| hand(seat).unwrap_or_default())
}

pub(super) fn legal(view: Own<'_>) -> Vec<Action> {
    let (public, allowed) = (view.public, || tribute::allowed(view).into_iter());
    match public.phase {
        Phase::Tribute => allowed().map(|card| Action::Tribute { card }).collect(),
        Phase::GiveBack => allowed().map(|card| Action::GiveBack { card }).collect(),
        _ => {
            let plays = plays(view.private.hand, public.level, public.standing());
            let pass = public.to_beat.map(|_| Action::Pass {});
            plays.into_iter().map(Action::play).chain(pass).collect()
        }
    }
}

/// The event that an action is in itself, or why it is not allowed.
pub(super) fn announce(view: Own<'_>, action: Action) -> Result<Event, Refusal> {
    let seat = view.seat;
    let seal = |card, otherwise| match tribute::allowed(view).contains(&card) {
        true => Ok(Event::Sealed { card }),
        false if view.private.hand.contains(card) => Err(otherwise),
        false => Err(Refusal::CardsNotHeld),
    };
    match (view.public.phase, action) {
        (Phase::Tribute, Action::Tribute { card }) => seal(card, Refusal::NotHighest),
        (Phase::GiveBack, Action::GiveBack { card }) => seal(card, Refusal::NotLow),
        (Phase::Play, Action::Pass {}) if view.public.to_beat.is_none() => Err(Refusal::MustLead),
        (Phase::Play, Action::Pass {}) => Ok(Event::Passed { seat }),
        (Phase::Play, Action::PlayCards { cards, reading }) => {
            let reading = declared(view, cards, reading)?;
            Ok(Event::Played(Play {
                seat,
                cards,
                reading,
            }))
        }
        _ => Err(Refusal::WrongPhase),
    }
}

/// What `cards` would be played as now: the reading that is `named`, or else the only legal one.
pub fn declared(view: Own<'_>, cards: Cards, named: Option<Reading>) -> Result<Reading, Refusal> {
    let (level, standing) = (view.public.level, view.public.standing());
    if !cards.without(view.private.hand).is_empty() {
        return Err(Refusal::CardsNotHeld);
    }
    let mut meant = readings(cards, level, None);
    meant.first().ok_or(Refusal::NotAPlay)?;
    meant.retain(|reading| named.is_none_or(|named| named == *reading));
    meant.first().ok_or(Refusal::WrongReading)?;
    let competes =
        |it: &Reading| it.kind().explodes() || standing.map(Reading::kind) == Some(it.kind());
    let could_compete = meant.iter().any(competes);
    meant.retain(|reading| standing.is_none_or(|standing| reading.beats(standing, level)));
    match meant[..] {
        [only] => Ok(only),
        [] if could_compete => Err(Refusal::TooLow),
        [] => Err(Refusal::WrongType),
        _ => Err(Refusal::SeveralReadings),
    }
}

pub(super) fn decide(decision: &mut Decision<'_, Guandan>, seat: Seat, action: Action) -> Decided {
    let view = decision.view(seat).ok_or(Refusal::WrongPhase);
    let event = (view.and_then(|view| announce(view, action))).map_err(Rejection::Refused)?;
    if let Event::Sealed { .. } = event {
        decision.tell(seat, event);
        tribute::go_on(decision, seat);
        return Ok(());
    }
    let maker = decision.public().to_beat.map(|play| play.seat);
    decision.tell_everyone(event);
    let public = decision.public();
    if is_over(&public.places) {
        let rules = decision.config().house_rules;
        let settlement = Settlement::new(rules, public.ladder(), &public.places, hands(decision));
        let settlement = Box::new(settlement);
        decision.tell_everyone(Event::Settled { settlement });
    } else if let Some(seat) = public
        .turn
        .filter(|_| public.to_beat.is_none() && public.turn != maker)
    {
        decision.tell_everyone(Event::LeadInherited { seat });
    }
    Ok(())
}
