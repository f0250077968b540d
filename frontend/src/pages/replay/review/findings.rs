//! Which of a seat's decisions are worth showing.

use paizhuo_shared::engine::Localised;
use paizhuo_shared::engine::review::{Choice, Judged};

const MOST_SLIPS: usize = 3;

/// A decision, beside a choice that was clearly better or clearly worse.
#[derive(Clone)]
pub(super) struct Finding {
    /// How many actions came before it.
    pub(super) index: u32,
    pub(super) played: Choice,
    pub(super) other: Choice,
    pub(super) reason: Option<Localised>,
}

impl Finding {
    pub(super) fn is_best(&self) -> bool {
        self.played.points > self.other.points
    }

    /// In hundredths of a point.
    pub(super) fn gap(&self) -> u32 {
        self.played.points.abs_diff(self.other.points)
    }
}

/// The best move, if one stood out, and then the costliest slips in the order of play.
pub(super) fn findings(moves: &[Judged]) -> Vec<Finding> {
    let finding = |judged: &Judged| {
        Some(Finding {
            index: judged.index,
            played: judged.played.clone(),
            other: judged.better.clone().or_else(|| judged.worse.clone())?,
            reason: judged.reason.clone(),
        })
    };
    let (good, mut slips): (Vec<_>, Vec<_>) =
        moves.iter().filter_map(finding).partition(Finding::is_best);
    while slips.len() > MOST_SLIPS {
        let least = (0..slips.len()).min_by_key(|place| slips[*place].gap());
        slips.remove(least.unwrap_or_default());
    }
    let best = good.into_iter().max_by_key(Finding::gap);
    best.into_iter().chain(slips).collect()
}

/// Hundredths as points: to a tenth, or to a hundredth if they are few.
pub(super) fn points(hundredths: u32) -> String {
    let tenths = hundredths.saturating_add(5) / 10;
    match hundredths {
        ..95 => format!("0.{}{}", hundredths / 10, hundredths % 10),
        _ => format!("{}.{}", tenths / 10, tenths % 10),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Each is a decision, with what another choice would have gained.
    fn shown(gains: &[i32]) -> Vec<u32> {
        let choice = |points: i32| {
            let action = json!({"action_type": "pass", "action_data": {}});
            json!({"action": action, "words": {"zh": "", "en": ""}, "points": points})
        };
        let judged = |(gain, index): (&i32, u32)| {
            let mut judged = json!({"index": index, "chance": 50, "played": choice(0)});
            if *gain != 0 {
                judged[if *gain > 0 { "better" } else { "worse" }] = choice(*gain);
            }
            judged
        };
        let moves = Value::from_iter(gains.iter().zip(0..).map(judged)).to_string();
        let moves: Vec<Judged> = serde_json::from_str(&moves).unwrap();
        findings(&moves).iter().map(|it| it.index).collect()
    }

    #[test]
    fn the_best_move_leads_and_the_three_costliest_slips_follow_in_order() {
        assert_eq!(shown(&[90, -20, 30, 0, 200, -70, 40, 10]), [5, 0, 4, 6]);
        assert_eq!(shown(&[0, 15]), [1]);
        assert_eq!(shown(&[0, 0]), [0; 0]);
    }

    #[test]
    fn points_are_rounded_and_never_to_nothing() {
        assert_eq!(
            [4, 94, 95, 149, 1295].map(points),
            ["0.04", "0.94", "1.0", "1.5", "13.0"]
        );
    }
}
