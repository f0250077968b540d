//! Refuses a rule that could not be played, and names the key at fault.

use paizhuo_engine::{Checked, ConfigError, Json, Localised, read_config, require, within};
use serde::Deserialize;

use super::card_check::{self, named};
use super::{Config, Numbers};
use crate::{Card, Kind, check_deck};

const MOST_CARDS: usize = 500;

pub(super) fn numbers(numbers: &Numbers) -> Checked {
    let (hand, morale) = (numbers.hand_limit, numbers.morale_limit);
    within("lord_troops", numbers.lord_troops, 1, 99)?;
    within("deck_size", numbers.deck_size, 10, 60)?;
    within("copies", numbers.copies, 1, 60)?;
    within("hand_limit", hand, 1, 10)?;
    within("first_hand", numbers.first_hand, 0, hand)?;
    within("second_hand", numbers.second_hand, 0, hand)?;
    within("slots", numbers.slots, 1, 7)?;
    within("provisions_limit", numbers.provisions_limit, 1, 20)?;
    within("morale_limit", morale, 1, 9)?;
    within("starting_morale", numbers.starting_morale, 1, morale)?;
    within("high_morale", numbers.high_morale, 1, morale)?;
    within("turn_seconds", usize::from(numbers.turn_seconds), 0, 3600)?;
    within("turn_limit", usize::from(numbers.turn_limit), 2, 500)
}

/// Reads and checks the cards, which keep the order that they were written in.
pub(super) fn cards(written: &[Json], numbers: &Numbers) -> Result<Vec<Card>, ConfigError> {
    within("cards", written.len(), 1, MOST_CARDS)?;
    let blame = |place: usize, json: &Json, mut fault: ConfigError| {
        fault.cause = format!("{}: {}", title(json), fault.cause);
        fault.inside(&format!("cards[{place}]"))
    };
    let mut cards: Vec<Card> = Vec::new();
    for (place, json) in written.iter().enumerate() {
        let blame = |fault| blame(place, json, fault);
        let card: Card = read_config(json).map_err(blame)?;
        let is_new = cards.iter().all(|earlier| earlier.id != card.id);
        require(is_new, "id", "an earlier card has the same id").map_err(blame)?;
        cards.push(card);
    }
    for (place, (card, json)) in cards.iter().zip(written).enumerate() {
        card_check::card(card, &cards, numbers).map_err(|fault| blame(place, json, fault))?;
    }
    Ok(cards)
}

/// As much of a card's id and name as can be read, however wrong the rest is.
fn title(card: &Json) -> String {
    #[derive(Default, Deserialize)]
    struct Heading {
        id: Option<Json>,
        name: Option<Json>,
    }
    let Heading { id, name } = card.parse().unwrap_or_default();
    let id = id.and_then(|id| Some(id.parse::<String>().ok()?.trim().to_owned()));
    let name = name.and_then(|name| name.parse::<Localised>().ok());
    match (id, name) {
        (Some(id), Some(Localised { zh, en })) => format!("card {id} ({zh}, {en})"),
        (None, Some(Localised { zh, en })) => format!("card {zh} ({en})"),
        (Some(id), None) => format!("card {id}"),
        (None, None) => "a card with no id".to_owned(),
    }
}

pub(super) fn hands_and_decks(config: &Config) -> Checked {
    let room = config.numbers.hand_limit - config.numbers.second_hand;
    let given = &config.second_player_cards;
    within("second_player_cards", given.len(), 0, room.into())?;
    for (place, id) in given.iter().enumerate() {
        let key = format!("second_player_cards[{place}]");
        card_check::refers(&key, *id, config.cards(), &Kind::HELD)?;
    }
    within("decks", config.decks.len(), 1, 20)?;
    for (place, deck) in config.decks.iter().enumerate() {
        named(&deck.name).map_err(|fault| fault.inside(&format!("decks[{place}]")))?;
        if let Some(fault) = check_deck(config, &deck.cards).first() {
            let cause = format!("deck {}: {fault}", deck.name.en);
            return Err(ConfigError::at(&format!("decks[{place}].cards"), cause));
        }
    }
    Ok(())
}
