//! What the player has picked so far, and how that is written as the stage's selection.

use super::words::hash;
use crate::stage::{Intent, Selection};

/// A number's top bits say what the rest of it is.
const BITS: u32 = 28;
const REST: u32 = (1 << BITS) - 1;
/// These are what the stage keeps from one turn to the next.
const CARD: u32 = 0;
const PICK: u32 = 1;
const AIM: u32 = 2;
const OPEN: u32 = 3;
const DIAL: u32 = 4;

/// Stands for the name of a piece, a spot or a type of action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tag(u32);

impl Tag {
    pub(super) fn of(name: &str) -> Self {
        Self(hash(name) & REST)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Picked {
    /// The numbers of the selected pieces.
    pub(super) cards: Vec<u16>,
    /// In order.
    pub(super) picks: Vec<Tag>,
    /// A last pick that waits to be confirmed.
    pub(super) aim: Option<Tag>,
    /// The type of action whose list or picker is open.
    pub(super) open: Option<Tag>,
    /// Which of its values each dial shows.
    pub(super) dials: Vec<u64>,
}

impl Picked {
    pub(super) fn read(selection: &[u32]) -> Self {
        let all = |kind: u32| {
            let numbers = selection.iter().filter(move |it| *it >> BITS == kind);
            numbers.map(|number| number & REST)
        };
        let halves: Vec<_> = all(DIAL).map(u64::from).collect();
        let (dials, _) = halves.as_chunks();
        Self {
            cards: all(CARD).map(|number| number as u16).collect(),
            picks: all(PICK).map(Tag).collect(),
            aim: all(AIM).map(Tag).next(),
            open: all(OPEN).map(Tag).next(),
            dials: dials.iter().map(|[high, low]| high << BITS | low).collect(),
        }
    }

    pub(super) fn selection(&self) -> Selection {
        let mut selection: Selection = self.cards.iter().map(|it| u32::from(*it)).collect();
        let mut add = |kind: u32, rest: u32| selection.push(kind << BITS | rest & REST);
        self.picks.iter().for_each(|tag| add(PICK, tag.0));
        self.aim.iter().for_each(|tag| add(AIM, tag.0));
        self.open.iter().for_each(|tag| add(OPEN, tag.0));
        for nth in &self.dials {
            add(DIAL, (nth >> BITS) as u32);
            add(DIAL, *nth as u32);
        }
        selection
    }

    pub(super) fn intent(&self) -> Intent {
        Intent::Select(self.selection())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_is_picked_survives_as_a_selection() {
        let picked = Picked {
            cards: vec![0, u16::MAX],
            picks: vec![Tag::of("b2"), Tag::of("a1")],
            aim: Some(Tag::of("c3")),
            open: Some(Tag::of("bet")),
            dials: vec![0, 1 << 53],
        };
        assert_eq!(Picked::read(&picked.selection()), picked);
        assert_eq!(Picked::default().selection(), Selection::new());
    }
}
