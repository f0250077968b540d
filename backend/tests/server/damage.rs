//! A zeroed page of the database costs the rounds that were on it, and nothing else.

use serde_json::{Value, json};

use crate::harness::{Game, Server, each, items};

const PAGE_BYTES: usize = 4096;
/// The first byte of a page of rows. Another kind may still hold a copy of one.
const TABLE_LEAF: u8 = 13;

struct Played {
    server: Server,
    game: Game,
    /// Of the three finished rounds, and the one in play.
    rounds: Vec<Value>,
}

fn played() -> Played {
    let played = played_last();
    // So that none of its pages is the one to which new rows go.
    for _ in 0..3 {
        Game::started(&played.server, 1, json!({})).leave_to_bots();
        Game::started(&played.server, 4, json!({}));
    }
    played
}

fn played_last() -> Played {
    let server = Server::start_on_file();
    let game = Game::seated(&server, 4, json!({"rounds": 0}));
    // People open each round, which makes its log longer than a page.
    let begin = || {
        game.ready();
        (0..50).for_each(|_| drop(game.step()));
    };
    for _ in 0..3 {
        begin();
        game.leave_to_bots();
        game.autoplay_all(false);
    }
    begin();
    let rounds = items(&game.rounds()).to_vec();
    Played {
        server,
        game,
        rounds,
    }
}

impl Played {
    /// Zeroes the pages that hold the bytes which `query` finds, with `ROUND` for a round's id.
    fn zero(&mut self, round: usize, query: &str) {
        let query = query.replace("ROUND", self.rounds[round].as_str().unwrap());
        self.server.stop();
        self.server.spread_rounds();
        let bytes = hex::decode(self.server.sql(&query).remove(0)).unwrap();
        let path = self.server.path("data/paizhuo.db");
        let mut file = std::fs::read(&path).unwrap();
        let holds = |page: &&mut [u8]| page.windows(bytes.len()).any(|it| it == bytes);
        let pages = file.chunks_mut(PAGE_BYTES);
        let pages = pages.filter(|page| page[0] == TABLE_LEAF).filter(holds);
        assert_ne!(pages.map(|page| page.fill(0)).count(), 0);
        std::fs::write(path, file).unwrap();
        self.server.run();
    }

    #[track_caller]
    fn assert_only_this_is_lost(&self, lost: usize) {
        let (game, people) = (&self.game, &self.game.people);
        people[0]
            .record(&self.rounds[lost])
            .is("404 not_found round_damaged");
        self.server.verify(&people[0].record(&self.rounds[2]).ok());
        assert!(items(&game.rounds()).contains(&self.rounds[2]));
        let history = people[0].ids("/api/users/me/rounds");
        assert!(history.as_array().unwrap().contains(&self.rounds[2]));
        people[0].get("/api/users/me/export").ok();
        let log = self.server.log();
        assert!(log.contains(&game.id) && log.contains(self.rounds[lost].as_str().unwrap()));

        people[1].tell(&game.id, "leave");
        people[2].post("/api/users/me/delete", json!({})).ok();
        assert_eq!(people[0].record(&self.rounds[2]).ok()["players"][2], "—");
        assert_eq!(game.players("bot"), json!([false, true, true, false]));
    }
}

const AN_ACTION: &str = "SELECT hex(substr(packed, 1, 100)) FROM packed_logs WHERE round_id = 'ROUND' \
    UNION ALL SELECT hex(substr(lines, 1, 64)) FROM open_logs WHERE round_id = 'ROUND'";
const ITS_ROW: &str = "SELECT hex(id || table_id) FROM game_states WHERE id = 'ROUND'";

#[test]
fn an_old_round_s_damage_leaves_the_round_in_play_as_it_was() {
    for place in [AN_ACTION, ITS_ROW] {
        let mut played = played();
        let before = played.game.states();
        played.zero(0, place);
        assert_eq!(played.game.states(), before);
        // An action that is sent twice is still applied once.
        let (person, action) = played.game.step().unwrap();
        person.post(crate::harness::ACTION, action).ok();
        played.server.verify(&played.game.leave_to_bots());
        played.assert_only_this_is_lost(0);
    }
}

#[test]
fn damage_to_the_round_in_play_voids_it_and_the_table_keeps_its_seats_and_totals() {
    let mut played = played();
    let table = played.game.table();
    let step = played.game.states()[0]["step"].as_u64();
    played.zero(3, AN_ACTION);
    let (game, state) = (&played.game, &played.game.states()[0]);
    assert_eq!(state["outcome"]["ending"], "void");
    assert!(state["step"].as_u64() > step);
    assert_eq!(game.table()["voided"], "damage");
    for field in ["user_id", "score"] {
        assert_eq!(game.players(field), each(&table["players"], field));
    }
    game.ready();
    played.server.verify(&game.leave_to_bots());
    played.assert_only_this_is_lost(3);
}

#[test]
fn a_table_outlives_the_row_of_its_last_round() {
    let mut played = played();
    let step = played.game.states()[0]["step"].as_u64();
    played.zero(3, ITS_ROW);
    assert_eq!(played.game.table()["voided"], "damage");
    played.game.ready();
    assert!(played.game.states()[0]["step"].as_u64() > step);
    played.server.verify(&played.game.leave_to_bots());
    played.game.people[1].tell(&played.game.id, "leave");
}

/// The server must ask for it, and not be ready meanwhile.
fn follow_the_remedy(server: &mut Server) {
    server.await_log("`paizhuo restore`");
    assert_eq!(server.anonymous().get("/readyz").status, 503);
    server.kill();
    server.output_of(&["backup", "copy.db"]);
    server.operate(&["restore", "copy.db", "--replace"]);
    server.run();
}

#[test]
fn damage_where_new_rows_go_fails_readiness_and_the_logged_remedy_mends_it() {
    let mut played = played_last();
    let newest = "SELECT hex(substr(lines, 1, 64)) FROM open_logs ORDER BY rowid DESC LIMIT 1";
    played.zero(3, newest);
    let (server, game) = (&mut played.server, &played.game);
    assert_eq!(game.table()["voided"], "damage");
    game.ready();
    let dealt = game.states();
    follow_the_remedy(server);
    assert_eq!(game.states(), dealt);
    server.verify(&game.leave_to_bots());
    server.anonymous().get("/readyz").ok();
}

#[test]
fn damage_where_rounds_are_packed_fails_readiness_and_costs_no_later_round() {
    let Played {
        mut server, game, ..
    } = played_last();
    let before = game.states();
    server.stop();
    let index = "SELECT CAST(rootpage AS TEXT) FROM sqlite_schema WHERE name = 'sqlite_autoindex_packed_logs_1'";
    let page: usize = server.sql(index)[0].parse().unwrap();
    let mut file = std::fs::read(server.path("data/paizhuo.db")).unwrap();
    file[(page - 1) * PAGE_BYTES..][..PAGE_BYTES].fill(0);
    std::fs::write(server.path("data/paizhuo.db"), file).unwrap();
    server.run();
    assert_eq!(game.states(), before);

    let (round, record) = (game.round(), game.leave_to_bots());
    follow_the_remedy(&mut server);
    assert_eq!(game.people[0].record(&round).ok(), record);
    server.verify(&record);
    server.anonymous().get("/readyz").ok();
}
