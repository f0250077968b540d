//! The page's side of invite mode: the code that it shows, and the code that its links carry.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Access, ApiError, OwnInvite, UserId, link};

use super::credentials::{INVITE, REFUSAL, shown_invite, user};
use super::http::Call;
use crate::platform::{back, storage};

thread_local! {
    static ACCESS: ArcRwSignal<Access> = ArcRwSignal::default();
    /// Whose invite for links has been asked for, and the answer.
    static OWN: ArcRwSignal<Option<(UserId, OwnInvite)>> = ArcRwSignal::default();
}

/// Keeps the code in the address bar, since the next page's address will not have it.
pub(super) fn start() {
    let query = window().location().search().unwrap_or_default();
    if let Some(code) = code_in(&query) {
        storage::set(INVITE, code);
    }
}

fn code_in(url: &str) -> Option<&str> {
    let parts = url.split(['?', '&', '#', ' ']);
    let codes = parts.filter_map(|part| part.strip_prefix("invite="));
    codes.map(link::word).find(|code| !code.is_empty())
}

pub(super) fn note_access(access: Access) {
    ACCESS.with(|signal| signal.maybe_update(|known| std::mem::replace(known, access) != access));
}

/// It is reactive.
pub(crate) fn is_needed() -> bool {
    ACCESS.with(Get::get) == Access::Invite
}

/// Gets in with a link or a code that has been typed or pasted.
pub(crate) async fn accept(typed: &str) -> Result<(), ApiError> {
    let typed = paizhuo_shared::typed::plain(typed);
    storage::set(INVITE, code_in(&typed).unwrap_or(&typed));
    OWN.with(|own| own.set(None));
    let call = Call::get("collections/rules/records?perPage=1");
    call.by_anyone::<serde::de::IgnoredAny>().await?;
    // Or else a reload would put the code in the address bar in its place.
    _ = back::record(&window().location().pathname().unwrap_or_default(), true);
    REFUSAL.with(|signal| signal.set(None));
    Ok(())
}

/// The invite that a stranger would need. It is reactive.
pub(crate) fn for_links() -> Option<String> {
    is_needed().then(own_code).flatten()
}

/// A link to a table, with that invite.
pub(crate) fn carried(url: String) -> String {
    match for_links() {
        Some(code) if url.contains('?') => format!("{url}&invite={code}"),
        Some(code) => format!("{url}?invite={code}"),
        None => url,
    }
}

/// When the invite that the user's links carry ends, if it does. It is reactive.
pub(crate) fn expiry() -> Option<u64> {
    OWN.with(Get::get)?.1.expires
}

/// Until the server has said, it is the code that this browser came with.
fn own_code() -> Option<String> {
    let Some(id) = user().map(|user| user.id) else {
        return shown_invite();
    };
    if let Some((_, own)) = OWN.with(Get::get).filter(|(whose, _)| *whose == id) {
        return own.code;
    }
    wasm_bindgen_futures::spawn_local(async move {
        if let Ok(invite) = Call::post("users/me/invite").by_anyone().await {
            OWN.with(|own| own.set(Some((id, invite))));
        }
    });
    shown_invite()
}
