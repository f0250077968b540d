//! Games in JavaScript: the folder, revisions, secrecy, and scripts that go wrong.

use std::fs;

use paizhuo_shared::Json;
use paizhuo_shared::engine::script::Seen;
use serde_json::{Value, json};

use crate::harness::{
    ACTION, Client, Game, Server, Socket, answer, assert_contains, assert_has, each, items, string,
    wait_until, with,
};

/// Two seats take one or two stones in turn, and the last stone wins.
pub(crate) const NIM: &str = r#"export const meta = { name: "Nim", seats: { min: 2, max: 2 }, config: { stones: 9 } };
export const setup = ({ config, random }) => ({ stones: config.stones, turn: 0, luck: random.int(1e9) });
export const legal = (state, seat) => seat === state.turn ? [1, 2].map((n) => ({ action_type: "take", action_data: { n } })) : [];
export function apply(state, seat, action, random) {
  return { stones: state.stones - action.action_data.n, turn: 1 - seat, luck: random.int(1e9) };
}
export const view = (state) => ({ status: `${state.stones} left`, zones: [] });
export const outcome = ({ stones, turn }) => stones > 0 ? null : { scores: turn ? [PRIZE, 0] : [0, PRIZE] };
const PRIZE = 1;
"#;

/// One seat, whose every action but the last goes wrong.
const HAZARDS: &str = r#"export const meta = { name: "Hazards", seats: { min: 1, max: 1 } };
const ACTIONS = {
  loop() { for (;;) try { for (;;); } catch {} },
  recurse() { return ACTIONS.recurse() + 1; },
  allocate() { for (const all = []; ; ) all.push("x".repeat(1 << 20) + all.length); },
  linger() { const huge = new Array(1e6).fill(0); for (;;) huge.indexOf(1); },
  swell() { return { text: "x".repeat(1 << 20) }; },
  fail() { throw new Error("the hidden card is the queen"); },
  guess() { return { luck: Math.random() }; },
  clock() { return { time: Date.now() }; },
  collect() { return { seen: new Set() }; },
  forget() {},
  end() { return { over: true }; },
};
export const setup = () => ({});
export const legal = () => Object.keys(ACTIONS).map((action_type) => ({ action_type }));
export const apply = (state, seat, action) => ACTIONS[action.action_type]();
export const view = () => ({ status: "", zones: [] });
export const outcome = (state) => state.over ? { scores: [1] } : null;
"#;

fn serving(file: &str, source: &str) -> Server {
    let server = Server::stopped(&[]);
    server.save_logic_file(file, source);
    server.running()
}

/// 0 while there is no such rule.
fn revision(server: &Server, rule: &str) -> u64 {
    let answer = server
        .anonymous()
        .get(&format!("/api/collections/rules/records/{rule}"));
    let rule: Value = serde_json::from_str(&answer.text).unwrap();
    rule["revision"].as_u64().unwrap_or(0)
}

fn start(server: &Server, rule: &str, people: usize) -> Game {
    Game::started(server, people, json!({"rule_id": rule}))
}

fn action(game: &Game, action_type: &str, action_data: Value) -> Value {
    json!({"table_id": game.id, "action_type": action_type, "action_data": action_data})
}

#[test]
fn a_new_file_is_played_and_an_edit_leaves_the_round_on_its_old_source() {
    let mut server = Server::start();
    server.save_logic_file("nim.js", NIM);
    wait_until("the new rule", || revision(&server, "script-nim") == 1);
    let game = start(&server, "script-nim", 2);
    game.step().unwrap();

    let edited = NIM.replace("PRIZE = 1", "PRIZE = 50");
    server.save_logic_file("nim.js", &edited);
    wait_until("the edit", || revision(&server, "script-nim") == 2);
    game.step().unwrap();
    let before = game.states();
    server.restart();
    assert_eq!(game.states(), before);
    assert_eq!(revision(&server, "script-nim"), 2);

    let old = game.finish();
    assert_eq!(old["rule"]["source"], json!(NIM));
    assert_eq!(old["outcome"]["scores"], json!([1, 0]));
    server.verify(&old);
    let new = start(&server, "script-nim", 2).finish();
    assert_eq!(new["rule"]["source"], json!(edited));
    assert_eq!(new["outcome"]["scores"], json!([50, 0]));
    server.verify(&new);
}

