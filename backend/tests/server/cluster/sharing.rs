//! What people at different nodes share while all is well.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{Cluster, RULES};
use crate::growth::Profiles;
use crate::harness::{
    ACTION, Game, RULE, Socket, TABLES, answer, at_once, each, wait_for, wait_until,
};
use crate::logic_files::NIM;

#[test]
fn four_players_on_different_nodes_finish_a_round_that_verifies() {
    let cluster = Cluster::steady(4);
    let game = cluster.game(4, json!({}));
    let mut sockets: Vec<_> = game.people.iter().map(Socket::welcomed).collect();
    for socket in &mut sockets {
        socket.subscribe(&game.id, true);
    }
    game.ready();
    let mut views = vec![Value::Null; 4];
    while let Some((_, state)) = game.due() {
        let seat = state["seat"].as_u64().unwrap() as usize;
        let mut heard = sockets[seat].act(&answer(&state));
        assert_eq!(heard.pop().unwrap()["type"], "ack");
        views[seat] = heard.last().unwrap()["view"].clone();
    }
    for (seat, state) in game.states().iter().enumerate() {
        let last = sockets[seat].drain().pop();
        assert_eq!(
            last.as_ref().map_or(&views[seat], |last| &last["view"]),
            &state["view"]
        );
    }
    cluster.nodes[3].verify(&game.finish());
    assert_eq!(cluster.holder(&game.id), Some(0));
}

#[test]
fn a_table_answers_at_another_node_as_it_does_at_its_own() {
    let cluster = Cluster::steady(2);
    let [near, far] = &cluster.nodes[..] else {
        unreachable!()
    };
    let owner = near.guest();
    let id = owner.open(json!({"password": "sesame"}));
    let (owner, guest) = (far.serving(&owner), far.local_guest());
    assert_eq!(
        Socket::welcomed(&guest).subscribe(&id, false)["reason"],
        "password_required"
    );
    guest
        .ask(&id, "join", json!({"password": "barley"}))
        .is("403 wrong_password");
    assert_eq!(
        owner.configure(&id, json!({"name": "茶馆"})).ok()["has_password"],
        true
    );
    assert_eq!(
        owner.configure(&id, json!({"password": ""})).ok()["has_password"],
        false
    );
    guest.tell(&id, "join");
    guest
        .ask(&id, "bots", json!({}))
        .is("403 forbidden not_owner");
    guest
        .post(ACTION, json!({"table_id": id, "action_type": "pass"}))
        .is("409 not_your_turn");
    guest
        .get(&format!("{TABLES}/no%00such%20table"))
        .is("404 not_found");
    assert_eq!(guest.table(&id), near.serving(&guest).table(&id));

    let (mut watcher, _) = Socket::at(&far.local_guest(), &id);
    guest.tell(&id, "leave");
    owner.tell(&id, "leave");
    assert_eq!(watcher.until("error")["reason"], "table_closed");
    wait_until("the lease to go", || cluster.holder(&id).is_none());
}

#[test]
fn chat_presence_and_the_replacing_of_a_socket_cross_nodes() {
    let cluster = Cluster::steady(3);
    let game = cluster.game(2, json!({}));
    let (mut host, _) = Socket::at(&game.people[0], &game.id);
    let (mut first, _) = Socket::at(&game.people[1], &game.id);
    let elsewhere = cluster.nodes[2].serving(&game.people[1]);
    elsewhere
        .ask(&game.id, "chat", json!({"text": "你好"}))
        .ok();
    for socket in [&mut host, &mut first] {
        assert_eq!(socket.until("chat")["text"], "你好");
    }

    let (second, state) = Socket::at(&elsewhere, &game.id);
    assert_eq!(each(&state["chat"], "text"), json!(["你好"]));
    assert_eq!(first.until("kicked")["table_id"], game.id);
    let online = || each(&elsewhere.get(TABLES).ok()["items"][0]["players"], "online");
    assert_eq!(online(), json!([true, true, true, true]));
    drop(second);
    host.find(|message| message["table"]["players"][1]["online"] == false);
    assert_eq!(online(), json!([true, false, true, true]));
    assert_eq!(first.drain(), [] as [Value; 0]);
}

