//! Seeded evenings at a table, at which anything may happen at any time.
//!
//! `SEEDS=0..100000 cargo test --release -p paizhuo-table simulation` runs more of them, and
//! `SEEDS=17..18` one that has failed.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use paizhuo_engine::{Ending, Record, Rng, Seat, Witness};
use paizhuo_protocol::TableStatus;
use paizhuo_table::{Input, Request};
use serde_json::{Value, json};

use crate::rig::{Fate, Flaw, Rig, change, hello, read, user};

const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
const HAPPENINGS: u32 = 150;

struct Evening {
    rig: Rig,
    rng: Rng,
    /// Every action that has been sent with an id, to be sent again.
    sent: Vec<(&'static str, Value)>,
}

impl Evening {
    fn new(seed: u64, flaw: Option<Flaw>) -> Self {
        let mut rng = Rng::from_number(seed);
        let mut one_of = |values: Value| rng.pick(values.as_array().unwrap()).unwrap().clone();
        let mut house_rules = one_of(json!([{}, {"seats": 2}, {"seats": 3}, {"teams": true}]));
        if house_rules != json!({}) {
            house_rules["goal"] = one_of(json!([0, 2]));
        }
        house_rules["bank"] = one_of(json!([0, 12]));
        house_rules["barrier"] = one_of(json!([false, false, true]));
        if one_of(json!([0, 0, 0, 0, 0, 0, 0, 1])) == 1 {
            house_rules["fails"] =
                one_of(json!(["setup", "decide", "fault", "close", "timer", "bot"]));
        }
        let seats = house_rules["seats"].as_u64().unwrap_or(4) as u32;
        let mut settings = json!({"house_rules": house_rules});
        let mut rig = if one_of(json!([0, 0, 1])) == 1 {
            let people = seats - rng.below(4) / 3;
            Rig::matched(seed, &NAMES[..people as usize], settings)
        } else {
            settings["rounds"] = one_of(json!([0, 1, 3]));
            settings["pace"] = one_of(json!(["normal", "normal", "strict", "instant"]));
            settings["turn_seconds"] = one_of(json!([null, null, 5]));
            Rig::open(seed, &NAMES[..1 + rng.below(seats) as usize], settings)
        };
        rig.flaw = flaw;
        for name in rig.people() {
            rig.connect(&name).unwrap();
            rig.ready(&name).unwrap();
        }
        let sent = Vec::new();
        Self { rig, rng, sent }
    }

    fn happen(&mut self) {
        let (rig, rng) = (&mut self.rig, &mut self.rng);
        // The first names are the likeliest to have seats.
        let name = NAMES[rng.below(6).min(rng.below(6)) as usize];
        let (on, seat) = (rng.below(3) == 0, Seat(rng.below(5) as u8));
        let seconds = *rng
            .pick(&[0.1, 0.4, 1.0, 1.0, 3.0, 9.0, 21.0, 35.0, 400.0])
            .unwrap();
        rig.fate = match rng.below(40) {
            0 => Fate::Lost,
            1 => Fate::Unconfirmed,
            2..=9 => rig.fate,
            _ => Fate::Stored,
        };
        let request = match rng.below(200) {
            0..=69 => return self.play(),
            70..=104 if rig.fate == Fate::Stored => return rig.pass(seconds),
            70..=104 => return rig.pass(seconds.min(3.0)),
            105..=111 => return self.resend(),
            112..=123 => return drop(rig.connect(name)),
            124..=129 => return rig.disconnect(name, on),
            130..=131 => return rig.restart(seconds),
            132 => return rig.freeze(seconds),
            133 => return drop(rig.send(Input::CutOff)),
            134 => return drop(rig.send(Input::Progress(name.into(), 100))),
            135 => return drop(rig.send(hello(name))),
            136 if on => return drop(rig.send(Input::Deleted(vec![name.into()]))),
            137 if on => return drop(rig.send(Input::Expire)),
            138 => return drop(rig.send(Input::Overtaken)),
            139..=143 => return drop(rig.join(name)),
            144..=145 => Request::Leave,
            146 if on => Request::Readmit,
            146 => Request::Remove(seat),
            147 => Request::HandOver(user(NAMES[seat.index()])),
            148..=153 => Request::Pause(on),
            154..=156 => Request::Autoplay(on),
            157..=160 => Request::Wait(read(json!({"on": !on}))),
            161 => Request::AlwaysWait(!on),
            162 if on => Request::Erase,
            162..=167 => Request::Rematch,
            168..=173 => Request::AddBots(read(json!({}))),
            174 => Request::Configure(change(json!({"rounds": seat.0}))),
            175 => Request::Configure(change(
                json!({"absence": if on { "wait" } else { "stand_in" }}),
            )),
            176..=177 => Request::Ready(read(json!({"entropy": name})), None),
            178..=180 => Request::Swap(read(json!({"seat": seat, "with": rng.below(3)}))),
            _ => return rig.people().iter().for_each(|name| _ = rig.ready(name)),
        };
        let _ = rig.ask(name, request);
    }

