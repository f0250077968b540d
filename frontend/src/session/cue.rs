//! What a session tells the stage, in order.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use leptos::prelude::StoredValue;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Seat};
use paizhuo_shared::protocol::{ApiError, RoundHeader};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cue {
    /// Show this at once. With no `view` it is a blank one, and the deal follows.
    Reset {
        round: RoundHeader,
        seat: Option<Seat>,
        view: Option<Json>,
    },
    /// With `confirms`, these answer the pending action.
    Events { events: Vec<Json>, confirms: bool },
    /// Draw this move as not yet played. It comes again after a reset that leaves it unanswered.
    Pending(Action),
    /// Roll the pending move back, and say why if there is an error.
    Withdrawn(Option<ApiError>),
    /// Every seat's view after the latest cue, or none to hide the hands again.
    Open(Vec<(Seat, Json)>),
}

struct Listener {
    hear: RefCell<Box<dyn FnMut(Cue)>>,
    /// How many cues it has heard or skipped.
    heard: Cell<usize>,
}

/// The cues since the last reset, and who is following them.
#[derive(Default)]
pub(super) struct Cues {
    backlog: RefCell<Vec<Cue>>,
    /// How many came before the backlog.
    dropped: Cell<usize>,
    listeners: RefCell<Vec<Weak<Listener>>>,
}

impl Cues {
    pub(super) fn listen(&self, hear: Box<dyn FnMut(Cue)>) {
        let listener = Rc::new(Listener {
            hear: RefCell::new(hear),
            heard: Cell::new(0),
        });
        self.listeners.borrow_mut().push(Rc::downgrade(&listener));
        // The calling component holds the only strong reference.
        StoredValue::new_local(listener);
        self.deliver();
    }

    pub(super) fn send(&self, cue: Cue) {
        if matches!(cue, Cue::Reset { .. }) {
            self.dropped
                .set(self.dropped.get() + self.backlog.take().len());
        }
        self.backlog.borrow_mut().push(cue);
        self.deliver();
    }

    fn deliver(&self) {
        let mut listeners = self.listeners.take();
        listeners.retain(|listener| listener.strong_count() > 0);
        self.listeners.replace(listeners.clone());
        for listener in listeners.iter().filter_map(Weak::upgrade) {
            // A listener that acts on a cue is still running: it hears the new ones when it returns.
            if let Ok(mut hear) = listener.hear.try_borrow_mut() {
                while let Some(cue) = self.next_for(&listener) {
                    hear(cue);
                }
            }
        }
    }

    fn next_for(&self, listener: &Listener) -> Option<Cue> {
        let place = listener.heard.get().saturating_sub(self.dropped.get());
        let cue = self.backlog.borrow().get(place).cloned()?;
        listener.heard.set(self.dropped.get() + place + 1);
        Some(cue)
    }
}
