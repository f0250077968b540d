//! `game_logics/four_color_card.js`, checked against the built-in game.

mod common;

use std::collections::BTreeSet;
use std::sync::Arc;

use common::{Table, action, lenient, rules};
use paizhuo_engine::{ActError, Action, Game, Json, Level, Rng, Rules, Seat, StepKind, load};
use paizhuo_four_color::{Card, Event, FourColor, GroupKind};
use paizhuo_script::{Script, Source};
use serde_json::{Value, json};

const SOURCE: &str = include_str!("../../../game_logics/four_color_card.js");

/// The file, with its chance in the test's hands: the carry gives the order of the `deck` and the seat
/// that flips, beside the `real` carry. Its `position`, if it has one, replaces parts of the deal.
fn arranged(source: &str) -> String {
    let setup = "export function setup({ config, carry: { deck, flipper, real, position } }) {
      const find = (cards, code) => cards.splice(cards.findIndex((id) => id.startsWith(code)), 1)[0];
      const shuffle = (cards) => {
        if (deck && deck.length !== cards.length) throw new Error('the decks differ');
        return deck ? deck.map((code) => find(cards, code)) : cards;
      };
      return { ...dealt({ config, carry: real, random: { shuffle, int: () => flipper ?? 0 } }), ...position };
    }";
    source.replace("export function setup(", "function dealt(") + setup
}

fn standard() -> Value {
    paizhuo_four_color::rules()[0].config_json.parse().unwrap()
}

fn putian() -> Value {
    paizhuo_four_color::rules()[1].config_json.parse().unwrap()
}

/// Few faces and many copies make kans, yus and rival claims common, and no number is the usual one.
fn crowded() -> Value {
    let mut config = standard();
    config["setup"]["initial_cards"] = json!({"dealer": 12, "others": 11});
    config["house_rules"]["others_claim_first"] = true.into();
    config["house_rules"]["dealer_after_small_win"] = "opposite_flips".into();
    let data = &mut config["custom_data"];
    data["deck_definition"]["suits"] = json!(["yellow", "green", "white"]);
    data["deck_definition"]["ranks"] = json!(["将", "士", "卒"]);
    data["deck_definition"]["copies"] = 7.into();
    data["meld_definitions"] = json!({
        "kan": {"points": 4}, "yu": {"points": 11}, "kai": {"points": 7},
        "peng": {"points": 5}, "chi": {"points": 2}, "pair": {"points": 1},
    });
    data["chi_patterns"] = json!([
        {"type": "sequence", "ranks": ["将", "士"], "points": 3}, {"type": "soldier_diff_3"},
        {"type": "single_jiang", "points": 1}, {"type": "single_jin_tiao", "points": 4},
    ]);
    data["scoring_rules"] = json!({
        "base_points": 5, "jin_tiao_kan_multiplier": 2, "jin_tiao_yu_multiplier": 5,
        "da_hu_multiplier": 3, "liuju_deck_limit": 20,
    });
    data["action_priorities"] = json!(["hu", "peng", "chi", "kai"]);
    config
}

/// The script's table with the cards that the built-in game has dealt.
fn same_deal(script: &dyn Rules, built_in: &Table) -> Table {
    let (mut hands, mut deck, mut chosen) = (Vec::new(), Vec::new(), None);
    for told in &built_in.log[0].events {
        match told.event.parse().unwrap() {
            Event::DealerChosen {
                dealer,
                card,
                flipper,
            } => chosen = Some((dealer, card, flipper)),
            Event::HandDealt { cards } => hands.push(cards),
            Event::StockLaid { cards } => deck = cards,
            _ => {}
        }
    }
    let (dealer, shown, flipper) = chosen.unwrap();
    hands[dealer.index()].sort_by_key(|card| *card == shown);
    hands.rotate_left(dealer.index());
    deck.extend(hands.into_iter().rev().flatten());
    let carry = json!({"deck": deck, "flipper": flipper, "real": built_in.opening.setup.carry});
    Table::deal_carrying(script, 4, 0, Json::of(&carry))
}

/// An action of either game, in words that they share: its type and the faces from the hand.
fn words(action: &Action) -> String {
    let data: Value = action.action_data.parse().unwrap();
    let cards = data["cards"].as_array().or(data["using"].as_array());
    let faces = cards
        .into_iter()
        .flatten()
        .map(|card| &card.as_str().unwrap()[..2]);
    let kind = action.action_type.trim_end_matches("_cards");
    format!("{kind} {}", Vec::from_iter(faces).join(" "))
        .trim()
        .to_owned()
}

