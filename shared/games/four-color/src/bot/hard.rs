//! The hard bot takes the choice that a net, fitted to playouts, rates best. Playouts of its own
//! would be too few to tell close choices apart. The review has time for them, in sampled deals.

use std::cmp::Reverse;
use std::sync::LazyLock;

use paizhuo_engine::review::Weighed;
use paizhuo_engine::{Level, Rng};
use paizhuo_pieces::search::{self, Candidate, Case, Effort, NAT, Net, Playout, Search};

use super::features::{POINTS_A_NAT, UNITS, shortlist};
use super::hidden::deal;
use super::sketch::{Move, Sketch, Worth};
use super::{Action, Sight};
use crate::Face;
use crate::choices::legal;
use crate::insight::unseen;
use crate::tally::Tally;

/// How many deals the net's opinion counts for.
const TRUST: i64 = 400;
/// The least gap that a review names, in hundredths of a point.
const MATTERS: i64 = 200;

static NET: LazyLock<Net<{ UNITS / 4 }>> =
    LazyLock::new(|| Net::unpack(include_bytes!("weights.bin")));

pub(super) fn choose(view: Sight<'_>, mut actions: Vec<Action>) -> Option<Action> {
    if actions.len() == 1 || actions.first() == Some(&Action::Hu {}) {
        return Some(actions.swap_remove(0));
    }
    Some(candidates(view, actions).into_iter().next()?.action)
}

/// For the review, which has `work` for this decision.
pub(crate) fn weigh(
    view: Sight<'_>,
    played: &Action,
    work: u32,
    rng: &mut Rng,
) -> Option<Weighed<Action>> {
    let (actions, action) = (legal(view), Action::Hu {});
    let rivals = match actions.contains(&action) {
        true => vec![Candidate {
            action,
            head_start: 0,
        }],
        false => candidates(view, actions),
    };
    let plainer = [Level::Normal, Level::Easy].map(|level| super::choose(view, level, rng));
    let mut natural = Vec::from_iter(plainer.into_iter().flatten());
    natural.extend(rivals.iter().map(|rival| rival.action.clone()));
    let case = Case {
        played,
        rivals: &rivals,
        natural: &natural,
        matters: MATTERS,
    };
    let (worth, deals) = (Worth::new(view.config), 2000);
    search::weigh(
        &mut Trials::new(view, &worth),
        &case,
        Effort { work, deals },
        rng,
    )
}

/// The net's favourite is first.
fn candidates(view: Sight<'_>, actions: Vec<Action>) -> Vec<Candidate<Action>> {
    let rated = shortlist(view, actions)
        .into_iter()
        .map(|(action, features)| {
            let answer = i64::from(NET.answer(Net::BLANK, &features));
            let head_start = answer * POINTS_A_NAT * 100 * TRUST / i64::from(NAT);
            Candidate { action, head_start }
        });
    let mut rated = Vec::from_iter(rated);
    rated.sort_by_key(|candidate| Reverse(candidate.head_start));
    rated
}

struct Trials<'a> {
    view: Sight<'a>,
    open: Sketch<'a>,
    unseen: Tally,
}

impl<'a> Trials<'a> {
    fn new(view: Sight<'a>, worth: &'a Worth) -> Self {
        Self {
            view,
            open: Sketch::of_open_cards(view, worth),
            unseen: unseen(view),
        }
    }
}

impl<'a> Search for Trials<'a> {
    type Action = Action;
    type Choice = Move;
    type Deal = (Sketch<'a>, Vec<Face>);

    const DEALING: u32 = 30;

    fn choice(&mut self, action: &Action) -> Option<Move> {
        Move::of(self.view, action)
    }

    fn deal(&mut self, rng: &mut Rng) -> Self::Deal {
        deal(self.view, &self.open, self.unseen, rng)
    }

    fn play(&mut self, (sketch, stock): &Self::Deal, choice: &Move) -> Playout {
        sketch.after(&self.view.public.phase, stock, *choice)
    }
}
