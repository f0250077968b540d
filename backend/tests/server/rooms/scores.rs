//! A room's score sheet.

use serde_json::{Value, json};

use super::{QUICK, Room};
use crate::harness::{Server, assert_has, each, items, string, wait_until};

fn points(room: &Room, query: &str) -> Value {
    let lines = room.get(1, &format!("/scores?{query}")).ok()["items"].take();
    items(&lines)
        .iter()
        .map(|it| (string(&it["nickname"]), it["points"].clone()))
        .collect()
}

#[test]
fn a_round_counts_once_in_the_commit_that_ends_it() {
    let mut server = Server::start();
    let room = Room::named(&server, &["A", "B"]);
    server.fail_last_actions();
    let game = room.game(&[0, 1], json!({}));
    game.autoplay_all(true);
    server.await_log("the disk is full");
    assert_eq!(points(&room, ""), json!({}));
    server.kill();
    server.mend();
    server.run();
    let record = game.record_at_end();
    server.restart();

    let (scores, winners) = (
        &record["outcome"]["scores"],
        items(&record["outcome"]["winners"]),
    );
    let tonight = string(&room.get(0, "").ok()["tonight"]);
    let sheet = room
        .get(
            1,
            &format!("/sheet?from={tonight}&to={tonight}&rule={QUICK}"),
        )
        .ok();
    for (seat, person) in room.people.iter().enumerate() {
        let line = items(&sheet["lines"])
            .iter()
            .find(|it| it["user_id"] == person.id)
            .unwrap();
        let figures = json!({"rounds": 1, "wins": u8::from(winners.contains(&json!(seat))), "points": scores[seat]});
        assert_has(line, figures.clone());
        assert_has(&line["games"][0], figures);
    }
    assert_eq!(sheet["bots"], scores[2]);
    assert_eq!(points(&room, "rule=tactics"), json!({}));
    let rounds = room
        .get(1, &format!("/rounds?user={}", room.people[1].id_text()))
        .ok();
    assert_has(
        &rounds["items"][0],
        json!({"id": game.round(), "date": tonight, "has_record": true, "entered_by": null}),
    );
}

#[test]
fn any_span_adds_up_its_own_evenings() {
    let server = Server::start();
    let room = Room::named(&server, &["A", "B"]);
    let dates = [
        "2021-12-31",
        "2022-01-01",
        "2023-06-15",
        "2025-01-31",
        "2025-02-01",
        "2025-02-28",
    ];
    for (place, date) in dates.into_iter().enumerate() {
        room.enter(Some(date), &[1 << place, -(1 << place)]).ok();
    }
    for (query, sum) in [
        ("", 63),
        ("from=2022-01-01", 62),
        ("to=2025-01-31", 15),
        ("from=2021-12-31&to=2025-02-27", 31),
        ("from=2025/2/1&to=2025/2/1", 16),
    ] {
        assert_eq!(
            points(&room, query),
            json!({"A": sum, "B": -sum}),
            "{query}"
        );
    }
    for (query, steps, running) in [
        (
            "",
            json!(["2021", "2022", "2023", "2025"]),
            json!([0, 1, 3, 7, 63]),
        ),
        (
            "from=2023-01-01",
            json!(["2023-06", "2025-01", "2025-02"]),
            json!([0, 4, 12, 60]),
        ),
        (
            "from=2025-02-01",
            json!(["2025-02-01", "2025-02-28"]),
            json!([0, 16, 48]),
        ),
    ] {
        let chart = room.get(1, &format!("/sheet?{query}")).ok()["chart"].take();
        assert_eq!(
            (&chart["steps"], &chart["running"][0]),
            (&steps, &running),
            "{query}"
        );
    }
    room.get(1, "/scores?from=31/1/2025")
        .is("400 bad_request date_invalid");
    room.get(1, "/scores?from=2025-02-02&to=2025-02-01")
        .is("400 bad_request span_reversed");
    room.enter(Some("2999-01-01"), &[1, -1])
        .is("400 bad_request date_ahead");
}

