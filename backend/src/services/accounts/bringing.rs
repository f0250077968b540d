//! Bringing a guest's tables, history and progress to the user who takes their place.

use std::sync::Arc;

use paizhuo_shared::progression::Operation;
use paizhuo_shared::protocol::{SavedValue, User};

use super::{Accounts, TokenError, digest};
use crate::base::errors::{Answer, forbidden, not_found};
use crate::base::random;
use crate::services::progression::Growth;
use crate::services::tables::Tables;
use crate::store::Work;

impl Accounts {
    /// The guest is deleted last, so after a failure the same request does the rest.
    pub(crate) async fn bring_guest(
        &self,
        guest_token: &str,
        heir: &User,
        tables: &Arc<Tables>,
        growth: &Growth,
    ) -> Answer<()> {
        let guest = match self.authenticate(digest(guest_token)).await {
            // That would be taken for the caller's own token.
            Err(TokenError::Unknown) => return Err(not_found("guest")),
            found => found?.user,
        };
        if !guest.guest || guest.id == heir.id {
            return Err(not_found("guest"));
        }
        for user in [&guest, heir] {
            if self.store.is_site_user(&user.id).await? {
                let message = "a user whom another site signs in cannot be joined with another";
                return Err(forbidden("site_user", message));
            }
        }
        self.store.share_rooms(&guest.id, &heir.id).await?;
        tables.hand_over(&guest, heir).await?;
        self.bring_saved_values(&guest, heir, growth).await?;
        if !self.store.bring_guest(&guest.id, heir).await? {
            return Err(not_found("guest"));
        }
        tracing::info!(guest = %guest.id, user = %heir.id, "a guest was brought to another user");
        self.shut_out(&guest.id);
        growth.announce(std::slice::from_ref(&heir.id), None);
        // The guest may have sat down somewhere meanwhile. A table that cannot be told finds out when it loads.
        let _ = tables.hand_over(&guest, heir).await;
        let _ = tables.see_off(&guest).await;
        Ok(())
    }

    /// Those that the heir has none of, as far as there is room.
    async fn bring_saved_values(&self, guest: &User, heir: &User, growth: &Growth) -> Answer<()> {
        let own = self.store.saved_since(&heir.id, 0).await?;
        let mut values = self.store.saved_since(&guest.id, 0).await?;
        values.retain(|value| own.iter().all(|it| it.key != value.key));
        let save = |SavedValue { key, value, at }| {
            (
                random::id(),
                Work::Operation(Operation::Save { key, value, at }),
            )
        };
        let (saves, tariff) = (values.into_iter().map(save).collect(), growth.tariff());
        self.store.settle(&heir.id, saves, &tariff).await?.map(drop)
    }
}
