//! The dialog that opens a table, and that changes one's settings.

use std::collections::BTreeMap;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Pace;
use paizhuo_shared::protocol::{Absence, ApiError, RuleId, Table, TableSettings};

use super::{catalogue, knobs};
use crate::games::house_rules::{self, Chosen};
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{
    Field, choice, dialog, dropdown, dynamic, form, group, keyed, nothing, several, switch, text,
    when, words,
};

/// What is filled in so far.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    rule: RwSignal<String>,
    name: RwSignal<String>,
    private: RwSignal<bool>,
    locked: RwSignal<bool>,
    password: RwSignal<String>,
    /// Until one is picked, these two follow `private`.
    rounds: RwSignal<Option<u32>>,
    clock: RwSignal<Option<Option<u32>>>,
    pace: RwSignal<Pace>,
    absence: RwSignal<Absence>,
    /// By rule, so that one game's never go to another.
    house_rules: RwSignal<BTreeMap<String, Chosen>>,
    /// `None` outside a room.
    rotates: Option<RwSignal<bool>>,
    /// Whether the table has a password already, or `None` for a new table.
    had_password: Option<bool>,
}

impl Draft {
    pub(super) fn new(rule: &RuleId, private: bool) -> Self {
        Self {
            rule: RwSignal::new(rule.to_string()),
            name: RwSignal::default(),
            private: RwSignal::new(private),
            locked: RwSignal::default(),
            password: RwSignal::default(),
            rounds: RwSignal::default(),
            clock: RwSignal::default(),
            pace: RwSignal::default(),
            absence: RwSignal::default(),
            house_rules: RwSignal::default(),
            rotates: None,
            had_password: None,
        }
    }

    pub(super) fn of(table: &Table) -> Self {
        let draft = Self::new(&table.rule_id, table.is_private);
        draft.name.set(table.name.clone());
        draft.locked.set(table.has_password);
        draft.rounds.set(Some(table.rounds));
        draft.clock.set(Some(table.turn_seconds));
        draft.pace.set(table.pace);
        draft.absence.set(table.absence);
        if let Some(Ok(chosen)) = table.house_rules.as_ref().map(Json::parse) {
            draft
                .house_rules
                .write()
                .insert(table.rule_id.to_string(), chosen);
        }
        Self {
            rotates: table.room_id.as_ref().map(|_| RwSignal::new(table.rotates)),
            had_password: Some(table.has_password),
            ..draft
        }
    }

    /// Friends and family play for as long, and as slowly, as they like.
    fn rounds(self) -> u32 {
        self.rounds
            .get()
            .unwrap_or(if self.private.get() { 0 } else { 4 })
    }

    fn clock(self) -> Option<u32> {
        self.clock.get().unwrap_or(self.private.get().then_some(0))
    }

    fn pace(self) -> Pace {
        match self.pace.get() {
            Pace::Strict if self.clock() == Some(0) => Pace::Normal,
            pace => pace,
        }
    }

    fn house_rules(self) -> Option<Chosen> {
        let id = self.rule.get();
        let chosen = self.house_rules.read().get(&id).cloned()?;
        // A logic file may have dropped a key or a value since it was chosen, and would refuse it.
        Some(match catalogue::rule(&id.into()) {
            Some(rule) if rule.logic_file.is_some() => {
                house_rules::unusual(&house_rules::of(&rule), &chosen)
            }
            _ => chosen,
        })
    }

    fn settings(self) -> TableSettings {
        let rule = self.rule.get();
        let password = if self.locked.get() {
            Some(self.password.get()).filter(|typed| !typed.is_empty())
        } else {
            (self.had_password == Some(true)).then(String::new)
        };
        TableSettings {
            house_rules: self.house_rules().as_ref().map(Json::of),
            rule_id: self.had_password.is_none().then(|| rule.into()),
            name: Some(self.name.get()),
            is_private: Some(self.private.get()),
            password,
            rounds: Some(self.rounds()),
            turn_seconds: self.clock(),
            pace: Some(self.pace()),
            absence: Some(self.absence.get()),
            room_id: None,
            rotates: self.rotates.map(|it| it.get()),
        }
    }
}

pub(super) fn table_form<F: Future<Output = Result<(), ApiError>> + 'static>(
    draft: Draft,
    close: impl Fn() + 'static,
    send: impl Fn(TableSettings) -> F + 'static,
) -> AnyView {
    let (title, submit) = match draft.had_password {
        None => (t("开一桌", "New table"), t("开桌", "Open the table")),
        Some(_) => (t("牌桌设置", "Table settings"), t("保存", "Save")),
    };
    dialog(
        title,
        close,
        vec![form(fields(draft), submit, move || {
            send(untrack(|| draft.settings()))
        })],
    )
}

