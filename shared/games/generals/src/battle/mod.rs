//! Resolves one action on a copy of the state, and gives back its events.
//!
//! Working on a copy is what lets a failed ability be undone, a bot search, and the page preview.

mod auras;
mod combat;
mod deaths;
mod effects;
mod targets;
mod triggers;
mod turn;

use combat::Clash;
use deaths::Bequest;
use triggers::Link;

use paizhuo_engine::Seat;

use super::state::place;
use super::{
    CardId, Config, Event, Fact, Limit, Private, Public, SEATS, Secret, Sight, Unit, UnitId,
};

/// Gives a number below a bound. With `None`, whatever is left to chance does not happen.
pub(super) type Dice<'a> = &'a mut dyn FnMut(u32) -> Option<u32>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct World {
    pub(super) public: Public,
    pub(super) private: [Private; SEATS as usize],
    pub(super) secret: Secret,
}

impl World {
    /// What a seat knows, with a blank in the place of each card that it has not seen.
    pub(super) fn imagined(view: Sight<'_>) -> Self {
        let mut public = view.public.clone();
        // No rule reads these, and a search copies the world at every move.
        public.sides.iter_mut().for_each(|side| side.spent.clear());
        let blanks = |count: u8| vec![CardId::UNSEEN; count.into()];
        let decks = public.sides.each_ref().map(|side| blanks(side.deck_size));
        let mut private = public.sides.each_ref().map(|side| Private {
            hand: blanks(side.hand_size),
            undrawn: Vec::new(),
        });
        (private[place(view.seat)].hand).clone_from(&view.private.hand);
        Self {
            public,
            private,
            secret: Secret { decks },
        }
    }

    pub(super) fn hand(&self, seat: Seat) -> &[CardId] {
        &self.private[place(seat)].hand
    }

    pub(super) fn view<'a>(&'a self, config: &'a Config, seat: Seat) -> Sight<'a> {
        Sight {
            config,
            public: &self.public,
            seat,
            private: &self.private[place(seat)],
        }
    }

    fn fold(&mut self, fact: &Fact) {
        for (seat, private) in Seat::all(SEATS).zip(&mut self.private) {
            private.fold(seat, fact);
        }
        self.public.fold(fact);
        self.secret.fold(fact);
    }
}

/// What is under way. It is undone with the world when an ability fails.
#[derive(Clone, Default)]
struct Pending {
    /// The attacks in progress, innermost last.
    clashes: Vec<Clash>,
    bequests: Vec<Bequest>,
    /// Each dying general, with the chain that brought it down. Its death goes on with that chain.
    dooms: Vec<(UnitId, Vec<Link>)>,
}

pub(super) struct Battle<'a> {
    config: &'a Config,
    dice: Dice<'a>,
    world: World,
    pending: Pending,
    events: Vec<Event>,
    /// That of the next event.
    depth: u8,
    /// The abilities that led to what is happening now, outermost first.
    chain: Vec<Link>,
    /// Undone effects count too, so that failing gives no way round the limit.
    effects: u16,
    limits_reached: Vec<Limit>,
}

impl<'a> Battle<'a> {
    pub(super) fn new(config: &'a Config, world: World, dice: Dice<'a>) -> Self {
        Self {
            config,
            dice,
            world,
            pending: Pending::default(),
            events: Vec::new(),
            depth: 0,
            chain: Vec::new(),
            effects: 0,
            limits_reached: Vec::new(),
        }
    }

    fn public(&self) -> &Public {
        &self.world.public
    }

    fn unit(&self, id: UnitId) -> Option<Unit> {
        self.public().unit(id).copied()
    }

    fn emit(&mut self, fact: Fact) {
        self.world.fold(&fact);
        let depth = self.depth;
        self.events.push(Event { depth, fact });
    }

    /// Emits a cause, and then whatever `effects` emits beneath it.
    fn under<T>(&mut self, cause: Fact, effects: impl FnOnce(&mut Self) -> T) -> T {
        self.emit(cause);
        self.depth += 1;
        let result = effects(self);
        self.depth -= 1;
        result
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let place = match items.len() {
            0 | 1 => 0,
            count => (self.dice)(count as u32)?,
        };
        items.get(place as usize).copied()
    }

    fn reach(&mut self, limit: Limit) {
        if !self.limits_reached.contains(&limit) {
            self.limits_reached.push(limit);
        }
    }

    /// Logs the limits only now, where no failed ability can take the lines away.
    fn log_limits(&mut self) {
        for limit in std::mem::take(&mut self.limits_reached) {
            self.emit(Fact::Stopped { limit });
        }
    }
}