fn choices(table: &Table, seat: Seat) -> BTreeSet<String> {
    table.round.legal(Some(seat)).iter().map(words).collect()
}

fn take(table: &mut Table, seat: Seat, wanted: &str) {
    let legal = table.round.legal(Some(seat));
    let found = legal.iter().find(|action| words(action) == wanted);
    table.act(seat.0, found.expect(wanted)).unwrap();
}

/// Plays a table's rounds in both games at once, with the built-in bots. Returns what came up.
fn play_both(config: &Value, rounds: u64) -> BTreeSet<String> {
    let built_in = load::<FourColor>(&Json::of(config)).unwrap();
    let script = rules(&arranged(SOURCE), config.clone());
    let (mut rng, mut carry, mut seen) = (Rng::from_number(1), Json::null(), BTreeSet::new());
    let window = |table: &Table| table.round.timer().filter(|it| it.kind == StepKind::Window);
    for seed in 0..rounds {
        let mut theirs = Table::deal_carrying(&*built_in, 4, seed, carry);
        let mut ours = same_deal(&*script, &theirs);
        let bots = [[Level::Normal, Level::Easy], [Level::Random; 2]][usize::from(seed % 6 == 5)];
        while theirs.round.outcome().is_none() {
            assert_eq!(window(&ours), window(&theirs), "round {seed}");
            for seat in Seat::all(4) {
                assert_eq!(choices(&ours, seat), choices(&theirs, seat), "round {seed}");
            }
            let Some(seat) = theirs.round.owing().next() else {
                theirs.round.close().unwrap();
                ours.round.close().unwrap();
                continue;
            };
            let viewer = theirs.round.viewer(Some(seat));
            let chosen = viewer.bot(bots[seat.index() % 2], &mut rng).unwrap();
            theirs.act(seat.0, &chosen).unwrap();
            take(&mut ours, seat, &words(&chosen));
            seen.insert(chosen.action_type);
        }
        assert_eq!(ours.round.outcome(), theirs.round.outcome(), "round {seed}");
        carry = theirs.round.carry();
        assert_eq!(ours.round.carry().as_str(), carry.as_str(), "round {seed}");
        let state = ours.state();
        let melds = state["melds"].as_array().unwrap().iter();
        let melds = melds.flat_map(|melds| melds.as_array().unwrap());
        seen.extend(melds.map(|meld| meld["kind"].as_str().unwrap().to_owned()));
        let ending = state["win"]["big"].as_bool();
        seen.insert(
            ending
                .map_or("drawn", |big| if big { "big" } else { "small" })
                .to_owned(),
        );
    }
    seen
}

fn assert_covers(seen: &BTreeSet<String>, wanted: &str) {
    let missed = Vec::from_iter(wanted.split(' ').filter(|word| !seen.contains(*word)));
    assert!(missed.is_empty(), "no round had {missed:?}");
}

#[test]
fn standard_rounds_have_the_same_choices_scores_and_next_dealer() {
    assert_covers(
        &play_both(&standard(), 12),
        "chi peng kai kan pass big small drawn",
    );
}

#[test]
fn putian_rounds_do_too() {
    assert_covers(
        &play_both(&putian(), 12),
        "chi peng kai pair big small drawn",
    );
}

#[test]
fn so_do_rounds_with_another_deck_other_points_and_other_priorities() {
    assert_covers(
        &play_both(&crowded(), 48),
        "chi peng kai kan yu big small drawn",
    );
}

/// A table at which `source` has just flipped `card`. Nobody has a group face up.
fn flipped(script: &dyn Rules, hands: [Vec<String>; 4], card: &str, source: u8) -> Table {
    let mut named: Vec<String> = Vec::new();
    let mut id = |face: &str| {
        named.push(face.to_owned());
        format!("{face}{}", named.iter().filter(|it| *it == face).count())
    };
    let card = id(card);
    let hands = hands.map(|hand| Vec::from_iter(hand.iter().map(|face| id(face))));
    let position = json!({
        "phase": "window", "turn": source, "hands": hands, "melds": [[], [], [], []], "bonus": null,
        "offer": {"card": card, "source": source, "flipped": true},
    });
    Table::deal_carrying(script, 4, 0, Json::of(&json!({"position": position})))
}

fn hands(codes: [&str; 4]) -> [Vec<String>; 4] {
    codes.map(|hand| hand.split_whitespace().map(str::to_owned).collect())
}

/// These seats answer so, the time of any others runs out, and the window closes.
fn answer(table: &mut Table, answers: &[(u8, &str)]) {
    for (seat, wanted) in answers {
        take(table, Seat(*seat), wanted);
    }
    for seat in Vec::from_iter(table.round.owing()) {
        let declined = table
            .round
            .viewer(Some(seat))
            .timeout(&mut Rng::from_number(0));
        table.act(seat.0, &declined.unwrap()).unwrap();
    }
    table.round.close().unwrap();
}