#[test]
fn an_evening_is_dated_in_the_room_s_own_time_zone() {
    let server = Server::start();
    let room = Room::named(&server, &["A", "B"]);
    // They are 25 hours apart.
    let dates = ["Pacific/Pago_Pago", "Pacific/Kiritimati"].map(|zone| {
        room.people[0]
            .patch(&room.path(""), json!({"time_zone": zone}))
            .ok();
        string(&room.game(&[0], json!({})).leave_to_bots()["outcome"]["ending"]);
        string(&room.get(0, "/rounds").ok()["items"][0]["date"])
    });
    assert!(dates[0] < dates[1], "{dates:?}");
}

#[test]
fn a_keeper_enters_and_strikes_rounds_and_the_sheet_says_who_did() {
    let server = Server::start();
    let room = Room::named(&server, &["A", "B", "C", "D", "E"]);
    room.enter(None, &[5]).is("400 bad_request scores_invalid");
    room.post(1, "/rounds", json!({"scores": []}))
        .is("403 forbidden not_keeper");
    room.enter(None, &[-7, -6, 4, 3, 6]).ok();
    let wrong = room.enter(None, &[100, -100]).ok();
    let strike = |who, on| {
        room.post(
            who,
            &format!("/rounds/{}/strike", string(&wrong["id"])),
            json!({"on": on}),
        )
    };
    strike(1, true).is("403 forbidden not_keeper");
    room.people[0]
        .patch(&room.member(1), json!({"keeper": true}))
        .ok();
    for _twice in 0..2 {
        assert_has(
            &strike(1, true).ok(),
            json!({"struck": true, "entered_by": "A", "marked_by": "B"}),
        );
    }
    let sheet = room.get(4, "/sheet").ok();
    assert_eq!(each(&sheet["lines"], "points"), json!([6, 4, 3, -6, -7]));
    assert_eq!(each(&sheet["lines"], "rounds"), json!([1, 1, 1, 1, 1]));
    assert_eq!(items(&sheet["payments"]).len(), 3);
    assert_eq!(items(&sheet["corrections"]).len(), 2);

    strike(0, false).ok();
    room.remove(0, 2).ok();
    room.people[3].post("/api/users/me/delete", json!({})).ok();
    assert_eq!(
        points(&room, ""),
        json!({"A": 93, "B": -106, "C": 4, "—": 3, "E": 6})
    );
    let others = Room::named(&server, &["X"]);
    others
        .post(
            0,
            &format!("/rounds/{}/strike", string(&wrong["id"])),
            json!({"on": true}),
        )
        .is("404 not_found no_such_round");
}

#[test]
fn the_sheet_outlasts_the_records_of_its_rounds() {
    let mut server = Server::start();
    let room = Room::named(&server, &["A", "B"]);
    let game = room.game(&[1], json!({}));
    game.leave_to_bots();
    room.people[1].tell(&game.id, "leave");
    let before = points(&room, "");
    server.kill();
    server.sql("UPDATE game_states SET ended_at = 1");
    server.restart_with("--round-keep-days=1");
    wait_until("the pruning", || {
        room.get(0, "/rounds").ok()["items"][0]["has_record"] == false
    });
    assert_eq!(points(&room, ""), before);
}

#[test]
fn the_file_opens_in_excel_with_chinese_names_and_no_formula() {
    let server = Server::start();
    let room = Room::named(&server, &["奶奶", "=1+1", "Lan, \"the boss\""]);
    room.enter(None, &[5, -2, -3]).ok();
    let path = room.path("/scores.csv");
    let key = string(
        &room.people[1]
            .post("/api/downloads", json!({"path": path}))
            .ok()["key"],
    );
    let file = server
        .anonymous()
        .get(&format!("{path}?key={key}&from=2020-01-01"));
    let [a, b, c] = [0, 1, 2].map(|who| room.people[who].id_text());
    let rows =
        format!("{a},奶奶,1,1,5\r\n{b},'=1+1,1,0,-2\r\n{c},\"Lan, \"\"the boss\"\"\",1,0,-3\r\n");
    assert_eq!(
        file.text,
        format!("\u{feff}user_id,nickname,rounds,wins,points\r\n{rows}")
    );
    assert_eq!(file.header("content-type"), Some("text/csv; charset=utf-8"));
}
