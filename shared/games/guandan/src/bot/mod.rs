//! The bots, and what a player gets of their thinking: hints, and a hand in its best combinations.

mod manners;
mod plan;
mod search;
pub(crate) mod sure;

use paizhuo_engine::review::Weighed;
use paizhuo_engine::{Level, Rng};

use self::manners::{HARD, NORMAL, Scene, Style};
use self::plan::{Lot, Plan, Planner};
use crate::{Action, Cards, Kind, Own, Phase, Rank, Reading, plays, ranking, readings, turn};

/// A play, or `None` for a pass.
type Choice = Option<(Reading, Cards)>;

/// How many plays the hard bot tries as answers, and as leads.
const TRIED: (usize, usize) = (3, 7);

fn action(choice: Choice) -> Action {
    choice.map_or(Action::Pass {}, Action::play)
}

pub(super) fn choose(view: Own<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    if level == Level::Random {
        return rng.pick(&turn::legal(view)).copied();
    }
    if view.public.phase != Phase::Play {
        return gifts(view, level).first().copied();
    }
    if let play @ Some(_) = going_out(view) {
        return Some(action(play));
    }
    let chosen = match level {
        // A beginner sees a way out only if it is two plays long.
        Level::Easy if arrange(view.private.hand, view.public.level).len() > 2 => {
            return Some(action(easy(view)));
        }
        Level::Easy => action(easy(view)),
        Level::Hard => {
            let thinker = Thinker::new(view, &HARD);
            search::best(view, &thinker, rng).unwrap_or_else(|| action(thinker.usual()))
        }
        _ => action(Thinker::new(view, &NORMAL).usual()),
    };
    Some(sure::run_home(view, chosen).unwrap_or(chosen))
}

/// For the review, which has `work` for this decision. It does not value a tribute or a return.
pub(super) fn weigh(
    view: Own<'_>,
    played: &Action,
    work: u32,
    rng: &mut Rng,
) -> Option<Weighed<Action>> {
    (view.public.phase == Phase::Play).then_some(())?;
    let thinker = Thinker::new(view, &HARD);
    let plainer = [Thinker::new(view, &NORMAL).usual(), easy(view)];
    let mut natural = Vec::from_iter(plainer.into_iter().chain(thinker.options(view)).map(action));
    // Going out is no feat.
    if matches!(played, Action::PlayCards { cards, .. } if *cards == thinker.hand) {
        natural.clear();
    }
    search::weigh(view, &thinker, (played, &natural), work, rng)
}

/// What the normal bot would do, and then the other plays: those that suit the hand first, and bombs last.
pub fn hints(view: Own<'_>) -> Vec<Action> {
    if view.public.phase != Phase::Play {
        return gifts(view, Level::Normal);
    }
    let thinker = Thinker::new(view, &NORMAL);
    let first = going_out(view).or_else(|| thinker.usual());
    let others = thinker.candidates(view).into_iter().map(Some);
    let others = others.filter(|other| *other != first);
    std::iter::once(first).chain(others).map(action).collect()
}

/// The plays that empty `hand` most cheaply, with the strongest type first.
pub fn arrange(mut hand: Cards, level: Rank) -> Vec<(Reading, Cards)> {
    let planner = Planner::new(level);
    let (mut plan, mut lots) = (planner.best(hand), Vec::new());
    plan.each(|lot| lots.push((std::cmp::Reverse((lot.kind, lot.height)), lot)));
    let take = |lot| {
        let (reading, cards) = planner.cards(hand, &plan, lot);
        hand = hand.without(cards);
        plan.remove(lot);
        (reading, cards)
    };
    ranked(lots).into_iter().map(take).collect()
}

/// Lowest key first. The library's sort would add kilobytes to the page.
fn ranked<K: Ord, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<T> {
    let mut sorted: Vec<(K, T)> = Vec::new();
    for item in items {
        sorted.insert(sorted.partition_point(|other| other.0 <= item.0), item);
    }
    sorted.into_iter().map(|(_, item)| item).collect()
}

/// The cards to pay or give back, with the easiest to spare first. The easy bot gives its lowest.
fn gifts(view: Own<'_>, level: Level) -> Vec<Action> {
    let (planner, hand) = (Planner::new(view.public.level), view.private.hand);
    ranked(turn::legal(view).into_iter().filter_map(|action| {
        let (Action::Tribute { card } | Action::GiveBack { card }) = action else {
            return None;
        };
        let rest = hand.without(Cards::from_iter([card]));
        let cost = (level > Level::Easy).then(|| planner.best(rest).cost);
        Some((
            (cost, ranking(planner.level).order.height(card.rank())),
            action,
        ))
    }))
}

