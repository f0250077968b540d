//! Measures Tactics by seeded self-play between random squads. `docs/rules/tactics.md` has the figures.

use std::error::Error;

use paizhuo_engine::{Game, Json, Level, Rng, Seat, View};
use paizhuo_pieces::share::Share;
use paizhuo_tactics::{Config, Event, Phase, Public, SQUAD, Squad, Tactics, opponent};

type Measured<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: tactics_balance tactics|CONFIG.json BOT RIVAL GAMES";

fn main() -> Measured {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [rule, bot, rival, games] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let bots: [Level; 2] = [Json::of(bot).parse()?, Json::of(rival).parse()?];
    let config = std::sync::Arc::new(read(rule)?);
    let mut rng = Rng::from_number(1);
    let mut battles = Vec::new();
    for number in 0..games.parse()? {
        let mut view = View::<Tactics>::blank(config.clone(), 2, None);
        view.fold(&Event::Mustered {
            map: config.maps[number % config.maps.len()].id,
            squads: vec![squad(&config, &mut rng), squad(&config, &mut rng)],
            opener: Seat(rng.below(2) as u8),
        });
        battles.push(fight(view, bots, &mut rng)?);
    }
    let share = |label: &str, side: &dyn Fn(&Public) -> Option<Seat>| {
        let mut share = Share::default();
        for battle in &battles {
            if let Some(seat) = side(battle).filter(|_| winner(battle).is_some()) {
                share.add(winner(battle) == Some(seat));
            }
        }
        share.print(label);
    };
    if bots[0] != bots[1] {
        share(&format!("{bot} beats {rival}"), &|_| Some(Seat(0)));
    } else {
        share("the opener", &|battle| Some(battle.opener));
        for map in &config.maps {
            let label = format!("the opener in {}", map.name.en);
            share(&label, &|battle| {
                (battle.map == map.id).then_some(battle.opener)
            });
        }
        // A squad with the hero against one without it.
        for hero in &config.heroes {
            share(&hero.name.en, &|battle| {
                let has = |seat| battle.squad(seat).any(|unit| unit.hero == hero.id);
                Seat::all(2).find(|seat| has(*seat) && !has(opponent(*seat)))
            });
        }
    }
    let draws = battles.iter().filter(|it| winner(it).is_none()).count();
    let cycles: f64 = battles.iter().map(|it| f64::from(it.cycle)).sum();
    println!(
        "{draws} draws, {:.1} cycles a battle",
        cycles / battles.len() as f64
    );
    Ok(())
}

fn read(rule: &str) -> Measured<Config> {
    let mut built_in = paizhuo_tactics::rules().into_iter();
    let json = match built_in.find(|it| it.id == rule) {
        Some(rule) => rule.config_json,
        None => {
            let text = std::fs::read_to_string(rule).map_err(|error| format!("{rule}: {error}"))?;
            Json::canonical_text(&text)?
        }
    };
    Ok(Tactics::config(&json)?)
}

fn squad(config: &Config, rng: &mut Rng) -> Squad {
    let mut heroes: Vec<_> = config.heroes.iter().map(|hero| hero.id).collect();
    rng.shuffle(&mut heroes);
    heroes.truncate(SQUAD);
    Squad { heroes }
}

/// The game hides nothing, so one view, passed from seat to seat, is the whole battle.
fn fight(mut view: View<Tactics>, bots: [Level; 2], rng: &mut Rng) -> Measured<Public> {
    let seat = view.public.opener;
    for event in [Event::CycleBegan { cycle: 1 }, Event::TurnBegan { seat }] {
        view.fold(&event);
    }
    while let Some(turn) = view.public.turn() {
        view.own = Some((turn.seat, Default::default()));
        let own = view.due().ok_or("the turn is nobody's")?;
        let action = Tactics::bot(own, bots[turn.seat.index()], rng).ok_or("a bot has no move")?;
        Tactics::check(own, &action)?;
        for event in Tactics::predict(own, &action) {
            view.fold(&event);
        }
    }
    Ok(view.public)
}

fn winner(battle: &Public) -> Option<Seat> {
    match battle.phase {
        Phase::Over { winner, .. } => winner,
        _ => None,
    }
}
