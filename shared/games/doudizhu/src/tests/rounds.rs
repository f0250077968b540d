use std::collections::BTreeSet;
use std::sync::Arc;

use paizhuo_engine::{Game, Play, Seat, testing};
use serde_json::json;

use super::{Table, cards, plain};
use crate::{Action, Bidding, Cards, Cause, Config, DouDizhu, Logic, Rank, Refusal};

fn fresh() -> Table {
    Table::dealt(Config::default(), 1)
}

#[test]
fn a_three_or_the_third_answer_ends_the_bidding() {
    let first = fresh().view().seat;
    for (moves, places, bid) in [
        ("#3", 0, 3),
        ("#1 - -", 0, 1),
        ("#1 #2 #3", 2, 3),
        ("- - #1", 2, 1),
        ("#1 #2 -", 1, 2),
        ("#1 - #2", 2, 2),
    ] {
        let table = fresh().after(moves);
        let (public, landlord) = (table.public(), first.after(places, 3));
        assert_eq!(
            (public.landlord, public.bid),
            (Some(landlord), bid),
            "{moves}"
        );
        let (hand, kitty) = (table.view().private.hand, public.kitty);
        assert_eq!(table.view().seat, landlord);
        assert_eq!(public.seat(landlord).held, 20);
        assert_eq!((hand.len(), hand.without(kitty).len()), (20, 17));
    }
}

#[test]
fn logic_version_1_asks_again_until_two_seats_pass_on_a_bid() {
    let mut play = Play::<Logic<1>>::dealt(Config::default(), &[], 1);
    let first = play.owing()[0];
    for written in "- #1 - #2 - -".split(' ') {
        assert_eq!(play.state.public.landlord, None);
        play.act(play.owing()[0], &fresh().read(written)).unwrap();
    }
    let public = &play.state.public;
    assert_eq!((public.landlord, public.bid), (Some(first), 2));
}

#[test]
fn a_bid_must_rise_and_cards_must_wait() {
    let table = fresh().after("#2");
    for written in ["#0", "#1", "#2", "#4"] {
        assert_eq!(table.refusal(written), Some(Refusal::BadBid));
    }
    let legal = [Action::Bid { points: 3 }, Action::Pass {}];
    assert_eq!(DouDizhu::legal(table.view()), legal);
    let cards = table.view().private.hand.iter().take(1).collect();
    let early = DouDizhu::check(table.view(), &plain(cards));
    assert_eq!(early, Err(Refusal::StillBidding));
    assert!(table.public().kitty.is_empty());
    assert_eq!(table.after("#3").refusal("#3"), Some(Refusal::BiddingOver));
}

#[test]
fn three_passes_deal_again_and_after_three_such_deals_the_first_seat_must_bid() {
    let mut table = fresh();
    for _ in 0..3 {
        let before = table.0.state.private.clone();
        assert_eq!(table.timeout(), "-");
        table = table.after("- - -");
        assert_ne!(table.0.state.private, before);
    }
    assert_eq!(table.refusal("-"), Some(Refusal::MustBid));
    assert_eq!(table.timeout(), "#1");
    assert!(table.after("#1 - -").public().landlord.is_some());
}

#[test]
fn without_bidding_any_seat_may_be_the_landlord_at_one() {
    let config = Config {
        bidding: Bidding::None,
        ..Config::default()
    };
    let landlords = (0..20).map(|seed| {
        let table = Table::dealt(config.clone(), seed);
        let hands = table.0.state.private.iter().map(|seat| seat.hand);
        assert_eq!(hands.fold(Cards::default(), Cards::with), Cards::DECK);
        assert_eq!(table.public().bid, 1);
        table.public().landlord.unwrap()
    });
    assert_eq!(BTreeSet::from_iter(landlords).len(), 3);
}

#[test]
fn a_play_is_followed_by_its_own_type_or_a_bomb() {
    let table = Table::arranged(["5599993", "3445667777", "KBR"]);
    assert_eq!(table.refusal("-"), Some(Refusal::MustLead));
    let table = table.after("55");
    for (written, refusal) in [
        ("44", Some(Refusal::TooLow)),
        ("777", Some(Refusal::WrongType)),
        ("34", Some(Refusal::NotAPlay)),
        ("66", None),
        ("7777", None),
    ] {
        assert_eq!(table.refusal(written), refusal, "{written}");
    }
    let foreign = plain(cards("AA"));
    assert_eq!(
        DouDizhu::check(table.view(), &foreign),
        Err(Refusal::CardsNotHeld)
    );
    assert_eq!(
        table.after("7777 BR").refusal("9999"),
        Some(Refusal::TooLow)
    );
}

