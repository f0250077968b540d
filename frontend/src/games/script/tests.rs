//! The table as a player meets it: a view goes in, controls are pressed, and an action comes out.

use std::rc::Rc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Seat};
use serde_json::{Value, json};

use super::scene::Scripted;
use crate::stage::{
    Beat, Control, Drag, Intent, Names, Past, Picture, Rect, Scene, Selection, Setting, Space, Tone,
};

/// Seat 0 of two, on an upright phone.
struct Player {
    scene: Rc<dyn Scene>,
    selection: Selection,
    drag: Option<Drag>,
    pointed: Option<&'static str>,
    pending: Option<Action>,
}

impl Player {
    fn seeing(view: &Value) -> Self {
        Self {
            scene: Rc::new(Scripted::new(2, Some(Seat(0)), Some(&Json::of(view))).unwrap()),
            selection: Vec::new(),
            drag: None,
            pointed: None,
            pending: None,
        }
    }

    fn picture(&self) -> Picture {
        let interactive = self.pending.is_none() && self.scene.is_due();
        self.scene.compose(&Setting {
            space: Space::of(390.0, 796.0),
            names: &Names::default(),
            interactive,
            unhindered: true,
            picking: interactive || self.scene.picks_ahead(),
            selection: &self.selection,
            draft: &[],
            drag: self.drag.as_ref(),
            pointed: self.pointed,
            past: Past::NONE,
            ended: false,
            pending: self.pending.as_ref(),
            progress: &[],
            beat: true,
            large_print: false,
        })
    }

    /// By its key or its label.
    fn control(&self, name: &str) -> Control {
        let overlay = self.picture().overlay;
        let mut all = [overlay.twins, overlay.buttons, overlay.picker].concat();
        all.retain(|control| control.key == name || control.label == name);
        all.pop().unwrap_or_else(|| panic!("there is no {name}"))
    }

    fn buttons(&self) -> Vec<String> {
        labels(&self.picture().overlay.buttons)
    }

    /// Presses each in turn. Only the last may make a move, whose data is returned.
    fn press(&mut self, names: &[&str]) -> Option<Value> {
        let mut made = None;
        for name in names {
            assert_eq!(made, None, "a move was made before {name}");
            match self.control(name).intent {
                Some(Intent::Select(selection)) => self.selection = selection,
                Some(Intent::Toggle(number)) => self.selection.push(number),
                other => made = Some(data(other).unwrap_or_else(|| panic!("{name} does nothing"))),
            }
        }
        made
    }

    fn drop_on(&mut self, from: &str, to: &str) -> Option<Intent> {
        let (held, at) = (self.control(from), self.control(to).rect.centre());
        assert!(held.draggable);
        let (x, y) = held.rect.centre();
        let (key, by) = (held.key, (at.0 - x, at.1 - y));
        self.drag = Some(Drag { key, by, at });
        let drop = self.picture().overlay.drop;
        self.drag = None;
        drop
    }

    fn hint(&mut self, kind: &str, data: &Value) {
        self.selection = self.scene.select(&action(kind, data));
    }

    fn hear(&mut self, event: &Value) -> Beat {
        let event = Json::of(event);
        self.scene = self.scene.after(&event).unwrap();
        self.scene.beat(&event, &Names::default())
    }
}

fn labels(controls: &[Control]) -> Vec<String> {
    controls.iter().map(|it| it.label.clone()).collect()
}

fn data(intent: Option<Intent>) -> Option<Value> {
    match intent {
        Some(Intent::Act(action)) => action.action_data.parse().ok(),
        _ => None,
    }
}

fn action(kind: &str, data: &Value) -> Action {
    Action {
        action_type: kind.to_owned(),
        action_data: Json::of(data),
    }
}

fn step(from: &str, to: &str) -> Value {
    json!({"action_type": "move", "action_data": {"from": from, "to": to}, "pick": ["from", "to"]})
}

