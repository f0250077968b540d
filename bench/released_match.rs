//! Dou Dizhu: this checkout's hard bot against another's. `released_match.py` builds and runs it.
//!
//! Without bidding a deal is played twice, with this bot as the landlord and then as the peasants.
//! With bidding it is played once with this bot in each seat.

use std::error::Error;
use std::sync::Arc;

use paizhuo_doudizhu::{Action, Bidding, DouDizhu};
use paizhuo_engine::{Digest, Game, Json, Level, Play, Rng, Seat};
use released::engine as old;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [config, rounds, seed] = &words[..] else {
        return Err("give a config, a number of rounds and a seed".into());
    };
    let theirs = released::games::load(
        "doudizhu",
        None,
        &released::Json::from_text(config.clone())?,
    )?;
    let config = Arc::new(DouDizhu::config(&Json::from_text(config.clone())?)?);
    let (seats, has_bids) = (
        config.house_rules.seats,
        config.landlord_by() != Bidding::None,
    );
    let sides = if has_bids { seats } else { 2 };
    let (rounds, seed): (u32, u64) = (rounds.parse()?, seed.parse()?);
    let (mut own_rng, mut their_rng) = (Rng::from_number(seed), old::Rng::from_number(seed));
    let (mut wins, mut scores) = (Vec::new(), Vec::new());
    for deal in 0..rounds / u32::from(sides) {
        let key = Digest::of(&[&seed.to_be_bytes(), &deal.to_be_bytes()]);
        let (mut won, mut score) = (0.0, 0.0);
        for side in 0..sides {
            let mut play = Play::<DouDizhu>::new(config.clone(), seats, key);
            play.start(&[], None)?;
            let landlord = play.state.public.landlord;
            let is_own = |seat: Seat| match has_bids {
                true => seat.0 == side,
                false => (Some(seat) == landlord) == (side == 0),
            };
            while let Some(view) = play.first_due() {
                let seat = view.seat;
                let action = match is_own(seat) {
                    true => DouDizhu::bot(view, Level::Hard, &mut own_rng).ok_or("no move")?,
                    false => ask(&*theirs, &play, seat, &mut their_rng)?,
                };
                play.act(seat, &action)?;
            }
            let outcome = play.outcome().ok_or("the round did not end")?;
            let own = Seat::all(seats).filter(|seat| is_own(*seat));
            let points: i64 = own.map(|seat| outcome.scores[seat.index()]).sum();
            (won, score) = (won + f64::from(points > 0), score + points as f64);
        }
        wins.push(won / f64::from(sides));
        scores.push(score / f64::from(sides));
    }
    let ([won, won_stderr], [score, score_stderr]) = (mean(&wins), mean(&scores));
    println!(
        r#"{{"rounds": {}, "won": {won:.4}, "won_stderr": {won_stderr:.4}, "score": {score:.3}, "score_stderr": {score_stderr:.3}}}"#,
        wins.len() * usize::from(sides)
    );
    Ok(())
}

/// The other build's bot gets the seat's view as JSON.
fn ask(
    rules: &dyn old::Rules,
    play: &Play<DouDizhu>,
    seat: Seat,
    rng: &mut old::Rng,
) -> Outcome<Action> {
    let view = play.view(Some(seat)).to_json().as_str().to_owned();
    let viewer = rules.viewer(Some(old::Seat(seat.0)), &released::Json::from_text(view)?)?;
    let action = viewer.bot(old::Level::Hard, rng).ok_or("no move")?;
    let action = Json::from_text(released::Json::of(&action).as_str().to_owned())?;
    Ok(action.parse::<paizhuo_engine::Action>()?.decode()?)
}

/// With its standard error.
fn mean(deals: &[f64]) -> [f64; 2] {
    let count = deals.len() as f64;
    let mean = deals.iter().sum::<f64>() / count;
    let squares: f64 = deals.iter().map(|it| (it - mean).powi(2)).sum();
    [mean, (squares / (count - 1.0) / count).sqrt()]
}
