//! The fans of a complete hand.

use crate::tiles::{COPIES, Holding, MeldKind, SETS, Set, Shape, Tile};
use crate::{Fan, HouseRules, How, Pattern, Score, SelfDraw};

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
