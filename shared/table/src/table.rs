//! The machine. It gives an input to the part that it is for, does all that follows at once, and
//! gathers the effects.

mod forfeits;
mod people;
mod reading;

use std::sync::Arc;
use std::time::Duration;

use paizhuo_engine::{ActError, Action, Actor, Entry, Lapse, Seat, StepKind};
use paizhuo_protocol::refusals::{Answer, busy, table_closed};
use paizhuo_protocol::{
    ActionRequest, ApiError, ErrorCode, FromServer, Progress, RoundId, Sheet, TableStatus, UserId,
};

use crate::audience::{Audience, News, SocketId, Subscription, Timing};
use crate::bank::Bank;
use crate::barrier;
use crate::bots::{Bots, Thought};
use crate::clock::{Clock, Winding};
use crate::deal::{Dealt, all_ready};
use crate::document::{Document, Person};
use crate::effects::{Done, Effects, Incident, NewAction, Rows, Stop};
use crate::host::{Host, Moment, Now};
use crate::input::{Input, Stored};
use crate::judging::Attempt;
use crate::live_round::{LiveRound, Move, consult};
use crate::locked;
use crate::members::Members;
use crate::presence::Presence;
use crate::quick_match::{self, Ruling};
use crate::recovery::{RETRY, Recovery, Told};
use crate::rematch::{self, Offers};
use crate::scene::Scene;
use crate::window::Holds;

/// A game that closes more steps than this with nobody to ask is going round in circles.
const MOST_CLOSES: usize = 1000;

pub struct Table {
    host: Arc<dyn Host>,
    scene: Scene,
    members: Members,
    audience: Audience,
    bots: Bots,
    holds: Holds,
    bank: Bank,
    offers: Offers,
    recovery: Recovery,
    draft: Draft,
}

/// The effects in the making.
#[derive(Default)]
struct Draft {
    rows: Rows,
    requeued: Vec<(UserId, u64)>,
    incidents: Vec<Incident>,
    /// Whether the table as it was last shown may be out of date.
    changed: bool,
    wake: Moment,
}

impl Table {
    /// It wants a tick at once.
    pub fn new(host: Arc<dyn Host>, now: Now, mut stored: Stored) -> Self {
        stored.document.take_up_totals(stored.live.as_ref());
        let scene = Scene {
            now,
            limits: host.limits(),
            shown: Arc::new(stored.document.unattended()),
            document: stored.document,
            live: stored.live,
            clock: None,
            presence: Presence::new(now),
        };
        Self {
            host,
            members: Members::new(stored.members),
            audience: Audience::default(),
            bots: Bots::default(),
            holds: Holds::default(),
            bank: Bank::default(),
            offers: Offers::default(),
            recovery: Recovery::new(Told::of(&scene, Bank::default(), Timing::default())),
            draft: Draft {
                changed: true,
                ..Draft::default()
            },
            scene,
        }
    }

    /// Any input but [`Input::Lost`] says that the last effects have been carried out.
    pub fn handle(&mut self, now: Now, input: Input) -> Effects {
        self.scene.now = now;
        if !matches!(input, Input::Lost) {
            self.confirm();
        }
        // A panic in a game's code, wherever it is called, costs its round and no more.
        consult(|| self.settle(input)).unwrap_or_else(|error| {
            let refusal = self.fail(error);
            self.effects(Err(refusal))
        })
    }

    fn settle(&mut self, input: Input) -> Result<Effects, ActError> {
        let reloads = matches!(input, Input::Reloaded(_));
        let passive = reloads || matches!(input, Input::Say(..) | Input::Subscribe(_));
        let answer = match self.take(input) {
            Ok(()) => Ok(()),
            Err(Stop::Refused(refusal)) => Err(refusal),
            Err(Stop::Failed(error)) => return Err(error),
        };
        if self.recovery.stale {
            return Ok(self.effects(answer));
        }
        let advances = !passive || reloads && self.recovery.must_void(&self.scene);
        if advances {
            self.advance()?;
        }
        let mut effects = match advances {
            true => self.plan(answer),
            false => self.effects(answer),
        };
        if passive || effects.rows.document || self.audience.has_dismissed() {
            effects.dismissed = self.audience.dismiss(&self.scene, &self.members);
            effects.messages.append(&mut self.audience.messages);
        }
        Ok(effects)
    }

