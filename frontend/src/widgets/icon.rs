//! Line drawings on a grid of 24, in the colour of the text around them.

use leptos::prelude::*;

/// The `d` of a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Icon(pub(crate) &'static str);

impl Icon {
    pub(crate) const BACK: Self = Self("M15 5l-7 7 7 7");
    pub(crate) const BELL: Self = Self("M4 17h16l-2-3v-4a6 6 0 00-12 0v4zM10 20h4");
    pub(crate) const BOOK: Self =
        Self("M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2 2-1.5 5-2 8-2V4c-3 0-6 .5-8 2v14");
    pub(crate) const BOT: Self = Self("M5 8h14v11H5zM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3");
    pub(crate) const CARDS: Self = Self("M10 4h10v14H10zM7 7l-4 1 3 13 8-2");
    pub(crate) const CHART: Self = Self("M4 4v16h16M8 15l4-5 3 3 5-7");
    pub(crate) const CHAT: Self = Self("M4 5h16v11h-9l-4 4v-4H4z");
    pub(crate) const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub(crate) const DOWN: Self = Self("M5 9l7 7 7-7");
    pub(crate) const FLAG: Self = Self("M6 21V4h12l-3 4.5 3 4.5H6");
    pub(crate) const HOME: Self = Self("M3 11l9-8 9 8M6 9v11h12V9");
    pub(crate) const INVITE: Self =
        Self("M9 4a4 4 0 100 8 4 4 0 000-8M2 21c0-8 14-8 14 0M19 7v6M16 10h6");
    pub(crate) const LEAVE: Self = Self("M10 4H5v16h5M10 12h11M17 8l4 4-4 4");
    pub(crate) const LIST: Self = Self("M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1");
    pub(crate) const LOCK: Self = Self("M5 11h14v9H5zM8 11V8a4 4 0 018 0v3");
    pub(crate) const MENU: Self = Self("M4 6h16M4 12h16M4 18h16");
    pub(crate) const NEXT: Self = Self("M9 5l7 7-7 7");
    pub(crate) const PAUSE: Self = Self("M8 5v14M16 5v14");
    pub(crate) const PERSON: Self = Self("M12 4a4 4 0 100 8 4 4 0 000-8M5 21c0-8 14-8 14 0");
    pub(crate) const PLAY: Self = Self("M7 4l13 8-13 8z");
    pub(crate) const PLUS: Self = Self("M12 5v14M5 12h14");
    pub(crate) const SHARE: Self = Self("M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3");
    pub(crate) const SWAP: Self = Self("M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4");
    pub(crate) const SLIDERS: Self = Self("M4 7h16M4 17h16M9 4v6M15 14v6");
    pub(crate) const SUN: Self = Self(
        "M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
    );
}

pub(crate) fn icon(icon: Icon) -> AnyView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=icon.0 /></svg> }
        .into_any()
}
