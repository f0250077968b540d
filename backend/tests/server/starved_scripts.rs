//! The processes that run logic files: what they are denied, and a machine that cannot run one just
//! now. That is the server's failure, and not the file's.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{ACTION, Game, Server, answer, signal};

const GOOFSPIEL: &str = "script-goofspiel";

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
    server.limit("nofile", "3");
    end_children(server);
}

fn end_children(server: &Server) {
    for child in children(server) {
        signal(child, "KILL");
    }
}

fn feed(server: &Server) {
    server.limit("nofile", "1024");
}

fn assert_played_out(server: &Server, record: &Value) {
    assert_eq!(record["outcome"]["ending"], "played");
    server.verify(record);
}

#[test]
fn a_script_process_can_open_no_file_and_no_socket() {
    let server = Server::start();
    // Its first line says what it was refused when it tried.
    let mut own = Command::new(env!("CARGO_BIN_EXE_paizhuo"));
    let denied: Value =
        serde_json::from_slice(&own.arg("run-scripts").output().unwrap().stdout).unwrap();
    assert_eq!(denied, json!({"files": true, "sockets": true}));

    Game::started(&server, 2, json!({"rule_id": GOOFSPIEL}));
    let children = children(&server);
    assert!(!children.is_empty());
    for child in children {
        for thread in fs::read_dir(format!("/proc/{child}/task")).unwrap() {
            let status = fs::read_to_string(thread.unwrap().path().join("status")).unwrap();
            assert!(
                status.contains("Seccomp:\t2") && status.contains("NoNewPrivs:\t1"),
                "{status}"
            );
        }
    }
    assert!(!server.log().contains("be confined"));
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
    let ready = game.ask(0, "ready", json!({"ready": true}));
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
    let file = json!({"file": "copy.js", "source": source});
    let upload = || admin.post("/api/admin/logic-files", file.clone());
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
    server.save_logic_file("hungry.js", HUNGRY);
    server.await_log("script-hungry");
    let game = Game::started(&server, 1, json!({"rule_id": "script-hungry"}));
    let (person, state) = game.due().unwrap();
    server.limit("data", &(64 << 20).to_string());
    end_children(&server);
    person.post(ACTION, answer(&state)).is("503 unavailable");
    server.limit("data", "unlimited");
    assert_played_out(&server, &game.finish());
}
