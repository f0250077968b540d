//! The "Embed" dialog: the code that puts this game in another site's page, and how it will look there.

use leptos::prelude::*;

use super::Screen;
use crate::pages::wording;
use crate::platform::embed::Target;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::{address, api};
use crate::widgets::{Icon, choice, copyable, dynamic, group, nothing, several, text};

pub(super) const EMBED: Text = t("嵌入网页", "Embed");
pub(super) const CODE: Icon = Icon("M8 7l-5 5 5 5M16 7l5 5-5 5M14 4l-4 16");

#[derive(Clone, PartialEq)]
struct Embedding {
    target: Target,
    only_watching: bool,
}

impl Embedding {
    fn of(target: Target) -> Self {
        Self {
            target,
            only_watching: false,
        }
    }

    /// The attributes besides the target, which are also the frame's query.
    fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let mode = self.only_watching.then(|| ("mode", "watch".to_owned()));
        let invite = api::invite::for_links().map(|code| ("invite", code));
        mode.into_iter().chain(invite)
    }

    fn element(&self) -> String {
        let (kind, id) = self.target.attribute();
        let attributes = [(kind, id.to_owned())].into_iter().chain(self.options());
        let attributes: String = attributes
            .map(|(name, value)| format!(" {name}=\"{}\"", encoded(&value)))
            .collect();
        let loader = api::site_url("embed.js");
        format!(
            "<script src=\"{loader}\" async></script>\n<paizhuo-table{attributes}></paizhuo-table>"
        )
    }

    /// Relative to the site's root.
    fn address(&self) -> String {
        let options = self.options().enumerate();
        options.fold(self.target.path(), |address, (index, (name, value))| {
            let mark = if index == 0 { '?' } else { '&' };
            format!("{address}{mark}{name}={}", encoded(&value))
        })
    }
}

/// Ids and codes pass unchanged, and anything else cannot break out of its attribute.
fn encoded(value: &str) -> String {
    js_sys::encode_uri_component(value).into()
}

pub(super) fn embed_code(screen: Screen) -> Vec<AnyView> {
    let session = screen.session;
    let Some(table) = session.table.get() else {
        return Vec::new();
    };
    let game = Embedding::of(Target::Rule(table.rule_id));
    let mut options = vec![(game.clone(), t("新牌局", "New game").into())];
    if session.can.invite {
        let join = Embedding::of(Target::Table(table.id));
        let watch = Embedding {
            only_watching: true,
            ..join.clone()
        };
        options.push((join, t("这一桌", "This table").into()));
        options.push((watch, t("观战", "Watch").into()));
        if let Some(round) = session.round.get().filter(|_| !session.in_play()) {
            let replay = Embedding::of(Target::Replay(round.id));
            options.push((replay, t("回放", "Replay").into()));
        }
    }
    let chosen = RwSignal::new(game);
    vec![
        choice(
            t("嵌入什么", "What to embed"),
            options,
            move || chosen.get(),
            move |embedding| chosen.set(embedding),
        ),
        dynamic(move || details(&chosen.read())),
    ]
}

fn details(embedding: &Embedding) -> AnyView {
    let effect = match embedding.target {
        Target::Rule(_) | Target::Ladder(_) => t(
            "每位访客各开一桌和电脑打，还可以邀请朋友。",
            "Each visitor gets a table of their own with bots, and can invite friends.",
        ),
        Target::Table(_) if embedding.only_watching => t(
            "访客只看到观战的入口。不想让外人入座，请给牌桌设密码。",
            "Visitors are offered no seat. Only a table password keeps them from taking one.",
        ),
        Target::Table(_) => t(
            "访客可以在这一桌入座或观战。",
            "Visitors can take a seat at this table, or watch.",
        ),
        Target::Replay(_) => t(
            "访客可以回看刚才那一局。",
            "Visitors can replay the round that has just ended.",
        ),
    };
    let warning = |_| {
        let mut words = tf!(
            "代码里带着邀请码：能打开那个网页的人都能进本站。",
            "The code holds an invite: whoever can open that page can enter this site."
        );
        if let Some(end) = api::invite::expiry().map(wording::moment) {
            words += &tf!("它在 {end} 失效。", " It stops working at {end}.");
        }
        text("p", "small", words)
    };
    let address = embedding.address();
    let preview = view! {
        <iframe class="embed-preview" src=address::own_url(&address) title=t("预览", "Preview").live()></iframe>
    };
    let code = t("贴进网页的代码", "Code for a page");
    let plain = t("WordPress 或 iframe 用的地址", "For WordPress or an iframe");
    let parts = vec![
        copyable(code, t("复制代码", "Copy code"), embedding.element()),
        preview.into_any(),
        copyable(plain, t("复制地址", "Copy URL"), api::site_url(&address)),
    ];
    several(vec![
        text("p", "soft small", effect),
        api::invite::for_links().map_or_else(nothing, warning),
        group("div", "stack embed-code", parts),
    ])
}
