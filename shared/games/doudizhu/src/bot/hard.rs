//! The hard bot's play. It takes a sure win if it finds one. Otherwise it tries the moves that the
//! policy likes in deals that fit the round so far: the policy plays on for a trick or two, and the
//! value says who would win from there. In those deals each wild is the rank that suits its hand best.

use std::cmp::Reverse;

use paizhuo_engine::Rng;
use paizhuo_engine::review::Weighed;
use paizhuo_pieces::search::{self, CERTAIN, Candidate, Case, Effort, NAT, Playout, Search};

use super::normal::Table;
use super::payoff::Payoff;
use super::{play_or_pass, sure};
use crate::model::{Guess, Outlines, POLICY, Policy, Sketch, Step, Tells};
use crate::pattern::{RANKING, Splits};
use crate::{Action, Kind, View, turn};

/// Work is counted in moves that the policy rates. The conformance suite asks for thousands of decisions.
const WORK: u32 = if cfg!(test) { 600 } else { 130_000 };
const DEALS: u32 = 500;
const MOST_TRIED: usize = 6;
/// A move that the policy likes this much less than its favourite is not tried.
const HOPELESS: i32 = 9 * NAT;
/// The head start for each nat that the policy gives a move.
const TRUST: i64 = 1000;
/// A playout ends at the first lead after so many turns, unless a seat is down to so few cards.
/// The value is too rough for that.
const TURNS: u32 = 5;
const NEARLY_OUT: u8 = 3;
/// What a review's gap must be, in percent of what the seat stands to win.
const MATTERS: i64 = 16;

/// `None` for a view that no round could make.
pub(super) fn play(view: View<'_>, table: &Table<'_>, rng: &mut Rng) -> Option<Action> {
    let mut trials = Trials::new(view, Tells::of(view)?.guess(), Payoff::TO_WIN, rng);
    let mut rated = trials.rated(table, &POLICY);
    let out = (table.going_out()).and_then(|play| play_or_pass(view, Some(play)));
    let usual = out.or(rated.first().map(|(_, action)| *action))?;
    if let Some(action) = sure::win(view, usual, sure::STUDY).or(out) {
        return Some(action);
    }
    rated.retain(|(rating, _)| *rating > -HOPELESS);
    let effort = Effort {
        work: WORK,
        deals: DEALS,
    };
    search::best_choice(&mut trials, &candidates(&rated, TRUST), effort, rng)
}

/// What a policy does with no search, and with none of the weights that are built in.
pub fn instinct(view: View<'_>, policy: &Policy, rng: &mut Rng) -> Option<Action> {
    let splits = Splits::new(RANKING);
    let guess = Tells::of(view)?.guess_by(|_| 1.0);
    let rated =
        Trials::new(view, guess, Payoff::TO_WIN, rng).rated(&Table::of(view, &splits), policy);
    Some(rated.first()?.1)
}

pub(super) fn weigh(
    view: View<'_>,
    played: Action,
    mut natural: Vec<Action>,
    work: u32,
    rng: &mut Rng,
) -> Option<Weighed<Action>> {
    let splits = Splits::new(RANKING);
    let table = Table::of(view, &splits);
    let payoff = Payoff::in_points(view.config, view.public, view.seat);
    let mut trials = Trials::new(view, Tells::of(view)?.guess(), payoff, rng);
    let step = trials.choice(&played)?;
    let mut rated = trials.rated(&table, &POLICY);
    natural.extend(rated.iter().map(|(_, action)| *action));
    if let Some(action) = sure::win(view, played, sure::GLANCE) {
        (trials.sure, rated) = (trials.choice(&action), vec![(0, action)]);
    }
    // Going out is no feat.
    if trials.start.after(&step).result().is_some() {
        natural.clear();
    }
    let case = Case {
        played: &played,
        rivals: &candidates(&rated, TRUST * payoff.plain() / Payoff::TO_WIN.plain()),
        natural: &natural,
        matters: payoff.plain() * MATTERS / 100,
    };
    let deals = DEALS;
    search::weigh(&mut trials, &case, Effort { work, deals }, rng)
}

fn candidates(rated: &[(i32, Action)], trust: i64) -> Vec<Candidate<Action>> {
    let candidate = |&(rating, action): &(i32, Action)| Candidate {
        action,
        head_start: i64::from(rating).saturating_mul(trust) / i64::from(NAT),
    };
    rated.iter().take(MOST_TRIED).map(candidate).collect()
}

struct Trials<'a> {
    view: View<'a>,
    guess: Guess,
    payoff: Payoff,
    /// Any one deal. The policy sees no more of it than the view has.
    start: Sketch,
    /// A step that is known to win, whatever the policy would make of it.
    sure: Option<Step>,
    outlines: Outlines,
    steps: Vec<Step>,
}

