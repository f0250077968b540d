//! All that is set on an [`Element`](super::Element), as one attribute for Leptos.

use std::any::Any;
use std::rc::Rc;

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::{Attribute, NamedAttributeKey, NextAttribute};
use send_wrapper::SendWrapper;
use web_sys::Element;

/// What must last for as long as a setting holds, such as an effect or a listener.
pub(super) type Kept = Option<Box<dyn Any>>;
pub(super) type Setting = Rc<dyn Fn(&Element) -> Kept>;

#[derive(Clone)]
pub(super) struct Settings {
    pub(super) all: SendWrapper<Vec<Setting>>,
    /// The attributes that Leptos takes off an element before it uses that for another view.
    pub(super) keys: Vec<&'static str>,
}

impl Attribute for Settings {
    const MIN_LENGTH: usize = 0;

    type State = (Element, Vec<Kept>);
    type AsyncOutput = Self;
    type Cloneable = Self;
    type CloneableOwned = Self;

    fn build(self, element: &Element) -> Self::State {
        let kept = self.all.iter().map(|set| set(element)).collect();
        (element.clone(), kept)
    }

    fn rebuild(self, state: &mut Self::State) {
        *state = self.build(&state.0);
    }

    fn keys(&self) -> Vec<NamedAttributeKey> {
        let key = |name: &&'static str| NamedAttributeKey::Attribute((*name).into());
        self.keys.iter().map(key).collect()
    }

    fn into_cloneable(self) -> Self {
        self
    }

    fn into_cloneable_owned(self) -> Self {
        self
    }

    // The rest is for pages that a server renders.

    fn html_len(&self) -> usize {
        0
    }

    fn to_html(self, _: &mut String, _: &mut String, _: &mut String, _: &mut String) {}

    fn hydrate<const FROM_SERVER: bool>(self, element: &Element) -> Self::State {
        self.build(element)
    }

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }
}

impl NextAttribute for Settings {
    type Output<Next: Attribute> = Vec<AnyAttribute>;

    fn add_any_attr<Next: Attribute>(self, next: Next) -> Vec<AnyAttribute> {
        vec![self.into_any_attr(), next.into_any_attr()]
    }
}
