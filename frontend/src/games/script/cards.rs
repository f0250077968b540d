//! Moves that are made by selecting pieces: those that are listed, and any that the game will judge.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Seat};
use serde_json::{Map, Value};

use super::moves::Move;
use super::picked::Picked;
use super::sight::Sight;
use crate::stage::Intent;

pub(super) struct Cards<'a> {
    sight: &'a Sight,
    /// Each with the numbers of its pieces.
    pub(super) plays: Vec<(&'a Move, Vec<u16>)>,
    /// The pieces that may be selected in any way.
    free: Vec<u16>,
    selected: Vec<u16>,
}

fn within(some: &[u16], all: &[u16]) -> bool {
    some.iter().all(|card| all.contains(card))
}

impl<'a> Cards<'a> {
    /// `holder` is the viewer, if they may select from their hand whatever they like.
    pub(super) fn new(
        sight: &'a Sight,
        moves: &[&'a Move],
        holder: Option<Seat>,
        selected: &[u16],
    ) -> Self {
        let numbers = |it: &Move| {
            it.cards()
                .iter()
                .filter_map(|id| sight.number(id))
                .collect()
        };
        let plays = moves.iter().filter(|it| !it.cards().is_empty());
        let plays: Vec<_> = plays.map(|it| (*it, numbers(it))).collect();
        let examples = plays.iter().filter(|(it, _)| it.is("example"));
        let mut zones = Vec::new();
        for id in examples.flat_map(|(it, _)| it.cards()) {
            zones.extend(sight.piece(id).map(|(zone, _)| zone));
        }
        zones.extend(holder.and_then(|seat| Some(sight.zones_of(Some(seat)).next()?.0)));
        let free = (0..sight.zones.len()).filter(|zone| zones.contains(zone));
        let pieces = free.flat_map(|zone| &sight.zones[zone].pieces);
        let mut cards = Self {
            sight,
            plays,
            free: Vec::new(),
            selected: Vec::new(),
        };
        (cards.free).extend(pieces.filter_map(|piece| sight.number(piece.id.as_ref()?)));
        cards.selected = match cards.leads_somewhere(selected) {
            true => selected.to_vec(),
            false => cards.only_free(selected),
        };
        cards
    }

    fn only_free(&self, selection: &[u16]) -> Vec<u16> {
        let free = selection.iter().filter(|card| self.free.contains(card));
        free.copied().collect()
    }

    pub(super) fn selected(&self) -> &[u16] {
        &self.selected
    }

    fn leads_somewhere(&self, selection: &[u16]) -> bool {
        self.plays.iter().any(|(_, cards)| within(selection, cards))
    }

    /// The listed moves that take exactly the selected pieces.
    pub(super) fn matches(&self) -> Vec<&'a Move> {
        let exact = |cards: &[u16]| within(cards, &self.selected) && within(&self.selected, cards);
        let plays = self.plays.iter().filter(|(_, cards)| exact(cards));
        plays.map(|(play, _)| *play).collect()
    }

    /// The selection as an action of an example's type, for the game to judge.
    pub(super) fn judged(&self, example: &Move) -> Option<Action> {
        let numbered = example.data()["cards"][0].is_number();
        let pieces = self.sight.zones.iter().flat_map(|zone| &zone.pieces);
        let (mut ids, mut left) = (Vec::new(), self.selected.clone());
        for id in pieces.filter_map(|piece| piece.id.as_ref()) {
            let number = self.sight.number(id);
            if let Some(place) = left.iter().position(|it| Some(*it) == number) {
                left.remove(place);
                let whole = id.parse::<i64>().ok().filter(|_| numbered);
                ids.push(whole.map_or_else(|| Value::from(id.as_str()), Value::from));
            }
        }
        let (is_any, mut data) = (!ids.is_empty(), Map::new());
        data.insert("cards".to_owned(), Value::Array(ids));
        is_any.then(|| Action {
            action_type: example.kind().to_owned(),
            action_data: Json::of(&Value::Object(data)),
        })
    }

    /// What a tap on a piece does. One that cannot join the selection starts a new one, and a second
    /// tap plays a piece that is only ever played alone and in one way.
    pub(super) fn tap(&self, id: &str) -> Option<Intent> {
        let card = self.sight.number(id)?;
        if self.free.contains(&card) {
            return Some(Intent::Toggle(card.into()));
        }
        let mut uses = self.plays.iter().filter(|(_, cards)| cards.contains(&card));
        let (first, its_cards) = uses.next()?;
        let mut cards = self.selected.clone();
        if !cards.contains(&card) {
            cards.push(card);
            if !self.leads_somewhere(&cards) {
                cards = vec![card];
            }
        } else if its_cards.len() == 1 && uses.next().is_none() && !first.has_dials() {
            return Some(Intent::Act(first.action.clone()));
        } else {
            cards.retain(|other| *other != card);
        }
        let picked = Picked {
            cards,
            ..Picked::default()
        };
        Some(picked.intent())
    }
}
