//! What the author has set up and played, and how each save and each command changes that.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use paizhuo_shared::Json;
use paizhuo_shared::engine::script::REFUSED;
use paizhuo_shared::engine::{ActError, Action, Actor, Level, Seat, SeatRange};
use paizhuo_shared::protocol::ScriptNote;
use paizhuo_shared::protocol::refusals::{Answer, bad_request, round_in_play};
use paizhuo_shared::protocol::workbench::{Command, Fault, Move, Printed, Snapshot, Terms};
use tokio::sync::watch;

use super::playthrough::{Code, Playthrough};
use super::source::text_of;
use crate::base::wall_clock;
use crate::cli::spelling;
use crate::services::scripts::Scripts;

/// How often a bot chooses again after a validator's refusal.
const BOT_TRIES: usize = 1_000;

/// A snapshot, and its version.
pub(super) type Published = (u64, Json);

pub(super) struct Workbench {
    scripts: Arc<Scripts>,
    file: String,
    terms: Terms,
    /// The newest that has loaded.
    code: Option<(Code, SeatRange)>,
    /// The last that could be dealt, which may be of older code or terms.
    table: Option<Playthrough>,
    load_fault: Option<Fault>,
    /// Of exports that look misspelt.
    slips: Vec<String>,
    /// With what that deal printed.
    deal_fault: Option<(Fault, Vec<ScriptNote>)>,
    /// It lasts until the next command or save.
    bot_fault: Option<Fault>,
    published: watch::Sender<Published>,
}

impl Workbench {
    pub(super) fn new(file: String, seed: u32, seats: u8) -> Self {
        Self {
            scripts: Scripts::standalone(),
            file,
            terms: Terms {
                seed,
                seats,
                house_rules: Json::empty_object(),
                carry: Json::null(),
            },
            code: None,
            table: None,
            load_fault: None,
            slips: Vec::new(),
            deal_fault: None,
            bot_fault: None,
            published: watch::Sender::new((wall_clock::now(), Json::null())),
        }
    }

    pub(super) fn follow(&self) -> watch::Receiver<Published> {
        self.published.subscribe()
    }

    pub(super) fn seats(&self) -> Option<SeatRange> {
        self.code.as_ref().map(|(_, seats)| *seats)
    }

    /// Replays the moves on a new text. It returns a line for the terminal.
    pub(super) fn load(&mut self, bytes: &[u8]) -> String {
        let started = Instant::now();
        self.scripts.notes.printed.take(&self.file);
        let loaded = self.scripts.load_file(&self.file, bytes);
        self.slips = spelling::slips(&self.scripts, &self.file, bytes).unwrap_or_default();
        self.scripts.notes.errors.take(&self.file);
        (self.load_fault, self.bot_fault) = (None, None);
        match loaded {
            Ok((rule, rules)) => {
                let (scripts, file, seats) =
                    (self.scripts.clone(), self.file.clone(), rules.seats());
                let code = Code {
                    scripts,
                    file,
                    rule,
                };
                self.fit_terms(&code, seats);
                self.code = Some((code, seats));
                self.deal();
            }
            Err(failure) => {
                let fault = Fault::at(failure.line, failure.message, &text_of(bytes));
                self.load_fault = Some(fault);
            }
        }
        self.publish();
        let warnings = (self.slips.iter()).map(|slip| format!("{}: warning: {slip}\n", self.file));
        warnings.chain([self.news(started)]).collect()
    }

    pub(super) fn lose_file(&mut self, cause: String) -> String {
        self.load_fault = Some(Fault::whole(cause));
        self.publish();
        self.news(Instant::now())
    }

    fn news(&self, since: Instant) -> String {
        let (file, table) = (&self.file, self.table.as_ref());
        match (self.fault(), table.and_then(Playthrough::misfit)) {
            (Some(Fault { line, message, .. }), _) => {
                let line = line.map(|line| format!(":{line}")).unwrap_or_default();
                format!("{file}{line}: {message}")
            }
            (_, Some(misfit)) => {
                let (number, cause) = (misfit.index + 1, misfit.error);
                format!("{file}: move {number} no longer fits: {cause}")
            }
            _ => {
                let (moves, time) = (table.map_or(0, |it| it.moves.len()), since.elapsed());
                format!(
                    "{file}: dealt and replayed up to move {moves} in {} ms",
                    time.as_millis()
                )
            }
        }
    }

    /// Lets go of whatever the new code does not offer.
    fn fit_terms(&mut self, code: &Code, seats: SeatRange) {
        let terms = &mut self.terms;
        if !seats.contains(terms.seats) {
            (terms.seats, terms.carry) = (terms.seats.min(seats.max).max(seats.min), Json::null());
        }
        let mut chosen: BTreeMap<String, Json> = terms.house_rules.parse().unwrap_or_default();
        chosen.retain(|key, value| {
            code.with(&Json::of(&BTreeMap::from([(key, value)])))
                .is_ok()
        });
        terms.house_rules = Json::of(&chosen);
    }

