//! Serves the built page: its HTML, made to suit each request, and its files.

mod dressing;
mod files;
mod gzip;

use std::sync::Arc;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use paizhuo_shared::protocol::Access;
use serde::Serialize;
use xtask::bundle;

pub(crate) use self::dressing::{Dressing, site_name};
use crate::services::appearance::Dress;

#[derive(Clone)]
pub(crate) struct Site {
    /// The `href` of the page's `<base>`. It ends with a slash.
    base: Arc<str>,
    last_gzipped: Arc<gzip::Last>,
}

/// What a chat app shows for a link. It is all plain text.
pub(crate) struct Preview {
    /// A title and a description. Without them, it takes the site's own.
    pub(crate) words: Option<(String, String)>,
    pub(crate) image: String,
    /// Without it, a chat app keeps the link as it was sent.
    pub(crate) url: Option<String>,
}

/// What a browser may fetch before the wasm asks for it.
#[derive(Clone, Copy)]
pub(crate) struct HeadStart {
    /// Whether downloads start as soon as the HTML is read.
    preloads: bool,
    /// The list of rules, which boot.js asks for without a token.
    rules: bool,
}

const RULES: &str = "api/collections/rules/records?perPage=100";

/// The HTML of a build that finds no `dist/`. It reloads until there is one.
const NOT_BUILT: &str = r#"<!doctype html><html><head><meta charset="utf-8"><meta http-equiv="refresh" content="2"><base href="/"></head>
<body><p lang="zh-Hans">页面尚未构建。scripts/dev 会构建它。</p><p lang="en">The page is not built yet. scripts/dev builds it.</p></body></html>"#;

impl Site {
    pub(crate) fn new(base_path: &str) -> Self {
        Self {
            base: format!("{}/", base_path.trim_end_matches('/')).into(),
            last_gzipped: Arc::default(),
        }
    }

    /// Names the page that this server serves.
    pub(crate) fn build(&self) -> String {
        files::current().map_or_else(|| "none".to_owned(), |files| files.build.clone())
    }

