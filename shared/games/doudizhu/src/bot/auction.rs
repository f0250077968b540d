//! The hard bot's bids and factors. In deals that fit the bids so far, the others answer as normal
//! bots do, and the value that was fitted to results says how the play would end.

use paizhuo_engine::review::Weighed;
use paizhuo_engine::{Game, Level, Rng, Seat, SeatView};
use paizhuo_pieces::cards::Counts;
use paizhuo_pieces::search::{self, CERTAIN, Candidate, Case, Effort, Playout, Search};

use super::payoff::Payoff;
use super::{hard, stakes};
use crate::bidding::{self, Standing};
use crate::model::{Guess, Outlines, Sketch, Tells};
use crate::state::{HAND, KITTY};
use crate::{Action, Card, Cards, DouDizhu, Event, Phase, Public, View, turn};

const DEALS: u32 = if cfg!(test) { 30 } else { 240 };
/// In percent: that a seat has bid as it did with a hand that a normal bot would bid otherwise.
const OUT_OF_CHARACTER: u32 = 15;
/// What a review's gap must be, in percent of the stake. The value is rough so early in a round.
const MATTERS: i64 = 80;

/// `None` for a view that no round could make.
pub(super) fn choose(view: View<'_>, rng: &mut Rng) -> Option<Action> {
    let effort = Effort {
        work: u32::MAX,
        deals: DEALS,
    };
    search::best_choice(&mut Auction::new(view)?, &candidates(view), effort, rng)
}

pub(super) fn weigh(
    view: View<'_>,
    played: Action,
    natural: &[Action],
    work: u32,
    rng: &mut Rng,
) -> Option<Weighed<Action>> {
    let stake = (view.public.stake(view.config)).max(view.config.base_points.into());
    let case = Case {
        played: &played,
        rivals: &candidates(view),
        natural,
        matters: stake * MATTERS * if view.public.doubling { 2 } else { 1 },
    };
    let deals = DEALS.max(100);
    search::weigh(&mut Auction::new(view)?, &case, Effort { work, deals }, rng)
}

/// The normal bot's answer comes first.
fn candidates(view: View<'_>) -> Vec<Candidate<Action>> {
    let usual = match view.public.phase() {
        Phase::Bidding => stakes::bid(view, Level::Normal),
        _ => stakes::double(view, Level::Normal),
    };
    let others = turn::legal(view).into_iter().filter(|it| *it != usual);
    let head_start = 0;
    let all = std::iter::once(usual).chain(others);
    all.map(|action| Candidate { action, head_start }).collect()
}

struct Auction<'a> {
    view: View<'a>,
    unseen: Vec<Card>,
    own_weight: i32,
    /// Once there is a landlord.
    guess: Option<Guess>,
    outlines: Outlines,
}

/// By seat. Between two, the third hand is the undealt cards.
struct Deal {
    hands: [Counts; 3],
    weights: [i32; 3],
    /// Until the landlord takes it.
    kitty: Counts,
}

impl<'a> Auction<'a> {
    fn new(view: View<'a>) -> Option<Self> {
        let (public, hand) = (view.public, view.private.hand);
        let guess = Tells::of(view).map(|tells| tells.guess());
        let is_dealt = hand.len() == HAND && hand.without(public.deck()).is_empty();
        let is_sound = match public.phase() {
            Phase::Bidding => is_dealt && public.unseen(hand) == public.deck().without(hand),
            _ => guess.is_some(),
        };
        (is_sound && view.seat.0 < public.size()).then(|| Self {
            view,
            unseen: public.unseen(hand).into(),
            own_weight: stakes::own_weight(view),
            guess,
            outlines: Outlines::default(),
        })
    }

    fn weighed(&self, hands: [Counts; 3], kitty: Counts) -> Deal {
        let (public, own) = (self.view.public, self.view.seat);
        let weights = [0, 1, 2].map(|seat| match Seat(seat) == own || seat >= public.size() {
            true => self.own_weight,
            false => stakes::weight(public, hands[usize::from(seat)]),
        });
        Deal {
            hands,
            weights,
            kitty,
        }
    }