    fn take(&mut self, input: Input) -> Done {
        let now = self.scene.now;
        match input {
            Input::Lost => self.abandon(RETRY),
            Input::Overtaken => self.abandon(RETRY),
            Input::Reloaded(stored) => self.reload(*stored),
            Input::Unsubscribe { socket, silent } => self.unsubscribe(socket, silent),
            _ if self.recovery.stale => return Err(busy().into()),
            _ if self.scene.document.closed => return Err(table_closed().into()),
            Input::Act {
                user,
                request,
                earlier,
            } => self.act(&user, request, earlier)?,
            Input::Request(user, request) => self.grant(&user, *request)?,
            Input::Thought(thought) => self.take_thought(thought)?,
            Input::Attend(user) => self.attend(&user),
            Input::Progress(user, percent) => {
                if let Some(progress) = barrier::progress(&self.scene, &user, percent) {
                    self.audience.tell_all(FromServer::Progress(progress));
                }
                if percent == Progress::DONE {
                    self.end_cover(&user);
                }
            }
            Input::Say(user, say) => {
                self.members.check(&self.scene.document, &user.id)?;
                self.audience.say(&self.scene, user, say)?;
            }
            Input::Subscribe(terms) => self.subscribe(terms)?,
            Input::Deleted(users) => {
                for user in users {
                    if self.edit().has_joined(&user) {
                        self.leave(&user)?;
                    }
                    self.erase(&user);
                    self.members.forget(user);
                }
            }
            Input::Expire if self.scene.document.awake => {}
            Input::Close | Input::Expire => self.close()?,
            Input::Thawed => {
                self.scene.presence.watched_since = now.at;
                self.scene.presence.excuse_all(now);
                self.restart_clock();
            }
            Input::CutOff if self.scene.presence.excuse_all(now) => {
                self.draft.changed = true;
                if (self.scene.clock).is_some_and(|clock| clock.has_run_out(now.at)) {
                    self.restart_clock();
                }
            }
            Input::Tick | Input::CutOff => {}
        }
        Ok(())
    }

    fn act(
        &mut self,
        user: &UserId,
        request: ActionRequest,
        earlier: Option<(RoundId, Action)>,
    ) -> Done {
        // Even an action that comes too late shows that its sender is there now.
        self.end_cover(user);
        let action = &request.action();
        let attempt = Attempt {
            user,
            action,
            step: request.step,
            earlier,
        };
        let played = match attempt.admit(&self.scene, &*self.host) {
            Ok(Some(seat)) => self.play(user, seat, action, request.action_id),
            repeated => repeated.map(drop).map_err(Stop::from),
        };
        // A malformed action is refused as that before all else, but reading it twice would slow every good one.
        if let Err(Stop::Refused(_)) = played {
            attempt.normalised(&self.scene, &*self.host)?;
        }
        played
    }

    fn play(&mut self, user: &UserId, seat: Seat, action: &Action, id: Option<String>) -> Done {
        let step = self.scene.step();
        let in_window = (self.scene.clock).is_some_and(|it| it.timer.kind == StepKind::Window);
        let entry = self.apply(Move::Act {
            seat,
            action,
            by: Actor::Player,
            action_id: id,
        })?;
        let unseen = self.scene.step() == step && entry.events_for(None).next().is_none();
        // Others can see presence and the lobby, so a sealed answer must change neither.
        if !(in_window || unseen) {
            self.attend(user);
            self.draft.changed |= self.scene.presence.heard_from(user, self.scene.now);
        }
        self.holds.release(&self.scene, seat);
        self.log(entry, Some(user));
        Ok(())
    }