#[test]
fn seeded_positions_get_the_verdicts_and_scores_of_the_built_in_judge() {
    let (config, mut rng) = (standard(), Rng::from_number(2));
    let built_in = FourColor::config(&Json::of(&config)).unwrap();
    let script = rules(&arranged(SOURCE), config);
    let (mut wins, mut big_wins, mut misses) = (0, 0, 0);
    while wins + misses < 400 {
        let any_card = |rng: &mut Rng| *rng.pick(built_in.deck()).unwrap();
        let mut cards: Vec<Card> = Vec::new();
        for _ in 0..=rng.below(6) {
            let card = any_card(&mut rng);
            let groups = built_in.groups_with(card);
            let group = rng.pick(&groups).unwrap();
            match group.kind {
                GroupKind::Yu => cards.extend([card; 2]),
                _ => cards.extend(&group.cards),
            }
        }
        rng.shuffle(&mut cards);
        if rng.below(3) == 0 {
            cards[0] = any_card(&mut rng);
        }
        // Four alike in a hand would be a yu, so the fourth has to be the card on offer.
        let all = cards.clone();
        cards.sort_by_key(|card| all.iter().filter(|it| it.face() == card.face()).count() > 3);
        let mut hand = Vec::from_iter(cards.iter().map(|card| card.face().to_string()));
        let card = hand.pop().unwrap();
        let kan = any_card(&mut rng).face().to_string();
        let (seat, rival) = (rng.below(4) as u8, rng.below(3) as u8 + 1);
        let rival = (seat + rival) % 4;
        let others = json!({rival.to_string(): [format!("kan {kan} {kan} {kan}")]});
        let question = json!({"hand": hand, "card": card, "seat": seat, "others": others});
        let has_yu = hand
            .iter()
            .any(|face| hand.iter().filter(|it| *it == face).count() > 3);
        // The judge refuses a position with more of a card than the deck has.
        let (Ok(verdict), false) = (FourColor::judge(&built_in, &Json::of(&question)), has_yu)
        else {
            continue;
        };
        let verdict: Value = verdict.parse().unwrap();

        let mut hands = hands(["wA wC"; 4]);
        hands[usize::from(seat)] = hand;
        hands[usize::from(rival)] = vec![kan; 3];
        let mut table = flipped(&*script, hands, &card, seat);
        let may_win = choices(&table, Seat(seat)).contains("hu");
        assert_eq!(may_win, !verdict["nets"].is_null(), "{question}");
        if !may_win {
            misses += 1;
            continue;
        }
        let rivals = (0..4).filter(|it| *it != seat && choices(&table, Seat(*it)).contains("hu"));
        let answers = Vec::from_iter(rivals.map(|it| (it, "pass")).chain([(seat, "hu")]));
        answer(&mut table, &answers);
        assert_eq!(
            json!(table.round.outcome().unwrap().scores),
            verdict["nets"],
            "{question}"
        );
        assert_eq!(table.state()["win"]["big"], verdict["big"], "{question}");
        wins += 1;
        big_wins += i32::from(verdict["big"] == true);
    }
    assert!(
        wins > 100 && big_wins > 10 && misses > 50,
        "{wins} {big_wins} {misses}"
    );
}

#[test]
fn house_rules_rank_the_flippers_hu() {
    let rivals = hands(["rH rC", "wA wC", "rR", "wA wC"]);
    let pair = hands(["rH rC", "wA wC", "rR rR gA wE", "wA wC"]);
    for (house, held, claim, taker) in [
        (json!({}), &rivals, "hu", 2),
        (json!({"flipper_hu": "first"}), &rivals, "hu", 0),
        (json!({}), &pair, "peng", 0),
        (json!({"others_claim_first": true}), &pair, "peng", 2),
    ] {
        let script = rules(&arranged(SOURCE), json!({"house_rules": house}));
        let mut table = flipped(&*script, held.clone(), "rR", 0);
        answer(&mut table, &[(0, "hu"), (2, claim)]);
        assert_ne!(table.state()["melds"][taker], json!([]), "{house}");
    }
}

