//! PostgreSQL as hosts have it: with settings of its own, behind PgBouncer, and under a private CA.

use std::sync::Arc;

use serde_json::json;

use crate::harness::{Game, Scratch, Server, Service};

/// `ca.crt` is X.509 version 1. It has signed the other two, for `localhost` and `server.key`.
const CERTIFICATES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/server/host/certificates"
);

fn server_on(database: &str) -> Server {
    Server::on_file(&["--database", database, "--log-level=error"])
}

#[test]
fn a_commit_waits_for_standbys_whatever_the_database_prefers() {
    let postgres = Service::start("postgres");
    let mut server = Server::on_file(&[]);
    let database = Arc::new(Scratch::at(&postgres.url()));
    server.postgres = Some(database.clone());
    for (preferred, used) in [
        ("local", "on"),
        ("remote_write", "on"),
        ("off", "on"),
        ("remote_apply", "remote_apply"),
    ] {
        server.sql(&format!(
            "ALTER ROLE paizhuo SET synchronous_commit = {preferred}"
        ));
        server.restart();
        server.fail_rows(
            "open_logs",
            &format!("current_setting('synchronous_commit') <> '{used}'"),
        );
        Game::started(&server, 4, json!({})).step();
        server.mend();
    }
    assert!(server.log().contains("PostgreSQL has fsync = off"));
}

#[test]
fn pgbouncer_works_in_session_mode_and_is_refused_in_the_others() {
    let postgres = Service::start("postgres");
    let pooler = |settings: &[&str]| {
        let port = postgres.port.to_string();
        Service::with("pgbouncer", &[&[&*port], settings].concat())
    };
    for settings in [
        &["pool_mode = transaction"][..],
        &[
            "pool_mode = transaction",
            "server_round_robin = 1",
            "min_pool_size = 2",
        ],
        &["pool_mode = statement"],
    ] {
        let pooler = pooler(settings);
        for _ in ["cold", "warm"] {
            let refusal = server_on(&pooler.url()).refusal();
            assert!(refusal.contains("pool_mode = session"), "{refusal}");
        }
    }
    let pooler = pooler(&["pool_mode = session"]);
    let mut server = server_on(&pooler.url());
    server.run();
    let game = Game::started(&server, 1, json!({}));
    game.step();
    assert!(
        server_on(&pooler.url())
            .refusal()
            .contains("another server")
    );
    server.operate(&["invite", "list", "--database", &pooler.url()]);
    server.restart();
    server.verify(&game.finish());
}

#[test]
fn a_private_ca_is_trusted_when_named_and_an_old_certificate_is_explained() {
    let (mut postgres, mut nats) = (Service::start("postgres"), Service::start("nats"));
    let database = postgres.url().replace("127.0.0.1", "localhost");
    let bus = nats
        .url()
        .replace("127.0.0.1", "localhost")
        .replace("nats:", "tls:");
    let mut present = |certificate: &str| {
        let files = ["server.key", certificate].map(|name| format!("{CERTIFICATES}/{name}"));
        let [key, certificate] = files.each_ref().map(|file| postgres.give(file));
        postgres.restart_with(&[
            "--ssl=on",
            &format!("--ssl_key_file={key}"),
            &format!("--ssl_cert_file={certificate}"),
        ]);
        nats.restart_with(&["--tls", "--tlskey", &files[0], "--tlscert", &files[1]]);
    };
    let verifying = || {
        let on_postgres = server_on(&format!("{database}?sslmode=verify-full"));
        let mut on_nats = server_on(&format!("{database}?sslmode=disable"));
        on_nats.flags.push(format!("--nats={bus}"));
        [on_postgres, on_nats]
    };
    let trust = ("SSL_CERT_FILE", &*format!("{CERTIFICATES}/ca.crt").leak());

    present("version-3.crt");
    for mut server in verifying() {
        assert!(server.refusal().contains("SSL_CERT_FILE"));
        server.variables.push(trust);
        server.run();
        server.guest();
    }

    present("version-1.crt");
    for mut server in verifying() {
        server.variables.push(trust);
        assert!(server.refusal().contains("X.509 version 1"));
    }
    let required = server_on(&format!("{database}?sslmode=require"));
    assert!(required.refusal().contains("X.509 version 1"));
    let server = Server::on_file(&["--database", &database]).running();
    Game::started(&server, 4, json!({})).step();
    server.await_log("not encrypted");
}
