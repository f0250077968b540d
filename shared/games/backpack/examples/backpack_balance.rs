//! Measures Backpack Duel by seeded self-play. `docs/rules/backpack.md` has the figures.

use std::error::Error;
use std::sync::Arc;

use paizhuo_backpack::{Backpack, Config, Loadout, MAX_LEVEL, Pick};
use paizhuo_engine::{
    Digest, Game, Json, Level, Opening, Playout, Record, Rng, RuleRevision, Rules, Seat, Setup,
};
use paizhuo_pieces::share::Share;

type Measured<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str =
    "usage: backpack_balance shots|first|masters|pieces|levels|ladder RULE|CONFIG.json BOT GAMES";

fn main() -> Measured {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [measure, rule, level, games] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let mut bench = Bench::new(rule, Json::of(level).parse()?, games.parse()?)?;
    match measure.as_str() {
        "shots" => bench.shots(),
        "first" => bench.first(),
        "masters" => bench.masters(),
        "pieces" => bench.pieces(),
        "levels" => bench.levels(),
        "ladder" => bench.ladder(),
        _ => Err(USAGE.into()),
    }
}

struct Bench {
    rule: RuleRevision,
    rules: Arc<dyn Rules>,
    config: Config,
    level: Level,
    games: u32,
    rng: Rng,
}

fn won(duel: &Playout, seat: u8) -> bool {
    duel.outcome.winners == [Seat(seat)]
}

fn setup(loadouts: [&Loadout; 2]) -> Setup {
    Setup {
        loadouts: loadouts.map(Json::of).into(),
        ..Setup::first(2)
    }
}

impl Bench {
    fn new(id: &str, level: Level, games: u32) -> Measured<Self> {
        let built_in = |id: &str| paizhuo_backpack::rules().into_iter().find(|it| it.id == id);
        let mut rule = (built_in(id).or_else(|| built_in("backpack")))
            .ok_or("no such rule")?
            .unnumbered();
        if rule.id != id {
            let text = std::fs::read_to_string(id).map_err(|error| format!("{id}: {error}"))?;
            rule.config_json = Json::canonical_text(&text)?;
        }
        Ok(Self {
            rules: paizhuo_engine::load::<Backpack>(&rule.config_json)?,
            config: Backpack::config(&rule.config_json)?,
            rule,
            level,
            games,
            rng: Rng::from_number(1),
        })
    }

    /// Any loadout that the rule allows, at level 0.
    fn loadout(&mut self) -> Loadout {
        loop {
            let mut pieces: Vec<Pick> =
                (self.config.pieces.iter().map(|it| it.id.as_str().into())).collect();
            self.rng.shuffle(&mut pieces);
            pieces.truncate(self.config.loadout.pieces.into());
            let master = (self.rng.pick(&self.config.masters)).map(|it| it.id.as_str().into());
            let loadout = Loadout { master, pieces };
            if loadout.check(&self.config).is_ok() {
                return loadout;
            }
        }
    }

    fn play(&mut self, loadouts: [&Loadout; 2], bots: [Level; 2]) -> Measured<Playout> {
        let seed = Digest(self.rng.next_key());
        Ok((self.rules).play_out(&setup(loadouts), seed, &bots, &mut self.rng)?)
    }

    /// How many shots the bot needs to sink a random fleet, where every turn is one shot.
    fn shots(&mut self) -> Measured {
        if self.config.shots.max > 1 {
            return Err("shots are counted on backpack-classic".into());
        }
        let loadout = self.config.default_loadout.clone();
        let (mut sum, mut squares, mut lost) = (0.0, 0.0, 0);
        for _ in 0..self.games {
            let duel = self.play([&loadout; 2], [self.level, Level::Random])?;
            // After two placements the seats fire in turn. A fleet that is not sunk in time is
            // charged the whole board.
            let shots = if won(&duel, 0) {
                f64::from((duel.actions - 2).div_ceil(2))
            } else {
                lost += 1;
                f64::from(self.config.board.cells().count())
            };
            (sum, squares) = (sum + shots, squares + shots * shots);
        }
        let games = f64::from(self.games);
        let mean = sum / games;
        let error = ((squares / games - mean * mean) / games).sqrt();
        println!("{mean:.2} ± {error:.2} shots in {games} games, {lost} of them lost");
        Ok(())
    }

