//! A game that fails where it is told to. Two or three seats take turns, and four moves end it.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{
    ConfigError, Decision, Game, Level, Nothing, Outcome, Rejection, Rng, Seat, SeatRange,
    SeatView, StepKind, Timer, read_config,
};
use serde::{Deserialize, Serialize};

pub(super) struct Brittle;

#[derive(Deserialize)]
pub(super) struct Config {
    #[serde(default)]
    house_rules: HouseRules,
}

#[derive(Default, Deserialize)]
struct HouseRules {
    fails: String,
}

impl Config {
    fn fails(&self, place: &str) -> bool {
        self.house_rules.fails == place
    }

    fn pass(&self, place: &str) {
        assert!(!self.fails(place), "a planned panic");
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Public {
    seats: u8,
    moves: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Move {
    Go {},
}

impl Game for Brittle {
    const ID: &'static str = "brittle";
    const LOGIC_VERSION: u32 = 1;
    type Config = Config;
    type Loadout = u8;
    type Carry = Nothing;
    type Public = Public;
    type Private = Nothing;
    type Secret = Nothing;
    type Action = Move;
    type Event = Nothing;
    type Refusal = String;

    fn config(json: &Json) -> Result<Config, ConfigError> {
        read_config(json)
    }

    fn seats(_: &Config) -> SeatRange {
        SeatRange { min: 2, max: 3 }
    }

    fn default_loadout(_: &Config) -> u8 {
        1
    }

    fn check_loadout(_: &Config, loadout: &u8) -> Result<(), String> {
        if *loadout > 9 {
            Err("too_heavy".to_owned())
        } else {
            Ok(())
        }
    }

    fn blank(_: &Config, seats: u8) -> Public {
        Public { seats, moves: 0 }
    }

    fn setup(
        decision: &mut Decision<'_, Self>,
        _: &[u8],
        _: Option<&Nothing>,
    ) -> Result<(), Rejection<String>> {
        decision.config().pass("setup");
        Ok(())
    }

    fn owes(view: SeatView<'_, Self>) -> bool {
        let stuck = view.public.moves > 0 && view.config.fails("close");
        !stuck && view.seat.0 == view.public.moves % view.public.seats
    }

    fn legal(_: SeatView<'_, Self>) -> Vec<Move> {
        vec![Move::Go {}]
    }

    fn check(_: SeatView<'_, Self>, _: &Move) -> Result<(), String> {
        Ok(())
    }

    fn decide(
        decision: &mut Decision<'_, Self>,
        _: Seat,
        _: &Move,
    ) -> Result<(), Rejection<String>> {
        decision.tell_everyone(Nothing {});
        decision.config().pass("decide");
        match decision.config().fails("fault") {
            true => Err(Rejection::Fault("a planned fault".to_owned())),
            false => Ok(()),
        }
    }

    fn evolve_public(_: &Config, public: &mut Public, _: &Nothing) {
        public.moves += 1;
    }

    fn evolve_private(_: &Config, _: &Public, _: Seat, _: &mut Nothing, _: &Nothing) {}

    fn predict(_: SeatView<'_, Self>, _: &Move) -> Vec<Nothing> {
        Vec::new()
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        if public.moves > 0 {
            config.pass("timer");
        }
        Timer::new(StepKind::Turn, 30)
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        (public.moves >= 4).then(|| Outcome::played(vec![0; public.seats.into()], Vec::new()))
    }

    fn bot(view: SeatView<'_, Self>, _: Level, _: &mut Rng) -> Option<Move> {
        view.config.pass("bot");
        Some(Move::Go {})
    }

    fn timeout(_: SeatView<'_, Self>, _: &mut Rng) -> Option<Move> {
        Some(Move::Go {})
    }
}
