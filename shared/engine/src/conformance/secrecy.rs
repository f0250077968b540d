//! Secrecy, by twins: a second round that differs in two shuffled cards or in one hidden answer.
//! For as long as a viewer may not tell the two apart, it must be sent the same bytes in both.

use super::Check;
use super::played::Played;
use super::properties::{attempt, time_out};
use crate::{Action, Actor, Audience, Entry, Json, Rng, Round, Seat, StepKind};

const SHUFFLED_TWINS: usize = 6;
const ANSWERING_TWINS: usize = 8;
/// How many actions a twin that gave another answer is followed for.
const FOLLOWED: usize = 16;

pub(super) fn keeps_secrets(played: &Played) -> Check {
    let mut rng = played.rng();
    let mut hidden = 0;
    for _ in 0..SHUFFLED_TWINS {
        let swap = [rng.next_u32(), rng.next_u32()];
        hidden += Rng::with_perturbed_shuffles(swap, || with_another_deal(played))?;
    }
    let mut forks: Vec<_> = (played.moves().enumerate())
        .filter(|(_, (before, entry, _))| may_be_hidden(before, entry))
        .map(|(place, _)| place)
        .collect();
    rng.shuffle(&mut forks);
    for place in forks.into_iter().take(ANSWERING_TWINS) {
        hidden += with_another_answer(played, place, &mut rng)?;
    }
    ensure!(
        hidden > 0 || !played.record.actions.iter().any(has_hidden_event),
        "no twin differed in secret, so nothing was checked: `may_know` gives too much away"
    );
    Ok(())
}

fn has_hidden_event(entry: &Entry) -> bool {
    let mut audiences = entry.events.iter().map(|told| told.to);
    audiences.any(|to| to != Audience::Everyone)
}

/// Whether a seat had a choice here that the others may not have been shown.
fn may_be_hidden(before: &Round, entry: &Entry) -> bool {
    before.legal(entry.seat).len() > 1
        && (has_hidden_event(entry)
            || before
                .timer()
                .is_some_and(|timer| !matches!(timer.kind, StepKind::Turn | StepKind::Prompt)))
}

fn with_another_deal(played: &Played) -> Result<usize, String> {
    let (round, deal) = Round::start(&*played.rules, &played.record.opening())
        .map_err(|error| error.to_string())?;
    let mut twin = Twin::new(played, round);
    let original = &played.record.actions[0];
    twin.compare(&played.positions[1], Some(original), Some(&deal))?;
    twin.follow(played.moves().skip(1))
}

fn with_another_answer(played: &Played, place: usize, rng: &mut Rng) -> Result<usize, String> {
    let (before, entry, after) = played.moves().nth(place).unwrap();
    let mut others = before.legal(entry.seat);
    others.retain(|action| *action != entry.action());
    let mut twin = Twin::new(played, before.clone());
    let (seat, action) = (entry.seat.unwrap(), rng.pick(&others).unwrap());
    let answered =
        (twin.round.act(seat, action, Actor::Player, None)).map_err(|error| error.to_string())?;
    twin.compare(after, Some(entry), Some(&answered))?;
    twin.follow(played.moves().skip(place + 1).take(FOLLOWED))
}

struct Twin<'a> {
    played: &'a Played,
    round: Round,
    /// The viewers who may not yet tell this round from the original.
    unaware: Vec<Option<Seat>>,
    strays: Vec<Action>,
    rng: Rng,
    /// Whether the two have ever had other events.
    differs: bool,
    /// How many comparisons were made after that.
    hidden: usize,
}

impl<'a> Twin<'a> {
    fn new(played: &'a Played, round: Round) -> Self {
        Self {
            played,
            round,
            unaware: played.viewers().collect(),
            strays: played.seats_actions(),
            rng: played.rng(),
            differs: false,
            hidden: 0,
        }
    }

    /// Takes the original's actions as far as it can, and returns how many secrets were put to the test.
    fn follow(
        mut self,
        moves: impl Iterator<Item = (&'a Round, &'a Entry, &'a Round)>,
    ) -> Result<usize, String> {
        for (before, entry, after) in moves {
            // In a window, a seat may be asked in only one of the two.
            let asked: Vec<_> = self.round.owing().filter(|it| !before.owes(*it)).collect();
            for seat in asked {
                if !self.unaware.is_empty() && self.round.owes(seat) {
                    let answered = time_out(&mut self.round, seat, &mut self.rng)?;
                    self.compare(before, None, Some(&answered))?;
                }
            }
            if self.unaware.is_empty() {
                break;
            }
            let mirrored = match entry.seat {
                None => self.round.close().ok(),
                Some(seat) if !self.round.owes(seat) => None,
                Some(seat) => Some(
                    (self.round.act(seat, &entry.action(), entry.by, None))
                        .or_else(|_| time_out(&mut self.round, seat, &mut self.rng))?,
                ),
            };
            self.compare(after, Some(entry), mirrored.as_ref())?;
        }
        Ok(self.hidden)
    }

    /// Compares the two after a move, which only one of them may have made.
    fn compare(&mut self, original: &Round, made: Option<&Entry>, own: Option<&Entry>) -> Check {
        self.differs |= made.map(|it| &it.events) != own.map(|it| &it.events);
        let probes = [(); 3].map(|()| self.rng.pick(&self.strays).unwrap().clone());
        for viewer in std::mem::take(&mut self.unaware) {
            let done = |entry: Option<&Entry>| {
                let own = entry.filter(|entry| viewer.is_some() && entry.seat == viewer);
                own.map(Entry::action)
            };
            let known = |round: &Round| round.machine().may_know(viewer);
            if done(made) != done(own) || known(original) != known(&self.round) {
                continue;
            }
            let first = self.sent(original, made, viewer, &probes);
            let second = self.sent(&self.round, own, viewer, &probes);
            for ((part, first), (_, second)) in first.iter().zip(&second) {
                ensure!(
                    first == second,
                    "after action {}, {viewer:?} can tell two rounds apart by its {part}:\n{first}\n{second}",
                    original.sequence_number()
                );
            }
            self.hidden += usize::from(self.differs);
            self.unaware.push(viewer);
        }
        Ok(())
    }

    /// All that a viewer is sent or can ask for. An update goes out when any of it has changed.
    fn sent(
        &self,
        round: &Round,
        entry: Option<&Entry>,
        viewer: Option<Seat>,
        probes: &[Action],
    ) -> [(&'static str, String); 8] {
        let events = Vec::from_iter(entry.iter().flat_map(|entry| entry.events_for(viewer)));
        let due = viewer.filter(|seat| round.owes(*seat));
        let refusals =
            due.map(|seat| Vec::from_iter(probes.iter().map(|it| attempt(round, seat, it).err())));
        let best = *self.played.rules.levels().last().unwrap();
        let hint = due.map(|_| round.viewer(viewer).bot(best, &mut self.played.rng()));
        let text = |json: Json| json.as_str().to_owned();
        [
            ("events", text(Json::of(&events))),
            ("view", text(round.view(viewer))),
            ("legal actions", text(Json::of(&round.legal(viewer)))),
            ("refusals", format!("{refusals:?}")),
            ("hint", format!("{hint:?}")),
            ("timer", format!("{:?}", round.timer())),
            ("step", round.step().to_string()),
            ("outcome", format!("{:?}", round.outcome())),
        ]
    }
}
