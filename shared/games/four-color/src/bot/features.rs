//! What the hard bot's net is told of a choice. Any change here needs new weights.

use paizhuo_engine::Seat;
use paizhuo_pieces::search::Features;

use super::left_by;
use super::outlook::Outlook;
use crate::hand::Hand;
use crate::{Action, Face, GroupKind, Phase, Player, Rank, SEATS, Sight, claim_group};

/// The net's hidden units, and the scale of its answer.
pub const UNITS: usize = 32;
pub const POINTS_A_NAT: i64 = 2;

const MOST_CHOICES: usize = 5;
/// A choice that the normal bot thinks this much worse than its best is not listed.
const HOPELESS: i32 = 700;

/// The normal bot's likeliest choices, each with its features.
pub(super) fn shortlist(view: Sight<'_>, actions: Vec<Action>) -> Vec<(Action, Features)> {
    let (outlook, hand) = (Outlook::new(view), Hand::of(&view.private.hand));
    let weighed = actions.into_iter().filter_map(|action| {
        let left = left_by(view, hand, &action)?;
        Some((outlook.cost(&action, left), action, left))
    });
    let mut choices = Vec::from_iter(weighed);
    choices.sort_by_key(|(cost, ..)| *cost);
    let least = choices.first().map_or(0, |(cost, ..)| *cost);
    choices.retain(|(cost, ..)| *cost < least + HOPELESS);
    choices.truncate(MOST_CHOICES);
    let described = choices.into_iter().map(|(cost, action, left)| {
        let features = describe(view, &outlook, &action, left, cost - least);
        (action, features)
    });
    described.collect()
}

/// Generals and gold bars; advisors and elephants; soldiers; and the rest.
fn class(face: Face) -> u8 {
    match face.card().rank() {
        None | Some(Rank::General) => 0,
        Some(Rank::Advisor | Rank::Elephant) => 1,
        Some(Rank::Soldier) => 2,
        Some(_) => 3,
    }
}

