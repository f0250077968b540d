//! One of this site's links, for a player to send to others.

use super::wording;
use crate::platform::api;
use crate::platform::device::Parcel;
use crate::platform::i18n::tf;
use crate::widgets::{dynamic, nothing, several, share_button, share_link, text};

/// `words` go with it in the share sheet. Where the site needs an invite, the link carries one and says so.
pub(super) fn pass_on(path: String, words: String) -> leptos::prelude::AnyView {
    dynamic(move || {
        let url = api::invite::carried(api::site_url(&path));
        let warning = match api::invite::expiry().map(wording::moment) {
            _ if !api::invite::is_needed() => None,
            Some(end) => Some(tf!(
                "这个链接也是本站的邀请：{end} 之前，点开的人都能进来。",
                "This link is also an invite to the whole site, for anyone who opens it before {end}."
            )),
            None => Some(tf!(
                "这个链接也是本站的邀请，点开的人都能进来。",
                "This link is also an invite to the whole site, for anyone who opens it."
            )),
        };
        several(vec![
            Parcel::link(&words, &url).map_or_else(nothing, share_button),
            share_link(url),
            warning.map_or_else(nothing, |warning| text("p", "soft", warning)),
        ])
    })
}