impl<'a> Trials<'a> {
    fn new(view: View<'a>, guess: Guess, payoff: Payoff, rng: &mut Rng) -> Self {
        let mut outlines = Outlines::default();
        Self {
            view,
            start: deal(view, &guess, &mut outlines, rng),
            guess,
            payoff,
            sure: None,
            outlines,
            steps: Vec::new(),
        }
    }

    /// The moves that good manners allow, by how much less the policy likes them than the first.
    fn rated(&mut self, table: &Table<'_>, policy: &Policy) -> Vec<(i32, Action)> {
        let plays = match self.view.public.wild.filter(|it| table.hand.get(*it) > 0) {
            None => {
                self.start.list(&mut self.outlines, &mut self.steps);
                Vec::from_iter(self.steps.iter().map(|step| step.play))
            }
            Some(_) => {
                let answers = table.planner.answers(table.hand, table.standing_pattern());
                let plays = answers.into_iter().map(|answer| Some(answer.play));
                plays.chain(table.standing.map(|_| None)).collect()
            }
        };
        let (view, mut actions, mut steps) = (self.view, Vec::new(), Vec::new());
        for action in plays.into_iter().filter_map(|it| play_or_pass(view, it)) {
            let Some(step) = self.choice(&action) else {
                continue;
            };
            let goes_out = self.start.after(&step).result().is_some();
            if goes_out || !(step.explodes() && is_partner_safe(table)) {
                actions.push(action);
                steps.push(step);
            }
        }
        let mut rated = Vec::from_iter(self.start.rate(policy, &steps).zip(actions));
        rated.sort_by_key(|(rating, _)| Reverse(*rating));
        let best = rated.first().map_or(0, |(rating, _)| *rating);
        rated.iter_mut().for_each(|(rating, _)| *rating -= best);
        rated
    }
}

/// Whether the play to beat is the partner's, and the landlord cannot go out on it next.
fn is_partner_safe(table: &Table<'_>) -> bool {
    let next = table.seat.next(table.seats);
    table.standing.is_some_and(|(by, play)| {
        let could_end = !table.is_partner(next) && table.goes_out_on(next, play.cards.total());
        table.is_partner(by) && (!could_end || table.keeps_lead(&play))
    })
}

/// The round as it could stand, with the seat on turn.
pub(super) fn deal(
    view: View<'_>,
    guess: &Guess,
    outlines: &mut Outlines,
    rng: &mut Rng,
) -> Sketch {
    let public = view.public;
    let hands = (guess.deal(rng)).map(|hand| match public.wild {
        Some(_) => outlines.resolved(hand, public.wild).hand,
        None => hand,
    });
    let spare = public.spare(public.after(public.landlord.unwrap_or_default()));
    let mut sketch = Sketch::new(hands, public.size(), spare, outlines);
    sketch.turn = public.role(view.seat);
    sketch.standing = (public.to_beat).map(|play| (public.role(play.seat), play.pattern));
    sketch
}

impl Search for Trials<'_> {
    type Action = Action;
    type Choice = Step;
    type Deal = Sketch;

    const DEALING: u32 = 10;

    fn choice(&mut self, action: &Action) -> Option<Step> {
        let (hand, wild) = (self.view.private.hand, self.view.public.wild);
        let (play, rest) = match *action {
            Action::PlayCards { cards, .. } => {
                let mut play = turn::play_of(self.view, *action)?;
                // A playout cannot tell a mixed bomb from another, so it must not beat this one with those.
                if play.pattern.kind == Kind::MixedBomb {
                    play.pattern.kind = Kind::Bomb;
                }
                (Some(play), hand.without(cards))
            }
            Action::Pass {} => (None, hand),
            _ => return None,
        };
        let rest = self.outlines.resolved(rest.counts(), wild);
        Some(Step { play, rest })
    }

    fn deal(&mut self, rng: &mut Rng) -> Sketch {
        deal(self.view, &self.guess, &mut self.outlines, rng)
    }

    fn play(&mut self, deal: &Sketch, first: &Step) -> Playout {
        let (role, mut sketch) = (deal.turn, deal.after(first));
        if self.sure == Some(*first) {
            return (self.payoff).of(&sketch, CERTAIN * i64::from(role == 0), role, 1);
        }
        let (mut turns, mut work) = (0, 3);
        let is_calm = |it: &Sketch| it.standing.is_none() && it.least_need() > NEARLY_OUT;
        while sketch.result().is_none() && (turns < TURNS || !is_calm(&sketch)) {
            sketch.list(&mut self.outlines, &mut self.steps);
            let step = match &self.steps[..] {
                [only] => Some(only),
                steps => {
                    let rated = sketch.rate(&POLICY, steps).zip(steps);
                    rated.max_by_key(|(rating, _)| *rating).map(|it| it.1)
                }
            };
            let Some(step) = step else { break };
            sketch.take(step);
            (turns, work) = (turns + 1, work + self.steps.len() as u32);
        }
        self.payoff.of(&sketch, sketch.chance(), role, work)
    }
}
