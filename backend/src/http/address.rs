//! Where the site is: its base path, and the URLs that it gives out.

use anyhow::{bail, ensure};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};

pub(crate) struct Address {
    /// Empty, or a path with no slash at its end.
    base_path: String,
    /// The scheme and host of `--public-url`.
    origin: Option<String>,
}

impl Address {
    /// The base path may be given by itself, as the path of the public URL, or as both.
    pub(crate) fn new(base_path: &str, public_url: Option<&str>) -> anyhow::Result<Self> {
        let mut base_path = tidy(base_path);
        let mut origin = None;
        if let Some(url) = public_url.map(str::trim).filter(|url| !url.is_empty()) {
            let uri: Uri = url.parse().unwrap_or_default();
            let (Some(scheme @ ("http" | "https")), Some(host), None) =
                (uri.scheme_str(), uri.authority(), uri.query())
            else {
                bail!("--public-url: expected a URL such as https://cards.example.org");
            };
            let path = tidy(uri.path());
            if base_path.is_empty() {
                base_path = path;
            } else {
                ensure!(
                    path.is_empty() || path == base_path,
                    "--public-url ends in {path}, but --base-path is {base_path}"
                );
            }
            origin = Some(format!("{scheme}://{host}"));
        }
        let plain = |part: &str| {
            !["", ".", ".."].contains(&part)
                && part
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
        };
        ensure!(
            base_path.split('/').skip(1).all(plain),
            "--base-path: expected a path such as /cards, of letters, digits and - _ . ~"
        );
        Ok(Self { base_path, origin })
    }

    pub(crate) fn base_path(&self) -> &str {
        &self.base_path
    }

    /// The site's root, with no slash at its end, if the host has set it.
    pub(crate) fn public_url(&self) -> Option<String> {
        self.origin
            .as_ref()
            .map(|origin| format!("{origin}{}", self.base_path))
    }

    /// The site's root as this request reached it. The headers are the client's own word, which
    /// is enough for a URL that goes back to that client alone.
    pub(super) fn root(&self, headers: &HeaderMap) -> String {
        self.public_url().unwrap_or_else(|| {
            let text = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
            let host = text(header::HOST.as_str())
                .filter(|host| host.parse::<Authority>().is_ok())
                .unwrap_or("localhost");
            let secure = text("x-forwarded-proto")
                .is_some_and(|schemes| schemes.starts_with("https"))
                || text(header::ORIGIN.as_str()).and_then(|origin| origin.strip_prefix("https://"))
                    == Some(host);
            format!(
                "{}://{host}{}",
                if secure { "https" } else { "http" },
                self.base_path
            )
        })
    }
}

fn tidy(path: &str) -> String {
    match path.trim().trim_matches('/') {
        "" => String::new(),
        inner => format!("/{inner}"),
    }
}
