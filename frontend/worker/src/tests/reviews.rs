//! Reviews, the reasons of hints, and playing on from a record.

use paizhuo_shared::engine::{Audience, Localised, Opening, Rng, Round, Setup};
use serde_json::{Value, json};

use super::*;

const GAMES: [&str; 4] = ["doudizhu", "guandan", "sichuan-mahjong", "four-color"];
const OWN: Seat = Seat(1);

fn rule(id: &str) -> RuleRevision {
    let mut rules = games::built_in_rules().into_iter();
    rules.find(|rule| rule.id == id).unwrap().unnumbered()
}

/// A round among normal bots, except where `own` chooses for [`OWN`].
fn played(
    rule: &RuleRevision,
    logic_version: Option<u32>,
    seed: u64,
    mut own: impl FnMut(&Round) -> Option<Action>,
) -> Record {
    let rules = BUILT_IN.load(rule, logic_version).unwrap();
    let mut rng = Rng::from_number(seed);
    let opening = Opening::drawn(
        rule.clone(),
        &*rules,
        Setup::first(rules.seats().max),
        &mut rng,
    );
    let (mut round, deal) = Round::start(&*rules, &opening).unwrap();
    let mut entries = vec![deal];
    while round.outcome().is_none() {
        let Some(seat) = round.owing().next() else {
            entries.push(round.close().unwrap());
            continue;
        };
        let chosen = (seat == OWN).then(|| own(&round)).flatten();
        let action = chosen.or_else(|| round.viewer(Some(seat)).bot(Level::Normal, &mut rng));
        entries.push(
            round
                .act(seat, &action.unwrap(), Actor::Player, None)
                .unwrap(),
        );
    }
    Record::new(opening, entries, Vec::new()).unwrap()
}

fn plain(id: &str) -> Record {
    played(&rule(id), None, 1, |_| None)
}

fn part(record: &Record, seat: Seat, from: u32) -> Result<Reviewed, ApiError> {
    let record = Json::of(record);
    ask(Ask::Review { record, seat, from })
}

fn review(record: &Record) -> Vec<Judged> {
    let (mut moves, mut next) = (Vec::new(), Some(0));
    while let Some(from) = next {
        let part = part(record, OWN, from).unwrap();
        assert!(
            part.next
                .is_none_or(|next| from < next && next < part.actions)
        );
        moves.extend(part.moves);
        next = part.next;
    }
    moves
}

fn bot(round: &Round, level: Level) -> Action {
    let viewer = round.viewer(Some(OWN));
    viewer.bot(level, &mut Rng::from_number(1)).unwrap()
}

fn cards_in(action: &Action) -> usize {
    let data: Value = action.action_data.parse().unwrap();
    data["cards"].as_array().map_or(0, Vec::len)
}

/// The rounds in which `blunder` has something to do, each with the index at which it did it.
fn with_blunder(
    id: &str,
    blunder: impl Fn(&Round, &Value) -> Option<Action>,
) -> impl Iterator<Item = (Record, u32)> {
    let rule = rule(id);
    (0..1000).filter_map(move |seed| {
        let mut index = None;
        let record = played(&rule, None, seed, |round| {
            let view = round.view(Some(OWN)).parse().unwrap();
            let action = blunder(round, &view).filter(|_| index.is_none())?;
            index = Some(round.sequence_number());
            Some(action)
        });
        Some((record, index?))
    })
}

fn assert_found(mut rounds: impl Iterator<Item = (Record, u32)>, reason: &str) {
    let (record, index) = rounds.next().expect(reason);
    let judged = part(&record, OWN, index).unwrap().moves.remove(0);
    assert_eq!(judged.index, index);
    assert_eq!(
        judged.played.action,
        record.actions[index as usize].action()
    );
    let better = judged
        .better
        .as_ref()
        .unwrap_or_else(|| panic!("{judged:?}"));
    assert!(better.points > judged.played.points && judged.worse.is_none());
    assert_eq!(judged.reason.unwrap().en, reason);
}

#[test]
fn a_pass_in_place_of_going_out_is_found() {
    for id in ["doudizhu", "guandan"] {
        let blunder = with_blunder(id, |round, view| {
            let (pass, held) = (Action::bare("pass"), view["hand"].as_array()?.len());
            let goes_out = held <= 5 && cards_in(&bot(round, Level::Normal)) == held;
            let is_first = view["places"].as_array().is_none_or(Vec::is_empty);
            (goes_out && is_first && round.legal(Some(OWN)).contains(&pass)).then_some(pass)
        });
        // Many such passes cost nothing.
        let is_lost = |(record, _): &(Record, u32)| {
            let outcome = record.actions.last().unwrap().outcome.as_ref();
            outcome.unwrap().scores[OWN.index()] < 0
        };
        assert_found(blunder.filter(is_lost), "This misses going out");
    }
}

