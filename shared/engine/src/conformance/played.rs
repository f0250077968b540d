//! The seeded rounds that the properties are checked on.

use std::sync::Arc;

use crate::{
    Action, Actor, Entry, Json, Level, Opening, Record, Rng, Round, RuleRevision, Rules, Seat,
    Setup,
};

/// A finished round, with every position that it went through.
pub(super) struct Played {
    pub(super) rules: Arc<dyn Rules>,
    pub(super) record: Record,
    /// Before the deal, and then after each action.
    pub(super) positions: Vec<Round>,
}

impl Played {
    /// Rounds at a table of the fewest seats and at one of the most, each handing on to the next.
    /// They go from the best bots down, since random play seldom reaches a win.
    pub(super) fn table(rule: &RuleRevision, rules: &Arc<dyn Rules>, rounds: usize) -> Vec<Self> {
        let mut rng = Rng::from_number(1);
        let mut loadouts = rules.sample_loadouts();
        loadouts.push(Json::null());
        let mut sizes = vec![rules.seats().min, rules.seats().max];
        sizes.dedup();
        let mut table = Vec::new();
        for seats in sizes {
            let mut setup = Setup::first(seats);
            for level in rules.levels().iter().rev().cycle().take(rounds) {
                setup.loadouts = Seat::all(seats)
                    .map(|_| rules.loadout(rng.pick(&loadouts)).unwrap())
                    .collect();
                let opening = Opening::drawn(rule.clone(), &**rules, setup.clone(), &mut rng);
                let played = Self::round(rules, opening, *level, &mut rng);
                setup.carry = played.last().carry();
                table.push(played);
            }
        }
        let won = |played: &Self| !played.record.outcome.winners.is_empty();
        assert!(rounds == 1 || table.iter().any(won), "{}: no win", rule.id);
        table
    }

    fn round(rules: &Arc<dyn Rules>, opening: Opening, level: Level, rng: &mut Rng) -> Self {
        let (mut round, deal) = Round::start(&**rules, &opening).unwrap();
        let mut positions = vec![Round::before_deal(&**rules, &opening), round.clone()];
        let mut actions = vec![deal];
        while round.outcome().is_none() {
            assert!(actions.len() < LONGEST_ROUND, "{level:?} bots never finish");
            let mut asides = Vec::new();
            for seat in Seat::all(round.seats()) {
                asides.extend(round.asides(Some(seat)).into_iter().map(|it| (it, seat)));
            }
            let entry = match (!asides.is_empty() && rng.below(4) == 0).then(|| rng.pick(&asides)) {
                Some(Some((aside, seat))) => round.act(*seat, aside, Actor::Player, None),
                _ => round.advance(level, rng),
            };
            actions.push(entry.unwrap());
            positions.push(round.clone());
        }
        Self {
            rules: rules.clone(),
            record: Record::new(opening, actions, Vec::new()).unwrap(),
            positions,
        }
    }

    pub(super) fn last(&self) -> &Round {
        self.positions.last().unwrap()
    }

    /// Each action, between the positions before and after it.
    pub(super) fn moves(&self) -> impl Iterator<Item = (&Round, &Entry, &Round)> {
        let pairs = self.positions.windows(2).zip(&self.record.actions);
        pairs.map(|(pair, entry)| (&pair[0], entry, &pair[1]))
    }

    /// Every seat, and a spectator.
    pub(super) fn viewers(&self) -> impl Iterator<Item = Option<Seat>> + use<> {
        Seat::all(self.record.setup.seats).map(Some).chain([None])
    }

    /// What the seats did. Out of place, these make actions that are well formed and mostly wrong.
    pub(super) fn seats_actions(&self) -> Vec<Action> {
        let by_seats = self.record.actions.iter().filter(|it| it.seat.is_some());
        by_seats.map(Entry::action).collect()
    }

    /// A generator of this round's own, for a property's choices.
    pub(super) fn rng(&self) -> Rng {
        Rng::from_key(self.last().hash().0)
    }
}

/// A round with more actions than this is taken to hang.
pub(super) const LONGEST_ROUND: usize = 3000;
