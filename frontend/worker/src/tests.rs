mod reviews;

use serde::de::DeserializeOwned;

use super::*;
use paizhuo_shared::engine::{
    Actor, Digest, Ending, FixedDeal, Level, Pace, Record, RecordFault, Rng, Secret, Step, Viewer,
};
use paizhuo_shared::protocol::{
    ActionRequest, FromServer, FullState, Ready, Table, TableStatus, User, Voided,
};

fn ask<T: DeserializeOwned>(ask: Ask) -> Result<T, ApiError> {
    answer(Json::of(&ask).as_str()).parse().unwrap()
}

fn settings(rule: &Rule) -> NewTable {
    NewTable {
        rule: rule.pinned(),
        house_rules: None,
        person: User::guest("me".into(), "Mei".to_owned()),
        level: Level::Easy,
        rounds: 2,
        pace: Pace::Instant,
        key: Digest([1; 32]),
        deal: None,
    }
}

fn first_rule() -> NewTable {
    settings(&rules(BUILT_IN)[0])
}

/// Does what the page does: keeps the saved table, and follows its messages.
struct Page {
    saved: Json,
    now: u64,
    wake_in: Option<u32>,
    table: Option<Table>,
    step: Step,
    rule: Option<RuleRevision>,
    records: Vec<Json>,
    told: Vec<FromServer>,
}

impl Page {
    fn open(new: NewTable) -> Self {
        Self::showing(ask(Ask::NewTable(Box::new(new))).unwrap())
    }

    fn showing(report: Report) -> Self {
        let mut page = Self {
            saved: Json::null(),
            now: 0,
            wake_in: None,
            table: None,
            step: Step(0),
            rule: None,
            records: Vec::new(),
            told: Vec::new(),
        };
        page.take(report);
        page
    }

    fn dealt(new: NewTable) -> Self {
        let mut page = Self::open(new);
        page.ready("mine").unwrap();
        page
    }

    fn take(&mut self, report: Report) {
        (self.saved, self.wake_in) = (report.saved, report.wake_in);
        self.records.extend(report.record.map(|(_, record)| record));
        let parse = |message: &Json| FromServer::parse(message.as_str()).unwrap().unwrap();
        self.told = report.messages.iter().map(parse).collect();
        for message in self.told.clone() {
            let (step, table, round) = match message {
                FromServer::State(full) => (full.state.step, Some(full.context.table), None),
                FromServer::Update(update) => (update.step, update.table, update.round),
                _ => continue,
            };
            assert!(step >= self.step, "the step went back");
            self.step = step;
            self.table = table.or(self.table.take());
            self.rule = round.map(|round| round.rule).or(self.rule.take());
        }
    }

    fn run(&mut self, command: Command) -> Result<(), ApiError> {
        let (saved, now) = (self.saved.clone(), self.now);
        ask(Ask::Table {
            saved,
            command,
            now,
        })
        .map(|report| self.take(report))
    }

    fn ready(&mut self, entropy: &str) -> Result<(), ApiError> {
        let entropy = Some(entropy.to_owned());
        self.run(Command::Ready(Ready {
            entropy,
            ..Ready::default()
        }))
    }

    fn state(&mut self) -> FullState {
        self.run(Command::Show).unwrap();
        match &self.told[0] {
            FromServer::State(full) => (**full).clone(),
            other => panic!("{other:?}"),
        }
    }

    fn table(&self) -> &Table {
        self.table.as_ref().unwrap()
    }

    fn wait(&mut self) {
        while let Some(wait) = self.wake_in {
            self.now += u64::from(wait);
            self.run(Command::Wake).unwrap();
        }
    }

    /// The hinted move for the next decision, or `None` at the end of the round.
    fn next_move(&mut self) -> Option<ActionRequest> {
        self.wait();
        let state = self.state().state;
        let hint = Ask::Hint {
            rule: self.rule.clone().unwrap(),
            seat: state.seat.unwrap(),
            view: state.view.unwrap(),
        };
        let action = ask::<Option<Advice>>(hint).unwrap()?.action;
        Some(ActionRequest {
            table_id: state.table_id,
            action_type: action.action_type,
            action_data: action.action_data,
            action_id: Some(format!("move-{}", state.step)),
            step: Some(state.step),
        })
    }

