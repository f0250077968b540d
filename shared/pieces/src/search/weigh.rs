//! Judges a choice that was made. The best of many rivals looks better than it is, so it is picked
//! in some deals and measured in others.

use paizhuo_engine::Rng;
use paizhuo_engine::review::Weighed;

use super::race::{race, runners};
use super::{CERTAIN, Candidate, Effort, Gap, Search};

/// A gap of fewer standard errors than this is taken for noise.
const CLEAR: f64 = 3.0;
/// With fewer deals than this, the standard error is itself too uncertain.
const FEWEST_DEALS: u32 = 24;

pub struct Case<'a, A> {
    pub played: &'a A,
    /// What might be better.
    pub rivals: &'a [Candidate<A>],
    /// What a plainer player would do. The first that is not `played` is held against it.
    pub natural: &'a [A],
    /// The least gap that is worth a word, in hundredths of a point.
    pub matters: i64,
}

pub fn weigh<S: Search>(
    search: &mut S,
    case: &Case<'_, S::Action>,
    effort: Effort,
    rng: &mut Rng,
) -> Option<Weighed<S::Action>> {
    let played = search.choice(case.played)?;
    let mut rivals = runners(search, case.rivals);
    rivals.retain(|(_, choice)| *choice != played);
    let third = Effort {
        work: effort.work / 3,
        deals: effort.deals / 3,
    };
    let picked = race(search, &rivals, third, rng);
    let mut work = picked.map_or(0, |(_, work)| work);
    let rival = picked.map(|(place, _)| (&rivals[place].0.action, &rivals[place].1));
    let natural = case.natural.iter().find_map(|action| {
        let choice = search.choice(action).filter(|choice| *choice != played)?;
        Some((action, choice))
    });
    let natural = natural.as_ref().map(|(action, choice)| (*action, choice));

    let (mut deals, mut points, mut chance) = (0, 0.0, 0);
    let (mut gain, mut lead) = (Gap::default(), Gap::default());
    while deals < FEWEST_DEALS || (work < effort.work && deals < effort.deals) {
        let deal = search.deal(rng);
        let mut play = |choice| {
            let playout = search.play(&deal, choice);
            work += playout.work;
            playout
        };
        let own = play(&played);
        let other = rival.map(|(_, choice)| (choice, play(choice).score));
        other.inspect(|(_, score)| gain.add(*score, own.score));
        if let Some((_, choice)) = natural {
            let known = other.filter(|(rival, _)| *rival == choice);
            lead.add(
                own.score,
                known.map_or_else(|| play(choice).score, |it| it.1),
            );
        }
        (deals, work) = (deals + 1, work + S::DEALING);
        (points, chance) = (points + own.score as f64, chance + own.chance);
    }

    let mean = |sum: f64| (sum / f64::from(deals)) as i32;
    let is_clear = |gap: Gap| gap.is_beyond(0.0, CLEAR) && i64::from(mean(gap.sum)) >= case.matters;
    let better = rival.filter(|_| is_clear(gain));
    // A move is no model if another was seen to do better, however slightly.
    let is_best = i64::from(mean(gain.sum)) < case.matters / 2;
    let worse = natural.filter(|_| better.is_none() && is_best && is_clear(lead));
    Some(Weighed {
        chance: ((100 * chance / i64::from(deals) + CERTAIN / 2) / CERTAIN) as u8,
        points: mean(points),
        better: better.map(|(action, _)| (action.clone(), mean(points + gain.sum))),
        worse: worse.map(|(action, _)| (action.clone(), mean(points - lead.sum))),
    })
}