fn draughts(legal: &[Value]) -> Value {
    let stone = |id, at| json!({"id": id, "kind": "stone", "name": id, "at": at});
    let pieces = [stone("x", "a1"), stone("y", "c1"), stone("z", "d4")];
    json!({"zones": [{"layout": "grid", "columns": 8, "rows": 8, "pieces": pieces}], "legal": legal})
}

fn gomoku() -> Value {
    let place = |at| json!({"action_type": "place", "action_data": {"at": at}, "pick": ["at"]});
    let placing = json!({"kind": "stone", "name": "new"});
    let board = json!({"layout": "grid", "columns": 15, "rows": 15, "placing": placing});
    json!({"zones": [board], "legal": [place("h8"), place("h9")]})
}

fn hand(texts: &str) -> Value {
    let cards = texts.split(' ').map(|it| json!({"id": it, "text": it}));
    json!({"seat": 0, "cards": cards.collect::<Vec<_>>()})
}

#[test]
fn a_piece_and_then_a_spot_make_a_move_and_the_piece_can_be_changed() {
    let mut player = Player::seeing(&draughts(&[step("a1", "b2"), step("c1", "d2")]));
    assert_eq!(player.control("spot-b2").intent, None);
    assert_eq!(player.press(&["spot-a1"]), None);
    assert_eq!(player.control("spot-b2").label, "b2，空，可以走到这里");
    assert_eq!(data(player.control("spot-d2").intent), None);
    let made = player.press(&["spot-c1", "spot-d2"]);
    assert_eq!(made, Some(json!({"from": "c1", "to": "d2"})));
    for elsewhere in ["spot-c1", "spot-h8"] {
        assert_eq!(
            player.control(elsewhere).intent,
            Some(Intent::Select(vec![]))
        );
    }
}

#[test]
fn a_drag_moves_a_piece_and_a_drop_elsewhere_leaves_it_picked() {
    let mut player = Player::seeing(&draughts(&[step("x", "b2"), step("y", "z")]));
    let made = data(player.drop_on("spot-c1", "spot-d4"));
    assert_eq!(made, Some(json!({"from": "y", "to": "z"})));
    let picked = player.control("spot-a1").intent;
    assert_eq!(player.drop_on("spot-a1", "spot-d4"), picked);
    assert!(!player.control("spot-d4").draggable);
}

#[test]
fn moves_with_the_same_picks_are_told_apart_by_their_labels() {
    let crown = |into: &str| {
        let mut choice = step("a1", "b2");
        (choice["label"], choice["action_data"]["into"]) = (into.into(), into.into());
        choice
    };
    let mut player = Player::seeing(&draughts(&[crown("Queen"), crown("Rook")]));
    let made = player.press(&["spot-a1", "spot-b2", "Rook"]);
    assert_eq!(made.unwrap()["into"], "Rook");
}

#[test]
fn on_small_spots_a_finger_aims_first_and_a_mouse_does_not() {
    let mut player = Player::seeing(&gomoku());
    let made = player.press(&["spot-h8", "spot-h9", "spot-h9"]);
    assert_eq!(made, Some(json!({"at": "h9"})));
    assert_eq!(player.press(&["choice-confirm"]), made);
    player.pointed = Some("spot-h8");
    assert_eq!(player.press(&["spot-h8"]), Some(json!({"at": "h8"})));
}

#[test]
fn pieces_that_share_a_spot_are_picked_apart_and_can_be_dragged_to_where_they_land() {
    let fly =
        |id, to| json!({"action_type": "fly", "action_data": {"id": id}, "pick": ["id"], "to": to});
    let mut view = draughts(&[fly("x", "a5"), fly("y", "a6")]);
    view["zones"][0]["pieces"][1]["at"] = "a1".into();
    let mut player = Player::seeing(&view);
    assert_eq!(player.press(&["card-y"]), Some(json!({"id": "y"})));
    assert_eq!(
        data(player.drop_on("card-x", "spot-a5")),
        Some(json!({"id": "x"}))
    );
    assert_eq!(data(player.drop_on("card-x", "spot-h8")), None);
}