    /// The code that the action was refused with.
    fn act(&mut self, request: ActionRequest) -> Option<ErrorCode> {
        self.run(Command::Act(request)).unwrap();
        let answer = self.told.iter().find_map(|message| match message {
            FromServer::Ack(_) => Some(None),
            FromServer::Error(error) => Some(Some(error.code)),
            _ => None,
        });
        answer.expect("every action is answered")
    }

    fn finish_round(&mut self) -> Record {
        while let Some(request) = self.next_move() {
            assert_eq!(self.act(request), None);
        }
        self.records.last().unwrap().parse().unwrap()
    }
}

fn verify(record: &Record, witness: Witness) -> Result<Depth, RecordFault> {
    let record = Json::of(record);
    ask(Ask::Verify { record, witness }).unwrap()
}

#[test]
fn every_rule_plays_its_rounds_with_totals_and_records_that_verify() {
    for rule in rules(BUILT_IN) {
        let mut page = Page::open(settings(&rule));
        let mut totals = vec![0; rule.seats.max.into()];
        let mut commitments = Vec::new();
        for entropy in ["first", "second"] {
            commitments.push(page.table().commitment);
            page.ready(entropy).unwrap();
            let record = page.finish_round();
            let witness = Witness {
                commitment: commitments.last().copied(),
                entropy: Some((Seat(0), entropy.to_owned())),
            };
            assert_eq!(verify(&record, witness), Ok(Depth::Replayed));
            for (total, score) in totals.iter_mut().zip(record.outcome.scores) {
                *total += score;
            }
        }
        assert_ne!(commitments[0], commitments[1]);
        let scores = |page: &Page| Vec::from_iter(page.table().players.iter().map(|p| p.score));
        assert_eq!(scores(&page), totals);
        assert_eq!(page.table().status, TableStatus::Finished);
        assert!(page.ready("third").is_err());

        page.run(Command::Rematch).unwrap();
        assert_eq!(scores(&page), vec![0; totals.len()]);
        page.ready("third").unwrap();
        assert_eq!(page.state().state.round_number, 3);
    }
}

#[test]
fn the_person_s_events_fold_into_their_view() {
    let mut page = Page::dealt(NewTable {
        pace: Pace::Normal,
        ..first_rule()
    });
    let rules = BUILT_IN.load(page.rule.as_ref().unwrap(), None).unwrap();
    let dealt = page.state().state.view.unwrap();
    let mut viewer: Box<dyn Viewer> = rules.viewer(Some(Seat(0)), &dealt).unwrap();
    page.run(Command::Autoplay(true)).unwrap();
    while let Some(wait) = page.wake_in {
        page.now += u64::from(wait);
        page.run(Command::Wake).unwrap();
        for message in &page.told {
            if let FromServer::Update(update) = message {
                update
                    .events
                    .iter()
                    .for_each(|event| viewer.fold(event).unwrap());
            }
        }
    }
    let state = page.state().state;
    assert!(state.outcome.is_some(), "autoplay finishes the round");
    assert_eq!(Some(viewer.view()), state.view);
    let record: Record = page.records[0].parse().unwrap();
    assert!(record.actions.iter().all(|entry| entry.by != Actor::Player));
}

#[test]
fn a_repeated_move_applies_once_and_a_refused_one_changes_nothing() {
    let mut page = Page::dealt(first_rule());
    let request = page.next_move().unwrap();
    let before = page.saved.clone();
    let late = ActionRequest {
        step: Some(Step(0)),
        ..request.clone()
    };
    assert_eq!(page.act(late), Some(ErrorCode::StaleStep));
    let unknown = ActionRequest {
        action_type: "fly".to_owned(),
        ..request.clone()
    };
    assert_eq!(page.act(unknown), Some(ErrorCode::BadRequest));
    assert_eq!(
        page.ready("again").unwrap_err().code,
        ErrorCode::RoundInPlay
    );
    assert_eq!(page.saved, before);

    assert_eq!(page.act(request.clone()), None);
    page.wait();
    let after = page.saved.clone();
    assert_ne!(after, before);
    assert_eq!(page.act(request.clone()), None);
    assert_eq!(page.saved, after);
    let reused = ActionRequest {
        action_type: Action::SURRENDER.to_owned(),
        action_data: Json::of(&serde_json::json!({"round_id": page.state().state.round_id})),
        ..request
    };
    let after = page.saved.clone();
    assert_eq!(page.act(reused), Some(ErrorCode::BadRequest));
    assert_eq!(page.saved, after);
}

