//! Configs that are refused, and odd ones that must still play to the end.

use paizhuo_engine::Digest;

use super::*;

#[test]
fn a_bad_config_names_its_key_and_cause() {
    for (key, value, cause) in [
        ("board.cols", json!(12), "from 5 to 11"),
        ("board.rows", json!("8"), "invalid type"),
        ("loadout.max_cells", json!(33), "from 1 to 32"),
        ("loadout.min_cells", json!(20), "from 1 to 19"),
        ("shots.per_turn", json!(0), "from 1 to 10"),
        ("energy.second_player", json!(7), "from 0 to 6"),
        ("clocks.confirm_seconds", json!(30), "from 1 to 29"),
        ("pieces", json!([]), "from 1 to 32"),
        ("pieces[1].id", json!("dagger"), "another piece"),
        ("pieces[1].id", json!("Torch!"), "a-z"),
        ("pieces[1].name.zh", json!(" "), "1 to 40"),
        ("pieces[1].shape", json!(["#.#"]), "side to side"),
        ("pieces[1].shape", json!(["######"]), "5 by 5"),
        ("pieces[1].shape", json!([".."]), "at least one"),
        ("pieces[1].shape", json!(["#x"]), "not 'x'"),
        ("pieces[1].skill.cost", json!(7), "from 1 to 6"),
        (
            "pieces[1].skill.levels",
            json!([5, 4, 3, 2, 1]),
            "below the one",
        ),
        ("pieces[5].skill.cost", json!(1), "need end"),
        ("masters[0].levels", json!([1, 2, 3, 4, 101]), "at most 100"),
        (
            "masters[3].passive.shots_on_loss.shots",
            json!(9),
            "from 0 to 5",
        ),
        ("default_loadout", json!({"pieces": []}), "choose a master"),
        (
            "default_loadout",
            json!(loadout("scout", BLADES).at_levels(|_| 1)),
            "must be 0",
        ),
    ] {
        let mut json = standard();
        let pointer = format!("/{}", key.replace(['.', '['], "/").replace(']', ""));
        *json.pointer_mut(&pointer).unwrap() = value;
        let error = Backpack::config(&Json::of(&json)).unwrap_err();
        assert_eq!(error.path, format!("config_json.{key}"));
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn pieces_that_cannot_be_packed_are_refused() {
    let mut json = classic();
    json["board"] = json!({"cols": 5, "rows": 5});
    json["loadout"] = json!({"pieces": 2, "min_cells": 1, "max_cells": 12});
    json["pieces"][0]["shape"] = json!(["..#..", "..#..", "#####", "..#..", "..#.."]);
    json["default_loadout"] = json!({"pieces": [{"id": "spyglass"}, {"id": "torch"}]});
    let error = Backpack::config(&Json::of(&json)).unwrap_err();
    assert_eq!(error.cause, Refusal::DoesNotFit.to_string());
}

#[test]
fn a_shape_may_be_typed_with_margins_and_full_width_marks() {
    let shape = |lines| serde_json::from_value::<Shape>(lines).unwrap();
    assert_eq!(
        shape(json!(["", " ＃． ", " ##\r"])),
        shape(json!(["#.", "##"]))
    );
}

#[test]
fn odd_configs_play_to_the_end() {
    let mut rng = Rng::from_number(1);
    for &level in Backpack::levels() {
        for (cols, rows, energy, shots) in [(5, 8, 2, 10), (11, 11, 1, 3), (7, 7, 0, 1)] {
            let mut json = standard();
            json["board"] = json!({"cols": cols, "rows": rows});
            json["energy"]["per_turn"] = json!(energy);
            json["shots"] = json!({"per_turn": shots, "max": 20});
            let rules = engine::load::<Backpack>(&Json::of(&json)).unwrap();
            let loadouts = sample_loadouts(&config(&json))[1..]
                .iter()
                .map(Json::of)
                .collect();
            let (setup, seed) = (
                Setup {
                    loadouts,
                    ..Setup::first(2)
                },
                Digest(rng.next_key()),
            );
            let playout = rules.play_out(&setup, seed, &[level; 2], &mut rng).unwrap();
            assert_eq!(playout.outcome.winners.len(), 1);
        }
    }
}
