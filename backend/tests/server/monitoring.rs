//! The log, the metrics and readiness, in health and on a failing disk.

use serde_json::{Value, json};

use crate::harness::{ACTION, Game, Server, Socket, answer, assert_has, items, wait_until};

fn log_lines(server: &Server) -> Vec<Value> {
    let parsed = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
    let log = server.log();
    let whole = log.rsplit_once('\n').unwrap_or_default().0;
    whole.lines().map(parsed).collect()
}

#[test]
fn the_finest_log_is_json_with_no_secret_and_no_card() {
    let mut server = Server::stopped(&["--log-format=json", "--log-level=trace"]);
    server.variables.push(("PAIZHUO_ACESS", "invite"));
    server.run();
    let game = Game::started(&server, 1, json!({"password": "lychee"}));
    let person = &game.people[0];
    let (mut socket, key) = Socket::open(person);
    socket.hello(&key);
    socket.subscribe(&game.id, true);
    person.get("/api/site?invite=sesame").ok();
    game.finish();

    let lines = log_lines(&server);
    let acted = lines.iter().find(|line| line["route"] == ACTION).unwrap();
    let fields = json!({"level": "DEBUG", "method": "POST", "status": 200, "client": "127.0.0.1"});
    assert_has(acted, fields);
    assert!(lines.iter().any(|line| line["variable"] == "PAIZHUO_ACESS"));
    let (log, key) = (server.log(), key.as_str().unwrap());
    for secret in [
        &person.token,
        key,
        &game.id,
        "lychee",
        "sesame",
        "hand",
        "action_data",
    ] {
        assert!(!log.contains(secret), "{secret}");
    }
}

#[test]
fn metrics_count_play_and_are_served_only_at_their_own_address() {
    let server = Server::on_file(&[
        "--metrics-listen=127.0.0.1:0",
        "--log-format=json",
        "--backup-hours=1",
    ])
    .running();
    let game = Game::started(&server, 1, json!({}));
    let _socket = Socket::welcomed(&game.people[0]);
    let actions = game.finish()["actions"].as_array().unwrap().len();
    game.people[0].get("/metrics").is("404 not_found");

    wait_until("the backup", || {
        !server.metrics().contains("timestamp_seconds 0")
    });
    let report = server.metrics();
    assert!(
        report.contains("bot_cpu_seconds_count ") && !report.contains("bot_cpu_seconds_count 0")
    );
    for line in [
        &format!("paizhuo_actions_total {actions}"),
        "paizhuo_rounds_total 1",
        "paizhuo_sockets 1",
        "paizhuo_users_online 1",
        "paizhuo_tables_loaded 1",
        "paizhuo_storage_errors_total 0",
        r#"paizhuo_requests_total{route="/api/tables/{id}/ready",status="200"} 1"#,
        "# EOF",
    ] {
        assert!(
            report.lines().any(|found| found == line),
            "{line}: {report}"
        );
    }
}

#[test]
fn a_locked_database_is_unready_but_alive_and_gets_ready_with_no_player_s_help() {
    let server = Server::with(&["--base-path=/cards"]);
    let game = Game::started(&server, 4, json!({}));
    let (person, state) = game.due().unwrap();
    person.get("/readyz").ok();
    server.while_locked(|| {
        person.post(ACTION, answer(&state)).is("503 unavailable");
        person.get("/readyz").is("503 unavailable storage");
        person.get("/healthz").ok();
    });
    wait_until("readiness", || person.get("/readyz").status == 200);
}

/// The kernel refuses each write that the server makes to a file, its log among them.
#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_writes_are_refused_reads_go_on_and_play_resumes_with_nothing_lost() {
    let mut server = Server::start_on_file();
    let game = Game::started(&server, 4, json!({}));
    let (_, acknowledged) = game.step().unwrap();
    let bots = Game::started(&server, 1, json!({"pace": "normal"}));
    bots.autoplay(0);
    let (person, state) = game.due().unwrap();
    let (before, action) = (game.states(), answer(&state));

    server.limit("fsize", "0");
    for _ in 0..2 {
        person
            .post(ACTION, action.clone())
            .is("503 unavailable storage");
        person
            .post("/api/users/guest", json!({}))
            .is("503 unavailable storage");
        person.get("/readyz").is("503 unavailable storage");
        assert_eq!(game.states(), before);
    }
    let round = format!("SELECT id FROM game_states WHERE table_id = '{}'", bots.id);
    let round = server.sql(&round).remove(0);
    let logged = || server.stored_logs()[&round].len();
    let stalled = logged();

    server.limit("fsize", "unlimited");
    wait_until("the bots to go on", || logged() > stalled);
    person.post(ACTION, action.clone()).ok();
    person.get("/readyz").ok();
    server.restart();
    let record = game.finish();
    for sent in [acknowledged, action] {
        let entries = items(&record["actions"]).iter();
        let copies = entries.filter(|entry| entry["action_id"] == sent["action_id"]);
        assert_eq!(copies.count(), 1);
    }
    server.verify(&record);
}
