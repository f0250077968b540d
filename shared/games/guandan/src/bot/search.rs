//! The search of the hard bot and of the review: it tries a few moves in deals that fit the view, and plays them out.

use paizhuo_engine::review::Weighed;
use paizhuo_engine::{Rng, Seat};
use paizhuo_pieces::search::{self, Candidate, Case, Effort, Playout, Search};

use super::manners::{self, Scene};
use super::plan::{Lot, Plan};
use super::{Thinker, action};
use crate::state::{is_over, next_to_act};
use crate::{Action, Card, Cards, Move, Own, SEATS, declared, partner, team};

/// With more cards unseen than this, a sampled deal says too little for the hard bot.
const LATE: usize = 50;
const DEALS: u32 = 96;
/// That of the usual move, over all the deals.
const HEAD_START: i64 = 2600;
/// In percent, the chance at the very end that an unseen card lies with another of its rank.
const CLUMPING: usize = 70;
/// In percent, that a seat has passed a play which it would usually beat.
const OUT_OF_CHARACTER: u32 = 30;
/// The least gap that a review names, in hundredths of a level.
const MATTERS: i64 = 35;

/// The usual move, unless another does clearly better. `None` if it is too early to search.
pub(super) fn best(view: Own<'_>, thinker: &Thinker, rng: &mut Rng) -> Option<Action> {
    // Going out first counts for more than its points, as it also takes the tribute.
    let mut trials = Trials::new(view, thinker, [4, 3, 2]).filter(|it| it.unseen <= LATE)?;
    let effort = Effort {
        work: u32::MAX,
        deals: DEALS,
    };
    search::best_choice(&mut trials, &candidates(view, thinker), effort, rng)
}

pub(super) fn weigh(
    view: Own<'_>,
    thinker: &Thinker,
    (played, natural): (&Action, &[Action]),
    work: u32,
    rng: &mut Rng,
) -> Option<Weighed<Action>> {
    let one_two = view.config.house_rules.one_two_levels.into();
    let case = Case {
        played,
        rivals: &candidates(view, thinker),
        natural,
        matters: MATTERS,
    };
    let mut trials = Trials::new(view, thinker, [one_two, 2, 1])?;
    search::weigh(&mut trials, &case, Effort { work, deals: 400 }, rng)
}

fn candidates(view: Own<'_>, thinker: &Thinker) -> Vec<Candidate<Action>> {
    let candidate = |(place, choice)| Candidate {
        action: action(choice),
        head_start: if place == 0 { HEAD_START } else { 0 },
    };
    let options = thinker.options(view).into_iter().enumerate();
    options.map(candidate).collect()
}

struct Trials<'a> {
    view: Own<'a>,
    thinker: &'a Thinker,
    /// What a win is worth, by the place of the winner's partner.
    gains: [i64; 3],
    unseen: usize,
    /// By seat: the tribute or return that it is known to hold still. Then the other unseen cards.
    gifts: [Vec<Card>; 4],
    pool: Vec<Card>,
}

impl<'a> Trials<'a> {
    /// `None` for a view that no round could make.
    fn new(view: Own<'a>, thinker: &'a Thinker, gains: [i64; 3]) -> Option<Self> {
        let (public, scene) = (view.public, &thinker.scene);
        let mut pool = Cards::DECK.without(public.played).without(thinker.hand);
        let unseen = usize::from(pool.len());
        let others = (1..SEATS).map(|places| usize::from(scene.count(places)));
        let mut gifts: [Vec<Card>; 4] = Default::default();
        for gift in public.tributes.iter().chain(&public.returns) {
            let went_back =
                (public.returns.iter()).any(|it| (it.from, it.card) == (gift.to, gift.card));
            let is_kept = !went_back && !public.played.contains(gift.card) && gift.to != view.seat;
            let held = gifts.get_mut(gift.to.index())?;
            if is_kept && pool.contains(gift.card) && held.len() < public.count(gift.to).into() {
                held.push(gift.card);
                pool = pool.without(Cards::from_iter([gift.card]));
            }
        }
        (others.sum::<usize>() == unseen && view.seat.0 < SEATS).then(|| Self {
            view,
            thinker,
            gains,
            unseen,
            gifts,
            pool: pool.into(),
        })
    }

