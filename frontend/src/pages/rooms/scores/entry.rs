//! The form in which a keeper enters a round that was played with real cards.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, EnteredRound, EnteredScore, ErrorCode, Member};

use super::{Desk, span};
use crate::pages::{catalogue, wording};
use crate::platform::api;
use crate::platform::api::rooms;
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{dropdown, face, form, group, text, words};

pub(super) const TITLE: Text = t("记一局", "Enter a round");

/// `Ok(None)` for a blank.
fn points(typed: &str) -> Result<Option<i32>, std::num::ParseIntError> {
    let typed = paizhuo_shared::typed::plain(typed)
        .replace(['−', '–', '—'], "-")
        .replace(' ', "");
    Some(typed)
        .filter(|it| !it.is_empty())
        .map(|it| it.parse())
        .transpose()
}

pub(super) fn entry(desk: Desk, close: impl Fn() + Copy + 'static) -> AnyView {
    let (members, tonight) = desk
        .live
        .of(|room| (room.members.clone(), room.tonight.clone()));
    let (rule, date) = (RwSignal::new(desk.span.rule.get()), RwSignal::new(tonight));
    let typed = Vec::from_iter(
        members
            .iter()
            .map(|it| (it.user_id.clone(), RwSignal::new(String::new()))),
    );
    let row = |(member, &(_, value)): (Member, &(_, RwSignal<String>))| {
        // The plain keyboard, since a phone's number pad has no minus.
        let input = view! { <input class="input" autocomplete="off" prop:value=value on:input=move |event| value.set(event_target_value(&event)) /> };
        group(
            "label",
            "entry score-entry",
            vec![
                face(member.face),
                text("bdi", "grow", member.nickname),
                input.into_any(),
            ],
        )
    };
    let rows = members.into_iter().zip(&typed).map(row).collect();
    let typed = StoredValue::new(typed);
    let sum = words(move || {
        let all = typed
            .get_value()
            .into_iter()
            .filter_map(|(_, value)| points(&value.read()).ok()?);
        let sum = wording::score(all.map(i64::from).sum());
        tf!("合计 {sum}", "They add up to {sum}")
    });
    let games = || {
        [(String::new(), tf!("别的游戏", "Another game"))]
            .into_iter()
            .chain(catalogue::options())
            .collect()
    };
    let advice = t(
        "用真牌打的一局。赢的填正数，输的填负数，没上桌的留空。",
        "For a round with real cards. Give losers a minus, and leave out those who did not play.",
    );
    let fields = vec![
        text("p", "soft", advice),
        group("div", "stack", rows),
        text("p", "soft", sum),
        dropdown("field", t("游戏", "Game"), games, rule),
        span::date(t("哪一晚", "Evening"), date),
    ];
    form(fields, t("记上", "Add to the sheet"), move || async move {
        let unfit = |_| {
            api::worded(
                ErrorCode::BadRequest,
                t(
                    "分数要写整数，比如 12 或 -12。",
                    "Write points as whole numbers, such as 12 or -12.",
                ),
            )
        };
        let mut scores = Vec::new();
        for (user_id, value) in typed.get_value() {
            scores.extend(
                points(&value.get_untracked())
                    .map_err(unfit)?
                    .map(|points| EnteredScore { user_id, points }),
            );
        }
        let round = EnteredRound {
            rule_id: Some(rule.get_untracked().into()),
            date: Some(date.get_untracked()).filter(|it| !it.is_empty()),
            scores,
        };
        rooms::enter_round(&desk.live.id(), &round).await?;
        close();
        Ok::<_, ApiError>(())
    })
}

#[cfg(test)]
mod tests {
    use super::points;

    #[test]
    fn points_are_read_as_they_are_typed() {
        for typed in ["-12", " −12", "－１２", "- 12", "—12"] {
            assert_eq!(points(typed), Ok(Some(-12)), "{typed}");
        }
        assert_eq!((points("+3"), points(" ")), (Ok(Some(3)), Ok(None)));
        assert!(points("1.5").is_err());
    }
}
