//! A table as it is stored. It holds the next round's secret, so clients get [`Document::public`].

use std::collections::BTreeMap;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Level, Pace, Pacing, Seat, SeatRange, Secret};
use paizhuo_shared::protocol::{
    Absence, Newcomer, Player, Rule, RuleId, Table, TableId, TableStatus, User, UserId, Voided,
};
use serde::{Deserialize, Serialize};

use super::matched::Pairing;
use super::presence::Attendance;
use crate::base::random;
use crate::store::TableRow;

/// Stored documents outlive releases: a new field needs `#[serde(default)]`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Document {
    pub(super) id: TableId,
    pub(super) rule_id: RuleId,
    pub(super) owner: UserId,
    pub(super) status: TableStatus,
    pub(super) settings: Settings,
    pub(super) seat_range: SeatRange,
    pub(super) seats: BTreeMap<Seat, Occupant>,
    /// By the seat that each will take when the round in play ends.
    pub(super) newcomers: BTreeMap<Seat, Person>,
    pub(super) rounds_played: u32,
    pub(super) paused_by: Option<Seat>,
    /// That of the round in play, or else of the next one.
    pub(super) secret: Secret,
    /// What the last round handed on.
    pub(super) carry: Json,
    /// Whether the table is in use. It is then in the lobby, and starts with the server.
    pub(super) awake: bool,
    pub(super) closed: bool,
    /// Set if quick match made the table.
    pub(super) pairing: Option<Pairing>,
    #[serde(default)]
    pub(super) voided: Option<Voided>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Settings {
    pub(super) name: String,
    pub(super) is_private: bool,
    pub(super) password_hash: Option<String>,
    pub(super) absence: Absence,
    pub(super) terms: Terms,
}

/// The settings that a player agrees to by being ready.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub(super) rounds: u32,
    pub(super) turn_seconds: Option<u32>,
    pub(super) pace: Pace,
    pub(super) house_rules: Option<Json>,
}

