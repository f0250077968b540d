//! A round reduced to counts of faces, which plays to its end some hundred times faster than the
//! real one. It knows the standard order of claims, and no house rule on precedence.

use std::cmp::Reverse;

use paizhuo_engine::Seat;
use paizhuo_pieces::search::Playout;

use super::left_by;
use super::outlook::Outlook;
use crate::hand::Hand;
use crate::patterns::Shortfall;
use crate::{Action, Config, Face, Group, GroupKind, Phase, SEATS, Sight, claim_group};

const PLACES: usize = SEATS as usize;

/// The points of a peng, a kan and a kai of each face.
pub(super) struct Worth(Vec<[i64; 3]>);

impl Worth {
    pub(super) fn new(config: &Config) -> Self {
        let of = |face: Face| {
            [GroupKind::Peng, GroupKind::Kan, GroupKind::Kai].map(|kind| {
                let group = Group::take_alike(kind, face, &mut vec![face.card(); 4]);
                config.scored(group).points
            })
        };
        Self(Face::all().map(of).collect())
    }

    fn of(&self, kind: GroupKind, face: Face) -> i64 {
        let [peng, kan, kai] = self.0[face.index()];
        match kind {
            GroupKind::Kan => kan,
            GroupKind::Kai => kai,
            _ => peng,
        }
    }
}

/// An action, as a playout makes it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Win,
    /// With the hand that it leaves.
    Discard(Face, Hand),
    /// With no claim, the seat declines.
    Answer(Option<Claimed>),
}

impl Move {
    pub(super) fn of(view: Sight<'_>, action: &Action) -> Option<Self> {
        let left = left_by(view, Hand::of(&view.private.hand), action)?;
        let claimed = |group| Claimed::of(view.config, group, left);
        Some(match action {
            Action::Hu {} => Self::Win,
            Action::PlayCards { cards } => Self::Discard(cards.first()?.face(), left),
            _ => Self::Answer(claim_group(view, action).map(claimed)),
        })
    }
}

/// A claim on a card, and the hand that it leaves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Claimed {
    kind: GroupKind,
    points: i64,
    left: Hand,
}

impl Claimed {
    fn of(config: &Config, group: Group, left: Hand) -> Self {
        let (kind, points) = (group.kind, config.scored(group).points);
        Self { kind, points, left }
    }

    /// The highest takes the card.
    fn strength(&self) -> u8 {
        match self.kind {
            GroupKind::Kai => 2,
            GroupKind::Peng => 1,
            _ => 0,
        }
    }
}

/// What a seat has face up.
#[derive(Clone, Copy, Default)]
struct Laid {
    points: i64,
    /// Of those, the points that the losers pay each other.
    sets: i64,
    big: bool,
}

impl Laid {
    fn add(&mut self, kind: GroupKind, points: i64) {
        self.points += points;
        self.sets += if kind.is_set() { points } else { 0 };
        self.big |= kind.is_big();
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Discarded,
    Flipped,
    PassedOn,
}

#[derive(Clone, Copy)]
pub(super) struct Sketch<'a> {
    config: &'a Config,
    worth: &'a Worth,
    own: usize,
    /// What the seat has yet to see.
    outlook: Outlook<'a>,
    pub(super) hands: [Hand; PLACES],
    laid: [Laid; PLACES],
}

impl<'a> Sketch<'a> {
    /// The other hands are empty.
    pub(super) fn of_open_cards(view: Sight<'a>, worth: &'a Worth) -> Self {
        let mut sketch = Self {
            config: view.config,
            worth,
            own: view.seat.index() % PLACES,
            outlook: Outlook::new(view),
            hands: Default::default(),
            laid: Default::default(),
        };
        sketch.hands[sketch.own] = Hand::of(&view.private.hand);
        for (seat, laid) in Seat::all(SEATS).zip(&mut sketch.laid) {
            for group in view.public.groups(seat) {
                laid.add(group.kind, view.config.scored(group.clone()).points);
            }
        }
        sketch
    }

    /// Plays on from the seat's own move.
    pub(super) fn after(mut self, phase: &Phase, stock: &[Face], choice: Move) -> Playout {
        let offer = phase.offer().map(|offer| {
            let stage = match (phase, offer.flipped) {
                (Phase::PassedOn { .. }, _) => Stage::PassedOn,
                (_, true) => Stage::Flipped,
                _ => Stage::Discarded,
            };
            (offer.card.face(), offer.source.index() % PLACES, stage)
        });
        match choice {
            Move::Win => Playout::ended(self.net(Some((self.own, offer.map(|it| it.0)))), 20),
            Move::Answer(claim) => self.play_out(stock, offer, Some(claim)),
            Move::Discard(face, left) => {
                self.hands[self.own] = left;
                self.play_out(stock, Some((face, self.own, Stage::Discarded)), None)
            }
        }
    }

