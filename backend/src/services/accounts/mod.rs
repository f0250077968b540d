//! Guests and accounts, and the tokens by which they are known.

mod bringing;
mod cache;
mod downloads;
mod keys;
mod names;
mod personal;
mod site_users;

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{
    ApiError, Credentials, ErrorCode, FACES, Naming, SignedIn, Transfer, User, UserId,
};

use self::cache::TokenCache;
pub(crate) use self::names::Tongue;
use crate::base::errors::{Answer, bad_request, forbidden, unauthenticated};
use crate::base::limits::Limits;
use crate::base::passwords::Passwords;
use crate::base::{input, random, wall_clock};
use crate::services::cluster::{Cluster, Notice};
use crate::services::roster::Roster;
use crate::store::{Deed, Store, StoreError};

const SHORTEST_PASSWORD: usize = 8;
const USERNAME_CHARS: std::ops::RangeInclusive<usize> = 2..=32;
/// A token in use is renewed no more often than this, which keeps most requests from writing.
const RENEWAL: Duration = Duration::from_secs(86_400);

/// A user, and the hash of the token that they showed.
#[derive(Clone)]
pub(crate) struct Caller {
    pub(crate) user: User,
    pub(crate) token: Digest,
}

/// Why a token names no caller.
pub(crate) enum TokenError {
    Unknown,
    Banned,
    Store(StoreError),
}

impl From<StoreError> for TokenError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<TokenError> for ApiError {
    fn from(error: TokenError) -> Self {
        match error {
            TokenError::Unknown => unauthenticated(),
            TokenError::Banned => forbidden("banned", "an admin has banned this user"),
            TokenError::Store(error) => error.into(),
        }
    }
}

pub(crate) struct Accounts {
    store: Arc<Store>,
    passwords: Arc<Passwords>,
    limits: Arc<Limits>,
    roster: Arc<Roster>,
    cluster: Option<Arc<Cluster>>,
    cache: TokenCache,
}

impl Accounts {
    pub(crate) fn new(
        store: Arc<Store>,
        passwords: Arc<Passwords>,
        limits: Arc<Limits>,
        roster: Arc<Roster>,
        cluster: Option<Arc<Cluster>>,
    ) -> Self {
        Self {
            store,
            passwords,
            limits,
            roster,
            cluster,
            cache: TokenCache::default(),
        }
    }

    /// Finds whose a token is, and renews it. `token` is its [`digest`].
    pub(crate) async fn authenticate(&self, token: Digest) -> Result<Caller, TokenError> {
        let read = self.store.token(token);
        let found = match self.cluster {
            // The client's last request may have changed the user at another node.
            Some(_) => read.await?,
            None => self.cache.get_or_read(token, read).await?,
        };
        let Some((user, expires)) = found else {
            // Told that it had expired, a page would make a new guest by itself.
            let barred = self.store.is_token_of_banned(token).await?;
            return Err(if barred {
                TokenError::Banned
            } else {
                TokenError::Unknown
            });
        };
        if expires <= wall_clock::certain() && !self.store.is_lasting_guest(&user.id).await? {
            return Err(TokenError::Unknown);
        }
        let life = self.limits.token_life;
        if expires < wall_clock::after(life - RENEWAL.min(life / 10)) {
            let (store, id, expires) = (self.store.clone(), user.id.clone(), self.expiry());
            self.cache.extend(token, expires);
            // The request goes on meanwhile, and also if the disk is full.
            tokio::spawn(async move {
                if let Err(error) = store.renew_token(&id, token, expires).await {
                    tracing::warn!(%error, "a token could not be renewed");
                }
            });
        }
        Ok(Caller { user, token })
    }

    /// What signing in gave, for a token that is still good.
    pub(crate) async fn resume(&self, token: &str) -> Result<SignedIn, TokenError> {
        let Caller { user, .. } = self.authenticate(digest(token)).await?;
        Ok(self.signed_in(token.to_owned(), user))
    }

