//! The policy and the value learn together. The value sees every hand and learns who wins. The
//! policy sees one, and learns to prefer the moves after which the value is highest.

use std::ops::Range;

use paizhuo_doudizhu::model::{Outlines, POLICY_UNITS, Sight, Sketch, Step, VALUE_UNITS};
use paizhuo_doudizhu::{Card, Cards, Rank};
use paizhuo_engine::Rng;
use paizhuo_pieces::search::{Activity, Features, Fit};

use crate::ROWS;

const BATCH: u32 = 48;
/// A move that is less likely than this is not valued.
const UNLIKELY: f32 = 0.004;
/// What a bomb adds to a loss, as a share of it.
const BOMB: f32 = 0.2;
/// How much each net learns from what really followed, beside what the value had expected.
const LUCK_IN_VALUE: f32 = 0.7;
const LUCK_IN_POLICY: f32 = 0.5;

/// A move that the policy rated. Chances are the landlord's.
struct Rated {
    features: Features,
    units: Activity<POLICY_UNITS>,
    /// How likely the policy is to make it, and the logarithm of that.
    share: f32,
    surprise: f32,
    chance: Option<f32>,
    explodes: bool,
}

struct Turn {
    is_landlord: bool,
    /// For the value, and then for the policy if there is a choice.
    position: Valued,
    sight: Option<Features>,
    rated: Range<usize>,
    taken: usize,
    /// The landlord's chance over all the moves, and after the one that was taken.
    expected: f32,
    after: f32,
}

struct Valued {
    features: Features,
    units: Activity<VALUE_UNITS>,
    chance: f32,
}

struct Learner {
    policy: Fit<POLICY_UNITS>,
    value: Fit<VALUE_UNITS>,
    outlines: Outlines,
    steps: Vec<Step>,
    rated: Vec<Rated>,
    turns: Vec<Turn>,
    /// What the policy is paid for keeping its choices open, in chances a nat.
    temperature: f32,
}

/// The bytes of the policy and of the value.
pub(crate) fn fit(rounds: u32, rng: &mut Rng) -> [Vec<u8>; 2] {
    let mut learner = Learner {
        policy: Fit::new(ROWS, rng),
        value: Fit::new(ROWS, rng),
        outlines: Outlines::default(),
        steps: Vec::new(),
        rated: Vec::new(),
        turns: Vec::new(),
        temperature: 0.0,
    };
    let batches = rounds / BATCH;
    for batch in 0..batches {
        let left = 1.0 - batch as f32 / batches as f32;
        learner.temperature = 0.005 + 0.015 * left;
        for _ in 0..BATCH {
            let deal = deal(&mut learner.outlines, rng);
            let won = learner.play(deal, rng);
            learner.learn(won);
        }
        learner.policy.step(0.003 * (left + 0.01));
        learner.value.step(0.002 * (left + 0.01));
    }
    [learner.policy.bytes(), learner.value.bytes()]
}

/// One in eight is for two seats. In half, the hand with most high cards is the landlord's.
fn deal(outlines: &mut Outlines, rng: &mut Rng) -> Sketch {
    let seats = if rng.below(8) == 0 { 2 } else { 3 };
    let mut deck = Vec::<Card>::from(Cards::DECK).split_off(if seats == 2 { 8 } else { 0 });
    rng.shuffle(&mut deck);
    let (kitty, dealt) = deck.split_at(3);
    let counts = |cards: &[Card]| Cards::from_iter(cards.iter().copied()).counts();
    let mut piles = dealt.chunks(17).map(counts);
    let mut hands = [(); 3].map(|()| piles.next().unwrap_or_default());
    if rng.below(2) == 0 {
        let high = |place: &usize| {
            let ranks = Rank::all().map(|it| it.index().saturating_sub(10) * hands[*place].get(it));
            ranks.sum::<u8>()
        };
        let best = (0..usize::from(seats)).max_by_key(high).unwrap_or(0);
        hands.swap(0, best);
    }
    hands[0] = hands[0] + counts(kitty);
    let spare = if seats == 2 { rng.below(5) as u8 } else { 0 };
    Sketch::new(hands, seats, spare, outlines)
}

impl Learner {
    fn valued(&self, sketch: &Sketch) -> Valued {
        let features = sketch.features();
        let units = self.value.add(Fit::BLANK, &features);
        let guessed = || 1.0 / (1.0 + (-Fit::answer(&units)).exp());
        Valued {
            chance: sketch.result().map_or_else(guessed, f32::from),
            features,
            units,
        }
    }

