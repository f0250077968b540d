//! The keyboard on the stage: arrows move between controls, and the focus outlives the control that had it.

use std::time::Duration;

use leptos::ev::{Custom, Event};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement, KeyboardEvent};

use super::Rect;
use super::director::Director;
use crate::platform::effect::effect;

const TWINS: &str = ".stage-twin";
const BUTTONS: &str = ".stage-button[data-move]";
const CHOICES: &str = ".stage-choices [data-move]";

#[derive(Clone, Copy)]
pub(super) struct Keeper {
    root: NodeRef<Div>,
    director: Director,
    /// Where on the screen the focus last was, until the player takes it off the stage.
    last: StoredValue<Option<Rect>>,
}

impl Keeper {
    pub(super) fn start(root: NodeRef<Div>, director: Director) -> Self {
        let keeper = Self {
            root,
            director,
            last: StoredValue::new(None),
        };
        effect(move || {
            director.overlay.track();
            director.hinted.track();
            // Once the DOM has caught up.
            set_timeout(move || keeper.restore(), Duration::ZERO);
        });
        // The button that asked for a round has gone by the time that it is dealt.
        effect(move || {
            director.session.round.track();
            set_timeout(move || keeper.catch(), Duration::ZERO);
        });
        // A browser would ring the focus that is moved here, even for someone who only taps.
        for event in ["pointerdown", "keydown"] {
            let listener = window_event_listener(Custom::<Event>::new(event), move |_| {
                if let Some(root) = root.try_get_untracked().flatten() {
                    _ = root.toggle_attribute_with_force("data-pointing", event == "pointerdown");
                }
            });
            on_cleanup(move || listener.remove());
        }
        keeper
    }

    /// Takes a focus that has fallen to the body. A frame must not take that of the page around it,
    /// a replay has its own use for the keys, and the workbench has many stages.
    fn catch(self) {
        let fallen = focused().is_none() && document().has_focus() == Ok(true);
        if let Some(root) = self.root.try_get_untracked().flatten().filter(|_| fallen)
            && root.closest(".replay, .bench") == Ok(None)
        {
            _ = root.focus();
        }
    }

    fn all(self, selector: &str) -> Vec<HtmlElement> {
        let root = self.root.try_get_untracked().flatten();
        let Some(found) = root.and_then(|root| root.query_selector_all(selector).ok()) else {
            return Vec::new();
        };
        (0..found.length())
            .filter_map(|index| found.get(index)?.dyn_into().ok())
            .collect()
    }

    pub(super) fn entered(self) {
        self.last
            .set_value(focused().map(|element| rect_of(&element)));
        self.keep_tab_stop();
    }

    pub(super) fn left(self, event: &FocusEvent) {
        // With no new target, the control has been removed or the window has lost the focus.
        if event.related_target().is_some() {
            self.last.try_set_value(None);
        }
    }

    /// The twins are one stop for the Tab key: the one that was last in focus.
    fn keep_tab_stop(self) {
        let twins = self.all(TWINS);
        let in_focus = focused().filter(|element| twins.contains(element));
        let marked = twins.iter().find(|twin| twin.tab_index() == 0);
        let stop = in_focus.as_ref().or(marked).or(twins.first()).cloned();
        for twin in twins {
            twin.set_tab_index(if Some(&twin) == stop.as_ref() { 0 } else { -1 });
        }
    }

