//! `paizhuo dev`, through the routes that its page uses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::{paizhuo, path};

/// Seats add to a sum in turn, until it is 10. `apply` is on line 5.
const COUNTING: &str = "export const meta = { name: 'Count', seats: { min: 2, max: 3 }, open: true,
  house_rules: [{ key: 'most', label: 'Most', default: 3, min: 1, max: 5 }] };
export const setup = ({ seats, config, random, carry }) => ({ seats, ...config.house_rules, sum: 0, turn: 0, luck: random.int(1e6), carry });
export const legal = (state, seat) => seat === state.turn ? [{ action_type: 'add', choose: [{ key: 'n', min: 1, max: state.most }] }] : [];
export function apply(state, seat, { action_data: { n } }) { console.log('adding', n); state.sum += n;
  return { ...state, turn: (seat + 1) % state.seats }; }
export const view = (state, seat) => ({ status: `${state.sum} for ${seat}`, zones: [] });
export const outcome = ({ sum, seats }) => sum < 10 ? null : { scores: Array(seats).fill(0), carry: sum };
";

struct Dev {
    process: Child,
    file: NamedTempFile,
    address: String,
}

impl Dev {
    fn start(source: &str, flags: &[&str]) -> Self {
        let file = NamedTempFile::with_suffix(".js").unwrap();
        std::fs::write(&file, source).unwrap();
        let mut process = Command::new(env!("CARGO_BIN_EXE_paizhuo"))
            .args(["dev", path(&file), "--port", "0"])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        output.read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self {
            process,
            file,
            address,
        }
    }

