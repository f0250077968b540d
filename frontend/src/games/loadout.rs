//! What a player brings to a round: pieces, a deck or heroes. Sessions send it with each `ready`.

use leptos::prelude::AnyView;
use paizhuo_shared::protocol::Rule;

use crate::platform::i18n::Text;
use crate::platform::part::Part;
use crate::session::CurrentLoadout;

/// A game's part in choosing a loadout.
pub(crate) struct Loadouts {
    /// What the game calls one.
    pub(crate) title: Text,
    /// Whether a rule leaves anything to choose. It is in the core, so it reads as little as it can.
    pub(crate) offered: fn(&Rule) -> bool,
    /// It belongs in the part of the table.
    pub(crate) current: Part<CurrentLoadout>,
    pub(crate) kit: Part<&'static Kit>,
    /// The body of a dialog. It keeps each change itself, through [`crate::platform::growth::saved`].
    pub(crate) editor: Part<fn(&Rule) -> AnyView>,
}

/// Pictures for the pages around a table. They are reactive.
pub(crate) struct Kit {
    /// The present loadout in one small line. The flag is that of [`CurrentLoadout`].
    pub(crate) summary: fn(&Rule, bool) -> Option<AnyView>,
    /// A picture of one item, which fills a square box.
    pub(crate) portrait: fn(&Rule, &str) -> Option<AnyView>,
    /// What an item does, and what it gives at this level and at the next.
    pub(crate) about: fn(&Rule, &str, u8) -> Option<AnyView>,
}
