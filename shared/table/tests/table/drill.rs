//! A small game with every kind of step, and house rules that switch on what a table must handle.
//!
//! Each seat has two hidden cards. The seat on turn plays one, and in a window whoever holds its
//! like may claim a point. The next seat is always asked. A seat may show its hand once, at any time.

use paizhuo_engine::{
    ConfigError, Decision, Game, Json, Level, Nothing, Outcome, Rejection, Reserve, Rng, Seat,
    SeatRange, SeatView, Standing, StepKind, Teams, Timer, read_config,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) const TURN_SECONDS: u32 = 20;
pub(crate) const WINDOW_SECONDS: u32 = 8;
pub(crate) const BARRIER_SECONDS: u32 = 15;
const TURNS: u8 = 4;

pub(crate) struct Drill;

#[derive(Deserialize)]
pub(crate) struct Config {
    #[serde(default)]
    house_rules: HouseRules,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct HouseRules {
    /// Two to four if left out.
    seats: Option<u8>,
    teams: bool,
    /// The rounds that a side must win to take a match. 0 for no match.
    goal: i64,
    /// In seconds.
    bank: u32,
    barrier: bool,
    /// Where the game goes wrong: in `setup`, `decide`, `fault`, `close`, `timer` or `bot`.
    fails: String,
}

impl Config {
    /// Unwinds as a panic does, and prints nothing.
    fn pass(&self, place: &str) {
        if self.house_rules.fails == place {
            std::panic::resume_unwind(Box::new(()));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Public {
    loading: Vec<Seat>,
    turns: u8,
    /// The card on offer, while a window is open.
    offer: Option<u8>,
    points: Vec<i64>,
    shown: Vec<Seat>,
    /// By side, before this round.
    wins: Vec<i64>,
}

impl Public {
    fn seats(&self) -> u8 {
        self.points.len() as u8
    }

    fn on_turn(&self) -> Seat {
        Seat(self.turns % self.seats())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Private {
    hand: Vec<u8>,
    claims: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Loaded {},
    Play { card: u8 },
    Pass {},
    Claim {},
    Show {},
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Began { wins: Vec<i64> },
    Dealt { hand: Vec<u8> },
    Loaded { seat: Seat },
    Played { seat: Seat, card: u8 },
    Answered { claims: bool },
    Closed { taker: Option<Seat> },
    Shown { seat: Seat, hand: Vec<u8> },
}

fn sides(config: &Config, seats: u8) -> Vec<Vec<Seat>> {
    Drill::teams(config, seats).sides(seats)
}

type Decided = Result<(), Rejection<String>>;

impl Game for Drill {
    const ID: &'static str = "drill";
    const LOGIC_VERSION: u32 = 1;
    type Config = Config;
    type Loadout = u8;
    type Carry = Vec<i64>;
    type Public = Public;
    type Private = Private;
    type Secret = Nothing;
    type Action = Action;
    type Event = Event;
    type Refusal = String;

    fn config(json: &Json) -> Result<Config, ConfigError> {
        read_config(json)
    }

    fn seats(Config { house_rules }: &Config) -> SeatRange {
        let seats = house_rules.seats.or(house_rules.teams.then_some(4));
        seats.map_or(SeatRange { min: 2, max: 4 }, SeatRange::exactly)
    }

    fn teams(config: &Config, seats: u8) -> Teams {
        match config.house_rules.teams {
            true => Teams::alternating(seats),
            false => Teams::default(),
        }
    }

    fn default_loadout(_: &Config) -> u8 {
        1
    }

    fn check_loadout(_: &Config, loadout: &u8) -> Result<(), String> {
        (*loadout < 10).then_some(()).ok_or("too_heavy".to_owned())
    }

    fn blank(config: &Config, seats: u8) -> Public {
        Public {
            loading: Seat::all(seats * u8::from(config.house_rules.barrier)).collect(),
            turns: 0,
            offer: None,
            points: vec![0; seats.into()],
            shown: Vec::new(),
            wins: Vec::new(),
        }
    }

    fn setup(decision: &mut Decision<'_, Self>, _: &[u8], wins: Option<&Vec<i64>>) -> Decided {
        decision.config().pass("setup");
        let wins = wins.cloned().unwrap_or_default();
        decision.tell_everyone(Event::Began { wins });
        for seat in Seat::all(decision.seats()) {
            let hand = (0..2).map(|_| decision.rng().below(3) as u8).collect();
            decision.tell(seat, Event::Dealt { hand });
        }
        Ok(())
    }

    fn owes(view: SeatView<'_, Self>) -> bool {
        let (public, on_turn) = (view.public, view.public.on_turn());
        match public.offer {
            _ if !public.loading.is_empty() => public.loading.contains(&view.seat),
            None => view.seat == on_turn,
            Some(_) if view.seat == on_turn || view.private.claims.is_some() => false,
            Some(card) => {
                view.seat == on_turn.next(public.seats()) || view.private.hand.contains(&card)
            }
        }
    }

    fn legal(view: SeatView<'_, Self>) -> Vec<Action> {
        let hand = &view.private.hand;
        match view.public.offer {
            _ if !view.public.loading.is_empty() => vec![Action::Loaded {}],
            None => hand.iter().map(|&card| Action::Play { card }).collect(),
            Some(card) if hand.contains(&card) => vec![Action::Pass {}, Action::Claim {}],
            Some(_) => vec![Action::Pass {}],
        }
    }

    fn asides(view: SeatView<'_, Self>) -> Vec<Action> {
        Vec::from_iter((!view.public.shown.contains(&view.seat)).then_some(Action::Show {}))
    }

    fn check(view: SeatView<'_, Self>, action: &Action) -> Result<(), String> {
        (Self::legal(view).contains(action).then_some(())).ok_or("not_now".to_owned())
    }

    fn decide(decision: &mut Decision<'_, Self>, seat: Seat, action: &Action) -> Decided {
        match *action {
            Action::Loaded {} => {
                decision.tell_everyone(Event::Loaded { seat });
                if !decision.public().loading.is_empty() {
                    decision.keep_step_open();
                }
            }
            Action::Play { card } => {
                decision.tell_everyone(Event::Played { seat, card });
                decision.config().pass("decide");
                if decision.config().house_rules.fails == "fault" {
                    return Err(Rejection::Fault("on purpose".to_owned()));
                }
            }
            Action::Pass {} | Action::Claim {} => {
                let claims = *action == Action::Claim {};
                decision.tell(seat, Event::Answered { claims });
                decision.keep_step_open();
            }
            Action::Show {} => {
                let hand = decision.view(seat).unwrap().private.hand.clone();
                decision.tell_everyone(Event::Shown { seat, hand });
            }
        }
        Ok(())
    }

    fn close(decision: &mut Decision<'_, Self>) -> Decided {
        decision.config().pass("close");
        let claims = |view: &SeatView<'_, Self>| view.private.claims == Some(true);
        let taker = decision.views().find(claims).map(|view| view.seat);
        decision.tell_everyone(Event::Closed { taker });
        Ok(())
    }

    fn evolve_public(_: &Config, public: &mut Public, event: &Event) {
        match event {
            Event::Began { wins } => public.wins.clone_from(wins),
            Event::Loaded { seat } => public.loading.retain(|other| other != seat),
            Event::Played { card, .. } => public.offer = Some(*card),
            Event::Closed { taker } => {
                let scorer = taker.unwrap_or(public.on_turn());
                public.points[scorer.index()] += 1;
                (public.offer, public.turns) = (None, public.turns + 1);
            }
            Event::Shown { seat, .. } => public.shown.push(*seat),
            Event::Dealt { .. } | Event::Answered { .. } => {}
        }
    }

    fn evolve_private(_: &Config, _: &Public, own: Seat, private: &mut Private, event: &Event) {
        match event {
            Event::Dealt { hand } => private.hand.clone_from(hand),
            Event::Played { seat, card } if *seat == own => {
                let place = private.hand.iter().position(|held| held == card);
                private.hand.remove(place.unwrap());
            }
            Event::Answered { claims } => private.claims = Some(*claims),
            Event::Closed { .. } => private.claims = None,
            _ => {}
        }
    }

    fn predict(view: SeatView<'_, Self>, action: &Action) -> Vec<Event> {
        let (seat, hand) = (view.seat, view.private.hand.clone());
        Vec::from_iter((*action == Action::Show {}).then_some(Event::Shown { seat, hand }))
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        let (seat, seconds) = (public.on_turn(), config.house_rules.bank);
        if !public.loading.is_empty() {
            return Timer::new(StepKind::Barrier, BARRIER_SECONDS);
        }
        if public.offer.is_none() {
            return Timer {
                reserve: (seconds > 0).then_some(Reserve { seat, seconds }),
                ..Timer::new(StepKind::Turn, TURN_SECONDS)
            };
        }
        config.pass("timer");
        Timer {
            lead: Some(seat.next(public.seats())),
            ..Timer::new(StepKind::Window, WINDOW_SECONDS)
        }
    }

    /// The first seat with the most points wins, and its partner is not named.
    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        let winner = Seat::all(public.seats())
            .rev()
            .max_by_key(|it| public.points[it.index()]);
        (public.turns == TURNS)
            .then(|| Outcome::played(public.points.clone(), Vec::from_iter(winner)))
    }

    fn carry(config: &Config, public: &Public) -> Option<Vec<i64>> {
        let winner = Self::outcome(config, public)?.winners[0];
        let wins = public.wins.iter().chain(std::iter::repeat(&0));
        let sides = sides(config, public.seats()).into_iter().zip(wins);
        Some(
            sides
                .map(|(side, wins)| wins + i64::from(side.contains(&winner)))
                .collect(),
        )
    }

    fn standing(config: &Config, wins: Option<&Vec<i64>>) -> Option<Standing> {
        let (goal, fresh) = (
            config.house_rules.goal,
            sides(config, Self::seats(config).max),
        );
        let scores = wins.cloned().unwrap_or_else(|| vec![0; fresh.len()]);
        let decided = scores.iter().any(|wins| *wins >= goal);
        (goal > 0).then_some(Standing { scores, decided })
    }

    fn bot(view: SeatView<'_, Self>, _: Level, rng: &mut Rng) -> Option<Action> {
        view.config.pass("bot");
        rng.pick(&Self::legal(view)).cloned()
    }

    fn timeout(view: SeatView<'_, Self>, _: &mut Rng) -> Option<Action> {
        Self::legal(view).into_iter().next()
    }

    fn may_know(state: &paizhuo_engine::State<Self>, viewer: Option<Seat>) -> Value {
        let (public, private) = (&state.public, &state.private);
        let shown = public.shown.iter().map(|seat| &private[seat.index()].hand);
        json!([
            public,
            viewer.map(|seat| &private[seat.index()]),
            Vec::from_iter(shown)
        ])
    }
}
