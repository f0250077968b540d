//! Finds the best of a few choices, and spends no more on those that fall clearly behind.

use paizhuo_engine::Rng;

use super::{Candidate, Effort, Gap, Search};

/// Choices are dropped after each so many deals, once they trail by so many standard errors.
const LAP: u32 = 12;
const HOPELESS: f64 = 2.4;

/// Of equally good candidates, the first.
pub fn best_choice<S: Search>(
    search: &mut S,
    candidates: &[Candidate<S::Action>],
    effort: Effort,
    rng: &mut Rng,
) -> Option<S::Action> {
    if let [only] = candidates {
        return Some(only.action.clone());
    }
    let mut runners = runners(search, candidates);
    let (best, _) = race(search, &runners, effort, rng)?;
    Some(runners.swap_remove(best).0.action)
}

pub(super) type Runner<S> = (Candidate<<S as Search>::Action>, <S as Search>::Choice);

pub(super) fn runners<S: Search>(
    search: &mut S,
    candidates: &[Candidate<S::Action>],
) -> Vec<Runner<S>> {
    let mut runners = Vec::<Runner<S>>::new();
    for candidate in candidates {
        let choice = search.choice(&candidate.action);
        let new = choice.filter(|choice| runners.iter().all(|(_, known)| known != choice));
        runners.extend(new.map(|choice| (candidate.clone(), choice)));
    }
    runners
}

/// The winner's place, and the work done.
pub(super) fn race<S: Search>(
    search: &mut S,
    runners: &[Runner<S>],
    effort: Effort,
    rng: &mut Rng,
) -> Option<(usize, u32)> {
    let count = runners.len();
    let mut left = Vec::from_iter(0..count);
    let (mut scores, mut gaps) = (vec![0; count], vec![Gap::default(); count * count]);
    let start = |one: usize, other: usize| {
        runners[one].0.head_start as f64 - runners[other].0.head_start as f64
    };
    let leader = |left: &[usize], gaps: &[Gap]| {
        let passes = |it: usize, best: usize| gaps[it * count + best].sum + start(it, best) > 0.0;
        (left.iter().copied()).reduce(|best, it| if passes(it, best) { it } else { best })
    };
    let (mut work, mut deals) = (0, 0);
    while left.len() > 1 && work < effort.work && deals < effort.deals {
        let deal = search.deal(rng);
        (work, deals) = (work + S::DEALING, deals + 1);
        for &place in &left {
            let playout = search.play(&deal, &runners[place].1);
            (scores[place], work) = (playout.score, work + playout.work);
        }
        for &one in &left {
            for &other in &left {
                gaps[one * count + other].add(scores[one], scores[other]);
            }
        }
        // The first lap alone says too little of the spread.
        if deals % LAP == 0 && deals > LAP {
            let best = leader(&left, &gaps)?;
            left.retain(|&it| !gaps[best * count + it].is_beyond(start(best, it), HOPELESS));
        }
    }
    Some((leader(&left, &gaps)?, work))
}
