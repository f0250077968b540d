//! The bots' manners and strength, hints, the arranged hand, and the lesson's deal.

use paizhuo_engine::testing::{assert_first_bot_leads, config};
use paizhuo_engine::{Actor, FixedDeal, Game, Json, Level, Opening, Rng, Seat, Setup, View};
use serde_json::json;

use super::{Round, action, cards, position, rank};
use crate::{
    Action, Cards, Config, Guandan, Kind, Rank, arrange, hints, lesson_deal, ranking, readings,
    rules,
};

const LONG: &str = "2C 2D 4C 4D 6C 6D 8C 8D TC TD QC QD";
const OTHER: &str = "2S 2H 4S 4H 6S 6H 8S 8H TS TH QS QH";

fn played(action: Action) -> Cards {
    match action {
        Action::PlayCards { cards, .. } => cards,
        _ => Cards::default(),
    }
}

#[test]
fn no_bot_beats_a_partner_but_to_go_out() {
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let round = position(
            ["KS 3S 5S", LONG, "AS R 9S 9D 9C 9H 3D", OTHER],
            &["KS", "pass"],
        );
        assert_eq!(round.bot(Seat(2), level, 1), action("pass"));
        let round = position(["KS 3S 5S", LONG, "AS", OTHER], &["KS", "pass"]);
        assert_eq!(played(round.bot(Seat(2), level, 1)), cards("AS"));
    }
}

#[test]
fn a_partner_with_one_card_is_fed_and_an_opponent_is_not() {
    let round = position(["3S 3D 5S 5D 9S 9D JS JD", LONG, "KS", OTHER], &[]);
    for level in [Level::Normal, Level::Hard] {
        assert_eq!(played(round.bot(Seat(0), level, 1)).len(), 1);
    }
    let round = position(["3S 5S 9S 9D JS", "KS", LONG, OTHER], &[]);
    assert_eq!(played(round.bot(Seat(0), Level::Normal, 1)), cards("9S 9D"));
}

#[test]
fn a_bomb_is_kept_until_an_opponent_is_nearly_out() {
    let own = "9S 9D 9C 9H 3S 5D JC KD";
    let early = position([&format!("R {LONG}"), own, OTHER, "3D"], &["R"]);
    assert_eq!(early.bot(Seat(1), Level::Normal, 1), action("pass"));
    let late = position(["R 3C", own, OTHER, LONG], &["R"]);
    assert_eq!(
        played(late.bot(Seat(1), Level::Normal, 1)),
        cards("9S 9D 9C 9H")
    );
}

#[test]
fn each_level_beats_the_one_below() {
    for (better, worse) in [(Level::Easy, Level::Random), (Level::Normal, Level::Easy)] {
        assert_first_bot_leads::<Guandan>(Config::default(), &[better, worse, better, worse], 240);
    }
}

#[test]
fn an_arranged_hand_is_all_of_its_cards_in_plays() {
    let kinds = |codes| {
        Vec::from_iter(
            arrange(cards(codes), rank("7"))
                .iter()
                .map(|it| it.0.kind()),
        )
    };
    let hand = "3S 4S 6S 7S 7H 9S 9D 9C 9H KS KD KC 2S 2D R";
    assert_eq!(
        kinds(hand),
        [
            Kind::StraightFlush,
            Kind::Bomb4,
            Kind::FullHouse,
            Kind::Single
        ]
    );

    let (mut rng, mut pack) = (Rng::from_number(1), Vec::from(Cards::DECK));
    for _ in 0..1500 {
        rng.shuffle(&mut pack);
        let level = Rank::at(rng.below(13) as u8);
        let wilds = ranking(level).wilds(Cards::DECK).lowest(rng.below(3) as u8);
        let hand = wilds.with(pack[..rng.below(26) as usize].iter().copied().collect());
        let mut left = hand;
        for (reading, play) in arrange(hand, level) {
            assert!(
                readings(play, level, None).contains(&reading),
                "{play:?} as {reading}"
            );
            assert!(play.without(left).is_empty(), "{hand:?}");
            left = left.without(play);
        }
        assert!(left.is_empty(), "{hand:?}");
    }
}

#[test]
fn every_hint_is_allowed() {
    let mut rng = Rng::from_number(1);
    for seed in 0..20 {
        let config = config::<Guandan>(&json!({"house_rules": {"level": "random"}}));
        let mut round = Round::dealt(config, &[], seed);
        while let Some(view) = round.first_due() {
            let (seat, hints) = (view.seat, hints(view));
            assert!(
                hints.iter().all(|hint| Guandan::check(view, hint).is_ok()),
                "{hints:?}"
            );
            round.watch(seat, rng.pick(&hints).unwrap());
        }
    }
}

/// The types that the first seat plays by the hints, if it leads with a wild in hand and goes out first.
fn lesson(deal: FixedDeal) -> Option<Vec<Kind>> {
    let rule = rules().remove(0);
    let rules = paizhuo_engine::load::<Guandan>(&rule.config_json).unwrap();
    let mut rng = Rng::from_number(0);
    let mut opening = Opening::drawn(rule.unnumbered(), &*rules, Setup::first(4), &mut rng);
    (opening.secret, opening.entropy) = (deal.secret, vec![Default::default(); 4]);
    let (mut round, _) = paizhuo_engine::Round::start(&*rules, &opening).unwrap();
    let see =
        |json: Json| View::<Guandan>::from_json(Config::default().into(), Some(Seat(0)), &json);
    let first = see(round.view(Some(Seat(0)))).unwrap();
    ranking(Rank::TWO)
        .wilds(first.due()?.private.hand)
        .iter()
        .next()?;
    let mut kinds = Vec::new();
    while round.outcome().is_none() {
        let Some(hint) = see(round.view(Some(Seat(0))))
            .unwrap()
            .due()
            .map(|view| hints(view)[0])
        else {
            let seat = round.owing().next().unwrap();
            let action = round
                .viewer(Some(seat))
                .bot(Level::Normal, &mut rng)
                .unwrap();
            round.act(seat, &action, Actor::Bot, None).unwrap();
            continue;
        };
        if let Action::PlayCards { reading, .. } = hint {
            kinds.extend(reading.map(crate::Reading::kind));
        }
        round
            .act(
                Seat(0),
                &paizhuo_engine::Action::encode(&hint),
                Actor::Player,
                None,
            )
            .unwrap();
    }
    let places = see(round.view(Some(Seat(0)))).unwrap().public.places;
    (places == [Seat(0), Seat(2)]).then_some(kinds)
}

#[test]
fn the_lesson_shows_the_main_types_and_ends_in_a_one_two() {
    let kinds = lesson(lesson_deal()).unwrap();
    for kind in [
        Kind::Single,
        Kind::Pair,
        Kind::FullHouse,
        Kind::Straight,
        Kind::Bomb4,
    ] {
        assert!(kinds.contains(&kind), "{kinds:?}");
    }
}
