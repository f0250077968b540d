//! A round on one version of the code, with the position after each of its moves.

use std::sync::Arc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::{
    ActError, Action, Entry, Level, Opening, Rng, Round, RuleRevision, Rules, Seat, Setup,
};
use paizhuo_shared::protocol::workbench::{
    Fault, Game, Misfit, Move, Position, Printed, Terms, Viewer,
};
use paizhuo_shared::protocol::{ApiError, RoundHeader, RulesPage, ScriptNote};

use crate::services::scripts::Scripts;

const LINES_SHOWN: usize = 300;

/// A version of the file that has loaded.
#[derive(Clone)]
pub(super) struct Code {
    pub(super) scripts: Arc<Scripts>,
    pub(super) file: String,
    pub(super) rule: RuleRevision,
}

pub(super) struct Playthrough {
    code: Code,
    opening: Opening,
    rules: Arc<dyn Rules>,
    seed: u32,
    pub(super) game: Game,
    page_fault: Option<Fault>,
    deal: Stop,
    /// One for each move, up to the first that does not fit.
    stops: Vec<Stop>,
    halt: Option<Halt>,
    pub(super) moves: Vec<Move>,
    /// How many moves the author wants to see made. A later save may get that far.
    pub(super) wanted: usize,
}

/// A position that waits for a seat, or is the last.
struct Stop {
    round: Round,
    entries: Vec<Entry>,
    printed: Vec<ScriptNote>,
    /// Why it can go no further, though the round has not ended.
    fault: Option<Fault>,
}

/// Why a move leads nowhere.
struct Halt {
    error: ApiError,
    /// `None` if the rules merely refuse it.
    fault: Option<Fault>,
    printed: Vec<ScriptNote>,
}

impl Code {
    pub(super) fn with(
        &self,
        house_rules: &Json,
    ) -> anyhow::Result<(RuleRevision, Arc<dyn Rules>)> {
        let rule = self.rule.clone().with_house_rules(Some(house_rules))?;
        let source = rule.source.as_deref();
        let rules = (self.scripts).load_source(&self.file, source, &rule.config_json, None)?;
        Ok((rule, rules))
    }

    /// The first error since the last look, which says more than what it led to.
    pub(super) fn noted(&self) -> Option<Fault> {
        let note = self
            .scripts
            .notes
            .errors
            .take(&self.file)
            .into_iter()
            .next()?;
        Some(Fault::at(
            note.line,
            note.message,
            self.rule.source.as_deref()?,
        ))
    }

    fn fault(&self, error: impl ToString) -> Fault {
        self.noted().unwrap_or_else(|| Fault::whole(error))
    }

    pub(super) fn printed(&self) -> Vec<ScriptNote> {
        self.scripts.notes.printed.take(&self.file)
    }

    /// Closes the windows in which nobody is asked any more.
    fn stop(&self, mut round: Round, entry: Entry) -> Stop {
        let (mut entries, mut fault) = (vec![entry], None);
        while fault.is_none() && round.outcome().is_none() && round.owing().next().is_none() {
            let mut closed = round.clone();
            match closed.close() {
                Ok(entry) => {
                    entries.push(entry);
                    round = closed;
                }
                Err(error) => fault = Some(self.fault(error)),
            }
        }
        Stop {
            round,
            entries,
            printed: self.printed(),
            fault,
        }
    }
}

impl Playthrough {
    pub(super) fn deal(code: &Code, terms: &Terms) -> Result<Self, Fault> {
        let (rule, rules) = code.with(&terms.house_rules).map_err(Fault::whole)?;
        let setup = Setup {
            carry: terms.carry.clone(),
            ..Setup::first(terms.seats)
        };
        let opening = Opening::drawn(
            rule,
            &*rules,
            setup,
            &mut Rng::from_number(terms.seed.into()),
        );
        let chapters = rules.chapters().map_err(|error| code.fault(error));
        let (round, entry) = Round::start(&*rules, &opening).map_err(|error| code.fault(error))?;
        let page_fault = chapters.as_ref().err().cloned();
        let chapters = chapters.unwrap_or_else(|_| Json::of(&[(); 0]));
        Ok(Self {
            game: Game {
                seats: rules.seats(),
                levels: rules.levels().to_vec(),
                house_rules: rules.house_rules(),
                config_json: code.rule.config_json.clone(),
                page: Json::of(&RulesPage { chapters }),
            },
            deal: code.stop(round, entry),
            code: code.clone(),
            opening,
            rules,
            seed: terms.seed,
            page_fault,
            stops: Vec::new(),
            halt: None,
            moves: Vec::new(),
            wanted: 0,
        })
    }

