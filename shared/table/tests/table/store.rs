//! A store in memory, and the host that goes with it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use paizhuo_engine::{
    Action, Digest, Entry, Json, Opening, Rng, Round, RuleRevision, Rules, Secret, load,
};
use paizhuo_protocol::refusals::{Answer, bad_request};
use paizhuo_protocol::{RoundId, RuleId, UserId};
use paizhuo_table::{
    Document, Host, Limits, LiveRound, Playable, RoundEnd, Rows, Stored, StoredRound,
};

use crate::drill::Drill;

pub(crate) const LIMITS: Limits = Limits {
    grace: Duration::from_secs(30),
    silence: Duration::from_secs(10),
    idle: Duration::from_secs(300),
    spectators: 2,
};

pub(crate) struct Seeded(pub(crate) Mutex<Rng>);

impl Host for Seeded {
    fn limits(&self) -> Limits {
        LIMITS
    }

    fn playable(&self, id: &RuleId, house_rules: Option<&Json>) -> Answer<Playable> {
        let plain = RuleRevision {
            id: id.to_string(),
            revision: 1,
            name: String::new(),
            game: id.to_string(),
            config_json: Json::empty_object(),
            source: None,
        };
        let revision = plain.with_house_rules(house_rules)?;
        let rules = load::<Drill>(&revision.config_json);
        Ok(Playable {
            rules: rules.map_err(|error| bad_request("house_rules", error))?,
            hash: Digest([0; 32]),
            revision,
        })
    }

    fn secret(&self, _: u32) -> Secret {
        Secret::from_bytes(self.rng().next_key())
    }

    fn round_id(&self, _: &Opening) -> RoundId {
        format!("round-{}", self.rng().next_u32()).into()
    }

    fn rng(&self) -> Rng {
        Rng::from_key(self.0.lock().unwrap().next_key())
    }
}

pub(crate) struct Logged {
    pub(crate) stored: Arc<StoredRound>,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) entries: Vec<Entry>,
    /// What the entries fold into.
    pub(crate) round: Round,
    snapshot: Option<Json>,
}

pub(crate) struct Store {
    pub(crate) document: Document,
    pub(crate) members: BTreeMap<UserId, bool>,
    pub(crate) rounds: Vec<Logged>,
    pub(crate) named: BTreeMap<(UserId, String), (RoundId, Action)>,
    pub(crate) ends: Vec<RoundEnd>,
}

impl Store {
    pub(crate) fn new(document: Document) -> Self {
        let members = document.everyone().map(|it| (it.user_id.clone(), true));
        Self {
            members: members.collect(),
            document,
            rounds: Vec::new(),
            named: BTreeMap::new(),
            ends: Vec::new(),
        }
    }

    /// Refuses, as a database's keys would, whatever is not a plain addition to the log.
    pub(crate) fn commit(&mut self, rows: Rows, document: &Document) {
        if rows.document {
            self.document = document.clone();
        }
        for (user, seated) in rows.members {
            match seated {
                Some(seated) => self.members.insert(user, seated),
                None => self.members.remove(&user),
            };
        }
        for stored in rows.started {
            assert_eq!(
                stored.number as usize,
                self.rounds.len() + 1,
                "round number"
            );
            let rules = load::<Drill>(&stored.opening.rule.config_json).unwrap();
            self.rounds.push(Logged {
                round: Round::before_deal(&*rules, &stored.opening),
                stored,
                rules,
                entries: Vec::new(),
                snapshot: None,
            });
        }
        if let Some(stored) = rows.recast {
            self.rounds.last_mut().unwrap().stored = stored;
        }
        for action in rows.actions {
            let logged = (self.rounds.iter_mut()).rfind(|it| it.stored.id == action.round);
            let logged = logged.unwrap();
            assert!(logged.round.outcome().is_none(), "the round had ended");
            logged.round.fold(&action.entry).unwrap();
            if let Some(name) = action.user.zip(action.entry.action_id.clone()) {
                let done = (action.round, action.entry.action());
                assert!(self.named.insert(name, done).is_none(), "applied twice");
            }
            logged.entries.push(action.entry);
        }
        if let Some((_, snapshot)) = rows.snapshot {
            self.rounds.last_mut().unwrap().snapshot = Some(snapshot);
        }
        self.ends.extend(rows.ended);
    }

    pub(crate) fn load(&self) -> Stored {
        let live = self.rounds.last().map(|logged| {
            let (rules, opening) = (&*logged.rules, &logged.stored.opening);
            let start = match &logged.snapshot {
                Some(snapshot) => Round::restore(rules, opening, snapshot).unwrap(),
                None => Round::before_deal(rules, opening),
            };
            let rest = &logged.entries[start.sequence_number() as usize..];
            let stored = StoredRound::clone(&logged.stored);
            LiveRound::played_by(logged.rules.clone(), stored, start.after(rest).unwrap())
        });
        Stored {
            document: Json::of(&self.document).parse().unwrap(),
            members: self.members.clone().into_iter().collect(),
            live,
        }
    }
}
