//! A round with arranged cards, played through the engine. Hands are short, to keep each case plain.

use std::sync::Arc;

use paizhuo_engine::{
    self as engine, ActError, Actor, Addressed, Entry, Game, Json, Level, Opening, Rng, Round,
    Seat, Setup, View,
};
use serde_json::Value;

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

/// The standard rule with other values at some dotted paths.
pub(super) fn changed(changes: &[(&str, Value)]) -> Value {
    let mut rule = standard();
    for (path, value) in changes {
        let place = path
            .split('.')
            .fold(&mut rule, |inside, key| match key.parse::<usize>() {
                Ok(place) => &mut inside[place],
                Err(_) => &mut inside[key],
            });
        *place = value.clone();
    }
    rule
}

pub(super) fn config(rule: &Value) -> Config {
    FourColor::config(&Json::of(rule)).unwrap()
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
fn read_action(text: &str) -> engine::Action {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    match word {
        "play" => engine::Action::encode(&Action::PlayCards { cards: cards(rest) }),
        "chi" => engine::Action::encode(&Action::Chi { cards: cards(rest) }),
        _ => engine::Action::bare(word),
    }
}

fn write_action(action: &engine::Action) -> String {
    match action.decode().unwrap() {
        Action::PlayCards { cards } => format!("play {}", codes(&cards)),
        Action::Chi { cards } => format!("chi {}", codes(&cards)).trim().to_owned(),
        _ => action.action_type.clone(),
    }
}

pub(super) fn start(
    rule: &Value,
    carry: Json,
    seed: u64,
) -> Result<(Opening, Round, Entry), ActError> {
    let loaded = engine::erase::<FourColor>(config(rule));
    let setup = Setup {
        carry,
        ..Setup::first(4)
    };
    let opening = Opening::drawn(
        rules()[0].unnumbered(),
        &*loaded,
        setup,
        &mut Rng::from_number(seed),
    );
    let (round, deal) = Round::start(&*loaded, &opening)?;
    Ok((opening, round, deal))
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) round: Round,
    config: Arc<Config>,
}

impl Table {
    /// Seat 0 deals, and its first card is the public one. The round is a draw after the `flips`.
    pub(super) fn under(rule: &Value, hands: [&str; 4], flips: &str) -> Self {
        let (opening, _, mut deal) = start(rule, Json::null(), 0).unwrap();
        let (hands, config) = (hands.map(cards), Arc::new(config(rule)));
        let mut stock = vec![cards("wP")[0]; config.draw_limit.into()];
        stock.extend(cards(flips).iter().rev());
        let chosen = Event::DealerChosen {
            dealer: Seat(0),
            card: hands[0][0],
            flipper: None,
        };
        let events = [(engine::Audience::Everyone, chosen)]
            .into_iter()
            .chain(hand_out(hands, stock));
        deal.events = events
            .map(|(to, event)| Addressed {
                event: Json::of(&event),
                to,
            })
            .collect();
        let mut round = Round::before_deal(
            &*engine::load::<FourColor>(&Json::of(rule)).unwrap(),
            &opening,
        );
        round.fold(&deal).unwrap();
        Self { round, config }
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

    pub(super) fn act(&mut self, seat: u8, action: &str) -> Result<Entry, ActError> {
        self.round
            .act(Seat(seat), &read_action(action), Actor::Player, None)
    }

    /// The key of the refusal that an action gets.
    pub(super) fn refusal(&self, seat: u8, action: &str) -> String {
        match self.clone().act(seat, action) {
            Err(ActError::Illegal(refusal)) => refusal.reason,
            other => panic!("{seat} {action}: {other:?}"),
        }
    }

    pub(super) fn asked(&self) -> Vec<u8> {
        self.round.owing().map(|seat| seat.0).collect()
    }

    pub(super) fn legal(&self, seat: u8) -> Vec<String> {
        self.round
            .legal(Some(Seat(seat)))
            .iter()
            .map(write_action)
            .collect()
    }

    pub(super) fn bot(&self, seat: u8, level: Level, seed: u64) -> String {
        let viewer = self.round.viewer(Some(Seat(seat)));
        write_action(&viewer.bot(level, &mut Rng::from_number(seed)).unwrap())
    }

    pub(super) fn timeout(&self, seat: u8) -> String {
        let viewer = self.round.viewer(Some(Seat(seat)));
        write_action(&viewer.timeout(&mut Rng::from_number(0)).unwrap())
    }

    pub(super) fn view(&self, seat: u8) -> View<FourColor> {
        let seat = Some(Seat(seat));
        View::from_json(self.config.clone(), seat, &self.round.view(seat)).unwrap()
    }

    pub(super) fn public(&self) -> Public {
        self.round.view(None).parse().unwrap()
    }

    pub(super) fn hand(&self, seat: u8) -> String {
        codes(&self.view(seat).own.unwrap().1.hand)
    }

    pub(super) fn melds(&self, seat: u8) -> Vec<String> {
        let public = self.public();
        public
            .groups(Seat(seat))
            .map(|group| format!("{:?} {}", group.kind, codes(&group.cards)))
            .collect()
    }

    pub(super) fn discards(&self, seat: usize) -> String {
        codes(&Vec::from_iter(
            self.public().players[seat]
                .discards
                .iter()
                .map(|offer| offer.card),
        ))
    }

    pub(super) fn settlement(&self) -> Settlement {
        self.public().settlement().unwrap().clone()
    }

    pub(super) fn winner(&self) -> Option<u8> {
        Some(self.public().settlement()?.win.as_ref()?.seat.0)
    }
}
