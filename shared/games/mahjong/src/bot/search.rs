//! The search of the review, and of the hard bot near the end of the wall: it plays a few choices
//! out in deals that fit the voids, melds and discards.

use paizhuo_engine::review::Weighed;
use paizhuo_engine::{Level, Rng};
use paizhuo_pieces::search::{self, Candidate, Case, Effort, Playout, Search};

use super::outlook::Outlook;
use super::sketch::Sketch;
use super::{choose, opening};
use crate::choices::{holding, legal};
use crate::tiles::{HAND, Tile};
use crate::{Action, Phase, Sight, unseen};

/// The hard bot searches once the wall has no more tiles than this.
const LATE: u8 = 8;
const DEALS: u32 = if cfg!(test) { 12 } else { 72 };
const MOST_TRIED: usize = 3;
/// A choice that the outlook thinks so many points worse than its best is not tried.
const HOPELESS: f32 = 0.6;
/// How many deals the outlook's own opinion counts for.
const TRUST: f32 = 40.0;
/// The least gap that a review names, in hundredths of a point.
const MATTERS: i64 = 50;

/// `None` while the wall is long.
pub(super) fn late_choice(view: Sight<'_>, outlook: &Outlook<'_>, rng: &mut Rng) -> Option<Action> {
    let mut trials = Trials::new(view).filter(|_| view.public.stock <= LATE)?;
    let rated = rated(view, outlook);
    let effort = Effort {
        work: u32::MAX,
        deals: DEALS,
    };
    search::best_choice(
        &mut trials,
        &candidates(&rated, rated.first()?.0 - HOPELESS),
        effort,
        rng,
    )
}

/// For the review, which has `work` for this decision. It does not value an exchange.
pub(crate) fn weigh(
    view: Sight<'_>,
    played: &Action,
    work: u32,
    rng: &mut Rng,
) -> Option<Weighed<Action>> {
    let mut trials = Trials::new(view)?;
    let rated = rated(view, &Outlook::new(view, Level::Hard));
    let own = rated.iter().find(|(_, action)| action == played)?.0;
    let plainer = [Level::Normal, Level::Easy].map(|level| choose(view, level, rng));
    let mut natural = Vec::from_iter(plainer.into_iter().flatten());
    natural.extend(rated.iter().map(|(_, action)| action.clone()));
    // A playout plans no big hand, so it is believed only where the outlook agrees.
    let is_worse = |action: &Action| rated.iter().any(|it| it.1 == *action && it.0 < own);
    natural.retain(|action| is_worse(action) && *played != Action::Hu {});
    let case = Case {
        played,
        rivals: &candidates(&rated, own),
        natural: &natural,
        matters: MATTERS,
    };
    search::weigh(&mut trials, &case, Effort { work, deals: 600 }, rng)
}

/// Every choice, with the best by the hard bot's outlook first.
fn rated(view: Sight<'_>, outlook: &Outlook<'_>) -> Vec<(f32, Action)> {
    let worth = |action: &Action| match action {
        Action::Hu {} => 100.0,
        Action::Void { .. } => -opening::loss(holding(view), action),
        _ => outlook.worth_of(action),
    };
    let mut rated = Vec::from_iter(legal(view).into_iter().map(|it| (worth(&it), it)));
    rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    rated
}

fn candidates(rated: &[(f32, Action)], least: f32) -> Vec<Candidate<Action>> {
    let candidate = |(worth, action): &(f32, Action)| Candidate {
        action: action.clone(),
        head_start: (100.0 * TRUST * worth) as i64,
    };
    let hopeful = rated.iter().filter(|(worth, _)| *worth >= least);
    hopeful.take(MOST_TRIED).map(candidate).collect()
}

struct Trials<'a> {
    view: Sight<'a>,
    unseen: Vec<Tile>,
}

impl<'a> Trials<'a> {
    /// `None` in the exchange, and for a view that no round could make.
    fn new(view: Sight<'a>) -> Option<Self> {
        let (public, unseen) = (view.public, unseen(view).tiles());
        let is_on_turn = |seat| match public.phase {
            Phase::Void => seat == public.dealer,
            phase => phase.turn() == Some(seat),
        };
        let mut hidden = usize::from(public.stock);
        for (seat, player) in public.seats().zip(&public.players) {
            let concealed = usize::from(player.concealed);
            let size = HAND + usize::from(is_on_turn(seat));
            (concealed + 3 * player.melds.len() == size).then_some(())?;
            hidden += if seat == view.seat { 0 } else { concealed };
        }
        let is_sound = hidden == unseen.len()
            && public.seat_count() == view.config.house_rules.seats
            && usize::from(public.player(view.seat)?.concealed) == view.private.hand.len()
            && public.player(public.dealer).is_some()
            && public
                .phase
                .offer()
                .is_none_or(|it| public.is_in(it.source));
        (is_sound && public.phase != Phase::Exchange).then_some(Self { view, unseen })
    }
}

impl<'a> Search for Trials<'a> {
    type Action = Action;
    type Choice = Action;
    type Deal = Sketch<'a>;

    /// Work is counted in turns.
    const DEALING: u32 = 25;

    fn choice(&mut self, action: &Action) -> Option<Action> {
        Some(action.clone())
    }

    fn deal(&mut self, rng: &mut Rng) -> Sketch<'a> {
        Sketch::dealt(self.view, self.unseen.clone(), rng)
    }

    fn play(&mut self, deal: &Sketch<'a>, choice: &Action) -> Playout {
        deal.clone().play_out(self.view, choice)
    }
}
