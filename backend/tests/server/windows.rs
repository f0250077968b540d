//! Claim windows at the default pace: their length tells nothing, and nobody need be rushed.

use std::time::{Duration, Instant, SystemTime};

use paizhuo_shared::engine::{Action, Actor, Level, Opening, Rng, Round, Seat, StepKind};
use paizhuo_shared::games;
use serde_json::{Value, json};

use crate::harness::{ACTION, Client, Game, Server, Socket, answer, wait_until};

const BEAT: Duration = Duration::from_secs(3);

/// A table whose next move is a discard, which the next seat cannot win with.
struct Staged {
    game: Game,
    discard: (usize, Value),
    next: usize,
    /// The one other seat that can claim it, if any.
    claimant: Option<usize>,
}

fn strongest(round: &Round, seat: Seat) -> String {
    round.legal(Some(seat)).remove(0).action_type
}

/// Works out from each deal how bots would play it, until one leads to a discard for which one seat
/// out of turn has `claim`. Then makes the moves up to there.
fn stage(server: &Server, claim: Option<&str>, turn_seconds: Value) -> Staged {
    loop {
        let game = Game::started(server, 4, json!({ "turn_seconds": turn_seconds }));
        let opening = server.opening(&format!("table_id = '{}'", game.id));
        let opening: Opening = serde_json::from_str(&opening).unwrap();
        let rules = games::load(&opening.rule.game, None, &opening.rule.config_json).unwrap();
        let (mut round, _) = Round::start(&*rules, &opening).unwrap();
        let (mut moves, mut rng) = (Vec::new(), Rng::from_number(1));
        while round.outcome().is_none() {
            let Some(seat) = round.owing().next() else {
                round.close().unwrap();
                continue;
            };
            let action: Action = round.viewer(Some(seat)).bot(Level::Easy, &mut rng).unwrap();
            round.act(seat, &action, Actor::Player, None).unwrap();
            let mut request = json!(action);
            request["table_id"] = json!(game.id);
            moves.push((seat.index(), request));
            let window = round.timer().filter(|it| it.kind == StepKind::Window);
            if window.is_none() || action.action_type != "play_cards" {
                continue;
            }
            let next = seat.next(4);
            let others: Vec<_> = round.owing().filter(|seat| *seat != next).collect();
            let claims: Vec<_> = others.iter().map(|it| strongest(&round, *it)).collect();
            if claims == Vec::from_iter(claim) && strongest(&round, next) != "hu" {
                let discard = moves.pop().unwrap();
                for (seat, request) in moves {
                    game.people[seat].post(ACTION, request).ok();
                }
                return Staged {
                    game,
                    discard,
                    next: next.index(),
                    claimant: others.first().map(|seat| seat.index()),
                };
            }
        }
    }
}