/// `behind` is how much worse than its best the normal bot thinks the action.
fn describe(
    view: Sight<'_>,
    outlook: &Outlook<'_>,
    action: &Action,
    left: Hand,
    behind: i32,
) -> Features {
    let (config, public, mut features) = (view.config, view.public, Features::default());
    let (discard, hand) = match action {
        Action::PlayCards { cards } => (cards.first().map(|card| card.face()), left),
        _ if action.claim().is_none() => (None, left),
        _ => (outlook.best_discard(left)).map_or((None, left), |(face, hand)| (Some(face), hand)),
    };
    let is_flipped = public.phase.offer().is_some_and(|offer| offer.flipped);
    let kind = match action {
        _ if action.claim().is_some() && left.wins(config, None) => 0,
        Action::PlayCards { .. } | Action::Hu {} => 1,
        Action::Chi { .. } if matches!(public.phase, Phase::PassedOn { .. }) => 2,
        Action::Chi { .. } => 3 + u8::from(is_flipped),
        Action::Peng {} => 5,
        Action::Kai {} => 6,
        Action::Pass {} => 7,
        Action::Draw {} => 8,
    };
    let shortfall = config.patterns.shortfall(&hand.loose);
    let distance = shortfall.distance(0).clamp(1, 6) - 1;
    let others = || (1..SEATS).filter_map(|places| public.player(view.seat.after(places, SEATS)));
    let most_melds = others().map(|it| it.melds.len()).max().unwrap_or(0).min(5) as u8;
    features.one(kind * 6 + distance, 54);
    let behind = [1, 12, 25, 50, 90, 140, 200, 300, 500, 800].partition_point(|it| *it <= behind);
    features.one(u8::from(kind == 1) * 11 + behind as u8, 22);
    features.one(kind * 6 + most_melds, 54);
    features.one(distance * 10 + shortfall.strays.min(9), 60);
    features.one(
        shortfall.taking_two.min(4) * 5 + shortfall.taking_one.min(4),
        25,
    );
    features.one(
        distance * 10 + (outlook.all_chances(hand) / 6).min(9) as u8,
        60,
    );
    let stock = public.stock.saturating_sub(config.draw_limit);
    features.one(distance * 6 + (stock / 5).min(5), 36);

    let claimed = claim_group(view, action);
    let groups = || public.groups(view.seat).chain(&claimed);
    let laid: i64 = groups().map(|group| config.points(group)).sum();
    let points = laid + config.patterns.points(&hand.loose) + 3 * hand.kans.total() as i64;
    let is_big = u8::from(groups().any(|group| group.kind.is_big()));
    features.one(is_big * 12 + (points / 3).clamp(0, 11) as u8, 24);
    features.one(is_big * 6 + distance, 12);
    features.one(hand.kans.total().min(3) as u8, 4);
    let chi = claimed
        .as_ref()
        .filter(|group| group.kind < GroupKind::Peng);
    features.maybe(chi.map(|group| group.cards.len().min(4) as u8), 5);
    let gained = points - config.patterns.points(&Hand::of(&view.private.hand).loose);
    let gained = gained
        - public
            .groups(view.seat)
            .map(|it| config.points(it))
            .sum::<i64>();
    let gained = (gained - 3 * hand.kans.total() as i64 + 2).clamp(0, 5) as u8;
    features.one(distance.min(3) * 6 + gained, 24);

    describe_needs(&mut features, view, outlook, hand);
    if let Some(face) = discard {
        let unseen = outlook.unseen[face].min(4);
        let kans = others().fold(0u8, |kans, it| kans.saturating_add(it.kans));
        features.one(unseen * 4 + kans.min(3), 20);
        features.one(unseen * 4 + class(face), 20);
        features.one(unseen * 6 + most_melds, 30);
        features.one(unseen * 5 + shortfall.strays.min(4), 25);
        let lies = |it: &&Player| it.discards.iter().any(|it| it.card.face() == face);
        let was_declined = Seat::all(SEATS)
            .filter_map(|it| public.player(it))
            .any(|it| lies(&it));
        features.one(unseen * 2 + u8::from(was_declined), 10);
        let runs = config.patterns.chis(outlook.unseen, face);
        let ways = runs.map(|(shape, _)| {
            let partners = shape.faces.iter().filter(|it| **it != face);
            partners
                .map(|it| u32::from(outlook.unseen[*it]))
                .product::<u32>()
        });
        features.one(
            class(face) * 5 + (ways.max().unwrap_or(0) / 3).min(4) as u8,
            20,
        );
    }
    features
}

/// Each face that a claim could use, and each card that fits nowhere, by its unseen copies.
fn describe_needs(features: &mut Features, view: Sight<'_>, outlook: &Outlook<'_>, hand: Hand) {
    let (config, patterns) = (view.config, &view.config.patterns);
    let whole = patterns.shortfall(&hand.loose);
    let is_near = u8::from(whole.distance(0) <= 2);
    let (pengs, chis, strays) = (features.block(24), features.block(48), features.block(30));
    for face in outlook.unseen.faces() {
        let copies = outlook.unseen[face].min(4) - 1;
        let gain = |loose| (whole.strays + 1).checked_sub(patterns.shortfall(&loose).strays);
        if let Some(gain) = hand.after_peng(config, face).and_then(|it| gain(it.loose)) {
            features.set(pengs, (is_near * 3 + gain.min(2)) * 4 + copies);
        }
        let gains = patterns
            .chis(hand.loose, face)
            .filter_map(|(_, loose)| gain(loose));
        if let Some(gain) = gains.max() {
            let form = is_near * 2 + u8::from(class(face) == 0);
            features.set(chis, (form * 3 + gain.clamp(1, 3) - 1) * 4 + copies);
        }
    }
    for face in hand.free_faces() {
        if patterns.shortfall_without(&hand.loose, whole, face).strays < whole.strays {
            let form = (class(face).max(1) - 1) * 2 + hand.loose[face].min(2) - 1;
            features.set(strays, form * 5 + outlook.unseen[face].min(4));
        }
    }
}
