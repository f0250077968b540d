use super::*;
use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

fn plain(space: Space, large_print: bool) -> Wants<'static> {
    Wants {
        space,
        large_print,
        seats: 2,
        zones: 0,
        hand: Held::Nothing,
        board: None,
        piles: false,
        status: 10.0,
        dials: &|_| 0,
        hint: true,
        wait: false,
    }
}

fn assert_fits(wants: &Wants<'_>) {
    let (layout, space) = (Layout::new(wants), wants.space);
    let places = layout.places;
    let mut parts = vec![places.prompt, places.buttons, places.hint];
    parts.extend(layout.mats.iter().map(|mat| mat.whole).chain(layout.wait));
    let optional = [
        (wants.hand != Held::Nothing, layout.hand),
        (wants.board.is_some(), layout.board),
        (wants.piles, layout.middle),
        (layout.news.h > 0.0, layout.news),
        ((wants.dials)(300.0) > 0, layout.tray),
    ];
    parts.extend(optional.iter().filter(|it| it.0).map(|it| it.1));
    assert_eq!(layout.mats.len(), usize::from(wants.seats));
    assert_eq!(layout.wait.is_some(), wants.wait);
    assert_apart_inside(&parts, space.bounds(), space);
    assert_apart_inside(&layout.fronts, layout.middle, space);
    assert!([0, layout.mats.len()].contains(&layout.fronts.len()));
    assert_easy_to_hit(&[places.buttons, places.hint], space);
    assert_easy_to_hit(layout.wait.as_slice(), space);
}

#[test]
fn any_number_of_seats_fits_every_screen_with_or_without_a_board() {
    for (space, large_print) in screens() {
        for (seats, board) in (1..=12).flat_map(|seats| [(seats, None), (seats, Some(1.1))]) {
            let bare = Wants {
                seats,
                board,
                ..plain(space, large_print)
            };
            let cards = Wants {
                zones: 1 + usize::from(seats % 2) * 2,
                hand: Held::Cards,
                piles: true,
                wait: true,
                ..bare
            };
            let tricks = Wants {
                zones: 2,
                piles: false,
                ..cards
            };
            let dice = Wants {
                zones: 1,
                hand: Held::Trinkets,
                piles: true,
                status: 70.0,
                dials: &|width| if width > 500.0 { 1 } else { 2 },
                ..bare
            };
            [bare, cards, tricks, dice].iter().for_each(assert_fits);
        }
    }
}

#[test]
fn a_board_takes_nearly_all_of_a_phones_shorter_side() {
    for (aspect, seats) in [(1.0, 2), (1.11, 2), (1.0, 4)] {
        for (width, height) in [
            (390.0, 796.0),
            (360.0, 690.0),
            (844.0, 346.0),
            (667.0, 331.0),
        ] {
            let space = Space::of(width, height);
            let wants = Wants {
                seats,
                board: Some(aspect),
                piles: seats == 4,
                ..plain(space, false)
            };
            let board = Layout::new(&wants).board;
            let share = (board.w / space.width).max(board.h / space.height);
            assert!(share > 0.96, "{share} of {space:?}");
        }
    }
}

#[test]
fn four_seats_are_at_the_corners_of_a_board_either_way_up() {
    for space in [Space::of(390.0, 796.0), Space::of(844.0, 346.0)] {
        let layout = Layout::new(&Wants {
            seats: 4,
            board: Some(1.0),
            ..plain(space, false)
        });
        let (x, y) = layout.board.centre();
        let corner = |mat: &Mat| (mat.plate.centre().0 < x, mat.plate.centre().1 < y);
        let left_and_top = [(true, false), (true, true), (false, true), (false, false)];
        assert_eq!(Vec::from_iter(layout.mats.iter().map(corner)), left_and_top);
    }
}

#[test]
fn a_long_status_gets_the_lines_that_it_needs() {
    for board in [None, Some(1.0)] {
        let wants = Wants {
            status: 90.0,
            board,
            ..plain(Space::of(390.0, 796.0), false)
        };
        assert!(wants.room_for_status(Layout::new(&wants).places.prompt) >= 90.0);
    }
}

#[test]
fn zones_share_their_room_without_touching() {
    let space = Space::of(390.0, 800.0);
    for (count, across) in [(1, 1.0), (3, 6.0), (9, 2.5), (2, 60.0), (40, 1.0)] {
        let need = |nth: usize| Need {
            across,
            down: if nth % 3 == 2 { across } else { 1.4 },
            wraps: nth % 3 != 2,
            caption: 40.0,
        };
        let needs: Vec<_> = (0..count).map(need).collect();
        for area in [
            Rect::new(5.0, 9.0, 350.0, 200.0),
            Rect::new(0.0, 0.0, 160.0, 60.0),
        ] {
            assert_apart_inside(&share(area, &needs, 60.0, 13.0), area, space);
        }
    }
}
