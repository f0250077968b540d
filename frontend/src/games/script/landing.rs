//! Where a move puts its pieces, as far as can be told without running the game.

use paizhuo_shared::engine::Action;

use super::moves::{Move, find, names_in};
use super::sight::Sight;
use super::zone::{Piece, Zone};

/// One piece of a move.
#[derive(Debug, PartialEq)]
pub(super) struct Landing {
    pub(super) piece: Piece,
    /// The zone that it is in, and its index there. A piece that is placed has none.
    pub(super) from: Option<(usize, usize)>,
    /// A zone, and on a board a spot. Without it, the piece stays where it is.
    pub(super) to: Option<(usize, Option<usize>)>,
}

fn by_id(sight: &Sight, id: &str) -> Option<(usize, usize)> {
    let (zone, _) = sight.piece(id)?;
    let mut pieces = sight.zones[zone].pieces.iter();
    Some((zone, pieces.position(|it| it.id.as_deref() == Some(id))?))
}

/// The piece that a pick names: the last on that spot, or else the one with that id.
pub(super) fn named(sight: &Sight, name: &str) -> Option<(usize, usize)> {
    let Some((zone, spot)) = sight.spot(name) else {
        return by_id(sight, name);
    };
    let mut pieces = sight.zones[zone].pieces.iter();
    Some((zone, pieces.rposition(|piece| piece.at == Some(spot))?))
}

fn place(sight: &Sight, name: &str) -> Option<(usize, Option<usize>)> {
    let spot = sight.spot(name).map(|(zone, spot)| (zone, Some(spot)));
    let is_it = |zone: &Zone| zone.board.is_none() && zone.id.as_deref() == Some(name);
    spot.or_else(|| Some((sight.zones.iter().position(is_it)?, None)))
}

fn taken(sight: &Sight, from: (usize, usize), to: Option<(usize, Option<usize>)>) -> Landing {
    Landing {
        piece: sight.zones[from.0].pieces[from.1].clone(),
        from: Some(from),
        to,
    }
}

pub(super) fn of_move(sight: &Sight, play: &Move) -> Vec<Landing> {
    let to = play.to.as_ref().and_then(|name| place(sight, name));
    let Some((first, later)) = play.picks().split_first() else {
        return of_cards(sight, play.cards(), play);
    };
    if let Some(from) = named(sight, first) {
        let last = later.last().and_then(|name| {
            let under = || {
                let (zone, piece) = sight.piece(name)?;
                Some((zone, piece.at?))
            };
            sight.spot(name).or_else(under)
        });
        let last = last.map(|(zone, spot)| (zone, Some(spot)));
        return vec![taken(sight, from, to.or(last))];
    }
    let empty = play.picks().iter().filter(|it| named(sight, it).is_none());
    let spots = empty.filter_map(|name| place(sight, name));
    let spots: Vec<_> = to.map_or_else(|| spots.collect(), |to| vec![to]);
    let placed = |to: (usize, Option<usize>)| {
        Some(Landing {
            piece: sight.zones[to.0].board.as_ref()?.placing.clone()?,
            from: None,
            to: Some(to),
        })
    };
    spots.into_iter().filter_map(placed).collect()
}

fn of_cards(sight: &Sight, ids: &[String], like: &Move) -> Vec<Landing> {
    let to = like.to.as_ref().and_then(|name| place(sight, name));
    let cards = ids.iter().filter_map(|id| by_id(sight, id));
    cards.map(|from| taken(sight, from, to)).collect()
}

/// A selection that is not listed lands where the examples of its type do.
pub(super) fn of_action(sight: &Sight, action: &Action) -> Vec<Landing> {
    let (listed, data) = find(sight, action);
    let is_example = |it: &&Move| it.is("example") && it.kind() == action.action_type;
    match (listed, sight.moves.iter().find(is_example)) {
        (Some(play), _) => of_move(sight, play),
        (None, Some(example)) => of_cards(sight, &names_in(&data["cards"]), example),
        (None, None) => Vec::new(),
    }
}

/// The zones as they are once these pieces have landed.
pub(super) fn foresee(zones: &mut [Zone], landings: &[Landing]) {
    for Landing { from, .. } in landings {
        let held = from.and_then(|(zone, index)| zones.get_mut(zone)?.pieces.get_mut(index));
        held.into_iter().for_each(|piece| piece.pending = true);
    }
    if landings.iter().all(|landing| landing.to.is_none()) {
        return;
    }
    for zone in zones.iter_mut() {
        zone.pieces.retain(|piece| !piece.pending);
    }
    for Landing { piece, to, .. } in landings {
        if let Some((zone, at)) = to.and_then(|(zone, at)| Some((zones.get_mut(zone)?, at))) {
            zone.pieces.push(Piece {
                at,
                via: Vec::new(),
                pending: true,
                ..piece.clone()
            });
        }
    }
}
