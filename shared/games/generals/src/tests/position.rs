//! Arranged positions, under the built-in rule with some cards added.

use paizhuo_engine::{Json, Rng, Seat};
use serde_json::{Value, json};

use crate::battle::{Battle, World};
use crate::{
    Action, CardId, Config, Event, Fact, Public, Refusal, Sight, Target, Unit, UnitId, choices,
    rules,
};

pub(super) const ME: Seat = Seat(0);
pub(super) const FOE: Seat = Seat(1);

pub(super) fn id(text: &str) -> CardId {
    text.parse().unwrap()
}

/// A general that costs nothing.
pub(super) fn general(id: &str, attack: u8, troops: u8, abilities: Value) -> Value {
    json!({
        "id": id, "name": {"zh": "试", "en": "Trial"}, "kind": "general",
        "attack": attack, "troops": troops, "abilities": abilities,
    })
}

/// `config_json` with these cards in front, and `wall`, a 2/9 general with no ability.
pub(super) fn rule_with(cards: &[Value]) -> Value {
    let mut config: Value = rules()[0].config_json.parse().unwrap();
    let added = cards
        .iter()
        .cloned()
        .chain([general("wall", 2, 9, json!([]))]);
    config["cards"].as_array_mut().unwrap().splice(..0, added);
    config
}

pub(super) struct Position {
    pub(super) config: Config,
    pub(super) world: World,
    /// Those of the last action.
    pub(super) events: Vec<Event>,
}

impl Position {
    /// My first turn, with empty hands and decks full of walls.
    pub(super) fn with(cards: &[Value]) -> Self {
        let config = Config::read(&Json::of(&rule_with(cards))).unwrap();
        let mut world = World {
            public: Public::blank(&config),
            private: Default::default(),
            secret: Default::default(),
        };
        world.secret.decks.fill(vec![id("wall"); 24]);
        let (seat, provisions) = (ME, 10);
        world.public.fold(&Fact::TurnStarted { seat, provisions });
        Self {
            config,
            world,
            events: Vec::new(),
        }
    }

    /// Puts a general in the first free slot, ready to attack.
    pub(super) fn put(&mut self, seat: Seat, card: &str) -> UnitId {
        let public = &mut self.world.public;
        let slot = public.free_slots(&self.config, seat).min().unwrap();
        let card = self.config.card(id(card)).unwrap();
        let unit = Unit {
            fresh: false,
            ..Unit::new(&self.config, card, public.next_unit, seat, slot)
        };
        public.fold(&Fact::Entered { unit });
        unit.id
    }

    pub(super) fn hold(&mut self, card: &str) -> CardId {
        let (seat, card) = (self.world.public.active, id(card));
        self.world.public.fold(&Fact::Gained { seat, card });
        self.world.private[seat.index()].hand.push(card);
        card
    }

    pub(super) fn view(&self) -> Sight<'_> {
        self.world.view(&self.config, self.world.public.active)
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        choices::check(self.view(), &action)?;
        let mut rng = Rng::from_number(1);
        let mut dice = |bound| Some(rng.below(bound));
        (self.world, self.events) =
            Battle::new(&self.config, self.world.clone(), &mut dice).act(&action);
        Ok(())
    }

    pub(super) fn play(&mut self, card: &str) {
        let (card, slot, target) = (self.hold(card), None, None);
        self.act(Action::PlayCard { card, slot, target }).unwrap();
    }

    pub(super) fn attack(&mut self, attacker: UnitId, defender: UnitId) {
        let target = Target::Unit(defender);
        self.act(Action::Attack { attacker, target }).unwrap();
    }

    pub(super) fn end_turns(&mut self, turns: usize) {
        (0..turns).for_each(|_| self.act(Action::EndTurn {}).unwrap());
    }

    pub(super) fn unit(&mut self, id: UnitId) -> &mut Unit {
        let mut units = self.world.public.units.iter_mut();
        units.find(|unit| unit.id == id).unwrap()
    }

    pub(super) fn attack_of(&self, id: UnitId) -> i16 {
        self.world.public.unit(id).unwrap().attack(&self.config)
    }

    pub(super) fn field(&self, seat: Seat) -> Vec<&str> {
        let units = self.world.public.field(seat);
        units.map(|unit| unit.card.as_str()).collect()
    }

    /// The cards whose abilities ran in the last action, in order.
    pub(super) fn triggered(&self) -> Vec<&str> {
        let sources = self.events.iter().filter_map(|event| match &event.fact {
            Fact::Triggered { source, .. } => Some(source.card.as_str()),
            _ => None,
        });
        sources.collect()
    }

    pub(super) fn logged(&self, fact: &Fact) -> usize {
        self.events.iter().filter(|it| it.fact == *fact).count()
    }
}