#[test]
fn a_file_that_does_not_load_leaves_its_last_revision_in_service() {
    let server = serving("nim.js", NIM);
    for (broken, error) in [
        (
            NIM.replace("turn: 1 - seat", "turn: 1 -"),
            "nim.js:5: SyntaxError",
        ),
        (
            NIM.replace("export const view", "const view"),
            "nim.js: the file must have `export function view`",
        ),
        (
            NIM.replace("stones: 9", "score_function: 'tally'"),
            "config_json.score_function: the file exports no function \"tally\"",
        ),
        (format!("import 'os';\n{NIM}"), "could not load module"),
    ] {
        server.save_logic_file("nim.js", broken);
        server.await_log(error);
    }
    let record = start(&server, "script-nim", 1).finish();
    assert_eq!(record["rule"]["revision"], 1);
}

#[test]
fn an_admin_uploads_a_file_and_sees_what_is_wrong_with_others() {
    const FILES: &str = "/api/admin/logic-files";
    let server = serving("broken.js", "export const meta = {\n  name: ,\n};");
    let admin = server.admin();
    let upload =
        |file: &str, source: &str| admin.post(FILES, json!({"file": file, "source": source}));

    let uploaded = upload(" My Nim.JS", NIM).ok();
    assert_has(
        &uploaded,
        json!({"rule_id": "script-my-nim", "origin": "stored"}),
    );
    let record = start(&server, "script-my-nim", 2).finish();
    assert_eq!(record["rule"]["revision"], 1);
    let logged = admin.get("/api/admin/audit?search=logic_file.upload").ok();
    assert_eq!(each(&logged["items"], "target"), json!(["my-nim.js"]));

    let refused = "400 bad_request logic_file_invalid";
    let message = upload("my-nim.js", &format!("{NIM}}}")).is(refused);
    assert!(message.starts_with("my-nim.js:10:"), "{message}");
    assert_contains(&upload("../nim.js", NIM).is(refused), "letters, digits");
    assert!(upload("broken.js", NIM).is(refused).contains("folder"));
    assert_eq!(revision(&server, "script-my-nim"), 1);

    let listed = admin.get(FILES).ok();
    let broken = items(&listed["items"]).last().unwrap();
    assert_eq!(broken["file"], "broken.js");
    assert_eq!(broken["load_error"]["line"], 2);
}

#[test]
fn a_file_saved_with_a_bom_and_crlf_is_the_same_file() {
    let server = serving(
        "My Nim.JS",
        &format!("\u{feff}{}", NIM.replace('\n', "\r\n")),
    );
    let record = start(&server, "script-my-nim", 1).finish();
    assert_eq!(record["rule"]["source"], NIM);
}

#[test]
fn a_host_s_own_version_of_a_shipped_game_outlasts_a_restart() {
    let mut server = serving("goofspiel.js", NIM);
    fs::remove_dir_all(server.path("game_logics")).unwrap();
    server.restart();
    let record = start(&server, "script-goofspiel", 1).finish();
    assert_eq!(record["rule"]["source"], NIM);
    assert_eq!(revision(&server, "script-crazy-eights"), 1);
}

