//! What the policy and the value are told of a position. Any change here needs new weights.

use paizhuo_pieces::cards::{Counts, RankSet};
use paizhuo_pieces::search::Features;

use super::outline::{Outline, run_starts};
use super::{Sketch, Step};
use crate::plan::bombs;
use crate::{Kind, Pattern, Rank};

const CLASSES: u8 = 6;
/// Three roles among three seats, and two between two.
const POSTS: u8 = 5;
/// A post, and whether it leads or follows the seat before or the one before that.
const STANCES: u8 = 3 * POSTS;
pub(super) const SIZES: u8 = 12;

/// Singles, pairs, trios, straights, longer plays and bombs.
fn class(kind: Kind) -> u8 {
    [0, 1, 2, 2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5][kind as usize]
}

/// Cards of each rank of the body.
fn width(kind: Kind) -> u8 {
    [1, 2, 3, 3, 3, 1, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4][kind as usize]
}

/// A number of cards, as one of [`SIZES`].
pub(super) fn size(cards: u8) -> u8 {
    match cards {
        ..=9 => cards.saturating_sub(1),
        10..=12 => 9,
        13..=15 => 10,
        _ => 11,
    }
}

/// One of six: 3 to 6, 7 to 10, J to K, the ace, the two, and the jokers.
pub(super) fn tier(rank: Rank) -> u8 {
    [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4, 5, 5][usize::from(rank.index())]
}

fn named(pattern: Pattern) -> u8 {
    class(pattern.kind) * 15 + pattern.rank.index()
}

/// What the other side has, or may have, to beat plays with.
#[derive(Clone, Copy)]
struct Rivals {
    hands: [Counts; 2],
    /// The most cards that one of them holds.
    most: u8,
    /// The ranks of which one has a single, a pair and a trio.
    alike: [RankSet; 3],
}

impl Rivals {
    fn new(hands: [Counts; 2], most: u8) -> Self {
        let of = |width| match width <= most {
            true => hands[0].at_least(width).or(hands[1].at_least(width)),
            false => RankSet::NONE,
        };
        let alike = [of(1), of(2), of(3)];
        Self { hands, most, alike }
    }

    /// How many higher bodies they have for a play of so many cards.
    fn above(&self, pattern: Pattern, cards: u8) -> u8 {
        let of = |hand: Counts| {
            let usable = hand.at_least(width(pattern.kind));
            match pattern.length {
                1 => usable,
                length => run_starts(usable, length),
            }
        };
        match cards <= self.most {
            true => (of(self.hands[0]).or(of(self.hands[1])).after(pattern.rank)).len(),
            false => 0,
        }
    }
}

/// Adds a hand's plays, and how they stand against `rivals`. Returns how many of them can be beaten.
fn describe(features: &mut Features, outline: &Outline, rivals: &Rivals) -> u8 {
    let (groups, loose, runs) = (features.block(60), features.block(18), features.block(48));
    let (mut weak, mut strong) = (0, 0);
    let mut tally = |above: u8| *(if above > 0 { &mut weak } else { &mut strong }) += 1;
    let has_rocket = outline.groups.has_both_jokers();
    for rank in outline.groups.at_least(1).ranks() {
        let more = outline.groups.get(rank).min(4) - 1;
        features.set(groups, more * 15 + rank.index());
        if more < 3 && outline.loose.get(rank) > 0 && !(has_rocket && rank > Rank::TWO) {
            let above = rivals.alike[usize::from(more)].after(rank).len();
            features.set(loose, more * 6 + above.min(5));
            tally(above);
        }
    }
    for &run in outline.runs.iter().flatten() {
        let above = rivals.above(run, run.length * width(run.kind));
        let form = 2 * (width(run.kind) - 1) + above.min(1);
        features.set(runs, form * 12 + run.rank.index());
        tally(above);
    }
    features.one(outline.turns, 12);
    features.one(weak.min(7) * 4 + strong.min(3), 32);
    features.one(bombs(outline.groups).min(2) * 6 + weak.min(5), 18);
    weak
}

/// What the seat on turn can see.
pub struct Sight {
    /// Those that all its choices share.
    pub features: Features,
    post: u8,
    stance: u8,
    turns: u8,
    rivals: Rivals,
    /// The cards that the next seat and the one before must still shed.
    needs: [u8; 2],
}

impl Sight {
    pub fn of(sketch: &Sketch) -> Self {
        let (role, own) = (sketch.turn, sketch.hand(sketch.turn));
        let all = (sketch.hands.iter()).fold(sketch.undealt, |all, it| all + it.hand);
        let unseen = all - own.hand;
        let (next, before) = (
            sketch.after_role(role),
            (role + sketch.seats - 1) % sketch.seats,
        );
        let needs = [next, before].map(|role| sketch.needs(role, sketch.hand(role).hand));
        let held = |role| sketch.hand(role).hand.total();
        let most = if role == 0 {
            held(1).max(held(2))
        } else {
            held(0)
        };
        let rivals = Rivals::new([unseen, Counts::NONE], most);
        let post = sketch.post();
        let (stance, standing) = (sketch.stance(), sketch.standing.map(|(_, it)| it));

        let mut features = Features::default();
        features.one(stance, STANCES);
        for needs in needs {
            features.one(post * SIZES + size(needs), POSTS * SIZES);
        }
        let counts = features.block(60);
        for rank in unseen.at_least(1).ranks() {
            features.set(counts, (unseen.get(rank).min(4) - 1) * 15 + rank.index());
        }
        features.one(size(sketch.needs(role, own.hand)), SIZES);
        features.one(own.turns, 10);
        features.one(sketch.spare, 5);
        features.one(bombs(unseen), 3);
        features.maybe(standing.map(named), CLASSES * 15);
        let above = |it: Pattern| rivals.above(it, it.length * width(it.kind)).min(3);
        features.maybe(standing.map(|it| stance * 4 + above(it)), STANCES * 4);
        Self {
            features,
            post,
            stance,
            turns: own.turns,
            rivals,
            needs,
        }
    }

