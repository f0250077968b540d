//! Bringing a guest along to the user who takes their place in this browser. What the server
//! could not finish is asked for again at the next visit.

use paizhuo_shared::protocol::{BringGuest, SignedIn, User};

use super::http::{Call, is_settled};
use crate::platform::storage;

fn key(heir: &User) -> String {
    format!("bringing.{}", heir.id)
}

pub(crate) fn is_bringing_unfinished(heir: &User) -> bool {
    storage::get::<String>(&key(heir)).is_some()
}

pub(super) async fn bring(guest: &SignedIn, heir: &SignedIn) {
    storage::set(&key(&heir.user), &guest.token);
    finish(heir).await;
}

pub(super) async fn finish(heir: &SignedIn) {
    let key = key(&heir.user);
    if let Some(guest_token) = storage::get(&key) {
        let call = Call::post("users/me/bring").with(&BringGuest { guest_token });
        if is_settled(&call.send(Some(&heir.token)).await) {
            storage::remove(&key);
        }
    }
}
