//! Scores a position that someone has described, as for a game played with real cards.

use paizhuo_engine::Seat;

use super::hand::{Completion, Hand, take_yus};
use super::score::{score_hand, settle};
use super::tally::Tally;
use super::{Card, Config, Face, Group, GroupKind, SEATS, Settlement, Win};

/// The end of a round. The number of cards is not checked, so a hand may be scored as it is entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The concealed cards of `seat`. Three alike are a kan, and four a yu.
    pub hand: Vec<Card>,
    /// The groups that `seat` has face up.
    pub melds: Vec<Group>,
    /// The winning card, or `None` for a hand that is complete by itself.
    pub card: Option<Card>,
    /// The seat that declares hu, or `None` for a draw.
    pub seat: Option<Seat>,
    /// By seat: the groups of the others, kans included.
    pub others: [Vec<Group>; 4],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("there is no seat {0}: seats are 0 to 3")]
    NoSuchSeat(Seat),
    #[error("seat {0} declares hu, so its groups belong in hand and melds, not in others")]
    WinnerAmongOthers(Seat),
    #[error("{:?} is not such a group under this rule", .0.cards)]
    NotAGroup(Group),
    #[error("the position has more of {face} than the deck's {copies}")]
    TooMany { face: Face, copies: u8 },
}

impl Position {
    /// Who pays whom, or `None` if the hand does not win.
    ///
    /// A position does not say where its winning card came from, so the win has no `offer`.
    pub fn settle(&self, config: &Config) -> Result<Option<Settlement>, PositionError> {
        self.check(config)?;
        let Some(seat) = self.seat else {
            return Ok(Some(settle(config, None, &self.others)));
        };
        let (hand, melds) = self.as_held();
        let win = score_hand(config, &melds, &hand, self.card).map(|score| Win {
            seat,
            offer: None,
            score,
        });
        Ok(win.map(|win| settle(config, Some(win), &self.others)))
    }

    /// Why a hand does not win: the fewest cards that any reading leaves outside its groups.
    pub fn strays(&self, config: &Config) -> Vec<Card> {
        let left_over = |Completion { rest, .. }| {
            let shapes = config.patterns.groups(rest.loose);
            let left = shapes.fold(rest.loose, |left, shape| {
                left.without(&shape.faces).unwrap_or(left)
            });
            left.each().map(Face::card).collect()
        };
        let readings = Hand::of(&self.as_held().0).readings(config, self.card.map(Card::face));
        readings
            .map(left_over)
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }

    /// The concealed cards, and the groups that lie face up.
    fn as_held(&self) -> (Vec<Card>, Vec<Group>) {
        // A kan is concealed wherever it was listed, and the winning card may open it.
        let (mut hand, mut melds) = (self.hand.clone(), self.melds.clone());
        let kans = melds.extract_if(.., |group| group.kind == GroupKind::Kan);
        hand.extend(kans.flat_map(|kan| kan.cards));
        melds.extend(take_yus(&mut hand));
        (hand, melds)
    }

    fn check(&self, config: &Config) -> Result<(), PositionError> {
        match self.seat {
            Some(seat) if seat.0 >= SEATS => return Err(PositionError::NoSuchSeat(seat)),
            Some(seat) if !self.others[seat.index()].is_empty() => {
                return Err(PositionError::WinnerAmongOthers(seat));
            }
            _ => {}
        }
        let groups = self.melds.iter().chain(self.others.iter().flatten());
        for group in groups.clone() {
            let read = config
                .alike_group(group.kind, &group.cards)
                .or_else(|| config.chi_group(&group.cards));
            if read.is_none_or(|read| read.kind != group.kind) {
                return Err(PositionError::NotAGroup(group.clone()));
            }
        }
        let laid = groups.flat_map(|group| &group.cards);
        let all = Tally::of(laid.chain(&self.hand).chain(&self.card));
        match all.faces().find(|face| all[*face] > config.copies(*face)) {
            Some(face) => Err(PositionError::TooMany {
                face,
                copies: config.copies(face),
            }),
            None => Ok(()),
        }
    }
}
