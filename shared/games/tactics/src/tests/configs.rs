//! Configs and squads that are refused, and odd ones that must still play.

use paizhuo_engine::Setup;

use super::*;

fn with(key: &str, value: Value) -> Result<Config, engine::ConfigError> {
    let mut json = book();
    let pointer = format!("/{}", key.replace(['.', '['], "/").replace(']', ""));
    let (parent, field) = pointer.rsplit_once('/').unwrap();
    json.pointer_mut(parent).unwrap()[field] = value;
    Config::read(&Json::of(&json))
}

#[test]
fn a_bad_config_names_its_key_and_cause() {
    let map = |rows: &str| json!(Vec::from_iter(rows.split(' ')));
    for (key, value, cause) in [
        ("numbers.cycles", json!(0), "from 1 to 50"),
        ("clocks.loading_seconds", json!("20"), "invalid type"),
        ("heroes", json!([]), "from 3 to 16"),
        ("maps", json!([]), "from 1 to 16"),
        ("heroes[1].id", json!("Guard"), "another of the heroes"),
        ("heroes[1].id", json!("弓手"), "a-z"),
        ("heroes[1].name.zh", json!(" "), "1 to 24"),
        ("heroes[1].figure", json!("dragon"), "unknown variant"),
        ("heroes[1].health", json!(0), "from 1 to 20"),
        ("heroes[1].move", json!(9), "from 1 to 8"),
        ("heroes[1].attack.range.min", json!(4), "from 0 to 3"),
        ("heroes[1].attack.damage", json!(0), "does nothing"),
        ("heroes[1].attack.heal", json!(1), "not both"),
        ("heroes[1].attack.affects", json!("allies"), "leaves out"),
        ("heroes[1].attack.poison", json!(1), "unknown field"),
        (
            "heroes[1].ultimate.straight",
            json!(false),
            "must be straight",
        ),
        ("heroes[4].skill.flank_bonus", json!(1), "needs damage"),
        ("heroes[5].skill.target", json!("cell"), "needs a unit"),
        ("heroes[5].skill.range.min", json!(0), "the hero itself"),
        (
            "default_loadout",
            json!({"heroes": ["guard", "mage"]}),
            "three heroes",
        ),
        (
            "default_loadout",
            json!({"heroes": ["guard", "mage", "mage"]}),
            "different",
        ),
        (
            "default_loadout",
            json!({"heroes": ["guard", "mage", "monk"]}),
            "no such hero",
        ),
        ("maps[1].rows", map("sss.... ...*..."), "7 rows, and has 2"),
        (
            "maps[1].rows",
            map("sss.... ...... . . . . ."),
            "row 2 needs 7 cells, and has 6",
        ),
        ("maps[1].rows", map("sss...x . . . . . ."), "not 'x'"),
        (
            "maps[1].rows",
            map("sss.... ....... ....... ..*.... ....... ....... ....sss"),
            "in the middle",
        ),
        (
            "maps[1].rows",
            map("sss.... ..#.... ....... ...*... ....... ....... ....sss"),
            "row 2, column 3 has no twin",
        ),
        (
            "maps[1].rows",
            map("ss..... ....... ....... s..*..s ....... ....... .....ss"),
            "3 starts",
        ),
        (
            "maps[1].rows",
            map("sss.... ....... ...#... ..o*o.. ...#... ....... ....sss"),
            "cannot be reached",
        ),
    ] {
        let error = with(key, value).unwrap_err();
        assert_eq!(error.path, format!("config_json.{key}"));
        assert!(error.cause.contains(cause), "{error}");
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
    assert_eq!(
        (terrain.walls, terrain.pits),
        (cells("c2 e6"), cells("a4 g4"))
    );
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
        let mut play = Play::<Tactics>::new(config.clone().into(), SEATS, Digest(rng.next_key()));
        play.start(&vec![config.default_loadout.clone(); 2], None)
            .unwrap();
        while let Some(view) = play.first_due() {
            let action = bot::choose(view, Level::Random, &mut rng).unwrap();
            play.act(view.seat, &action).unwrap();
            let public = &play.state.public;
            let taken: Cells = public.standing().map(|unit| unit.cell).collect();
            let on_floor = taken & config.terrain(public.map).floor();
            assert_eq!(
                usize::from(on_floor.count()),
                public.standing().count(),
                "{ability}"
            );
        }
        assert!(play.outcome().is_some(), "{ability}");
        let rules = engine::erase::<Tactics>(config);
        let seed = Digest(rng.next_key());
        (rules.play_out(&Setup::first(SEATS), seed, &[Level::Easy; 2], &mut rng)).unwrap();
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
    let view = Sight {
        config: &table.config,
        public: &table.public,
        seat: ME,
        private: &Nothing {},
    };
    for action in choices::legal(view) {
        assert!(!Tactics::predict(view, &action).is_empty());
    }
    assert!(bot::choose(view, Level::Hard, &mut Rng::from_number(1)).is_some());
}
