//! Users whom another site vouches for. They have no password here, and never become accounts.

use paizhuo_shared::protocol::{Naming, SignedIn, SiteSignIn, User, UserId};

use super::{Accounts, Tongue, digest, names};
use crate::base::errors::{Answer, forbidden, not_found};
use crate::base::{input, random};
use crate::services::other_sites;
use crate::store::Voucher;

impl Accounts {
    /// Also says whether the site has changed the user's nickname. One with no name gets one in `tongue`.
    pub(crate) async fn sign_in_by_site(
        &self,
        asked: &SiteSignIn,
        tongue: Tongue,
    ) -> Answer<(SignedIn, bool)> {
        let voucher = other_sites::check(&self.store, &asked.token).await?;
        if asked.known_only && !self.store.knows_site_user(&voucher).await? {
            return Err(not_found("user"));
        }
        let (name, first_name) = self.names_in(&voucher, tongue)?;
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

    /// The user whom a site names, who is made if they have never signed in.
    pub(crate) async fn enrol(&self, voucher: &Voucher, tongue: Tongue) -> Answer<User> {
        let (_, name) = self.names_in(voucher, tongue)?;
        let id = self.store.enrol_site_user(voucher, &name).await?;
        let user = self
            .store
            .user(&id.ok_or_else(other_sites::not_signed)?)
            .await?;
        user.ok_or_else(|| not_found("user"))
    }

    /// The nickname that the site gives, if any, and the one for a new user.
    fn names_in(&self, voucher: &Voucher, tongue: Tongue) -> Answer<(Option<String>, String)> {
        let (given, most) = (voucher.name.as_deref(), self.limits.nickname_chars);
        // The user cannot shorten a name that their site gave, so a long one is cut and not refused.
        let name = input::line("name", given.unwrap_or_default(), usize::MAX)?;
        let name = self.nickname(Some(&String::from_iter(name.chars().take(most))))?;
        let first = name.clone().unwrap_or_else(|| names::made_up(tongue, most));
        Ok((name, first))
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
