//! An account that is deleted while it does something else leaves nothing behind.

use serde_json::json;

use crate::harness::{Game, Server, TABLES, each, wait_until};

const DELETE: &str = "/api/users/me/delete";

fn rows_of_nobody(server: &Server, table: &str) -> Vec<String> {
    server.sql(&format!(
        "SELECT user_id FROM {table} WHERE user_id NOT IN (SELECT id FROM users)"
    ))
}

#[test]
fn a_round_that_ends_after_its_player_has_gone_is_in_nobody_s_history() {
    let server = Server::start();
    let mut game = Game::started(&server, 2, json!({}));
    game.people.pop().unwrap().post(DELETE, json!({})).ok();
    assert_eq!(game.finish()["players"][1], "—");
    assert_eq!(
        json!(server.sql("SELECT user_id FROM round_players")),
        json!([game.people[0].id])
    );
}

#[test]
fn joining_while_being_deleted_leaves_no_ghost() {
    let server = Server::start();
    let owner = server.guest();
    for _ in 0..20 {
        let (table, leaver) = (owner.open(json!({})), server.guest());
        std::thread::scope(|scope| {
            scope.spawn(|| leaver.ask(&table, "join", json!({})));
            scope.spawn(|| leaver.post(TABLES, json!({"rule_id": "four-color"})));
            leaver.post(DELETE, json!({})).ok();
        });
        let seated = each(&owner.table(&table)["players"], "user_id");
        assert_eq!(seated, json!([owner.id]));
    }
    wait_until("the last rows to go", || {
        rows_of_nobody(&server, "table_members").is_empty()
    });
}

#[test]
fn a_ghost_that_was_stored_earlier_leaves_when_its_table_loads() {
    let mut server = Server::start();
    let game = Game::seated(&server, 2, json!({}));
    server.kill();
    let ghost = game.people[0].id_text();
    server.sql(&format!("DELETE FROM users WHERE id = '{ghost}'"));
    server.run();
    let table = game.people[1].table(&game.id);
    assert_eq!(table["owner"], game.people[1].id);
    assert_eq!(each(&table["players"], "seat"), json!([1, 2, 3]));
    assert_eq!(rows_of_nobody(&server, "table_members"), [""; 0]);
}
