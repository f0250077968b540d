//! "Always wait for me": every table that the player sits at is told of their choice.

use std::time::Duration;

use leptos::prelude::*;

use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t};
use crate::platform::prefs;
use crate::platform::toast::toast;
use crate::session::{Link, Session, TableRequest};
use crate::widgets::attempt;

const MISSED: Text = t(
    "那张牌没来得及要。要多想一会儿，请点“等一下”。",
    "That card went by. Press Wait! when you need longer.",
);
/// A win that the beat has taken for the player is told just after their time-out.
const WORD_OF_A_WIN: Duration = Duration::from_millis(200);

pub(super) fn follow(session: Session, may_wait: RwSignal<bool>) {
    let claims = session.claims;
    effect(move || {
        let at_play = may_wait.get() && session.link.get() == Link::Live;
        if let Some(on) = prefs::get().always_wait
            && at_play
            && on != claims.always_wait.get()
        {
            attempt(session.request(TableRequest::AlwaysWait(on)));
        }
    });
    // A player who has never chosen is asked instead, in the banner.
    effect(move || {
        let tell = move || {
            if claims.missed.try_update(std::mem::take) == Some(true) {
                toast(untrack(|| MISSED.get()).to_owned());
            }
        };
        if claims.missed.get() && prefs::get().always_wait.is_some() {
            set_timeout(tell, WORD_OF_A_WIN);
        }
    });
}
