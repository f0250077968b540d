//! The game that other servers are measured with: four seats, which discard and draw a hundred times.
//! Only the benchmark's own server offers it.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{
    self, BuiltInRule, ConfigError, Decision, Game, Level, Localised, Nothing, Outcome, Rejection,
    Rng, Seat, SeatRange, SeatView, StepKind, Timer,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::services::rules::ExtraGame;

const DECK: u8 = 117;
const SEATS: u8 = 4;
const HAND: u8 = 20;
const MOVES: u8 = 100;
const TURN_SECONDS: u32 = 30;

pub(in crate::cli) const ID: &str = "peer-game";

pub(in crate::cli) fn game() -> ExtraGame {
    let rule = BuiltInRule {
        id: ID,
        game: ID,
        name: Localised::new("弃一摸一", "Discard and Draw"),
        description: Localised::new("仅供性能测试。", "For the benchmark alone."),
        config_json: Json::empty_object(),
    };
    ExtraGame {
        rule,
        load: engine::load::<PeerGame>,
    }
}

struct PeerGame;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Public {
    counts: [u8; SEATS as usize],
    deck: u8,
    last: Option<u8>,
    moves: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Private {
    hand: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Secret {
    /// Its last card is drawn first.
    deck: Vec<u8>,
    discards: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Discard { card: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Event {
    /// To one seat.
    Dealt { hand: Vec<u8> },
    /// To nobody: the deck after the deal, or made of the discards.
    Shuffled { deck: Vec<u8> },
    /// By the seat on turn. `deck` is how many cards are left after its draw.
    Discarded { card: u8, deck: u8 },
    /// To that seat: the card that takes the discard's place.
    Drew { card: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
enum Refusal {
    #[error("that card is not in the hand")]
    NotHeld,
}

impl Game for PeerGame {
    const ID: &'static str = ID;
    const LOGIC_VERSION: u32 = 1;

    type Config = Nothing;
    type Loadout = Nothing;
    type Carry = Nothing;
    type Public = Public;
    type Private = Private;
    type Secret = Secret;
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn config(json: &Json) -> Result<Nothing, ConfigError> {
        engine::read_config(json)
    }

    fn seats(_: &Nothing) -> SeatRange {
        SeatRange::exactly(SEATS)
    }

    fn default_loadout(_: &Nothing) -> Nothing {
        Nothing {}
    }

    fn blank(_: &Nothing, _: u8) -> Public {
        Public {
            counts: [HAND; SEATS as usize],
            deck: DECK - SEATS * HAND,
            last: None,
            moves: 0,
        }
    }

    fn setup(
        decision: &mut Decision<'_, Self>,
        _: &[Nothing],
        _: Option<&Nothing>,
    ) -> Result<(), Rejection<Refusal>> {
        let mut deck = Vec::from_iter(0..DECK);
        decision.rng().shuffle(&mut deck);
        for seat in Seat::all(SEATS) {
            let hand = deck.drain(..usize::from(HAND)).collect();
            decision.tell(seat, Event::Dealt { hand });
        }
        decision.tell_nobody(Event::Shuffled { deck });
        Ok(())
    }

    fn owes(view: SeatView<'_, Self>) -> bool {
        view.public.moves < MOVES && view.seat.0 == view.public.moves % SEATS
    }

    fn legal(view: SeatView<'_, Self>) -> Vec<Action> {
        (view.private.hand.iter())
            .map(|&card| Action::Discard { card })
            .collect()
    }

    fn check(view: SeatView<'_, Self>, Action::Discard { card }: &Action) -> Result<(), Refusal> {
        (view.private.hand.contains(card).then_some(())).ok_or(Refusal::NotHeld)
    }

    fn decide(
        decision: &mut Decision<'_, Self>,
        seat: Seat,
        &Action::Discard { card }: &Action,
    ) -> Result<(), Rejection<Refusal>> {
        if decision.secret().deck.is_empty() {
            let mut deck = decision.secret().discards.clone();
            decision.rng().shuffle(&mut deck);
            decision.tell_nobody(Event::Shuffled { deck });
        }
        let Some((&drawn, rest)) = decision.secret().deck.split_last() else {
            return Err(Rejection::Fault("there is no card to draw".to_owned()));
        };
        decision.tell_everyone(Event::Discarded {
            card,
            deck: rest.len() as u8,
        });
        decision.tell(seat, Event::Drew { card: drawn });
        Ok(())
    }

    fn evolve_public(_: &Nothing, public: &mut Public, event: &Event) {
        if let &Event::Discarded { card, deck } = event {
            (public.last, public.deck, public.moves) =
                (Some(card), deck, public.moves.saturating_add(1));
        }
    }

    fn evolve_private(_: &Nothing, public: &Public, _: Seat, private: &mut Private, event: &Event) {
        match event {
            Event::Dealt { hand } => private.hand.clone_from(hand),
            Event::Drew { card } => {
                if let Some(slot) = private
                    .hand
                    .iter_mut()
                    .find(|held| Some(**held) == public.last)
                {
                    *slot = *card;
                }
            }
            Event::Shuffled { .. } | Event::Discarded { .. } => {}
        }
    }

    fn evolve_secret(_: &Nothing, secret: &mut Secret, event: &Event) {
        match event {
            Event::Shuffled { deck } => (secret.deck, secret.discards) = (deck.clone(), Vec::new()),
            Event::Discarded { card, .. } => secret.discards.push(*card),
            Event::Drew { .. } => drop(secret.deck.pop()),
            Event::Dealt { .. } => {}
        }
    }

    fn predict(_: SeatView<'_, Self>, _: &Action) -> Vec<Event> {
        Vec::new()
    }

    fn timer(_: &Nothing, _: &Public) -> Timer {
        Timer::new(StepKind::Turn, TURN_SECONDS)
    }

    fn outcome(_: &Nothing, public: &Public) -> Option<Outcome> {
        (public.moves >= MOVES).then(|| Outcome::played(vec![0; SEATS.into()], Vec::new()))
    }

    fn bot(view: SeatView<'_, Self>, _: Level, rng: &mut Rng) -> Option<Action> {
        Self::timeout(view, rng)
    }

    fn timeout(view: SeatView<'_, Self>, rng: &mut Rng) -> Option<Action> {
        rng.pick(&view.private.hand)
            .map(|&card| Action::Discard { card })
    }

    fn schemas() -> engine::Schemas {
        engine::Schemas::of::<Self, Nothing>()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use paizhuo_shared::engine::{Digest, Machine, Play, Setup};

    use super::*;

    #[test]
    fn seats_take_turns_to_swap_a_card_for_a_hidden_one_a_hundred_times() {
        let mut play = Play::<PeerGame>::new(Arc::new(Nothing {}), SEATS, Digest([1; 32]));
        Machine::start(&mut play, &Setup::first(SEATS)).unwrap();
        let hand = |play: &Play<PeerGame>, seat| {
            Machine::view(play, Some(seat))
                .parse::<Private>()
                .unwrap()
                .hand
        };
        let mut deck = DECK - SEATS * HAND;
        for turn in 0..MOVES {
            let (seat, slot) = (Seat(turn % SEATS), usize::from(turn) * 7 % 20);
            assert_eq!(Machine::outcome(&play), None);
            let discard = |card| engine::Action::encode(&Action::Discard { card });
            let (mut before, other) = (hand(&play, seat), hand(&play, seat.next(SEATS))[0]);
            assert!(Machine::act(&mut play, seat, &discard(other)).is_err());
            assert!(Machine::act(&mut play, seat.next(SEATS), &discard(other)).is_err());
            let (_, events) = Machine::act(&mut play, seat, &discard(before[slot])).unwrap();
            assert_eq!(
                events
                    .iter()
                    .filter(|it| it.to.includes(Some(seat.next(SEATS))))
                    .count(),
                1
            );

            deck = deck.checked_sub(1).unwrap_or(DECK - SEATS * HAND - 1);
            let public: Public = Machine::view(&play, None).parse().unwrap();
            assert_eq!(
                (public.deck, public.last, public.moves),
                (deck, Some(before[slot]), turn + 1)
            );
            before[slot] = hand(&play, seat)[slot];
            assert_eq!(hand(&play, seat), before);
            let held = std::collections::BTreeSet::from_iter(
                Seat::all(SEATS).flat_map(|seat| hand(&play, seat)),
            );
            assert!(held.len() == 80 && !held.contains(&public.last.unwrap()));
        }
        assert!(Machine::outcome(&play).is_some());
    }
}
