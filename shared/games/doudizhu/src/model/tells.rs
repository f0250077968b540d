//! Where the unseen cards are likely to be, from each seat's bids, passes and plays.

use paizhuo_engine::{Rng, Seat};
use paizhuo_pieces::cards::{Counts, RankSet};
use paizhuo_pieces::search::{Features, Net, odds};

use super::TELLS;
use super::features::{SIZES, size, tier};
use crate::{Kind, Pattern, Public, Rank, View};

/// What a seat surely knows of the hands, by role. Between two seats, the third is the undealt cards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hidden {
    /// The seat's own hand, and what the landlord has shown and not played.
    pub known: [Counts; 3],
    /// How many cards of `pool` each has besides.
    pub unknown: [u8; 3],
    pub pool: Counts,
}

impl Public {
    /// 0 for the landlord, and then the peasants in playing order.
    pub fn role(&self, seat: Seat) -> u8 {
        seat.places_from(self.landlord.unwrap_or_default(), self.size())
    }
}

impl Hidden {
    /// `None` before there is a landlord, and for a view that no round could make.
    pub fn of(view: View<'_>) -> Option<Self> {
        let (public, hand) = (view.public, view.private.hand);
        let (landlord, unseen) = (public.landlord?, public.unseen(hand));
        let shown = public.open_hand.unwrap_or(public.kitty);
        let shown = shown.without(shown.without(unseen));
        let pool = unseen.without(shown).counts();
        let (mut known, mut unknown) = ([shown.counts(), Counts::NONE, Counts::NONE], [0; 3]);
        known[usize::from(public.role(view.seat))] = hand.counts();
        for role in 0..public.size() {
            let seat = landlord.after(role, public.size());
            let held = Some(public.seat(seat).held).filter(|held| *held <= 20)?;
            let role = usize::from(role);
            unknown[role] = held.checked_sub(known[role].total())?;
            (!public.is_out(seat)).then_some(())?;
        }
        let undealt = pool.total().checked_sub(unknown.iter().sum())?;
        unknown[2] += undealt;
        let is_real = |play: crate::ToBeat| {
            public.role(play.seat) != public.role(view.seat)
                && (1..=12).contains(&play.pattern.length)
        };
        let is_sound = unknown[usize::from(public.role(view.seat))] == 0
            && (undealt == 0 || public.size() == 2)
            && public.to_beat.is_none_or(is_real);
        is_sound.then_some(Self {
            known,
            unknown,
            pool,
        })
    }
}

/// How often a seat has done each of these, by the rank that it bears on.
#[derive(Clone, Copy)]
enum Sign {
    /// It passed an opponent's lower single, pair or trio.
    Passed = 0,
    /// It passed its partner's lower single or pair.
    Yielded = 3,
    /// It led a higher single or pair, or played one as a kicker.
    Shed = 5,
    /// It followed with a single or a pair that was higher than this rank needed.
    Skipped = 7,
    /// It passed an opponent who was nearly out, on a lower single or pair.
    Cornered = 9,
    /// It played a run that this rank would have lengthened.
    Beside = 11,
}

const SIGNS: usize = 12;

/// What the other seats have given away.
pub struct Tells<'a> {
    view: View<'a>,
    pub hidden: Hidden,
    /// The roles whose hands the seat does not know.
    pub others: [usize; 2],
    signs: [[[u8; 15]; SIGNS]; 3],
}

impl<'a> Tells<'a> {
    pub fn of(view: View<'a>) -> Option<Self> {
        let own = usize::from(view.public.role(view.seat));
        let mut tells = Self {
            view,
            hidden: Hidden::of(view)?,
            others: [(own + 1) % 3, (own + 2) % 3],
            signs: [[[0; 15]; SIGNS]; 3],
        };
        let (public, turns) = (view.public, view.public.trail.split_whitespace());
        let plays = public.seats.iter().map(|seat| usize::from(seat.plays));
        // A round that was stored without its trail has only the end of one.
        if turns.clone().filter(|turn| *turn != "-").count() == plays.sum::<usize>() {
            tells.follow(turns);
        }
        Some(tells)
    }

