//! Users whom another site vouches for. They have no password here, and never become accounts.

use paizhuo_shared::protocol::{Naming, SignedIn, User, UserId};

use super::{Accounts, Tongue, digest, names};
use crate::base::errors::{Answer, forbidden};
use crate::base::{input, random};
use crate::services::other_sites;

impl Accounts {
    /// Also says whether the site has changed the user's nickname. One with no name gets one in `tongue`.
    pub(crate) async fn sign_in_by_site(
        &self,
        jwt: &str,
        tongue: Tongue,
    ) -> Answer<(SignedIn, bool)> {
        let voucher = other_sites::check(&self.store, jwt).await?;
        // The user cannot shorten a name that their site gave, so a long one is cut and not refused.
        let name = input::line(
            "name",
            voucher.name.as_deref().unwrap_or_default(),
            usize::MAX,
        )?;
        let name: String = name.chars().take(self.limits.nickname_chars).collect();
        let name = self.nickname(Some(&name))?;
        let first_name = name
            .clone()
            .unwrap_or_else(|| names::made_up(tongue, self.limits.nickname_chars));
        let token = random::key();
        let signing_in =
            self.store
                .sign_in_site_user(&voucher, &first_name, digest(&token), self.expiry());
        if !signing_in.await? {
            return Err(other_sites::not_signed());
        }
        let mut user = self.authenticate(digest(&token)).await?.user;
        let nickname = name.filter(|name| *name != user.nickname);
        let (renamed, face) = (nickname.is_some(), None);
        if renamed {
            user = self.rename(user, &Naming { nickname, face }).await?;
        }
        Ok((self.signed_in(token, user), renamed))
    }

    /// Forgets the users of revoked sites, and closes their sockets at this node.
    pub(crate) async fn shut_out_revoked(&self) -> Answer<()> {
        let users = self.store.users_of_revoked_sites().await?;
        self.cache.forget(|_, user| users.contains(&user.id));
        users.iter().for_each(|user| self.roster.cut_off(user));
        Ok(())
    }

    /// Any other way in would outlast their site's say over who they are.
    pub(crate) async fn check_is_ours(&self, user: &UserId) -> Answer<()> {
        if self.store.is_site_user(user).await? {
            return Err(forbidden(
                "site_user",
                "only their own site signs this user in",
            ));
        }
        Ok(())
    }

    /// An account can be made an admin, and a site could then sign in as that admin.
    pub(super) async fn check_may_register(&self, guest: &User) -> Answer<()> {
        if self.store.is_site_user(&guest.id).await? {
            let message = "a user whom another site signs in cannot become an account";
            return Err(forbidden("site_user", message));
        }
        Ok(())
    }
}