    /// The game decides. The entry must go to [`Self::log`].
    fn apply(&mut self, step: Move<'_>) -> Result<Entry, ActError> {
        let live = self.scene.live.as_mut();
        live.ok_or(ActError::NotYourTurn)?.apply(step)
    }

    /// Queues an entry for the store and for the viewers, with all that follows if it ends the round.
    fn log(&mut self, entry: Entry, user: Option<&UserId>) {
        let Some(live) = &self.scene.live else { return };
        let round = live.stored.id.clone();
        if let Some(outcome) = &entry.outcome {
            let secret = self.host.secret(live.stored.number.saturating_add(1));
            let end = self.scene.document.conclude(live, outcome, secret);
            self.draft.rows.ended.push(end);
            (self.scene.document).rotate(outcome, |user| self.audience.has(user));
            self.edit();
            (self.scene.clock, self.bank) = Default::default();
        }
        self.announce(Some(&entry));
        let user = user.filter(|_| entry.action_id.is_some()).cloned();
        (self.draft.rows.actions).push(NewAction { round, user, entry });
    }

    /// Composes the messages for `entry`, and for any other change since the last ones.
    fn announce(&mut self, entry: Option<&Entry>) {
        // What absence or leaving would cost depends on the step.
        let at_stake = self
            .scene
            .shown
            .matched
            .as_ref()
            .is_some_and(|matched| matched.preparing || self.scene.presence.misses_anyone());
        let changed = std::mem::take(&mut self.draft.changed) || at_stake;
        let table_changed = changed && self.refresh();
        let scene = &mut self.scene;
        // No clock runs in a pause, and the step has its whole time again afterwards.
        let running = scene.round().filter(|_| scene.document.paused_by.is_none());
        scene.clock = running.and_then(|round| round.timer()).map(|timer| {
            let winding = entry.map_or(Winding::Resumption, |_| Winding::Play);
            let (open, pacing) = ((scene.step(), timer), scene.document.pacing());
            Clock::following(scene.clock, scene.now, open, pacing, winding)
        });
        self.bank.settle(scene);
        let news = News {
            entry,
            missed: entry.is_some_and(|entry| self.holds.was_missed(scene, entry)),
            table_changed,
            timing: Timing {
                deadline: scene.clock.and_then(|clock| clock.deadline),
                window: self.holds.shown(scene),
                bank: self.bank.shown(scene),
            },
        };
        self.audience.announce(scene, &news);
    }

    /// Whether the table looks different now.
    fn refresh(&mut self) -> bool {
        let (scene, connected) = (&mut self.scene, |user: &UserId| self.audience.has(user));
        for person in scene.document.everyone_mut() {
            if !person.uses_socket && connected(&person.user_id) {
                (person.uses_socket, self.draft.rows.document) = (true, true);
            }
        }
        (scene.presence).update(scene.now, &scene.document, connected, scene.limits.grace);
        let attendance = |person: &Person| scene.presence.of(&person.user_id, person.late);
        let mut table = scene.document.public(attendance);
        if let Some(matched) = &mut table.matched {
            matched.forfeit = quick_match::forfeit(scene);
            matched.preparing = quick_match::is_preparing(scene);
        }
        if let Some(shown) = &mut table.locked {
            shown.forfeit = locked::forfeit(scene);
        }
        if table.room_id.is_some() {
            table.watchers = self.audience.watchers(&scene.document);
        }
        let differs = table != *scene.shown;
        if differs {
            scene.shown = Arc::new(table);
        }
        differs
    }

    /// The document, which will now be stored and shown again.
    fn edit(&mut self) -> &mut Document {
        (self.draft.changed, self.draft.rows.document) = (true, true);
        &mut self.scene.document
    }

