//! Fits the hard bot's net from nothing, to playouts from the decisions of seeded rounds:
//! `cargo run --release --example four_color_train -- shared/games/four-color/src/bot/weights.bin`.

use std::error::Error;
use std::sync::Arc;

use paizhuo_engine::{Digest, Game, Level, Play, Rng};
use paizhuo_four_color::training::{POINTS_A_NAT, UNITS, trials};
use paizhuo_four_color::{FourColor, SEATS, rules};
use paizhuo_pieces::search::{Features, Fit};

const ROUNDS: u32 = 30_000;
/// Of the stock, for each decision.
const ORDERS: u32 = 6;
/// More than the net has features.
const ROWS: usize = 700;
const BATCH: usize = 256;
const PASSES: usize = 3;

/// Each choice with its mean points.
type Decision = Vec<(Features, f32)>;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args()
        .nth(1)
        .ok_or("name a file for the weights")?;
    let decisions = watch(&mut Rng::from_number(1))?;
    Ok(std::fs::write(file, fit(&decisions).bytes())?)
}

/// The decisions of rounds among normal bots.
fn watch(rng: &mut Rng) -> Result<Vec<Decision>, Box<dyn Error>> {
    let config = Arc::new(FourColor::config(&rules()[0].config_json)?);
    let mut decisions = Vec::new();
    for _ in 0..ROUNDS {
        let mut play = Play::<FourColor>::new(config.clone(), SEATS, Digest(rng.next_key()));
        play.start(&[], None)?;
        while play.outcome().is_none() {
            let Some(view) = play.first_due() else {
                play.close()?;
                continue;
            };
            let mut decision = trials(&play, view, ORDERS, rng);
            decision.shrink_to_fit();
            decisions.extend(Some(decision).filter(|it| !it.is_empty()));
            let action = FourColor::bot(view, Level::Normal, rng).ok_or("a bot has no move")?;
            play.act(view.seat, &action)?;
        }
    }
    Ok(decisions)
}

fn fit(decisions: &[Decision]) -> Fit<UNITS> {
    let mut rng = Rng::from_number(2);
    let (mut fit, mut order) = (Fit::new(ROWS, &mut rng), Vec::from_iter(decisions));
    let batches = decisions.len().div_ceil(BATCH);
    for pass in 0..PASSES {
        rng.shuffle(&mut order);
        for (place, batch) in order.chunks(BATCH).enumerate() {
            batch.iter().for_each(|decision| teach(&mut fit, decision));
            let done = (pass * batches + place) as f32 / (PASSES * batches) as f32;
            fit.step(0.001 * (1.0 - done));
        }
    }
    fit
}

/// Only the differences between the choices of one decision matter.
fn teach(fit: &mut Fit<UNITS>, decision: &Decision) {
    let miss = |(features, points): &(Features, f32)| {
        let units = fit.add(Fit::BLANK, features);
        (units, points / POINTS_A_NAT as f32 - Fit::answer(&units))
    };
    let misses = Vec::from_iter(decision.iter().map(miss));
    let mean = misses.iter().map(|(_, miss)| miss).sum::<f32>() / misses.len() as f32;
    for ((features, _), (units, miss)) in decision.iter().zip(&misses) {
        fit.teach(features, &Fit::blame(units, miss - mean));
    }
}
