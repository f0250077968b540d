//! Records of the test game, honest and forged, and the ways of ending a round that belong to the engine.

use serde_json::{Value, json};

use super::duel;
use super::played::Played;
use crate::{
    ActError, Action, Actor, Digest, Ending, Json, Record, RecordFault, Rng, Round, Seat, Secret,
    Witness,
};

type Change = fn(&mut Record);

fn played() -> Played {
    let mut rounds = duel::table(None).into_iter();
    rounds.find(|it| it.record.actions.len() > 6).unwrap()
}

fn verify(record: &Record) -> Result<(), RecordFault> {
    record.verify(&*duel::rules(None), &Witness::default())
}

fn altered(change: impl FnOnce(&mut Record)) -> Record {
    let mut record = played().record;
    change(&mut record);
    record
}

/// A forgery by someone who knows how the hashes are made.
fn forged(change: impl FnOnce(&mut Record)) -> Record {
    let mut record = altered(change);
    record.commitment = record.secret.commitment();
    let mut previous = record.opening().hash();
    for entry in &mut record.actions {
        entry.hash = entry.link(previous);
        previous = entry.hash;
    }
    assert_eq!(record.check_chain(&Witness::default()), Ok(()));
    record
}

#[test]
fn a_record_verifies_after_another_library_has_written_it() {
    fn rewrite(value: &Value) -> String {
        let joined = |parts: Vec<String>| parts.join(" ,\r\n ");
        match value {
            Value::Object(fields) => {
                let field = |(key, value)| format!("{} : {}", rewrite(&json!(key)), rewrite(value));
                format!("{{{}}}", joined(fields.iter().rev().map(field).collect()))
            }
            Value::Array(items) => format!("[{}]", joined(items.iter().map(rewrite).collect())),
            Value::String(text) => {
                let units = text.encode_utf16().map(|unit| format!("\\u{unit:04X}"));
                format!("\"{}\"", String::from_iter(units))
            }
            Value::Number(number) => format!("{number}.0"),
            other => other.to_string(),
        }
    }
    let record = played().record;
    let text = format!("\u{feff}{}\r\n", rewrite(&json!(record)));
    assert_eq!(Record::read(&text), Ok(record.clone()));
    let pretty = serde_json::to_string_pretty(&json!(record)).unwrap();
    assert_eq!(verify(&serde_json::from_str(&pretty).unwrap()), Ok(()));
}

#[test]
fn a_careless_change_is_found_without_the_game() {
    use RecordFault::*;
    let last = played().record.actions.len() as u32;
    let changes: [(Change, RecordFault); 10] = [
        (|it| it.format = 2, Format { format: 2 }),
        (|it| it.secret = Secret::from_bytes([0; 32]), Commitment),
        (|it| it.entropy[1].push('x'), Hash { action: 1 }),
        (|it| it.rule.config_json = Json::of(&1), Hash { action: 1 }),
        (|it| it.actions[3].by = Actor::Player, Hash { action: 4 }),
        (|it| it.actions[3].events.clear(), Hash { action: 4 }),
        (|it| drop(it.actions.remove(2)), Sequence { action: 3 }),
        (|it| drop(it.actions.pop()), Sequence { action: last }),
        (|it| it.actions.clear(), Sequence { action: 1 }),
        (|it| it.outcome.scores[0] += 1, Outcome),
    ];
    for (change, fault) in changes {
        assert_eq!(altered(change).check_chain(&Witness::default()), Err(fault));
    }
}

#[test]
fn a_forgery_with_true_hashes_is_found_by_the_replay() {
    let other_deal = forged(|it| it.actions[0].events.swap(1, 2));
    assert_eq!(verify(&other_deal), Err(RecordFault::Deal));
    let other_events = forged(|it| it.actions[1].events.clear());
    assert_eq!(
        verify(&other_events),
        Err(RecordFault::Events { action: 2 })
    );
    let other_score = forged(|it| {
        it.outcome.scores.reverse();
        it.actions.last_mut().unwrap().outcome = Some(it.outcome.clone());
    });
    assert_eq!(verify(&other_score), Err(RecordFault::Outcome));
    let refused: [Change; 4] = [
        |it| it.actions[3].seat = it.actions[3].seat.map(|seat| seat.next(2)),
        |it| it.actions[3].by = Actor::Table,
        |it| it.actions[3].action_type = "hide".to_owned(),
        |it| (it.actions[3].seat, it.actions[3].action_type) = (None, "start".to_owned()),
    ];
    for change in refused {
        let fault = verify(&forged(change));
        assert!(matches!(fault, Err(RecordFault::Refused { action: 4, .. })));
    }
}

