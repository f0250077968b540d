//! Help with choosing a move: hints, and reading what a sweep meant.

use std::rc::Rc;

use leptos::prelude::*;
use paizhuo_shared::engine::Action;
use paizhuo_shared::protocol::Liberty;
use wasm_bindgen_futures::spawn_local;

use super::director::Director;
use super::{Intent, Scene};
use crate::platform::i18n::t;
use crate::platform::toast::toast;

impl Director {
    /// Points out the game's next hint, or else what a bot would do, and says why.
    pub(super) fn hint(self) {
        let Some(scene) = self
            .confirmed()
            .filter(|_| self.status.my_turn.get() && self.session.allows(Liberty::Hints))
        else {
            return;
        };
        let (hints, shown) = (scene.hints(), self.hinted.get());
        let mut later = hints
            .iter()
            .skip_while(|hint| Some(*hint) != shown.as_ref());
        let own = later.nth(1).or(hints.first()).cloned();
        own.iter()
            .for_each(|next| self.point_out(&*scene, next.clone()));
        // A coach gives its own reasons.
        let is_coached = self.status.coached.get();
        if own.is_some() && is_coached {
            return;
        }
        spawn_local(async move {
            let hint = self.session.hint(scene.view(), own.clone()).await;
            self.run(|| {
                let current = self.confirmed().is_some_and(|now| Rc::ptr_eq(&now, &scene));
                match hint {
                    _ if !current || self.is_pending() => {}
                    _ if own.is_some() && (hint.is_none() || own != self.hinted.get()) => {}
                    Some((action, reason)) => {
                        if own.is_none() {
                            self.point_out(&*scene, action);
                        }
                        reason
                            .filter(|_| !is_coached)
                            .into_iter()
                            .for_each(|it| self.tell(it));
                    }
                    None => toast(
                        t("现在没有提示", "No hint is available now")
                            .get()
                            .to_owned(),
                    ),
                }
            });
        });
    }

    fn point_out(self, scene: &dyn Scene, action: Action) {
        self.press(Intent::Select(scene.select(&action)));
        self.hinted.set(Some(action));
    }

    pub(super) fn tidy(self) {
        if let Some(scene) = self.confirmed() {
            self.selection.set(scene.tidy(self.selection.get()));
        }
    }
}
