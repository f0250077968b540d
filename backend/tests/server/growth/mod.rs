//! Progression: profiles, what pays them, and what an admin can do about it.

mod gifts;
mod inheritance;
mod offline;
mod operations;
mod personal;
mod rounds;
mod two_devices;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use crate::harness::{Client, Server, at_once, items};

const SYNC: &str = "/api/profile/sync";
const ECONOMY: &str = "/api/admin/economy";
const DUEL: &str = "backpack";
const DAGGER: &str = "backpack.dagger";

/// A server where it is about noon, so that no test meets a midnight.
fn server(flags: &[&str]) -> Server {
    let hour = jiff::Timestamp::now().as_second() / 3600 % 24;
    let zone = format!("Etc/GMT{:+}", hour - 12);
    Server::with(&[&["--time-zone", &zone], flags].concat())
}

fn identified(operation: &Value) -> Value {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    json!({"id": format!("op-{}", NEXT.fetch_add(1, Ordering::Relaxed)), "operation": operation})
}

fn duel_loadout(master: &str, dagger_level: u8) -> Value {
    let mut pieces =
        ["dagger", "torch", "boomerang", "spear", "shield"].map(|id| json!({"id": id}));
    pieces[0]["level"] = dagger_level.into();
    json!({"master": {"id": master}, "pieces": pieces})
}

/// Runs `work` on fifty threads that start together, and counts each result.
fn fifty_at_once(work: impl Fn(usize) -> String + Sync) -> Value {
    let mut counts = BTreeMap::<String, u32>::new();
    for result in at_once(50, work) {
        *counts.entry(result).or_default() += 1;
    }
    json!(counts)
}

/// What a user or an admin does about profiles.
pub(crate) trait Profiles {
    fn profile(&self) -> Value;
    fn today(&self) -> Value;
    /// `applied`, or the reason for the refusal.
    fn operate(&self, operation: Value) -> String;
    /// Claims the day's gift.
    fn check_in(&self) -> String {
        self.operate(json!({"sign_in": {"day": self.today()}}))
    }
    /// The ledger's rows, once they have been found to sum to each balance.
    fn ledger(&self) -> Vec<Value>;
    fn grant(&self, user: &Self, reward: Value);
    fn edit_economy(&self, edit: impl FnOnce(&mut Value));
}

impl Profiles for Client {
    fn profile(&self) -> Value {
        self.post(SYNC, json!({})).ok()["profile"].take()
    }

    fn today(&self) -> Value {
        self.get("/api/economy").ok()["calendar"]["day"].take()
    }

    fn operate(&self, operation: Value) -> String {
        let request = json!({"operations": [identified(&operation)]});
        match &self.post(SYNC, request).ok()["results"][0]["error"] {
            Value::Null => "applied".to_owned(),
            error => error["reason"]
                .as_str()
                .or(error["code"].as_str())
                .unwrap()
                .to_owned(),
        }
    }

    fn ledger(&self) -> Vec<Value> {
        let list = self.get("/api/profile/ledger?perPage=200").ok();
        let rows = items(&list["items"]);
        assert_eq!(list["totalItems"], rows.len());
        let mut sums = BTreeMap::from([("gold", 0)]);
        for row in rows {
            let currency = row["currency"].as_str().unwrap();
            *sums.entry(currency).or_default() += row["amount"].as_i64().unwrap();
        }
        let profile = self.profile();
        let mut balances = profile["shards"].clone();
        balances["gold"] = profile["gold"].clone();
        assert_eq!(json!(sums), balances);
        rows.to_vec()
    }

    fn grant(&self, user: &Self, reward: Value) {
        let grant = json!({"user": user.id, "reward": reward, "note": "for a test"});
        self.post("/api/admin/grants", grant).ok();
    }

    fn edit_economy(&self, edit: impl FnOnce(&mut Value)) {
        let mut economy = self.get(ECONOMY).ok()["terms"]["economy"].take();
        edit(&mut economy);
        self.send("PUT", ECONOMY, economy.to_string()).ok();
    }
}