#[test]
fn ones_own_move_is_drawn_before_it_is_confirmed() {
    let mut player = Player::seeing(&draughts(&[step("a1", "b2")]));
    player.pending = Some(action("move", &json!({"from": "a1", "to": "b2"})));
    assert_eq!(player.control("spot-a1").label, "a1，空");
    assert!(player.control("b2，x").pending);

    let mut player = Player::seeing(&gomoku());
    player.pending = Some(action("place", &json!({"at": "h9"})));
    assert!(player.control("h9，new").pending);
}

#[test]
fn a_piece_hops_along_its_way_and_a_die_rolls_only_when_it_is_thrown() {
    let mut view = draughts(&[]);
    let die = json!({"pieces": [{"kind": "die", "value": 2, "roll": 1}]});
    view["zones"].as_array_mut().unwrap().push(die);
    let mut player = Player::seeing(&view);
    let piece = &mut view["zones"][0]["pieces"][0];
    (piece["at"], piece["via"]) = ("a4".into(), json!(["a2", "a3"]));
    player.hear(&json!({"view": view}));
    let picture = player.picture();
    let way = &picture.sprites.iter().find(|it| it.is_steady).unwrap().via;
    let passes = |spot: Rect| way.iter().any(|stop| stop.distance(spot) < 0.01);
    assert!(passes(player.control("spot-a2").rect) && passes(player.control("spot-a3").rect));
    assert!(picture.flashes.is_empty());

    view["zones"][1]["pieces"][0]["roll"] = 2.into();
    player.hear(&json!({"view": view}));
    let picture = player.picture();
    assert_eq!(picture.flashes.len(), 1);
    assert!(picture.sprites.iter().all(|sprite| sprite.via.is_empty()));
}

fn bids() -> Value {
    let bid = |least: u8, faces: Value| {
        let choose =
            json!([{"key": "n", "min": least, "max": 10}, {"key": "face", "options": faces}]);
        json!({"action_type": "bid", "label": "Bid", "choose": choose})
    };
    let liar = json!({"action_type": "challenge", "label": "Liar"});
    json!({"zones": [], "legal": [bid(3, json!([5, 6])), bid(4, json!([2, 3, 4])), liar]})
}

#[test]
fn choices_share_a_picker_which_confirms_only_what_one_of_them_allows() {
    let mut player = Player::seeing(&bids());
    assert_eq!(player.buttons(), ["Bid", "Liar"]);
    assert_eq!(player.press(&["Bid"]), Some(json!({"n": 3, "face": 5})));
    assert_eq!(
        player.press(&["2", "Bid"]),
        Some(json!({"n": 4, "face": 2}))
    );
    player.press(&["dial-n-less-1"]);
    assert_eq!(player.control("Bid").intent, None);
    let made = player.press(&["dial-n-less-1", "6", "dial-n-more-1", "Bid"]);
    assert_eq!(made, Some(json!({"n": 4, "face": 6})));
}

#[test]
fn any_selection_of_an_examples_type_is_sent_and_comes_back_if_it_is_refused() {
    let example = json!({"action_type": "play", "action_data": {"cards": ["3♠"]}, "example": true, "to": "pile"});
    let zones = json!([hand("3♠ 4♠ 5♠"), {"id": "pile", "pieces": []}]);
    let mut player = Player::seeing(&json!({"zones": zones, "legal": [example]}));
    assert_eq!(player.control("choice-play").intent, None);
    let made = player
        .press(&["card-5♠", "card-4♠", "choice-play"])
        .unwrap();
    assert_eq!(made, json!({"cards": ["4♠", "5♠"]}));

    player.pending = Some(action("play", &made));
    assert_eq!(labels(&player.picture().overlay.twins), ["黑桃3"]);
    player.selection = player.scene.refused(&player.pending.take().unwrap());
    assert_eq!(player.press(&["choice-play"]), Some(made));

    player.hear(&json!({"legal": null}));
    assert!(!player.scene.is_due() && player.control("card-4♠").selected);
}

