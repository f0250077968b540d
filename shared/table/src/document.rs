//! A table as it is stored. It holds the next round's secret, so clients get a [`Table`] made of it.

use std::collections::BTreeMap;

use paizhuo_engine::{Absentee, Json, Level, Pace, Pacing, Rules, Seat, SeatRange, Secret, Teams};
use paizhuo_protocol::{
    Absence, Liberty, Locked, Match, Matched, Newcomer, Player, RoomId, RuleId, Sheet, Table,
    TableId, TableStatus, User, UserId, Voided, first_face,
};
use serde::{Deserialize, Serialize};

use crate::claims::Plea;
use crate::live_round::Participant;

/// Stored documents outlive releases: a new field needs `#[serde(default)]`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Document {
    pub id: TableId,
    pub rule_id: RuleId,
    pub owner: UserId,
    pub status: TableStatus,
    pub settings: Settings,
    pub seat_range: SeatRange,
    pub seats: BTreeMap<Seat, Occupant>,
    /// By the seat that each will take when the round in play ends.
    pub newcomers: BTreeMap<Seat, Person>,
    pub rounds_played: u32,
    pub paused_by: Option<Seat>,
    /// That of the round in play, or else of the next one.
    pub secret: Secret,
    /// What the last round handed on.
    pub carry: Json,
    /// Whether the table is in use. It is then in the lobby, and starts with the server.
    pub awake: bool,
    pub closed: bool,
    /// Set if quick match made the table.
    pub pairing: Option<Pairing>,
    /// Set if a site opened it. The driver upholds `members_only`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<Locked>,
    #[serde(default)]
    pub voided: Option<Voided>,
    #[serde(default, skip_serializing_if = "Teams::is_empty")]
    pub teams: Teams,
    /// Set from its first deal, if the rule plays matches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    #[serde(default, skip_serializing_if = "Sheet::is_empty")]
    pub sheet: Sheet,
    /// The number of the sitting's first round.
    #[serde(default)]
    pub sitting: Option<u32>,
    /// In the round in play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<Absentee>,
    /// Those whom the owner has removed, and not let back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<UserId>,
    /// It never changes. The driver lets only its members reach the table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rotates: bool,
    /// Who would like a loser's seat, the next first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub queue: Vec<Person>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pleas: Vec<Plea>,
}