/// The score stays with the seat when its holder changes, so that the totals still add up.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Occupant {
    pub(super) holder: Holder,
    pub(super) score: i64,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Holder {
    Bot(Level),
    Person(Person),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Person {
    pub(super) user_id: UserId,
    pub(super) nickname: String,
    /// They have said that they are a program.
    pub(super) program: bool,
    pub(super) ready: bool,
    pub(super) entropy: String,
    /// `null` for the game's default.
    pub(super) loadout: Json,
    pub(super) autoplay: bool,
    /// A window does not pass their claim at the end of its beat.
    #[serde(default)]
    pub(super) always_wait: bool,
    /// Only someone who has had a socket at this table can be missed.
    pub(super) uses_socket: bool,
}

impl Person {
    pub(super) fn new(user: &User, program: bool) -> Self {
        Self {
            user_id: user.id.clone(),
            nickname: user.nickname.clone(),
            program,
            ready: false,
            entropy: String::new(),
            loadout: Json::null(),
            autoplay: false,
            always_wait: false,
            uses_socket: false,
        }
    }

    pub(super) fn unready(&mut self) {
        self.ready = false;
        self.entropy.clear();
    }
}

impl Occupant {
    pub(super) fn person(&self) -> Option<&Person> {
        match &self.holder {
            Holder::Person(person) => Some(person),
            Holder::Bot(_) => None,
        }
    }

    fn person_mut(&mut self) -> Option<&mut Person> {
        match &mut self.holder {
            Holder::Person(person) => Some(person),
            Holder::Bot(_) => None,
        }
    }
}

pub(super) fn fresh_secret() -> Secret {
    Secret::from_bytes(random::bytes())
}

impl Document {
    /// A table with nobody at it yet.
    pub(super) fn new(rule: &Rule, owner: &UserId) -> Self {
        let terms = Terms {
            rounds: 1,
            turn_seconds: None,
            pace: Pace::default(),
            house_rules: None,
        };
        Self {
            id: random::id().into(),
            rule_id: rule.id.clone(),
            owner: owner.clone(),
            status: TableStatus::Waiting,
            settings: Settings {
                name: String::new(),
                is_private: false,
                password_hash: None,
                absence: Absence::default(),
                terms,
            },
            seat_range: rule.seats,
            seats: BTreeMap::new(),
            newcomers: BTreeMap::new(),
            rounds_played: 0,
            paused_by: None,
            secret: fresh_secret(),
            carry: Json::null(),
            awake: true,
            closed: false,
            pairing: None,
            voided: None,
        }
    }

    /// The people in seats.
    pub(super) fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        self.seats
            .iter()
            .filter_map(|(seat, occupant)| Some((*seat, occupant.person()?)))
    }

    /// The people in seats, and the newcomers.
    pub(super) fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.people()
            .map(|(_, person)| person)
            .chain(self.newcomers.values())
    }

    pub(super) fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.seats
            .values_mut()
            .filter_map(Occupant::person_mut)
            .chain(self.newcomers.values_mut())
    }

    pub(super) fn person_mut(&mut self, user: &UserId) -> Option<&mut Person> {
        self.everyone_mut().find(|person| person.user_id == *user)
    }

    pub(super) fn has_joined(&self, user: &UserId) -> bool {
        self.everyone().any(|person| person.user_id == *user)
    }

    pub(super) fn seat_of(&self, user: &UserId) -> Option<Seat> {
        self.people()
            .find(|(_, person)| person.user_id == *user)
            .map(|(seat, _)| seat)
    }

    pub(super) fn is_listed(&self) -> bool {
        self.awake && !self.settings.is_private
    }

    pub(super) fn pacing(&self) -> Pacing {
        let Terms {
            pace, turn_seconds, ..
        } = self.settings.terms;
        Pacing {
            pace,
            turn_seconds,
            people: self.people().count(),
        }
    }

    /// Finishes the table once it has played its rounds.
    pub(super) fn check_finished(&mut self) {
        if self.status == TableStatus::Playing
            && (1..=self.rounds_played).contains(&self.settings.terms.rounds)
        {
            self.status = TableStatus::Finished;
            self.paused_by = None;
            self.everyone_mut().for_each(Person::unready);
        }
    }

    pub(super) fn public(&self, attendance: impl Fn(&Person) -> Attendance) -> Table {
        let player = |(&seat, occupant): (&Seat, &Occupant)| {
            let person = occupant.person();
            let attendance = person.map_or(Attendance::Present, &attendance);
            Player {
                seat,
                user_id: person.map(|person| person.user_id.clone()),
                nickname: person
                    .map(|person| person.nickname.clone())
                    .unwrap_or_default(),
                bot: person.is_none_or(|person| person.program),
                level: match occupant.holder {
                    Holder::Bot(level) => Some(level),
                    Holder::Person(_) => None,
                },
                ready: person.is_none_or(|person| person.ready),
                online: matches!(attendance, Attendance::Present | Attendance::Late),
                score: occupant.score,
                autoplay: person.is_some_and(|person| person.autoplay),
                stand_in: matches!(attendance, Attendance::StoodIn | Attendance::Late),
            }
        };
        let newcomer = |(&seat, person): (&Seat, &Person)| Newcomer {
            seat,
            user_id: person.user_id.clone(),
            nickname: person.nickname.clone(),
        };
        let Settings {
            name,
            is_private,
            password_hash,
            absence,
            terms,
        } = &self.settings;
        Table {
            id: self.id.clone(),
            name: name.clone(),
            rule_id: self.rule_id.clone(),
            owner: self.owner.clone(),
            status: self.status,
            is_private: *is_private,
            has_password: password_hash.is_some(),
            commitment: self.secret.commitment(),
            players: self.seats.iter().map(player).collect(),
            seats: self.seat_range,
            rounds: terms.rounds,
            rounds_played: self.rounds_played,
            turn_seconds: terms.turn_seconds,
            pace: terms.pace,
            absence: *absence,
            house_rules: terms.house_rules.clone(),
            paused_by: self.paused_by,
            newcomers: self.newcomers.iter().map(newcomer).collect(),
            matched: self.matched(),
            voided: self.voided,
        }
    }

    /// The table as it looks while no socket follows it.
    pub(super) fn unattended(&self) -> Table {
        self.public(|person| {
            if person.uses_socket {
                Attendance::Offline
            } else {
                Attendance::Present
            }
        })
    }

    pub(super) fn row(&self, members: Vec<(UserId, Option<bool>)>) -> Box<TableRow> {
        Box::new(TableRow {
            id: self.id.clone(),
            rule_id: self.rule_id.clone(),
            status: self.status,
            listed: self.is_listed(),
            awake: self.awake,
            closed: self.closed,
            document: Json::of(self),
            members,
        })
    }
}
