//! What the host has made of the site: its name, logo and notice, and what it shows.

use std::sync::Arc;

use axum::body::Bytes;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::Appearance;

use crate::base::errors::{Answer, bad_request};
use crate::base::input;
use crate::base::locked::Locked;
use crate::store::{Actor, Store, Stored};

const APPEARANCE: &str = "appearance";
const LOGO: &str = "logo";
const NAME_CHARS: usize = 24;
const NOTICE_CHARS: usize = 200;
const MOST_GAMES: usize = 200;
const GAME_CHARS: usize = 128;
/// A home screen takes no smaller icon.
const LOGO_SIDES: std::ops::RangeInclusive<u32> = 192..=1024;

#[derive(Default)]
pub(crate) struct Dress {
    pub(crate) appearance: Appearance,
    pub(crate) logo: Option<Logo>,
    /// It changes with any of it, for the URLs of what a browser may have kept.
    pub(crate) version: String,
}

pub(crate) struct Logo {
    pub(crate) png: Bytes,
    pub(crate) side: u32,
}

pub(crate) struct Wardrobe {
    store: Arc<Store>,
    worn: Locked<Arc<Dress>>,
}

impl Wardrobe {
    pub(crate) async fn open(store: Arc<Store>) -> Stored<Self> {
        let worn = Locked::default();
        let wardrobe = Self { store, worn };
        wardrobe.reload().await.map(|()| wardrobe)
    }

    pub(crate) fn current(&self) -> Arc<Dress> {
        self.worn.lock().clone()
    }

    pub(crate) async fn reload(&self) -> Stored<()> {
        let appearance = self.store.site_value(APPEARANCE).await?.unwrap_or_default();
        let logo = self.store.site_value(LOGO).await?.unwrap_or_default();
        *self.worn.lock() = Arc::new(Dress {
            version: hex::encode(&Digest::of(&[appearance.as_bytes(), logo.as_bytes()]).0[..6]),
            appearance: serde_json::from_str(&appearance).unwrap_or_default(),
            logo: Logo::read(&logo),
        });
        Ok(())
    }

    pub(crate) async fn change(&self, actor: &Actor, asked: Appearance) -> Answer<Appearance> {
        for (field, games) in [("order", &asked.order), ("hidden", &asked.hidden)] {
            if games.len() > MOST_GAMES
                || games
                    .iter()
                    .any(|it| it.chars().count() > GAME_CHARS || it.contains('/'))
            {
                return Err(bad_request(
                    field,
                    format!("expected at most {MOST_GAMES} names of games or logic files"),
                ));
            }
        }
        let appearance = Appearance {
            name: input::line("name", &asked.name, NAME_CHARS)?,
            notice: input::line("notice", &asked.notice, NOTICE_CHARS)?,
            ..asked
        };
        let deed = actor
            .deed("appearance.change", &appearance.name)
            .with(&appearance);
        self.store
            .set_site_value(APPEARANCE, Json::of(&appearance).as_str(), &deed)
            .await?;
        self.reload().await?;
        Ok(appearance)
    }

    pub(crate) async fn set_logo(&self, actor: &Actor, png: Option<String>) -> Answer<()> {
        if png.as_deref().is_some_and(|png| Logo::read(png).is_none()) {
            let (least, most) = LOGO_SIDES.into_inner();
            return Err(bad_request(
                "png",
                format!("expected a square PNG of {least} to {most} pixels, in base64"),
            ));
        }
        let action = if png.is_some() {
            "logo.change"
        } else {
            "logo.remove"
        };
        self.store
            .set_site_value(LOGO, &png.unwrap_or_default(), &actor.deed(action, LOGO))
            .await?;
        Ok(self.reload().await?)
    }
}

impl Logo {
    fn read(base64: &str) -> Option<Self> {
        let png = BASE64_STANDARD.decode(base64).ok()?;
        let (width, rest) = png
            .strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")?
            .split_first_chunk::<4>()?;
        let side = u32::from_be_bytes(*width);
        (rest.starts_with(width) && LOGO_SIDES.contains(&side)).then(|| Self {
            png: png.clone().into(),
            side,
        })
    }
}
