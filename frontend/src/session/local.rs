//! A table on this device. The worker decides; the page keeps the table, and its timers.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures_util::lock::Mutex;
use gloo_timers::callback::Timeout;
use leptos::prelude::{on_cleanup, untrack};
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Digest, FixedDeal, Level, Pace, Record, Seat, script};
use paizhuo_shared::protocol::{ApiError, FromServer, Rule, RuleId, TableStatus, User, UserId};
use paizhuo_worker::{Ask, Command, NewTable, Report};

use super::{
    Answer, Feed, FindLoadout, Link, Source, TableRequest, loadout, needs_server, not_connected,
    shelf, witness,
};
use crate::platform::i18n::t;
use crate::platform::toast::toast;
use crate::platform::{api, growth, random, worker};

/// How a new table is set. A saved one keeps its own settings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LocalGame {
    pub(crate) rule: RuleId,
    pub(crate) level: Level,
    /// 0 for no limit.
    pub(crate) rounds: u32,
    pub(crate) pace: Pace,
    pub(crate) house_rules: Option<Json>,
    /// A game with a fixed deal always starts afresh, and leaves the rule's saved game alone.
    pub(crate) deal: Option<FixedDeal>,
    /// So does one that goes on from a record: in this seat, after this many of its actions.
    pub(crate) from: Option<(Json, Seat, u32)>,
}

impl LocalGame {
    pub(crate) fn new(rule: RuleId) -> Self {
        Self {
            rule,
            level: Level::default(),
            rounds: 0,
            pace: Pace::default(),
            house_rules: None,
            deal: None,
            from: None,
        }
    }

    /// Whether it is the rule's saved game, whose rounds earn rewards.
    fn is_kept(&self) -> bool {
        self.deal.is_none() && self.from.is_none()
    }
}

pub(super) struct Local {
    game: LocalGame,
    loadouts: FindLoadout,
    feed: Feed,
    /// The table as the worker last left it. The lock puts commands in order.
    saved: Mutex<Option<Json>>,
    wake: RefCell<Option<Timeout>>,
    /// Which worker plays it follows from this.
    played: RefCell<String>,
    /// The person has left, so nothing more is stored.
    left: Cell<bool>,
}

impl Local {
    pub(super) fn open(game: LocalGame, loadouts: FindLoadout) -> Rc<Self> {
        let local = Rc::new(Self {
            game,
            loadouts,
            feed: Feed::new(),
            saved: Mutex::new(None),
            wake: RefCell::default(),
            played: RefCell::default(),
            left: Cell::new(false),
        });
        if local.game.is_kept() {
            let weak = Rc::downgrade(&local);
            let watch = shelf::watch_table(&local.game.rule, move || {
                if let Some(this) = weak.upgrade() {
                    this.stop(Link::Replaced);
                }
            });
            on_cleanup(move || watch.remove());
        }
        local.clone().take_back();
        local
    }

    async fn start(self: &Rc<Self>) -> Result<(), ApiError> {
        let kept = self.saved();
        let resumable = kept.is_some();
        self.played
            .replace(kept.as_ref().and_then(game_of).unwrap_or_default());
        *self.saved.lock().await = kept;
        if resumable && !self.try_to_run(Command::Show).await? {
            let loss = t(
                "上次的牌局读不出来了，重新开了一桌。",
                "The saved game could not be read, so this is a new one.",
            );
            toast(untrack(|| loss.get()).to_owned());
        } else if resumable {
            for request in self.feed.unanswered() {
                self.run(Command::Act(request)).await?;
            }
        }
        if self.feed.link() == Some(Link::Connecting) {
            let new = Box::new(self.new_table().await?);
            let game = new.rule.game.clone();
            let ask = match self.game.from.clone() {
                Some((record, seat, actions)) => Ask::TryFrom {
                    table: new,
                    record,
                    seat,
                    actions,
                },
                None => Ask::NewTable(new),
            };
            let report = worker::ask_for(&game, &ask).await?;
            self.played.replace(game);
            self.take(report, &mut *self.saved.lock().await);
        }
        if self.feed.table().map(|table| table.status) == Some(TableStatus::Waiting) {
            self.deal().await?;
        }
        Ok(())
    }

    async fn new_table(&self) -> Result<NewTable, ApiError> {
        let game = &self.game;
        let person = untrack(|| {
            let nobody =
                || User::guest(UserId::from("local"), t("玩家", "Player").get().to_owned());
            api::user().unwrap_or_else(nobody)
        });
        // A record brings its own rule, which this site may not have.
        let recorded = game.from.as_ref().map(|from| Record::read(from.0.as_str()));
        let rule = match recorded.and_then(Result::ok) {
            Some(record) => record.rule,
            None => api::with_source(rule_for(game).await?.pinned()).await?,
        };
        Ok(NewTable {
            rule,
            house_rules: game.house_rules.clone(),
            person,
            level: game.level,
            rounds: game.rounds,
            pace: game.pace,
            key: Digest(random::bytes()),
            deal: game.deal,
        })
    }