fn fields(draft: Draft) -> Vec<AnyView> {
    let rule = match draft.had_password {
        None => dropdown("field", t("玩什么", "Game"), catalogue::options, draft.rule),
        Some(_) => nothing(),
    };
    let private = switch(
        t("私人牌桌", "Private table"),
        Some(t(
            "不在大厅显示，有链接才能来。",
            "Not listed in the lobby. People come by its link.",
        )),
        move || draft.private.get(),
        move |on| draft.private.set(on),
    );
    let locked = switch(
        t("要密码才能进", "Ask for a password"),
        None,
        move || draft.locked.get(),
        move |on| draft.locked.set(on),
    );
    let password = when(
        move || draft.locked.get(),
        move || match draft.had_password {
            Some(true) => Field::optional(
                t(
                    "新密码（不改就留空）",
                    "New password (empty keeps the old one)",
                ),
                "off",
                draft.password,
            ),
            _ => Field::required(t("牌桌密码", "Table password"), "off", draft.password),
        },
    );
    let more = vec![
        Field::optional(
            t("桌名（可不填）", "Table name (optional)"),
            "off",
            draft.name,
        ),
        pace(draft),
        absence(draft),
    ];
    let more = vec![
        text("summary", "", t("更多设置", "More settings")),
        group("div", "stack", more),
    ];
    let company = match draft.rotates {
        None => several(vec![private, locked, password]),
        Some(rotates) => switch(
            t("输家让位", "Loser makes way"),
            Some(t(
                "每局输得最多的人，把座位让给排队的下一位。",
                "After each round, whoever lost most gives their seat to the next in line.",
            )),
            move || rotates.get(),
            move |on| rotates.set(on),
        ),
    };
    vec![
        rule,
        company,
        rounds(draft),
        clock(draft),
        house_rules(draft),
        group("details", "more", more),
    ]
}

/// The usual values and the present one, which may have been set through the API.
fn usual_and(usual: &[u32], present: Option<u32>) -> Vec<u32> {
    let mut values = usual.to_vec();
    values.extend(present.filter(|value| !usual.contains(value)));
    values
}

fn rounds(draft: Draft) -> AnyView {
    let option = |rounds| match rounds {
        0 => (0, t("不限", "No limit").into()),
        _ => (rounds, rounds.to_string().into()),
    };
    let options = usual_and(&[0, 1, 4, 8, 16], draft.rounds.get_untracked())
        .into_iter()
        .map(option)
        .collect();
    choice(
        t("打几局", "Rounds"),
        options,
        move || draft.rounds(),
        move |rounds| draft.rounds.set(Some(rounds)),
    )
}

fn clock(draft: Draft) -> AnyView {
    let present = draft.clock.get_untracked().flatten();
    let option = |seconds| match seconds {
        0 => (Some(0), t("不计时", "Off").into()),
        _ => (
            Some(seconds),
            words(move || tf!("{seconds} 秒", "{seconds} s")),
        ),
    };
    let mut options: Vec<_> = usual_and(&[0, 15, 30, 60], present)
        .into_iter()
        .map(option)
        .collect();
    // A table that has had a clock of its own cannot go back to its rule's.
    if present.is_none() {
        options.insert(1, (None, t("标准", "Standard").into()));
    }
    choice(
        t("每步限时", "Clock"),
        options,
        move || draft.clock(),
        move |clock| draft.clock.set(Some(clock)),
    )
}

fn pace(draft: Draft) -> AnyView {
    let timed = Memo::new(move |_| draft.clock() != Some(0));
    let picker = dynamic(move || {
        let mut options = vec![
            (Pace::Normal, t("正常", "Normal").into()),
            (Pace::Instant, t("快速", "Fast").into()),
        ];
        options.extend(
            timed
                .get()
                .then(|| (Pace::Strict, t("严格", "Strict").into())),
        );
        choice(
            t("节奏", "Pace"),
            options,
            move || draft.pace(),
            move |pace| draft.pace.set(pace),
        )
    });
    let meaning = words(move || pace_meaning(draft.pace()).get().to_owned());
    group("div", "", vec![picker, text("p", "soft small", meaning)])
}

fn pace_meaning(pace: Pace) -> Text {
    match pace {
        Pace::Normal => t(
            "电脑稍停一下再走，看得清楚。几个人一起玩时，每张牌都等一拍再过。",
            "Bots pause, so that you can follow. Among people, each chance to claim lasts one beat.",
        ),
        Pace::Instant => t("电脑不停顿，马上就走。", "Bots move at once."),
        Pace::Strict => t(
            "每次叫牌都等满时间，别人看不出谁在犹豫。",
            "Every chance to claim runs its full time, so a pause gives nothing away.",
        ),
    }
}

fn absence(draft: Draft) -> AnyView {
    let options = vec![
        (Absence::StandIn, t("电脑先代打", "A bot stands in").into()),
        (Absence::Wait, t("等人回来", "Wait for them").into()),
    ];
    choice(
        t("有人掉线时", "When a player drops out"),
        options,
        move || draft.absence.get(),
        move |absence| draft.absence.set(absence),
    )
}

fn house_rules(draft: Draft) -> AnyView {
    let offered = move || {
        let rule = catalogue::rule(&draft.rule.get().into());
        rule.as_ref().map(house_rules::of).unwrap_or_default()
    };
    let chosen = Signal::derive(move || {
        let chosen = draft.house_rules.read().get(&*draft.rule.read()).cloned();
        chosen.unwrap_or_default()
    });
    let choose = Callback::new(move |chosen| {
        (draft.house_rules.write()).insert(draft.rule.get_untracked(), chosen);
    });
    keyed(offered, move |offered| {
        if offered.is_empty() {
            return nothing();
        }
        let parts = vec![
            text("summary", "", t("自定规矩", "House rules")),
            group("div", "stack", knobs::controls(offered, chosen, choose)),
        ];
        group("details", "more", parts)
    })
}
