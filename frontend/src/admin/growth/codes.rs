//! Making, listing and withdrawing redeem codes.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Code, NewCode};

use super::reward::{RewardFields, number};
use crate::admin::calls::{self, Done};
use crate::admin::{Listing, Tab, ask, entry, moment};
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{Field, button, form, group, several};

pub(in crate::admin) const TAB: Tab = Tab {
    slug: "codes",
    name: t("兑换码", "Codes"),
    view,
};

const CODES: &str = "admin/codes";
const USES: Text = t("可用人数", "Uses");
const DAYS: Text = t("有效天数", "Days until it expires");

fn view() -> AnyView {
    let list = Listing::<Code>::new(|| CODES.to_owned());
    let reward = RewardFields::new();
    let [text, uses, days] = ["", "100", "30"].map(|start| RwSignal::new(start.to_owned()));
    let limits = vec![
        Field::required(USES, "off", uses),
        Field::required(DAYS, "off", days),
    ];
    let fields = vec![
        Field::optional(
            t("兑换码（不填则随机生成）", "Code (made up if empty)"),
            "off",
            text,
        ),
        reward.view(),
        group("div", "console-pair", limits),
    ];
    let create = form(
        fields,
        t("生成兑换码", "Make the code"),
        move || async move {
            let new = NewCode {
                code: Some(text.get_untracked()),
                reward: reward.read()?,
                most_uses: number(USES, uses)?,
                expires_at: None,
                days: Some(number(DAYS, days)?),
            };
            calls::post::<Done>(CODES, &new).await?;
            text.try_set(String::new());
            list.reload();
            Ok(())
        },
    );
    several(vec![
        group("div", "panel", vec![create]),
        list.view(
            t("还没有兑换码。", "There are no codes yet."),
            move |code| row(code, reward, list),
        ),
    ])
}

fn row(code: Code, reward: RewardFields, list: Listing<Code>) -> AnyView {
    let Code {
        uses, most_uses, ..
    } = code;
    let (live, time) = (!code.expired, moment(code.expires_at));
    let notes = vec![
        reward.describe(&code.reward),
        tf!("已用 {uses}/{most_uses}", "{uses} of {most_uses} used"),
        match live {
            true => tf!("{time} 到期", "Expires {time}"),
            false => tf!("已于 {time} 过期", "Expired {time}"),
        },
    ];
    let path = format!("{CODES}/{}/withdraw", code.id);
    let withdraw = move || {
        let path = path.clone();
        list.change(async move { calls::post::<Done>(&path, &Done {}).await.map(drop) });
    };
    let consequence = t(
        "以后谁都不能再兑换。已经领到的不受影响。",
        "Nobody can redeem it from now on. Those who have keep what it gave.",
    );
    let action = live.then(|| {
        button("button", t("作废", "Withdraw"), move || {
            ask(
                t("作废兑换码", "Withdraw the code"),
                consequence,
                withdraw.clone(),
            );
        })
    });
    entry(code.code, notes, action.into_iter().collect())
}
