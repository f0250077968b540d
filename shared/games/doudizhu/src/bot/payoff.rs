//! What the end of a playout is worth to a seat.

use paizhuo_engine::Seat;
use paizhuo_pieces::search::{CERTAIN, Playout};

use crate::model::Sketch;
use crate::plan::bombs;
use crate::{Config, Public};

/// What a win brings and a loss costs, in hundredths, by how many more bombs are played.
#[derive(Clone, Copy)]
pub(super) struct Payoff([i64; 6]);

impl Payoff {
    /// The hard bot's own in play. Winning matters more to it than the stake.
    pub(super) const TO_WIN: Self = Self([1000, 1200, 1400, 1600, 1800, 2000]);

    /// At the stake as it stands, and without a spring.
    pub(super) fn in_points(config: &Config, public: &Public, seat: Seat) -> Self {
        let (stake, bomb) = (public.stake(config), i64::from(config.bomb_multiplier));
        let settles = |peasant: &Seat| {
            public.landlord != Some(*peasant) && (*peasant == seat || public.landlord == Some(seat))
        };
        Self(std::array::from_fn(|bombs| {
            let stake = stake.saturating_mul(bomb.pow(bombs as u32));
            let owed = |peasant| stake.saturating_mul(public.doubled(peasant)).min(1 << 40);
            let peasants = Seat::all(public.size()).filter(settles);
            peasants
                .map(|it| 100 * config.house_rules.capped(owed(it)))
                .sum()
        }))
    }

    pub(super) fn plain(self) -> i64 {
        self.0[0]
    }

    /// `chance` is the landlord's. The winners are taken to play the bombs that they still hold.
    pub(super) fn of(self, sketch: &Sketch, chance: i64, role: u8, work: u32) -> Playout {
        let [landlord, first, second] = sketch.hands.map(|it| bombs(it.hand));
        let to_come = u8::from(sketch.result().is_none());
        let paid = |held: u8| self.0[usize::from(sketch.bombs + held * to_come).min(5)];
        let (won, lost) = (paid(landlord), paid(first.max(second)));
        let score = (chance * won - (CERTAIN - chance) * lost) / CERTAIN;
        let (score, chance) = match role {
            0 => (score, chance),
            _ => (-score, CERTAIN - chance),
        };
        Playout {
            score,
            chance,
            work,
        }
    }
}
