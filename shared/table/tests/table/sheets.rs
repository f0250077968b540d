//! Rounds, totals and names belong to people, and not to seats.

use paizhuo_engine::{Json, Lapse, Seat};
use paizhuo_table::Request;
use serde_json::{Value, json};

use crate::rig::{Rig, hello, read, refusal, user};

/// Each line's name, or `bot`, with its total.
fn totals(rig: &Rig) -> Vec<(&str, i64)> {
    let lines = rig.shown().sheet.lines.iter();
    let lines = lines.map(|it| {
        (
            it.user_id.as_ref().map_or("bot", |_| &it.nickname),
            it.total,
        )
    });
    lines.collect()
}

fn scores(rig: &Rig, round: usize) -> [i64; 2] {
    rig.store.ends[round].outcome.scores[..].try_into().unwrap()
}

fn duel(rounds: u32) -> Rig {
    Rig::playing(
        &["a", "b"],
        json!({"rounds": rounds, "house_rules": {"seats": 2}}),
    )
}

#[test]
fn a_total_stays_with_one_who_leaves_and_is_theirs_again_if_they_return() {
    let mut rig = duel(0);
    rig.play_out();
    let [a, b] = scores(&rig, 0);
    assert_ne!(a, 0);
    rig.ask("a", Request::Leave).unwrap();
    rig.join("c").unwrap();
    assert_eq!(rig.each(|it| it.score), [0, b]);
    assert_eq!(totals(&rig), [("A", a), ("B", b)]);
    rig.ask("c", Request::Leave).unwrap();
    rig.join("a").unwrap();
    assert_eq!(rig.each(|it| it.score), [a, b]);
}

#[test]
fn one_who_sits_down_in_a_bot_s_round_has_no_part_in_it() {
    let mut rig = Rig::open(1, &["a"], json!({"rounds": 0, "house_rules": {"seats": 2}}));
    rig.ask("a", Request::AddBots(read(json!({})))).unwrap();
    rig.all_ready();
    rig.join("b").unwrap();
    rig.play_out();
    let [a, bot] = scores(&rig, 0);
    assert_eq!(totals(&rig), [("A", a), ("bot", bot)]);
    assert_eq!((rig.people().len(), rig.shown().players[1].score), (2, 0));
}

#[test]
fn what_a_bot_wins_for_one_who_has_left_is_no_win_of_theirs() {
    let people = ["a", "b", "c"];
    let mut rig = Rig::matched(1, &people, json!({"house_rules": {"seats": 3}})).begun(&people);
    rig.ask("a", Request::Leave).unwrap();
    rig.play_out();
    let end = &rig.store.ends[0];
    assert!(end.outcome.winners.contains(&Seat(0)), "{:?}", end.outcome);
    assert_eq!(Lapse::of(&end.absent, Seat(0)), Some(Lapse::Left));
    assert_eq!(
        totals(&rig)[..2],
        [("A", 0), ("bot", end.outcome.scores[0])]
    );
    let sheet = rig.shown().sheet.clone();
    let is_person = |seat| sheet.credited(Seat(seat)).unwrap().user_id.is_some();
    assert_eq!([0, 1, 2].map(is_person), [false, true, true]);
    assert!(
        end.rated[1..]
            .iter()
            .all(|it| it.score > end.rated[0].score)
    );
    assert!(end.earners.iter().all(|(user, _)| user.as_str() != "a"));
}

