//! Sorts a hand of playing cards that a script has left in no order.

use super::faces::playing;
use super::zone::{Piece, Zone};

const RANKS: [&str; 13] = [
    "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A",
];
/// The ranks that games begin with, as indexes: the 2, the 3 and the ace.
const LOWEST: [usize; 3] = [0, 1, 12];
/// Wild cards are often kept at the end: twos, eights or jacks.
const WILD: [usize; 3] = [0, 6, 9];

/// Its rank and its suit, as indexes.
fn key(card: &Piece) -> Option<(usize, usize)> {
    let (rank, suit) = playing(card)?;
    Some((RANKS.iter().position(|it| *it == rank)?, suit as usize))
}

/// Whether they go up or down by rank, all together or within each suit.
fn is_ordered(cards: &[(usize, usize)]) -> bool {
    let suits = || cards.chunk_by(|one, next| one.1 == next.1);
    let is_grouped = suits().count()
        == (0..4)
            .filter(|it| cards.iter().any(|card| card.1 == *it))
            .count();
    LOWEST.into_iter().any(|lowest| {
        [false, true].into_iter().any(|falling| {
            let height = |card: &(usize, usize)| (card.0 + 13 - lowest) % 13;
            let runs = |cards: &[(usize, usize)]| {
                cards.is_sorted_by(|a, b| a.0 == b.0 || (height(a) > height(b)) == falling)
            };
            runs(cards) || is_grouped && suits().all(runs)
        })
    })
}

/// Whether it is a hand of playing cards, perhaps with jokers, that is in no order.
pub(super) fn is_shuffled(hand: &Zone) -> bool {
    let cards: Vec<_> = hand.pieces.iter().filter_map(key).collect();
    let tame = match cards.last() {
        Some((rank, _)) if WILD.contains(rank) => cards.iter().rposition(|it| it.0 != *rank),
        _ => None,
    };
    let is_in_order = is_ordered(&cards) || tame.is_some_and(|last| is_ordered(&cards[..=last]));
    is_sortable(hand) && !is_in_order
}

fn is_sortable(hand: &Zone) -> bool {
    let cards = hand.pieces.iter().filter_map(key).count();
    let is_spread = hand.board.is_none() && hand.lie != Some(super::zone::Lie::Stack);
    hand.may_sort && is_spread && hand.pieces.len() <= cards + cards / 4
}

/// By rank with the ace high, and with jokers last.
pub(super) fn sort(hand: &mut Zone) {
    if is_sortable(hand) {
        let mut sorted: Vec<((usize, usize), Piece)> = Vec::new();
        for card in hand.pieces.drain(..) {
            let key = key(&card).unwrap_or((RANKS.len(), 0));
            sorted.insert(sorted.partition_point(|it| it.0 <= key), (key, card));
        }
        hand.pieces = sorted.into_iter().map(|(_, card)| card).collect();
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::zone::Budget;
    use super::*;

    fn hand(cards: &str, sort: bool) -> Zone {
        let cards: Vec<_> = cards.split(' ').map(|it| json!({"text": it})).collect();
        Zone::read(
            &json!({"cards": cards, "sort": sort}),
            &mut Budget::default(),
        )
    }

    #[test]
    fn a_hand_in_any_usual_order_is_left_alone() {
        for cards in [
            "3♠ 3♥ 9♦ K♣ A♠ 2♥",
            "2♥ A♠ K♣ 9♦ 3♥ 3♠",
            "A♠ 5♠ K♠ 2♥ Q♥ 4♦",
            "A♠ 9♠ 3♥ 2♣ K♣ 8♠ 8♥",
        ] {
            assert!(!is_shuffled(&hand(cards, true)), "{cards}");
        }
    }

    #[test]
    fn any_other_is_sorted_unless_the_script_forbids_it() {
        let cards = "K♠ Joker 4♥ A♠ 10♦ 4♠ 7♥";
        let mut shuffled = hand(cards, true);
        assert!(is_shuffled(&shuffled) && !is_shuffled(&hand(cards, false)));
        sort(&mut shuffled);
        let texts: Vec<_> = shuffled.pieces.iter().map(|it| it.text.written()).collect();
        assert_eq!(texts[2..], ["7♥", "10♦", "K♠", "A♠", "Joker"]);
    }
}
