//! What a table does unasked: it deals, closes windows, plays for bots and for those whose time is
//! up, and goes to sleep.

use std::pin::Pin;
use std::time::Duration;

use cpu_time::ThreadTime;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{ActError, Action, Actor, Level, Opening, Rng, Rules, Seat, Setup};
use paizhuo_shared::protocol::{Player, TableStatus};
use tokio::time::{Instant, sleep_until};

use super::document::{Occupant, Person};
use super::live_round::{LiveRound, Move, Position, consult};
use super::task::Task;
use crate::base::errors::Answer;
use crate::base::metrics::METRICS;
use crate::base::random;
use crate::services::rules::Playable;
use crate::store::{Participant, StoredRound};

/// A game that closes more steps than this with nobody to ask is going round in circles.
const MOST_CLOSES: usize = 1000;
/// A hard bot that has waited this long for a thread does not search, so a queue of them soon clears.
const LONG_QUEUE: Duration = Duration::from_millis(200);

/// A choice that is being made for a seat, on the bots' threads. Dropping it gives up its place in their queue.
pub(super) struct Thinking(Pin<Box<dyn Future<Output = Thought> + Send>>);

pub(super) struct Thought {
    chooser: Chooser,
    /// When the thinking began.
    position: Position,
    /// `None` if the game had no answer, or panicked.
    action: Option<Action>,
}

#[derive(Clone, Copy, PartialEq)]
enum Chooser {
    Bot(Seat, Level),
    Timeout(Seat),
}

impl Thinking {
    /// Waits for the thought, or for ever if there is none.
    pub(super) async fn end(slot: &mut Option<Self>) -> Thought {
        let Some(thinking) = slot else {
            return std::future::pending().await;
        };
        let thought = thinking.0.as_mut().await;
        *slot = None;
        thought
    }
}

impl Task {
    pub(super) fn in_play(&self) -> bool {
        self.live.as_ref().is_some_and(|live| !live.is_over())
    }

    /// What the next round would be played by. House rules that a newer revision refuses must not
    /// strand the table, and are left out.
    pub(super) fn playable(&self) -> Answer<Playable> {
        let plain = |_| self.tables.rulebook.for_table(&self.document.rule_id, None);
        self.with_house_rules().or_else(plain)
    }

    fn with_house_rules(&self) -> Answer<Playable> {
        self.tables.rulebook.for_table(
            &self.document.rule_id,
            self.document.settings.terms.house_rules.as_ref(),
        )
    }

    pub(super) fn must_void(&self) -> bool {
        self.live.as_ref().is_some_and(|live| {
            !live.is_over()
                && (live.unreadable.is_some() || self.doomed.as_ref() == Some(&live.stored.id))
        })
    }

    /// While the cluster is split, someone who is missed may be at the table all the same. Their
    /// grace period starts again, and so does a clock that has run out.
    pub(super) fn excuse_the_cut_off(&mut self) {
        let cluster = self.tables.cluster.as_ref();
        if cluster.is_some_and(|cluster| cluster.is_split()) && self.presence.excuse_all() {
            self.clock
                .take_if(|clock| clock.has_run_out(Instant::now()));
            self.changed = true;
        }
    }

    /// Does all that is due now and needs no thought.
    pub(super) fn advance(&mut self) -> Answer<()> {
        self.make_up_for_a_freeze();
        if self.must_void() {
            self.void_unplayable()?;
        }
        self.changed |= self
            .presence
            .changes_at
            .is_some_and(|at| at <= Instant::now());
        self.announce(None);
        self.act_on_absence()?;
        if self.all_ready() {
            // The deal is stored before anything else can fail in it.
            return self.deal();
        }
        for closes in 0.. {
            if self.closes_at().is_none_or(|at| at > Instant::now()) || self.wait_for_the_slow() {
                break;
            }
            if closes == MOST_CLOSES {
                return Err(self.fault(ActError::Fault("nobody is ever asked to move".to_owned())));
            }
            let silent = (self.live.as_ref()).and_then(|live| live.round().owing().next());
            let entry = match silent {
                Some(seat) => self.answer_for(seat)?,
                None => self.apply(Move::Close)?,
            };
            self.log(entry, None);
        }
        if self.sleeps_at().is_some_and(|at| at <= Instant::now()) {
            self.edit().awake = false;
            let playing = self.live.as_ref().filter(|live| !live.is_over());
            self.unsaved.batch.snapshot =
                playing.map(|live| (live.stored.id.clone(), live.round().snapshot()));
        }
        Ok(())
    }

