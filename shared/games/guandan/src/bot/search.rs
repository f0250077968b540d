//! The hard bot's search: late in a round it tries a few moves in deals that fit its view, and plays them out.

use paizhuo_engine::{Rng, Seat};

use super::manners::{self, Scene};
use super::plan::{Lot, Plan, Planner};
use super::{Choice, Thinker};
use crate::state::{is_over, next_to_act};
use crate::{Card, Cards, Own, SEATS, partner, team};

/// With more cards unseen than this, a sampled deal says too little.
const LATE: usize = 50;
const DEALS: usize = 64;
/// Over all the deals: the head start of the usual move, and how far behind a move is given up.
const HEAD_START: i32 = 26;
const HOPELESS: i32 = 44;
/// In percent, the chance at the very end that an unseen card lies with another of its rank.
const CLUMPING: usize = 70;

/// The usual move, unless another does clearly better.
pub(super) fn best(view: Own<'_>, thinker: &Thinker, rng: &mut Rng) -> Choice {
    let Thinker {
        planner,
        scene,
        hand,
        ..
    } = thinker;
    let mut unseen = Vec::from(Cards::DECK.without(view.public.played).without(*hand));
    let others: usize = (1..SEATS)
        .map(|places| usize::from(scene.count(places)))
        .sum();
    if unseen.len() > LATE || others != unseen.len() || view.seat.0 >= SEATS {
        return thinker.usual();
    }
    let options = thinker.options(view);
    if let [only] = options[..] {
        return only;
    }
    let clumping = (CLUMPING * (81 - unseen.len()) / 81) as u32;
    let trial = |choice: &Choice| Trial {
        choice: *choice,
        lot: choice.map(|(reading, _)| Lot::of(reading, planner.level)),
        rest: choice.map_or(thinker.plan, |(_, cards)| planner.best(hand.without(cards))),
        total: 0,
    };
    let mut trials = Vec::from_iter(options.iter().map(trial));
    trials[0].total = HEAD_START;
    for _ in 0..DEALS {
        reshuffle(&mut unseen, clumping, rng);
        let mut plans = dealt(planner, scene, &unseen);
        for trial in &mut trials {
            plans[scene.seat.index()] = trial.rest;
            trial.total += play_out(plans, *scene, trial.lot, &view.public.places);
        }
        let most = trials.iter().map(|trial| trial.total).max().unwrap_or(0);
        trials.retain(|trial| trial.total > most - HOPELESS);
        if trials.len() < 2 {
            break;
        }
    }
    let best = trials.iter().rev().max_by_key(|trial| trial.total);
    best.and_then(|trial| trial.choice)
}

struct Trial {
    choice: Choice,
    lot: Option<Lot>,
    /// The hand after it.
    rest: Plan,
    total: i32,
}

/// The other seats' plans, if they held `unseen` in this order.
fn dealt(planner: &Planner, scene: &Scene, mut unseen: &[Card]) -> [Plan; 4] {
    let mut plans = [Plan::default(); 4];
    for seat in Seat::all(SEATS).filter(|seat| *seat != scene.seat) {
        let (hand, rest) = unseen.split_at(scene.counts[seat.index()].into());
        (plans[seat.index()], unseen) = (planner.quick(hand), rest);
    }
    plans
}

/// What the round is worth to the seat on turn, if it plays `lot`, which its plan no longer has.
fn play_out(mut plans: [Plan; 4], mut scene: Scene, mut lot: Option<Lot>, out: &[Seat]) -> i32 {
    let (own, mut places) = (team(scene.seat), out.to_vec());
    loop {
        let seat = scene.seat;
        if let Some(lot) = lot {
            let count = &mut scene.counts[seat.index()];
            (*count, scene.standing) = (count.saturating_sub(lot.kind.size()), Some((seat, lot)));
            places.extend((*count == 0).then_some(seat));
        }
        // A seat that leads has nothing to play only in a position that is not real.
        let Some((maker, _)) = scene.standing else {
            return 0;
        };
        if is_over(&places) {
            let second = places.iter().position(|seat| *seat == partner(places[0]));
            // Going out first counts for more than its points, as it also takes the tribute.
            let worth = 5 - second.unwrap_or(3) as i32;
            return if team(places[0]) == own {
                worth
            } else {
                -worth
            };
        }
        let (next, leads) = next_to_act(scene.counts, seat, maker);
        (scene.seat, scene.standing) = (next, scene.standing.filter(|_| !leads));
        lot = manners::choose(&plans[next.index()], &scene);
        lot.inspect(|lot| plans[next.index()].remove(*lot));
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
