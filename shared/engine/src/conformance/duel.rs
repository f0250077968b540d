//! A tiny game with flaws that can be switched on, to show that the suite can fail. It also has
//! what card games lack: loadouts, an open step, turns of several actions and surrender.
//!
//! Each seat is dealt a secret bonus and hides in a cell. They take turns of as many shots as their
//! loadouts say. The first hit wins the shooter's bonus and the top of the pile.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::played::Played;
use crate::{
    Audience, ConfigError, Decision, Game, Json, Level, Outcome, Rejection, Rng, RuleRevision,
    Rules, Seat, SeatRange, SeatView, State, StepKind, Timer,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Flaw {
    DealsByACounter,
    FoldsSecretsInPublic,
    GuessesAMiss,
    ShowsTheDeal,
    ShowsTheHidingPlace,
    RefusesByWhatIsHidden,
    ListsSpentCells,
    WaitsOnATimeout,
    ForgetsThePile,
    BotPeeks,
}

pub(crate) fn rules(flaw: Option<Flaw>) -> Arc<dyn Rules> {
    crate::load::<Duel>(&Json::of(&flaw)).unwrap()
}

pub(super) fn table(flaw: Option<Flaw>) -> Vec<Played> {
    let rule = RuleRevision {
        id: Duel::ID.to_owned(),
        revision: 1,
        name: "决斗 \"Duel\"".to_owned(),
        game: Duel::ID.to_owned(),
        config_json: Json::of(&flaw),
        source: None,
    };
    Played::table(&rule, &rules(flaw), 12)
}

const CELLS: u8 = 6;
static COUNTER: AtomicU8 = AtomicU8::new(0);
thread_local!(static LAST_HIDING_PLACE: Cell<u8> = const { Cell::new(0) });

struct Duel;

type Decided = Result<(), Rejection<Refusal>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Public {
    shots_a_turn: [u8; 2],
    ready: [bool; 2],
    /// Counts from the seat that starts.
    turn: u32,
    shots_taken: u8,
    /// By shooter.
    spent: [Vec<u8>; 2],
    won: Option<(Seat, u8)>,
}

impl Public {
    fn shooter(&self) -> Option<Seat> {
        (self.ready == [true; 2]).then_some(Seat((self.turn % 2) as u8))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Private {
    bonus: u8,
    hiding: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Secret {
    top: u8,
    #[serde(skip)]
    unsaved_top: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Hide { cell: u8 },
    Shoot { cell: u8 },
    EndTurn {},
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Event {
    Began { shots_a_turn: [u8; 2], first: Seat },
    Dealt { seat: Seat, bonus: u8 },
    Piled { top: u8 },
    Hid { seat: Seat, cell: u8 },
    Ready { seat: Seat },
    Shot { seat: Seat, cell: u8 },
    Missed,
    Won { seat: Seat, points: u8 },
    TurnEnded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
enum Refusal {
    #[error("that cannot be done now")]
    NotNow,
    #[error("that cell cannot be chosen")]
    BadCell,
    #[error("a turn has one to three shots")]
    BadLoadout,
}

fn open_moves(view: SeatView<'_, Duel>) -> Vec<Action> {
    if view.public.shooter().is_none() {
        return (0..CELLS).map(|cell| Action::Hide { cell }).collect();
    }
    let fresh = (0..CELLS).filter(|cell| !view.public.spent[view.seat.index()].contains(cell));
    let shots = fresh.map(|cell| Action::Shoot { cell });
    shots.chain([Action::EndTurn {}]).collect()
}

/// One seat, or with the flaw everyone.
fn audience(decision: &Decision<'_, Duel>, seat: Seat, flaw: Flaw) -> Audience {
    if *decision.config() == Some(flaw) {
        Audience::Everyone
    } else {
        Audience::of([seat])
    }
}

fn shoot(decision: &mut Decision<'_, Duel>, seat: Seat, cell: u8) -> Result<(), Refusal> {
    let private = |seat| decision.view(seat).unwrap().private.clone();
    let (own, target) = (private(seat), private(seat.next(2)));
    if decision.public().spent[seat.index()].contains(&cell) {
        let near = target.hiding < Some(CELLS / 2);
        return Err(if near {
            Refusal::NotNow
        } else {
            Refusal::BadCell
        });
    }
    decision.tell_everyone(Event::Shot { seat, cell });
    if target.hiding == Some(cell) {
        let top = match decision.config() {
            Some(Flaw::ForgetsThePile) => decision.secret().unsaved_top,
            _ => decision.secret().top,
        };
        let points = own.bonus.saturating_add(top);
        decision.tell_everyone(Event::Won { seat, points });
        return Ok(());
    }
    decision.tell_everyone(Event::Missed);
    if decision.public().shots_taken == decision.public().shots_a_turn[seat.index()] {
        decision.tell_everyone(Event::TurnEnded);
    }
    Ok(())
}

impl Game for Duel {
    const ID: &'static str = "duel";
    const LOGIC_VERSION: u32 = 1;

    type Config = Option<Flaw>;
    type Loadout = u8;
    /// The loser, who starts the next round.
    type Carry = Seat;
    type Public = Public;
    type Private = Private;
    type Secret = Secret;
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn config(json: &Json) -> Result<Self::Config, ConfigError> {
        crate::read_config(json)
    }

    fn seats(_: &Self::Config) -> SeatRange {
        SeatRange::exactly(2)
    }

    fn default_loadout(_: &Self::Config) -> u8 {
        2
    }

    fn check_loadout(_: &Self::Config, shots: &u8) -> Result<(), Refusal> {
        (1..=3)
            .contains(shots)
            .then_some(())
            .ok_or(Refusal::BadLoadout)
    }

    fn sample_loadouts(_: &Self::Config) -> Vec<u8> {
        vec![1, 3]
    }

    fn blank(_: &Self::Config, _: u8) -> Public {
        Public::default()
    }

    fn setup(decision: &mut Decision<'_, Self>, loadouts: &[u8], carry: Option<&Seat>) -> Decided {
        let first = carry.copied().unwrap_or_default();
        let shots_a_turn = [loadouts[0], loadouts[1]];
        decision.tell_everyone(Event::Began {
            shots_a_turn,
            first,
        });
        let mut pile = [1, 2, 3, 4];
        decision.rng().shuffle(&mut pile);
        if *decision.config() == Some(Flaw::DealsByACounter) {
            pile[2] = COUNTER.fetch_add(1, Ordering::Relaxed);
        }
        for (seat, bonus) in Seat::all(2).zip(pile) {
            let to = audience(decision, seat, Flaw::ShowsTheDeal);
            decision.emit(to, Event::Dealt { seat, bonus });
        }
        decision.tell_nobody(Event::Piled { top: pile[2] });
        Ok(())
    }

    fn owes(view: SeatView<'_, Self>) -> bool {
        !view.public.ready[view.seat.index()] || view.public.shooter() == Some(view.seat)
    }

    fn legal(view: SeatView<'_, Self>) -> Vec<Action> {
        let mut legal = open_moves(view);
        if *view.config == Some(Flaw::ListsSpentCells) {
            let spent = &view.public.spent[view.seat.index()];
            legal.extend(spent.iter().map(|&cell| Action::Shoot { cell }));
        }
        legal
    }

    fn check(view: SeatView<'_, Self>, action: &Action) -> Result<(), Refusal> {
        let shooting = view.public.shooter().is_some();
        match action {
            _ if shooting == matches!(action, Action::Hide { .. }) => Err(Refusal::NotNow),
            _ if open_moves(view).contains(action) => Ok(()),
            _ if *view.config == Some(Flaw::RefusesByWhatIsHidden) => Ok(()),
            _ => Err(Refusal::BadCell),
        }
    }

    fn decide(decision: &mut Decision<'_, Self>, seat: Seat, action: &Action) -> Decided {
        match *action {
            Action::Hide { cell } => {
                LAST_HIDING_PLACE.set(cell);
                let to = audience(decision, seat, Flaw::ShowsTheHidingPlace);
                decision.emit(to, Event::Hid { seat, cell });
                decision.tell_everyone(Event::Ready { seat });
                if decision.public().shooter().is_none() {
                    decision.keep_step_open();
                }
            }
            Action::Shoot { cell } => shoot(decision, seat, cell).map_err(Rejection::Refused)?,
            Action::EndTurn {} => decision.tell_everyone(Event::TurnEnded),
        }
        Ok(())
    }

    fn evolve_public(flaw: &Self::Config, public: &mut Public, event: &Event) {
        match *event {
            Event::Began {
                shots_a_turn,
                first,
            } => {
                (public.shots_a_turn, public.turn) = (shots_a_turn, first.0.into());
            }
            Event::Hid { seat, .. } if *flaw == Some(Flaw::FoldsSecretsInPublic) => {
                public.ready[seat.index()] = true;
            }
            Event::Ready { seat } => public.ready[seat.index()] = true,
            Event::Shot { seat, cell } => {
                public.spent[seat.index()].push(cell);
                public.shots_taken += 1;
            }
            Event::Won { seat, points } => public.won = Some((seat, points)),
            Event::TurnEnded => (public.turn, public.shots_taken) = (public.turn + 1, 0),
            _ => {}
        }
    }

    fn evolve_private(
        _: &Self::Config,
        _: &Public,
        own: Seat,
        private: &mut Private,
        event: &Event,
    ) {
        match *event {
            Event::Dealt { seat, bonus } if seat == own => private.bonus = bonus,
            Event::Hid { seat, cell } if seat == own => private.hiding = Some(cell),
            _ => {}
        }
    }

    fn evolve_secret(_: &Self::Config, secret: &mut Secret, event: &Event) {
        if let Event::Piled { top } = *event {
            (secret.top, secret.unsaved_top) = (top, top);
        }
    }

    fn predict(view: SeatView<'_, Self>, action: &Action) -> Vec<Event> {
        let seat = view.seat;
        match *action {
            Action::Hide { cell } => vec![Event::Hid { seat, cell }, Event::Ready { seat }],
            Action::Shoot { cell } if *view.config == Some(Flaw::GuessesAMiss) => {
                vec![Event::Shot { seat, cell }, Event::Missed]
            }
            Action::Shoot { cell } => vec![Event::Shot { seat, cell }],
            Action::EndTurn {} => vec![Event::TurnEnded],
        }
    }

    fn timer(_: &Self::Config, public: &Public) -> Timer {
        match public.shooter() {
            Some(_) => Timer {
                span: Some(public.turn),
                ..Timer::new(StepKind::Turn, 30)
            },
            None => Timer::new(StepKind::Open, 30),
        }
    }

    fn outcome(_: &Self::Config, public: &Public) -> Option<Outcome> {
        let (winner, points) = public.won?;
        let score = |seat| i64::from(points) * if seat == winner { 1 } else { -1 };
        let scores = Seat::all(2).map(score).collect();
        Some(Outcome::played(scores, vec![winner]))
    }

    fn carry(_: &Self::Config, public: &Public) -> Option<Seat> {
        public.won.map(|(winner, _)| winner.next(2))
    }

    /// The random bot ends half its turns early, and the others never do.
    fn levels() -> &'static [Level] {
        &[Level::Random, Level::Easy, Level::Normal]
    }

    fn bot(view: SeatView<'_, Self>, level: Level, rng: &mut Rng) -> Option<Action> {
        let mut moves = open_moves(view);
        let peeked = Action::Shoot {
            cell: LAST_HIDING_PLACE.get(),
        };
        if *view.config == Some(Flaw::BotPeeks) && moves.contains(&peeked) {
            return Some(peeked);
        }
        if view.public.shooter().is_some() {
            let end_turn = moves.pop();
            if level == Level::Random && rng.below(2) == 0 {
                return end_turn;
            }
        }
        rng.pick(&moves).cloned()
    }

    fn timeout(view: SeatView<'_, Self>, _: &mut Rng) -> Option<Action> {
        match view.config {
            Some(Flaw::WaitsOnATimeout) => open_moves(view).pop(),
            _ => open_moves(view).into_iter().next(),
        }
    }

    fn may_know(state: &State<Self>, viewer: Option<Seat>) -> Value {
        let public = &state.public;
        let own = viewer.map(|seat| &state.private[seat.index()]);
        json!({
            "own": own.map(|own| (own.bonus, own.hiding)),
            "ready": public.ready,
            "turn": (public.turn, public.shots_taken),
            "shots": public.spent,
            "won": public.won,
        })
    }
}