    /// Does all that is due now and needs no thought.
    fn advance(&mut self) -> Result<(), ActError> {
        let now = self.scene.now.at;
        if self.recovery.must_void(&self.scene) {
            self.void_unplayable()?;
        }
        self.draft.changed |= self.scene.presence.changes_at.is_some_and(|at| at <= now);
        self.announce(None);
        if let Some(ruling) = quick_match::on_absence(&self.scene) {
            self.carry_out(ruling, Actor::Timeout)?;
        }
        for user in self.offers.withdrawn(&self.scene) {
            self.withdraw(&user);
            self.announce(None);
        }
        if all_ready(&self.scene) {
            // The deal is stored before anything else can fail in it.
            return self.deal();
        }
        while let Some((seats, _)) = locked::defaulters(&self.scene).filter(|it| it.1.at <= now) {
            self.forfeit(&seats, Lapse::Forfeited)?;
        }
        if let Some((end, clock)) = self.bank.draw(&self.scene).zip(self.scene.clock.as_mut()) {
            clock.deadline = Some(end);
            self.announce(None);
        }
        self.close_steps()?;
        if self.sleeps_at().is_some_and(|at| at <= now) {
            self.edit().awake = false;
            let playing = self.scene.live.as_ref().filter(|live| !live.is_over());
            self.draft.rows.snapshot =
                playing.map(|live| (live.stored.id.clone(), live.round().snapshot()));
        }
        Ok(())
    }

    fn deal(&mut self) -> Result<(), ActError> {
        let Ok((playable, as_agreed)) = self.scene.document.playable(&*self.host) else {
            // Whoever gets ready again is told why.
            self.edit().everyone_mut().for_each(Person::unready);
            self.announce(None);
            return Ok(());
        };
        self.edit()
            .settings
            .terms
            .house_rules
            .take_if(|_| !as_agreed);
        let Scene { document, live, .. } = &mut self.scene;
        let Dealt { live, entry, fault } = document.deal(&*self.host, playable, live.as_ref())?;
        let incident = fault.map(|fault| Incident::Void(Some(live.stored.id.clone()), fault));
        self.draft.incidents.extend(incident);
        self.draft.rows.started.push(live.stored.clone());
        self.scene.live = Some(live);
        self.log(entry, None);
        Ok(())
    }

    /// Whoever has not answered a window is answered for here, and not through a question, so that
    /// it is in the same commit as the close, and delays it by nothing that could be measured.
    fn close_steps(&mut self) -> Result<(), ActError> {
        for _ in 0..MOST_CLOSES {
            if (self.holds.closes_at(&self.scene)).is_none_or(|at| at > self.scene.now.at) {
                return Ok(());
            }
            if self.holds.wait_for_the_slow(&self.scene) {
                self.announce(None);
                return Ok(());
            }
            let round = self.scene.round();
            match round.and_then(|round| Some((round.owing().next()?, round))) {
                Some((seat, round)) => {
                    let action = round.viewer(Some(seat)).timeout(&mut self.host.rng());
                    self.answer_for(seat, Actor::Timeout, action.as_ref())?;
                }
                None => self.take_step(Move::Close)?,
            }
        }
        Err(ActError::Fault("nobody is ever asked to move".to_owned()))
    }

    fn take_thought(&mut self, thought: Thought) -> Done {
        let Some((seat, by, action)) = self.bots.take(&self.scene, thought) else {
            return Ok(());
        };
        let is_late = by == Actor::Timeout && barrier::is_open(&self.scene);
        let document = &mut self.scene.document;
        match document.seats.get_mut(&seat).and_then(|it| it.person_mut()) {
            Some(person) if is_late => {
                person.late = true;
                self.edit();
            }
            Some(_) if by == Actor::Bot => {
                self.draft.rows.document |= document.note_lapse(seat, Lapse::BotPlayed);
            }
            _ => {}
        }
        let scripted = self.round().is_some_and(LiveRound::is_scripted);
        match self.answer_for(seat, by, action.as_ref()) {
            // A script may refuse an action that it listed. The next thought leaves that one out.
            Err(ActError::Illegal(_)) if scripted => Ok(()),
            answered => answered.map_err(Stop::Failed),
        }
    }

    fn answer_for(
        &mut self,
        seat: Seat,
        by: Actor,
        action: Option<&Action>,
    ) -> Result<(), ActError> {
        let none = || ActError::Fault(format!("it has no move for seat {seat}"));
        self.take_step(Move::Act {
            seat,
            action: action.ok_or_else(none)?,
            by,
            action_id: None,
        })
    }

