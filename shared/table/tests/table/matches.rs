//! Teams, and matches of several rounds with one result.

use paizhuo_engine::{Actor, Ending, Seat};
use paizhuo_progression::Finish;
use paizhuo_protocol::TableStatus;
use paizhuo_table::{Request, RoundEnd};
use serde_json::json;

use crate::rig::{FOUR, Rig};

const EVEN: [Seat; 2] = [Seat(0), Seat(2)];

/// Two teams play until one has won two rounds. Where nobody claims, seat 0 wins each.
fn rated_match() -> Rig {
    Rig::matched(1, &FOUR, json!({"house_rules": {"teams": true, "goal": 2}})).begun(&FOUR)
}

fn rated(end: &RoundEnd) -> Vec<(String, i64)> {
    let side = |side: &paizhuo_table::Side| {
        let names = side.players.iter().map(|(_, user)| user.as_str());
        (names.collect(), side.score)
    };
    end.rated.iter().map(side).collect()
}

fn paid(end: &RoundEnd) -> Vec<Finish> {
    end.earners.iter().map(|(_, it)| it.finish).collect()
}

#[test]
fn a_match_carries_its_state_through_a_restart_and_is_rated_once_by_team() {
    let mut rig = rated_match();
    assert_eq!(
        (rig.shown().rounds, &rig.shown().teams.0[0]),
        (0, &EVEN.to_vec())
    );
    rig.play_out();
    let standing = rig.shown().r#match.clone().unwrap();
    assert_eq!((standing.scores, standing.winners), (vec![1, 0], None));
    assert_eq!(rated(&rig.store.ends[0]), []);
    let by_team = [Finish::Won, Finish::Lost, Finish::Won, Finish::Lost];
    assert_eq!(paid(&rig.store.ends[0]), by_team);

    rig.restart(5.0);
    let mut rig = rig.begun(&FOUR);
    rig.play_out();
    assert_eq!(rig.shown().status, TableStatus::Finished);
    assert_eq!(rig.shown().r#match.clone().unwrap().winners.unwrap(), EVEN);
    assert_eq!(
        rated(&rig.store.ends[1]),
        [("ac".into(), 2), ("bd".into(), 0)]
    );

    rig.ask("b", Request::Rematch).unwrap();
    rig.all_ready();
    assert_eq!(rig.shown().r#match.clone().unwrap().scores, [0, 0]);
}

#[test]
fn at_the_limit_on_rounds_the_leader_wins_the_match_and_level_sides_draw() {
    let settings = |rounds| json!({"rounds": rounds, "house_rules": {"seats": 2, "goal": 9}});
    let mut rig = Rig::playing(&["a", "b"], settings(1));
    rig.play_out();
    assert_eq!(
        rig.shown().r#match.clone().unwrap().winners.unwrap(),
        [Seat(0)]
    );

    // In some deal, b has a claim that wins the second round.
    let level = (0..50).find_map(|seed| {
        let mut rig = Rig::open(seed, &["a", "b"], settings(2)).begun(&["a", "b"]);
        rig.play_out();
        rig.all_ready();
        rig.answer("a").unwrap();
        rig.act("b", json!({"action_type": "claim"})).ok()?;
        rig.play_out();
        Some(rig)
    });
    let level = level.unwrap();
    let standing = level.shown().r#match.clone().unwrap();
    assert_eq!(
        (standing.scores, standing.winners),
        (vec![1, 1], Some(vec![]))
    );
    assert_eq!(paid(&level.store.ends[1]), [Finish::Lost; 2]);
}

#[test]
fn a_bot_stands_in_for_one_partner_and_a_whole_team_that_is_away_forfeits_the_match() {
    let mut rig = rated_match();
    rig.disconnect("a", false);
    rig.pass(31.0);
    assert!(rig.shown().players[0].stand_in);
    assert_eq!(rig.shown().matched.clone().unwrap().forfeit, None);

    rig.disconnect("c", false);
    let forfeit = rig.shown().matched.clone().unwrap().forfeit.unwrap();
    assert_eq!((forfeit.seat, forfeit.at), (Seat(2), 61_000));
    rig.pass(30.0);
    let (last, end) = (rig.log().last().unwrap(), &rig.store.ends[0]);
    assert_eq!(
        (last.by, end.outcome.ending),
        (Actor::Timeout, Ending::Surrender)
    );
    assert_eq!(rated(end), [("ac".into(), -2), ("bd".into(), 2)]);
    assert_eq!(rig.shown().status, TableStatus::Finished);
}

#[test]
fn nobody_gives_up_for_a_partner_and_one_who_leaves_keeps_the_match_s_result() {
    let mut rig = rated_match();
    let round = rig.state("b").round_id;
    let surrender = json!({"action_type": "surrender", "action_data": {"round_id": round}});
    let refusal = rig.act("b", surrender).unwrap_err();
    assert_eq!(refusal.reason.unwrap(), "no_surrender");

    rig.ask("b", Request::Leave).unwrap();
    rig.play_out();
    rig.all_ready();
    rig.ask("d", Request::Leave).unwrap();
    let end = &rig.store.ends[1];
    assert_eq!(rated(end), [("ac".into(), 2), ("bd".into(), -2)]);
}

#[test]
fn a_single_round_between_teams_is_rated_by_their_sums() {
    let mut rig = Rig::matched(1, &FOUR, json!({"house_rules": {"teams": true}})).begun(&FOUR);
    rig.play_out();
    assert_eq!(
        rated(&rig.store.ends[0]),
        [("ac".into(), 2), ("bd".into(), 2)]
    );
}
