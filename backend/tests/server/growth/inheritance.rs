//! The progress of a guest who is brought to another user.

use super::*;

fn bring(heir: &Client, guest: &Client) {
    heir.post("/api/users/me/bring", json!({"guest_token": guest.token}))
        .ok();
}

/// One with the first day's 150 gold.
fn signed_in_guest(server: &Server) -> Client {
    let guest = server.guest();
    assert_eq!(guest.check_in(), "applied");
    guest
}

#[test]
fn an_account_adds_a_guest_s_progress_but_fresh_guests_cannot_be_farmed() {
    let server = server(&[]);
    let (admin, account) = (server.admin(), server.account("mei"));
    let guest = signed_in_guest(&server);
    admin.grant(&account, json!({"gold": 7, "shards": {DAGGER: 1}}));
    admin.grant(&guest, json!({"shards": {DAGGER: 5}}));
    assert_eq!(
        guest.operate(json!({"raise": {"gear": DAGGER, "level": 1}})),
        "applied"
    );
    for (user, key, value) in [(&account, "a", 1), (&guest, "a", 2), (&guest, "b", 3)] {
        user.operate(json!({"save": {"key": key, "value": value, "at": value}}));
    }
    bring(&account, &guest);
    let synced = account.post(SYNC, json!({})).ok();
    let profile = &synced["profile"];
    assert_eq!(profile["gold"], 117);
    assert_eq!(profile["shards"][DAGGER], 3);
    assert_eq!(profile["levels"][DAGGER], 1);
    assert_eq!(
        crate::harness::each(&synced["saved"], "value"),
        json!([1, 3])
    );
    assert_eq!(account.check_in(), "already_done");

    bring(&account, &signed_in_guest(&server));
    assert_eq!(account.profile()["gold"], 117);
    server.sql("UPDATE ledger SET written_at = 1");
    bring(&account, &signed_in_guest(&server));
    assert_eq!(account.profile()["gold"], 267);
    account.ledger();

    let (heir, other) = (server.guest(), signed_in_guest(&server));
    bring(&heir, &other);
    bring(&heir, &signed_in_guest(&server));
    assert_eq!(heir.profile()["gold"], 150);
    heir.ledger();
}

#[test]
fn points_add_up_and_of_two_ratings_the_one_with_more_rounds_stands() {
    let server = server(&[]);
    let (account, guest) = (server.account("mei"), signed_in_guest(&server));
    let [own, brought] = [&account, &guest].map(Client::id_text);
    server.sql(&format!(
        "INSERT INTO ratings (rule_id, user_id, rating, deviation, rounds) VALUES \
         ('a', '{own}', 1400, 90, 50), ('a', '{brought}', 1900, 300, 2), \
         ('b', '{own}', 1600, 300, 1), ('b', '{brought}', 1450, 90, 40), ('c', '{brought}', 1550, 200, 5); \
         INSERT INTO points (rule_id, board, user_id, points, rounds) VALUES \
         ('a', 'bots', '{own}', 20, 1), ('a', 'bots', '{brought}', 45, 3)"
    ));
    bring(&account, &guest);
    let ratings = "SELECT CAST(CAST(rating AS BIGINT) AS TEXT) FROM ratings ORDER BY rule_id";
    assert_eq!(server.sql(ratings), ["1400", "1450", "1550"]);
    assert_eq!(
        server.sql("SELECT CAST(points AS TEXT) FROM points"),
        ["65"]
    );
}
