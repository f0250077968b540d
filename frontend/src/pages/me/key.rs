//! A personal key: a link and a picture that sign their owner in on any phone.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{KeySignIn, link};
use wasm_bindgen::JsValue;
use web_sys::Path2d;

use super::bringing::{self, greet};
use crate::pages::easel::{Easel, HEAD, MARGIN, WIDTH, picture};
use crate::pages::{framed, wording};
use crate::platform::api;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::navigation::redirect;
use crate::platform::route::Route;
use crate::widgets::{Field, copyable, form, group, keyed, qr_path, several, text, when, words};

pub(in crate::pages) const TITLE: Text = t("我的钥匙", "My personal key");
const WARNING: Text = t(
    "谁有它，谁就是你。别发给别人。",
    "Whoever has it is you. Keep it to yourself.",
);

/// Makes one, or replaces the last.
pub(in crate::pages) fn offer() -> AnyView {
    let (made, key) = (RwSignal::new(None), RwSignal::new(None::<String>));
    spawn_local(async move {
        if let Ok(known) = api::personal_key().await {
            made.try_set(known.created);
        }
    });
    keyed(
        move || key.get(),
        move |shown| shown.map_or_else(|| making(made, key), |key| saving(&key)),
    )
}

fn making(made: RwSignal<Option<u64>>, key: RwSignal<Option<String>>) -> AnyView {
    let password = RwSignal::new(String::new());
    let about = t(
        "钥匙是一个链接和一张图片。存好它，换了手机或忘了密码，打开它就还是你。",
        "A key is a link and a picture. Keep it, and it signs you in on any phone, even if you forget your password.",
    );
    let former = words(move || match made.get().map(wording::moment) {
        Some(time) => tf!(
            "你在 {time} 做过一把。换了新的，旧的就不能用了。",
            "You made one on {time}. A new one ends it."
        ),
        None => String::new(),
    });
    let fields = vec![
        text("p", "", about),
        text("p", "soft", former),
        when(
            || api::user().is_some_and(|user| !user.guest),
            move || Field::required(t("密码", "Password"), "current-password", password),
        ),
    ];
    let label = words(move || match made.get() {
        Some(_) => tf!("换一把新钥匙", "Replace my key"),
        None => tf!("做一把钥匙", "Make my key"),
    });
    form(fields, label, move || async move {
        let password = Some(password.get_untracked()).filter(|typed| !typed.is_empty());
        key.try_set(api::make_personal_key(password).await?.key);
        Ok(())
    })
}

fn saving(key: &str) -> AnyView {
    // After the `#`, the key reaches no server log and no link preview.
    let url = api::site_url(&format!("{}#{key}", Route::Key.href()));
    let (name, drawn) = (
        api::user().map(|user| user.nickname).unwrap_or_default(),
        url.clone(),
    );
    let headline = tf!("{name} 的钥匙", "The key of {name}");
    several(vec![
        text(
            "p",
            "",
            t(
                "现在就保存，它只显示这一次。",
                "Save it now. It is shown only this once.",
            ),
        ),
        picture("paizhuo-key.png", headline.clone(), move |_| {
            draw(&drawn, &headline)
        }),
        copyable(t("链接", "Link"), t("复制", "Copy"), url),
        text("p", "soft small", WARNING),
    ])
}

fn draw(url: &str, headline: &str) -> Result<Easel, JsValue> {
    let (side, caption) = (WIDTH - 4.0 * MARGIN, t("扫码登录", "Scan to sign in").get());
    let easel = Easel::new(HEAD + side + 2.5 * MARGIN, caption, headline)?;
    let (path, modules) = qr_path(url).ok_or(JsValue::NULL)?;
    easel.write(
        WARNING.get(),
        (2.0 * MARGIN, HEAD + side + 1.5 * MARGIN),
        side,
        32,
        "--ink",
    );
    // Whole pixels, and dark on light in either theme, for the scanner's sake.
    let (context, modules) = (&easel.context, f64::from(modules));
    let scale = (side / modules).floor();
    context.translate(((WIDTH - scale * modules) / 2.0).floor(), HEAD)?;
    context.scale(scale, scale)?;
    context.set_fill_style_str("#fff");
    context.fill_rect(0.0, 0.0, modules, modules);
    context.set_fill_style_str("#000");
    context.fill_with_path_2d(&Path2d::new_with_path_string(&path)?);
    Ok(easel)
}

/// Where the link leads. It waits for a tap, since this browser may be somebody else.
pub(crate) fn page() -> AnyView {
    let (bring, password) = (RwSignal::new(true), RwSignal::new(String::new()));
    let sign_in = move || async move {
        let hash = window().location().hash().unwrap_or_default();
        let asked = KeySignIn {
            key: link::word(hash.trim_start_matches('#')).to_owned(),
            password: Some(password.get_untracked()).filter(|typed| !typed.is_empty()),
        };
        greet(&api::sign_in_by_key(&asked, bring.get_untracked()).await?);
        redirect(&Route::Front);
        Ok(())
    };
    let forgotten = vec![
        text("summary", "", t("忘了密码？", "Forgot your password?")),
        Field::optional(
            t(
                "新密码（至少 8 位）",
                "New password (at least 8 characters)",
            ),
            "new-password",
            password,
        ),
    ];
    let fields = vec![bringing::offer(bring), group("details", "more", forgotten)];
    let parts = vec![
        text("h1", "", t("用钥匙登录", "Sign in with your key")),
        text(
            "p",
            "soft",
            t(
                "你的房间、牌桌和战绩都在。",
                "Your rooms, tables and history are waiting.",
            ),
        ),
        form(fields, t("登录", "Sign in"), sign_in),
    ];
    framed(TITLE, vec![group("div", "notice stack", parts)])
}
