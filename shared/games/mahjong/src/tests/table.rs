//! An arranged round, whose moves are written as `0 play 5s, 1 hu`.

use paizhuo_engine::testing::config;
use paizhuo_engine::{Game, Level, Play, Seat};
use serde_json::{Value, json};

use crate::{Action, Config, Counts, Mahjong, Meld, MeldKind, Phase, Public, Refusal, Start, Tile};

/// A hand that is far from ready, and holds no pair.
pub(super) const IDLE: &str = "124578m1245789p/s";

pub(super) fn tiles(text: &str) -> Vec<Tile> {
    Tile::list(text).unwrap()
}

pub(super) fn housed(house_rules: Value) -> Config {
    config::<Mahjong>(&json!({ "house_rules": house_rules }))
}

#[derive(Clone)]
pub(super) struct Table(pub(super) Play<Mahjong>);

impl Table {
    pub(super) fn new(hands: &[&str], wall: &str) -> Self {
        Self::under(json!({}), hands, wall)
    }

    /// Each hand is `concealed/void` or `concealed/void/pengs`. The seat with a tile too many is on
    /// turn, and has drawn the last that it lists. The wall is drawn from the left.
    pub(super) fn under(house_rules: Value, hands: &[&str], wall: &str) -> Self {
        let mut play = Play::<Mahjong>::blank(housed(house_rules), 0);
        let state = &mut play.state;
        for (seat, hand) in state.public.seats().zip(hands) {
            let parts = Vec::from_iter(hand.split('/'));
            let (held, player) = (tiles(parts[0]), &mut state.public.players[seat.index()]);
            let pengs = tiles(parts.get(2).unwrap_or(&"")).into_iter();
            let kind = MeldKind::Peng;
            player.melds = pengs.map(|card| Meld { kind, card }).collect();
            player.void = serde_json::from_value(json!(parts[1])).ok();
            player.concealed = held.len() as u8;
            state.private[seat.index()].hand = Counts::of(&held).tiles();
            assert!(
                (13..=14).contains(&(held.len() + 3 * player.melds.len())),
                "{hand}"
            );
            if held.len() % 3 == 2 {
                state.private[seat.index()].drawn = held.last().copied();
                let after = Start::Draw;
                (state.public.dealer, state.public.phase) = (seat, Phase::Turn { seat, after });
            }
        }
        state.secret.wall = tiles(wall).into_iter().rev().collect();
        state.public.stock = state.secret.wall.len() as u8;
        Self(play)
    }

    pub(super) fn public(&self) -> &Public {
        &self.0.state.public
    }

    /// A window closes as soon as nobody owes it an answer.
    #[track_caller]
    pub(super) fn play(mut self, moves: &str) -> Self {
        for written in moves.split(',').map(str::trim) {
            let (seat, action) = read(written);
            self.0.act(seat, &action).expect(written);
            if self.0.outcome().is_none() && self.0.owing().is_empty() {
                self.0.close().unwrap();
            }
        }
        self
    }

    pub(super) fn refusal(&self, written: &str) -> Option<Refusal> {
        let (seat, action) = read(written);
        Mahjong::check(self.0.state.view(&self.0.config, seat).unwrap(), &action).err()
    }

    pub(super) fn owing(&self) -> Vec<u8> {
        self.0.owing().iter().map(|seat| seat.0).collect()
    }

    /// Each line's gain for each seat.
    pub(super) fn ledger(&self) -> Vec<Vec<i64>> {
        let (lines, seats) = (self.public().ledger.iter(), self.public().seats());
        lines
            .map(|line| seats.clone().map(|seat| line.net(seat)).collect())
            .collect()
    }

    pub(super) fn next_dealer(&self) -> u8 {
        Mahjong::carry(&self.0.config, self.public())
            .unwrap()
            .dealer
            .0
    }

    #[track_caller]
    pub(super) fn assert_bot(&self, level: Level, written: &str) {
        let (seat, action) = read(written);
        for seed in 0..4 {
            assert_eq!(self.0.bot(seat, level, seed), action, "{level:?}");
        }
    }
}

pub(super) fn read(written: &str) -> (Seat, Action) {
    let words = Vec::from_iter(written.split(' '));
    let action = match words[1..] {
        ["play", cards] => Action::PlayCards {
            cards: tiles(cards),
        },
        ["exchange", cards] => Action::Exchange {
            cards: tiles(cards),
        },
        ["void", suit] => Action::Void {
            suit: serde_json::from_value(json!(suit)).unwrap(),
        },
        ["kong", card] => Action::Kong {
            card: card.parse().unwrap(),
        },
        ["peng"] => Action::Peng {},
        ["hu"] => Action::Hu {},
        ["pass"] => Action::Pass {},
        _ => panic!("{written}"),
    };
    (Seat(words[0].parse().unwrap()), action)
}