#[test]
fn a_round_s_last_move_is_known_again_after_the_next_deal() {
    let mut page = Page::dealt(first_rule());
    let mut last = None;
    while let Some(request) = page.next_move() {
        assert_eq!(page.act(last.insert(request).clone()), None);
    }
    page.ready("again").unwrap();
    let dealt = page.saved.clone();
    assert_eq!(page.act(last.unwrap()), None);
    assert_eq!(page.saved, dealt);
}

#[test]
fn bots_keep_the_pace_and_nothing_moves_in_a_pause() {
    let mut page = Page::dealt(NewTable {
        pace: Pace::Normal,
        ..first_rule()
    });
    let request = page.next_move().unwrap();
    page.run(Command::Autoplay(true)).unwrap();
    page.now += u64::from(page.wake_in.unwrap()) - 1;
    page.run(Command::Wake).unwrap();
    assert_eq!((page.wake_in, page.told.len()), (Some(1), 0));

    page.run(Command::Pause(true)).unwrap();
    page.now += 60_000;
    page.run(Command::Wake).unwrap();
    assert_eq!((page.wake_in, page.told.len()), (None, 0));
    assert_eq!(page.act(request), Some(ErrorCode::Paused));

    page.run(Command::Pause(false)).unwrap();
    let paused_at = page.step;
    page.wait();
    assert!(page.step > paused_at);
}

#[test]
fn a_fixed_deal_is_the_same_round_whatever_the_table_and_the_entropy() {
    let deal = Some(FixedDeal {
        secret: Secret::from_bytes([9; 32]),
        bot_seed: 4,
    });
    let play = |key, entropy, deal| {
        let mut page = Page::open(NewTable {
            key: Digest([key; 32]),
            deal,
            ..first_rule()
        });
        page.ready(entropy).unwrap();
        page.finish_round().actions
    };
    assert_eq!(play(1, "a", deal), play(2, "b", deal));
    assert_ne!(play(1, "a", None)[0].events, play(1, "b", None)[0].events);
}

#[test]
fn following_the_hints_of_the_lesson_shows_each_move_and_wins_soon() {
    let rules = rules(BUILT_IN);
    let rule = rules.iter().find(|rule| rule.id.as_str() == "four-color");
    let mut page = Page::dealt(NewTable {
        deal: Some(games::four_color::lesson_deal()),
        level: Level::default(),
        pace: Pace::Normal,
        ..settings(rule.unwrap())
    });
    let mut decisions = Vec::new();
    while let Some(request) = page.next_move() {
        if page.state().state.legal.len() > 1 {
            decisions.push(request.action_type.clone());
        }
        assert_eq!(page.act(request), None);
    }
    assert_eq!(
        decisions.join(" "),
        "play_cards draw chi play_cards peng play_cards hu"
    );
    assert_eq!(page.state().state.outcome.unwrap().winners, [Seat(0)]);
    assert!(page.now < 45_000, "the bots' pauses take {} ms", page.now);
}

#[test]
fn the_mahjong_lesson_shows_a_peng_and_a_kong_and_wins() {
    let rules = rules(BUILT_IN);
    let rule = rules.iter().find(|rule| rule.game == "mahjong");
    let mut page = Page::dealt(NewTable {
        deal: Some(games::mahjong::lesson_deal()),
        level: Level::default(),
        ..settings(rule.unwrap())
    });
    let mut moves = Vec::new();
    while let Some(request) = page.next_move() {
        moves.push(request.action_type.clone());
        assert_eq!(page.act(request), None);
    }
    moves.retain(|action| action != "play_cards");
    assert_eq!(moves, ["void", "peng", "kong", "hu"]);
    assert!(page.state().state.outcome.unwrap().scores[0] > 0);
}

