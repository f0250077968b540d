//! Battles in arranged positions.

mod abilities;
mod configs;
mod ground;
mod turns;

use paizhuo_engine::{ActError, Digest, Play};
use serde_json::{Value, json};

use super::*;

const ME: Seat = Seat(0);
const FOE: Seat = Seat(1);

/// The built-in rule with the numbers that these tests count on, so that tuning it breaks none.
fn book() -> Value {
    let mut json: Value = rules()[0].config_json.parse().unwrap();
    let heroes = json["heroes"].as_array_mut().unwrap();
    for (hero, (health, steps)) in
        heroes
            .iter_mut()
            .zip([(10, 3), (6, 3), (6, 2), (8, 4), (7, 3), (6, 4)])
    {
        (hero["health"], hero["move"]) = (health.into(), steps.into());
    }
    json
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
            for at in cells(names)
                .iter()
                .flat_map(|at| [at, Terrain::seen_by(FOE, at)])
            {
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

    fn charged(mut self) -> Self {
        self.public
            .units
            .iter_mut()
            .for_each(|unit| unit.charges = 4);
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

    /// For the seat whose turn it is, through the engine. An order is like `"guard skill c4"`.
    fn attempt(&mut self, order: &str) -> Result<Vec<Event>, String> {
        let words: Vec<_> = order.split(' ').collect();
        let order = match words[1] {
            "wait" => Order::Wait,
            "move" => Order::Move(cell(words[2])),
            slot => Order::Use(Json::of(slot).parse().unwrap(), cell(words[2])),
        };
        let mut play = Play::<Tactics>::new(self.config.clone().into(), SEATS, Digest([0; 32]));
        play.state.public = self.public.clone();
        match play.act(
            self.public.turn().unwrap().seat,
            &Action::new(id(words[0]), order),
        ) {
            Ok(events) => {
                self.public = play.state.public;
                Ok(events.into_iter().map(|told| told.event).collect())
            }
            Err(ActError::Illegal(refusal)) => Err(refusal.reason),
            Err(other) => panic!("{other}"),
        }
    }

    /// Gives the name of each event.
    #[track_caller]
    fn act(&mut self, order: &str) -> String {
        let kind = |event| json!(event).as_object().unwrap().keys().next().cloned();
        let events = self.attempt(order).unwrap().into_iter();
        events.filter_map(kind).collect::<Vec<_>>().join(" ")
    }

    /// The board after an order, which is then taken back.
    #[track_caller]
    fn after(&mut self, order: &str) -> String {
        let before = self.public.clone();
        self.act(order);
        let board = self.board();
        self.public = before;
        board
    }

    #[track_caller]
    fn refuses(&mut self, order: &str, refusal: Refusal) {
        assert_eq!(json!(self.attempt(order).unwrap_err()), json!(refusal));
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
