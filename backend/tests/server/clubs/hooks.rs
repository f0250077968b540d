//! The posting of results.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Club;
use super::receiver::Receiver;
use crate::harness::{Server, assert_has, each, string, wait_until};

pub(crate) const QUICK: &str = "--hook-retry-seconds=0.05";
const DELIVERIES: &str = "/api/admin/deliveries";

/// Rounds end while the receiver fails and then stalls, `kill` ends whoever was posting, and all arrive.
pub(crate) fn assert_all_arrive(servers: &mut [Server], kill: impl FnOnce(&mut [Server])) {
    let (club, mut ids) = (Club::new(&servers[0], "club"), BTreeMap::new());
    let receiver = Receiver::hooked(&servers[0], "club");
    let mut note = |id: &str, body: &Value| {
        let first = ids
            .entry(string(&body["data"]["round_id"]))
            .or_insert((id.to_owned(), body.clone()));
        assert_eq!(
            *first,
            (id.to_owned(), body.clone()),
            "a result changed between tries"
        );
    };
    let mut rounds = vec![club.duel(&servers[0], ["a", "b"])];
    for head in ["500 Oops", "307 Moved\r\nLocation: /elsewhere"] {
        let posted = receiver.next();
        note(&posted.id, &posted.body);
        posted.answer(head);
    }
    let stalled = receiver.next();
    note(&stalled.id, &stalled.body);
    rounds.extend((0..6).map(|turn| club.duel(&servers[turn % servers.len()], ["a", "b"])));
    kill(servers);
    // What a killed server had sent is answered to nobody, and comes again.
    wait_until("every result to be delivered", || {
        if let Some(posted) = receiver.waiting() {
            note(&posted.id, &posted.body);
            rounds.retain(|it| *it != posted.body["data"]["round_id"]);
            posted.answer("204 No Content");
        }
        servers[0]
            .sql("SELECT id FROM site_results WHERE delivered_at IS NULL")
            .is_empty()
    });
    assert_eq!((rounds, ids.len()), (Vec::new(), 7));
}

#[test]
fn a_receiver_that_fails_and_stalls_gets_every_result_across_a_kill() {
    assert_all_arrive(&mut [Server::with(&[QUICK])], |servers| {
        servers[0].restart()
    });
}

#[test]
fn a_site_that_stalls_holds_up_no_other_and_an_admin_sees_and_resends_deliveries() {
    let server = Server::with(&[QUICK]);
    let (club, slow, admin) = (
        Club::new(&server, "club"),
        Club::new(&server, "slow"),
        server.admin(),
    );
    club.duel(&server, ["a", "b"]);
    let resend = format!("{DELIVERIES}/{}/resend", string(&admin.ids(DELIVERIES)[0]));
    admin.post(&resend, json!({})).is("403 forbidden no_hook");
    let (receiver, _stalling) = (
        Receiver::hooked(&server, " Club"),
        Receiver::hooked(&server, "slow"),
    );
    (0..6).for_each(|_| _ = slow.duel(&server, ["a", "b"]));

    club.duel(&server, ["a", "b"]);
    let posted = receiver.next();
    let listed = club.results("after=1")["items"][0].take();
    assert_has(
        &posted.body,
        json!({"type": "round.finished", "data": listed}),
    );
    let time: jiff::Timestamp = string(&posted.body["timestamp"]).parse().unwrap();
    assert_eq!(listed["ended"], time.as_millisecond());
    posted.answer("200 OK");
    let undelivered = format!("{DELIVERIES}?site=club&undelivered=true");
    wait_until("it to be noted", || {
        admin.get(&undelivered).ok()["totalItems"] == 1
    });
    assert!(receiver.waiting().is_none());

    admin.post(&resend, json!({})).ok();
    let earlier = receiver.next();
    assert_eq!(earlier.body["data"]["cursor"], 1);
    earlier.answer("410 Gone");
    wait_until("the cause", || {
        admin.get(&undelivered).ok()["items"][0]["problem"] == "HTTP 410 Gone"
    });
    let shown = [
        admin.get("/api/admin/sites").text,
        admin.get("/api/admin/audit").text,
        admin.get(DELIVERIES).text,
        server.log(),
    ];
    assert!(
        shown
            .iter()
            .all(|it| !it.contains("hidden") && !it.contains(&receiver.secret[6..]))
    );
}

#[test]
fn a_hook_keeps_its_secret_until_it_is_removed_or_the_site_is_revoked() {
    let server = Server::start();
    server.refuses(
        &["site", "hook", "club", "http://127.0.0.1:9/"],
        "no site named",
    );
    Club::new(&server, "club");
    for bad in ["club.example.org/results", "ftp://127.0.0.1/"] {
        server.refuses(&["site", "hook", "club", bad], "https://");
    }
    let secret = || Receiver::hooked(&server, "club").secret;
    let first = secret();
    assert_eq!(secret(), first);
    server.operate(&["site", "hook", "club", "OFF"]);
    assert_ne!(secret(), first);
    server.operate(&["site", "revoke", "club"]);
    assert_eq!(
        each(
            &server.admin().get("/api/admin/sites").ok()["items"],
            "hook"
        ),
        json!([null])
    );
}
