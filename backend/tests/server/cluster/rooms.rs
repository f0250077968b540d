//! A room whose members are at different nodes.

use serde_json::json;

use super::Cluster;
use crate::harness::{Server, Socket, each, wait_until};
use crate::rooms::{Room, privacy};

#[test]
fn a_room_is_one_at_every_node_and_so_is_its_privacy() {
    let cluster = Cluster::steady(2);
    let people = Vec::from_iter(
        cluster
            .nodes
            .iter()
            .cycle()
            .take(3)
            .map(Server::local_guest),
    );
    let room = Room::of(people);
    let (mut far, _) = room.follow(1);
    wait_until("the other node to know", || {
        each(&room.get(0, "").ok()["members"], "online") == json!([false, true, false])
    });
    room.post(0, "/chat", json!({"text": "开饭了"})).ok();
    far.find(|news| news["chat"][0]["text"] == "开饭了");

    let game = room.game(&[0, 1], json!({}));
    far.find(|news| news["room"]["tables"][0]["id"] == game.id);
    game.leave_to_bots();
    far.find(|news| news["room"]["sheet_version"] == 1);
    assert_eq!(room.get(1, "/scores").ok()["totalItems"], 2);

    let (mut seat, _) = Socket::at(&room.people[1], &game.id);
    room.remove(0, 1).ok();
    assert_eq!(far.until("error")["code"], "not_found");
    assert_eq!(seat.until("error")["code"], "not_found");
    privacy::assert_shut_out(&room.people[1], &room, &game);
}

#[test]
fn the_site_s_name_reaches_every_node() {
    let cluster = Cluster::steady(2);
    let admin = cluster.nodes[0].serving(&cluster.nodes[0].admin());
    admin
        .send(
            "PUT",
            "/api/admin/appearance",
            json!({"name": "陈家"}).to_string(),
        )
        .ok();
    wait_until("the name", || {
        cluster.nodes[1].anonymous().get("/api/appearance").ok()["name"] == "陈家"
    });
    let keys = Vec::from_iter(
        cluster
            .nodes
            .iter()
            .map(|node| node.anonymous().get("/api/push").ok()),
    );
    assert_eq!(keys[0], keys[1]);
}
