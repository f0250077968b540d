//! One notice as a request: encrypted for its browser (RFC 8291), and signed as this site's (RFC 8292).

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use paizhuo_shared::engine::Localised;
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as ES256, EcdsaKeyPair, KeyPair};
use serde_json::json;
use ureq::http::{HeaderValue, Request, header};
use web_push_native::WebPushBuilder;
use web_push_native::p256::PublicKey;

use super::Notice;
use crate::base::errors::{Answer, bad_request};
use crate::base::wall_clock;
use crate::store::Device;

/// A call to play is of no use after this.
const LIFE: Duration = Duration::from_secs(3600);

/// What the service worker is given.
pub(super) fn words(notice: &Notice, chinese: bool) -> String {
    let side = |text: &Localised| {
        if chinese {
            text.zh.clone()
        } else {
            text.en.clone()
        }
    };
    json!({"title": side(&notice.title), "body": side(&notice.body), "path": notice.path})
        .to_string()
}

pub(super) struct Recipient(WebPushBuilder);

impl Recipient {
    pub(super) fn of(device: &Device) -> Answer<Self> {
        let bytes = |text: &str| {
            BASE64
                .decode(
                    text.strip_suffix("==")
                        .or(text.strip_suffix('='))
                        .unwrap_or(text),
                )
                .ok()
        };
        let key = bytes(&device.p256dh).and_then(|it| PublicKey::from_sec1_bytes(&it).ok());
        let key = key.ok_or_else(|| {
            bad_request("keys.p256dh", "expected a P-256 public key in base64url")
        })?;
        let auth = bytes(&device.auth).and_then(|it| <[u8; 16]>::try_from(it).ok());
        let auth =
            auth.ok_or_else(|| bad_request("keys.auth", "expected 16 bytes in base64url"))?;
        let endpoint = device
            .endpoint
            .parse()
            .map_err(|error| bad_request("endpoint", error))?;
        Ok(Self(
            WebPushBuilder::new(endpoint, key, auth.into()).with_valid_duration(LIFE),
        ))
    }

    pub(super) fn request(
        &self,
        words: String,
        authorization: &str,
    ) -> anyhow::Result<Request<Vec<u8>>> {
        let mut request = self.0.build(words).map_err(|error| anyhow!("{error}"))?;
        let headers = request.headers_mut();
        headers.insert(header::AUTHORIZATION, authorization.parse()?);
        headers.insert("urgency", HeaderValue::from_static("high"));
        Ok(request)
    }
}

/// The site's key pair. The library's own signer would bring a second suite of ciphers into the binary.
#[derive(Clone)]
pub(super) struct Signer(Arc<EcdsaKeyPair>);

impl Signer {
    /// A new pair, as it is stored.
    pub(super) fn generate() -> Option<String> {
        Some(BASE64.encode(EcdsaKeyPair::generate_pkcs8(&ES256, &SystemRandom::new()).ok()?))
    }

    pub(super) fn read(stored: &str) -> Option<Self> {
        let pair =
            EcdsaKeyPair::from_pkcs8(&ES256, &BASE64.decode(stored).ok()?, &SystemRandom::new());
        Some(Self(Arc::new(pair.ok()?)))
    }

    pub(super) fn public_key(&self) -> String {
        BASE64.encode(self.0.public_key())
    }

    pub(super) fn authorization(&self, service: &str, contact: &str) -> anyhow::Result<String> {
        let claims = json!({"aud": service, "exp": wall_clock::after(LIFE) / 1000, "sub": contact});
        let parts = [json!({"typ": "JWT", "alg": "ES256"}), claims];
        let token = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = self.0.sign(&SystemRandom::new(), token.as_bytes());
        let signature = BASE64.encode(signature.map_err(|_| anyhow!("it could not be signed"))?);
        Ok(format!(
            "vapid t={token}.{signature}, k={}",
            self.public_key()
        ))
    }
}
