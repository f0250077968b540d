//! The generic table, which shows any game that is a logic file from the views that the server sends.

mod art;
mod board;
mod breakdown;
mod buttons;
mod cards;
mod colour;
mod dials;
mod faces;
mod figure;
mod ground;
mod guide;
mod index;
mod landing;
mod layout;
mod memory;
mod moves;
mod offer;
mod order;
mod picked;
mod picks;
mod scene;
mod seating;
mod sight;
mod signs;
mod spread;
mod sprites;
mod story;
mod table;
mod targets;
#[cfg(test)]
mod tests;
mod tray;
mod words;
mod zone;

use paizhuo_shared::engine::script::GAME;

use super::guide::Guide;
use super::presentation::Presentation;
use crate::platform::part::Part;
use crate::stage::Turning;

/// The part with the still pictures.
const GUIDE: &str = "script-guide";

pub(super) const PRESENTATION: Presentation = Presentation {
    game: GAME,
    scene: Part::new("script", scene::open),
    turning: Turning::Clockwise,
    guide: Some(Guide::of(Part::new(GUIDE, guide::chapters))),
    loadout: None,
};
