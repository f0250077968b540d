//! The stage, and over it the result once a round has ended and been shown to its end.

use leptos::prelude::*;

use super::{Screen, result};
use crate::games;
use crate::pages::{EXTRAS, replay};
use crate::platform::effect::effect;
use crate::platform::part::Part;
use crate::stage::stage;
use crate::widgets::{group, keyed, nothing, several};

pub(super) static RESULT: Part<fn(Screen) -> AnyView> = Part::new(EXTRAS, result::result);

pub(super) fn play(screen: Screen) -> AnyView {
    let Screen {
        session, status, ..
    } = screen;
    // The result stays for its round once it is up, even if the stage moves again.
    let ended = Memo::new(move |shown: Option<&Option<_>>| {
        let round = session
            .round
            .get()
            .map(|round| round.id)
            .filter(|_| session.outcome.read().is_some());
        let settled = status.settled.get();
        round.filter(|round| settled || shown.and_then(Option::as_ref) == Some(round))
    });
    // The result waits for the last moves to be shown, which leaves time for this.
    effect(move || {
        if session.outcome.read().is_some() {
            replay::FAIRNESS.prefetch();
        }
    });
    let stage = stage(session, status, games::scenes);
    let result = keyed(
        move || ended.get(),
        move |ended| ended.map_or_else(nothing, |_| RESULT.show(move |result| result(screen))),
    );
    several(vec![group("div", "table-felt", vec![stage]), result])
}