#[test]
fn the_lobby_and_its_count_take_in_every_node() {
    let cluster = Cluster::steady(2);
    let [here, there] = [0, 1].map(|node| cluster.nodes[node].local_guest());
    let (mut lobby, _) = Socket::in_lobby(&here);
    let socket = Socket::welcomed(&there);
    lobby.find(|news| news["online"] == 2);
    let id = there.open(json!({}));
    lobby.find(|news| news["tables"][0]["id"] == id);
    there.tell(&id, "leave");
    lobby.find(|news| news["gone"] == json!([id]));

    let admin = cluster.nodes[0].admin();
    let search = format!("/api/admin/users?search={}", there.id_text());
    let is_online = || admin.get(&search).ok()["items"][0]["online"].take();
    assert_eq!(is_online(), true);
    drop(socket);
    lobby.find(|news| news["online"] == 1);
    assert_eq!(is_online(), false);
}

#[test]
fn a_client_is_sent_to_the_lightest_node_with_a_key_that_works_once() {
    let cluster = Cluster::steady(3);
    let user = cluster.nodes[0].guest();
    let at = |node: usize| cluster.nodes[node].serving(&user);
    let _load: Vec<_> = (0..12)
        .map(|socket| Socket::welcomed(&at(socket % 2)))
        .collect();
    cluster.wait_for_count("load", 12);
    let lightest = &cluster.nodes[2].url;
    let sign_in = || user.post("/api/users/guest", json!({})).ok();
    wait_until("a sign-in to name it", || sign_in()["node"] == *lightest);
    let gate = wait_for("the gate to name it", || {
        let gate = user.post("/api/gate/key", json!({})).ok();
        (gate["url"] == lightest.replace("http", "ws") + "/api/socket").then_some(gate)
    });

    let mut sockets = [0, 1, 2].map(|node| Socket::open(&at(node)).0);
    for socket in &mut sockets {
        socket.hello(&gate["key"]);
    }
    let answers = Value::from_iter(sockets.iter_mut().map(|socket| socket.next().unwrap()));
    let mut reasons = each(&answers, "reason").as_array().unwrap().clone();
    reasons.sort_by_key(Value::is_null);
    assert_eq!(json!(reasons), json!(["key_invalid", "key_invalid", null]));
}

#[test]
fn signing_out_and_a_ban_hold_at_every_node() {
    let cluster = Cluster::steady(2);
    let [here, there] = &cluster.nodes[..] else {
        unreachable!()
    };
    let [leaver, banned, other] = [(); 3].map(|()| there.local_guest());
    let mut sockets = [&leaver, &banned, &other].map(Socket::welcomed);
    here.serving(&leaver)
        .post("/api/users/logout", json!({}))
        .ok();
    leaver.me().is("401 unauthenticated");
    let path = format!("/api/admin/users/{}", banned.id_text());
    here.admin().patch(&path, json!({"banned": true})).ok();
    banned.me().is("403 forbidden banned");
    assert_eq!((sockets[0].next(), sockets[1].next()), (None, None));
    sockets[2].drain();
}

#[test]
fn matchmaking_pairs_people_across_nodes_and_spreads_their_tables() {
    let cluster = Cluster::steady(3);
    let queue = |node: usize| {
        let person = cluster.nodes[node % 3].local_guest();
        let socket = Socket::queued(&person, "backpack-classic");
        (person, socket)
    };
    let (_, mut quitter) = queue(1);
    assert_eq!(quitter.until("queued")["waiting"], 1);
    quitter.send(json!({"type": "unqueue"}));
    quitter.until("unqueued");

    let (mut holders, mut kept) = (HashSet::new(), Vec::new());
    wait_until("tables at two nodes", || {
        let mut pair = [queue(kept.len()), queue(kept.len() + 1)];
        let [first, second] = pair
            .each_mut()
            .map(|(_, socket)| socket.until("seated")["table_id"].clone());
        assert_eq!(first, second);
        let table = first.as_str().unwrap();
        // A page that missed the answer asks again, and gets the same table.
        pair[0].1.queue("backpack-classic");
        assert_eq!(pair[0].1.until("seated")["table_id"], table);
        assert_eq!(pair[1].0.table(table)["matched"]["rated"], true);
        holders.insert(cluster.holder(table).unwrap());
        kept.push(pair);
        holders.len() > 1
    });
}