    fn take_step(&mut self, step: Move<'_>) -> Result<(), ActError> {
        self.apply(step).map(|entry| self.log(entry, None))
    }

    fn void_unplayable(&mut self) -> Result<(), ActError> {
        if let Some(live) = &self.scene.live {
            // It stands in for a damaged round, and is not stored yet.
            if live.round().sequence_number() == 0 {
                self.draft.rows.started.push(live.stored.clone());
            }
            self.scene.document.voided = live.unreadable;
        }
        self.take_step(Move::Void)
    }

    fn carry_out(&mut self, ruling: Ruling, by: Actor) -> Result<(), ActError> {
        match ruling {
            Ruling::Forfeit(seat) => {
                let cause = match by {
                    Actor::Player => Lapse::Left,
                    _ => Lapse::Forfeited,
                };
                self.edit().note_lapse(seat, cause);
                self.answer_for(seat, by, Some(&Action::bare(Action::SURRENDER)))?;
            }
            Ruling::Dissolve(missing) => {
                self.draft.requeued = self.edit().dissolve(missing);
                if self.scene.in_play() {
                    self.take_step(Move::Void)?;
                }
                self.announce(None);
            }
        }
        Ok(())
    }

    /// Takes the rows, and says what is to be thought about and when to wake.
    fn plan(&mut self, answer: Answer<()>) -> Effects {
        let (question, chooses_at) = self.bots.plan(&self.scene);
        let duties = [
            chooses_at,
            self.holds.closes_at(&self.scene),
            self.scene.presence.changes_at,
            quick_match::absence_counts_at(&self.scene),
            locked::defaulters(&self.scene).map(|(_, end)| end.at),
            self.offers.lapse_at(),
            self.sleeps_at(),
        ];
        let latest = self.scene.now.after(self.scene.limits.idle).at;
        self.draft.wake = duties.into_iter().flatten().min().unwrap_or(latest);
        self.recovery.settled = true;
        let mut rows = std::mem::take(&mut self.draft.rows);
        if rows.document {
            rows.members = self.members.changes(&self.scene.document);
        }
        Effects {
            rows,
            question,
            ..self.effects(answer)
        }
    }

    /// All but the rows, which stay in the draft.
    fn effects(&mut self, answer: Answer<()>) -> Effects {
        Effects {
            rows: Rows::default(),
            messages: std::mem::take(&mut self.audience.messages),
            dismissed: Vec::new(),
            requeued: std::mem::take(&mut self.draft.requeued),
            question: None,
            wake: self.draft.wake,
            answer,
            incidents: std::mem::take(&mut self.draft.incidents),
        }
    }

    /// When the table goes dormant, if no player is connected and nothing is under way.
    fn sleeps_at(&self) -> Option<Moment> {
        let scene = &self.scene;
        let connected = || (scene.document.everyone()).any(|it| self.audience.has(&it.user_id));
        let under_way = || {
            self.holds.closes_at(scene).is_some()
                || Bots::have_work(scene)
                || locked::defaulters(scene).is_some()
        };
        (scene.document.awake && !connected() && !under_way())
            .then(|| scene.presence.attended.saturating_add(scene.limits.idle))
    }

    /// A player's interest keeps the table awake, or wakes it. A spectator's does not.
    fn attend(&mut self, user: &UserId) {
        if self.scene.document.has_joined(user) {
            self.scene.presence.attended = self.scene.now.at;
            if !self.scene.document.awake {
                self.edit().awake = true;
            }
        }
    }

    /// Someone for whom a bot covered at the barrier has shown that they are there.
    fn end_cover(&mut self, user: &UserId) {
        let person = self.scene.document.person_mut(user);
        if person.is_some_and(|it| std::mem::take(&mut it.late)) {
            self.edit();
        }
    }

