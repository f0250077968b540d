//! What a table does before the deal, with a surrender, and with a game that fails.

use paizhuo_engine::conformance::assert_conforms;
use paizhuo_engine::{BuiltInRule, Ending, Json, Localised};
use paizhuo_table::Request;
use serde_json::{Value, json};

use crate::drill::Drill;
use crate::rig::{Rig, change, refusal};

#[test]
fn the_drill_is_a_sound_game() {
    let house_rules = json!({"teams": true, "goal": 2, "bank": 9, "barrier": true});
    assert_conforms::<Drill>(&[BuiltInRule {
        id: "drill",
        game: "drill",
        name: Localised::default(),
        description: Localised::default(),
        config_json: Json::of(&json!({ "house_rules": house_rules })),
    }]);
}

#[test]
fn before_the_deal_there_is_no_view_and_nobody_s_turn() {
    let mut rig = Rig::open(1, &["a"], json!({}));
    let state = rig.state("a");
    assert_eq!(
        (state.round_id, state.view, state.legal),
        (None, None, vec![])
    );
    for (action, refused) in [("pass", "not_your_turn"), ("fly", "bad_request")] {
        assert_eq!(
            refusal(rig.act("a", json!({"action_type": action}))),
            refused
        );
    }
}

#[test]
fn wherever_a_game_fails_its_round_is_void_and_the_table_goes_on() {
    for place in ["setup", "decide", "fault", "close", "timer", "bot"] {
        let mut rig = Rig::playing(&["a", "b"], json!({"house_rules": {"fails": place}}));
        rig.ask("b", Request::Autoplay(true)).unwrap();
        rig.pass(100.0);
        assert_eq!(rig.store.ends[0].outcome.ending, Ending::Void, "{place}");
        let mended = Request::Configure(change(json!({"house_rules": {}})));
        rig.ask("a", mended).unwrap();
        rig.all_ready();
        rig.play_out();
        assert_eq!((rig.store.ends.len(), rig.shown().rounds_played), (2, 1));
    }
}

#[test]
fn a_surrender_is_taken_in_a_pause_and_a_resent_one_cannot_forfeit_a_later_round() {
    let mut rig = Rig::playing(&["a", "b"], json!({"rounds": 0}));
    let surrender = |rig: &mut Rig, round: &Value, id: Option<&str>| {
        let data = json!({ "round_id": round });
        let action =
            json!({"action_type": "surrender", "action_data": data, "action_id": id, "step": 99});
        refusal(rig.act("a", action))
    };
    let first = json!(rig.state("a").round_id);
    assert_eq!(surrender(&mut rig, &Value::Null, None), "bad_request");
    rig.ask("b", Request::Pause(true)).unwrap();
    assert_eq!(surrender(&mut rig, &first, Some("flag")), "");
    rig.ask("b", Request::Pause(false)).unwrap();
    rig.all_ready();
    let second = json!(rig.state("a").round_id);
    assert_eq!(surrender(&mut rig, &first, Some("flag")), "");
    assert_eq!(surrender(&mut rig, &first, None), "stale_step");
    assert_eq!(surrender(&mut rig, &second, Some("flag")), "bad_request");
    assert_eq!(rig.store.ends.len(), 1);
}
