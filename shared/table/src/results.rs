//! What follows from a round's end: totals, the match's standing, and who is rated and paid.

use paizhuo_engine::{Absentee, Ending, Lapse, Outcome, Seat, Secret};
use paizhuo_progression::{Company, Finish, Played};
use paizhuo_protocol::{Liberty, SheetLine, TableStatus, UserId};

use crate::document::{Document, Person};
use crate::effects::{RoundEnd, Side, Tally};
use crate::live_round::{LiveRound, consult};

impl Document {
    /// Takes in the outcome of `live`, and readies the table for a round with the next `secret`.
    pub(crate) fn conclude(
        &mut self,
        live: &LiveRound,
        outcome: &Outcome,
        secret: Secret,
    ) -> RoundEnd {
        let absent = self.score_round(live, outcome);
        self.carry = consult(|| Ok(live.round().carry())).unwrap_or_default();
        self.secret = secret;
        if outcome.ending != Ending::Void {
            self.rounds_played = self.rounds_played.saturating_add(1);
            self.score_match(live, outcome);
        }
        self.check_finished();
        let end = RoundEnd {
            round: live.stored.clone(),
            outcome: outcome.clone(),
            sitting: self.sitting,
            goes_on: self.status == TableStatus::Playing,
            rated: self.rated(live, outcome, &absent).unwrap_or_default(),
            site: self.locked.as_ref().map(|it| it.site.clone()),
            absent,
            earners: self.earners(live, outcome),
            room: (self.room.clone())
                .filter(|_| outcome.ending != Ending::Void)
                .map(|room| (room, self.tallies(outcome))),
        };
        self.seat_newcomers();
        // A bot that took over for a forfeit has that round only.
        let keeps_autoplay = (self.locked.iter()).all(|it| it.allow.contains(&Liberty::Autoplay));
        for person in self.everyone_mut() {
            person.autoplay &= keeps_autoplay;
            person.unready();
            person.late = false;
        }
        end
    }

    /// What the sheet has just been given. Partners win together, and a leaver does not.
    pub(crate) fn tallies(&self, outcome: &Outcome) -> Vec<Tally> {
        let has_won =
            |seat| (self.teams.side_of(seat).iter()).any(|it| outcome.winners.contains(it));
        let tally = |line: &SheetLine| {
            Some(Tally {
                user: line.user_id.clone(),
                points: line.last?,
                won: has_won(line.seat) && line.lapse != Some(Lapse::Left),
            })
        };
        self.sheet.lines.iter().filter_map(tally).collect()
    }

    /// Finishes the table once its match is decided, or it has played its rounds.
    pub(crate) fn check_finished(&mut self) {
        let played = (1..=self.rounds_played).contains(&self.settings.terms.rounds);
        let is_over = played || self.match_winners().is_some() || self.everyone().next().is_none();
        if self.status == TableStatus::Playing && is_over {
            (self.status, self.paused_by) = (TableStatus::Finished, None);
            self.everyone_mut().for_each(Person::unready);
            self.decide_match();
        }
    }

    /// A side that gives up a round gives up the match.
    fn score_match(&mut self, live: &LiveRound, outcome: &Outcome) {
        let Some(contest) = &mut self.contest else {
            return;
        };
        let standing = consult(|| Ok(live.rules.as_ref().and_then(|it| it.standing(&self.carry))));
        if outcome.ending == Ending::Surrender {
            contest.standing.winners = Some(outcome.winners.clone());
        } else if let Ok(Some(standing)) = standing {
            contest.standing.scores = standing.scores;
            if standing.decided {
                self.decide_match();
            }
        }
    }

    /// Those who lead win, unless all are level.
    fn decide_match(&mut self) {
        let sides = self.sides();
        let Some(standing) = self.contest.as_mut().map(|contest| &mut contest.standing) else {
            return;
        };
        let (best, worst) = (standing.scores.iter().max(), standing.scores.iter().min());
        let leading = (sides.into_iter().zip(&standing.scores))
            .filter(|(_, score)| Some(*score) == best && best != worst);
        let mut leading: Vec<Seat> = leading.flat_map(|(side, _)| side).collect();
        leading.sort();
        standing.winners.get_or_insert(leading);
    }

    fn match_winners(&self) -> Option<&Vec<Seat>> {
        self.contest.as_ref()?.standing.winners.as_ref()
    }

    /// A match is rated once, at its end. A side that has left or forfeited comes last, however its bots did.
    fn rated(&self, live: &LiveRound, outcome: &Outcome, absent: &[Absentee]) -> Option<Vec<Side>> {
        let seats = live.round().seats();
        let counts = self.pairing.is_some() || self.is_on_ladder();
        if !counts || seats < 2 || outcome.ending == Ending::Void {
            return None;
        }
        let side = |(place, seats): (usize, Vec<Seat>)| {
            let user = |seat: Seat| match &self.contest {
                Some(contest) => contest.players.get(seat.index())?.clone(),
                None => Some(live.stored.players.get(seat.index())?.clone()?.user_id),
            };
            let scores = seats.iter().filter_map(|it| outcome.scores.get(it.index()));
            let mut score = scores.fold(0, |sum, score| score.saturating_add(sum));
            if let Some(contest) = &self.contest {
                self.match_winners()?;
                if outcome.ending == Ending::Played {
                    score = *contest.standing.scores.get(place)?;
                }
            }
            let plays = |seat| Lapse::of(absent, seat) != Some(Lapse::Forfeited);
            let stays = self
                .people()
                .any(|(seat, _)| seats.contains(&seat) && plays(seat));
            if outcome.ending == Ending::Played && !stays {
                // A site's table notes each as they leave, and the first is last of all.
                let left = |it: &Absentee| it.cause == Lapse::Left && seats.contains(&it.seat);
                let order = absent
                    .iter()
                    .rposition(left)
                    .filter(|_| self.is_on_ladder());
                score = i64::MIN + order.unwrap_or(0) as i64;
            }
            let players = seats.iter().map(|&seat| Some((seat, user(seat)?)));
            let players = players.collect::<Option<_>>()?;
            Some(Side { players, score })
        };
        let sides = self.teams.sides(seats).into_iter();
        sides.enumerate().map(side).collect()
    }

    /// Those who were dealt in and have not left. A program is no company, and earns nothing.
    /// Partners win together, and the round that ends a match counts as the match does.
    fn earners(&self, live: &LiveRound, outcome: &Outcome) -> Vec<(UserId, Played)> {
        let is_program = |seat| self.people().any(|(at, it)| at == seat && it.program);
        let people = Seat::all(u8::MAX)
            .zip(&live.stored.players)
            .filter(|(seat, _)| !is_program(*seat))
            .filter_map(|(seat, player)| Some((seat, &player.as_ref()?.user_id)));
        let people: Vec<_> = people.collect();
        let winners = self.match_winners().unwrap_or(&outcome.winners);
        let result = Outcome {
            winners: (winners.iter().flat_map(|it| self.teams.side_of(*it))).collect(),
            ..outcome.clone()
        };
        let earner = |&(seat, user): &(Seat, &UserId)| {
            let played = Played {
                commitment: live.stored.opening.secret.commitment(),
                company: match people.len() {
                    1 => Company::Bots,
                    _ => Company::People,
                },
                finish: Finish::of(&result, seat)?,
                actions: live.round().sequence_number(),
            };
            (self.seat_of(user) == Some(seat)).then(|| (user.clone(), played))
        };
        people.iter().filter_map(earner).collect()
    }
}
