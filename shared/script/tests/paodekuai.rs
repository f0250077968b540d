//! The rules of `game_logics/paodekuai.js`, and what it gives the search.

mod common;

use common::{Table, action, rules, starting_from};
use paizhuo_engine::{ActError, Action, Level, Rng, Seat};
use serde_json::{Value, json};

const SOURCE: &str = include_str!("../../../game_logics/paodekuai.js");
const RANKS: &str = "3456789TJQKA2";
const SUITS: [&str; 4] = ["♠", "♥", "♣", "♦"];

fn rank_of(letter: char) -> u64 {
    RANKS.find(letter).unwrap() as u64
}

fn id_of(card: u64) -> String {
    let rank = RANKS[card as usize / 4..][..1].replace('T', "10");
    rank + SUITS[card as usize % 4]
}

/// Hands are ranks, with T for the ten, and the rest of each 16 has been played. Seat 0 leads.
/// `flipped` names the house rules that are not at their defaults.
fn with_hands(hands: &[&str], flipped: &[&str]) -> Table {
    let mut house = json!({
        "must_beat": true, "guard_last": true, "three_aces": false,
        "four_with_three": false, "heart_ten": false, "lead": "winner",
    });
    for key in flipped {
        house[key] = (house[key] == false).into();
    }
    let dropped = ["A♠", "2♥", "2♣", "2♦"];
    let mut deck = Vec::from_iter((0..52).filter(|card| !dropped.contains(&&*id_of(*card))));
    let mut take = |letter| {
        let place = deck.iter().position(|card| card / 4 == rank_of(letter));
        deck.remove(place.unwrap())
    };
    let mut hands = Vec::from_iter(
        hands
            .iter()
            .map(|it| Vec::from_iter(it.chars().map(&mut take))),
    );
    hands.iter_mut().for_each(|hand| hand.sort_unstable());
    let played = hands
        .iter()
        .map(|hand| Vec::from_iter(deck.drain(..16 - hand.len())));
    let seats = hands.len();
    let state = json!({
        "rules": house, "played": Vec::from_iter(played), "hands": hands, "turn": 0, "best": null,
        "shown": vec![Value::Null; seats], "bombs": vec![0; seats], "unbeaten": vec![json!([]); seats],
    });
    let rules = rules(&starting_from(SOURCE, &state), json!({}));
    Table::deal(&*rules, seats as u8, 0)
}

fn mover(table: &Table) -> Seat {
    table.round.owing().next().unwrap()
}

fn hand(table: &Table, seat: Seat) -> Vec<u64> {
    serde_json::from_value(table.state()["hands"][seat.index()].take()).unwrap()
}

fn playing(cards: impl IntoIterator<Item = u64>) -> Action {
    action(
        "play",
        json!({"cards": Vec::from_iter(cards.into_iter().map(id_of))}),
    )
}

/// The seat to move plays these ranks, or passes with a dash.
fn attempt(table: &mut Table, ranks: &str) -> Result<(), ActError> {
    let (seat, mut hand) = (mover(table), hand(table, mover(table)));
    if ranks == "-" {
        return table.act(seat.0, &action("pass", json!({})));
    }
    let cards = ranks.chars().map(|letter| {
        let place = hand.iter().rposition(|card| card / 4 == rank_of(letter));
        hand.remove(place.unwrap())
    });
    table.act(seat.0, &playing(cards))
}

fn after(table: &Table, plays: &str) -> Table {
    let mut table = table.clone();
    for ranks in plays.split_whitespace() {
        attempt(&mut table, ranks).unwrap_or_else(|error| panic!("{ranks}: {error}"));
    }
    table
}

fn assert_refused(table: &Table, ranks: &str, words: &str) {
    match attempt(&mut table.clone(), ranks) {
        Err(ActError::Illegal(refusal)) => assert!(refusal.message.contains(words), "{refusal}"),
        other => panic!("{ranks}: {other:?}"),
    }
}

fn scores(table: &Table) -> &[i64] {
    &table.round.outcome().unwrap().scores
}

