//! What a site's own server gets: locked tables, results and a ladder.

pub(crate) mod hooks;
pub(crate) mod receiver;

use serde_json::{Value, json};

use crate::harness::{
    Client, Game, Server, Socket, assert_contains, assert_has, each, items, string, wait_for,
    wait_until, with,
};
use crate::sites::Site;

const TABLES: &str = "/api/site/tables";
const DUEL: &str = "generals";

pub(crate) struct Club {
    site: Site,
    pub(crate) api: Client,
}

impl Club {
    pub(crate) fn new(server: &Server, name: &'static str) -> Self {
        let site = Site::issued(server, name);
        Self {
            api: site.server(server),
            site,
        }
    }

    fn member(&self, server: &Server, sub: &str) -> Client {
        self.site.user(server, json!({"sub": sub}))
    }

    /// A rated duel, but for `changes`.
    fn pair(&self, server: &Server, subs: &[&str], changes: Value) -> Game {
        let seats = Vec::from_iter(
            subs.iter()
                .map(|sub| json!({"sub": sub, "name": sub.to_uppercase()})),
        );
        let usual = json!({"rule_id": DUEL, "seats": seats, "rated": true, "pace": "instant"});
        let table = self.api.post(TABLES, with(&usual, changes)).ok();
        let people = subs.iter().map(|sub| self.member(server, sub)).collect();
        Game {
            id: string(&table["id"]),
            people,
        }
    }

    /// Has the second surrender to the first, and gives the round's id.
    pub(crate) fn duel(&self, server: &Server, subs: [&str; 2]) -> Value {
        let game = self.pair(server, &subs, json!({}));
        game.ready();
        let round = game.round();
        let surrender = json!({"table_id": game.id, "action_type": "surrender", "action_data": {"round_id": round}});
        game.people[1].post("/api/game/action", surrender).ok();
        round
    }

    fn results(&self, query: &str) -> Value {
        self.api.get(&format!("/api/site/results?{query}")).ok()
    }

    fn only_result(&self) -> Value {
        wait_for("a result", || {
            items(&self.results("")["items"]).first().cloned()
        })
    }
}

#[test]
fn results_are_listed_from_a_cursor_by_member_and_by_rule_and_move_only_the_site_s_ladder() {
    let server = Server::start();
    let club = Club::new(&server, "club");
    let rounds = [["a", "b"], ["a", "c"], ["c", "b"]].map(|subs| club.duel(&server, subs));
    let first = club.results("perPage=2");
    assert_has(&first, json!({"cursor": 2, "more": true}));
    assert_has(
        &first["items"][0],
        json!({"round_id": rounds[0], "rule_id": DUEL, "locked": true, "goes_on": false}),
    );
    assert_eq!(
        each(&first["items"][0]["players"], "sub"),
        json!(["a", "b"])
    );
    assert_eq!(first["items"][0]["outcome"]["winners"], json!([0]));
    for (query, expected) in [
        ("after=2", json!([3])),
        ("after=3", json!([])),
        ("sub=b", json!([1, 3])),
        ("sub=b&after=1&rule=Generals", json!([3])),
        ("rule=tactics", json!([])),
    ] {
        assert_eq!(
            each(&club.results(query)["items"], "cursor"),
            expected,
            "{query}"
        );
    }
    assert_has(
        &club.results("after=3"),
        json!({"cursor": 3, "more": false}),
    );

    let ladder = club.api.get("/api/site/ladders/generals").ok()["items"].take();
    assert_eq!(each(&ladder, "sub"), json!(["a", "c", "b"]));
    assert_eq!(
        ladder[0]["rating"]["value"],
        first["items"][1]["players"][0]["rating"]["after"]
    );
    let seen = club
        .member(&server, "c")
        .get("/api/users/me/ladders/generals")
        .ok()["items"]
        .take();
    assert_eq!(
        (each(&seen, "nickname"), each(&seen, "sub")),
        (json!(["A", "C", "B"]), json!([null, "c", null]))
    );
    assert!(server.sql("SELECT rule_id FROM ratings").is_empty());
}

