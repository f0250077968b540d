//! A hand as the plays that empty it most cheaply, with its wilds where they do most good.
//!
//! Ranks are heights here: 0 to 11, then 12 for the level, and 13 and 14 for the jokers.

use paizhuo_pieces::cards::Order;

use crate::{Card, Cards, Kind, Rank, Reading, Suit, ranking};

const LEVEL: usize = 12;
/// The most sequences in a hand, and the four jokers.
const MOST_RUNS: usize = 6;

/// What a group of one rank costs, by its size and height. 100 is a whole lead spent on shedding
/// it, and less than 0 means that it is likely to win one.
const PLAIN: [[i16; 15]; 3] = [
    [
        100, 99, 98, 96, 93, 90, 86, 81, 75, 68, 58, 42, 15, -15, -60,
    ],
    [
        100, 98, 95, 91, 86, 80, 73, 65, 55, 42, 25, 0, -35, -55, -65,
    ],
    [90, 86, 81, 75, 68, 60, 50, 40, 28, 14, 0, -20, -40, 0, 0],
];
/// A pair that costs more than this is shed with a triple.
const SPARE_PAIR: i16 = 30;

/// A play, as much of it as a bot needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lot {
    pub(super) kind: Kind,
    /// For a sequence, how far its lowest rank is above the low ace.
    pub(super) height: u8,
    /// The height of a full house's pair, or the suit of a straight flush.
    pub(super) extra: u8,
}

impl Lot {
    pub(super) fn new(kind: Kind, height: usize, extra: usize) -> Self {
        let (height, extra) = (height as u8, extra as u8);
        Self {
            kind,
            height,
            extra,
        }
    }

    pub(super) fn alike(count: u8, height: usize) -> Self {
        use Kind::*;
        let kinds = [
            Single, Pair, Triple, Bomb4, Bomb5, Bomb6, Bomb7, Bomb8, Bomb9, Bomb10,
        ];
        Self::new(kinds[usize::from(count.clamp(1, 10)) - 1], height, 0)
    }

    pub(super) fn of(reading: Reading, level: Rank) -> Self {
        Self::new(reading.kind(), ranking(level).height(reading.0).into(), 0)
    }

    pub(super) fn beats(self, other: Self) -> bool {
        (self.kind, self.height) > (other.kind, other.height)
            && (self.kind == other.kind || self.kind.explodes())
    }

    pub(super) fn cost(self) -> i16 {
        let height = i16::from(self.height);
        match self.kind {
            Kind::Straight => 85 - 10 * height,
            Kind::ThreePairs => 60 - 6 * height,
            Kind::TwoTriples => 50 - 5 * height,
            Kind::StraightFlush => -165 - height,
            Kind::FourJokers => -220,
            Kind::FullHouse => alike_cost(3, self.height.into()),
            kind => alike_cost(kind.size(), self.height.into()),
        }
    }
}