    fn follow<'t>(&mut self, turns: impl Iterator<Item = &'t str>) {
        let (mut standing, mut held) = (None::<(usize, Pattern)>, [20u8, 17, 17]);
        for (role, turn) in (0..self.view.public.size().into()).cycle().zip(turns) {
            standing.take_if(|(by, _)| *by == role);
            let mut note = |sign: Sign, form: u8, ranks: RankSet| {
                let counts = &mut self.signs[role][sign as usize + usize::from(form)];
                for count in ranks.ranks().map(|rank| usize::from(rank.index())) {
                    counts[count] = counts[count].saturating_add(1);
                }
            };
            let all = RankSet::SUITED.or(RankSet::JOKERS);
            let below = |rank| all.without(all.after(rank)).without(RankSet::only(rank));
            let cards = ranks_of(turn);
            let Some(pattern) = Pattern::of_counts(cards) else {
                let Some((by, beaten)) = standing.filter(|(_, it)| it.kind <= Kind::TrioWithPair)
                else {
                    continue;
                };
                let (form, above) = ((beaten.kind as u8).min(2), all.after(beaten.rank));
                match (by == 0 || role == 0, form) {
                    (true, ..2) if held[by] <= 4 => note(Sign::Cornered, form, above),
                    (true, _) => note(Sign::Passed, form, above),
                    (false, ..2) => note(Sign::Yielded, form, above),
                    (false, _) => {}
                }
                continue;
            };
            let (kind, body) = (pattern.kind, pattern.body());
            match (kind, standing) {
                (Kind::Single | Kind::Pair, None) => {
                    note(Sign::Shed, kind as u8, below(pattern.rank));
                }
                (Kind::Single | Kind::Pair, Some((_, beaten))) => {
                    let between = below(pattern.rank).after(beaten.rank);
                    note(Sign::Skipped, kind as u8, between);
                }
                (Kind::Straight | Kind::PairStraight, None) => {
                    let next = Rank::at(pattern.rank.index() + pattern.length);
                    let ends = body.one_lower().or(RankSet::only(next)).without(body);
                    note(Sign::Beside, 0, ends.and(below(Rank::TWO)));
                }
                _ => {
                    for kicker in cards.at_least(1).without(body).ranks() {
                        note(Sign::Shed, cards.get(kicker).min(2) - 1, below(kicker));
                    }
                }
            }
            held[role] = held[role].saturating_sub(cards.total());
            standing = Some((role, pattern));
        }
    }

    /// For the claim that `role` has `count` of the pool's cards of `rank`. There are none where
    /// that leaves it without the rank, or for the undealt cards.
    pub fn features(&self, role: usize, rank: Rank, count: u8) -> Features {
        let (public, mut features) = (self.view.public, Features::default());
        let known = self.hidden.known[role].get(rank);
        if known + count == 0 || role >= public.size().into() {
            return features;
        }
        // Each count has blocks of its own.
        features.block(u16::from((known + count).min(4) - 1) * 300);
        let seat = (public.landlord.unwrap_or_default()).after(role as u8, public.size());
        let (facts, tier) = (public.seat(seat), tier(rank));
        features.one(role as u8 * 15 + rank.index(), 45);
        features.one(facts.played.count(rank).min(3) * 6 + tier, 24);
        features.one(size(facts.held), SIZES);
        features.one(facts.plays, 8);
        features.one(self.hidden.pool.get(rank), 5);
        features.one(known * 2 + u8::from(public.size() == 2), 8);
        features.maybe((public.wild == Some(rank)).then_some(0), 1);
        let shown = public.worth_shown(seat);
        let bid = shown.map(|(least, most)| if least > 0 { 2 + least } else { most.min(2) });
        features.maybe(bid.map(|bid| bid.min(5) * 6 + tier), 36);
        for counts in &self.signs[role] {
            let times = counts[usize::from(rank.index())].min(2).checked_sub(1);
            features.maybe(times.map(|times| times * 6 + tier), 12);
        }
        features
    }

    /// By the fitted weights.
    pub(crate) fn guess(&self) -> Guess {
        self.guess_by(|features| odds(TELLS.answer(Net::BLANK, features)))
    }

    pub fn guess_by(&self, mut odds: impl FnMut(&Features) -> f64) -> Guess {
        let ([one, other], hidden) = (self.others, self.hidden);
        let mut guess = Guess {
            hidden,
            others: self.others,
            weights: [[0.0; 5]; 15],
            totals: [[0.0; 21]; 16],
        };
        guess.totals[15][0] = 1.0;
        for rank in Rank::all().rev() {
            let (place, copies) = (usize::from(rank.index()), hidden.pool.get(rank));
            let mut ways = 1.0;
            for count in 0..=copies {
                let weight = ways
                    * odds(&self.features(one, rank, count))
                    * odds(&self.features(other, rank, copies - count));
                ways *= f64::from(copies - count) / f64::from(count + 1);
                let count = usize::from(count);
                guess.weights[place][count] = weight;
                for total in count..21 {
                    guess.totals[place][total] += weight * guess.totals[place + 1][total - count];
                }
            }
        }
        guess
    }
}

/// A pass, and anything else that is not ranks, has none.
fn ranks_of(turn: &str) -> Counts {
    let copies = |rank: Rank| turn.matches(rank.code()).count().min(4) as u8;
    Rank::all().fold(Counts::NONE, |all, it| all + Counts::of(it, copies(it)))
}

/// How likely each way is to share the pool between the two other roles.
pub struct Guess {
    hidden: Hidden,
    others: [usize; 2],
    /// By rank, and by how many of it the first of the two has.
    pub weights: [[f64; 5]; 15],
    /// The weight of all ways in which it has so many cards from that rank up.
    pub totals: [[f64; 21]; 16],
}

impl Guess {
    /// By role.
    pub(crate) fn deal(&self, rng: &mut Rng) -> [Counts; 3] {
        let (Hidden { known, pool, .. }, [one, other]) = (self.hidden, self.others);
        let (mut taken, mut left) = (Counts::NONE, usize::from(self.hidden.unknown[one]).min(20));
        for rank in pool.at_least(1).ranks() {
            let place = usize::from(rank.index());
            let mut point = self.totals[place][left] * f64::from(rng.next_u32()) / 4_294_967_296.0;
            let mut chosen = 0;
            for count in 0..=left.min(4) {
                let weight = self.weights[place][count] * self.totals[place + 1][left - count];
                if weight > 0.0 && point >= 0.0 {
                    chosen = count;
                }
                point -= weight;
            }
            (taken, left) = (taken + Counts::of(rank, chosen as u8), left - chosen);
        }
        let mut hands = known;
        (hands[one], hands[other]) = (known[one] + taken, known[other] + (pool - taken));
        hands
    }
}
