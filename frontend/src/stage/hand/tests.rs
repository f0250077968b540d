use paizhuo_shared::engine::Action;
use paizhuo_shared::pieces::cards::{Card, Cards, Order};

use super::*;
use crate::stage::fit::{assert_apart_inside, screens};
use crate::stage::pointer::swept;
use crate::stage::{Space, shedding};

const FAN: Fan = Fan {
    widest: 80.0,
    enough: 70.0,
    most_rows: 3,
};
const TILES: Abreast = Abreast {
    widest: 52.0,
    enough: 36.0,
    aspect: (1.3, 1.4),
    row_gap: 6.0,
    length: 0.0,
};

/// Twenty-seven cards from two decks.
const GUANDAN: &str =
    "3S 3S 3H 4D 5C 5C 6H 7S 7H 7H 8D 9S 9C TS TH JD JD QS KH KC KC AS 2H 2H B R R";

fn read(codes: &str) -> Vec<Card> {
    codes.split(' ').map(|code| code.parse().unwrap()).collect()
}

fn hand(codes: &str) -> Hand<Card> {
    shedding::hand(Cards::<2>::from_iter(read(codes)), Order::TWO_HIGH)
}

fn holder<S>(space: Space, spread: S) -> Holder<S> {
    let share = if space.is_landscape() { 0.4 } else { 0.34 };
    Holder {
        area: space
            .bounds()
            .inset(5.0)
            .cut_bottom(space.height * share, 0.0),
        lift: 12.0,
        spread,
        source: Rect::default(),
    }
}

fn phone<S>(spread: S) -> Holder<S> {
    holder(Space::of(390.0, 790.0), spread)
}

fn laid(
    hand: &Hand<Card>,
    holder: &Holder<impl Spread>,
    selection: &[u32],
    pick: &Pick,
) -> Picture {
    let mut picture = Picture::default();
    hand.lay(&mut picture, holder, selection, |_, _| Treatment {
        pick: pick.clone(),
        ..Treatment::default()
    });
    picture
}

fn keys<'a>(twins: impl IntoIterator<Item = &'a Control>) -> String {
    Vec::from_iter(twins.into_iter().map(|twin| twin.key.as_str())).join(" ")
}

fn selected(hand: &Hand<Card>, selection: &[u32]) -> String {
    let picture = laid(hand, &phone(FAN), selection, &Pick::Among);
    keys(picture.overlay.twins.iter().filter(|twin| twin.selected))
}

fn rows(places: &[Rect]) -> usize {
    places.chunk_by(|one, next| one.y == next.y).count()
}

#[test]
fn cards_are_sorted_by_the_game_s_order_with_copies_side_by_side() {
    let cards = Cards::<2>::from_iter(read("2S 7H AS 7H B 7S"));
    let hand = shedding::hand(cards, Order::ACE_HIGH.raised("7".parse().unwrap()));
    let picture = laid(&hand, &phone(FAN), &[], &Pick::Nothing);
    assert_eq!(keys(&picture.overlay.twins), "B-0 7H-0 7H-1 7S-0 AS-0 2S-0");
}

#[test]
fn either_of_two_equal_cards_is_picked_by_itself() {
    let hand = hand("5C 5C 9S");
    let resting = laid(&hand, &phone(FAN), &[], &Pick::Among);
    let Some(Intent::Toggle(second)) = resting.overlay.twins[2].intent else {
        panic!("it cannot be picked");
    };
    assert_eq!(selected(&hand, &[second]), "5C-1");
    assert_eq!(
        Vec::from_iter(hand.picked(&[second])),
        [(read("5C")[0], second)]
    );
    assert_eq!(
        selected(&hand, &Hand::selection(&read("5C 5C"))),
        "5C-0 5C-1"
    );

    let risen = laid(&hand, &phone(FAN), &[second], &Pick::Among);
    let rise = |index: usize| resting.sprites[index].rect.y - risen.sprites[index].rect.y;
    assert_eq!([1, 2].map(|index| rise(index).round()), [0.0, 12.0]);
    assert_eq!(risen.overlay.twins[2].rect, resting.overlay.twins[2].rect);
}

