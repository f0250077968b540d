//! A driver in virtual time, with the clients that follow its table. Users are single words.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use paizhuo_engine::{Action, Actor, Entry, Json, Level, Rng, Round, Seat, Step, Viewer};
use paizhuo_protocol::refusals::Answer;
use paizhuo_protocol::{self as protocol, ActionRequest, FromServer, State, User, UserId};
use paizhuo_table::{
    Change, Document, Host, Input, Moment, NewPassword, Now, Pass, Person, Question, Request,
    SocketId, Subscription, Table,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::invariants::Before;
use crate::store::{LIMITS, Seeded, Store};

pub(crate) const FOUR: [&str; 4] = ["a", "b", "c", "d"];

/// What becomes of a commit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate {
    Stored,
    Lost,
    /// It is stored, and the driver is told that it was not.
    Unconfirmed,
}

/// A mistake for the driver to make, so that the invariants can be seen to fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    TellsBeforeCommit,
    ForgetsActionIds,
    OversleepsTimers,
}

/// A socket, and what its page has made of its messages.
pub(crate) struct Client {
    pub(crate) user: UserId,
    pub(crate) inbox: Vec<FromServer>,
    pub(crate) table: Option<protocol::Table>,
    pub(crate) seat: Option<Seat>,
    pub(crate) step: Step,
    pub(crate) view: Option<Box<dyn Viewer>>,
}

pub(crate) struct Rig {
    pub(crate) store: Store,
    pub(crate) table: Table,
    pub(crate) now: Now,
    pub(crate) clients: BTreeMap<SocketId, Client>,
    /// Those that the table has dismissed.
    pub(crate) dismissed: BTreeMap<SocketId, Client>,
    pub(crate) requeued: Vec<(UserId, u64)>,
    /// Of every commit, until it is changed.
    pub(crate) fate: Fate,
    pub(crate) flaw: Option<Flaw>,
    host: Arc<Seeded>,
    question: Option<Question>,
    wake: Moment,
    sockets: u64,
}

pub(crate) fn read<T: DeserializeOwned>(value: Value) -> T {
    Json::of(&value).parse().unwrap()
}

pub(crate) fn user(name: &str) -> User {
    User::guest(name.into(), name.to_uppercase())
}

pub(crate) fn hello(name: &str) -> Input {
    Input::Say(user(name), read(json!({"text": "hi"})))
}

/// Its `reason`, or else its `code`. Empty for a success.
pub(crate) fn refusal(answer: Answer<()>) -> String {
    let Err(error) = answer else {
        return String::new();
    };
    error.reason.unwrap_or_else(|| read(json!(error.code)))
}

/// `settings` is the body of a `PATCH`.
pub(crate) fn change(settings: Value) -> Change {
    Change {
        asked: read(settings),
        password: NewPassword::Kept,
    }
}

impl Rig {
    /// A table of Drill with these people in its first seats. The first owns it.
    pub(crate) fn open(seed: u64, people: &[&str], settings: Value) -> Self {
        Self::found(seed, people[0], settings, |document| {
            let mut people = people.iter().map(|name| Person::new(&user(name), false));
            people.try_for_each(|person| document.join(person, None, false))
        })
    }

    /// The same, in a room.
    pub(crate) fn in_room(people: &[&str], settings: Value) -> Self {
        let rotates = settings["rotates"] == true;
        Self::found(
            1,
            people[0],
            json!({"rounds": 0, "house_rules": settings["house_rules"]}),
            |document| {
                (document.room, document.rotates) = (Some("room".into()), rotates);
                let mut people = people.iter().map(|name| Person::new(&user(name), false));
                people.try_for_each(|person| document.join(person, None, false))
            },
        )
    }

    /// The same, made by quick match.
    pub(crate) fn matched(seed: u64, people: &[&str], settings: Value) -> Self {
        let users: Vec<User> = people.iter().map(|name| user(name)).collect();
        Self::found(seed, people[0], settings, |document| {
            let seated = Vec::from_iter((0..).map(Seat).zip(&users));
            document.seat_party(&seated, Level::Normal, 7, LIMITS.grace)
        })
    }

    /// The same, opened by a site. `terms` replaces fields of a rated lock with a minute's patience.
    pub(crate) fn locked(people: &[&str], settings: Value, terms: Value) -> Self {
        let mut locked = json!({"site": "club", "rated": true, "members_only": true, "allow": [], "forfeit_seconds": 60});
        (locked.as_object_mut().unwrap()).extend(terms.as_object().unwrap().clone());
        let seats = Vec::from_iter(people.iter().map(|name| Ok(user(name))));
        Self::found(1, "site", settings, |document| {
            document.lock(read(locked), &seats);
            Ok(())
        })
    }

    /// An open table at which each has a socket, numbered as their seat is, and a round has been dealt.
    pub(crate) fn playing(people: &[&str], settings: Value) -> Self {
        Self::open(1, people, settings).begun(people)
    }

