//! Buttons, and links that look like them.

use leptos::prelude::*;

use super::{Icon, icon};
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
        view! { {icon(picture)} <span class="label">{label}</span> }.into_any()
    }
    pressable(class, face(picture, label.into()), Box::new(press))
}

fn pressable(class: &'static str, face: AnyView, press: Box<dyn Fn()>) -> AnyView {
    view! { <button type="button" class=class on:click=move |_| press()>{face}</button> }.into_any()
}

/// `href` is relative to the site's root, as `Route::href` gives it.
pub(crate) fn link(class: &'static str, href: String, children: Vec<AnyView>) -> AnyView {
    view! { <a class=class href=href>{children}</a> }.into_any()
}

/// Switches to the other language, which it names in that language.
pub(crate) fn language_button() -> AnyView {
    let other = || language().other();
    let face = view! { <span lang=move || other().tag()>{move || other().own_name()}</span> };
    let switch = || prefs::update(|prefs| prefs.language = prefs.language.other());
    pressable("button quiet language", face.into_any(), Box::new(switch))
}
