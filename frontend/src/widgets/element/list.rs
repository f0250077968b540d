//! Children that follow a list. Each stays as it is for as long as an item has its key.

use leptos::prelude::*;
use leptos::tachys::view::any_view::AnyViewState;

/// A key, and what builds its child. That must be one element.
pub(super) type Item = (String, Box<dyn FnOnce() -> AnyView>);

pub(super) struct List {
    parent: web_sys::Element,
    /// It outlasts each change of the list.
    owner: Owner,
    children: Vec<Child>,
}

struct Child {
    key: String,
    state: AnyViewState,
    owner: Owner,
}

impl Drop for Child {
    /// Its nested effects outlive its signals by a few tasks.
    fn drop(&mut self) {
        self.owner.pause();
    }
}

impl List {
    pub(super) fn new(parent: web_sys::Element) -> Self {
        let (owner, children) = (Owner::new(), Vec::new());
        Self {
            parent,
            owner,
            children,
        }
    }

    /// A child that is moved loses the focus, so those that are still in order are left alone.
    pub(super) fn show(&mut self, items: Vec<Item>) {
        let mut old = std::mem::take(&mut self.children);
        old.retain_mut(|child| {
            let stays = items.iter().any(|item| item.0 == child.key);
            if !stays {
                child.state.unmount();
            }
            stays
        });
        for (key, build) in items {
            let place = old.iter().position(|child| child.key == key);
            let mut child = match place {
                Some(place) => old.remove(place),
                None => self.child(key, build),
            };
            if place != Some(0)
                && !(old.first())
                    .is_some_and(|next| next.state.insert_before_this(&mut child.state))
            {
                child.state.mount(&self.parent, None);
            }
            self.children.push(child);
        }
        // Of those that shared a key.
        old.iter_mut().for_each(|child| child.state.unmount());
    }

    fn child(&self, key: String, build: Box<dyn FnOnce() -> AnyView>) -> Child {
        let owner = self.owner.child();
        let state = owner.with(|| untrack(|| build().build()));
        Child { key, state, owner }
    }
}