    pub(crate) fn begun(mut self, people: &[&str]) -> Self {
        people
            .iter()
            .for_each(|name| _ = self.connect(name).unwrap());
        self.all_ready();
        self
    }

    fn found(
        seed: u64,
        owner: &str,
        settings: Value,
        seat: impl FnOnce(&mut Document) -> Answer<()>,
    ) -> Self {
        let host = Arc::new(Seeded(Mutex::new(Rng::from_number(seed))));
        let (change, rule) = (change(settings), "drill".into());
        let playable = host.playable(&rule, change.asked.house_rules.as_ref());
        let (rules, secret) = (playable.unwrap().rules, host.secret(1));
        let mut document = Document::new("table".into(), rule, &*rules, owner.into(), secret);
        document.configure(change, &*host).unwrap();
        seat(&mut document).unwrap();
        let (store, now) = (Store::new(document), Now::default());
        let mut rig = Self {
            table: Table::new(host.clone(), now, store.load()),
            store,
            now,
            clients: BTreeMap::new(),
            dismissed: BTreeMap::new(),
            requeued: Vec::new(),
            fate: Fate::Stored,
            flaw: None,
            host,
            question: None,
            wake: now.at,
            sockets: 0,
        };
        rig.pass(0.0);
        rig
    }

    /// Gives the table an input, as the server's task does. Timers that are due wait for [`Self::pass`].
    pub(crate) fn send(&mut self, input: Input) -> Answer<()> {
        if self.table.is_stale() {
            self.turn(Input::Reloaded(Box::new(self.store.load())))?;
        }
        self.turn(input)
    }

    fn turn(&mut self, input: Input) -> Answer<()> {
        let before = Before::of(self, &input);
        let mut effects = self.table.handle(self.now, input);
        let fate = Some(self.fate).filter(|_| !effects.rows.is_empty());
        if fate != Some(Fate::Lost) {
            let rows = std::mem::take(&mut effects.rows);
            self.store.commit(rows, self.table.document());
        }
        if matches!(fate, Some(Fate::Lost | Fate::Unconfirmed)) {
            let told = std::mem::take(&mut effects.messages);
            effects = self.table.handle(self.now, Input::Lost);
            effects.answer = Err(protocol::refusals::busy());
            if self.flaw == Some(Flaw::TellsBeforeCommit) {
                effects.messages = told;
            }
        }
        for message in &effects.messages {
            for socket in &message.to {
                let client = self.clients.get_mut(socket).unwrap();
                client.receive(&message.body, &self.store);
            }
        }
        for socket in &effects.dismissed {
            self.dismissed.extend(self.clients.remove_entry(socket));
        }
        self.requeued.append(&mut effects.requeued);
        let question = effects.question.take().or(self.question.take());
        self.question = question.filter(|_| !self.table.is_stale());
        self.wake = effects.wake;
        before.check(self, &effects);
        effects.answer
    }

    /// Lets time pass, with each timer and bot at its very moment.
    pub(crate) fn pass(&mut self, seconds: f64) {
        let end = self.now.after(Duration::from_secs_f64(seconds));
        if self.flaw == Some(Flaw::OversleepsTimers) {
            self.wake = Moment::MAX;
        }
        for _ in 0..10_000 {
            let due = (self.question.as_ref()).map_or(self.wake, |it| it.due.min(self.wake));
            self.now = (self.now).after(due.min(end.at).saturating_sub(self.now.at));
            if due > end.at {
                return;
            }
            let _ = match self.question.take_if(|it| it.due <= self.now.at) {
                Some(question) => self.send(Input::Thought(question.think(&mut self.host.rng()))),
                None => self.send(Input::Tick),
            };
        }
        panic!("the table never comes to rest");
    }

    /// Time passes, and the table hears nothing of it until the end.
    pub(crate) fn freeze(&mut self, seconds: f64) {
        self.now = self.now.after(Duration::from_secs_f64(seconds));
        let _ = self.send(Input::Thawed);
    }

    pub(crate) fn load(&self) -> Table {
        Table::new(self.host.clone(), self.now, self.store.load())
    }

    /// All that was not stored is gone, and so is every socket.
    pub(crate) fn restart(&mut self, downtime: f64) {
        self.now = self.now.after(Duration::from_secs_f64(downtime));
        self.table = self.load();
        self.clients.clear();
        self.question = None;
        let _ = self.send(Input::Tick);
    }

    pub(crate) fn connect(&mut self, name: &str) -> Answer<SocketId> {
        let socket = SocketId(self.sockets);
        self.sockets += 1;
        let client = Client {
            user: name.into(),
            inbox: Vec::new(),
            table: None,
            seat: None,
            step: Step(0),
            view: None,
        };
        self.clients.insert(socket, client);
        let subscribed = self.send(Input::Subscribe(Subscription {
            socket,
            user: name.into(),
            views: false,
            since: self.now.time,
            resync: false,
        }));
        subscribed.inspect_err(|_| _ = self.clients.remove(&socket))?;
        let _ = self.send(Input::Attend(name.into()));
        Ok(socket)
    }

