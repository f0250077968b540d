//! Every property but secrecy. Each takes one finished round and names the first fault in it.

use serde_json::Value;

use super::Check;
use super::played::{LONGEST_ROUND, Played};
use crate::{ActError, Action, Actor, Audience, Entry, Json, Record, Rng, Round, Seat, Witness};

/// The same inputs give the same log, and nothing in it could differ on another platform.
pub(super) fn is_deterministic(played: &Played) -> Check {
    fn has_fraction(value: &Value) -> bool {
        match value {
            Value::Number(number) => number.is_f64(),
            Value::Array(items) => items.iter().any(has_fraction),
            Value::Object(fields) => fields.values().any(has_fraction),
            _ => false,
        }
    }
    let text = Json::of(&played.record);
    Record::read(text.as_str())
        .and_then(|record| record.verify(&*played.rules, &Witness::default()))
        .map_err(|fault| fault.to_string())?;
    for json in [Json::of(&played.record.actions), played.last().snapshot()] {
        ensure!(!has_fraction(&json.parse().unwrap()), "a float is in play");
    }
    Ok(())
}

/// A view and the events sent after it make the fresh view, as stored events make the state.
pub(super) fn folds_exactly(played: &Played) -> Check {
    let mut spectator = played.positions[0].viewer(None);
    for told in played.record.actions.iter().flat_map(|entry| &entry.events) {
        let before = (told.to != Audience::Everyone).then(|| spectator.view());
        spectator.fold(&told.event)?;
        ensure!(
            before.is_none_or(|before| before == spectator.view()),
            "{:?} is not for everyone, yet changes the public part",
            told.event
        );
    }
    for viewer in played.viewers() {
        let mut kept = played.positions[0].viewer(viewer);
        for (before, entry, after) in played.moves() {
            let number = entry.sequence_number;
            // Now and then the viewer reloads, and starts again from the view that it is sent.
            if number % 7 == 0 {
                kept = played.rules.viewer(viewer, &before.view(viewer))?;
            }
            for event in entry.events_for(viewer) {
                kept.fold(event)?;
            }
            ensure!(
                kept.view() == after.view(viewer) && kept.legal() == after.legal(viewer),
                "after action {number}, {viewer:?} has {:?} and not {:?}",
                kept.view(),
                after.view(viewer)
            );
        }
    }
    let mut stored = played.positions[0].clone();
    for entry in &played.record.actions {
        stored.fold(entry)?;
    }
    ensure!(
        stored.snapshot() == played.last().snapshot(),
        "the stored events make another state"
    );
    Ok(())
}

/// What a seat predicts is the start of what it is then sent.
pub(super) fn predicts_truly(played: &Played) -> Check {
    let mut rng = played.rng();
    for (before, entry, _) in played.moves() {
        let Some(seat) = entry.seat else { continue };
        let other = rng.pick(&before.legal(Some(seat))).cloned();
        for action in other.into_iter().chain([entry.action()]) {
            let Ok(entry) = attempt(before, seat, &action) else {
                continue;
            };
            let sent: Vec<_> = entry.events_for(Some(seat)).cloned().collect();
            let predicted = before.machine().predict(seat, &action);
            ensure!(
                sent.starts_with(&predicted),
                "for {action:?}, {predicted:?} was predicted and {sent:?} sent"
            );
        }
    }
    Ok(())
}

/// Listed actions are accepted, a refusal changes nothing, and a seat answers a step once.
pub(super) fn accepts_what_it_lists(played: &Played) -> Check {
    const TRIED: usize = 8;
    let (mut rng, strays) = (played.rng(), played.seats_actions());
    for (before, entry, after) in played.moves().skip(1) {
        let mut probed = before.clone();
        for seat in Seat::all(before.seats()) {
            let mut legal = before.legal(Some(seat));
            ensure!(
                legal.is_empty() != before.owes(seat),
                "seat {seat}'s list does not say whether it owes an answer"
            );
            rng.shuffle(&mut legal);
            let asides = before.asides(Some(seat));
            for action in legal.iter().take(TRIED).chain(&asides) {
                attempt(before, seat, action)
                    .map_err(|error| format!("{action:?} is listed, but: {error}"))?;
            }
            for action in [rng.pick(&strays).unwrap(), &Action::bare("no_such_action")] {
                match probed.act(seat, action, Actor::Player, None) {
                    Ok(_) => {
                        ensure!(
                            before.owes(seat) || asides.contains(action),
                            "seat {seat} acted out of turn"
                        );
                        probed = before.clone();
                    }
                    Err(ActError::Fault(cause)) => return Err(format!("{action:?}: {cause}")),
                    Err(_) => {}
                }
            }
        }
        ensure!(
            probed.snapshot() == before.snapshot(),
            "a refused action changed the round"
        );
        ensure!(
            after.step() != before.step()
                || entry.seat.is_some_and(|seat| !after.owes(seat))
                || before.asides(entry.seat).contains(&entry.action()),
            "action {} left its step open to the same seat",
            entry.sequence_number
        );
    }
    Ok(())
}

