//! What a round on the server pays, the loadouts that it takes, and the leaderboards.

use std::time::Duration;

use super::*;
use crate::harness::{ACTION, Game, each, items};

/// The second player's surrender of a fresh duel.
fn surrender(game: &Game) -> Value {
    game.ready();
    let round = &game.states()[1]["round_id"];
    json!({"table_id": game.id, "action_type": "surrender", "action_data": {"round_id": round}, "action_id": round})
}

fn quick_duels(server: &Server, admin: &Client) -> Game {
    admin.edit_economy(|economy| economy["rounds"]["least_actions"] = 0.into());
    Game::seated(server, 2, json!({"rule_id": DUEL, "rounds": 0}))
}

#[test]
fn killing_the_server_at_a_rounds_end_pays_once() {
    let mut server = server(&[]);
    let game = quick_duels(&server, &server.admin());
    let (winner, loser) = (&game.people[0], &game.people[1]);

    // The action is written after the pay, so this fails the transaction with the pay in it.
    let last = surrender(&game);
    server.fail_actions();
    loser
        .post(ACTION, last.clone())
        .is("503 unavailable storage");
    server.kill();
    server.mend();
    server.run();
    assert_eq!(winner.profile()["gold"], 0);
    loser.post(ACTION, last).ok();

    // From before the request arrives to after it is answered.
    for (rounds, micros) in (2..).zip([0, 1_000, 2_000, 4_000, 8_000, 16_000, 200_000]) {
        let last = surrender(&game);
        std::thread::scope(|scope| {
            scope.spawn(|| drop(loser.try_send("POST", ACTION, &[], last.to_string().as_bytes())));
            std::thread::sleep(Duration::from_micros(micros));
            server.kill();
        });
        server.run();
        loser.post(ACTION, last).ok();
        assert_eq!(winner.profile()["gold"], 40 * rounds);
    }
    assert_eq!((winner.ledger().len(), loser.ledger().len()), (16, 0));
    let boards = winner.get("/api/leaderboards/backpack").ok();
    assert_eq!(boards["people"]["me"]["score"], 8 * 30);
}

#[test]
fn a_round_against_bots_costs_stamina_and_a_leaver_or_a_broken_profile_holds_nothing_up() {
    let server = server(&[]);
    let alone = Game::started(&server, 1, json!({}));
    let record = alone.finish();
    let profile = alone.people[0].profile();
    assert_eq!(profile["last_round"]["commitment"], record["commitment"]);
    assert_eq!(profile["stamina"]["amount"], 28);
    assert_eq!(alone.people[0].ledger().last().unwrap()["cause"], "round");

    let mut game = Game::started(&server, 3, json!({}));
    let leaver = game.people.pop().unwrap();
    leaver.tell(&game.id, "leave");
    let broken = game.people[1].id_text();
    server.sql(&format!(
        "INSERT INTO profiles VALUES ('{broken}', 1, 'damaged')"
    ));
    game.finish();
    assert_eq!(leaver.profile()["version"], 0);
    let profile = game.people[0].profile();
    assert_eq!(profile["stamina"]["amount"], 30);
    assert_eq!(profile["lifetime"]["rounds"], 1);
    let boards = leaver.get("/api/leaderboards/four-color").ok();
    for (board, user) in [("people", &game.people[0]), ("bots", &alone.people[0])] {
        assert_eq!(each(&boards[board]["top"], "user_id"), json!([user.id]));
    }
}

#[test]
fn a_long_board_ranks_ties_alike_and_leaves_the_banned_out() {
    let server = server(&[]);
    let me = server.guest();
    // Two users at each score from 1 to 60, one of the best banned, and the caller at 10.
    server.sql(&format!(
        "WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 121)
         INSERT INTO users (id, nickname, banned, created_at, seen_at) SELECT i, 'Mei', i = 121, 0, 9e15 FROM n;
         INSERT INTO points (rule_id, board, user_id, points, rounds)
         SELECT 'four-color', 'people', id, CASE id WHEN '{}' THEN 10 ELSE CAST(id AS INTEGER) / 2 END, 1 FROM users",
        me.id_text()
    ));
    let board = &me.get("/api/leaderboards/four-color").ok()["people"];
    assert_eq!(
        each(&board["top"], "rank").as_array().unwrap()[..4],
        [1, 2, 2, 4]
    );
    assert_eq!(board["me"]["rank"], 100);
    assert_eq!(board["me"]["score"], 10);
    assert_eq!(board["total"], 120);
}

#[test]
fn a_loadout_is_held_to_the_profile_and_follows_it_at_once() {
    let server = server(&[]);
    let game = Game::seated(&server, 1, json!({"rule_id": DUEL}));
    let user = &game.people[0];
    let ready = || game.ask(0, "ready", json!({"loadout": duel_loadout("scout", 1)}));
    let gift = json!({"gold": 240, "shards": {DAGGER: 3, "backpack.scout": 4}});
    server.admin().grant(user, gift);
    ready().is("422 illegal_action locked");
    user.operate(json!({"raise": {"gear": "backpack.scout", "level": 0}}));
    ready().is("422 illegal_action level_not_reached");
    user.operate(json!({"raise": {"gear": DAGGER, "level": 1}}));
    assert_eq!(ready().ok()["status"], "playing");
}

#[test]
fn one_answer_has_the_top_list_my_place_and_the_total() {
    let server = server(&[]);
    let me = server.named("Mei");
    server.sql(&format!(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 60) \
         INSERT INTO users (id, nickname, created_at, seen_at, banned) SELECT 'u' || i, 'Player ' || i, i, 9e15, i = 60 FROM n; \
         INSERT INTO ratings SELECT 'backpack', id, 1500 + CASE WHEN created_at < 58 THEN created_at ELSE 58 END, 80, 3 FROM users WHERE nickname <> 'Mei'; \
         INSERT INTO ratings VALUES ('backpack', '{}', 1400.6, 80, 1)",
        me.id_text()
    ));
    let board = me.get("/api/leaderboards/backpack").ok()["rating"].take();
    let top = items(&board["top"]);
    assert_eq!((top.len(), &board["total"]), (50, &json!(60)));
    assert_eq!(each(&json!(top[..3]), "rank"), json!([1, 1, 3]));
    assert_eq!(top[2]["nickname"], "Player 57");
    let mine = json!({"rank": 60, "user_id": me.id, "nickname": "Mei", "score": 1401, "rounds": 1});
    assert_eq!(board["me"], mine);
    let stranger = server.anonymous();
    assert_eq!(
        stranger.get("/api/leaderboards/backpack").ok()["rating"]["me"],
        Value::Null
    );
    stranger
        .get("/api/leaderboards/chess")
        .is("404 not_found no_such_rule");
}