/// A match, and whose it is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Contest {
    /// Who began it, by seat, with `None` for a bot. Its result is theirs, even if they leave.
    pub players: Vec<Option<UserId>>,
    pub standing: Match,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pairing {
    /// When the first of its people joined the queue.
    pub queued_since: u64,
    pub grace_seconds: u32,
    /// The seats for whose absence the table was dissolved.
    pub missing: Vec<Seat>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Attendance {
    Present,
    /// Connected, but a bot plays until their client has loaded.
    Late,
    Offline,
    StoodIn,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub name: String,
    pub is_private: bool,
    pub password_hash: Option<String>,
    pub absence: Absence,
    pub terms: Terms,
}

/// The settings that a player agrees to by being ready.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub rounds: u32,
    pub turn_seconds: Option<u32>,
    pub pace: Pace,
    pub house_rules: Option<Json>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Occupant {
    pub holder: Holder,
    /// What the sheet has for the holder.
    pub score: i64,
    /// It is a bot that plays out the sitting for somebody who has left.
    #[serde(default)]
    pub covers: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Bot(Level),
    Person(Person),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub user_id: UserId,
    pub nickname: String,
    #[serde(default)]
    pub face: Option<u8>,
    /// They have said that they are a program.
    pub program: bool,
    pub ready: bool,
    pub entropy: String,
    /// `null` for the game's default.
    pub loadout: Json,
    pub autoplay: bool,
    /// A window does not pass their claim at the end of its beat.
    #[serde(default)]
    pub always_wait: bool,
    /// Only someone who has had a socket at this table can be missed.
    pub uses_socket: bool,
    /// They missed this round's loading barrier, and have not been heard from since.
    #[serde(default)]
    pub late: bool,
    /// The table's site named them for this seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub kept: bool,
}

impl Settings {
    /// For one person and bots, on their own device.
    pub fn alone(terms: Terms) -> Self {
        Self {
            name: String::new(),
            is_private: true,
            password_hash: None,
            absence: Absence::Wait,
            terms,
        }
    }
}

impl Person {
    pub fn new(user: &User, program: bool) -> Self {
        Self {
            user_id: user.id.clone(),
            nickname: user.nickname.clone(),
            face: Some(user.face),
            program,
            ready: false,
            entropy: String::new(),
            loadout: Json::null(),
            autoplay: false,
            always_wait: false,
            uses_socket: false,
            late: false,
            kept: false,
        }
    }

    pub(crate) fn participant(&self) -> Participant {
        Participant {
            user_id: self.user_id.clone(),
            nickname: self.nickname.clone(),
        }
    }

    pub(crate) fn unready(&mut self) {
        self.ready = false;
        self.entropy.clear();
    }
}

impl Occupant {
    pub fn person(&self) -> Option<&Person> {
        match &self.holder {
            Holder::Person(person) => Some(person),
            Holder::Bot(_) => None,
        }
    }

    pub(crate) fn person_mut(&mut self) -> Option<&mut Person> {
        match &mut self.holder {
            Holder::Person(person) => Some(person),
            Holder::Bot(_) => None,
        }
    }
}

impl Document {
    /// A table with nobody at it yet.
    pub fn new(
        id: TableId,
        rule: RuleId,
        rules: &dyn Rules,
        owner: UserId,
        secret: Secret,
    ) -> Self {
        let mut document = Self::blank(id, rule, rules.seats(), owner, secret);
        document.teams = rules.teams(rules.seats().max);
        if rules.standing(&Json::null()).is_some() {
            // A match takes as many as it takes.
            document.settings.terms.rounds = 0;
        }
        document
    }

    /// The same for a rule that is not at hand.
    pub fn blank(
        id: TableId,
        rule: RuleId,
        seats: SeatRange,
        owner: UserId,
        secret: Secret,
    ) -> Self {
        let terms = Terms {
            rounds: 1,
            turn_seconds: None,
            pace: Pace::default(),
            house_rules: None,
        };
        Self {
            id,
            rule_id: rule,
            owner,
            status: TableStatus::Waiting,
            settings: Settings {
                name: String::new(),
                is_private: false,
                password_hash: None,
                absence: Absence::default(),
                terms,
            },
            seat_range: seats,
            seats: BTreeMap::new(),
            newcomers: BTreeMap::new(),
            rounds_played: 0,
            paused_by: None,
            secret,
            carry: Json::null(),
            awake: true,
            closed: false,
            pairing: None,
            locked: None,
            voided: None,
            teams: Teams::default(),
            contest: None,
            sheet: Sheet::default(),
            sitting: None,
            absent: Vec::new(),
            removed: Vec::new(),
            room: None,
            rotates: false,
            queue: Vec::new(),
            pleas: Vec::new(),
        }
    }

    /// The people in seats.
    pub fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        self.seats
            .iter()
            .filter_map(|(seat, occupant)| Some((*seat, occupant.person()?)))
    }

    /// By seat, with `None` for a bot.
    pub fn participants(&self) -> Vec<Option<Participant>> {
        let people = self.seats.values().map(Occupant::person);
        people
            .map(|person| person.map(Person::participant))
            .collect()
    }

    /// The people in seats, and the newcomers.
    pub fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.people()
            .map(|(_, person)| person)
            .chain(self.newcomers.values())
    }

    pub(crate) fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.seats
            .values_mut()
            .filter_map(Occupant::person_mut)
            .chain(self.newcomers.values_mut())
    }

    pub fn person_mut(&mut self, user: &UserId) -> Option<&mut Person> {
        self.everyone_mut().find(|person| person.user_id == *user)
    }

    pub fn has_joined(&self, user: &UserId) -> bool {
        self.everyone().any(|person| person.user_id == *user)
    }

    pub fn seat_of(&self, user: &UserId) -> Option<Seat> {
        self.people()
            .find(|(_, person)| person.user_id == *user)
            .map(|(seat, _)| seat)
    }

    pub fn is_listed(&self) -> bool {
        self.awake && !self.settings.is_private
    }

    pub(crate) fn pacing(&self) -> Pacing {
        let Terms {
            pace, turn_seconds, ..
        } = self.settings.terms;
        Pacing {
            pace,
            turn_seconds,
            // A site waits for the result, so its clocks run even for one person.
            people: self
                .people()
                .count()
                .max(if self.locked.is_some() { 2 } else { 0 }),
        }
    }

    /// Whether quick match made the table, and every seat is a person's, or was as the sitting began.
    pub fn is_rated(&self) -> bool {
        let of_people = match &self.contest {
            Some(contest) => contest.players.iter().all(Option::is_some),
            None => (self.seats.values()).all(|it| it.person().is_some() || it.covers),
        };
        self.pairing.is_some() && self.seats.len() > 1 && of_people
    }

    /// Whether nobody could take the seat of one who leaves.
    pub(crate) fn has_fixed_seats(&self) -> bool {
        let is_closed = |it: &Locked| !it.allow.contains(&Liberty::Invite);
        self.pairing.is_some() || self.locked.as_ref().is_some_and(is_closed)
    }

    /// Each team, and each seat that is in none.
    pub(crate) fn sides(&self) -> Vec<Vec<Seat>> {
        self.teams.sides(self.seats.len() as u8)
    }

    /// There a side that is absent forfeits.
    pub(crate) fn is_rated_duel(&self) -> bool {
        self.is_rated() && self.sides().len() == 2
    }

    pub(crate) fn public(&self, attendance: impl Fn(&Person) -> Attendance) -> Table {
        let player = |(&seat, occupant): (&Seat, &Occupant)| {
            let person = occupant.person();
            let attendance = person.map_or(Attendance::Present, &attendance);
            Player {
                seat,
                user_id: person.map(|person| person.user_id.clone()),
                nickname: person
                    .map(|person| person.nickname.clone())
                    .unwrap_or_default(),
                face: person.map(|it| it.face.unwrap_or_else(|| first_face(&it.user_id))),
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
            matched: self.pairing.as_ref().map(|pairing| Matched {
                rated: self.is_rated(),
                grace_seconds: pairing.grace_seconds,
                forfeit: None,
                missing: pairing.missing.clone(),
                preparing: false,
            }),
            locked: self.locked.clone(),
            voided: self.voided,
            teams: self.teams.clone(),
            r#match: self.contest.as_ref().map(|it| it.standing.clone()),
            sheet: self.sheet.clone(),
            has_removed: !self.removed.is_empty(),
            room_id: self.room.clone(),
            watchers: Vec::new(),
            rotates: self.rotates,
            queue: self.queue.iter().map(|it| it.user_id.clone()).collect(),
            claims: self.claims().collect(),
        }
    }

    /// The table as it looks while no socket follows it.
    pub fn unattended(&self) -> Table {
        self.public(|person| match (person.uses_socket, person.late) {
            (true, true) => Attendance::StoodIn,
            (true, false) => Attendance::Offline,
            (false, true) => Attendance::Late,
            (false, false) => Attendance::Present,
        })
    }
}