pub(super) fn alike_cost(count: u8, height: usize) -> i16 {
    match count {
        0 => 0,
        1..=3 => PLAIN[usize::from(count) - 1][height],
        _ => -20 - 25 * i16::from(count) - height as i16,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Plan {
    /// Sequences, and the four jokers.
    pub(super) runs: [Option<Lot>; MOST_RUNS],
    /// The rest by height. A wild is counted with the rank that it has been given.
    pub(super) alike: [u8; 15],
    pub(super) cost: i16,
}

impl Plan {
    /// Its plays. The lowest triples take the lowest pairs.
    pub(super) fn each(&self, mut visit: impl FnMut(Lot)) {
        self.runs.iter().flatten().copied().for_each(&mut visit);
        let (mut left, mut pair) = (self.alike, 0);
        for height in (0..15).filter(|height| self.alike[*height] == 3) {
            if let Some(found) = (pair..15).find(|it| left[*it] == 2 && PLAIN[1][*it] > SPARE_PAIR)
            {
                (left[height], left[found], pair) = (0, 0, found);
                visit(Lot::new(Kind::FullHouse, height, found));
            }
        }
        for (height, &count) in left.iter().enumerate().filter(|(_, count)| **count > 0) {
            visit(Lot::alike(count, height));
        }
    }

    /// `lot` is one of its runs, or is taken from its groups of one rank.
    pub(super) fn remove(&mut self, lot: Lot) {
        if let Some(run) = self.runs.iter_mut().find(|run| **run == Some(lot)) {
            *run = None;
        } else if lot.kind == Kind::FullHouse {
            self.alike[usize::from(lot.height)] -= 3;
            self.alike[usize::from(lot.extra)] -= 2;
        } else {
            self.alike[usize::from(lot.height)] -= lot.kind.size();
        }
    }
}

/// What is left to arrange. The four suits' cards are counted by height, and then all of them.
#[derive(Clone, Copy)]
struct Stock {
    pools: [[u8; 15]; 5],
    wilds: u8,
    runs: [Option<Lot>; MOST_RUNS],
    taken: usize,
    /// That of the runs.
    cost: i16,
}

impl Stock {
    /// The plan that takes no further run.
    fn settled(&self) -> Plan {
        let mut best = Plan {
            runs: self.runs,
            cost: i16::MAX,
            ..Plan::default()
        };
        // Two wilds go to a rank each, or both to one.
        for together in 1..=self.wilds.max(1) {
            let mut plan = Plan {
                alike: self.pools[4],
                ..Plan::default()
            };
            for _ in 0..self.wilds / together {
                let held = (0..=LEVEL).filter(|it| plan.alike[*it] > 0 || *it == LEVEL);
                let change = |it: &usize| {
                    alike_cost(plan.alike[*it] + together, *it) - alike_cost(plan.alike[*it], *it)
                };
                plan.alike[held.min_by_key(change).unwrap_or(LEVEL)] += together;
            }
            let mut cost = self.cost;
            plan.each(|lot| cost += lot.cost());
            if cost < best.cost {
                (best.alike, best.cost) = (plan.alike, cost);
            }
        }
        best
    }
}

/// Makes plans at one level.
pub(super) struct Planner {
    pub(super) level: Rank,
    order: Order,
    /// The height at each place of a sequence, from the low ace to the high one.
    heights: [usize; 14],
}

fn rank_in_run(place: u8) -> Rank {
    Rank::at((Rank::ACE.index() + place) % 13)
}

impl Planner {
    pub(super) fn new(level: Rank) -> Self {
        let order = ranking(level).order;
        let heights = std::array::from_fn(|place| order.height(rank_in_run(place as u8)).into());
        Self {
            level,
            order,
            heights,
        }
    }

    pub(super) fn best(&self, hand: Cards) -> Plan {
        self.plan(hand.iter(), i16::MAX)
    }

    /// It takes a run only if that is better at once, which is much quicker.
    pub(super) fn quick(&self, hand: &[Card]) -> Plan {
        self.plan(hand.iter().copied(), 0)
    }

    fn plan(&self, hand: impl Iterator<Item = Card>, slack: i16) -> Plan {
        let (pools, runs, mut size) = ([[0; 15]; 5], [None; MOST_RUNS], 0);
        let mut stock = Stock {
            pools,
            wilds: 0,
            runs,
            taken: 0,
            cost: 0,
        };
        for card in hand {
            let height = usize::from(self.order.height(card.rank()));
            match card.suit() {
                Some(Suit::Hearts) if card.rank() == self.level => stock.wilds += 1,
                suit => {
                    stock.pools[4][height] += 1;
                    suit.inspect(|suit| stock.pools[*suit as usize][height] += 1);
                }
            }
            size += 1;
        }
        if stock.pools[4][13..] == [2, 2] {
            let jokers = Lot::new(Kind::FourJokers, 13, 0);
            stock.pools[4][13..].fill(0);
            (stock.runs[0], stock.taken, stock.cost) = (Some(jokers), 1, jokers.cost());
        }
        // Flushes come first, while the suits are known. A hand that is not real gets no search.
        let mut options = Vec::with_capacity(32);
        let flushes = [0, 1, 2, 3].map(|suit| (Kind::StraightFlush, suit));
        let plain = [Kind::Straight, Kind::ThreePairs, Kind::TwoTriples].map(|kind| (kind, 4));
        for (kind, pool) in flushes
            .into_iter()
            .chain(plain)
            .filter(|_| (5..=28).contains(&size))
        {
            let runs = (0..15 - usize::from(kind.length())).map(|at| Lot::new(kind, at, pool));
            options.extend(runs.filter(|run| self.can_take(&stock, *run)));
        }
        let mut best = stock.settled();
        self.search(
            &stock,
            best.cost.saturating_add(slack),
            &options,
            slack,
            &mut best,
        );
        best
    }

    fn search(&self, stock: &Stock, limit: i16, options: &[Lot], slack: i16, best: &mut Plan) {
        for (index, run) in options.iter().enumerate() {
            if stock.taken == MOST_RUNS || !self.can_take(stock, *run) {
                continue;
            }
            let after = self.take(*stock, *run);
            let plan = after.settled();
            if plan.cost < best.cost {
                *best = plan;
            }
            if plan.cost < limit {
                let limit = plan.cost.max(0).saturating_add(slack) + plan.cost.min(0);
                self.search(&after, limit, &options[index..], slack, best);
            }
        }
    }

    /// The heights of a sequence, and how many cards it needs of each.
    fn needs(&self, run: Lot) -> (&[usize], u8) {
        let heights = &self.heights[run.height.into()..][..run.kind.length().into()];
        (heights, run.kind.size() / run.kind.length())
    }

    /// Only a straight flush is worth two wilds.
    fn can_take(&self, stock: &Stock, run: Lot) -> bool {
        let ((heights, width), pool) = (self.needs(run), &stock.pools[usize::from(run.extra)]);
        let lacking: u8 = heights
            .iter()
            .map(|it| width.saturating_sub(pool[*it]))
            .sum();
        lacking
            <= stock
                .wilds
                .min(1 + u8::from(run.kind == Kind::StraightFlush))
    }

    fn take(&self, mut stock: Stock, run: Lot) -> Stock {
        let ((heights, width), pool) = (self.needs(run), usize::from(run.extra));
        for &height in heights {
            let held = stock.pools[pool][height].min(width);
            stock.pools[pool][height] -= held;
            if pool < 4 {
                stock.pools[4][height] -= held;
            }
            stock.wilds -= width - held;
        }
        stock.runs[stock.taken] = Some(run);
        (stock.taken, stock.cost) = (stock.taken + 1, stock.cost + run.cost());
        stock
    }

    /// The cards of `lot`, which is one of the runs of `hand`'s plan or comes from its other groups.
    pub(super) fn cards(&self, hand: Cards, plan: &Plan, lot: Lot) -> (Reading, Cards) {
        let wilds = ranking(self.level).wilds(hand);
        let mut naturals = hand.without(wilds);
        let filled = |cards: Cards, size: u8| cards.with(wilds.lowest(size - cards.len()));
        for &run in plan.runs.iter().flatten() {
            let (lowest, width) = match run.kind {
                Kind::FourJokers => (Rank::SMALL_JOKER, 2),
                _ => (rank_in_run(run.height), self.needs(run).1),
            };
            let reading = Reading::new(run.kind, lowest);
            let pool = match run.kind {
                Kind::StraightFlush => naturals.of_suit(Suit::ALL[usize::from(run.extra)]),
                _ => naturals,
            };
            let cards = pool.pick(reading.0.body().times(width));
            if run == lot {
                return (reading, filled(cards, run.kind.size()));
            }
            naturals = naturals.without(cards);
        }
        let rank = |height| Rank::all().find(|rank| self.order.height(*rank) == height);
        let [main, pair] = [lot.height, lot.extra].map(|it| rank(it).unwrap_or(self.level));
        let in_pair = if lot.kind == Kind::FullHouse { 2 } else { 0 };
        let body = naturals.of_rank(main).lowest(lot.kind.size() - in_pair);
        let cards = body.with(naturals.of_rank(pair).lowest(in_pair));
        (Reading::new(lot.kind, main), filled(cards, lot.kind.size()))
    }
}
