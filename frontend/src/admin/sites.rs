//! Other sites, which sign their own users in at embedded tables.

use leptos::prelude::*;
use paizhuo_shared::protocol::{NewSite, Site, SiteSecret};

use super::calls::{self, Done};
use super::dialogs::show_copyable;
use super::{Listing, Tab, ask, deliveries, entry, moment};
use crate::platform::i18n::{t, tf};
use crate::widgets::{Field, button, form, group, several, text};

pub(super) const TAB: Tab = Tab {
    slug: "sites",
    name: t("合作网站", "Sites"),
    view,
};

const SITES: &str = "admin/sites";

fn view() -> AnyView {
    let list = Listing::new(|| SITES.to_owned());
    let name = RwSignal::new(String::new());
    let issue = move || async move {
        let new = NewSite {
            name: name.get_untracked(),
        };
        let SiteSecret { secret, .. } = calls::post(SITES, &new).await?;
        name.try_set(String::new());
        list.reload();
        let note = t(
            "只显示这一次。请交给该网站的站长。",
            "It is shown only this once. Give it to the site's owner.",
        );
        show_copyable(t("网站密钥", "The site's secret"), note, secret);
        Ok(())
    };
    let advice = t(
        "任何网站都可以嵌入牌桌。有了密钥，它的用户还能用自己的名字入座。",
        "A site needs no secret to embed a table. With one, its users play under their own names.",
    );
    let fields = vec![Field::required(
        t("网站名称", "The site's name"),
        "off",
        name,
    )];
    several(vec![
        text("p", "soft small", advice),
        group(
            "div",
            "panel",
            vec![form(fields, t("签发密钥", "Issue a secret"), issue)],
        ),
        list.view(
            t("还没有网站。", "No site has a secret."),
            move |site| row(site, list),
        ),
        deliveries::view(),
    ])
}

fn row(site: Site, list: Listing<Site>) -> AnyView {
    let users = site.users;
    let mut notes = vec![moment(site.issued), tf!("{users} 位用户", "Users: {users}")];
    notes.extend(
        site.hook
            .map(|hook| tf!("结果发往 {hook}", "Results go to {hook}")),
    );
    notes.extend(site.revoked.then(|| tf!("已撤销", "Revoked")));
    let path = format!("{SITES}/{}", calls::segment(&site.name));
    let revoke = move || {
        let path = path.clone();
        list.change(async move { calls::delete::<Done>(&path).await.map(drop) });
    };
    let consequence = t(
        "它的用户会被登出。用同一个名称重新签发，他们就能回来。",
        "Its users are signed out. A new secret under the same name brings them back.",
    );
    let action = (!site.revoked).then(|| {
        button("button", t("撤销", "Revoke"), move || {
            ask(
                t("撤销密钥", "Revoke the secret"),
                consequence,
                revoke.clone(),
            );
        })
    });
    entry(site.name, notes, action.into_iter().collect())
}
