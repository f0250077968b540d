//! Placement, dice, turns, masters, levels, time-outs and the end.

use super::*;

fn placing(masters: [&str; 2], seed: u8) -> Table {
    Table::placing(standard(), masters.map(|it| loadout(it, BLADES)), seed)
}

#[test]
fn both_place_in_one_open_step() {
    let mut table = placing(["duelist"; 2], 1);
    let (step, nothing) = (table.round.step, Action::Place { pieces: Vec::new() });
    assert_eq!(table.round.timer(), Timer::new(StepKind::Open, 30));
    table.refuses(ME, attack("a1"), Refusal::PlacementDue);
    table.refuses(ME, nothing.clone(), Refusal::WrongPieces);
    assert_eq!(table.time_out(FOE, 1), [Event::Placed { seat: FOE }]);
    assert_eq!((table.round.step, table.round.owing()), (step, vec![ME]));
    table.time_out(ME, 2);
    assert_eq!(table.round.step, step.next());
    assert_ne!(table.layout(ME), table.layout(FOE));
    table.refuses(table.turn().seat, nothing, Refusal::AlreadyPlaced);
}

#[test]
fn the_higher_die_starts_and_the_other_seat_gets_energy() {
    let (mut ties, mut starts) = (0, [0; 2]);
    for seed in 0..24 {
        let mut table = placing(["duelist"; 2], seed);
        let rolled = |event| match event {
            Event::Rolled { dice } => Some(dice),
            _ => None,
        };
        let mut rolls: Vec<_> = table.place().into_iter().filter_map(rolled).collect();
        let (last, first) = (rolls.pop().unwrap(), table.turn().seat);
        assert!(rolls.iter().all(|[left, right]| left == right));
        assert!(last[first.index()] > last[opponent(first).index()]);
        assert!(last.iter().all(|die| (1..=6).contains(die)));
        assert_eq!([ME, FOE].map(|seat| table.side(seat).energy), [1, 1]);
        ties += rolls.len();
        starts[first.index()] += 1;
    }
    assert!(ties > 0 && !starts.contains(&0));
}

#[test]
fn hits_earn_up_to_three_shots_under_one_deadline() {
    let mut table = Table::battle(BLADES);
    table.give_turn(ME, 0);
    let timer = table.round.timer();
    for name in ["c1", "d1"] {
        let fired = Event::Fired {
            seat: ME,
            cells: cells(name),
            piece: None,
        };
        assert_eq!(
            table.act(ME, attack(name)),
            [fired, hit(FOE, name), Event::ShotEarned { seat: ME }]
        );
        assert!(table.round.timer().continues(timer));
    }
    table.refuses(ME, attack("c1"), Refusal::AlreadyShot);
    table.refuses(ME, attack("i1"), Refusal::OffBoard);
    let began = Event::TurnBegan {
        seat: FOE,
        shots: 1,
    };
    let rest = [
        hit(FOE, "e1"),
        Event::TurnEnded { seat: ME },
        began,
        gained(FOE, 1, Source::Turn),
    ];
    assert_eq!(table.act(ME, attack("e1"))[1..], rest);
    assert!(!table.round.timer().continues(timer));
}

#[test]
fn a_turn_waits_while_a_skill_can_be_paid_for() {
    let mut table = Table::battle(BLADES);
    table.refuses(ME, Action::EndTurn {}, Refusal::ShotDue);
    assert_eq!(table.act(ME, attack("h8"))[1..], [missed(FOE, "h8")]);
    table.refuses(ME, attack("h7"), Refusal::NoShotsLeft);
    table.act(ME, Action::EndTurn {});
    table.act(FOE, attack("h8"));
    assert_eq!((table.turn().seat, table.side(ME).energy), (ME, 6));
    table.act(ME, attack("h7"));
    table.act(ME, cast("dagger", "h6", 0));
    assert_eq!(table.turn().seat, FOE);
}

#[test]
fn a_time_out_fires_once_if_it_can_and_ends_the_turn() {
    let mut hits = 0;
    for seed in 0..12 {
        let mut table = Table::battle(BLADES);
        table.time_out(ME, seed);
        assert_eq!(table.side(FOE).shot().count(), 1);
        assert_eq!(table.turn().seat, FOE);
        hits += table.side(FOE).hits.count();
    }
    assert!((1..12).contains(&hits));
    let mut table = Table::battle(BLADES);
    table.act(ME, attack("h8"));
    assert_eq!(table.time_out(ME, 1)[0], Event::TurnEnded { seat: ME });
}

#[test]
fn the_classic_rule_gives_one_shot_and_no_skill() {
    let fleet = config(&classic()).default_loadout;
    let mut table = Table::placing(classic(), [fleet.clone(), fleet], 1);
    table.place();
    let first = table.turn().seat;
    table.refuses(first, cast("dagger", "a1", 0), Refusal::NoSkill);
    assert_eq!(table.round.view(Some(first)).legal().len(), 100);
    assert_eq!(
        table.act(first, attack("a1"))[1],
        hit(opponent(first), "a1")
    );
    assert_eq!(table.turn().seat, opponent(first));
}

