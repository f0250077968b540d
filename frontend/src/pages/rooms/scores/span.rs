//! Which evenings and which game a score sheet is of.

use std::cell::RefCell;

use leptos::prelude::*;
use paizhuo_shared::protocol::RoomId;

use crate::pages::catalogue;
use crate::platform::address::segment;
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::session::LiveRoom;
use crate::widgets::{choice, dropdown, group, text, when};

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Tonight,
    Month,
    Year,
    All,
    Other,
}

const LENGTHS: [(Length, Text); 5] = [
    (Length::Tonight, t("今晚", "Tonight")),
    (Length::Month, t("本月", "Month")),
    (Length::Year, t("今年", "Year")),
    (Length::All, t("全部", "All")),
    (Length::Other, t("自选", "Dates")),
];

thread_local! {
    /// What was last chosen, for the way back from a replay: the length, the two dates and the rule.
    static LAST: RefCell<Option<(RoomId, Length, [String; 3])>> = RefCell::default();
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    tonight: Memo<String>,
    length: RwSignal<Length>,
    from: RwSignal<String>,
    to: RwSignal<String>,
    /// Empty for all.
    pub(super) rule: RwSignal<String>,
}

impl Span {
    pub(super) fn new(live: LiveRoom) -> Self {
        let tonight = Memo::new(move |_| live.of(|room| room.tonight.clone()));
        let (id, date) = (live.id(), tonight.get_untracked());
        let (length, chosen) = match LAST.take() {
            Some((room, length, chosen)) if room == id => (length, chosen),
            _ => (Length::Tonight, [date.clone(), date, String::new()]),
        };
        let (length, chosen) = (RwSignal::new(length), chosen.map(RwSignal::new));
        effect(move || LAST.set(Some((id.clone(), length.get(), chosen.map(|it| it.get())))));
        let [from, to, rule] = chosen;
        Self {
            tonight,
            length,
            from,
            to,
            rule,
        }
    }

    /// Either is empty if it is open. It is reactive, as are the next two.
    fn ends(self) -> (String, String) {
        let tonight = self.tonight.get();
        let start = |kept, rest| format!("{}{rest}", tonight.get(..kept).unwrap_or_default());
        match self.length.get() {
            Length::Tonight => (tonight.clone(), tonight),
            Length::Month => (start(8, "01"), tonight),
            Length::Year => (start(5, "01-01"), tonight),
            Length::All => Default::default(),
            Length::Other => (self.from.get(), self.to.get()),
        }
    }

    pub(super) fn query(self) -> String {
        format!("{}&rule={}", self.dates(), segment(&self.rule.read()))
    }

    pub(super) fn dates(self) -> String {
        let (from, to) = self.ends();
        format!("from={}&to={}", segment(&from), segment(&to))
    }

    pub(super) fn words(self) -> String {
        let dates = match self.ends() {
            (from, to) if from.is_empty() && to.is_empty() => tf!("全部", "All time"),
            (from, to) if from == to => from,
            (from, to) => format!("{from} – {to}"),
        };
        match self.rule.get() {
            rule if rule.is_empty() => dates,
            rule => format!("{dates} · {}", catalogue::rule_name(&rule.into())),
        }
    }

    pub(super) fn controls(self) -> AnyView {
        let lengths = LENGTHS
            .into_iter()
            .map(|(length, name)| (length, name.into()))
            .collect();
        let games = || {
            [(String::new(), tf!("全部游戏", "All games"))]
                .into_iter()
                .chain(catalogue::options())
                .collect()
        };
        let dates = when(
            move || self.length.get() == Length::Other,
            move || {
                group(
                    "div",
                    "score-dates",
                    vec![
                        date(t("从", "From"), self.from),
                        date(t("到", "To"), self.to),
                    ],
                )
            },
        );
        let parts = vec![
            choice(
                t("时间", "When"),
                lengths,
                move || self.length.get(),
                move |length| self.length.set(length),
            ),
            dates,
            dropdown("field", t("游戏", "Game"), games, self.rule),
        ];
        group("div", "score-span", parts)
    }
}

pub(super) fn date(label: Text, value: RwSignal<String>) -> AnyView {
    let input = view! { <input class="input" type="date" prop:value=value on:change=move |event| value.set(event_target_value(&event)) /> };
    group(
        "label",
        "field",
        vec![text("span", "field-name", label), input.into_any()],
    )
}