    /// Without a nickname, the guest gets one in `tongue`.
    pub(crate) async fn guest(&self, naming: &Naming, tongue: Tongue) -> Answer<SignedIn> {
        let given = self.nickname(naming.nickname.as_deref())?;
        let unnamed = given.is_none();
        let nickname = given.unwrap_or_else(|| names::made_up(tongue, self.limits.nickname_chars));
        let guest = User::guest(random::id().into(), nickname);
        let guest = User {
            face: face(naming)?.unwrap_or(guest.face),
            unnamed,
            ..guest
        };
        self.save(guest, None).await
    }

    /// Makes an account: of `caller` if they are a guest, and else a new one.
    pub(crate) async fn register(
        &self,
        caller: Option<User>,
        credentials: &Credentials,
    ) -> Answer<SignedIn> {
        let username = new_username(&credentials.username)?;
        let guest = caller.filter(|user| user.guest);
        if let Some(guest) = &guest {
            self.check_may_register(guest).await?;
        }
        let given = self.nickname(credentials.nickname.as_deref())?;
        let as_typed = || {
            input::typed(&credentials.username)
                .chars()
                .take(self.limits.nickname_chars)
                .collect()
        };
        let hash = self.hash_password(&credentials.password).await?;
        let user = guest.unwrap_or_else(|| User::guest(random::id().into(), as_typed()));
        let user = User {
            unnamed: user.unnamed && given.is_none(),
            nickname: given.unwrap_or(user.nickname),
            guest: false,
            username: Some(username),
            ..user
        };
        let signed_in = self.save(user, Some(&hash)).await?;
        self.cache.forget(|_, user| user.id == signed_in.user.id);
        Ok(signed_in)
    }

    pub(crate) async fn login(&self, credentials: &Credentials) -> Answer<SignedIn> {
        let wrong = || {
            ApiError::new(ErrorCode::Unauthenticated, "wrong username or password")
                .because("wrong_credentials")
        };
        let username = input::folded(&credentials.username);
        let (user, hash) = self.store.account(&username).await?.ok_or_else(wrong)?;
        if !self.passwords.matches(&credentials.password, hash).await? {
            return Err(wrong());
        }
        if (self.store.standing(&user.id).await?).is_some_and(|user| user.banned) {
            return Err(TokenError::Banned.into());
        }
        let token = random::key();
        self.store
            .add_token(&user.id, digest(&token), self.expiry())
            .await?;
        Ok(self.signed_in(token, user))
    }

    pub(crate) async fn logout(&self, caller: &Caller) -> Answer<()> {
        self.store.revoke_token(caller.token).await?;
        self.sign_out(&caller.user.id, |token| token == caller.token);
        Ok(())
    }

    pub(crate) async fn rename(&self, user: User, naming: &Naming) -> Answer<User> {
        let empty = || bad_request("nickname", "must not be empty").because("nickname_empty");
        let checked = |given| self.nickname(Some(given))?.ok_or_else(empty);
        let nickname = naming.nickname.as_deref().map(checked).transpose()?;
        let face = face(naming)?;
        let renaming = self.store.rename_user(&user.id, nickname.as_deref(), face);
        renaming.await?;
        self.cache.forget(|_, cached| cached.id == user.id);
        Ok(User {
            unnamed: user.unnamed && nickname.is_none(),
            nickname: nickname.unwrap_or(user.nickname),
            face: face.unwrap_or(user.face),
            ..user
        })
    }

    pub(crate) async fn offer_transfer(&self, user: &User) -> Answer<Transfer> {
        self.offer_code(&user.id, self.limits.transfer_life, None)
            .await
    }

    /// A code that signs one browser in. An admin who makes it leaves a `deed`.
    pub(crate) async fn offer_code(
        &self,
        user: &UserId,
        life: Duration,
        deed: Option<&Deed>,
    ) -> Answer<Transfer> {
        let code = random::key();
        let ends = wall_clock::certain() + wall_clock::millis(life);
        self.store
            .offer_transfer(user, digest(&code), ends, deed)
            .await?;
        let expires = wall_clock::after(life);
        Ok(Transfer { code, expires })
    }

