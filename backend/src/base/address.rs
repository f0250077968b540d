//! Where the site is: its base path, and the URLs that it gives out.

use anyhow::{bail, ensure};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri};
use url::Url;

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
    pub(crate) fn root(&self, headers: &HeaderMap) -> String {
        let origin = text(headers, "origin").and_then(|origin| origin.parse().ok());
        self.root_like(headers, origin.as_ref())
    }

    /// The same, with the scheme and the port of `link` if that names the same host. Behind a
    /// proxy, the headers may tell neither.
    pub(crate) fn root_like(&self, headers: &HeaderMap, link: Option<&Url>) -> String {
        self.public_url().unwrap_or_else(|| {
            let host = host(headers);
            let link = link.filter(|link| {
                let has_port = |port| link.port_or_known_default() == Some(port);
                link.host_str() == Some(host.host()) && host.port_u16().is_none_or(has_port)
            });
            let secure = text(headers, "x-forwarded-proto")
                .is_some_and(|schemes| schemes.starts_with("https"))
                || link.is_some_and(|link| link.scheme() == "https");
            let port = link.and_then(Url::port).or(host.port_u16());
            format!(
                "{}://{}{}{}",
                if secure { "https" } else { "http" },
                host.host(),
                port.map(|port| format!(":{port}")).unwrap_or_default(),
                self.base_path
            )
        })
    }

    /// Whether the root may lack its port, as behind nginx with `proxy_set_header Host $host`.
    pub(crate) fn may_lack_port(&self, headers: &HeaderMap) -> bool {
        self.origin.is_none() && host(headers).port().is_none()
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn host(headers: &HeaderMap) -> Authority {
    let host = text(headers, "host").and_then(|host| host.parse().ok());
    host.unwrap_or(Authority::from_static("localhost"))
}

fn tidy(path: &str) -> String {
    match path.trim().trim_matches('/') {
        "" => String::new(),
        inner => format!("/{inner}"),
    }
}
