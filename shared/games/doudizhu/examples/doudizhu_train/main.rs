//! Fits the hard bot's weights from nothing, by seeded self-play, and writes them into a folder:
//! `cargo run --release --example doudizhu_train -- shared/games/doudizhu/src/model/weights`.
//! Two more arguments are other numbers of rounds for its two stages.

mod play;
mod tells;

use std::path::PathBuf;

use paizhuo_engine::Rng;
use paizhuo_pieces::search::Net;

/// More than any of the nets has features.
const ROWS: usize = 1200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut words = std::env::args().skip(1);
    let folder = PathBuf::from(words.next().ok_or("name a folder for the weights")?);
    let mut rounds = |usual| words.next().map_or(Ok(usual), |word| word.parse());
    let (played, watched) = (rounds(4_000_000)?, rounds(60_000)?);
    let [policy, value] = play::fit(played, &mut Rng::from_number(1));
    std::fs::write(folder.join("policy.bin"), &policy)?;
    std::fs::write(folder.join("value.bin"), value)?;
    let tells = tells::fit(&Net::unpack(&policy), watched, &mut Rng::from_number(2))?;
    Ok(std::fs::write(folder.join("tells.bin"), tells)?)
}
