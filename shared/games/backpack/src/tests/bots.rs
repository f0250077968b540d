//! What the bots choose in positions with one good answer.

use super::*;

fn choice(table: &Table, level: Level, seed: u64) -> Action {
    Backpack::bot(
        table.view(ME).due().unwrap(),
        level,
        &mut Rng::from_number(seed),
    )
    .unwrap()
}

#[test]
fn bots_follow_up_their_hits() {
    let mut table = Table::battle(BLADES);
    table.give_turn(ME, 0);
    table.act(ME, attack("d1"));
    table.act(ME, attack("e1"));
    for seed in 0..8 {
        let shoots = |level, names| {
            cells(names)
                .iter()
                .any(|it| choice(&table, level, seed) == Action::attack(it))
        };
        assert!(shoots(Level::Easy, "c1 f1 d2 e2"));
        assert!(shoots(Level::Normal, "c1 f1"));
    }
}

#[test]
fn hard_shoots_only_where_a_piece_still_fits() {
    let mut table = Table::battle(BLADES);
    let board = config(&standard()).board.cells();
    table.arrange(|public| public.sides[1].misses = board - cells("a8 c8 e8 h6 a3 b3"));
    table.give_turn(ME, 0);
    for seed in 0..8 {
        assert!([attack("a3"), attack("b3")].contains(&choice(&table, Level::Hard, seed)));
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
        table.arrange(|public| public.sides[0].loadout.pieces = vec![piece.id.as_str().into()]);
        let before = choice(&table, Level::Hard, 1);
        table.act(ME, attack("h8"));
        let both = [before, choice(&table, Level::Hard, 1)];
        assert!(
            both.iter().any(|it| matches!(it, Action::Cast(_))),
            "{:?}",
            piece.id
        );
    }
}
