//! Whoever is at fault is stopped before the others at their address.

use serde_json::json;

use super::{limited, post_from};
use crate::harness::Answer;

const LOGIN: &str = "/api/users/login";

/// Asks so many times, of which some must be refused.
#[track_caller]
fn hammer(times: usize, ask: impl Fn() -> Answer) {
    assert_ne!((0..times).filter(|_| ask().status == 429).count(), 0);
}

#[test]
fn wrong_passwords_for_one_account_stop_neither_the_household_nor_its_owner_elsewhere() {
    let server = limited(&["--trusted-proxies=127.0.0.1"]);
    let nobody = server.anonymous();
    let right = |username| json!({"username": username, "password": "correct horse"});
    server.account("mei");
    server.account("lan");
    hammer(100, || nobody.log_in("mei", "wrong horse"));
    for _ in 0..3 {
        nobody.post(LOGIN, right("lan")).ok();
    }
    post_from(&nobody, "192.0.2.1", LOGIN, right("mei")).ok();
}

#[test]
fn guesses_at_a_code_or_a_table_s_password_leave_the_household_its_attempts() {
    for what in ["transfer", "redeem", "join", "configure"] {
        let server = limited(&["--passwords-per-minute=3"]);
        let (user, other) = (server.guest(), server.account("mei"));
        let own = user.open(json!({}));
        let locked = other.open(json!({"password": "lychee"}));
        let guess = json!({"code": "guess", "password": "guess"});
        hammer(5, || match what {
            "transfer" => user.post("/api/users/transfer/accept", guess.clone()),
            "redeem" => user.post("/api/profile/redeem", guess.clone()),
            "join" => user.ask(&locked, "join", guess.clone()),
            _ => user.configure(&own, guess.clone()),
        });
        other.log_in("mei", "correct horse").ok();
    }
}

#[test]
fn a_loop_of_requests_with_a_token_or_without_stops_only_itself() {
    let server = limited(&["--requests-per-minute=45"]);
    let (looping, other, nobody) = (server.guest(), server.guest(), server.anonymous());
    let state = format!("/api/game/state/{}", other.open(json!({})));
    hammer(60, || looping.get(&state));
    hammer(60, || nobody.get("/api/site"));
    for _ in 0..2 {
        other.get(&state).ok();
        server.guest().get(&state).ok();
    }
}

#[test]
fn a_loop_of_sign_ups_leaves_others_theirs() {
    let server = limited(&["--sign-ups-per-minute=3"]);
    let nobody = server.anonymous();
    let short = json!({"username": "mei", "password": "short"});
    hammer(5, || nobody.post("/api/users/register", short.clone()));
    server.guest();
    hammer(5, || nobody.post("/api/users/guest", json!({})));
    server.account("lan");
}
