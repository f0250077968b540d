//! Invite mode: what a stranger gets, and making, showing and revoking an invite.

use serde_json::{Value, json};

use crate::harness::{Client, Game, Server, Socket, TABLES, string};

const INVITES: &str = "/api/admin/invites";
const OWN: &str = "/api/users/me/invite";

/// All that a stranger may call. None tells of a table, a rule or another user.
const PUBLIC: &[&str] = &[
    "POST /api/users/session",
    "GET /api/site",
    "GET /healthz",
    "GET /readyz",
    "POST /api/users/key",
    "POST /api/users/login",
    "POST /api/users/transfer/accept",
];
/// What a user who is not admitted may still do, and what a site's secret guards.
const PERSONAL: &[&str] = &[
    "GET /api/site/results",
    "GET /api/site/ladders/{id}",
    "GET /api/site/tables",
    "POST /api/site/tables",
    "GET /api/site/tables/{id}",
    "DELETE /api/site/tables/{id}",
    "POST /api/downloads",
    "GET /api/users/me/export/{name}",
    "POST /api/users/me/bring",
    "GET /api/users/me",
    "GET /api/users/me/export",
    "PATCH /api/users/me",
    "POST /api/users/logout",
    "POST /api/users/me/delete",
    "POST /api/users/me/password",
];

fn by_invitation() -> Server {
    Server::with(&["--access", "invite"])
}

/// The admin came before there were invites.
fn by_invitation_with_admin() -> (Server, Client) {
    let mut server = Server::start();
    let admin = server.admin();
    server.restart_with("--access=invite");
    (server, admin)
}

fn new_code(server: &Server, label: &str) -> String {
    let link = server.operate(&["invite", "create", label]);
    link.trim().rsplit("/?invite=").next().unwrap().to_owned()
}

fn guest(server: &Server, code: &str) -> Client {
    let path = format!("/api/users/guest?invite={code}");
    server.anonymous().sign_in(&path, json!({}))
}

fn own_code(user: &Client) -> Value {
    user.post(OWN, json!({})).ok()["code"].clone()
}

#[test]
fn without_an_invite_every_route_refuses_but_those_listed_here() {
    let mut server = Server::start();
    let game = Game::started(&server, 1, json!({"name": "Sunday"}));
    let earlier = &game.people[0];
    assert_eq!(own_code(earlier), Value::Null);
    server.restart_with("--access=invite");
    let nobody = server.anonymous();
    let document = nobody.get("/api/openapi.json").ok();
    let mut guarded = 0;
    for (pattern, operations) in document["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys() {
            let method = method.to_uppercase();
            let route = format!("{method} {pattern}");
            let path = pattern
                .replace("{id}", &game.id)
                .replace("{name}", "a.json");
            let answer = nobody.send(&method, &path, "");
            if PUBLIC.contains(&route.as_str()) {
                assert!(
                    answer.status != 403 && !answer.text.contains("Sunday"),
                    "{route}"
                );
            } else if PERSONAL.contains(&route.as_str()) {
                answer.is("401 unauthenticated");
            } else {
                assert_eq!(answer.status, 403, "{route}");
                answer.is("403 forbidden invite_required");
                earlier
                    .send(&method, &path, "")
                    .is("403 forbidden invite_required");
                nobody
                    .send(&method, &format!("{path}?invite=guess"), "")
                    .is("403 forbidden invite_invalid");
                guarded += 1;
            }
        }
    }
    assert!(guarded > 30, "{guarded}");
    assert_eq!(server.sql("SELECT id FROM users").len(), 1);
    earlier.get("/api/users/me/export").ok();

    let (page, code) = (format!("/t/{}", game.id), new_code(&server, ""));
    assert!(!nobody.get(&page).text.contains("Sunday"));
    let card = nobody.get(&format!("{page}?from=chat&invite={code}")).text;
    assert!(card.contains("Sunday") && card.contains(&format!("{page}?invite={code}")));
}