#[test]
fn a_new_rule_a_logic_file_and_the_economy_reach_every_node() {
    let cluster = Cluster::steady(2);
    let [here, there] = &cluster.nodes[..] else {
        unreachable!()
    };
    let (admin, player) = (here.admin(), there.guest());
    let revisions = here.sql("SELECT id FROM game_rules WHERE revision > 1");
    assert_eq!(
        revisions, [""; 0],
        "nodes that start together store each rule once"
    );

    let copy = json!({"id": "club", "name": "Club", "copy_of": RULE});
    admin.post(RULES, copy).ok();
    player.open(json!({"rule_id": "club"}));

    here.save_logic_file(
        "bids.js",
        include_str!("../../../../game_logics/goofspiel.js"),
    );
    let rules = || player.ids(RULES);
    wait_until("the logic file", || {
        rules().as_array().unwrap().contains(&json!("script-bids"))
    });
    let id = player.open(json!({"rule_id": "script-bids"}));
    player.ask(&id, "bots", json!({})).ok();
    assert_eq!(
        player.ask(&id, "ready", json!({})).ok()["status"],
        "playing"
    );

    admin.edit_economy(|economy| economy["sponsor"]["name"] = "茶庄".into());
    let sheet = || there.serving(&admin).get("/api/admin/economy").ok();
    wait_until("the economy", || {
        sheet()["terms"]["economy"]["sponsor"]["name"] == "茶庄"
    });
}

#[test]
fn gifts_at_several_nodes_at_once_all_count_and_are_announced() {
    let cluster = Cluster::steady(3);
    let (admin, user) = (cluster.nodes[0].admin(), cluster.nodes[2].guest());
    let mut socket = Socket::welcomed(&cluster.nodes[2].serving(&user));
    socket.send(json!({"type": "sync", "since": 0, "operations": []}));
    socket.until("synced");
    at_once(4, |thread| {
        let admin = cluster.nodes[thread % 2].serving(&admin);
        (0..10).for_each(|_| admin.grant(&user, json!({"gold": 1})));
    });
    assert_eq!(user.profile()["gold"], 40);
    socket.until("profile_changed");
}

#[test]
fn the_longest_list_of_the_largest_tables_crosses_nodes() {
    let cluster = Cluster::steady(2);
    let [owner, other] = &cluster.nodes[..] else {
        unreachable!()
    };
    // A file that reads house rules without declaring them takes any.
    let file = json!({"file": "nim.js", "source": format!("{NIM}// house_rules")});
    owner.admin().post("/api/admin/logic-files", file).ok();
    let settings =
        |bytes| json!({"rule_id": "script-nim", "house_rules": {"note": "x".repeat(bytes)}});
    owner
        .guest()
        .post(TABLES, settings(4100))
        .is("400 bad_request house_rules_invalid");
    let (mut lobby, _) = Socket::in_lobby(&other.local_guest());
    let mut last = String::new();
    for user in [owner.guest(), owner.guest()] {
        (0..100).for_each(|_| last = user.open(settings(4080)));
    }
    lobby.find(|news| news["tables"].to_string().contains(&last));
    assert_eq!(
        other.anonymous().ids(&format!("{TABLES}?perPage=200"))[0],
        last
    );
    assert!(!owner.log().contains("NATS did not take"));
}

#[test]
fn compact_frames_reach_a_socket_at_another_node() {
    let cluster = Cluster::steady(2);
    let game = Game::seated(&cluster.nodes[0], 1, json!({}));
    assert_eq!(cluster.holder(&game.id), Some(0));
    let (compact, _) = crate::compact::assert_both_hear_the_same(&cluster.nodes[1], &game);
    assert!(compact > 0);
}
