//! Measures the balance of Generals in seeded self-play: each starter deck against each other one,
//! the first player, and each bot against the weaker ones.
//!
//! `generals_balance [DEALS [LEVEL [RULE_FILE]]]`: every deal is played twice, once with each side
//! going first. LEVEL is that of the bots that play the decks.

use std::error::Error;
use std::{env, fs};

use paizhuo_engine::{
    self as engine, Digest, Game, Json, Level, Rng, RuleFile, Rules, Seat, Setup,
};
use paizhuo_generals::{Carry, Generals, Loadout, StarterDeck};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// A draw counts as half a win.
#[derive(Default)]
struct Tally {
    rounds: u32,
    seat_0_wins: f64,
    first_player_wins: f64,
    actions: u32,
}

impl Tally {
    fn play(
        &mut self,
        rules: &dyn Rules,
        decks: [&StarterDeck; 2],
        bots: [Level; 2],
        deals: u32,
    ) -> Fallible<()> {
        let loadouts = decks.map(|deck| {
            let cards = Some(deck.cards.clone());
            Json::of(&Loadout { cards })
        });
        for deal in 0..deals {
            let [one, other] = decks.map(|deck| deck.name.en.as_bytes());
            let seed = Digest::of(&[one, other, &deal.to_be_bytes()]);
            for first in Seat::all(2) {
                let setup = Setup {
                    loadouts: loadouts.to_vec(),
                    carry: Json::of(&Carry { first }),
                    ..Setup::first(2)
                };
                let played = rules.play_out(&setup, seed, &bots, &mut Rng::from_key(seed.0))?;
                let winner = played.outcome.winners.first();
                let share = |seat| winner.map_or(0.5, |winner| f64::from(*winner == seat));
                self.rounds += 1;
                self.seat_0_wins += share(Seat(0));
                self.first_player_wins += share(first);
                self.actions += played.actions;
            }
        }
        Ok(())
    }

    fn print(&self, label: &str, wins: f64) {
        let rounds = f64::from(self.rounds);
        let rate = wins / rounds;
        println!(
            "{label:<48} {:5.1}% ± {:.1}  {} rounds of {:.0} actions",
            100.0 * rate,
            100.0 * (rate * (1.0 - rate) / rounds).sqrt(),
            self.rounds,
            f64::from(self.actions) / rounds,
        );
    }
}

fn main() -> Fallible<()> {
    let mut arguments = env::args().skip(1);
    let deals: u32 = arguments.next().map_or(Ok(500), |text| text.parse())?;
    let level = (arguments.next()).map_or(Ok(Level::Hard), |name| Json::of(&name).parse())?;
    let config_json = match arguments.next() {
        Some(path) => RuleFile::read(&fs::read(path)?)?.config_json,
        None => paizhuo_generals::rules().remove(0).config_json,
    };
    let config = Generals::config(&config_json)?;
    let decks = config.decks.clone();
    let rules = engine::erase::<Generals>(config);

    let mut all = Tally::default();
    for (place, one) in decks.iter().enumerate() {
        for other in &decks[place + 1..] {
            let mut tally = Tally::default();
            tally.play(&*rules, [one, other], [level; 2], deals)?;
            let label = format!("{} beats {}", one.name.en, other.name.en);
            tally.print(&label, tally.seat_0_wins);
            all.rounds += tally.rounds;
            all.actions += tally.actions;
            all.first_player_wins += tally.first_player_wins;
        }
    }
    all.print("The first player wins", all.first_player_wins);

    use Level::{Easy, Hard, Normal, Random};
    for bots in [[Hard, Easy], [Hard, Normal], [Normal, Easy], [Easy, Random]] {
        let mut tally = Tally::default();
        for one in &decks {
            for other in &decks {
                tally.play(&*rules, [one, other], bots, deals.div_ceil(10))?;
            }
        }
        let label = format!("{:?} beats {:?}", bots[0], bots[1]);
        tally.print(&label, tally.seat_0_wins);
    }
    Ok(())
}
