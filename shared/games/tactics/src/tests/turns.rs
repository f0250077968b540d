//! Loading, the order of turns, scoring and the end; and what the bots make of them.

use paizhuo_engine::{Actor, Opening, Round, Setup};

use super::*;

#[test]
fn the_battle_begins_when_both_have_loaded_or_timed_out() {
    let rule = rules()[0].unnumbered();
    let rules = engine::load::<Tactics>(&rule.config_json).unwrap();
    let mut rng = Rng::from_number(1);
    let opening = Opening::drawn(rule, &*rules, Setup::first(SEATS), &mut rng);
    let (mut round, _) = Round::start(&*rules, &opening).unwrap();
    let (loaded, barrier) = (engine::Action::bare("loaded"), round.step());
    assert_eq!(round.timer(), Some(Timer::new(StepKind::Barrier, 20)));
    assert_eq!(round.legal(Some(ME)), std::slice::from_ref(&loaded));
    let wait = engine::Action::encode(&Action::Wait { hero: id("guard") });
    let early = round.act(ME, &wait, Actor::Player, None);
    assert!(matches!(early, Err(ActError::Illegal(it)) if it.reason == "loading_due"));

    round.act(ME, &loaded, Actor::Player, None).unwrap();
    assert_eq!(
        (round.step(), Vec::from_iter(round.owing())),
        (barrier, vec![FOE])
    );
    assert_eq!(
        round.viewer(Some(FOE)).timeout(&mut rng).as_ref(),
        Some(&loaded)
    );
    round.act(FOE, &loaded, Actor::Timeout, None).unwrap();
    let public: Public = round.view(None).parse().unwrap();
    assert_eq!(
        (public.cycle, Vec::from_iter(round.owing())),
        (1, vec![public.opener])
    );
    let starts = public
        .squad(FOE)
        .map(|unit| Terrain::seen_by(FOE, unit.cell));
    assert!(starts.eq(public.squad(ME).map(|unit| unit.cell)));

    while let Some(seat) = round.owing().last() {
        let action = round.viewer(Some(seat)).timeout(&mut rng).unwrap();
        round.act(seat, &action, Actor::Timeout, None).unwrap();
    }
    assert_eq!(
        round.outcome(),
        Some(&Outcome::played(vec![0, 0], Vec::new()))
    );
    assert_eq!(round.sequence_number(), 3 + 12 * 6);
    assert_eq!(
        round.carry().parse::<Carry>().unwrap().opener,
        opponent(public.opener)
    );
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
    assert_eq!(
        (table.public.cycle, table.public.turn().unwrap().seat),
        (2, FOE)
    );
    table.wait_out_cycle();
    assert_eq!(
        (table.public.cycle, table.public.turn().unwrap().seat),
        (3, ME)
    );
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
    assert_eq!(
        (table.points(), table.public.phase),
        ([0, 7], ended(FOE, Verdict::Points))
    );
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
    assert_eq!(
        (table.points(), table.public.phase),
        ([2, 3], ended(FOE, Verdict::Points))
    );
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
            let view = Sight {
                config: &table.config,
                public: &table.public,
                seat: ME,
                private: &Nothing {},
            };
            let chosen = bot::choose(view, level, &mut Rng::from_number(1)).unwrap();
            let events = flow::events(&table.config, &table.public, ME, &chosen);
            assert_eq!(table.attempt(expected), Ok(events), "{level:?}");
        }
    }
}

#[test]
fn each_level_of_bot_beats_the_one_below() {
    const GAMES: usize = 30;
    let rules = engine::load::<Tactics>(&rules()[0].config_json).unwrap();
    let mut rng = Rng::from_number(1);
    for bots in Tactics::levels().windows(2) {
        let mut wins = 0;
        for _ in 0..GAMES {
            let played =
                rules.play_out(&Setup::first(SEATS), Digest(rng.next_key()), bots, &mut rng);
            wins += usize::from(played.unwrap().outcome.winners == [FOE]);
        }
        assert!(wins > GAMES * 3 / 5, "{bots:?}: {wins}");
    }
}
