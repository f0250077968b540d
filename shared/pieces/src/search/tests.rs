use paizhuo_engine::Rng;

use super::*;

/// Each choice scores its mean, and noise of its own with a standard deviation of 58.
struct Noisy(Vec<i64>);

impl Search for Noisy {
    type Action = usize;
    type Choice = usize;
    type Deal = Vec<i64>;

    const DEALING: u32 = 0;

    fn choice(&mut self, action: &usize) -> Option<usize> {
        Some(*action)
    }

    fn deal(&mut self, rng: &mut Rng) -> Vec<i64> {
        let noisy = |mean: &i64| mean + i64::from(rng.below(201)) - 100;
        self.0.iter().map(noisy).collect()
    }

    fn play(&mut self, deal: &Vec<i64>, choice: &usize) -> Playout {
        Playout {
            score: deal[*choice],
            ..Playout::ended(deal[*choice], 1)
        }
    }
}

const EFFORT: Effort = Effort {
    work: 3000,
    deals: 1000,
};

fn candidates(head_starts: &[i64]) -> Vec<Candidate<usize>> {
    let candidate = |(action, &head_start)| Candidate { action, head_start };
    head_starts.iter().enumerate().map(candidate).collect()
}

#[test]
fn the_best_choice_is_found_through_the_noise_unless_another_starts_far_ahead() {
    let best = |means: &[i64], head_starts: &[i64]| {
        let (search, rng) = (&mut Noisy(means.into()), &mut Rng::from_number(1));
        best_choice(search, &candidates(head_starts), EFFORT, rng)
    };
    assert_eq!(best(&[0, 5, -20, 30, 10, 3], &[0; 6]), Some(3));
    assert_eq!(best(&[0, 5], &[20_000, 0]), Some(0));
    assert_eq!(best(&[], &[]), None);
}

fn weighed(means: &[i64], matters: i64, seed: u64) -> paizhuo_engine::review::Weighed<usize> {
    let case = Case {
        played: &0,
        rivals: &candidates(&vec![0; means.len()]),
        natural: &[0, 1],
        matters,
    };
    let (search, rng) = (&mut Noisy(means.into()), &mut Rng::from_number(seed));
    weigh(search, &case, EFFORT, rng).unwrap()
}

#[test]
fn the_luckiest_of_many_equal_rivals_is_not_called_better() {
    let flagged = (0..100).filter(|seed| weighed(&[0; 20], 1, *seed).better.is_some());
    assert!(flagged.count() <= 1);
}

#[test]
fn a_gap_is_named_only_if_it_matters() {
    let (rival, points) = weighed(&[0, 0, 40], 20, 1).better.unwrap();
    assert!(rival == 2 && (30..50).contains(&points), "{points}");
    assert_eq!(weighed(&[0, 0, 40], 60, 1).better, None);
    let good = weighed(&[50, 0, 45], 20, 1);
    assert_eq!((good.better, good.worse.map(|it| it.0)), (None, Some(1)));
    assert!((70..80).contains(&good.chance), "{}", good.chance);
}

#[test]
fn deals_are_kept_as_often_as_they_fit() {
    let mut rng = Rng::from_number(1);
    let deal = |rng: &mut Rng| [(true, 100), (false, 25)][rng.below(2) as usize];
    let kept = (0..2000).filter(|_| fitting(20, &mut rng, deal)).count();
    assert!((1540..1660).contains(&kept), "{kept}");
}

#[test]
fn the_solver_proves_wins_and_claims_none_that_it_had_no_work_for() {
    // Each takes one to three of a pile, and the last to take wins.
    let rules = |&(pile, is_ours): &(u8, bool)| {
        let next = (1..=pile.min(3)).map(|taken| (pile - taken, !is_ours));
        match (pile, is_ours) {
            (0, true) => Turn::Lost,
            (0, false) => Turn::Won,
            (_, true) => Turn::Ours(next.collect()),
            (_, false) => Turn::Theirs(next.collect()),
        }
    };
    for pile in 0..30 {
        assert_eq!(Solver::new(500, rules).wins((pile, true)), pile % 4 != 0);
        assert!(!Solver::new(10, rules).wins((4 * pile, true)));
    }
    assert!(!Solver::new(10, rules).wins((29, true)));
}

#[test]
fn a_net_learns_what_no_sum_of_features_can_and_answers_alike_in_bytes() {
    let cases = [(0, 0, -2.0), (0, 1, 2.0), (1, 0, 2.0), (1, 1, -2.0)].map(|(one, other, nats)| {
        let mut features = Features::default();
        features.one(one, 2);
        features.one(other, 2);
        (features, nats)
    });
    let mut fit = Fit::<64>::new(4, &mut Rng::from_number(1));
    for _ in 0..1500 {
        for (features, nats) in &cases {
            let units = fit.add(Fit::BLANK, features);
            fit.teach(features, &Fit::blame(&units, nats - Fit::answer(&units)));
        }
        fit.step(0.003);
    }
    let net = Net::<16>::unpack(&fit.bytes());
    for (features, nats) in cases {
        let answer = net.answer(Net::BLANK, &features);
        assert!((answer as f32 / NAT as f32 - nats).abs() < 0.1, "{answer}");
    }
    assert_eq!(
        [-NAT, 0, 2 * NAT, i32::MAX].map(chance),
        [269, 500, 881, 1000]
    );
}
