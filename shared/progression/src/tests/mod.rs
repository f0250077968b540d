//! The reducer and its check, under the standard economy with made-up gear.

mod configs;
mod rewards;
mod write_rules;

use paizhuo_engine::{Digest, Gear, GearKind, Localised};

use super::*;

const MINUTE: u64 = 60_000;
const TODAY: Day = Day(20_000);
const NOON: Moment = Moment {
    now: (20_000 * 24 + 12) * 60 * MINUTE,
    day: TODAY,
};

const CHIEF: &str = "duel.chief";
const KNIFE: &str = "duel.knife";
/// The one that starts locked.
const BOW: &str = "duel.bow";

fn terms() -> Terms {
    let gear = [
        ("chief", GearKind::Master, true),
        ("knife", GearKind::Piece, true),
        ("bow", GearKind::Piece, false),
    ];
    let offered = gear.map(|(id, kind, starter)| {
        let gear = Gear {
            id: id.to_owned(),
            name: Localised::default(),
            kind,
            starter,
            max_level: 2,
        };
        ("duel".to_owned(), gear)
    });
    Terms::new(Economy::standard(), offered)
}

fn played(company: Company, finish: Finish) -> Played {
    Played {
        commitment: Digest([7; 32]),
        company,
        finish,
        actions: 40,
    }
}

/// A user, and a clock that the test moves.
struct Player {
    profile: Profile,
    terms: Terms,
    moment: Moment,
}

impl Player {
    fn new() -> Self {
        Self {
            profile: Profile::default(),
            terms: terms(),
            moment: NOON,
        }
    }

    fn apply(&mut self, cause: Cause<'_>) -> Result<Change, Denial> {
        let step = self.profile.after(cause, Some(&self.terms), self.moment)?;
        self.profile = step.profile;
        Ok(step.change)
    }

    fn ask(&mut self, operation: Operation) -> Result<Change, Denial> {
        self.apply(Cause::Operation(&operation))
    }

    fn grant(&mut self, reward: serde_json::Value) {
        let reward = serde_json::from_value(reward).unwrap();
        self.apply(Cause::Grant(&reward)).unwrap();
    }

    fn play(&mut self, company: Company, finish: Finish) -> Payout {
        self.apply(Cause::Round(&played(company, finish))).unwrap();
        self.profile.last_round.clone().unwrap()
    }

    fn sleep(&mut self, days: u32) {
        self.moment.day.0 += days;
        self.moment.now += u64::from(days) * 24 * 60 * MINUTE;
    }
}
