//! The logic files that come inside the binary. They are named one by one, since a host who runs
//! from a checkout keeps their own in the same folder.

macro_rules! shipped {
    ($($file:literal),*) => {
        &[$(($file, include_str!(concat!("../../../../game_logics/", $file)))),*]
    };
}

/// Each with its text.
pub(super) const SHIPPED: &[(&str, &str)] = shipped![
    "aeroplane.js",
    "crazy-eights.js",
    "four_color_card.js",
    "gomoku.js",
    "goofspiel.js",
    "liars-dice.js",
    "paodekuai.js",
    "xiangqi.js"
];

pub(crate) fn shipped_source(file: &str) -> Option<&'static str> {
    let found = SHIPPED.iter().find(|(name, _)| *name == file);
    found.map(|(_, source)| *source)
}
