//! Rooms: their members, link, chat and house rules.

mod calling;
mod claims;
pub(crate) mod privacy;
mod scores;

use serde_json::{Value, json};

use crate::harness::{
    Answer, Client, Game, Server, Socket, TABLES, assert_has, each, items, string, wait_until, with,
};

/// A game whose rounds bots finish in a moment.
const QUICK: &str = "doudizhu";

pub(crate) struct Room {
    pub(crate) id: String,
    pub(crate) code: Value,
    /// The first is its keeper.
    pub(crate) people: Vec<Client>,
}

impl Room {
    pub(crate) fn of(people: Vec<Client>) -> Self {
        let mut room = people[0]
            .post(
                "/api/rooms",
                json!({"name": "陈家", "time_zone": "Asia/Shanghai"}),
            )
            .ok();
        for person in &people[1..] {
            person
                .post("/api/rooms/join", json!({"code": room["code"]}))
                .ok();
        }
        let (id, code) = (string(&room["id"]), room["code"].take());
        Self { id, code, people }
    }

    fn named(server: &Server, names: &[&str]) -> Self {
        Self::of(names.iter().map(|name| server.named(name)).collect())
    }

    fn path(&self, rest: &str) -> String {
        format!("/api/rooms/{}{rest}", self.id)
    }

    pub(crate) fn get(&self, who: usize, rest: &str) -> Answer {
        self.people[who].get(&self.path(rest))
    }

    pub(crate) fn post(&self, who: usize, rest: &str, body: Value) -> Answer {
        self.people[who].post(&self.path(rest), body)
    }

    fn join(&self, person: &Client) -> Answer {
        person.post("/api/rooms/join", json!({"code": self.code}))
    }

    fn member(&self, whom: usize) -> String {
        self.path(&format!("/members/{}", self.people[whom].id_text()))
    }

    pub(crate) fn remove(&self, who: usize, whom: usize) -> Answer {
        self.people[who].delete(&self.member(whom))
    }

    fn members(&self, who: usize, field: &str) -> Value {
        each(&self.get(who, "").ok()["members"], field)
    }

    /// A socket that follows it, and its first message.
    pub(crate) fn follow(&self, who: usize) -> (Socket, Value) {
        let mut socket = Socket::welcomed(&self.people[who]);
        socket.send(json!({"type": "subscribe", "channel": format!("rooms:{}", self.id)}));
        let first = socket.until("room");
        (socket, first)
    }

    /// A table that has been dealt, with bots in the other seats.
    pub(crate) fn game(&self, seated: &[usize], settings: Value) -> Game {
        let people = Vec::from_iter(seated.iter().map(|who| self.people[*who].clone()));
        let id = people[0].open(with(
            &json!({"room_id": self.id, "rule_id": QUICK, "rounds": 0}),
            settings,
        ));
        people[1..]
            .iter()
            .for_each(|person| drop(person.tell(&id, "join")));
        people[0].ask(&id, "bots", json!({"level": "random"})).ok();
        let game = Game { id, people };
        game.ready();
        game
    }

    /// The keeper enters a round between the first people.
    fn enter(&self, date: Option<&str>, points: &[i64]) -> Answer {
        let scores = self
            .people
            .iter()
            .zip(points)
            .map(|(it, points)| json!({"user_id": it.id, "points": points}));
        self.post(
            0,
            "/rounds",
            json!({"date": date, "scores": Vec::from_iter(scores)}),
        )
    }
}

