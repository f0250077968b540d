//! Text in both languages. A string is written where it is used, and does not compile with only one.

use leptos::prelude::*;
use paizhuo_shared::engine::Localised;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Language {
    Zh,
    En,
}

impl Language {
    /// The language for a reader of `tag`, such as `zh-TW`.
    pub(crate) fn nearest(tag: &str) -> Self {
        if tag.trim().to_ascii_lowercase().starts_with("zh") {
            Self::Zh
        } else {
            Self::En
        }
    }

    /// For a `lang` attribute.
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::Zh => "zh-Hans",
            Self::En => "en",
        }
    }

    /// Its name in itself, which its readers can find whatever is on screen.
    pub(crate) fn own_name(self) -> &'static str {
        match self {
            Self::Zh => "中文",
            Self::En => "English",
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Zh => Self::En,
            Self::En => Self::Zh,
        }
    }
}

thread_local! {
    static LANGUAGE: ArcRwSignal<Language> = ArcRwSignal::new(Language::Zh);
}

/// The language on screen. A view or an effect that calls this runs again when it changes.
pub(crate) fn language() -> Language {
    LANGUAGE.with(Get::get)
}

pub(crate) fn set_language(language: Language) {
    LANGUAGE.with(|current| current.set(language));
}

/// A fixed string in both languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Text {
    zh: &'static str,
    en: &'static str,
}

/// `t("出牌", "Discard")`
pub(crate) const fn t(zh: &'static str, en: &'static str) -> Text {
    Text { zh, en }
}

impl Text {
    pub(crate) fn get(self) -> &'static str {
        match language() {
            Language::Zh => self.zh,
            Language::En => self.en,
        }
    }

    pub(crate) fn both(self) -> Localised {
        Localised::new(self.zh, self.en)
    }

    /// This and then `next`, as one phrase.
    pub(crate) fn and(self, next: Self) -> Localised {
        Localised::new(&[self.zh, next.zh].concat(), &[self.en, next.en].join(" "))
    }

    /// For a view, as a child or an attribute: it follows the language.
    pub(crate) fn live(self) -> impl Fn() -> &'static str + Copy + Send + Sync {
        move || self.get()
    }
}

impl From<Text> for Signal<String> {
    fn from(text: Text) -> Self {
        Self::derive(move || text.get().to_owned())
    }
}

/// `tf!("还剩 {count} 张", "{count} left")`: `format!` in the language on screen.
macro_rules! tf {
    ($zh:literal, $en:literal $(, $($argument:tt)*)?) => {
        match $crate::platform::i18n::language() {
            $crate::platform::i18n::Language::Zh => format!($zh $(, $($argument)*)?),
            $crate::platform::i18n::Language::En => format!($en $(, $($argument)*)?),
        }
    };
}
pub(crate) use tf;

/// A text from the server or from a rule, in the language on screen.
pub(crate) fn localised(text: &Localised) -> &str {
    match language() {
        Language::Zh => &text.zh,
        Language::En => &text.en,
    }
}
