//! Configs and squads that are refused, and odd ones that must still play.

use super::*;

fn with(key: &str, value: Value) -> Result<Config, engine::ConfigError> {
    Config::read(&Json::of(&changed(book(), key, value)))
}

#[test]
fn a_bad_config_names_its_key_and_cause() {
    let faults = r#"
        numbers.cycles              | 0                                     | from 1 to 50
        clocks.loading_seconds      | "20"                                  | invalid type
        heroes                      | []                                    | from 3 to 16
        maps                        | []                                    | from 1 to 16
        heroes[1].id                | "Guard"                               | another of the heroes
        heroes[1].id                | "弓手"                                  | a-z
        heroes[1].name.zh           | " "                                   | 1 to 24
        heroes[1].figure            | "dragon"                              | unknown variant
        heroes[1].health            | 0                                     | from 1 to 20
        heroes[1].move              | 9                                     | from 1 to 8
        heroes[1].attack.range.min  | 4                                     | from 0 to 3
        heroes[1].attack.damage     | 0                                     | does nothing
        heroes[1].attack.heal       | 1                                     | not both
        heroes[1].attack.affects    | "allies"                              | leaves out
        heroes[1].attack.poison     | 1                                     | unknown field
        heroes[1].ultimate.straight | false                                 | must be straight
        heroes[4].skill.flank_bonus | 1                                     | needs damage
        heroes[5].skill.target      | "cell"                                | needs a unit
        heroes[5].skill.range.min   | 0                                     | the hero itself
        default_loadout             | {"heroes": ["guard", "mage"]}         | three heroes
        default_loadout             | {"heroes": ["guard", "mage", "mage"]} | different
        default_loadout             | {"heroes": ["guard", "mage", "monk"]} | no such hero
    "#;
    testing::assert_refuses::<Tactics>(&book(), faults);
    let maps = "
        sss.... ...*...                                         | 7 rows, and has 2
        sss.... ...... . . . . .                                | row 2 needs 7 cells, and has 6
        sss...x . . . . . .                                     | not 'x'
        sss.... ....... ....... ..*.... ....... ....... ....sss | in the middle
        sss.... ..#.... ....... ...*... ....... ....... ....sss | row 2, column 3 has no twin
        ss..... ....... ....... s..*..s ....... ....... .....ss | 3 starts
        sss.... ....... ...#... ..o*o.. ...#... ....... ....sss | cannot be reached
    ";
    for [map, cause] in rows(maps) {
        let map = json!(Vec::from_iter(map.split(' ')));
        testing::assert_refuses::<Tactics>(&book(), &format!("maps[1].rows | {map} | {cause}"));
    }
}

#[test]
fn a_map_and_an_id_may_be_typed_with_spaces_capitals_and_full_width() {
    let rows = [
        "S s ｓ . . . .",
        "..＃....\r",
        " ....... ",
        "O..＊..o",
        "。。。。。。。",
        "....#..",
        "....sss",
    ];
    let config = with("maps[0].rows", json!(rows)).unwrap();
    let terrain = &config.maps[0].terrain;
    assert_eq!(terrain.walls, cells("c2 e6"));
    assert_eq!(terrain.pits, cells("a4 g4"));
    assert_eq!(id(" Ｇuard "), id("guard"));
}

#[test]
fn every_mix_of_effects_that_a_config_may_have_plays_to_the_end() {
    let (mut rng, mut played) = (Rng::from_number(1), 0);
    while played < 60 {
        let mut one = |of: Value| rng.pick(of.as_array().unwrap()).cloned();
        let ability = json!({
            "name": {"zh": "试", "en": "Trial"},
            "target": one(json!(["enemy", "ally", "unit", "cell"])),
            "range": {"min": one(json!([0, 1, 2])), "max": one(json!([0, 2, 12]))},
            "approach": one(json!(["stay", "dash", "leap", "swap"])),
            "area": one(json!(["single", "cross", "square", "line", "board"])),
            "affects": one(json!(["enemies", "allies", "everyone"])),
            "straight": one(json!([true, false])),
            "over_walls": one(json!([true, false])),
            "root": one(json!([true, false])),
            "move_again": one(json!([true, false])),
            "damage": one(json!([0, 2, 20])),
            "heal": one(json!([0, 0, 20])),
            "push": one(json!([0, 1, 6])),
        });
        let Ok(config) = with("heroes[0].attack", ability.clone()) else {
            continue;
        };
        played += 1;
        let squads = vec![config.default_loadout.clone(); 2];
        let mut play = Play::<Tactics>::dealt(config.clone(), &squads, played);
        while let Some(view) = play.first_due() {
            let action = bot::choose(view, Level::Random, &mut rng).unwrap();
            play.act(view.seat, &action).unwrap();
            let public = &play.state.public;
            let taken: Cells = public.standing().map(|unit| unit.cell).collect();
            let on_floor = taken & config.terrain(public.map).floor();
            let standing = public.standing().count();
            assert_eq!(usize::from(on_floor.count()), standing, "{ability}");
        }
        assert!(play.outcome().is_some(), "{ability}");
        testing::simulate::<Tactics>(config, &[Level::Easy; 2], 1);
    }
}

#[test]
fn a_view_that_no_battle_could_have_makes_no_panic() {
    let mut table = Table::open_field("rogue a1, guard a2, mage a3", "rider a4").charged();
    table.public.map = id("nowhere");
    table.at("a2").cell = Cell::new(255, 200);
    table.at("a3").hero = id("nobody");
    table.at("a4").id = UnitId(99);
    (table.public.cycle, table.at("a1").health) = (255, 255);
    let round = table.round();
    let view = round.due(ME).unwrap();
    for action in choices::legal(view) {
        assert!(!Tactics::predict(view, &action).is_empty());
    }
    assert!(bot::choose(view, Level::Hard, &mut Rng::from_number(1)).is_some());
}
