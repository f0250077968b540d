//! Who in one queue sits down together.

use std::cmp::Reverse;
use std::time::Duration;

use paizhuo_shared::engine::SeatRange;

/// The difference in rating that someone accepts at once, and how much more for each second waited.
const FIRST_WINDOW: f64 = 250.0;
const WIDENING: f64 = 50.0;
/// How long someone who takes bots waits for the others in the queue to do so too.
const GATHERING: Duration = Duration::from_secs(8);

#[derive(Clone, Copy)]
pub(super) struct Candidate {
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

/// Groups of places in `queue`. One that is smaller than `seats.min` is to be filled with bots.
pub(super) fn groups(queue: &[Candidate], seats: SeatRange) -> Vec<Vec<usize>> {
    let mut left: Vec<usize> = (0..queue.len()).collect();
    left.sort_by(|a, b| queue[*a].rating.total_cmp(&queue[*b].rating));
    let mut groups = Vec::new();
    let mut taken = vec![false; queue.len()];
    for size in (seats.min.max(1)..=seats.max).rev() {
        let mut runs: Vec<&[usize]> = left.windows(size.into()).collect();
        runs.retain(|run| agree(queue, run));
        runs.sort_by_key(|run| Reverse(run.iter().map(|place| queue[*place].waited).max()));
        for run in runs {
            if run.iter().all(|place| !taken[*place]) {
                run.iter().for_each(|place| taken[*place] = true);
                groups.push(run.to_vec());
            }
        }
        left.retain(|place| !taken[*place]);
    }
    let (willing, others): (Vec<usize>, Vec<usize>) = left
        .iter()
        .partition(|place| queue[**place].with_bots.is_some());
    let longest = willing.iter().filter_map(|place| queue[*place].with_bots);
    if others.is_empty() || longest.max() >= Some(GATHERING) {
        groups.extend(willing.chunks(seats.max.max(1).into()).map(<[_]>::to_vec));
    }
    groups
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
    fn those_who_take_bots_wait_a_little_for_the_others_and_never_draw_them_in() {
        assert_eq!(tables(&[willing(0)], 4, 4), [[0]]);
        assert!(tables(&[willing(7), waiting(1500.0, 1)], 4, 4).is_empty());
        assert_eq!(tables(&[willing(8), waiting(1500.0, 1)], 4, 4), [[0]]);
        assert_eq!(tables(&[willing(3), willing(0)], 4, 4), [[0, 1]]);
    }
}
