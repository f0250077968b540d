//! The host's own site: its name, logo and notice, and what it shows.

use js_sys::Promise;
use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, Appearance, ErrorCode, List, NewLogo, Rule};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, HtmlImageElement};

use super::Tab;
use super::calls::{self, Done};
use crate::games;
use crate::platform::i18n::{localised, t, tf};
use crate::platform::{api, appearance};
use crate::widgets::{
    Field, Icon, attempt, button, dynamic, file_button, form, group, icon_button, keyed, nothing,
    read_bytes, several, switch, text, words,
};

pub(super) const TAB: Tab = Tab {
    slug: "appearance",
    name: t("本站外观", "Appearance"),
    view,
};

/// Even a photograph of this size fits in one upload.
const LOGO_SIDE: u32 = 384;
const LARGEST_FILE: f64 = 20e6;

fn view() -> AnyView {
    let known = RwSignal::new(None);
    attempt(async move {
        let appearance: Appearance = calls::get("appearance").await?;
        let rules: List<Rule> = calls::get("collections/rules/records?perPage=200").await?;
        known.try_set(Some((appearance, rules.items)));
        Ok(())
    });
    let settings = keyed(
        move || known.get(),
        |known| known.map_or_else(nothing, |(appearance, rules)| settings(appearance, rules)),
    );
    several(vec![
        group("div", "panel stack", logo()),
        group("div", "panel", vec![settings]),
    ])
}

/// The page has the appearance written into it, and so must be loaded again to show a change.
fn show_change() {
    _ = window().location().reload();
}

fn settings(appearance: Appearance, mut rules: Vec<Rule>) -> AnyView {
    let place = |rule: &Rule| {
        appearance
            .order
            .iter()
            .position(|it| it == rule.family())
            .unwrap_or(usize::MAX)
    };
    rules.sort_by_key(|rule| (place(rule), games::place(&rule.game)));
    let mut shelf: Vec<Rule> = Vec::new();
    for rule in rules {
        if shelf.iter().all(|it| it.family() != rule.family()) {
            shelf.push(rule);
        }
    }
    let (shelf, hidden) = (RwSignal::new(shelf), RwSignal::new(appearance.hidden));
    let (name, notice) = (
        RwSignal::new(appearance.name),
        RwSignal::new(appearance.notice),
    );
    let hide_rewards = RwSignal::new(appearance.hide_rewards);
    let game = move |(place, rule): (usize, Rule)| {
        let (family, name) = (
            StoredValue::new(rule.family().to_owned()),
            localised(&rule.names).to_owned(),
        );
        let show = move |on: bool| {
            hidden.write().retain(|it| *it != family.get_value());
            hidden.write().extend((!on).then(|| family.get_value()));
        };
        let shown = switch(
            name.clone(),
            None,
            move || !hidden.read().contains(&family.get_value()),
            show,
        );
        let label = words(move || tf!("把{name}往前移", "Move {name} up"));
        let up = (place > 0).then(|| {
            icon_button(
                "button quiet wordless",
                Icon("M5 15l7-7 7 7"),
                label,
                move || shelf.write().swap(place, place - 1),
            )
        });
        group(
            "li",
            "entry console-game",
            vec![
                group("div", "grow", vec![shown]),
                up.unwrap_or_else(|| group("span", "", Vec::new())),
            ],
        )
    };
    let fields = vec![
        Field::optional(
            t(
                "站名（留空就是“牌桌”）",
                "The site's name (empty for Paizhuo)",
            ),
            "off",
            name,
        ),
        Field::optional(t("首页公告", "A notice on the front page"), "off", notice),
        text(
            "h3",
            "",
            t(
                "显示哪些游戏，按什么顺序",
                "Which games show, in what order",
            ),
        ),
        dynamic(move || {
            group(
                "ul",
                "list",
                shelf.get().into_iter().enumerate().map(game).collect(),
            )
        }),
        text(
            "p",
            "soft small",
            t(
                "隐藏的游戏仍可通过链接打开。要停用，请到“规则”里下架。",
                "A hidden game still opens by its link. To stop it, retire its rules.",
            ),
        ),
        switch(
            t(
                "隐藏奖励、商店和排行榜",
                "Hide rewards, the shop and leaderboards",
            ),
            Some(t("大家已有的都还在。", "What players have earned is kept.")),
            move || hide_rewards.get(),
            move |on| hide_rewards.set(on),
        ),
    ];
    form(fields, t("保存", "Save"), move || async move {
        let appearance = Appearance {
            name: name.get_untracked(),
            notice: notice.get_untracked(),
            order: shelf
                .get_untracked()
                .iter()
                .map(|it| it.family().to_owned())
                .collect(),
            hidden: hidden.get_untracked(),
            hide_rewards: hide_rewards.get_untracked(),
        };
        calls::put::<Done>("admin/appearance", &appearance)
            .await
            .map(|_| show_change())
    })
}

fn logo() -> Vec<AnyView> {
    let choose = file_button(t("选一张图", "Choose a picture"), "image/*", |file| {
        attempt(async move {
            let unfit = |_| {
                api::worded(
                    ErrorCode::BadRequest,
                    t(
                        "读不了这张图，请用 20 MB 以内的 PNG、JPEG 或 SVG。",
                        "That picture cannot be read. Use a PNG, JPEG or SVG of up to 20 MB.",
                    ),
                )
            };
            set_logo(Some(square_png(&file).await.map_err(unfit)?)).await
        });
    });
    let remove = appearance::chosen("logo").map(|_| {
        button("button", t("用回默认的", "Use Paizhuo's own"), || {
            attempt(set_logo(None))
        })
    });
    vec![
        text("h2", "", t("标志", "Logo")),
        text(
            "p",
            "soft small",
            t(
                "用在页头、主屏幕图标和链接预览里。",
                "It goes in the header, on home screens and in link previews.",
            ),
        ),
        group("div", "row", [choose].into_iter().chain(remove).collect()),
    ]
}

async fn set_logo(png: Option<String>) -> Result<(), ApiError> {
    calls::put::<Done>("admin/appearance/logo", &NewLogo { png })
        .await
        .map(|_| show_change())
}

/// All of the picture in the middle of a square, in base64.
async fn square_png(file: &File) -> Result<String, JsValue> {
    let bytes = match file.size() <= LARGEST_FILE {
        true => read_bytes(file).await,
        false => None,
    };
    let base64 = window().btoa(&String::from_iter(
        bytes.ok_or(JsValue::NULL)?.into_iter().map(char::from),
    ))?;
    let image = HtmlImageElement::new()?;
    image.set_src(&format!("data:{};base64,{base64}", file.type_()));
    JsFuture::from(Promise::resolve(&image.decode())).await?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(LOGO_SIDE);
    canvas.set_height(LOGO_SIDE);
    let context: CanvasRenderingContext2d = canvas
        .get_context("2d")?
        .ok_or(JsValue::NULL)?
        .unchecked_into();
    let (side, [wide, high]) = (
        f64::from(LOGO_SIDE),
        [image.natural_width(), image.natural_height()].map(|it| f64::from(it.max(1))),
    );
    let (wide, high) = (wide * side / wide.max(high), high * side / wide.max(high));
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        (side - wide) / 2.0,
        (side - high) / 2.0,
        wide,
        high,
    )?;
    Ok(canvas
        .to_data_url()?
        .split_once(',')
        .unwrap_or_default()
        .1
        .to_owned())
}
