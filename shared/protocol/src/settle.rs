//! Who pays whom. A group whose totals add up to 0 settles in one payment fewer than it has
//! people, so the fewest payments come from the most such groups.

/// The search takes 2ⁿ steps. Those beyond it settle as one group.
const MOST_SEARCHED: usize = 16;

/// Payments that bring every total to 0, as places in `totals`: from, to, and the points.
/// `None` unless the totals add up to 0.
pub fn fewest_payments(totals: &[i64]) -> Option<Vec<(usize, usize, u64)>> {
    let mut open = Vec::from_iter(totals.iter().map(|total| i128::from(*total)));
    if open.iter().sum::<i128>() != 0 {
        return None;
    }
    let (mut payments, mut rest) = (Vec::new(), Vec::<usize>::new());
    // Two who cancel each other are a group in some best answer.
    for place in 0..open.len() {
        match rest.iter().position(|other| open[*other] == -open[place]) {
            Some(other) => settle(&[rest.remove(other), place], &mut open, &mut payments),
            None if open[place] != 0 => rest.push(place),
            None => {}
        }
    }
    if rest.len() <= MOST_SEARCHED {
        for group in groups(&rest, &open) {
            settle(&group, &mut open, &mut payments);
        }
    }
    settle(&rest, &mut open, &mut payments);
    Some(payments)
}

/// As many groups that each add up to 0 as `people` can be split into.
fn groups(people: &[usize], totals: &[i128]) -> Vec<Vec<usize>> {
    let within = |set: usize| (0..people.len()).filter(move |nth| set >> nth & 1 == 1);
    // For each set: its sum, and through how many sets with a sum of 0 it can be built up.
    let mut sets = vec![(0_i128, 0_u8); 1 << people.len()];
    for set in 1..sets.len() {
        let sum = sets[set & (set - 1)].0 + totals[people[set.trailing_zeros() as usize]];
        let best = within(set).map(|nth| sets[set ^ 1 << nth].1).max();
        sets[set] = (sum, best.unwrap_or(0) + u8::from(sum == 0));
    }
    let (mut set, mut groups, mut group) = (sets.len() - 1, Vec::new(), Vec::new());
    while let Some(nth) = within(set).max_by_key(|nth| sets[set ^ 1 << nth].1) {
        group.push(people[nth]);
        set ^= 1 << nth;
        if sets[set].0 == 0 {
            groups.push(std::mem::take(&mut group));
        }
    }
    groups
}

/// The largest debt goes to the largest credit, until none is left.
fn settle(group: &[usize], open: &mut [i128], payments: &mut Vec<(usize, usize, u64)>) {
    while let Some(&from) = group.iter().min_by_key(|at| (open[**at], **at))
        && let Some(&to) = group.iter().min_by_key(|at| (-open[**at], **at))
        && let points @ 1.. = open[to].min(-open[from])
    {
        (open[from], open[to]) = (open[from] + points, open[to] - points);
        payments.push((from, to, points as u64));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every way to pass the first open total on to a later one.
    fn fewest_by_trial(totals: &mut [i64]) -> usize {
        let Some((&mut first, rest)) = totals.split_first_mut() else {
            return 0;
        };
        if first == 0 {
            return fewest_by_trial(rest);
        }
        let tried = (0..rest.len()).map(|at| {
            let mut rest = rest.to_vec();
            rest[at] += first;
            1 + fewest_by_trial(&mut rest)
        });
        tried.min().unwrap()
    }

    fn cleared_in(totals: &[i64]) -> usize {
        let (payments, mut left) = (fewest_payments(totals).unwrap(), totals.to_vec());
        for &(from, to, points) in &payments {
            assert!(totals[from] < 0 && totals[to] > 0, "{totals:?}");
            left[from] += points as i64;
            left[to] -= points as i64;
        }
        assert!(left.iter().all(|total| *total == 0), "{totals:?}");
        payments.len()
    }

    #[test]
    fn no_way_to_settle_has_fewer_payments() {
        assert_eq!(cleared_in(&[-7, -6, 4, 3, 5, 1]), 4);
        let mut seed = 1_u64;
        for _ in 0..300 {
            let mut totals = Vec::from_iter((0..6).map(|_| {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                (seed >> 33) as i64 % 19 - 9
            }));
            totals.push(-totals.iter().sum::<i64>());
            assert_eq!(cleared_in(&totals), fewest_by_trial(&mut totals));
        }
    }

    #[test]
    fn a_crowd_settles_in_fewer_payments_than_it_has_people() {
        let mut totals = Vec::from_iter(1..200);
        totals.push(-totals.iter().sum::<i64>());
        assert_eq!(cleared_in(&totals), 199);
    }

    #[test]
    fn totals_that_do_not_add_up_cannot_be_settled() {
        assert_eq!(fewest_payments(&[3, 1]), None);
        assert_eq!(fewest_payments(&[i64::MIN, i64::MAX]), None);
        assert_eq!(fewest_payments(&[0, 0]), Some(Vec::new()));
    }
}