#[test]
fn runaway_scripts_are_stopped_while_other_tables_play_on() {
    let mut server = Server::stopped(&[]);
    // With one async thread, a script that held it would hold everything.
    server.variables.push(("TOKIO_WORKER_THREADS", "1"));
    server.save_logic_file("hazards.js", HAZARDS);
    server.save_logic_file("nim.js", NIM);
    server.run();
    let hazards = ["loop", "linger", "loop", "linger", "recurse", "allocate"];
    let stuck = hazards.map(|hazard| (start(&server, "script-hazards", 1), hazard));
    let others = [
        start(&server, "script-nim", 2),
        Game::started(&server, 4, json!({})),
    ];
    let mut sockets = stuck
        .each_ref()
        .map(|(game, _)| Socket::welcomed(&game.people[0]));
    for ((game, hazard), socket) in stuck.iter().zip(&mut sockets) {
        let message = action(game, hazard, json!({}));
        socket.send(with(&message, json!({"type": "action"})));
    }
    for game in others.iter().cycle().take(4) {
        game.step().unwrap();
    }
    let overruns = || server.log().matches("was stopped").count();
    assert!(overruns() < 4, "the other tables waited for the scripts");

    for ((game, _), socket) in stuck.iter().zip(&mut sockets) {
        assert_eq!(socket.until("error")["reason"], "script_failed");
        assert_eq!(game.finish()["outcome"]["ending"], "played");
    }
    assert_eq!(overruns(), 4);
    for error in [
        "hazards.js:3: in apply: ran for more than 1s",
        "hazards.js:4: in apply: RangeError: Maximum call stack",
        "hazards.js:5: in apply: InternalError: out of memory",
        // QuickJS did not come back from the built-in, so only the function is known.
        "hazards.js:17: in apply: ran for more than 1s",
    ] {
        assert!(server.log().contains(error), "{error}");
    }
}

#[test]
fn a_throw_refuses_the_action_and_tells_only_the_host_why() {
    let server = serving("hazards.js", HAZARDS);
    let game = start(&server, "script-hazards", 1);
    let (person, before) = (&game.people[0], game.states());
    for (hazard, error) in [
        (
            "fail",
            "hazards.js:8: in apply: Error: the hidden card is the queen",
        ),
        ("guess", "hazards.js:9: in apply: Error: Math.random"),
        ("clock", "hazards.js:10: in apply: ReferenceError: Date"),
        ("swell", "hazards.js:17: in apply: returned 1048587 bytes"),
        ("collect", "`seen` in it is a Set"),
        (
            "forget",
            "hazards.js:17: in apply: it must return the state",
        ),
    ] {
        let refused = person.post(ACTION, action(&game, hazard, json!({})));
        let message = refused.is("422 illegal_action script_failed");
        assert!(!message.contains("queen"));
        server.await_log(error);
    }
    person
        .post(ACTION, action(&game, "end", json!({"more": 1})))
        .is("422 illegal_action not_listed");
    assert_eq!(game.states(), before);
    server.verify(&game.finish());
}

#[test]
fn a_round_that_cannot_go_on_is_void() {
    for source in [
        NIM.replace("turn: 1 - seat", "turn: 5"),
        NIM.replace("turn: 1 - seat", "turn: nowhere"),
        NIM.replace("turn: 0", "turn: nowhere"),
    ] {
        let server = serving("nim.js", &source);
        let game = start(&server, "script-nim", 1);
        let record = game.leave_to_bots();
        assert_eq!(record["outcome"]["ending"], "void");
        server.verify(&record);
    }
}

#[test]
fn a_validation_function_refuses_in_its_own_words_and_bots_choose_again() {
    let source = NIM.replace("stones: 9", "stones: 9, validation: { take_function: 'modest' }")
        + "export const modest = (state, seat, { action_data }) => action_data.n === 1 || 'One at a time';
           export const bot = (view, legal) => legal.at(-1);";
    let server = serving("nim.js", &source);
    let game = start(&server, "script-nim", 1);
    let refused = game.people[0].post(ACTION, action(&game, "take", json!({"n": 2})));
    assert_eq!(
        refused.is("422 illegal_action script_refused"),
        "One at a time"
    );
    let record = game.leave_to_bots();
    assert_eq!(items(&record["actions"]).len(), 1 + 9);
    server.verify(&record);
}

#[test]
fn nothing_is_kept_between_calls() {
    let source = NIM.replace(
        "`${state.stones} left`",
        "[++calls, (globalThis.n = (globalThis.n ?? 0) + 1)].join()",
    ) + "let calls = 0;";
    let server = serving("nim.js", &source);
    let game = start(&server, "script-nim", 2);
    game.step().unwrap();
    for state in game.states() {
        assert_eq!(state["view"]["status"], "1,1");
    }
}

