//! A device's copy. The server's tests run two of them over a bad network.

use super::*;
use crate::Json;

fn answer(since: u64, version: u64, settled: &[&str]) -> Synced {
    let result = |id: &&str| Settled {
        id: (*id).to_owned(),
        error: Some(Denial::DayOver.into()),
    };
    Synced {
        user_id: "mei".into(),
        since,
        results: settled.iter().map(result).collect(),
        profile: Profile {
            version,
            ..Profile::default()
        },
        saved: vec![SavedValue {
            key: "deck".to_owned(),
            value: Json::of(&version),
            at: 0,
        }],
        edition: String::new(),
        calendar: Calendar::default(),
    }
}

fn asked(id: &str, operation: Operation) -> Identified {
    let id = id.to_owned();
    Identified { id, operation }
}

#[test]
fn a_prediction_shows_at_once_and_a_refusal_takes_it_back_once() {
    let mut replica = Replica::default();
    replica.queue(asked("a", Operation::SignIn { day: TODAY }), None);
    assert_eq!(replica.predicted(Some(&terms()), NOON).gold, 150);
    assert_eq!(replica.accept(answer(0, 0, &["a"])).len(), 1);
    assert_eq!(replica.accept(answer(0, 0, &["a"])).len(), 0);
    assert_eq!(replica.predicted(Some(&terms()), NOON).gold, 0);
}

#[test]
fn a_late_answer_never_overwrites_a_newer_one_but_a_restored_server_does() {
    let mut replica = Replica::default();
    let mut take = |since, version| {
        replica.accept(answer(since, version, &[]));
        let deck = replica.saved()[0].value.parse::<u64>().unwrap();
        (replica.confirmed().version, deck)
    };
    assert_eq!(take(0, 5), (5, 5));
    assert_eq!(take(0, 3), (5, 5));
    assert_eq!(take(5, 2), (2, 2));
}

#[test]
fn the_outbox_keeps_one_value_a_key_and_sends_one_record_at_a_time() {
    let mut replica = Replica::default();
    for id in ["a", "b"] {
        let (key, value) = ("deck".to_owned(), Json::of(id));
        replica.queue(asked(id, Operation::Save { key, value, at: 0 }), None);
    }
    for id in ["c", "d"] {
        let record = Json::null();
        let round = played(Company::Offline, Finish::Won);
        replica.queue(asked(id, Operation::OfflineRound { record }), Some(round));
    }
    let sent: Vec<_> = replica
        .request()
        .operations
        .into_iter()
        .map(|it| it.id)
        .collect();
    assert_eq!(sent, ["b", "c"]);
    assert_eq!(replica.predicted(Some(&terms()), NOON).gold, 40);
}
