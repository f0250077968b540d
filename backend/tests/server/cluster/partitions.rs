//! One node that loses its way to NATS or to PostgreSQL, while the others keep theirs.

use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use serde_json::{Value, json};

use super::crowd::Crowd;
use super::{Cluster, SHORT_LEASE};
use crate::harness::{ACTION, Link, Socket, answer, wait_for, wait_until};

impl Cluster {
    /// Starts a node again, with a link in its way to NATS or to the `--database`.
    fn link(&mut self, node: usize, flag: &str) -> Link {
        let node = &mut self.nodes[node];
        node.stop();
        let link = Link::to(&if flag == "--nats" {
            self.nats.url()
        } else {
            self.database.url.clone()
        });
        match node.flags.iter().position(|given| given == flag) {
            Some(place) => node.flags[place + 1].clone_from(&link.url),
            None => node.flags.push(format!("{flag}={}", link.url)),
        }
        node.run();
        link
    }
}

#[test]
fn a_request_whose_very_first_letter_is_lost_is_still_answered() {
    let mut cluster = Cluster::steady(2);
    let link = cluster.link(0, "--nats");
    let [owner, other] = &cluster.nodes[..] else {
        unreachable!()
    };
    let user = owner.guest();
    let [warm, id] = [(); 2].map(|()| user.open(json!({})));
    other.serving(&user).table(&warm);
    link.cut();
    thread::scope(|scope| {
        let asked = scope.spawn(|| other.serving(&user).table(&id));
        // By then the other node has written to the owner, in vain.
        let renewal = || other.sql("SELECT CAST(MIN(expires_at) AS TEXT) FROM nodes");
        for _ in 0..2 {
            let before = renewal();
            wait_until("a heartbeat", || renewal() != before);
        }
        link.mend();
        assert_eq!(asked.join().unwrap()["id"], id);
    });
}

#[test]
fn the_others_take_over_from_a_node_that_has_lost_postgres_and_it_lets_its_sockets_go() {
    let mut cluster = Cluster::start(3, &[SHORT_LEASE]);
    let link = cluster.link(0, "--database");
    Crowd::plays_through(&mut cluster, |cluster, crowd| {
        let mut stranded = Socket::welcomed(&crowd.games[0].people[0]);
        link.cut();
        crowd.desert_first_node.store(true, SeqCst);
        crowd.plays_on();
        while stranded.next().is_some() {}
        assert_ne!(cluster.holder(&crowd.games[0].id), Some(0));
    });
}

#[test]
fn play_goes_on_when_connections_to_postgres_go_dead_without_a_word() {
    let mut cluster = Cluster::steady(2);
    let link = cluster.link(0, "--database");
    Crowd::plays_through(&mut cluster, |_, crowd| {
        crowd.desert_first_node.store(true, SeqCst);
        crowd.plays_on();
        link.go_dead();
    });
    assert!(cluster.nodes[0].stop().success());
}

#[test]
fn a_socket_that_comes_back_by_a_resync_does_not_replace_a_newer_one() {
    let mut cluster = Cluster::steady(2);
    let link = cluster.link(1, "--nats");
    let game = cluster.game(2, json!({}));
    let (mut old, _) = Socket::at(&game.people[1], &game.id);
    link.cut();
    let (mut new, _) = Socket::at(&cluster.nodes[0].serving(&game.people[1]), &game.id);
    link.mend();
    old.until("kicked");
    assert!(!new.has_heard("kicked"));
}

#[test]
fn a_player_whom_the_cluster_cannot_reach_does_not_forfeit_a_rated_duel() {
    let mut cluster = Cluster::start(2, &[SHORT_LEASE, "--grace-seconds=3"]);
    let link = cluster.link(1, "--nats");
    let people = [0, 1].map(|node| cluster.nodes[node].local_guest());
    let queued = |person| Socket::queued(person, "backpack-classic");
    let mut sockets = people.each_ref().map(queued);
    let id = sockets.each_mut().map(|socket| socket.until("seated"))[0]["table_id"].take();
    let id = id.as_str().unwrap();
    for (person, socket) in people.iter().zip(&mut sockets) {
        socket.subscribe(id, false);
        person.ask(id, "ready", json!({"ready": true})).ok();
    }
    for person in &people {
        person.post(ACTION, answer(&person.state(id))).ok();
    }
    let near = wait_for("the owner", || cluster.holder(id));
    link.cut();
    let forfeit = |message: &Value| message["table"]["matched"]["forfeit"]["at"].as_u64();
    let first = forfeit(&sockets[near].find(|message| forfeit(message).is_some()));
    let next =
        sockets[near].find(|message| forfeit(message) > first || !message["outcome"].is_null());
    assert!(next["outcome"].is_null(), "{next}");
    link.mend();
    sockets[1 - near].until("state");
    assert!(people[near].state(id)["outcome"].is_null());
}