    /// Whether the landlord won.
    fn play(&mut self, mut sketch: Sketch, rng: &mut Rng) -> bool {
        self.turns.clear();
        self.rated.clear();
        let mut position = self.valued(&sketch);
        loop {
            if let Some(won) = sketch.result() {
                return won;
            }
            sketch.list(&mut self.outlines, &mut self.steps);
            let first = self.rated.len();
            let sight = (self.steps.len() > 1).then(|| self.rate(&sketch));
            let mut point = rng.next_u32() as f32 / u32::MAX as f32;
            let passes = |rated: &Rated| {
                point -= rated.share;
                point <= 0.0
            };
            let taken = self.rated[first..].iter().position(passes).unwrap_or(0);
            let next = sketch.after(&self.steps[taken]);
            let after = self.valued(&next);
            let (mut sum, mut shares) = (1e-9 * after.chance, 1e-9);
            for place in 0..self.rated.len() - first {
                let share = self.rated[first + place].share;
                let chance = match place == taken {
                    true => after.chance,
                    false if share < UNLIKELY => continue,
                    false => self.valued(&sketch.after(&self.steps[place])).chance,
                };
                self.rated[first + place].chance = Some(chance);
                (sum, shares) = (sum + share * chance, shares + share);
            }
            self.turns.push(Turn {
                is_landlord: sketch.turn == 0,
                sight,
                rated: first..self.rated.len(),
                taken,
                expected: sum / shares,
                after: after.chance,
                position: std::mem::replace(&mut position, after),
            });
            sketch = next;
        }
    }

    /// Adds the listed steps to `rated`, and returns the features that they share.
    fn rate(&mut self, sketch: &Sketch) -> Features {
        let (sight, first) = (Sight::of(sketch), self.rated.len());
        let shared = self.policy.add(Fit::BLANK, &sight.features);
        for step in &self.steps {
            let features = sight.features_of(step);
            let units = self.policy.add(shared, &features);
            self.rated.push(Rated {
                share: 0.0,
                surprise: -Fit::answer(&units),
                features,
                units,
                chance: None,
                explodes: step.explodes(),
            });
        }
        let rated = &mut self.rated[first..];
        let least = rated.iter().map(|it| it.surprise).fold(f32::MAX, f32::min);
        (rated.iter_mut()).for_each(|it| it.share = (least - it.surprise).max(-30.0).exp());
        let total: f32 = rated.iter().map(|it| it.share).sum();
        let offset = total.ln() - least;
        for it in rated {
            (it.share, it.surprise) = (it.share / total, it.surprise + offset);
        }
        sight.features
    }

    /// Goes back from the end of the round, with what came of each position.
    fn learn(&mut self, won: bool) {
        let mut outcome = f32::from(won);
        while let Some(turn) = self.turns.pop() {
            let luck = outcome - turn.after;
            self.teach_policy(&turn, luck);
            outcome = turn.expected + LUCK_IN_VALUE * luck;
            let Valued {
                features,
                units,
                chance,
            } = &turn.position;
            (self.value).teach(features, &Fit::blame(units, outcome - chance));
        }
    }

    /// `luck` is how much better the landlord fared after the move than the value had said.
    fn teach_policy(&mut self, turn: &Turn, luck: f32) {
        let Some(sight) = &turn.sight else { return };
        let (rated, sign) = (
            &self.rated[turn.rated.clone()],
            [-1.0, 1.0][usize::from(turn.is_landlord)],
        );
        let worth = |it: &Rated| {
            let lead = sign * (it.chance.unwrap_or(turn.expected) - 0.5);
            lead + BOMB * lead.min(0.0) * f32::from(it.explodes) + self.temperature * it.surprise
        };
        let mean: f32 = rated.iter().map(|it| it.share * worth(it)).sum();
        let mut shared = Fit::BLANK;
        for (place, it) in rated
            .iter()
            .enumerate()
            .filter(|(_, it)| it.chance.is_some())
        {
            let was_taken = f32::from(place == turn.taken) - it.share;
            let wish = it.share * (worth(it) - mean) + LUCK_IN_POLICY * sign * luck * was_taken;
            let blame = Fit::blame(&it.units, wish);
            self.policy.teach(&it.features, &blame);
            (0..POLICY_UNITS).for_each(|unit| shared[unit] += blame[unit]);
        }
        self.policy.teach(sight, &shared);
    }
}