    /// Somebody acts on what is stored, mostly as they may.
    fn play(&mut self) {
        let (store, rng) = (&self.rig.store, &mut self.rng);
        let people: Vec<_> = store.document.people().collect();
        let (Some(logged), Some(&anyone)) = (store.rounds.last(), rng.pick(&people)) else {
            return;
        };
        let owing = people.iter().filter(|(seat, _)| logged.round.owes(*seat));
        let (seat, person) = rng
            .pick(&Vec::from_iter(owing.copied()))
            .copied()
            .unwrap_or(anyone);
        let name = *NAMES
            .iter()
            .find(|it| **it == person.user_id.as_str())
            .unwrap();
        let legal = rng
            .pick(&logged.round.legal(Some(seat)))
            .map(|it| json!(it));
        let mut request = match (rng.below(40), legal) {
            (0, _) => {
                json!({"action_type": "surrender", "action_data": {"round_id": logged.stored.id}})
            }
            (1..=3, _) | (4..=9, None) => json!({"action_type": "show"}),
            (10, _) => json!({"action_type": "play", "action_data": {"card": 9}}),
            (_, legal) => legal.unwrap_or(json!({"action_type": "claim"})),
        };
        let step = logged.stored.first_step.0 + logged.round.step().0;
        request["step"] = json!(step - rng.below(10) / 9);
        request["action_id"] = json!(self.sent.len().to_string());
        self.sent.push((name, request.clone()));
        let _ = self.rig.act(name, request);
    }

    /// An earlier action comes again, or its id does on another.
    fn resend(&mut self) {
        let recent = &self.sent[self.sent.len().saturating_sub(6)..];
        let Some((name, mut request)) = self.rng.pick(recent).cloned() else {
            return;
        };
        request["step"] = Value::Null;
        if self.rng.below(3) == 0 {
            (request["action_type"], request["action_data"]) = (json!("show"), json!({}));
        }
        let _ = self.rig.act(name, request);
    }

    /// With the faults mended, a round that has clocks ends though nobody plays.
    fn wind_down(&mut self) {
        let rig = &mut self.rig;
        rig.fate = Fate::Stored;
        for name in rig.people() {
            let _ = rig.ask(&name, Request::Pause(false));
            // Nobody is hurried who plays alone, and a rated table has no autoplay.
            if rig.people().len() == 1 && rig.ask(&name, Request::Autoplay(true)).is_err() {
                let _ = rig.ask(&name, Request::Leave);
            }
        }
        let rounds = rig.store.rounds.len();
        rig.pass(600.0);
        for logged in &rig.store.rounds[..rounds] {
            let (opening, entries) = (logged.stored.opening.clone(), logged.entries.clone());
            let record = Record::new(opening, entries, Vec::new()).expect("a round hangs");
            record.check_chain(&Witness::default()).unwrap();
        }
    }
}

fn run(seed: u64, flaw: Option<Flaw>) -> Result<Rig, String> {
    let evening = catch_unwind(AssertUnwindSafe(|| {
        let mut evening = Evening::new(seed, flaw);
        (0..HAPPENINGS).for_each(|_| evening.happen());
        evening.wind_down();
        evening.rig
    }));
    evening.map_err(|panic| match panic.downcast_ref::<String>() {
        Some(message) => message.clone(),
        None => panic.downcast_ref::<&str>().unwrap_or(&"").to_string(),
    })
}

fn seeds() -> Range<u64> {
    let asked = std::env::var("SEEDS").unwrap_or("0..300".to_owned());
    let (first, end) = asked.split_once("..").expect("SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn the_invariants_hold_through_seeded_evenings() {
    // Played, surrendered and void rounds, rated results, finished matches, and dissolved tables.
    let mut met = [0; 6];
    for seed in seeds() {
        let rig = run(seed, None).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        for end in &rig.store.ends {
            let endings = [Ending::Played, Ending::Surrender, Ending::Void];
            met[endings
                .iter()
                .position(|it| *it == end.outcome.ending)
                .unwrap()] += 1;
            met[3] += usize::from(!end.rated.is_empty());
        }
        let table = rig.shown();
        met[4] += usize::from(table.r#match.is_some() && table.status == TableStatus::Finished);
        met[5] += usize::from(!rig.requeued.is_empty());
    }
    println!("played, surrendered, void, rated, matches, dissolved: {met:?}");
    assert!(seeds().count() < 300 || !met.contains(&0), "{met:?}");
}

#[test]
fn each_flaw_of_a_driver_is_caught() {
    for (flaw, complaint) in [
        (Flaw::TellsBeforeCommit, "told before it was stored"),
        (Flaw::ForgetsActionIds, "applied twice"),
        (Flaw::OversleepsTimers, "a round hangs"),
    ] {
        let mut faults = (0..100).filter_map(|seed| run(seed, Some(flaw)).err());
        assert!(faults.any(|fault| fault.contains(complaint)), "{flaw:?}");
    }
}
