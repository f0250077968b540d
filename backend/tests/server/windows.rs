//! Claim windows at the default pace, by a real clock: their length tells nothing.

use std::time::{Duration, Instant};

use paizhuo_shared::engine::{Action, Actor, Level, Opening, Rng, Round, Seat, StepKind};
use paizhuo_shared::games;
use serde_json::{Value, json};

use crate::harness::{ACTION, Client, Game, Server, Socket, answer, at_once, wait_until};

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

impl Staged {
    fn claimant(&self) -> &Client {
        &self.game.people[self.claimant.unwrap()]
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
    let seen = at_once(tables.len(), |it| tables[it].watch(&spectator));
    for &(length, messages) in &seen {
        assert!(length >= BEAT, "{seen:?}");
        assert!(length.abs_diff(seen[0].0) < BEAT / 3, "{seen:?}");
        assert_eq!(messages, 1, "the discard, and nothing more");
    }
    let missed = silent.find(|message| message["missed"] == true);
    let passed = json!([{"answered": {"action": {"pass": {}}}}]);
    assert_eq!(missed["events"], passed);
}

#[test]
fn a_bot_thinks_during_its_pause_so_that_its_thinking_adds_nothing_to_it() {
    let server = Server::with(&["--metrics-listen=127.0.0.1:0", "--log-format=json"]);
    let game = Game::seated(&server, 2, json!({"rule_id": "doudizhu", "pace": "normal"}));
    game.autoplay_all(true);
    game.ready();
    // No bot begins to think at a paused table, and this one's pause has only just begun.
    game.ask(0, "pause", json!({"on": true})).ok();
    wait_until("the thought", || {
        !server.metrics().contains("bot_cpu_seconds_count 0")
    });
}
