//! Changing an account's password, and deleting a user.

use std::sync::Arc;

use paizhuo_shared::protocol::{PasswordChange, User};

use super::{Accounts, Caller};
use crate::base::errors::{Answer, forbidden, unauthenticated};
use crate::services::tables::Tables;

impl Accounts {
    /// Passes for a guest, who has no password.
    pub(crate) async fn confirm(&self, user: &User, password: Option<&str>) -> Answer<()> {
        let Some(username) = &user.username else {
            return Ok(());
        };
        let account = self.store.account(username).await?;
        let (_, hash) = account.ok_or_else(unauthenticated)?;
        match password {
            Some(password) if self.passwords.matches(password, hash).await? => Ok(()),
            // The token is good, so `unauthenticated` would wrongly make a client drop it.
            _ => Err(forbidden(
                "not_your_password",
                "that is not the account's password",
            )),
        }
    }

    /// The user's other tokens end, and so does their personal key.
    pub(crate) async fn change_password(
        &self,
        Caller { user, token }: &Caller,
        change: &PasswordChange,
    ) -> Answer<()> {
        if user.username.is_none() {
            return Err(forbidden(
                "no_account",
                "a guest has no password; register first",
            ));
        }
        self.confirm(user, Some(&change.current_password)).await?;
        let hash = self.hash_password(&change.password).await?;
        self.store
            .change_password(&user.id, &hash, *token, None)
            .await?;
        self.sign_out(&user.id, |other| other != *token);
        Ok(())
    }

    pub(crate) async fn delete(&self, user: &User, tables: &Arc<Tables>) -> Answer<()> {
        tables.leave_all(user).await?;
        tables.erase(user).await?;
        self.store.delete_user(&user.id).await?;
        self.shut_out(&user.id);
        tracing::info!(user = %user.id, "a user deleted their account");
        // A table that cannot be told now finds out when it next loads.
        let _ = tables.see_off(user).await;
        Ok(())
    }
}
