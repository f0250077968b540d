//! Buttons, and links that look like them.

use leptos::ev;
use leptos::prelude::*;

use super::{Icon, element, icon, several, text, words};
use crate::platform::i18n::language;
use crate::platform::prefs;

/// `class` is all of it, such as `"button primary"`.
pub(crate) fn button(
    class: &'static str,
    label: impl Into<Signal<String>>,
    press: impl Fn() + 'static,
) -> AnyView {
    pressable(class, label.into().into_any(), Box::new(press))
}

/// A button with a picture and a label. The class `wordless` leaves the label to screen readers.
pub(crate) fn icon_button(
    class: &'static str,
    picture: Icon,
    label: impl Into<Signal<String>>,
    press: impl Fn() + 'static,
) -> AnyView {
    fn face(picture: Icon, label: Signal<String>) -> AnyView {
        several(vec![icon(picture), text("span", "label", label)])
    }
    pressable(class, face(picture, label.into()), Box::new(press))
}

fn pressable(class: &'static str, face: AnyView, press: Box<dyn Fn()>) -> AnyView {
    element("button", class)
        .attr("type", "button")
        .on(ev::click, move |_| press())
        .holding(vec![face])
}

/// `href` is relative to the site's root, as `Route::href` gives it.
pub(crate) fn link(class: &'static str, href: String, children: Vec<AnyView>) -> AnyView {
    element("a", class).attr("href", &href).holding(children)
}

/// Switches to the other language, which it names in that language.
pub(crate) fn language_button() -> AnyView {
    let other = || language().other();
    let face = element("span", "")
        .live("lang", move || Some(other().tag()))
        .saying(words(move || other().own_name().to_owned()));
    let switch = || prefs::update(|prefs| prefs.language = prefs.language.other());
    pressable("button quiet language", face, Box::new(switch))
}