#[test]
fn a_table_that_cannot_be_is_refused_with_its_cause_and_makes_no_user() {
    let server = Server::with(&["--tables-per-site=1"]);
    let club = Club::new(&server, "club");
    let usual = json!({"rule_id": DUEL, "seats": [{"sub": 1}, {"sub": "2"}], "rated": true});
    for (changes, cause) in [
        (json!({"seats": [{"sub": 1}]}), "seats: expected 2"),
        (
            json!({"seats": [{"sub": 1}, {"sub": "1"}]}),
            "seats[1]: that member",
        ),
        (
            json!({"seats": [{"sub": 1}, {"sub": 1.5}]}),
            "seats[1]: `sub`",
        ),
        (json!({"seats": [{"sub": 1}, {}]}), "either"),
        (json!({"seats": [{"sub": 1}, {"bot": "easy"}]}), "no bots"),
        (
            json!({"seats": [{"bot": "easy"}, {"bot": "easy"}], "rated": false}),
            "a member's",
        ),
        (json!({"allow": ["cheat"]}), "allow"),
        (json!({"forfeit_at": 1_900_000_000}), "milliseconds"),
        (json!({"forfeit_seconds": 0}), "forfeit_seconds"),
        (json!({"rounds": 1_000_000}), "rounds"),
    ] {
        let answer = club.api.post(TABLES, with(&usual, changes));
        assert_eq!(answer.status, 400, "{cause}");
        assert_contains(&answer.text, cause);
    }
    assert!(server.sql("SELECT id FROM users").is_empty());
    let id = string(&club.api.post(TABLES, usual.clone()).ok()["id"]);
    club.api
        .post(TABLES, usual.clone())
        .is("429 rate_limited too_many_tables");
    club.api.delete(&format!("{TABLES}/{id}")).ok();
    club.api.post(TABLES, usual).ok();
}

#[test]
fn only_its_site_can_end_a_locked_table_and_nobody_else_gets_anything_of_the_site_s() {
    let server = Server::start();
    let (club, rival) = (Club::new(&server, "club"), Club::new(&server, "rival"));
    club.duel(&server, ["a", "b"]);
    let game = club.pair(&server, &["a", "b"], json!({}));
    game.ask(0, "remove", json!({"seat": 1}))
        .is("403 forbidden locked_table");
    (game.people[0].configure(&game.id, json!({"turn_seconds": 1})))
        .is("403 forbidden locked_table");
    game.ready();
    let (path, namesake) = (format!("{TABLES}/{}", game.id), rival.member(&server, "a"));
    for stranger in [&server.guest(), &namesake] {
        for route in ["game/state/ID", "game/moves/ID", "tables/ID/rounds"] {
            stranger
                .get(&format!("/api/{}", route.replace("ID", &game.id)))
                .is("403 forbidden members_only");
        }
        stranger
            .ask(&game.id, "join", json!({}))
            .is("403 forbidden members_only");
        stranger
            .ask(&game.id, "chat", json!({"text": "hi"}))
            .is("403 forbidden members_only");
        let mut socket = Socket::welcomed(stranger);
        socket.send(json!({"type": "subscribe", "channel": format!("tables:{}:actions", game.id)}));
        assert_eq!(socket.until("error")["reason"], "members_only");
    }
    assert_eq!(
        club.member(&server, "c").state(&game.id)["seat"],
        Value::Null
    );
    for answer in [rival.api.get(&path), rival.api.delete(&path)] {
        answer.is("404 not_found no_such_table");
    }
    for list in ["results", "results?sub=a", "tables", "ladders/generals"] {
        let list = format!("/api/site/{list}");
        assert_ne!(club.api.get(&list).ok()["items"], json!([]), "{list}");
        assert_eq!(rival.api.get(&list).ok()["items"], json!([]), "{list}");
        for impostor in [
            rival.site.caller(
                &server,
                json!({"iss": "club", "sub": null, "scope": "site"}),
            ),
            club.site.caller(&server, json!({"scope": "site"})),
            club.site.caller(&server, json!({"sub": null})),
            game.people[0].clone(),
        ] {
            impostor
                .get(&list)
                .is("401 unauthenticated site_token_invalid");
        }
    }
    assert_eq!(
        namesake.get("/api/users/me/ladders/generals").ok()["items"],
        json!([])
    );

    club.api.delete(&path).ok();
    let last = club.results("after=1")["items"][0].take();
    assert_eq!(
        json!([last["outcome"]["ending"], last["goes_on"]]),
        json!(["void", false])
    );
    club.api.get(&path).is("404 not_found table_closed");
}