#[test]
fn people_join_by_a_link_that_a_keeper_can_replace() {
    let server = Server::start();
    let room = Room::named(&server, &["妈妈", "Lan"]);
    let link = format!(
        "来玩 {}/r/{}/{}。",
        server.url,
        room.id,
        string(&room.code).to_uppercase()
    );
    let door = server
        .anonymous()
        .post("/api/rooms/door", json!({"code": link}))
        .ok();
    assert_eq!(
        (&door["name"], each(&door["members"], "nickname")),
        (&json!("陈家"), json!(["妈妈", "Lan"]))
    );
    let card = server
        .anonymous()
        .get(&format!("/r/{}/{}", room.id, string(&room.code)))
        .text;
    assert!(card.contains(r#"og:title" content="陈家""#));
    assert_eq!(room.join(&room.people[0]).ok(), room.get(0, "").ok());
    assert_eq!(room.members(1, "keeper"), json!([true, false]));
    assert_eq!(room.people[1].ids("/api/rooms"), json!([room.id]));

    room.post(1, "/code", json!({}))
        .is("403 forbidden not_keeper");
    room.people[1]
        .patch(&room.path(""), json!({"name": "Mine"}))
        .is("403 forbidden not_keeper");
    let renamed = room.people[0]
        .patch(
            &room.path(""),
            json!({"name": " 陈　家大院 ", "time_zone": "america/new york"}),
        )
        .ok();
    assert_has(
        &renamed,
        json!({"name": "陈 家大院", "time_zone": "America/New_York"}),
    );
    let code = room.post(0, "/code", json!({})).ok()["code"].take();
    let late = server.guest();
    room.join(&late).is("404 not_found no_such_room");
    late.post("/api/rooms/join", json!({"code": code})).ok();

    for (body, refusal) in [
        (json!({}), "name_empty"),
        (
            json!({"name": "x", "time_zone": "Mars"}),
            "time_zone_unknown",
        ),
    ] {
        late.post("/api/rooms", body)
            .is(&format!("400 bad_request {refusal}"));
    }
}

#[test]
fn a_room_always_has_a_keeper_and_goes_with_its_last_member() {
    let server = Server::start();
    let room = Room::named(&server, &["A", "B", "C", "D"]);
    room.remove(1, 2).is("403 forbidden not_keeper");
    room.people[0]
        .patch(&room.member(2), json!({"keeper": true}))
        .ok();
    room.remove(2, 0).ok();
    room.join(&room.people[0]).is("404 not_found no_such_room");
    room.remove(2, 2).ok();
    assert_eq!(room.members(1, "keeper"), json!([true, false]));
    room.join(&room.people[2]).ok();
    room.people[1].post("/api/users/me/delete", json!({})).ok();
    assert_eq!(
        (room.members(3, "nickname"), room.members(3, "keeper")),
        (json!(["D", "C"]), json!([true, false]))
    );

    room.remove(3, 2).ok();
    room.post(3, "/chat", json!({"text": "anybody?"})).ok();
    room.remove(3, 3).ok();
    assert!(
        server
            .sql("SELECT id FROM rooms UNION ALL SELECT room_id FROM room_chat")
            .is_empty()
    );
}

#[test]
fn rooms_members_and_tables_are_limited() {
    let server = Server::with(&[
        "--rooms-per-user=1",
        "--members-per-room=2",
        "--tables-per-room=1",
    ]);
    let room = Room::named(&server, &["A", "B"]);
    room.join(&server.guest()).is("403 forbidden room_full");
    room.people[1]
        .post("/api/rooms", json!({"name": "x"}))
        .is("429 rate_limited too_many_rooms");
    room.people[0].open(json!({"room_id": room.id}));
    let second = room.people[1].post(TABLES, json!({"room_id": room.id, "rule_id": QUICK}));
    second.is("429 rate_limited room_has_many_tables");
}

#[test]
fn the_channel_tells_who_is_here_the_tables_and_the_last_200_lines() {
    let mut server = Server::start();
    let room = Room::named(&server, &["A", "B"]);
    for line in 0..203 {
        room.post(line % 2, "/chat", json!({"text": format!("line {line}")}))
            .ok();
    }
    server.restart();
    let (mut socket, first) = room.follow(0);
    assert_eq!(
        (items(&first["chat"]).len(), &first["chat"][0]["text"]),
        (200, &json!("line 3"))
    );
    assert_eq!(
        each(&first["room"]["members"], "online"),
        json!([true, false])
    );

    let other = Socket::welcomed(&room.people[1]);
    socket.find(|news| news["room"]["members"][1]["online"] == true);
    let table = room.people[1].open(json!({"room_id": room.id}));
    socket.find(|news| news["room"]["tables"][0]["id"] == table);
    room.people[1]
        .ask(&table, "chat", json!({"text": "at the table"}))
        .ok();
    let news = socket.find(|news| news["chat"] != json!([]));
    assert_has(
        &news["chat"][0],
        json!({"id": 204, "nickname": "B", "text": "at the table", "table_id": table}),
    );
    drop(other);
    socket.find(|news| news["room"]["members"][1]["online"] == false);
}

#[test]
fn a_room_remembers_its_house_rules_for_each_game_and_a_table_changes_game() {
    let server = Server::start();
    let room = Room::named(&server, &["A", "B", "C"]);
    let (owner, chosen) = (&room.people[0], json!({"card_counter": false}));
    let game = room.game(&[0, 1, 2], json!({"house_rules": chosen}));
    game.ask(0, "rule", json!({"rule_id": "tactics"}))
        .is("409 round_in_play");
    game.leave_to_bots();
    game.ask(0, "rule", json!({"rule_id": "chess"}))
        .is("404 not_found no_such_rule");
    let table = game.ask(0, "rule", json!({"rule_id": "tactics"})).ok();
    assert_has(
        &table,
        json!({"rule_id": "tactics", "status": "waiting", "house_rules": null}),
    );
    assert_eq!(each(&table["players"], "nickname"), json!(["A", "B"]));
    assert_eq!(room.people[2].state(&game.id)["seat"], Value::Null);

    assert_eq!(
        game.ask(0, "rule", json!({"rule_id": QUICK})).ok()["house_rules"],
        chosen
    );
    let next = room.people[2].open(json!({"room_id": room.id, "rule_id": QUICK}));
    assert_eq!(owner.table(&next)["house_rules"], chosen);
    owner.configure(&game.id, json!({"house_rules": {}})).ok();
    assert_eq!(room.get(0, "").ok()["house_rules"], json!({}));
    owner
        .configure(&game.id, json!({"password": "sesame"}))
        .is("400 bad_request");
    assert_eq!(
        owner.configure(&game.id, json!({"is_private": false})).ok()["is_private"],
        true
    );
}

#[test]
fn a_room_s_guests_are_never_pruned_or_signed_out_and_one_who_logs_in_keeps_their_place() {
    let mut server = Server::start();
    let room = Room::named(&server, &["A", "B"]);
    let passer_by = server.guest();
    room.enter(None, &[5, -5]).ok();
    server.kill();
    server.sql("UPDATE users SET seen_at = 1; UPDATE tokens SET expires_at = 2");
    server.run();
    wait_until("the pruning", || {
        server.sql("SELECT id FROM users").len() == 2
    });
    passer_by.me().is("401 unauthenticated");

    let game = room.game(&[0, 1], json!({}));
    let account = server.account("ada");
    account
        .post(
            "/api/users/me/bring",
            json!({"guest_token": room.people[0].token}),
        )
        .ok();
    assert_eq!(
        each(&account.get(&room.path("")).ok()["members"], "keeper"),
        json!([true, false])
    );
    assert_eq!(account.state(&game.id)["seat"], 0);
    assert_has(
        &room.get(1, "/scores").ok()["items"][0],
        json!({"user_id": account.id, "points": 5}),
    );
}
