//! What must hold after every input, whatever it was and whatever became of its commit.

use std::sync::Arc;

use paizhuo_engine::{Action, Actor, Ending, Entry, Seat, Step};
use paizhuo_protocol::{ErrorCode, SheetLine, Table, TableStatus, UserId};
use paizhuo_table::{Document, Effects, GONE, Input, Person, Request};

use crate::rig::Rig;

/// How things stood before an input.
pub(crate) struct Before {
    document: Document,
    shown: Arc<Table>,
    /// For each round, the length of its log.
    logs: Vec<usize>,
    ends: usize,
    /// When the open step could first be timed out, as everyone had been told.
    earliest_timeout: Option<u64>,
    /// Set for a seat's answer in a window of which nobody else may learn.
    sealed: Option<Seat>,
    /// Set for an action with an id.
    named: Option<(UserId, String)>,
    /// Whether the input may take a person's seat from them.
    unseats: bool,
    /// Whether it makes one user another.
    hands_over: bool,
}

impl Before {
    pub(crate) fn of(rig: &mut Rig, input: &Input) -> Self {
        let (document, was_stale) = (rig.store.document.clone(), rig.table.is_stale());
        let acting = match input {
            Input::Act { user, request, .. } => Some((user, request)),
            _ => None,
        };
        let viewer = acting.map_or(&document.owner, |(user, _)| user);
        let state = (!was_stale).then(|| rig.table.state(viewer).ok()).flatten();
        let timer = rig.store.rounds.last().filter(|_| state.is_some());
        let timer = timer.and_then(|logged| logged.round.timer());
        let window = state.as_ref().and_then(|state| state.window.as_ref());
        // The answer of the seat that is always asked, or of one that holds the window, is public.
        let in_private = |seat: &Seat| {
            let stood_in = (rig.shown().players.iter()).any(|it| it.seat == *seat && it.stand_in);
            timer.is_some_and(|timer| timer.lead.is_some_and(|lead| lead != *seat))
                && window.is_some_and(|window| !window.held_by.contains(seat))
                && !stood_in
        };
        let answers = acting.is_some_and(|(_, it)| matches!(&*it.action_type, "pass" | "claim"));
        let request = match input {
            Input::Request(_, request) => Some(&**request),
            _ => None,
        };
        let hands_over = matches!(
            request,
            Some(Request::HandOver(_) | Request::AnswerClaim(..) | Request::TakeBack)
        );
        Self {
            shown: rig.table.shown().clone(),
            logs: rig.store.rounds.iter().map(|it| it.entries.len()).collect(),
            ends: rig.store.ends.len(),
            earliest_timeout: (window.map(|it| it.beat_ends))
                .or(state.as_ref().and_then(|it| it.deadline)),
            sealed: (state.as_ref().and_then(|it| it.seat)).filter(|it| answers && in_private(it)),
            named: acting.and_then(|(user, it)| Some((user.clone(), it.action_id.clone()?))),
            unseats: hands_over
                || matches!(input, Input::Deleted(_) | Input::Close | Input::Expire)
                || matches!(
                    request,
                    Some(
                        Request::Leave
                            | Request::Remove(_)
                            | Request::ChangeRule(..)
                            | Request::GiveSeat(..)
                            | Request::Expel
                    )
                ),
            hands_over,
            document,
        }
    }

    pub(crate) fn check(&self, rig: &Rig, effects: &Effects) {
        let logs = rig.store.rounds.iter().zip(self.logs.iter().chain([&0]));
        let new: Vec<&Entry> = logs.flat_map(|(it, old)| &it.entries[*old..]).collect();
        self.answers_are_true(rig, effects, &new);
        self.time_is_fair(rig, &new);
        self.sealed_answers_show_nothing(rig, effects, &new);
        self.deals_are_committed_to(rig);
        self.a_round_counts_once(rig, &new);
        self.seats_belong_to_users(rig);
        self.totals_belong_to_people(rig);
        self.nobody_is_dealt_in_unasked(rig);
        clients_know_what_is_stored(rig);
    }

    /// An action that succeeds is in the log, and one that is refused is not.
    fn answers_are_true(&self, rig: &Rig, effects: &Effects, new: &[&Entry]) {
        match &effects.answer {
            Ok(()) => {
                let stored = |named| rig.store.named.contains_key(named);
                assert!(self.named.iter().all(stored), "acknowledged and not stored");
            }
            Err(error) if error.code == ErrorCode::Unavailable => {}
            Err(error) => assert!(
                new.iter().all(|entry| entry.by != Actor::Player),
                "refused with {error} and stored"
            ),
        }
    }

