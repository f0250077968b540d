//! Who in one queue sits down together.

use std::cmp::Reverse;
use std::time::Duration;

use paizhuo_shared::engine::SeatRange;

/// The difference in rating that someone accepts at once, and how much more for each second waited.
const FIRST_WINDOW: f64 = 250.0;
const WIDENING: f64 = 50.0;
/// How long someone who takes bots waits for the others in the queue to do so too.
const GATHERING: Duration = Duration::from_secs(8);

/// One person, or two who are to be partners.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) is_pair: bool,
    pub(super) rating: f64,
    pub(super) waited: Duration,
    /// How long ago they took up the offer of bots.
    pub(super) with_bots: Option<Duration>,
}

impl Candidate {
    fn window(&self) -> f64 {
        FIRST_WINDOW + WIDENING * self.waited.as_secs_f64()
    }
}

/// Groups of places in `queue`. One that fills fewer than `seats.min` is to be filled with bots.
/// A pair sits only at a table of that size, and meets another pair where there is one.
pub(super) fn groups(queue: &[Candidate], seats: SeatRange) -> Vec<Vec<usize>> {
    let mut left: Vec<usize> = (0..queue.len()).collect();
    left.sort_by(|a, b| queue[*a].rating.total_cmp(&queue[*b].rating));
    let (fewest, most) = (usize::from(seats.min.max(1)), usize::from(seats.max.max(1)));
    let mut groups = take_runs(queue, &mut left, fewest, |it| it.is_pair);
    for size in (fewest..=most).rev() {
        let may_sit = |it: &Candidate| size == fewest || !it.is_pair;
        groups.extend(take_runs(queue, &mut left, size, may_sit));
    }
    let (mut willing, others): (Vec<usize>, Vec<usize>) = left
        .iter()
        .partition(|place| queue[**place].with_bots.is_some());
    let longest = willing.iter().filter_map(|place| queue[*place].with_bots);
    if others.is_empty() || longest.max() >= Some(GATHERING) {
        willing.sort_by_key(|place| !queue[*place].is_pair);
        let mut rest = &willing[..];
        while let Some(first) = rest.first() {
            let size = if queue[*first].is_pair { fewest } else { most };
            let (group, later) = rest.split_at(filling(queue, rest, size).0.max(1));
            groups.push(group.to_vec());
            rest = later;
        }
    }
    groups
}

/// How many of the first `places` fit in `size` seats, and whether they fill them.
fn filling(queue: &[Candidate], places: &[usize], size: usize) -> (usize, bool) {
    let totals = places.iter().scan(0, |total, place| {
        *total += 1 + usize::from(queue[*place].is_pair);
        Some(*total).filter(|total| *total <= size)
    });
    totals.fold((0, false), |(count, _), total| (count + 1, total == size))
}

/// Takes out of `left` the neighbours in rating who fill a table and agree, the longest wait first.
fn take_runs(
    queue: &[Candidate],
    left: &mut Vec<usize>,
    size: usize,
    may_sit: impl Fn(&Candidate) -> bool,
) -> Vec<Vec<usize>> {
    let able = Vec::from_iter(left.iter().copied().filter(|it| may_sit(&queue[*it])));
    let run_from = |first: usize| match filling(queue, &able[first..], size) {
        (count, true) => Some(&able[first..first + count]).filter(|run| agree(queue, run)),
        _ => None,
    };
    let mut runs: Vec<_> = (0..able.len()).filter_map(run_from).collect();
    runs.sort_by_key(|run| Reverse(run.iter().map(|place| queue[*place].waited).max()));
    let mut taken = vec![false; queue.len()];
    runs.retain(|run| {
        let is_free = run.iter().all(|place| !taken[*place]);
        run.iter().for_each(|place| taken[*place] |= is_free);
        is_free
    });
    left.retain(|place| !taken[*place]);
    runs.into_iter().map(<[_]>::to_vec).collect()
}

/// Whether each in a run, which is in order of rating, accepts all the others.
fn agree(queue: &[Candidate], run: &[usize]) -> bool {
    let [lowest, .., highest] = run else {
        return true;
    };
    run.iter().map(|place| &queue[*place]).all(|each| {
        let below = each.rating - queue[*lowest].rating;
        below.max(queue[*highest].rating - each.rating) <= each.window()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waiting(rating: f64, seconds: u64) -> Candidate {
        Candidate {
            is_pair: false,
            rating,
            waited: Duration::from_secs(seconds),
            with_bots: None,
        }
    }

    fn willing(seconds: u64) -> Candidate {
        Candidate {
            with_bots: Some(Duration::from_secs(seconds)),
            ..waiting(1500.0, 20)
        }
    }

    fn tables(queue: &[Candidate], min: u8, max: u8) -> Vec<Vec<usize>> {
        groups(queue, SeatRange { min, max })
    }

    #[test]
    fn the_window_widens_with_waiting_and_both_must_accept() {
        let apart =
            |first, second| tables(&[waiting(1400.0, first), waiting(1900.0, second)], 2, 2);
        assert!(apart(0, 0).is_empty());
        assert!(apart(60, 4).is_empty());
        assert_eq!(apart(60, 5), [[0, 1]]);
    }

    #[test]
    fn near_ratings_sit_together_and_the_longest_wait_goes_first() {
        let queue = [1000.0, 2000.0, 1050.0, 2050.0].map(|rating| waiting(rating, 0));
        assert_eq!(tables(&queue, 2, 2), [[0, 2], [1, 3]]);
        let queue = [waiting(1490.0, 1), waiting(1500.0, 2), waiting(1510.0, 9)];
        assert_eq!(tables(&queue, 2, 2), [[1, 2]]);
    }

    #[test]
    fn a_table_is_as_full_as_the_queue_allows() {
        let queue = [waiting(1500.0, 0); 7];
        assert!(tables(&queue[..3], 4, 4).is_empty());
        assert_eq!(tables(&queue, 2, 5), [vec![0, 1, 2, 3, 4], vec![5, 6]]);
    }

    #[test]
    fn a_pair_is_never_parted_and_meets_a_pair_before_single_players() {
        let pair = |it| Candidate {
            is_pair: true,
            ..it
        };
        let (one, two) = (waiting(1500.0, 0), pair(waiting(1500.0, 0)));
        assert!(tables(&[two, one], 4, 4).is_empty());
        assert_eq!(tables(&[one, two, one], 4, 4), [[0, 1, 2]]);
        assert_eq!(tables(&[one, two, one, two], 4, 4), [[1, 3]]);
        assert_eq!(tables(&[two, one, one, one, one], 4, 6), [[0, 1, 2]]);
        assert!(tables(&[two, pair(waiting(2000.0, 0))], 4, 4).is_empty());
        assert_eq!(tables(&[willing(0), pair(willing(0))], 4, 4), [[1, 0]]);
    }

    #[test]
    fn those_who_take_bots_wait_a_little_for_the_others_and_never_draw_them_in() {
        assert_eq!(tables(&[willing(0)], 4, 4), [[0]]);
        assert!(tables(&[willing(7), waiting(1500.0, 1)], 4, 4).is_empty());
        assert_eq!(tables(&[willing(8), waiting(1500.0, 1)], 4, 4), [[0]]);
        assert_eq!(tables(&[willing(3), willing(0)], 4, 4), [[0, 1]]);
    }
}