#[test]
fn a_rocket_that_is_split_for_a_low_lead_is_found() {
    let blunder = with_blunder("doudizhu", |round, view| {
        let hand = view["hand"].as_array()?;
        let is_last = hand.len() == 4 && hand[2..] == [json!("B"), json!("R")];
        let mut legal = round.legal(Some(OWN)).into_iter();
        let joker = legal.find(|it| it.action_data.as_str() == r#"{"cards":["R"]}"#);
        joker.filter(|_| is_last && view["to_beat"].is_null())
    });
    assert_found(blunder, "This splits your rocket");
}

#[test]
fn a_win_that_is_let_go_is_found() {
    for id in ["sichuan-mahjong", "four-color"] {
        let blunder = with_blunder(id, |round, view| {
            let legal = round.legal(Some(OWN));
            // Earlier, a good wait may really be worth more than a cheap win.
            let is_late = view["stock"].as_u64()? < 16;
            let declines = legal.last().filter(|it| it.action_type != "chi").cloned();
            declines.filter(|_| is_late && legal[0].action_type == "hu" && legal.len() > 1)
        });
        assert_found(blunder, "This lets a win go");
    }
}

#[test]
fn the_hard_bot_s_own_play_is_seldom_flagged() {
    let mut moves = Vec::new();
    for (id, seed) in GAMES.into_iter().flat_map(|id| [(id, 1), (id, 2)]) {
        let record = played(&rule(id), None, seed, |round| Some(bot(round, Level::Hard)));
        moves.extend(review(&record));
    }
    let flagged = moves.iter().filter(|it| it.better.is_some()).count();
    assert!(
        moves.len() > 60 && 20 * flagged < moves.len(),
        "{flagged} of {}",
        moves.len()
    );
    assert!(
        moves
            .iter()
            .any(|it| it.worse.is_some() && it.reason.is_some())
    );
    assert!(
        moves
            .iter()
            .all(|it| it.chance <= 100 && !it.played.words.zh.is_empty())
    );
}

#[test]
fn a_review_is_the_same_whatever_the_hidden_cards_were() {
    for id in GAMES {
        let (record, other) = (plain(id), played(&rule(id), None, 2, |_| None));
        let mut changed = record.clone();
        changed.secret = other.secret;
        let is_hidden = |to: Audience| !to.includes(Some(OWN));
        let mut others = other.actions[0].events.iter().filter(|it| is_hidden(it.to));
        for told in (changed.actions[0].events.iter_mut()).filter(|it| is_hidden(it.to)) {
            told.clone_from(others.next().unwrap());
        }
        assert_ne!(changed.actions[0], record.actions[0]);
        let first = part(&record, OWN, 0).unwrap();
        assert!(!first.moves.is_empty());
        assert_eq!(part(&changed, OWN, 0).unwrap(), first);
    }
}

#[test]
fn every_variant_and_an_older_logic_is_reviewed() {
    let with = |id, house: Value| rule(id).with_house_rules(Some(&Json::of(&house))).unwrap();
    for (rule, logic_version) in [
        (rule("doudizhu"), Some(1)),
        (rule("doudizhu-laizi"), None),
        (rule("doudizhu-two"), None),
        (rule("four-color-putian"), None),
        (with("guandan", json!({"level": "random"})), None),
        (with("sichuan-mahjong", json!({"seats": 2})), None),
        (
            with("sichuan-mahjong", json!({"river": true, "exchange": true})),
            None,
        ),
    ] {
        let mut rng = Rng::from_number(3);
        let any = |round: &Round| rng.pick(&round.legal(Some(OWN))).cloned();
        let moves = review(&played(&rule, logic_version, 3, any));
        assert!(moves.len() >= 2, "{}: {moves:?}", rule.id);
    }
}

#[test]
fn what_a_stand_in_or_a_time_out_did_is_left_out_but_a_bot_s_own_seat_is_reviewed() {
    let mut record = plain("doudizhu");
    let indexes = |record: &Record| Vec::from_iter(review(record).iter().map(|it| it.index));
    let all = indexes(&record);
    record.actions[all[0] as usize].by = Actor::Timeout;
    record.actions[all[1] as usize].by = Actor::Bot;
    assert_eq!(indexes(&record), all[2..]);
    record.actions.iter_mut().for_each(|it| it.by = Actor::Bot);
    assert_eq!(part(&record, OWN, 0).unwrap().moves[0].index, all[0]);
    record.players = vec!["Mei".to_owned(); 3];
    assert_eq!(indexes(&record), [0; 0]);
}

fn try_from(record: &Record, seat: Seat, actions: u32) -> Result<Report, ApiError> {
    let (table, record) = (Box::new(first_rule()), Json::of(record));
    ask(Ask::TryFrom {
        table,
        record,
        seat,
        actions,
    })
}

#[test]
fn a_round_is_played_on_from_its_record_to_a_record_that_verifies() {
    for id in GAMES.into_iter().chain(["doudizhu-two"]) {
        let record = plain(id);
        let own = record
            .actions
            .iter()
            .rev()
            .filter(|it| it.seat == Some(OWN));
        let actions = own.take(3).last().unwrap().sequence_number - 1;
        let report = try_from(&record, OWN, actions).unwrap();
        let (mut page, json) = (Page::showing(report), Json::of(&record));
        page.rule = Some(record.rule.clone());
        let views: Views = ask(Ask::Views {
            record: json,
            actions,
        })
        .unwrap();
        let state = page.state().state;
        assert_eq!(
            (state.seat, state.view.as_ref()),
            (Some(OWN), Some(&views.seats[1].1))
        );
        let second = page.finish_round();
        assert_eq!(
            second.actions[..actions as usize],
            record.actions[..actions as usize]
        );
        assert_eq!(second.players[OWN.index()], "Mei");
        assert_eq!(verify(&second, Witness::default()), Ok(Depth::Replayed));
        assert_eq!(page.table().status, TableStatus::Finished);
        page.run(Command::Rematch).unwrap();
    }
}

#[test]
fn bad_records_seats_and_indexes_are_refused() {
    let record = plain("doudizhu");
    let length = record.actions.len() as u32;
    let (mut unfinished, mut crowded, mut garbled) =
        (record.clone(), record.clone(), record.clone());
    unfinished.actions.pop();
    crowded.setup.seats = 200;
    garbled.actions[0]
        .events
        .iter_mut()
        .for_each(|it| it.event = Json::of(&7));
    for bad in [&unfinished, &crowded, &garbled] {
        assert!(part(bad, OWN, 0).is_err() && try_from(bad, OWN, 2).is_err());
    }
    assert!(part(&record, Seat(3), 0).is_err() && try_from(&record, Seat(3), 2).is_err());
    assert!(part(&record, OWN, length + 1).is_err());
    assert!(
        [0, length, u32::MAX]
            .iter()
            .all(|it| try_from(&record, OWN, *it).is_err())
    );
    let unreviewed = part(&plain("backpack"), OWN, 0).unwrap_err();
    assert_eq!(unreviewed.reason.as_deref(), Some("no_review"));
}

#[test]
fn a_record_with_events_out_of_place_causes_no_panic() {
    let mut rng = Rng::from_number(1);
    for id in GAMES.into_iter().chain(["doudizhu-laizi"]) {
        let (record, other) = (plain(id), played(&rule(id), None, 2, |_| None));
        for _ in 0..6 {
            let mut mixed = record.clone();
            let place = rng.below(mixed.actions.len() as u32) as usize;
            let events = rng.pick(&other.actions).unwrap().events.clone();
            mixed.actions[place].events.extend(events);
            part(&mixed, OWN, place as u32).unwrap();
        }
    }
}

#[test]
fn a_hint_has_a_reason_in_both_languages_and_so_has_the_same_move_when_asked_for() {
    for rule in GAMES.map(rule) {
        played(&rule, None, 1, |round| {
            let (seat, view) = (OWN, round.view(Some(OWN)));
            let hint = Ask::Hint {
                rule: rule.clone(),
                seat,
                view: view.clone(),
            };
            let Advice { action, reason } = ask(hint).unwrap();
            let said = reason
                .as_ref()
                .unwrap_or_else(|| panic!("{action:?} in {view:?}"));
            assert!(!said.zh.is_ascii() && said.en.is_ascii());
            let why = Ask::Why {
                rule: rule.clone(),
                seat,
                view,
                action: action.clone(),
            };
            assert_eq!(ask::<Option<Localised>>(why).unwrap(), reason);
            Some(action)
        });
    }
}
