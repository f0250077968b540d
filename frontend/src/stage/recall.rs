//! The moves from before the stage was last set, which a reload or a lost link has kept from it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Actor;
use paizhuo_shared::protocol::{ApiError, SeenMove};

use super::{FindScenes, LogLine, Names, StageStatus};
use crate::platform::effect::effect;
use crate::platform::i18n::tf;
use crate::session::Session;

/// The lines that come before those of the status's log, or why they could not be had.
pub(crate) fn earlier_moves(
    session: Session,
    status: StageStatus,
    scenes: FindScenes,
) -> Memo<Result<Vec<LogLine>, ApiError>> {
    let fetched = RwSignal::new(None);
    effect(move || {
        let Some(view) = status.resumed.get() else {
            return fetched.set(None);
        };
        spawn_local(async move {
            let moves = session.moves().await;
            if status
                .resumed
                .try_with_untracked(|now| now.as_ref() == Some(&view))
                == Some(true)
            {
                fetched.try_set(Some((view, moves)));
            }
        });
    });
    let names = Memo::new(move |_| Names::at(session));
    Memo::new(move |_| match &*fetched.read() {
        Some((view, Ok(moves))) => {
            Ok(lines(session, scenes, &names.read(), moves, view).unwrap_or_default())
        }
        Some((_, Err(error))) => Err(error.clone()),
        None => Ok(Vec::new()),
    })
}

/// The round may have gone on since `view`, and the log has those moves already.
fn lines(
    session: Session,
    scenes: FindScenes,
    names: &Names,
    moves: &[SeenMove],
    view: &Json,
) -> Option<Vec<LogLine>> {
    let (round, seat) = (session.round.get()?, session.seat.get());
    let open = scenes(&round.rule.game)?.get()?;
    let (mut scene, mut told) = (open(&round, seat, None)?, Vec::new());
    for SeenMove { events, by } in moves {
        for event in events {
            scene = scene.after(event)?;
            told.push((scene.clone(), event, *by));
        }
    }
    let view = open(&round, seat, Some(view))?.view();
    // Somebody who has taken a seat since was told less than that seat's view holds.
    if let Some(last) = told.iter().rposition(|(scene, ..)| scene.view() == view) {
        told.truncate(last + 1);
    }
    let lines = told.into_iter().filter_map(|(scene, event, by)| {
        let mut line = LogLine::of(0, scene.beat(event, names))?;
        line.text = match by.filter(|_| line.seat == seat) {
            Some(Actor::Bot) => tf!("{}（电脑代打）", "{} (played by a bot)", line.text),
            Some(Actor::Timeout) => tf!("{}（超时）", "{} (time ran out)", line.text),
            _ => line.text,
        };
        Some(line)
    });
    Some(lines.collect())
}
