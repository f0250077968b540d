//! How an action is judged, and that it is applied exactly once.

use serde_json::json;

use crate::harness::{ACTION, Game, Server, answer, at_once, items, with};

#[test]
fn faults_are_found_in_the_stated_order_and_change_nothing() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({}));
    let (dealer, state) = game.due().unwrap();
    let waiting = game.people.iter().find(|it| it.id != dealer.id).unwrap();
    let (stranger, before) = (server.guest(), game.states());
    let hand = items(&state["view"]["hand"]);
    let cards = "yrgw".chars().flat_map(|colour| {
        "AERHCP"
            .chars()
            .map(move |rank| json!(format!("{colour}{rank}")))
    });
    let not_held = cards.into_iter().find(|card| !hand.contains(card)).unwrap();

    // Each action has its own fault, and all of the later ones too.
    let illegal = with(
        &answer(&state),
        json!({"action_type": "play_cards", "action_data": {"cards": [not_held]}}),
    );
    let stale = with(&illegal, json!({"step": 77}));
    let lost = with(&stale, json!({"table_id": "nowhere"}));
    stranger
        .post(ACTION, with(&lost, json!({"action_id": "x".repeat(65)})))
        .is("400 bad_request");
    stranger
        .post(ACTION, lost)
        .is("404 not_found no_such_table");
    let message = stranger
        .post(ACTION, with(&stale, json!({"action_type": "fly"})))
        .is("400 bad_request");
    assert!(message.starts_with("action_type"), "{message}");
    let misspelt = with(&illegal, json!({"action_data": {"cards": ["zz"]}}));
    let message = dealer.post(ACTION, misspelt).is("400 bad_request");
    assert!(message.starts_with("action_data.cards"), "{message}");
    stranger.post(ACTION, stale.clone()).is("403 not_seated");
    waiting.post(ACTION, stale).is("409 stale_step");
    waiting
        .post(ACTION, illegal.clone())
        .is("409 not_your_turn");
    dealer
        .post(ACTION, illegal.clone())
        .is("422 illegal_action card_not_held");
    let surrender =
        json!({"action_type": "surrender", "action_data": {"round_id": state["round_id"]}});
    dealer
        .post(ACTION, with(&illegal, surrender))
        .is("422 illegal_action no_surrender");
    assert_eq!(game.states(), before);

    // A refused action has not used up its id.
    let legal = with(&answer(&state), json!({"action_id": illegal["action_id"]}));
    let after = dealer.post(ACTION, legal).ok();
    assert_ne!(after["step"], state["step"]);
}

#[test]
fn a_known_id_applies_nothing_in_a_later_round_or_after_a_restart() {
    let mut server = Server::start();
    let game = Game::started(&server, 4, json!({"rounds": 0}));
    let (sender, action) = game.step().unwrap();
    game.finish();
    game.ready();
    for _ in 0..2 {
        let before = game.states();
        assert_eq!(
            sender.post(ACTION, action.clone()).ok(),
            sender.state(&game.id)
        );
        let other = with(&action, json!({"action_type": "pass", "action_data": {}}));
        let message = sender.post(ACTION, other).is("400 bad_request");
        assert!(message.starts_with("action_id"), "{message}");
        assert_eq!(game.states(), before);
        server.restart();
    }
}

#[test]
fn an_id_belongs_to_one_user_and_one_sent_many_times_at_once_applies_once() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({}));
    let (first, state) = game.due().unwrap();
    let action = with(&answer(&state), json!({"action_id": "same", "step": null}));
    at_once(6, |_| first.post(ACTION, action.clone()).ok());
    let (second, state) = game.due().unwrap();
    second
        .post(ACTION, with(&answer(&state), json!({"action_id": "same"})))
        .ok();

    let record = game.finish();
    let same: Vec<_> = items(&record["actions"])
        .iter()
        .filter(|entry| entry["action_id"] == "same")
        .collect();
    assert_eq!(same.len(), 2);
    assert_ne!(same[0]["seat"], same[1]["seat"]);
}
