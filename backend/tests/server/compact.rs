//! Compact frames stand for the very messages that protocol 1 sends.

use paizhuo_shared::games::built_in_rules;
use paizhuo_shared::protocol::compact::{Unpacker, VERSION};
use serde_json::{Value, json};
use tungstenite::Message;

use crate::harness::{Client, Game, Server, Socket};

/// A socket that has offered to read compact frames.
pub(crate) struct Page {
    socket: Socket,
    unpacker: Unpacker,
    /// Of its binary frames, and of what they stood for.
    bytes: (usize, usize),
}

impl Page {
    fn open(client: &Client, version: u32) -> Self {
        let (mut socket, key) = Socket::open(client);
        socket.send(json!({"type": "hello", "protocol": 1, "key": key, "compact": version}));
        socket.until("welcome");
        Self {
            socket,
            unpacker: Unpacker::default(),
            bytes: (0, 0),
        }
    }

    /// Gives the `state`.
    fn follow(&mut self, table: &str) -> Value {
        (self.socket)
            .send(json!({"type": "subscribe", "channel": format!("tables:{table}:actions")}));
        self.until(|message| message["type"] == "state")
            .pop()
            .unwrap()
    }

    fn until(&mut self, last: impl Fn(&Value) -> bool) -> Vec<Value> {
        let mut messages = Vec::new();
        while !messages.last().is_some_and(&last) {
            let text = match self.socket.0.read().unwrap() {
                Message::Binary(frame) => {
                    let text = self.unpacker.unpack(&frame).unwrap();
                    self.bytes = (self.bytes.0 + frame.len(), self.bytes.1 + text.len());
                    text
                }
                other => other.to_text().unwrap().to_owned(),
            };
            messages.push(serde_json::from_str(&text).unwrap());
        }
        messages
    }
}

/// Two spectators, who follow at `server`, hear the same of a round. Gives what one's frames came to.
pub(crate) fn assert_both_hear_the_same(server: &Server, game: &Game) -> (usize, usize) {
    let (mut plain, state) = Socket::at(&server.guest(), &game.id);
    let mut page = Page::open(&server.guest(), VERSION);
    assert_eq!(page.follow(&game.id), state);
    game.autoplay_all(true);
    game.ask(0, "chat", json!({"text": "你好"})).ok();
    game.ready();
    let heard = page.until(|message| !message["outcome"].is_null());
    for message in heard {
        assert_eq!(Some(message), plain.next());
    }
    page.bytes
}

#[test]
fn a_round_of_every_rule_reads_the_same_in_fewer_bytes() {
    let server = Server::start();
    let rules = built_in_rules().into_iter().map(|rule| rule.id);
    for rule in rules.chain(["script-crazy-eights"]) {
        let game = Game::seated(&server, 1, json!({"rule_id": rule}));
        let (compact, text) = assert_both_hear_the_same(&server, &game);
        assert!(compact > 0 && compact < text, "{rule}: {compact} of {text}");
    }
}

#[test]
fn a_seat_gets_its_own_hand_and_its_updates_before_its_ack_and_may_subscribe_again() {
    let server = Server::start();
    let game = Game::started(&server, 4, json!({}));
    let (person, state) = game.due().unwrap();
    let mut page = Page::open(person, VERSION);
    for _ in 0..2 {
        assert_eq!(page.follow(&game.id)["view"], state["view"]);
    }
    let action = crate::harness::answer(&state);
    (page.socket).send(crate::harness::with(&action, json!({"type": "action"})));
    let heard = page.until(|message| message["type"] == "ack");
    assert!(
        heard
            .iter()
            .any(|it| it["type"] == "update" && it["action_id"] == action["action_id"])
    );
}

#[test]
fn another_version_and_a_second_table_get_json() {
    let server = Server::start();
    let [first, second] = [(); 2].map(|()| server.guest().open(json!({})));
    let mut stranger = Page::open(&server.guest(), VERSION + 1);
    stranger.follow(&first);
    assert_eq!(stranger.bytes, (0, 0));

    let mut page = Page::open(&server.guest(), VERSION);
    page.follow(&first);
    let after_first = page.bytes;
    assert_eq!(page.follow(&second)["table_id"], second);
    assert!(after_first.0 > 0 && page.bytes == after_first);
}