#[test]
fn many_buttons_of_one_type_fold_and_leave_the_others_in_sight() {
    let bid =
        |n| json!({"action_type": "bid", "action_data": {"n": n}, "label": format!("Bid {n}")});
    let mut legal: Vec<_> = (10..180).map(bid).collect();
    legal.push(json!({"action_type": "challenge"}));
    let mut player = Player::seeing(&json!({"zones": [], "legal": legal}));
    assert_eq!(player.buttons(), ["Bid…", "challenge"]);
    assert_eq!(player.press(&["Bid…", "Bid 99"]), Some(json!({"n": 99})));

    let kinds = (0..9).map(|n| json!({"action_type": format!("do_{n}"), "action_data": {"n": n}}));
    let mut player = Player::seeing(&json!({"legal": kinds.collect::<Vec<_>>()}));
    assert!(player.buttons().len() < 5);
    assert_eq!(
        player.press(&["choice-more", "do 8 8"]),
        Some(json!({"n": 8}))
    );
}

#[test]
fn a_hint_leaves_one_press_to_make() {
    let bid = |n| json!({"action_type": "bid", "action_data": {"n": n}});
    let many = json!({"legal": (0..20).map(bid).collect::<Vec<_>>()});
    let steps = draughts(&[step("a1", "b2"), step("a1", "a2")]);
    for (view, kind, data, control) in [
        (
            steps,
            "move",
            json!({"from": "a1", "to": "a2"}),
            "choice-confirm",
        ),
        (gomoku(), "place", json!({"at": "h9"}), "spot-h9"),
        (bids(), "bid", json!({"face": 4, "n": 7}), "Bid"),
        (many, "bid", json!({"n": 17}), "bid 17"),
    ] {
        let mut player = Player::seeing(&view);
        player.hint(kind, &data);
        assert_eq!(player.press(&[control]), Some(data));
    }
}

#[test]
fn a_claim_window_has_a_button_for_each_claim_and_passes_when_there_is_none() {
    let chi =
        |cards| json!({"action_type": "chi", "label": "Chi", "action_data": {"cards": cards}});
    let pass = json!({"action_type": "pass", "fallback": true});
    let mut view = json!({
        "zones": [hand("3♠ 4♠ 6♠")],
        "legal": [chi(["3♠", "4♠"]), chi(["4♠", "6♠"]), pass],
        "$table": {"claims": true, "window": {"seconds": 5, "lead": 1}},
    });
    let mut player = Player::seeing(&view);
    let overlay = player.picture().overlay;
    assert!(overlay.wait.is_some() && overlay.out_of_turn && player.scene.claims().is_some());
    assert_eq!(player.buttons(), ["Chi…", "pass"]);
    assert_eq!(player.scene.forced(), None);
    let made = player.press(&["Chi…", "chi-1"]);
    assert_eq!(made, Some(json!({"cards": ["4♠", "6♠"]})));
    view["legal"] = json!([pass]);
    let forced = Player::seeing(&view).scene.forced();
    assert_eq!(forced, Some(action("pass", &json!({}))));
}

#[test]
fn of_two_fallbacks_only_the_last_looks_like_a_pass() {
    let legal = ["win", "pass"].map(|kind| json!({"action_type": kind, "fallback": true}));
    let facts = json!({"claims": true, "window": {"seconds": 5, "lead": 1}});
    let player = Player::seeing(&json!({"legal": legal, "$table": facts}));
    let tones = ["win", "pass"].map(|label| player.control(label).tone);
    assert_eq!(tones, [Tone::Strong, Tone::Quiet]);
}

#[test]
fn a_piece_that_is_apart_has_a_gap_before_it() {
    let tile = |id: usize| json!({"id": id, "kind": "tile", "text": id, "apart": id == 2});
    let row = json!({"seat": 0, "layout": "row", "pieces": ([0, 1, 2].map(tile))});
    let player = Player::seeing(&json!({"zones": [row]}));
    let [a, b, c] = ["card-0", "card-1", "card-2"].map(|key| player.control(key).rect.x);
    assert!(c - b > b - a + 3.0, "{a} {b} {c}");
}

