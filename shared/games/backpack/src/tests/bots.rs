//! What the bots choose in positions with one good answer.

use super::*;

#[test]
fn bots_follow_up_their_hits() {
    let mut table = Table::battle(BLADES);
    table.give_turn(ME, 0);
    table.act(ME, attack("d1"));
    table.act(ME, attack("e1"));
    for seed in 0..8 {
        let shoots = |level, names| {
            let chosen = table.round.bot(ME, level, seed);
            cells(names).iter().any(|it| chosen == Action::attack(it))
        };
        assert!(shoots(Level::Easy, "c1 f1 d2 e2"));
        assert!(shoots(Level::Normal, "c1 f1"));
    }
}

#[test]
fn hard_shoots_only_where_a_piece_still_fits() {
    let mut table = Table::battle(BLADES);
    let board = config(&standard()).board.cells();
    table.side_mut(FOE).misses = board - cells("a8 c8 e8 h6 a3 b3");
    table.give_turn(ME, 0);
    for seed in 0..8 {
        assert!([attack("a3"), attack("b3")].contains(&table.round.bot(ME, Level::Hard, seed)));
    }
}

#[test]
fn hard_has_a_use_for_every_skill() {
    let config = config(&standard());
    for piece in &config.pieces {
        let mut table = Table::battle(TOOLS);
        table.give_turn(FOE, 6);
        table.act(FOE, cast("torch", "b2", 0));
        table.give_turn(ME, 6);
        table.side_mut(ME).loadout.pieces = vec![piece.id.as_str().into()];
        let before = table.round.bot(ME, Level::Hard, 1);
        table.act(ME, attack("h8"));
        let both = [before, table.round.bot(ME, Level::Hard, 1)];
        let casts = both.iter().any(|it| matches!(it, Action::Cast(_)));
        assert!(casts, "{:?}", piece.id);
    }
}