#[test]
fn an_invite_shown_once_admits_a_user_until_it_is_revoked_and_another_lets_them_back() {
    let server = by_invitation();
    let (family, club) = (new_code(&server, "家人"), new_code(&server, "Club"));
    let mei = guest(&server, &family.to_uppercase());
    let lan = guest(&server, &club);
    let account = json!({"username": "wen", "password": "correct horse"});
    let register = format!("/api/users/register?invite={family}");
    server.anonymous().sign_in(&register, account.clone());
    let wen = server.anonymous().sign_in("/api/users/login", account);
    let table = mei.open(json!({}));
    wen.tell(&table, "join");
    assert_eq!(own_code(&wen), family);
    assert_eq!(
        server.anonymous().ids(&format!("{TABLES}?invite={club}")),
        json!([table])
    );
    let (mut meis, mut lans) = (Socket::at(&mei, &table).0, Socket::at(&lan, &table).0);

    let listed = server.operate(&["invite", "list"]);
    let line = listed.lines().find(|line| line.ends_with("家人")).unwrap();
    let columns: Vec<_> = line.split_whitespace().collect();
    assert_eq!(columns[1..3], ["2", "open"]);
    let by_id = format!("{TABLES}?invite={}", columns[0]);
    server
        .anonymous()
        .get(&by_id)
        .is("403 forbidden invite_invalid");
    server.refuses(&["invite", "revoke", "nothing"], "no such invite");
    server.operate(&["invite", "revoke", columns[3]]);
    while meis.next().is_some() {}
    lans.drain();
    wen.get(TABLES).is("403 forbidden invite_required");
    let showing = |code: &str| mei.fetch("GET", TABLES, &[("x-invite", code)]);
    showing(&family).is("403 forbidden invite_invalid");

    showing(&club).ok();
    assert_eq!(mei.state(&table)["seat"], 0);
    assert_eq!(own_code(&mei), club);
}

#[test]
fn an_expired_invite_keeps_its_users_and_takes_no_new_ones() {
    let (server, admin) = by_invitation_with_admin();
    admin
        .post(INVITES, json!({"days": 0}))
        .is("400 bad_request");
    let invite = admin
        .post(INVITES, json!({"label": " <b>Club ", "days": 7}))
        .ok();
    let lasts = invite["expires"].as_u64().unwrap() - invite["created"].as_u64().unwrap();
    assert_eq!(invite["label"], "<b>Club");
    assert_eq!(lasts / 86_400_000, 7);
    let code = invite["code"].as_str().unwrap();
    let early = guest(&server, code);
    server.sql("UPDATE invites SET expires_at = 1");
    server
        .anonymous()
        .post(&format!("/api/users/guest?invite={code}"), json!({}))
        .is("403 forbidden invite_invalid");
    early.get(TABLES).ok();
    assert_eq!(own_code(&early), Value::Null);
}

#[test]
fn an_admin_needs_no_invite_and_is_given_one_for_links() {
    let (server, admin) = by_invitation_with_admin();
    let code = own_code(&admin);
    assert_eq!(own_code(&admin), code);
    let friend = guest(&server, code.as_str().unwrap());
    friend.get(INVITES).is("403 forbidden not_admin");

    let id = string(&admin.ids(INVITES)[0]);
    let revoked = admin.delete(&format!("{INVITES}/{id}")).ok();
    assert!(revoked["revoked"].is_u64());
    friend.get(TABLES).is("403 forbidden");
    assert_ne!(own_code(&admin), code);
    let audit = admin.get("/api/admin/audit").ok().to_string();
    assert!(audit.contains("invite.revoke") && !audit.contains(code.as_str().unwrap()));
}

#[test]
fn the_invite_that_an_admin_s_links_carry_lasts_a_week() {
    let server = Server::with(&["--access", "invite"]);
    let printed = server.operate(&["invite", "create", "--days", "1"]);
    let code = printed.split("invite=").nth(1).unwrap().trim();
    let account = json!({"username": "root", "password": "correct horse"});
    let admin =
        (server.anonymous()).sign_in(&format!("/api/users/register?invite={code}"), account);
    server.operate(&["admin", "grant", "root"]);
    let own = crate::harness::wait_for("the role", || {
        Some(admin.post(OWN, json!({})).ok()).filter(|own| own["code"] != code)
    });
    let listed = admin.get("/api/admin/invites").ok()["items"][0].take();
    let hours =
        (own["expires"].as_u64().unwrap() - listed["created"].as_u64().unwrap()) / 3_600_000;
    assert!((167..=168).contains(&hours), "{own}");
    assert_eq!(admin.post(OWN, json!({})).ok(), own);
}
