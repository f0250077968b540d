//! The admin console. It is a program of its own, so players never download it. It guards
//! nothing: the server checks the role on every call.

mod appearance;
mod audit;
mod calls;
mod deliveries;
mod dialogs;
mod explain;
mod figures;
mod growth;
mod invites;
mod listing;
mod logic_files;
mod place;
mod rules;
mod schema_form;
mod sites;
mod tables;
mod users;

use leptos::prelude::*;
use paizhuo_shared::protocol::Credentials;

use self::dialogs::{ask, show_copyable};
use self::listing::{Listing, entry};
use crate::pages::framed;
use crate::pages::wording::moment;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::{api, prefs};
use crate::widgets::{Field, form, group, keyed, several, text, toasts, words};

const TITLE: Text = t("管理", "Admin");

/// The first is the console's front.
const TABS: &[Tab] = &[
    figures::TAB,
    appearance::TAB,
    rules::TAB,
    logic_files::TAB,
    tables::TAB,
    users::TAB,
    invites::TAB,
    sites::TAB,
    growth::codes::TAB,
    growth::grants::TAB,
    growth::economy::TAB,
    audit::TAB,
];

/// A part of the console, at `admin/SLUG`.
struct Tab {
    slug: &'static str,
    name: Text,
    view: fn() -> AnyView,
}

/// Starts the console in `<body>`.
pub fn start_console() {
    prefs::start();
    api::start();
    place::start();
    crate::platform::taps::start();
    leptos::mount::mount_to_body(|| {
        let is_admin = || api::user().is_some_and(|user| user.admin);
        let content = keyed(is_admin, |admin| if admin { console() } else { door() });
        let heading = text("h1", "visually-hidden", TITLE);
        several(vec![
            framed(TITLE, vec![heading, content]),
            dialogs::host(),
            toasts(),
        ])
    });
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
}

fn shown() -> usize {
    let slug = place::part(0).unwrap_or_default();
    TABS.iter().position(|tab| tab.slug == slug).unwrap_or(0)
}

fn console() -> AnyView {
    let link = |(index, tab): (usize, &Tab)| {
        let current = move || (shown() == index).then_some("page");
        let name = vec![text("span", "", tab.name)];
        place::link("console-tab", tab.slug.to_owned(), current, name)
    };
    let links: Vec<_> = TABS.iter().enumerate().map(link).collect();
    let body = keyed(shown, |index| {
        group("div", "stack", vec![(TABS[index].view)()])
    });
    view! {
        <div class="console">
            <nav class="console-tabs" aria-label=TITLE.live()>{links}</nav>
            {body}
        </div>
    }
    .into_any()
}

/// For anybody who is not signed in as an admin.
fn door() -> AnyView {
    let (username, password) = (RwSignal::default(), RwSignal::default());
    let bring = RwSignal::new(true);
    let fields = vec![
        Field::required(t("用户名", "Username"), "username", username),
        Field::required(t("密码", "Password"), "current-password", password),
        crate::pages::offer_to_bring_guest(bring),
    ];
    let log_in = move || async move {
        let credentials = Credentials {
            username: username.get_untracked(),
            password: password.get_untracked(),
            nickname: None,
        };
        api::login(&credentials, bring.get_untracked())
            .await
            .map(drop)
    };
    let account = || api::user().and_then(|user| user.username);
    let status = words(move || match account() {
        Some(name) => tf!("{name} 不是管理员。", "{name} is not an admin."),
        None => tf!("请用管理员账号登录。", "Log in with an admin's account."),
    });
    let advice = t(
        "要任命管理员，先在网站上注册，再到服务器上运行下面的命令，然后刷新本页。",
        "To name an admin, register on the site, run this on the server, and reload.",
    );
    let command = words(move || {
        let name = account().unwrap_or_else(|| "USERNAME".to_owned());
        format!("paizhuo admin grant {name}")
    });
    let parts = vec![
        text("h2", "", status),
        form(fields, t("登录", "Log in"), log_in),
        text("p", "soft small", advice),
        text("code", "console-code", command),
    ];
    group("div", "panel stack console-door", parts)
}