#[test]
fn only_a_change_is_told_and_only_by_its_new_lines() {
    let mut player = Player::seeing(&json!({"log": ["Dealt."], "turn": [1]}));
    assert_eq!(player.picture().overlay.prompt, "等2号位");
    let beat = player.hear(&json!({"legal": {"=": [{"action_type": "go"}]}}));
    assert!(player.scene.is_due() && beat.line.is_none() && beat.hold == 0.0);
    let log = |log: Value| json!({"change": {"log": {"=": log}}});
    let beat = player.hear(&log(json!(["Dealt.", "{seat:1} passed."])));
    assert_eq!(beat.line.as_deref(), Some("2号位 passed."));
    assert_eq!(
        (beat.seat, beat.bubble.as_deref()),
        (Some(Seat(1)), Some("passed"))
    );
    let beat = player.hear(&log(
        json!([{"text": "{seat:0} moved.", "call": "Rook", "shout": "Check!"}]),
    ));
    assert_eq!(
        (beat.bubble.as_deref(), beat.call),
        (Some("Rook"), Some("Check!"))
    );
    assert_eq!(player.buttons(), ["go"]);
}

/// Each field of each object, at any depth, as a JSON pointer.
fn pointers(value: &Value, path: &str, all: &mut Vec<String>) {
    let fields = value.as_object().into_iter().flatten();
    let items = value.as_array().into_iter().flatten().enumerate();
    let fields = fields.map(|(key, inner)| (key.clone(), inner));
    for (key, inner) in fields.chain(items.map(|(nth, inner)| (nth.to_string(), inner))) {
        let path = format!("{path}/{key}");
        pointers(inner, &path, all);
        all.push(path);
    }
}

#[test]
fn a_view_with_nonsense_in_any_field_is_still_shown_and_played() {
    let piece = json!({"id": "p", "kind": "die", "value": 1, "roll": 1, "at": "s", "via": ["t"]});
    let dials = json!([{"key": "n", "min": 1, "max": 5}, {"key": "o", "options": [{"value": 1, "piece": {}}]}]);
    let view = json!({
        "status": "s", "log": [{"text": "t", "seat": 0, "shout": "s"}], "turn": [0], "notes": ["n"],
        "zones": [
            {"layout": "grid", "columns": 2, "rows": 2, "firstRow": 0, "facing": [1], "last": ["a0"], "placing": {}},
            {"layout": "spots", "seat": 1, "spots": [{"id": "s", "x": 0, "y": 0}, {"id": "t", "x": 1, "y": 0}],
             "lines": [{"through": ["s", [1, 1]]}], "marks": [{"at": "s", "size": [1, 2]}], "pieces": [piece]},
            hand("3♠ 2♥"),
        ],
        "legal": [
            {"action_type": "m", "action_data": {"a": "p", "b": "a0"}, "pick": ["a", "b"], "to": "t"},
            {"action_type": "c", "action_data": {"cards": ["3♠"]}, "example": true},
            {"action_type": "d", "choose": dials},
        ],
    });
    let mut paths = Vec::new();
    pointers(&view, "", &mut paths);
    let nonsense = json!([
        null,
        "",
        -1,
        0,
        1e300,
        i64::MIN,
        i64::MAX,
        [],
        [[]],
        {},
        true
    ]);
    for path in paths {
        for value in nonsense.as_array().unwrap() {
            let mut broken = view.clone();
            *broken.pointer_mut(&path).unwrap() = value.clone();
            let mut player = Player::seeing(&view);
            player.hear(&json!({"view": broken}));
            let overlay = player.picture().overlay;
            assert_eq!(overlay.plates.len(), 2, "{path} as {value}");
            for control in [overlay.twins, overlay.buttons].concat() {
                let Rect { x, y, w, h } = control.rect;
                assert!((x + y + w + h).is_finite(), "{path} as {value}");
                (player.selection, player.pending) = match control.intent {
                    Some(Intent::Select(selection)) => (selection, None),
                    Some(Intent::Act(action)) => (player.scene.select(&action), Some(action)),
                    _ => continue,
                };
                assert_eq!(player.picture().overlay.plates.len(), 2);
            }
        }
    }
}
