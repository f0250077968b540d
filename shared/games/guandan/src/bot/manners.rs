//! How a seat plays its plan as one of a pair. This is the normal bot, and the hard one before it searches.

use paizhuo_engine::Seat;

use super::plan::{Lot, Plan, alike_cost};
use crate::{Kind, SEATS, partner, team};

/// A play that costs more than this will not win a trick.
const BEATABLE: i16 = 25;
/// The height of the highest play that is slipped in over a partner's.
const LOW: u8 = 9;
/// A partner with so few cards is left its tricks.
const NEARLY_OUT: u8 = 7;

/// The weights of a bot's judgement, in the units of [`Lot::cost`] unless they count cards.
pub(super) struct Style {
    /// A play that costs more than this needs a lead to be shed.
    weak: i16,
    /// With no bomb and only so many weak plays, it leads its strong ones first.
    last_weak: i16,
    /// An opponent with so few cards is answered at any price, and with so few is bombed.
    answers_at: u8,
    bombs_at: u8,
    /// What it will lose by splitting a group to follow, while there is no danger.
    affordable: i16,
    /// Each step of height counts this much against an answer.
    height: i16,
    /// How many more weak plays than bombs it may have and still bomb for the lead, in tenths:
    /// the base, and what it adds while its partner has yet to answer.
    daring: (i16, i16),
    /// For a lead: each card of it, being a single, being a full house, and holding a play of its
    /// type that would win the trick back.
    card: i16,
    single: i16,
    full_house: i16,
    recapture: i16,
    /// For a lead of as many cards as an opponent has left.
    risk: i16,
}

pub(super) const NORMAL: Style = Style {
    weak: BEATABLE,
    last_weak: 1,
    answers_at: 7,
    bombs_at: 7,
    affordable: 70,
    height: 12,
    daring: (5, 0),
    card: 5,
    single: 0,
    full_house: 0,
    recapture: 0,
    risk: -50,
};

/// Found by self-play. It leads long plays, saves its singles for other seats' tricks, and leaves
/// more to its partner.
pub(super) const HARD: Style = Style {
    weak: 0,
    last_weak: 0,
    answers_at: 8,
    bombs_at: 11,
    affordable: 60,
    height: 8,
    daring: (0, -17),
    card: 14,
    single: -70,
    full_house: -20,
    recapture: 20,
    risk: -85,
};

/// What everyone can see of the table, and the style of the seat on turn.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub(super) style: &'static Style,
    pub(super) counts: [u8; 4],
    pub(super) seat: Seat,
    pub(super) standing: Option<(Seat, Lot)>,
}

impl Scene {
    /// That of the seat so many places on: 1 and 3 are the opponents, and 2 the partner.
    pub(super) fn count(&self, places: u8) -> u8 {
        self.counts[self.seat.after(places, SEATS).index()]
    }

    pub(super) fn partner_is_ahead(&self) -> bool {
        self.standing
            .is_some_and(|(seat, _)| team(seat) == team(self.seat))
    }

    /// Whether the next seat could go out on a single or a pair such as this.
    fn next_could_finish(&self, lot: Lot) -> bool {
        lot.kind <= Kind::Pair && self.count(1) == lot.kind.size()
    }
}

/// How far a plan is from the end.
#[derive(Default)]
struct Outlook {
    plays: u8,
    weak: i16,
    bombs: i16,
    /// A bit for each type of which it has a play that would win a trick.
    commands: u16,
}

impl Outlook {
    fn of(plan: &Plan, style: &Style) -> Self {
        let mut outlook = Self::default();
        plan.each(|lot| {
            outlook.plays += 1;
            outlook.weak += i16::from(lot.cost() > style.weak);
            outlook.bombs += i16::from(lot.kind.explodes());
            outlook.commands |= u16::from(lot.cost() <= BEATABLE) << lot.kind as u8;
        });
        outlook
    }
}

/// `None` is a pass.
pub(super) fn choose(plan: &Plan, scene: &Scene) -> Option<Lot> {
    let Some((maker, standing)) = scene.standing else {
        return lead(plan, scene);
    };
    let style = scene.style;
    let finishes = |lot: &Lot| lot.kind.size() == scene.count(0);
    if scene.partner_is_ahead() {
        let blocks = scene.next_could_finish(standing) && standing.cost() > BEATABLE;
        let slips_in =
            |lot: &Lot| lot.kind <= Kind::Pair && lot.height <= LOW && scene.count(2) > NEARLY_OUT;
        let answer = answer(
            plan,
            style,
            standing,
            if blocks { i16::MAX } else { 0 },
            blocks,
        );
        let answer = answer.filter(|lot| blocks || finishes(lot) || slips_in(lot));
        return answer.or_else(|| bomb(plan, standing).filter(finishes));
    }
    // If the maker is out, its partner stands to lead.
    let held = |seat: Seat| scene.counts[seat.index() % 4];
    let threat = if held(maker) > 0 {
        held(maker)
    } else {
        held(partner(maker))
    };
    let price = if threat <= style.answers_at {
        i16::MAX
    } else {
        style.affordable
    };
    let size = standing.kind.size();
    let high = size <= 2 && (scene.count(1) == size || scene.count(3) == size);
    answer(plan, style, standing, price, high).or_else(|| {
        let (bomb, outlook) = (bomb(plan, standing)?, Outlook::of(plan, style));
        let is_their_best = standing.cost() <= BEATABLE && !standing.kind.explodes();
        let is_backed = maker == scene.seat.after(3, SEATS) && scene.count(2) > 0;
        let daring = style.daring.0 + style.daring.1 * i16::from(is_backed);
        let runs_home = 10 * (outlook.weak - outlook.bombs - i16::from(is_their_best)) <= daring;
        (threat <= style.bombs_at || runs_home).then_some(bomb)
    })
}