#[test]
fn sinking_the_last_piece_wins_and_shows_the_winner_s_layout() {
    let mut table = Table::battle(TOOLS);
    let mut events = Vec::new();
    for name in "a1 b1 c1 d1 e1 f1 g1 a2 b2 c2 d2 e2 g2 h2 a3 b3".split(' ') {
        table.give_turn(ME, 0);
        events = table.act(ME, attack(name));
    }
    let sunk = Event::Sunk {
        owner: FOE,
        placement: at("dagger", "a3", 0),
    };
    let won = Event::Won {
        seat: ME,
        pieces: table.layout(ME),
    };
    assert_eq!(events[2..], [sunk, won]);
    let outcome = Outcome::played(vec![1, -1], vec![ME]);
    assert_eq!(table.round.outcome(), Some(outcome));
}

#[test]
fn the_quartermaster_and_the_scout_start_ahead() {
    let mut table = placing(["quartermaster", "scout"], 1);
    assert!(table.place().contains(&gained(ME, 3, Source::Master)));
    let [reading] = table.side(ME).readings[..] else {
        panic!("not one reading")
    };
    let pieces = covered(&config(&standard()), &table.layout(ME));
    assert_eq!(reading.cells.count(), 9);
    let count = (reading.cells & pieces).count();
    assert_eq!(reading.finding, Finding::Count { count });
    assert_eq!(table.side(FOE).readings, []);
}

#[test]
fn the_duelist_and_the_survivor_answer_a_sinking() {
    let mut table = Table::battle(BLADES);
    table.side_mut(ME).loadout.master = Some("duelist".into());
    table.side_mut(FOE).loadout.master = Some("survivor".into());
    table.give_turn(ME, 0);
    table.act(ME, attack("a3"));
    let answers = [
        gained(ME, 1, Source::Master),
        Event::Rallied {
            seat: FOE,
            shots: 1,
        },
    ];
    assert_eq!(table.act(ME, attack("b3"))[3..5], answers);
    table.act(ME, attack("h8"));
    assert_eq!((table.turn().seat, table.turn().shots), (FOE, 2));
    assert_eq!(table.side(FOE).extra_shots, 0);
    for name in ["c2", "d2", "e2", "g1", "g2", "h2"] {
        table.give_turn(ME, 6);
        table.act(ME, attack(name));
    }
    let foe = table.side(FOE);
    assert_eq!((foe.sunk.len(), foe.extra_shots), (3, 1));
}

#[test]
fn levels_give_charge_that_turns_into_energy() {
    let mut table = Table::battle(BLADES);
    table.side_mut(ME).loadout = loadout("scout", BLADES).at_levels(|_| 5);
    table.side_mut(ME).charge = 90;
    let charged = |charge| Event::Charged { seat: ME, charge };
    assert_eq!(
        table.act(ME, cast("dagger", "h8", 0))[3..],
        [charged(50), gained(ME, 1, Source::Charge)]
    );
    table.give_turn(FOE, 0);
    assert_eq!(table.act(FOE, attack("h8")).last(), Some(&charged(80)));
}

#[test]
fn a_first_level_pays_at_the_first_cast_and_each_further_one_within_a_usual_duel() {
    // A duel gives each player about this much energy.
    const ENERGY: u32 = 16;
    let config = paizhuo_engine::testing::config::<Backpack>(&standard());
    let first = u32::from(config.energy.first_charge);
    for skill in config
        .pieces
        .iter()
        .filter_map(|piece| piece.skill.as_ref())
    {
        assert!(first + u32::from(skill.levels.at(1)) >= 100, "{skill:?}");
        let casts = ENERGY.div_ceil(skill.cost.into());
        let back = |level| casts * u32::from(skill.levels.at(level));
        assert!(
            (1..=5).all(|level| back(level) - back(level - 1) >= 96),
            "{skill:?}"
        );
    }
    for master in &config.masters {
        let gained = |level| ENERGY * u32::from(master.levels.at(level));
        assert!(
            (1..=5).all(|level| gained(level) - gained(level - 1) >= 96),
            "{master:?}"
        );
    }
}

#[test]
fn without_levels_a_loadout_plays_at_level_0() {
    for (use_levels, level) in [(true, 3), (false, 0)] {
        let json = changed(standard(), "use_levels", json!(use_levels));
        let brought = loadout("scout", BLADES).at_levels(|_| 3);
        let table = Table::placing(json, [brought.clone(), brought], 1);
        assert!(table.side(FOE).loadout.picks().all(|it| it.level == level));
    }
}
