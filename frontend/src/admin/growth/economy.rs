//! Editing the economy, and the sponsor's picture.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, EconomySheet, ErrorCode, SponsorPicture};
use serde_json::{Value, json};
use web_sys::File;

use super::SHEET;
use super::reward::switched_off;
use crate::admin::Tab;
use crate::admin::calls::{self, Done};
use crate::admin::listing::{Fetched, loading};
use crate::admin::schema_form::{Form, Schema};
use crate::platform::i18n::{t, tf};
use crate::platform::toast::toast;
use crate::widgets::{
    attempt, button, dynamic, file_button, form, group, keyed, nothing, read_bytes, several, text,
    words,
};

pub(in crate::admin) const TAB: Tab = Tab {
    slug: "economy",
    name: t("经济", "Economy"),
    view,
};

fn view() -> AnyView {
    let sheet = Fetched::new(|| SHEET.to_owned());
    keyed(
        move || sheet.get::<EconomySheet>(),
        move |answer| match answer {
            None => loading(),
            Some(Err(error)) => sheet.failure(&error),
            Some(Ok(sheet)) => editor(sheet),
        },
    )
}

fn editor(sheet: EconomySheet) -> AnyView {
    let schema = sheet.schema.parse::<Value>().ok();
    let Some(schema) = schema.as_ref().and_then(Schema::of_form) else {
        return nothing();
    };
    let fields = Form::new();
    fields.replace(json!(sheet.terms.economy));
    let (zone, standard) = (sheet.time_zone, json!(sheet.standard));
    let midnight = words(move || {
        tf!(
            "每天按 {zone} 时区的零点刷新（--time-zone）。",
            "A new day starts at midnight in the time zone {zone} (--time-zone)."
        )
    });
    let reset = button(
        "button",
        t("填入默认值", "Fill in the standard amounts"),
        move || {
            fields.replace(standard.clone());
        },
    );
    let publish = form(
        vec![fields.view(schema), reset],
        t("发布", "Publish"),
        move || {
            let economy = untrack(|| fields.json());
            async move {
                let done = calls::put::<Done>(SHEET, &economy).await;
                let fault = done
                    .as_ref()
                    .err()
                    .and_then(|error| error.message.split_once(": "));
                if fields.is_shown() {
                    fields.point_at(fault.map(|(path, _)| path.to_owned()));
                }
                done.map(|_| {
                    toast(
                        untrack(|| {
                            t("已发布，立即生效。", "Published. It holds from now on.").get()
                        })
                        .to_owned(),
                    )
                })
            }
        },
    );
    several(vec![
        if sheet.on { nothing() } else { switched_off() },
        text("p", "soft", midnight),
        group("div", "panel", vec![publish]),
        picture(RwSignal::new(sheet.sponsor_picture)),
    ])
}

fn picture(path: RwSignal<Option<String>>) -> AnyView {
    let replace = move |file: Option<File>| {
        attempt(async move {
            let hex = match file {
                Some(file) => Some(hex::encode(bytes(&file).await?)),
                None => None,
            };
            let sheet: EconomySheet =
                calls::put("admin/economy/picture", &SponsorPicture { hex }).await?;
            path.try_set(sheet.sponsor_picture);
            Ok(())
        });
    };
    let shown = dynamic(move || {
        let Some(src) = path.get() else {
            return nothing();
        };
        let image = view! { <img src=src alt=t("现在的图片", "The present picture").live() /> };
        let remove = button(
            "button",
            t("删除图片", "Remove the picture"),
            move || replace(None),
        );
        group("div", "advert", vec![image.into_any(), remove])
    });
    let limits = t(
        "PNG、JPEG、GIF 或 WebP，最大 400 KB。",
        "PNG, JPEG, GIF or WebP, up to 400 KB.",
    );
    let kinds = "image/png,image/jpeg,image/gif,image/webp";
    let choose = file_button(
        t("选择赞助商的图片", "Choose the sponsor's picture"),
        kinds,
        move |file| replace(Some(file)),
    );
    group(
        "div",
        "panel stack",
        vec![choose, text("p", "soft small", limits), shown],
    )
}

async fn bytes(file: &File) -> Result<Vec<u8>, ApiError> {
    read_bytes(file).await.ok_or_else(|| {
        let cause = untrack(|| t("读不了这个文件。", "That file cannot be read.").get());
        ApiError::new(ErrorCode::BadRequest, cause)
    })
}
