//! The fans of a complete hand.

use serde::{Deserialize, Serialize};

use crate::tiles::{COPIES, Holding, MeldKind, SETS, Set, Shape, Tile};
use crate::{HouseRules, Pattern, SelfDraw};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fan {
    /// It is listed once for each kind that is held four times.
    Root,
    AllTriplets,
    GoldenWait,
    FullFlush,
    SevenPairs,
    AfterKong,
    Robbing,
    LastTile,
    SelfDraw,
    Terminals,
    Jiang,
    Concealed,
    Simples,
    Heavenly,
}

impl Fan {
    pub fn worth(self, house: &HouseRules) -> u8 {
        match self {
            Self::FullFlush | Self::SevenPairs | Self::Terminals | Self::Jiang => 2,
            Self::Heavenly => house.cap,
            _ => 1,
        }
    }
}

/// How the winning tile came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct How {
    pub self_draw: bool,
    pub after_kong: bool,
    pub robbing: bool,
    pub last_tile: bool,
    /// On the seat's first turn, and before anybody's meld.
    pub first_turn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Score {
    pub fans: Vec<Fan>,
    /// Their sum, before the cap.
    pub fan: u8,
}

impl Score {
    pub fn capped(&self, house: &HouseRules) -> u8 {
        self.fan.min(house.cap)
    }
}

/// The best reading of a hand that has its winning tile. `None` if it is not complete.
pub fn score(house: &HouseRules, hand: Holding<'_>, how: How) -> Option<Score> {
    if !hand.is_complete() {
        return None;
    }
    let read = |shape| {
        let fans = fans(house, hand, &shape, how);
        let fan = fans.iter().map(|fan| fan.worth(house)).sum();
        Score { fans, fan }
    };
    let scores = Shape::readings(hand.concealed).into_iter().map(read);
    scores.max_by_key(|score| score.fan)
}

/// The wait that is worth most, by the tiles alone. Of equal ones, the lowest.
pub fn best_wait(house: &HouseRules, hand: Holding<'_>) -> Option<(Tile, Score)> {
    let scored = |tile| Some((tile, score(house, hand.with(tile), How::default())?));
    let waits = hand.waits().into_iter().rev().filter_map(scored);
    waits.max_by_key(|(_, score)| score.fan)
}

fn fans(house: &HouseRules, hand: Holding<'_>, shape: &Shape, how: How) -> Vec<Fan> {
    let all = hand.all();
    let every = |holds: &dyn Fn(Tile) -> bool| all.kinds().all(holds);
    let suit = all.kinds().next().map(Tile::suit);
    let is_triplet = |set: &Set| matches!(set, Set::Triplet(_));
    let all_triplets = matches!(shape, Shape::Sets { sets, .. } if sets.iter().all(is_triplet));
    let has_terminals = match shape {
        Shape::SevenPairs => every(&Tile::is_terminal),
        Shape::Sets { sets, pair } => {
            pair.is_terminal()
                && hand.melds.iter().all(|meld| meld.card.is_terminal())
                && sets.iter().all(|set| set.tiles().any(Tile::is_terminal))
        }
    };
    let is_jiang = all_triplets && every(&|tile| tile.rank() % 3 == 2);
    let is_concealed = (hand.melds.iter()).all(|meld| meld.kind == MeldKind::ConcealedKong);
    let is_simple = every(&|tile| !tile.is_terminal());
    let is_heavenly = how.self_draw && how.first_turn;
    let counts = |pattern| house.patterns.contains(&pattern);
    let draw_counts = house.self_draw == SelfDraw::Fan;
    let earned = [
        (Fan::FullFlush, every(&|tile| Some(tile.suit()) == suit)),
        (Fan::SevenPairs, *shape == Shape::SevenPairs),
        (Fan::AllTriplets, all_triplets),
        (Fan::GoldenWait, hand.melds.len() == SETS),
        (Fan::Terminals, has_terminals && counts(Pattern::Terminals)),
        (Fan::Jiang, is_jiang && counts(Pattern::Jiang)),
        (Fan::Concealed, is_concealed && counts(Pattern::Concealed)),
        (Fan::Simples, is_simple && counts(Pattern::Simples)),
        (Fan::Heavenly, is_heavenly && counts(Pattern::Heavenly)),
        (Fan::AfterKong, how.after_kong),
        (Fan::Robbing, how.robbing),
        (Fan::LastTile, how.last_tile),
        (Fan::SelfDraw, how.self_draw && draw_counts),
    ];
    let roots = all.kinds().filter(|tile| all[*tile] >= COPIES);
    let earned = earned.into_iter().filter(|it| it.1).map(|it| it.0);
    earned.chain(roots.map(|_| Fan::Root)).collect()
}
