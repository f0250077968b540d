//! The normal bot. It splits its hand into the fewest plays, counts the unseen cards to know which
//! of them will keep the lead, and beats its partner only with cause. Its thresholds come from self-play.

use paizhuo_engine::Seat;
use paizhuo_pieces::cards::Counts;

use super::View;
use crate::hint::answers;
use crate::pattern::{Play, RANKING, Splits};
use crate::{Kind, Pattern, Rank, SEATS};

/// A bomb doubles the stake, so it waits for a hand this light, unless an opponent is nearly out.
const BOMB_BURDEN: i32 = -5;

/// The most that the hand is worth bidding.
pub(super) fn bid(hand: Counts) -> u8 {
    match burden(&RANKING.split(hand).plays) {
        ..=10 => 3,
        11..=17 => 2,
        18..=24 => 1,
        _ => 0,
    }
}

/// How hard these plays are to be rid of, in tenths of a lead: a low play needs one, and a high
/// one wins one back.
pub(super) fn burden(plays: &[Play]) -> i32 {
    const SINGLE: [i32; 15] = [10, 10, 9, 9, 8, 8, 7, 6, 5, 4, 3, 1, -5, -8, -11];
    const PAIR: [i32; 15] = [10, 10, 9, 8, 7, 6, 5, 4, 3, 1, -1, -4, -11, 0, 0];
    const TRIO: [i32; 15] = [7, 7, 6, 5, 4, 3, 2, 1, 0, -1, -2, -5, -13, 0, 0];
    let of = |play: &Play| {
        let rank = usize::from(play.pattern.rank.index());
        match play.pattern.kind {
            Kind::Single => SINGLE[rank],
            Kind::Pair => PAIR[rank],
            Kind::Trio | Kind::TrioWithSingle | Kind::TrioWithPair => TRIO[rank],
            Kind::Bomb => -14,
            Kind::Rocket => -20,
            _ => 4 - rank as i32 / 2,
        }
    };
    plays.iter().map(of).sum()
}

/// `None` is a pass.
pub(super) fn play(view: View<'_>) -> Option<Counts> {
    Table::of(view, &Splits::new(RANKING))
        .choose()
        .map(|play| play.cards)
}

/// All that the seat to act goes by.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) seat: Seat,
    pub(super) landlord: Option<Seat>,
    pub(super) held: [u8; 3],
    pub(super) hand: Counts,
    pub(super) unseen: Counts,
    /// The play to beat, and whose it is.
    pub(super) standing: Option<(Seat, Play)>,
    pub(super) splits: &'a Splits,
}

impl<'a> Table<'a> {
    pub(super) fn of(view: View<'_>, splits: &'a Splits) -> Self {
        let standing = view.public.to_beat.map(|play| {
            let (cards, pattern) = (play.cards.counts(), play.pattern);
            (play.seat, Play { cards, pattern })
        });
        Self {
            seat: view.seat,
            landlord: view.public.landlord,
            held: view.public.seats.map(|facts| facts.held),
            hand: view.private.hand.counts(),
            unseen: view.public.unseen(view.private.hand).counts(),
            standing,
            splits,
        }
    }

    /// `None` is a pass.
    pub(super) fn choose(&self) -> Option<Play> {
        let beats = |pattern: &Pattern| {
            self.standing
                .is_none_or(|(_, play)| RANKING.beats(*pattern, play.pattern))
        };
        if let Some(pattern) = Pattern::of_counts(self.hand).filter(beats) {
            return Some(Play {
                cards: self.hand,
                pattern,
            });
        }
        match self.standing {
            None => self.lead(),
            Some((by, beaten)) => self.follow(by, beaten),
        }
    }

    pub(super) fn is_partner(&self, seat: Seat) -> bool {
        (self.landlord == Some(self.seat)) == (self.landlord == Some(seat))
    }

    fn held(&self, seat: Seat) -> u8 {
        self.held.get(seat.index()).copied().unwrap_or(0)
    }