    /// Nobody is timed out before the moment that was announced, and nothing is played in a pause.
    fn time_is_fair(&self, rig: &Rig, new: &[&Entry]) {
        let ends_round =
            |entry: &Entry| [Action::SURRENDER, Action::VOID].contains(&&*entry.action_type);
        for entry in new.iter().filter(|entry| !ends_round(entry)) {
            let paused = self.document.paused_by.and(rig.store.document.paused_by);
            assert!(paused.is_none(), "{entry:?} was played in a pause");
            let due = self.earliest_timeout.is_some_and(|at| at <= rig.now.time);
            assert!(entry.by != Actor::Timeout || due, "{entry:?} came early");
        }
    }

    fn sealed_answers_show_nothing(&self, rig: &Rig, effects: &Effects, new: &[&Entry]) {
        if let (Some(seat), [_] | []) = (self.sealed, new) {
            for socket in effects.messages.iter().flat_map(|message| &message.to) {
                assert_eq!(
                    rig.clients[socket].seat,
                    Some(seat),
                    "a sealed answer was seen"
                );
            }
        }
    }

    /// A round is dealt from the secret whose digest had been published, and no secret serves twice.
    fn deals_are_committed_to(&self, rig: &Rig) {
        if let Some(logged) = rig.store.rounds.get(self.logs.len()) {
            let commitment = logged.stored.opening.secret.commitment();
            assert_eq!(
                commitment, self.shown.commitment,
                "another secret was dealt"
            );
            let openings = rig.store.rounds.iter().map(|it| &it.stored.opening);
            let uses = openings.filter(|it| it.secret.commitment() == commitment);
            assert_eq!(uses.count(), 1, "a secret was used again");
        }
    }

    /// Its last action, its end and the totals are one commit. A match is rated as it ends, and only then.
    fn a_round_counts_once(&self, rig: &Rig, new: &[&Entry]) {
        let (ends, document) = (&rig.store.ends[self.ends..], &rig.store.document);
        let outcomes = new.iter().filter_map(|entry| entry.outcome.as_ref());
        assert!(
            outcomes.eq(ends.iter().map(|end| &end.outcome)),
            "an end is missing"
        );
        let Some(end) = ends.first().filter(|_| !document.closed) else {
            return;
        };
        let counts = end.outcome.ending != Ending::Void;
        let played = self.document.rounds_played + u32::from(counts);
        assert_eq!(document.rounds_played, played, "rounds played");
        assert!(
            counts || end.earners.is_empty() && end.rated.is_empty(),
            "a void round paid"
        );
        assert!(
            end.rated.is_empty() || document.pairing.is_some() || document.is_on_ladder(),
            "friends were rated"
        );
        assert!(
            end.rated.is_empty() || self.document.is_rated() || document.is_on_ladder(),
            "a round was rated unawares"
        );
        if let Some(contest) = &document.contest {
            let over = contest.standing.winners.is_some();
            assert_eq!(
                over,
                document.status == TableStatus::Finished,
                "the match's end"
            );
            assert_eq!(
                !end.rated.is_empty(),
                over && (document.is_rated() || document.is_on_ladder()),
                "the match's rating"
            );
        }
    }

