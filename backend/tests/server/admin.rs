//! The admin role, and what it can do to users and tables.

use serde_json::{Value, json};

use crate::harness::{Client, Game, RULE, Server, Socket, TABLES, each, items, wait_until};

const AUDIT: &str = "/api/admin/audit";

fn user_path(user: &Client) -> String {
    format!("/api/admin/users/{}", user.id_text())
}

#[track_caller]
fn sanction(admin: &Client, user: &Client, body: Value) -> Value {
    admin.patch(&user_path(user), body).ok()
}

/// Newest first.
fn logged(admin: &Client) -> Value {
    each(&admin.get(AUDIT).ok()["items"], "action")
}

#[test]
fn every_admin_route_refuses_all_but_admins() {
    let server = Server::start();
    let (admin, nobody) = (server.admin(), server.anonymous());
    let former = server.account("former");
    server.operate(&["admin", "grant", "former"]);
    former.get(AUDIT).ok();
    server.operate(&["admin", "revoke", "former"]);
    let outsiders = [server.guest(), server.account("mei"), former];
    let log = logged(&admin);

    let document = nobody.get("/api/openapi.json").ok();
    let mut routes = Vec::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let changes_rules = path.starts_with("/api/collections/rules") && method != "get";
            let tagged = items(&operation["tags"]).contains(&json!("admin"));
            if tagged || changes_rules || path.starts_with("/api/admin") {
                routes.push((method.to_uppercase(), path.replace("{id}", RULE)));
            }
        }
    }
    assert!(routes.len() >= 14, "{routes:?}");
    for (method, path) in &routes {
        // The role is judged before the body is.
        let body = if method == "GET" { "" } else { "not JSON" };
        println!("{method} {path}");
        nobody.send(method, path, body).is("401 unauthenticated");
        for outsider in &outsiders {
            outsider
                .send(method, path, body)
                .is("403 forbidden not_admin");
        }
    }
    assert_eq!(logged(&admin), log);
    for (method, path) in &routes {
        let answer = admin.send(method, path, "");
        assert!(!answer.text.contains("not_admin"), "{method} {path}");
    }
}

#[test]
fn the_role_comes_and_goes_by_command_and_is_logged() {
    let server = Server::start();
    let (admin, mei) = (server.admin(), server.account("mei"));
    let role = || mei.me().ok()["admin"].clone();
    assert_eq!(role(), Value::Null);
    let granted = server.operate(&["admin", "grant", " ＭＥＩ "]);
    assert!(granted.starts_with("mei is now an admin"), "{granted}");
    mei.get(AUDIT).ok();
    wait_until("the page to be told", || role() == true);
    let again = server.operate(&["admin", "grant", "mei"]);
    assert_eq!(again, "mei is an admin already.\n");
    server.operate(&["admin", "revoke", "mei"]);
    mei.get(AUDIT).is("403 forbidden not_admin");
    assert_eq!(server.operate(&["admin", "list"]), "root\n");
    server.refuses(
        &["admin", "grant", "nobody"],
        "no account has the username \"nobody\"",
    );

    let log = admin.get(&format!("{AUDIT}?search=MEI")).ok()["items"].clone();
    assert_eq!(each(&log, "action"), json!(["admin.revoke", "admin.grant"]));
    assert_eq!(each(&log, "admin_name"), json!([null, null]));
}

#[test]
fn users_are_found_by_any_part_of_a_name() {
    let server = Server::start();
    let admin = server.admin();
    let [mei, meilin, odd] = ["Mei", "Meilin 美琳", "100%_'\\"].map(|name| server.named(name));
    let found = |query: &str| admin.ids(&format!("/api/admin/users?{query}"));
    assert_eq!(found("search=+MEI"), json!([mei.id, meilin.id]));
    assert_eq!(found("search=%E7%90%B3"), json!([meilin.id]));
    for wildcard in ["%25", "_", "%27", "%5C", odd.id_text()] {
        assert_eq!(found(&format!("search={wildcard}")), json!([odd.id]));
    }
    assert_eq!(found("only=admins"), json!([admin.id]));
    assert_eq!(found("").as_array().unwrap().len(), 4);
    let listed = admin.get("/api/admin/users").ok().to_string();
    assert!(!listed.contains("argon2"));
}