    /// How many cards each opponent holds.
    fn opponents(&self) -> impl Iterator<Item = u8> {
        let seats = Seat::all(SEATS).filter(|seat| !self.is_partner(*seat));
        seats.map(|seat| self.held(seat))
    }

    /// Whether no opponent can beat it, short of a bomb.
    fn keeps_lead(&self, play: &Play) -> bool {
        play.pattern.kind.explodes()
            || self.opponents().all(|held| held < play.cards.total())
            || !RANKING.has_higher_body(self.unseen, play.pattern)
    }

    /// Whether the lead is enough to make all of these: only the last may be beaten.
    fn runs_out(&self, plays: &[Play]) -> bool {
        let mut beatable = plays.iter().filter(|play| !self.keeps_lead(play));
        beatable.nth(1).is_none()
    }

    /// Whether an opponent might go out on it.
    fn is_risky(&self, play: &Play) -> bool {
        let size = play.cards.total();
        size <= 2 && self.opponents().any(|held| held == size) && !self.keeps_lead(play)
    }

    fn lead(&self) -> Option<Play> {
        let own = &self.splits.of(self.hand).plays;
        let order = |play: &&Play| {
            let (rank, long) = (play.pattern.rank.index(), play.cards.total() > 4);
            let height = i32::from(rank) - 3 * i32::from(long);
            (play.pattern.kind.explodes(), height)
        };
        if self.runs_out(own) {
            let sure = own.iter().filter(|play| self.keeps_lead(play));
            return sure.min_by_key(order).or(own.first()).copied();
        }
        let next = self.seat.next(SEATS);
        if self.is_partner(next) && self.held(next) == 1 {
            return RANKING.plays(self.hand, None).first().copied();
        }
        let plain = own.iter().filter(|play| !play.pattern.kind.explodes());
        let safe = plain
            .clone()
            .filter(|play| !self.is_risky(play))
            .min_by_key(order);
        // If every play is a risk, the highest is the least.
        safe.or(plain.max_by_key(order)).or(own.first()).copied()
    }

    fn follow(&self, by: Seat, beaten: Play) -> Option<Play> {
        let now = burden(&self.splits.of(self.hand).plays);
        let mut choices = Vec::new();
        for (play, _) in answers(self.hand, Some(beaten.pattern), self.splits) {
            let rest = &self.splits.of(self.hand - play.cards).plays;
            let bombs_partner = play.pattern.kind.explodes() && self.is_partner(by);
            if self.keeps_lead(&play) && self.runs_out(rest) && !(bombs_partner && rest.len() > 1) {
                return Some(play);
            }
            choices.push((play, burden(rest) - now));
        }
        let next = self.seat.next(SEATS);
        let plain = choices
            .iter()
            .filter(|(play, _)| !play.pattern.kind.explodes());
        let cheapest = plain.clone().min_by_key(|(_, loss)| *loss);
        // An opponent who is next could go out on this, so make it as hard as can be.
        if !self.is_partner(next)
            && self.held(next) == beaten.cards.total()
            && self.is_risky(&beaten)
            && let Some((highest, _)) = plain.clone().next_back()
        {
            return Some(*highest);
        }
        if self.is_partner(by) {
            // A loose low card is cause enough, as the landlord must then answer higher.
            let sheds = |(play, loss): &&(Play, i32)| {
                play.cards.total() <= 2 && play.pattern.rank <= Rank::KING && *loss < 0
            };
            let landlord_is_next = !self.is_partner(next);
            return cheapest
                .filter(|it| landlord_is_next && sheds(it))
                .map(|it| it.0);
        }
        let left = self.held(by);
        // The nearer that opponent is to going out, the more of the hand is worth breaking up.
        let bearable = match left {
            ..=2 => i32::MAX,
            3..=5 => 25,
            6..=9 => 14,
            _ => 6,
        };
        let bomb = || {
            choices.iter().find(|(play, loss)| {
                play.pattern.kind.explodes() && (left <= 2 || now + loss <= BOMB_BURDEN)
            })
        };
        cheapest
            .filter(|(_, loss)| *loss <= bearable)
            .or_else(bomb)
            .map(|it| it.0)
    }
}