    /// Closes all of a user's sockets.
    pub(crate) fn disconnect(&mut self, name: &str, silent: bool) {
        let own = self
            .clients
            .extract_if(.., |_, it| it.user.as_str() == name);
        for (socket, _) in Vec::from_iter(own) {
            let _ = self.turn(Input::Unsubscribe { socket, silent });
        }
    }

    pub(crate) fn ask(&mut self, name: &str, request: Request) -> Answer<()> {
        self.send(Input::Request(user(name), Box::new(request)))
    }

    pub(crate) fn join(&mut self, name: &str) -> Answer<()> {
        let (pass, seat, program) = (Pass::default(), None, false);
        self.ask(
            name,
            Request::Join {
                pass,
                seat,
                program,
            },
        )
    }

    pub(crate) fn ready(&mut self, name: &str) -> Answer<()> {
        self.ask(name, Request::Ready(read(json!({"ready": true})), None))
    }

    pub(crate) fn all_ready(&mut self) {
        for name in self.people() {
            self.ready(&name).unwrap();
        }
    }

    /// `request` is the body of an action, without its table.
    pub(crate) fn act(&mut self, name: &str, mut request: Value) -> Answer<()> {
        request["table_id"] = json!("table");
        let request: ActionRequest = read(request);
        let named = (request.action_id.clone()).map(|id| (name.into(), id));
        let earlier = named.and_then(|named| self.store.named.get(&named).cloned());
        self.send(Input::Act {
            user: name.into(),
            request,
            earlier: earlier.filter(|_| self.flaw != Some(Flaw::ForgetsActionIds)),
        })
    }

    /// Takes the first legal action.
    pub(crate) fn answer(&mut self, name: &str) -> Answer<()> {
        let action: Action = self.state(name).legal.remove(0);
        self.act(name, json!(action))
    }

    /// Everyone answers at once until the round ends.
    pub(crate) fn play_out(&mut self) {
        while self.round().outcome().is_none() {
            for name in self.people() {
                let State { legal, seat, .. } = self.state(&name);
                let in_person = |it: &protocol::Player| Some(it.seat) == seat && !it.stand_in;
                if !legal.is_empty() && self.shown().players.iter().any(in_person) {
                    self.answer(&name).unwrap();
                }
            }
            self.pass(0.5);
        }
    }

    pub(crate) fn state(&mut self, name: &str) -> State {
        self.table.state(&name.into()).unwrap()
    }

    pub(crate) fn shown(&self) -> &protocol::Table {
        self.table.shown()
    }

    /// The newest round, as it is stored.
    pub(crate) fn round(&self) -> &Round {
        &self.store.rounds.last().unwrap().round
    }

    pub(crate) fn log(&self) -> &[Entry] {
        &self.store.rounds.last().unwrap().entries
    }

    pub(crate) fn each<T>(&self, of: impl Fn(&protocol::Player) -> T) -> Vec<T> {
        self.shown().players.iter().map(of).collect()
    }

    /// Who has acted for a seat in the newest round, one after another.
    pub(crate) fn actors(&self, seat: u8) -> Vec<Actor> {
        let own = self.log().iter().filter(|it| it.seat == Some(Seat(seat)));
        let mut actors = Vec::from_iter(own.map(|it| it.by));
        actors.dedup();
        actors
    }

    /// Those in seats.
    pub(crate) fn people(&self) -> Vec<String> {
        let people = self.store.document.people();
        people.map(|(_, it)| it.user_id.to_string()).collect()
    }

    /// Takes what a socket has been sent since this was last asked.
    pub(crate) fn heard(&mut self, socket: SocketId) -> Vec<FromServer> {
        let client = self.clients.get_mut(&socket);
        std::mem::take(&mut client.or(self.dismissed.get_mut(&socket)).unwrap().inbox)
    }
}

impl Client {
    fn receive(&mut self, message: &FromServer, store: &Store) {
        let rules_of = |header: &protocol::RoundHeader| {
            let logged = store.rounds.iter().rfind(|it| it.stored.id == header.id);
            logged.expect("told of a round that is not stored")
        };
        let before = self.step;
        match message {
            FromServer::State(full) => {
                (self.seat, self.step) = (full.state.seat, full.state.step);
                self.table = Some(full.context.table.clone());
                let round = full.context.round.as_ref().zip(full.state.view.as_ref());
                // One who has just sat down has no part in the last round.
                self.view =
                    round.and_then(|(it, view)| rules_of(it).rules.viewer(self.seat, view).ok());
            }
            FromServer::Update(update) => {
                self.step = update.step;
                self.table = update.table.clone().or(self.table.take());
                if let Some(logged) = update.round.as_ref().map(rules_of) {
                    let blank = Round::before_deal(&*logged.rules, &logged.stored.opening);
                    self.view = Some(blank.viewer(self.seat));
                }
                for event in &update.events {
                    self.view.as_mut().unwrap().fold(event).unwrap();
                }
            }
            _ => {}
        }
        assert!(self.step >= before, "the step went back");
        self.inbox.push(message.clone());
    }
}
