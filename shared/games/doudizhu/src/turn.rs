//! The course of a round: the deal, the bidding, the doubling and the play.

use paizhuo_engine::{Decision, Seat};

use super::bidding::{self, Standing};
use super::pattern::RANKING;
use super::state::{HAND, KITTY};
use super::{
    Action, Bidding, Card, Cards, Event, Logic, Phase, Play, Rank, Ranks, Refusal, Settlement,
    View, wild,
};

pub const FACTORS: [u8; 3] = [1, 2, 4];

pub(super) fn deal<const V: u32>(decision: &mut Decision<'_, Logic<V>>) {
    let seats = decision.public().size();
    let mut deck = Vec::<Card>::from(decision.public().deck());
    decision.rng().shuffle(&mut deck);
    let mut deck = deck.into_iter();
    for seat in Seat::all(seats) {
        let cards = deck.by_ref().take(HAND.into()).collect();
        decision.tell(seat, Event::HandDealt { cards });
    }
    let cards = deck.take(KITTY.into()).collect();
    decision.tell_nobody(Event::KittyLaid { cards });
    let first = Seat(decision.rng().below(seats.into()) as u8);
    decision.tell_everyone(Event::Dealt { first });
    if decision.config().landlord_by() == Bidding::None {
        choose_landlord(decision, first, 1);
    }
}

pub(super) fn owes(view: View<'_>) -> bool {
    view.public.waits_for(view.seat)
}

pub(super) fn legal(view: View<'_>) -> Vec<Action> {
    let (public, hand) = (view.public, view.private.hand);
    match public.phase() {
        Phase::Bidding => bidding::legal(view),
        Phase::Doubling => FACTORS.map(|factor| Action::Double { factor }).into(),
        Phase::Play => {
            let choices = wild::ranking(public.wild).choices(hand, public.standing());
            let plays = choices.into_iter();
            let others = [Action::OpenHand {}, Action::Pass {}].into_iter();
            (plays.map(|(play, cards)| public.playing(play, cards)))
                .chain(others.filter(|action| check(view, *action).is_ok()))
                .collect()
        }
    }
}

pub(super) fn check(view: View<'_>, action: Action) -> Result<(), Refusal> {
    let (public, house_rules) = (view.public, view.config.house_rules);
    match (public.phase(), action) {
        (_, Action::Double { .. }) if !house_rules.doubling => Err(Refusal::NotAtThisTable),
        (_, Action::OpenHand {}) if !house_rules.open_hand => Err(Refusal::NotAtThisTable),
        (Phase::Bidding, _) => bidding::check(view, action),
        (_, Action::Bid { .. } | Action::Call {} | Action::Rob {}) => Err(Refusal::BiddingOver),
        (Phase::Doubling, Action::Double { factor }) if FACTORS.contains(&factor) => Ok(()),
        (Phase::Doubling, Action::Double { .. }) => Err(Refusal::BadFactor),
        (Phase::Doubling, _) => Err(Refusal::StillDoubling),
        (Phase::Play, Action::Double { .. }) => Err(Refusal::DoublingOver),
        (Phase::Play, Action::OpenHand {}) if public.may_open(view.seat) => Ok(()),
        (Phase::Play, Action::OpenHand {}) => Err(Refusal::CannotOpen),
        (Phase::Play, Action::Pass {}) if public.to_beat.is_none() => Err(Refusal::MustLead),
        (Phase::Play, Action::Pass {}) => Ok(()),
        (Phase::Play, Action::PlayCards { cards, stands_for }) => {
            check_play(view, cards, stands_for).map(drop)
        }
    }
}