#[test]
fn three_hands_use_a_deck_with_one_two_and_three_aces_and_the_spade_three_leads() {
    let rules = rules(SOURCE, json!({}));
    for seed in 0..5 {
        let table = Table::deal(&*rules, 3, seed);
        assert_eq!(id_of(hand(&table, mover(&table))[0]), "3♠");
        let mut cards = Vec::from_iter(Seat::all(3).flat_map(|seat| hand(&table, seat)));
        cards.sort_unstable();
        let ranks = cards
            .iter()
            .map(|card| RANKS.as_bytes()[*card as usize / 4] as char);
        let deck = "3333444455556666777788889999TTTTJJJJQQQQKKKKAAA2";
        assert_eq!(String::from_iter(ranks), deck);
    }
}

#[test]
fn each_combination_is_read_as_its_kind() {
    let table = with_hands(&["3334445566667JQK", "88"], &["four_with_three"]);
    for (ranks, kind) in [
        ("J", "single"),
        ("55", "pair"),
        ("34567", "run"),
        ("3344", "pairs"),
        ("33445566", "pairs"),
        ("333JK", "triple"),
        ("44455", "triple"),
        ("33344455JQ", "plane"),
        ("66663JK", "four"),
        ("6666", "bomb"),
    ] {
        assert_eq!(
            after(&table, ranks).state()["best"]["kind"],
            kind,
            "{ranks}"
        );
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let table = with_hands(&["33345555699JQKA2", "4466677788TTTT"], &[]);
    assert_refused(&table, "3456", "five cards or more");
    assert_refused(&table, "JQKA2", "A 2 cannot");
    assert_refused(&table, "3334", "Add 1 more");
    assert_refused(&table, "3399", "no combination");
    assert_refused(&table, "5555346", "no combination");
    assert_refused(&after(&table, "55"), "44", "must beat the 5");
    assert_refused(&after(&table, "55"), "7788", "higher pair, or a bomb");
    assert_refused(&after(&table, "5555"), "88", "higher bomb");

    let mut table = after(&table, "3");
    let on_the_table = table.state()["shown"][0][0].as_u64().unwrap();
    let error = table.act(1, &playing([on_the_table])).unwrap_err();
    assert!(error.to_string().contains("your own hand"), "{error}");
}

#[test]
fn a_chain_is_beaten_only_by_one_as_long_and_a_triple_whatever_its_wings() {
    let table = with_hands(&["33345678A2", "445556789T"], &[]);
    assert_refused(&after(&table, "34567"), "456789", "run of 5 cards");
    assert_eq!(after(&table, "34567 6789T").state()["best"]["seat"], 1);
    assert_eq!(after(&table, "333A2 55544").state()["best"]["seat"], 1);
}

#[test]
fn only_the_last_play_may_be_short_of_wings() {
    let table = with_hands(&["333456", "7778"], &[]);
    assert_eq!(scores(&after(&table, "33345 7778")), [0, 0]);
    assert_refused(&after(&table, "33345"), "777", "Add 2 more");
    let table = with_hands(&["3334445", "789"], &[]);
    assert_eq!(scores(&after(&table, "3334445")), [3, -3]);
}

#[test]
fn a_play_must_be_beaten_even_with_a_bomb_unless_the_house_says_otherwise() {
    let hands = ["K34", "55556", "789"];
    assert_refused(&after(&with_hands(&hands, &[]), "K"), "-", "not one of");
    let table = after(&with_hands(&hands, &["must_beat"]), "K - -");
    assert_eq!(mover(&table), Seat(0));
    assert_refused(&table, "-", "not one of");
}

#[test]
fn a_single_before_a_last_card_is_the_highest() {
    let hands = ["3559", "8", "TJ"];
    assert_refused(&with_hands(&hands, &[]), "3", "your highest");
    assert_eq!(
        scores(&after(&with_hands(&hands, &["guard_last"]), "3 8")),
        [-3, 5, -2]
    );
    assert_eq!(
        mover(&after(&with_hands(&hands, &[]), "55 - - 9 - J")),
        Seat(0)
    );
}

#[test]
fn three_aces_are_the_highest_bomb_only_by_house_rule() {
    let hands = ["KKKK34", "AAA56"];
    assert_refused(
        &after(&with_hands(&hands, &[]), "KKKK"),
        "AAA",
        "not one of",
    );
    let table = after(&with_hands(&hands, &["three_aces"]), "KKKK AAA -");
    assert_eq!(table.state()["bombs"], json!([0, 1]));
}

#[test]
fn a_last_card_is_free_and_a_shut_out_and_the_ten_of_hearts_double() {
    let hands = ["TT", "3", "445566778899JJQQ"];
    assert_eq!(scores(&after(&with_hands(&hands, &[]), "TT")), [32, 0, -32]);
    let table = with_hands(&hands, &["heart_ten"]);
    assert_eq!(scores(&after(&table, "TT")), [64, 0, -64]);
    let table = with_hands(&["2", "TT", "345"], &["heart_ten"]);
    assert_eq!(scores(&after(&table, "2")), [7, -4, -3]);
}

#[test]
fn only_the_bomb_that_takes_a_trick_is_paid_for() {
    let table = with_hands(&["333378", "44449", "TJQ"], &[]);
    assert_eq!(scores(&after(&table, "3333 4444 - - 9")), [-12, 25, -13]);
    let table = with_hands(&["3333", "45"], &[]);
    assert_eq!(scores(&after(&table, "3333")), [12, -12]);
}

#[test]
fn the_examples_have_every_shape_and_rank_that_any_selection_has() {
    let start = with_hands(&["334455KKK78", "66677899"], &["must_beat"]);
    for lead in ["K - 3 9 -", "3", "33", "3344", "KKK33"] {
        let table = after(&start, lead);
        let (seat, hand) = (mover(&table), hand(&table, mover(&table)));
        let shapes = |actions: Vec<Action>| {
            let mut shapes = Vec::new();
            for play in actions.iter().filter(|it| it.action_type == "play") {
                let mut table = table.clone();
                if table.act(seat.0, play).is_ok() {
                    shapes.push(table.state()["best"].to_string());
                }
            }
            shapes.sort();
            shapes
        };
        let chosen = |bits: u32| {
            (0..)
                .zip(&hand)
                .filter(move |(place, _)| bits >> place & 1 == 1)
        };
        let selections =
            (1..1 << hand.len()).map(|bits| playing(chosen(bits).map(|(_, card)| *card)));
        let mut possible = shapes(selections.collect());
        possible.dedup();
        assert_eq!(
            shapes(table.round.legal(Some(seat))),
            possible,
            "after {lead}"
        );
    }
}

#[test]
fn a_view_tells_nothing_of_the_other_hands() {
    let one = after(&with_hands(&["345", "67", "89"], &[]), "3");
    let other = after(&with_hands(&["345", "89", "67"], &[]), "3");
    assert_eq!(one.view(Some(0)), other.view(Some(0)));
    assert_eq!(one.view(None), other.view(None));
}

#[test]
fn the_winner_leads_the_next_round_unless_the_house_gives_that_to_the_spade_three() {
    let won = after(&with_hands(&["34", "5", "67"], &["guard_last"]), "3 5");
    for lead in ["winner", "spade_three"] {
        let rules = rules(SOURCE, json!({"house_rules": {"lead": lead}}));
        let tells_of_winner = rules.chapters().unwrap().as_str().contains("last winner");
        assert_eq!(tells_of_winner, lead == "winner");
        for seed in 0..6 {
            let next = Table::deal_carrying(&*rules, 3, seed, won.round.carry());
            let has_spade_three = Seat::all(3).find(|seat| hand(&next, *seat)[0] == 0);
            let leader = if lead == "winner" {
                Some(Seat(1))
            } else {
                has_spade_three
            };
            assert_eq!(Some(mover(&next)), leader);
        }
    }
}

#[test]
fn the_search_remembers_what_a_player_could_not_beat() {
    // The other hand has nothing above a nine, so the ten and the jack both hold the lead.
    let table = after(&with_hands(&["39TJ", "45678"], &[]), "9 -");
    for seed in 0..5 {
        let viewer = table.round.viewer(Some(Seat(0)));
        let chosen = viewer
            .bot(Level::Normal, &mut Rng::from_number(seed))
            .unwrap();
        assert!(!chosen.action_data.as_str().contains('3'), "{chosen:?}");
    }
}

#[test]
fn the_easiest_search_wins_more_than_its_share_against_chance() {
    let (rules, mut rng) = (rules(SOURCE, json!({})), Rng::from_number(1));
    let mut total = 0;
    for seed in 0..20 {
        let mut table = Table::deal(&*rules, 2 + seed as u8 % 2, seed);
        table.play_out(&[Level::Easy, Level::Random, Level::Random], &mut rng);
        assert_eq!(scores(&table).iter().sum::<i64>(), 0);
        total += i32::from(table.round.outcome().unwrap().winners == [Seat(0)]);
    }
    assert!(total >= 12, "{total} of 20");
}
