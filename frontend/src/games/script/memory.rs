//! The few views that have been read last. The stage keeps a scene for every event of a round, and
//! a view that has been read is many times the size of its text, so a scene keeps only the text.

use std::cell::RefCell;
use std::rc::Rc;

use paizhuo_shared::Json;
use paizhuo_shared::engine::script::Seen;

use super::sight::Sight;

const KEPT: usize = 6;

thread_local! {
    /// The one that was wanted last is at the end.
    static SIGHTS: RefCell<Vec<(Json, Rc<Sight>)>> = const { RefCell::new(Vec::new()) };
}

fn recall(view: &Json, read: &dyn Fn() -> Sight) -> Rc<Sight> {
    SIGHTS.with_borrow_mut(|sights| {
        let known = sights.iter().position(|(text, _)| text == view);
        let sight = known.map_or_else(|| Rc::new(read()), |place| sights.remove(place).1);
        sights.drain(..sights.len().saturating_sub(KEPT - 1));
        sights.push((view.clone(), sight.clone()));
        sight
    })
}

/// What is no view is an empty table.
pub(super) fn sight_of(view: &Json) -> Rc<Sight> {
    recall(view, &|| Sight::read(&Seen::of(view).unwrap_or_default()))
}

/// A view's text, and what it shows.
pub(super) fn keep(seen: &Seen) -> (Json, Rc<Sight>) {
    let view = seen.view();
    let sight = recall(&view, &|| Sight::read(seen));
    (view, sight)
}
