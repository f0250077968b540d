//! The worker's loop round a table of one person and bots. It loads the table for each command,
//! does all that is due, and hands back what is to be stored and then shown.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{
    Digest, FixedDeal, Level, Pace, Record, Rng, RuleRevision, Seat, Witness,
};
use paizhuo_shared::protocol::refusals::{Answer, not_seated};
use paizhuo_shared::protocol::{
    Ack, ActionRequest, FromServer, Ready, RoundId, SocketError, TableStatus, User,
};
use paizhuo_shared::table::{
    Document, Host, Input, Moment, Now, Person, Question, Request, Settings, SocketId,
    Subscription, Table, Terms,
};
use serde::{Deserialize, Serialize};

use crate::device::{Device, local_id};
use crate::saved::{Log, Saved, Standing};
use crate::{Games, bad_request};

/// The worker answers after this many inputs, even if the bots could go on at once.
const INPUTS_AT_ONCE: u32 = 50;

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
    /// Each is a [`FromServer`].
    pub messages: Vec<Json>,
    /// Milliseconds until something is due, unless the table waits for the person.
    pub wake_in: Option<u32>,
    /// Set when a round has just ended.
    pub record: Option<(RoundId, Json)>,
}

pub(crate) fn create(games: Games, new: NewTable) -> Answer<Option<Report>> {
    run(games, seated(games, new, None)?, Command::Show, 0)
}

/// A table whose one round is a record's, as it stood after so many `actions`.
pub(crate) fn take_up(
    games: Games,
    new: NewTable,
    record: &Json,
    seat: Seat,
    actions: u32,
) -> Answer<Option<Report>> {
    let record = Record::read(record.as_str()).map_err(bad_request)?;
    let (seats, opening) = (record.setup.seats, record.opening());
    let rules = games.load(&record.rule, Some(record.logic_version))?;
    // The new record goes on from this one's chain, and would not verify unless this one does.
    (record.verify(&*rules, &Witness::default())).map_err(bad_request)?;
    if seat.0 >= seats {
        return Err(bad_request(format!("seat: the round has {seats} seats")));
    }
    if !(1..record.actions.len()).contains(&(actions as usize)) {
        return Err(bad_request("actions: the round was not in play then"));
    }
    let entries = &record.actions[..actions as usize];
    let new = NewTable {
        rule: record.rule.clone(),
        house_rules: None,
        rounds: 1,
        deal: None,
        ..new
    };
    let mut saved = seated(games, new, Some((seat, seats)))?;
    let document = &mut saved.document;
    (document.status, document.sitting) = (TableStatus::Playing, Some(1));
    (document.secret, document.teams) = (record.secret, rules.teams(seats));
    saved.log = Some(Log::taken_up(opening, entries, saved.standing.key));
    run(games, saved, Command::Show, 0)
}

/// A table before its first deal. `place` is the person's seat, and how many there are.
fn seated(games: Games, new: NewTable, place: Option<(Seat, u8)>) -> Answer<Saved> {
    let rule = new.rule.with_house_rules(new.house_rules.as_ref())?;
    let (rules, key) = (games.load(&rule, None)?, new.key);
    let device = Device { games, rule, key };
    let secret = new.deal.map_or(device.secret(1), |deal| deal.secret);
    let (id, rule_id) = (local_id(Digest::of(&[&key.0])), device.rule.id.as_str());
    let owner = new.person.id.clone();
    let mut document = Document::new(id.into(), rule_id.into(), &*rules, owner, secret);
    document.settings = Settings::alone(Terms {
        rounds: new.rounds,
        turn_seconds: Some(0),
        pace: new.pace,
        house_rules: new.house_rules,
    });
    let (seat, seats) = place.unzip();
    document.join(Person::new(&new.person, false), seat, false)?;
    document.add_bots(new.level, None, seats.unwrap_or(rules.usual_seats()))?;
    let bot_seed = new.deal.map(|deal| deal.bot_seed.to_be_bytes());
    let standing = Standing {
        rule: device.rule,
        key,
        bot_key: Digest::of(&[b"bots", bot_seed.as_ref().map_or(&key.0, |seed| seed)]),
        fixed: new.deal.is_some(),
        steps_before: 0,
        opened: 0,
        earlier_moves: Vec::new(),
    };
    Ok(Saved {
        document,
        standing,
        log: None,
    })
}