    fn void_unplayable(&mut self) -> Answer<()> {
        if let Some(live) = &self.live {
            // It stands in for a damaged round, and is not stored yet.
            if live.round().sequence_number() == 0 {
                self.unsaved.batch.started.push(live.stored.clone());
            }
            self.document.voided = live.unreadable;
        }
        let entry = self.apply(Move::Void)?;
        self.log(entry, None);
        Ok(())
    }

    /// Sets a bot thinking if one is due, and the alarm for whatever comes next.
    pub(super) fn plan(&mut self) {
        let now = Instant::now();
        let mut choice = self
            .choosers()
            .min_by_key(|(at, _)| *at)
            .filter(|_| self.thinking.is_none());
        // A bot thinks during its pause, so that when it answers says nothing of its choices.
        let begins = choice.take_if(|(at, who)| matches!(who, Chooser::Bot(..)) || *at <= now);
        if let Some((at, chooser)) = begins {
            self.think(chooser, at);
        }
        let unloads =
            Some(self.asked + self.linger()).filter(|at| !self.document.awake && *at > now);
        let duties = [
            choice.map(|(at, _)| at),
            self.closes_at(),
            self.presence.changes_at,
            self.absence_counts_at(),
            self.sleeps_at(),
            unloads,
        ];
        self.alarm = duties
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(now + self.tables.limits.table_idle);
    }

    /// Acts on a thought, unless the table has moved on or the seat's player has come back.
    pub(super) fn take_thought(
        &mut self,
        Thought {
            chooser,
            position,
            action,
        }: Thought,
    ) -> Answer<()> {
        let now = Instant::now();
        let unmoved = self
            .live
            .as_ref()
            .is_some_and(|live| live.position() == position);
        if !unmoved || !self.choosers().any(|(at, due)| due == chooser && at <= now) {
            return Ok(());
        }
        let (seat, by) = match chooser {
            Chooser::Bot(seat, _) => (seat, Actor::Bot),
            Chooser::Timeout(seat) => (seat, Actor::Timeout),
        };
        if by == Actor::Timeout && self.at_barrier() {
            self.cover_for(seat);
        }
        let applied = action.zip(self.live.as_mut()).map(|(action, live)| {
            live.apply(Move::Act {
                seat,
                action: &action,
                by,
                action_id: None,
            })
        });
        match applied
            .unwrap_or_else(|| Err(ActError::Fault(format!("it has no move for seat {seat}"))))
        {
            Ok(entry) => self.log(entry, None),
            // A script may refuse an action that it listed. The next thought leaves that one out.
            Err(ActError::Illegal(_)) if self.lane.is_some() => {}
            Err(error) => return Err(self.fault(error)),
        }
        Ok(())
    }

    /// Who will answer for each seat that owes an answer, and when, if its player does not.
    fn choosers(&self) -> impl Iterator<Item = (Instant, Chooser)> {
        let running = self.clock.zip(self.live.as_ref());
        self.table.players.iter().filter_map(move |player| {
            let (clock, live) = running?;
            let level = player
                .level
                .or((player.autoplay || player.stand_in).then(Level::default));
            let choice = match level {
                Some(level) => (clock.bots_answer(), Chooser::Bot(player.seat, level)),
                // Such a window answers for the silent as it closes.
                None if clock.beat.is_some() => return None,
                None => (clock.deadline?.at, Chooser::Timeout(player.seat)),
            };
            live.round().owes(player.seat).then_some(choice)
        })
    }

    fn think(&mut self, chooser: Chooser, due: Instant) {
        let Some(live) = &self.live else { return };
        let (Chooser::Bot(seat, _) | Chooser::Timeout(seat)) = chooser;
        let (viewer, position) = (live.round().viewer(Some(seat)), live.position());
        let asked = Instant::now();
        let choose = move || {
            let mut rng = Rng::from_key(random::bytes());
            let began = ThreadTime::try_now();
            let action = match chooser {
                Chooser::Bot(_, Level::Hard) if asked.elapsed() > LONG_QUEUE => {
                    viewer.bot(Level::Normal, &mut rng)
                }
                Chooser::Bot(_, level) => viewer.bot(level, &mut rng),
                Chooser::Timeout(_) => viewer.timeout(&mut rng),
            };
            if let Ok(time) = began.and_then(|began| began.try_elapsed()) {
                METRICS.bot_time.note(time);
            }
            action
        };
        let threads = self
            .lane
            .as_ref()
            .map_or(&self.tables.bots, |lane| &lane.bots);
        let chosen = threads.clone().run(choose);
        self.thinking = Some(Thinking(Box::pin(async move {
            let action = chosen.await.flatten();
            if Instant::now() < due {
                sleep_until(due).await;
            }
            Thought {
                chooser,
                position,
                action,
            }
        })));
    }