    /// The other seats' plans, and how well they fit the passes on the standing play, in percent.
    fn shuffled(&mut self, rng: &mut Rng) -> ([Plan; 4], u32) {
        let Thinker { planner, scene, .. } = self.thinker;
        let clumping = CLUMPING * 81usize.saturating_sub(self.unseen) / 81;
        reshuffle(&mut self.pool, clumping as u32, rng);
        let (mut plans, mut percent, mut pool) = ([Plan::default(); 4], 100, &self.pool[..]);
        for seat in Seat::all(SEATS).filter(|seat| *seat != scene.seat) {
            let (place, gifts) = (seat.index(), &self.gifts[seat.index()]);
            let (hand, rest) = pool.split_at(usize::from(scene.counts[place]) - gifts.len());
            (plans[place], pool) = (planner.quick(&[hand, gifts].concat()), rest);
            let has_passed = scene.standing.is_some_and(|(maker, _)| {
                seat.places_from(maker, SEATS) < scene.seat.places_from(maker, SEATS)
                    && self.view.public.last[place] == Some(Move::Passed)
            });
            let answer = || manners::choose(&plans[place], &Scene { seat, ..*scene });
            if has_passed && answer().is_some_and(|lot| !lot.kind.explodes()) {
                percent = percent * OUT_OF_CHARACTER / 100;
            }
        }
        (plans, percent)
    }
}

impl Search for Trials<'_> {
    type Action = Action;
    /// The play, and the hand after it.
    type Choice = (Option<Lot>, Plan);
    type Deal = [Plan; 4];

    /// Work is counted in turns.
    const DEALING: u32 = 150;

    fn choice(&mut self, action: &Action) -> Option<Self::Choice> {
        let Thinker { planner, hand, .. } = self.thinker;
        let Action::PlayCards { cards, reading } = *action else {
            return Some((None, self.thinker.plan));
        };
        let lot = Lot::of(declared(self.view, cards, reading).ok()?, planner.level);
        Some((Some(lot), planner.best(hand.without(cards))))
    }

    fn deal(&mut self, rng: &mut Rng) -> [Plan; 4] {
        search::fitting(4, rng, |rng| self.shuffled(rng))
    }

    fn play(&mut self, plans: &[Plan; 4], &(mut lot, rest): &Self::Choice) -> Playout {
        let (mut plans, mut scene) = (*plans, self.thinker.scene);
        let (own, mut places) = (team(scene.seat), self.view.public.places.clone());
        plans[scene.seat.index()] = rest;
        let mut work = 0;
        loop {
            let seat = scene.seat;
            work += 1;
            if let Some(lot) = lot {
                let count = &mut scene.counts[seat.index()];
                *count = count.saturating_sub(lot.kind.size());
                scene.standing = Some((seat, lot));
                places.extend((*count == 0).then_some(seat));
            }
            // A seat that leads has nothing to play only in a position that is not real.
            let Some((maker, _)) = scene.standing.filter(|(maker, _)| maker.0 < SEATS) else {
                return Playout::ended(0, work);
            };
            if is_over(&places) {
                let second = places[1..].iter().position(|it| *it == partner(places[0]));
                let gain = self.gains[second.unwrap_or(2).min(2)];
                return Playout::ended(if team(places[0]) == own { gain } else { -gain }, work);
            }
            let (next, leads) = next_to_act(scene.counts, seat, maker);
            (scene.seat, scene.standing) = (next, scene.standing.filter(|_| !leads));
            lot = manners::choose(&plans[next.index()], &scene);
            lot.inspect(|lot| plans[next.index()].remove(*lot));
        }
    }
}

/// Seats shed whole groups, so late in a round cards of one rank lie together more often than a
/// shuffle has them. Each joins the last one of its rank with a chance of `clumping` percent.
fn reshuffle(cards: &mut [Card], clumping: u32, rng: &mut Rng) {
    rng.shuffle(cards);
    let mut last = [None; 15];
    for index in 0..cards.len() {
        let rank = usize::from(cards[index].rank().index());
        let place = last[rank]
            .filter(|_| rng.below(100) < clumping)
            .map_or(index, |it| it + 1);
        cards[place..=index].rotate_right(1);
        last.iter_mut()
            .flatten()
            .for_each(|it| *it += usize::from(*it >= place));
        last[rank] = Some(place);
    }
}