    /// Their request for a rematch.
    fn withdraw(&mut self, user: &UserId) {
        if let Some(person) = self.scene.document.person_mut(user).filter(|it| it.ready) {
            person.unready();
            self.edit();
        }
    }

    /// For good. A round in play is void; the table's rounds can still be replayed.
    fn close(&mut self) -> Done {
        self.edit().status = TableStatus::Finished;
        if self.scene.in_play() {
            self.take_step(Move::Void)?;
        }
        let document = self.edit();
        document.seats.clear();
        document.newcomers.clear();
        document.queue.clear();
        document.pleas.clear();
        document.sheet = Sheet::default();
        (document.awake, document.closed) = (false, true);
        Ok(())
    }

    fn subscribe(&mut self, terms: Subscription) -> Answer<()> {
        self.members.check(&self.scene.document, &terms.user)?;
        if !self.audience.add(&self.scene, terms) {
            let (reason, most) = ("too_many_spectators", self.scene.limits.spectators);
            self.draft.incidents.push(Incident::Limit(reason));
            let message = format!("a table may have {most} spectators");
            return Err(ApiError::new(ErrorCode::RateLimited, message).because(reason));
        }
        (self.draft.changed, self.draft.wake) = (true, self.scene.now.at);
        self.announce(None);
        Ok(())
    }

    fn unsubscribe(&mut self, socket: SocketId, silent: bool) {
        let (scene, gone) = (&mut self.scene, self.audience.remove(socket));
        self.draft.changed |= scene.document.room.is_some();
        let Some(user) = gone.filter(|it| scene.document.has_joined(it)) else {
            return;
        };
        if silent {
            scene.presence.fell_silent(user.clone(), scene.now);
        }
        (scene.presence.attended, self.draft.changed) = (scene.now.at, true);
        if rematch::is_called(scene) && !self.audience.has(&user) {
            self.withdraw(&user);
        }
    }

    /// For time that was lost through no fault of the players'.
    fn restart_clock(&mut self) {
        (self.scene.clock, self.draft.changed) = (None, true);
        self.bank.forgive();
    }

    fn confirm(&mut self) {
        if !self.recovery.stale {
            let told = Told::of(&self.scene, self.bank, self.audience.timing.clone());
            self.recovery.confirm(told);
            self.audience.confirm();
        }
    }

    fn fail(&mut self, error: ActError) -> ApiError {
        let (refusal, pause, incident) = self.recovery.fail(&self.scene, error);
        self.draft.incidents.push(incident);
        self.abandon(pause);
        refusal
    }

    /// Drops all that has not been let out. The table wants to be loaded again after `pause`.
    fn abandon(&mut self, pause: Duration) {
        (self.recovery.stale, self.recovery.settled) = (true, false);
        self.bots = Bots::default();
        self.audience.retract(self.recovery.told.timing.clone());
        self.draft = Draft {
            incidents: std::mem::take(&mut self.draft.incidents),
            wake: self.scene.now.after(pause).at,
            ..Draft::default()
        };
    }

    fn reload(&mut self, stored: Stored) {
        let (scene, told) = (&mut self.scene, &self.recovery.told);
        (scene.document, scene.live) = (stored.document, stored.live);
        scene.document.take_up_totals(scene.live.as_ref());
        self.members = Members::new(stored.members);
        let moved = scene.live.as_ref().map(LiveRound::position) != told.position;
        let same_round =
            scene.live.as_ref().map(|it| it.stored.number) == told.position.map(|it| it.0);
        scene.shown = told.table.clone();
        // The lost time is given back, except in a window, where a new deadline would show that
        // somebody had tried to answer.
        scene.clock = told.clock.filter(|it| it.is_open_window(scene.now.at));
        self.bank = if same_round && scene.in_play() {
            told.bank
        } else {
            Bank::default()
        };
        self.bank.forgive();
        self.audience.resume(scene, moved);
        self.recovery.stale = false;
        (self.draft.changed, self.draft.wake) = (true, scene.now.at);
        if !scene.document.closed && !self.recovery.must_void(scene) {
            self.announce(None);
        }
    }
}
