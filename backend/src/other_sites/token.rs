//! Checks the JWT in which a site names one of its users.

use hmac::{Hmac, KeyInit, Mac};
use jsonwebtoken::crypto::{CryptoProvider, JwtVerifier, KeyUtils};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::signature::{self, Verifier};
use jsonwebtoken::{Algorithm, DecodingKey, Validation, dangerous};
use paizhuo_shared::protocol::{ApiError, ErrorCode};
use serde::Deserialize;
use serde_json::Value;
use sha2::Sha256;

use crate::errors::Answer;
use crate::store::Store;
use crate::{input, wall_clock};

const LONGEST_LIFE_SECONDS: u64 = 3600;
/// By how much the site's clock may differ from this one.
const LEEWAY_SECONDS: u64 = 60;
const SUBJECT_BYTES: usize = 255;

/// What a site has said of a user, and the secret under which it did.
pub(crate) struct Voucher {
    pub(crate) site: String,
    pub(crate) secret: String,
    pub(crate) subject: String,
    pub(crate) name: Option<String>,
}

/// Each is read loosely, so that a refusal can name the one at fault. No other claim has any effect.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Claims {
    iss: Value,
    sub: Value,
    exp: Value,
    name: Value,
}

pub(crate) async fn check(store: &Store, token: &str) -> Answer<Voucher> {
    // It fails only when it has been done before.
    let _ = PROVIDER.install_default();
    let token = token.trim_start_matches('\u{feff}').trim();
    // Only to find the secret.
    let unchecked: Claims = dangerous::insecure_decode_claims(token).map_err(refusal)?;
    let site = unchecked.iss.as_str().map(input::folded);
    let site = site.ok_or_else(|| invalid("`iss` must be the site's name"))?;
    let secret = store.site_secret(&site).await?.ok_or_else(not_signed)?;

    let mut validation = Validation::new(Algorithm::HS256);
    validation.leeway = LEEWAY_SECONDS;
    validation.validate_nbf = true;
    validation.validate_aud = false;
    let key = DecodingKey::from_secret(secret.as_bytes()).map_err(refusal)?;
    let checked = jsonwebtoken::decode::<Claims>(token, &key, &validation);
    let claims = checked.map_err(refusal)?.claims;

    let latest = wall_clock::now() / 1000 + LONGEST_LIFE_SECONDS + LEEWAY_SECONDS;
    if claims.exp.as_f64().is_none_or(|exp| exp > latest as f64) {
        return Err(invalid(
            "`exp` must be in seconds, and at most an hour ahead",
        ));
    }
    let subject = match claims.sub {
        Value::String(id) if (1..=SUBJECT_BYTES).contains(&id.len()) && !id.contains('\0') => id,
        Value::Number(id) if !id.is_f64() => id.to_string(),
        _ => {
            let cause = format!("`sub` must be the user's id, of 1 to {SUBJECT_BYTES} bytes");
            return Err(invalid(&cause));
        }
    };
    Ok(Voucher {
        site,
        secret,
        subject,
        name: claims.name.as_str().map(str::to_owned),
    })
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
        ErrorKind::ExpiredSignature => invalid("it has expired").because("site_token_expired"),
        ErrorKind::ImmatureSignature => invalid("`nbf` has not come yet"),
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
