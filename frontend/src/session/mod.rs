//! A table as screens see it. Its source is the server, the worker or a record, and screens differ
//! only by what [`Abilities`] allows.

mod bare_table;
mod claims;
mod cue;
mod errands;
mod feed;
mod loadout;
mod lobby;
mod local;
mod pending;
mod queue;
mod replay;
mod room;
mod server;
mod shelf;
mod socket;
mod verdict;
mod witness;
mod workbench;

use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Outcome, Seat};
use paizhuo_shared::protocol::{
    AddBots, ApiError, ChatLine, ErrorCode, Join, Liberty, RoundHeader, Say, SeenMove, Swap, Table,
    TableId, TableSettings, TimeBank,
};

use claims::Claims;
pub(crate) use cue::Cue;
use feed::{Feed, Signals};

use crate::platform::api;

pub(crate) use loadout::{CurrentLoadout, FindLoadout};
pub(crate) use lobby::lobby;
pub(crate) use local::LocalGame;
pub(crate) use paizhuo_shared::engine::FixedDeal;
pub(crate) use queue::Queue;
pub(crate) use replay::Playback;
pub(crate) use room::LiveRoom;
pub(crate) use server::deal_with_bots;
pub(crate) use shelf::{is_local_round, local_records, record_of, saved_local_games};
pub(crate) use socket::{dial_ahead, stay_connected};
pub(crate) use verdict::{Verdict, verdict};
pub(crate) use workbench::{Workbench, seat_name};

/// The open step's time limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clock {
    /// In the terms of [`crate::platform::clock::now`].
    pub(crate) ends: f64,
    /// In milliseconds.
    pub(crate) length: f64,
}

/// How the page stands with the table's source.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Link {
    Connecting,
    Live,
    Reconnecting,
    /// The device has no network. It keeps trying.
    Offline,
    /// Another window has the seat, until [`Session::take_back`].
    Replaced,
    /// The server speaks another protocol, so only a reload helps.
    Outdated,
    /// The viewer must first take a seat, or ask to watch.
    Outside,
    /// There is no such table, so trying again is of no use.
    Gone(ApiError),
    Refused(ApiError),
}

impl Link {
    /// What a table's refusal leaves the viewer with.
    fn denied(error: ApiError) -> Self {
        match error.code {
            _ if error.reason.as_deref() == Some("password_required") => Self::Outside,
            ErrorCode::NotFound => Self::Gone(error),
            _ => Self::Refused(error),
        }
    }

    /// Whether only the user can bring the link back.
    pub(crate) fn has_ended(&self) -> bool {
        matches!(
            self,
            Self::Replaced | Self::Outdated | Self::Outside | Self::Gone(_) | Self::Refused(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub(crate) act: bool,
    pub(crate) chat: bool,
    pub(crate) invite: bool,
}

impl Abilities {
    const NONE: Self = Self {
        act: false,
        chat: false,
        invite: false,
    };
    const ALONE: Self = Self {
        act: true,
        ..Self::NONE
    };
    const ALL: Self = Self {
        chat: true,
        invite: true,
        ..Self::ALONE
    };
}

/// What a person asks of a table, apart from moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TableRequest {
    Join(Join),
    Watch(Join),
    Leave,
    /// The session adds the user's loadout.
    Ready(bool),
    AddBots(AddBots),
    Remove(Seat),
    Swap(Swap),
    Readmit,
    Settings(TableSettings),
    Pause(bool),
    Autoplay(bool),
    /// Holds the open claim window, or lets it go on.
    Wait(bool),
    AlwaysWait(bool),
    Rematch,
    Say(Say),
}

type Answer = LocalBoxFuture<'static, Result<(), ApiError>>;

/// Where a table runs. It reports through its [`Feed`], and stops when it is dropped.
trait Source {
    fn feed(&self) -> &Feed;

    /// Sends the feed's unanswered actions.
    fn flush(self: Rc<Self>) {}

    fn request(self: Rc<Self>, _request: TableRequest) -> Answer {
        Box::pin(async { Err(needs_server()) })
    }

    fn take_back(self: Rc<Self>) {}

    /// The table as it is stored, if it is on this device.
    fn saved(&self) -> Option<Json> {
        None
    }

    /// Tells the others the feed's own progress.
    fn report(&self) {}

    /// `None` leaves hints to the worker.
    fn hint(&self) -> Option<LocalBoxFuture<'static, Option<Action>>> {
        None
    }
}

fn needs_server() -> ApiError {
    ApiError::new(ErrorCode::Forbidden, "only a server's table does that").because("needs_server")
}

fn not_connected() -> ApiError {
    ApiError::new(ErrorCode::Unavailable, "the table is not connected").because("not_connected")
}

/// Sets a signal, unless that would wake its readers for nothing.
fn change<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.try_with_untracked(|old| *old != value) == Some(true) {
        signal.set(value);
    }
}

/// It is made inside a component, and ends with it. Screens only read the signals.
#[derive(Clone, Copy)]
pub(crate) struct Session {
    /// With its teams and the standing of its match, if the rule has those.
    pub(crate) table: RwSignal<Option<Table>>,
    /// `None` for a spectator.
    pub(crate) seat: RwSignal<Option<Seat>>,
    /// The round in play, or else the last one.
    pub(crate) round: RwSignal<Option<RoundHeader>>,
    pub(crate) outcome: RwSignal<Option<Outcome>>,
    pub(crate) clock: RwSignal<Option<Clock>>,
    /// Set while that clock may draw on a time bank.
    pub(crate) bank: RwSignal<Option<TimeBank>>,
    pub(crate) link: RwSignal<Link>,
    /// The link is live, but a move's answer or a time-out is long overdue.
    pub(crate) stalled: RwSignal<bool>,
    pub(crate) chat: RwSignal<Vec<ChatLine>>,
    /// How far each seat's page has got with preparing the round, in percent.
    pub(crate) progress: RwSignal<Vec<(Seat, u8)>>,
    pub(crate) claims: Claims,
    pub(crate) can: Abilities,
    source: StoredValue<Rc<dyn Source>, LocalStorage>,
}

