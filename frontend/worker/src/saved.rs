//! A table as the page stores it: its document, and the log of its newest round.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{
    Action, Digest, Entry, Opening, Record, Round, RuleRevision, Secret, Step,
};
use paizhuo_shared::protocol::{RoundId, SeenMove, Table, User, Voided};
use paizhuo_shared::table::{
    Document, Holder, LiveRound, Occupant, Participant, Person, RoundEnd, Rows, Settings, Stored,
    StoredRound, Terms,
};
use serde::{Deserialize, Serialize};

use crate::Games;
use crate::device::{UNHASHED, local_id};

/// How many of the person's last moves are still known by their ids once their round is replaced.
const MOVES_KEPT: usize = 16;

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) document: Document,
    pub(crate) standing: Standing,
    pub(crate) log: Option<Log>,
}

/// What the device keeps beside the table.
#[derive(Serialize, Deserialize)]
pub(crate) struct Standing {
    /// With the house rules in it.
    pub(crate) rule: RuleRevision,
    pub(crate) key: Digest,
    pub(crate) bot_key: Digest,
    /// Whether the next round is a fixed deal.
    pub(crate) fixed: bool,
    /// The steps of earlier rounds.
    pub(crate) steps_before: u32,
    /// When the open step began.
    pub(crate) opened: u64,
    #[serde(default)]
    pub(crate) earlier_moves: Vec<(String, RoundId, Action)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Log {
    number: u32,
    opening: Opening,
    /// Left as text, since most commands need none of them.
    entries: Vec<Json>,
    pub(crate) snapshot: Json,
    /// Set if the round was taken up from another's record, whose opening it shares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<RoundId>,
}

impl Saved {
    pub(crate) fn read(text: &Json) -> Option<Self> {
        (serde_json::from_str(text.as_str()).ok()).or_else(|| Self::read_first_format(text))
    }

    /// It had no document, but the table as it is shown, with its secret and carry beside it.
    fn read_first_format(text: &Json) -> Option<Self> {
        #[derive(Deserialize)]
        struct First {
            standing: Json,
            log: Option<Log>,
        }
        #[derive(Deserialize)]
        struct Beside {
            table: Table,
            secret: Secret,
            carry: Json,
        }
        let First { standing, log } = text.parse().ok()?;
        let Beside {
            table,
            secret,
            carry,
        } = standing.parse().ok()?;
        let seats = table.players.into_iter().map(|player| {
            let holder = match player.user_id {
                Some(id) => Holder::Person(Person {
                    ready: player.ready,
                    autoplay: player.autoplay,
                    ..Person::new(&User::guest(id, player.nickname), false)
                }),
                None => Holder::Bot(player.level.unwrap_or_default()),
            };
            let score = player.score;
            let occupant = Occupant {
                holder,
                score,
                covers: false,
            };
            (player.seat, occupant)
        });
        let terms = Terms {
            rounds: table.rounds,
            turn_seconds: table.turn_seconds,
            pace: table.pace,
            house_rules: table.house_rules,
        };
        let document = Document {
            status: table.status,
            settings: Settings::alone(terms),
            seats: seats.collect(),
            rounds_played: table.rounds_played,
            paused_by: table.paused_by,
            carry,
            voided: table.voided,
            ..Document::blank(table.id, table.rule_id, table.seats, table.owner, secret)
        };
        let standing = standing.parse().ok()?;
        Some(Self {
            document,
            standing,
            log,
        })
    }

    /// `None` if the log is damaged.
    pub(crate) fn load(&self, games: Games) -> Option<Stored> {
        let live = match &self.log {
            Some(log) => Some(self.take_up(games, log)?),
            None => None,
        };
        Some(Stored {
            document: self.document.clone(),
            members: vec![(self.document.owner.clone(), true)],
            live,
        })
    }

