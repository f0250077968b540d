//! What a hand is worth in points: the best of a few plans, each by its prize and by the chance of
//! finishing it in the turns that are left. Only + − × ÷ are used, which every platform rounds alike.

use paizhuo_engine::Level;

use super::{after, danger, ties};
use crate::choices::holding;
use crate::tiles::{
    COPIES, Counts, Holding, MeldKind, Suit, Tile, missing_for_pairs, missing_for_sets,
    missing_for_triplets,
};
use crate::{Action, How, Sight, score, unseen};

/// A plan that lacks more tiles than this counts as lacking this many.
const FARTHEST: usize = 8;
/// The chance that the round lasts another turn, and what a turn in it costs in payments to others.
const LASTS: f32 = 0.96;
const TURN_COST: f32 = 0.25;
/// What it costs not to be ready at the empty wall, and the share of its prize that a ready hand gets.
const UNREADY_COST: f32 = 2.5;
const READY_SHARE: f32 = 0.2;
/// How likely a rival is to discard a tile that it draws and could use.
const LET_GO: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Sets,
    Pairs,
    Triplets,
}

#[derive(Clone, Copy)]
struct Plan<'a> {
    form: Form,
    suits: &'a [Suit],
}

impl Plan<'_> {
    fn missing(self, concealed: &Counts, sets: usize) -> u8 {
        match self.form {
            Form::Sets => missing_for_sets(concealed, self.suits, sets),
            Form::Pairs => missing_for_pairs(concealed, self.suits),
            Form::Triplets => missing_for_triplets(concealed, self.suits, sets),
        }
    }

    fn fan(self) -> u8 {
        let of_form = match self.form {
            Form::Sets => 0,
            Form::Triplets => 1,
            Form::Pairs => 2,
        };
        of_form + 2 * u8::from(self.suits.len() == 1)
    }

    /// The usual chance in a turn of the next step, for a hand that lacks 1, 2, 3 or more tiles.
    fn pace(self, missing: usize) -> f32 {
        let paces = match (self.form, self.suits.len()) {
            (Form::Sets, 1) => [0.13, 0.15, 0.20, 0.25],
            (Form::Sets, _) => [0.17, 0.22, 0.33, 0.45],
            (Form::Pairs, 1) => [0.06, 0.05, 0.08, 0.11],
            (Form::Pairs, _) => [0.08, 0.08, 0.13, 0.18],
            (Form::Triplets, 1) => [0.07, 0.08, 0.11, 0.15],
            (Form::Triplets, _) => [0.09, 0.14, 0.20, 0.28],
        };
        paces[missing.clamp(1, paces.len()) - 1]
    }
}