    /// Any deal before the kitty is taken, and how well it fits the bids, in percent.
    fn shuffled(&mut self, rng: &mut Rng) -> (Deal, u32) {
        let (public, own) = (self.view.public, self.view.seat);
        rng.shuffle(&mut self.unseen);
        let mut cards = self.unseen.iter().copied();
        let mut take = |count: u8| Cards::from_iter(cards.by_ref().take(count.into())).counts();
        let kitty = take(KITTY);
        let hands = [0, 1, 2].map(|seat| match Seat(seat) == own {
            true => self.view.private.hand.counts(),
            false => take(HAND),
        });
        let deal = self.weighed(hands, kitty);
        let others = Seat::all(public.size()).filter(|seat| *seat != own);
        let percent = others.fold(100, |percent, seat| {
            let worth = stakes::worth(deal.weights[seat.index()]);
            match public.worth_shown(seat) {
                Some((least, most)) if worth < least || worth > most => {
                    percent * OUT_OF_CHARACTER / 100
                }
                _ => percent,
            }
        });
        (deal, percent)
    }

    /// The table once the bidding has ended, unless all pass.
    fn bid_out(&self, deal: &Deal, first: Action) -> Option<Public> {
        let (config, mut public) = (self.view.config, self.view.public.clone());
        let mut first = Some((self.view.seat, first));
        // No bidding has more answers.
        for _ in 0..8 {
            let seat = first.map(|(seat, _)| seat).or(public.turn)?;
            let view = SeatView {
                public: &public,
                seat,
                ..self.view
            };
            let usual = stakes::bid_up_to(view, stakes::worth(*deal.weights.get(seat.index())?));
            let event = turn::announce(view, first.take().map_or(usual, |(_, it)| it)).ok()?;
            public.evolve(config, &event);
            match bidding::standing(&public, DouDizhu::LOGIC_VERSION) {
                Standing::Open => {}
                Standing::PassedOut => return None,
                Standing::Won(seat) => {
                    let (bid, kitty) = (public.bid, Cards::default());
                    public.evolve(config, &Event::LandlordChosen { seat, bid, kitty });
                    return Some(public);
                }
            }
        }
        None
    }

    fn doubled(&self, deal: &Deal, own: u8) -> Public {
        let mut public = self.view.public.clone();
        let factor = |seat: Seat| match seat == self.view.seat {
            true => own,
            false => stakes::factor(deal.weights[seat.index()], public.landlord == Some(seat)),
        };
        let factors = Seat::all(public.size()).map(factor).collect();
        public.evolve(self.view.config, &Event::Doubled { factors });
        public
    }
}

impl Search for Auction<'_> {
    type Action = Action;
    type Choice = Action;
    type Deal = Deal;

    const DEALING: u32 = 200;

    fn choice(&mut self, action: &Action) -> Option<Action> {
        Some(*action)
    }

    fn deal(&mut self, rng: &mut Rng) -> Deal {
        let Some(guess) = &self.guess else {
            return search::fitting(8, rng, |rng| self.shuffled(rng));
        };
        let sketch = hard::deal(self.view, guess, &mut self.outlines, rng);
        let mut hands = sketch.cards();
        let landlord = self.view.public.role(Seat(0));
        hands[..self.view.public.size().into()].rotate_left(landlord.into());
        self.weighed(hands, Counts::NONE)
    }

    fn play(&mut self, deal: &Deal, choice: &Action) -> Playout {
        let (seat, work) = (self.view.seat, 10);
        let public = match *choice {
            Action::Double { factor } => Some(self.doubled(deal, factor)),
            bid => self.bid_out(deal, bid),
        };
        let Some((public, landlord)) = public.and_then(|it| it.landlord.map(|seat| (it, seat)))
        else {
            // A new deal favours nobody.
            let (score, chance) = (0, CERTAIN / 2);
            return Playout {
                score,
                chance,
                work,
            };
        };
        let (mut hands, seats) = (deal.hands, public.size());
        hands[..seats.into()].rotate_left((landlord.0 % seats).into());
        hands[0] = hands[0] + deal.kitty;
        let spare = public.spare(public.after(landlord));
        let sketch = Sketch::new(hands, seats, spare, &mut self.outlines);
        let payoff = Payoff::in_points(self.view.config, &public, seat);
        payoff.of(&sketch, sketch.chance(), public.role(seat), work)
    }
}
