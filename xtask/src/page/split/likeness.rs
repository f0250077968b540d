//! Puts functions that are alike side by side, where they compress better.

use std::collections::HashMap;

use super::module::{Function, Module};

/// Two functions are alike if they share runs of so many bytes.
const RUN: usize = 6;
/// A run that more functions have says nothing of them.
const COMMON: usize = 300;

/// Each is followed by the one that is most like the last few.
pub(super) fn chained(whole: &Module<'_>, mut functions: Vec<Function>) -> Vec<Function> {
    functions.sort_by_key(|it| (whole.types[*it as usize], whole.body(*it).as_bytes()));
    let runs = Vec::from_iter(functions.iter().map(|function| {
        let mut runs = Vec::from_iter(whole.body(*function).as_bytes().windows(RUN));
        runs.sort_unstable();
        runs.dedup();
        runs
    }));
    let mut holders = HashMap::<_, Vec<usize>>::new();
    for (function, runs) in runs.iter().enumerate() {
        for run in runs {
            holders.entry(run).or_default().push(function);
        }
    }
    // A long function shares much with any other. Square roots are the same on every machine.
    let handicap = |runs: &Vec<_>| (runs.len() as f64 + 4.0).sqrt().sqrt().powi(3);
    let handicaps = Vec::from_iter(runs.iter().map(handicap));

    let mut shared = vec![0.0; functions.len()];
    let (mut left, mut chain) = (Vec::from_iter((0..functions.len()).rev()), Vec::new());
    loop {
        let likeness = |at: &usize| shared[left[*at]] / handicaps[left[*at]];
        let Some(best) = (0..left.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else {
            return chain;
        };
        let next = left.remove(best);
        chain.push(functions[next]);
        shared.iter_mut().for_each(|it| *it /= 2.0);
        for holders in runs[next]
            .iter()
            .map(|run| &holders[run])
            .filter(|it| it.len() < COMMON)
        {
            let rarity = 1.0 / (holders.len() as f64).sqrt();
            holders.iter().for_each(|it| shared[*it] += rarity);
        }
    }
}
