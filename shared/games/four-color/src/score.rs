//! What a complete hand is worth, and what each seat pays at the end of a round.

use paizhuo_engine::Seat;

use super::hand::{Completion, Hand};
use super::{Card, Config, Debt, Group, HandScore, Payment, SEATS, ScoredGroup, Settlement, Win};

/// The reading that is worth most, or `None` if the cards are not complete.
pub(super) fn score_hand(
    config: &Config,
    melds: &[Group],
    hand: &[Card],
    card: Option<Card>,
) -> Option<HandScore> {
    let score = |Completion { claimed, rest }| {
        // The winning card comes last, so that a gold bar which stands alone is not read into a kan.
        let mut pool: Vec<Card> = hand.iter().copied().chain(card).collect();
        let mut groups = melds.to_vec();
        groups.extend(rest.take_kans(&mut pool));
        if let Some((kind, card)) = claimed.zip(card) {
            groups.push(Group::take_alike(kind, card.face(), &mut pool));
        }
        let shapes = config.patterns.groups(rest.loose);
        groups.extend(shapes.map(|shape| Group::take(shape.kind, &shape.faces, &mut pool)));
        total(config, groups)
    };
    let completions = Hand::of(hand).completions(config, card.map(Card::face));
    completions.map(score).max_by_key(|score| score.points)
}

fn total(config: &Config, groups: Vec<Group>) -> HandScore {
    let big = groups.iter().any(|group| group.kind.is_big());
    let multiplier = if big { config.big_multiplier } else { 1 };
    let groups = Vec::from_iter(groups.into_iter().map(|group| config.scored(group)));
    let points = (config.base_points + points(&groups)) * multiplier;
    HandScore {
        groups,
        base: config.base_points,
        big,
        multiplier,
        points,
    }
}

fn points(groups: &[ScoredGroup]) -> i64 {
    groups.iter().map(|scored| scored.points).sum()
}

/// Settles a win, or with `None` a draw. `groups` has each seat's groups, kans included. The
/// winner's are taken from its score instead, where the winning card may have opened a kan.
pub(super) fn settle(config: &Config, win: Option<Win>, groups: &[Vec<Group>; 4]) -> Settlement {
    let sets: [Vec<ScoredGroup>; 4] = std::array::from_fn(|place| {
        let mut all = match &win {
            Some(win) if win.seat.index() == place => win.score.groups.clone(),
            _ => groups[place]
                .iter()
                .map(|group| config.scored(group.clone()))
                .collect(),
        };
        all.retain(|scored| scored.group.kind.is_set());
        all
    });
    let winner = win.as_ref().map(|win| win.seat);
    let losers = Seat::all(SEATS).filter(|seat| Some(*seat) != winner);
    let for_win = win
        .iter()
        .map(|win| (win.seat, win.score.points, Debt::Win));
    let for_sets = losers
        .clone()
        .map(|seat| (seat, points(&sets[seat.index()]), Debt::Sets));
    let (mut payments, mut nets) = (Vec::new(), [0; 4]);
    for (to, points, reason) in for_win.chain(for_sets).filter(|(_, points, _)| *points > 0) {
        for from in losers.clone().filter(|from| *from != to) {
            nets[from.index()] -= points;
            nets[to.index()] += points;
            payments.push(Payment {
                from,
                to,
                points,
                reason,
            });
        }
    }
    Settlement {
        win,
        sets,
        payments,
        nets,
    }
}
