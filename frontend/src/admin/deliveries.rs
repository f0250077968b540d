//! The results that are posted to sites, and sending one again.

use leptos::prelude::*;
use paizhuo_shared::protocol::Delivery;

use super::calls::{self, Done};
use super::{Listing, entry, moment};
use crate::platform::i18n::{t, tf};
use crate::widgets::{button, choice, several, text};

pub(super) fn view() -> AnyView {
    let undelivered = RwSignal::new(false);
    let list = Listing::new(move || format!("admin/deliveries?undelivered={}", undelivered.get()));
    list.keep_fresh();
    let kinds = vec![
        (false, t("全部", "All").into()),
        (true, t("未送达", "Not delivered").into()),
    ];
    several(vec![
        text("h2", "", t("发给网站的结果", "Results for sites")),
        choice(
            t("显示", "Show"),
            kinds,
            move || undelivered.get(),
            move |only| undelivered.set(only),
        ),
        list.view(t("没有结果。", "There are none."), move |delivery| {
            row(delivery, list)
        }),
    ])
}

fn row(delivery: Delivery, list: Listing<Delivery>) -> AnyView {
    let Delivery {
        id,
        site,
        rule_id,
        tries,
        ..
    } = delivery;
    let state = match (delivery.delivered.map(moment), delivery.due.map(moment)) {
        (Some(time), _) => tf!("{time} 送达", "Delivered {time}"),
        (_, Some(time)) => tf!("下次发送：{time}", "Next try: {time}"),
        _ if tries == 0 => tf!("没有发送：当时没有地址", "Not sent: there was no hook"),
        _ => tf!("已放弃", "Given up"),
    };
    let mut notes = vec![state];
    notes.extend((tries > 1).then(|| tf!("试了 {tries} 次", "Tries: {tries}")));
    notes.extend(delivery.problem);
    let path = format!("admin/deliveries/{id}/resend");
    notes.push(id);
    let resend = button("button", t("重发", "Resend"), move || {
        let path = path.clone();
        list.change(async move { calls::post::<Done>(&path, &Done {}).await.map(drop) });
    });
    entry(
        format!("{site} · {rule_id} · {}", moment(delivery.ended)),
        notes,
        vec![resend],
    )
}