#[test]
fn a_record_gives_the_live_views_and_says_how_far_it_was_checked() {
    let mut page = Page::dealt(first_rule());
    let mut record = page.finish_round();
    let views = Ask::Views {
        record: Json::of(&record),
        actions: u32::MAX,
    };
    let own = ask::<Views>(views).unwrap().seats.remove(0).1;
    assert_eq!(Some(own), page.state().state.view);

    let mut older = record.opening();
    older.logic_version = 0;
    let rules = BUILT_IN.load(&record.rule, None).unwrap();
    let older = Record::self_played(&*rules, older, Level::Easy, &mut Rng::from_number(1)).unwrap();
    assert_eq!(verify(&older, Witness::default()), Ok(Depth::Replayed));

    record.actions[2].action_id = Some("forged".to_owned());
    assert_eq!(
        verify(&record, Witness::default()),
        Err(RecordFault::Hash { action: 3 })
    );
}

#[test]
fn a_damaged_save_gets_no_report() {
    let mut page = Page::dealt(first_rule());
    page.saved = Json::from_text(page.saved.as_str().replace("snapshot", "snap")).unwrap();
    let show = Ask::Table {
        saved: page.saved,
        command: Command::Show,
        now: 0,
    };
    assert!(ask::<Option<Report>>(show).unwrap().is_none());
    assert!(answer("{").as_str().contains("bad_request"));
}

/// A table in its second round, saved as logic version 0 would have, with `older` applied to its text.
fn saved_by_an_older_build(older: impl Fn(String) -> String) -> (Page, FullState) {
    let mut page = Page::dealt(first_rule());
    page.finish_round();
    page.ready("again").unwrap();
    page.wait();
    let before = page.state();
    let text = (page.saved.as_str()).replace(r#""logic_version":1"#, r#""logic_version":0"#);
    page.saved = Json::from_text(older(text)).unwrap();
    (page, before)
}

#[test]
fn a_saved_round_of_an_older_logic_goes_on_from_its_events() {
    let (mut page, before) = saved_by_an_older_build(|text| text);
    assert_eq!(page.state().state.view, before.state.view);
    let record = page.finish_round();
    assert_eq!(record.outcome.ending, Ending::Played);
}

#[test]
fn a_saved_round_that_cannot_be_read_is_void_and_the_table_keeps_its_totals() {
    for (known, older) in [
        (r#"{"event":{""#, r#"{"event":{"old_"#),
        ("\"config_json\":", "\"config_json\":7,\"old\":"),
    ] {
        let (mut page, before) = saved_by_an_older_build(|text| text.replace(known, older));
        page.run(Command::Wake).unwrap();
        let FullState { state, context } = page.state();
        assert_eq!(state.outcome.unwrap().ending, Ending::Void);
        assert_eq!(context.table.voided, Some(Voided::Upgrade));
        let totals = |table: &Table| {
            let scores: Vec<_> = table.players.iter().map(|player| player.score).collect();
            (scores, table.rounds_played)
        };
        assert_eq!(totals(&context.table), totals(&before.context.table));

        page.ready("afresh").unwrap();
        assert_eq!(page.finish_round().outcome.ending, Ending::Played);
        assert_eq!(page.table().voided, None);
    }
}

#[test]
fn an_older_record_that_these_rules_do_not_give_is_partly_checked_and_not_called_forged() {
    let mut opening = Page::dealt(first_rule()).finish_round().opening();
    let putian = BUILT_IN.load(&rules(BUILT_IN)[1].pinned(), None).unwrap();
    for (version, sound) in [(0, true), (opening.logic_version, false)] {
        opening.logic_version = version;
        let mut rng = Rng::from_number(1);
        let record = Record::self_played(&*putian, opening.clone(), Level::Easy, &mut rng);
        let verdict = verify(&record.unwrap(), Witness::default());
        assert_eq!(verdict.ok(), sound.then_some(Depth::ChainOnly));
    }
}
