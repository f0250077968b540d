//! One table for a whole evening: other games, and other people in its seats.

use paizhuo_engine::{Json, Seat};
use paizhuo_protocol::{FromServer, TableStatus};
use paizhuo_table::{Request, Tally};
use serde_json::json;

use crate::rig::{Rig, read, refusal, user};

fn duel(rotates: bool) -> Rig {
    Rig::in_room(
        &["a", "b"],
        json!({"rotates": rotates, "house_rules": {"seats": 2}}),
    )
    .begun(&["a", "b"])
}

fn change_to(seats: u8) -> Request {
    Request::ChangeRule("other".into(), Some(Json::of(&json!({"seats": seats}))))
}

#[test]
fn a_change_of_game_keeps_the_people_and_those_who_do_not_fit_watch() {
    let people = ["a", "b", "c"];
    let mut rig = Rig::in_room(&people, json!({"house_rules": {"seats": 4}}));
    rig.ask("a", Request::Swap(read(json!({"seat": 0, "with": 2}))))
        .unwrap();
    rig.ask("a", Request::AddBots(read(json!({})))).unwrap();
    let mut rig = rig.begun(&people);
    assert_eq!(refusal(rig.ask("a", change_to(2))), "round_in_play");
    rig.play_out();
    assert_eq!(refusal(rig.ask("b", change_to(2))), "not_owner");

    rig.ask("a", change_to(2)).unwrap();
    let table = rig.shown();
    assert_eq!(
        (table.rule_id.as_str(), table.status),
        ("other", TableStatus::Waiting)
    );
    assert_eq!(
        (&table.watchers, &table.queue),
        (&vec!["b".into()], &vec!["b".into()])
    );
    assert_eq!(rig.people(), ["c", "a"]);
    rig.restart(1.0);
    rig.all_ready();
    rig.play_out();
    let end = rig.store.ends.last().unwrap();
    assert_eq!(
        (end.round.opening.rule.id.as_str(), end.outcome.scores.len()),
        ("other", 2)
    );
}

#[test]
fn a_seat_is_given_to_a_watcher_between_rounds_and_the_points_stay_with_the_person() {
    let mut rig = duel(false);
    let give = || Request::GiveSeat(user("c"));
    rig.connect("c").unwrap();
    assert_eq!(refusal(rig.ask("a", give())), "round_in_play");
    rig.play_out();
    let first = rig.store.ends[0].outcome.scores.clone();
    assert_eq!(
        refusal(rig.ask("a", Request::GiveSeat(user("d")))),
        "not_watching"
    );
    assert_eq!(refusal(rig.ask("c", give())), "not_seated");

    rig.ask("a", give()).unwrap();
    assert_eq!(rig.people(), ["c", "b"]);
    assert_eq!(rig.each(|it| it.score), [0, first[1]]);
    assert_eq!(
        (rig.shown().owner.as_str(), rig.shown().sheet.lines[0].total),
        ("c", first[0])
    );
    rig.all_ready();
    rig.play_out();
    let (_, tallies) = rig.store.ends[1].room.as_ref().unwrap();
    let users = Vec::from_iter(tallies.iter().flat_map(|it| &it.user).map(|it| it.as_str()));
    assert_eq!(users, ["b", "c"]);
}

#[test]
fn the_loser_makes_way_for_the_first_in_line_who_is_there() {
    let mut rig = duel(true);
    for name in ["gone", "c"] {
        rig.connect(name).unwrap();
        rig.ask(name, Request::Queue(true)).unwrap();
    }
    rig.disconnect("gone", false);
    rig.play_out();
    let winner = rig.store.ends[0].outcome.winners[0].index();
    let mut seats = ["a", "b"];
    let loser = std::mem::replace(&mut seats[1 - winner], "c");
    assert_eq!(rig.people(), seats);
    assert_eq!(rig.shown().queue, ["gone".into(), loser.into()]);
    let (_, tallies) = rig.store.ends[0].room.as_ref().unwrap();
    assert!(
        tallies
            .iter()
            .any(|Tally { user, won, .. }| *user == Some(loser.into()) && !won)
    );
}

#[test]
fn while_the_owner_of_a_room_s_table_is_away_any_member_runs_it() {
    let mut rig = duel(false);
    rig.play_out();
    assert_eq!(refusal(rig.ask("b", Request::Remove(Seat(0)))), "not_owner");
    rig.disconnect("a", false);
    rig.ask("b", Request::Remove(Seat(0))).unwrap();
    assert_eq!(rig.shown().owner.as_str(), "b");
    rig.join("a").unwrap();

    let mut elsewhere = Rig::playing(
        &["a", "b"],
        json!({"rounds": 0, "house_rules": {"seats": 2}}),
    );
    elsewhere.play_out();
    elsewhere.disconnect("a", false);
    assert_eq!(
        refusal(elsewhere.ask("b", Request::Remove(Seat(0)))),
        "not_owner"
    );
}

#[test]
fn one_who_is_expelled_is_told_nothing_more() {
    let mut rig = duel(false);
    for name in ["c", "b"] {
        let socket = rig.connect(name).unwrap();
        rig.heard(socket);
        rig.ask(name, Request::Expel).unwrap();
        let last = &rig.dismissed[&socket].inbox;
        assert!(
            matches!(&last[..], [FromServer::Error(error)] if error.reason.as_deref() == Some("no_such_table"))
        );
    }
    assert_eq!(rig.each(|it| it.bot), [false, true]);
    assert_eq!(rig.shown().watchers, []);
}
