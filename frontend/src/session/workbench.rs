//! The round that `paizhuo dev` keeps, and each viewer's table at it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::engine::{Action, Digest, Seat};
use paizhuo_shared::protocol::workbench::{Command, Position, Snapshot};
use paizhuo_shared::protocol::{ApiError, FromServer, Player, Table, TableStatus, Update};

use super::bare_table::bare_table;
use super::{Answer, Feed, Link, Source, TableRequest, change};
use crate::platform::api::workbench as routes;
use crate::platform::effect::effect;
use crate::platform::i18n::tf;

const RETRY_MS: u32 = 1_000;

#[derive(Clone, Copy)]
pub(crate) struct Workbench {
    snapshot: RwSignal<Option<Arc<Snapshot>>>,
    /// The command does not answer.
    pub(crate) lost: RwSignal<bool>,
}

impl Workbench {
    /// It follows the command until the calling component ends.
    pub(crate) fn follow() -> Self {
        let bench = Self {
            snapshot: RwSignal::new(None),
            lost: RwSignal::new(false),
        };
        spawn_local(async move {
            while let Some(known) = bench.snapshot.try_get_untracked() {
                let known = known.filter(|_| !bench.lost.get_untracked());
                let news = routes::after(known.map_or(0, |known| known.version)).await;
                change(bench.lost, news.is_err());
                match news {
                    Ok(news) => news.into_iter().for_each(|news| bench.take(news)),
                    Err(_) => TimeoutFuture::new(RETRY_MS).await,
                }
            }
        });
        bench
    }

    /// It is reactive.
    pub(crate) fn snapshot(self) -> Option<Arc<Snapshot>> {
        self.snapshot.try_get().flatten()
    }

    pub(crate) async fn send(self, command: Command) -> Result<(), ApiError> {
        routes::send(&command).await.map(|news| self.take(news))
    }

    fn take(self, news: Snapshot) {
        if untrack(|| self.snapshot()).is_none_or(|known| known.version < news.version) {
            self.snapshot.try_set(Some(Arc::new(news)));
        }
    }
}

/// Seats go by the numbers that the file's code gives them. It is reactive.
pub(crate) fn seat_name(seat: Seat) -> String {
    tf!("座位 {seat}", "Seat {seat}")
}

pub(super) struct Vantage {
    feed: Feed,
    bench: Workbench,
    seat: Option<Seat>,
    shown: Cell<Option<Digest>>,
}

impl Vantage {
    pub(super) fn at(bench: Workbench, seat: Option<Seat>) -> Rc<Self> {
        let vantage = Rc::new(Self {
            feed: Feed::new(),
            bench,
            seat,
            shown: Cell::new(None),
        });
        vantage.feed.signals.seat.set(seat);
        vantage.feed.set_link(Link::Live);
        let follower = vantage.clone();
        effect(move || _ = follower.catch_up());
        vantage
    }

    /// One move on is animated, and any other change is shown at once.
    fn catch_up(&self) -> Option<()> {
        let (snapshot, signals) = (self.bench.snapshot()?, self.feed.signals);
        let (position, viewer) = (snapshot.position.as_ref()?, snapshot.viewer(self.seat)?);
        change(signals.table, Some(table(position)));
        change(signals.round, Some(position.round.clone()));
        let before = self.shown.replace(Some(position.hash));
        if before != Some(position.hash) {
            let steps_on = before.is_some() && before == position.previous;
            let last = snapshot.moves.iter().take(snapshot.cursor).next_back();
            let update = Update {
                step: position.step,
                events: viewer.events.clone(),
                view: (!steps_on).then(|| viewer.view.clone()),
                action_id: last.and_then(|last| last.action_id.clone()),
                ..Update::default()
            };
            untrack(|| self.feed.receive(FromServer::Update(Box::new(update))));
        }
        change(signals.outcome, position.outcome.clone());
        Some(())
    }
}

impl Source for Vantage {
    fn feed(&self) -> &Feed {
        &self.feed
    }

    fn flush(self: Rc<Self>) {
        let (Some(seat), Some(request)) = (self.seat, self.feed.unanswered().pop()) else {
            return;
        };
        spawn_local(async move {
            let command = Command::Act {
                seat,
                action: request.action(),
                action_id: request.action_id.clone(),
            };
            let answer = self.bench.send(command).await;
            untrack(|| self.catch_up());
            (self.feed).settle(request.action_id.as_deref(), answer.err());
        });
    }

    /// A window here waits for every answer, so there is nothing to hold.
    fn request(self: Rc<Self>, _request: TableRequest) -> Answer {
        Box::pin(async { Ok(()) })
    }

    fn hint(&self) -> Option<LocalBoxFuture<'static, Option<Action>>> {
        let seat = self.seat;
        Some(Box::pin(async move { routes::hint(seat?).await.ok()? }))
    }
}

fn table(position: &Position) -> Table {
    let scores = position.outcome.as_ref().map(|outcome| &outcome.scores);
    let players = Seat::all(position.round.seats).map(|seat| Player {
        seat,
        user_id: Some(format!("seat-{seat}").into()),
        nickname: seat_name(seat),
        face: Some(seat.0),
        ready: true,
        online: true,
        score: (scores.and_then(|scores| scores.get(seat.index()).copied())).unwrap_or_default(),
        ..Player::default()
    });
    Table {
        status: TableStatus::Playing,
        teams: position.teams.clone(),
        ..bare_table(&position.round, players.collect())
    }
}
