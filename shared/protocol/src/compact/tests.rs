use std::sync::Arc;

use paizhuo_engine::Rng;

use super::*;

/// Both ends of a socket.
#[derive(Default)]
struct Link {
    known: Known,
    page: Unpacker,
}

impl Link {
    /// Gives the frame's length.
    #[track_caller]
    fn send(&mut self, vocabulary: &Arc<Vocabulary>, text: &str) -> usize {
        let (frame, learnt) = self.known.pack(vocabulary, text.as_bytes());
        self.known = learnt.unwrap_or_else(|| self.known.clone());
        assert_eq!(self.page.unpack(&frame).as_deref(), Some(text));
        frame.len()
    }
}

fn vocabulary(keys: &[&str]) -> Arc<Vocabulary> {
    let keys = Vec::from_iter(keys.iter().map(|key| key.to_string()));
    Arc::new(Vocabulary::new(
        &keys,
        &["peng".to_owned(), "将".to_owned()],
    ))
}

fn update(rest: &str) -> String {
    format!(r#"{{"type":"update","table_id":"0123456789abcdefghjk","step":12,{rest}}}"#)
}

#[test]
fn an_update_shrinks_to_its_values() {
    let (mut link, words) = (Link::default(), vocabulary(&["claimed", "kind", "seat"]));
    let text = update(
        r#""events":[{"claimed":{"kind":"peng","seat":2}}],"deadline":1798783456789,"time_limit":30000"#,
    );
    link.send(&words, &text);
    assert_eq!(link.send(&words, &text), 29);
}

#[test]
fn a_table_is_sent_as_its_changes_and_a_rule_once() {
    let (mut link, words) = (Link::default(), vocabulary(&[]));
    let player = |seat: usize, ready: bool| {
        format!(r#"{{"seat":{seat},"nickname":"阿明, \"{seat}\"","ready":{ready},"score":0}}"#)
    };
    let deal = |players: &[(usize, bool)], config: &str| {
        let players =
            Vec::from_iter(players.iter().map(|(seat, ready)| player(*seat, *ready))).join(",");
        update(&format!(
            r#""round":{{"number":1,"rule":{{"id":"a","config_json":"{config}"}}}},"table":{{"id":"0123456789","players":[{players}]}}"#
        ))
    };
    let (config, other) = ("x".repeat(500), "y".repeat(500));
    assert!(
        link.send(
            &words,
            &deal(&[(0, false), (1, false), (2, false)], &config)
        ) > 700
    );
    assert!(link.send(&words, &deal(&[(0, false), (1, true), (2, false)], &config)) < 35);
    assert!(link.send(&words, &deal(&[(0, false), (1, true), (2, false)], &config)) < 20);
    assert!(link.send(&words, &deal(&[(0, false), (2, false)], &config)) < 70);
    assert!(link.send(&words, &deal(&[(0, false), (2, false)], &other)) > 500);
}

#[test]
fn what_a_player_names_does_not_change_how_long_a_hand_is() {
    let words = vocabulary(&["cards"]);
    let lengths = ["K,Q,J,9,8,7,6", "2,3,4,5,2,3,4"].map(|guess| {
        let (mut link, table) = (Link::default(), format!(r#""table":{{"name":"{guess}"}}"#));
        link.send(&words, &update(&table));
        link.send(
            &words,
            &update(&format!(
                r#""events":[{{"cards":"K,Q,J,9,8,7,6"}}],{table}"#
            )),
        )
    });
    assert_eq!(lengths[0], lengths[1]);
}

#[test]
fn any_text_comes_back_the_same_and_no_frame_causes_a_panic() {
    const PIECES: [&str; 22] = [
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        "\"",
        "\\",
        " ",
        "\n",
        "0",
        "7",
        "123456789012",
        "将",
        "\"将\"",
        "\"peng\"",
        "\"seat\":",
        ",\"seat\":",
        ",\"table\":{",
        ",\"rule\":{\"id\":",
        "\"events\":",
        "a long field,",
    ];
    let (mut rng, mut link) = (Rng::from_number(24), Link::default());
    let many = Vec::from_iter((0..300).map(|number| number.to_string()));
    let vocabularies = [
        vocabulary(&["seat"]),
        vocabulary(&[]),
        Arc::new(Vocabulary::new(&many, &many)),
    ];
    for _ in 0..20_000 {
        let text = String::from_iter((0..rng.below(24)).map(|_| *rng.pick(&PIECES).unwrap()));
        let text = if rng.below(4) == 0 {
            text
        } else {
            update(&text)
        };
        link.send(
            &vocabularies[rng.below(40).saturating_sub(37) as usize],
            &text,
        );
        let noise = Vec::from_iter((0..rng.below(8)).map(|_| rng.below(12).wrapping_sub(7) as u8));
        Unpacker::default().unpack(&noise);
    }
    assert_eq!(Unpacker::default().unpack(&[PHRASE]), None);
}
