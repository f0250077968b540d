//! Other sites, each with a secret under which it vouches for its own users.

mod courier;
mod token;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use paizhuo_shared::protocol::{ApiError, Delivery, ErrorCode, SiteSecret};

pub(crate) use self::courier::deliver_results;
pub(crate) use self::token::{Warrant, check, check_server, not_signed, subject};
use crate::base::errors::{Answer, bad_request, forbidden, not_found};
use crate::base::{input, random};
use crate::store::{Actor, Store};

const NAME_CHARS: std::ops::RangeInclusive<usize> = 1..=64;

/// Gives a new site, or a revoked one, a secret. A revoked one gets its users back.
pub(crate) async fn issue(store: &Store, actor: &Actor, name: &str) -> Answer<SiteSecret> {
    let name = input::folded(name);
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let begins_well = name.starts_with(|c: char| c.is_ascii_alphanumeric());
    if !NAME_CHARS.contains(&name.len()) || !begins_well || !name.chars().all(allowed) {
        let cause = format!(
            "expected a name such as blog.example.org: up to {} of a-z, 0-9 and - _ .",
            NAME_CHARS.end()
        );
        return Err(bad_request("name", cause).because("site_name_invalid"));
    }
    let secret = hex::encode(random::bytes::<32>());
    let deed = actor.deed("site.issue", &name);
    if !store.issue_site(&name, &secret, &deed).await? {
        let message = format!("name: {name} has a secret; revoke it before issuing another");
        return Err(ApiError::new(ErrorCode::NameTaken, message).because("site_has_secret"));
    }
    Ok(SiteSecret { name, secret })
}

/// Takes a site's secret away, and signs its users out.
pub(crate) async fn revoke(store: &Store, actor: &Actor, name: &str) -> Answer<()> {
    let name = input::folded(name);
    let deed = actor.deed("site.revoke", &name);
    let revoked = store.revoke_site(&name, &deed).await?;
    revoked.then_some(()).ok_or_else(|| lacks(&name, "secret"))
}

/// Has a site's results posted to `url`, and gives the secret that signs them.
pub(crate) async fn set_hook(
    store: &Store,
    actor: &Actor,
    name: &str,
    url: &str,
) -> Answer<String> {
    let url = input::server_url(url).filter(|it| matches!(it.scheme(), "http" | "https"));
    let url = url.ok_or_else(|| {
        bad_request(
            "url",
            "expected one such as https://club.example.org/results, or off",
        )
    })?;
    let name = input::folded(name);
    let origin = serde_json::json!({"origin": url.origin().ascii_serialization()});
    let deed = actor.deed("site.hook", &name).with(&origin);
    let fresh = BASE64_STANDARD.encode(random::bytes::<32>());
    let secret = store.set_hook(&name, url.as_str(), &fresh, &deed).await?;
    Ok(format!(
        "whsec_{}",
        secret.ok_or_else(|| lacks(&name, "secret"))?
    ))
}

pub(crate) async fn remove_hook(store: &Store, actor: &Actor, name: &str) -> Answer<()> {
    let name = input::folded(name);
    let removed = store
        .remove_hook(&name, &actor.deed("site.unhook", &name))
        .await?;
    removed.then_some(()).ok_or_else(|| lacks(&name, "hook"))
}

/// Under the same id, and with a new day of tries.
pub(crate) async fn resend(store: &Store, actor: &Actor, id: &str) -> Answer<Delivery> {
    let is_due = store.resend(id, &actor.deed("site.resend", id)).await?;
    let delivery = store
        .delivery(id)
        .await?
        .ok_or_else(|| not_found("delivery"))?;
    let unhooked = || {
        forbidden(
            "no_hook",
            "that site has no hook; the host sets one with `paizhuo site hook`",
        )
    };
    is_due.then_some(delivery).ok_or_else(unhooked)
}

fn lacks(name: &str, thing: &str) -> ApiError {
    let message = format!("no site named {name:?} has a {thing}");
    ApiError::new(ErrorCode::NotFound, message).because("no_such_site")
}
