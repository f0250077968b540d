//! What the built-in games cannot show from outside: a game that fails, spare seats, and unloading.

mod brittle;
#[path = "../../../../tests/support/scratch.rs"]
mod scratch;

use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Parser;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{self, Digest, Ending, Record, Seat, Witness};
use paizhuo_shared::games::BuiltInRule;
use paizhuo_shared::protocol::{ErrorCode, Localised};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;

use self::brittle::Brittle;
use self::scratch::Scratch;
use super::*;
use crate::store::{Location, Tenancy};

const HERE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

async fn tables() -> (Arc<Tables>, (TempDir, Option<Scratch>)) {
    let (folder, postgres) = (TempDir::new().unwrap(), Scratch::if_asked());
    let url = postgres.as_ref().map(|database| database.url.as_str());
    let location = Location::new(folder.path(), url).unwrap();
    let store = Store::open(location, Tenancy::Alone).await.unwrap();
    let rule = BuiltInRule {
        id: "brittle",
        game: "brittle",
        name: Localised::default(),
        description: Localised::default(),
        config_json: Json::empty_object(),
    };
    let rulebook = Rulebook::open(
        &store,
        vec![rule],
        Box::new(|rule, _| engine::load::<Brittle>(&rule.config_json)),
    );
    let rulebook = Arc::new(rulebook.await.unwrap());
    let store = Arc::new(store);
    let settings = crate::services::progression::Settings::parse_from(["paizhuo"]);
    let growth = Growth::open(store.clone(), rulebook.clone(), None, settings).await;
    let limits = Limits::parse_from(["paizhuo", "--table-idle-seconds", "0.1"]);
    let passwords = Passwords::new(NonZeroUsize::MIN);
    (
        Tables::new(
            store,
            rulebook,
            growth.unwrap(),
            Arc::default(),
            passwords.into(),
            limits.into(),
            None,
            Box::new(|_, _, _| {}),
        ),
        (folder, postgres),
    )
}

fn read<T: DeserializeOwned>(value: Value) -> T {
    Json::of(&value).parse().unwrap()
}

