//! The switches of `prefs`, for the account page and for a table's menu.

use leptos::prelude::*;

use crate::platform::i18n::{Language, Text, t};
use crate::platform::prefs::{self, Prefs, Theme};
use crate::widgets::{choice, group, switch};

pub(crate) fn settings() -> Vec<AnyView> {
    let languages = [Language::Zh, Language::En]
        .map(|language| (language, language.own_name().to_owned().into()));
    let themes = vec![
        (Theme::Auto, t("跟随设备", "Automatic").into()),
        (Theme::Light, t("浅色", "Light").into()),
        (Theme::Dark, t("深色", "Dark").into()),
    ];
    let mut switches = vec![
        flag(t("大字", "Large print"), |prefs| &mut prefs.large_print),
        flag(t("牌上写出颜色", "Colour names on cards"), |prefs| {
            &mut prefs.colour_names
        }),
        flag(t("减少动画", "Reduced motion"), |prefs| {
            &mut prefs.reduced_motion
        }),
        flag(t("声音", "Sound"), |prefs| &mut prefs.sound),
    ];
    if js_sys::Reflect::has(&window().navigator(), &"vibrate".into()) == Ok(true) {
        switches.push(flag(
            t("轮到我时振动", "Vibrate on my turn"),
            |prefs| &mut prefs.vibration,
        ));
    }
    switches.push(flag(
        t("轮到我时在标签页上提示", "Show my turn in the tab's title"),
        |prefs| &mut prefs.title_alert,
    ));
    vec![
        choice(
            t("语言", "Language"),
            languages.into(),
            || prefs::get().language,
            |language| prefs::update(|prefs| prefs.language = language),
        ),
        choice(
            t("外观", "Theme"),
            themes,
            || prefs::get().theme,
            |theme| prefs::update(|prefs| prefs.theme = theme),
        ),
        group("div", "", switches),
    ]
}

fn flag(label: Text, field: fn(&mut Prefs) -> &mut bool) -> AnyView {
    switch(
        label,
        None,
        move || *field(&mut prefs::get()),
        move |on| prefs::update(|prefs| *field(prefs) = on),
    )
}
