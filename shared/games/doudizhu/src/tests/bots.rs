use std::collections::BTreeMap;

use paizhuo_engine::testing::assert_first_bot_leads;
use paizhuo_engine::{Game, Json, Level, Rng, Seat, SeatView};
use paizhuo_pieces::cards::Counts;

use super::plays::random_hand;
use super::{Table, house};
use crate::pattern::RANKING;
use crate::{
    Cards, Config, DouDizhu, Event, Kind, Pattern, Play, Private, Rank, hints, only_play_with,
};

#[test]
fn a_split_is_the_whole_hand_in_true_plays() {
    let mut rng = Rng::from_number(1);
    for _ in 0..300 {
        let hand = random_hand(20, &mut rng).counts();
        let plays = RANKING.split(hand).plays;
        assert_eq!(
            plays.iter().fold(Counts::NONE, |all, it| all + it.cards),
            hand
        );
        for play in plays {
            assert_eq!(Pattern::of_counts(play.cards), Some(play.pattern), "{hand}");
        }
    }
}

#[test]
fn a_split_has_the_fewest_plays_that_keep_bombs_whole() {
    let ranks = |hand: &str| {
        let plays: Vec<Play> = RANKING.split(hand.parse().unwrap()).plays;
        let mut ranks = Vec::from_iter(plays.iter().map(|play| play.cards.to_string()));
        ranks.sort();
        ranks.join(" ")
    };
    assert_eq!(ranks("3455667789"), "34567 56789");
    assert_eq!(ranks("34567999JJ2"), "2 34567 999JJ");
    assert_eq!(ranks("33344499"), "33344499");
    assert_eq!(ranks("3455556BR"), "3 4 5555 6 BR");

    fn fewest(hand: Counts, known: &mut BTreeMap<Counts, usize>) -> usize {
        if let Some(fewest) = known.get(&hand) {
            return *fewest;
        }
        let rests = RANKING
            .plays::<Kind>(hand, None)
            .into_iter()
            .map(|play| hand - play.cards);
        let least = rests.map(|rest| 1 + fewest(rest, known)).min().unwrap_or(0);
        known.insert(hand, least);
        least
    }
    let mut rng = Rng::from_number(2);
    for _ in 0..300 {
        let hand = random_hand(14, &mut rng).counts();
        if hand.at_least(4).is_empty() && !hand.has_both_jokers() {
            assert_eq!(
                RANKING.split::<Kind>(hand).plays.len(),
                fewest(hand, &mut BTreeMap::new()),
                "{hand}"
            );
        }
    }
}

#[test]
fn hints_go_from_loose_cards_to_bombs() {
    let cycle = |hand, to_beat: &str| match to_beat {
        "" => Table::arranged([hand, "B", "R"]).hints(),
        _ => (Table::arranged([&format!("{to_beat}B"), hand, "R"]).after(to_beat)).hints(),
    };
    assert_eq!(cycle("4466669KKA", "5"), "9 A K 6 6666");
    assert_eq!(cycle("377799KKKA", "4445"), "3777 3KKK");
    assert_eq!(cycle("34567QQ2", ""), "34567 QQ 2");
    assert_eq!(cycle("333345", ""), "333345 4 5 3333");
    assert_eq!(cycle("345", "2"), "");
}

#[test]
fn one_tap_completes_the_only_play_that_a_card_fits() {
    let facing = |lead: &str, hand| Table::arranged([&format!("{lead}B"), hand, "R"]).after(lead);
    let table = facing("88", "55999JKKKK");
    let tapped = ["5", "9", "J", "K"].map(|rank| table.tapped(rank));
    assert_eq!(tapped, ["", "99", "", ""]);
    let table = facing("34567", "4566789");
    let tapped = ["4", "6", "9"].map(|rank| table.tapped(rank));
    assert_eq!(tapped, ["45678", "", "56789"]);
    assert_eq!(facing("2", "5555").tapped("5"), "5555");
    assert_eq!(Table::arranged(["55", "6", "7"]).tapped("5"), "");
}

