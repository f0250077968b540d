//! Keys that stand for a token in one file's URL. Each is signed with the token's hash, so it
//! needs no storing, is good at every node, and ends with the token.

use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::DownloadKey;
use sha2::Sha256;

use super::{Accounts, Caller};
use crate::base::errors::{Answer, forbidden};
use crate::base::wall_clock;

/// Long enough to open the link in another browser. It can be used again, since a web view often
/// begins a download itself and then hands it on.
const LIFE: Duration = Duration::from_secs(600);

impl Caller {
    pub(crate) fn download_key(&self, path: &str) -> DownloadKey {
        let ends = wall_clock::certain() + wall_clock::millis(LIFE);
        let signature = hex::encode(sign(self.token, ends, path).finalize().into_bytes());
        let key = format!("{}-{ends}-{signature}", self.user.id);
        let expires = wall_clock::after(LIFE);
        DownloadKey { key, expires }
    }
}

impl Accounts {
    /// Whose key this is, if it is good for `path`.
    pub(crate) async fn downloader(&self, key: &str, path: &str) -> Answer<Caller> {
        let invalid = || forbidden("download_invalid", "key: it is wrong or too old");
        let (user, expires, signature) = read(key).ok_or_else(invalid)?;
        let signed = |token: &Digest| sign(*token, expires, path).verify_slice(&signature).is_ok();
        let tokens = self.store.tokens_of(&user.into()).await?;
        match tokens.into_iter().find(signed) {
            Some(token) if expires > wall_clock::certain() => Ok(self.authenticate(token).await?),
            _ => Err(invalid()),
        }
    }
}

fn read(key: &str) -> Option<(&str, u64, Vec<u8>)> {
    let (user, rest) = key.split_once('-')?;
    let (expires, signature) = rest.split_once('-')?;
    Some((user, expires.parse().ok()?, hex::decode(signature).ok()?))
}

fn sign(token: Digest, expires: u64, path: &str) -> Hmac<Sha256> {
    let mac = Hmac::new_from_slice(&token.0).expect("HMAC takes a key of any length");
    mac.chain_update(expires.to_be_bytes()).chain_update(path)
}
