//! The normal bot. It splits its hand into the fewest plays, counts the unseen cards to know which
//! of them will keep the lead, and beats its partner only with cause. Its thresholds come from self-play.

use std::borrow::Cow;

use paizhuo_engine::Seat;
use paizhuo_pieces::cards::{Counts, RankSet};

use crate::pattern::{RANKING, Splits};
use crate::plan::{Answer, Planner, burden};
use crate::{Pattern, Play, Rank, View};

/// A bomb doubles the stake, so it waits for a hand this light, unless an opponent is nearly out.
const BOMB_BURDEN: i32 = -5;

/// All that the seat to act goes by.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(super) seat: Seat,
    pub(super) seats: u8,
    pub(super) landlord: Option<Seat>,
    pub(super) held: [u8; 3],
    /// How many cards each seat may still hold when it goes out.
    pub(super) spare: [u8; 3],
    pub(super) hand: Counts,
    /// What an opponent may hold.
    pub(super) unseen: Counts,
    /// The play to beat, and whose it is.
    pub(super) standing: Option<(Seat, Play)>,
    pub(super) planner: Planner<'a>,
}

impl<'a> Table<'a> {
    pub(crate) fn of(view: View<'_>, splits: &'a Splits) -> Self {
        let (public, hand, wild) = (view.public, view.private.hand, view.public.wild);
        let standing = public.to_beat.map(|play| {
            let (cards, pattern) = (play.cards.counts(), play.pattern);
            (play.seat, Play { cards, pattern })
        });
        let open = (public.open_hand).filter(|_| public.landlord != Some(view.seat));
        let mut unseen = open.unwrap_or_else(|| public.unseen(hand)).counts();
        // A wild that is still out may join any rank.
        if wild.is_some_and(|rank| unseen.get(rank) > 0) {
            let joined = unseen.at_least(1).without(unseen.at_least(4));
            unseen = unseen + joined.and(RankSet::SUITED).times(1);
        }
        let seats = [0, 1, 2].map(Seat);
        Self {
            seat: view.seat,
            seats: public.size(),
            landlord: public.landlord,
            held: seats.map(|seat| public.seat(seat).held),
            spare: seats.map(|seat| public.spare(seat)),
            hand: hand.counts(),
            unseen,
            standing,
            planner: Planner { wild, splits },
        }
    }

    /// `None` is a pass.
    pub(super) fn choose(&self) -> Option<Play> {
        self.going_out().or_else(|| match self.standing {
            None => self.lead(),
            Some((by, beaten)) => self.follow(by, beaten),
        })
    }

    pub(super) fn standing_pattern(&self) -> Option<Pattern> {
        self.standing.map(|(_, play)| play.pattern)
    }

    pub(crate) fn going_out(&self) -> Option<Play> {
        (self.planner).going_out(self.hand, self.spare(self.seat), self.standing_pattern())
    }

    /// Whether, short of a bomb, the hand goes out without losing the lead.
    pub(super) fn is_sure(&self) -> bool {
        let split = self.planner.splits.of(self.planner.resolve(self.hand));
        self.runs_out(&self.needed(&split.plays))
    }

    pub(super) fn is_partner(&self, seat: Seat) -> bool {
        (self.landlord == Some(self.seat)) == (self.landlord == Some(seat))
    }

    fn held(&self, seat: Seat) -> u8 {
        self.held.get(seat.index()).copied().unwrap_or(0)
    }

    pub(super) fn spare(&self, seat: Seat) -> u8 {
        self.spare.get(seat.index()).copied().unwrap_or(0)
    }

    /// Whether a play of that many cards would put `seat` out.
    pub(super) fn goes_out_on(&self, seat: Seat, size: u8) -> bool {
        (size..=size.saturating_add(self.spare(seat))).contains(&self.held(seat))
    }

    fn opponents(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.seats).filter(|seat| !self.is_partner(*seat))
    }

    /// `plays` without the heaviest ones that the seat is spared.
    fn needed<'p>(&self, plays: &'p [Play]) -> Cow<'p, [Play]> {
        let (mut needed, mut spare) = (Cow::Borrowed(plays), self.spare(self.seat));
        while spare > 0 && needed.len() > 1 {
            let fitting = (0..needed.len()).filter(|place| needed[*place].cards.total() <= spare);
            let by_card = |place: &usize| {
                burden(&needed[*place..=*place]) / i32::from(needed[*place].cards.total())
            };
            let Some(place) = fitting.max_by_key(by_card) else {
                break;
            };
            spare -= needed.to_mut().remove(place).cards.total();
        }
        needed
    }

    /// Whether no opponent can beat it, short of a bomb.
    pub(crate) fn keeps_lead(&self, play: &Play) -> bool {
        play.pattern.kind.explodes()
            || self
                .opponents()
                .all(|seat| self.held(seat) < play.cards.total())
            || !RANKING.has_higher_body(self.unseen, play.pattern)
    }

    /// Whether the lead is enough to make all of these: only the last may be beaten.
    fn runs_out(&self, plays: &[Play]) -> bool {
        let mut beatable = plays.iter().filter(|play| !self.keeps_lead(play));
        beatable.nth(1).is_none()
    }

    /// Whether an opponent might go out on it.
    pub(crate) fn is_risky(&self, play: &Play) -> bool {
        let size = play.cards.total();
        size <= 2
            && self.opponents().any(|seat| self.goes_out_on(seat, size))
            && !self.keeps_lead(play)
    }

    fn lead(&self) -> Option<Play> {
        let split = self.planner.splits.of(self.planner.resolve(self.hand));
        let own = &*self.needed(&split.plays);
        let order = |play: &&Play| {
            let (rank, long) = (play.pattern.rank.index(), play.cards.total() > 4);
            let height = i32::from(rank) - 3 * i32::from(long);
            (play.pattern.kind.explodes(), height)
        };
        if self.runs_out(own) {
            let sure = own.iter().filter(|play| self.keeps_lead(play));
            return sure.min_by_key(order).or(own.first()).copied();
        }
        let next = self.seat.next(self.seats);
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
        let splits = self.planner.splits;
        let now = burden(&self.needed(&splits.of(self.planner.resolve(self.hand)).plays));
        let mut choices = Vec::new();
        for Answer { play, rest } in self.planner.answers(self.hand, Some(beaten.pattern)) {
            let split = splits.of(rest);
            let rest = &*self.needed(&split.plays);
            let bombs_partner = play.pattern.kind.explodes() && self.is_partner(by);
            if self.keeps_lead(&play) && self.runs_out(rest) && !(bombs_partner && rest.len() > 1) {
                return Some(play);
            }
            choices.push((play, burden(rest) - now));
        }
        let next = self.seat.next(self.seats);
        let plain = choices
            .iter()
            .filter(|(play, _)| !play.pattern.kind.explodes());
        let cheapest = plain.clone().min_by_key(|(_, loss)| *loss);
        // An opponent who is next could go out on this, so make it as hard as can be.
        if !self.is_partner(next)
            && self.goes_out_on(next, beaten.cards.total())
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
        let left = self.held(by).saturating_sub(self.spare(by));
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
