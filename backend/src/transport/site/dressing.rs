//! Puts the host's name, logo and choices into the page, its manifest and its icons.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use xtask::bundle::{MANIFEST, MANIFEST_WITHOUT_START};

use super::{Site, escape, files, media_type};
use crate::services::appearance::Dress;

const OWN_NAME: &str = "牌桌 Paizhuo";
const LOGO: &str = "logo.png";

pub(crate) struct Dressing<'a> {
    pub(crate) dress: &'a Dress,
    /// A site that is by invitation tells it only to those who are let in.
    pub(crate) with_notice: bool,
}

pub(crate) fn site_name(dress: &Dress) -> &str {
    Some(dress.appearance.name.as_str())
        .filter(|name| !name.is_empty())
        .unwrap_or(OWN_NAME)
}

/// Relative to the site's root.
pub(super) fn logo_url(dress: &Dress) -> Option<String> {
    dress
        .logo
        .as_ref()
        .map(|_| format!("{LOGO}?v={}", dress.version))
}

impl Site {
    /// The logo, or a manifest that has it and the name.
    pub(crate) fn dressed_file(&self, path: &str, dress: &Dress) -> Option<Response> {
        let body = match path {
            LOGO => dress.logo.as_ref()?.png.clone(),
            MANIFEST | MANIFEST_WITHOUT_START => manifest(path, dress)?.to_string().into(),
            _ => return None,
        };
        let keep = if path == LOGO {
            "public, max-age=86400"
        } else {
            "no-cache"
        };
        let headers = [
            (header::CONTENT_TYPE, media_type(path)),
            (header::CACHE_CONTROL, keep),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        Some((headers, body).into_response())
    }
}

fn manifest(path: &str, dress: &Dress) -> Option<Value> {
    let mut manifest: Value =
        serde_json::from_slice(&files::current()?.by_url.get(path)?.plain).ok()?;
    let name = &dress.appearance.name;
    if !name.is_empty() {
        (manifest["name"], manifest["short_name"]) = (json!(name), json!(name));
    }
    if let Some(side) = dress.logo.as_ref().map(|logo| logo.side) {
        manifest["icons"] = json!([{"src": logo_url(dress), "sizes": format!("{side}x{side}"), "type": "image/png"}]);
    }
    Some(manifest)
}

impl Dressing<'_> {
    /// For the page as it was built, before any other text is put in it. The page reads the attributes of `<html>`.
    pub(super) fn apply(&self, html: &str) -> String {
        let (chosen, logo) = (&self.dress.appearance, logo_url(self.dress));
        let mut html = html.to_owned();
        if logo.is_some() || !chosen.name.is_empty() {
            // So that the service worker's copy is not taken for it.
            html = html.replacen(
                ".webmanifest",
                &format!(".webmanifest?v={}", self.dress.version),
                1,
            );
        }
        if let Some(logo) = &logo {
            html = html
                .replacen(r#"icon.svg" type="image/svg+xml"#, logo, 1)
                .replacen("icon-maskable.png", logo, 1);
        }
        if !chosen.name.is_empty() {
            html = html.replace(OWN_NAME, &escape(&chosen.name));
            html = html.replacen(
                r#"牌桌 <span lang="en">Paizhuo</span>"#,
                &escape(&chosen.name),
                1,
            );
        }
        let notice = if self.with_notice {
            chosen.notice.as_str()
        } else {
            ""
        };
        let attributes = [
            ("name", chosen.name.clone()),
            ("logo", logo.unwrap_or_default()),
            ("notice", notice.to_owned()),
            ("order", chosen.order.join("/")),
            ("hidden", chosen.hidden.join("/")),
            (
                "no-rewards",
                if chosen.hide_rewards { "on" } else { "" }.to_owned(),
            ),
        ];
        let given = attributes.iter().filter(|(_, value)| !value.is_empty());
        let attributes = String::from_iter(
            given.map(|(name, value)| format!(r#" data-site-{name}="{}""#, escape(value))),
        );
        html.replacen("<html", &format!("<html{attributes}"), 1)
    }
}