    fn http(&self, request: &str, headers: &str, body: &str) -> (u16, Value) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let rest = format!(
            "Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        let whole = format!("{request} HTTP/1.1\r\n{headers}\r\n{rest}\r\n\r\n{body}");
        stream.write_all(whole.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        (status, serde_json::from_str(body).unwrap_or_default())
    }

    fn own(&self, request: &str, body: &str) -> (u16, Value) {
        self.http(request, &format!("Host: {}", self.address), body)
    }

    fn now(&self) -> Value {
        self.own("GET /api/workbench", "").1
    }

    fn try_to(&self, command: &Value) -> (u16, Value) {
        self.own("POST /api/workbench", &command.to_string())
    }

    #[track_caller]
    fn ask(&self, command: Value) -> Value {
        let (status, snapshot) = self.try_to(&command);
        assert_eq!(status, 200, "{snapshot}");
        snapshot
    }

    fn add(&self, numbers: &[u8]) -> Value {
        for n in numbers {
            self.ask(adding(&state(&self.now())["turn"], *n));
        }
        self.now()
    }

    /// The snapshot that follows a change to the file.
    fn after(&self, change: impl FnOnce()) -> Value {
        let version = self.now()["version"].clone();
        change();
        self.own(&format!("GET /api/workbench?after={version}"), "")
            .1
    }

    fn save(&self, source: &str) -> Value {
        self.after(|| std::fs::write(&self.file, source).unwrap())
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn adding(seat: &Value, n: u8) -> Value {
    json!({"act": {"seat": seat, "action": {"action_type": "add", "action_data": {"n": n}}}})
}

fn state(snapshot: &Value) -> &Value {
    &snapshot["position"]["state"]
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| it[key].clone())
        .collect()
}

#[test]
fn every_viewer_is_shown_and_rewinding_keeps_the_moves_until_another_is_made() {
    let dev = Dev::start(COUNTING, &["--seats", "3"]);
    let now = dev.add(&[1, 2, 3]);
    let viewers = &now["position"]["viewers"];
    assert_eq!(
        column(&column(viewers, "view"), "status"),
        json!(["6 for 0", "6 for 1", "6 for 2", "6 for null"])
    );
    assert_eq!(viewers[0]["legal"].as_array().unwrap().len(), 3);
    assert_eq!(viewers[1]["legal"], json!([]));
    assert_eq!(
        now["printed"][2],
        json!({"during": 3, "line": 5, "message": "adding 3"})
    );

    let back = dev.ask(json!({"go": 1}));
    assert_eq!(state(&back)["sum"], 1);
    assert_eq!(back["moves"], now["moves"]);
    assert_eq!(column(&back["printed"], "message"), json!(["adding 1"]));
    assert_eq!(
        dev.try_to(&adding(&json!(1), 4)).1["error"]["reason"],
        "not_listed"
    );
    assert_eq!(dev.ask(json!({"go": 99}))["position"], now["position"]);

    dev.ask(json!({"go": 1}));
    let branched = dev.ask(json!({"bot": {"seat": 1, "level": "easy"}}));
    assert_eq!(column(&branched["moves"], "by"), json!(["player", "bot"]));
    assert_eq!(branched["position"]["previous"], back["position"]["hash"]);
    assert_eq!(
        dev.own("POST /api/workbench/hint", "2").1["action_type"],
        "add"
    );
}

#[test]
fn a_save_replays_the_moves_and_says_which_no_longer_fits() {
    let dev = Dev::start(COUNTING, &[]);
    let before = dev.add(&[1, 3, 1]);
    let doubled = dev.save(&COUNTING.replace("sum += n", "sum += 2 * n"));
    assert_eq!(state(&doubled)["sum"], 10);
    assert_eq!(state(&doubled)["luck"], state(&before)["luck"]);

    let narrowed = dev.save(&COUNTING.replace("default: 3", "default: 2"));
    assert_eq!(narrowed["misfit"]["index"], 1);
    assert_eq!(state(&narrowed)["sum"], 1);
    assert_eq!(dev.save(COUNTING)["position"], before["position"]);
}

#[test]
fn an_error_has_its_source_line_and_the_last_good_table_stays() {
    let dev = Dev::start(COUNTING, &[]);
    let good = dev.add(&[1, 2]);
    for (from, to, line, cause) in [
        ("state.sum += n", "state.sum += ", 5, "SyntaxError"),
        ("random.int(1e6)", "random.none()", 3, "in setup: TypeError"),
    ] {
        let source = COUNTING.replace(from, to);
        let broken = dev.save(&source);
        let fault = &broken["fault"];
        assert!(
            fault["message"].as_str().unwrap().contains(cause),
            "{fault}"
        );
        assert_eq!(fault["line"], line);
        assert_eq!(
            fault["excerpt"][1],
            json!([line, source.lines().nth(line - 1)])
        );
        assert_eq!(broken["position"], good["position"]);
    }
    let gone = dev.after(|| std::fs::remove_file(&dev.file).unwrap());
    assert!(
        gone["fault"]["message"]
            .as_str()
            .unwrap()
            .starts_with("cannot read")
    );
    assert_eq!(gone["position"], good["position"]);
    assert_eq!(dev.save(COUNTING)["fault"], Value::Null);
}

#[test]
fn a_move_that_throws_is_made_by_the_save_that_mends_it() {
    let dev = Dev::start(
        &COUNTING.replace("sum += n", "sum += n > 1 ? n.a.b : n"),
        &[],
    );
    dev.add(&[1]);
    assert_eq!(dev.try_to(&adding(&json!(1), 2)).0, 409);
    let failed = dev.now();
    assert_eq!(
        (&failed["fault"]["line"], &failed["cursor"]),
        (&json!(5), &json!(1))
    );
    assert_eq!(failed["printed"][1]["message"], "adding 2");
    assert_eq!(state(&dev.save(COUNTING))["sum"], 3);
}

#[test]
fn a_file_that_never_loaded_is_dealt_once_it_does() {
    let dev = Dev::start("export const = 1;", &[]);
    assert_eq!(
        dev.now()["fault"]["excerpt"],
        json!([[1, "export const = 1;"]])
    );
    assert_eq!(dev.try_to(&json!({"go": 0})).0, 400);
    let undealt = dev.save(&COUNTING.replace("random.int(1e6)", "console.log(seats).x"));
    assert_eq!(column(&undealt["printed"], "message"), json!(["2"]));
    assert_eq!(undealt["fault"]["line"], 3);
    assert_eq!(state(&dev.save(COUNTING))["seats"], 2);
}

#[test]
fn the_seed_the_seats_the_house_rules_and_the_carry_make_the_deal() {
    let dev = Dev::start(COUNTING, &["--seed", "7"]);
    let luck = state(&dev.add(&[1]))["luck"].clone();
    let wider = dev.ask(json!({"house_rules": {"most": 5}}));
    assert_eq!(
        (&state(&wider)["most"], &state(&wider)["sum"]),
        (&json!(5), &json!(1))
    );
    let other = dev.ask(json!({"seed": 8}));
    assert!(state(&other)["luck"] != luck && other["moves"] == json!([]));
    assert_eq!(state(&dev.ask(json!({"seed": 7})))["luck"], luck);
    assert_eq!(state(&dev.ask(json!({"seats": 3})))["seats"], 3);
    for refused in [
        json!({"seats": 4}),
        json!({"house_rules": {"most": 6}}),
        json!({"fly": 1}),
    ] {
        assert_eq!(dev.try_to(&refused).0, 400, "{refused}");
    }
    assert_eq!(dev.try_to(&json!("next_round")).0, 409);
    dev.add(&[5, 4, 3]);
    assert_eq!(state(&dev.ask(json!("next_round")))["carry"], 12);

    let smaller = dev.save(
        &COUNTING
            .replace("max: 3", "max: 2")
            .replace("max: 5", "max: 4"),
    );
    assert_eq!(
        (&state(&smaller)["seats"], &state(&smaller)["most"]),
        (&json!(2), &json!(3))
    );
}

#[test]
fn only_its_own_page_is_answered() {
    let dev = Dev::start(COUNTING, &[]);
    let (own, seed) = (&dev.address, r#"{"seed": 2}"#);
    for headers in [
        "Host: games.example".to_owned(),
        "Host: localhost.example\r\nOrigin: http://localhost.example".to_owned(),
        format!("Host: {own}\r\nOrigin: https://games.example"),
        format!("Host: {own}\r\nOrigin: http://127.0.0.1"),
        format!("Host: {own}\r\nOrigin: null"),
    ] {
        for (request, body) in [
            ("GET /", ""),
            ("GET /api/workbench", ""),
            ("POST /api/workbench", seed),
        ] {
            assert_eq!(dev.http(request, &headers, body).0, 403, "{headers}");
        }
    }
    assert_eq!(dev.now()["terms"]["seed"], 1);
    let named = own.replace("127.0.0.1", "localhost");
    let headers = format!("Host: {named}\r\nOrigin: http://{named}");
    assert_eq!(
        dev.http("POST /api/workbench", &headers, seed).1["terms"]["seed"],
        2
    );
}

#[test]
fn what_cannot_start_says_why() {
    let dev = Dev::start(COUNTING, &[]);
    let (file, (_, port)) = (path(&dev.file), dev.address.split_once(':').unwrap());
    paizhuo(&["dev", file, "--port", port], "").failed_with("choose another with --port");
    paizhuo(&["dev", file, "--port", "0", "--seats", "4"], "").failed_with("from 2 to 3");
    paizhuo(&["dev", "no-such-file.js"], "").failed_with("cannot read no-such-file.js");
}
