//! Learns where the hidden cards lie, by watching whole rounds. A third of the seats play as the
//! normal bot does, so that the guess does not count on one style.

use std::sync::Arc;

use paizhuo_doudizhu::instinct;
use paizhuo_doudizhu::model::{Policy, TELLS_UNITS, Tells};
use paizhuo_doudizhu::{Bidding, Config, DouDizhu, Phase, Rank};
use paizhuo_engine::{ActError, Digest, Game, Level, Play, Rng};
use paizhuo_pieces::cards::Counts;
use paizhuo_pieces::search::Fit;

use crate::ROWS;

const BATCH: u32 = 8;

pub(crate) fn fit(policy: &Policy, rounds: u32, rng: &mut Rng) -> Result<Vec<u8>, ActError> {
    let mut fit = Fit::<TELLS_UNITS>::new(ROWS, rng);
    for round in 0..rounds {
        let bidding = [Bidding::None, Bidding::Points, Bidding::Rob][rng.below(3) as usize];
        let mut config = Config {
            bidding,
            ..Config::default()
        };
        config.house_rules.seats = if rng.below(8) == 0 { 2 } else { 3 };
        config.house_rules.wild = rng.below(32) == 0;
        let seats = config.house_rules.seats;
        let mut play = Play::<DouDizhu>::new(Arc::new(config), seats, Digest(rng.next_key()));
        play.start(&[], None)?;
        let is_plain = [(); 3].map(|()| rng.below(3) == 0);
        while let Some(view) = play.first_due() {
            let (seat, public) = (view.seat, view.public);
            if let Some(tells) = (rng.below(4) == 0).then(|| Tells::of(view)).flatten() {
                let hands = play.state.private.iter().zip(0..).map(|(own, seat)| {
                    let role = public.role(paizhuo_engine::Seat(seat));
                    (usize::from(role), own.hand.counts())
                });
                teach(&mut fit, &tells, &Vec::from_iter(hands));
            }
            let action = match is_plain[seat.index()] || public.phase() != Phase::Play {
                true => DouDizhu::bot(view, Level::Normal, rng),
                false => instinct(view, policy, rng),
            };
            play.act(seat, &action.ok_or(ActError::NotYourTurn)?)?;
        }
        if round % BATCH == 0 {
            fit.step(0.006 * (1.01 - round as f32 / rounds as f32));
        }
    }
    Ok(fit.bytes())
}

/// Makes the true hands, given by role, likelier.
fn teach(fit: &mut Fit<TELLS_UNITS>, tells: &Tells<'_>, hands: &[(usize, Counts)]) {
    let (hidden, [one, other]) = (tells.hidden, tells.others);
    let drawn = |role| Some(hands.iter().find(|it| it.0 == role)?.1 - hidden.known[role]);
    let Some(truth) = drawn(one).or_else(|| Some(hidden.pool - drawn(other)?)) else {
        return;
    };
    let guess = tells.guess_by(|it| f64::from(Fit::answer(&fit.add(Fit::BLANK, it))).exp());
    // The chance that the first of the two has so many cards from this rank up.
    let mut left = [0.0; 21];
    left[usize::from(hidden.unknown[one])] = 1.0;
    for rank in Rank::all() {
        let (place, copies) = (usize::from(rank.index()), hidden.pool.get(rank));
        let mut next = [0.0; 21];
        for count in 0..=copies {
            let (taken, mut chance) = (usize::from(count), 0.0);
            for total in (taken..21).filter(|total| left[*total] > 0.0) {
                let ways = guess.weights[place][taken] * guess.totals[place + 1][total - taken];
                let share = left[total] * ways / guess.totals[place][total];
                (next[total - taken], chance) = (next[total - taken] + share, chance + share);
            }
            let wish = f32::from(truth.get(rank) == count) - chance as f32;
            for (role, count) in [(one, count), (other, copies - count)] {
                let features = tells.features(role, rank, count);
                fit.teach(
                    &features,
                    &Fit::blame(&fit.add(Fit::BLANK, &features), wish),
                );
            }
        }
        left = next;
    }
}
