//! Configs that are refused, and odd ones that must still play to the end.

use super::*;

#[test]
fn a_bad_config_names_its_key_and_cause() {
    let faults = r##"
        board.cols                             | 12                | from 5 to 11
        board.rows                             | "8"               | invalid type
        loadout.max_cells                      | 33                | from 1 to 32
        loadout.min_cells                      | 20                | from 1 to 19
        shots.per_turn                         | 0                 | from 1 to 10
        energy.second_player                   | 7                 | from 0 to 6
        clocks.confirm_seconds                 | 30                | from 1 to 29
        pieces                                 | []                | from 1 to 32
        pieces[1].id                           | "dagger"          | another piece
        pieces[1].id                           | "Torch!"          | a-z
        pieces[1].name.zh                      | " "               | 1 to 40
        pieces[1].shape                        | ["#.#"]           | side to side
        pieces[1].shape                        | ["#....#"]        | 5 by 5
        pieces[1].shape                        | [".."]            | at least one
        pieces[1].shape                        | ["#x"]            | not 'x'
        pieces[1].skill.cost                   | 7                 | from 1 to 6
        pieces[1].skill.levels                 | [5, 4, 3, 2, 1]   | below the one
        pieces[5].skill.cost                   | 1                 | need end
        masters[0].levels                      | [1, 2, 3, 4, 101] | at most 100
        masters[3].passive.shots_on_loss.shots | 9                 | from 0 to 5
        default_loadout                        | {"pieces": []}    | choose a master
    "##;
    testing::assert_refuses::<Backpack>(&standard(), faults);
    let raised = json!(loadout("scout", BLADES).at_levels(|_| 1));
    let fault = format!("default_loadout | {raised} | must be 0");
    testing::assert_refuses::<Backpack>(&standard(), &fault);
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
    for (seed, &level) in (0..).zip(Backpack::levels()) {
        for (cols, rows, energy, shots) in [(5, 8, 2, 10), (11, 11, 1, 3), (7, 7, 0, 1)] {
            let mut json = standard();
            json["board"] = json!({"cols": cols, "rows": rows});
            json["energy"]["per_turn"] = json!(energy);
            json["use_levels"] = json!(energy < 2);
            json["shots"] = json!({"per_turn": shots, "max": 20});
            let loadouts = sample_loadouts(&config(&json));
            let mut round = Play::<Backpack>::dealt(config(&json), &loadouts[1..], seed);
            for turn in 0..5000 {
                if let Some(&seat) = round.owing().first() {
                    round.watch(seat, &round.bot(seat, level, turn));
                }
            }
            assert_eq!(round.outcome().unwrap().winners.len(), 1);
        }
    }
}
