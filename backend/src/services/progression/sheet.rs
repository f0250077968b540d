//! The economy as an admin reads and edits it, and the sponsor's picture.

use std::sync::Arc;

use axum::body::Bytes;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Digest;
use paizhuo_shared::progression::{Economy, Terms};
use paizhuo_shared::protocol::EconomySheet;

use super::{Current, Growth};
use crate::base::errors::{Answer, bad_request, too_large};
use crate::base::input;
use crate::store::{Actor, EconomyPart, Stored};

/// Outside `/api`, since an `<img>` sends no token.
pub(crate) const PICTURE_PATH: &str = "/sponsor-picture";
const LARGEST_PICTURE: usize = 400 << 10;

pub(super) struct Picture {
    bytes: Bytes,
    media_type: &'static str,
    digest: Digest,
}

impl Picture {
    /// The type comes from the bytes. SVG is not among them, since it can hold a script.
    pub(super) fn read(hex: &str) -> Answer<Self> {
        let invalid = |cause| bad_request("hex", cause).because("picture_invalid");
        let bytes = hex::decode(hex).map_err(|_| invalid("expected pairs of hex digits"))?;
        if bytes.len() > LARGEST_PICTURE {
            return Err(too_large("a picture", LARGEST_PICTURE).because("picture_invalid"));
        }
        let media_type = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "image/png",
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            [b'G', b'I', b'F', b'8', ..] => "image/gif",
            _ if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => "image/webp",
            _ => return Err(invalid("expected a PNG, JPEG, GIF or WebP file")),
        };
        Ok(Self {
            digest: Digest::of(&[&bytes]),
            bytes: bytes.into(),
            media_type,
        })
    }

    /// Relative to the site's root. It changes with the picture.
    pub(super) fn path(&self) -> String {
        let name = PICTURE_PATH.trim_start_matches('/');
        format!("{name}?v={}", hex::encode(&self.digest.0[..8]))
    }
}

impl Growth {
    pub(crate) fn sheet(&self) -> EconomySheet {
        let current = self.current();
        EconomySheet {
            on: self.is_on(),
            time_zone: self.zone.iana_name().unwrap_or("local").to_owned(),
            terms: Terms::clone(&current.terms),
            standard: Economy::standard(),
            schema: Economy::schema(),
            sponsor_picture: current.picture.map(|picture| picture.path()),
        }
    }

    /// Its media type and its bytes.
    pub(crate) fn picture(&self) -> Option<(&'static str, Bytes)> {
        let picture = self.current().picture?;
        Some((picture.media_type, picture.bytes.clone()))
    }

    pub(crate) async fn set_economy(&self, admin: &Actor, mut economy: Economy) -> Answer<()> {
        economy.sponsor.name = input::line("sponsor.name", &economy.sponsor.name, usize::MAX)?;
        economy.sponsor.link = input::typed(&economy.sponsor.link);
        let terms = Terms {
            economy,
            collectibles: self.current().terms.collectibles.clone(),
        };
        let checked = terms.check();
        checked.map_err(|error| bad_request(&error.path, error.cause).because("config_invalid"))?;
        let deed = admin.deed("economy.edit", "economy").with(&terms.economy);
        let text = Json::of(&terms.economy);
        let _alone = self.editing.lock().await;
        (self
            .store
            .set_economy(EconomyPart::Config, Some(text.as_str()), &deed))
        .await?;
        self.revise(|current| Arc::make_mut(&mut current.terms).economy = terms.economy);
        Ok(())
    }

    pub(crate) async fn set_picture(&self, admin: &Actor, hex: Option<&str>) -> Answer<()> {
        let picture = hex.map(Picture::read).transpose()?;
        let bytes = picture.as_ref().map(|picture| picture.bytes.len());
        let deed = admin
            .deed("economy.picture", "sponsor")
            .with(&serde_json::json!({"bytes": bytes}));
        let _alone = self.editing.lock().await;
        (self.store.set_economy(EconomyPart::Picture, hex, &deed)).await?;
        self.revise(|current| current.picture = picture.map(Arc::new));
        Ok(())
    }

    /// Catches up with what an admin has set at another node.
    pub(crate) async fn reload(&self) -> Stored<()> {
        let _alone = self.editing.lock().await;
        let (economy, picture) = super::read(&self.store).await?;
        self.revise(|current| {
            Arc::make_mut(&mut current.terms).economy = economy;
            current.picture = picture;
        });
        Ok(())
    }

    /// Open pages learn of a new edition from the sync that they are told to make.
    fn revise(&self, change: impl FnOnce(&mut Current)) {
        let mut current = self.current.lock();
        let before = current.edition.clone();
        change(&mut current);
        current.name_edition(self.is_on());
        if current.edition != before {
            drop(current);
            self.tell_everyone();
        }
    }
}