    async fn deal(self: &Rc<Self>) -> Result<(), ApiError> {
        let table = self.feed.table().ok_or_else(not_connected)?;
        let number = self.feed.next_round_number();
        let fixed = self.game.deal.is_some() && number == 1;
        let rule = rule_for(&self.game).await.ok().filter(|_| !fixed);
        let loadout = match rule {
            Some(rule) => loadout::mine(self.loadouts, &rule, false).await?,
            None => None,
        };
        let ready = witness::offer(&table, number, true, loadout);
        self.run(Command::Ready(ready)).await?;
        witness::accepted(table.commitment, !fixed);
        Ok(())
    }

    async fn run(self: &Rc<Self>, command: Command) -> Result<(), ApiError> {
        let ran = self.try_to_run(command).await?;
        ran.then_some(()).ok_or_else(not_connected)
    }

    /// False if the saved table is damaged.
    async fn try_to_run(self: &Rc<Self>, command: Command) -> Result<bool, ApiError> {
        let mut saved = self.saved.lock().await;
        let ask = Ask::Table {
            saved: saved.clone().ok_or_else(not_connected)?,
            command,
            now: js_sys::Date::now() as u64,
        };
        let game = self.played.borrow().clone();
        let report: Option<Report> = worker::ask_for(&game, &ask).await?;
        Ok(report.map(|it| self.take(it, &mut saved)).is_some())
    }

    /// Stores a report before showing it, so that a reload never takes back what was seen.
    fn take(self: &Rc<Self>, report: Report, saved: &mut Option<Json>) {
        if self.left.get() || self.feed.link().is_none_or(|link| link.has_ended()) {
            return;
        }
        if let Some((round, record)) = report.record {
            // Everybody gets the same fixed deal, and a deal is paid for once. The server runs no
            // logic file for a device.
            if self.game.is_kept() && *self.played.borrow() != script::GAME {
                growth::report_round(&record);
            }
            shelf::keep_record(round, record);
        }
        if self.game.is_kept() {
            shelf::keep_table(&self.game.rule, &report.saved);
        }
        *saved = Some(report.saved);
        let weak = Rc::downgrade(self);
        let wake = move || {
            weak.upgrade()
                .into_iter()
                .for_each(|this| this.post(Command::Wake))
        };
        self.wake
            .replace(report.wake_in.map(|wait| Timeout::new(wait, wake)));
        for message in report.messages {
            if let Ok(Some(message)) = FromServer::parse_at_table(message.as_str()) {
                self.feed.receive(message);
            }
        }
    }

    /// Runs a command that nobody waits for.
    fn post(self: Rc<Self>, command: Command) {
        spawn_local(async move {
            if let Err(error) = self.run(command).await {
                self.stop(Link::denied(error));
            }
        });
    }

    fn stop(&self, link: Link) {
        self.wake.take();
        self.feed.set_link(link);
    }

    async fn ask(self: Rc<Self>, request: TableRequest) -> Result<(), ApiError> {
        match request {
            TableRequest::Ready(true) => self.deal().await,
            TableRequest::Pause(on) => self.run(Command::Pause(on)).await,
            TableRequest::Autoplay(on) => self.run(Command::Autoplay(on)).await,
            TableRequest::Rematch => self.run(Command::Rematch).await,
            TableRequest::Leave => {
                self.left.set(true);
                if self.game.is_kept() {
                    shelf::forget_local_game(&self.game.rule);
                }
                Ok(())
            }
            TableRequest::Join(_) | TableRequest::Ready(false) => Ok(()),
            _ => Err(needs_server()),
        }
    }
}

/// The game of a saved table.
fn game_of(saved: &Json) -> Option<String> {
    let field = |json: &Json, key| json.parse::<BTreeMap<String, Json>>().ok()?.remove(key);
    field(&field(&field(saved, "standing")?, "rule")?, "game")?
        .parse()
        .ok()
}

/// The host's version of a rule if the page has seen it. A fixed deal needs the one it was made for.
async fn rule_for(game: &LocalGame) -> Result<Rule, ApiError> {
    if let Some(rule) = api::kept_rule(&game.rule).filter(|_| game.deal.is_none()) {
        return Ok(rule);
    }
    let built_in = worker::built_in_rules().await?;
    match built_in.into_iter().find(|rule| rule.id == game.rule) {
        Some(rule) => Ok(rule),
        None => api::rule(&game.rule).await,
    }
}

impl Source for Local {
    fn feed(&self) -> &Feed {
        &self.feed
    }

    fn saved(&self) -> Option<Json> {
        shelf::table(&self.game.rule).filter(|_| self.game.is_kept())
    }

    fn flush(self: Rc<Self>) {
        if let Some(request) = self.feed.unanswered().pop() {
            self.post(Command::Act(request));
        }
    }

    fn request(self: Rc<Self>, request: TableRequest) -> Answer {
        Box::pin(self.ask(request))
    }

    fn take_back(self: Rc<Self>) {
        self.feed.set_link(Link::Connecting);
        spawn_local(async move {
            if let Err(error) = self.start().await {
                self.stop(Link::denied(error));
            }
        });
    }
}