    fn take_up(&self, games: Games, log: &Log) -> Option<LiveRound> {
        let opening = &log.opening;
        let caught_up = |round: Round| {
            let rest = log.entries.iter().skip(round.sequence_number() as usize);
            let rest: Option<Vec<Entry>> = rest.map(|entry| entry.parse().ok()).collect();
            round.after(&rest?).ok()
        };
        let stored = StoredRound {
            id: log.id(),
            table: self.document.id.clone(),
            number: log.number,
            first_step: Step(self.standing.steps_before),
            players: self.document.participants(),
            opening: opening.clone(),
            rule_hash: UNHASHED,
        };
        if let Ok(rules) = games.load(&opening.rule, Some(opening.logic_version)) {
            let restored = Round::restore(&*rules, opening, &log.snapshot);
            let start = restored.unwrap_or_else(|_| Round::before_deal(&*rules, opening));
            if let Some(round) = caught_up(start) {
                return Some(LiveRound::played_by(rules, stored, round));
            }
        }
        let round = caught_up(Round::without_game(opening))?;
        Some(LiveRound::without_game(Voided::Upgrade, stored, round))
    }

    /// Returns the record of a round that has ended in these rows.
    pub(crate) fn commit(
        &mut self,
        mut rows: Rows,
        document: &Document,
    ) -> Option<(RoundId, Json)> {
        if rows.document {
            self.document = document.clone();
        }
        for round in rows.started {
            let moves = self.log.iter().flat_map(|log| {
                let id = log.id();
                let moves = log.entries.iter().rev().filter_map(named).take(MOVES_KEPT);
                moves.map(move |(name, action)| (name, id.clone(), action))
            });
            self.standing.earlier_moves = moves.collect();
            (self.standing.steps_before, self.standing.fixed) = (round.first_step.0, false);
            self.log = Some(Log {
                number: round.number,
                opening: round.opening.clone(),
                entries: Vec::new(),
                snapshot: Json::null(),
                id: None,
            });
        }
        let log = self.log.as_mut()?;
        (log.entries).extend(rows.actions.iter().map(|action| Json::of(&action.entry)));
        let RoundEnd { round, absent, .. } = rows.ended.pop()?;
        let entries = log.entries.iter().map(|entry| entry.parse().ok());
        let players = Participant::nicknames(&round.players);
        let record = Record::new(
            log.opening.clone(),
            entries.collect::<Option<_>>()?,
            players,
        )?;
        Some((round.id.clone(), Json::of(&Record { absent, ..record })))
    }

    /// The newest round, as the person has seen it.
    pub(crate) fn moves(&self) -> Vec<SeenMove> {
        let seat = self.document.seat_of(&self.document.owner);
        let entries = self.log.iter().flat_map(|log| &log.entries);
        let seen = entries.filter_map(|entry| SeenMove::of(&entry.parse().ok()?, seat));
        seen.collect()
    }

    /// What was done under this `action_id`, and in which round.
    pub(crate) fn move_named(&self, id: &str) -> Option<(RoundId, Action)> {
        let log = self.log.as_ref()?;
        let mut moves = log.entries.iter().filter_map(named);
        let current = moves.find(|(name, _)| name == id);
        current.map(|(_, action)| (log.id(), action)).or_else(|| {
            let mut earlier = self.standing.earlier_moves.iter();
            let (_, round, action) = earlier.find(|(name, ..)| name == id)?;
            Some((round.clone(), action.clone()))
        })
    }
}

impl Log {
    /// A table's first round, which has gone as far as `entries`.
    pub(crate) fn taken_up(opening: Opening, entries: &[Entry], key: Digest) -> Self {
        Self {
            number: 1,
            id: Some(local_id(Digest::of(&[&opening.hash().0, &key.0])).into()),
            opening,
            entries: entries.iter().map(Json::of).collect(),
            snapshot: Json::null(),
        }
    }

    fn id(&self) -> RoundId {
        (self.id.clone()).unwrap_or_else(|| local_id(self.opening.hash()).into())
    }
}

fn named(entry: &Json) -> Option<(String, Action)> {
    #[derive(Deserialize)]
    struct Named {
        action_id: Option<String>,
    }
    Some((entry.parse::<Named>().ok()?.action_id?, entry.parse().ok()?))
}
