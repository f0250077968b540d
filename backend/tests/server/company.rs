//! Passwords, spectators, chat and the preview card.

use serde_json::{Value, json};

use crate::harness::{Game, Server, Socket, each, items};

/// A page that differs from the front page only by its oEmbed link, which repeats the address.
#[track_caller]
fn assert_says_nothing(page: &str, front: &str) {
    let (before, link) = page.split_once(r#"<link rel="alternate""#).unwrap();
    assert_eq!(
        format!("{before}{}", link.split_once('>').unwrap().1),
        front
    );
}

#[test]
fn a_password_shuts_strangers_out_of_every_route_until_they_are_let_in() {
    let mut server = Server::start();
    let game = Game::started(&server, 1, json!({"password": "荔枝 1", "name": "Hideout"}));
    game.finish();
    let (table, round) = (&game.id, &game.round());
    let stranger = server.guest();
    let routes = || {
        let reads = [
            format!("/api/game/state/{table}"),
            format!("/api/tables/{table}/rounds"),
        ];
        let others = [
            stranger.record(round),
            stranger.ask(table, "chat", json!({"text": "hi"})),
        ];
        reads
            .map(|path| stranger.get(&path))
            .into_iter()
            .chain(others)
    };
    let shut_out =
        || routes().for_each(|answer| drop(answer.is("403 forbidden password_required")));
    shut_out();
    server.anonymous().record(round).is("403 forbidden");
    assert_eq!(
        Socket::welcomed(&stranger).subscribe(table, false)["code"],
        "forbidden"
    );
    for path in [
        format!("/t/{table}"),
        format!("/replay/{}", round.as_str().unwrap()),
    ] {
        assert_says_nothing(&stranger.get(&path).text, &stranger.get("/").text);
    }
    stranger
        .ask(table, "join", json!({}))
        .is("403 wrong_password");
    stranger
        .ask(table, "watch", json!({"password": "龙眼"}))
        .is("403 wrong_password");

    stranger
        .ask(table, "watch", json!({"password": " 荔枝\u{3000}１"}))
        .ok();
    server.restart();
    routes().for_each(|answer| drop(answer.ok()));

    let (mut socket, _) = Socket::at(&stranger, table);
    game.people[0]
        .configure(table, json!({"password": "another"}))
        .ok();
    assert_eq!(socket.until("error")["reason"], "password_required");
    shut_out();
    let opened = game.people[0].configure(table, json!({"password": ""}));
    assert_eq!(opened.ok()["has_password"], false);
    server.anonymous().record(round).ok();
}

#[test]
fn a_spectator_gets_the_public_events_and_a_seat_its_own_too() {
    let server = Server::start();
    let game = Game::seated(&server, 1, json!({}));
    let (watcher, state) = Socket::at(&server.guest(), &game.id);
    assert_eq!(state["seat"], Value::Null);
    let (player, _) = Socket::at(&game.people[0], &game.id);
    game.ready();
    let record = game.finish();
    for (mut socket, seat) in [(watcher, Value::Null), (player, json!(0))] {
        let events = |messages: &[Value]| {
            messages
                .iter()
                .flat_map(|message| items(&message["events"]).to_vec())
                .collect::<Vec<_>>()
        };
        let mut logged = events(items(&record["actions"]));
        logged.retain(|event| event["to"] == "all" || items(&event["to"]).contains(&seat));
        assert_eq!(
            json!(events(&socket.drain())),
            each(&json!(logged), "event")
        );
    }
}

#[test]
fn chat_reaches_followers_as_one_clean_line_and_latecomers_get_the_last_fifty() {
    let server = Server::start();
    let (owner, watcher) = (server.named("阿明"), server.guest());
    let table = owner.open(json!({}));
    let (mut socket, _) = Socket::at(&watcher, &table);
    let say = |text: &str| owner.ask(&table, "chat", json!({"text": text}));
    say(" \n").is("400 bad_request text_empty");
    say(&"好".repeat(201)).is("400 bad_request text_too_long");
    let mut line = say(" <i>好牌</i>\r\n！").ok();
    assert_eq!(line["text"], "<i>好牌</i> ！");
    assert_eq!(line["nickname"], "阿明");
    assert_eq!(line["seat"], 0);
    line["type"] = "chat".into();
    assert_eq!(socket.next(), Some(line));

    let lines: Vec<_> = (0..50)
        .map(|number| say(&number.to_string()).ok())
        .collect();
    assert!(lines.is_sorted_by(|a, b| a["id"].as_u64() < b["id"].as_u64()));
    assert_eq!(Socket::at(&owner, &table).1["chat"], json!(lines));
}

#[test]
fn links_have_a_preview_card_in_which_markup_stays_text() {
    let server = Server::start();
    let owner = server.named("\"><script>x");
    let game = Game {
        id: owner.open(json!({"name": "<b>周末</b>", "is_private": true})),
        people: vec![owner],
    };
    let page = |path: String| server.anonymous().get(&path).text;
    let card = page(format!("/t/{}", game.id));
    for part in [
        "&lt;b&gt;周末&lt;/b&gt; · 四色牌",
        "&quot;&gt;&lt;script&gt;x (1/4)",
        &format!("{}/t/{}", server.url, game.id),
    ] {
        assert!(card.contains(part), "{part} is not in {card}");
    }
    game.people[0].tell(&game.id, "bots");
    game.ready();
    game.finish();
    let card = page(format!("/replay/{}", game.round().as_str().unwrap()));
    assert!(
        card.contains("Replay") && card.contains("&lt;script&gt;x") && !card.contains("<script>x"),
        "{card}"
    );
    assert_says_nothing(&page("/t/nowhere".to_owned()), &page("/".to_owned()));
}
