//! A profile in a user's export, after their deletion, and at a site that needs an invite.

use super::*;
use crate::harness::{Game, each, items};

const TABLES: [&str; 6] = [
    "profiles",
    "saved_values",
    "ledger",
    "profile_operations",
    "points",
    "redemptions",
];

/// A guest with a row in each of [`TABLES`], and with no seat.
fn earner(server: &Server, admin: &Client, code: &str) -> Client {
    let game = Game::started(server, 1, json!({}));
    game.finish();
    let user = game.people[0].clone();
    user.tell(&game.id, "leave");
    let made = json!({"code": code, "reward": {"gold": 100}, "most_uses": 1, "expires_at": 9_000_000_000_000_u64});
    admin.post("/api/admin/codes", made).ok();
    user.post("/api/profile/redeem", json!({"code": code})).ok();
    let save = json!({"save": {"key": "deck", "value": ["龙", 3], "at": 1}});
    assert_eq!(user.operate(save), "applied");
    user
}

#[test]
fn an_export_has_all_of_the_profile_and_nothing_of_anybody_else() {
    let server = server(&[]);
    let admin = server.admin();
    let user = earner(&server, &admin, "lychee");
    earner(&server, &admin, "longan");

    let data = user.get("/api/users/me/export").ok()["data"].take();
    assert_eq!(each(&data["profile"], "profile"), json!([user.profile()]));
    assert_eq!(each(&data["saved_values"], "value"), json!([["龙", 3]]));
    let ledger: Vec<_> = user.ledger().into_iter().rev().collect();
    assert_eq!(
        each(&data["ledger"], "amount"),
        each(&json!(ledger), "amount")
    );
    assert_eq!(each(&data["points"], "board"), json!(["bots"]));
    assert_eq!(items(&data["redemptions"]).len(), 1);
    assert!(!data.to_string().contains("LYCHEE"));
}

#[test]
fn a_profile_goes_with_its_user_but_their_rounds_and_codes_stay_counted() {
    let mut server = server(&["--guest-keep-days=10"]);
    let admin = server.admin();
    let [deleted, idle, kept] =
        ["lychee", "longan", "loquat"].map(|code| earner(&server, &admin, code));
    deleted.post("/api/users/me/delete", json!({})).ok();
    let idle = idle.id_text();
    server.sql(&format!("UPDATE users SET seen_at = 1 WHERE id = '{idle}'"));
    server.restart();
    server.await_log("guests=1 ");

    for table in TABLES {
        let owners = server.sql(&format!("SELECT DISTINCT user_id FROM {table}"));
        assert_eq!(json!(owners), json!([kept.id]), "{table}");
    }
    assert_eq!(server.sql("SELECT commitment FROM counted_deals").len(), 3);
    let codes = admin.get("/api/admin/codes").ok();
    assert_eq!(each(&codes["items"], "uses"), json!([1, 1, 1]));
}

#[test]
fn by_invitation_a_stranger_sees_no_board_and_the_sponsors_picture_needs_no_token() {
    let mut server = server(&[]);
    let admin = server.admin();
    let picture = json!({"hex": hex::encode("GIF89a")}).to_string();
    let sheet = admin
        .send("PUT", &format!("{ECONOMY}/picture"), picture)
        .ok();
    server.restart_with("--access=invite");

    let nobody = server.anonymous();
    for path in ["/api/economy", "/api/leaderboards/backpack"] {
        nobody.get(path).is("403 forbidden invite_required");
        admin.get(path).ok();
    }
    let path = format!("/{}", sheet["sponsor_picture"].as_str().unwrap());
    assert_eq!(nobody.get(&path).text, "GIF89a");
}