    /// With the same loadout on both sides.
    fn first(&mut self) -> Measured {
        let mut share = Share::default();
        for _ in 0..self.games {
            let loadout = self.loadout();
            let (rules, rng) = (&*self.rules, &mut self.rng);
            let opening = Opening::drawn(self.rule.clone(), rules, setup([&loadout; 2]), rng);
            let record = Record::self_played(rules, opening, self.level, rng)?;
            // The deal and two placements come before the first turn.
            let first = record.actions.get(3).and_then(|entry| entry.seat);
            share.add(first == record.outcome.winners.first().copied());
        }
        share.print("the first player wins");
        Ok(())
    }

    /// Every pair of masters in turn, with the same pieces on both sides.
    fn masters(&mut self) -> Measured {
        let masters = self.config.masters.clone();
        let pairs: Vec<_> = (0..masters.len())
            .flat_map(|right| (0..right).map(move |left| [left, right]))
            .collect();
        let mut shares = vec![Share::default(); masters.len()];
        for pair in pairs.iter().cycle().take(self.games as usize) {
            let pieces = self.loadout().pieces;
            let loadouts = pair.map(|place| Loadout {
                master: Some(masters[place].id.as_str().into()),
                pieces: pieces.clone(),
            });
            let duel = self.play(loadouts.each_ref(), [self.level; 2])?;
            for (seat, place) in (0..).zip(pair) {
                shares[*place].add(won(&duel, seat));
            }
        }
        for (master, share) in masters.iter().zip(shares) {
            share.print(&master.name.en);
        }
        Ok(())
    }

    /// How a loadout with a piece does against one without it.
    fn pieces(&mut self) -> Measured {
        let mut shares = vec![Share::default(); self.config.pieces.len()];
        for _ in 0..self.games {
            let loadouts = [self.loadout(), self.loadout()];
            let duel = self.play(loadouts.each_ref(), [self.level; 2])?;
            for (piece, share) in self.config.pieces.iter().zip(&mut shares) {
                let [left, right] = loadouts.each_ref().map(|it| it.piece(&piece.id).is_some());
                if left != right {
                    share.add(won(&duel, right.into()));
                }
            }
        }
        for (piece, share) in self.config.pieces.iter().zip(shares) {
            share.print(&piece.name.en);
        }
        Ok(())
    }

    /// Each level against the one below and against level 0, with all of a loadout at that level.
    fn levels(&mut self) -> Measured {
        for level in 1..=MAX_LEVEL {
            let share = self.handicap([level, level - 1], self.level)?;
            share.print(&format!("level {level} beats level {}", level - 1));
        }
        self.handicap([MAX_LEVEL, 0], self.level)?
            .print("the top level beats level 0");
        Ok(())
    }

    fn ladder(&mut self) -> Measured {
        let below = Backpack::levels().iter().rfind(|it| **it < self.level);
        let below = *below.ok_or("no bot is weaker")?;
        self.handicap([0, 0], below)?
            .print(&format!("{:?} beats {below:?}", self.level));
        Ok(())
    }

    /// The bot against a rival with the same loadout, each at its level.
    fn handicap(&mut self, levels: [u8; 2], rival: Level) -> Measured<Share> {
        let mut share = Share::default();
        for _ in 0..self.games {
            let plain = self.loadout();
            let loadouts = levels.map(|level| plain.at_levels(|_| level));
            let duel = self.play(loadouts.each_ref(), [self.level, rival])?;
            share.add(won(&duel, 0));
        }
        Ok(share)
    }
}