#[test]
fn any_suits_that_the_hand_holds_are_accepted() {
    let table = Table::arranged(["5553", "4", "6"]);
    let cards = table.view().private.hand.iter().skip(2).collect();
    let unlisted = plain(cards);
    assert!(!DouDizhu::legal(table.view()).contains(&unlisted));
    assert_eq!(DouDizhu::check(table.view(), &unlisted), Ok(()));
}

#[test]
fn after_two_passes_the_last_player_leads() {
    let table = Table::arranged(["35K", "46Q", "78J"]).after("3 - 7 - Q -");
    assert_eq!(table.public().to_beat.unwrap().seat, Seat(1));
    let table = table.after("-");
    assert_eq!((table.view().seat, table.public().to_beat), (Seat(1), None));
    let unseen = table.public().unseen(table.view().private.hand);
    let counter = String::from_iter(Rank::all().map(|rank| unseen.count(rank).to_string()));
    assert_eq!(counter, "334334444344411");
    let table = table.after("4");
    let shown = Vec::from_iter(table.public().seats.iter().map(|it| it.last.is_some()));
    assert_eq!(shown, [false, true, false]);
}

#[test]
fn the_stake_doubles_for_each_bomb_and_for_a_spring() {
    use Cause::*;
    for (hands, moves, causes, scores) in [
        (["3K", "45", "67"], "3 4 - K", &[Bid][..], [2, -1, -1]),
        (["34K", "5A", "67"], "3 5 - K A", &[Bid], [-2, 1, 1]),
        (["34", "56", "78"], "3 - - 4", &[Bid, Spring], [4, -2, -2]),
        (["33", "56", "78"], "33", &[Bid, Spring], [4, -2, -2]),
        (
            ["34", "56", "7"],
            "3 - 7",
            &[Bid, CounterSpring],
            [-4, 2, 2],
        ),
        (
            ["355554", "66667", "BR"],
            "3 - - 5555 6666 BR",
            &[Bid, Bomb, Bomb, Rocket],
            [-16, 8, 8],
        ),
        (["333345", "6", "7"], "333345", &[Bid, Spring], [4, -2, -2]),
    ] {
        let table = Table::arranged(hands).after(moves);
        let settlement = table.public().settlement.clone().unwrap();
        assert_eq!(
            Vec::from_iter(settlement.factors.iter().map(|it| it.cause)),
            causes
        );
        let outcome = table.0.outcome().unwrap();
        assert_eq!(outcome.scores, scores, "{moves}");
        let winners = Seat::all(3).filter(|seat| scores[seat.index()] > 0);
        assert_eq!(outcome.winners, Vec::from_iter(winners));
        assert_eq!(
            Vec::from_iter(settlement.hands.iter().map(|hand| hand.len())),
            Vec::from_iter(table.public().seats.iter().map(|it| it.held))
        );
    }
}

#[test]
fn the_numbers_come_from_the_config() {
    let config = json!({"base_points": 10, "bomb_multiplier": 3, "spring_multiplier": 4});
    let mut table = Table::arranged(["33334", "5", "6"]);
    table.0.config = Arc::new(testing::config::<DouDizhu>(&config));
    table.0.state.public.bid = 2;
    let table = table.after("3333 - -");
    assert_eq!(table.public().stake(&table.0.config), 60);
    assert_eq!(
        table.after("4").0.outcome().unwrap().scores,
        [480, -240, -240]
    );
}

#[test]
fn a_config_that_cannot_work_is_refused_with_its_key() {
    let faults = r#"
        bidding             | "grab"  | unknown variant
        base_points         | 0       | must be from 1 to 1000
        redeals             | 99      | must be from 0 to 10
        turn_seconds        | -1      | invalid value
        house_rules.jokers  | true    | unknown field
        house_rules.wild    | "7"     | invalid type
        house_rules.bidding | "grab"  | unknown variant
        house_rules.seats   | 4       | must be from 2 to 3
        house_rules.cap     | 2000000 | must be from 0 to 1000000
                            | []      | must be an object
    "#;
    testing::assert_refuses::<DouDizhu>(&json!({}), faults);
}
