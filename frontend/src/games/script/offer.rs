//! All that a seat may do just now, given what it has picked so far.

use paizhuo_shared::engine::{Action, Seat};
use serde_json::Value;

use super::cards::Cards;
use super::dials::Picker;
use super::moves::{Move, Way, find, names_in};
use super::picked::{Picked, Tag};
use super::picks::Picks;
use super::sight::Sight;

pub(super) struct Offer<'a> {
    pub(super) sight: &'a Sight,
    pub(super) cards: Cards<'a>,
    pub(super) picks: Picks<'a>,
    /// What is picked, without whatever leads nowhere.
    pub(super) picked: Picked,
    /// The answers to a claim window, which have buttons even if they name cards.
    pub(super) claims: Vec<&'a Move>,
    /// The moves that what is picked has settled, and those for which nothing is picked.
    pub(super) ready: Vec<&'a Move>,
    pub(super) plain: Vec<&'a Move>,
    /// It has taken its moves from those two.
    pub(super) picker: Option<Picker<'a>>,
    pub(super) is_open: bool,
}

pub(super) fn is_claim(sight: &Sight, play: &Move) -> bool {
    let is_simple = !play.has_dials() && !play.is("example") && play.picks().is_empty();
    sight.window.is_some() && is_simple
}

impl<'a> Offer<'a> {
    /// Unless it `is_open`, there is no move to make, though `holder` may select cards for later.
    pub(super) fn new(
        sight: &'a Sight,
        is_open: bool,
        holder: Option<Seat>,
        mut picked: Picked,
    ) -> Self {
        let (claims, moves): (Vec<_>, Vec<_>) = (sight.moves.iter())
            .filter(|_| is_open)
            .partition(|play| is_claim(sight, play));
        let cards = Cards::new(sight, &moves, holder, &picked.cards);
        let picks = Picks::new(&moves, &picked);
        picked.cards = cards.selected().to_vec();
        picked.picks = picks.made().to_vec();
        let mut ready = [cards.matches(), picks.complete.clone()].concat();
        let mut plain = moves;
        plain.retain(|play| play.way == Way::Button);

        let dialled = |moves: &[&'a Move]| {
            let mut dialled = moves.iter().copied().filter(|play| play.has_dials());
            let first = dialled.clone().next();
            (dialled.find(|play| Some(Tag::of(play.kind())) == picked.open)).or(first)
        };
        let source = if ready.iter().any(|play| play.has_dials()) {
            &mut ready
        } else {
            &mut plain
        };
        let picker = dialled(source).map(|play| Picker::new(source, play.kind(), &picked.dials));
        if let Some(picker) = &picker {
            source.retain(|play| !picker.moves.iter().any(|it| std::ptr::eq(*it, *play)));
        }
        Self {
            sight,
            cards,
            picks,
            picked,
            claims,
            ready,
            plain,
            picker,
            is_open: is_open && !sight.moves.is_empty(),
        }
    }
}

/// What must be picked for an action's control to be on screen.
pub(super) fn picked_for(sight: &Sight, action: &Action) -> Picked {
    let (play, data) = find(sight, action);
    let mut picked = Picked::default();
    let numbers = |data: &Value| {
        let ids = names_in(&data["cards"]);
        ids.iter().filter_map(|id| sight.number(id)).collect()
    };
    let Some(play) = play else {
        picked.cards = numbers(&data);
        return picked;
    };
    match &play.way {
        Way::Cards(_) => picked.cards = numbers(&data),
        Way::Picks(names) => {
            picked.picks = names.iter().map(|name| Tag::of(name)).collect();
            let mut aiming = picked.clone();
            aiming.aim = aiming.picks.pop();
            let offer = Offer::new(sight, true, None, aiming.clone());
            if offer.picks.aimed().is_some() {
                return aiming;
            }
        }
        Way::Button => {}
    }
    let opened = Picked {
        open: Some(Tag::of(play.kind())),
        ..picked.clone()
    };
    let offer = Offer::new(sight, true, None, opened.clone());
    match offer.picker {
        Some(picker) if picker.moves.iter().any(|it| std::ptr::eq(*it, play)) => Picked {
            dials: picker.showing(&data),
            ..opened
        },
        _ if play.way == Way::Button && offer.plain.len() > super::buttons::NEVER_FOLDED => opened,
        _ => picked,
    }
}
