//! What a discard is likely to cost, from what the other seats have shown.

use crate::tiles::{Counts, Tile};
use crate::{Player, Sight, unseen};

/// A rival that wins leaves play and can take no more, so not all of a payment is a loss.
const FELT: f32 = 0.7;

pub(crate) fn expected_loss(view: Sight<'_>, tile: Tile) -> f32 {
    let (public, unseen) = (view.public, unseen(view));
    let rivals = public.still_in().filter(|seat| *seat != view.seat);
    let losses = rivals.filter_map(|seat| {
        let player = public.player(seat)?;
        let mut won_on = public.wins.iter().filter(|win| win.seat == seat).peekable();
        let is_locked = won_on.peek().is_some();
        let chance = match won_on.any(|win| win.card == tile) {
            true => 1.0,
            false if is_locked => 0.5 * wait_chance(player, unseen, tile),
            false => readiness(player) * wait_chance(player, unseen, tile),
        };
        Some(chance * value(view, player, tile))
    });
    FELT * losses.sum::<f32>()
}

/// The chance that a seat is ready.
fn readiness(player: &Player) -> f32 {
    let is_free = |tile: &&Tile| player.void != Some(tile.suit());
    let free_discards = player.discards.iter().filter(is_free).count();
    if free_discards == 0 {
        return 0.03;
    }
    let progress = player.discards.len() + free_discards + 3 * player.melds.len();
    (0.04 * progress as f32 - 0.1).clamp(0.03, 0.85)
}

/// The chance that a ready seat waits on this tile, by the ways in which the unseen tiles allow it.
fn wait_chance(player: &Player, unseen: Counts, tile: Tile) -> f32 {
    if player.void == Some(tile.suit()) {
        return 0.0;
    }
    let left = |ranks| tile.beside(ranks).map_or(0.0, |it| f32::from(unseen[it]));
    let alike = left(0) * (left(0) + 1.0);
    let runs = 1.5 * (left(-2) * left(-1) + left(1) * left(2)) + 0.7 * left(-1) * left(1);
    let has_shed = if player.discards.contains(&tile) {
        0.35
    } else {
        1.0
    };
    (0.02 + 0.007 * (alike + runs)).min(0.25) * has_shed
}

/// What its hand would be paid, by its kongs and by signs of a flush.
fn value(view: Sight<'_>, player: &Player, tile: Tile) -> f32 {
    let pay = |fan| view.config.house_rules.pay(fan, false) as f32;
    let is_root = |it: &&crate::Meld| it.is_kong() || it.card == tile;
    let melded = player.melds.len();
    let fan = player.melds.iter().filter(is_root).count() + melded.saturating_sub(2);
    let fan = fan.min(6) as u8;
    let is_other = |it: &&Tile| it.suit() != tile.suit() && player.void != Some(it.suit());
    let others_shed = player.discards.iter().filter(is_other).count() as f32;
    let own_shed = player.discards.iter().filter(|it| it.suit() == tile.suit());
    let signs = 0.12 * melded as f32 + 0.08 * (others_shed - own_shed.count() as f32);
    let flush = match player.melds.iter().all(|it| it.card.suit() == tile.suit()) {
        true => signs.clamp(0.0, 0.85),
        false => 0.0,
    };
    1.3 * (1.0 - flush) * pay(fan) + flush * pay(fan + 2)
}
