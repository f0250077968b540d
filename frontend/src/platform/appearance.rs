//! What the host has made of the site. The server writes it on `<html>`, so it is there before anything is drawn.

use leptos::prelude::document;

/// `name`, `logo`, `notice`, `order`, `hidden` or `no-rewards`. `None` unless the host has set it.
/// `paizhuo dev` sets `workbench`.
pub(crate) fn chosen(what: &str) -> Option<String> {
    (document().document_element()?).get_attribute(&["data-site-", what].concat())
}

/// Where a game is in the list `order` or `hidden`.
pub(crate) fn place_in(list: &str, game: &str) -> Option<usize> {
    chosen(list)?.split('/').position(|it| it == game)
}

pub(crate) fn shows_rewards() -> bool {
    chosen("no-rewards").is_none()
}
