//! A finished round, shown from its stored events at any moment and from any seat.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Record, Seat};
use paizhuo_shared::protocol::{ApiError, Player, RoundHeader, RoundId, Table};
use paizhuo_worker::{Ask, Views};

use super::bare_table::bare_table;
use super::{Cue, Feed, Link, Source, change, witness};
use crate::platform::effect::effect;
use crate::platform::{api, worker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewpoint {
    /// `None` for a spectator.
    pub(crate) seat: Option<Seat>,
    /// The other seats' hands are shown too.
    pub(crate) open: bool,
}

/// Where a replay stands. Its controls set the signals, and its session follows them.
#[derive(Clone, Copy)]
pub(crate) struct Playback {
    /// From 0, which is the deal, to [`last`](Self::last).
    pub(crate) moment: RwSignal<usize>,
    pub(crate) viewpoint: RwSignal<Viewpoint>,
    pub(crate) last: usize,
    reel: StoredValue<Arc<Reel>>,
}

struct Reel {
    id: RoundId,
    record: Record,
    text: Json,
    /// How many actions each moment has behind it. One that shows nothing to all, such as a sealed
    /// pass, goes with the next that does.
    moments: Vec<usize>,
}

impl Playback {
    /// `text` is `record` as JSON. It starts from the seat that this browser had, if it had one.
    pub(crate) fn new(id: Option<RoundId>, record: Record, text: Json) -> Self {
        let own = witness::of(id.as_ref(), &record).entropy;
        let viewpoint = Viewpoint {
            seat: Some(own.map(|(seat, _)| seat).unwrap_or_default()),
            open: false,
        };
        let id = id.unwrap_or_else(|| record.commitment.to_string().into());
        let count = record.actions.len();
        let numbered = (1..).zip(&record.actions);
        let moments: Vec<_> = numbered
            .filter(|(taken, entry)| *taken == count || entry.events_for(None).next().is_some())
            .map(|(taken, _)| taken)
            .collect();
        Self {
            moment: RwSignal::new(0),
            viewpoint: RwSignal::new(viewpoint),
            last: moments.len().saturating_sub(1),
            reel: StoredValue::new(Arc::new(Reel {
                id,
                record,
                text,
                moments,
            })),
        }
    }

    /// Shows what a seat alone knew after so many actions.
    pub(crate) fn go_to(self, actions: usize, seat: Seat) {
        let reached = (self.reel.read_value().moments).partition_point(|taken| *taken <= actions);
        let (seat, open) = (Some(seat), false);
        change(self.viewpoint, Viewpoint { seat, open });
        change(self.moment, reached.saturating_sub(1));
    }

    fn place(self) -> Option<Place> {
        Some((self.moment.try_get()?, self.viewpoint.try_get()?))
    }
}

type Place = (usize, Viewpoint);

pub(super) struct Replay {
    feed: Feed,
    playback: Playback,
    reel: Arc<Reel>,
    shown: Cell<Option<Place>>,
    catching_up: Cell<bool>,
}

impl Replay {
    pub(super) fn follow(playback: Playback) -> Rc<Self> {
        let replay = Rc::new(Self {
            feed: Feed::new(),
            playback,
            reel: playback.reel.get_value(),
            shown: Cell::new(None),
            catching_up: Cell::new(false),
        });
        replay
            .feed
            .signals
            .table
            .set(Some(replay.reel.table(false)));
        replay.feed.signals.round.set(Some(replay.reel.header()));
        let follower = replay.clone();
        effect(move || {
            playback.place();
            follower.clone().take_back();
        });
        replay
    }

    /// Goes to wherever the playback stands, skipping the places that it passed meanwhile.
    async fn catch_up(&self) -> Result<(), ApiError> {
        while let Some(place) = untrack(|| self.playback.place())
            && self.shown.get() != Some(place)
        {
            self.show(place).await?;
            self.shown.set(Some(place));
        }
        Ok(())
    }

    async fn show(&self, (moment, viewpoint): Place) -> Result<(), ApiError> {
        let (reel, feed, seat) = (&self.reel, &self.feed, viewpoint.seat);
        let taken = |moment| reel.moments.get(moment).copied().unwrap_or_default();
        let before = moment.checked_sub(1);
        let steps_on = before.filter(|before| self.shown.get() == Some((*before, viewpoint)));
        let views: Option<Views> = if steps_on.is_some() && !viewpoint.open {
            None
        } else {
            let (record, actions) = (reel.text.clone(), taken(moment) as u32);
            Some(worker::ask(&Ask::Views { record, actions }).await?)
        };
        change(feed.signals.seat, seat);
        if let Some(before) = steps_on {
            let entries = reel.record.actions.iter().take(taken(moment));
            let events = entries
                .skip(taken(before))
                .flat_map(|entry| entry.events_for(seat));
            feed.cues.send(Cue::Events {
                events: events.cloned().collect(),
                confirms: false,
            });
        } else if let Some(views) = &views {
            let own = seat.and_then(|seat| views.seats.get(seat.index()));
            let view = Some(own.map_or(&views.spectator, |(_, view)| view).clone());
            let round = reel.header();
            feed.cues.send(Cue::Reset { round, seat, view });
        }
        if let Some(mut views) = views {
            views.seats.retain(|_| viewpoint.open);
            feed.cues.send(Cue::Open(views.seats));
        }
        let ended = moment == self.playback.last;
        change(feed.signals.table, Some(reel.table(ended)));
        change(
            feed.signals.outcome,
            ended.then(|| reel.record.outcome.clone()),
        );
        Ok(())
    }
}

impl Source for Replay {
    fn feed(&self) -> &Feed {
        &self.feed
    }

    fn take_back(self: Rc<Self>) {
        if !self.catching_up.replace(true) {
            spawn_local(async move {
                let caught_up = self.catch_up().await;
                self.catching_up.set(false);
                self.feed
                    .set_link(caught_up.map_or_else(Link::Refused, |()| Link::Live));
            });
        }
    }
}

impl Reel {
    fn header(&self) -> RoundHeader {
        let record = &self.record;
        RoundHeader {
            id: self.id.clone(),
            number: 1,
            seats: record.setup.seats,
            rule: record.rule.clone(),
            logic_version: record.logic_version,
            commitment: record.commitment,
        }
    }

    /// A table as the record tells of it, for the names and scores at the seats.
    fn table(&self, ended: bool) -> Table {
        let record = &self.record;
        let players = Seat::all(record.setup.seats).map(|seat| {
            let nickname = record.players.get(seat.index()).cloned();
            let score = record.outcome.scores.get(seat.index());
            let bot = nickname.as_ref().is_none_or(String::is_empty);
            // A record has no faces.
            let viewer = untrack(api::user).filter(|it| Some(&it.nickname) == nickname.as_ref());
            Player {
                seat,
                user_id: (!bot).then(|| format!("seat-{seat}").into()),
                nickname: nickname.unwrap_or_default(),
                face: viewer.map(|it| it.face),
                bot,
                level: None,
                ready: true,
                online: true,
                score: score.copied().filter(|_| ended).unwrap_or_default(),
                autoplay: false,
                stand_in: false,
            }
        });
        bare_table(&self.header(), players.collect())
    }
}
