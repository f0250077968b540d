//! The rule book, on arranged positions.

mod bots;
mod endgames;
mod manners;
mod options;
mod plays;
mod rounds;
mod wilds;

use paizhuo_engine::{Level, Play, Seat, SeatView, testing};
use serde_json::{Value, json};

use super::{Action, Cards, Config, DouDizhu, Event, Public, Ranks, Refusal};

fn house(house_rules: Value) -> Config {
    testing::config::<DouDizhu>(&json!({ "house_rules": house_rules }))
}

/// Cards of these ranks, as far as possible others than those `taken`.
fn cards_beside(taken: Cards, ranks: &str) -> Cards {
    let cards = Cards::DECK.without(taken).pick(ranks.parse().unwrap());
    assert_eq!(usize::from(cards.len()), ranks.len(), "{ranks}");
    cards
}

fn cards(ranks: &str) -> Cards {
    cards_beside(Cards::default(), ranks)
}

/// A round whose moves are written as a bid's `#2`, a pass's `-`, `call`, `rob`, a factor's `x2`,
/// `open`, or the ranks of a play, perhaps with `=` and those that it stands for.
struct Table(Play<DouDizhu>);

impl Table {
    fn dealt(config: Config, seed: u8) -> Self {
        Self(Play::dealt(config, &[], seed))
    }

    /// Seat 0 is the landlord at a bid of 1, and leads. All other cards count as unseen.
    fn arranged(hands: [&str; 3]) -> Self {
        Self::under(json!({}), &hands)
    }

    /// The same, but all other cards have been played.
    fn ending(hands: [&str; 3]) -> Self {
        let mut table = Self::arranged(hands);
        let state = &mut table.0.state;
        let hands = state.private.iter().map(|own| own.hand);
        state.public.seats[0].played = hands.fold(Cards::DECK, Cards::without);
        table
    }

    fn under(house_rules: Value, hands: &[&str]) -> Self {
        let mut table = Self::dealt(house(house_rules), 0);
        let (config, state) = (&table.0.config, &mut table.0.state);
        let (seat, bid, kitty) = (Seat(0), 1, Cards::default());
        (state.public).evolve(config, &Event::LandlordChosen { seat, bid, kitty });
        let mut taken = Cards::default();
        for (seat, ranks) in hands.iter().enumerate() {
            let hand = cards_beside(taken, ranks);
            (state.private[seat].hand, state.public.seats[seat].held) = (hand, hand.len());
            taken = taken.with(hand);
        }
        table
    }

    fn public(&self) -> &Public {
        &self.0.state.public
    }

    fn view(&self) -> SeatView<'_, DouDizhu> {
        self.0.first_due().unwrap()
    }

    fn read(&self, written: &str) -> Action {
        match written.as_bytes() {
            b"-" => Action::Pass {},
            [b'#', digit] => Action::Bid {
                points: digit - b'0',
            },
            [b'x', digit] => Action::Double {
                factor: digit - b'0',
            },
            b"call" => Action::Call {},
            b"rob" => Action::Rob {},
            b"open" => Action::OpenHand {},
            _ => {
                let mut parts = written.split('=');
                let not_held = Cards::DECK.without(self.view().private.hand);
                Action::PlayCards {
                    cards: cards_beside(not_held, parts.next().unwrap()),
                    stands_for: parts.next().map(|ranks| ranks.parse().unwrap()),
                }
            }
        }
    }

    fn after(mut self, moves: &str) -> Self {
        for written in moves.split_whitespace() {
            let (seat, action) = (self.view().seat, self.read(written));
            self.0.act(seat, &action).expect(written);
        }
        self
    }

    fn refusal(&self, written: &str) -> Option<Refusal> {
        self.0.refusal(self.view().seat, &self.read(written))
    }

    fn bot(&self, level: Level) -> String {
        write(self.0.bot(self.view().seat, level, 1))
    }

    fn hints(&self) -> String {
        Vec::from_iter(crate::hints(self.view()).into_iter().map(write)).join(" ")
    }

    /// What a tap on the last card of this rank completes.
    fn tapped(&self, rank: &str) -> String {
        let alike = self.view().private.hand.of_rank(rank.parse().unwrap());
        let card = alike.iter().last().unwrap();
        let play = crate::only_play_with(self.view(), card);
        assert!(play.is_none_or(|cards| cards.contains(card)));
        play.unwrap_or_default().counts().to_string()
    }

    fn timeout(&self) -> String {
        write(self.0.timeout(self.view().seat, 1))
    }
}

fn write(action: Action) -> String {
    match action {
        Action::Bid { points } => format!("#{points}"),
        Action::Call {} => "call".to_owned(),
        Action::Rob {} => "rob".to_owned(),
        Action::Double { factor } => format!("x{factor}"),
        Action::OpenHand {} => "open".to_owned(),
        Action::PlayCards { cards, stands_for } => match stands_for {
            Some(Ranks(ranks)) => format!("{}={ranks}", cards.counts()),
            None => cards.counts().to_string(),
        },
        Action::Pass {} => "-".to_owned(),
    }
}

fn plain(cards: Cards) -> Action {
    let stands_for = None;
    Action::PlayCards { cards, stands_for }
}

#[test]
fn every_built_in_rule_conforms() {
    paizhuo_engine::conformance::assert_conforms::<crate::DouDizhu>(&crate::rules());
}