    pub fn features_of(&self, step: &Step) -> Features {
        let (mut features, stance) = (self.features.sequel(), self.stance);
        let weak = describe(&mut features, &step.rest, &self.rivals);
        features.maybe(step.play.is_none().then_some(stance), STANCES);
        let Some(play) = step.play else {
            return features;
        };
        let (pattern, cards) = (play.pattern, play.cards.total());
        let (class, leads) = (class(pattern.kind), u8::from(stance.is_multiple_of(3)));
        let above = self.rivals.above(pattern, cards);
        features.one(leads * CLASSES * 15 + named(pattern), 2 * CLASSES * 15);
        features.one(stance * CLASSES + class, STANCES * CLASSES);
        features.one(stance * 6 + tier(pattern.rank), STANCES * 6);
        features.one(class * 6 + above.min(5), CLASSES * 6);
        features.one(size(cards), SIZES);
        let wasted = (step.rest.turns + 1).saturating_sub(self.turns);
        features.one(stance * 3 + wasted.min(2), STANCES * 3);
        features.one((leads * 2 + above.min(1)) * 4 + weak.min(3), 16);
        for needs in self.needs {
            let could_end = (needs == cards).then_some(self.post * 4 + above.min(3));
            features.maybe(could_end, POSTS * 4);
        }
        features
    }
}

impl Sketch {
    fn post(&self) -> u8 {
        self.turn + if self.seats == 2 { 3 } else { 0 }
    }

    fn stance(&self) -> u8 {
        let back = |(role, _)| (self.turn + self.seats - role) % self.seats;
        self.post() * 3 + self.standing.map_or(0, back)
    }

    /// For the value, which sees every hand.
    pub fn features(&self) -> Features {
        let mut features = Features::default();
        features.one(self.stance(), STANCES);
        features.one(self.spare, 5);
        features.maybe(self.standing.map(|(_, it)| named(it)), CLASSES * 15);
        let [landlord, first, second] = [0, 1, 2].map(|role| self.hand(role).hand);
        let peasants = Rivals::new([first, second], first.total().max(second.total()));
        let alone = Rivals::new([landlord, Counts::NONE], landlord.total());
        let ahead = self.standing.map_or(self.turn, |(role, _)| role);
        for role in 0..self.seats {
            let own = self.hand(role);
            let weak = describe(
                &mut features,
                own,
                if role == 0 { &peasants } else { &alone },
            );
            let footing = match (role == ahead, self.standing) {
                (true, None) => 0,
                (true, Some(_)) => 1,
                (false, _) => 2,
            };
            features.one(footing * 6 + weak.min(5), 18);
            features.one(footing * 7 + own.turns.min(6), 21);
            features.one(size(self.needs(role, own.hand)), SIZES);
            let standing = self.standing.filter(|_| role != ahead);
            let reply = standing.map(|(_, it)| (self.stance() % 9) * 5 + reply(own, it));
            features.maybe(reply, 45);
            // Whether the other peasant has a card that lets this one's last single or pair out.
            let (last, cards) = (own.hand.at_least(1), own.hand.total());
            let is_fed = (role > 0 && last.len() == 1 && cards <= 2).then(|| {
                let lowest = self.hand(3 - role).hand.at_least(cards).lowest();
                u8::from(lowest.is_some() && lowest < last.lowest())
            });
            features.maybe(is_fed, 2);
        }
        features
    }
}

/// How a hand can beat a play: not at all, by a bomb, by breaking a group, with ease, or to go out.
fn reply(outline: &Outline, standing: Pattern) -> u8 {
    let (hand, width) = (outline.hand, width(standing.kind));
    let higher = Rivals::new([hand, Counts::NONE], hand.total()).above(standing, 0) > 0;
    let fits = |run: &Pattern| (run.kind, run.length) == (standing.kind, standing.length);
    let is_ready = match standing.length {
        1 => !(outline.groups.exactly(width).after(standing.rank)).is_empty(),
        _ => (outline.runs.iter().flatten()).any(|run| fits(run) && run.rank > standing.rank),
    };
    match () {
        () if standing.kind == Kind::Rocket => 0,
        () if is_ready => 3 + u8::from(outline.turns == 1),
        () if higher => 2,
        () if standing.kind.explodes() => u8::from(hand.has_both_jokers()),
        () => bombs(hand).min(1),
    }
}
