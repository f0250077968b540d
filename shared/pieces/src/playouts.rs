//! How a hard bot chooses where cards are hidden: it deals them out in many ways that fit its view,
//! plays each choice to the end in every one, and drops the worse half of the choices as it goes.

/// How one choice went in one deal.
pub struct Playout {
    pub score: i64,
    /// What it took, in the units of the budget. A budget is not a time, so a seed repeats a choice.
    pub work: u32,
}

/// A choice's scores less those of the usual choice in the same deals.
#[derive(Clone, Copy, Default)]
struct Lead {
    choice: usize,
    sum: i64,
    squares: i64,
}

/// A stage has at most one deal for this much of the budget, as dealing takes time that is not counted.
const BUDGET_A_DEAL: u32 = 60;

/// The best of `choices`. Choice 0 is the usual one, and another must beat it by a standard error.
pub fn best_choice<Deal>(
    choices: usize,
    budget: u32,
    mut deal: impl FnMut() -> Deal,
    mut play: impl FnMut(&Deal, usize) -> Playout,
) -> usize {
    let most_deals = budget / BUDGET_A_DEAL;
    // Tests play whole rounds with these bots, unoptimised.
    let budget = if cfg!(test) { budget / 40 } else { budget };
    let lead = |choice| Lead {
        choice,
        ..Lead::default()
    };
    let mut rivals: Vec<_> = (1..choices).map(lead).collect();
    let Some(stages) = rivals.len().checked_ilog2().map(|halvings| halvings + 1) else {
        return 0;
    };
    for _ in 0..stages {
        let (mut work, mut deals) = (0, 0);
        while work < budget / stages && deals < most_deals {
            let dealt = deal();
            let usual = play(&dealt, 0);
            (work, deals) = (work + usual.work, deals + 1);
            for rival in &mut rivals {
                let playout = play(&dealt, rival.choice);
                let gain = (playout.score - usual.score).clamp(-1 << 20, 1 << 20);
                rival.sum += gain;
                rival.squares += gain * gain;
                work += playout.work;
            }
        }
        rivals.sort_unstable_by_key(|rival| (-rival.sum, rival.choice));
        rivals.truncate(rivals.len().div_ceil(2));
    }
    let is_clear = |best: &&Lead| best.sum > 0 && best.sum.saturating_mul(best.sum) > best.squares;
    rivals
        .first()
        .filter(is_clear)
        .map_or(0, |best| best.choice)
}

#[cfg(test)]
mod tests {
    use super::*;
    use paizhuo_engine::Rng;

    fn best_of(means: &[i64]) -> usize {
        let mut rng = Rng::from_number(1);
        let deal = || Vec::from_iter(means.iter().map(|mean| mean + i64::from(rng.below(41))));
        best_choice(means.len(), 120_000, deal, |scores, choice| Playout {
            score: scores[choice],
            work: 1,
        })
    }

    #[test]
    fn the_best_choice_is_found_through_the_noise() {
        assert_eq!(best_of(&[0, 2, -5, 9, 3, 1]), 3);
        assert_eq!(best_of(&[5, 0, 0]), 0);
        assert_eq!(best_of(&[0]), 0);
    }
}
