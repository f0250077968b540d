//! The hand in columns: the groups that a player has locked or had arranged, and then the rest by rank.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::guandan::{self as game, Card, Cards, Kind, Rank, Suit};
use serde::{Deserialize, Serialize};

use super::Sight;
use super::faces::{in_order, is_wild};
use crate::platform::storage;
use crate::stage::{Hand, Intent, Selection};

const KEY: &str = "guandan.hands";
/// How many deals the device remembers, for somebody at several tables.
const REMEMBERED: usize = 4;

/// A group is shown for as long as the hand holds all of it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Kept {
    dealt: Cards,
    locked: Vec<Cards>,
    arranged: Vec<Cards>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hold {
    Locked,
    Arranged,
    ByRank,
}

pub(super) struct Column {
    pub(super) cards: Cards,
    pub(super) hold: Hold,
    /// The play that a group makes.
    pub(super) kind: Option<Kind>,
    /// From the top down, each with its number in a selection.
    pub(super) pieces: Vec<(Card, u32)>,
}

pub(super) struct Columns {
    pub(super) all: Vec<Column>,
    pub(super) hand: Hand<Card>,
    level: Rank,
    dealt: Cards,
}

/// A seat's cards, if the viewer may see them. At the end, everyone may.
pub(super) fn visible_hand(view: &Sight, open: &[Sight], seat: Seat) -> Option<Cards> {
    if let Some(settlement) = &view.public.settlement {
        return settlement.hands.get(seat.index()).copied();
    }
    let mut owners = std::iter::once(view).chain(open).filter_map(Sight::seated);
    owners.find(|it| it.seat == seat).map(|it| it.private.hand)
}

fn remembered() -> Vec<Kept> {
    storage::get(KEY).unwrap_or_default()
}

impl Columns {
    /// Those of the seat at the bottom, if the viewer may see its cards.
    pub(super) fn of(view: &Sight, open: &[Sight]) -> Option<Self> {
        let cards = visible_hand(view, open, view.seat().unwrap_or_default())?;
        let dealt = view.seated().map(|it| it.private.dealt).unwrap_or_default();
        let kept = remembered().into_iter().find(|kept| kept.dealt == dealt);
        Some(Self::new(
            cards,
            view.public.level,
            &kept.unwrap_or(Kept {
                dealt,
                ..Kept::default()
            }),
        ))
    }

    fn new(mut rest: Cards, level: Rank, kept: &Kept) -> Self {
        let mut groups = Vec::new();
        for (hold, kept) in [
            (Hold::Locked, &kept.locked),
            (Hold::Arranged, &kept.arranged),
        ] {
            for &cards in kept {
                if !cards.is_empty() && cards.without(rest).is_empty() {
                    rest = rest.without(cards);
                    groups.push((
                        hold,
                        cards,
                        game::readings(cards, level, None).first().copied(),
                    ));
                }
            }
        }
        let (order, loose) = (game::ranking(level).order, groups.len());
        for rank in order.rising(rest.counts().at_least(1)) {
            groups.insert(loose, (Hold::ByRank, rest.of_rank(rank), None));
        }
        let stacks = Vec::from_iter(groups.iter().map(|&(_, cards, reading)| match reading {
            Some(reading) => reading.laid_out(cards, level),
            // Only a column's last card has room for the word that marks a wild.
            None => {
                let all = in_order(cards, level).into_iter();
                let (wilds, plain): (Vec<_>, _) = all.partition(|it| is_wild(*it, level));
                [plain, wilds].concat()
            }
        }));
        let hand = Hand::grouped(stacks.iter().map(Vec::as_slice));
        let mut pieces = Vec::from_iter(hand.pieces()).into_iter();
        let all = groups.into_iter().map(|(hold, cards, reading)| Column {
            cards,
            hold,
            kind: reading.map(game::Reading::kind),
            pieces: pieces.by_ref().take(cards.len().into()).collect(),
        });
        Self {
            all: all.collect(),
            hand,
            level,
            dealt: kept.dealt,
        }
    }

    pub(super) fn picked(&self, selection: &[u32]) -> Cards {
        crate::stage::shedding::picked(&self.hand, selection)
    }

    /// Of a card's two copies, that in a column which is wanted whole, or else the one least tied up.
    pub(super) fn selection(&self, mut wanted: Cards) -> Selection {
        let whole = self.all.iter().filter(|column| column.cards == wanted);
        let mut selection = Vec::new();
        for column in Vec::from_iter(whole.chain(self.all.iter().rev())) {
            for &(card, number) in &column.pieces {
                if wanted.contains(card) && !selection.contains(&number) {
                    wanted = wanted.without(Cards::from_iter([card]));
                    selection.push(number);
                }
            }
        }
        selection
    }

    fn groups(&self, hold: Hold) -> Vec<Cards> {
        let held = self.all.iter().filter(|column| column.hold == hold);
        held.map(|column| column.cards).collect()
    }