pub(crate) fn going_out(view: Own<'_>) -> Choice {
    let hand = Some(view.private.hand).filter(|hand| hand.len() <= 10)?;
    let readings = readings(hand, view.public.level, view.public.standing());
    Some((*readings.first()?, hand))
}

/// It leads all of its lowest rank, and gives the lowest answer that leaves its bombs whole.
fn easy(view: Own<'_>) -> Choice {
    let (public, hand) = (view.public, view.private.hand);
    let (ranking, plays) = (
        ranking(public.level),
        plays(hand, public.level, public.standing()),
    );
    let price = |(reading, cards): &(Reading, Cards)| {
        let kind = reading.kind();
        let size = std::cmp::Reverse(if kind.explodes() { 0 } else { kind.size() });
        let height = ranking.height(reading.0);
        (
            kind.explodes().then_some(kind),
            ranking.wilds(*cards).len(),
            height,
            size,
        )
    };
    let is_sound = |(reading, cards): &(Reading, Cards)| {
        reading.kind().explodes() || cards.iter().all(|card| hand.count(card.rank()) < 4)
    };
    let is_wanted = |(reading, _): &(Reading, Cards)| match public.to_beat {
        None => reading.kind().length() == 1 && reading.kind() != Kind::FullHouse,
        Some(play) if play.seat == crate::partner(view.seat) => false,
        Some(play) => !reading.kind().explodes() || public.count(play.seat) <= 10,
    };
    plays
        .into_iter()
        .filter(is_sound)
        .filter(is_wanted)
        .min_by_key(price)
}

/// A seat on turn, with its hand planned.
struct Thinker {
    planner: Planner,
    hand: Cards,
    plan: Plan,
    scene: Scene,
}

impl Thinker {
    fn new(view: Own<'_>, style: &'static Style) -> Self {
        let (public, hand) = (view.public, view.private.hand);
        let planner = Planner::new(public.level);
        let scene = Scene {
            style,
            counts: public.counts,
            seat: view.seat,
            standing: (public.to_beat).map(|play| (play.seat, Lot::of(play.reading, public.level))),
        };
        let plan = planner.best(hand);
        Self {
            planner,
            hand,
            plan,
            scene,
        }
    }

    fn cards(&self, lot: Lot) -> (Reading, Cards) {
        self.planner.cards(self.hand, &self.plan, lot)
    }

    fn usual(&self) -> Choice {
        manners::choose(&self.plan, &self.scene).map(|lot| self.cards(lot))
    }

    /// The plan's plays that are legal now, and for an answer all others too. The cheapest are first.
    fn candidates(&self, view: Own<'_>) -> Vec<(Reading, Cards)> {
        let (level, standing) = (self.planner.level, self.scene.standing);
        let mut found = Vec::new();
        self.plan.each(|lot| {
            if standing.is_none_or(|(_, standing)| lot.beats(standing)) {
                found.push((0, self.cards(lot)));
            }
        });
        if standing.is_some() {
            for (reading, cards) in plays(self.hand, level, view.public.standing()) {
                if found.iter().all(|(_, (known, _))| *known != reading) {
                    let rest = self.planner.quick(&Vec::from(self.hand.without(cards)));
                    let waste = rest.cost + Lot::of(reading, level).cost() - self.plan.cost;
                    found.push((waste, (reading, cards)));
                }
            }
        }
        ranked(found.into_iter().map(|(waste, play)| {
            let price = waste * 2 - Lot::of(play.0, level).cost();
            ((play.0.kind().explodes(), price), play)
        }))
    }

    /// What the hard bot tries, with its usual choice first. Good manners are not up for trial.
    fn options(&self, view: Own<'_>) -> Vec<Choice> {
        let (usual, leads) = (self.usual(), self.scene.standing.is_none());
        let mut options = vec![usual];
        if leads && usual.is_some_and(|(_, cards)| cards.len() == self.scene.count(2)) {
            return options;
        }
        let mut add = |choice| {
            if !options.contains(&choice) {
                options.push(choice);
            }
        };
        if !leads {
            add(None);
        }
        if !self.scene.partner_is_ahead() {
            let candidates = self.candidates(view).into_iter();
            let (bombs, mut plain): (Vec<_>, Vec<_>) =
                candidates.partition(|it| it.0.kind().explodes());
            // Of many leads, only the weakest of each type.
            if leads && plain.len() > TRIED.1 - 2 {
                let mut seen = Vec::<Kind>::new();
                plain.retain(|(reading, _)| {
                    seen.push(reading.kind());
                    !seen[..seen.len() - 1].contains(&reading.kind())
                });
            }
            plain.truncate(if leads { TRIED.1 } else { TRIED.0 });
            let bomb = bombs.first().copied().filter(|_| !leads);
            plain
                .into_iter()
                .chain(bomb)
                .for_each(|play| add(Some(play)));
        }
        options
    }
}