#[test]
fn the_result_tells_a_bot_s_help_and_a_forfeit_from_a_surrender() {
    let lapses = |rig: &Rig| Vec::from_iter(rig.shown().sheet.lines.iter().map(|it| it.lapse));
    let mut helped = duel(1);
    helped.ask("a", Request::Autoplay(true)).unwrap();
    helped.pass(5.0);
    helped.ask("a", Request::Autoplay(false)).unwrap();
    helped.restart(0.0);
    helped.play_out();
    assert_eq!(lapses(&helped), [Some(Lapse::BotPlayed), None]);

    let rated =
        || Rig::matched(1, &["a", "b"], json!({"house_rules": {"seats": 2}})).begun(&["a", "b"]);
    let (mut away, mut left, mut yielded) = (rated(), rated(), rated());
    away.disconnect("b", false);
    away.pass(30.0);
    left.ask("b", Request::Leave).unwrap();
    let round = json!({"round_id": yielded.state("b").round_id});
    let surrender = json!({"action_type": "surrender", "action_data": round});
    yielded.act("b", surrender).unwrap();
    assert_eq!(
        [away, left, yielded].map(|rig| lapses(&rig)[1]),
        [Some(Lapse::Forfeited), Some(Lapse::Left), None]
    );
}

#[test]
fn a_finished_sitting_s_totals_last_until_the_next_deal() {
    let mut rig = duel(2);
    rig.play_out();
    rig.all_ready();
    rig.play_out();
    let sheet = rig.shown().sheet.clone();
    rig.ask("a", Request::Rematch).unwrap();
    rig.restart(1.0);
    assert_eq!((&rig.shown().sheet, sheet.rounds), (&sheet, 2));
    assert_eq!(rig.each(|it| it.score), [0, 0]);
    rig.all_ready();
    rig.play_out();
    assert_eq!(rig.shown().sheet.rounds, 1);
    let sittings = Vec::from_iter(rig.store.ends.iter().map(|end| end.sitting));
    assert_eq!(sittings, [Some(1), Some(1), Some(3)]);
}

#[test]
fn a_table_that_was_stored_without_a_sheet_gets_one_from_its_seats() {
    let mut rig = duel(0);
    rig.play_out();
    let sheet = rig.shown().sheet.clone();
    let mut stored: Value = Json::of(&rig.store.document).parse().unwrap();
    stored.as_object_mut().unwrap().remove("sheet").unwrap();
    rig.store.document = read(stored);
    let loaded = rig.load();
    assert_eq!(loaded.shown().sheet, sheet);
}

#[test]
fn two_people_never_share_a_name_and_a_deleted_one_leaves_none() {
    let mut rig = Rig::open(1, &["a"], json!({"rounds": 0}));
    rig.join("A").unwrap();
    let mut rig = rig.begun(&["a", "A"]);
    assert_eq!(rig.each(|it| it.nickname.clone()), ["A", "A (2)"]);
    rig.send(hello("A")).unwrap();
    assert_eq!(rig.table.last_said().unwrap().nickname, "A (2)");
    rig.ask("A", Request::Leave).unwrap();
    rig.ask("A", Request::Erase).unwrap();
    rig.play_out();
    assert_eq!(rig.table.last_said().unwrap().nickname, "—");
    assert_eq!(totals(&rig)[1].0, "—");
}

#[test]
fn one_who_goes_in_the_first_round_keeps_their_name() {
    let mut rig = duel(0);
    rig.ask("b", Request::Leave).unwrap();
    rig.join("B").unwrap();
    rig.play_out();
    assert_eq!(rig.each(|it| it.nickname.clone()), ["A", "B (2)"]);
}

#[test]
fn a_guest_s_chat_follows_them_into_an_account() {
    let mut rig = duel(0);
    rig.send(hello("b")).unwrap();
    rig.ask("b", Request::HandOver(user("c"))).unwrap();
    let _ = rig.ask("b", Request::Erase);
    assert_eq!(rig.table.last_said().unwrap().nickname, "C");
}

#[test]
fn one_who_is_removed_stays_out_until_the_owner_lets_them_back() {
    let mut rig = duel(0);
    rig.play_out();
    rig.ready("a").unwrap();
    rig.ask("a", Request::Remove(Seat(1))).unwrap();
    assert_eq!(rig.store.rounds.len(), 2, "nobody holds the table up now");
    rig.restart(1.0);
    assert_eq!(refusal(rig.join("b")), "removed");
    assert_eq!(refusal(rig.ask("b", Request::Readmit)), "not_owner");
    rig.ask("a", Request::Readmit).unwrap();
    rig.join("b").unwrap();
}