impl Session {
    pub(crate) fn server(table: TableId, loadouts: FindLoadout) -> Self {
        Self::over(server::Server::connect(table, loadouts), Abilities::ALL)
    }

    /// Takes up the rule's saved game, or else deals a new one.
    pub(crate) fn local(game: LocalGame, loadouts: FindLoadout) -> Self {
        Self::over(local::Local::open(game, loadouts), Abilities::ALONE)
    }

    /// Shows a finished round wherever `playback` stands.
    pub(crate) fn replay(playback: Playback) -> Self {
        Self::over(replay::Replay::follow(playback), Abilities::NONE)
    }

    /// One seat's table on the workbench, or with `None` a spectator's.
    pub(crate) fn workbench(bench: Workbench, seat: Option<Seat>) -> Self {
        Self::over(workbench::Vantage::at(bench, seat), Abilities::ALONE)
    }

    fn over(source: Rc<dyn Source>, can: Abilities) -> Self {
        let Signals {
            table,
            seat,
            round,
            outcome,
            clock,
            bank,
            link,
            stalled,
            chat,
            progress,
            claims,
        } = source.feed().signals;
        Self {
            table,
            seat,
            round,
            outcome,
            clock,
            bank,
            link,
            stalled,
            chat,
            progress,
            claims,
            can,
            source: StoredValue::new_local(source),
        }
    }

    /// Whether a round has begun and not ended. It is reactive.
    pub(crate) fn in_play(self) -> bool {
        self.round.with(Option::is_some) && self.outcome.with(Option::is_none)
    }

    /// Whether the viewer runs the table: as its owner, or in a room while the owner is away. It is reactive.
    pub(crate) fn is_owner(self) -> bool {
        let seat = self.seat.get();
        self.table.with(|table| {
            table.iter().any(|table| {
                table.players.iter().any(|player| {
                    let stands_in = table.room_id.is_some() && !player.online;
                    (Some(player.seat) == seat || stands_in)
                        && player.user_id.as_ref() == Some(&table.owner)
                })
            })
        })
    }

    /// Whether the table's rounds move ratings. It is reactive.
    pub(crate) fn is_rated(self) -> bool {
        self.table.read().iter().any(Table::is_rated)
    }

    /// See [`Table::allows`]. It is reactive.
    pub(crate) fn allows(self, liberty: Liberty) -> bool {
        self.table.read().iter().all(|it| it.allows(liberty))
    }

    /// All that the viewer may know of the newest round, from its deal on.
    pub(crate) async fn moves(self) -> Result<Vec<SeenMove>, ApiError> {
        let source = self.source.try_get_value().ok_or_else(not_connected)?;
        let moves: Json = match (source.saved(), source.feed().table()) {
            (Some(saved), _) => errands::MOVES.load().await?(saved).await?,
            (_, Some(table)) if self.can.chat => api::moves(&table.id).await?,
            _ => return Ok(Vec::new()),
        };
        api::read(moves.as_str())
    }

    /// A time on the table's clock, in the terms of [`crate::platform::clock::now`].
    pub(crate) fn device_time(self, time: u64) -> f64 {
        let source = self.source.try_get_value();
        time as f64 - source.map_or(0.0, |source| source.feed().clock_offset.get())
    }

    /// Makes a move, or surrenders. A move is ignored while another is unanswered.
    pub(crate) fn act(self, action: Action) {
        if let Some(source) = self.source.try_get_value().filter(|_| self.can.act)
            && source.feed().propose(action)
        {
            source.flush();
        }
    }

    /// Says how far this page has got with preparing the round.
    pub(crate) fn report(self, percent: u8) {
        if let Some(source) = self.source.try_get_value().filter(|_| self.can.act) {
            (source.feed()).take_progress(self.seat.get_untracked(), percent);
            source.report();
        }
    }

    pub(crate) async fn request(self, request: TableRequest) -> Result<(), ApiError> {
        let source = self.source.try_get_value().ok_or_else(not_connected)?;
        source.request(request).await
    }

    /// Takes the seat back from another window, or tries again at once.
    pub(crate) fn take_back(self) {
        if let Some(source) = self.source.try_get_value() {
            source.take_back();
        }
    }

    /// Hands `listener` the cues since the last reset, and then each new one until the calling
    /// component ends.
    pub(crate) fn listen(self, listener: impl FnMut(Cue) + 'static) {
        if let Some(source) = self.source.try_get_value() {
            source.feed().cues.listen(Box::new(listener));
        }
    }

    /// The `own` move, or else what the game's best bot would do with the viewer's `view`, and why.
    pub(crate) async fn hint(self, view: Json, own: Option<Action>) -> errands::Advised {
        if let Some(hint) = self.source.try_get_value()?.hint() {
            return Some((hint.await?, None));
        }
        let (rule, seat) = (
            self.round.try_get_untracked()??.rule,
            self.seat.try_get_untracked()??,
        );
        let ask = errands::HINT.load().await.ok()?;
        ask(rule, seat, view, own).await.ok()?
    }
}
