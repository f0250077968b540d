//! Battles in arranged positions.

mod abilities;
mod configs;
mod ground;
mod turns;

use paizhuo_engine::Play;
use paizhuo_engine::testing::{self, changed, rows};
use serde_json::{Value, json};

use super::*;

const ME: Seat = Seat(0);
const FOE: Seat = Seat(1);

/// The built-in rule with the numbers that these tests count on, so that tuning it breaks none.
fn book() -> Value {
    let mut json: Value = rules()[0].config_json.parse().unwrap();
    let heroes = json["heroes"].as_array_mut().unwrap();
    let numbers = [(10, 3), (6, 3), (6, 2), (8, 4), (7, 3), (6, 4)];
    for (hero, (health, steps)) in heroes.iter_mut().zip(numbers) {
        (hero["health"], hero["move"]) = (health.into(), steps.into());
    }
    json
}

pub(super) fn every_squad(config: &Config) -> Vec<Squad> {
    let subsets = (0u32..1 << config.heroes.len()).filter(|it| it.count_ones() == SQUAD as u32);
    let squad = |subset: u32| {
        let chosen = (0..config.heroes.len()).filter(|place| subset >> place & 1 == 1);
        let heroes = chosen.map(|place| config.heroes[place].id).collect();
        Squad { heroes }
    };
    subsets.map(squad).collect()
}

fn id(name: &str) -> Id {
    name.to_owned().try_into().unwrap()
}

/// `"c2"` is the third column of the second row.
fn cell(name: &str) -> Cell {
    Cell::new(name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1')
}

fn cells(names: &str) -> Cells {
    names.split_whitespace().map(cell).collect()
}

fn name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + cell.col), cell.row + 1)
}

/// Reads an order such as `"guard skill c4"`.
fn action(order: &str) -> Action {
    let words: Vec<_> = order.split(' ').collect();
    let order = match words[1] {
        "wait" => Order::Wait,
        "move" => Order::Move(cell(words[2])),
        slot => Order::Use(Json::of(slot).parse().unwrap(), cell(words[2])),
    };
    Action::new(id(words[0]), order)
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) config: Config,
    pub(super) public: Public,
}

impl Table {
    /// My turn in the first cycle, on a map with no walls or pits. A squad is like `"guard c5, mage a1"`.
    pub(super) fn open_field(mine: &str, theirs: &str) -> Self {
        Self::among("", "", mine, theirs)
    }

    /// Each wall and pit also has its twin across the middle.
    fn among(walls: &str, pits: &str, mine: &str, theirs: &str) -> Self {
        let mut rows = [[b'.'; 7]; 7];
        for (names, mark) in [
            ("a7 b7 c7", b's'),
            ("d4", b'*'),
            (walls, b'#'),
            (pits, b'o'),
        ] {
            let with_twin = |at| [at, Terrain::seen_by(FOE, at)];
            for at in cells(names).iter().flat_map(with_twin) {
                rows[usize::from(at.row)][usize::from(at.col)] = mark;
            }
        }
        let mut json = book();
        json["maps"][0]["rows"] = json!(rows.map(|row| String::from_utf8(row.into()).unwrap()));
        let config = Config::read(&Json::of(&json)).unwrap();
        let placed = [mine, theirs]
            .map(|squad| Vec::from_iter(squad.split(", ").map(|it| it.split_once(' ').unwrap())));
        let squads = placed.iter().map(|squad| Squad {
            heroes: squad.iter().map(|(hero, _)| id(hero)).collect(),
        });
        let (mut public, map) = (Public::default(), config.maps[0].id);
        for event in [
            Event::Mustered {
                map,
                squads: squads.collect(),
                opener: ME,
            },
            Event::CycleBegan { cycle: 1 },
            Event::TurnBegan { seat: ME },
        ] {
            public.fold(&config, &event);
        }
        for (unit, (_, at)) in public.units.iter_mut().zip(placed.concat()) {
            unit.cell = cell(at);
        }
        Self { config, public }
    }

    pub(super) fn arena(&self) -> Arena<'_> {
        Arena::new(&self.config, &self.public)
    }

    fn at(&mut self, name: &str) -> &mut Unit {
        let mut units = self.public.units.iter_mut();
        units
            .find(|unit| unit.cell == cell(name) && !unit.out)
            .unwrap()
    }

    pub(super) fn charged(mut self) -> Self {
        for unit in &mut self.public.units {
            unit.charges = 4;
        }
        self
    }

    /// Those on the board, like `"guard c5 10"`, mine first.
    fn board(&self) -> String {
        let units = self.public.standing();
        let written =
            units.map(|it| format!("{} {} {}", it.hero.as_str(), name(it.cell), it.health));
        written.collect::<Vec<_>>().join(", ")
    }

    fn points(&self) -> [u8; 2] {
        self.public.sides.map(|side| side.points)
    }

    fn round(&self) -> Play<Tactics> {
        let mut round = Play::<Tactics>::blank(self.config.clone(), 0);
        round.state.public = self.public.clone();
        round
    }

    fn seat(&self) -> Seat {
        self.public.turn().unwrap().seat
    }

    /// For the seat whose turn it is, through the engine. Gives the name of each event.
    #[track_caller]
    fn act(&mut self, order: &str) -> String {
        let kind = |event| json!(event).as_object().unwrap().keys().next().cloned();
        let mut round = self.round();
        let events = round.watch(self.seat(), &action(order)).into_iter();
        self.public = round.state.public;
        events.filter_map(kind).collect::<Vec<_>>().join(" ")
    }

    /// The board after an order, which is tried on a copy.
    #[track_caller]
    fn after(&self, order: &str) -> String {
        let mut table = self.clone();
        table.act(order);
        table.board()
    }

    #[track_caller]
    fn refuses(&self, order: &str, refusal: Refusal) {
        let given = self.round().refusal(self.seat(), &action(order));
        assert_eq!(given, Some(refusal));
    }

    /// Lets every turn of the cycle time out.
    fn wait_out_cycle(&mut self) {
        let cycle = self.public.cycle;
        while self.public.cycle == cycle && self.public.turn().is_some() {
            let hero = choices::ready(self.arena()).next().unwrap().hero;
            self.act(&format!("{} wait", hero.as_str()));
        }
    }
}

#[test]
fn every_built_in_rule_conforms() {
    paizhuo_engine::conformance::assert_conforms::<crate::Tactics>(&crate::rules());
}
