use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{paizhuo, utf16};

const POSITION: &str = r#"{"hand": "3355", "to_beat": "44"}"#;

#[test]
fn a_bad_line_gets_an_error_and_the_rest_go_on() {
    let position = POSITION.as_bytes();
    let input = [
        position,
        b"{oops",
        br#"{"hand": "3X"}"#,
        b"\xcb\xc4",
        position,
    ]
    .join(&b'\n');
    let ran = paizhuo(&["judge", "doudizhu"], input);
    let verdicts = ran.lines();
    assert_eq!((ran.status, verdicts.len()), (1, 5));
    assert_eq!(verdicts[0], json!({"legal": ["55"]}));
    assert_eq!(verdicts[4], verdicts[0]);
    for (verdict, cause) in verdicts[1..].iter().zip(["key", "hand: ", "UTF-8"]) {
        assert!(
            verdict["error"].as_str().unwrap().contains(cause),
            "{verdict}"
        );
    }
}

#[test]
fn lines_are_read_however_they_were_saved() {
    let text = format!("{POSITION}\n\n {POSITION} \n");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for input in [utf16(&text), marked.into_bytes(), text.into_bytes()] {
        let ran = paizhuo(&["judge", "DouDizhu"], input);
        assert_eq!(ran.status, 0);
        assert_eq!(ran.lines(), vec![json!({"legal": ["55"]}); 2]);
    }
}

#[test]
fn each_verdict_comes_before_the_next_line_is_sent() {
    let mut judge = Command::new(env!("CARGO_BIN_EXE_paizhuo"))
        .args(["judge", "doudizhu"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(judge.stdin.as_ref().unwrap(), "{POSITION}").unwrap();
    let mut verdicts = BufReader::new(judge.stdout.take().unwrap()).lines();
    assert_eq!(verdicts.next().unwrap().unwrap(), r#"{"legal":["55"]}"#);
    assert!(judge.wait().unwrap().success());
}
