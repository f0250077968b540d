//! A hand, a play or a whole pack: cards in no order, with as many copies of each as there are decks.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Card, Counts, Rank, Suit};

const ONE_DECK: u64 = 0x011f_ffff_ffff_ffff;
const SPADES: u64 = 0x1_1111_1111_1111;

/// A set of cards. In JSON it is a list of codes, lowest first.
// Layer `n` has a bit for each card with more than `n` copies.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(into = "Vec<Card>", try_from = "Vec<Card>")]
pub struct Cards<const DECKS: usize>([u64; DECKS]);

impl<const DECKS: usize> Cards<DECKS> {
    /// Every card of every deck.
    pub const DECK: Self = Self([ONE_DECK; DECKS]);

    /// Lowest first, with copies side by side.
    pub fn iter(mut self) -> impl Iterator<Item = Card> {
        std::iter::from_fn(move || {
            let held = self.0[0];
            let lowest = (held != 0).then(|| Card(held.trailing_zeros() as u8))?;
            self.remove(held & held.wrapping_neg());
            Some(lowest)
        })
    }

    pub fn len(self) -> u8 {
        self.0.iter().map(|layer| layer.count_ones() as u8).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0[0] == 0
    }

    pub fn contains(self, card: Card) -> bool {
        self.0[0] & 1 << card.0 != 0
    }

    /// Copies beyond those of the decks are dropped.
    pub fn with(mut self, more: Self) -> Self {
        more.0.iter().for_each(|layer| self.add(*layer));
        self
    }

    /// Less one copy for each in `gone`.
    pub fn without(mut self, gone: Self) -> Self {
        gone.0.iter().for_each(|layer| self.remove(*layer));
        self
    }

    pub fn of_rank(self, rank: Rank) -> Self {
        self.masked(0xf << (4 * rank.index()))
    }

    pub fn of_suit(self, suit: Suit) -> Self {
        self.masked(SPADES << suit as u8)
    }

    pub fn count(self, rank: Rank) -> u8 {
        self.of_rank(rank).len()
    }

    pub fn counts(self) -> Counts {
        const { assert!(DECKS <= 3, "a rank's count must fit four bits") };
        (self.0.iter()).fold(Counts::NONE, |all, layer| all + Counts::of_bits(*layer))
    }

    /// As many cards of each rank as `wanted` has, as far as this set holds them.
    pub fn pick(self, wanted: Counts) -> Self {
        let of_rank = |rank: Rank| self.of_rank(rank).iter().take(wanted.get(rank).into());
        wanted.at_least(1).ranks().flat_map(of_rank).collect()
    }

    /// The first `count` of [`Self::iter`].
    pub fn lowest(self, count: u8) -> Self {
        self.iter().take(count.into()).collect()
    }

    fn masked(mut self, kept: u64) -> Self {
        self.0.iter_mut().for_each(|layer| *layer &= kept);
        self
    }

    fn add(&mut self, mut bits: u64) {
        for layer in &mut self.0 {
            (*layer, bits) = (*layer | bits, *layer & bits);
        }
    }

    fn remove(&mut self, mut bits: u64) {
        for layer in self.0.iter_mut().rev() {
            (*layer, bits) = (*layer & !bits, bits & !*layer);
        }
    }
}

impl<const DECKS: usize> Default for Cards<DECKS> {
    fn default() -> Self {
        Self([0; DECKS])
    }
}

impl<const DECKS: usize> FromIterator<Card> for Cards<DECKS> {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut all = Self::default();
        cards.into_iter().for_each(|card| all.add(1 << card.0));
        all
    }
}

impl<const DECKS: usize> From<Cards<DECKS>> for Vec<Card> {
    fn from(cards: Cards<DECKS>) -> Self {
        cards.iter().collect()
    }
}

impl<const DECKS: usize> TryFrom<Vec<Card>> for Cards<DECKS> {
    type Error = &'static str;

    fn try_from(list: Vec<Card>) -> Result<Self, Self::Error> {
        let cards = Self::from_iter(list.iter().copied());
        match DECKS {
            _ if usize::from(cards.len()) == list.len() => Ok(cards),
            1 => Err("a card is named twice"),
            _ => Err("a card is named more often than the decks have it"),
        }
    }
}

impl<const DECKS: usize> fmt::Debug for Cards<DECKS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_engine::{Json, Rng};

    use super::*;

    fn rewritten<const DECKS: usize>(codes: &[&str]) -> Result<String, String> {
        let cards = Json::of(codes).parse::<Cards<DECKS>>();
        Ok(Json::of(&cards.map_err(|error| error.to_string())?)
            .as_str()
            .to_owned())
    }

    #[test]
    fn cards_are_read_as_they_are_typed_and_written_in_order() {
        let typed = ["r", " 10s", "３Ｈ"];
        assert_eq!(rewritten::<1>(&typed).unwrap(), r#"["3H","TS","R"]"#);
        for wrong in ["3", "BS", "将", ""] {
            assert!(rewritten::<1>(&[wrong]).unwrap_err().contains("not a card"));
        }
        for card in Cards::<1>::DECK.iter() {
            assert_eq!(card.to_string().parse(), Ok(card));
        }
    }

    #[test]
    fn a_card_comes_once_for_each_deck() {
        assert_eq!((Cards::<1>::DECK.len(), Cards::<2>::DECK.len()), (54, 108));
        let twice = ["3S", "R", "3s"];
        assert!(rewritten::<1>(&twice).unwrap_err().contains("named twice"));
        assert_eq!(rewritten::<2>(&twice).unwrap(), r#"["3S","3S","R"]"#);
        assert!(
            rewritten::<2>(&["B"; 3])
                .unwrap_err()
                .contains("more often")
        );
    }

    fn agrees_with_a_list<const DECKS: usize>(rng: &mut Rng) {
        let mut pack = Vec::from(Cards::<DECKS>::DECK);
        rng.shuffle(&mut pack);
        let (left, right) = pack.split_at(rng.below(pack.len() as u32) as usize);
        let [one, other] = [left, right].map(|list| Cards::<DECKS>::from_iter(list.to_vec()));
        let mut sorted = left.to_vec();
        sorted.sort();
        assert_eq!(Vec::from(one), sorted);
        assert_eq!(one.with(other), Cards::DECK);
        assert_eq!(Cards::DECK.without(one), other);
        assert_eq!(
            Cards::<DECKS>::DECK.pick(one.counts()).counts(),
            one.counts()
        );
        for suit in Suit::ALL {
            let held = sorted.iter().filter(|card| card.suit() == Some(suit));
            assert!(one.of_suit(suit).iter().eq(held.copied()));
        }
        for rank in Rank::all() {
            let held = left.iter().filter(|card| card.rank() == rank).count() as u8;
            assert_eq!((one.count(rank), one.counts().get(rank)), (held, held));
            for count in 0..=16 {
                assert_eq!(one.counts().at_least(count).contains(rank), held >= count);
            }
        }
    }

    #[test]
    fn a_set_agrees_with_a_list_of_its_cards() {
        let mut rng = Rng::from_number(1);
        for _ in 0..100 {
            agrees_with_a_list::<1>(&mut rng);
            agrees_with_a_list::<2>(&mut rng);
            agrees_with_a_list::<3>(&mut rng);
        }
    }
}
