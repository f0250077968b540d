//! Measures the bots over duplicate deals, and the time to list a hand's plays:
//! `cargo run --release --example guandan_strength -- hard normal 2000`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use paizhuo_engine::{Digest, Game, Json, Level, Play, Rng};
use paizhuo_guandan::{Cards, Config, Guandan, Rank, plays, ranking, team};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [one, other, deals] = &words[..] else {
        return Err("give two levels of bot and a number of deals".into());
    };
    let levels: [Level; 2] = [Json::of(one).parse()?, Json::of(other).parse()?];
    let (deals, config): (u32, _) = (deals.parse()?, Arc::new(Config::default()));
    let (mut rng, mut moves, mut thought) = (Rng::from_number(1), 0, Duration::ZERO);
    let mut firsts = vec![0.0; deals as usize];
    for (deal, side) in (0..deals).flat_map(|deal| [(deal, 0), (deal, 1)]) {
        let mut play = Play::<Guandan>::new(config.clone(), 4, Digest::of(&[&deal.to_be_bytes()]));
        play.start(&[], None)?;
        while let Some(view) = play.first_due() {
            let (seat, began) = (view.seat, Instant::now());
            let level = levels[usize::from(team(seat) != side)];
            let action = Guandan::bot(view, level, &mut rng).ok_or("a bot has no move")?;
            if team(seat) == side {
                (moves, thought) = (moves + 1, thought + began.elapsed());
            }
            play.act(seat, &action)?;
        }
        firsts[deal as usize] += 50.0 * f64::from(team(play.state.public.places[0]) == side);
    }
    let share = firsts.iter().sum::<f64>() / f64::from(deals);
    let squares: f64 = firsts.iter().map(|it| (it - share).powi(2)).sum();
    let error = squares.sqrt() / f64::from(deals);
    let each = thought / u32::max(moves, 1);
    println!(
        "{one} went out first against {other} in {share:.1}% ± {error:.1} of rounds, at {each:?} a move"
    );
    println!(
        "the slowest of {deals} hands with two wilds was listed in {:?}",
        slowest_listing(deals)
    );
    Ok(())
}

/// Each hand counts with its best of three times, which leaves out the machine's other work.
fn slowest_listing(hands: u32) -> Duration {
    let mut rng = Rng::from_number(2);
    let time = |_| {
        let level = Rank::at(rng.below(13) as u8);
        let wilds = ranking(level).wilds(Cards::DECK);
        let mut pack = Vec::from(Cards::DECK.without(wilds));
        rng.shuffle(&mut pack);
        let hand = wilds.with(pack[..25].iter().copied().collect());
        let once = |_| {
            let began = Instant::now();
            std::hint::black_box(plays(hand, level, None));
            began.elapsed()
        };
        (0..3).map(once).min().unwrap_or_default()
    };
    (0..hands).map(time).max().unwrap_or_default()
}
