//! What keeps a server on PostgreSQL from starting, and how it starts again.

use serde_json::json;

use super::Cluster;
use crate::harness::{Game, PASSWORD, Server, wait_until};

#[test]
fn what_keeps_a_node_from_starting_is_said_without_a_password() {
    let mut cluster = Cluster::steady(1);
    let (database, nats) = (cluster.database.url.clone(), cluster.nats.url());
    let wrong = |url: &str| url.replace(PASSWORD[1], "hunter3");
    let refused = |flags: &[&str], cause: &str| {
        let message = Server::on_file(&[&["--log-level=off"], flags].concat()).refusal();
        assert!(
            message.contains(cause) && !message.contains("hunter"),
            "{message}"
        );
        assert!(!message.contains("at line"), "{message}");
    };
    let node = ["--database", &database, "--nats", &nats];
    refused(&node[2..], "--nats needs --database postgres");
    refused(&node[..2], "another server");
    let typed = format!(
        "\u{3000}{}?SSLMODE=disable\r\n",
        database.replace(':', "：").replace("postgres", "Postgres")
    );
    refused(&["--database", &typed], "another server");
    refused(
        &["--database", &database.replace("//", "/")],
        "expected a URL",
    );
    refused(
        &["--database", &format!("{database}?pasword=hunter2")],
        "a parameter",
    );
    refused(
        &["--database", &wrong(&database)],
        "password authentication failed",
    );
    refused(
        &["--database", &format!("{database}_none")],
        "does not exist",
    );
    refused(
        &["--database", &database, "--nats", &wrong(&nats)],
        "cannot use NATS",
    );
    refused(
        &["--database", &database, "--nats", "hunter2"],
        "--nats: expected a URL",
    );
    for password in ["a#hunter", "a/hunter", "1#hunter", "1/hunter", "1?hunter"] {
        let (database_too, nats) = (
            database.replace(PASSWORD[1], password),
            nats.replace(PASSWORD[1], password),
        );
        refused(&["--database", &database_too], "as %2F");
        refused(&["--database", &database, "--nats", &nats], "as %2F");
    }
    refused(
        &[&node[..], &["--node-url", "example.org"]].concat(),
        "--node-url",
    );
    refused(&[&node[..], &["--backup-hours", "1"]].concat(), "pg_dump");
    cluster.nodes[0].refuses(&["backup", "copy.db"], "pg_dump");

    cluster.nodes[0].sql(
        "INSERT INTO nodes VALUES ('old', 'http://old', '0.0.1', 0, 0, now() + INTERVAL '1 day')",
    );
    refused(&node, "runs release 0.0.1");
    cluster.nodes[0].kill();
    cluster.nodes[0].sql("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 2");
    refused(&node, "newer release");
    cluster.nodes[0].sql("DROP TABLE _sqlx_migrations");
    refused(&node, "another program");
}

#[test]
fn one_server_takes_over_from_a_dead_cluster_at_once_and_outlasts_a_restart_of_postgres() {
    let mut cluster = Cluster::steady(1);
    let game = Game::started(&cluster.nodes[0], 4, json!({}));
    game.step();
    let before = game.states();
    let server = &mut cluster.nodes[0];
    server.flags.clear();
    server.restart();
    assert_eq!(game.states(), before);

    cluster.postgres.crash();
    cluster.postgres.run();
    let locks = "SELECT mode FROM pg_locks WHERE locktype = 'advisory'";
    wait_until("the lock", || {
        cluster.nodes[0].sql(locks) == ["ExclusiveLock"]
    });
    assert!(cluster.node(&[]).refusal().contains("another server"));
    cluster.nodes[0].verify(&game.finish());
}

#[test]
fn the_load_driver_plays_across_nodes_but_never_in_a_database_with_users() {
    let cluster = Cluster::steady(0);
    let (host, nats) = (Server::on_file(&[]), cluster.nats.url());
    let bench = [
        "bench",
        "--tables=2",
        "--seconds=1",
        "--nodes=2",
        "--database",
        &cluster.database.url,
        "--nats",
        &nats,
    ];
    assert!(host.operate(&bench).contains("server_cpu_us_per_action"));
    host.refuses(&bench, "it has users");
}
