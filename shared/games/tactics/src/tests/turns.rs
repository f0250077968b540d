//! Loading, the order of turns, scoring and the end; and what the bots make of them.

use super::*;

#[test]
fn the_battle_begins_when_both_have_loaded_or_timed_out() {
    let config = Config::read(&rules()[0].config_json).unwrap();
    let squads = vec![config.default_loadout.clone(); 2];
    let mut round = Play::<Tactics>::dealt(config, &squads, 1);
    let (loaded, barrier) = (Action::Loaded {}, round.step);
    assert_eq!(round.timer(), Timer::new(StepKind::Barrier, 20));
    assert_eq!(round.view(Some(ME)).legal(), [loaded]);
    let early = round.refusal(ME, &action("guard wait"));
    assert_eq!(early, Some(Refusal::LoadingDue));
    round.watch(ME, &loaded);
    assert_eq!((round.step, round.owing()), (barrier, vec![FOE]));
    assert_eq!(round.timeout(FOE, 1), loaded);
    round.watch(FOE, &loaded);
    let public = round.state.public.clone();
    assert_eq!((public.cycle, round.owing()), (1, vec![public.opener]));
    let turned = |unit: &Unit| Terrain::seen_by(FOE, unit.cell);
    let starts = public.squad(FOE).map(turned);
    assert!(starts.eq(public.squad(ME).map(|unit| unit.cell)));
    for _ in 0..12 * 6 {
        let seat = round.owing()[0];
        round.watch(seat, &round.timeout(seat, 1));
    }
    assert_eq!(round.outcome(), Some(Outcome::played(vec![0, 0], vec![])));
    let carry = Tactics::carry(&round.config, &round.state.public).unwrap();
    assert_eq!(carry.opener, opponent(public.opener));
}

#[test]
fn the_sides_alternate_while_both_have_heroes_and_the_opener_swaps() {
    let mut table = Table::open_field("guard a1, mage a2, rogue a3", "rider g7");
    table.act("mage wait");
    table.refuses("mage wait", Refusal::NotYourHero);
    table.act("rider wait");
    table.refuses("mage wait", Refusal::AlreadyActed);
    let clock = |table: &Table| Tactics::timer(&table.config, &table.public);
    let before = clock(&table);
    table.act("guard move b1");
    assert!(clock(&table).continues(before));
    table.refuses("rogue wait", Refusal::AnotherIsActive);
    table.act("guard wait");
    assert!(!clock(&table).continues(before));
    assert_eq!(table.act("rogue wait"), "finished cycle_began turn_began");
    assert_eq!((table.public.cycle, table.seat()), (2, FOE));
    table.wait_out_cycle();
    assert_eq!((table.public.cycle, table.seat()), (3, ME));
}

fn ended(winner: Seat, verdict: Verdict) -> Phase {
    let winner = Some(winner);
    Phase::Over { winner, verdict }
}

#[test]
fn the_shrine_scores_at_each_cycle_s_end_and_seven_points_win() {
    let mut table = Table::open_field("guard a1", "rider d4");
    table.act("guard wait");
    assert_eq!(table.points(), [0, 0]);
    (0..7).for_each(|_| table.wait_out_cycle());
    assert_eq!(table.points(), [0, 7]);
    assert_eq!(table.public.phase, ended(FOE, Verdict::Points));
}

#[test]
fn a_knock_out_can_win_on_points_or_by_a_wipe_out() {
    let mut table = Table::open_field("guard a1", "rider a2, mage g7");
    (table.at("a2").health, table.public.sides[0].points) = (2, 5);
    assert_eq!(table.act("guard attack a2"), "used hurt knocked_out ended");
    assert_eq!(table.public.phase, ended(ME, Verdict::Points));

    let mut table = Table::open_field("guard a1", "rider a2");
    (table.at("a2").health, table.public.sides[1].points) = (1, 6);
    table.act("guard attack a2");
    assert_eq!(table.public.phase, ended(ME, Verdict::WipeOut));
}

#[test]
fn when_both_squads_fall_at_once_points_decide() {
    let mut table = Table::open_field("mage a1", "rider a2");
    (table.at("a1").health, table.at("a2").health) = (1, 1);
    table.public.sides[1].points = 1;
    table.act("mage skill a2");
    assert_eq!(table.points(), [2, 3]);
    assert_eq!(table.public.phase, ended(FOE, Verdict::Points));
}

#[test]
fn after_the_last_cycle_points_decide_and_then_health() {
    for (points, end) in [
        (1, ended(FOE, Verdict::Points)),
        (0, ended(ME, Verdict::Health)),
    ] {
        let mut table = Table::open_field("guard a1", "rider g7");
        (table.public.cycle, table.public.sides[1].points) = (12, points);
        table.wait_out_cycle();
        assert_eq!(table.public.phase, end);
    }
}

#[test]
fn every_thinking_bot_moves_in_for_a_blow_that_wins() {
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let mut table = Table::among("", "e2", "guard b4, healer g7", "mage d2");
        table.at("d2").health = 4;
        for expected in ["guard move c2", "guard skill d2"] {
            assert_eq!(
                table.round().bot(ME, level, 1),
                action(expected),
                "{level:?}"
            );
            table.act(expected);
        }
    }
}

#[test]
fn each_level_of_bot_beats_the_one_below() {
    let config = Config::read(&rules()[0].config_json).unwrap();
    for bots in Tactics::levels().windows(2) {
        let wins = testing::simulate::<Tactics>(config.clone(), bots, 30).wins;
        assert!(wins[1] > 18, "{bots:?}: {wins:?}");
    }
}