    fn unlocked(&self) -> Cards {
        let free = self.all.iter().filter(|column| column.hold != Hold::Locked);
        free.fold(Cards::default(), |all, column| all.with(column.cards))
    }

    fn keep(&self, locked: Vec<Cards>, arranged: Vec<Cards>) -> Intent {
        let (mut all, dealt) = (remembered(), self.dealt);
        all.retain(|other| other.dealt != dealt);
        all.truncate(REMEMBERED - 1);
        all.insert(
            0,
            Kept {
                dealt,
                locked,
                arranged,
            },
        );
        Intent::Keep(KEY, Json::of(&all))
    }

    pub(super) fn is_arranged(&self) -> bool {
        self.all.iter().any(|column| column.hold == Hold::Arranged)
    }

    /// Puts all that is not locked into its best combinations, or back by rank. `None` if it has none.
    pub(super) fn rearrange(&self) -> Option<Intent> {
        if self.is_arranged() {
            return Some(self.keep(self.groups(Hold::Locked), Vec::new()));
        }
        let plays = game::arrange(self.unlocked(), self.level)
            .into_iter()
            .map(|it| it.1);
        let combines = |cards: &Cards| cards.len() > 3 || cards.counts().at_least(1).len() > 1;
        let arranged = Vec::from_iter(plays.filter(combines));
        (!arranged.is_empty()).then(|| self.keep(self.groups(Hold::Locked), arranged))
    }

    /// Whether all of the selection lies in locked groups, which [`Self::lock`] then frees.
    pub(super) fn is_locked(&self, selection: &[u32]) -> bool {
        let mut touched = self.all.iter().filter(|it| it.is_in(selection)).peekable();
        touched.peek().is_some() && touched.all(|column| column.hold == Hold::Locked)
    }

    /// The groups that the selection takes cards from are given up.
    pub(super) fn lock(&self, selection: &[u32]) -> Option<Intent> {
        let untouched = |hold| {
            let columns = self
                .all
                .iter()
                .filter(|it| it.hold == hold && !it.is_in(selection));
            Vec::from_iter(columns.map(|column| column.cards))
        };
        let (mut locked, picked) = (untouched(Hold::Locked), self.picked(selection));
        if !self.is_locked(selection) {
            locked.push(Some(picked).filter(|cards| (2..=10).contains(&cards.len()))?);
        }
        Some(self.keep(locked, untouched(Hold::Arranged)))
    }

    /// The straight flushes among the cards that are not locked, with the fewest wilds first.
    pub(super) fn flushes(&self) -> Vec<Cards> {
        let (free, ranking) = (self.unlocked(), game::ranking(self.level));
        let (wilds, mut found) = (ranking.wilds(free), Vec::new());
        for suit in Suit::ALL {
            let suited = free.without(wilds).of_suit(suit).with(wilds);
            for (reading, cards) in game::plays(suited, self.level, None) {
                if reading.kind() == Kind::StraightFlush && !found.contains(&cards) {
                    let used = |cards: Cards| ranking.wilds(cards).len();
                    found.insert(found.partition_point(|it| used(*it) <= used(cards)), cards);
                }
            }
        }
        found
    }
}

impl Column {
    fn is_in(&self, selection: &[u32]) -> bool {
        self.pieces
            .iter()
            .any(|(_, number)| selection.contains(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards(codes: &str) -> Cards {
        codes.split(' ').map(|code| code.parse().unwrap()).collect()
    }

    fn columns(hand: &str, locked: &[&str]) -> Columns {
        let locked = locked.iter().map(|codes| cards(codes)).collect();
        Columns::new(
            cards(hand),
            "7".parse().unwrap(),
            &Kept {
                locked,
                ..Kept::default()
            },
        )
    }

    #[test]
    fn a_group_stays_while_it_is_whole_and_the_rest_go_by_rank() {
        let found = columns("3S 3S 4S 7D AS AD R", &["3S 4S", "AS KS"]);
        let expected = ["3S 4S", "R", "7D", "AS AD", "3S"].map(cards);
        assert_eq!(
            Vec::from_iter(found.all.iter().map(|it| it.cards)),
            expected
        );
    }

    #[test]
    fn a_hint_takes_the_copy_that_breaks_no_group() {
        let found = columns("3S 3S 4S", &["3S 4S"]);
        assert!(found.is_locked(&found.selection(cards("3S 4S"))));
        assert!(!found.is_locked(&found.selection(cards("3S"))));
    }

    #[test]
    fn a_flush_that_needs_no_wild_is_pointed_out_first() {
        let flushes = columns("2S 3S 5S 6S 7H 9D TD JD QD KD", &[]).flushes();
        assert_eq!(flushes[0], cards("9D TD JD QD KD"));
        assert!(flushes.contains(&cards("2S 3S 5S 6S 7H")));
    }
}