#[test]
fn a_witness_ties_the_record_to_the_round_that_it_saw() {
    let record = played().record;
    let check = |commitment, seat, sent: &str| {
        record.check_chain(&Witness {
            commitment: Some(commitment),
            entropy: Some((Seat(seat), sent.to_owned())),
        })
    };
    let (seen, sent) = (record.commitment, &record.entropy[1]);
    assert_eq!(check(seen, 1, sent), Ok(()));
    let other = Digest([0; 32]);
    assert_eq!(check(other, 1, sent), Err(RecordFault::OtherCommitment));
    for seat in [0, 9] {
        let fault = RecordFault::EntropyMissing { seat: Seat(seat) };
        assert_eq!(check(seen, seat, sent), Err(fault));
    }
}

#[test]
fn no_value_can_be_replaced_unnoticed_or_cause_a_panic() {
    fn paths(value: &Value, path: String, found: &mut Vec<String>) {
        let fields = value.as_object().into_iter().flatten();
        let items = value.as_array().into_iter().flatten().enumerate();
        for (key, inner) in (fields.map(|(key, inner)| (key.clone(), inner)))
            .chain(items.map(|(place, inner)| (place.to_string(), inner)))
        {
            paths(inner, format!("{path}/{key}"), found);
        }
        found.push(path);
    }
    let (honest, mut found) = (json!(played().record), Vec::new());
    paths(&honest, String::new(), &mut found);
    found.retain(|path| path != "/players");
    let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
    let junk = ["255", "-1", "4294967295", "1e999", "\"?\"", "[{}]", &deep];
    let mut rng = Rng::from_number(1);
    for path in found {
        let mut record = honest.clone();
        *record.pointer_mut(&path).unwrap() = json!("@");
        let junk = rng.pick(&junk).unwrap();
        let text = record.to_string().replace("\"@\"", junk);
        let verdict = Record::read(&text).and_then(|record| verify(&record));
        assert!(verdict.is_err(), "{path}");
        let plainly_read = serde_json::from_str::<Record>(&text).ok();
        assert!(plainly_read.is_none_or(|it| verify(&it).is_err()), "{path}");
    }
}

#[test]
fn a_round_cut_short_at_any_point_verifies_and_hands_on_what_it_was_given() {
    let played = duel::table(None).swap_remove(1);
    let surrender = Action::bare(Action::SURRENDER);
    for (done, (before, ..)) in played.moves().enumerate() {
        for ending in [Ending::Void, Ending::Surrender] {
            let mut round = before.clone();
            let last = match ending {
                Ending::Surrender if done > 0 => {
                    round.act(Seat(1), &surrender, Actor::Player, None)
                }
                Ending::Surrender => continue,
                _ => round.void(),
            };
            let actions = [&played.record.actions[..done], &[last.unwrap()]].concat();
            let record = Record::new(played.record.opening(), actions, Vec::new()).unwrap();
            assert_eq!(verify(&record), Ok(()));
            let stake = i64::from(ending == Ending::Surrender);
            assert_eq!(record.outcome.ending, ending);
            assert_eq!(record.outcome.scores, [stake, -stake]);
            assert_eq!(round.carry(), played.record.setup.carry);
            assert_eq!(round.owing().count(), 0);
            assert_eq!(round.void(), Err(ActError::NotYourTurn));
        }
    }
}

#[test]
fn a_round_does_not_start_with_a_loadout_that_its_game_refuses() {
    let mut opening = played().record.opening();
    opening.setup.loadouts = vec![Json::of(&9)];
    let Err(ActError::Illegal(refusal)) = Round::start(&*duel::rules(None), &opening) else {
        panic!("the round started");
    };
    assert_eq!(refusal.reason, "bad_loadout");
}
