//! Web Push, with a push service on loopback.

use std::collections::HashMap;
use std::net::TcpListener;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ring::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};
use serde_json::{Value, json};
use web_push_native::p256::SecretKey;
use web_push_native::p256::elliptic_curve::sec1::ToEncodedPoint;

use super::Room;
use crate::harness::{Answer, Caught, Client, Server, Socket, string, wait_for};

const AUTH: [u8; 16] = [7; 16];
const PUSH: &str = "/api/users/me/push";

/// It also stands for the browsers behind it, which share one key.
struct Service {
    listener: TcpListener,
    origin: String,
    key: SecretKey,
}

struct Delivery {
    device: String,
    headers: HashMap<String, String>,
    notice: Value,
}

impl Service {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let key = SecretKey::from_slice(&[3; 32]).unwrap();
        Self {
            listener,
            origin,
            key,
        }
    }

    fn server(&self, flags: &[&str]) -> Server {
        Server::with(&[&["--push-services", &self.origin], flags].concat())
    }

    fn subscribe(&self, user: &Client, device: &str, language: &str) -> Answer {
        let keys = json!({"p256dh": BASE64.encode(self.key.public_key().to_encoded_point(false)), "auth": BASE64.encode(AUTH)});
        let body = json!({"endpoint": format!("{}/{device}", self.origin), "keys": keys, "language": language});
        user.send("PUT", PUSH, body.to_string())
    }

    /// Waits for a request, and answers it with `head`.
    fn take(&self, head: &str) -> Delivery {
        let caught = wait_for("a notice", || Caught::at(&self.listener));
        caught.answer(head);
        let headers = caught.headers.iter();
        let headers =
            headers.map(|(name, value)| (name.to_string(), value.to_str().unwrap().to_owned()));
        let notice = web_push_native::decrypt(caught.body, &self.key, &AUTH.into()).unwrap();
        Delivery {
            device: caught.path[1..].to_owned(),
            headers: headers.collect(),
            notice: serde_json::from_slice(&notice).unwrap(),
        }
    }
}

#[test]
fn a_call_reaches_those_whose_page_is_closed_encrypted_and_signed() {
    let service = Service::new();
    let mut server = service.server(&[]);
    let key = string(&server.anonymous().get("/api/push").ok()["public_key"]);
    let room = Room::named(&server, &["妈妈", "Away", "Here", "Never asked"]);
    for (who, device) in [(0, "caller"), (1, "away"), (2, "here")] {
        service.subscribe(&room.people[who], device, "zh-Hans").ok();
    }
    server.restart();
    let (mut here, _) = room.follow(2);
    assert_eq!(
        room.post(0, "/call", json!({})).ok(),
        json!({"notified": 1})
    );
    let Delivery {
        device,
        headers,
        notice,
    } = service.take("201 Created");
    assert_eq!(device, "away");
    assert_eq!(
        notice,
        json!({"title": "陈家", "body": "妈妈 叫大家来玩。", "path": format!("r/{}", room.id)})
    );
    here.find(|news| news["chat"][0]["kind"] == "called");

    let token = headers["authorization"]
        .strip_prefix("vapid t=")
        .unwrap()
        .strip_suffix(&format!(", k={key}"))
        .unwrap();
    let (signed, signature) = token.rsplit_once('.').unwrap();
    let key = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, BASE64.decode(key).unwrap());
    key.verify(signed.as_bytes(), &BASE64.decode(signature).unwrap())
        .unwrap();
    let claims: Value =
        serde_json::from_slice(&BASE64.decode(signed.split_once('.').unwrap().1).unwrap()).unwrap();
    assert_eq!(
        (&claims["aud"], &headers["content-encoding"][..]),
        (&json!(service.origin), "aes128gcm")
    );

    room.post(2, "/call", json!({}))
        .is("429 rate_limited called_lately");
    let nudge = || room.post(0, "/nudge", json!({"user_id": room.people[1].id}));
    nudge().ok();
    assert_eq!(service.take("410 Gone").notice["body"], "妈妈 在等你。");
    nudge().is("429 rate_limited called_lately");
    server.await_rows("SELECT endpoint FROM push_devices", 2);
    room.people[0].delete(PUSH).ok();
    room.people[2].post("/api/users/logout", json!({})).ok();
    server.await_rows("SELECT endpoint FROM push_devices", 0);
}

#[test]
fn a_table_that_has_waited_tells_the_absent_player_and_says_nothing_of_the_round() {
    let service = Service::new();
    let server = service.server(&["--remind-seconds=0.2"]);
    let room = Room::named(&server, &["A", "B", "C"]);
    for (who, person) in room.people.iter().enumerate() {
        service.subscribe(person, &who.to_string(), "en").ok();
    }
    let game = room.game(&[0, 1, 2], json!({}));
    let (_, state) = game.due().unwrap();
    let Delivery { device, notice, .. } = service.take("201 Created");
    assert_eq!(device, state["seat"].to_string());
    assert_eq!(
        notice,
        json!({"title": "Dou Dizhu", "body": "It is your turn.", "path": format!("t/{}", game.id)})
    );
}

#[test]
fn notices_go_only_to_known_services_and_follow_no_redirect() {
    let (known, other) = (Service::new(), Service::new());
    let server = known.server(&[]);
    let room = Room::named(&server, &["A", "B"]);
    other
        .subscribe(&room.people[1], "x", "en")
        .is("400 bad_request push_service_unknown");
    let unfit = json!({"endpoint": format!("{}/x", known.origin), "keys": {"p256dh": "AAAA", "auth": "AAAA"}});
    assert!(
        room.people[1]
            .send("PUT", PUSH, unfit.to_string())
            .is("400 bad_request")
            .starts_with("keys.p256dh")
    );

    known.subscribe(&room.people[1], "x", "en").ok();
    let _online = Socket::welcomed(&room.people[0]);
    room.post(0, "/call", json!({})).ok();
    known.take(&format!(
        "307 Temporary Redirect\r\nlocation: {}/x",
        other.origin
    ));
    server.await_log("a push service refused a notice");
    assert!(other.listener.accept().is_err());
}