#[test]
fn at_a_shared_table_each_site_learns_only_its_own_users_even_one_who_was_deleted_in_mid_round() {
    let server = Server::start();
    let (club, rival) = (Club::new(&server, "club"), Club::new(&server, "rival"));
    let people = vec![
        club.member(&server, "ours"),
        rival.member(&server, "theirs"),
        server.guest(),
    ];
    let game = Game {
        id: people[0].open(json!({"turn_seconds": 0})),
        people,
    };
    (1..3).for_each(|seat| _ = game.ask(seat, "join", json!({})).ok());
    game.ask(0, "bots", json!({"level": "random"})).ok();
    game.ready();
    game.ask(2, "pause", json!({"on": true})).ok();
    game.people[1].post("/api/users/me/delete", json!({})).ok();
    game.ask(2, "pause", json!({"on": false})).ok();
    (game.people[2].post(&format!("/api/tables/{}/leave", game.id), json!({}))).ok();
    game.people[0].post("/api/users/me/delete", json!({})).ok();
    for (site, subs) in [
        (&club, json!(["ours", null, null, null])),
        (&rival, json!([null, "theirs", null, null])),
    ] {
        let result = site.only_result();
        assert_eq!(
            (each(&result["players"], "sub"), &result["locked"]),
            (subs, &json!(false))
        );
        assert_eq!(
            each(&result["players"], "bot"),
            json!([false, false, false, true])
        );
        assert_eq!(result["players"][1]["absent"], "left");
    }
}

#[test]
fn a_member_who_deletes_themselves_keeps_their_loss_and_their_rating() {
    let server = Server::start();
    let club = Club::new(&server, "club");
    let game = club.pair(&server, &["a", "b"], json!({}));
    game.people[1].post("/api/users/me/delete", json!({})).ok();
    let loser = club.results("sub=b")["items"][0]["players"][1].take();
    assert_has(&loser, json!({"sub": "b", "absent": "left"}));
    club.duel(&server, ["b", "a"]);
    assert_eq!(
        club.results("after=1")["items"][0]["players"][0]["rating"]["before"],
        loser["rating"]["after"]
    );
}

#[test]
fn a_member_who_never_comes_forfeits_across_a_restart() {
    let mut server = Server::start();
    let club = Club::new(&server, "club");
    let soon = jiff::Timestamp::now().as_millisecond() + 8000;
    let game = club.pair(
        &server,
        &["a", "b"],
        json!({"forfeit_at": soon, "forfeit_seconds": 1}),
    );
    game.ask(1, "ready", json!({})).ok();
    server.restart();
    let result = club.only_result();
    assert_eq!(
        (
            each(&result["players"], "absent"),
            &result["outcome"]["winners"]
        ),
        (json!(["forfeited", null]), &json!([1]))
    );
    assert!(result["ended"].as_i64() >= Some(soon));
    server.verify(&server.anonymous().record(&result["round_id"]).ok());
}

#[test]
fn a_result_says_whose_clock_ran_out_and_where_a_bot_played() {
    let server = Server::start();
    let club = Club::new(&server, "club");
    let game = club.pair(
        &server,
        &["a", "b"],
        json!({"turn_seconds": 1, "allow": ["autoplay"]}),
    );
    game.ready();
    game.autoplay(0);
    wait_until("a time-out", || {
        let mut entries = server.stored_entries().into_iter();
        entries.any(|it| json!([it.by, it.seat]) == json!(["timeout", 1]))
    });
    game.autoplay(1);
    let result = club.only_result();
    let record = server.anonymous().record(&result["round_id"]).ok();
    let late = items(&record["actions"])
        .iter()
        .filter(|it| it["by"] == "timeout" && it["seat"] == 1);
    assert_has(&result["players"][1], json!({"timeouts": late.count()}));
    assert_eq!(result["players"][0]["absent"], "bot_played");
}

#[test]
fn verify_passes_a_record_with_other_names_and_says_that_it_proves_none() {
    let server = Server::start();
    let round = Club::new(&server, "club").duel(&server, ["a", "b"]);
    let mut record = server.anonymous().record(&round).ok();
    record["players"] = json!(["B", "A"]);
    let file = server.path("swapped.json");
    std::fs::write(&file, record.to_string()).unwrap();
    let output = server.output_of(&["verify", file.to_str().unwrap()]);
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_contains(&printed, "not verified: who played. The names");
}
