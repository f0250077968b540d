//! The rule book, on arranged positions.

mod bots;
mod plays;
mod rounds;

use paizhuo_engine::{Level, Play, Seat, SeatView};

use super::{Action, Cards, Config, DouDizhu, Event, Public, Refusal};

/// Cards of these ranks, as far as possible others than those `taken`.
fn cards_beside(taken: Cards, ranks: &str) -> Cards {
    let cards = Cards::DECK.without(taken).pick(ranks.parse().unwrap());
    assert_eq!(usize::from(cards.len()), ranks.len(), "{ranks}");
    cards
}

fn cards(ranks: &str) -> Cards {
    cards_beside(Cards::default(), ranks)
}

/// A round whose moves are written as a bid's `#2`, a pass's `-`, or the ranks of a play.
struct Table(Play<DouDizhu>);

impl Table {
    fn dealt(config: Config, seed: u8) -> Self {
        Self(Play::dealt(config, &[], seed))
    }

    /// Seat 0 is the landlord at a bid of 1, and leads. All other cards count as unseen.
    fn arranged(hands: [&str; 3]) -> Self {
        let mut table = Self::dealt(Config::default(), 0);
        let state = &mut table.0.state;
        let (seat, bid, kitty) = (Seat(0), 1, Cards::default());
        (state.public).evolve(&Event::LandlordChosen { seat, bid, kitty });
        let mut taken = Cards::default();
        for (seat, ranks) in hands.into_iter().enumerate() {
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
            _ => Action::PlayCards {
                cards: cards_beside(Cards::DECK.without(self.view().private.hand), written),
            },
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

    fn timeout(&self) -> String {
        write(self.0.timeout(self.view().seat, 1))
    }
}

fn write(action: Action) -> String {
    match action {
        Action::Bid { points } => format!("#{points}"),
        Action::PlayCards { cards } => cards.counts().to_string(),
        Action::Pass {} => "-".to_owned(),
    }
}

#[test]
fn every_built_in_rule_conforms() {
    paizhuo_engine::conformance::assert_conforms::<crate::DouDizhu>(&crate::rules());
}
