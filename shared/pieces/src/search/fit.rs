//! A [`super::Net`] in floats while it learns, by Adam. Only the games' trainers use it.

use paizhuo_engine::Rng;

use super::{Features, NAT};

/// A weight of 1 as a byte. No weight is greater.
const ONE: f32 = 127.0;
/// What a unit adds to the answer, in nats.
const GAIN: f32 = ONE / NAT as f32;

/// The hidden units for one position.
pub type Activity<const UNITS: usize> = [f32; UNITS];

pub struct Fit<const UNITS: usize> {
    weights: Vec<Activity<UNITS>>,
    slopes: Vec<Activity<UNITS>>,
    /// The running means of each slope and of its square.
    moments: Vec<[Activity<UNITS>; 2]>,
    is_used: Vec<bool>,
    steps: i32,
}

impl<const UNITS: usize> Fit<UNITS> {
    pub const BLANK: Activity<UNITS> = [0.0; UNITS];

    /// `rows` must be enough for every feature.
    pub fn new(rows: usize, rng: &mut Rng) -> Self {
        let row = |_| std::array::from_fn(|_| (rng.below(2001) as f32 - 1000.0) / 12_000.0);
        Self {
            weights: (0..rows).map(row).collect(),
            slopes: vec![Self::BLANK; rows],
            moments: vec![[Self::BLANK; 2]; rows],
            is_used: vec![false; rows],
            steps: 0,
        }
    }

    pub fn add(&self, mut units: Activity<UNITS>, features: &Features) -> Activity<UNITS> {
        for row in features.rows() {
            let row = &self.weights[usize::from(*row)];
            (0..UNITS).for_each(|unit| units[unit] += row[unit]);
        }
        units
    }

    /// In nats.
    pub fn answer(units: &Activity<UNITS>) -> f32 {
        let mut lanes = [0.0; 8];
        let (first, second) = units.split_at(UNITS / 2);
        for (more, less) in first.chunks_exact(8).zip(second.chunks_exact(8)) {
            (0..8).for_each(|it| lanes[it] += more[it].max(0.0) - less[it].max(0.0));
        }
        GAIN * lanes.iter().sum::<f32>()
    }

    /// How the units should change, if the answer should rise by `wish`.
    pub fn blame(units: &Activity<UNITS>, wish: f32) -> Activity<UNITS> {
        let mut blame = Self::BLANK;
        for unit in 0..UNITS {
            let wish = if unit < UNITS / 2 { wish } else { -wish };
            blame[unit] = if units[unit] > 0.0 { wish } else { 0.0 };
        }
        blame
    }

    /// Notes that for the next [`Self::step`].
    pub fn teach(&mut self, features: &Features, blame: &Activity<UNITS>) {
        let blame = *blame;
        for row in features.rows().iter().map(|row| usize::from(*row)) {
            self.is_used[row] = true;
            let slopes = &mut self.slopes[row];
            (0..UNITS).for_each(|unit| slopes[unit] += blame[unit]);
        }
    }

    pub fn step(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / 200.0).min(1.0);
        for row in (0..self.weights.len()).filter(|row| self.is_used[*row]) {
            let slopes = std::mem::replace(&mut self.slopes[row], Self::BLANK);
            let (mut weights, [mut mean, mut square]) = (self.weights[row], self.moments[row]);
            for unit in 0..UNITS {
                // The small terms keep the means from becoming subnormal, which is slow.
                mean[unit] = 0.9 * mean[unit] + 0.1 * slopes[unit] + 1e-12;
                square[unit] = 0.998 * square[unit] + 0.002 * slopes[unit] * slopes[unit] + 1e-9;
                let change = mean[unit] / square[unit].sqrt() - 0.01 * weights[unit];
                weights[unit] = (weights[unit] + rate * change).clamp(-1.0, 1.0);
            }
            (self.weights[row], self.moments[row]) = (weights, [mean, square]);
        }
    }

    /// A row that was never taught is left at zero.
    pub fn bytes(&self) -> Vec<u8> {
        let last = self.is_used.iter().rposition(|is_used| *is_used);
        let rows = self.weights.iter().zip(&self.is_used);
        let rows = rows.take(last.map_or(0, |last| last + 1));
        let byte = |weight: f32| ((weight * ONE).round() as i8).cast_unsigned();
        let bytes = rows.map(|(row, is_used)| row.map(|it| byte(it) * u8::from(*is_used)));
        bytes.flatten().collect()
    }
}