/// From the deal, and from the middle of a round, time-outs alone bring the end.
pub(super) fn ends_by_timeouts(played: &Played) -> Check {
    let mut rng = played.rng();
    for start in [1, played.positions.len() / 2] {
        let mut round = played.positions[start].clone();
        for seat in Seat::all(round.seats()) {
            while let Some(aside) = round.asides(Some(seat)).pop() {
                let entry = round.act(seat, &aside, Actor::Player, None);
                ensure!(
                    entry.is_ok_and(|entry| (entry.sequence_number as usize) < LONGEST_ROUND),
                    "seat {seat}'s asides never run out"
                );
            }
        }
        while round.outcome().is_none() {
            ensure!(
                (round.sequence_number() as usize) < LONGEST_ROUND,
                "time-outs do not end the round"
            );
            let due = round.owing().next();
            match due {
                Some(seat) => time_out(&mut round, seat, &mut rng)?,
                None => round.close().map_err(|error| error.to_string())?,
            };
        }
    }
    Ok(())
}

/// A twin that is saved and restored after every action stays equal.
pub(super) fn survives_saving(played: &Played) -> Check {
    let opening = played.record.opening();
    let mut saved = played.positions[1].snapshot();
    for (_, entry, after) in played.moves().skip(1) {
        let mut twin = Round::restore(&*played.rules, &opening, &saved)?;
        let redone = match entry.seat {
            Some(seat) => twin.act(seat, &entry.action(), entry.by, None),
            None => twin.close(),
        };
        saved = twin.snapshot();
        ensure!(
            redone.as_ref() == Ok(entry) && saved == after.snapshot(),
            "once restored, the round makes {redone:?} of {entry:?}"
        );
    }
    Ok(())
}

/// Every level of bot makes an accepted move, and the same one on a thread that was sent only the view.
pub(super) fn gives_bots_only_a_view(played: &Played) -> Check {
    let mut chosen = Vec::new();
    let levels = played.rules.levels().iter().cycle();
    for ((before, entry, _), &level) in played.moves().zip(levels) {
        let Some(seat) = entry.seat.filter(|seat| before.owes(*seat)) else {
            continue;
        };
        let action = (before.viewer(Some(seat)).bot(level, &mut played.rng()))
            .ok_or(format!("the {level:?} bot has no move"))?;
        attempt(before, seat, &action)
            .map_err(|error| format!("the {level:?} bot chose {action:?}, but: {error}"))?;
        chosen.push((seat, before.view(Some(seat)), level, action));
    }
    let choose_again = || {
        chosen.iter().try_for_each(|(seat, view, level, action)| {
            let viewer = played.rules.viewer(Some(*seat), view)?;
            ensure!(
                viewer.bot(*level, &mut played.rng()).as_ref() == Some(action),
                "the {level:?} bot does not choose {action:?} from the view alone"
            );
            Ok(())
        })
    };
    std::thread::scope(|scope| scope.spawn(choose_again).join().unwrap())
}

/// What would come of an action, leaving the round as it is.
pub(super) fn attempt(round: &Round, seat: Seat, action: &Action) -> Result<Entry, ActError> {
    round.clone().act(seat, action, Actor::Player, None)
}

pub(super) fn time_out(round: &mut Round, seat: Seat, rng: &mut Rng) -> Result<Entry, String> {
    let action = (round.viewer(Some(seat)).timeout(rng))
        .ok_or(format!("seat {seat} has no move on a time-out"))?;
    (round.act(seat, &action, Actor::Timeout, None))
        .map_err(|error| format!("a time-out chose {action:?}, but: {error}"))
}
