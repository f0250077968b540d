//! Shapes, layouts and loadouts.

use super::*;

#[test]
fn a_piece_turns_clockwise_and_stays_on_the_board() {
    let config = config(&standard());
    let turns = [0, 1, 2, 3].map(|rotation| at("boots", "b2", rotation).cells(&config));
    assert_eq!(
        turns,
        ["b2 b3 b4 c4", "b2 c2 d2 b3", "b2 c2 c3 c4", "d2 b3 c3 d3"].map(cells)
    );
    let rotated = |corner| at("spyglass", corner, 0).rotated(&config);
    assert_eq!(rotated("b4"), at("spyglass", "d2", 1));
    assert_eq!(rotated("a8"), at("spyglass", "c4", 1));
    let rotations = Vec::from_iter(config.pieces.iter().map(|it| it.shape.rotations()));
    assert_eq!(rotations, [2, 2, 4, 2, 1, 4, 2, 4, 2, 1]);
}

#[test]
fn nothing_far_off_the_board_covers_a_cell() {
    let config = config(&standard());
    for piece in &config.pieces {
        for (col, row) in [(255, 255), (0, 254), (11, 0)] {
            let placed = Placement {
                piece: piece.id.clone(),
                col,
                row,
                rotation: 3,
            };
            assert_eq!(placed.locate(&config), Err(Refusal::OffBoard));
            assert!(placed.rotated(&config).locate(&config).is_ok());
            let effect = piece.skill.as_ref().unwrap().effect;
            let area = effect.area(config.board, Cell::new(col, row), 255);
            assert_eq!(area, Cells::NONE);
        }
    }
}

#[test]
fn a_layout_fits_only_its_own_loadout() {
    let (config, blades) = (config(&standard()), loadout("scout", BLADES));
    let layout = packed(&config, &blades).unwrap();
    assert_eq!(
        check_layout(&config, &loadout("scout", TOOLS), &layout),
        Err(Refusal::WrongPieces)
    );
    for (last, verdict) in [
        (at("dagger", "g8", 0), Ok(())),
        (at("dagger", "h8", 0), Err(Refusal::OffBoard)),
        (at("dagger", "a2", 1), Err(Refusal::Overlap)),
        (at("dagger", "a8", 4), Err(Refusal::NoSuchRotation)),
        (at("torch", "a8", 0), Err(Refusal::WrongPieces)),
    ] {
        let layout = [&layout[..4], &[last]].concat();
        assert_eq!(check_layout(&config, &blades, &layout), verdict);
    }
}

#[test]
fn every_loadout_within_the_cell_limits_is_allowed_and_can_be_placed() {
    let (config, mut rng, mut allowed) = (config(&standard()), Rng::from_number(1), 0);
    for chosen in (0u32..1 << 10).filter(|bits| bits.count_ones() == 5) {
        let pieces = (0..10).filter(|place| chosen >> place & 1 == 1);
        let pieces: Vec<_> = pieces
            .map(|place| config.pieces[place].id.as_str())
            .collect();
        let loadout = loadout("scout", pieces.try_into().unwrap());
        if loadout.size(&config) > 19 {
            assert_eq!(loadout.check(&config), Err(Refusal::TooManyCells));
            continue;
        }
        assert_eq!(loadout.check(&config), Ok(()));
        let layout = random_layout(&config, &loadout, &mut rng).unwrap();
        assert_eq!(check_layout(&config, &loadout, &layout), Ok(()));
        allowed += 1;
    }
    assert!(allowed > 100);
}

#[test]
fn a_loadout_is_refused_with_its_cause() {
    let mut config = config(&standard());
    type Change = fn(&mut Loadout);
    let changes: [(Change, Refusal); 6] = [
        (|it| it.master = None, Refusal::MasterMissing),
        (
            |it| it.master = Some("dagger".into()),
            Refusal::UnknownMaster,
        ),
        (|it| it.pieces.truncate(4), Refusal::PieceCount),
        (|it| it.pieces[0] = "sword".into(), Refusal::UnknownPiece),
        (|it| it.pieces[0] = "bomb".into(), Refusal::PieceRepeated),
        (|it| it.pieces[0].level = 6, Refusal::NoSuchLevel),
    ];
    for (change, refusal) in changes {
        let mut loadout = loadout("scout", BLADES);
        change(&mut loadout);
        assert_eq!(loadout.check(&config), Err(refusal));
    }
    config.loadout.min_cells = 17;
    assert_eq!(
        loadout("scout", BLADES).check(&config),
        Err(Refusal::TooFewCells)
    );
}
