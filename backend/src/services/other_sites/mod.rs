//! Other sites, each with a secret under which it vouches for its own users.

mod token;

use paizhuo_shared::protocol::{ApiError, ErrorCode, SiteSecret};

pub(crate) use self::token::{check, not_signed};
use crate::base::errors::{Answer, bad_request};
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
    if store.revoke_site(&name, &deed).await? {
        Ok(())
    } else {
        let message = format!("no site named {name:?} has a secret");
        Err(ApiError::new(ErrorCode::NotFound, message).because("no_such_site"))
    }
}
