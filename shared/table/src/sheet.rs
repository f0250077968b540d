//! Totals belong to people, and not to seats: each round goes to whoever played it.

use paizhuo_engine::{Absentee, Ending, Lapse, Outcome, Seat};
use paizhuo_protocol::{Sheet, SheetLine, TableStatus, UserId};

use crate::document::{Document, Holder};
use crate::live_round::{LiveRound, Participant};

/// Adds a round to a sheet. Leaving escapes no loss, and what a bot then wins is the bot's.
pub fn enter_round(
    sheet: &mut Sheet,
    players: &[Option<Participant>],
    outcome: &Outcome,
    absent: &[Absentee],
) {
    for line in &mut sheet.lines {
        (line.last, line.lapse) = (None, None);
    }
    if outcome.ending == Ending::Void {
        return;
    }
    sheet.rounds = sheet.rounds.saturating_add(1);
    for ((seat, player), &points) in Seat::all(u8::MAX).zip(players).zip(&outcome.scores) {
        let lapse = Lapse::of(absent, seat);
        let won_by_bot = lapse == Some(Lapse::Left) && points > 0;
        let own = if won_by_bot { 0 } else { points };
        credit(sheet, seat, player.as_ref(), own).lapse = lapse;
        if won_by_bot {
            credit(sheet, seat, None, points);
        }
    }
}

fn credit<'a>(
    sheet: &'a mut Sheet,
    seat: Seat,
    player: Option<&Participant>,
    points: i64,
) -> &'a mut SheetLine {
    let user = player.map(|it| &it.user_id);
    let known = sheet.lines.iter().position(|line| line.is_of(user, seat));
    let place = known.unwrap_or(sheet.lines.len());
    let before = known.map_or(0, |place| sheet.lines.remove(place).total);
    let line = SheetLine {
        user_id: user.cloned(),
        nickname: player.map(|it| it.nickname.clone()).unwrap_or_default(),
        seat,
        total: before.saturating_add(points),
        last: Some(points),
        lapse: None,
    };
    sheet.lines.insert(place, line);
    &mut sheet.lines[place]
}

impl Document {
    /// Notes that the person who was dealt this seat does not play all of the round. True if that is news.
    pub(crate) fn note_lapse(&mut self, seat: Seat, cause: Lapse) -> bool {
        let is_news = Lapse::of(&self.absent, seat) < Some(cause);
        if is_news {
            self.absent.retain(|it| it.seat != seat);
            self.absent.push(Absentee { seat, cause });
        }
        is_news
    }

    /// For one who goes in mid-round: until it ends, a line with a lapse and no points keeps their name.
    pub(crate) fn keep_line(&mut self, seat: Seat) {
        let Some(player) = self.participants().get(seat.index()).cloned().flatten() else {
            return;
        };
        let mut lines = self.sheet.lines.iter();
        if !lines.any(|it| it.is_of(Some(&player.user_id), seat)) {
            let line = credit(&mut self.sheet, seat, Some(&player), 0);
            (line.last, line.lapse) = (None, Some(Lapse::Left));
        }
    }

    /// For the end of `live`. Returns who did not play all of it.
    pub(crate) fn score_round(&mut self, live: &LiveRound, outcome: &Outcome) -> Vec<Absentee> {
        let mut players = self.participants();
        for ((seat, now), dealt) in (Seat::all(u8::MAX).zip(&mut players)).zip(&live.stored.players)
        {
            if now.is_none() && dealt.is_some() {
                now.clone_from(dealt);
                self.note_lapse(seat, Lapse::Left);
            }
        }
        let absent = std::mem::take(&mut self.absent);
        (self.sheet.lines).retain(|it| it.last.is_some() || it.lapse.is_none());
        enter_round(&mut self.sheet, &players, outcome, &absent);
        self.show_totals();
        absent
    }

    /// Gives each seat its holder's total, which is 0 until a sitting has begun.
    pub(crate) fn show_totals(&mut self) {
        let begun = self.status != TableStatus::Waiting;
        for (&seat, occupant) in &mut self.seats {
            let user = occupant.person().map(|it| &it.user_id);
            let line = self.sheet.lines.iter().find(|line| line.is_of(user, seat));
            occupant.score = line.filter(|_| begun).map_or(0, |line| line.total);
        }
    }

    /// A guest's line becomes an account's, or is added to the one that it has.
    pub(crate) fn hand_over_line(&mut self, from: &UserId, to: &Participant) {
        let lines = &mut self.sheet.lines;
        let place = |user| {
            lines
                .iter()
                .position(|it| it.user_id.as_ref() == Some(user))
        };
        let (Some(guest), own) = (place(from), place(&to.user_id)) else {
            return;
        };
        let other = own.map(|own| (lines[own].total, lines[own].last));
        let line = &mut lines[guest];
        (line.user_id, line.nickname) = (Some(to.user_id.clone()), to.nickname.clone());
        if let Some((own, (total, last))) = own.filter(|own| *own != guest).zip(other) {
            line.total = line.total.saturating_add(total);
            line.last = line
                .last
                .into_iter()
                .chain(last)
                .reduce(i64::saturating_add);
            lines.remove(own);
        }
    }

    /// A table that was stored without a sheet has its totals in its seats.
    pub(crate) fn take_up_totals(&mut self, live: Option<&LiveRound>) {
        if !self.sheet.is_empty() || self.rounds_played == 0 {
            return;
        }
        let outcome = live.and_then(|live| live.round().outcome());
        let outcome = outcome.filter(|it| it.ending != Ending::Void);
        self.sheet.rounds = self.rounds_played;
        for (&seat, occupant) in &self.seats {
            let player = match &occupant.holder {
                Holder::Person(person) => Some(person.participant()),
                Holder::Bot(_) => None,
            };
            credit(&mut self.sheet, seat, player.as_ref(), occupant.score).last =
                outcome.and_then(|it| it.scores.get(seat.index()).copied());
        }
    }
}