    /// A person's total moves only by a round that they were dealt, and never up if they left it.
    /// Nothing is lost from the sheet before the next sitting's deal, and a seat shows its holder's line.
    fn totals_belong_to_people(&self, rig: &Rig) {
        let (before, now) = (&self.document, &rig.store.document);
        let ends = &rig.store.ends[self.ends..];
        if now.closed {
            return;
        }
        let kept = if now.sitting == before.sitting {
            &before.sheet.lines[..]
        } else {
            &[]
        };
        let sum = |lines: &[SheetLine]| lines.iter().map(|it| it.total).sum::<i64>();
        let won: i64 = ends.iter().flat_map(|end| &end.outcome.scores).sum();
        assert_eq!(sum(&now.sheet.lines), sum(kept) + won, "totals");
        let total = |lines: &[SheetLine], user: Option<&UserId>, seat| {
            (lines.iter().find(|it| it.is_of(user, seat))).map_or(0, |it| it.total)
        };
        for line in now
            .sheet
            .lines
            .iter()
            .filter(|it| it.user_id.is_some() && !self.hands_over)
        {
            let user = line.user_id.as_ref();
            let gain = line.total - total(kept, user, line.seat);
            let Some(end) = ends.first() else {
                assert_eq!(gain, 0, "a total moved with no round");
                continue;
            };
            let dealt = end
                .round
                .players
                .get(line.seat.index())
                .and_then(Option::as_ref);
            let was_there = before.people().any(|(_, it)| Some(&it.user_id) == user);
            let played = was_there || dealt.map(|it| &it.user_id) == user;
            assert!(gain == 0 || played, "paid for another's round");
            assert!(gain <= 0 || was_there, "a leaver won");
        }
        for (seat, occupant) in now
            .seats
            .iter()
            .filter(|_| now.status != TableStatus::Waiting)
        {
            let user = occupant.person().map(|it| &it.user_id);
            assert_eq!(
                occupant.score,
                total(&now.sheet.lines, user, *seat),
                "a seat's total"
            );
        }
        let mut names = Vec::from_iter(now.everyone().map(|it| &it.nickname));
        names.retain(|name| *name != GONE);
        assert!(
            names
                .iter()
                .enumerate()
                .all(|(at, it)| !names[..at].contains(it)),
            "a shared name"
        );
        assert!(
            now.removed.iter().all(|it| !now.has_joined(it)),
            "back after removal"
        );
    }

    /// A sitting never begins with a leaver's bot, nor a rated rematch with somebody who is offline.
    fn nobody_is_dealt_in_unasked(&self, rig: &Rig) {
        let document = &rig.store.document;
        assert!(
            !document.is_rated() || document.everyone().all(|it| !it.autoplay),
            "rated autoplay"
        );
        if document.sitting == self.document.sitting {
            return;
        }
        assert!(
            document.seats.values().all(|it| !it.covers)
                || document.locked.is_some() && document.status == TableStatus::Finished,
            "a bot game unasked"
        );
        for (_, person) in document
            .people()
            .filter(|_| document.is_rated() && !self.logs.is_empty())
        {
            let is_there = rig.clients.values().any(|it| it.user == person.user_id);
            assert!(is_there, "dealt in while away");
        }
    }

    fn seats_belong_to_users(&self, rig: &Rig) {
        let (document, members) = (&rig.store.document, &rig.store.members);
        let has_rotated = document.rotates && rig.store.ends.len() > self.ends;
        let kept = |it: &Person| document.has_joined(&it.user_id);
        assert!(
            self.unseats || has_rotated || self.document.everyone().all(kept),
            "a seat was lost"
        );
        let seated = members.iter().filter(|(_, seated)| **seated);
        let mut joined = Vec::from_iter(document.everyone().map(|person| &person.user_id));
        joined.sort();
        assert!(
            seated.map(|(user, _)| user).eq(joined),
            "the members are not the people"
        );
    }
}

/// Nobody learns of anything before it is stored. Unless a commit is in doubt, everybody knows all
/// of it that they may: their events fold into their view of the stored log.
fn clients_know_what_is_stored(rig: &Rig) {
    let (document, last) = (&rig.store.document, rig.store.rounds.last());
    let step = last.map_or(Step(0), |it| {
        Step(it.stored.first_step.0 + it.round.step().0)
    });
    for client in rig.clients.values() {
        assert!(client.step <= step, "told before it was stored");
        let Some(table) = client.table.as_ref().filter(|_| !rig.table.is_stale()) else {
            continue;
        };
        assert_eq!(table, rig.shown(), "a client's table is out of date");
        let lasting = |it: &Table| {
            let seats = it
                .players
                .iter()
                .map(|it| (it.seat, it.user_id.clone(), it.score, it.ready));
            (
                it.status,
                it.rounds_played,
                it.paused_by,
                it.commitment,
                Vec::from_iter(seats),
            )
        };
        assert_eq!(
            lasting(table),
            lasting(&document.unattended()),
            "told before it was stored"
        );
        assert_eq!(
            (client.seat, client.step),
            (document.seat_of(&client.user), step)
        );
        if let Some((view, logged)) = client.view.as_ref().zip(last) {
            assert_eq!(
                view.view(),
                logged.round.view(client.seat),
                "told before it was stored"
            );
        }
    }
}