    /// Takes the focus to where the next move is made, if it is on the stage and has nothing to do.
    fn restore(self) {
        self.keep_tab_stop();
        let Some(last) = self.last.try_get_value().flatten() else {
            return;
        };
        let now = focused();
        let is = |selector| {
            now.as_ref()
                .is_some_and(|now| now.matches(selector) == Ok(true))
        };
        if now.is_some() && !is(".stage, .stage *") {
            return;
        }
        let first = |selector| self.all(selector).into_iter().next();
        let nearest = |selector| {
            let all = self.all(selector).into_iter();
            all.min_by_key(|element| rect_of(element).distance(last) as u32)
        };
        let next = if is("[data-hint]") && first("[data-hinted]").is_some() {
            first(".stage-button[data-hinted]")
        } else if is("[data-move]") {
            first(CHOICES).filter(|_| !is(CHOICES))
        } else if is(".stage-tool:enabled:not([hidden])") {
            None
        } else if self.director.overlay.read_untracked().is_board {
            // Not a button, which a second Enter that was meant for the board would press.
            let stop = || {
                first(".stage-twin[tabindex='0']")
                    .or_else(|| self.root.get_untracked().map(Into::into))
            };
            (!is(TWINS)).then(stop).flatten()
        } else {
            let idle = || nearest(TWINS).or_else(|| self.root.get_untracked().map(Into::into));
            (first(CHOICES).or_else(|| first(BUTTONS)))
                .or_else(|| nearest("[data-move]"))
                .or_else(|| (!is(TWINS)).then(idle)?)
        };
        if let Some(next) = next {
            _ = next.focus();
        }
    }

    pub(super) fn key(self, event: &KeyboardEvent) {
        if event.alt_key() || event.ctrl_key() || event.meta_key() {
            return;
        }
        let next = match event.key().as_str() {
            "ArrowLeft" => self.beside(false),
            "ArrowRight" => self.beside(true),
            "ArrowUp" => self.across(-1.0),
            "ArrowDown" => self.across(1.0),
            "Home" => self.all(TWINS).into_iter().next(),
            "End" => self.all(TWINS).pop(),
            "Escape" if untrack(|| self.director.may_skip()) => {
                return untrack(|| self.director.skip());
            }
            "Escape" => {
                self.director.aside_open.set(false);
                return self.director.deselect();
            }
            // By way of the button, which hands the focus on to the move that is hinted.
            "h" | "H" => {
                untrack(|| self.director.hint());
                self.all("[data-hint]:enabled").pop()
            }
            // A key that is held down must not go on to play the next move as well.
            "Enter" if event.repeat() => None,
            letter if letter.len() == 1 => {
                let has = |button: &HtmlElement| {
                    let shortcut = button.get_attribute("aria-keyshortcuts");
                    shortcut.is_some_and(|shortcut| shortcut.eq_ignore_ascii_case(letter))
                };
                let buttons = self.all(".stage-button, .stage-twin");
                return buttons
                    .into_iter()
                    .filter(has)
                    .for_each(|button| button.click());
            }
            _ => return,
        };
        event.prevent_default();
        if let Some(next) = next {
            _ = next.focus();
        }
    }

    /// The next or the previous control, in reading order and round again.
    fn beside(self, forward: bool) -> Option<HtmlElement> {
        let mut controls = self.all("button:enabled:not([hidden])");
        if !forward {
            controls.reverse();
        }
        let now = focused();
        let at = controls
            .iter()
            .position(|control| Some(control) == now.as_ref());
        at.and_then(|at| controls.get(at + 1))
            .or(controls.first())
            .cloned()
    }

    /// The nearest control above (-1) or below (1).
    fn across(self, direction: f64) -> Option<HtmlElement> {
        let from = rect_of(&focused()?);
        let controls = self.all(".stage-twin, .stage-button").into_iter();
        let beyond =
            |rect: Rect| (rect.centre().1 - from.centre().1) * direction > from.h.min(rect.h) / 2.0;
        controls
            .filter(|control| beyond(rect_of(control)))
            .min_by_key(|control| rect_of(control).distance(from) as u32)
    }
}

fn focused() -> Option<HtmlElement> {
    let element: HtmlElement = document().active_element()?.dyn_into().ok()?;
    (Some(&element) != document().body().as_ref()).then_some(element)
}

fn rect_of(element: &HtmlElement) -> Rect {
    let rect = element.get_bounding_client_rect();
    Rect::new(rect.x(), rect.y(), rect.width(), rect.height())
}
