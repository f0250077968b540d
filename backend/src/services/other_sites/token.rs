//! Checks a site's JWTs: those in which it names one of its users, and those of its own server.

use hmac::{Hmac, KeyInit, Mac};
use jsonwebtoken::crypto::{CryptoProvider, JwtVerifier, KeyUtils};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::signature::{self, Verifier};
use jsonwebtoken::{Algorithm, DecodingKey, Validation, dangerous};
use paizhuo_shared::protocol::{ApiError, ErrorCode};
use serde::Deserialize;
use serde_json::Value;
use sha2::Sha256;

use crate::base::errors::Answer;
use crate::base::{input, wall_clock};
use crate::store::{Store, Voucher};

const LONGEST_LIFE_SECONDS: u64 = 3600;
/// By how much the site's clock may differ from this one.
const LEEWAY_SECONDS: u64 = 60;
/// While the host's clock is in doubt by more than this, the time from before its leap serves too.
/// Any less, and each short outage would give expired tokens a second life.
const LEAP_SECONDS: u64 = 86_400;
const SUBJECT_BYTES: usize = 255;

/// Each is read loosely, so that a refusal can name the one at fault. No other claim has any effect.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Claims {
    iss: Value,
    sub: Value,
    exp: Value,
    nbf: Value,
    name: Value,
    scope: Value,
}

/// A site whose own server has called.
pub(crate) struct Warrant {
    pub(crate) site: String,
    secret: String,
}

impl Warrant {
    pub(crate) fn vouch_for(&self, subject: String, name: Option<String>) -> Voucher {
        let (site, secret) = (self.site.clone(), self.secret.clone());
        Voucher {
            site,
            secret,
            subject,
            name,
        }
    }
}

impl Claims {
    fn check_times(&self, now: u64) -> Answer<()> {
        let (now, leeway) = (now as f64, LEEWAY_SECONDS as f64);
        let seconds = |claim, time: &Value| {
            let cause = || invalid(&format!("`{claim}` must be a time in seconds"));
            time.as_f64().ok_or_else(cause)
        };
        let exp = seconds("exp", &self.exp)?;
        if exp < now - leeway {
            return Err(invalid("it has expired").because("site_token_expired"));
        }
        if !self.nbf.is_null() && seconds("nbf", &self.nbf)? > now + leeway {
            return Err(invalid("`nbf` has not come yet"));
        }
        if exp > now + LONGEST_LIFE_SECONDS as f64 + leeway {
            return Err(invalid(
                "`exp` must be in seconds, and at most an hour ahead",
            ));
        }
        Ok(())
    }
}

pub(crate) async fn check(store: &Store, token: &str) -> Answer<Voucher> {
    let (warrant, claims) = verified(store, token).await?;
    let subject = subject(claims.sub).map_err(|cause| invalid(&format!("`sub` {cause}")))?;
    Ok(warrant.vouch_for(subject, claims.name.as_str().map(str::to_owned)))
}

/// A user's token passes through their browser, so none of those may do.
pub(crate) async fn check_server(store: &Store, token: &str) -> Answer<Warrant> {
    let (warrant, claims) = verified(store, token).await?;
    let is_its_own = claims.scope == "site" && claims.sub.is_null();
    let other = || invalid("this route needs `scope: \"site\"`, and no `sub`");
    is_its_own.then_some(warrant).ok_or_else(other)
}

pub(crate) fn subject(given: Value) -> Result<String, String> {
    match given {
        Value::String(id) if (1..=SUBJECT_BYTES).contains(&id.len()) && !id.contains('\0') => {
            Ok(id)
        }
        Value::Number(id) if !id.is_f64() => Ok(id.to_string()),
        _ => Err(format!(
            "must be the user's id, of 1 to {SUBJECT_BYTES} bytes"
        )),
    }
}

async fn verified(store: &Store, token: &str) -> Answer<(Warrant, Claims)> {
    // It fails only when it has been done before.
    let _ = PROVIDER.install_default();
    let token = token.trim_start_matches('\u{feff}').trim();
    // Only to find the secret.
    let unchecked: Claims = dangerous::insecure_decode_claims(token).map_err(refusal)?;
    let site = unchecked.iss.as_str().map(input::folded);
    let site = site.ok_or_else(|| invalid("`iss` must be the site's name"))?;
    let secret = store.site_secret(&site).await?.ok_or_else(not_signed)?;

    let mut validation = Validation::new(Algorithm::HS256);
    // The library would judge the times by the host's clock alone.
    validation.validate_exp = false;
    validation.validate_aud = false;
    let key = DecodingKey::from_secret(secret.as_bytes()).map_err(refusal)?;
    let checked = jsonwebtoken::decode::<Claims>(token, &key, &validation);
    let claims = checked.map_err(refusal)?.claims;

    let (now, certain) = (wall_clock::now() / 1000, wall_clock::certain() / 1000);
    let leapt = now.saturating_sub(certain) > LEAP_SECONDS;
    if !(leapt && claims.check_times(certain).is_ok()) {
        claims.check_times(now)?;
    }
    Ok((Warrant { site, secret }, claims))
}

fn invalid(cause: &str) -> ApiError {
    ApiError::new(ErrorCode::Unauthenticated, format!("token: {cause}"))
        .because("site_token_invalid")
}

/// It does not say which sites exist.
pub(crate) fn not_signed() -> ApiError {
    invalid("it is not signed with the secret of the site that `iss` names")
}

fn refusal(error: jsonwebtoken::errors::Error) -> ApiError {
    match error.kind() {
        ErrorKind::InvalidSignature => not_signed(),
        ErrorKind::MissingRequiredClaim(claim) | ErrorKind::InvalidClaimFormat(claim) => {
            invalid(&format!("`{claim}` must be a time in seconds"))
        }
        _ => invalid("expected a JWT signed with HS256"),
    }
}

/// The library's own providers would bring RSA and elliptic curves along.
static PROVIDER: CryptoProvider = CryptoProvider {
    signer_factory: |_, _| Err(ErrorKind::InvalidAlgorithm.into()),
    verifier_factory: |algorithm, key| match Hmac::new_from_slice(key.try_get_as_bytes()?) {
        Ok(keyed) if *algorithm == Algorithm::HS256 => Ok(Box::new(Hs256(keyed))),
        _ => Err(ErrorKind::InvalidAlgorithm.into()),
    },
    key_utils: KeyUtils::new_unimplemented(),
};

struct Hs256(Hmac<Sha256>);

impl Verifier<Vec<u8>> for Hs256 {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> Result<(), signature::Error> {
        let mac = self.0.clone().chain_update(message);
        mac.verify_slice(signature)
            .map_err(|_| signature::Error::new())
    }
}

impl JwtVerifier for Hs256 {
    fn algorithm(&self) -> Algorithm {
        Algorithm::HS256
    }
}