    /// `answer` is the bot's own on the first offer, if it has one to give.
    fn play_out(
        mut self,
        stock: &[Face],
        mut offer: Option<(Face, usize, Stage)>,
        mut answer: Option<Option<Claimed>>,
    ) -> Playout {
        let mut flips = stock.iter().skip(self.config.draw_limit.into());
        let (mut work, mut winner) = (0, None);
        while let Some((face, source, stage)) = offer {
            work += 1;
            let next = (source + 1) % PLACES;
            let (asked, may_chi) = match stage {
                Stage::Discarded => (3, next),
                Stage::Flipped => (4, source),
                Stage::PassedOn => (0, next),
            };
            let asked = (0..asked).map(|later| (next + later) % PLACES);
            let wins = |place: &usize| {
                let has_answered = answer.is_some() && *place == self.own;
                !has_answered && self.hands[*place].wins(self.config, Some(face))
            };
            if let Some(place) = asked.clone().find(wins) {
                winner = Some((place, Some(face)));
                break;
            }
            let given = answer.take();
            let chosen = |place: usize, usual: &dyn Fn() -> Option<Claimed>| match given {
                Some(given) if place == self.own => Some((place, given?)),
                _ => Some((place, usual()?)),
            };
            let alike = asked.filter_map(|place| chosen(place, &|| self.alike(place, face)));
            let strongest = alike.min_by_key(|(_, claim)| Reverse(claim.strength()));
            let must_take = matches!(stage, Stage::Flipped) && face.card().stands_alone();
            let taken =
                strongest.or_else(|| chosen(may_chi, &|| self.chi(may_chi, face, must_take)));
            offer = match (taken, stage) {
                (Some((place, claim)), _) => {
                    self.laid[place].add(claim.kind, claim.points);
                    self.hands[place] = claim.left;
                    let complete = claim.left.wins(self.config, None);
                    let discard = (!complete).then(|| self.discard(place)).flatten();
                    winner = discard.is_none().then_some((place, None));
                    discard.map(|(face, left)| {
                        self.hands[place] = left;
                        (face, place, Stage::Discarded)
                    })
                }
                (None, Stage::Flipped) => Some((face, source, Stage::PassedOn)),
                (None, _) => flips.next().map(|face| {
                    self.outlook.see(*face);
                    (*face, next, Stage::Flipped)
                }),
            };
        }
        Playout::ended(self.net(winner), work + 3)
    }

    /// The seat itself counts the unseen cards, as the normal bot does. Otherwise a choice would
    /// get credit for sparing it mistakes that it would never make.
    fn discard(&mut self, place: usize) -> Option<(Face, Hand)> {
        let (hand, patterns) = (self.hands[place], &self.config.patterns);
        let (worst, left) = Self::worst_card(self.config, hand)?;
        if place != self.own {
            self.outlook.see(worst);
            return Some((worst, left));
        }
        let (whole, least) = (patterns.shortfall(&hand.loose), self.cost(left, 0));
        let is_spare =
            |face| cost(patterns.shortfall_without(&hand.loose, whole, face), 0) == least;
        let spare = hand.free_faces().filter(|face| is_spare(*face));
        let spare = spare.filter_map(|face| Some((face, hand.without(&[face])?)));
        spare.max_by_key(|(_, left)| self.outlook.all_chances(*left))
    }

    /// The discard that leaves the best hand.
    pub(super) fn worst_card(config: &Config, hand: Hand) -> Option<(Face, Hand)> {
        let whole = config.patterns.shortfall(&hand.loose);
        let face = hand.free_faces().min_by_key(|face| {
            let shortfall = config.patterns.shortfall_without(&hand.loose, whole, *face);
            (cost(shortfall, 0), Reverse(shortfall.taking_two))
        })?;
        Some((face, hand.without(&[face])?))
    }

    fn alike(&self, place: usize, face: Face) -> Option<Claimed> {
        let hand = self.hands[place];
        let claim = |kind, left| Claimed {
            kind,
            points: self.worth.of(kind, face),
            left,
        };
        let kai = hand.after_kai(face).map(|left| claim(GroupKind::Kai, left));
        kai.or_else(|| {
            let left = hand.after_peng(self.config, face)?;
            (self.cost(left, 1) < self.cost(hand, 0)).then(|| claim(GroupKind::Peng, left))
        })
    }

    fn chi(&self, place: usize, face: Face, must: bool) -> Option<Claimed> {
        let hand = self.hands[place];
        let chis = self.config.patterns.chis(hand.loose, face);
        let claims = chis.map(|(shape, loose)| {
            let (kind, points, left) = (shape.kind, shape.points, Hand { loose, ..hand });
            (self.cost(left, 1), Claimed { kind, points, left })
        });
        let (cost, claim) = claims.min_by_key(|(cost, _)| *cost)?;
        (must || cost < self.cost(hand, 0)).then_some(claim)
    }

    fn cost(&self, hand: Hand, discards: u8) -> (u8, u8) {
        cost(self.config.patterns.shortfall(&hand.loose), discards)
    }

    /// The bot's own score, after a win with a card or without, or a draw.
    fn net(&self, winner: Option<(usize, Option<Face>)>) -> i64 {
        let kans = |hand: Hand| -> i64 {
            let worth = |face| self.worth.of(GroupKind::Kan, face);
            hand.kans.each().map(worth).sum()
        };
        let won = winner.map_or(0, |(place, card)| {
            let totals = self.hands[place].completions(self.config, card).map(|way| {
                let mut laid = self.laid[place];
                if let Some((kind, face)) = way.claimed.zip(card) {
                    laid.add(kind, self.worth.of(kind, face));
                }
                let points =
                    laid.points + kans(way.rest) + self.config.patterns.points(&way.rest.loose);
                let total = self.config.base_points + points;
                if laid.big {
                    total * self.config.big_multiplier
                } else {
                    total
                }
            });
            totals.max().unwrap_or(0)
        });
        let winner = winner.map(|(place, _)| place);
        if winner == Some(self.own) {
            return 3 * won;
        }
        let sets = |place: usize| self.laid[place].sets + kans(self.hands[place]);
        let losers = (0..PLACES).filter(|place| Some(*place) != winner);
        losers
            .map(|place| sets(self.own) - sets(place))
            .sum::<i64>()
            - won
    }
}

/// Claims to a win and then strays, once `discards` have been made.
fn cost(shortfall: Shortfall, discards: u8) -> (u8, u8) {
    match shortfall.strays.checked_sub(discards) {
        Some(strays) => (shortfall.distance(discards), strays),
        None => (0, 0),
    }
}
