//! An element with any attributes, by code that is compiled once.
//!
//! `view!` compiles each pair of an attribute's name and a closure anew, so whatever a first hand
//! needs is built with this instead.

mod list;
mod settings;

use std::borrow::Cow;
use std::rc::Rc;

use leptos::ev::EventDescriptor;
use leptos::html::ElementType;
use leptos::prelude::*;
use leptos::tachys::html::node_ref::NodeRefContainer;
use leptos::tachys::renderer::dom::Dom;
use send_wrapper::SendWrapper;
use wasm_bindgen::{JsCast, JsValue};

use self::list::{Item, List};
use self::settings::{Kept, Settings};
use crate::platform::i18n::Text;

type Live<T> = Rc<dyn Fn() -> T>;

#[must_use]
pub(crate) struct Element {
    tag: &'static str,
    settings: Settings,
}

/// `<tag class=class>`, which [`Element::holding`] or [`Element::empty`] makes a view.
#[inline(never)]
pub(crate) fn element(tag: &'static str, class: &str) -> Element {
    let (all, keys) = (SendWrapper::new(Vec::new()), Vec::new());
    let settings = Settings { all, keys };
    Element { tag, settings }.maybe("class", (!class.is_empty()).then_some(class))
}

impl Element {
    #[inline(never)]
    pub(crate) fn attr(self, name: &'static str, value: &str) -> Self {
        let value = value.to_owned();
        self.owning(name).with(move |it| {
            Dom::set_attribute(it, name, &value);
            None
        })
    }

    pub(crate) fn maybe(self, name: &'static str, value: Option<&str>) -> Self {
        match value {
            Some(value) => self.attr(name, value),
            None => self,
        }
    }

    /// An attribute that follows the signals that `value` reads. It is left out for `None`.
    pub(crate) fn live<S: Into<String>>(
        self,
        name: &'static str,
        value: impl Fn() -> Option<S> + 'static,
    ) -> Self {
        #[inline(never)]
        fn erased(element: Element, name: &'static str, value: Live<Option<String>>) -> Element {
            element.owning(name).with(move |it| {
                let (it, value, mut shown) = (it.clone(), value.clone(), None);
                following(Box::new(move || {
                    let now = value();
                    match &now {
                        _ if now == shown => {}
                        Some(now) => Dom::set_attribute(&it, name, now),
                        None => Dom::remove_attribute(&it, name),
                    }
                    shown = now;
                }))
            })
        }
        erased(self, name, Rc::new(move || value().map(Into::into)))
    }

    /// An attribute with no value, which is there while `on()` holds.
    pub(crate) fn flag(self, name: &'static str, on: impl Fn() -> bool + 'static) -> Self {
        self.live(name, move || on().then(String::new))
    }

    /// An ARIA state, which is `"true"` or `"false"`.
    pub(crate) fn state(self, name: &'static str, on: impl Fn() -> bool + 'static) -> Self {
        self.live(name, move || Some(if on() { "true" } else { "false" }))
    }

    /// The name for screen readers, in the language on screen.
    pub(crate) fn label(self, label: Text) -> Self {
        self.live("aria-label", move || Some(label.get()))
    }

    /// One more class, while `on()` holds.
    pub(crate) fn class_while(self, name: &'static str, on: impl Fn() -> bool + 'static) -> Self {
        #[inline(never)]
        fn erased(element: Element, name: &'static str, on: Live<bool>) -> Element {
            element.owning("class").with(move |it| {
                let (classes, on) = (it.class_list(), on.clone());
                following(Box::new(move || _ = classes.toggle_with_force(name, on())))
            })
        }
        erased(self, name, Rc::new(on))
    }

    /// One more class, if `on`.
    #[inline(never)]
    pub(crate) fn class_if(self, name: &'static str, on: bool) -> Self {
        match on {
            true => self.class_while(name, || true),
            false => self,
        }
    }

    /// It is set as a property, since the site's policy forbids the attribute.
    #[inline(never)]
    pub(crate) fn style(self, style: String) -> Self {
        self.owning("style").with(move |it| {
            Dom::set_property(it, "style", &style.as_str().into());
            None
        })
    }