    pub(crate) async fn accept_transfer(&self, code: &str) -> Answer<SignedIn> {
        let token = random::key();
        let user = self
            .store
            .accept_transfer(digest(&input::folded(code)), digest(&token), self.expiry())
            .await?;
        let unknown = || {
            ApiError::new(ErrorCode::NotFound, "this code is wrong, used or too old")
                .because("transfer_invalid")
        };
        Ok(self.signed_in(token, user.ok_or_else(unknown)?))
    }

    /// Has every user read from the database again, after another program has changed it.
    pub(crate) fn forget_all(&self) {
        self.cache.forget(|_, _| true);
    }

    /// Closes the sockets, at every node, of a user whose tokens are no longer good.
    pub(crate) fn shut_out(&self, user: &UserId) {
        self.sign_out(user, |_| true);
    }

    /// The same for those of their tokens that have `ended`.
    fn sign_out(&self, user: &UserId, ended: impl Fn(Digest) -> bool) {
        self.cache
            .forget(|token, cached| cached.id == *user && ended(token));
        self.roster.sign_out(user, ended);
        if let Some(cluster) = &self.cluster {
            cluster.tell_others(Notice::SignedOut(user.clone()));
        }
    }

    pub(crate) async fn check_unmuted(&self, user: &UserId) -> Answer<()> {
        match self.store.standing(user).await? {
            Some(user) if user.muted => Err(forbidden("muted", "an admin has muted this user")),
            _ => Ok(()),
        }
    }

    pub(crate) async fn hash_password(&self, password: &str) -> Answer<String> {
        self.passwords.hash(password, SHORTEST_PASSWORD).await
    }

    pub(crate) async fn sweep(&self) -> Answer<()> {
        self.cache.sweep();
        Ok(self.store.delete_expired_keys().await?)
    }

    async fn save(&self, user: User, password_hash: Option<&str>) -> Answer<SignedIn> {
        let token = random::key();
        if !self
            .store
            .save_user(&user, password_hash, digest(&token), self.expiry())
            .await?
        {
            return Err(ApiError::new(ErrorCode::NameTaken, "username: it is taken"));
        }
        Ok(self.signed_in(token, user))
    }

    fn signed_in(&self, token: String, user: User) -> SignedIn {
        let node = self.cluster.as_ref().map(|cluster| cluster.lightest(0).1);
        SignedIn { token, user, node }
    }

    /// A blank one counts as none.
    fn nickname(&self, given: Option<&str>) -> Answer<Option<String>> {
        let nickname = input::line(
            "nickname",
            given.unwrap_or_default(),
            self.limits.nickname_chars,
        )?;
        Ok(Some(nickname).filter(|nickname| !nickname.is_empty()))
    }

    fn expiry(&self) -> u64 {
        wall_clock::after(self.limits.token_life)
    }
}

/// What is kept of a token or a code. They are long and random, so a fast hash is enough.
pub(crate) fn digest(key: &str) -> Digest {
    Digest::of(&[key.as_bytes()])
}

fn face(naming: &Naming) -> Answer<Option<u8>> {
    let known = |face: u32| u8::try_from(face).ok().filter(|face| *face < FACES);
    let unknown = || bad_request("face", format!("must be below {FACES}"));
    let checked = naming.face.map(|face| known(face).ok_or_else(unknown));
    checked.transpose()
}

fn new_username(given: &str) -> Answer<String> {
    let username = input::folded(given);
    if !USERNAME_CHARS.contains(&username.chars().count()) || !input::is_spelt(&username, "_-.@") {
        let (least, most) = USERNAME_CHARS.into_inner();
        let cause = format!("must be {least} to {most} letters, digits or any of _ - . @");
        return Err(bad_request("username", cause).because("username_invalid"));
    }
    Ok(username)
}
