//! Goes through a record with only the events that one seat was sent, and judges its decisions.

use super::{Choice, Coach, Judged, Reviewed};
use crate::{Action, Actor, Record, Rng, Seat, View};

/// A review comes in about this many parts. Each reads the record anew.
const PARTS: usize = 6;

struct Decision<G: Coach> {
    index: u32,
    view: View<G>,
    played: G::Action,
}

pub(super) fn review<G: Coach>(record: &Record, seat: Seat, from: u32) -> Result<Reviewed, String> {
    let actions = record.actions.len() as u32;
    if record.actions.last().is_none_or(|it| it.outcome.is_none()) {
        return Err("record: the round has not ended".to_owned());
    }
    if from > actions {
        return Err(format!("from: the record has {actions} actions"));
    }
    let all = decisions::<G>(record, seat)?;
    let mut left = all.iter().filter(|decision| decision.index >= from);
    let part = left.by_ref().take(all.len().div_ceil(PARTS));
    let moves = part.filter_map(|it| judge(it, all.len() as u32)).collect();
    Ok(Reviewed {
        moves,
        next: left.next().map(|decision| decision.index),
        actions,
    })
}

fn decisions<G: Coach>(record: &Record, seat: Seat) -> Result<Vec<Decision<G>>, String> {
    let config = G::config(&record.rule.config_json).map_err(|error| error.to_string())?;
    let seats = record.setup.seats;
    if !G::seats(&config).contains(seats) {
        return Err("setup.seats: the rule is not for that many".to_owned());
    }
    if seat.0 >= seats {
        return Err(format!("seat: the round has {seats} seats"));
    }
    let holder = holder(record, seat);
    let mut view = View::<G>::blank(config.into(), seats, Some(seat));
    let mut found = Vec::new();
    for (index, entry) in (0..).zip(&record.actions) {
        if entry.seat == Some(seat)
            && entry.by == holder
            && let (Some(due), Ok(played)) = (view.due(), entry.action().decode())
            && G::check(due, &played).is_ok()
            && G::legal(due).len() > 1
        {
            let view = view.clone();
            found.push(Decision {
                index,
                view,
                played,
            });
        }
        for event in entry.events_for(Some(seat)) {
            let event = event.parse();
            view.fold(&event.map_err(|error| format!("actions[{index}]: {error}"))?);
        }
    }
    Ok(found)
}

/// Whose moves are the seat's own. In a person's seat, a bot's are a stand-in's.
fn holder(record: &Record, seat: Seat) -> Actor {
    let is_named = (record.players.get(seat.index())).is_some_and(|name| !name.is_empty());
    let mut own = record.actions.iter().filter(|it| it.seat == Some(seat));
    match is_named || own.any(|entry| entry.by == Actor::Player) {
        true => Actor::Player,
        false => Actor::Bot,
    }
}

fn judge<G: Coach>(decision: &Decision<G>, decisions: u32) -> Option<Judged> {
    let (view, played) = (decision.view.due()?, &decision.played);
    // The round's own seed would let the hidden cards into the figures.
    let mut rng = Rng::from_number(decision.index.into());
    let weighed = G::weigh(view, played, decisions, &mut rng)?;
    let choice = |action: &G::Action, points| Choice {
        action: Action::encode(action),
        words: G::words(view, action),
        points,
    };
    let about = |action| (G::remarks(view, action), G::words(view, action));
    let reason = match (&weighed.better, &weighed.worse) {
        (Some((better, _)), _) => {
            let (remarks, words) = about(better);
            G::remarks(view, played).short_of(&remarks, &words)
        }
        (_, Some((worse, _))) => {
            let (remarks, words) = about(worse);
            G::remarks(view, played).ahead_of(&remarks, &words)
        }
        _ => None,
    };
    Some(Judged {
        index: decision.index,
        chance: weighed.chance,
        played: choice(played, weighed.points),
        better: weighed.better.map(|(it, points)| choice(&it, points)),
        worse: weighed.worse.map(|(it, points)| choice(&it, points)),
        reason,
    })
}