/// Without an `as`, cards stand for themselves, or failing that for the only play that they can.
fn check_play(view: View<'_>, cards: Cards, stands_for: Option<Ranks>) -> Result<Play, Refusal> {
    let public = view.public;
    if !cards.without(view.private.hand).is_empty() {
        return Err(Refusal::CardsNotHeld);
    }
    if let Some(Ranks(ranks)) = stands_for {
        let play = wild::read(public.wild, cards, ranks).ok_or(Refusal::BadReading)?;
        return check_beats(view, play);
    }
    let printed = wild::read(public.wild, cards, cards.counts()).ok_or(Refusal::NotAPlay);
    let printed = printed.and_then(|play| check_beats(view, play));
    let ranking = wild::ranking(public.wild);
    if printed.is_ok() || ranking.wilds(cards).is_empty() {
        return printed;
    }
    match wild::readings(public, cards)[..] {
        [only] => Ok(only),
        [_, _, ..] => Err(Refusal::SeveralReadings),
        [] => {
            let readings = ranking.readings(cards).into_iter();
            let refusals = readings.filter_map(|play| check_beats(view, play).err());
            let nearest = refusals.min_by_key(|refusal| *refusal != Refusal::TooLow);
            Err(nearest.unwrap_or(Refusal::NotAPlay))
        }
    }
}

/// The play that an action makes, if it is an allowed one.
pub(super) fn play_of(view: View<'_>, action: Action) -> Option<Play> {
    match action {
        Action::PlayCards { cards, stands_for } => check_play(view, cards, stands_for).ok(),
        _ => None,
    }
}

fn check_beats(view: View<'_>, play: Play) -> Result<Play, Refusal> {
    let (pattern, standing) = (play.pattern, view.public.standing());
    let Some(standing) = standing.filter(|standing| !RANKING.beats(pattern, *standing)) else {
        return Ok(play);
    };
    let alike = (pattern.kind, pattern.length) == (standing.kind, standing.length);
    Err(if alike || pattern.kind.explodes() {
        Refusal::TooLow
    } else {
        Refusal::WrongType
    })
}

/// The event that an allowed action is in itself.
pub(super) fn announce(view: View<'_>, action: Action) -> Result<Event, Refusal> {
    let seat = view.seat;
    Ok(match action {
        Action::Bid { points } => Event::Bid { seat, points },
        Action::Call {} => Event::Called { seat },
        Action::Rob {} => Event::Robbed { seat },
        Action::Pass {} => Event::Passed { seat },
        Action::Double { .. } => Event::Sealed { seat },
        Action::OpenHand {} => Event::HandOpened {
            seat,
            cards: view.private.hand,
        },
        Action::PlayCards { cards, stands_for } => {
            let play = check_play(view, cards, stands_for)?;
            Event::Played {
                seat,
                cards,
                pattern: play.pattern,
                stands_for: view.public.stands_for(play, cards),
            }
        }
    })
}

/// Emits what follows once `seat`'s action has been announced.
pub(super) fn go_on<const V: u32>(
    decision: &mut Decision<'_, Logic<V>>,
    seat: Seat,
    action: Action,
) {
    let public = decision.public();
    match (public.landlord, action) {
        (None, _) => match bidding::standing(public, V) {
            Standing::Open => {}
            Standing::PassedOut => deal(decision),
            Standing::Won(landlord) => choose_landlord(decision, landlord, public.bid),
        },
        (_, Action::Double { factor }) => seal(decision, seat, factor),
        (Some(landlord), _) if public.is_out(seat) => {
            let hands = decision.views().map(|view| view.private.hand).collect();
            let settlement = Settlement::new(decision.config(), public, landlord, seat, hands);
            let settlement = Box::new(settlement);
            decision.tell_everyone(Event::Settled { settlement });
        }
        _ => {}
    }
}

fn choose_landlord<const V: u32>(decision: &mut Decision<'_, Logic<V>>, seat: Seat, bid: u8) {
    let kitty = decision.secret().kitty;
    decision.tell_everyone(Event::LandlordChosen { seat, bid, kitty });
    if decision.config().house_rules.wild {
        let deck = decision.public().deck();
        let ranks = Vec::from_iter(Rank::all().filter(|rank| deck.count(*rank) == 4));
        if let Some(&rank) = decision.rng().pick(&ranks) {
            decision.tell_everyone(Event::WildDrawn { rank });
        }
    }
}

fn seal<const V: u32>(decision: &mut Decision<'_, Logic<V>>, seat: Seat, factor: u8) {
    decision.tell(seat, Event::FactorKept { factor });
    let factors: Option<_> = decision.views().map(|view| view.private.factor).collect();
    match factors {
        Some(factors) => decision.tell_everyone(Event::Doubled { factors }),
        None => decision.keep_step_open(),
    }
}