#[test]
fn normal_beats_its_partner_only_with_cause() {
    let reply = |hands, moves| Table::arranged(hands).after(moves).bot(Level::Normal);
    let landlord = "3445588TTK";
    assert_eq!(reply([landlord, "67799Q", "3566A2"], "3 Q"), "-");
    assert_eq!(reply([landlord, "46677K", "35JJJJ"], "44 77"), "-");
    // It goes out, at once or after a card that nobody can beat.
    assert_eq!(reply([landlord, "67799Q", "A"], "3 Q"), "A");
    assert_eq!(reply([landlord, "67799Q", "66R"], "3 Q"), "R");
    // The landlord is next, with one card.
    assert_eq!(reply(["3K", "67799Q", "3589A"], "3 6"), "A");
}

#[test]
fn normal_leads_with_the_other_hands_in_mind() {
    let lead = |hands, moves| Table::arranged(hands).after(moves).bot(Level::Normal);
    assert_eq!(lead(["3599", "K", "4466"], ""), "99");
    assert_eq!(lead(["359", "K", "4466"], ""), "9");
    assert_eq!(lead(["3445588", "667799A", "K"], "3 A - -"), "6");
}

#[test]
fn a_time_out_wins_or_passes_or_leads_low() {
    let table = || Table::arranged(["3349K", "5A", "66"]);
    assert_eq!(table().timeout(), "33");
    assert_eq!(table().after("4").timeout(), "-");
    assert_eq!(table().after("33 -").timeout(), "66");
}

#[test]
fn each_level_beats_the_one_below() {
    for (better, worse) in [(Level::Easy, Level::Random), (Level::Normal, Level::Easy)] {
        assert_first_bot_leads::<DouDizhu>(Config::default(), &[better, worse, worse], 900);
    }
}

#[test]
fn a_view_that_no_round_could_make_causes_no_panic() {
    let (mut rng, config) = (
        Rng::from_number(1),
        house(serde_json::json!({"open_hand": true})),
    );
    let kinds = [
        Kind::Single,
        Kind::PlaneWithSingles,
        Kind::Straight,
        Kind::FourWithPairs,
        Kind::MixedBomb,
        Kind::Rocket,
    ];
    let mut public = Table::arranged(["3", "4", "5"]).public().clone();
    for number in 0..=u8::MAX {
        let kind = rng.pick(&kinds).unwrap();
        let rank = rng.pick(&["3", "A", "R"]).unwrap();
        let length = rng.pick(&[0, 1, 2, 16, 255]).unwrap();
        let pattern = serde_json::json!({"kind": kind, "length": length, "rank": rank});
        let pattern: Pattern = Json::of(&pattern).parse().unwrap();
        let hand = match number {
            0 => Cards::DECK,
            _ => random_hand(usize::from(number % 24), &mut rng),
        };
        let seat = Seat(*rng.pick(&[0, 1, 255]).unwrap());
        let events = [
            Event::Played {
                seat,
                cards: hand,
                pattern,
                stands_for: None,
            },
            Event::Called { seat },
            Event::Robbed { seat },
            Event::Sealed { seat },
            Event::Doubled {
                factors: vec![number; usize::from(number % 5)],
            },
            Event::HandOpened { seat, cards: hand },
            Event::WildDrawn {
                rank: Rank::at(number % 16),
            },
            Event::Bid {
                seat,
                points: number,
            },
            Event::Passed { seat },
            Event::LandlordChosen {
                seat,
                bid: number,
                kitty: hand,
            },
        ];
        public.evolve(&config, rng.pick(&events).unwrap());
        (public.seats).resize(usize::from(number / 8 % 5), Default::default());
        (public.bombs, public.landlord) = (number, public.landlord.filter(|_| number % 9 > 0));
        assert!(public.stake(&config) >= 0);
        assert_eq!(pattern.arrange(hand).len(), usize::from(hand.len()));
        let private = &Private { hand, factor: None };
        let view = SeatView {
            config: &config,
            public: &public,
            seat,
            private,
        };
        for hint in hints(view) {
            assert_eq!(DouDizhu::predict(view, &hint).len(), 1);
        }
        for card in hand.lowest(1).iter() {
            assert!(only_play_with(view, card).is_none_or(|cards| cards.contains(card)));
        }
        let chosen = DouDizhu::levels()
            .iter()
            .map(|it| DouDizhu::bot(view, *it, &mut rng));
        for action in chosen.flatten().chain(DouDizhu::legal(view)) {
            assert_eq!(DouDizhu::predict(view, &action).len(), 1);
        }
    }
}
