//! The decks that a player keeps for a rule, and which of them they bring.

use paizhuo_shared::games::generals::{CardId, Config, DeckFault, Loadout, check_deck};
use paizhuo_shared::protocol::RuleId;
use serde::{Deserialize, Serialize};

use super::words;
use crate::platform::growth::saved;
use crate::platform::i18n::{localised, tf};

/// With these, the largest decks that a rule may ask for still fit one saved value.
pub(super) const MOST_DECKS: usize = 8;
const LONGEST_NAME: usize = 30;

/// It may be unfinished, or hold cards that the rule has since lost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deck {
    pub(super) name: String,
    pub(super) cards: Vec<CardId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pick {
    /// A starter deck that the deal picks.
    #[default]
    Random,
    Starter(usize),
    Own(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shelf {
    pub(super) decks: Vec<Deck>,
    pub(super) pick: Pick,
}

impl Shelf {
    /// Reactive.
    pub(super) fn of(rule: &RuleId) -> Self {
        saved::get(&format!("decks.{rule}")).unwrap_or_default()
    }

    pub(super) fn keep(&self, rule: &RuleId) {
        saved::set(&format!("decks.{rule}"), self);
    }

    /// A starter deck has its name in the language on screen.
    pub(super) fn deck(&self, config: &Config, pick: Pick) -> Option<Deck> {
        match pick {
            Pick::Random => None,
            Pick::Own(index) => self.decks.get(index).cloned(),
            Pick::Starter(index) => config.decks.get(index).map(|deck| Deck {
                name: localised(&deck.name).to_owned(),
                cards: deck.cards.clone(),
            }),
        }
    }

    /// A starter deck stands in for one that the rule does not allow.
    pub(super) fn loadout(&self, config: &Config) -> Loadout {
        let cards = self.deck(config, self.pick).map(|deck| deck.cards);
        Loadout {
            cards: cards.filter(|cards| check_deck(config, cards).is_empty()),
        }
    }

    pub(super) fn remove(&mut self, index: usize) {
        if index < self.decks.len() {
            self.decks.remove(index);
        }
        self.pick = match self.pick {
            Pick::Own(own) if own == index => Pick::Random,
            Pick::Own(own) if own > index => Pick::Own(own - 1),
            pick => pick,
        };
    }
}

impl Deck {
    pub(super) fn rename(&mut self, name: &str) {
        self.name = name.trim().chars().take(LONGEST_NAME).collect();
    }

    pub(super) fn title(&self) -> String {
        match self.name.as_str() {
            "" => tf!("我的牌组", "My deck"),
            name => name.to_owned(),
        }
    }

    pub(super) fn copies(&self, id: CardId) -> usize {
        self.cards.iter().filter(|card| **card == id).count()
    }

    pub(super) fn has_room_for(&self, config: &Config, id: CardId) -> bool {
        self.cards.len() < config.numbers.deck_size.into()
            && self.copies(id) < config.numbers.copies.into()
            && config.card(id).is_some_and(|card| card.is_collectible())
    }

    pub(super) fn add(&mut self, config: &Config, id: CardId) {
        if self.has_room_for(config, id) {
            self.cards.push(id);
        }
    }

    pub(super) fn take(&mut self, id: CardId) {
        if let Some(place) = self.cards.iter().position(|card| *card == id) {
            self.cards.remove(place);
        }
    }

    /// Makes up the number from the starter deck that it is most like.
    pub(super) fn fill(&mut self, config: &Config) {
        let likeness = |cards: &[CardId]| cards.iter().filter(|id| self.cards.contains(id)).count();
        let nearest = config
            .decks
            .iter()
            .rev()
            .max_by_key(|deck| likeness(&deck.cards));
        for id in nearest.iter().flat_map(|deck| &deck.cards) {
            self.add(config, *id);
        }
    }

    /// The first thing that keeps it from being played.
    pub(super) fn fault(&self, config: &Config) -> Option<String> {
        let name = |id| words::card(config, id);
        Some(match *check_deck(config, &self.cards).first()? {
            DeckFault::UnknownCard(id) | DeckFault::NotCollectible(id) => {
                tf!("这个规则不能带{}", "This rule does not allow {}", name(id))
            }
            DeckFault::TooManyCopies(id) => tf!("{}带得太多", "Too many copies of {}", name(id)),
            DeckFault::WrongSize { wanted, found } => {
                match usize::from(wanted).checked_sub(found) {
                    Some(missing) => tf!("还差 {missing} 张", "Add {missing} more"),
                    None => tf!("多了 {} 张", "Take out {}", found - usize::from(wanted)),
                }
            }
        })
    }
}

/// Each card once, with its copies, cheapest first.
pub(super) fn counted(config: &Config, cards: &[CardId]) -> Vec<(CardId, usize)> {
    let order = |id: CardId| (config.card(id).map(|card| card.cost), id);
    let mut counts: Vec<(CardId, usize)> = Vec::new();
    for &id in cards {
        let place = counts.partition_point(|(other, _)| order(*other) < order(id));
        match counts.get_mut(place) {
            Some((other, copies)) if *other == id => *copies += 1,
            _ => counts.insert(place, (id, 1)),
        }
    }
    counts
}

/// The cards that a deck may hold, cheapest first.
pub(super) fn collectible(config: &Config) -> Vec<CardId> {
    let cards = config.cards().iter().filter(|card| card.is_collectible());
    let counts = counted(config, &Vec::from_iter(cards.map(|card| card.id)));
    counts.into_iter().map(|(id, _)| id).collect()
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::engine::Game;
    use paizhuo_shared::games::built_in_rules;
    use paizhuo_shared::games::generals::Generals;

    use super::*;

    fn config() -> Config {
        let rule = built_in_rules()
            .into_iter()
            .find(|rule| rule.game == Generals::ID);
        Generals::config(&rule.unwrap().config_json).unwrap()
    }

    #[test]
    fn any_start_is_filled_to_a_legal_deck_that_keeps_it() {
        let config = config();
        for start in collectible(&config).windows(9) {
            let mut deck = Deck::default();
            start
                .iter()
                .chain(start)
                .for_each(|id| deck.add(&config, *id));
            deck.fill(&config);
            assert_eq!(check_deck(&config, &deck.cards), []);
            assert!(start.iter().all(|id| deck.copies(*id) == 2));
        }
    }

    #[test]
    fn only_a_legal_deck_is_brought_and_the_pick_follows_it() {
        let config = config();
        let cards = config.decks[1].cards.clone();
        let whole = Deck {
            cards: cards.clone(),
            ..Deck::default()
        };
        let mut shelf = Shelf {
            decks: vec![Deck::default(), whole],
            pick: Pick::Own(0),
        };
        assert_eq!(shelf.loadout(&config).cards, None);
        shelf.pick = Pick::Own(1);
        shelf.remove(0);
        assert_eq!(shelf.loadout(&config).cards, Some(cards));
        shelf.remove(0);
        assert_eq!(shelf.pick, Pick::Random);
    }
}
