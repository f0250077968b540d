//! The switches of `prefs`, for the account page and for a table's menu.

use leptos::prelude::*;

use crate::platform::i18n::{Language, Text, t};
use crate::platform::prefs::{self, Back, Cloth, Prefs, Theme};
use crate::stage::{Pose, drawing, motif};
use crate::widgets::{choice, choice_of_pictures, group, switch};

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
        switch(
            t("声音", "Sound"),
            None,
            || prefs::get().sound,
            |on| prefs::update(|prefs| (prefs.calls, prefs.sound) = (Some(prefs.calls()), on)),
        ),
        switch(
            t("语音报牌", "Call plays aloud"),
            None,
            || prefs::get().calls(),
            |on| prefs::update(|prefs| prefs.calls = Some(on)),
        ),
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
        cloths(),
        backs(),
        group("div", "", switches),
    ]
}

fn cloths() -> AnyView {
    const ALL: [(Cloth, Text); 3] = [
        (Cloth::Green, t("松绿", "Green")),
        (Cloth::Blue, t("靛蓝", "Blue")),
        (Cloth::Wine, t("枣红", "Wine")),
    ];
    let swatch = |cloth: Cloth| view! { <i class="swatch" data-cloth=cloth.name()></i> }.into_any();
    choice_of_pictures(
        t("桌布", "Cloth"),
        ALL.map(|(cloth, name)| (swatch(cloth), name)).into(),
        || Some(prefs::get().cloth as usize),
        |number| prefs::update(|prefs| prefs.cloth = ALL[number].0),
    )
}

fn backs() -> AnyView {
    const ALL: [(Back, Text); 3] = [
        (Back::Lattice, t("窗花", "Lattice")),
        (Back::Waves, t("海浪", "Waves")),
        (Back::Coin, t("铜钱", "Coin")),
    ];
    let swatch = |back: Back| {
        let picture = drawing("", (100, 100), &|pen, rect| {
            pen.draw(&[motif(back)], Pose::icon(rect.inset(14.0)));
        });
        view! { <i class="swatch" data-back=back.name()>{picture}</i> }.into_any()
    };
    choice_of_pictures(
        t("牌背", "Card backs"),
        ALL.map(|(back, name)| (swatch(back), name)).into(),
        || Some(prefs::get().back as usize),
        |number| prefs::update(|prefs| prefs.back = ALL[number].0),
    )
}

fn flag(label: Text, field: fn(&mut Prefs) -> &mut bool) -> AnyView {
    switch(
        label,
        None,
        move || *field(&mut prefs::get()),
        move |on| prefs::update(|prefs| *field(prefs) = on),
    )
}
