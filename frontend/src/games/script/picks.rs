//! Moves that are made by picking pieces and spots in order.

use super::index::Index;
use super::moves::Move;
use super::picked::{Picked, Tag};
use crate::stage::Intent;

/// The moves that go on with each name.
type Branches<'a> = Index<Tag, Vec<&'a Move>>;

pub(super) struct Picks<'a> {
    made: Vec<Tag>,
    aim: Option<Tag>,
    first: Branches<'a>,
    next: Branches<'a>,
    /// The moves that need no further pick.
    pub(super) complete: Vec<&'a Move>,
}

/// What a piece or a spot is to the move that is being made, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Another move begins with it.
    Afresh,
    Picked,
    Next,
    Aimed,
}

impl<'a> Picks<'a> {
    /// Picks that lead to no move count as none.
    pub(super) fn new(moves: &[&'a Move], picked: &Picked) -> Self {
        let begins_with = |play: &Move, made: &[Tag]| {
            let tags = play.picks().iter().map(|name| Tag::of(name));
            !play.picks().is_empty() && tags.take(made.len()).eq(made.iter().copied())
        };
        let leads_on = moves.iter().any(|play| begins_with(play, &picked.picks));
        let mut picks = Self {
            made: (picked.picks.iter().filter(|_| leads_on).copied()).collect(),
            aim: None,
            first: Branches::default(),
            next: Branches::default(),
            complete: Vec::new(),
        };
        for &play in moves {
            if let Some(name) = play.picks().first() {
                picks.first.entry(Tag::of(name), Vec::new()).push(play);
            }
            match play.picks().get(picks.made.len()) {
                _ if !begins_with(play, &picks.made) => {}
                Some(name) => picks.next.entry(Tag::of(name), Vec::new()).push(play),
                None => picks.complete.push(play),
            }
        }
        picks.aim = picked.aim.filter(|aim| picks.ends_with(*aim).is_some());
        picks
    }

    pub(super) fn made(&self) -> &[Tag] {
        &self.made
    }

    pub(super) fn is_open(&self) -> bool {
        !self.first.is_empty()
    }

    /// The move that this as the next pick would settle, with nothing left to ask.
    pub(super) fn ends_with(&self, name: Tag) -> Option<&'a Move> {
        settled(self.next.get(&name)?, self.made.len())
    }

    /// The move that waits for a second tap.
    pub(super) fn aimed(&self) -> Option<&'a Move> {
        self.ends_with(self.aim?)
    }

    pub(super) fn role(&self, name: Tag) -> Option<Role> {
        match () {
            () if self.aim == Some(name) => Some(Role::Aimed),
            () if self.next.get(&name).is_some() => Some(Role::Next),
            () if self.made.contains(&name) => Some(Role::Picked),
            () => self.first.get(&name).map(|_| Role::Afresh),
        }
    }

    /// The picks up to and with this one, and the moves that they lead to.
    fn through(&self, name: Tag) -> Option<(Vec<Tag>, &[&'a Move])> {
        let (made, moves) = match self.role(name)? {
            Role::Aimed | Role::Next => (&self.made[..], &self.next),
            _ => (&[][..], &self.first),
        };
        Some(([made, &[name]].concat(), moves.get(&name)?))
    }

    /// What a tap does. Unless it is `sure`, the tap that would end a move only aims.
    pub(super) fn tap(&self, name: Tag, sure: bool) -> Option<Intent> {
        let mut picked = Picked::default();
        if self.role(name)? == Role::Picked {
            let earlier = self.made.iter().take_while(|made| **made != name);
            picked.picks = earlier.copied().collect();
            return Some(picked.intent());
        }
        let (picks, moves) = self.through(name)?;
        picked.picks = picks;
        match settled(moves, picked.picks.len() - 1) {
            Some(play) if sure || self.aim == Some(name) => {
                return Some(Intent::Act(play.action.clone()));
            }
            Some(_) => picked.aim = picked.picks.pop(),
            None => {}
        }
        Some(picked.intent())
    }

    /// What is picked while this is being dragged, if a drag can take it anywhere.
    pub(super) fn lifted(&self, name: Tag) -> Option<Picked> {
        let mut picked = Picked::default();
        if self.made.last() == Some(&name) && !self.next.is_empty() {
            picked.picks = self.made.clone();
            return Some(picked);
        }
        let (picks, moves) = self.through(name)?;
        picked.picks = picks;
        match settled(moves, picked.picks.len() - 1) {
            Some(play) => picked.aim = Some(play.to.as_ref().and(picked.picks.pop())?),
            None if moves.iter().any(|it| it.picks().len() > picked.picks.len()) => {}
            None => return None,
        }
        Some(picked)
    }
}

/// The only one of `moves`, if one more pick than these `made` is all that it needs.
fn settled<'a>(moves: &[&'a Move], made: usize) -> Option<&'a Move> {
    match moves {
        [only] if only.picks().len() == made + 1 && !only.has_dials() => Some(only),
        _ => None,
    }
}