#[test]
fn a_sweep_picks_what_it_crosses_and_another_lets_go() {
    let hand = hand(GUANDAN);
    let twins = laid(&hand, &phone(FAN), &[], &Pick::Among).overlay.twins;
    let sweep = |before: &[u32], from: usize, to: usize| {
        swept(&twins, from, twins[to].rect.centred(0.0, 0.0), before).0
    };
    let five = sweep(&[], 4, 0);
    assert_eq!(selected(&hand, &five), "R-0 R-1 B-0 2H-0 2H-1");
    assert_eq!(selected(&hand, &sweep(&five, 1, 3)), "R-0 2H-1");
    // Nine cards make a row.
    assert_eq!(selected(&hand, &sweep(&[], 7, 10)), "KC-1 KH-0 QS-0 JD-0");
}

#[test]
fn a_sweep_over_a_straight_leaves_its_doubles() {
    let hand = hand("3S 4S 5S 5S 6S 7S 7H");
    let all = Vec::from_iter(hand.held.iter().map(|held| held.1));
    let tidy =
        |swept: &[u32]| shedding::tidy(&hand, swept.to_vec(), |cards: Cards<2>| cards.len() == 5);
    assert_eq!(selected(&hand, &tidy(&all)), "7S-0 6S-0 5S-1 4S-0 3S-0");
    assert_eq!(tidy(&all[..3]), all[..3]);
}

#[test]
fn a_tile_is_selected_by_one_tap_and_played_by_the_next_unless_it_is_barred() {
    let (hand, holder) = (hand("5C 5C"), phone(TILES));
    let discard = Intent::Act(Action::encode(
        &paizhuo_shared::games::doudizhu::Action::Pass {},
    ));
    let pick = Pick::Alone(discard.clone());
    let tap = laid(&hand, &holder, &[], &pick).overlay.twins[1]
        .intent
        .clone();
    let Some(Intent::Select(selection)) = tap else {
        panic!("{tap:?}");
    };
    let twins = laid(&hand, &holder, &selection, &pick).overlay.twins;
    assert!(matches!(twins[0].intent, Some(Intent::Select(_))));
    assert_eq!(twins[1].intent, Some(discard));

    let excuse = t("不行", "No");
    let barred = &laid(&hand, &holder, &selection, &Pick::Barred(excuse))
        .overlay
        .twins[1];
    assert_eq!(
        (&barred.intent, barred.excuse, barred.selected),
        (&None, Some(excuse), false)
    );
}

#[test]
fn a_hand_wraps_only_when_it_is_too_long() {
    assert_eq!(
        [8, 27].map(|count| rows(&phone(FAN).places(&[count]))),
        [1, 3]
    );
    assert_eq!(
        [4, 13].map(|count| rows(&phone(TILES).places(&[count, 1]))),
        [1, 2]
    );
    assert_eq!(
        rows(&holder(Space::of(844.0, 340.0), TILES).places(&[13, 1])),
        1
    );
    assert_eq!(
        (phone(FAN).places(&[0]), phone(TILES).places(&[])),
        (vec![], vec![])
    );
}

#[test]
fn twenty_seven_cards_or_fourteen_tiles_can_each_be_hit_on_any_screen() {
    fn check(hand: &Hand<Card>, holder: &Holder<impl Spread>, space: Space) {
        let twins = laid(hand, holder, &[], &Pick::Among).overlay.twins;
        let targets = Vec::from_iter(twins.iter().map(|twin| twin.rect));
        assert_eq!(targets.len(), hand.held.len());
        let room = holder.area.joined(holder.area.moved(0.0, -holder.lift));
        assert_apart_inside(&targets, room, space);
        for target in targets {
            let side = target.w.min(target.h) * space.scale;
            assert!(side >= 20.0, "{target:?} in {space:?}");
        }
    }
    let tiles = read(GUANDAN);
    let (cards, tiles) = (hand(GUANDAN), Hand::grouped([&tiles[..13], &tiles[13..14]]));
    for (space, _) in screens() {
        check(&cards, &holder(space, FAN), space);
        check(&tiles, &holder(space, TILES), space);
    }
}