/// `None` if the table is damaged. An error changes nothing: what the caller has is still the table.
pub(crate) fn run(
    games: Games,
    saved: Saved,
    command: Command,
    now: u64,
) -> Answer<Option<Report>> {
    let Some(stored) = saved.load(games) else {
        return Ok(None);
    };
    let (_, person) = stored.document.people().next().ok_or_else(not_seated)?;
    let mut user = User::guest(person.user_id.clone(), person.nickname.clone());
    user.face = person.face.unwrap_or(user.face);
    // The table starts the open step's clock as it loads. The device's own may have been set back.
    let opened = match command {
        Command::Show => now,
        _ => saved.standing.opened.min(now),
    };
    let (rule, key) = (saved.standing.rule.clone(), saved.standing.key);
    let mut sitting = Sitting {
        table: Table::new(Arc::new(Device { games, rule, key }), at(opened), stored),
        games,
        saved,
        now: at(opened),
        question: None,
        wake: Moment::ZERO,
        messages: Vec::new(),
        record: None,
    };
    if let Command::Show = command {
        // A round that cannot be read is void before it is shown.
        sitting.handle(Input::Tick)?;
    }
    sitting.handle(Input::Subscribe(Subscription {
        socket: SocketId(0),
        user: user.id.clone(),
        views: false,
        since: 0,
        resync: false,
    }))?;
    if !matches!(command, Command::Show) {
        sitting.messages.clear();
    }
    sitting.now = at(now);
    sitting.obey(user, command)?;
    sitting.catch_up();
    Ok(Some(sitting.report()))
}

fn at(time: u64) -> Now {
    let at = Duration::from_millis(time);
    Now { at, time }
}

/// A table for the length of one command.
struct Sitting {
    table: Table,
    games: Games,
    saved: Saved,
    now: Now,
    question: Option<Question>,
    wake: Moment,
    messages: Vec<FromServer>,
    record: Option<(RoundId, Json)>,
}

impl Sitting {
    fn handle(&mut self, input: Input) -> Answer<()> {
        let effects = self.table.handle(self.now, input);
        let record = self.saved.commit(effects.rows, self.table.document());
        self.record = record.or(self.record.take());
        (self.messages).extend(effects.messages.into_iter().map(|message| message.body));
        let question = effects.question.or(self.question.take());
        (self.question, self.wake) = (question.filter(|_| !self.table.is_stale()), effects.wake);
        effects.answer
    }

    fn obey(&mut self, user: User, command: Command) -> Answer<()> {
        let request = match command {
            Command::Show | Command::Wake => return self.handle(Input::Tick),
            Command::Act(request) => {
                let action_id = request.action_id.clone();
                let earlier = (action_id.as_ref()).and_then(|id| self.saved.move_named(id));
                let answer = self.handle(Input::Act {
                    user: user.id,
                    request,
                    earlier,
                });
                self.messages.push(match answer {
                    Ok(()) => FromServer::Ack(Ack { action_id }),
                    Err(error) => FromServer::Error(SocketError {
                        action_id,
                        ..error.into()
                    }),
                });
                return Ok(());
            }
            Command::Ready(mut ready) => {
                ready.entropy.take_if(|_| self.saved.standing.fixed);
                Request::Ready(ready, None)
            }
            Command::Pause(on) => Request::Pause(on),
            Command::Autoplay(on) => Request::Autoplay(on),
            Command::Rematch => Request::Rematch,
        };
        self.handle(Input::Request(user, Box::new(request)))
    }

    /// Does what is due. A game that fails at it has its round voided, and nobody to answer.
    fn catch_up(&mut self) {
        for _ in 0..INPUTS_AT_ONCE {
            let due = self.question.take_if(|it| it.due <= self.now.at);
            let input = match (due, self.table.round()) {
                _ if self.table.is_stale() => match self.saved.load(self.games) {
                    Some(stored) => Input::Reloaded(Box::new(stored)),
                    None => return,
                },
                (Some(question), Some(live)) => {
                    // Keyed by the decision, so that neither reloads nor the person's timing change a bot's choice.
                    let place = [
                        live.stored.number,
                        live.round().step().0,
                        question.seat.0.into(),
                    ];
                    let place = place.map(u32::to_be_bytes);
                    let key = Digest::of(&[&self.saved.standing.bot_key.0, place.as_flattened()]);
                    Input::Thought(question.think(&mut Rng::from_key(key.0)))
                }
                _ if self.wake <= self.now.at => Input::Tick,
                _ => return,
            };
            let _ = self.handle(input);
        }
    }

    fn report(mut self) -> Report {
        if !self.table.is_stale() {
            if let Some((log, live)) = self.saved.log.as_mut().zip(self.table.round()) {
                log.snapshot = live.round().snapshot();
            }
            if let Some(opened) = self.table.step_opened() {
                self.saved.standing.opened = opened.as_millis() as u64;
            }
        }
        let due = self.question.map_or(self.wake, |it| it.due.min(self.wake));
        Report {
            saved: Json::of(&self.saved),
            messages: self.messages.iter().map(Json::of).collect(),
            wake_in: due.saturating_sub(self.now.at).as_millis().try_into().ok(),
            record: self.record,
        }
    }
}