#[test]
fn a_ban_shuts_a_user_out_at_once_and_the_table_plays_on() {
    let server = Server::start();
    let (admin, mei) = (server.admin(), server.account("mei"));
    let mut game = Game::seated(&server, 1, json!({}));
    mei.tell(&game.id, "join");
    game.people.push(mei.clone());
    game.ready();
    let (mut socket, _) = Socket::at(&mei, &game.id);

    assert_eq!(
        sanction(&admin, &mei, json!({"banned": true}))["banned"],
        true
    );
    while socket.next().is_some() {}
    mei.me().is("403 forbidden banned");
    let login = || server.anonymous().log_in("mei", "correct horse");
    login().is("403 forbidden banned");
    assert_eq!(admin.ids("/api/admin/users?only=banned"), json!([mei.id]));
    game.people.pop();
    assert_eq!(game.finish()["outcome"]["ending"], "played");

    sanction(&admin, &mei, json!({"banned": false}));
    mei.me().ok();
    login().ok();
    admin
        .patch(&user_path(&admin), json!({"banned": true}))
        .is("403 forbidden user_is_admin");
    assert_eq!(
        logged(&admin),
        json!(["user.unban", "user.ban", "admin.grant"])
    );
}

#[test]
fn a_muted_user_plays_but_cannot_chat() {
    let server = Server::start();
    let admin = server.admin();
    let game = Game::started(&server, 1, json!({}));
    let say = || game.ask(0, "chat", json!({"text": "hello"}));
    sanction(&admin, &game.people[0], json!({"muted": true}));
    say().is("403 forbidden muted");
    game.finish();
    sanction(&admin, &game.people[0], json!({"muted": false}));
    say().ok();
}

#[test]
fn a_password_reset_ends_every_earlier_way_in() {
    let server = Server::start();
    let (admin, mei, nobody) = (server.admin(), server.account("mei"), server.anonymous());
    let code = mei.post("/api/users/transfer", json!({})).ok();
    let reset = |user: &Client| admin.post(&format!("{}/password", user_path(user)), json!({}));
    let answer = reset(&mei).ok();
    let password = answer["password"].as_str().unwrap();
    mei.me().is("401 unauthenticated");
    nobody.post("/api/users/transfer/accept", code).is("404");
    nobody.log_in("mei", "correct horse").is("401");
    nobody.log_in("mei", password).ok();
    let log = admin.get(AUDIT).ok();
    assert_eq!(log["items"][0]["admin_name"], "root");
    assert!(!log.to_string().contains(password));
    reset(&server.guest()).is("403 forbidden user_is_guest");
    reset(&admin).is("403 forbidden user_is_admin");

    let printed = server.operate(&["admin", "reset-password", "root"]);
    nobody.log_in("root", &printed).ok();
    wait_until("the old token to end", || admin.get(AUDIT).status == 401);
}

#[test]
fn an_admin_sees_every_table_but_no_hand_and_can_close_one() {
    let server = Server::start();
    let admin = server.admin();
    let open = Game::started(&server, 4, json!({}));
    let hidden = json!({"is_private": true, "password": "lychee"});
    let locked = Game::started(&server, 4, hidden);
    let listed = admin.get("/api/admin/tables").ok()["items"].clone();
    assert_eq!(listed, json!([locked.table(), open.table()]));
    assert_eq!(admin.ids("/api/admin/tables?rule=doudizhu"), json!([]));
    assert_eq!(admin.ids("/api/admin/tables?idle=true"), json!([]));

    let state = open.people[0].state(&open.id);
    assert_eq!(admin.state(&open.id), server.guest().state(&open.id));
    admin.record(&state["round_id"]).is("409 round_in_play");
    admin
        .get(&format!("/api/game/state/{}", locked.id))
        .is("403 forbidden password_required");
    let counts = admin.get("/api/admin/figures").ok()["counts"].clone();
    assert_eq!(
        counts,
        json!({
            "users": 10, "accounts": 1, "new_users_in_day": 10, "tables_in_use": 2, "tables_playing": 2,
            "rounds": 2, "rounds_in_day": 2, "rounds_in_week": [{"rule_id": RULE, "rounds": 2}],
        })
    );

    let (mut socket, _) = Socket::at(&open.people[1], &open.id);
    let close = || admin.delete(&format!("/api/admin/tables/{}", open.id));
    close().ok();
    assert_eq!(socket.until("error")["reason"], "table_closed");
    admin
        .get(&format!("{TABLES}/{}", open.id))
        .is("404 not_found table_closed");
    let record = admin.record(&state["round_id"]).ok();
    assert_eq!(record["outcome"]["ending"], "void");
    close().is("404 not_found table_closed");
    assert_eq!(admin.ids("/api/admin/tables"), json!([locked.id]));
    assert_eq!(logged(&admin), json!(["table.close", "admin.grant"]));
}