/// The weakest play first, unless the end is near for somebody.
fn lead(plan: &Plan, scene: &Scene) -> Option<Lot> {
    let style = scene.style;
    let outlook = Outlook::of(plan, style);
    let cashes_in = outlook.weak <= style.last_weak && outlook.bombs == 0;
    let mut best = None;
    let mut consider = |lot: Lot| {
        let size = lot.kind.size();
        let threatened = scene.count(1) == size || scene.count(3) == size;
        let feeds = scene.count(2) == size && !scene.next_could_finish(lot);
        let urge = match size {
            _ if lot.kind.explodes() => -2000 + lot.cost(),
            _ if cashes_in && lot.cost() <= style.weak => 500 + lot.cost(),
            1 | 2 if feeds && lot.cost() > style.weak => 200 + lot.cost(),
            1 | 2 if threatened => -300 - lot.cost(),
            _ => {
                let is_covered = outlook.commands >> lot.kind as u8 & 1 == 1;
                let weights = [
                    (feeds, 50),
                    (threatened, style.risk),
                    (lot.kind == Kind::Single, style.single),
                    (lot.kind == Kind::FullHouse, style.full_house),
                    (is_covered && lot.cost() > BEATABLE, style.recapture),
                ];
                let weighed = weights
                    .iter()
                    .map(|(holds, weight)| i16::from(*holds) * weight);
                lot.cost() + style.card * i16::from(size) + weighed.sum::<i16>()
            }
        };
        if best.is_none_or(|(most, _)| urge > most) {
            best = Some((urge, lot));
        }
    };
    plan.each(&mut consider);
    // A partner's last card or two are worth splitting a group for.
    let wanted = scene.count(2);
    if (1..=2).contains(&wanted) && outlook.plays > 2 {
        let lowest = (0..=LOW.into()).find(|it| (wanted..4).contains(&plan.alike[*it]));
        lowest
            .into_iter()
            .for_each(|height| consider(Lot::alike(wanted, height)));
    }
    best.map(|(_, lot)| lot)
}

/// The cheapest play of the same type, or the `highest`, that wastes at most `price` of the plan.
fn answer(plan: &Plan, style: &Style, standing: Lot, price: i16, highest: bool) -> Option<Lot> {
    let width = match standing.kind {
        Kind::Single | Kind::Pair | Kind::Triple => standing.kind.size(),
        Kind::FullHouse => 3,
        kind => {
            let runs = plan.runs.iter().flatten().copied();
            let higher =
                runs.filter(|run| run.kind == kind && !kind.explodes() && run.beats(standing));
            return higher.min_by_key(|run| run.height);
        }
    };
    let pair = match standing.kind {
        Kind::FullHouse => {
            (0..15).find(|it| plan.alike[*it] == 2 && (*it < 12 || price == i16::MAX))?
        }
        _ => 0,
    };
    let priced = (usize::from(standing.height) + 1..15).filter_map(|height| {
        let held = Some(plan.alike[height]).filter(|held| (width..4).contains(held))?;
        let parts = alike_cost(width, height) + alike_cost(held - width, height);
        let waste = parts - alike_cost(held, height);
        let rank = height as i16;
        (waste <= price).then_some((
            if highest {
                -rank
            } else {
                waste + style.height * rank
            },
            height,
        ))
    });
    priced
        .min()
        .map(|(_, height)| Lot::new(standing.kind, height, pair))
}

/// The least bomb that beats `standing`.
fn bomb(plan: &Plan, standing: Lot) -> Option<Lot> {
    let alike = (0..13)
        .filter(|it| plan.alike[*it] > 3)
        .map(|it| Lot::alike(plan.alike[it], it));
    let all = alike.chain(plan.runs.iter().flatten().copied());
    let bombs = all.filter(|lot| lot.kind.explodes() && lot.beats(standing));
    bombs.min_by_key(|lot| (lot.kind, lot.height))
}