    pub(crate) fn live_style(self, style: impl Fn() -> String + 'static) -> Self {
        self.owning("style").property("style", style)
    }

    /// A property that follows the signals that `value` reads.
    pub(crate) fn property<T: Into<JsValue>>(
        self,
        name: &'static str,
        value: impl Fn() -> T + 'static,
    ) -> Self {
        #[inline(never)]
        fn erased(element: Element, name: &'static str, value: Live<JsValue>) -> Element {
            element.with(move |it| {
                let (it, value) = (it.clone(), value.clone());
                following(Box::new(move || Dom::set_property(&it, name, &value())))
            })
        }
        erased(self, name, Rc::new(move || value().into()))
    }

    pub(crate) fn on<E: EventDescriptor>(
        self,
        event: E,
        handle: impl Fn(E::EventType) + 'static,
    ) -> Self
    where
        E::EventType: JsCast,
    {
        #[inline(never)]
        fn erased(
            element: Element,
            name: Cow<'static, str>,
            handle: Rc<dyn Fn(JsValue)>,
        ) -> Element {
            let owner = Owner::current().unwrap_or_default();
            element.with(move |it| {
                let (owner, handle) = (owner.clone(), handle.clone());
                let handle = Box::new(move |event| owner.with(|| untrack(|| handle(event))));
                Some(Box::new(Dom::add_event_listener(it, &name, handle)))
            })
        }
        let handle = move |event: JsValue| handle(event.unchecked_into());
        erased(self, event.name(), Rc::new(handle))
    }

    /// `node` gets the element once it is made.
    pub(crate) fn known_as<E>(self, node: NodeRef<E>) -> Self
    where
        E: ElementType + 'static,
        E::Output: JsCast + 'static,
    {
        self.with(move |it| {
            node.load(it);
            None
        })
    }

    #[inline(never)]
    pub(crate) fn holding(self, children: Vec<AnyView>) -> AnyView {
        // Leptos keeps an element through a rebuild only if the tag is spelt as `tagName` has it.
        leptos::html::custom(self.tag.to_ascii_uppercase())
            .add_any_attr(self.settings)
            .child(children)
            .into_any()
    }

    pub(crate) fn empty(self) -> AnyView {
        self.holding(Vec::new())
    }

    /// With these words, and nothing else, in it.
    pub(crate) fn saying(self, words: impl Into<Signal<String>>) -> AnyView {
        self.holding(vec![words.into().into_any()])
    }

    /// With one element for each of `items()`, which stays for as long as an item has its key.
    /// Leptos does not know of those, so it must not be directly in a [`dynamic`](super::dynamic).
    pub(crate) fn listing<T: 'static>(
        self,
        items: impl Fn() -> Vec<T> + 'static,
        key: fn(&T) -> String,
        build: impl Fn(T) -> AnyView + Copy + 'static,
    ) -> AnyView {
        #[inline(never)]
        fn erased(element: Element, items: Live<Vec<Item>>) -> AnyView {
            let listing = element.with(move |it| {
                let (mut list, items) = (List::new(it.clone()), items.clone());
                following(Box::new(move || list.show(items())))
            });
            listing.empty()
        }
        let item = move |item: T| -> Item { (key(&item), Box::new(move || build(item))) };
        erased(
            self,
            Rc::new(move || items().into_iter().map(item).collect()),
        )
    }

    #[inline(never)]
    fn owning(mut self, attribute: &'static str) -> Self {
        self.settings.keys.push(attribute);
        self
    }

    fn with(self, setting: impl Fn(&web_sys::Element) -> Kept + 'static) -> Self {
        #[inline(never)]
        fn erased(mut element: Element, setting: settings::Setting) -> Element {
            element.settings.all.push(setting);
            element
        }
        erased(self, Rc::new(setting))
    }
}

/// Runs `work` now, and again whenever a signal that it read changes.
#[inline(never)]
fn following(mut work: Box<dyn FnMut()>) -> Kept {
    Some(Box::new(RenderEffect::new(move |_: Option<()>| work())))
}
