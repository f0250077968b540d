//! The ten skills, and why a cast is refused.

use super::*;

#[test]
fn each_shooting_skill_covers_its_area_and_earns_no_shot() {
    for (piece, aim, rotation, cost, hits, misses) in [
        ("dagger", "c2", 0, 2, "c2", ""),
        ("boomerang", "b1", 0, 3, "b1", "g8"),
        ("spear", "f2", 0, 4, "e2 g2", "f2"),
        ("spear", "f2", 1, 4, "f1", "f2 f3"),
        ("spear", "a8", 0, 4, "", "a8 b8"),
        ("bomb", "b2", 0, 5, "b2 c2 b3", "c3"),
        ("crossbow", "f2", 0, 6, "f1 e2 g2", "f2 f3"),
    ] {
        let last = if piece == "bomb" { piece } else { "crossbow" };
        let mut table = Table::battle(["dagger", "torch", "boomerang", "spear", last]);
        table.act(ME, cast(piece, aim, rotation));
        let foe = table.side(FOE);
        assert_eq!(
            (foe.hits, foe.misses),
            (cells(hits), cells(misses)),
            "{piece}"
        );
        assert_eq!((table.side(ME).energy, table.turn().shots), (6 - cost, 1));
    }
}

#[test]
fn an_area_skips_what_was_shot_and_a_sunk_piece_is_shown_whole() {
    let mut table = Table::battle(BLADES);
    table.act(ME, attack("a1"));
    assert_eq!(table.mark(FOE, "a1"), Mark::Hit);
    table.refuses(ME, cast("dagger", "a1", 0), Refusal::AlreadyShot);
    let sunk = Event::Sunk {
        owner: FOE,
        placement: at("bomb", "a1", 0),
    };
    assert_eq!(
        table.act(ME, cast("bomb", "a1", 0))[2..],
        [hit(FOE, "b1"), hit(FOE, "a2"), hit(FOE, "b2"), sunk]
    );
    assert_eq!(table.mark(FOE, "a1"), Mark::Sunk);
    table.give_turn(FOE, 6);
    table.refuses(FOE, cast("bomb", "a1", 0), Refusal::PieceSunk);
}

#[test]
fn the_torch_counts_unhit_cells() {
    let mut table = Table::battle(BLADES);
    table.act(ME, attack("a3"));
    let area = cells("a3 b3 a4 b4 a5 b5");
    assert_eq!(
        table.act(ME, cast("torch", "a4", 0))[1..],
        [Event::Counted {
            owner: FOE,
            area,
            count: 1
        }]
    );
    assert_eq!(table.mark(FOE, "b5"), Mark::Unknown);
    table.act(ME, attack("b3"));
    assert_eq!(table.mark(FOE, "b5"), Mark::Empty);
}

#[test]
fn the_spyglass_counts_a_row_and_a_column() {
    let mut table = Table::battle(TOOLS);
    let counted = |area, count| Event::Counted {
        owner: FOE,
        area: cells(area),
        count,
    };
    let both = [
        counted("a2 b2 c2 d2 e2 f2 g2 h2", 7),
        counted("f1 f2 f3 f4 f5 f6 f7 f8", 1),
    ];
    assert_eq!(table.act(ME, cast("spyglass", "f2", 0))[1..], both);
    table.act(ME, attack("f2"));
    assert_eq!(
        ["f2", "h2"].map(|it| table.mark(FOE, it)),
        [Mark::Miss, Mark::Occupied]
    );
}

#[test]
fn the_compass_measures_steps_to_the_nearest_unhit_cell() {
    let mut table = Table::battle(TOOLS);
    table.act(ME, attack("b3"));
    let measured = Event::Measured {
        owner: FOE,
        from: cell("b5"),
        distance: 3,
    };
    assert_eq!(table.act(ME, cast("compass", "b5", 0))[1..], [measured]);
    assert_eq!(
        ["c4", "a3"].map(|it| table.mark(FOE, it)),
        [Mark::Empty, Mark::Unknown]
    );
}

#[test]
fn the_shield_blocks_one_shot_at_a_piece_or_at_nothing() {
    for (name, then) in [("a1", hit(ME, "a1")), ("h8", missed(ME, "h8"))] {
        let mut table = Table::battle(TOOLS);
        table.act(ME, cast("shield", name, 0));
        table.give_turn(ME, 6);
        table.refuses(ME, cast("shield", name, 0), Refusal::AlreadyGuarded);
        table.give_turn(FOE, 0);
        let blocked = Event::Blocked {
            owner: ME,
            cell: cell(name),
        };
        assert_eq!(
            table.act(FOE, attack(name))[1..3],
            [blocked, Event::TurnEnded { seat: FOE }]
        );
        assert_eq!(table.mark(ME, name), Mark::Blocked);
        table.give_turn(FOE, 0);
        assert_eq!(table.act(FOE, attack(name))[1], then);
        table.give_turn(ME, 6);
        table.refuses(ME, cast("shield", name, 0), Refusal::AlreadyShot);
    }
}

#[test]
fn the_boots_move_an_unhit_piece_to_cells_not_yet_shot() {
    let mut table = Table::battle(TOOLS);
    let layout = table.layout(ME);
    let dagger = layout.last().unwrap().cells(&config(&standard()));
    table.give_turn(FOE, 6);
    table.act(FOE, cast("torch", "g7", 0));
    table.act(FOE, attack("a1"));
    table.act(FOE, attack("a8"));
    assert_eq!(table.mark(ME, "h8"), Mark::Empty);
    table.give_turn(ME, 6);
    for (action, refusal) in [
        (moving(at("spyglass", "a7", 0)), Refusal::PieceHit),
        (moving(at("dagger", "a8", 0)), Refusal::AlreadyShot),
        (moving(at("dagger", "b1", 0)), Refusal::Overlap),
        (moving(at("dagger", "h8", 0)), Refusal::OffBoard),
        (moving(at("bomb", "e6", 0)), Refusal::NothingToMove),
        (cast("boots", "e6", 0), Refusal::NothingToMove),
    ] {
        table.refuses(ME, action, refusal);
    }
    assert_eq!(
        table.act(ME, moving(at("dagger", "h7", 1)))[1..],
        [Event::Rearranged { owner: ME }]
    );
    assert_eq!(table.mark(ME, "h8"), Mark::Unknown);
    table.give_turn(FOE, 0);
    assert_eq!(table.act(FOE, attack("h8"))[1], hit(ME, "h8"));
    let cell = dagger.iter().next().unwrap();
    assert_eq!(
        table.act(FOE, Action::attack(cell))[1],
        Event::Missed { owner: ME, cell }
    );
}

#[test]
fn a_cast_needs_the_piece_its_energy_an_aim_and_a_fresh_turn() {
    let mut table = Table::battle(BLADES);
    table.give_turn(ME, 4);
    table.refuses(ME, cast("shield", "a1", 0), Refusal::NotYourPiece);
    table.refuses(ME, cast("bomb", "a1", 0), Refusal::NotEnoughEnergy);
    table.refuses(ME, cast("spear", "a9", 0), Refusal::OffBoard);
    table.refuses(ME, cast("spear", "a1", 4), Refusal::NoSuchRotation);
    table.act(ME, cast("dagger", "a1", 0));
    table.refuses(ME, cast("torch", "a1", 0), Refusal::AlreadyCast);
}
