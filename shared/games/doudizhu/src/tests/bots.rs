use std::collections::BTreeMap;

use paizhuo_engine::testing::assert_first_bot_leads;
use paizhuo_engine::{Game, Json, Level, Rng, Seat, SeatView};
use paizhuo_pieces::cards::Counts;

use super::plays::random_hand;
use super::{Table, cards};
use crate::pattern::{Play, RANKING};
use crate::{Cards, Config, DouDizhu, Event, Kind, Pattern, Private, hints};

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
    let cycle = |hand, to_beat| {
        let hints = hints(cards(hand), Pattern::of(cards(to_beat)));
        Vec::from_iter(hints.iter().map(|it| it.counts().to_string())).join(" ")
    };
    assert_eq!(cycle("4466669KKA", "5"), "9 A K 6 6666");
    assert_eq!(cycle("377799KKKA", "4445"), "3777 3KKK");
    assert_eq!(cycle("34567QQ2", ""), "34567 QQ 2");
    assert_eq!(cycle("333345", ""), "333345 4 5 3333");
    assert_eq!(cycle("345", "2"), "");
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
    let (mut rng, config) = (Rng::from_number(1), Config::default());
    let kinds = [
        Kind::Single,
        Kind::PlaneWithSingles,
        Kind::Straight,
        Kind::FourWithPairs,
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
        public.evolve(rng.pick(&events).unwrap());
        (public.bombs, public.landlord) = (number, public.landlord.filter(|_| number % 9 > 0));
        assert!(public.stake(&config) >= 0);
        assert_eq!(pattern.arrange(hand).len(), usize::from(hand.len()));
        for hint in hints(hand, Some(pattern)) {
            assert!(hint.without(hand).is_empty());
        }
        let private = &Private { hand };
        let view = SeatView {
            config: &config,
            public: &public,
            seat,
            private,
        };
        let chosen = DouDizhu::levels()
            .iter()
            .map(|it| DouDizhu::bot(view, *it, &mut rng));
        for action in chosen.flatten().chain(DouDizhu::legal(view)) {
            assert_eq!(DouDizhu::predict(view, &action).len(), 1);
        }
    }
}