pub(super) struct Outlook<'a> {
    view: Sight<'a>,
    /// The hard bot also plans for pairs and triplets, counts roots, reads the voids and fears discards.
    is_hard: bool,
    /// By kind: the chance of drawing it in a turn, and that a rival discards it.
    drawn: [f32; Tile::KINDS],
    offered: [f32; Tile::KINDS],
    rivals: f32,
    turns: u8,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(view: Sight<'a>, level: Level) -> Self {
        let (public, is_hard, unseen) = (view.public, level == Level::Hard, unseen(view));
        let others = || public.seats().filter(|seat| *seat != view.seat);
        let others = || others().filter_map(|seat| public.player(seat));
        let shuns = |void, tile: Tile| is_hard && void == Some(tile.suit());
        let (mut drawn, mut offered) = ([0.0; Tile::KINDS], [0.0; Tile::KINDS]);
        for tile in unseen.kinds() {
            // A copy is in the wall, or with a seat that keeps its suit.
            let keepers = others().filter(|player| !shuns(player.void, tile));
            let kept: f32 = keepers.map(|it| 1.5 * f32::from(it.concealed)).sum();
            drawn[tile.index()] = f32::from(unseen[tile]) / (1.0 + f32::from(public.stock) + kept);
        }
        let total = drawn.iter().sum::<f32>().max(f32::EPSILON);
        for tile in unseen.kinds() {
            let playing = others().filter(|player| !player.out);
            let lets_go = playing.map(|it| if shuns(it.void, tile) { 1.0 } else { LET_GO });
            drawn[tile.index()] /= total;
            offered[tile.index()] = drawn[tile.index()] * lets_go.sum::<f32>();
        }
        let playing = public.still_in().count().max(2) as u8;
        Self {
            view,
            is_hard,
            drawn,
            offered,
            rivals: f32::from(playing - 1),
            turns: public.stock.div_ceil(playing),
        }
    }

    pub(super) fn worth_of(&self, action: &Action) -> f32 {
        let worth = after(self.view, action, |hand| match action {
            Action::PlayCards { cards } => {
                let held = holding(self.view).concealed;
                let cost = cards.iter().map(|tile| self.cost_of_discard(held, *tile));
                self.worth(hand) - cost.sum::<f32>()
            }
            Action::Peng {} => self.worth_before_discard(hand),
            Action::Kong { .. } => self.worth(hand) + self.kong_earnings(hand),
            _ => self.worth(hand),
        });
        worth.unwrap_or(f32::MIN)
    }

    fn worth_before_discard(&self, hand: Holding<'_>) -> f32 {
        let is_allowed = |tile: &Tile| !hand.has_void_tiles() || hand.void == Some(tile.suit());
        let discards = hand.concealed.kinds().filter(is_allowed);
        let worths = discards.filter_map(|tile| Some(self.worth(hand.without(tile)?)));
        worths.fold(f32::MIN, f32::max)
    }

    /// Its payments, and a little for the extra draw. They are lost if the hand never gets ready.
    fn kong_earnings(&self, hand: Holding<'_>) -> f32 {
        let paid = match hand.melds.last().map(|meld| meld.kind) {
            Some(MeldKind::ConcealedKong) => 2.0 * self.rivals,
            Some(MeldKind::AddedKong) => self.rivals,
            _ => 2.0,
        };
        let may_get_ready = hand.missing() <= 1 + self.turns / 2;
        0.3 + paid * if may_get_ready { 0.8 } else { 0.1 }
    }

    fn cost_of_discard(&self, held: Counts, tile: Tile) -> f32 {
        let risk = match self.is_hard {
            true => danger::expected_loss(self.view, tile),
            false => 0.0,
        };
        risk + 0.004 * ties(held, tile)
    }

    /// For a hand that is between turns.
    fn worth(&self, hand: Holding<'_>) -> f32 {
        let forms: &[Form] = match (self.is_hard, hand.melds) {
            (true, []) => &[Form::Sets, Form::Triplets, Form::Pairs],
            (true, _) => &[Form::Sets, Form::Triplets],
            (false, _) => &[Form::Sets],
        };
        let all = hand.all();
        let may_flush = |suits: &&[Suit]| {
            let is_melded = hand.melds.iter().all(|it| suits.contains(&it.card.suit()));
            is_melded && suits.iter().all(|suit| all.total_of(*suit) >= 7)
        };
        let flushes = hand.suits().chunks(1).filter(may_flush);
        let (mut best, mut second) = (f32::MIN, f32::MIN);
        for suits in flushes.chain([hand.suits()]) {
            for &form in forms {
                let worth = self.worth_by(hand, Plan { form, suits });
                (best, second) = (best.max(worth), second.max(best.min(worth)));
            }
        }
        // Another plan that is nearly as good is worth keeping open.
        best + 0.15 * (second - best + 2.0).max(0.0) * f32::from(self.is_hard)
    }

    fn worth_by(&self, hand: Holding<'_>, plan: Plan<'_>) -> f32 {
        let (concealed, sets) = (hand.concealed, hand.sets_wanted());
        let missing = plan.missing(&concealed, sets);
        let all = hand.all();
        let planned = || plan.suits.iter().flat_map(|suit| suit.tiles());
        let roots = planned().filter(|tile| self.is_hard && all[*tile] == COPIES);
        let mut prize = self.prize(plan.fan() + roots.count() as u8);
        let (mut pace, mut takings) = (0.0, 0.0);
        for tile in planned().filter(|tile| self.drawn[tile.index()] > 0.0) {
            if plan.missing(&concealed.with(tile), sets) >= missing {
                continue;
            }
            let (drawn, offered) = (self.drawn[tile.index()], self.offered[tile.index()]);
            let may_peng = plan.form != Form::Pairs && concealed[tile] == 2;
            pace += drawn + offered * f32::from(missing == 1 || may_peng);
            if missing == 1 {
                let house = &self.view.config.house_rules;
                let exact = self
                    .is_hard
                    .then(|| score(house, hand.with(tile), How::default()));
                let fan = exact.flatten().map_or(plan.fan(), |score| score.fan);
                let pay = |self_draw| house.pay(fan, self_draw) as f32;
                takings += drawn * self.rivals * pay(true) + offered * pay(false);
            }
        }
        if takings > 0.0 {
            prize = takings / pace;
        }
        self.race(plan, missing.into(), pace.min(0.9), prize)
    }

    /// What a win of so many fan brings, between a self-draw and a discard.
    fn prize(&self, fan: u8) -> f32 {
        let pay = |self_draw| self.view.config.house_rules.pay(fan, self_draw) as f32;
        0.3 * self.rivals * pay(true) + 0.7 * pay(false)
    }

    /// Works back from the empty wall. `pace` is the chance in a turn of the plan's next step.
    fn race(&self, plan: Plan<'_>, missing: usize, pace: f32, prize: f32) -> f32 {
        let missing = missing.clamp(1, FARTHEST);
        // By the tiles still missing. Nearer is a little better even when it is too late.
        let mut worth: [f32; FARTHEST + 1] = std::array::from_fn(|missing| match missing {
            0 => prize,
            1 => READY_SHARE * prize,
            _ => -UNREADY_COST - 0.02 * missing as f32,
        });
        for _ in 0..self.turns {
            for left in (1..=missing).rev() {
                let usual = plan.pace(left);
                let chance = match missing - left {
                    0 => pace,
                    // A wide hand tends to stay wide, and a narrow one narrow.
                    _ => usual * (0.7 + 0.3 * (pace / plan.pace(missing)).min(1.5)),
                };
                let next = chance * worth[left - 1] + (1.0 - chance) * worth[left];
                worth[left] = LASTS * next - TURN_COST;
            }
        }
        worth[missing]
    }
}