    /// The file at `path`, which is relative to the site's root. A hashed name from another build
    /// gets a 404, so that HTML is never cached in its place.
    pub(crate) fn asset(&self, path: &str, request: &HeaderMap) -> Option<Response> {
        let path = path.trim_start_matches('/');
        let hashed = path.starts_with(bundle::HASHED_FOLDER);
        let files = files::current();
        let Some(file) = files.as_ref().and_then(|files| files.by_url.get(path)) else {
            return hashed.then(|| StatusCode::NOT_FOUND.into_response());
        };
        let compressed = file
            .compressed
            .iter()
            .find(|(coding, _)| accepts(request, coding));
        let headers = [
            (header::CONTENT_TYPE, media_type(path)),
            (
                header::CACHE_CONTROL,
                if hashed {
                    "public, max-age=31536000, immutable"
                } else {
                    "no-cache"
                },
            ),
            (header::VARY, "accept-encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // A sandboxed frame has no origin of its own, and fetches the wasm as a stranger.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        ];
        let mut response = (
            headers,
            compressed.map_or(&file.plain, |(_, bytes)| bytes).clone(),
        )
            .into_response();
        if let Some((coding, _)) = compressed {
            response
                .headers_mut()
                .insert(header::CONTENT_ENCODING, HeaderValue::from_static(coding));
        }
        Some(response)
    }

    /// A long answer that every page asks for and that seldom changes. It must hold no secret.
    pub(crate) fn common_json(&self, value: &impl Serialize, request: &HeaderMap) -> Response {
        let vary = [(header::VARY, "accept-encoding")];
        let gzipped = accepts(request, "gzip")
            .then(|| self.last_gzipped.of(serde_json::to_vec(value).ok()?))
            .flatten();
        let Some(gzipped) = gzipped else {
            return (vary, Json(value)).into_response();
        };
        let headers = [
            (header::CONTENT_TYPE, "application/json"),
            (header::CONTENT_ENCODING, "gzip"),
        ];
        (vary, headers, gzipped).into_response()
    }

    /// The URL of a game's picture for chat apps, or else of the site's, relative to the site's root.
    pub(crate) fn picture(&self, game: &str, dress: &Dress) -> String {
        let own = format!("{}{game}.png", bundle::PREVIEW_PREFIX);
        match files::current().is_some_and(|files| files.by_url.contains_key(&own)) {
            true => own,
            false => dressing::logo_url(dress).unwrap_or_else(|| "icon-512.png".to_owned()),
        }
    }

    /// The HTML of every page. `oembed` is the URL that says how to embed it. With `opens_here`, an
    /// icon that is added to the home screen opens this very address, and not the front page.
    pub(crate) fn page(
        &self,
        preview: &Preview,
        oembed: Option<&str>,
        head_start: HeadStart,
        opens_here: bool,
        dressing: &Dressing<'_>,
    ) -> Response {
        let files = files::current();
        let html = files.as_ref().map_or(NOT_BUILT, |files| &files.html);
        let card = preview.tags();
        let link = oembed.map(escape).map_or_else(String::new, |url| {
            format!(r#"<link rel="alternate" type="application/json+oembed" href="{url}">"#)
        });
        let early = files.as_ref().map(|files| head_start.tags(files));
        let (base, early) = (escape(&self.base), early.unwrap_or_default());
        let head = format!(r#"<base href="{base}">{early}{card}{link}"#);
        let headers = [
            (header::CONTENT_TYPE, "text/html; charset=utf-8"),
            (header::CACHE_CONTROL, "no-cache"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
        ];
        let html = match opens_here {
            true => {
                dressing.apply(&html.replacen(bundle::MANIFEST, bundle::MANIFEST_WITHOUT_START, 1))
            }
            false => dressing.apply(html),
        };
        (headers, html.replacen(r#"<base href="/">"#, &head, 1)).into_response()
    }
}

impl HeadStart {
    pub(crate) const NONE: Self = Self {
        preloads: false,
        rules: false,
    };

    /// For the page that players use.
    pub(crate) fn of_page(access: Access, request: &HeaderMap) -> Self {
        let agent = request.get(header::USER_AGENT);
        let agent = agent.and_then(|agent| agent.to_str().ok());
        Self {
            // A browser that does not hand a preloaded file to `fetch` downloads it twice. Chrome does.
            preloads: agent.is_some_and(|agent| agent.contains("Chrome/")),
            rules: access == Access::Open,
        }
    }

    fn tags(self, files: &files::Files) -> String {
        const FETCH: &str = r#"as="fetch" crossorigin"#;
        let hashed = |name| files.by_url.keys().find(|url| url.starts_with(name));
        let wanted = [
            hashed("assets/page_bg-").map(|url| (url.as_str(), FETCH)),
            hashed("assets/page-").map(|url| (url.as_str(), r#"as="script""#)),
            self.rules.then_some((RULES, FETCH)),
        ];
        let links = (wanted.into_iter().flatten().filter(|_| self.preloads))
            .map(|(url, kind)| format!(r#"<link rel="preload" href="{url}" {kind}>"#));
        let rules = format!(r#"<meta name="paizhuo-rules" content="{RULES}">"#);
        links.chain(self.rules.then_some(rules)).collect()
    }
}

impl Preview {
    fn tags(&self) -> String {
        [
            ("title", self.words.as_ref().map(|words| &words.0)),
            ("description", self.words.as_ref().map(|words| &words.1)),
            ("image", Some(&self.image)),
            ("url", self.url.as_ref()),
        ]
        .into_iter()
        .filter_map(|(property, text)| {
            let text = escape(text?);
            Some(format!(
                r#"<meta property="og:{property}" content="{text}">"#
            ))
        })
        .collect()
    }
}

/// Makes text safe in an element and in a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\'', "&#39;"),
    ]
    .iter()
    .fold(text.to_owned(), |text, (special, entity)| {
        text.replace(*special, entity)
    })
}

fn accepts(request: &HeaderMap, coding: &str) -> bool {
    let values = request
        .get_all(header::ACCEPT_ENCODING)
        .iter()
        .filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let refused = weight
            .trim()
            .strip_prefix("q=")
            .is_some_and(|weight| weight.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(coding) && !refused
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("ts" | "txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_is_accepted_unless_its_weight_is_zero() {
        let request = HeaderMap::from_iter([(
            header::ACCEPT_ENCODING,
            HeaderValue::from_static("GZIP;q=0.5, br; q=0"),
        )]);
        assert!(accepts(&request, "gzip"));
        assert!(!accepts(&request, "br"));
        assert!(!accepts(&HeaderMap::new(), "gzip"));
    }
}