    fn deal(&mut self) {
        let Some((code, _)) = &self.code else {
            return;
        };
        match Playthrough::deal(code, &self.terms) {
            Ok(mut table) => {
                if let Some(old) = self.table.take() {
                    table.take_over(old);
                }
                (self.table, self.deal_fault) = (Some(table), None);
            }
            Err(fault) => self.deal_fault = Some((fault, code.printed())),
        }
    }

    /// It returns the snapshot that follows.
    pub(super) fn obey(&mut self, command: Command) -> Answer<Json> {
        self.bot_fault = None;
        let obeyed = self.change(command);
        let snapshot = self.publish();
        obeyed.map(|()| snapshot)
    }

    fn change(&mut self, command: Command) -> Answer<()> {
        let (Some((code, range)), Some(table)) = (&self.code, &mut self.table) else {
            return Err(bad_request("command", "the file has not dealt a round yet"));
        };
        let terms = &mut self.terms;
        match command {
            Command::Act {
                seat,
                action,
                action_id,
            } => {
                let by = Actor::Player;
                let made = Move {
                    seat,
                    action,
                    by,
                    action_id,
                };
                return table.play(&mut table.round().clone(), made);
            }
            Command::Bot { seat, level } => {
                return bot_move(table, seat, level, &mut self.bot_fault);
            }
            Command::Go(moves) => {
                table.wanted = moves.min(table.moves.len());
                return Ok(());
            }
            Command::Seed(seed) => (terms.seed, terms.carry) = (seed, Json::null()),
            Command::Seats(seats) if range.contains(seats) => {
                (terms.seats, terms.carry) = (seats, Json::null());
            }
            Command::Seats(_) => return Err(bad_request("seats", "it is outside meta.seats")),
            Command::HouseRules(chosen) => {
                let refused = |error| bad_request("command", error).because("house_rules_invalid");
                code.with(&chosen).map_err(refused)?;
                terms.house_rules = chosen;
            }
            Command::NextRound if table.round().outcome().is_none() => return Err(round_in_play()),
            Command::NextRound => {
                (terms.seed, terms.carry) = (terms.seed.wrapping_add(1), table.round().carry());
            }
        }
        self.deal();
        Ok(())
    }

    pub(super) fn hint(&mut self, seat: Seat) -> Option<Action> {
        let table = self.table.as_ref()?;
        let (action, fault) = table.advice(table.round(), seat, Level::Hard);
        self.scripts.notes.printed.take(&self.file);
        self.bot_fault = fault;
        self.publish();
        action
    }

    fn fault(&self) -> Option<&Fault> {
        let played = self.table.as_ref().and_then(Playthrough::fault);
        let undealt = self.deal_fault.as_ref().map(|(fault, _)| fault);
        let unplayed = self.load_fault.as_ref().or(undealt);
        unplayed.or(played).or(self.bot_fault.as_ref())
    }

    fn publish(&self) -> Json {
        let (table, version) = (self.table.as_ref(), self.published.borrow().0 + 1);
        let snapshot = Json::of(&Snapshot {
            version,
            file: self.file.clone(),
            fault: self.fault().cloned(),
            slips: self.slips.clone(),
            game: table.map(|table| table.game.clone()),
            terms: self.terms.clone(),
            moves: table.map(|table| table.moves.clone()).unwrap_or_default(),
            cursor: table.map_or(0, Playthrough::cursor),
            misfit: table.and_then(Playthrough::misfit),
            position: table.map(Playthrough::position),
            printed: match &self.deal_fault {
                Some((_, printed)) => Printed::all(0, printed).collect(),
                None => table.map(Playthrough::printed).unwrap_or_default(),
            },
        });
        self.published.send_replace((version, snapshot.clone()));
        snapshot
    }
}

fn bot_move(
    table: &mut Playthrough,
    seat: Seat,
    level: Level,
    fault: &mut Option<Fault>,
) -> Answer<()> {
    // It remembers what has been refused, which the bot is then not offered.
    let mut round = table.round().clone();
    let mut played = Ok(());
    for _ in 0..BOT_TRIES {
        let (action, failure) = table.advice(&round, seat, level);
        *fault = fault.take().or(failure);
        let made = Move {
            seat,
            action: action.ok_or(ActError::NotYourTurn)?,
            by: Actor::Bot,
            action_id: None,
        };
        played = table.play(&mut round, made);
        if played
            .as_ref()
            .err()
            .and_then(|error| error.reason.as_deref())
            != Some(REFUSED)
        {
            break;
        }
    }
    played
}