    /// When the open step closes, unless it waits for an answer.
    fn closes_at(&self) -> Option<Instant> {
        if self.keeps_a_beat() {
            return self.window_closes_at();
        }
        let (clock, live) = self.clock.zip(self.live.as_ref())?;
        live.round()
            .owing()
            .next()
            .is_none()
            .then(|| clock.closes())
    }

    /// When the table goes dormant, if no player is connected and nothing is under way.
    fn sleeps_at(&self) -> Option<Instant> {
        let at = self.attended + self.tables.limits.table_idle;
        let connected = || {
            self.document
                .everyone()
                .any(|person| self.audience.has(&person.user_id))
        };
        let under_way = || self.closes_at().is_some() || self.choosers().next().is_some();
        (self.document.awake && !connected() && !under_way()).then_some(at)
    }

    /// Somebody must have asked for the round: stand-ins do not play by themselves.
    fn all_ready(&self) -> bool {
        let (document, players) = (&self.document, &self.table.players);
        let asked = |player: &Player| player.ready && player.user_id.is_some();
        !self.in_play()
            && document.status != TableStatus::Finished
            && document.paused_by.is_none()
            && players.len() >= document.seat_range.min.into()
            && players.iter().all(|player| player.ready || player.stand_in)
            && players.iter().any(asked)
    }

    fn deal(&mut self) -> Answer<()> {
        let Ok(Playable {
            revision,
            hash,
            rules,
        }) = self.playable()
        else {
            // Whoever gets ready again is told why.
            self.edit().everyone_mut().for_each(Person::unready);
            self.announce(None);
            return Ok(());
        };
        if self.with_house_rules().is_err() {
            self.edit().settings.terms.house_rules = None;
        }
        let (first_step, last) = (
            self.step(),
            self.live
                .as_ref()
                .map(|live| (live.stored.number, live.round().seats())),
        );
        let document = self.edit();
        document.close_gaps();
        (document.status, document.voided) = (TableStatus::Playing, None);
        let people: Vec<Option<&Person>> = document.seats.values().map(Occupant::person).collect();
        let seats = people.len() as u8;
        let setup = Setup {
            seats,
            loadouts: people
                .iter()
                .map(|person| loadout(&*rules, *person))
                .collect(),
            carry: if last.is_some_and(|(_, before)| before == seats) {
                document.carry.clone()
            } else {
                Json::null()
            },
        };
        let participant = |person: &Person| Participant {
            user_id: person.user_id.clone(),
            nickname: person.nickname.clone(),
        };
        let stored = StoredRound {
            id: random::sorted_id().into(),
            table: document.id.clone(),
            number: last.map_or(1, |(number, _)| number.saturating_add(1)),
            first_step,
            rule_hash: hash,
            players: people
                .iter()
                .map(|person| person.map(participant))
                .collect(),
            opening: Opening {
                rule: revision,
                logic_version: rules.logic_version(),
                setup,
                secret: document.secret,
                entropy: people
                    .iter()
                    .map(|person| {
                        person
                            .map(|person| person.entropy.clone())
                            .unwrap_or_default()
                    })
                    .collect(),
            },
        };
        let (live, entry) = LiveRound::start(stored, rules).map_err(|error| self.fault(error))?;
        self.unsaved.batch.started.push(live.stored.clone());
        self.live = Some(live);
        self.log(entry, None);
        Ok(())
    }
}

/// A loadout that the rule no longer allows gives way to the default.
fn loadout(rules: &dyn Rules, person: Option<&Person>) -> Json {
    let chosen = person.map(|person| &person.loadout);
    consult(|| rules.loadout(chosen).or_else(|_| rules.loadout(None))).unwrap_or_default()
}
