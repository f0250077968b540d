//! Nodes that die, freeze or stop, and a NATS or a PostgreSQL that restarts, while people play.

use std::sync::atomic::Ordering::SeqCst;

use serde_json::json;

use super::crowd::Crowd;
use super::{Cluster, SHORT_LEASE};
use crate::harness::{ACTION, Game, Socket, answer, signal, wait_for, wait_until};

#[test]
fn play_goes_on_when_the_owning_node_is_killed() {
    let notes = Crowd::plays_through(&mut Cluster::start(3, &[SHORT_LEASE]), |cluster, crowd| {
        cluster.nodes[0].kill();
        crowd.desert_first_node.store(true, SeqCst);
    });
    assert!(notes.iter().all(|notes| notes.lost_sockets == 0));
}

#[test]
fn a_node_frozen_past_its_lease_wakes_to_write_nothing_and_to_tell_nothing_old() {
    Crowd::plays_through(&mut Cluster::start(3, &[SHORT_LEASE]), |cluster, crowd| {
        let (frozen, game) = (&cluster.nodes[0], &crowd.games[0]);
        let watcher = frozen.local_guest();
        let (mut socket, _) = Socket::at(&watcher, &game.id);
        signal(frozen.id(), "STOP");
        crowd.desert_first_node.store(true, SeqCst);
        crowd.plays_on();
        assert_ne!(cluster.holder(&game.id), Some(0));
        let step = wait_for("a state", || {
            let answer = game.people[1].get(&format!("/api/game/state/{}", game.id));
            (answer.status == 200).then(|| answer.ok()["step"].as_u64())
        });

        signal(frozen.id(), "CONT");
        let woken = wait_for("the node to answer", || {
            let answer = watcher.get(&format!("/api/game/state/{}", game.id));
            (answer.status == 200).then(|| answer.ok())
        });
        assert!(woken["step"].as_u64() >= step);
        assert!(socket.until("state")["step"].as_u64() >= step);
        crowd.desert_first_node.store(false, SeqCst);
    });
}

/// The node believes in its lease throughout, so only the check of the epoch stands in its way.
#[test]
fn a_node_that_has_lost_a_lease_unawares_can_commit_nothing() {
    let cluster = Cluster::steady(2);
    let [old, new] = &cluster.nodes[..] else {
        unreachable!()
    };
    let game = Game::started(old, 4, json!({}));
    let (person, state) = game.due().unwrap();
    let take_lease = |url: &str| {
        old.sql(&format!(
            "UPDATE leases SET node = (SELECT id FROM nodes WHERE url = '{url}'), epoch = nextval('lease_epochs') WHERE name = '{}'",
            game.id
        ))
    };
    let stored = || old.sql("SELECT lines FROM open_logs UNION ALL SELECT document FROM tables");
    let before = stored();

    take_lease(&old.url);
    person
        .ask(&game.id, "pause", json!({"on": true}))
        .is("503 unavailable storage");
    assert!(person.table(&game.id)["paused_by"].is_null());
    take_lease(&new.url);
    person
        .post(ACTION, answer(&state))
        .is("503 unavailable storage");
    assert_eq!(stored(), before);

    new.verify(&game.finish());
    assert_eq!(cluster.holder(&game.id), Some(1));
}

#[test]
fn a_node_that_is_told_to_stop_hands_its_tables_over() {
    let notes = Crowd::plays_through(&mut Cluster::steady(3), |cluster, crowd| {
        assert!(cluster.nodes[0].stop().success());
        crowd.desert_first_node.store(true, SeqCst);
    });
    let elsewhere = notes
        .iter()
        .enumerate()
        .filter(|(index, _)| [1, 2].contains(&(index % 4)));
    for (_, notes) in elsewhere {
        assert_eq!((notes.delays, notes.lost_sockets), (0, 0));
    }
}

#[test]
fn tables_recover_by_themselves_after_nats_restarts() {
    let notes = Crowd::plays_through(&mut Cluster::start(3, &[SHORT_LEASE]), |cluster, crowd| {
        // Once too briefly for any node to miss another, and once for longer.
        cluster.nats.crash();
        cluster.nats.run();
        crowd.plays_on();
        let silences = || cluster.nodes[1].log().matches("fallen silent").count();
        let before = silences();
        cluster.nats.crash();
        wait_until("the silence", || silences() > before);
        cluster.nodes[1]
            .anonymous()
            .get("/readyz")
            .is("503 unavailable");
        cluster.nats.run();
    });
    assert!(notes.iter().all(|notes| notes.lost_sockets == 0));
}

#[test]
fn tables_recover_by_themselves_after_postgres_restarts() {
    let notes = Crowd::plays_through(&mut Cluster::start(3, &[SHORT_LEASE]), |cluster, crowd| {
        // Once within a lease, and once for so long that every lease runs out.
        cluster.postgres.crash();
        cluster.postgres.run();
        crowd.plays_on();
        cluster.postgres.crash();
        for _ in 0..2 {
            cluster.nodes[1]
                .anonymous()
                .get("/readyz")
                .is("503 unavailable storage");
        }
        cluster.postgres.run();
        wait_until("the lapse", || {
            cluster.nodes[0].log().contains("lease had run out")
        });
    });
    assert!(notes.iter().all(|notes| notes.lost_sockets == 0));
}

#[test]
fn a_dead_node_leaves_no_ghosts_and_its_bots_play_on_unasked() {
    let mut cluster = Cluster::start(2, &[SHORT_LEASE]);
    let game = cluster.game(1, json!({}));
    game.ready();
    let survivor = cluster.nodes[1].local_guest();
    let _ghost = Socket::welcomed(&game.people[0]);
    let _alive = Socket::welcomed(&survivor);
    let online = || Socket::in_lobby(&survivor).1["online"].clone();
    wait_until("both to be counted", || online() == 2);

    game.due();
    cluster.nodes[0].fail_actions();
    game.autoplay(0);
    cluster.nodes[0].kill();
    cluster.nodes[0].mend();
    cluster.nodes[1].await_rows("SELECT round_id FROM round_players", 1);
    cluster.wait_for_count("online", 1);
    let _load: Vec<_> = (0..5).map(|_| Socket::welcomed(&survivor)).collect();
    let signed_in = survivor.post("/api/users/guest", json!({})).ok();
    assert_eq!(signed_in["node"], cluster.nodes[1].url);
    wait_until("the ghost to go", || online() == 1);
}

#[test]
fn people_keep_waiting_for_a_match_when_the_node_with_the_queues_dies() {
    let mut cluster = Cluster::start(3, &[SHORT_LEASE]);
    let keeper = wait_for("the queues", || cluster.holder("matchmaking"));
    let queue = |node: usize, cluster: &Cluster| {
        let person = cluster.nodes[(keeper + node) % 3].local_guest();
        Socket::queued(&person, "backpack-classic")
    };
    let mut first = queue(1, &cluster);
    first.until("queued");
    cluster.nodes[keeper].kill();
    let mut second = queue(2, &cluster);
    assert_eq!(first.until("seated"), second.until("seated"));
}