/// No route changes the pace in mid-round.
fn slow_down(server: &mut Server) {
    server.kill();
    server.sql(r#"UPDATE tables SET document = replace(document, '"instant"', '"normal"')"#);
    server.run();
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64
}

impl Staged {
    fn claimant(&self) -> &Client {
        &self.game.people[self.claimant.unwrap()]
    }

    fn state(&self) -> Value {
        self.game.people[self.discard.0].state(&self.game.id)
    }

    /// Gives the discarder's state in the window.
    fn open(&self) -> Value {
        let (seat, discard) = self.discard.clone();
        self.game.people[seat].post(ACTION, discard).ok()
    }

    fn next_seat_declines(&self) {
        let next = &self.game.people[self.next];
        next.post(ACTION, answer(&next.state(&self.game.id))).ok();
    }

    fn wait(&self, person: &Client, body: Value) {
        person.ask(&self.game.id, "wait", body).ok();
    }

    fn assert_still_open_after_the_beat(&self, opened: &Value) {
        let ends = opened["window"]["beat_ends"].as_u64().unwrap();
        wait_until("the beat to pass", || now() > ends + 500);
        assert_eq!(self.state()["step"], opened["step"]);
    }

    /// How long the window lasts for a spectator, and how many messages they get before its close.
    fn watch(&self, spectator: &Client) -> (Duration, usize) {
        let (mut socket, _) = Socket::at(spectator, &self.game.id);
        let start = Instant::now();
        let step = self.open()["step"].clone();
        self.next_seat_declines();
        let within = std::iter::from_fn(|| socket.next()).take_while(|it| it["step"] == step);
        let messages = within.count();
        (start.elapsed(), messages)
    }
}

#[test]
fn a_window_is_as_long_with_a_silent_claimant_as_without() {
    let mut server = Server::start();
    let tables = [
        stage(&server, None, Value::Null),
        stage(&server, Some("peng"), Value::Null),
        stage(&server, Some("peng"), json!(0)),
    ];
    slow_down(&mut server);
    let (mut silent, _) = Socket::at(tables[1].claimant(), &tables[1].game.id);
    let spectator = server.guest();
    let seen = std::thread::scope(|scope| {
        let watches = tables
            .each_ref()
            .map(|it| scope.spawn(|| it.watch(&spectator)));
        watches.map(|watch| watch.join().unwrap())
    });
    for (length, messages) in seen {
        assert!(length >= BEAT, "{seen:?}");
        assert!(length.abs_diff(seen[0].0) < BEAT / 3, "{seen:?}");
        assert_eq!(messages, 1, "the discard, and nothing more");
    }
    let missed = silent.find(|message| message["missed"] == true);
    let passed = json!([{"answered": {"action": {"pass": {}}}}]);
    assert_eq!(missed["events"], passed);
}

#[test]
fn the_beat_takes_a_win_and_does_not_hurry_the_next_seat() {
    let mut server = Server::start();
    let table = stage(&server, Some("hu"), json!(0));
    slow_down(&mut server);
    table.assert_still_open_after_the_beat(&table.open());
    table.next_seat_declines();
    let state = table.state();
    assert_eq!(state["outcome"]["winners"], json!([table.claimant]));
    server.verify(&table.claimant().record(&state["round_id"]).ok());
}

#[test]
fn any_seat_holds_a_window_in_public_until_it_goes_on() {
    let mut server = Server::start();
    let table = stage(&server, Some("peng"), json!(0));
    slow_down(&mut server);
    let (id, seat) = (&table.game.id, table.discard.0);
    let (bluffer, claimant) = (&table.game.people[seat], table.claimant());
    let closed = "409 stale_step window_closed";
    bluffer.ask(id, "wait", json!({})).is(closed);
    let (mut spectator, _) = Socket::at(&server.guest(), id);

    let opened = table.open();
    server
        .guest()
        .ask(id, "wait", json!({}))
        .is("403 not_seated");
    bluffer.ask(id, "wait", json!({"step": 0})).is(closed);
    table.wait(bluffer, json!({"step": opened["step"]}));
    table.wait(claimant, json!({}));
    table.next_seat_declines();
    table.assert_still_open_after_the_beat(&opened);

    // A sealed answer ends its sender's hold, and looks just like going on with nothing to answer.
    let peng = json!({"table_id": id, "action_type": "peng"});
    claimant.post(ACTION, peng).ok();
    let told = spectator.drain();
    let holders: Vec<_> = told.iter().map(|it| &it["window"]["held_by"]).collect();
    assert_eq!(
        json!(holders),
        json!([[], [seat], [seat, table.claimant], [seat]])
    );
    assert_eq!(told[3], told[1]);
    table.wait(bluffer, json!({"on": false}));
    let phase = &table.state()["view"]["phase"];
    assert_eq!(phase["discard"]["seat"], json!(table.claimant));
}

#[test]
fn a_hold_ends_with_the_claim_clock() {
    let mut server = Server::start();
    let table = stage(&server, None, Value::Null);
    server.kill();
    server.sql(r#"UPDATE tables SET document = replace(document, '"turn_seconds":null', '"turn_seconds":5')"#);
    slow_down(&mut server);
    let opened = table.open();
    table.wait(&table.game.people[table.discard.0], json!({}));
    table.next_seat_declines();
    wait_until("the close", || table.state()["step"] != opened["step"]);
    assert!(Some(now() + 5) >= opened["deadline"].as_u64());
}

#[test]
fn always_wait_holds_only_the_windows_in_which_its_player_has_a_claim() {
    let mut server = Server::start();
    let [with, without] = [Some("peng"), None].map(|claim| stage(&server, claim, json!(0)));
    for table in [&with, &without] {
        let before = table.game.table();
        for person in &table.game.people {
            let after = person.ask(&table.game.id, "always-wait", json!({"on": true}));
            assert_eq!(after.ok(), before, "nobody else is told");
        }
    }
    slow_down(&mut server);
    assert_eq!(with.state()["always_wait"], true);
    let [opened, plain] = [&with, &without].map(Staged::open);
    with.next_seat_declines();
    without.next_seat_declines();
    with.assert_still_open_after_the_beat(&opened);
    wait_until("the close", || without.state()["step"] != plain["step"]);
    assert_eq!(with.state()["window"]["held_by"], json!([with.claimant]));
    with.wait(with.claimant(), json!({"on": false}));
    assert_ne!(with.state()["step"], opened["step"]);
}

#[test]
fn after_a_restart_a_window_leaves_time_to_connect_again() {
    let mut server = Server::start();
    let table = stage(&server, Some("peng"), Value::Null);
    table.open();
    table.next_seat_declines();
    slow_down(&mut server);
    let state = table.state();
    assert_eq!(state["window"]["beat_ends"], state["deadline"]);
    assert_eq!(state["time_limit"], 10_000);
}

#[test]
fn a_bot_thinks_during_its_pause_so_that_its_thinking_adds_nothing_to_it() {
    let server = Server::with(&["--metrics-listen=127.0.0.1:0", "--log-format=json"]);
    let game = Game::seated(&server, 2, json!({"rule_id": "doudizhu", "pace": "normal"}));
    for person in &game.people {
        person.ask(&game.id, "autoplay", json!({"on": true})).ok();
    }
    game.ready();
    // No bot begins to think at a paused table, and this one's pause has only just begun.
    game.people[0]
        .ask(&game.id, "pause", json!({"on": true}))
        .ok();
    let address = |line| {
        Some(
            serde_json::from_str::<Value>(line)
                .ok()?
                .get("metrics")?
                .clone(),
        )
    };
    let url = server.log().lines().find_map(address).unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    wait_until("the thought", || {
        let mut metrics = agent.get(url.as_str().unwrap()).call().unwrap();
        let metrics = metrics.body_mut().read_to_string().unwrap();
        let mut lines = metrics.lines();
        lines
            .find_map(|it| it.strip_prefix("paizhuo_bot_cpu_seconds_count "))
            .unwrap()
            != "0"
    });
}
