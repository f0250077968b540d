//! Codes, grants and the economy, from the admin's side and the player's.

use super::*;
use crate::harness::each;

const CODES: &str = "/api/admin/codes";
const REDEEM: &str = "/api/profile/redeem";

fn code(text: Option<&str>, most_uses: u32) -> Value {
    json!({"code": text, "reward": {"gold": 100}, "most_uses": most_uses, "expires_at": 9_000_000_000_000_u64})
}

fn redeem(user: &Client, code: &str) -> String {
    let answer: Value =
        serde_json::from_str(&user.post(REDEEM, json!({"code": code})).text).unwrap();
    answer["error"]["reason"]
        .as_str()
        .unwrap_or("paid")
        .to_owned()
}

#[test]
fn fifty_concurrent_redemptions_pay_once_a_user_and_stop_at_the_limit() {
    let server = server(&[]);
    let (admin, user) = (server.admin(), server.guest());
    admin.post(CODES, code(Some("spring-24"), 4)).ok();
    let typed = ["SPRING24", " spring 24\r\n", "Ｓｐｒｉｎｇ－２４"];
    let results = fifty_at_once(|place| redeem(&user, typed[place % 3]));
    assert_eq!(results, json!({"paid": 1, "code_redeemed": 49}));
    assert_eq!(each(&json!(user.ledger()), "amount"), json!([100]));

    let crowd: Vec<_> = (0..50).map(|_| server.guest()).collect();
    let results = fifty_at_once(|place| redeem(&crowd[place], "spring24"));
    assert_eq!(results, json!({"paid": 3, "code_used_up": 47}));
    assert_eq!(admin.get(CODES).ok()["items"][0]["uses"], 4);
}

#[test]
fn a_code_expires_stays_secret_and_cannot_be_guessed_at_speed() {
    let server = server(&["--rate-limits", "on", "--passwords-per-minute", "3"]);
    let (admin, user) = (server.admin(), server.guest());
    let made = admin.post(CODES, code(None, 5)).ok();
    let text = made["code"].as_str().unwrap();
    admin
        .post(CODES, code(Some(&text.to_lowercase()), 1))
        .is("409 name_taken code_taken");
    admin
        .post(CODES, code(Some("a b"), 1))
        .is("400 bad_request code_invalid");
    let mut lavish = code(None, 1);
    lavish["reward"]["gold"] = 5001.into();
    let message = admin.post(CODES, lavish).is("400 bad_request");
    assert!(message.starts_with("reward.gold"), "{message}");

    let withdraw = format!("{CODES}/{}/withdraw", made["id"].as_str().unwrap());
    admin.post(&withdraw, json!({})).ok();
    assert_eq!(redeem(&user, text), "code_expired");
    assert_eq!(redeem(&user, "guess"), "no_such_code");
    assert!((0..20).any(|_| redeem(&user, "guess") == "too_many_attempts"));
    let audit = admin.get("/api/admin/audit?search=code.").ok();
    assert_eq!(
        each(&audit["items"], "action"),
        json!(["code.withdraw", "code.create"])
    );
    assert!(!audit.to_string().contains(text));
}

#[test]
fn a_grant_may_exceed_the_caps_and_is_audited_and_made_once() {
    let server = server(&[]);
    let (admin, user) = (server.admin(), server.account("mei"));
    let reward = json!({"gold": 9000, "shards": {DAGGER: 99}});
    let grant = |user: &str, note: &str| {
        let grant = json!({"id": "g1", "user": user, "reward": reward, "note": note});
        admin.post("/api/admin/grants", grant)
    };
    grant("mei", " ").is("400 bad_request note_empty");
    grant("nobody", "a prize").is("404 not_found no_such_user");
    assert_eq!(grant(" Ｍei", "a prize").ok()["change"]["gold"], 9000);
    assert_eq!(grant("mei", "a prize").ok()["change"]["gold"], 0);
    assert_eq!(each(&json!(user.ledger()), "amount"), json!([9000, 99]));
    let audit = admin.get("/api/admin/audit?search=profile.grant").ok();
    assert_eq!(each(&audit["items"], "target"), json!([user.id]));
    assert_eq!(audit["items"][0]["detail"]["note"], "a prize");
}

#[test]
fn an_edited_economy_holds_at_once_and_after_a_restart() {
    let mut server = server(&[]);
    let (admin, user) = (server.admin(), server.guest());
    let view = json!({"view_sponsor": {"day": user.today(), "view": 1}});
    assert_eq!(user.operate(view.clone()), "not_offered");
    let before = user.get("/api/economy").ok();
    let mut wrong = before["terms"]["economy"].clone();
    wrong["rounds"]["offline"]["win_points"] = 31.into();
    let refusal = admin
        .send("PUT", ECONOMY, wrong.to_string())
        .is("400 bad_request config_invalid");
    assert!(
        refusal.starts_with("rounds.offline.win_points: "),
        "{refusal}"
    );

    let picture = |bytes: &str| {
        let body = json!({"hex": hex::encode(bytes)}).to_string();
        admin.send("PUT", &format!("{ECONOMY}/picture"), body)
    };
    picture("<svg onload='alert(1)'/>").is("400 bad_request picture_invalid");
    picture("GIF89a").ok();
    admin.edit_economy(|economy| {
        economy["sponsor"] = json!({"on": true, "name": "Tea", "link": " https://tea.example\n",
            "seconds": 1, "views_a_day": 1, "reward": {"gold": 7}});
    });
    assert_eq!(user.operate(view), "applied");
    server.restart();
    let after = user.get("/api/economy").ok();
    assert_ne!(after["id"], before["id"]);
    assert_eq!(user.post(SYNC, json!({})).ok()["edition"], after["id"]);
    assert_eq!(
        after["terms"]["economy"]["sponsor"]["link"],
        "https://tea.example"
    );
    let path = format!("/{}", after["sponsor_picture"].as_str().unwrap());
    assert_eq!(server.anonymous().get(&path).text, "GIF89a");
    assert_eq!(user.profile()["gold"], 7);
}
