//! Which other sites may frame a table, and which may call the API from their pages.

use std::str::FromStr;
use std::time::Duration;

use axum::http::header;
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};
use url::Url;

use crate::base::input;

/// The longest that Chromium remembers a preflight.
const PREFLIGHT_LIFE: Duration = Duration::from_secs(7200);

#[derive(clap::Args)]
pub(crate) struct Origins {
    /// The sites that may embed a table, such as https://example.org,https://*.example.org, or none
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "*")]
    #[arg(value_parser = framer)]
    embed_origins: Vec<Allowed>,
    /// The sites whose pages may call the API, in the same form. A sandboxed frame counts as null
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "*")]
    cors_origins: Vec<Allowed>,
}

/// One entry of a list.
#[derive(Clone, Debug, PartialEq)]
enum Allowed {
    Any,
    Nobody,
    /// As a browser writes it, but that its host may begin with `*.`.
    Origin(String),
    Sandboxed,
}

impl FromStr for Allowed {
    type Err = &'static str;

    fn from_str(given: &str) -> Result<Self, Self::Err> {
        match input::folded(given).as_str() {
            "*" => Ok(Self::Any),
            "" | "none" => Ok(Self::Nobody),
            "null" => Ok(Self::Sandboxed),
            other => origin(other).map(Self::Origin).ok_or(
                "expected an origin with no path, such as https://example.org or https://*.example.org, or else * or none",
            ),
        }
    }
}

fn origin(text: &str) -> Option<String> {
    let url = Url::parse(&text.replacen("://*.", "://", 1)).ok()?;
    let origin = url.origin().ascii_serialization();
    let (scheme, host) = origin.split_once("://")?;
    let bare = url.as_str().strip_suffix('/') == Some(&origin);
    let wildcard = if text.contains("://*.") { "*." } else { "" };
    (bare && scheme.starts_with("http") && fits_a_policy(host))
        .then(|| format!("{scheme}://{wildcard}{host}"))
}

/// Whether a content security policy can name this host and port. It cannot name an IPv6 address.
pub(super) fn fits_a_policy(host: &str) -> bool {
    host.chars()
        .all(|c| c.is_ascii_alphanumeric() || "-.:".contains(c))
}

fn framer(given: &str) -> Result<Allowed, &'static str> {
    match given.parse()? {
        Allowed::Sandboxed => Err("name the site that holds the sandboxed frame instead"),
        allowed => Ok(allowed),
    }
}

impl Allowed {
    fn matches(&self, origin: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Nobody => false,
            Self::Sandboxed => origin == "null",
            Self::Origin(allowed) => match allowed.split_once('*') {
                Some((scheme, domain)) => origin.starts_with(scheme) && origin.ends_with(domain),
                None => origin == allowed,
            },
        }
    }
}

impl Origins {
    /// The other sites that may frame `/embed/`, or `None` if any may.
    pub(super) fn framers(&self) -> Option<impl Iterator<Item = &str>> {
        let named = self.embed_origins.iter().filter_map(|each| match each {
            Allowed::Origin(origin) => Some(origin.as_str()),
            _ => None,
        });
        (!self.embed_origins.contains(&Allowed::Any)).then_some(named)
    }

    /// No answer allows credentials, so another site's page can read none that the cookie brought.
    pub(super) fn cors(&self) -> CorsLayer {
        let list = self.cors_origins.clone();
        let origins = if list.contains(&Allowed::Any) {
            AllowOrigin::any()
        } else {
            AllowOrigin::predicate(move |origin, _| {
                let origin = origin.to_str().unwrap_or_default();
                list.iter().any(|allowed| allowed.matches(origin))
            })
        };
        CorsLayer::new()
            .allow_origin(origins)
            .allow_methods(AllowMethods::mirror_request())
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([header::RETRY_AFTER])
            .max_age(PREFLIGHT_LIFE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_read_as_a_browser_would_write_it() {
        for (typed, read) in [
            (" HTTPS://Example.org:443/ ", "https://example.org"),
            ("ｈｔｔｐ：／／localhost：８０００", "http://localhost:8000"),
            ("https://*.example.org", "https://*.example.org"),
            ("https://牌.example", "https://xn--m1x.example"),
        ] {
            assert_eq!(typed.parse(), Ok(Allowed::Origin(read.to_owned())));
        }
        for typed in [
            "example.org",
            "localhost:8000",
            "https://example.org/blog",
            "https://me@example.org",
            "https://a.*.example.org",
            "https://example.org;sandbox",
            "ftp://example.org",
        ] {
            assert!(typed.parse::<Allowed>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_wildcard_takes_subdomains_alone() {
        let allowed: Allowed = "https://*.example.org".parse().unwrap();
        assert!(allowed.matches("https://a.b.example.org"));
        for other in [
            "https://example.org",
            "https://badexample.org",
            "http://a.example.org",
            "https://a.example.org:8443",
            "https://a.example.org.test",
        ] {
            assert!(!allowed.matches(other), "{other}");
        }
    }
}
