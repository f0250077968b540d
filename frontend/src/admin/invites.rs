//! The invites of a server that keeps strangers out.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Invite, NewInvite};

use super::dialogs::show_copyable;
use super::{Listing, Tab, ask, calls, entry, moment};
use crate::platform::api;
use crate::platform::i18n::{t, tf};
use crate::widgets::{Field, button, choice, form, group, several, text, when};

pub(super) const TAB: Tab = Tab {
    slug: "invites",
    name: t("邀请", "Invites"),
    view,
};

const INVITES: &str = "admin/invites";

fn view() -> AnyView {
    let list = Listing::new(|| INVITES.to_owned());
    let (label, days) = (RwSignal::new(String::new()), RwSignal::new(None));
    let spans = vec![
        (None, t("长期", "For good").into()),
        (Some(1), t("1 天", "1 day").into()),
        (Some(7), t("7 天", "7 days").into()),
        (Some(30), t("30 天", "30 days").into()),
    ];
    let fields = vec![
        Field::optional(t("给谁", "Whom it is for"), "off", label),
        choice(
            t("有效期", "Lets people in"),
            spans,
            move || days.get(),
            move |span| days.set(span),
        ),
    ];
    let create = move || async move {
        let new = NewInvite {
            label: label.get_untracked(),
            days: days.get_untracked(),
        };
        let invite: Invite = calls::post(INVITES, &new).await?;
        label.try_set(String::new());
        list.reload();
        show_link(&invite.code);
        Ok(())
    };
    let open = t(
        "本站现在对所有人开放。用 --access invite 启动服务器后，才需要邀请。",
        "This site is open to all. Invites count once the server runs with --access invite.",
    );
    several(vec![
        when(
            || !api::invite::is_needed(),
            move || text("p", "soft small", open),
        ),
        group(
            "div",
            "panel",
            vec![form(fields, t("新建邀请", "Make an invite"), create)],
        ),
        list.view(
            t("还没有邀请。", "There are no invites."),
            move |invite| row(invite, list),
        ),
    ])
}

fn show_link(code: &str) {
    let note = t(
        "拿到这个链接的人都能进来。",
        "Whoever has this link can come in.",
    );
    let link = untrack(|| api::site_url(&format!("?invite={code}")));
    show_copyable(t("邀请链接", "Invite link"), note, link);
}

fn row(invite: Invite, list: Listing<Invite>) -> AnyView {
    let users = invite.users;
    let end = match (invite.revoked.map(moment), invite.expires.map(moment)) {
        (Some(time), _) => tf!("{time} 已撤销", "Revoked {time}"),
        (None, Some(time)) => tf!("有效至 {time}", "Until {time}"),
        (None, None) => String::new(),
    };
    let notes = vec![
        moment(invite.created),
        tf!("{users} 人加入", "{users} came by it"),
        end,
    ];
    let (path, code) = (format!("{INVITES}/{}", invite.id), invite.code);
    let revoke = move || {
        let path = path.clone();
        list.change(async move { calls::delete::<Invite>(&path).await.map(drop) });
    };
    let consequence = t(
        "链接立即失效，凭它进来的人也要有新的邀请才能再玩。",
        "The link stops working, and those who came by it need another invite to play.",
    );
    let actions = match invite.revoked {
        Some(_) => Vec::new(),
        None => vec![
            button("button", t("链接", "Link"), move || show_link(&code)),
            button("button", t("撤销", "Revoke"), move || {
                ask(
                    t("撤销邀请", "Revoke the invite"),
                    consequence,
                    revoke.clone(),
                );
            }),
        ],
    };
    let title = if invite.label.is_empty() {
        invite.id
    } else {
        invite.label
    };
    entry(title, notes, actions)
}