    /// Makes the moves of another, if that had the same deal.
    pub(super) fn take_over(&mut self, other: Self) {
        if (self.seed, &self.opening.setup) != (other.seed, &other.opening.setup) {
            return;
        }
        for made in &other.moves {
            let mut round = self.stop(self.stops.len()).round.clone();
            match self.attempt(&mut round, made) {
                Ok(entry) => self.stops.push(self.code.stop(round, entry)),
                Err(halt) => {
                    self.halt = Some(*halt);
                    break;
                }
            }
        }
        (self.moves, self.wanted) = (other.moves, other.wanted);
    }

    /// Plays on from the cursor. A move on which the file fails is kept, for the next save to try.
    pub(super) fn play(&mut self, round: &mut Round, made: Move) -> Result<(), ApiError> {
        let (stop, halt) = match self.attempt(round, &made) {
            Ok(entry) => (Some(self.code.stop(round.clone(), entry)), None),
            Err(halt) if halt.fault.is_some() => (None, Some(*halt)),
            Err(halt) => return Err(halt.error),
        };
        let cursor = self.cursor();
        self.moves.truncate(cursor);
        self.moves.push(made);
        self.stops.truncate(cursor);
        self.stops.extend(stop);
        (self.wanted, self.halt) = (cursor + 1, halt);
        (self.halt.as_ref()).map_or(Ok(()), |halt| Err(halt.error.clone()))
    }

    fn attempt(&self, round: &mut Round, made: &Move) -> Result<Entry, Box<Halt>> {
        let acted = round.act(made.seat, &made.action, made.by, made.action_id.clone());
        acted.map_err(|error| {
            let fault = match error {
                ActError::Fault(_) | ActError::Unavailable(_) => Some(self.code.fault(&error)),
                _ => self.code.noted(),
            };
            let mut error = ApiError::from(error);
            if fault.is_some() {
                error = error.because("script_failed");
            }
            let printed = self.code.printed();
            Box::new(Halt {
                error,
                fault,
                printed,
            })
        })
    }

    /// What a bot would do, which is the same each time, and the error if it failed and chose at random.
    pub(super) fn advice(
        &self,
        round: &Round,
        seat: Seat,
        level: Level,
    ) -> (Option<Action>, Option<Fault>) {
        let mut rng =
            Rng::from_number((u64::from(self.seed) << 32) + u64::from(round.sequence_number()));
        let action = (round.owes(seat)).then(|| round.viewer(Some(seat)).bot(level, &mut rng));
        (action.flatten(), self.code.noted())
    }

    pub(super) fn cursor(&self) -> usize {
        self.wanted.min(self.stops.len())
    }

    fn stop(&self, moves: usize) -> &Stop {
        let stop = moves.checked_sub(1).and_then(|it| self.stops.get(it));
        stop.unwrap_or(&self.deal)
    }

    pub(super) fn round(&self) -> &Round {
        &self.stop(self.cursor()).round
    }

    pub(super) fn fault(&self) -> Option<&Fault> {
        let stuck = self.stop(self.stops.len()).fault.as_ref();
        let thrown = self.halt.as_ref().and_then(|halt| halt.fault.as_ref());
        stuck.or(thrown).or(self.page_fault.as_ref())
    }

    pub(super) fn misfit(&self) -> Option<Misfit> {
        let (index, error) = (self.stops.len(), self.halt.as_ref()?.error.clone());
        Some(Misfit { index, error })
    }

    /// Up to the cursor, and on a move that fails there.
    pub(super) fn printed(&self) -> Vec<Printed> {
        let made = (0..=self.cursor()).map(|moves| &self.stop(moves).printed);
        let failed = (self.halt.iter()).filter(|_| self.cursor() == self.stops.len());
        let each = made.chain(failed.map(|halt| &halt.printed)).enumerate();
        let lines = each.flat_map(|(during, notes)| Printed::all(during, notes));
        let mut lines = Vec::from_iter(lines);
        lines.split_off(lines.len().saturating_sub(LINES_SHOWN))
    }

    pub(super) fn position(&self) -> Position {
        let Stop { round, entries, .. } = self.stop(self.cursor());
        let viewer = |seat| Viewer {
            seat,
            view: round.view(seat),
            events: (entries
                .iter()
                .flat_map(|entry| entry.events_for(seat))
                .cloned())
            .collect(),
            legal: round.legal(seat),
        };
        let seats = Seat::all(round.seats()).map(Some);
        Position {
            round: RoundHeader {
                id: self.deal.round.hash().to_string().into(),
                number: 1,
                seats: round.seats(),
                rule: RuleRevision {
                    source: None,
                    ..self.opening.rule.clone()
                },
                logic_version: self.opening.logic_version,
                commitment: self.opening.secret.commitment(),
            },
            hash: round.hash(),
            previous: (self.cursor().checked_sub(1)).map(|moves| self.stop(moves).round.hash()),
            step: round.step(),
            state: paizhuo_script::state_of(round),
            outcome: round.outcome().cloned(),
            teams: self.rules.teams(round.seats()),
            viewers: seats.chain([None]).map(viewer).collect(),
        }
    }
}
