//! A table of one person and bots: how it is made, what it is asked, and what is stored of it.

use serde::{Deserialize, Serialize};

use super::play::{Log, Play};
use super::sitting::Sitting;
use super::{bad_request, load};
use crate::Json;
use crate::engine::{Digest, FixedDeal, Level, Pace, RuleRevision, Seat, Secret};
use crate::protocol::{
    Absence, ActionRequest, ApiError, Player, Ready, RoundId, Table, TableStatus, User,
};

pub(super) const PERSON: Seat = Seat(0);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewTable {
    pub rule: RuleRevision,
    pub house_rules: Option<Json>,
    pub person: User,
    pub level: Level,
    /// 0 for no limit.
    pub rounds: u32,
    pub pace: Pace,
    /// Random bytes, from which the table's secrets come.
    pub key: Digest,
    pub deal: Option<FixedDeal>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Asks for the whole state, as subscribing does.
    Show,
    /// The time in [`Report::wake_in`] has passed.
    Wake,
    Act(ActionRequest),
    Ready(Ready),
    Pause(bool),
    Autoplay(bool),
    Rematch,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    /// The whole table, secrets included: to store, and to send with the next command.
    pub saved: Json,
    /// Each is a [`crate::protocol::FromServer`].
    pub messages: Vec<Json>,
    /// Milliseconds until something is due, unless the table waits for the person.
    pub wake_in: Option<u32>,
    /// Set when a round has just ended.
    pub record: Option<(RoundId, Json)>,
}

/// What a table keeps beside its round.
#[derive(Serialize, Deserialize)]
pub(super) struct Standing {
    pub(super) table: Table,
    /// With the house rules in it.
    pub(super) rule: RuleRevision,
    pub(super) key: Digest,
    pub(super) bot_key: Digest,
    /// For the next round.
    pub(super) secret: Secret,
    /// Whether the next round is a [`FixedDeal`].
    pub(super) fixed: bool,
    pub(super) carry: Json,
    /// The steps of earlier rounds.
    pub(super) steps_before: u32,
    /// When the open step began.
    pub(super) opened: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub(super) standing: Standing,
    pub(super) log: Option<Log>,
}

pub(super) fn create(new: NewTable) -> Result<Report, ApiError> {
    let rule = new.rule.with_house_rules(new.house_rules.as_ref())?;
    let seats = load(&rule, None)?.seats();
    let players = Seat::all(seats.max).map(|seat| {
        let person = Some(&new.person).filter(|_| seat == PERSON);
        Player {
            seat,
            user_id: person.map(|user| user.id.clone()),
            nickname: person.map(|user| user.nickname.clone()).unwrap_or_default(),
            bot: person.is_none(),
            level: person.is_none().then_some(new.level),
            ready: person.is_none(),
            online: true,
            score: 0,
            autoplay: false,
            stand_in: false,
        }
    });
    let secret = new.deal.map_or(secret_of(new.key, 1), |deal| deal.secret);
    let bot_seed = new.deal.map(|deal| deal.bot_seed.to_be_bytes());
    let table = Table {
        id: format!("local-{}", hex::encode(&Digest::of(&[&new.key.0]).0[..8])).into(),
        name: String::new(),
        rule_id: rule.id.as_str().into(),
        owner: new.person.id.clone(),
        status: TableStatus::Waiting,
        is_private: true,
        has_password: false,
        commitment: secret.commitment(),
        players: players.collect(),
        seats,
        rounds: new.rounds,
        rounds_played: 0,
        turn_seconds: Some(0),
        pace: new.pace,
        absence: Absence::Wait,
        house_rules: new.house_rules,
        paused_by: None,
        matched: None,
        voided: None,
        newcomers: Vec::new(),
    };
    let standing = Standing {
        table,
        rule,
        key: new.key,
        bot_key: Digest::of(&[b"bots", bot_seed.as_ref().map_or(&new.key.0, |seed| seed)]),
        secret,
        fixed: new.deal.is_some(),
        carry: Json::null(),
        steps_before: 0,
        opened: 0,
    };
    Sitting::new(standing, None, 0).finish(Command::Show)
}

/// An error changes nothing: the caller's `saved` is still the table.
pub(super) fn run(saved: &Json, command: Command, now: u64) -> Result<Report, ApiError> {
    let Saved { standing, log } = saved.parse().map_err(bad_request)?;
    Sitting::new(standing, log.map(Play::restore).transpose()?, now).finish(command)
}

pub(super) fn secret_of(key: Digest, round_number: u32) -> Secret {
    Secret::from_bytes(Digest::of(&[b"secret", &key.0, &round_number.to_be_bytes()]).0)
}