#[test]
fn a_time_out_plays_the_script_s_bot() {
    let source = NIM
        .replace("[1, 2]", "[1, 2, 3, 4, 5, 6, 7, 8]")
        .replace("stones: 9", "stones: 9, turn_seconds: 1")
        + "export const bot = (view, legal) => legal[view.status === '9 left' ? 6 : 2];";
    let server = serving("nim.js", &source);
    let settings = json!({"rule_id": "script-nim", "turn_seconds": null});
    let game = Game::started(&server, 2, settings);
    let actions = &game.record_at_end()["actions"];
    assert_eq!(each(actions, "by"), json!(["table", "timeout", "timeout"]));
    assert_eq!(
        each(actions, "action_data"),
        json!([{}, {"n": 7}, {"n": 3}])
    );
}

#[test]
fn a_sealed_bid_sends_the_others_nothing_and_outlasts_a_kill() {
    let mut server = Server::start();
    let game = start(&server, "script-goofspiel", 3);
    let spectator = server.guest();
    let viewers: [&Client; 3] = [&game.people[1], &game.people[2], &spectator];
    let mut sockets = viewers.map(|viewer| Socket::at(viewer, &game.id).0);
    let seen = || viewers.map(|viewer| viewer.state(&game.id));
    let before = seen();
    sockets.iter_mut().for_each(|socket| drop(socket.drain()));

    let (_, bid) = game.step().unwrap();
    assert_eq!(bid["action_data"], json!({"cards": ["K♠"]}));
    game.people[0]
        .post(ACTION, action(&game, "bid", json!({"cards": ["A♠"]})))
        .is("409 not_your_turn");
    assert!(sockets.iter_mut().all(|socket| socket.drain().is_empty()));
    assert_eq!(seen(), before);

    server.restart();
    assert_eq!(game.states()[0]["legal"], json!([]));
    let mut sockets = viewers.map(|viewer| Socket::at(viewer, &game.id).0);
    let mut views = seen().map(|state| Seen::of(&Json::of(&state["view"])).unwrap());
    for (person, state) in viewers.iter().zip(&before).take(2) {
        person.post(ACTION, answer(state)).ok();
    }
    for ((socket, folded), state) in sockets.iter_mut().zip(&mut views).zip(seen()) {
        for update in socket.drain() {
            for event in update["events"].as_array().into_iter().flatten() {
                folded.fold(&Json::of(event).parse().unwrap()).unwrap();
            }
        }
        assert_eq!(json!(folded.fields()), state["view"]);
        assert!(string(&state["view"]["log"][0]["en"]).starts_with("A tie at K"));
    }
    server.verify(&game.finish());
}

#[test]
fn an_admin_goes_back_from_a_broken_file_and_keeps_their_own_words_through_its_saves() {
    let mut server = serving("nim.js", NIM);
    let (admin, path) = (server.admin(), "/api/collections/rules/records/script-nim");
    let errors = || {
        let files = admin.get("/api/admin/logic-files").ok();
        let mut files = items(&files["items"]).iter();
        each(
            &files.find(|it| it["file"] == "nim.js").unwrap()["errors"],
            "message",
        )
    };
    let words = json!({"name": "Stones", "description": "Ours"});
    admin.patch(path, words.clone()).ok();
    let broken = NIM.replace(
        "  return { stones: state",
        "  throw new Error('oops'); return { stones: state",
    );
    server.save_logic_file("nim.js", &broken);
    wait_until("the edit", || revision(&server, "script-nim") == 3);
    assert_has(&admin.get(path).ok(), words);
    assert_eq!(
        start(&server, "script-nim", 1).leave_to_bots()["outcome"]["ending"],
        "void"
    );
    let blamed = errors();
    assert!(
        items(&blamed)
            .iter()
            .all(|it| string(it).starts_with("in apply"))
            && blamed != json!([]),
        "{blamed}"
    );

    admin.patch(path, json!({"back_to": 2})).ok();
    assert_eq!(errors(), json!([]));
    server.restart();
    assert_eq!(
        start(&server, "script-nim", 2).finish()["rule"]["source"],
        json!(NIM)
    );
    server.save_logic_file("nim.js", NIM.replace("PRIZE = 1", "PRIZE = 2"));
    wait_until("the mended file", || revision(&server, "script-nim") == 5);
}
