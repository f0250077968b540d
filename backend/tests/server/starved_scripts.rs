//! A machine that cannot run a logic file just now. That is the server's failure, and not the file's.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{ACTION, Game, Server, answer, signal};

const GOOFSPIEL: &str = "script-goofspiel";

/// Sets a soft limit of the server, such as `nofile`, which its new children inherit.
fn limit(server: &Server, resource: &str, most: &str) {
    let (id, limit) = (server.id().to_string(), format!("--{resource}={most}:"));
    let mut prlimit = Command::new("prlimit");
    assert!(
        prlimit
            .args(["--pid", &id, &limit])
            .status()
            .unwrap()
            .success()
    );
}

fn children(server: &Server) -> Vec<u32> {
    let parent = format!("PPid:\t{}\n", server.id());
    let child = |entry: fs::DirEntry| {
        let status = fs::read_to_string(entry.path().join("status")).ok()?;
        let id = entry.file_name().to_str()?.parse().ok();
        id.filter(|_| status.contains(&parent))
    };
    let processes = fs::read_dir("/proc").unwrap().flatten();
    processes.filter_map(child).collect()
}

/// With connections that are open already, and no descriptor for one more or for a child's pipes.
fn starve(server: &Server) {
    limit(server, "nofile", "3");
    end_children(server);
}

fn end_children(server: &Server) {
    for child in children(server) {
        signal(child, "KILL");
    }
}

fn feed(server: &Server) {
    limit(server, "nofile", "1024");
}

fn assert_played_out(server: &Server, record: &Value) {
    assert_eq!(record["outcome"]["ending"], "played");
    server.verify(record);
}

#[test]
fn a_move_with_no_descriptors_left_is_a_logged_503_and_works_later() {
    let server = Server::start();
    let game = Game::started(&server, 2, json!({"rule_id": GOOFSPIEL}));
    let (person, state) = game.due().unwrap();
    let action = answer(&state);
    starve(&server);
    person.post(ACTION, action.clone()).is("503 unavailable");
    let is_logged = |line: &str| line.contains("ERROR") && line.contains("Too many open files");
    assert!(server.log().lines().any(is_logged));
    feed(&server);
    person.post(ACTION, action).ok();
    assert_played_out(&server, &game.finish());
}

#[test]
fn a_deal_with_no_descriptors_left_voids_nothing() {
    let server = Server::start();
    let game = Game::seated(&server, 1, json!({"rule_id": GOOFSPIEL}));
    starve(&server);
    let ready = game.people[0].ask(&game.id, "ready", json!({"ready": true}));
    ready.is("503 unavailable");
    feed(&server);
    game.ready();
    assert_eq!(game.states()[0]["round_number"], 1);
    assert_played_out(&server, &game.finish());
}

#[test]
fn an_upload_with_no_descriptors_left_is_not_blamed() {
    let server = Server::start();
    let admin = server.admin();
    let source = format!(
        "{}\n// A copy",
        include_str!("../../../game_logics/goofspiel.js")
    );
    let upload = || {
        admin.post(
            "/api/admin/logic-files",
            json!({"file": "copy.js", "source": source}),
        )
    };
    admin.get("/api/admin/logic-files").ok();
    starve(&server);
    upload().is("503 unavailable");
    feed(&server);
    upload().ok();
}

#[test]
fn a_move_with_too_little_memory_is_a_503_and_works_later() {
    const HUNGRY: &str = r#"export const meta = { name: "Hungry", seats: { min: 1, max: 1 } };
        export const setup = () => ({});
        export const legal = () => [{ action_type: "end" }];
        export const apply = () => ({ over: new ArrayBuffer(60 << 20).byteLength });
        export const view = () => ({ status: "", zones: [] });
        export const outcome = (state) => state.over ? { scores: [1] } : null;"#;
    let mut server = Server::stopped(&[]);
    // So that the server itself fits in the limit, whatever the number of cores.
    server
        .variables
        .extend([("TOKIO_WORKER_THREADS", "1"), ("RUST_MIN_STACK", "1048576")]);
    server.run();
    fs::create_dir(server.path("game_logics")).unwrap();
    fs::write(server.path("game_logics/hungry.js"), HUNGRY).unwrap();
    server.await_log("script-hungry");
    let game = Game::started(&server, 1, json!({"rule_id": "script-hungry"}));
    let (person, state) = game.due().unwrap();
    limit(&server, "data", &(64 << 20).to_string());
    end_children(&server);
    person.post(ACTION, answer(&state)).is("503 unavailable");
    limit(&server, "data", "unlimited");
    assert_played_out(&server, &game.finish());
}
