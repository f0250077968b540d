//! A fixed set of seeded rounds. Their last hashes must be the same on every platform.

use super::{BuiltInRule, COACHES, built_in_rules, load};
use crate::engine::{Digest, Level, Opening, Record, Rng, Setup};

const SEEDS: u64 = 2;

/// A line for each round: its rule, its bots, its seed and the hash of its last action.
/// `fingerprints.txt` pins them, for this crate's tests and for the browser's.
pub fn fingerprints() -> String {
    let (mut lines, mut last_game) = (String::new(), "");
    for rule in built_in_rules() {
        // The hard bots that search are slow, so each plays one round of its game's first rule.
        let searches = COACHES.iter().any(|coach| coach.game == rule.game);
        let hard = u64::from(searches && rule.game != last_game);
        last_game = rule.game;
        let plain = [Level::Random, Level::Easy, Level::Normal].map(|level| (level, SEEDS));
        for (level, seeds) in plain.into_iter().chain([(Level::Hard, hard)]) {
            for seed in 1..=seeds {
                let hash =
                    last_hash(&rule, level, seed).map_or_else(|why| why, |it| it.to_string());
                lines += &format!("{} {level:?} {seed} {hash}\n", rule.id);
            }
        }
    }
    lines
}

fn last_hash(rule: &BuiltInRule, level: Level, seed: u64) -> Result<Digest, String> {
    let rules = load(rule.game, None, &rule.config_json).map_err(|error| error.to_string())?;
    let (setup, mut rng) = (Setup::first(rules.seats().max), Rng::from_number(seed));
    let opening = Opening::drawn(rule.unnumbered(), &*rules, setup, &mut rng);
    let record = Record::self_played(&*rules, opening, level, &mut rng)
        .map_err(|error| error.to_string())?;
    let last = record.actions.last().ok_or("the round has no actions")?;
    Ok(last.hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seeded_rounds_end_in_their_pinned_hashes() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/fingerprints.txt");
        let found = fingerprints();
        for line in found.lines() {
            let hash = line.rsplit(' ').next().unwrap();
            assert!(hash.parse::<Digest>().is_ok(), "{line}");
        }
        if std::env::var_os("UPDATE_FINGERPRINTS").is_some() {
            std::fs::write(path, &found).unwrap();
        }
        let pinned = std::fs::read_to_string(path).unwrap();
        for (place, line) in found.lines().enumerate() {
            assert_eq!(
                Some(line),
                pinned.lines().nth(place),
                "a seeded round has changed. If the same actions now give other events, raise the \
                 game's LOGIC_VERSION. Then, or if only a bot or a config changed, run this test \
                 with UPDATE_FINGERPRINTS=1"
            );
        }
        assert_eq!(found.lines().count(), pinned.lines().count());
    }
}