async fn until<T>(mut found: impl AsyncFnMut() -> Option<T>) -> T {
    for _ in 0..12_000 {
        if let Some(value) = found().await {
            return value;
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    panic!("waited in vain");
}

/// A person in seat 0, and a bot in seat 2.
struct Duel {
    tables: Arc<Tables>,
    id: TableId,
    user: User,
}

impl Duel {
    async fn open(tables: &Arc<Tables>, fails: &str) -> Self {
        let user: User = read(json!({"id": "mei", "nickname": "Mei", "guest": true}));
        let token = Digest(crate::base::random::bytes());
        tables.store.save_user(&user, None, token, 0).await.unwrap();
        let settings = json!({"rule_id": "brittle", "rounds": 0, "pace": "instant", "house_rules": {"fails": fails}});
        let id = tables.open(&user, HERE, read(settings)).await.unwrap().id;
        tables
            .request(
                &id,
                user.clone(),
                Request::AddBots(read(json!({"seat": 2}))),
            )
            .await
            .unwrap();
        Self {
            tables: tables.clone(),
            id,
            user,
        }
    }

    async fn ready(&self, body: Value) -> Answer<Table> {
        self.tables
            .request(
                &self.id,
                self.user.clone(),
                Request::Ready(read(body), HERE),
            )
            .await
    }

    async fn act(&self, mut action: Value) -> Answer<State> {
        action["table_id"] = json!(self.id);
        self.tables.act(self.user.id.clone(), read(action)).await
    }

    async fn state(&self) -> State {
        self.tables
            .state(&self.id, self.user.id.clone())
            .await
            .unwrap()
    }

    async fn finish(&self) -> Record {
        let round = until(async || {
            let _ = self.act(json!({"action_type": "go"})).await;
            let state = self.state().await;
            state.outcome.and(state.round_id)
        });
        self.tables.record(&round.await, None).await.unwrap()
    }
}

#[tokio::test]
async fn wherever_a_game_fails_its_round_is_void_and_nothing_else_suffers() {
    let (tables, _folder) = tables().await;
    let bystander = Duel::open(&tables, "never").await;
    bystander.ready(json!({})).await.unwrap();
    for (place, kept) in [
        ("setup", 0),
        ("decide", 1),
        ("fault", 1),
        ("close", 1),
        ("timer", 1),
        ("bot", 2),
    ] {
        let duel = Duel::open(&tables, place).await;
        duel.ready(json!({})).await.unwrap();
        let record = duel.finish().await;
        assert_eq!(
            (record.outcome.ending, record.actions.len()),
            (Ending::Void, kept + 1),
            "{place}"
        );
        record.check_chain(&Witness::default()).unwrap();

        let mended = read(json!({"house_rules": {}}));
        let table = tables
            .configure(&duel.id, duel.user.clone(), mended)
            .await
            .unwrap();
        assert_eq!(table.rounds_played, 0);
        duel.ready(json!({})).await.unwrap();
        assert_eq!(duel.finish().await.outcome.ending, Ending::Played);
    }
    assert_eq!(bystander.finish().await.outcome.ending, Ending::Played);
}

#[tokio::test]
async fn the_deal_closes_gaps_between_seats_and_takes_each_loadout() {
    let (tables, _folder) = tables().await;
    let duel = Duel::open(&tables, "never").await;
    let refusal = duel.ready(json!({"loadout": 10})).await.unwrap_err();
    assert_eq!(
        (refusal.code, refusal.reason.unwrap()),
        (ErrorCode::IllegalAction, "too_heavy".to_owned())
    );
    let table = duel.ready(json!({"loadout": 7})).await.unwrap();
    assert_eq!(table.players[1].seat, Seat(1));
    assert_eq!(
        Json::of(&duel.finish().await.setup.loadouts).as_str(),
        "[7,1]"
    );
}

#[tokio::test]
async fn a_resent_surrender_cannot_forfeit_a_later_round() {
    let (tables, _folder) = tables().await;
    let duel = Duel::open(&tables, "never").await;
    duel.ready(json!({})).await.unwrap();
    let surrender = async |round: &Value, id: Value| {
        let action = json!({"action_type": "surrender", "action_data": {"round_id": round}, "action_id": id, "step": 99});
        duel.act(action)
            .await
            .map(|state| state.outcome.map(|outcome| outcome.ending))
            .map_err(|error| error.code)
    };
    let first = json!(duel.state().await.round_id);
    assert_eq!(
        surrender(&Value::Null, Value::Null).await,
        Err(ErrorCode::BadRequest)
    );
    assert_eq!(
        surrender(&first, json!("flag")).await,
        Ok(Some(Ending::Surrender))
    );

    duel.ready(json!({})).await.unwrap();
    let second = json!(duel.state().await.round_id);
    assert_eq!(surrender(&first, json!("flag")).await, Ok(None));
    assert_eq!(
        surrender(&first, Value::Null).await,
        Err(ErrorCode::StaleStep)
    );
    assert_eq!(
        surrender(&second, json!("flag")).await,
        Err(ErrorCode::BadRequest)
    );
}

#[tokio::test]
async fn an_idle_table_unloads_and_loads_again_on_demand() {
    let (tables, _folder) = tables().await;
    let duel = Duel::open(&tables, "never").await;
    duel.ready(json!({})).await.unwrap();
    let before = duel.state().await;
    tables.look(&"nowhere".into()).await.unwrap_err();
    until(async || tables.running.lock().is_empty().then_some(())).await;
    assert!(tables.lobby.running(&duel.id).is_none());
    assert_eq!(duel.state().await, before);
    assert_eq!(duel.finish().await.outcome.ending, Ending::Played);
}
