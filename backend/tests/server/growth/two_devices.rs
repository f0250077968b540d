//! Two devices of one user, each with the page's own outbox, over a network that reorders, repeats
//! and drops requests and answers.

use std::collections::BTreeSet;

use paizhuo_shared::Json;
use paizhuo_shared::engine::Rng;
use paizhuo_shared::progression::Operation;
use paizhuo_shared::protocol::{Edition, Identified, Replica, SyncRequest, Synced};

use super::*;

struct World<'a> {
    user: Client,
    edition: &'a Edition,
    rng: Rng,
    devices: [Replica; 2],
    /// On their way, each with its device.
    requests: Vec<(usize, SyncRequest)>,
    answers: Vec<(usize, Synced)>,
    /// What the server has said of each id: whether it was applied.
    verdicts: BTreeMap<String, bool>,
    /// The ids of all that was asked, but for values to save.
    asked: BTreeSet<String>,
    /// The last value for each key, whichever device saved it.
    saved: BTreeMap<String, Json>,
}

/// Any one of `packets`, which now and then stays to come again.
fn pull<T: Clone>(rng: &mut Rng, packets: &mut Vec<T>) -> Option<T> {
    let place = rng.below(packets.len() as u32) as usize;
    let packet = packets.get(place).cloned()?;
    if rng.below(3) > 0 {
        packets.remove(place);
    }
    Some(packet)
}

impl World<'_> {
    /// Something that looks possible to the device.
    fn ask(&mut self, device: usize, tick: u64) {
        let (terms, calendar) = (self.edition.terms.as_ref().unwrap(), self.edition.calendar);
        let seen = self.devices[device].predicted(Some(terms), calendar.moment());
        let (day, rng, id) = (calendar.day, &mut self.rng, format!("op-{tick}"));
        let operation = match rng.below(8) {
            0 => Operation::SignIn { day },
            1 => Operation::ClaimMilestone {
                goal: (*rng.pick(&["sign_ins:1", "upgrades:1"]).unwrap()).to_owned(),
            },
            2 | 3 => {
                let offer = rng.below(6);
                let price = terms.offers(day)[offer as usize].price;
                Operation::Buy { day, offer, price }
            }
            4 | 5 => {
                let gear = *rng.pick(&[DAGGER, "backpack.bomb"]).unwrap();
                let level = seen.level(terms, gear).map_or(0, |level| level + 1);
                let gear = gear.to_owned();
                Operation::Raise { gear, level }
            }
            _ => Operation::Save {
                key: format!("deck.{}", rng.below(2)),
                value: Json::of(&tick),
                at: tick,
            },
        };
        match &operation {
            Operation::Save { key, value, .. } => _ = self.saved.insert(key.clone(), value.clone()),
            _ => _ = self.asked.insert(id.clone()),
        }
        self.devices[device].queue(Identified { id, operation }, None);
    }

    fn serve(&mut self, request: &SyncRequest) -> Synced {
        let body = Json::of(request);
        let text = self.user.send("POST", SYNC, body.as_str()).text;
        let answer: Synced = serde_json::from_str(&text).expect(&text);
        for result in &answer.results {
            let applied = result.error.is_none();
            assert_eq!(
                *self.verdicts.entry(result.id.clone()).or_insert(applied),
                applied
            );
        }
        answer
    }

    fn deliver(&mut self, device: usize, answer: Synced) {
        let before = self.devices[device].confirmed().version;
        self.devices[device].accept(answer);
        assert!(self.devices[device].confirmed().version >= before);
    }

    fn tick(&mut self, tick: u64) {
        let device = self.rng.below(2) as usize;
        match self.rng.below(10) {
            0..=2 => self.ask(device, tick),
            3 | 4 => self.requests.push((device, self.devices[device].request())),
            5 | 6 => {
                if let Some((device, request)) = pull(&mut self.rng, &mut self.requests) {
                    let answer = self.serve(&request);
                    self.answers.push((device, answer));
                }
            }
            7 | 8 => {
                if let Some((device, answer)) = pull(&mut self.rng, &mut self.answers) {
                    self.deliver(device, answer);
                }
            }
            _ if device == 0 => _ = pull(&mut self.rng, &mut self.requests),
            _ => _ = pull(&mut self.rng, &mut self.answers),
        }
    }

    /// The network mends. What is still on its way comes last of all.
    fn settle(&mut self) {
        for device in [0, 1, 0, 1, 0, 1] {
            let answer = self.serve(&self.devices[device].request());
            self.deliver(device, answer);
        }
        for (device, request) in std::mem::take(&mut self.requests) {
            let answer = self.serve(&request);
            self.answers.push((device, answer));
        }
        for (device, answer) in std::mem::take(&mut self.answers) {
            self.deliver(device, answer);
        }
    }
}

#[test]
fn two_devices_converge_on_a_profile_that_the_ledger_sums_to() {
    let server = server(&[]);
    let admin = server.admin();
    let edition = serde_json::from_str(&admin.get("/api/economy").text).unwrap();
    let mut verdicts = Vec::new();
    for seed in 0..16 {
        let mut world = World {
            user: server.guest(),
            edition: &edition,
            rng: Rng::from_number(seed),
            devices: Default::default(),
            requests: Vec::new(),
            answers: Vec::new(),
            verdicts: BTreeMap::new(),
            asked: BTreeSet::new(),
            saved: BTreeMap::new(),
        };
        let gift = json!({"gold": 100 * seed + 1, "shards": {DAGGER: 30, "backpack.bomb": 20}});
        admin.grant(&world.user, gift);
        (1..=150).for_each(|tick| world.tick(tick));
        world.settle();

        for device in &world.devices {
            assert_eq!(device.unsaved().count(), 0, "seed {seed}");
            assert_eq!(
                json!(device.confirmed()),
                world.user.profile(),
                "seed {seed}"
            );
            let saved = device.saved().into_iter().map(|it| (it.key, it.value));
            assert_eq!(
                saved.collect::<BTreeMap<_, _>>(),
                world.saved,
                "seed {seed}"
            );
        }
        // Each accepted operation is one write in the ledger, and the grant is one more.
        let ledger = world.user.ledger();
        let writes: BTreeSet<_> = ledger.iter().map(|row| row["version"].as_u64()).collect();
        let accepted = world.asked.iter().filter(|id| world.verdicts[*id]);
        assert_eq!(writes.len(), accepted.count() + 1, "seed {seed}");
        verdicts.extend(world.asked.iter().map(|id| world.verdicts[id]));
    }
    let accepted = verdicts.iter().filter(|applied| **applied).count();
    assert!(
        (100..verdicts.len() - 100).contains(&accepted),
        "{accepted} of {}",
        verdicts.len()
    );
}