#[test]
fn a_window_looks_the_same_whoever_can_claim() {
    let script = rules(&arranged(SOURCE), json!({}));
    let idle = flipped(
        &*script,
        hands(["wA wC", "gA gC", "yA yC yP", "rA rC"]),
        "rR",
        0,
    );
    let mut eager = flipped(
        &*script,
        hands(["wA wC", "gA gC", "rR rR yP", "rA rC"]),
        "rR",
        0,
    );
    take(&mut eager, Seat(2), "peng");
    assert_eq!(idle.round.timer(), eager.round.timer());
    for viewer in [None, Some(0), Some(1), Some(3)] {
        assert_eq!(idle.view(viewer), eager.view(viewer));
    }
}

/// Each of the config's functions is replaced in turn, and the round must then go otherwise.
#[test]
fn every_function_that_the_config_names_decides_something() {
    let story = |source: &str| {
        let script = rules(&arranged(source), json!({}));
        let deal = Table::deal_carrying(&*script, 4, 0, Json::of(&json!({})));
        let held = hands(["rH rC", "rR rR gA", "wA wC", "yA yC"]);
        let mut claims = flipped(&*script, held, "rR", 0);
        let kai = flipped(&*script, hands(["wA wC", "rR rR rR gA", "", ""]), "rR", 0);
        let asked = [&deal, &claims, &kai]
            .map(|it| Vec::from_iter(Seat::all(4).map(|seat| choices(it, seat))));
        if asked[1][0].contains("hu") {
            answer(&mut claims, &[(0, "hu")]);
        }
        (
            deal.state()["bonus"].clone(),
            asked,
            claims.round.outcome().cloned(),
        )
    };
    let usual = story(SOURCE);
    for (name, result) in [
        ("determineDealer", "2"),
        ("revealBonusCard", "'rA1'"),
        ("validatePlay", "true"),
        ("validateChi", "false"),
        ("validatePeng", "false"),
        ("validateKai", "false"),
        ("validateHu", "false"),
        ("checkWinCondition", "null"),
        ("calculateFinalScores", "[1, 2, 3, 4]"),
    ] {
        let (head, unused) = (format!("export function {name}("), "function unused(");
        let source = format!(
            "{}\n{head}) {{ return {result}; }}",
            SOURCE.replace(&head, unused)
        );
        assert_ne!(story(&source), usual, "{name}");
    }
}

#[test]
fn a_config_that_cannot_be_played_says_why() {
    for (key, value, words) in [
        (
            "/setup/initial_cards/others",
            json!(40),
            "do not fit a deck of 117",
        ),
        (
            "/custom_data/deck_definition/suits/0",
            json!("blue"),
            "suits may name only",
        ),
        ("/custom_data/chi_patterns", json!([]), "needs single_jiang"),
        (
            "/custom_data/action_priorities",
            json!(["hu"]),
            "all four claims",
        ),
        (
            "/custom_data/meld_definitions/kan/points",
            json!(0.5),
            "whole numbers",
        ),
    ] {
        let mut config = standard();
        *config.pointer_mut(key).unwrap() = value;
        let script = Script::load(Arc::new(lenient()), Source::new("game.js", SOURCE)).unwrap();
        let error = script
            .rules(&Json::of(&config), None)
            .unwrap()
            .chapters()
            .unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_win_is_taken_when_time_is_up() {
    let script = rules(&arranged(SOURCE), json!({}));
    let mut table = flipped(&*script, hands(["wA wC", "wA wE", "rR", "gA gC"]), "rR", 0);
    answer(&mut table, &[]);
    assert_eq!(table.state()["win"]["seat"], 2);
}

#[test]
fn a_general_is_never_discarded_and_one_that_is_flipped_is_taken_when_time_is_up() {
    let script = rules(&arranged(SOURCE), json!({}));
    let mut table = flipped(&*script, hands(["rK wA wC", "gA", "yA", "rA"]), "gK", 0);
    answer(&mut table, &[]);
    assert_eq!(table.state()["melds"][0][0]["cards"], json!(["gK1"]));
    let refused = table.act(0, &action("play", json!({"cards": ["rK1"]})));
    assert!(matches!(refused, Err(ActError::Illegal(_))));
}

#[test]
fn the_files_defaults_are_the_standard_rule_and_its_bot_wins_rounds() {
    let (defaults, whole) = (rules(SOURCE, json!({})), rules(SOURCE, standard()));
    assert_eq!(defaults.chapters().unwrap(), whole.chapters().unwrap());
    let (mut rng, mut wins) = (Rng::from_number(3), 0);
    for seed in 0..12 {
        let mut table = Table::deal(&*defaults, 4, seed);
        assert_eq!(table.state(), Table::deal(&*whole, 4, seed).state());
        table.play_out(&[Level::Normal; 4], &mut rng);
        wins += table.round.outcome().unwrap().winners.len();
    }
    assert!(wins >= 7, "{wins} of 12");
}
