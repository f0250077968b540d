//! Bringing a guest's tables, history and progress to the user who takes their place.

use paizhuo_shared::growth::{Operation, SavedValue};
use paizhuo_shared::protocol::{ApiError, ErrorCode, User};

use super::digest;
use crate::app::App;
use crate::base::errors::{Answer, forbidden, not_found};
use crate::base::random;
use crate::store::Work;

/// The guest is deleted last, so after a failure the same request does the rest.
pub(crate) async fn bring_guest(app: &App, guest_token: &str, heir: &User) -> Answer<()> {
    let unknown = |error: ApiError| match error.code {
        // That would be taken for the caller's own token.
        ErrorCode::Unauthenticated => not_found("guest"),
        _ => error,
    };
    let guest = app.accounts.authenticate(digest(guest_token)).await;
    let guest = guest.map_err(unknown)?.user;
    if !guest.guest || guest.id == heir.id {
        return Err(not_found("guest"));
    }
    for user in [&guest, heir] {
        if app.store.is_site_user(&user.id).await? {
            let message = "a user whom another site signs in cannot be joined with another";
            return Err(forbidden("site_user", message));
        }
    }
    app.tables.hand_over(&guest, heir).await?;
    bring_saved_values(app, &guest, heir).await?;
    if !app.store.bring_guest(&guest.id, heir).await? {
        return Err(not_found("guest"));
    }
    tracing::info!(guest = %guest.id, user = %heir.id, "a guest was brought to another user");
    app.accounts.forget(|user| user.id == guest.id);
    app.roster.cut_off(&guest.id);
    app.spread_sign_out(&guest.id);
    app.growth.announce(std::slice::from_ref(&heir.id), None);
    // The guest may have sat down somewhere meanwhile. A table that cannot be told finds out when it loads.
    let _ = app.tables.hand_over(&guest, heir).await;
    let _ = app.tables.see_off(&guest).await;
    Ok(())
}

/// Those that the heir has none of, as far as there is room.
async fn bring_saved_values(app: &App, guest: &User, heir: &User) -> Answer<()> {
    let own = app.store.saved_since(&heir.id, 0).await?;
    let mut values = app.store.saved_since(&guest.id, 0).await?;
    values.retain(|value| own.iter().all(|it| it.key != value.key));
    let save = |SavedValue { key, value, at }| {
        (
            random::id(),
            Work::Operation(Operation::Save { key, value, at }),
        )
    };
    let (saves, tariff) = (values.into_iter().map(save).collect(), app.growth.tariff());
    app.store.settle(&heir.id, saves, &tariff).await?.map(drop)
}
