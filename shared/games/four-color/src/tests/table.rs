//! A round with arranged cards, played through the engine. Hands are short, to keep each case plain.

use paizhuo_engine::{self as engine, ActError, Audience, Events, Level, Play, Seat, testing};
use serde_json::{Value, json};

use crate::deal::hand_out;
use crate::{Action, Card, Config, Event, FourColor, Public, Settlement, rules};

/// A hand that no one card completes, and that claims nothing which these tests offer.
pub(super) const IDLE: &str = "wA wC";

pub(super) fn standard() -> Value {
    rules()[0].config_json.parse().unwrap()
}

pub(super) fn putian() -> Value {
    rules()[1].config_json.parse().unwrap()
}

/// The standard rule with other values at some keys.
pub(super) fn changed(changes: &[(&str, Value)]) -> Value {
    let change = |rule, (key, value): &(&str, Value)| testing::changed(rule, key, value.clone());
    changes.iter().fold(standard(), change)
}

pub(super) fn config(rule: &Value) -> Config {
    testing::config::<FourColor>(rule)
}

pub(super) fn cards(codes: &str) -> Vec<Card> {
    codes
        .split_whitespace()
        .map(|code| code.parse().unwrap())
        .collect()
}

pub(super) fn codes(cards: &[Card]) -> String {
    Vec::from_iter(cards.iter().map(Card::to_string)).join(" ")
}

/// Reads `play rR`, `chi rH rC`, `peng` and so on.
fn read_action(text: &str) -> Action {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    match word {
        "play" => Action::PlayCards { cards: cards(rest) },
        "chi" => Action::Chi { cards: cards(rest) },
        _ => engine::Action::bare(word).decode().unwrap(),
    }
}

fn write_action(action: &Action) -> String {
    match action {
        Action::PlayCards { cards } => format!("play {}", codes(cards)),
        Action::Chi { cards } => format!("chi {}", codes(cards)).trim().to_owned(),
        _ => engine::Action::encode(action).action_type,
    }
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) round: Play<FourColor>,
}

impl Table {
    /// Seat 0 deals, and its first card is the public one. The round is a draw after the `flips`.
    pub(super) fn under(rule: &Value, hands: [&str; 4], flips: &str) -> Self {
        let (hands, mut round) = (hands.map(cards), Play::<FourColor>::blank(config(rule), 0));
        let Play { config, state, .. } = &mut round;
        let mut stock = vec![cards("wP")[0]; config.draw_limit.into()];
        stock.extend(cards(flips).iter().rev());
        let chosen = Event::DealerChosen {
            dealer: Seat(0),
            card: hands[0][0],
            flipper: None,
        };
        state.fold(config, Audience::Everyone, &chosen);
        for (to, event) in hand_out(hands, stock) {
            state.fold(config, to, &event);
        }
        Self { round }
    }

    pub(super) fn new(hands: [&str; 4], flips: &str) -> Self {
        Self::under(&standard(), hands, flips)
    }

    /// Plays moves such as `0 play rR, 1 draw`, closing each window once all have answered.
    pub(super) fn play(mut self, moves: &str) -> Self {
        for text in moves.split(", ") {
            let (seat, action) = text.split_once(' ').unwrap();
            let done = self.act(seat.parse().unwrap(), action);
            done.unwrap_or_else(|error| panic!("{text}: {error}"));
            if self.round.outcome().is_none() && self.asked().is_empty() {
                self.round.close().unwrap();
            }
        }
        self
    }

    pub(super) fn act(&mut self, seat: u8, action: &str) -> Result<Events<FourColor>, ActError> {
        self.round.act(Seat(seat), &read_action(action))
    }

    /// The key of the refusal that an action gets.
    pub(super) fn refusal(&self, seat: u8, action: &str) -> Value {
        json!(self.round.refusal(Seat(seat), &read_action(action)))
    }

    pub(super) fn asked(&self) -> Vec<u8> {
        self.round.owing().iter().map(|seat| seat.0).collect()
    }

    pub(super) fn legal(&self, seat: u8) -> Vec<String> {
        let legal = self.round.view(Some(Seat(seat))).legal();
        legal.iter().map(write_action).collect()
    }

    pub(super) fn bot(&self, seat: u8, level: Level, seed: u64) -> String {
        write_action(&self.round.bot(Seat(seat), level, seed))
    }

    pub(super) fn timeout(&self, seat: u8) -> String {
        write_action(&self.round.timeout(Seat(seat), 0))
    }

    pub(super) fn public(&self) -> Public {
        self.round.state.public.clone()
    }

    pub(super) fn hand(&self, seat: usize) -> String {
        codes(&self.round.state.private[seat].hand)
    }

    pub(super) fn melds(&self, seat: u8) -> Vec<String> {
        let public = self.public();
        public
            .groups(Seat(seat))
            .map(|group| format!("{:?} {}", group.kind, codes(&group.cards)))
            .collect()
    }

    pub(super) fn discards(&self, seat: usize) -> String {
        let discards = &self.round.state.public.players[seat].discards;
        codes(&Vec::from_iter(discards.iter().map(|offer| offer.card)))
    }

    pub(super) fn settlement(&self) -> Settlement {
        self.public().settlement().unwrap().clone()
    }

    pub(super) fn winner(&self) -> Option<u8> {
        Some(self.public().settlement()?.win.as_ref()?.seat.0)
    }
}
