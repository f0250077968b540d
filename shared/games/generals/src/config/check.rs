//! Refuses a rule that could not be played, and names the key at fault.

use paizhuo_engine::{ConfigError, Json, Localised, read_config};
use serde::Deserialize;

use super::card_check::{self, Fault, named, within};
use super::{Config, Numbers};
use crate::{Card, Kind, check_deck};

const MOST_CARDS: i32 = 500;

pub(super) fn numbers(numbers: &Numbers) -> Result<(), ConfigError> {
    let (hand, morale) = (numbers.hand_limit.into(), numbers.morale_limit.into());
    let ranges: [(&str, i32, i32, i32); 13] = [
        ("lord_troops", numbers.lord_troops.into(), 1, 99),
        ("deck_size", numbers.deck_size.into(), 10, 60),
        ("copies", numbers.copies.into(), 1, 60),
        ("hand_limit", hand, 1, 10),
        ("first_hand", numbers.first_hand.into(), 0, hand),
        ("second_hand", numbers.second_hand.into(), 0, hand),
        ("slots", numbers.slots.into(), 1, 7),
        ("provisions_limit", numbers.provisions_limit.into(), 1, 20),
        ("morale_limit", morale, 1, 9),
        ("starting_morale", numbers.starting_morale.into(), 1, morale),
        ("high_morale", numbers.high_morale.into(), 1, morale),
        ("turn_seconds", numbers.turn_seconds.into(), 0, 3600),
        ("turn_limit", numbers.turn_limit.into(), 2, 500),
    ];
    for (key, number, least, most) in ranges {
        within(key, number, least, most).map_err(|fault| fault.inside("numbers"))?;
    }
    Ok(())
}

/// Reads and checks the cards, which keep the order that they were written in.
pub(super) fn cards(written: &[Json], numbers: &Numbers) -> Result<Vec<Card>, ConfigError> {
    within("cards", written.len() as i32, 1, MOST_CARDS)?;
    let blame = |place: usize, json: &Json, fault: Fault| {
        let Fault { key, cause } = fault.inside(&format!("cards[{place}]"));
        ConfigError::at(&key, format!("{}: {cause}", title(json)))
    };
    let mut cards: Vec<Card> = Vec::new();
    for (place, json) in written.iter().enumerate() {
        let card: Card = read_config(json).map_err(|error| {
            let key = error.path.trim_start_matches("config_json");
            let fault = Fault::new(key.trim_start_matches('.'), error.cause);
            blame(place, json, fault)
        })?;
        if cards.iter().any(|earlier| earlier.id == card.id) {
            let fault = Fault::new("id", "an earlier card has the same id");
            return Err(blame(place, json, fault));
        }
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

pub(super) fn hands_and_decks(config: &Config) -> Result<(), ConfigError> {
    let room = config.numbers.hand_limit - config.numbers.second_hand;
    let given = &config.second_player_cards;
    within("second_player_cards", given.len() as i32, 0, room.into())?;
    for (place, id) in given.iter().enumerate() {
        let key = format!("second_player_cards[{place}]");
        card_check::refers(&key, *id, config.cards(), &Kind::HELD)?;
    }
    within("decks", config.decks.len() as i32, 1, 20)?;
    for (place, deck) in config.decks.iter().enumerate() {
        named(&deck.name).map_err(|fault| fault.inside(&format!("decks[{place}]")))?;
        if let Some(fault) = check_deck(config, &deck.cards).first() {
            let cause = format!("deck {}: {fault}", deck.name.en);
            return Err(ConfigError::at(&format!("decks[{place}].cards"), cause));
        }
    }
    Ok(())
}
